//! BLS signatures on BLS12-381 against blst and Ethereum's vectors; and what the schemes refuse.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::Value;
use sextic::bls::*;
use sextic::{Bls12_381, DecodeError, G1Affine, G2, G2Affine, Scalar};

use crate::support::*;

type C = Bls12_381;

fn rng() -> StdRng {
    StdRng::seed_from_u64(6)
}

fn secret(index: u8) -> SecretKey<C> {
    SecretKey::key_gen(&[index; 32], b"").unwrap()
}

macro_rules! equals_blst {
    ($test:ident, $variant:ty, $theirs:ident, $group:literal) => {
        #[test]
        fn $test() {
            let bytes = |len| prop::collection::vec(any::<u8>(), len);
            let inputs = (bytes(32..100), bytes(0..40), bytes(0..100));
            check(12, inputs, |(material, info, message)| {
                let theirs = blst::$theirs::SecretKey::key_gen_v5(&material, &message, &info);
                let ours = SecretKey::<C>::key_gen_with_salt(&material, &message, &info);
                assert_eq!(ours.unwrap().to_bytes().0, theirs.unwrap().to_bytes());
                let theirs = blst::$theirs::SecretKey::key_gen(&material, &info).unwrap();
                let ours = SecretKey::<C>::key_gen(&material, &info).unwrap();
                assert_eq!(
                    SecretKey::from_bytes(&theirs.to_bytes()).as_ref(),
                    Ok(&ours)
                );

                let (key, key_bytes) =
                    (ours.public_key::<$variant>(), theirs.sk_to_pk().compress());
                assert_eq!(key.to_bytes().0, key_bytes);
                let sign = |prefix: &str, mode: &str, augment: &[u8], message: &[u8]| {
                    let dst = format!(
                        "BLS_{prefix}_BLS12381{}_XMD:SHA-256_SSWU_RO_{mode}_",
                        $group
                    );
                    theirs.sign(message, dst.as_bytes(), augment).compress()
                };
                let pop = ProofOfPossession::<C, $variant>::new();
                let proof = pop.prove_possession(&ours);
                assert_eq!(proof.to_bytes().0, sign("POP", "POP", &[], &key_bytes));
                assert_eq!(pop.verify_possession(&key, &proof), Ok(()));

                let (basic, augmented) = (Basic::<C, $variant>::new(), Augmented::new());
                let signatures = [
                    basic.sign(&ours, &message),
                    augmented.sign(&ours, &message),
                    pop.sign(&ours, &message),
                ];
                let expected = [("NUL", &[][..]), ("AUG", &key_bytes), ("POP", &[])];
                for (index, (mode, augment)) in expected.into_iter().enumerate() {
                    let signature = &signatures[index];
                    assert_eq!(signature.to_bytes().0, sign("SIG", mode, augment, &message));
                    let mut verdicts = [Err(Error::Invalid); 3];
                    verdicts[index] = Ok(());
                    let found = [
                        basic.verify(&key, &message, signature),
                        augmented.verify(&key, &message, signature),
                        pop.verify(&key, &message, signature),
                    ];
                    assert_eq!(found, verdicts);
                }

                let custom = basic.with_dst(&material).unwrap().sign(&ours, &message);
                let expected = theirs.sign(&message, &material, &[]).compress();
                assert_eq!(custom.to_bytes().0, expected);
            });
        }
    };
}

equals_blst!(short_keys_equal_blst, MinPk, min_pk, "G2");
equals_blst!(short_signatures_equal_blst, MinSig, min_sig, "G1");

type Entry<V> = (PublicKey<C, V>, [u8; 1], Signature<C, V>);

/// A signature of each message, each by another key.
fn signed<V: Variant, M: Mode>(scheme: &Scheme<C, V, M>, messages: &[u8]) -> Vec<Entry<V>> {
    let entry = |(index, &message): (u8, &u8)| {
        let secret = secret(index);
        (
            secret.public_key(),
            [message],
            scheme.sign(&secret, &[message]),
        )
    };
    (0..).zip(messages).map(entry).collect()
}

/// The verdicts on the entries' aggregate, and on them as a batch.
fn verdicts<V: Variant, M: Mode>(
    scheme: &Scheme<C, V, M>,
    entries: &[Entry<V>],
) -> [Result<(), Error>; 2] {
    let aggregate = Signature::aggregate(entries.iter().map(|entry| &entry.2));
    let aggregate = aggregate.unwrap_or(Signature::from_point(Default::default()));
    [
        scheme.aggregate_verify(entries.iter().map(|e| (&e.0, &e.1)), &aggregate),
        scheme.verify_batch(entries.iter().map(|e| (&e.0, &e.1, &e.2)), &mut rng()),
    ]
}

fn every_entry_counts<V: Variant, M: Mode>(scheme: Scheme<C, V, M>, messages: &[u8]) {
    let entries = signed(&scheme, messages);
    for len in 0..=entries.len() {
        let expected = if len == 0 { Err(Error::Empty) } else { Ok(()) };
        assert_eq!(verdicts(&scheme, &entries[..len]), [expected; 2]);
    }
    on_each_backend(|_| assert_eq!(verdicts(&scheme, &entries), [Ok(()); 2]));
    for index in 0..entries.len() {
        let (mut wrong, next) = (entries.clone(), (index + 1) % entries.len());
        match index % 3 {
            0 => wrong[index].0 = secret(99).public_key(),
            1 => wrong[index].1 = [99],
            _ => wrong[index].2 = entries[next].2,
        }
        assert_eq!(verdicts(&scheme, &wrong), [Err(Error::Invalid); 2]);

        // Two swapped signatures have the right sum. Only the weights tell.
        wrong.clone_from(&entries);
        (wrong[index].2, wrong[next].2) = (entries[next].2, entries[index].2);
        assert_eq!(verdicts(&scheme, &wrong), [Ok(()), Err(Error::Invalid)]);
    }
}

#[test]
fn aggregates_and_batches_check_every_entry() {
    every_entry_counts(Basic::<C>::new(), &[9, 8, 7, 6, 5, 4, 3, 2, 1]);
    every_entry_counts(Augmented::<C, MinSig>::new(), &[1, 1, 2, 1]);
    every_entry_counts(ProofOfPossession::<C>::new(), &[1, 1, 2, 1, 3, 2]);
}

#[test]
fn each_scheme_stops_a_rogue_key() {
    // With the key g·x − victim, one signature by x looks like an aggregate with the victim's.
    let (victim, x) = (secret(0).public_key::<MinPk>(), secret(1));
    let rogue = G1Affine::generator() * x.as_scalar() - victim.point();
    let rogue = PublicKey::from_point(rogue.into()).unwrap();
    let both = [(&victim, b"m"), (&rogue, b"m")];

    let (basic, augmented) = (Basic::new(), Augmented::new());
    let repeated = Error::RepeatedMessage {
        first: 0,
        second: 1,
    };
    assert_eq!(
        basic.aggregate_verify(both, &basic.sign(&x, b"m")),
        Err(repeated)
    );
    assert_eq!(
        augmented.aggregate_verify(both, &augmented.sign(&x, b"m")),
        Err(Error::Invalid)
    );
    let pop = ProofOfPossession::new();
    assert_eq!(pop.aggregate_verify(both, &pop.sign(&x, b"m")), Ok(()));
    assert_eq!(
        pop.verify_possession(&rogue, &pop.prove_possession(&x)),
        Err(Error::Invalid)
    );

    // Nor is a signature of the key's bytes a proof.
    let key = x.public_key::<MinPk>();
    let proof = Proof::from_point(*pop.sign(&x, &key.to_bytes()).point());
    assert_eq!(pop.verify_possession(&key, &proof), Err(Error::Invalid));
}

#[test]
fn repeated_messages_are_found_anywhere_and_only_matter_in_aggregates() {
    let basic = Basic::<C>::new();
    let repeated = Error::RepeatedMessage {
        first: 1,
        second: 3,
    };
    assert_eq!(
        verdicts(&basic, &signed(&basic, &[5, 3, 4, 3])),
        [Err(repeated), Ok(())]
    );
}

#[test]
fn keys_that_cancel_are_refused() {
    let (pop, key) = (
        ProofOfPossession::<C>::new(),
        secret(0).public_key::<MinPk>(),
    );
    let opposite = PublicKey::from_point(-key.point()).unwrap();
    let nothing = Signature::from_point(G2Affine::identity());
    let refused = Err(Error::IdentityKey);
    assert_eq!(
        pop.fast_aggregate_verify([&key, &opposite], b"m", &nothing),
        refused
    );
    assert_eq!(
        pop.aggregate_verify([(&key, b"m"), (&opposite, b"m")], &nothing),
        refused
    );
    assert_eq!(
        pop.fast_aggregate_verify([], b"m", &nothing),
        Err(Error::Empty)
    );
    assert_eq!(pop.verify(&key, b"m", &nothing), Err(Error::Invalid));
    assert_eq!(Signature::<C>::aggregate([]), Err(Error::Empty));
}

#[test]
fn bad_keys_and_tags_name_the_cause() {
    let secret_error = |bytes: &[u8]| SecretKey::<C>::from_bytes(bytes).unwrap_err();
    assert_eq!(secret_error(&[0; 32]), Error::ZeroKey);
    assert_eq!(secret_error(&[0xff; 32]), DecodeError::NotReduced.into());
    assert!(matches!(
        secret_error(&[1; 31]),
        Error::Decode(DecodeError::Length { .. })
    ));
    let short = Err(Error::ShortKeyMaterial(31));
    assert_eq!(SecretKey::<C>::key_gen(&[1; 31], b""), short);
    assert_eq!(SecretKey::<C>::key_gen_with_salt(&[1; 31], b"", b""), short);

    let identity = G1Affine::<C>::identity();
    assert_eq!(
        PublicKey::<C>::from_bytes(&identity.to_compressed()),
        Err(Error::IdentityKey)
    );
    assert_eq!(
        identity.to_string().parse::<PublicKey<C>>(),
        Err(Error::IdentityKey)
    );
    // (0, 2) has order 3.
    let mut small = [0; 48];
    small[0] = 0x80;
    let outside = Error::Decode(DecodeError::NotInSubgroup);
    assert_eq!(PublicKey::<C>::from_bytes(&small), Err(outside));
    assert_eq!(Signature::<C, MinSig>::from_bytes(&small), Err(outside));
    assert_eq!(Proof::<C, MinSig>::from_bytes(&small), Err(outside));

    let pop = ProofOfPossession::<C>::new();
    assert_eq!(pop.with_dst(b"").unwrap_err(), Error::TagLength(0));
    assert_eq!(
        pop.with_proof_dst(&[1; 256]).unwrap_err(),
        Error::TagLength(256)
    );
    assert_eq!(pop.with_dst(&[1; 255]).unwrap().dst(), [1; 255]);
    assert_eq!(pop.with_proof_dst(pop.dst()).unwrap_err(), Error::EqualTags);
    let (secret, custom) = (secret(0), pop.with_proof_dst(b"proofs").unwrap());
    let expected = G2::hash(&pop.public_key(&secret).to_bytes(), b"proofs") * secret.as_scalar();
    assert_eq!(*custom.prove_possession(&secret).point(), expected.into());
}

#[test]
fn secrets_are_not_printed_and_public_values_are() {
    let secret = SecretKey::from_scalar(&Scalar::<C>::from(0xabcdef)).unwrap();
    assert_eq!(format!("{secret:?}"), "SecretKey { .. }");
    assert!(!format!("{:?}", secret.to_bytes()).contains("abcdef"));
    assert_ne!(
        SecretKey::<C>::random(&mut rng()),
        SecretKey::random(&mut StdRng::seed_from_u64(7))
    );

    let key = secret.public_key::<MinPk>();
    assert_eq!(
        key.to_string(),
        format!("0x{}", hex::encode(key.to_bytes()))
    );
    assert_eq!(key.to_string().parse(), Ok(key));
    #[cfg(feature = "serde")]
    {
        let read = serde_json::from_value::<PublicKey<C>>;
        assert_eq!(read(serde_json::json!(key)).unwrap(), key);
        let error = read(serde_json::json!(G1Affine::<C>::identity())).unwrap_err();
        assert_eq!(error.to_string(), Error::IdentityKey.to_string());
    }
}

fn parse<T: std::str::FromStr<Err = Error>>(value: &Value) -> Result<T, Error> {
    value.as_str().unwrap().parse()
}

fn parse_all<T: std::str::FromStr<Err = Error>>(list: &Value) -> Result<Vec<T>, Error> {
    list.as_array().unwrap().iter().map(parse).collect()
}

fn message(value: &Value) -> Vec<u8> {
    hex::decode(&value.as_str().unwrap()[2..]).unwrap()
}

/// Runs a verification of Ethereum's suite.
fn ethereum(kind: &str, input: &Value) -> Result<(), Error> {
    let scheme = ProofOfPossession::<C>::new();
    let (keys, signature) = (
        || parse_all(&input["pubkeys"]),
        || parse(&input["signature"]),
    );
    let messages = || Vec::from_iter(input["messages"].as_array().unwrap().iter().map(message));
    let message = || message(&input["message"]);
    match kind {
        "verify" => scheme.verify(&parse(&input["pubkey"])?, &message(), &signature()?),
        "fast_aggregate_verify" => {
            scheme.fast_aggregate_verify(&keys()?, &message(), &signature()?)
        }
        "aggregate_verify" => {
            scheme.aggregate_verify(keys()?.iter().zip(&messages()), &signature()?)
        }
        _ => {
            let (keys, messages, signatures) =
                (keys()?, messages(), parse_all(&input["signatures"])?);
            let batch = (0..keys.len()).map(|i| (&keys[i], &messages[i], &signatures[i]));
            scheme.verify_batch(batch, &mut rng())
        }
    }
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn ethereum_vectors() {
    for (kind, count) in [
        ("aggregate", 6),
        ("verify", 29),
        ("fast_aggregate_verify", 12),
        ("aggregate_verify", 5),
        ("batch_verify", 4),
    ] {
        let folder = std::fs::read_dir(public_path(&format!("eth-bls-signatures/{kind}"))).unwrap();
        let paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        assert_eq!(paths.len(), count);
        for path in paths {
            let case = read_json(path.to_str().unwrap());
            let found: Value = if kind == "aggregate" {
                let aggregate = Signature::<C>::aggregate(&parse_all(&case["input"]).unwrap());
                aggregate.ok().map(|sum| sum.to_string()).into()
            } else {
                ethereum(kind, &case["input"]).is_ok().into()
            };
            assert_eq!(found, case["output"], "{path:?}");
        }
    }
}
