//! Signatures against blst, and the cases in which Ethereum has its own rule.

use blst::BLST_ERROR::BLST_SUCCESS;
use blst::min_pk;
use ethereum_support::lighthouse::DST;
use ethereum_support::trapdoor::{Scalar, noise};
use proptest::prelude::*;
use sextic_ethereum::Cause;
use sextic_ethereum::bls::*;

use crate::support::*;

const NO_SIGNATURE: [u8; 96] = compressed(0xc0, 0);

fn signer(secret: Scalar, message: &[u8]) -> ([u8; 48], [u8; 96]) {
    let secret = secret.to_be_bytes();
    (sk_to_pk(&secret).unwrap(), sign(&secret, message).unwrap())
}

#[test]
fn keys_and_signatures_equal_blsts() {
    check(8, any::<(u64, Vec<u8>)>(), |(seed, message)| {
        let secret = noise(seed, 1)[0];
        let (key, signature) = signer(secret, &message);
        let theirs = min_pk::SecretKey::from_bytes(&secret.to_be_bytes()).unwrap();
        assert_eq!(key, theirs.sk_to_pk().compress());
        assert_eq!(signature, theirs.sign(&message, DST, &[]).compress());
        assert_eq!(key_validate(&key), Ok(()));
        finds(verify(&key, &message, &signature), true);
        finds(verify(&key, b"another message", &signature), false);
    });
}

#[test]
fn a_forgery_is_an_error() {
    let (key, forged) = (signer(5.into(), b"m").0, signer(7.into(), b"m").1);
    for outcome in [
        verify(&key, b"m", &forged),
        aggregate_verify(&[key], &[b"m"], &forged),
        fast_aggregate_verify(&[key], b"m", &forged),
        eth_fast_aggregate_verify(&[key], b"m", &forged),
    ] {
        assert_eq!(outcome.unwrap_err().cause, Cause::InvalidSignature);
        refuses(
            outcome,
            "signature: it does not match the keys and messages",
        );
    }
}

#[test]
fn keys_that_cancel() {
    let [(key, first), (opposite, second)] = [1, -1].map(|sign| {
        let secret = Scalar::from(5);
        signer(if sign > 0 { secret } else { -secret }, b"m")
    });
    let (other, third) = signer(7.into(), b"n");
    assert_eq!(aggregate(&[first, second]), Ok(NO_SIGNATURE));
    assert_eq!(eth_aggregate_pubkeys(&[key, opposite]), Ok(INFINITY));
    assert_eq!(eth_aggregate_pubkeys(&[key, other, opposite]), Ok(other));
    finds(
        fast_aggregate_verify(&[key, opposite], b"m", &NO_SIGNATURE),
        false,
    );
    finds(
        eth_fast_aggregate_verify(&[key, opposite], b"m", &NO_SIGNATURE),
        false,
    );
    finds(
        fast_aggregate_verify(&[key, opposite, other], b"n", &third),
        true,
    );

    let (keys, messages) = ([key, opposite, other], [&b"m"[..], b"m", b"n"]);
    finds(aggregate_verify(&keys, &messages, &third), true);
    finds(aggregate_verify(&keys, &messages, &first), false);
    finds(
        aggregate_verify(&keys[..2], &messages[..2], &NO_SIGNATURE),
        true,
    );
    finds(aggregate_verify(&keys[..2], &messages[..2], &third), false);
    let keys = keys.map(|key| min_pk::PublicKey::key_validate(&key).unwrap());
    let signature = min_pk::Signature::from_bytes(&third).unwrap();
    let theirs = signature.aggregate_verify(true, &messages, DST, &keys.each_ref(), true);
    assert_eq!(theirs, BLST_SUCCESS);
}

#[test]
fn no_keys() {
    let (empty, signature) = ("pubkeys: the list is empty", signer(7.into(), b"m").1);
    finds(eth_fast_aggregate_verify(NONE, b"m", &NO_SIGNATURE), true);
    refuses(eth_fast_aggregate_verify(NONE, b"m", &signature), empty);
    refuses(
        eth_fast_aggregate_verify(NONE, b"m", &NO_SIGNATURE[..95]),
        empty,
    );
    refuses(eth_fast_aggregate_verify(NONE, b"m", &[0; 96]), empty);
    refuses(fast_aggregate_verify(NONE, b"m", &NO_SIGNATURE), empty);
    refuses(aggregate_verify(NONE, NONE, &NO_SIGNATURE), empty);
    refuses(eth_aggregate_pubkeys(NONE), empty);
    refuses(aggregate(NONE), "signatures: the list is empty");
}

#[test]
fn errors_name_the_place() {
    let (key, signature) = signer(7.into(), b"m");
    refuses(sign(&[0; 32], b"m"), "privkey: the secret key is zero");
    refuses(
        sk_to_pk(&[0xff; 32]),
        "privkey: an integer is not below its modulus",
    );
    refuses(key_validate(&INFINITY), "pubkey: the point is at infinity");
    refuses(
        verify(&INFINITY, b"m", &NO_SIGNATURE),
        "pubkey: the point is at infinity",
    );
    let message = "pubkeys[1]: the point is at infinity";
    refuses(eth_aggregate_pubkeys(&[key, INFINITY]), message);
    refuses(
        eth_fast_aggregate_verify(&[key, INFINITY], b"m", &signature),
        message,
    );
    refuses(
        aggregate_verify(&[key], NONE, &signature),
        "messages: expected 1 entries, found 0",
    );
    refuses(
        aggregate(&[&signature[..], &key]),
        "signatures[1]: expected 96 bytes, found 48",
    );

    let stray = aggregate(&[signature, compressed(0x80, 2)]).unwrap();
    let message = "signature: the element is not in the subgroup of prime order";
    refuses(verify(&key, b"m", &stray), message);
    refuses(fast_aggregate_verify(&[key], b"m", &stray), message);
    refuses(aggregate_verify(&[key], &[b"m"], &stray), message);
}
