//! Sums over lists of points, against one multiple of the generator.

use num_bigint::BigUint;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::*;

use crate::fixtures::{Tested, scalar};
use crate::kinds::is_redundant;
use crate::support::{default_backend, modulus, on_each_backend};

/// The points are these multiples of the generator.
pub const SMALL: std::ops::RangeInclusive<i8> = -8..=8;

/// A term: a multiple in [`SMALL`], and its scalar.
type Term = (i8, BigUint);
type Sum<M> =
    fn(&[Affine<M>], &[Scalar<<M as Model>::Curve>]) -> Result<Projective<M>, LengthMismatch>;

/// Terms of `bits` bits with no pattern. Their points repeat, cancel and include the identity.
pub fn terms(count: usize, bits: u32) -> Vec<Term> {
    let (mut state, mask) = (
        BigUint::from(7u8).pow(300),
        (BigUint::from(1u8) << 800) - 1u8,
    );
    let term = |_| {
        state = (state.pow(2) >> 300u32) & &mask;
        let multiple = i8::try_from(&state % 17u8).unwrap() - 8;
        (multiple, &state >> (800 - bits))
    };
    (0..count).map(term).collect()
}

/// The points and the scalars of some terms, and the logarithms of the points.
type Lists<M> = (
    Vec<Affine<M>>,
    Vec<Scalar<<M as Model>::Curve>>,
    Vec<Scalar<<M as Model>::Curve>>,
);

pub fn lists<M: Model<Curve: Curve>>(terms: &[Term]) -> Lists<M> {
    let g = Projective::<M>::generator();
    let (mut small, mut next) = (Vec::new(), -g.double().double().double());
    for _ in SMALL {
        small.push(Affine::from(next));
        next += g;
    }
    let mut lists = Lists::<M>::default();
    for (multiple, n) in terms {
        let index = (multiple + 8) as usize;
        lists.0.push(small[index]);
        lists.1.push(scalar(n));
        lists.2.push(Scalar::from(index as u64) - Scalar::from(8));
    }
    lists
}

/// Adding the generator tells the identity from (0 : 0 : 0).
#[track_caller]
pub fn is_multiple<M: Model>(sum: Projective<M>, logarithm: Scalar<M::Curve>, len: usize) {
    let g = Projective::<M>::generator();
    assert_eq!(
        Affine::from(sum + g),
        Affine::from(g * logarithm + g),
        "{len} terms"
    );
}

pub fn compare<M: Model<Curve: Curve>>(terms: &[Term], sum: Sum<M>) {
    let (points, scalars, logarithms) = lists::<M>(terms);
    let total = scalars.iter().zip(&logarithms).map(|(s, n)| s * n).sum();
    is_multiple(sum(&points, &scalars).unwrap(), total, terms.len());
}

pub fn serial<M: Model<Curve: Curve>>(terms: &[Term]) {
    compare::<M>(terms, Projective::msm_vartime);
}

pub fn by_table<M: Model>(
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) -> Result<Projective<M>, LengthMismatch> {
    MsmTable::new(points).msm_vartime(scalars)
}

/// The sum of the points alone.
pub fn plain<M: Model<Curve: Curve>>(terms: &[Term]) {
    let (points, _, logarithms) = lists::<M>(terms);
    is_multiple(
        Projective::sum_vartime(&points),
        logarithms.iter().sum(),
        terms.len(),
    );
}

/// The multiples of one point by the scalars alone. Their sum with the weights 2^i is checked.
pub fn multiples<M: Model<Curve: Curve>>(terms: &[Term]) {
    let (g, (_, scalars, _)) = (Projective::<M>::generator().double(), lists::<M>(terms));
    let multiples = g.multiples_vartime(&scalars);
    assert_eq!(multiples.len(), scalars.len());
    let (mut sum, mut total) = (Projective::identity(), Scalar::ZERO);
    for (multiple, s) in multiples.iter().zip(&scalars) {
        (sum, total) = (sum.double() + multiple, total + total + s + s);
    }
    is_multiple(sum, total, terms.len());
}

/// Each point by its own scalar, against single multiplications.
pub fn each<M: Model<Curve: Curve>>(terms: &[Term]) {
    let (points, scalars, _) = lists::<M>(terms);
    let single = points
        .iter()
        .zip(&scalars)
        .map(|(p, s)| Affine::from(p * s));
    assert_eq!(
        Projective::mul_each(&points, &scalars),
        Ok(single.collect())
    );
}

/// `size` terms with one scalar, whose points repeat `pattern`.
pub fn repeated(pattern: &[i8], size: usize, n: &BigUint) -> Vec<Term> {
    let multiples = pattern.iter().cycle().take(size);
    multiples.map(|&multiple| (multiple, n.clone())).collect()
}

/// The lists at which a sum can go wrong, on the back end in use.
fn corners<M: Model<Curve: Curve>>(is_default: bool) {
    let r = modulus::<<M::Curve as curves::CurveParams>::ScalarField>();
    let (zero, one, last) = (BigUint::ZERO, BigUint::from(1u8), &r - 1u8);
    let mixed = [1, 1, 3, -3, 0, 5];
    serial::<M>(&terms(24, 700));
    serial::<M>(&repeated(&mixed, 32, &last));
    serial::<M>(&repeated(&[3, -3], 32, &one));
    plain::<M>(&terms(101, 1));
    if !is_default {
        return;
    }
    for size in [0, 3] {
        serial::<M>(&terms(size, 700));
        compare::<M>(&terms(size, 700), Projective::msm);
        compare::<M>(&terms(size, 700), by_table);
    }
    serial::<M>(&repeated(&mixed, 3, &last));
    serial::<M>(&repeated(&mixed, 32, &zero));
    multiples::<M>(&terms(9, 700));
    for sum in [Projective::msm_vartime, Projective::msm, by_table] {
        refuses_unequal_lengths::<M>(sum);
    }
}

pub fn refuses_unequal_lengths<M: Model<Curve: Curve>>(sum: Sum<M>) {
    let (g, one) = ([Affine::<M>::generator(); 2], [Scalar::ONE; 2]);
    for (points, scalars) in [(1, 2), (2, 1), (0, 1)] {
        let error = sum(&g[..points], &one[..scalars]).err().unwrap();
        assert_eq!((error.points, error.scalars), (points, scalars));
    }
}

pub fn sums_take_corner_lists<C: Tested>() {
    let default = {
        let _turn = default_backend();
        Backend::of::<C>()
    };
    on_each_backend(|backend| {
        if !is_redundant::<C>(backend) {
            corners::<OnCurve<C>>(backend == default);
            corners::<OnTwist<C>>(backend == default);
        }
    });
}
