//! The subgroup test and cofactor clearing, which take any point of the curve.
//!
//! Both evaluate a polynomial in the endomorphism with the usual addition, which gives the undefined value
//! (0 : 0 : 0) if its operands differ by a point of order 2. Only BLS curves have such points.
//!
//! - The subgroup test rejects a point that ends as (0 : 0 : 0). That is right, because no two points of the
//!   subgroup differ by a point of order 2.
//! - The clearing of the cofactor maps such a point to the identity. In each of its additions, the operands'
//!   components in the subgroup differ by m times the input's component, for some m that is non-zero and below r. So
//!   an addition can fail only if the input has no component of order r, and the true image of such an input is the
//!   identity.

use subtle::{Choice, ConditionallySelectable};

use super::{Affine, Projective};
use crate::curves::Model;
use crate::field::backend::{Logic, choice};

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
    /// The map is an endomorphism that is cheap to evaluate, so its result may differ from the point times the
    /// cofactor. On BLS12-381 it is the `clear_cofactor` of RFC 9380.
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
    #[inline]
    pub fn is_torsion_free(&self) -> Choice {
        if const { M::GROUP.kernel.rows.is_empty() } {
            return choice(true);
        }
        Projective::from(self).is_torsion_free()
    }
}
