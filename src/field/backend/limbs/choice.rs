//! Limbs or words: the target decides.

use core::marker::PhantomData;

use sextic_bounds::{Sums, System};

use crate::field::backend::InWords;
use crate::field::backend::residues::ResidueSystems;
use crate::field::words::IS_NARROW;

/// The carrier that a field with the systems `S` runs on without vector code.
pub type Plain<S> = <Target<IS_NARROW> as Choose<S>>::Carrier;

/// The systems of that field for work in G1 alone.
pub type ForPoints<S> = <Target<IS_NARROW> as Choose<S>>::ForPoints;

pub struct Target<const IS_NARROW: bool>;

pub trait Choose<S: ResidueSystems> {
    type Carrier;
    type ForPoints: ResidueSystems<Native = S::Native>;
}

impl<S: ResidueSystems> Choose<S> for Target<false> {
    type Carrier = InWords<S::Native>;
    type ForPoints = S;
}

impl<S: ResidueSystems> Choose<S> for Target<true> {
    type Carrier = S::Limbs;
    type ForPoints = WithPointLimbs<S>;
}

/// `S`, with the limbs of points in place of the tower's.
pub struct WithPointLimbs<S>(PhantomData<S>);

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
