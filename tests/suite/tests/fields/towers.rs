//! A user's tower is right whatever its non-residues and its depth. None of these need be a field.

use num_bigint::{BigInt, BigUint};
use sextic::__internals::{Elements, Linear, Raw, RingLayout};
use sextic::field::{Field, Fp, Modulus};
use sextic::tower::{Cubic, CubicExtension, NonResidue, Quadratic, QuadraticExtension, Small};
use sextic_suite::support::schoolbook::{Step, lifted, modulo, product, schoolbook, times_small};
use sextic_suite::support::*;

use crate::Below;

/// Its top word is full, like that of `Word`.
type Secp = Fp<Below<256, 4294968273>, 4>;
type Ed = Fp<Below<255, 19>, 4>;
type Word = Fp<Below<64, 59>, 1>;
/// Its top word is nearly empty.
type Poly = Fp<Below<130, 5>, 3>;

type Two<T, const A: i32, const B: i32> = Quadratic<T, Small<A, B>>;
type Three<T, const A: i32, const B: i32> = Cubic<T, Small<A, B>>;

const MIN: i32 = i32::MIN;
const MAX: i32 = i32::MAX;

trait Declared: Field {
    fn steps() -> Vec<Step>;
    fn norm_coefficients(&self) -> Vec<BigUint>;
}

impl<M: Modulus<N>, const N: usize> Declared for Fp<M, N> {
    fn steps() -> Vec<Step> {
        Vec::new()
    }

    fn norm_coefficients(&self) -> Vec<BigUint> {
        to_integers(self)
    }
}

macro_rules! declared {
    ($($extension:ident $degree:literal),*) => {$(
        impl<T: Declared, R: NonResidue> Declared for $extension<T, R> {
            fn steps() -> Vec<Step> {
                [T::steps(), vec![($degree, R::A.into(), R::B.into())]].concat()
            }

            fn norm_coefficients(&self) -> Vec<BigUint> {
                to_integers(&self.norm())
            }
        }
    )*};
}
declared!(Quadratic 2, Cubic 3);

/// a0² − R·a1², or a0³ + R·a1³ + R²·a2³ − 3R·a0·a1·a2.
fn norm(steps: &[Step], p: &BigUint, x: &[BigUint]) -> Vec<BigUint> {
    let (&(degree, a, b), below) = steps.split_last().unwrap();
    let x = lifted(x);
    let parts = Vec::from_iter(x.chunks(x.len() / degree));
    let terms: &[(i32, usize, &[usize])] = match degree {
        2 => &[(1, 0, &[0, 0]), (-1, 1, &[1, 1])],
        _ => &[
            (1, 0, &[0; 3]),
            (1, 1, &[1; 3]),
            (1, 2, &[2; 3]),
            (-3, 1, &[0, 1, 2]),
        ],
    };
    let mut sum = vec![BigInt::ZERO; parts[0].len()];
    for &(weight, power, factors) in terms {
        let times = |term: Vec<_>, &i: &usize| schoolbook(below, &term, parts[i]);
        let term = factors[1..].iter().fold(parts[factors[0]].to_vec(), times);
        let term = (0..power).fold(term, |term, _| times_small(below, (a, b), &term));
        sum.iter_mut()
            .zip(term)
            .for_each(|(sum, term)| *sum += term * weight);
    }
    modulo(p, &sum)
}

/// x·y, x², the norm of x, and its inverse.
type Operations = fn(&[BigUint], &[BigUint]) -> [Vec<BigUint>; 4];

fn compare(steps: &[Step], p: &BigUint, operations: Operations) {
    let degree: usize = steps.iter().map(|step| step.0).product();
    let elements = || {
        lists(
            residues(p.clone(), 64, p.bits().next_multiple_of(64)),
            degree,
        )
    };
    check(
        if degree > 12 { 12 } else { 48 },
        (elements(), elements()),
        |(x, y)| {
            let expected = [
                product(steps, p, &x, &y),
                product(steps, p, &x, &x),
                norm(steps, p, &x),
            ];
            let down = |x: Vec<_>, top| norm(&steps[..=top], p, &x);
            let is_unit = (0..steps.len()).rev().fold(x.clone(), down) != [BigUint::ZERO];
            let mut one_if_unit = vec![BigUint::ZERO; degree];
            one_if_unit[0] = is_unit.into();
            on_each_backend(|backend| {
                let [ours @ .., inverse] = operations(&x, &y);
                assert_eq!(ours, expected, "{steps:?} on {backend}");
                assert_eq!(
                    product(steps, p, &x, &inverse),
                    one_if_unit,
                    "{steps:?} on {backend}"
                );
            });
        },
    );
}

fn is_right<F: Declared>() {
    compare(&F::steps(), &modulus::<F::Prime>(), |x, y| {
        let (x, y) = (from_integers::<F>(x), from_integers::<F>(y));
        // The public inverse would not build unless this is a field.
        let inverse = F::of_raw(sextic::__internals::Value::invert_or_zero(x.raw()));
        let [a, b, c] = [x * y, x.square(), inverse].map(|x| to_integers(&x));
        [a, b, x.norm_coefficients(), c]
    });
}

#[test]
fn heavy_non_residues() {
    is_right::<Two<Secp, -33554432, 0>>();
    is_right::<Two<Two<Ed, -10007, 0>, 1, 10007>>();
    is_right::<Three<Two<Secp, -1, 0>, 100_003, -99_991>>();
    is_right::<Two<Three<Poly, 1_000_003, 0>, -7, 4099>>();
}

#[test]
fn the_largest_non_residues() {
    is_right::<Two<Secp, MIN, 0>>();
    is_right::<Two<Ed, MAX, MAX>>();
    is_right::<Three<Secp, MIN, MIN>>();
    is_right::<Three<Poly, MAX, 0>>();
    is_right::<Two<Two<Secp, MIN, MIN>, MAX, MIN>>();
    is_right::<Three<Two<Three<Word, MAX, MAX>, MIN, MAX>, MIN, MIN>>();
}

#[test]
fn both_sides_of_the_bound_on_lazy_sums() {
    /// The products of `At` stay unreduced, and those of `Past` would sum too many terms.
    fn straddle<At: Declared, Past: Declared>() {
        assert!(const { !<Raw<At> as RingLayout>::Wide::REDUCES_EARLY });
        assert!(const { <Raw<Past> as RingLayout>::Wide::REDUCES_EARLY });
        is_right::<At>();
        is_right::<Past>();
    }
    straddle::<Two<Secp, -16381, 0>, Two<Secp, -16382, 0>>();
    straddle::<Two<Word, 16381, 0>, Two<Word, 16382, 0>>();
    straddle::<Three<Secp, -5459, 0>, Three<Secp, -5460, 0>>();
    // The weights of two steps multiply.
    straddle::<Two<Two<Secp, -125, 0>, 0, 1>, Two<Two<Secp, -126, 0>, 0, 1>>();
    // From here on a product is also reduced before the non-residue multiplies it.
    is_right::<Two<Secp, -16384, 0>>();
    is_right::<Two<Secp, -16385, 0>>();
    // The largest unreduced products, under a further step.
    is_right::<Three<Two<Secp, -16381, 0>, 1, 0>>();
}

#[test]
fn deep_towers() {
    type Eight = Two<Two<Two<Word, -5, 0>, 3, 2>, -2, 3>;
    is_right::<Two<Two<Two<Eight, 1, 1>, 0, 1>, -1, -1>>();
    is_right::<Three<Three<Three<Word, 7, 0>, 2, -1>, -3, 5>>();
    is_right::<Three<Two<Three<Two<Secp, -1, 0>, 9, 1>, 0, 1>, 11, -13>>();
}
