//! blst, called as the consensus client Lighthouse calls it: keys are validated when they are decoded, and
//! signatures when they are verified.

use blst::BLST_ERROR::BLST_SUCCESS;
use blst::blst_scalar;
pub use blst::min_pk::{AggregatePublicKey, AggregateSignature, PublicKey, SecretKey, Signature};

pub const DST: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

/// The keys, the message and the signature.
pub type Set<'a> = (Vec<&'a PublicKey>, &'a [u8], &'a Signature);

/// A compressed key that is valid.
pub fn key(bytes: &[u8]) -> Option<PublicKey> {
    let key = PublicKey::uncompress(bytes).ok()?;
    key.validate().is_ok().then_some(key)
}

/// The aggregate of no signatures.
pub fn infinity() -> AggregateSignature {
    let bytes = [&[0xc0][..], &[0; 95]].concat();
    AggregateSignature::from_signature(&Signature::uncompress(&bytes).unwrap())
}

pub fn verify(signature: &Signature, key: &PublicKey, message: &[u8]) -> bool {
    signature.verify(true, message, DST, &[], key, false) == BLST_SUCCESS
}

pub fn fast_aggregate_verify(signature: &Signature, keys: &[&PublicKey], message: &[u8]) -> bool {
    signature.fast_aggregate_verify(true, message, DST, keys) == BLST_SUCCESS
}

pub fn aggregate_verify(signature: &Signature, keys: &[&PublicKey], messages: &[&[u8]]) -> bool {
    signature.aggregate_verify(true, messages, DST, keys, false) == BLST_SUCCESS
}

/// Each set gets a weight of 64 bits.
pub fn verify_signature_sets(sets: &[Set], rng: &mut impl rand::Rng) -> bool {
    let (mut keys, mut weights) = (Vec::new(), Vec::new());
    for (signers, _, signature) in sets {
        match AggregatePublicKey::aggregate(signers, false) {
            Ok(sum) if signature.subgroup_check() => keys.push(sum.to_public_key()),
            _ => return false,
        }
        let mut weight = blst_scalar::default();
        weight.b[..8].copy_from_slice(&rng.next_u64().max(1).to_le_bytes());
        weights.push(weight);
    }
    let (messages, signatures): (Vec<_>, Vec<_>) = sets.iter().map(|set| (set.1, set.2)).unzip();
    let keys = Vec::from_iter(&keys);
    let outcome = Signature::verify_multiple_aggregate_signatures(
        &messages,
        DST,
        &keys,
        false,
        &signatures,
        false,
        &weights,
        64,
    );
    outcome == BLST_SUCCESS
}
