//! Arguments from bytes. Each function takes the [`Part`] that its error should name.
//!
//! A call makes its cheap checks first: counts, lengths and field elements. It then decodes its points,
//! and only then hashes or computes. So malformed input costs little time and little memory.

use alloc::vec::Vec;
use core::slice::Chunks;

use sextic::DecodeError;
use sextic::curves::{Affine, Model};

use crate::error::require;
use crate::{Cause, Error, Part, Scalar, threads};

/// How many points of a list are decoded at a time. It bounds what is allocated ahead of the checks, and
/// is enough for the subgroup test on a whole run to pay.
const RUN: usize = 1 << 14;

/// The entries of a list, which must have `len` bytes each. What follows is then compiled once, in this crate.
pub fn entries(part: Part, list: &[impl AsRef<[u8]>], len: usize) -> Result<Vec<&[u8]>, Error> {
    for (index, entry) in list.iter().enumerate() {
        length(part, entry.as_ref(), len).map_err(|error| error.at(index))?;
    }
    Ok(list.iter().map(AsRef::as_ref).collect())
}

/// Cuts bytes into entries of `unit` bytes each.
pub fn chunks(part: Part, bytes: &[u8], unit: usize) -> Result<Chunks<'_, u8>, Error> {
    let found = bytes.len();
    let cause = Cause::NotMultiple { unit, found };
    require(found.is_multiple_of(unit), part, cause)?;
    Ok(bytes.chunks(unit))
}

/// Checks the number of bytes.
pub fn length(part: Part, bytes: &[u8], expected: usize) -> Result<(), Error> {
    let found = bytes.len();
    require(
        found == expected,
        part,
        DecodeError::Length { expected, found },
    )
}

/// Checks the number of entries.
pub fn count(part: Part, found: usize, expected: usize) -> Result<(), Error> {
    require(found == expected, part, Cause::Count { expected, found })
}

/// Checks that there is an entry.
pub fn not_empty<T>(part: Part, list: &[T]) -> Result<(), Error> {
    require(!list.is_empty(), part, Cause::Empty)
}

/// A big-endian integer below r.
pub fn scalar(part: Part, bytes: &[u8]) -> Result<Scalar, Error> {
    Scalar::from_be_bytes(bytes).map_err(|cause| Error::new(part, cause))
}

/// Big-endian integers below r, back to back: a blob or a cell that has been checked.
#[derive(Clone, Copy)]
pub struct Elements<'a>(&'a [u8]);

impl<'a> Elements<'a> {
    /// Checks that there are `count`. Each is compared with r as bytes, with no arithmetic.
    pub fn new(part: Part, bytes: &'a [u8], count: usize) -> Result<Self, Error> {
        length(part, bytes, 32 * count)?;
        let most = (-Scalar::ONE).to_be_bytes().0;
        match bytes
            .as_chunks()
            .0
            .iter()
            .position(|integer| *integer > most)
        {
            None => Ok(Self(bytes)),
            element => Err(Error {
                element,
                ..Error::new(part, DecodeError::NotReduced)
            }),
        }
    }

    /// Checks each entry of a list.
    pub fn list(part: Part, list: &[&'a [u8]], count: usize) -> Result<Vec<Self>, Error> {
        let check = |i| Self::new(part, list[i], count).map_err(|error| error.at(i));
        (0..list.len()).map(check).collect()
    }

    pub fn bytes(self) -> &'a [u8] {
        self.0
    }

    pub fn values(self) -> Vec<Scalar> {
        Scalar::from_be_bytes_batch_vartime(self.0).expect("the integers are below r")
    }

    /// The values of all these in turn.
    pub fn all_values(list: &[Self]) -> Vec<Scalar> {
        Elements(&Vec::from_iter(list.iter().map(|elements| elements.0)).concat()).values()
    }
}

/// A compressed point of the group, which may be at infinity.
pub fn point<M: Model>(part: Part, bytes: &[u8]) -> Result<Affine<M>, Error> {
    Affine::from_compressed(bytes).map_err(|cause| Error::new(part, cause))
}

/// A list of those, from [`entries`] of the right length. The error is that of the first bad one.
pub fn points<M: Model>(part: Part, list: &[&[u8]]) -> Result<Vec<Affine<M>>, Error> {
    let mut points = Vec::new();
    for run in list.chunks(RUN) {
        let run = threads::decompress(&run.concat())
            .map_err(|error| Error::new(part, error.cause).at(points.len() + error.index))?;
        points.extend(run);
    }
    Ok(points)
}

/// A list of [`points`] with none at infinity. That has one encoding, so it is sought before any decoding.
pub fn finite_points<M: Model>(part: Part, list: &[&[u8]]) -> Result<Vec<Affine<M>>, Error> {
    let infinity = Affine::<M>::identity().to_compressed();
    match list.iter().position(|&bytes| *bytes == *infinity) {
        Some(index) => Err(Error::new(part, Cause::Infinity).at(index)),
        None => points(part, list),
    }
}
