//! Multiples in G1, G2 and GT, against doubling and adding.

use num_bigint::BigUint;
use serde_json::Value;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::*;
use sextic_suite::fixtures::scalar;
use sextic_suite::multiples::*;
use sextic_suite::support::*;

/// The scalars for GT, where the oracle is too slow for the whole list in the largest fields.
fn exponents(scalars: &[BigUint]) -> &[BigUint] {
    if scalars[4].bits() > 400 {
        &scalars[..5]
    } else {
        scalars
    }
}

fn other_forms<M: Model<Curve: Curve>>(scalars: &[BigUint]) {
    let base = Projective::<M>::generator().double();
    let table = FixedBase::new(&base);
    compare(&base, scalars, &|n| {
        vec![base.mul_vartime(&scalar(n)), &table * scalar(n)]
    });
    // A table stays on the back end that built it.
    compare(&base, &scalars[..3], &|n| {
        vec![FixedBase::new(&base) * scalar(n)]
    });
    let (identity, s) = (Projective::<M>::identity(), &scalar(&scalars[2]));
    for multiple in [identity.mul_vartime(s), FixedBase::new(&identity) * s] {
        assert_eq!(Affine::from(multiple + base), base.into());
    }
}

/// These forms add nothing that depends on the curve, so one curve of each family stands for all.
#[test]
fn variable_time_and_fixed_base() {
    fn on<C: Curve>(file: &str) {
        let scalars = edges(&data(&format!("curves/{file}")), family::<C>());
        other_forms::<OnCurve<C>>(&scalars);
        other_forms::<OnTwist<C>>(&scalars);
        let base = pairing::<C>(&G1Affine::generator(), &G2Affine::generator());
        let table = FixedBase::new(&base);
        compare(&base, exponents(&scalars), &|n| {
            vec![base.mul_vartime(&scalar(n)), &table * scalar(n)]
        });
        compare(&base, &scalars[..3], &|n| {
            vec![FixedBase::new(&base) * scalar(n)]
        });
    }
    on::<Bn254>("bn254");
    on::<Bls12_381>("bls12_381");
    on::<sextic_suite::toys::ToyKss18_125PosM>("toy_kss18_125_pos_m");
    on::<sextic_suite::toys::ToyBls24_60NegD>("toy_bls24_60_neg_d");
    on::<Bls48_581>("bls48_581");
}

#[test]
fn every_scalar_of_a_tiny_curve() {
    type C = sextic_suite::toys::ToyBls12_10PosD;
    let scalars: Vec<_> = (0..241u8).map(BigUint::from).collect();
    points::<OnCurve<C>>(&scalars, &Value::Null);
    points::<OnTwist<C>>(&scalars, &Value::Null);
    other_forms::<OnCurve<C>>(&scalars);
}

#[test]
fn every_back_end_gives_a_known_multiple() {
    let bytes = |text| hex::decode(text).unwrap();
    let p = G1Affine::<Bls12_381>::from_compressed(&bytes(
        "861cf01e6ca788f63ba0c0c1831fb52510d4b4d7292dc2756e1ad6c4b7e940b62d78edd6389c37832bd3d385f4653577",
    ));
    let s = Scalar::from_be_bytes_reduced(&bytes(
        "0fff123456789abcdeffff123456789abcdef123456789abcdef123456789eee",
    ));
    let expected = bytes(
        "b734da095c7bd5b22613d8df7672ad70e591390e1242418a1e4b177310b3d97535209bf8b4af883639a8f4a211e452c9",
    );
    let p = p.unwrap();
    on_each_backend(|backend| assert_eq!((p * s).to_compressed().as_ref(), expected, "{backend}"));
}
