//! Chooses the carrier for code without vector instructions. It is limbs on a `narrow` target, which cannot
//! multiply two 64-bit words in full, and words on any other.

#[cfg(narrow)]
use {
    crate::field::backend::residues::ResidueSystems,
    core::marker::PhantomData,
    sextic_bounds::{Sums, System},
};

/// The carrier on which a field runs without vector code. `S` describes the field and its residue systems.
#[cfg(narrow)]
pub type Plain<S> = <S as ResidueSystems>::Limbs;
#[cfg(not(narrow))]
pub type Plain<S> =
    crate::field::backend::InWords<<S as crate::field::backend::residues::ResidueSystems>::Native>;

/// The description to use in place of `S` for work in G1 alone. Formulas on points form smaller sums than the
/// tower does, and so may need one limb fewer.
#[cfg(narrow)]
pub type ForPoints<S> = WithPointLimbs<S>;
#[cfg(not(narrow))]
pub type ForPoints<S> = S;

/// The description `S`, with the shape of limbs for points in place of that for the tower.
#[cfg(narrow)]
pub struct WithPointLimbs<S>(PhantomData<S>);

#[cfg(narrow)]
impl<S: ResidueSystems> ResidueSystems for WithPointLimbs<S> {
    type Native = S::Native;
    const SYSTEMS: [System<'static>; 2] = S::SYSTEMS;
    const SUMS: Sums = S::SUMS;
    type SignedBy4 = S::SignedBy4;
    type SignedBy8 = S::SignedBy8;
    type UnsignedBy8 = S::UnsignedBy8;
    type Limbs = S::PointLimbs;
    type PointLimbs = S::PointLimbs;
    const LIMB_SUMS: [Sums; 2] = [S::LIMB_SUMS[1]; 2];
}
