//! Arguments from bytes. Each function takes the argument's name, for its error.

use alloc::vec::Vec;

use sextic::DecodeError;
use sextic::curves::{Affine, ByteArray, Model};

use crate::error::require;
use crate::{Cause, Error, Scalar, threads};

/// The entries of a list. What follows is then compiled once, in this crate.
pub fn slices(list: &[impl AsRef<[u8]>]) -> Vec<&[u8]> {
    list.iter().map(AsRef::as_ref).collect()
}

/// Checks the number of bytes.
pub fn length(argument: &'static str, bytes: &[u8], expected: usize) -> Result<(), Error> {
    let found = bytes.len();
    require(
        found == expected,
        argument,
        DecodeError::Length { expected, found },
    )
}

/// Checks the number of entries.
pub fn count<T>(argument: &'static str, list: &[T], expected: usize) -> Result<(), Error> {
    let found = list.len();
    require(
        found == expected,
        argument,
        Cause::Count { expected, found },
    )
}

/// Checks that there is an entry.
pub fn not_empty<T>(argument: &'static str, list: &[T]) -> Result<(), Error> {
    require(!list.is_empty(), argument, Cause::Empty)
}

/// A big-endian integer below r.
pub fn scalar(argument: &'static str, bytes: &[u8]) -> Result<Scalar, Error> {
    Scalar::from_be_bytes(bytes).map_err(|cause| Error::new(argument, cause))
}

/// `count` of those, back to back.
pub fn scalars(argument: &'static str, bytes: &[u8], count: usize) -> Result<Vec<Scalar>, Error> {
    length(argument, bytes, 32 * count)?;
    let mut scalars = Vec::with_capacity(count);
    for (element, bytes) in bytes.chunks(32).enumerate() {
        let element = Some(element);
        scalars.push(scalar(argument, bytes).map_err(|error| Error { element, ..error })?);
    }
    Ok(scalars)
}

/// A compressed point of the group, which may be at infinity.
pub fn point<M: Model>(argument: &'static str, bytes: &[u8]) -> Result<Affine<M>, Error> {
    Affine::from_compressed(bytes).map_err(|cause| Error::new(argument, cause))
}

/// A list of those. The error is that of the first bad one.
pub fn points<M: Model>(argument: &'static str, list: &[&[u8]]) -> Result<Vec<Affine<M>>, Error> {
    let len = M::Compressed::LEN;
    let whole = list.iter().take_while(|bytes| bytes.len() == len).count();
    let points = threads::decompress(&list[..whole].concat())
        .map_err(|error| Error::new(argument, error.cause).at(error.index))?;
    if let Some(bytes) = list.get(whole) {
        length(argument, bytes, len).map_err(|error| error.at(whole))?;
    }
    Ok(points)
}

/// A list of [`points`] with none at infinity.
pub fn finite_points<M: Model>(
    argument: &'static str,
    list: &[&[u8]],
) -> Result<Vec<Affine<M>>, Error> {
    let points = points(argument, list)?;
    match points.iter().position(|point| point.is_identity().into()) {
        Some(index) => Err(Error::new(argument, Cause::Infinity).at(index)),
        None => Ok(points),
    }
}
