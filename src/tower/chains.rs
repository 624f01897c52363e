//! Products as chains of multiply-adds, which [`Ring::chain`] forms in every extension.
//!
//! The terms that wrap around the extension's modulus are summed first. The non-residue then multiplies
//! that sum, and so enlarges no factor. Each formula takes chains up to the degree at which its other
//! method was measured to catch up.

use super::NonResidue;
use crate::field::backend::{BaseRing, Ring, linear};

/// Whether `R` is a ring of at most this degree, on a carrier that prefers chains.
pub const fn chains_up_to<R: Ring>(degree: usize) -> bool {
    R::Leaf::ACCUMULATES && R::COEFFICIENTS <= degree
}

/// `sum + R·terms`.
#[inline(always)]
pub(super) fn wrap<T: Ring, R: NonResidue>(terms: &T::Wide, sum: &T::Wide) -> T::Wide {
    linear!(|sum, terms| [sum + terms.times::<R>()])
}
