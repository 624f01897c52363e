//! Signature sets, and their verification in a batch.

use alloc::vec::Vec;

use rand_core::CryptoRng;

use super::{PublicKey, SCHEME, Signature, keys};
use crate::error::require;
use crate::{Cause, Error, Part, decode, threads};

/// The claim that some keys all signed one message, and that a signature is the aggregate of theirs.
#[derive(Clone, Copy, Debug)]
pub struct SignatureSet<'a> {
    /// The sum of the keys, or nothing if they cancel. It is an error if there were none.
    key: Result<Option<PublicKey>, Error>,
    message: &'a [u8],
    signature: Signature,
}

impl<'a> SignatureSet<'a> {
    /// Sums the keys, and verifies nothing yet. A set with no key, or with keys that cancel, never verifies.
    ///
    /// **Each key must have a proof of possession,** as a validator's has in its deposit.
    pub fn new<'k>(
        pubkeys: impl IntoIterator<Item = &'k PublicKey>,
        message: &'a [u8],
        signature: &Signature,
    ) -> Self {
        Self {
            key: keys::sum(&mut pubkeys.into_iter()),
            message,
            signature: *signature,
        }
    }

    /// Checks this set alone, as [`Signature::fast_aggregate_verify`] does.
    pub fn verify(&self) -> Result<(), Error> {
        self.signature.verify(self.key()?, self.message)
    }

    /// The sum of the keys. If they cancel the claim is false, but a malformed signature is named first.
    fn key(&self) -> Result<&PublicKey, Error> {
        match &self.key {
            Ok(Some(key)) => Ok(key),
            Ok(None) => {
                self.signature.in_subgroup()?;
                Err(Error::new(Part::Signature, Cause::InvalidSignature))
            }
            Err(error) => Err(*error),
        }
    }
}

/// Checks that every set [verifies](SignatureSet::verify), with one final exponentiation for all. Sets that
/// share a message share its hash and its Miller loop.
///
/// Each set gets a random weight of 128 bits. So a batch with a false set passes with a probability of
/// 2⁻¹²⁸, if the signers cannot predict `rng`.
///
/// # Errors
///
/// The error names [`Part::Sets`]. An empty batch is refused. A set with no key, with keys that cancel or
/// with a signature outside the subgroup gives its `index`. Any other false set gives
/// [`Cause::InvalidSignature`] and no index: verify the sets one by one to find it.
pub fn verify_signature_sets<R: CryptoRng + ?Sized>(
    sets: &[SignatureSet],
    mut rng: &mut R,
) -> Result<(), Error> {
    verify_sets(sets, &mut rng)
}

/// The same without type parameters, so that it is compiled once, in this crate.
fn verify_sets(sets: &[SignatureSet], rng: &mut dyn CryptoRng) -> Result<(), Error> {
    decode::not_empty(Part::Sets, sets)?;
    let mut batch = Vec::with_capacity(sets.len());
    for (index, set) in sets.iter().enumerate() {
        let key = set
            .key()
            .map_err(|error| Error::new(Part::Sets, error.cause).at(index))?;
        batch.push((&key.0, set.message, &set.signature.inner));
    }
    let (indices, unchecked): (Vec<_>, Vec<_>) = (sets.iter().enumerate())
        .filter(|(_, set)| !set.signature.is_checked)
        .map(|(index, set)| (index, *set.signature.inner.point()))
        .unzip();
    threads::check_subgroup(&unchecked)
        .map_err(|error| Error::new(Part::Sets, error.cause).at(indices[error.index]))?;
    #[cfg(feature = "parallel")]
    let outcome = sextic::parallel::verify_batch(&SCHEME, batch, rng);
    #[cfg(not(feature = "parallel"))]
    let outcome = SCHEME.verify_batch(batch, rng);
    require(outcome.is_ok(), Part::Sets, Cause::InvalidSignature)
}
