//! A curve's parameters against PARI/GP, its twist, and sums of affine points.

use num_bigint::{BigInt, Sign};
use sextic::curves::fields::{Fk, Fp, Fq};
use sextic::curves::{Affine, CurveParams, Model, OnCurve, OnTwist, Projective};
use sextic::prelude::*;
use sextic::*;
use sextic_suite::support::*;
use sextic_suite::toys::*;

use crate::rng;

fn check_parameters(file: &str, is_negative: bool, [seed, h1, h2]: [&[u64]; 3]) {
    let vectors = data(&format!("curves/{file}"));
    let sign = if is_negative { Sign::Minus } else { Sign::Plus };
    assert_eq!(
        BigInt::from_biguint(sign, from_words(seed)),
        signed(&vectors["z"]),
        "{file}"
    );
    assert_eq!(
        [h1, h2].map(from_words),
        ["h1", "h2"].map(|h| integer(&vectors[h])),
        "{file}"
    );
}

#[test]
fn seeds_and_cofactors_are_those_of_pari() {
    macro_rules! each {
        ($($curve:ident)*) => {$(
            check_parameters(
                &stringify!($curve).to_lowercase(),
                $curve::SEED_IS_NEGATIVE,
                [$curve::SEED, $curve::G1_COFACTOR, $curve::G2_COFACTOR],
            );
        )*};
    }
    each!(Bn254 Bn462 Bn638 Bls12_377 Bls12_381 Bls12_638 Kss18_508 Kss18_638);
    each!(Bls24_315 Bls24_317 Bls24_477 Bls24_509 Bls48_581);
}

fn twist<C: CurveParams>() {
    let b = OnCurve::<C>::b();
    assert_eq!(
        C::Twist::constant::<Fk<C>>(Fq::<C>::from_prime(b)),
        OnTwist::<C>::b()
    );

    // Its Z is not 1.
    let point = G2::<C>::generator().double();
    let affine = G2Affine::from(point);
    let q = [affine.x(), affine.y()];
    let [x, y] = C::Twist::untwist::<Fk<C>>(q);
    assert_eq!(y.square(), x.square() * x + Fk::<C>::from_prime(b));
    assert_eq!(C::Twist::twist([x, y]).unwrap(), q);
    for stray in [[x + Fk::<C>::ONE, y], [x, y + x]] {
        assert!(bool::from(C::Twist::twist(stray).is_none()));
    }

    let p = modulus::<Fp<C>>();
    let times_p = (0..p.bits()).rev().fold(G2::identity(), |sum, bit| {
        if p.bit(bit) {
            sum.double() + point
        } else {
            sum.double()
        }
    });
    let image = G2Affine::from(times_p);
    assert_eq!((point.psi(), affine.psi()), (times_p, image));
    assert_eq!(C::Twist::psi::<Fk<C>>(q), [image.x(), image.y()]);
    assert_eq!(G2::<C>::identity().psi() + point, point);
    assert_eq!(G2Affine::<C>::identity().psi(), G2Affine::identity());

    let f = Fk::<C>::random(&mut rng());
    frobenius_maps_are_powers(f);
    frobenius_maps_are_powers(f.parts()[0]);
    frobenius_maps_are_powers(f.to_powers()[0]);
}

#[test]
fn both_twists_map_to_the_curve_and_psi_is_p() {
    twist::<ToyBn64PosD>();
    twist::<ToyKss18_125PosM>();
    twist::<ToyBls24_60NegD>();
}

#[allow(clippy::op_ref, reason = "references are under test")]
fn affine_sums<M: Model>() {
    let g = Projective::<M>::generator();
    let points = [Projective::identity(), g, -g, g.double()];
    for (p, q) in points.into_iter().flat_map(|p| points.map(|q| (p, q))) {
        let (a, b) = (Affine::from(p), Affine::from(q));
        assert_eq!(
            [a + b, &a + &b, a - b, &a - b],
            [p + q, p + q, p - q, p - q]
        );
    }
}

#[test]
fn affine_points_add() {
    affine_sums::<OnCurve<ToyBn64PosD>>();
    affine_sums::<OnTwist<ToyBn64PosD>>();
}

/// Each Frobenius map of a field in a curve's tower is the one before, raised to the power p.
fn frobenius_maps_are_powers<F: field::Field>(a: F) {
    let mut image = a;
    for power in 0..=F::EXTENSION_DEGREE {
        assert_eq!(a.frobenius_map(power), image, "{power}");
        image = image.pow_vartime(<F::Prime as field::PrimeField>::MODULUS_WORDS);
    }
}
