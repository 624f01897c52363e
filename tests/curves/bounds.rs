//! The audit carrier: overflow proofs and operation counts.

use sextic::__internals::{Bounds, Overflow};
use sextic::curves::{CurveParams, LaneLayout};
use sextic::{Curve, OperationCount};

use crate::suite::Tested;

pub fn lanes_cannot_overflow<C: Tested>() {
    let bounds = Bounds::of::<C>();
    assert_eq!(
        bounds.check(C::LANE_LAYOUT),
        Ok(()),
        "{bounds:?} in {:?}",
        C::LANE_LAYOUT
    );
    assert_eq!(
        bounds.check(LaneLayout {
            width: 30,
            ..C::LANE_LAYOUT
        }),
        Err(Overflow::Factor)
    );
}

#[test]
fn each_bound_can_fail() {
    let check = |bounds: Bounds, limbs, width, karatsuba| {
        bounds.check(LaneLayout {
            limbs,
            width,
            karatsuba,
            ifma_limbs: 0,
        })
    };
    let bls = Bounds::of::<sextic::Bls12_381>();
    assert_eq!(check(bls, 14, 28, false), Ok(()));
    assert_eq!(check(bls, 14, 29, false), Err(Overflow::Factor));
    assert_eq!(check(bls, 14, 28, true), Err(Overflow::Factor));
    assert_eq!(check(bls, 16, 24, false), Err(Overflow::Value));
    assert_eq!(check(bls, 13, 28, false), Err(Overflow::Layout));
    let bn = Bounds::of::<sextic::Bn254>();
    let fewer = |layout: LaneLayout| LaneLayout {
        ifma_limbs: layout.ifma_limbs - 1,
        ..layout
    };
    assert_eq!(
        bn.check(fewer(sextic::Bn254::LANE_LAYOUT)),
        Err(Overflow::Layout)
    );
    assert_eq!(
        check(bn, sextic::Bn254::LANE_LAYOUT.limbs, 28, false),
        Err(Overflow::Column)
    );
}

/// A looser bound would cost limbs or the IFMA kernels, and change no value.
#[test]
fn the_closed_form_gives_tight_layouts() {
    fn limbs<C: Curve>() -> (u32, u32) {
        (C::LANE_LAYOUT.limbs, C::LANE_LAYOUT.ifma_limbs)
    }
    assert_eq!(limbs::<sextic::Bn254>(), (10, 6));
    assert_eq!(limbs::<sextic::Bls12_381>(), (14, 8));
    assert_eq!(limbs::<sextic::Bls24_315>(), (13, 7));
    assert_eq!(limbs::<sextic::Bls24_477>(), (18, 10));
    assert_eq!(limbs::<sextic::Kss18_638>(), (26, 13));
    assert_eq!(limbs::<sextic::Bls48_581>(), (24, 12));
}

/// Table 7 of Aranha et al., which counts squares as products and inversions apart.
#[test]
fn multiplications_are_within_the_papers_totals() {
    fn within<C: Curve>(total: u64, inversions: u64) {
        let (miller, exponent) = (
            OperationCount::miller_loop::<C>(),
            OperationCount::final_exponentiation::<C>(),
        );
        let ours = miller.multiplications + exponent.multiplications;
        assert!(
            (total * 3 / 4..=total).contains(&ours),
            "{}: {ours} against {total}",
            C::NAME
        );
        assert_eq!(
            (miller.inversions, exponent.inversions),
            (0, inversions),
            "{}",
            C::NAME
        );
    }
    within::<sextic::Kss18_508>(37523, 8);
    within::<sextic::Bn638>(23771, 4);
    within::<sextic::Bls12_638>(19329, 6);
    within::<sextic::Bls24_477>(40339, 10);
}
