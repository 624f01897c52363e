//! Limbs or words: the target decides.

#[cfg(narrow)]
use {
    crate::field::backend::residues::ResidueSystems,
    core::marker::PhantomData,
    sextic_bounds::{Sums, System},
};

/// The carrier that a field with the systems `S` runs on without vector code.
#[cfg(narrow)]
pub type Plain<S> = <S as ResidueSystems>::Limbs;
#[cfg(not(narrow))]
pub type Plain<S> =
    crate::field::backend::InWords<<S as crate::field::backend::residues::ResidueSystems>::Native>;

/// The systems of that field for work in G1 alone, whose smaller sums may need a limb less.
#[cfg(narrow)]
pub type ForPoints<S> = WithPointLimbs<S>;
#[cfg(not(narrow))]
pub type ForPoints<S> = S;

/// `S`, with the limbs of points in place of the tower's.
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
