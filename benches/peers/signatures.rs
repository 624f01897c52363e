//! Hashing and BLS verification, to be timed.

use std::hint::black_box;

use blst::{BLST_ERROR, blst_p1_affine, blst_p2_affine};
use rand::Rng;
use sextic::bls::{ProofOfPossession, SecretKey};
use sextic::{Bls12_381, Curve, G1, G2};

use super::{Work, work};

const DST: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

/// The hash of a 32-byte message to each group.
pub fn hash_entries<C: Curve>() -> Vec<(&'static str, Work<'static>)> {
    vec![
        ("g1_hash", work(|| G1::<C>::hash(black_box(&[7; 32]), DST))),
        ("g2_hash", work(|| G2::<C>::hash(black_box(&[7; 32]), DST))),
    ]
}

/// One verification, and a batch of 64 different messages, in Ethereum's ciphersuite: the name, our
/// work, and blst's.
///
/// On both sides the keys and signatures are already decoded and checked. blst runs what its
/// `verify` and `verify_multiple_aggregate_signatures` run, without their threads. Its weights have
/// the customary 64 bits, and ours 128.
pub fn beside_blst() -> Vec<(&'static str, Work<'static>, Work<'static>)> {
    let scheme = ProofOfPossession::<Bls12_381>::new();
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for i in 0..64 {
        let (secret, message) = (SecretKey::key_gen(&[i; 32], &[]).unwrap(), [!i; 32]);
        let (key, signature) = (scheme.public_key(&secret), scheme.sign(&secret, &message));
        ours.push((key, message, signature));
        let key = blst::min_pk::PublicKey::from_bytes(&key.to_bytes()).unwrap();
        let signature = blst::min_pk::Signature::from_bytes(&signature.to_bytes()).unwrap();
        theirs.push((
            blst_p1_affine::from(key),
            message,
            blst_p2_affine::from(signature),
        ));
    }
    let (our_first, their_first) = (ours[0], theirs[0]);

    let our_single = work(move || {
        let (key, message, signature) = black_box(&our_first);
        scheme.verify(key, message, signature).unwrap();
    });
    let their_single = work(move || {
        let (key, message, signature) = black_box(&their_first);
        let mut pairing = blst::Pairing::new(true, DST);
        let status = pairing.aggregate(key, false, signature, false, message, &[]);
        pairing.commit();
        assert!(status == BLST_ERROR::BLST_SUCCESS && pairing.finalverify(None));
    });
    let our_batch = work(move || {
        let batch = ours
            .iter()
            .map(|(key, message, signature)| (key, message, signature));
        scheme.verify_batch(batch, &mut rand::rng()).unwrap();
    });
    let their_batch = work(move || {
        let mut pairing = blst::Pairing::new(true, DST);
        for (key, message, signature) in &theirs {
            let weight = rand::rng().next_u64().max(1).to_le_bytes();
            let status =
                pairing.mul_n_aggregate(key, false, signature, false, &weight, 64, message, &[]);
            assert_eq!(status, BLST_ERROR::BLST_SUCCESS);
        }
        pairing.commit();
        assert!(pairing.finalverify(None));
    });
    vec![
        ("BLS verification", our_single, their_single),
        ("BLS batch of 64", our_batch, their_batch),
    ]
}
