//! Bytes and text for scalars, points and GT, as `docs/reference/byte-formats.md` specifies them.
//!
//! Encoders take constant time. The time of a decoder shows only which error it returns, if any.

#[cfg(feature = "alloc")]
pub mod batch;
mod element;
mod error;
mod flags;
mod form;
mod format;
mod point;
mod scalar;
#[cfg(feature = "alloc")]
mod scalars;
#[cfg(feature = "serde")]
mod serde;
mod target;
mod text;

use core::ops::DerefMut;

#[cfg(all(feature = "serde", feature = "alloc"))]
pub(crate) use self::serde::Undecoded;
#[cfg(feature = "alloc")]
pub use error::BatchError;
pub use error::DecodeError;
pub use flags::point_len;
pub use format::Format;
use subtle::{Choice, CtOption};
use zeroize::Zeroize;

use crate::curves::{Affine, ByteArray, Bytes, CurveParams, Model, Projective, Scalar};
use crate::field::backend;
use crate::field::reveal::reveal;
use crate::field::{Fp, Modulus, PrimeField};
use crate::pairing::{Curve, G2Affine, G2Prepared, Gt, MillerValue};

fn require(condition: Choice, error: DecodeError) -> Result<(), DecodeError> {
    if reveal(condition) {
        Ok(())
    } else {
        Err(error)
    }
}

#[inline]
fn require_len(bytes: &[u8], expected: usize) -> Result<(), DecodeError> {
    match bytes.len() {
        found if found == expected => Ok(()),
        found => Err(DecodeError::Length { expected, found }),
    }
}

/// Copies `bytes`, if their length is right.
#[inline]
fn exact<B: ByteArray>(bytes: &[u8]) -> Result<B, DecodeError> {
    require_len(bytes, B::LEN)?;
    let mut copy = B::default();
    copy.copy_from_slice(bytes);
    Ok(copy)
}

/// Writes integer `index` of a list of big-endian integers below p.
#[inline(never)]
fn write<F: PrimeField>(list: &mut [u8], index: usize, value: &F) {
    let out = &mut list[index * F::BYTES..][..F::BYTES];
    write_be(out, value.to_words().as_ref());
}

/// Fills `out` with the low bytes of an integer, highest first.
#[inline]
fn write_be(out: &mut [u8], words: &[u64]) {
    for (chunk, word) in out.rchunks_mut(8).zip(words) {
        chunk.copy_from_slice(&word.to_be_bytes()[8 - chunk.len()..]);
    }
}

/// Fills `out` with the low bytes of an integer, lowest first.
#[inline]
fn write_le(out: &mut [u8], words: &[u64]) {
    for (chunk, word) in out.chunks_mut(8).zip(words) {
        chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
    }
}

/// Reads what [`write`] wrote.
#[inline(never)]
fn read<F: PrimeField>(list: &[u8], index: usize) -> Result<F, DecodeError> {
    reduced(F::from_be_bytes(&list[index * F::BYTES..][..F::BYTES]))
}

/// The element that was read, or the error of an integer that is not below the modulus.
#[inline(always)]
fn reduced<F: ff::Field>(value: CtOption<F>) -> Result<F, DecodeError> {
    require(value.is_some(), DecodeError::NotReduced)?;
    Ok(value.unwrap_or(F::ZERO))
}

/// The element whose integer value is the Montgomery form of c: c·R mod p, where R = 2^(64·N) for a prime p of N
/// words.
fn to_montgomery<F: PrimeField>(c: &F) -> F {
    F::from_words_reduced(backend::words_of(c))
}

/// The inverse of [`to_montgomery`].
fn from_montgomery<F: PrimeField>(stored: &F) -> F {
    backend::element(stored.to_words().as_ref(), 0)
}

/// A type's canonical encoding, which its text form and its `serde` form both use.
trait Canonical: Sized {
    type Bytes: Default + DerefMut<Target = [u8]> + Zeroize;

    fn encode(&self) -> Self::Bytes;
    fn decode(bytes: &[u8]) -> Result<Self, DecodeError>;
    /// Lends `f` a buffer with room for the encoding in hex, and wipes it afterwards.
    fn with_room<T>(f: impl FnOnce(&mut [u8]) -> T) -> T;
}

macro_rules! canonical {
    ($([$($generics:tt)*] $name:ty: $bytes:ty, $encode:expr, $decode:expr;)*) => {$(
        impl<$($generics)*> Canonical for $name {
            type Bytes = $bytes;

            fn encode(&self) -> $bytes {
                ($encode)(self)
            }

            fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
                ($decode)(bytes)
            }

            fn with_room<T>(f: impl FnOnce(&mut [u8]) -> T) -> T {
                <$bytes>::with_room_for_hex(f)
            }
        }

        text::hex_text!([$($generics)*] $name);
        #[cfg(feature = "serde")]
        serde::hex_or_bytes!([$($generics)*] $name);
    )*};
}

canonical! {
    [const N: usize] Bytes<N>: Self, Self::clone, exact;
    [M: Modulus<N>, const N: usize] Fp<M, N>: element::Integer<M, N>, element::Integer::of, element::decode;
    [C: CurveParams] Scalar<C>: C::ScalarBytes, Self::to_be_bytes, Self::from_be_bytes;
    [M: Model] Affine<M>: M::Compressed, Self::to_compressed, Self::from_compressed;
    [M: Model] Projective<M>: M::Compressed, Self::to_compressed, Self::from_compressed;
    [C: Curve] Gt<C>: C::GtBytes, Self::to_bytes, Self::from_bytes;
    [C: Curve] MillerValue<C>: C::GtBytes, Self::to_bytes, Self::from_bytes;
    [C: Curve] G2Prepared<C>: C::G2Compressed,
        |prepared: &Self| prepared.point().to_compressed(),
        |bytes| G2Affine::from_compressed(bytes).map(Self::from);
}
