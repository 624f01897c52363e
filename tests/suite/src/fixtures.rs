//! A curve's known answers, and the points and scalars that the checks build on.

use std::ops::Add;

use ff::Field as _;
use num_bigint::BigUint;
use serde_json::Value;
use sextic::curves::{Affine, Model, OnTwist, Projective};
use sextic::field::{Field, PrimeField};
use sextic::{Curve, G1, G1Affine, G2, G2Affine, Gt, Scalar};

use crate::support::{data, from_integers, integer, integers, to_integer};

/// A curve of the suite.
pub trait Tested: Curve {
    /// Its file in `tests/data/curves`: known answers from PARI/GP.
    const FILE: &'static str;

    fn vectors() -> Value {
        data(&format!("curves/{}", Self::FILE))
    }

    fn is_toy() -> bool {
        Fr::<Self>::BITS < 200
    }
}

crate::tested! {
    kss18_508: sextic::Kss18_508,
    bn638: sextic::Bn638,
    bls12_638: sextic::Bls12_638,
    bls24_477: sextic::Bls24_477,
    bls24_509: sextic::Bls24_509,
    kss18_638: sextic::Kss18_638,
    bls12_381: sextic::Bls12_381,
    bn254: sextic::Bn254,
    bls12_377: sextic::Bls12_377,
    bn462: sextic::Bn462,
    bls24_315: sextic::Bls24_315,
    bls24_317: sextic::Bls24_317,
    bls48_581: sextic::Bls48_581,
    toy_bn_64_pos_d: crate::toys::ToyBn64PosD,
    toy_bn_62_neg_m: crate::toys::ToyBn62NegM,
    toy_bls12_128_neg_m: crate::toys::ToyBls12_128NegM,
    toy_bls12_10_pos_d: crate::toys::ToyBls12_10PosD,
    toy_kss18_125_pos_m: crate::toys::ToyKss18_125PosM,
    toy_bls24_60_neg_d: crate::toys::ToyBls24_60NegD,
    toy_bls48_164_neg_d: crate::toys::ToyBls48_164NegD,
}

/// The field under [`Scalar`].
pub type Fr<C> = <C as sextic::curves::CurveParams>::ScalarField;

pub type Pair<C> = (G1Affine<C>, G2Affine<C>);

pub fn scalar<C: Curve>(x: &BigUint) -> Scalar<C> {
    Scalar::from_be_bytes_reduced(&x.to_bytes_be())
}

/// (\[a\]g1, \[b\]g2).
pub fn pair<C: Curve>(a: &BigUint, b: &BigUint) -> Pair<C> {
    (
        (G1::generator() * scalar::<C>(a)).into(),
        (G2::generator() * scalar::<C>(b)).into(),
    )
}

/// The points of one of the known answers.
pub fn case_pair<C: Curve>(case: &Value) -> Pair<C> {
    pair(&integer(&case["a"]), &integer(&case["b"]))
}

/// (\[i\]g1, \[i + 1\]g2) for i from 1 to `count`.
pub fn small_pairs<C: Curve>(count: usize) -> Vec<Pair<C>> {
    let (g1, g2) = (G1::<C>::generator(), G2::<C>::generator());
    let multiples = std::iter::successors(Some((g1, g2 + g2)), |&(p, q)| Some((p + g1, q + g2)));
    multiples
        .take(count)
        .map(|(p, q)| (p.into(), q.into()))
        .collect()
}

/// G, 2G, 3G, …
pub fn points<M: Model>(count: usize) -> Vec<Affine<M>> {
    let g = Projective::generator();
    let multiples = Vec::from_iter(std::iter::successors(Some(g), |p| Some(p + g)).take(count));
    let mut points = vec![Affine::identity(); count];
    group::Curve::batch_normalize(&multiples, &mut points);
    points
}

pub fn coefficients<C: Curve>(value: &Gt<C>) -> Vec<BigUint> {
    value.coefficients().map(|c| to_integer(&c)).collect()
}

/// \[n\]base, with no endomorphism, no window and no reduction modulo r.
pub fn double_and_add<G: Copy + Default + Add<Output = G>>(base: &G, n: &BigUint) -> G {
    let mut sum = G::default();
    for bit in (0..n.bits()).rev() {
        sum = sum + sum;
        if n.bit(bit) {
            sum = sum + *base;
        }
    }
    sum
}

pub fn point<M: Model>(value: &Value) -> Affine<M> {
    if value.is_null() {
        return Affine::identity();
    }
    let (x, y) = (integers(&value["x"]), integers(&value["y"]));
    Affine::from_coordinates_unchecked(from_integers(&x), from_integers(&y)).unwrap()
}

/// A point of the twist that is not in G2.
pub fn outside_g2<C: Curve>() -> G2Affine<C> {
    let lift = |n| {
        let x = C::Fq::from_coefficients(|i| C::Fp::from_u64(n + i as u64));
        let y = (x.square() * x + OnTwist::<C>::b()).sqrt().into_option()?;
        G2Affine::from_coordinates_unchecked(x, y).ok()
    };
    (1..100).find_map(lift).unwrap()
}

/// The curve's file in `tests/data/groups`, from PARI/GP, or null if it has none.
pub fn group_vectors(file: &str) -> Value {
    let listed = "bls12_381 bls12_638 bls24_477 bls24_509 bn254 bn638 kss18_508 kss18_638";
    if listed.split(' ').any(|name| name == file) {
        data(&format!("groups/{file}"))
    } else {
        Value::Null
    }
}
