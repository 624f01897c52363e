//! Multi-scalar multiplication.

use num_bigint::BigUint;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::*;

use crate::suite::scalar;
use crate::support::on_each_backend;

/// The points are these multiples of the generator.
const SMALL: std::ops::RangeInclusive<i8> = -8..=8;

/// A term: a multiple in [`SMALL`], and its scalar.
type Term = (i8, BigUint);
type Sum<M> =
    fn(&[Affine<M>], &[Scalar<<M as Model>::Curve>]) -> Result<Projective<M>, LengthMismatch>;

/// Terms of `bits` bits with no pattern. Their points repeat, cancel and include the identity.
fn terms(count: usize, bits: u32) -> Vec<Term> {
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

/// Checks the sum against one multiple of the generator.
fn compare<M: Model<Curve: Curve>>(terms: &[Term], sum: Sum<M>) {
    let g = Projective::<M>::generator();
    let (mut small, mut next) = (Vec::new(), -g.double().double().double());
    for _ in SMALL {
        small.push(Affine::from(next));
        next += g;
    }
    let (mut points, mut scalars, mut total) = (Vec::new(), Vec::new(), Scalar::ZERO);
    for (multiple, n) in terms {
        let (index, s) = ((multiple + 8) as usize, scalar(n));
        points.push(small[index]);
        scalars.push(s);
        total += s * (Scalar::from(index as u64) - Scalar::from(8));
    }
    // Adding g tells the identity from (0 : 0 : 0).
    let sum = Affine::from(sum(&points, &scalars).unwrap() + g);
    assert_eq!(sum, Affine::from(g * total + g), "{} terms", terms.len());
}

fn serial<M: Model<Curve: Curve>>(terms: &[Term]) {
    compare::<M>(terms, Projective::msm_vartime);
}

#[test]
fn both_methods_work_on_every_kind_of_twist() {
    for terms in [terms(3, 700), terms(800, 16)] {
        serial::<OnTwist<Bls12_381>>(&terms);
        serial::<OnTwist<crate::toys::ToyKss18_125PosM>>(&terms);
        serial::<OnTwist<crate::toys::ToyBls24_60NegD>>(&terms);
    }
}

type Toy = OnCurve<crate::toys::ToyBn64PosD>;

#[test]
fn every_method_and_window() {
    let sizes = (0..=4).chain((5..=14).flat_map(|log| [(1 << log) - 1, 1 << log, 3 << (log - 1)]));
    for size in sizes {
        serial::<Toy>(&terms(size, 700));
    }
    for bits in 0..=64 {
        serial::<Toy>(&terms(5, bits));
        serial::<Toy>(&terms(800, bits));
    }
    on_each_backend(|_| {
        serial::<OnCurve<Bls12_381>>(&terms(5, 700));
        serial::<OnCurve<Bls12_381>>(&terms(800, 700));
    });
}

#[test]
fn repeated_opposite_and_identity_points() {
    let r =
        crate::support::modulus::<<crate::toys::ToyBn64PosD as curves::CurveParams>::ScalarField>();
    for n in [0u8.into(), 1u8.into(), r - 1u8] {
        for size in [2, 6, 8192] {
            for pattern in [[1, 1], [3, -3], [0, 0], [0, 5]] {
                let terms: Vec<_> = (0..size).map(|i| (pattern[i % 2], n.clone())).collect();
                serial::<Toy>(&terms);
            }
        }
    }
}

#[test]
fn unequal_lengths_are_an_error() {
    let (g, one) = (Affine::<Toy>::generator(), Scalar::ONE);
    let sums: &[Sum<Toy>] = &[
        Projective::msm_vartime,
        #[cfg(feature = "parallel")]
        parallel::msm_vartime,
    ];
    for sum in sums {
        assert_eq!(sum(&[g], &[one]), Ok(g.into()));
        for (points, scalars) in [(1, 2), (2, 1), (0, 1)] {
            let error = sum(&[g; 2][..points], &[one; 2][..scalars]).unwrap_err();
            assert_eq!((error.points, error.scalars), (points, scalars));
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn any_pool_gives_the_same_sum() {
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        for (size, bits) in [(0, 64), (1, 64), (9, 64), (100, 64), (3001, 64), (3001, 2)] {
            pool.install(|| compare::<Toy>(&terms(size, bits), parallel::msm_vartime));
        }
    }
}
