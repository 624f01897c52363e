//! sextic's multi-scalar multiplication, on arkworks' points.

use std::fmt;

use ark_ec::short_weierstrass::{Affine, Projective};
use sextic::LengthMismatch;

use crate::convert::{import_points, import_scalar};
use crate::{Convert, Group, threads};

/// Why [`msm_vartime`] refuses its lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MsmError {
    /// They differ in length.
    Length(LengthMismatch),
    /// A point is not on the curve.
    NotOnCurve {
        /// That of the first such point, counted from zero.
        index: usize,
    },
}

impl fmt::Display for MsmError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(mismatch) => mismatch.fmt(f),
            Self::NotOnCurve { index } => write!(f, "point {index} is not on the curve"),
        }
    }
}

impl std::error::Error for MsmError {}

/// Σ `points[i] * scalars[i]` in G1 or G2, in a time that depends on both. With the feature `parallel`
/// it runs on rayon's threads.
///
/// Every point is checked against the curve's equation, because arkworks' validation is no proof of that: its
/// decoder of uncompressed BLS12-381 points accepts some that are off the curve. The points must also be in
/// the subgroup, or the result is meaningless. That is not tested here. For points from a party that you do not
/// trust, [`Convert::to_sextic_batch`] makes both checks.
///
/// # Errors
///
/// If the lists differ in length, or a point is not on the curve.
pub fn msm_vartime<G: Group>(
    points: &[Affine<G>],
    scalars: &[G::ScalarField],
) -> Result<Projective<G>, MsmError> {
    let points =
        import_points(points).map_err(|error| MsmError::NotOnCurve { index: error.index })?;
    let sum = threads::msm(&points, &threads::map(scalars, import_scalar));
    Ok(Projective::from_sextic(&sum.map_err(MsmError::Length)?))
}
