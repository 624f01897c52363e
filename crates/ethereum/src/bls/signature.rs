//! A signature, and the ways to verify one.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::{Hash, Hasher};

use sextic::{Bls12_381, DecodeError, bls};

use super::{PublicKey, SCHEME, SignatureSet, keys, verdict};
use crate::error::require;
use crate::{Error, G2Affine, Part, decode};

/// A signature, or a finished aggregate of signatures. It may be infinity.
///
/// No signature is accepted without the subgroup test. [`from_bytes`](Self::from_bytes) makes that test once,
/// and [`from_bytes_unchecked`](Self::from_bytes_unchecked) leaves it to each verification.
#[derive(Clone, Copy)]
pub struct Signature {
    pub(super) inner: bls::Signature<Bls12_381>,
    /// Whether the point is known to be in G2. If not, it is only known to be on the curve.
    pub(super) is_checked: bool,
}

impl Signature {
    /// The point at infinity, which is the signature of a sync committee in which nobody took part.
    pub fn infinity() -> Self {
        bls::Signature::from_point(G2Affine::identity()).into()
    }

    /// Reads the 96 bytes of a compressed point, and checks that it is in G2.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let point = decode::point(Part::Signature, bytes)?;
        Ok(bls::Signature::from_point(point).into())
    }

    /// Reads a compressed point of the curve, as blst's `Signature::from_bytes` does. This is safe on any
    /// input, because the verifiers then make the subgroup test: on this signature, or on the sum if it goes
    /// into an aggregate.
    pub fn from_bytes_unchecked(bytes: &[u8]) -> Result<Self, Error> {
        let point = G2Affine::from_compressed_unchecked(bytes);
        let point = point.map_err(|cause| Error::new(Part::Signature, cause))?;
        Ok(Self {
            inner: bls::Signature::from_point(point),
            is_checked: false,
        })
    }

    /// The compressed point.
    pub fn to_bytes(&self) -> [u8; 96] {
        self.inner.to_bytes().0
    }

    /// Whether it is the point at infinity.
    pub fn is_infinity(&self) -> bool {
        self.inner.point().is_identity().into()
    }

    /// Checks that the key signed the message.
    pub fn verify(&self, pubkey: &PublicKey, message: &[u8]) -> Result<(), Error> {
        verdict(
            SCHEME
                .verify(&pubkey.0, message, self.in_subgroup()?)
                .is_ok(),
        )
    }

    /// Checks that this is the aggregate of a signature by each key, all of one message. There must be a
    /// key, and keys that cancel verify nothing.
    ///
    /// **Each key must have a proof of possession,** as a validator's has in its deposit.
    pub fn fast_aggregate_verify<'a>(
        &self,
        pubkeys: impl IntoIterator<Item = &'a PublicKey>,
        message: &[u8],
    ) -> Result<(), Error> {
        SignatureSet::new(pubkeys, message, self).verify()
    }

    /// [`fast_aggregate_verify`](Self::fast_aggregate_verify), but infinity is valid for no keys.
    pub fn eth_fast_aggregate_verify<'a>(
        &self,
        pubkeys: impl IntoIterator<Item = &'a PublicKey>,
        message: &[u8],
    ) -> Result<(), Error> {
        let mut pubkeys = pubkeys.into_iter().peekable();
        if pubkeys.peek().is_none() && self.is_infinity() {
            return Ok(());
        }
        self.fast_aggregate_verify(pubkeys, message)
    }

    /// Checks that this is the aggregate of a signature by each key, of the message at the same index. The
    /// lists must have one length, which is not zero. Each key must have a proof of possession.
    pub fn aggregate_verify(
        &self,
        pubkeys: &[impl Borrow<PublicKey>],
        messages: &[impl AsRef<[u8]>],
    ) -> Result<(), Error> {
        decode::count(Part::Messages, messages.len(), pubkeys.len())?;
        decode::not_empty(Part::Pubkeys, pubkeys)?;
        let signed = pubkeys.iter().zip(messages);
        self.verify_each(&mut signed.map(|(key, message)| (key.borrow(), message.as_ref())))
    }

    /// A message whose keys cancel adds the factor e(0, H(m)) = 1 to the equation, so it is left out.
    fn verify_each(
        &self,
        signed: &mut dyn Iterator<Item = (&PublicKey, &[u8])>,
    ) -> Result<(), Error> {
        let signature = self.in_subgroup()?;
        let mut signers = BTreeMap::<_, Vec<_>>::new();
        for (key, message) in signed {
            signers.entry(message).or_default().push(key);
        }
        let mut sums = Vec::new();
        for (message, signers) in signers {
            sums.extend(keys::sum(&mut signers.into_iter())?.map(|sum| (sum, message)));
        }
        if sums.is_empty() {
            return verdict(self.is_infinity());
        }
        let signed = sums.iter().map(|(key, message)| (&key.0, *message));
        verdict(SCHEME.aggregate_verify(signed, signature).is_ok())
    }

    /// The signature, once it has passed the subgroup test.
    pub(super) fn in_subgroup(&self) -> Result<&bls::Signature<Bls12_381>, Error> {
        let holds = self.is_checked || self.inner.point().is_torsion_free().into();
        require(holds, Part::Signature, DecodeError::NotInSubgroup)?;
        Ok(&self.inner)
    }
}

/// Takes a signature of `sextic::bls`, such as one that was combined from threshold shares.
impl From<bls::Signature<Bls12_381>> for Signature {
    fn from(inner: bls::Signature<Bls12_381>) -> Self {
        Self {
            inner,
            is_checked: true,
        }
    }
}

impl PartialEq for Signature {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl Eq for Signature {}

impl Hash for Signature {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.inner.hash(state);
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}
