//! Shares of a key and of a signature. As bytes, each is its index in 8 bytes, highest first, and
//! then its value.

use alloc::boxed::Box;
use alloc::vec::Vec;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::indices::{abscissa, limited};
use crate::bls::{Error, MinPk, SecretKey, Signature, Variant};
use crate::curves::{Affine, ByteArray, Model};
use crate::encoding::DecodeError;
use crate::pairing::Curve;

/// One holder's part of a key that was [split](crate::bls::Scheme::split). It is wiped when dropped,
/// and `Debug` shows only its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecretShare<C: Curve> {
    index: u64,
    /// Boxed, so that moving a share out of its list leaves no copy there.
    key: Box<SecretKey<C>>,
}

impl<C: Curve> SecretShare<C> {
    /// Makes a share from its index and its secret value, for example from another dealer or from a distributed
    /// key generation.
    ///
    /// # Errors
    ///
    /// If the index is zero.
    pub fn new(index: u64, key: SecretKey<C>) -> Result<Self, Error> {
        abscissa::<C>(index)?;
        let key = Box::new(key);
        Ok(Self { index, key })
    }

    /// The point at which the polynomial was evaluated for this share.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The share's secret value: the polynomial at the share's index.
    pub fn key(&self) -> &SecretKey<C> {
        &self.key
    }

    /// The index in 8 big-endian bytes, then the [key](SecretKey::to_bytes). They are wiped when
    /// dropped.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        Zeroizing::new(join(self.index, &self.key.to_bytes()))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the length is wrong, the index is zero, or the key is not from 1 to r − 1.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (index, key) = parts(bytes, C::ScalarBytes::LEN)?;
        Self::new(index, SecretKey::from_bytes(key)?)
    }
}

impl<C: Curve> ZeroizeOnDrop for SecretShare<C> {}

/// One holder's part of a signature. With the feature `serde` it is the pair (index, signature).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignatureShare<C: Curve, V: Variant = MinPk> {
    pub(super) index: u64,
    pub(super) signature: Signature<C, V>,
}

impl<C: Curve, V: Variant> SignatureShare<C, V> {
    /// Makes a share from the signature that the holder of `index` made with their share of the key.
    ///
    /// # Errors
    ///
    /// If the index is zero.
    pub fn new(index: u64, signature: Signature<C, V>) -> Result<Self, Error> {
        abscissa::<C>(index)?;
        Ok(Self { index, signature })
    }

    /// The index of the share that signed.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The signature that this share of the key made.
    pub fn signature(&self) -> &Signature<C, V> {
        &self.signature
    }

    /// The index in 8 big-endian bytes, then the compressed signature.
    pub fn to_bytes(&self) -> Vec<u8> {
        join(self.index, &self.signature.to_bytes())
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the length is wrong, the index is zero, or the point is not in the group.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (index, point) = parts(bytes, <V::Signatures<C> as Model>::Compressed::LEN)?;
        Self::new(index, Signature::from_bytes(point)?)
    }

    /// Splits a list of shares into their indices and their points. More than `MAX_SHARES` are refused.
    #[allow(clippy::type_complexity, reason = "the pair reads best in full")]
    pub(super) fn columns<'a>(
        shares: impl IntoIterator<Item = &'a Self>,
    ) -> Result<(Vec<u64>, Vec<Affine<V::Signatures<C>>>), Error> {
        let shares = limited(shares)?.into_iter();
        Ok(shares.map(|share| (share.index, share.signature.0)).unzip())
    }
}

#[cfg(feature = "serde")]
impl<C: Curve, V: Variant> serde::Serialize for SignatureShare<C, V> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.index, self.signature).serialize(to)
    }
}

#[cfg(feature = "serde")]
impl<'de, C: Curve, V: Variant> serde::Deserialize<'de> for SignatureShare<C, V> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (index, signature) = serde::Deserialize::deserialize(from)?;
        Self::new(index, signature).map_err(serde::de::Error::custom)
    }
}

/// Encodes an index and a value. It allocates only once, so that no copy of a secret value is left in freed
/// memory.
fn join(index: u64, value: &[u8]) -> Vec<u8> {
    [&index.to_be_bytes(), value].concat()
}

/// Splits the bytes of a share into its index and its value, which must have `len` bytes.
fn parts(bytes: &[u8], len: usize) -> Result<(u64, &[u8]), DecodeError> {
    match bytes.split_first_chunk() {
        Some((index, value)) if value.len() == len => Ok((u64::from_be_bytes(*index), value)),
        _ => Err(DecodeError::Length {
            expected: size_of::<u64>() + len,
            found: bytes.len(),
        }),
    }
}
