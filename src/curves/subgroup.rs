//! The subgroup test and cofactor clearing, which take any point of the curve.
//!
//! Both evaluate a polynomial in an integer x and the endomorphism. The products by x use the usual
//! addition, on operands that differ by a small odd multiple of the point being multiplied. So they
//! end in (0 : 0 : 0) only if that point has even order and no component of order r.

use subtle::{Choice, ConditionallySelectable};

use super::{Affine, Model, Polynomial, Projective, chains};

impl<M: Model> Projective<M> {
    #[inline(never)]
    fn evaluate(&self, polynomial: &Polynomial) -> Self {
        let times_x = |point: &Self| point.plain_multiple(polynomial.x);
        chains::evaluate(self, polynomial.rows, Self::add_any, &times_x)
    }

    /// Whether this point of the curve has order r or 1. Only an `_unchecked` function can make a
    /// point that fails.
    pub fn is_torsion_free(&self) -> Choice {
        let image = self.evaluate(&M::GROUP.kernel);
        image.is_identity() & !image.is_void()
    }

    /// Maps any point of the curve into the subgroup of order r, in constant time.
    ///
    /// The map is a short endomorphism, and not the product by the cofactor. On BLS12-381 it is the
    /// `clear_cofactor` of RFC 9380.
    #[must_use]
    pub fn clear_cofactor(&self) -> Self {
        // No partial sum of the polynomial kills the subgroup. So a void means that `self` has no
        // component of order r.
        let image = self.evaluate(&M::GROUP.clearing);
        Self::conditional_select(&image, &Self::identity(), image.is_void())
    }
}

impl<M: Model> Affine<M> {
    /// Whether this point, which must be [on the curve](Self::is_on_curve), has order r or 1. Only
    /// an `_unchecked` function can make a point that fails.
    pub fn is_torsion_free(&self) -> Choice {
        Projective::from(self).is_torsion_free()
    }
}
