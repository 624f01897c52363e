//! The specification's functions, which take and return bytes: 48 for a key, and 96 for a signature.

use alloc::vec::Vec;

use super::{AggregatePublicKey, AggregateSignature, PublicKey, SecretKey, Signature};
use crate::{Error, Part, decode};

/// [`SecretKey::public_key`] on bytes.
pub fn sk_to_pk(privkey: &[u8]) -> Result<[u8; 48], Error> {
    Ok(SecretKey::from_bytes(privkey)?.public_key().to_bytes())
}

/// [`SecretKey::sign`] on bytes.
pub fn sign(privkey: &[u8], message: &[u8]) -> Result<[u8; 96], Error> {
    Ok(SecretKey::from_bytes(privkey)?.sign(message).to_bytes())
}

/// Checks that a key is a point of G1 other than infinity. The verifiers on bytes do so too.
pub fn key_validate(pubkey: &[u8]) -> Result<(), Error> {
    PublicKey::from_bytes(pubkey).map(drop)
}

/// [`Signature::verify`] on bytes.
pub fn verify(pubkey: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error> {
    let pubkey = PublicKey::from_bytes(pubkey)?;
    Signature::from_bytes(signature)?.verify(&pubkey, message)
}

/// [`AggregateSignature::aggregate`] on bytes. As in the specification, the signatures need only be on
/// the curve.
pub fn aggregate(signatures: &[impl AsRef<[u8]>]) -> Result<[u8; 96], Error> {
    decode::not_empty(Part::Signatures, signatures)?;
    let mut sum = AggregateSignature::infinity();
    for (index, bytes) in (0..).zip(decode::entries(Part::Signatures, signatures, 96)?) {
        let in_list = |error: Error| Error::new(Part::Signatures, error.cause).at(index);
        sum.add(&Signature::from_bytes_unchecked(bytes).map_err(in_list)?);
    }
    Ok(sum.to_bytes())
}

/// [`Signature::aggregate_verify`] on bytes.
pub fn aggregate_verify(
    pubkeys: &[impl AsRef<[u8]>],
    messages: &[impl AsRef<[u8]>],
    signature: &[u8],
) -> Result<(), Error> {
    decode::count(Part::Messages, messages.len(), pubkeys.len())?;
    let (pubkeys, signature) = decoded(pubkeys, signature)?;
    signature.aggregate_verify(&pubkeys, messages)
}

/// [`Signature::fast_aggregate_verify`] on bytes.
///
/// **Each key must have a proof of possession,** as a validator's has in its deposit.
pub fn fast_aggregate_verify(
    pubkeys: &[impl AsRef<[u8]>],
    message: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    let (pubkeys, signature) = decoded(pubkeys, signature)?;
    signature.fast_aggregate_verify(&pubkeys, message)
}

/// [`AggregatePublicKey::aggregate`] on bytes. The sum is infinity if the keys cancel.
pub fn eth_aggregate_pubkeys(pubkeys: &[impl AsRef<[u8]>]) -> Result<[u8; 48], Error> {
    Ok(AggregatePublicKey::aggregate(&PublicKey::from_bytes_batch(pubkeys)?)?.to_bytes())
}

/// [`Signature::eth_fast_aggregate_verify`] on bytes.
pub fn eth_fast_aggregate_verify(
    pubkeys: &[impl AsRef<[u8]>],
    message: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    if pubkeys.is_empty() && signature == Signature::infinity().to_bytes() {
        return Ok(());
    }
    fast_aggregate_verify(pubkeys, message, signature)
}

/// Decodes one key or more, and a signature. The keys cost most, so they come last.
fn decoded(
    pubkeys: &[impl AsRef<[u8]>],
    signature: &[u8],
) -> Result<(Vec<PublicKey>, Signature), Error> {
    decode::not_empty(Part::Pubkeys, pubkeys)?;
    let entries = decode::entries(Part::Pubkeys, pubkeys, 48)?;
    let signature = Signature::from_bytes(signature)?;
    Ok((PublicKey::list(&entries)?, signature))
}
