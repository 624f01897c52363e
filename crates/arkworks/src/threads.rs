//! The jobs that the feature `parallel` shares out. Each is a function of `sextic::parallel`, or its serial
//! twin, so none depends on the pool having a free thread.

use sextic::curves::{Affine, Model, Projective};
use sextic::{BatchError, LengthMismatch, Scalar};

/// How many scalars or points make a task.
pub(crate) const CHUNK: usize = 512;

/// Calls `task` on each item with its index, and returns the error of the first item that fails.
pub(crate) fn try_each<T: Send, E: Send>(
    items: &mut [T],
    task: impl Fn(usize, &mut T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        let mut jobs = Vec::from_iter(items.iter_mut().map(|item| (item, Ok(()))));
        sextic::parallel::for_each(&mut jobs, |index, (item, outcome)| {
            *outcome = task(index, item)
        });
        return jobs.into_iter().try_for_each(|(_, outcome)| outcome);
    }
    (items.iter_mut().enumerate()).try_for_each(|(index, item)| task(index, item))
}

/// [`try_each`] on chunks of `items`, each with the index of its first item.
pub(crate) fn try_chunks<T: Send, E: Send>(
    items: &mut [T],
    task: impl Fn(usize, &mut [T]) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let mut chunks = Vec::from_iter(items.chunks_mut(CHUNK));
    try_each(&mut chunks, |index, chunk| task(index * CHUNK, chunk))
}

/// [`try_chunks`] for a task that cannot fail.
pub(crate) fn chunks<T: Send>(items: &mut [T], task: impl Fn(usize, &mut [T]) + Sync) {
    let Ok(()) = try_chunks(items, |first, chunk| {
        task(first, chunk);
        Ok::<_, std::convert::Infallible>(())
    });
}

/// The image of each item under `f`.
pub(crate) fn map<T: Sync, U: Default + Clone + Send>(
    items: &[T],
    f: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let mut images = vec![U::default(); items.len()];
    chunks(&mut images, |first, images| {
        (images.iter_mut().zip(&items[first..])).for_each(|(image, item)| *image = f(item));
    });
    images
}

pub(crate) fn msm<M: Model>(
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) -> Result<Projective<M>, LengthMismatch> {
    #[cfg(feature = "parallel")]
    return sextic::parallel::msm_vartime(points, scalars);
    #[cfg(not(feature = "parallel"))]
    Projective::msm_vartime(points, scalars)
}

pub(crate) fn check_subgroup<M: Model>(points: &[Affine<M>]) -> Result<(), BatchError> {
    #[cfg(feature = "parallel")]
    return sextic::parallel::check_subgroup_batch_vartime(points);
    #[cfg(not(feature = "parallel"))]
    Affine::check_subgroup_batch_vartime(points)
}

/// Reads points in arkworks' format, with every check.
#[cfg(feature = "groth16")]
pub(crate) fn decode<M: Model>(
    bytes: &[u8],
    compress: ark_serialize::Compress,
) -> Result<Vec<Affine<M>>, BatchError> {
    #[cfg(feature = "parallel")]
    let decode = match compress {
        ark_serialize::Compress::Yes => sextic::parallel::from_compressed_batch_in_vartime,
        ark_serialize::Compress::No => sextic::parallel::from_uncompressed_batch_in_vartime,
    };
    #[cfg(not(feature = "parallel"))]
    let decode = match compress {
        ark_serialize::Compress::Yes => Affine::from_compressed_batch_in_vartime,
        ark_serialize::Compress::No => Affine::from_uncompressed_batch_in_vartime,
    };
    decode(sextic::Format::Arkworks, bytes)
}
