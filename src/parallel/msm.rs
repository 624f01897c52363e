//! Multi-scalar multiplication (MSM) on several threads, which divide its points and its windows.

use super::pool::Pool;
use crate::curves::{Affine, LengthMismatch, Model, Projective, Scalar, msm};

/// [`Projective::msm_vartime`], in G1 or G2. Each thread needs memory for its own buckets.
///
/// # Errors
///
/// If the lists differ in length.
pub fn msm_vartime<M: Model>(
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) -> Result<Projective<M>, LengthMismatch> {
    msm::msm_vartime(points, scalars, &Pool)
}
