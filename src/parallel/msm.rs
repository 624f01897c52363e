//! Multi-scalar multiplication, with its windows shared out.

use rayon::prelude::*;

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
    let parts = if points.len() < msm::many::<M::Curve>() {
        threads
    } else {
        threads.div_ceil(8)
    };
    let len = points.len().div_ceil(parts).max(1);
    let parts = points.par_chunks(len).zip(scalars.par_chunks(len));
    let sums = parts.map(|(points, scalars)| {
        msm::sum(points, scalars, &|windows, sum| {
            (0..windows).into_par_iter().map(sum).collect()
        })
    });
    Ok(sums.sum())
}
