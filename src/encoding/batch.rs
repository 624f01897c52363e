//! Decodes lists of points faster than one by one: the square roots are vectorised, and one subgroup test covers
//! the whole list.

use alloc::vec;
use alloc::vec::Vec;

use ff::Field as _;
use sha2::{Digest, Sha256};

use super::form::Form;
use super::{BatchError, DecodeError, Format};
use crate::curves::msm::polynomials::first_stray;
use crate::curves::msm::subgroup::{self, Weight};
use crate::curves::threads::{Serial, Threads};
use crate::curves::{Affine, ByteArray, Model};
use crate::field::Field;
use crate::field::backend::words_of;

/// The number of points in a *piece*, which is one task for a thread.
const PIECE: usize = 2 * ROOTS;
/// How many square roots are computed together: enough to fill two of the widest vector registers.
const ROOTS: usize = 16;

/// How many points are allocated at first. The allocation doubles each time it has been filled, so input with an
/// error takes memory only in proportion to that error's index.
const FIRST_ROOM: usize = 4096;

type Verdict = Result<(), BatchError>;

impl<M: Model> Affine<M> {
    /// Decodes a concatenation of outputs of [`to_compressed`](Self::to_compressed), with every check of
    /// [`from_compressed`](Self::from_compressed). The running time depends on the input.
    ///
    /// A long list gets a single randomised subgroup test, whose randomness is a hash of all its points. For
    /// each list that an attacker tries, the probability that the test accepts a point outside the subgroup is
    /// at most 2^−128.
    ///
    /// # Errors
    ///
    /// The index of the first bad encoding, with the error that `from_compressed` gives for it. Bytes left over
    /// at the end count as one more encoding. Decoding stops at a malformed encoding, and memory is allocated
    /// only as decoding proceeds.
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
        Self::from_compressed_batch_in_vartime(Format::Native, bytes)
    }

    /// [`from_compressed_batch_vartime`](Self::from_compressed_batch_vartime) for encodings of
    /// [`to_compressed_in`](Self::to_compressed_in).
    ///
    /// # Errors
    ///
    /// The index of the first bad encoding, with the error that
    /// [`from_compressed_in`](Self::from_compressed_in) gives it.
    pub fn from_compressed_batch_in_vartime(
        format: Format,
        bytes: &[u8],
    ) -> Result<Vec<Self>, BatchError> {
        decode_compressed(format, bytes, &Serial)
    }

    /// [`from_compressed_batch_vartime`](Self::from_compressed_batch_vartime) for encodings of
    /// [`to_uncompressed_in`](Self::to_uncompressed_in).
    ///
    /// # Errors
    ///
    /// The index of the first bad encoding, with the error that
    /// [`from_uncompressed_in`](Self::from_uncompressed_in) gives it.
    ///
    /// ```
    /// use sextic::{Bn254, Format, G1Affine};
    ///
    /// let g = G1Affine::<Bn254>::generator();
    /// let section = g.to_uncompressed_in(Format::Snarkjs).repeat(3); // as in a .ptau file
    /// let points = G1Affine::from_uncompressed_batch_in_vartime(Format::Snarkjs, &section)?;
    /// assert_eq!(points, [g; 3]);
    /// # Ok::<(), sextic::BatchError>(())
    /// ```
    pub fn from_uncompressed_batch_in_vartime(
        format: Format,
        bytes: &[u8],
    ) -> Result<Vec<Self>, BatchError> {
        decode_uncompressed(format, bytes, &Serial)
    }

    /// Checks that points from `_unchecked` functions are all in the subgroup, in a time that depends on
    /// them. It is the test of [`from_compressed_batch_vartime`](Self::from_compressed_batch_vartime).
    ///
    /// # Errors
    ///
    /// The index of the first point that fails [`is_torsion_free`](Self::is_torsion_free), with
    /// [`DecodeError::NotInSubgroup`].
    pub fn check_subgroup_batch_vartime(points: &[Self]) -> Result<(), BatchError> {
        check_subgroup(points, &Serial)
    }
}

/// How many points are checked between looks for an error, so that an early error ends the work early. It is one
/// piece on a single thread, and 16 more pieces for each further thread.
fn round(threads: usize) -> usize {
    PIECE * (16 * threads - 15)
}

/// Runs `check` on the items from `start` on, a piece at a time, and returns the first error. `check` receives
/// the index of the piece's first item, and the piece.
fn first_error<T: Send>(
    items: &mut [T],
    start: usize,
    threads: &impl Threads,
    check: &(dyn Fn(usize, &mut [T]) -> Verdict + Sync),
) -> Verdict {
    if items.len() - start <= PIECE {
        return check(start, &mut items[start..]);
    }
    let round = round(threads.count());
    for (number, items) in items[start..].chunks_mut(round).enumerate() {
        let mut pieces = Vec::from_iter(items.chunks_mut(PIECE).map(|items| (items, Ok(()))));
        threads.each(&mut pieces, &|index, (items, verdict)| {
            *verdict = check(start + number * round + index * PIECE, items);
        });
        pieces.into_iter().try_for_each(|piece| piece.1)?;
    }
    Ok(())
}

/// [`Affine::from_compressed_batch_in_vartime`] on some threads.
pub fn decode_compressed<M: Model>(
    format: Format,
    bytes: &[u8],
    threads: &impl Threads,
) -> Result<Vec<Affine<M>>, BatchError> {
    let (form, len) = (format.form::<M>(true), M::Compressed::LEN);
    decode(bytes.len().div_ceil(len), threads, &|first, points| {
        let verdict = decompress(form, &bytes[first * len..], points);
        verdict.map_err(|error| BatchError::new(first + error.index, error.cause))
    })
}

/// [`Affine::from_uncompressed_batch_in_vartime`] on some threads.
pub fn decode_uncompressed<M: Model>(
    format: Format,
    bytes: &[u8],
    threads: &impl Threads,
) -> Result<Vec<Affine<M>>, BatchError> {
    let (form, len) = (format.form::<M>(false), M::Uncompressed::LEN);
    decode(bytes.len().div_ceil(len), threads, &|first, points| {
        let encodings = bytes[first * len..].chunks(len);
        for (index, (point, encoding)) in (first..).zip(points.iter_mut().zip(encodings)) {
            let decoded = Affine::read_uncompressed(form, encoding);
            *point = decoded.map_err(|cause| BatchError::new(index, cause))?;
        }
        Ok(())
    })
}

/// Decodes a list of `count` points, and tests that they lie in the subgroup. `read` receives the index of a
/// piece's first point. It must fill that piece with points of the curve, stopping at its first error.
fn decode<M: Model>(
    count: usize,
    threads: &impl Threads,
    read: &(dyn Fn(usize, &mut [Affine<M>]) -> Verdict + Sync),
) -> Result<Vec<Affine<M>>, BatchError> {
    let (mut points, mut on_curve) = (Vec::new(), Ok(()));
    while on_curve.is_ok() && points.len() < count {
        let start = points.len();
        let more = start.max(FIRST_ROOM).min(count - start);
        points.reserve_exact(more);
        points.resize(start + more, Affine::identity());
        on_curve = first_error(&mut points, start, threads, read);
    }
    // Even after a malformed encoding, test the points before it: one of them that lies outside the subgroup
    // would be the first error.
    points.truncate(on_curve.map_or_else(|error| error.index, |()| usize::MAX));
    check_subgroup(&points, threads)?;
    on_curve.map(|()| points)
}

/// Decompresses the first encodings in `bytes` into `points`, without the subgroup test, and stops at the first
/// error. On entry every one of `points` must be the identity.
///
/// An encoded identity is skipped, so that it takes up no lane in the square roots. Proving keys contain many of
/// them.
#[inline(never)]
fn decompress<M: Model>(form: Form, bytes: &[u8], points: &mut [Affine<M>]) -> Verdict {
    let mut finite = (bytes.chunks(M::Compressed::LEN).take(points.len()))
        .map(|encoding| Affine::<M>::abscissa(form, encoding))
        .enumerate()
        .filter(|(_, parts)| !parts.is_ok_and(|(_, flags)| flags.identity.into()));
    loop {
        let (mut lanes, mut len) = ([(0, Err(DecodeError::Zero)); ROOTS], 0);
        let mut squares = [M::Field::ONE; ROOTS];
        for (index, parts) in finite.by_ref().take(ROOTS) {
            if let Ok((x, _)) = &parts {
                squares[len] = Affine::<M>::ordinate_squared(x);
            }
            lanes[len] = (index, parts);
            len += 1;
        }
        if len == 0 {
            return Ok(());
        }
        let mut inverse_roots = squares;
        M::Field::inverse_roots::<ROOTS>(&mut inverse_roots[..len]);
        for (i, &(index, parts)) in lanes[..len].iter().enumerate() {
            let point =
                parts.and_then(|(x, flags)| Affine::lift(x, flags, &squares[i], &inverse_roots[i]));
            points[index] = point.map_err(|cause| BatchError::new(index, cause))?;
        }
    }
}

/// [`Affine::check_subgroup_batch_vartime`] on some threads.
pub fn check_subgroup<M: Model>(points: &[Affine<M>], threads: &impl Threads) -> Verdict {
    if const { M::GROUP.kernel.rows.is_empty() } {
        return Ok(());
    }
    let outside = |index| Err(BatchError::new(index, DecodeError::NotInSubgroup));
    // The randomised test is valid only for points of the curve. So it covers the points before the first
    // undefined value, the affine form of (0 : 0 : 0), which is itself an error.
    let undefined = points.iter().position(Affine::is_undefined_vartime);
    let points = &points[..undefined.unwrap_or(points.len())];
    let mut coordinates = points.iter().flat_map(|p| [words_of(&p.x), words_of(&p.y)]);
    let suspects = subgroup::suspects(points, &weights(&mut coordinates), threads);
    let mut units = vec![(); suspects.end];
    first_error(&mut units, suspects.start, threads, &|first, piece| {
        let piece = &mut Vec::from_iter(points[first..][..piece.len()].iter().map(Into::into));
        first_stray::<M>(piece).map_or(Ok(()), |index| outside(first + index))
    })?;
    undefined.map_or(Ok(()), outside)
}

/// Derives the random weights of the subgroup test from the points themselves.
///
/// The bits for point i are the first 192 of SHA-256(SHA-256(tag ‖ list) ‖ i). Here the list is the stored words
/// of all the coordinates. Those words and i are each written as 8 little-endian bytes.
fn weights(
    coordinates: &mut dyn Iterator<Item = &[u64]>,
) -> impl Fn(usize) -> Weight + Sync + use<> {
    let (mut list, mut bytes) = (
        Sha256::new_with_prefix(b"sextic batch subgroup test"),
        Vec::new(),
    );
    for words in coordinates {
        bytes.resize(words.len(), [0; 8]);
        bytes
            .iter_mut()
            .zip(words)
            .for_each(|(bytes, word)| *bytes = word.to_le_bytes());
        list.update(bytes.as_flattened());
    }
    let seed = list.finalize();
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
            0xb6ef_7b93_5465_68a8,
            0x0cb1_cf7a_2087_9cd5,
            0x0cfb_3202_816c_40e7,
        ];
        let mut list = [&[1, 2][..], &[3, 4]].into_iter();
        assert_eq!(super::weights(&mut list)(258), known);
    }
}
