//! Sums of signatures and of keys that can still grow.

use core::fmt;

use sextic::Bls12_381;
use sextic::bls::{self, MinSig};

use super::{PublicKey, Signature, keys};
use crate::{Cause, Error, G1Affine, Part};

/// A sum of signatures, to which more can be added. The empty sum is infinity.
///
/// Adding verifies nothing, and does not notice a signature that is added twice. To verify the sum, take
/// [`to_signature`](Self::to_signature). To read one from bytes, convert a [`Signature`] with `into`.
#[derive(Clone, Debug)]
pub struct AggregateSignature {
    /// It starts from a signature, which may be infinity, so `sextic` never takes it for empty.
    sum: bls::Aggregate<Bls12_381>,
    /// Whether every term is known to be in G2.
    is_checked: bool,
}

impl AggregateSignature {
    /// The sum of no signatures.
    pub fn infinity() -> Self {
        Signature::infinity().into()
    }

    /// The sum of one signature or more: the specification's `Aggregate`, which refuses an empty list.
    pub fn aggregate<'a>(
        signatures: impl IntoIterator<Item = &'a Signature>,
    ) -> Result<Self, Error> {
        let mut is_checked = true;
        let terms = signatures.into_iter().map(|signature| {
            is_checked &= signature.is_checked;
            &signature.inner
        });
        let sum = bls::Signature::aggregate(terms);
        let inner = sum.map_err(|_| Error::new(Part::Signatures, Cause::Empty))?;
        Ok(Signature { inner, is_checked }.into())
    }

    /// Adds a signature.
    pub fn add(&mut self, signature: &Signature) {
        self.sum.add(&signature.inner);
        self.is_checked &= signature.is_checked;
    }

    /// Adds all the signatures of another aggregate.
    pub fn merge(&mut self, other: &Self) {
        self.sum.merge(&other.sum);
        self.is_checked &= other.is_checked;
    }

    /// Whether the sum is infinity: nothing was added, or the terms cancel.
    pub fn is_infinity(&self) -> bool {
        *self == Self::infinity()
    }

    /// The sum so far. This takes an inversion, which costs several additions.
    #[inline]
    pub fn to_signature(&self) -> Signature {
        Signature {
            inner: self.sum.to_signature().expect("the sum has a first term"),
            is_checked: self.is_checked,
        }
    }

    /// The compressed sum.
    pub fn to_bytes(&self) -> [u8; 96] {
        self.to_signature().to_bytes()
    }
}

impl Default for AggregateSignature {
    fn default() -> Self {
        Self::infinity()
    }
}

impl From<Signature> for AggregateSignature {
    #[inline]
    fn from(signature: Signature) -> Self {
        Self {
            sum: signature.inner.into(),
            is_checked: signature.is_checked,
        }
    }
}

impl PartialEq for AggregateSignature {
    fn eq(&self, other: &Self) -> bool {
        self.sum == other.sum
    }
}

impl Eq for AggregateSignature {}

/// A sum of public keys, to which more can be added. Unlike a key it may be infinity, as the empty sum is.
///
/// **Each key must have a proof of possession,** as a validator's has in its deposit.
#[derive(Clone, PartialEq, Eq)]
pub struct AggregatePublicKey(
    /// `sextic`'s running sum in G1, which is the group of signatures under `MinSig`.
    bls::Aggregate<Bls12_381, MinSig>,
);

impl AggregatePublicKey {
    /// The sum of no keys.
    pub fn infinity() -> Self {
        Self(bls::Signature::from_point(G1Affine::identity()).into())
    }

    /// The sum of one key or more: the specification's `eth_aggregate_pubkeys`, which refuses an empty list.
    pub fn aggregate<'a>(pubkeys: impl IntoIterator<Item = &'a PublicKey>) -> Result<Self, Error> {
        let mut pubkeys = pubkeys.into_iter();
        let first = pubkeys
            .next()
            .ok_or(Error::new(Part::Pubkeys, Cause::Empty))?;
        let Some(second) = pubkeys.next() else {
            return Ok((*first).into());
        };
        let sum = keys::sum(&mut [first, second].into_iter().chain(pubkeys))?;
        Ok(sum.map_or_else(Self::infinity, Self::from))
    }

    /// Adds a key.
    pub fn add(&mut self, pubkey: &PublicKey) {
        self.0.add(&bls::Signature::from_point(*pubkey.0.point()));
    }

    /// Adds all the keys of another aggregate.
    pub fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }

    /// Whether the sum is infinity: nothing was added, or the keys cancel.
    pub fn is_infinity(&self) -> bool {
        *self == Self::infinity()
    }

    /// The key that verifies the aggregate of these keys' signatures of one message. Infinity is no key,
    /// and gives [`Cause::Infinity`].
    #[inline]
    pub fn to_public_key(&self) -> Result<PublicKey, Error> {
        PublicKey::from_point(self.point())
    }

    /// The compressed sum, which may be infinity.
    pub fn to_bytes(&self) -> [u8; 48] {
        self.point().to_compressed().0
    }

    #[inline]
    fn point(&self) -> G1Affine {
        *self
            .0
            .to_signature()
            .expect("the sum has a first term")
            .point()
    }
}

impl Default for AggregatePublicKey {
    fn default() -> Self {
        Self::infinity()
    }
}

impl fmt::Debug for AggregatePublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AggregatePublicKey({})", self.point())
    }
}

impl From<PublicKey> for AggregatePublicKey {
    #[inline]
    fn from(pubkey: PublicKey) -> Self {
        Self(bls::Signature::from_point(*pubkey.0.point()).into())
    }
}
