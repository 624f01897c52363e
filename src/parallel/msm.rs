//! Multi-scalar multiplication (MSM) on several threads, which divide its points and its windows.

use alloc::vec::Vec;

use super::pool::Pool;
use crate::curves::threads::Threads;
use crate::curves::{Affine, LengthMismatch, Model, Projective, Scalar, msm};

/// The shortest MSM whose windows the threads divide. In a shorter one a few windows have too few additions to repay
/// their inversions, so each thread takes a slice of the list.
const FEWEST_BY_WINDOWS: usize = 512;

/// [`Projective::msm_vartime`], in G1 or G2. Each thread needs memory for its own buckets.
///
/// # Errors
///
/// If the lists differ in length.
pub fn msm_vartime<M: Model>(
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) -> Result<Projective<M>, LengthMismatch> {
    LengthMismatch::check(points.len(), scalars.len())?;
    if !(2..FEWEST_BY_WINDOWS).contains(&points.len()) {
        return msm::msm_vartime(points, scalars, &Pool);
    }
    let len = points.len().div_ceil(Pool.count());
    let slices = points.chunks(len).zip(scalars.chunks(len));
    let mut tasks = Vec::from_iter(slices.map(|slice| (slice, Ok(Projective::identity()))));
    Pool.each(&mut tasks, &|_, ((points, scalars), sum)| {
        *sum = Projective::msm_vartime(points, scalars);
    });
    tasks.into_iter().map(|(_, sum)| sum).sum()
}
