//! Encodes integers in the fewest bytes that hold their modulus, ⌈bits/8⌉. Field elements use this as text and
//! in `serde`, and some standards use it for scalars.

use core::fmt;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use zeroize::{Zeroize, Zeroizing};

use super::{DecodeError, read, require_len, write};
use crate::curves::{CurveParams, Scalar};
use crate::field::{Fp, Modulus, PrimeField};
use crate::tower::Extension;

/// The last `len` bytes of a buffer.
struct Tail<B> {
    buffer: B,
    len: usize,
}

impl<B: AsRef<[u8]>> Deref for Tail<B> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        let buffer = self.buffer.as_ref();
        &buffer[buffer.len() - self.len..]
    }
}

impl<B: AsRef<[u8]>> AsRef<[u8]> for Tail<B> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl<B: Zeroize> Zeroize for Tail<B> {
    fn zeroize(&mut self) {
        self.buffer.zeroize();
    }
}

pub(super) fn decode<F: PrimeField>(bytes: &[u8]) -> Result<F, DecodeError> {
    require_len(bytes, F::BYTES)?;
    read(bytes, 0)
}

/// Encodings in ⌈bits/8⌉ bytes, where bits is the length of the group order r. They are one byte shorter than
/// those of [`to_be_bytes`](Self::to_be_bytes) if that length is a multiple of 8, as on SM9's curve, and
/// otherwise identical.
impl<C: CurveParams> Scalar<C> {
    /// The integer in [0, r), highest byte first, in the fewest bytes that hold r.
    pub fn to_minimal_be_bytes(
        &self,
    ) -> impl Deref<Target = [u8]> + AsRef<[u8]> + Zeroize + use<C> {
        Tail {
            buffer: self.to_be_bytes(),
            len: C::ScalarField::BYTES,
        }
    }

    /// Reads what [`to_minimal_be_bytes`](Self::to_minimal_be_bytes) writes, and nothing else.
    pub fn from_minimal_be_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        decode(bytes).map(Self)
    }
}

/// The [`BYTES`](PrimeField::BYTES) bytes of an element of `Fp<M, N>`, highest first.
pub(super) struct Integer<M, const N: usize>([[u8; 8]; N], PhantomData<M>);

impl<M: Modulus<N>, const N: usize> Integer<M, N> {
    pub(super) fn of(element: &Fp<M, N>) -> Self {
        let mut bytes = Self::default();
        write(&mut bytes, 0, element);
        bytes
    }

    pub(super) fn with_room_for_hex<T>(f: impl FnOnce(&mut [u8]) -> T) -> T {
        f(Zeroizing::new([[0; 16]; N]).as_flattened_mut())
    }
}

impl<M, const N: usize> Default for Integer<M, N> {
    fn default() -> Self {
        Self([[0; 8]; N], PhantomData)
    }
}

impl<M: Modulus<N>, const N: usize> Deref for Integer<M, N> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0.as_flattened()[..Fp::<M, N>::BYTES]
    }
}

impl<M: Modulus<N>, const N: usize> DerefMut for Integer<M, N> {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0.as_flattened_mut()[..Fp::<M, N>::BYTES]
    }
}

impl<M, const N: usize> Zeroize for Integer<M, N> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

/// The parts in brackets, from the constant term up: `[0x01, 0x00]`.
impl<T: fmt::Display, const D: usize, R> fmt::Display for Extension<T, D, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (separator, part) in ["[", ", ", ", "].iter().zip(&self.0) {
            write!(f, "{separator}{part}")?;
        }
        f.write_str("]")
    }
}

#[cfg(feature = "serde")]
mod with_serde {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Extension;

    macro_rules! as_tuples {
        ($($degree:literal)*) => {$(
            /// A tuple of the parts, from the constant term up.
            impl<T: Serialize, R> Serialize for Extension<T, $degree, R> {
                fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    self.0.serialize(to)
                }
            }

            impl<'de, T: Deserialize<'de>, R> Deserialize<'de> for Extension<T, $degree, R> {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    Deserialize::deserialize(from).map(Self::new)
                }
            }
        )*};
    }
    as_tuples!(2 3);
}
