//! The jobs that the feature `parallel` shares out. Each is a function of `sextic::parallel`, or its serial
//! twin, so none depends on the pool having a free thread.

use sextic::curves::{Affine, Model, Projective};
use sextic::{BatchError, LengthMismatch, Scalar};

/// How many scalars or points make a task.
pub(crate) const CHUNK: usize = 512;

/// Calls `task` on each item with its index, in any order.
fn each<T: Send>(items: &mut [T], task: impl Fn(usize, &mut T) + Sync) {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        return sextic::parallel::for_each(items, task);
    }
    (items.iter_mut().enumerate()).for_each(|(index, item)| task(index, item));
}

/// Calls `task` on chunks of `items`, each with the index of its first item.
pub(crate) fn chunks<T: Send>(items: &mut [T], task: impl Fn(usize, &mut [T]) + Sync) {
    let mut chunks = Vec::from_iter(items.chunks_mut(CHUNK));
    each(&mut chunks, |index, chunk| task(index * CHUNK, chunk));
}

/// Calls `task` on each item with its index, and returns the error of the first item that fails.
pub(crate) fn try_each<T: Send, E: Send>(
    items: impl Iterator<Item = T>,
    task: impl Fn(usize, &mut T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let mut jobs = Vec::from_iter(items.map(|item| (item, Ok(()))));
    each(&mut jobs, |index, (item, outcome)| {
        *outcome = task(index, item)
    });
    jobs.into_iter().try_for_each(|(_, outcome)| outcome)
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

#[cfg(feature = "groth16")]
pub(crate) use for_groth16::*;

#[cfg(feature = "groth16")]
mod for_groth16 {
    use ark_serialize::Compress;
    use sextic::curves::{Affine, Model};
    #[cfg(feature = "parallel")]
    pub use sextic::parallel::{fft_bit_reversed, ifft, ifft_bit_reversed};
    use sextic::{BatchError, Format};

    /// Defines functions that call the methods of `Domain` with the same names.
    #[cfg(not(feature = "parallel"))]
    macro_rules! serial_transforms {
        ($($name:ident),*) => {$(
            pub fn $name<C: sextic::Curve>(
                domain: &sextic::fft::Domain<C>,
                values: &mut [sextic::Scalar<C>],
            ) -> Result<(), sextic::fft::Error> {
                domain.$name(values)
            }
        )*};
    }
    #[cfg(not(feature = "parallel"))]
    serial_transforms!(fft_bit_reversed, ifft, ifft_bit_reversed);

    /// A computation that any thread may run.
    pub type Job<'a, T> = Box<dyn FnOnce() -> T + Send + 'a>;

    /// Runs the jobs side by side, and begins them in order. A worker that finds none left helps with the rest.
    pub fn all<const N: usize>(jobs: [Job<()>; N]) {
        super::each(&mut jobs.map(Some), |_, job| {
            job.take().into_iter().for_each(|job| job())
        });
    }

    /// Reads points in arkworks' format, with every check.
    pub fn decode<M: Model>(
        bytes: &[u8],
        compress: Compress,
    ) -> Result<Vec<Affine<M>>, BatchError> {
        #[cfg(feature = "parallel")]
        let decode = match compress {
            Compress::Yes => sextic::parallel::from_compressed_batch_in_vartime,
            Compress::No => sextic::parallel::from_uncompressed_batch_in_vartime,
        };
        #[cfg(not(feature = "parallel"))]
        let decode = match compress {
            Compress::Yes => Affine::from_compressed_batch_in_vartime,
            Compress::No => Affine::from_uncompressed_batch_in_vartime,
        };
        decode(Format::Arkworks, bytes)
    }
}
