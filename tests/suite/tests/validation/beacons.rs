//! What drand's evmnet asks of a scheme: another hash, and uncompressed points.

use rand::SeedableRng;
use rand::rngs::StdRng;
use sextic::bls::*;
use sextic::hash::expand_message_xmd;
use sextic::{Bls12_381, Bls24_509, Bn254, DecodeError, G1};
use sextic_suite::fixtures::outside_g2;
use sextic_suite::support::*;
use sha2::{Digest, Sha224, Sha256, Sha384};
use sha3::Keccak256;

type C = Bls12_381;

fn keccak<M: Mode>() -> Scheme<C, MinSig, M> {
    Scheme::new_with_hash::<Keccak256>("KECCAK-256").unwrap()
}

fn secret(index: u8) -> SecretKey<C> {
    SecretKey::key_gen(&[index; 32], b"").unwrap()
}

/// The secret times the hash by Keccak-256, under the tag with this beginning and end.
fn expected(secret: &SecretKey<C>, [kind, mode]: [&str; 2], message: &[u8]) -> G1<C> {
    let dst = format!("BLS_{kind}_BLS12381G1_XMD:KECCAK-256_SSWU_RO_{mode}_");
    let hash = G1::hash_with(|out| expand_message_xmd::<Keccak256>(message, dst.as_bytes(), out));
    hash.unwrap() * secret.as_scalar()
}

fn hashes_with_keccak<M: Mode>(mode: &str) {
    let scheme = keccak::<M>();
    let entries = [1, 2].map(|index| {
        let (secret, message) = (secret(index), [index]);
        let (key, signature) = (scheme.public_key(&secret), scheme.sign(&secret, &message));
        let prefix = &key.to_bytes()[..if mode == "AUG" { 96 } else { 0 }];
        let point = expected(&secret, ["SIG", mode], &[prefix, &message].concat());
        assert_eq!(*signature.point(), point.into());
        assert_eq!(scheme.verify(&key, &message, &signature), Ok(()));
        (key, message, signature)
    });
    let aggregate = Signature::aggregate(entries.iter().map(|entry| &entry.2)).unwrap();
    // The tag alone does not choose the hash.
    let sha2 = Scheme::new().with_dst(scheme.dst()).unwrap();
    for (scheme, verdict) in [(scheme, Ok(())), (sha2, Err(Error::Invalid))] {
        let signed = entries.iter().map(|e| (&e.0, &e.1));
        assert_eq!(scheme.aggregate_verify(signed, &aggregate), verdict);
        let batch = entries.iter().map(|e| (&e.0, &e.1, &e.2));
        let rng = &mut StdRng::seed_from_u64(6);
        assert_eq!(scheme.verify_batch(batch, rng), verdict);
    }
}

#[test]
fn another_hash_reaches_every_operation() {
    hashes_with_keccak::<Nul>("NUL");
    hashes_with_keccak::<Aug>("AUG");
    hashes_with_keccak::<Pop>("POP");

    let (scheme, secret) = (keccak::<Pop>(), secret(1));
    let (key, proof) = (scheme.public_key(&secret), scheme.prove_possession(&secret));
    let point = expected(&secret, ["POP", "POP"], &key.to_bytes());
    assert_eq!(*proof.point(), point.into());
    assert_eq!(scheme.verify_possession(&key, &proof), Ok(()));

    // A new tag keeps the hash.
    let basic = keccak::<Nul>();
    let retagged = scheme.with_dst(basic.dst()).unwrap();
    assert_eq!(retagged.sign(&secret, b"a"), basic.sign(&secret, b"a"));
    let standard = Basic::<C>::new_with_hash::<Sha256>("SHA-256").unwrap();
    let signature = Basic::new().sign(&secret, b"a");
    assert_eq!(standard.sign(&secret, b"a"), signature);
}

#[test]
fn a_short_digest_or_a_bad_name_is_refused() {
    let size = |least, found| Some(Error::DigestSize { least, found });
    let short = Basic::<C>::new_with_hash::<Sha224>("SHA-224");
    assert_eq!(short.err(), size(32, 28));
    let short = Basic::<Bls24_509>::new_with_hash::<Keccak256>("KECCAK-256");
    assert_eq!(short.err(), size(48, 32));
    assert!(Basic::<Bls24_509>::new_with_hash::<Sha384>("SHA-384").is_ok());

    let named = |name: &str| Basic::<C>::new_with_hash::<Keccak256>(name).err();
    for name in ["", "KECCAK_256", "KECCAK 256", "KECCAK–256"] {
        assert_eq!(named(name), Some(Error::HashName), "{name}");
    }
    assert_eq!(named(&"K".repeat(219)), None);
    assert_eq!(named(&"K".repeat(220)), Some(Error::TagLength(256)));
}

#[test]
fn uncompressed_points_are_those_of_blst_and_are_checked() {
    let (scheme, secret) = (Basic::<C>::new(), secret(1));
    let (key, signature) = (scheme.public_key(&secret), scheme.sign(&secret, b"a"));
    let theirs = blst::min_pk::SecretKey::from_bytes(&secret.to_bytes().0).unwrap();
    let their_key = theirs.sk_to_pk().serialize();
    let their_signature = theirs.sign(b"a", scheme.dst(), &[]).serialize();
    assert_eq!(key.to_uncompressed().0, their_key);
    assert_eq!(signature.to_uncompressed().0, their_signature);
    assert_eq!(PublicKey::from_uncompressed(&their_key), Ok(key));
    assert_eq!(
        Signature::from_uncompressed(&their_signature),
        Ok(signature)
    );

    let identity = sextic::G1Affine::<C>::identity().to_uncompressed();
    let (expected, found) = (96, 48);
    let length = DecodeError::Length { expected, found };
    let read = PublicKey::<C>::from_uncompressed;
    assert_eq!(read(&identity), Err(Error::IdentityKey));
    assert_eq!(read(&key.to_bytes()), Err(length.into()));
    let stray = Signature::<C>::from_uncompressed(&outside_g2::<C>().to_uncompressed());
    assert_eq!(stray, Err(DecodeError::NotInSubgroup.into()));
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn a_beacon_of_evmnet_verifies_as_published() {
    let beacon = read_json(&public_path("drand-evmnet/round_1000.json"));
    let bytes = |name: &str| hex::decode(beacon[name].as_str().unwrap()).unwrap();
    let scheme = Basic::<Bn254, MinSig>::new_with_hash::<Keccak256>("KECCAK-256").unwrap();
    assert_eq!(scheme.dst(), beacon["dst"].as_str().unwrap().as_bytes());
    let key = PublicKey::<Bn254, MinSig>::from_uncompressed(&bytes("public_key")).unwrap();
    let signature = Signature::<Bn254, MinSig>::from_uncompressed(&bytes("signature")).unwrap();
    assert_eq!(*key.to_uncompressed(), bytes("public_key"));
    assert_eq!(*signature.to_uncompressed(), bytes("signature"));

    let verify = |round: u64| {
        let message = Keccak256::digest(round.to_be_bytes());
        scheme.verify(&key, &message, &signature)
    };
    let round = beacon["round"].as_u64().unwrap();
    assert_eq!(verify(round), Ok(()));
    assert_eq!(verify(round + 1), Err(Error::Invalid));
}
