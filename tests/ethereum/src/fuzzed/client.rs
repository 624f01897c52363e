//! A consensus client's calls on decoded keys and signatures, against blst.

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::rngs::StdRng;
use sextic_ethereum::bls::*;

use super::Recipe;
use crate::lighthouse as blst;
use crate::trapdoor::Scalar;

const MESSAGES: [&[u8]; 3] = [&[1; 32], &[2; 32], b""];

/// A key in both libraries, and its signature of each message.
struct Signer {
    keys: (PublicKey, blst::PublicKey),
    signatures: [[u8; 96]; 3],
}

/// The first two cancel, and the last is twice the third.
static SIGNERS: LazyLock<[Signer; 4]> = LazyLock::new(|| {
    let [a, b] = [5, 7].map(Scalar::from);
    [a, -a, b, b + b].map(|secret| {
        let secret = blst::SecretKey::from_bytes(&secret.to_be_bytes()).unwrap();
        let key = secret.sk_to_pk();
        Signer {
            keys: (PublicKey::from_bytes(&key.compress()).unwrap(), key),
            signatures: MESSAGES.map(|message| secret.sign(message, blst::DST, &[]).compress()),
        }
    })
});

/// A compressed point with these flags and this small x. The x of 2 in G2 and of 4 in G1 are on the curve
/// and outside the subgroup.
fn small(len: usize, flags: u8, x: u8) -> Vec<u8> {
    [&[flags][..], &vec![0; len - 2], &[x]].concat()
}

fn decode_secret(recipe: &mut Recipe) -> Option<bool> {
    let bytes = recipe
        .pick(&[Scalar::ZERO, Scalar::ONE, -Scalar::ONE])
        .to_be_bytes();
    let bytes = recipe.edited(&bytes);
    let ours = SecretKey::from_bytes(&bytes).ok();
    assert_eq!(
        (ours.as_ref()).map(|key| (key.to_bytes().0, key.public_key().to_bytes())),
        (blst::SecretKey::from_bytes(&bytes).ok())
            .map(|key| (key.to_bytes(), key.sk_to_pk().compress()))
    );
    ours.map(|_| true)
}

/// The verdict is false if only the `_unchecked` decoder accepts the key.
fn decode_key(recipe: &mut Recipe) -> Option<bool> {
    let point = match recipe.below(4) {
        0 => blst::PublicKey::uncompress(&small(48, 0xc0, 0)).unwrap(),
        1 => blst::PublicKey::uncompress(&small(48, 0x80, 4)).unwrap(),
        _ => recipe.pick(&*SIGNERS).keys.1,
    };
    let (checked, unchecked, theirs);
    if recipe.below(2) == 0 {
        let bytes = recipe.edited(&point.compress());
        checked = PublicKey::from_bytes(&bytes).ok();
        unchecked = PublicKey::from_bytes_unchecked(&bytes).ok();
        theirs = blst::PublicKey::uncompress(&bytes).ok();
        let list = PublicKey::from_bytes_batch(&[&bytes; 2]);
        assert_eq!(list.ok(), checked.map(|key| vec![key; 2]));
    } else {
        let bytes = recipe.edited(&point.serialize());
        checked = PublicKey::from_uncompressed(&bytes).ok();
        unchecked = PublicKey::from_uncompressed_unchecked(&bytes).ok();
        theirs = blst::PublicKey::deserialize(&bytes)
            .ok()
            .filter(|_| bytes.len() == 96);
    }
    let ours = |key: PublicKey| (key.to_bytes(), key.to_uncompressed());
    let encodings = |key: blst::PublicKey| (key.compress(), key.serialize());
    let valid = theirs.filter(|key| key.validate().is_ok());
    assert_eq!(checked.map(ours), valid.map(encodings));
    // blst's decoders refuse the two points with x = 0 at once, where we wait for the subgroup test.
    let has_x =
        |(compressed, _): &([u8; 48], _)| compressed[1..] != [0; 47] || compressed[0] & 0x1f != 0;
    let finite = theirs.map(encodings).filter(has_x);
    assert_eq!(unchecked.map(ours).filter(has_x), finite);
    assert!(unchecked.is_none_or(|key| key.to_bytes()[0] & 0x40 == 0));
    unchecked.map(|_| checked.is_some())
}

/// As a rule a signer's signature of a message, and now and then another point or edited bytes. It is read
/// by either decoder.
fn signature(
    recipe: &mut Recipe,
    signer: &Signer,
    message: usize,
) -> Option<(Signature, blst::Signature)> {
    let bytes = match recipe.byte() {
        0..208 => signer.signatures[message].to_vec(),
        208..224 => recipe.pick(&*SIGNERS).signatures[recipe.below(3)].to_vec(),
        224..232 => small(96, 0xc0, 0),
        232..248 => small(96, *recipe.pick(&[0x80, 0xa0]), 2),
        248.. => recipe.edited(&signer.signatures[message]),
    };
    compare_decoders(recipe, &bytes)
}

fn compare_decoders(recipe: &mut Recipe, bytes: &[u8]) -> Option<(Signature, blst::Signature)> {
    let theirs = blst::Signature::uncompress(bytes).ok();
    let checked = Signature::from_bytes(bytes).ok();
    let unchecked = Signature::from_bytes_unchecked(bytes).ok();
    assert_eq!(
        unchecked.map(|s| s.to_bytes()),
        theirs.map(|s| s.compress())
    );
    assert_eq!(
        checked,
        unchecked.filter(|_| theirs.unwrap().subgroup_check())
    );
    checked
        .filter(|_| recipe.below(2) == 0)
        .or(unchecked)
        .zip(theirs)
}

/// The verdict is false for a point outside the subgroup.
fn decode_signature(recipe: &mut Recipe) -> Option<bool> {
    let points = [
        small(96, 0xc0, 0),
        small(96, 0x80, 2),
        SIGNERS[0].signatures[0].to_vec(),
    ];
    let bytes = recipe.pick(&points);
    let bytes = recipe.edited(bytes);
    compare_decoders(recipe, &bytes).map(|(_, theirs)| theirs.subgroup_check())
}

/// Up to four signers, their messages, and the aggregate of their signatures, in both libraries.
struct Claim {
    keys: Vec<&'static PublicKey>,
    their_keys: Vec<&'static blst::PublicKey>,
    messages: Vec<&'static [u8]>,
    signature: Signature,
    their_signature: blst::Signature,
}

/// All sign `message` if there is one. Two aggregates grow, and are compared and merged.
fn claim(recipe: &mut Recipe, message: Option<usize>) -> Claim {
    let (mut keys, mut their_keys, mut messages, mut terms) = (vec![], vec![], vec![], vec![]);
    let mut ours = [
        AggregateSignature::infinity(),
        AggregateSignature::infinity(),
    ];
    let mut theirs = [blst::infinity(); 2];
    let count = *recipe.pick(&[1, 1, 1, 2, 2, 3, 4, 0]);
    for _ in 0..count {
        let signer = recipe.pick(&*SIGNERS);
        let message = message.unwrap_or_else(|| recipe.below(3));
        keys.push(&signer.keys.0);
        their_keys.push(&signer.keys.1);
        messages.push(MESSAGES[message]);
        if let Some((term, their_term)) = signature(recipe, signer, message) {
            let side = recipe.below(2);
            ours[side].add(&term);
            theirs[side].add_signature(&their_term, false).unwrap();
            terms.push(term);
        }
    }
    assert_eq!(
        ours[0] == ours[1],
        theirs[0].to_signature() == theirs[1].to_signature()
    );
    let ([mut sum, other], [mut their_sum, their_other]) = (ours, theirs);
    sum.merge(&other);
    their_sum.add_aggregate(&their_other);
    let their_signature = their_sum.to_signature();
    assert_eq!(sum.to_bytes(), their_signature.compress());
    assert_eq!(sum.is_infinity(), their_signature.compress()[0] == 0xc0);
    let at_once = AggregateSignature::aggregate(&terms).ok();
    assert_eq!(at_once.as_ref(), (!terms.is_empty()).then_some(&sum));
    let sum = at_once.filter(|_| recipe.below(2) == 0).unwrap_or(sum);
    Claim {
        keys,
        their_keys,
        messages,
        signature: sum.to_signature(),
        their_signature,
    }
}

fn compare_key_sums(claim: &Claim) {
    let ours = AggregatePublicKey::aggregate(claim.keys.iter().copied()).ok();
    let theirs = blst::AggregatePublicKey::aggregate(&claim.their_keys, false).ok();
    let theirs = theirs.map(|sum| sum.to_public_key().compress());
    assert_eq!(ours.as_ref().map(AggregatePublicKey::to_bytes), theirs);
    let mut halves = [
        AggregatePublicKey::infinity(),
        AggregatePublicKey::infinity(),
    ];
    for (index, key) in claim.keys.iter().enumerate() {
        halves[index % 2].add(key);
    }
    let [mut sum, other] = halves;
    sum.merge(&other);
    assert_eq!(sum, ours.unwrap_or_default());
    let key = theirs.filter(|bytes| blst::key(bytes).is_some());
    assert_eq!(sum.to_public_key().ok().map(|key| key.to_bytes()), key);
    assert_eq!(sum.is_infinity(), key.is_none());
}

/// Checks a verifier's outcome. It must be an error of form just if there is no key, or the signature is
/// outside the subgroup.
fn judge(outcome: Result<(), sextic_ethereum::Error>, claim: &Claim, holds: bool) -> Option<bool> {
    let is_well_formed = !claim.keys.is_empty() && claim.their_signature.subgroup_check();
    assert_eq!(outcome.is_ok(), holds);
    assert_eq!(crate::verdict(outcome).is_some(), is_well_formed);
    crate::verdict(outcome)
}

fn one_message(recipe: &mut Recipe) -> Option<bool> {
    let index = recipe.below(3);
    let (claim, message) = (claim(recipe, Some(index)), MESSAGES[index]);
    compare_key_sums(&claim);
    let (keys, signature) = (claim.keys.iter().copied(), &claim.signature);
    if let ([key], [their_key]) = (&claim.keys[..], &claim.their_keys[..]) {
        let holds = blst::verify(&claim.their_signature, their_key, message);
        judge(signature.verify(key, message), &claim, holds);
    }
    let holds = blst::fast_aggregate_verify(&claim.their_signature, &claim.their_keys, message);
    let outcome = signature.eth_fast_aggregate_verify(keys.clone(), message);
    assert_eq!(outcome.is_ok(), holds || claim.keys.is_empty());
    judge(
        signature.fast_aggregate_verify(keys, message),
        &claim,
        holds,
    )
}

fn many_messages(recipe: &mut Recipe) -> Option<bool> {
    let claim = claim(recipe, None);
    let holds = blst::aggregate_verify(&claim.their_signature, &claim.their_keys, &claim.messages);
    judge(
        claim
            .signature
            .aggregate_verify(&claim.keys, &claim.messages),
        &claim,
        holds,
    )
}

fn sets(recipe: &mut Recipe) -> Option<bool> {
    let mut claims = Vec::new();
    for _ in 0..*recipe.pick(&[2, 2, 1, 3, 3, 4, 6, 0]) {
        let index = recipe.below(3);
        claims.push((claim(recipe, Some(index)), MESSAGES[index]));
    }
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for (claim, message) in &claims {
        ours.push(SignatureSet::new(
            claim.keys.iter().copied(),
            message,
            &claim.signature,
        ));
        theirs.push((claim.their_keys.clone(), *message, &claim.their_signature));
    }
    let rng = &mut StdRng::seed_from_u64(recipe.byte().into());
    let outcome = verify_signature_sets(&ours, rng);
    assert_eq!(outcome.is_ok(), blst::verify_signature_sets(&theirs, rng));
    if let Some((error, index)) = outcome.err().and_then(|error| Some((error, error.index?))) {
        assert_eq!(ours[index].verify().unwrap_err().cause, error.cause);
    }
    crate::verdict(outcome)
}

pub fn run(bytes: &[u8]) -> Option<bool> {
    let recipe = &mut Recipe(bytes);
    let cases = [
        decode_secret,
        decode_key,
        decode_signature,
        one_message,
        many_messages,
        sets,
    ];
    recipe.pick(&cases)(recipe)
}
