//! Helpers for products that are computed as *chains* of multiply-adds, by [`Ring::chain`]. Chains suit a
//! carrier on which a multiply-add is as cheap as a sum of unreduced products.
//!
//! In a product modulo x^D − R, the terms of degree D or more wrap around and gain a factor R. A chain sums
//! those terms first, and multiplies the sum by the non-residue R, so that no operand of a multiplication grows.
//! Each formula uses chains up to the degree at which its other method was measured to be as fast.

use super::NonResidue;
use crate::field::backend::{BaseRing, Ring, linear};

/// Whether to use chains in the ring `R`: its carrier prefers them, and its degree over Fp is at most `degree`.
pub const fn chains_up_to<R: Ring>(degree: usize) -> bool {
    R::Leaf::ACCUMULATES && R::COEFFICIENTS <= degree
}

/// `sum + R·terms`: adds the terms that wrapped around the modulus of the extension.
#[inline(always)]
pub(super) fn wrap<T: Ring, R: NonResidue>(terms: &T::Wide, sum: &T::Wide) -> T::Wide {
    linear!(|sum, terms| [sum + terms.times::<R>()])
}
