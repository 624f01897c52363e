//! Identities as arguments of a single pairing.

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable};

use crate::field::backend::Logic;
use crate::pairing::miller::projective::is_undefined_pair;
use crate::pairing::{Curve, G1Affine, G2Affine, Gt};
use crate::tower::Fk;

/// The arguments of a pairing, with the generator in place of an identity.
#[derive(Clone, Copy)]
pub struct Arguments<C: Curve> {
    pub p: G1Affine<C>,
    pub q: G2Affine<C>,
    trivial: Choice,
    is_undefined: Choice,
}

impl<C: Curve> Arguments<C> {
    #[inline(never)]
    pub fn new(p: &G1Affine<C>, q: &G2Affine<C>) -> Self {
        Self {
            p: p.or_generator(),
            q: q.or_generator(),
            trivial: p.is_identity().or(q.is_identity()),
            is_undefined: is_undefined_pair::<C>(p, q),
        }
    }

    /// The pairing of the original points, from that of these.
    #[inline(never)]
    pub fn value(&self, value: &Fk<C>) -> Gt<C> {
        let mut value = Fk::<C>::conditional_select(value, &Fk::<C>::ONE, self.trivial);
        value.conditional_assign(&Fk::<C>::ZERO, self.is_undefined);
        Gt(value)
    }
}
