//! Powers, Legendre symbols and square roots in the prime fields, against big integers; and roots
//! that lie one level up the tower.

use ff::Field as _;
use num_bigint::BigUint;
use sextic::Scalar;
use sextic::field::{Field, PrimeField};

use crate::fixtures::Tested;
use crate::support::*;

/// Small values, powers of two and their negatives, then extreme words.
fn for_inputs(p: &BigUint, test: &dyn Fn(BigUint)) {
    let powers = (0..p.bits() - 1)
        .step_by(29)
        .map(|k| BigUint::from(1u8) << k);
    for x in (0..12u8).map(BigUint::from).chain(powers) {
        test((p - &x) % p);
        test(x);
    }
    check(
        40,
        residues(p.clone(), 64, p.bits().next_multiple_of(64)),
        test,
    );
}

pub fn euler<F: PrimeField>() {
    let p = modulus::<F>();
    for_inputs(&p, &|x| {
        let is_square = x.modpow(&(&p >> 1), &p) != &p - 1u8;
        let element = from_integer::<F>(&x);
        assert_eq!(bool::from(element.is_square()), is_square, "{x}");
        let squared = Option::from(element.sqrt()).map(|root: F| to_integer(&root).pow(2) % &p);
        assert_eq!(squared, is_square.then_some(x));
    });
}

pub fn symbols_and_roots_obey_euler<C: Tested>() {
    euler::<C::Fp>();
    euler::<crate::fixtures::Fr<C>>();
}

/// The square of a basis element can be a non-residue of any level below it.
pub fn non_residues_have_roots_one_level_up<C: Tested>() {
    for i in 0..C::Fq::ZERO.coefficients().len() {
        for c in 1..4 {
            let root = C::Fq::from_coefficients(|j| C::Fp::from_u64(if j == i { c } else { 0 }));
            let found = root.square().sqrt().unwrap();
            assert!(found == root || found == -root, "{c} at {i}");
        }
    }
}

/// The four cases of `ff`, which by default defines `sqrt` by `sqrt_ratio`.
pub fn the_root_of_a_ratio_ends<C: Tested>() {
    let squared = |num: Scalar<C>, div: u64| {
        let (is_square, root) = ff::Field::sqrt_ratio(&num, &div.into());
        (bool::from(is_square), root * root)
    };
    let (zero, unit) = (Scalar::ZERO, <Scalar<C> as ff::PrimeField>::ROOT_OF_UNITY);
    assert_eq!(squared(18.into(), 2), (true, 9.into()));
    assert_eq!([squared(zero, 2), squared(zero, 0)], [(true, zero); 2]);
    assert_eq!(squared(18.into(), 0), (false, zero));
    assert_eq!(squared(unit + unit, 2), (false, unit * unit));
}
