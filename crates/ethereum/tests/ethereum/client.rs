//! Decoded keys, signatures and sets: long lists against blst, and each corner case. The fuzz target `client`
//! compares short lists and bad encodings.

use std::collections::HashSet;

use ethereum_support::lighthouse as blst;
use ethereum_support::trapdoor::{Scalar, noise};
use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use sextic_ethereum::bls::*;
use sextic_ethereum::{Cause, Error, Part};

use crate::support::*;

const NO_KEYS: [&PublicKey; 0] = [];
const STRAY: &str = "the element is not in the subgroup of prime order";
const FALSE: &str = "it does not match the keys and messages";

fn secret(scalar: Scalar) -> SecretKey {
    SecretKey::from_bytes(&scalar.to_be_bytes()).unwrap()
}

fn batch(sets: &[SignatureSet]) -> Result<(), Error> {
    verify_signature_sets(sets, &mut StdRng::seed_from_u64(1))
}

/// A point of the curve outside G2, or its opposite.
fn stray(flags: u8) -> Signature {
    Signature::from_bytes_unchecked(&compressed::<96>(flags, 2)).unwrap()
}

#[test]
fn secret_keys_equal_blsts() {
    let material = prop::collection::vec(any::<u8>(), 32..70);
    check(
        8,
        (material, any::<[Vec<u8>; 2]>()),
        |(material, [info, message])| {
            let ours = SecretKey::key_gen(&material, &info).unwrap();
            let theirs = blst::SecretKey::key_gen(&material, &info).unwrap();
            assert_eq!(ours.to_bytes().0, theirs.to_bytes());
            assert_eq!(
                ours.public_key().to_uncompressed(),
                theirs.sk_to_pk().serialize()
            );
            assert_eq!(
                ours.sign(&message).to_bytes(),
                theirs.sign(&message, blst::DST, &[]).compress()
            );
            assert_eq!(
                ours,
                sextic::bls::SecretKey::key_gen(&material, &info)
                    .unwrap()
                    .into()
            );
            assert_eq!(format!("{ours:?}"), "SecretKey(SecretKey { .. })");
        },
    );
    for len in [0, 31] {
        let outcome = SecretKey::key_gen(&vec![1; len], b"");
        refuses(
            outcome,
            "material: a key needs at least 32 bytes of material",
        );
    }
}

/// A block's worth of sets: committees of any size with repeated members, on a few messages. At most one
/// set gets the signature of other signers.
#[test]
fn batches_of_committees_agree_with_blst() {
    let secrets = noise(1, 200);
    let encoded = Vec::from_iter(secrets.iter().map(|&s| secret(s).public_key().to_bytes()));
    let keys = PublicKey::from_bytes_batch(&encoded).unwrap();
    let their_keys = Vec::from_iter(encoded.iter().map(|bytes| blst::key(bytes).unwrap()));
    let committee = prop_oneof![3 => 1..3usize, 1 => 3..400usize]
        .prop_flat_map(|len| prop::collection::vec(0..200usize, len));
    let sets = prop::collection::vec((committee, 0..12u8), 1..80);
    check(12, (sets, 0..80usize), |(sets, forged)| {
        let (mut messages, mut signatures) = (Vec::new(), Vec::new());
        for (index, (members, message)) in sets.iter().enumerate() {
            let sum: Scalar = members.iter().map(|&member| secrets[member]).sum();
            let signer = secret(sum + Scalar::from(u64::from(index == forged)));
            let bytes = signer.sign(&[*message; 32]).to_bytes();
            let theirs = blst::Signature::uncompress(&bytes).unwrap();
            signatures.push((Signature::from_bytes_unchecked(&bytes).unwrap(), theirs));
            messages.push([*message; 32]);
        }
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for (i, (members, _)) in sets.iter().enumerate() {
            let members = members
                .iter()
                .map(|&member| (&keys[member], &their_keys[member]));
            let (keys, their_keys): (Vec<_>, Vec<_>) = members.unzip();
            ours.push(SignatureSet::new(keys, &messages[i], &signatures[i].0));
            theirs.push((their_keys, &messages[i][..], &signatures[i].1));
        }
        let holds = blst::verify_signature_sets(&theirs, &mut StdRng::seed_from_u64(2));
        assert_eq!(holds, forged >= sets.len());
        finds(batch(&ours), holds);
        if !holds {
            finds(ours[forged].verify(), false);
        }
    });
}

#[test]
fn a_batch_names_a_malformed_set() {
    let [five, opposite] = [Scalar::from(5), -Scalar::from(5)].map(secret);
    let (key, signature) = (five.public_key(), five.sign(b"m"));
    let good = SignatureSet::new([&key], b"m", &signature);
    refuses(batch(&[]), "sets: the list is empty");
    finds(batch(&[good; 3]), true);
    let infinity = &Signature::infinity();
    for (set, cause) in [
        (
            SignatureSet::new(NO_KEYS, b"m", infinity),
            "the list is empty",
        ),
        (
            SignatureSet::new([&key, &opposite.public_key()], b"m", infinity),
            FALSE,
        ),
        (SignatureSet::new([&key], b"m", &stray(0x80)), STRAY),
    ] {
        refuses(batch(&[set]), &format!("sets[0]: {cause}"));
        refuses(
            batch(&[good, good, set, good]),
            &format!("sets[2]: {cause}"),
        );
    }
    // So many signatures share one subgroup test.
    let unchecked = Signature::from_bytes_unchecked(&signature.to_bytes()).unwrap();
    let mut sets = [good, SignatureSet::new([&key], b"m", &unchecked)].repeat(100);
    finds(batch(&sets), true);
    sets[171] = SignatureSet::new([&key], b"m", &stray(0x80));
    refuses(batch(&sets), &format!("sets[171]: {STRAY}"));
    for set in [
        SignatureSet::new([&key], b"n", &signature),
        SignatureSet::new([&key], b"m", infinity),
    ] {
        refuses(batch(&[set]), &format!("sets: {FALSE}"));
        refuses(batch(&[good, set]), &format!("sets: {FALSE}"));
    }
}

/// Two sets that have each other's signatures: their plain sum would pass.
#[test]
fn errors_do_not_cancel_in_a_batch() {
    let secrets = [5, 7].map(|s| secret(s.into()));
    let keys = secrets.each_ref().map(SecretKey::public_key);
    for messages in [[b"m", b"m"], [b"m", b"n"]] {
        let set = |i: usize, j: usize| {
            SignatureSet::new([&keys[i]], messages[i], &secrets[j].sign(messages[j]))
        };
        finds(batch(&[set(0, 0), set(1, 1)]), true);
        finds(batch(&[set(0, 1), set(1, 0)]), false);
    }
}

#[test]
fn a_stray_term_is_found_however_it_joins_an_aggregate() {
    let secret = secret(5.into());
    let (key, good) = (secret.public_key(), secret.sign(b"m"));
    let (mut added, mut merged) = (
        AggregateSignature::from(good),
        AggregateSignature::from(good),
    );
    added.add(&stray(0x80));
    merged.merge(&stray(0x80).into());
    let mut first = AggregateSignature::from(stray(0x80));
    first.add(&good);
    let listed = AggregateSignature::aggregate([&stray(0x80), &good]).unwrap();
    for mut sum in [added, merged, first, listed] {
        let (signature, message) = (sum.to_signature(), &format!("signature: {STRAY}"));
        refuses(signature.verify(&key, b"m"), message);
        refuses(signature.fast_aggregate_verify([&key], b"m"), message);
        refuses(signature.eth_fast_aggregate_verify([&key], b"m"), message);
        refuses(signature.aggregate_verify(&[key], &[b"m"]), message);
        // As in the specification, only the sum must be in the subgroup.
        sum.add(&stray(0xa0));
        finds(sum.to_signature().verify(&key, b"m"), true);
    }
}

#[test]
fn empty_and_unequal_lists() {
    let secret = secret(5.into());
    let (key, signature) = (secret.public_key(), secret.sign(b"m"));
    let (empty, none) = (AggregateSignature::default(), "pubkeys: the list is empty");
    assert!(empty.is_infinity() && empty.to_signature().is_infinity() && !signature.is_infinity());
    assert_eq!(empty.to_bytes(), compressed(0xc0, 0));
    finds(
        empty
            .to_signature()
            .eth_fast_aggregate_verify(NO_KEYS, b"m"),
        true,
    );
    finds(
        empty.to_signature().eth_fast_aggregate_verify([&key], b"m"),
        false,
    );
    refuses(
        empty.to_signature().fast_aggregate_verify(NO_KEYS, b"m"),
        none,
    );
    refuses(signature.eth_fast_aggregate_verify(NO_KEYS, b"m"), none);
    refuses(empty.to_signature().aggregate_verify(&NO_KEYS, NONE), none);
    refuses(
        signature.aggregate_verify(&[key], &[b"m", b"n"]),
        "messages: expected 1 entries, found 2",
    );
    refuses(
        signature.aggregate_verify(&[key; 2], &[b"m"]),
        "messages: expected 2 entries, found 1",
    );
    refuses(
        AggregateSignature::aggregate([]),
        "signatures: the list is empty",
    );
    refuses(AggregatePublicKey::aggregate(NO_KEYS), none);
    assert_eq!(AggregatePublicKey::default().to_bytes(), INFINITY);
    refuses(
        AggregatePublicKey::infinity().to_public_key(),
        "pubkey: the point is at infinity",
    );
    assert_eq!(PublicKey::from_bytes_batch(NONE), Ok(vec![]));
}

#[test]
fn a_list_of_keys_names_the_bad_one() {
    let mut list = vec![secret(5.into()).public_key().to_bytes(); 300];
    list[257] = compressed(0x80, 4);
    refuses(
        PublicKey::from_bytes_batch(&list),
        &format!("pubkeys[257]: {STRAY}"),
    );
    list[257] = INFINITY;
    let error = PublicKey::from_bytes_batch(&list).unwrap_err();
    assert_eq!(
        (error.part, error.index, error.cause),
        (Part::Pubkeys, Some(257), Cause::Infinity)
    );
}

#[test]
fn a_signature_is_the_same_from_either_decoder() {
    let bytes = secret(5.into()).sign(b"m").to_bytes();
    let both = [
        Signature::from_bytes(&bytes),
        Signature::from_bytes_unchecked(&bytes),
    ];
    assert_eq!(HashSet::from(both.map(Result::unwrap)).len(), 1);
}
