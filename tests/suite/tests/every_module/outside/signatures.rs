//! BLS signatures on BLS12-381 against blst and Ethereum's vectors.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::Value;
use sextic::Bls12_381;
use sextic::bls::*;
use sextic_suite::support::*;

type C = Bls12_381;

fn rng() -> StdRng {
    StdRng::seed_from_u64(6)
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
