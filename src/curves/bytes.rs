//! Byte strings whose length follows from the curve.

use core::fmt::{Debug, Display, LowerHex, UpperHex};
use core::hash::Hash;
use core::ops::{Deref, DerefMut};

use zeroize::{Zeroize, Zeroizing};

use crate::tower::Generated;

/// An encoding of `N` bytes. It dereferences to a slice, prints as hex and parses from hex.
///
/// Its comparisons are those of an array, and take variable time.
///
/// ```
/// use sextic::Bytes;
///
/// let bytes: Bytes<3> = "c0ffee".parse()?;
/// assert_eq!(bytes.0, [0xc0, 0xff, 0xee]);
/// assert_eq!(bytes.len(), 3);
/// assert_eq!(format!("{bytes:X}"), "C0FFEE");
/// # Ok::<(), sextic::DecodeError>(())
/// ```
//
// A plain array would not do: the traits of `ff` and `group` ask for `Default`, which long arrays lack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes<const N: usize>(pub [u8; N]);

/// The operations of a [`Bytes`] of any length, for code that is generic in the curve. The default value is all
/// zeros.
///
/// ```
/// use sextic::{Bn254, Curve, G1Affine, curves::ByteArray};
///
/// /// Takes one compressed point off the front of `input`.
/// fn take<C: Curve>(input: &mut &[u8]) -> Option<G1Affine<C>> {
///     G1Affine::from_compressed(input.split_off(..C::G1Compressed::LEN)?).ok()
/// }
///
/// let g = G1Affine::<Bn254>::generator();
/// let mut input = &[&g.to_compressed()[..], b"rest"].concat()[..];
/// assert_eq!(take(&mut input), Some(g));
/// assert_eq!(input, b"rest");
/// ```
pub trait ByteArray:
    Copy
    + Default
    + Ord
    + Hash
    + Debug
    + Display
    + LowerHex
    + UpperHex
    + Deref<Target = [u8]>
    + DerefMut
    + AsRef<[u8]>
    + AsMut<[u8]>
    + Zeroize
    + Send
    + Sync
    + 'static
    + sealed::Sealed
{
    /// The number of bytes.
    const LEN: usize;

    /// Calls `f` on a buffer of twice this length, which is room for the hex digits, and wipes it afterwards.
    #[doc(hidden)]
    fn with_room_for_hex<T>(f: impl FnOnce(&mut [u8]) -> T) -> T;

    #[doc(hidden)]
    #[cfg(feature = "bits")]
    type Array: ff::BitViewSized + Send + Sync;
    #[doc(hidden)]
    #[cfg(feature = "bits")]
    fn into_array(self) -> Self::Array;
}

mod sealed {
    pub trait Sealed {}
    impl<const N: usize> Sealed for super::Bytes<N> {}
}

/// The [`Bytes`] of each encoding on a curve. Only the generator implements it.
///
/// ```
/// use sextic::{Bls12_381, curves::ByteArray, curves::Encodings};
///
/// assert_eq!(<Bls12_381 as Encodings>::G1Compressed::LEN, 48);
/// assert_eq!(<Bls12_381 as Encodings>::GtBytes::LEN, 576);
/// ```
pub trait Encodings: Generated {
    /// A scalar, in either byte order.
    type ScalarBytes: ByteArray;
    /// A compressed point of G1.
    type G1Compressed: ByteArray;
    /// An uncompressed point of G1.
    type G1Uncompressed: ByteArray;
    /// A compressed point of G2.
    type G2Compressed: ByteArray;
    /// An uncompressed point of G2.
    type G2Uncompressed: ByteArray;
    /// An element of GT in full, or a Miller value.
    type GtBytes: ByteArray;
    /// A compressed element of GT.
    type GtCompressed: ByteArray;
}

impl<const N: usize> ByteArray for Bytes<N> {
    const LEN: usize = N;

    fn with_room_for_hex<T>(f: impl FnOnce(&mut [u8]) -> T) -> T {
        f(Zeroizing::new([[0; 2]; N]).as_flattened_mut())
    }

    #[cfg(feature = "bits")]
    type Array = [u8; N];
    #[cfg(feature = "bits")]
    fn into_array(self) -> [u8; N] {
        self.0
    }
}

impl<const N: usize> Default for Bytes<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Deref for Bytes<N> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> DerefMut for Bytes<N> {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl<const N: usize> AsRef<[u8]> for Bytes<N> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> AsMut<[u8]> for Bytes<N> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl<const N: usize> From<[u8; N]> for Bytes<N> {
    fn from(array: [u8; N]) -> Self {
        Self(array)
    }
}

impl<const N: usize> From<Bytes<N>> for [u8; N] {
    fn from(bytes: Bytes<N>) -> Self {
        bytes.0
    }
}

impl<const N: usize> Zeroize for Bytes<N> {
    fn zeroize(&mut self) {
        self[..].zeroize();
    }
}
