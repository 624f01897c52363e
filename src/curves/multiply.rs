//! Scalar multiplication of points, on the lanes if there are any.

use super::chains::{self, Element};
use super::{Lattice, Model, Projective, Scalar, element};
use crate::field::PrimeField;
use crate::field::carrier::{Mask, Ring, Vector};

impl<M: Model> Element for Projective<M> {
    const LATTICE: &'static Lattice = &M::GROUP.lattice;

    fn neutral(&self) -> Self {
        Self::identity()
    }

    #[inline(always)]
    fn doubled(&self) -> Self {
        self.double()
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        self.add_projective(other)
    }

    #[inline(always)]
    fn negated(&self) -> Self {
        -self
    }

    #[inline(never)]
    fn image(&self, power: usize) -> Self {
        let (map, mut image) = (M::endomorphism(power), *self);
        for (c, factor) in [&mut image.x, &mut image.y, &mut image.z]
            .into_iter()
            .zip(map.factors)
        {
            *c = c.frobenius(map.power, map.table);
            if let Some(factor) = factor {
                *c *= element(factor, 0);
            }
        }
        image
    }

    #[inline(never)]
    fn either(a: &Self, b: &Self, mask: Mask) -> Self {
        Self {
            x: M::Field::select(&a.x, &b.x, mask),
            y: M::Field::select(&a.y, &b.y, mask),
            z: M::Field::select(&a.z, &b.z, mask),
        }
    }
}

impl<M: Model> Projective<M> {
    #[inline(never)]
    pub(super) fn multiple(&self, scalar: &Scalar<M::Curve>) -> Self {
        chains::multiple(self, &scalar.0)
    }

    /// `self * scalar`, in a time that depends on the scalar.
    #[must_use]
    #[inline(never)]
    pub fn mul_vartime(&self, scalar: &Scalar<M::Curve>) -> Self {
        chains::multiple_vartime(self, scalar.0.to_words().as_ref())
    }

    /// See [`chains::plain_multiple`].
    #[inline(never)]
    pub(crate) fn plain_multiple(&self, x: &[i8]) -> Self {
        chains::plain_multiple(self, x)
    }
}
