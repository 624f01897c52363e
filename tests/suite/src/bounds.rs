//! The audit carrier: the proof that residues cannot overflow, and operation counts.

use sextic::__internals::{Overflow, ResidueSystems, Sums, largest_sums};
use sextic::field::PrimeField;
use sextic::tower::Tower;
use sextic::*;

pub fn residues_cannot_overflow<C: Curve>() {
    let closed_form = C::Residues::SUMS;
    let fields = |sums| {
        let Sums {
            factor,
            products,
            folded,
            value,
            uncancelled,
        } = sums;
        [factor, products, folded, value, uncancelled]
    };
    for (audited, system) in largest_sums::<C>().into_iter().zip(C::Residues::SYSTEMS) {
        for (found, bound) in fields(audited).into_iter().zip(fields(closed_form)) {
            assert!(
                (1..=bound).contains(&found),
                "{audited:?} against {closed_form:?}"
            );
        }
        if system.primes == 0 {
            continue;
        }
        let check = |sums| system.check(C::Fp::MODULUS_WORDS, &sums);
        assert_eq!(
            [audited, closed_form].map(check),
            [Ok(()); 2],
            "{:?}",
            system.multiplier
        );
        assert_eq!(
            check(Sums {
                factor: 1 << 20,
                ..audited
            }),
            Err(Overflow::Factor)
        );
    }
}

pub type Fp = <Bls12_381 as Tower>::Fp;
pub type Systems = <Bls12_381 as Tower>::Residues;

/// How many primes a base has, on the signed multiplier and on the unsigned one.
pub fn primes<C: Curve>() -> [usize; 2] {
    C::Residues::SYSTEMS.map(|system| system.primes)
}
