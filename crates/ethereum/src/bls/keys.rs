//! Secret and public keys.

use alloc::vec::Vec;
use core::fmt;

use rand_core::CryptoRng;
use sextic::{Bls12_381, Bytes, DecodeError, bls};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{SCHEME, Signature};
use crate::{Cause, Error, G1Affine, Part, decode};

/// A validator's secret key. Its methods take constant time. It is wiped when dropped, and `Debug` does not
/// show it.
///
/// For the key trees of EIP-2333, derive a [`sextic::bls::SecretKey`] and convert it with `into`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecretKey(bls::SecretKey<Bls12_381>);

impl SecretKey {
    /// A uniformly random key.
    pub fn random<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        Self(bls::SecretKey::random(rng))
    }

    /// Derives a key from at least 32 secret bytes, by the draft's `KeyGen`. With an empty `info` this is
    /// the master key of EIP-2333.
    pub fn key_gen(material: &[u8], info: &[u8]) -> Result<Self, Error> {
        let key = bls::SecretKey::key_gen(material, info).map(Self);
        key.map_err(|_| Error::new(Part::KeyMaterial, Cause::ShortKeyMaterial))
    }

    /// Reads a big-endian integer from 1 to r − 1, in 32 bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let key = bls::SecretKey::from_bytes(bytes).map(Self);
        key.map_err(|error| match error {
            bls::Error::Decode(cause) => Error::new(Part::Privkey, cause),
            _ => Error::new(Part::Privkey, Cause::ZeroKey),
        })
    }

    /// Those 32 bytes, which are wiped when dropped.
    pub fn to_bytes(&self) -> Zeroizing<Bytes<32>> {
        self.0.to_bytes()
    }

    /// The public key.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(SCHEME.public_key(&self.0))
    }

    /// Signs a message, which in Ethereum is a signing root.
    pub fn sign(&self, message: &[u8]) -> Signature {
        SCHEME.sign(&self.0, message).into()
    }
}

impl From<bls::SecretKey<Bls12_381>> for SecretKey {
    fn from(key: bls::SecretKey<Bls12_381>) -> Self {
        Self(key)
    }
}

impl ZeroizeOnDrop for SecretKey {}

/// A public key that has passed `KeyValidate`: a point of G1 other than infinity. No verifier tests it again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey(pub(super) bls::PublicKey<Bls12_381>);

impl PublicKey {
    /// Reads and validates the 48 bytes of a compressed key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::decoded(G1Affine::from_compressed(bytes))
    }

    /// [`from_bytes`](Self::from_bytes) on each entry, such as the validators of a state. A long list takes
    /// a fraction of the time of its keys one by one. The error has the index of a bad key.
    pub fn from_bytes_batch(list: &[impl AsRef<[u8]>]) -> Result<Vec<Self>, Error> {
        Self::list(&decode::entries(Part::Pubkeys, list, 48)?)
    }

    /// Reads and validates the 96 bytes of an uncompressed key.
    pub fn from_uncompressed(bytes: &[u8]) -> Result<Self, Error> {
        Self::decoded(G1Affine::from_uncompressed(bytes))
    }

    /// [`from_bytes`](Self::from_bytes) without the subgroup test. **Use it only on keys that were validated
    /// before:** with a key outside the subgroup, a verifier's result means nothing.
    pub fn from_bytes_unchecked(bytes: &[u8]) -> Result<Self, Error> {
        Self::decoded(G1Affine::from_compressed_unchecked(bytes))
    }

    /// [`from_uncompressed`](Self::from_uncompressed) without the subgroup test, and **only for keys that
    /// were validated before.** It takes no square root, so this is the form for a client's cache of keys.
    /// Infinity and points off the curve are still refused.
    pub fn from_uncompressed_unchecked(bytes: &[u8]) -> Result<Self, Error> {
        Self::decoded(G1Affine::from_uncompressed_unchecked(bytes))
    }

    /// The compressed key.
    pub fn to_bytes(&self) -> [u8; 48] {
        self.0.to_bytes().0
    }

    /// The uncompressed key, as blst's `serialize` writes it.
    pub fn to_uncompressed(&self) -> [u8; 96] {
        self.0.to_uncompressed().0
    }

    /// Decodes entries of the right length.
    pub(super) fn list(entries: &[&[u8]]) -> Result<Vec<Self>, Error> {
        let points = decode::finite_points(Part::Pubkeys, entries)?;
        points.into_iter().map(Self::from_point).collect()
    }

    /// The key that is this point of G1, unless that is infinity.
    #[inline]
    pub(super) fn from_point(point: G1Affine) -> Result<Self, Error> {
        let key = bls::PublicKey::from_point(point).map(Self);
        key.map_err(|_| Error::new(Part::Pubkey, Cause::Infinity))
    }

    fn decoded(point: Result<G1Affine, DecodeError>) -> Result<Self, Error> {
        Self::from_point(point.map_err(|cause| Error::new(Part::Pubkey, cause))?)
    }
}

impl From<bls::PublicKey<Bls12_381>> for PublicKey {
    fn from(key: bls::PublicKey<Bls12_381>) -> Self {
        Self(key)
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The sum of one key or more, or nothing if they cancel.
pub(super) fn sum(keys: &mut dyn Iterator<Item = &PublicKey>) -> Result<Option<PublicKey>, Error> {
    match SCHEME.aggregate_keys(keys.map(|key| &key.0)) {
        Err(bls::Error::Empty) => Err(Error::new(Part::Pubkeys, Cause::Empty)),
        sum => Ok(sum.ok().map(PublicKey)),
    }
}
