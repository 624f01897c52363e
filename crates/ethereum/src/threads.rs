//! The jobs that the feature `parallel` shares out. Each is a function of `sextic::parallel`, or its serial
//! twin, so none depends on the pool having a free thread.

use alloc::vec::Vec;

use sextic::curves::{Affine, Model, Projective};
use sextic::fft::Domain;
use sextic::{BatchError, Bls12_381};
#[cfg(feature = "parallel")]
pub use {rayon::current_num_threads as count, sextic::parallel::map};

use crate::{G1, Scalar};

/// How many threads there are.
#[cfg(not(feature = "parallel"))]
pub fn count() -> usize {
    1
}

/// `task(0)`, …, `task(len − 1)`.
#[cfg(not(feature = "parallel"))]
pub fn map<T>(len: usize, task: impl Fn(usize) -> T) -> Vec<T> {
    (0..len).map(task).collect()
}

pub fn decompress<M: Model>(bytes: &[u8]) -> Result<Vec<Affine<M>>, BatchError> {
    #[cfg(feature = "parallel")]
    return sextic::parallel::from_compressed_batch_vartime(bytes);
    #[cfg(not(feature = "parallel"))]
    Affine::from_compressed_batch_vartime(bytes)
}

pub fn check_subgroup<M: Model>(points: &[Affine<M>]) -> Result<(), BatchError> {
    #[cfg(feature = "parallel")]
    return sextic::parallel::check_subgroup_batch_vartime(points);
    #[cfg(not(feature = "parallel"))]
    Affine::check_subgroup_batch_vartime(points)
}

/// Σ `points[i] * scalars[i]`, for lists of one length.
pub fn msm<M: Model<Curve = Bls12_381>>(points: &[Affine<M>], scalars: &[Scalar]) -> Projective<M> {
    #[cfg(feature = "parallel")]
    let sum = sextic::parallel::msm_vartime(points, scalars);
    #[cfg(not(feature = "parallel"))]
    let sum = Projective::msm_vartime(points, scalars);
    sum.expect("each point has a scalar")
}

/// Transforms as many points as the domain has.
pub fn fft(domain: &Domain<Bls12_381>, points: &mut [G1]) {
    #[cfg(feature = "parallel")]
    let outcome = sextic::parallel::fft(domain, points);
    #[cfg(not(feature = "parallel"))]
    let outcome = domain.fft(points);
    outcome.expect("the points fill the domain");
}
