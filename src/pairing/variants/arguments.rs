//! Handles the identity as an argument of a single pairing, in constant time.

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable};

use crate::field::backend::Logic;
use crate::pairing::miller::projective::is_undefined_pair;
use crate::pairing::{Curve, G1Affine, G2Affine, Gt};
use crate::tower::Fk;

/// The arguments of a pairing, with the generator in place of an identity, so that the Miller loop needs no
/// special case. `value` corrects the result afterwards.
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

    /// Turns the pairing of the substituted points into the pairing of the original ones: 1 if either was the
    /// identity, 0 if either was undefined, and otherwise `value` itself.
    #[inline(never)]
    pub fn value(&self, value: &Fk<C>) -> Gt<C> {
        let mut value = Fk::<C>::conditional_select(value, &Fk::<C>::ONE, self.trivial);
        value.conditional_assign(&Fk::<C>::ZERO, self.is_undefined);
        Gt(value)
    }
}
