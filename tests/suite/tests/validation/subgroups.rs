//! Subgroup tests and cofactor clearing, on elements inside and outside the subgroups.

use ff::Field as _;
use num_bigint::BigUint;
use sextic::curves::{Affine, Model, OnCurve, Projective};
use sextic_suite::fixtures::double_and_add;
use sextic_suite::subgroups::*;
use sextic_suite::support::*;

/// Outside the cyclotomic subgroup the fast squaring takes a to 3a² − 2a, and with that 397 and 689
/// pass for solutions of f^z = f^p. Only the first half of the test refuses them.
#[test]
fn every_constant_of_a_tiny_field() {
    type C = sextic_suite::toys::ToyBls12_10PosD;
    let mut flat = vec![BigUint::ZERO; 12];
    for a in 0..727u32 {
        flat[0] = a.into();
        assert_eq!(is_member::<C>(&from_integers(&flat)), a == 1, "{a}");
    }
}

#[test]
fn every_point_of_a_tiny_curve() {
    type M = OnCurve<sextic_suite::toys::ToyBls12_10PosD>;
    let mut counts = [0; 2];
    for x in 0..727u32 {
        let x: <M as Model>::Field = from_integer(&x.into());
        if let Some(y) = (x.square() * x + M::b()).sqrt().into_option() {
            let p = Projective::from(Affine::<M>::from_coordinates_unchecked(x, y).unwrap());
            let member = bool::from(double_and_add(&p, &241u8.into()).is_identity());
            assert_eq!(bool::from(p.is_torsion_free()), member);
            assert_eq!(cleared(&p), -(p + p + p));
            counts[usize::from(member)] += 2;
        }
    }
    assert_eq!(counts, [482, 240]);
}
