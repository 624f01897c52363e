//! Multi-scalar multiplication.

use core::fmt;

use super::{Affine, Model, Projective, Scalar};

/// The error of a multi-scalar multiplication whose lists differ in length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LengthMismatch {
    /// How many points there were.
    pub points: usize,
    /// How many scalars there were.
    pub scalars: usize,
}

impl LengthMismatch {
    pub(crate) fn check(points: usize, scalars: usize) -> Result<(), Self> {
        if points == scalars {
            Ok(())
        } else {
            Err(Self { points, scalars })
        }
    }
}

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { points, scalars } = self;
        write!(
            f,
            "the lists differ in length: {points} of points, {scalars} of scalars"
        )
    }
}

impl core::error::Error for LengthMismatch {}

impl<M: Model> Projective<M> {
    /// Σ `points[i] * scalars[i]`, in a time that depends on both. The empty sum is the identity.
    ///
    /// # Errors
    ///
    /// If the lists differ in length.
    pub fn msm_vartime(
        points: &[Affine<M>],
        scalars: &[Scalar<M::Curve>],
    ) -> Result<Self, LengthMismatch> {
        LengthMismatch::check(points.len(), scalars.len())?;
        let terms = points.iter().zip(scalars);
        Ok(terms.map(|(p, s)| Self::from(p).mul_vartime(s)).sum())
    }
}
