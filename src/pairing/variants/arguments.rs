//! Identities as arguments of a single pairing.

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable};

use crate::pairing::{Curve, G1Affine, G2Affine, Gt};
use crate::tower::Fk;

/// The arguments of a pairing, with the generator in place of an identity.
#[derive(Clone, Copy)]
pub struct Arguments<C: Curve> {
    pub p: G1Affine<C>,
    pub q: G2Affine<C>,
    trivial: Choice,
}

impl<C: Curve> Arguments<C> {
    #[inline(never)]
    pub fn new(p: &G1Affine<C>, q: &G2Affine<C>) -> Self {
        Self {
            p: p.or_generator(),
            q: q.or_generator(),
            trivial: p.is_identity() | q.is_identity(),
        }
    }

    /// The pairing of the original points, from that of these.
    #[inline(never)]
    pub fn value(&self, value: &Fk<C>) -> Gt<C> {
        Gt(Fk::<C>::conditional_select(
            value,
            &Fk::<C>::ONE,
            self.trivial,
        ))
    }
}
