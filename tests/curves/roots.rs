//! Legendre symbols and square roots in the prime fields, against big integers.

use num_bigint::BigUint;
use sextic::field::PrimeField;

use crate::suite::Tested;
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

fn euler<F: PrimeField>() {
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
    euler::<crate::suite::Fr<C>>();
}
