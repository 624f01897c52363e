//! BLS signatures and their threshold form, with keys in G1.

use std::hint::black_box as opaque;
use std::iter::zip;

use sextic::bls::{
    Aggregate, Commitments, MinPk, ProofOfPossession, PublicKey, SecretKey, Signature,
};
use sextic::{Curve, G1Affine, G2, G2Affine, Scalar};

use crate::table::{Sweep, each};

/// A key, a message, and the key's signature of it.
pub type Signed<C> = (PublicKey<C>, [u8; 32], Signature<C>);

/// `count` entries by different keys, on `messages` different messages.
pub fn signed<C: Curve>(count: usize, messages: usize) -> Vec<Signed<C>> {
    let scheme = ProofOfPossession::<C>::new();
    each(0..count, |i| {
        let (secret, message) = (secret(i), [(i % messages) as u8; 32]);
        (
            scheme.public_key(&secret),
            message,
            scheme.sign(&secret, &message),
        )
    })
}

/// The entries as `verify_batch` takes them.
pub fn batch<C: Curve>(
    signed: &[Signed<C>],
) -> impl Iterator<Item = (&PublicKey<C>, &[u8; 32], &Signature<C>)> {
    signed
        .iter()
        .map(|(key, message, signature)| (key, message, signature))
}

fn secret<C: Curve>(index: usize) -> SecretKey<C> {
    SecretKey::key_gen(&[1; 32], &index.to_le_bytes()).unwrap()
}

pub fn rows<C: Curve>(sweep: &mut Sweep) {
    let (scheme, key) = (&ProofOfPossession::<C>::new(), &secret::<C>(0));
    let (distinct, alike) = (signed::<C>(16, 16), signed::<C>(256, 1));
    let by_loop = |signed| batch(signed).for_each(|(k, m, s)| scheme.verify(k, m, s).unwrap());
    let (public, proof) = (&scheme.public_key(key), &scheme.prove_possession(key));
    against_words!(sweep, "public_key" => scheme.public_key(opaque(key)));
    against_words!(sweep, "sign" => scheme.sign(opaque(key), b"message"));
    against_words!(sweep, "prove_possession" => scheme.prove_possession(opaque(key)));
    against_words!(sweep, "verify" => by_loop(&distinct[..1]));
    row!(sweep, "verify_possession" => scheme.verify_possession(public, proof).unwrap(), "verify" => by_loop(&distinct[..1]));
    let sum =
        |signed: &[Signed<C>]| Signature::aggregate(signed.iter().map(|entry| &entry.2)).unwrap();
    for n in [1, 2, 3, 4, 16] {
        let (distinct, alike) = (&distinct[..n], &alike[..n]);
        let in_batch = |signed| {
            scheme
                .verify_batch(batch(signed), &mut rand::rng())
                .unwrap()
        };
        row!(sweep, "verify_batch, {n}" => in_batch(distinct), "a loop" => by_loop(distinct));
        row!(sweep, "verify_batch on one message, {n}" => in_batch(alike), "a loop" => by_loop(alike));
        let (claims, all) = (each(distinct, |entry| (&entry.0, &entry.1)), &sum(distinct));
        row!(sweep, "aggregate_verify, {n}" => scheme.aggregate_verify(claims.iter().copied(), all).unwrap(),
            "a loop" => by_loop(distinct));
        let (keys, all) = (each(alike, |entry| entry.0), &sum(alike));
        row!(sweep, "fast_aggregate_verify, {n}" => scheme.fast_aggregate_verify(&keys, &alike[0].1, all).unwrap(),
            "a loop" => by_loop(alike));
    }
    for n in [2, 16, 25, 57, 256] {
        let (signed, keys) = (&alike[..n], &each(&alike[..n], |entry| entry.0));
        row!(sweep, "Signature::aggregate, {n}" => sum(signed), "Aggregate" => {
            let mut sum = Aggregate::new();
            signed.iter().for_each(|entry| sum.add(&entry.2));
            sum.to_signature()
        });
        row!(sweep, "aggregate_keys, {n}" => scheme.aggregate_keys(keys),
            "a loop" => G1Affine::<C>::from(keys.iter().fold(sextic::G1::identity(), |sum, key| sum + key.point())));
    }
    [1, 2, 4, 16, 64]
        .into_iter()
        .for_each(|n| threshold::<C>(sweep, n));
}

/// A secret in `n` shares, all of which are needed.
fn threshold<C: Curve>(sweep: &mut Sweep, n: usize) {
    let (scheme, key) = (&ProofOfPossession::<C>::new(), &secret::<C>(0));
    let split = || {
        scheme
            .split(key, n, 1..=n as u64, &mut rand::rng())
            .unwrap()
    };
    let (commitments, secrets) = &split();
    let shares = &each(secrets, |share| {
        scheme.sign_share(share, &commitments.public_key(), b"message")
    });
    against_words!(sweep, "split, {n}" => split());
    against_words!(sweep, "share_key, {n}" => commitments.share_key(opaque(1000)));
    row!(sweep, "Commitments::verify_share_batch, {n}" => commitments.verify_share_batch(secrets, &mut rand::rng()).unwrap(),
        "a loop" => secrets.iter().for_each(|share| commitments.verify_share(share).unwrap()));
    row!(sweep, "verify_share_batch, {n}" => scheme.verify_share_batch(commitments, b"message", shares, &mut rand::rng()).unwrap(),
        "a loop" => shares.iter().for_each(|share| scheme.verify_share(commitments, b"message", share).unwrap()));
    let with_ids = &each(shares, |share| {
        (Scalar::from(share.index()), *share.signature())
    });
    let weights = &bench_support::scalars::<C>(n);
    let by_loop = || {
        G2Affine::<C>::from(
            zip(shares, weights)
                .map(|(share, w)| share.signature().point() * w)
                .sum::<G2<C>>(),
        )
    };
    row!(sweep, "combine, {n}" => Signature::combine(n, shares).unwrap(), "a loop with known weights" => by_loop());
    row!(sweep, "interpolate, {n}" => Signature::interpolate(with_ids).unwrap(), "a loop with known weights" => by_loop());
    let (bytes, mut cbor) = (&commitments.to_bytes(), Vec::new());
    ciborium::into_writer(commitments, &mut cbor).unwrap();
    row!(sweep, "Commitments by serde, {n}" => ciborium::from_reader::<Commitments<C, MinPk>, _>(&*cbor).unwrap(),
        "from_bytes" => Commitments::<C, MinPk>::from_bytes(bytes).unwrap());
}
