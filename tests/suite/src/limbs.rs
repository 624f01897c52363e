//! The limb carrier: the proof of its bounds, and its kernels at those bounds.
//!
//! `carriers` runs the engine on it, and `.ci/machines` every curve in WebAssembly.

use sextic::__internals::{ResidueSystems, Sums, Work, largest_sums_on_limbs};
use sextic::tower::Tower;
use sextic::*;

/// The carrier of `C` on a 32-bit multiplier.
pub type LimbsOf<C> = <<C as Tower>::Residues as ResidueSystems>::Limbs;

/// The same for G1 alone.
pub type PointLimbsOf<C> = <<C as Tower>::Residues as ResidueSystems>::PointLimbs;

pub fn closed_form<C: Curve>(work: Work) -> Sums {
    C::Residues::LIMB_SUMS[work as usize]
}

/// The generator has checked the shapes against the closed forms.
pub fn limbs_cannot_overflow<C: Curve>() {
    let fields = |sums: Sums| [sums.factor, sums.products, sums.folded, sums.value];
    for (audited, closed_form) in largest_sums_on_limbs::<C>()
        .into_iter()
        .zip(C::Residues::LIMB_SUMS)
    {
        for (found, bound) in fields(audited).into_iter().zip(fields(closed_form)) {
            assert!(
                (1..=bound).contains(&found),
                "{audited:?} against {closed_form:?}"
            );
        }
    }
}
