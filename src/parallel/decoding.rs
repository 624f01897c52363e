//! Batch decoding on several threads, which divide the square roots and the random sums of the subgroup test.

use std::vec::Vec;

use super::pool::Pool;
use crate::curves::{Affine, Model};
use crate::encoding::{BatchError, Format, batch};

/// [`Affine::from_compressed_batch_vartime`], in G1 or G2.
///
/// # Errors
///
/// The index of the first bad encoding, and its cause.
pub fn from_compressed_batch_vartime<M: Model>(bytes: &[u8]) -> Result<Vec<Affine<M>>, BatchError> {
    from_compressed_batch_in_vartime(Format::Native, bytes)
}

/// [`Affine::from_compressed_batch_in_vartime`], in G1 or G2.
///
/// # Errors
///
/// The index of the first bad encoding, and its cause.
pub fn from_compressed_batch_in_vartime<M: Model>(
    format: Format,
    bytes: &[u8],
) -> Result<Vec<Affine<M>>, BatchError> {
    batch::decode_compressed(format, bytes, &Pool)
}

/// [`Affine::from_uncompressed_batch_in_vartime`], in G1 or G2.
///
/// # Errors
///
/// The index of the first bad encoding, and its cause.
pub fn from_uncompressed_batch_in_vartime<M: Model>(
    format: Format,
    bytes: &[u8],
) -> Result<Vec<Affine<M>>, BatchError> {
    batch::decode_uncompressed(format, bytes, &Pool)
}

/// [`Affine::check_subgroup_batch_vartime`], in G1 or G2.
///
/// # Errors
///
/// The index of the first point outside the subgroup.
pub fn check_subgroup_batch_vartime<M: Model>(points: &[Affine<M>]) -> Result<(), BatchError> {
    batch::check_subgroup(points, &Pool)
}
