//! The precompiles' field elements and points.
//!
//! A coefficient is a big-endian integer below p, in as many of the EVM's words of 32 bytes as it needs.
//! A point is x and then y, or all zeros for infinity.

use sextic::DecodeError;
use sextic::curves::{Affine, Model, Projective};
use sextic::field::{Field, PrimeField};
use sextic::prelude::Field as _;

use super::curves::{Group, Precompiled};

type Fp<M> = <<M as Model>::Field as Field>::Prime;

fn coefficient_len<M: Group>() -> usize {
    Fp::<M>::BYTES.next_multiple_of(32)
}

/// The bytes of a coordinate.
pub fn element_len<M: Group>() -> usize {
    M::Field::ONE.coefficients().len() * coefficient_len::<M>()
}

/// The bytes of a point.
pub fn point_len<M: Group>() -> usize {
    2 * element_len::<M>()
}

/// Where coefficient `index` of a coordinate ends.
fn end<M: Group>(index: usize) -> usize {
    if M::Curve::IMAGINARY_FIRST {
        element_len::<M>() - index * coefficient_len::<M>()
    } else {
        (index + 1) * coefficient_len::<M>()
    }
}

/// Reads [`element_len`] bytes.
pub fn element<M: Group>(bytes: &[u8]) -> Result<M::Field, DecodeError> {
    let (len, mut is_reduced) = (coefficient_len::<M>(), true);
    let element = M::Field::from_coefficients(|index| {
        let (padding, digits) =
            bytes[end::<M>(index) - len..][..len].split_at(len - Fp::<M>::BYTES);
        let value = Fp::<M>::from_be_bytes(digits).into_option();
        is_reduced &= value.is_some() && padding.iter().all(|&byte| byte == 0);
        value.unwrap_or_default()
    });
    is_reduced.then_some(element).ok_or(DecodeError::NotReduced)
}

/// Reads [`point_len`] bytes as a point of the curve, which may be outside the subgroup.
pub fn on_curve<M: Group>(bytes: &[u8]) -> Result<Affine<M>, DecodeError> {
    let (x, y) = bytes.split_at(element_len::<M>());
    Affine::from_coordinates_unchecked(element::<M>(x)?, element::<M>(y)?)
}

/// Reads [`point_len`] bytes as a point of the subgroup.
pub fn in_subgroup<M: Group>(bytes: &[u8]) -> Result<Affine<M>, DecodeError> {
    let point = on_curve(bytes)?;
    let holds = point.is_identity().into() || point.is_torsion_free().into();
    holds.then_some(point).ok_or(DecodeError::NotInSubgroup)
}

/// Writes a point, whose [`point_len`] is `N`.
pub fn write<M: Group, const N: usize>(point: Projective<M>) -> [u8; N] {
    let point = Affine::from(point);
    write_coordinates::<M, N>([point.x(), point.y()])
}

/// [`write()`], from x and y.
pub fn write_coordinates<M: Group, const N: usize>(point: [M::Field; 2]) -> [u8; N] {
    let mut bytes = [0; N];
    for (bytes, coordinate) in bytes.chunks_mut(N / 2).zip(point) {
        for (index, coefficient) in coordinate.coefficients().iter().enumerate() {
            let slots = bytes[..end::<M>(index)].rchunks_exact_mut(8);
            for (slot, word) in slots.zip(coefficient.to_words().as_ref()) {
                slot.copy_from_slice(&word.to_be_bytes());
            }
        }
    }
    bytes
}
