//! The subgroup test and cofactor clearing, which take any point of the curve.
//!
//! Both evaluate a polynomial with the usual addition, which gives (0 : 0 : 0) if its operands
//! differ by a point of order 2. That cannot happen inside the subgroup, so the test refuses it.
//! Only BLS curves have such points. There, each addition of the clearing has operands that differ,
//! on the subgroup, by a non-zero multiple below r. So a point that ends as (0 : 0 : 0) has no
//! component of order r, and its image is the identity.

use subtle::{Choice, ConditionallySelectable};

use super::{Affine, Projective};
use crate::curves::Model;
use crate::field::backend::Logic;

impl<M: Model> Projective<M> {
    /// Whether this point of the curve has order r or 1. Only an `_unchecked` function can make a
    /// point that fails.
    #[must_use]
    pub fn is_torsion_free(&self) -> Choice {
        if const { M::GROUP.kernel.rows.is_empty() } {
            return Choice::from(1);
        }
        self.evaluate(&M::GROUP.kernel).is_identity()
    }

    /// Maps any point of the curve into the subgroup of order r, in constant time.
    ///
    /// The map is a short endomorphism, and not the product by the cofactor. On BLS12-381 it is the
    /// `clear_cofactor` of RFC 9380.
    #[must_use]
    pub fn clear_cofactor(&self) -> Self {
        if const { matches!(M::GROUP.clearing.rows, [[1]]) } {
            return *self;
        }
        let image = self.evaluate(&M::GROUP.clearing);
        let vanishes = image.is_zero_triple().and_not(self.is_zero_triple());
        Self::conditional_select(&image, &Self::identity(), vanishes)
    }
}

impl<M: Model> Affine<M> {
    /// Whether this point has order r or 1. Only an `_unchecked` function can make a point that
    /// fails.
    #[must_use]
    pub fn is_torsion_free(&self) -> Choice {
        Projective::from(self).is_torsion_free()
    }
}
