//! A consensus client's calls, beside blst as Lighthouse calls it.

use std::hint::black_box;

use bench_support::work;
use sextic_ethereum::bls::*;

use super::{Row, element};
use crate::lighthouse as blst;

macro_rules! both {
    ($row:ident, $name:expr, $ours:expr, $theirs:expr) => {
        $row($name, [work(|| $ours), work(|| $theirs)])
    };
}

/// One validator's key in both libraries, and its signature as a client holds it after decoding.
struct Vote {
    key: PublicKey,
    signature: Signature,
    their_key: blst::PublicKey,
    their_signature: blst::Signature,
}

fn vote(validator: usize, message: &[u8]) -> Vote {
    let secret = SecretKey::from_bytes(&element(validator)).unwrap();
    let (key, signature) = (secret.public_key(), secret.sign(message).to_bytes());
    Vote {
        key,
        signature: Signature::from_bytes_unchecked(&signature).unwrap(),
        their_key: blst::key(&key.to_bytes()).unwrap(),
        their_signature: blst::Signature::uncompress(&signature).unwrap(),
    }
}

pub fn rows(row: Row) {
    let message = &element(0);
    let votes = Vec::from_iter((0..512).map(|validator| vote(validator, message)));
    secrets(row, message);
    encodings(row, &votes);
    aggregates(row, &votes);
    verifiers(row, &votes, message);
}

fn secrets(row: Row, message: &[u8]) {
    let bytes = &element(1);
    let ours = SecretKey::from_bytes(bytes).unwrap();
    let theirs = blst::SecretKey::from_bytes(bytes).unwrap();
    both!(
        row,
        "`SecretKey::key_gen`",
        SecretKey::key_gen(bytes, b""),
        blst::SecretKey::key_gen(bytes, b"")
    );
    both!(
        row,
        "`SecretKey::from_bytes`",
        SecretKey::from_bytes(black_box(bytes)),
        blst::SecretKey::from_bytes(bytes)
    );
    both!(
        row,
        "`SecretKey::to_bytes`",
        black_box(&ours).to_bytes(),
        theirs.to_bytes()
    );
    both!(row, "`public_key`", ours.public_key(), theirs.sk_to_pk());
    both!(
        row,
        "`sign`, to bytes",
        ours.sign(message).to_bytes(),
        theirs.sign(message, blst::DST, &[]).compress()
    );
}

fn encodings(row: Row, votes: &[Vote]) {
    let vote = &votes[0];
    let (short, long) = (&vote.key.to_bytes(), &vote.key.to_uncompressed());
    let list = Vec::from_iter(votes.iter().map(|vote| vote.key.to_bytes()));
    both!(
        row,
        "`PublicKey::from_bytes`",
        PublicKey::from_bytes(short),
        blst::key(short)
    );
    both!(
        row,
        "`PublicKey::from_bytes_batch`, 512",
        PublicKey::from_bytes_batch(&list),
        Vec::from_iter(list.iter().map(|bytes| blst::key(bytes)))
    );
    both!(
        row,
        "`PublicKey::from_uncompressed`",
        PublicKey::from_uncompressed(long),
        blst::PublicKey::key_validate(long)
    );
    both!(
        row,
        "`PublicKey::from_bytes_unchecked`",
        PublicKey::from_bytes_unchecked(short),
        blst::PublicKey::uncompress(short)
    );
    both!(
        row,
        "`PublicKey::from_uncompressed_unchecked`",
        PublicKey::from_uncompressed_unchecked(black_box(long)),
        blst::PublicKey::deserialize(long)
    );
    both!(
        row,
        "`PublicKey::to_bytes`",
        black_box(&vote.key).to_bytes(),
        vote.their_key.compress()
    );
    both!(
        row,
        "`PublicKey::to_uncompressed`",
        black_box(&vote.key).to_uncompressed(),
        vote.their_key.serialize()
    );
    let bytes = &vote.signature.to_bytes();
    both!(
        row,
        "`Signature::from_bytes`",
        Signature::from_bytes(bytes),
        blst::Signature::sig_validate(bytes, false)
    );
    both!(
        row,
        "`Signature::from_bytes_unchecked`",
        Signature::from_bytes_unchecked(bytes),
        blst::Signature::uncompress(bytes)
    );
    both!(
        row,
        "`Signature::to_bytes`",
        black_box(&vote.signature).to_bytes(),
        vote.their_signature.compress()
    );
}

fn aggregates(row: Row, votes: &[Vote]) {
    let signatures = Vec::from_iter(votes.iter().map(|vote| &vote.signature));
    let their_signatures = Vec::from_iter(votes.iter().map(|vote| &vote.their_signature));
    let keys = Vec::from_iter(votes.iter().map(|vote| &vote.key));
    let their_keys = Vec::from_iter(votes.iter().map(|vote| &vote.their_key));
    for len in [1, 2, 16, 512] {
        both!(
            row,
            &format!("`AggregateSignature::aggregate`, {len}, to bytes"),
            AggregateSignature::aggregate(signatures[..len].iter().copied())
                .unwrap()
                .to_bytes(),
            (blst::AggregateSignature::aggregate(&their_signatures[..len], false).unwrap())
                .to_signature()
                .compress()
        );
        both!(
            row,
            &format!("`AggregatePublicKey::aggregate`, {len}, to a key"),
            AggregatePublicKey::aggregate(keys[..len].iter().copied())
                .unwrap()
                .to_public_key(),
            blst::AggregatePublicKey::aggregate(&their_keys[..len], false)
                .unwrap()
                .to_public_key()
        );
    }

    let (mut ours, mut theirs) = (AggregateSignature::infinity(), blst::infinity());
    both!(
        row,
        "`AggregateSignature::add`",
        ours.add(signatures[0]),
        theirs.add_signature(their_signatures[0], false)
    );
    let (other, their_other) = (ours.clone(), theirs);
    both!(
        row,
        "`AggregateSignature::merge`",
        ours.merge(&other),
        theirs.add_aggregate(&their_other)
    );
    both!(
        row,
        "`AggregateSignature::eq`",
        ours == other,
        theirs.to_signature() == their_other.to_signature()
    );
    both!(
        row,
        "`AggregateSignature::to_signature`",
        ours.to_signature(),
        theirs.to_signature()
    );

    let mut ours = AggregatePublicKey::from(*keys[1]);
    let mut theirs = blst::AggregatePublicKey::from_public_key(their_keys[1]);
    both!(
        row,
        "`AggregatePublicKey::add`",
        ours.add(keys[0]),
        theirs.add_public_key(their_keys[0], false)
    );
    let (other, their_other) = (ours.clone(), theirs);
    both!(
        row,
        "`AggregatePublicKey::merge`",
        ours.merge(&other),
        theirs.add_aggregate(&their_other)
    );
    both!(
        row,
        "`AggregatePublicKey::to_public_key`",
        ours.to_public_key(),
        theirs.to_public_key()
    );
}

/// The votes as one: their keys, and the aggregate of their signatures.
fn joined(
    votes: &[Vote],
) -> (
    Vec<&PublicKey>,
    Signature,
    Vec<&blst::PublicKey>,
    blst::Signature,
) {
    let sum = AggregateSignature::aggregate(votes.iter().map(|vote| &vote.signature)).unwrap();
    let (keys, their_keys) = votes
        .iter()
        .map(|vote| (&vote.key, &vote.their_key))
        .unzip();
    (
        keys,
        sum.to_signature(),
        their_keys,
        blst::Signature::uncompress(&sum.to_bytes()).unwrap(),
    )
}

fn verifiers(row: Row, votes: &[Vote], message: &[u8]) {
    let one = &votes[0];
    both!(
        row,
        "`verify`",
        one.signature.verify(&one.key, message).unwrap(),
        assert!(blst::verify(&one.their_signature, &one.their_key, message))
    );
    let (keys, signature, their_keys, theirs) = joined(votes);
    both!(
        row,
        "`fast_aggregate_verify`, 512",
        signature
            .fast_aggregate_verify(keys.iter().copied(), message)
            .unwrap(),
        assert!(blst::fast_aggregate_verify(&theirs, &their_keys, message))
    );

    let roots = Vec::from_iter((0..64).map(element));
    let messages = Vec::from_iter(roots.iter().map(|root| &root[..]));
    let distinct = Vec::from_iter((0..64).map(|i| vote(i, messages[i])));
    let (keys, signature, their_keys, theirs) = joined(&distinct[..8]);
    both!(
        row,
        "`aggregate_verify`, 8",
        signature.aggregate_verify(&keys, &messages[..8]).unwrap(),
        assert!(blst::aggregate_verify(&theirs, &their_keys, &messages[..8]))
    );
    for len in [1, 2, 8, 64] {
        sets(row, &format!("{len}"), &distinct[..len], 1, &messages);
    }
    sets(row, "64 on one message", &votes[..64], 1, &[message; 64]);
    sets(
        row,
        "4 of 128 keys on one message",
        votes,
        128,
        &[message; 4],
    );
}

/// Each set has `size` votes. Both sides sum its keys within the time.
fn sets(row: Row, name: &str, votes: &[Vote], size: usize, messages: &[&[u8]]) {
    let claims = Vec::from_iter(votes.chunks(size).map(joined).zip(messages));
    let ours = || {
        let sets = claims.iter().map(|((keys, signature, ..), message)| {
            SignatureSet::new(keys.iter().copied(), message, signature)
        });
        verify_signature_sets(&Vec::from_iter(sets), &mut rand::rng()).unwrap();
    };
    let sets = claims
        .iter()
        .map(|((.., keys, signature), message)| (keys.clone(), **message, signature));
    let sets = Vec::from_iter(sets);
    both!(
        row,
        &format!("`verify_signature_sets`, {name}"),
        ours(),
        assert!(blst::verify_signature_sets(&sets, &mut rand::rng()))
    );
}
