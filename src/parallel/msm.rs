//! Multi-scalar multiplication, with its windows shared out.

use super::lists::chunk;
use super::pool;
use crate::curves::{Affine, LengthMismatch, Model, Projective, Scalar, msm};

/// [`Projective::msm_vartime`], in G1 or G2. Each thread needs two or three words for each term.
///
/// # Errors
///
/// If the lists differ in length.
pub fn msm_vartime<M: Model>(
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) -> Result<Projective<M>, LengthMismatch> {
    LengthMismatch::check(points.len(), scalars.len())?;
    // Cutting a long list costs buckets, so it is cut only if its windows are too few to go round.
    let threads = rayon::current_num_threads();
    let parts = if points.len() < msm::bucket_threshold::<M::Curve>() {
        threads
    } else {
        threads.div_ceil(8)
    };
    let parts = parts.min(points.len());
    let sums = pool::map(parts, &|index| {
        let part = chunk(points.len(), parts, index);
        msm::sum(&points[part.clone()], &scalars[part], &pool::map)
    });
    Ok(sums.iter().sum())
}
