//! The precompiles' field elements and points.
//!
//! A coefficient is a big-endian integer below p. The EVM pads it with leading zeros to whole words of 32
//! bytes. A point is x and then y, or all zeros for infinity. The functions here take the width of a
//! coefficient from the length of their bytes, so they serve with and without the padding.

use sextic::DecodeError;
use sextic::curves::{Affine, Model, Projective};
use sextic::field::{Field, PrimeField};
use sextic::prelude::Field as _;

use super::curves::{Group, Precompiled};

type Fp<M> = <<M as Model>::Field as Field>::Prime;

/// The coefficients of a coordinate: 1 in G1, and 2 in G2.
fn degree<M: Group>() -> usize {
    M::Field::ONE.coefficients().len()
}

/// The bytes of a padded coordinate.
pub fn element_len<M: Group>() -> usize {
    degree::<M>() * Fp::<M>::BYTES.next_multiple_of(32)
}

/// The bytes of a padded point.
pub fn point_len<M: Group>() -> usize {
    2 * element_len::<M>()
}

/// Where coefficient `index` ends, in a coordinate of `len` bytes.
fn end<M: Group>(index: usize, len: usize) -> usize {
    let width = len / degree::<M>();
    if M::Curve::IMAGINARY_FIRST {
        len - index * width
    } else {
        (index + 1) * width
    }
}

/// Reads a coordinate.
pub fn element<M: Group>(bytes: &[u8]) -> Result<M::Field, DecodeError> {
    let (width, mut is_reduced) = (bytes.len() / degree::<M>(), true);
    let element = M::Field::from_coefficients(|index| {
        let coefficient = &bytes[end::<M>(index, bytes.len()) - width..][..width];
        let (padding, digits) = coefficient.split_at(width - Fp::<M>::BYTES);
        let value = Fp::<M>::from_be_bytes(digits).into_option();
        is_reduced &= value.is_some() && padding.iter().all(|&byte| byte == 0);
        value.unwrap_or_default()
    });
    is_reduced.then_some(element).ok_or(DecodeError::NotReduced)
}

/// Reads a point of the curve, which may be outside the subgroup.
pub fn on_curve<M: Group>(bytes: &[u8]) -> Result<Affine<M>, DecodeError> {
    let (x, y) = bytes.split_at(bytes.len() / 2);
    Affine::from_coordinates_unchecked(element::<M>(x)?, element::<M>(y)?)
}

/// Writes a point in `N` bytes.
pub fn write<M: Group, const N: usize>(point: Projective<M>) -> [u8; N] {
    let point = Affine::from(point);
    write_coordinates::<M, N>([point.x(), point.y()])
}

/// [`write()`], from x and y.
pub fn write_coordinates<M: Group, const N: usize>(point: [M::Field; 2]) -> [u8; N] {
    let mut bytes = [0; N];
    for (bytes, coordinate) in bytes.chunks_mut(N / 2).zip(point) {
        for (index, coefficient) in coordinate.coefficients().iter().enumerate() {
            let slots = bytes[..end::<M>(index, N / 2)].rchunks_exact_mut(8);
            for (slot, word) in slots.zip(coefficient.to_words().as_ref()) {
                slot.copy_from_slice(&word.to_be_bytes());
            }
        }
    }
    bytes
}
