//! The consensus layer's BLS signatures: version 4 of the IETF draft, with keys in G1 and proofs of
//! possession, and Altair's two additions.
//!
//! A key has 48 bytes, and a signature 96. Where the specification says `False`, a verifier fails. The
//! cause is [`Cause::InvalidSignature`] if all its input is well formed, and otherwise names the fault.
//!
//! [`sextic::bls`] follows a later draft, and keeps keys decoded between calls. It differs in these cases:
//!
//! | Case | Here | `sextic::bls` |
//! |---|---|---|
//! | The keys that sign one of the messages cancel | [`aggregate_verify`] checks the others | an error |
//! | The keys cancel | [`eth_aggregate_pubkeys`] gives infinity | an error |
//! | No key, and the signature at infinity | [`eth_fast_aggregate_verify`] accepts | an error |
//! | A signature outside the subgroup | [`aggregate`] adds it, and the verifiers refuse it | it does not decode |
//!
//! ```
//! use sextic_ethereum::bls;
//!
//! let secrets = [[1; 32], [2; 32]];
//! let keys = [bls::sk_to_pk(&secrets[0])?, bls::sk_to_pk(&secrets[1])?];
//! let signatures = [bls::sign(&secrets[0], b"root")?, bls::sign(&secrets[1], b"root")?];
//! bls::eth_fast_aggregate_verify(&keys, b"root", &bls::aggregate(&signatures)?)?;
//! # Ok::<(), sextic_ethereum::Error>(())
//! ```

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use sextic::bls::{self, ProofOfPossession, PublicKey, SecretKey, Signature};
use sextic::{Bls12_381, G2};

use crate::error::require;
use crate::{Cause, Error, G1, G1Affine, G2Affine, Part, decode};

const SCHEME: ProofOfPossession<Bls12_381> = ProofOfPossession::new();

/// The public key of a secret key, which is a big-endian integer from 1 to r − 1 in 32 bytes. It takes
/// constant time.
pub fn sk_to_pk(privkey: &[u8]) -> Result<[u8; 48], Error> {
    Ok(SCHEME.public_key(&secret(privkey)?).to_bytes().0)
}

/// Signs a message, in constant time.
pub fn sign(privkey: &[u8], message: &[u8]) -> Result<[u8; 96], Error> {
    Ok(SCHEME.sign(&secret(privkey)?, message).to_bytes().0)
}

/// Checks that a key is a point of G1 other than infinity. The verifiers do so too.
pub fn key_validate(pubkey: &[u8]) -> Result<(), Error> {
    key(pubkey).map(drop)
}

/// Checks that the key signed the message.
pub fn verify(pubkey: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error> {
    let outcome = SCHEME.verify(&key(pubkey)?, message, &decoded(signature)?);
    verdict(outcome.is_ok())
}

/// The sum of one signature or more. As in the specification, they need only be on the curve.
pub fn aggregate(signatures: &[impl AsRef<[u8]>]) -> Result<[u8; 96], Error> {
    sum_of_signatures(&decode::entries(Part::Signatures, signatures, 96)?)
}

/// Checks that the signature is the aggregate of one for each key and its message. There must be
/// a key.
pub fn aggregate_verify(
    pubkeys: &[impl AsRef<[u8]>],
    messages: &[impl AsRef<[u8]>],
    signature: &[u8],
) -> Result<(), Error> {
    decode::count(Part::Messages, messages.len(), pubkeys.len())?;
    let pubkeys = key_entries(pubkeys)?;
    signs_each(&pubkeys, &mut messages.iter().map(AsRef::as_ref), signature)
}

/// Checks that the signature is the aggregate of one for each key, all of one message. There must be
/// a key, and keys that cancel verify nothing.
///
/// **Each key must have a proof of possession,** as a validator's has in its deposit.
pub fn fast_aggregate_verify(
    pubkeys: &[impl AsRef<[u8]>],
    message: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    signs_one(&key_entries(pubkeys)?, message, signature)
}

/// The sum of one key or more. It is infinity if they cancel.
pub fn eth_aggregate_pubkeys(pubkeys: &[impl AsRef<[u8]>]) -> Result<[u8; 48], Error> {
    compressed_sum(&key_entries(pubkeys)?)
}

/// [`fast_aggregate_verify`], but the signature at infinity is valid for no keys.
pub fn eth_fast_aggregate_verify(
    pubkeys: &[impl AsRef<[u8]>],
    message: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    if pubkeys.is_empty() && matches!(signature, [0xc0, zeros @ ..] if zeros == [0; 95]) {
        return Ok(());
    }
    fast_aggregate_verify(pubkeys, message, signature)
}

fn verdict(holds: bool) -> Result<(), Error> {
    require(holds, Part::Signature, Cause::InvalidSignature)
}

fn secret(privkey: &[u8]) -> Result<SecretKey<Bls12_381>, Error> {
    SecretKey::from_bytes(privkey).map_err(|error| match error {
        bls::Error::Decode(cause) => Error::new(Part::Privkey, cause),
        _ => Error::new(Part::Privkey, Cause::ZeroKey),
    })
}

fn key(pubkey: &[u8]) -> Result<PublicKey<Bls12_381>, Error> {
    PublicKey::from_point(decode::point(Part::Pubkey, pubkey)?)
        .map_err(|_| Error::new(Part::Pubkey, Cause::Infinity))
}

fn key_entries(pubkeys: &[impl AsRef<[u8]>]) -> Result<Vec<&[u8]>, Error> {
    decode::not_empty(Part::Pubkeys, pubkeys)?;
    decode::entries(Part::Pubkeys, pubkeys, 48)
}

fn keys(pubkeys: &[&[u8]]) -> Result<Vec<G1Affine>, Error> {
    decode::finite_points(Part::Pubkeys, pubkeys)
}

fn decoded(signature: &[u8]) -> Result<Signature<Bls12_381>, Error> {
    decode::point(Part::Signature, signature).map(Signature::from_point)
}

/// The sum of some keys, unless they cancel.
fn joined(keys: &[G1Affine]) -> Option<PublicKey<Bls12_381>> {
    PublicKey::from_point(G1::sum_vartime(keys).into()).ok()
}

fn compressed_sum(pubkeys: &[&[u8]]) -> Result<[u8; 48], Error> {
    Ok(G1::sum_vartime(&keys(pubkeys)?).to_compressed().0)
}

fn sum_of_signatures(signatures: &[&[u8]]) -> Result<[u8; 96], Error> {
    decode::not_empty(Part::Signatures, signatures)?;
    let mut sum = G2::identity();
    for (index, bytes) in signatures.iter().enumerate() {
        sum += G2Affine::from_compressed_unchecked(bytes)
            .map_err(|cause| Error::new(Part::Signatures, cause).at(index))?;
    }
    Ok(sum.to_compressed().0)
}

fn signs_one(pubkeys: &[&[u8]], message: &[u8], signature: &[u8]) -> Result<(), Error> {
    let (signature, key) = (decoded(signature)?, joined(&keys(pubkeys)?));
    verdict(key.is_some_and(|key| SCHEME.verify(&key, message, &signature).is_ok()))
}

/// A message whose keys cancel adds the factor e(0, H(m)) = 1, so it is left out.
fn signs_each(
    pubkeys: &[&[u8]],
    messages: &mut dyn Iterator<Item = &[u8]>,
    signature: &[u8],
) -> Result<(), Error> {
    let signature = decoded(signature)?;
    let mut signers = BTreeMap::<_, Vec<_>>::new();
    for (key, message) in keys(pubkeys)?.into_iter().zip(messages) {
        signers.entry(message).or_default().push(key);
    }
    let signed: Vec<_> = (signers.iter())
        .filter_map(|(&message, keys)| Some((joined(keys)?, message)))
        .collect();
    if signed.is_empty() {
        return verdict(signature.point().is_identity().into());
    }
    let signed = signed.iter().map(|(key, message)| (key, *message));
    verdict(SCHEME.aggregate_verify(signed, &signature).is_ok())
}
