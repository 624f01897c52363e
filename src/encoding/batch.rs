//! Lists of compressed points: their roots on the lanes, and one subgroup test for all.

use alloc::vec::Vec;

use ff::Field as _;
use sha2::{Digest, Sha256};

use super::{BatchError, DecodeError};
use crate::curves::msm::subgroup::{self, Weight};
use crate::curves::threads::{Serial, Threads};
use crate::curves::{Affine, ByteArray, Model};
use crate::field::Field;
use crate::field::backend::MOST_LANES;

/// How many points make a task.
const PIECE: usize = 4 * MOST_LANES;

/// How many points have room at first. The room doubles once they have all been read, so an error costs
/// memory in proportion to its index.
const FIRST_ROOM: usize = 4096;

type Verdict = Result<(), BatchError>;

impl<M: Model> Affine<M> {
    /// Reads encodings of [`to_compressed`](Self::to_compressed) that stand back to back, with every
    /// check of [`from_compressed`](Self::from_compressed), in a time that depends on them.
    ///
    /// A long list takes one subgroup test, whose randomness is a hash of all its bytes. For each list
    /// tried, the chance that it accepts a stray point is at most 2^−128.
    ///
    /// # Errors
    ///
    /// The index of the first bad encoding, with the error that `from_compressed` gives it. Bytes left
    /// over count as one more encoding. Reading ends at a malformed one, and memory is taken as it goes.
    ///
    /// ```
    /// use sextic::{Bls12_381, DecodeError, G1Affine};
    ///
    /// let g = G1Affine::<Bls12_381>::generator();
    /// let mut bytes = g.to_compressed().repeat(3);
    /// assert_eq!(G1Affine::from_compressed_batch_vartime(&bytes), Ok(vec![g; 3]));
    ///
    /// bytes[49..96].fill(0);
    /// bytes[48] = 0x80; // (0, 2), which has order 3
    /// let error = G1Affine::<Bls12_381>::from_compressed_batch_vartime(&bytes).unwrap_err();
    /// assert_eq!((error.index, error.cause), (1, DecodeError::NotInSubgroup));
    /// ```
    pub fn from_compressed_batch_vartime(bytes: &[u8]) -> Result<Vec<Self>, BatchError> {
        decode(bytes, &Serial)
    }
}

/// How many points are checked at a time, so that an early error ends the work: one piece on a single
/// thread, and 16 more for each further thread.
fn round(threads: usize) -> usize {
    PIECE * (16 * threads - 15)
}

/// Runs `check` on pieces of the points from `start` on, each with the index of its first, and returns the
/// first error.
fn first_error<T: Send>(
    points: &mut [T],
    start: usize,
    threads: &impl Threads,
    check: &(dyn Fn(usize, &mut [T]) -> Verdict + Sync),
) -> Verdict {
    let round = round(threads.count());
    for (number, points) in points[start..].chunks_mut(round).enumerate() {
        let mut pieces = Vec::from_iter(points.chunks_mut(PIECE).map(|points| (points, Ok(()))));
        threads.each(&mut pieces, &|index, (points, verdict)| {
            *verdict = check(start + number * round + index * PIECE, points);
        });
        pieces.into_iter().try_for_each(|piece| piece.1)?;
    }
    Ok(())
}

/// [`Affine::from_compressed_batch_vartime`] on some threads.
pub fn decode<M: Model>(
    bytes: &[u8],
    threads: &impl Threads,
) -> Result<Vec<Affine<M>>, BatchError> {
    let count = bytes.len().div_ceil(M::Compressed::LEN);
    let (mut points, mut on_curve) = (Vec::new(), Ok(()));
    while on_curve.is_ok() && points.len() < count {
        let start = points.len();
        let more = start.max(FIRST_ROOM).min(count - start);
        points.reserve_exact(more);
        points.resize(start + more, Affine::identity());
        on_curve = first_error(&mut points, start, threads, &|first, points| {
            for (i, points) in points.chunks_mut(MOST_LANES).enumerate() {
                lift(bytes, first + i * MOST_LANES, points)?;
            }
            Ok(())
        });
    }
    // A stray point before a malformed one is the first error.
    points.truncate(on_curve.map_or_else(|error| error.index, |()| usize::MAX));
    if const { !M::GROUP.kernel.rows.is_empty() } {
        let weights = weights(&bytes[..points.len() * M::Compressed::LEN]);
        let suspects = subgroup::suspects(&points, &weights, threads);
        first_error(
            &mut points[..suspects.end],
            suspects.start,
            threads,
            &|first, points| {
                let stray = points
                    .iter()
                    .position(|point| (!point.is_torsion_free()).into());
                stray.map_or(Ok(()), |i| {
                    Err(BatchError::new(first + i, DecodeError::NotInSubgroup))
                })
            },
        )?;
    }
    on_curve.map(|()| points)
}

/// Decodes at most [`MOST_LANES`] points of the curve, from encoding `first` on, up to the first error.
#[inline(never)]
fn lift<M: Model>(bytes: &[u8], first: usize, points: &mut [Affine<M>]) -> Verdict {
    let mut parts = [Err(DecodeError::Zero); MOST_LANES];
    let mut inverse_roots = [M::Field::ONE; MOST_LANES];
    let encodings = bytes
        .chunks(M::Compressed::LEN)
        .skip(first)
        .take(points.len());
    for (i, encoding) in encodings.enumerate() {
        parts[i] = Affine::<M>::abscissa(encoding);
        if let Ok((x, _)) = &parts[i] {
            inverse_roots[i] = Affine::<M>::ordinate_squared(x);
        }
    }
    let squares = inverse_roots;
    M::Field::inverse_roots::<MOST_LANES>(&mut inverse_roots[..points.len()]);
    for (i, point) in points.iter_mut().enumerate() {
        let lifted =
            parts[i].and_then(|(x, flags)| Affine::lift(x, flags, &squares[i], &inverse_roots[i]));
        *point = lifted.map_err(|cause| BatchError::new(first + i, cause))?;
    }
    Ok(())
}

/// The random bits of point i are SHA-256(SHA-256(tag ‖ bytes) ‖ i).
fn weights(bytes: &[u8]) -> impl Fn(usize) -> Weight + Sync + use<> {
    let seed = Sha256::new()
        .chain_update(b"sextic batch subgroup test")
        .chain_update(bytes)
        .finalize();
    move |index| {
        let hash = Sha256::new()
            .chain_update(seed)
            .chain_update((index as u64).to_le_bytes())
            .finalize();
        let words = hash.as_chunks().0;
        [0, 1, 2].map(|i| u64::from_le_bytes(words[i]))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_weight_hashes_the_list_and_the_index() {
        // By Python's hashlib.
        let known = [
            0xe2c2_934d_2c39_8c53,
            0x3ed5_e518_240a_7728,
            0x3143_fcef_2146_a969,
        ];
        assert_eq!(super::weights(b"abc")(258), known);
    }
}
