//! Hashing, decoding and BLS signatures, to be timed.

use std::hint::black_box;

use bench_support::table::{Figure, Row};
use bench_support::{Work, work};
use blst::{BLST_ERROR, MultiPoint, blst_p1_affine, blst_p2_affine, min_pk};
use rand::Rng;
use sextic::bls::{Aggregate, MinPk, MinSig, ProofOfPossession, PublicKey, SecretKey, Signature};
use sextic::{Bls12_381, G1, G1Affine, G2, G2Affine};

use crate::BUDGET;

pub const DST: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

/// A name, our work, and blst's.
type Job = (&'static str, Work<'static>, Work<'static>);

/// The jobs on BLS12-381 that blst does too. On both sides keys and signatures are already decoded
/// and checked, unless that is the job.
pub fn rows() -> Vec<Row> {
    let mut jobs = Vec::from_iter(on_one_point().into_iter().flatten());
    jobs.extend([verification(), batch(), sum_of_keys()]);
    jobs.extend([
        one_message("BLS batch of 8 on one message", 8),
        one_message("BLS batch of 64 on one message", 64),
        one_message("BLS batch of 512 on one message", 512),
    ]);
    let row = |(name, ours, theirs): Job| Figure::of(BUDGET / 2, ours, theirs).row(name, "blst");
    jobs.into_iter().map(row).collect()
}

/// Each job on one point, in G1 and then in G2.
///
/// blst's safe interface hashes only on the way to a pairing, and leaves the hash affine. So do we.
fn on_one_point() -> [[Job; 4]; 2] {
    const MESSAGE: &[u8] = &[7; 32];
    macro_rules! rows {
        ($name:literal, $variant:ident, $group:ident, $affine:ident, $module:ident, $key:ident) => {{
            let scheme = ProofOfPossession::<Bls12_381, $variant>::new();
            let scheme = scheme.with_dst(DST).unwrap();
            let secret = SecretKey::key_gen(&[1; 32], &[]).unwrap();
            let their_secret = blst::$module::SecretKey::key_gen(&[1; 32], &[]).unwrap();
            let their_key = $key::from(their_secret.sk_to_pk());
            let ours = [MESSAGE, b""].map(|message| scheme.sign(&secret, message));
            let theirs = [MESSAGE, b""].map(|message| their_secret.sign(message, DST, &[]));
            let bytes = theirs[0].to_bytes();
            assert_eq!(Signature::from_bytes(&bytes), Ok(ours[0]));

            let mut sum = Aggregate::new();
            sum.add(&ours[1]);
            let mut their_sum = blst::$module::AggregateSignature::from_signature(&theirs[1]);
            [
                (
                    concat!("decode and check a point of ", $name),
                    work(move || $affine::<Bls12_381>::from_compressed(black_box(&bytes)).unwrap()),
                    work(move || blst::$module::Signature::sig_validate(&bytes, false).unwrap()),
                ),
                (
                    concat!("hash to ", $name),
                    work(|| $affine::from($group::<Bls12_381>::hash(black_box(MESSAGE), DST))),
                    work(move || {
                        let mut pairing = blst::Pairing::new(true, DST);
                        let status = pairing.aggregate(&their_key, false, &(), false, MESSAGE, &[]);
                        assert_eq!(status, BLST_ERROR::BLST_SUCCESS);
                    }),
                ),
                (
                    concat!("sign in ", $name),
                    work(move || scheme.sign(&secret, black_box(MESSAGE))),
                    work(move || their_secret.sign(MESSAGE, DST, &[])),
                ),
                (
                    concat!("one more signature in ", $name, ", 100 times"),
                    work(move || (0..100).for_each(|_| black_box(&mut sum).add(&ours[0]))),
                    work(move || {
                        (0..100).for_each(|_| their_sum.add_signature(&theirs[0], false).unwrap())
                    }),
                ),
            ]
        }};
    }
    [
        rows!("G1", MinSig, G1, G1Affine, min_sig, blst_p2_affine),
        rows!("G2", MinPk, G2, G2Affine, min_pk, blst_p1_affine),
    ]
}

/// Ethereum's ciphersuite.
const SCHEME: ProofOfPossession<Bls12_381> = ProofOfPossession::new();

/// Signatures by different keys, as we hold them and as blst does.
#[derive(Default)]
struct Signed {
    messages: Vec<[u8; 32]>,
    keys: Vec<PublicKey<Bls12_381>>,
    signatures: Vec<Signature<Bls12_381>>,
    their_keys: Vec<min_pk::PublicKey>,
    their_signatures: Vec<min_pk::Signature>,
}

impl Signed {
    /// `count` of them, on `messages` different messages.
    fn new(count: usize, messages: usize) -> &'static Self {
        let signed: &mut Self = Box::leak(Box::default());
        for i in 0..count {
            let secret = SecretKey::key_gen(&[1; 32], &i.to_le_bytes()).unwrap();
            let message = [(i % messages) as u8; 32];
            let (key, signature) = (SCHEME.public_key(&secret), SCHEME.sign(&secret, &message));
            let their_key = min_pk::PublicKey::from_bytes(&key.to_bytes());
            let their_signature = min_pk::Signature::from_bytes(&signature.to_bytes());
            signed.messages.push(message);
            signed.keys.push(key);
            signed.signatures.push(signature);
            signed.their_keys.push(their_key.unwrap());
            signed.their_signatures.push(their_signature.unwrap());
        }
        signed
    }

    fn our_batch(&'static self) -> Work<'static> {
        work(move || {
            let entry = |i| (&self.keys[i], &self.messages[i], &self.signatures[i]);
            let batch = (0..self.keys.len()).map(entry);
            SCHEME.verify_batch(batch, &mut rand::rng()).unwrap();
        })
    }
}

/// What blst's `verify` runs, without its threads.
fn their_verification(key: min_pk::PublicKey, message: &[u8], signature: min_pk::Signature) {
    let (key, signature) = (blst_p1_affine::from(key), blst_p2_affine::from(signature));
    let mut pairing = blst::Pairing::new(true, DST);
    let status = pairing.aggregate(&key, false, &signature, false, message, &[]);
    pairing.commit();
    assert!(status == BLST_ERROR::BLST_SUCCESS && pairing.finalverify(None));
}

fn verification() -> Job {
    let signed = Signed::new(1, 1);
    let (key, message, signature) = (&signed.keys[0], &signed.messages[0], &signed.signatures[0]);
    (
        "BLS verification",
        work(move || SCHEME.verify(key, black_box(message), signature).unwrap()),
        work(move || their_verification(signed.their_keys[0], message, signed.their_signatures[0])),
    )
}

/// 64 different messages. blst runs what its `verify_multiple_aggregate_signatures` runs, without its
/// threads. Its weights have the customary 64 bits, and ours 128.
fn batch() -> Job {
    let signed = Signed::new(64, 64);
    let theirs = work(move || {
        let mut pairing = blst::Pairing::new(true, DST);
        for (i, message) in signed.messages.iter().enumerate() {
            let key = &blst_p1_affine::from(signed.their_keys[i]);
            let signature = &blst_p2_affine::from(signed.their_signatures[i]);
            let weight = rand::rng().next_u64().max(1).to_le_bytes();
            let status =
                pairing.mul_n_aggregate(key, false, signature, false, &weight, 64, message, &[]);
            assert_eq!(status, BLST_ERROR::BLST_SUCCESS);
        }
        pairing.commit();
        assert!(pairing.finalverify(None));
    });
    ("BLS batch of 64", signed.our_batch(), theirs)
}

/// blst folds the keys and the signatures by its multi-scalar multiplications, again with 64 bits to
/// our 128, and verifies once.
fn one_message(name: &'static str, count: usize) -> Job {
    let signed = Signed::new(count, 1);
    let theirs = work(move || {
        let mut weights = vec![0; 8 * count];
        rand::rng().fill_bytes(&mut weights);
        let key = signed.their_keys.mult(&weights, 64).to_public_key();
        let signature = signed.their_signatures.mult(&weights, 64).to_signature();
        their_verification(key, &signed.messages[0], signature);
    });
    (name, signed.our_batch(), theirs)
}

/// `blst_p1s_add`. Both sides end with an affine key.
fn sum_of_keys() -> Job {
    let signed = Signed::new(512, 1);
    let ours = move || SCHEME.aggregate_keys(&signed.keys).unwrap();
    let theirs = move || signed.their_keys.add().to_public_key();
    assert_eq!(*ours().to_bytes(), theirs().to_bytes());
    ("aggregate of 512 keys", work(ours), work(theirs))
}
