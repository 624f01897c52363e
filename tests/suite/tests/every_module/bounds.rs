//! The audit carrier: the proof that residues cannot overflow, and operation counts.

use sextic::__internals::isa::twin::{Avx2Twin, Avx512Twin, IfmaTwin};
use sextic::__internals::{
    Base, Overflow, ResidueSystems, Residues, Row, Sums, System, Value, Values,
};
use sextic::field::PrimeField;
use sextic::tower::{Quadratic, Small};
use sextic::*;
use sextic_suite::bounds::*;
use sextic_suite::sets::Set;

#[test]
fn each_bound_can_fail() {
    let (p, sums) = (Fp::MODULUS_WORDS, Systems::SUMS);
    for system in Systems::SYSTEMS {
        let check = |sums| system.check(p, &sums);
        assert_eq!(check(sums), Ok(()));
        assert_eq!(
            check(Sums {
                factor: 1 << 20,
                ..sums
            }),
            Err(Overflow::Factor)
        );
        assert_eq!(
            check(Sums {
                products: 1 << 20,
                uncancelled: 1 << 20,
                ..sums
            }),
            Err(Overflow::Sum)
        );
        assert_eq!(
            check(Sums {
                folded: 1 << 40,
                ..sums
            }),
            Err(Overflow::Sum)
        );
        assert_eq!(
            check(Sums {
                value: 1 << 60,
                ..sums
            }),
            Err(Overflow::Value)
        );
        // A modulus that base B cannot hold, whatever is reduced.
        let longer = [&[1], p].concat();
        assert_eq!(
            system.check(&longer, &Sums { value: 0, ..sums }),
            Err(Overflow::Quotient)
        );
    }
}

/// The constants that the unsigned multiplier's kernel adds to its factors.
#[test]
fn a_table_that_overflows_the_unsigned_kernel_is_rejected() {
    let (system, sums) = (Systems::SYSTEMS[1], Sums::default());
    let check = |row, entry| {
        let mut table = system.table.to_vec();
        table[system.start(row, Base::A)..][..system.stride()].fill(entry);
        System {
            table: &table,
            ..system
        }
        .check(Fp::MODULUS_WORDS, &sums)
    };
    let centre = system.row(Row::Centre, Base::A)[0];
    assert_eq!(check(Row::Centre, centre), Ok(()));
    // A folded lane would pass twice the centre.
    assert_eq!(check(Row::Centre, centre - 1), Err(Overflow::Factor));
    // A digit would fit the multiplier, but not with an entry of the matrix.
    assert_eq!(check(Row::Centre, (1 << 51) - 1), Err(Overflow::Factor));
    // k would not fit.
    assert_eq!(check(Row::Quotient, (1 << 52) - 1), Err(Overflow::Quotient));
}

/// BLS12-381's systems, in a quadratic extension that they were not made for.
#[test]
fn sums_that_the_proof_rejects_give_wrong_values() {
    /// Whether the proof accepts a product modulo x² − N, and whether one comes out right.
    fn verdicts<I: Set, const N: i32>() -> [bool; 2] {
        let size = u64::from(N.unsigned_abs()) + 1;
        let sums = Sums {
            factor: 1,
            products: size,
            folded: 0,
            value: size,
            uncancelled: size,
        };
        let is_proven = Residues::<Systems, I>::SYSTEM
            .check(Fp::MODULUS_WORDS, &sums)
            .is_ok();
        let x = Quadratic::<Fp, Small<N, 0>>::new([3, 5].map(Fp::from_u64));
        let entered =
            Quadratic::<Residues<Systems, I>, Small<N, 0>>::enter(I::token().unwrap(), &x);
        let product: Quadratic<Fp, Small<N, 0>> = entered.mul(&entered).leave();
        [is_proven, product == ff::Field::square(&x)]
    }
    fn test<I: Set>() {
        assert_eq!(verdicts::<I, -5>(), [true; 2], "{}", I::NAME);
        assert_eq!(verdicts::<I, { -1 << 30 }>(), [false; 2], "{}", I::NAME);
    }
    test::<Avx2Twin>();
    test::<Avx512Twin>();
    test::<IfmaTwin>();
}

/// A looser bound would cost primes or a whole system, and change no value.
#[test]
fn the_closed_form_gives_few_primes() {
    assert_eq!(primes::<Bn254>(), [10, 6]);
    assert_eq!(primes::<Bn462>(), [17, 10]);
    assert_eq!(primes::<Bn638>(), [23, 14]);
    assert_eq!(primes::<Bls12_377>(), [14, 8]);
    assert_eq!(primes::<Bls12_381>(), [14, 8]);
    assert_eq!(primes::<Bls12_638>(), [23, 14]);
    assert_eq!(primes::<Kss18_508>(), [19, 11]);
    assert_eq!(primes::<Kss18_638>(), [25, 14]);
    assert_eq!(primes::<Bls24_315>(), [12, 7]);
    assert_eq!(primes::<Bls24_317>(), [12, 7]);
    assert_eq!(primes::<Bls24_477>(), [18, 10]);
    assert_eq!(primes::<Bls24_509>(), [19, 11]);
    assert_eq!(primes::<Bls48_581>(), [22, 13]);
    // The suite needs a curve that lacks a system.
    assert_eq!(primes::<sextic_suite::toys::ToyBls24_60NegD>(), [3, 0]);
}

/// The totals are from Table 7 of Aranha et al., which counts squares as products and inversions apart.
#[test]
fn operation_counts_are_exact_and_within_the_papers_totals() {
    /// The multiplications, reductions and inversions of the Miller loop and the final exponentiation.
    fn counts<C: Curve>(total: u64) -> [[u64; 3]; 2] {
        let parts = [
            OperationCount::miller_loop::<C>(),
            OperationCount::final_exponentiation::<C>(),
        ];
        let ours = parts[0].multiplications + parts[1].multiplications;
        assert!(ours <= total, "{}: {ours} against {total}", C::NAME);
        parts.map(|part| [part.multiplications, part.reductions, part.inversions])
    }
    let ours = [
        counts::<Kss18_508>(37523),
        counts::<Bn638>(23771),
        counts::<Bls12_638>(19329),
        counts::<Bls24_477>(40339),
    ];
    let pinned = [
        [[12987, 4540, 0], [18293, 7415, 8]],
        [[15415, 7328, 0], [7333, 4326, 4]],
        [[10011, 4754, 0], [8332, 4908, 6]],
        [[13647, 4404, 0], [25194, 9254, 10]],
    ];
    assert_eq!(ours, pinned);
}
