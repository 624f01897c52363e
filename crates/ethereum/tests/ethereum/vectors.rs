//! Other people's vectors, in the folder that `SEXTIC_VECTORS` names.

use std::fs;
use std::path::{Path, PathBuf};

use ethereum_support::peers::PRECOMPILES;
use ethereum_support::verdict;
use sextic::prelude::Field as _;
use sextic_ethereum::kzg::{CellsAndProofs, Settings};
use sextic_ethereum::{Cause, DecodeError, Error, bls, precompile};
use yaml_rust2::{Yaml, YamlLoader};

fn path(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("SEXTIC_VECTORS").expect("SEXTIC_VECTORS is not set")).join(name)
}

/// JSON is YAML too.
fn read(path: &Path) -> Yaml {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    YamlLoader::load_from_str(&text).unwrap().remove(0)
}

fn bytes(value: &Yaml) -> Vec<u8> {
    hex::decode(value.as_str().unwrap().trim_start_matches("0x")).unwrap()
}

fn list(value: &Yaml) -> Vec<Vec<u8>> {
    value.as_vec().unwrap().iter().map(bytes).collect()
}

fn text(bytes: impl AsRef<[u8]>) -> Yaml {
    Yaml::String(format!("0x{}", hex::encode(bytes)))
}

fn texts(list: &[impl AsRef<[u8]>]) -> Yaml {
    Yaml::Array(list.iter().map(text).collect())
}

/// Runs each file in each subfolder, and counts them. `output` gets the subfolder's name and the input.
fn run(folder: &str, output: &dyn Fn(&str, &Yaml) -> Yaml) -> usize {
    let entries = |folder: &Path| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let mut count = 0;
    for kind in entries(&path(folder)).filter(|kind| kind.is_dir()) {
        for file in entries(&kind) {
            let (case, kind) = (read(&file), kind.file_name().unwrap().to_str().unwrap());
            assert!(output(kind, &case["input"]) == case["output"], "{file:?}");
            count += 1;
        }
    }
    count
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn precompiles() {
    let files: [&[&str]; 10] = [
        &["bn256Add"],
        &["bn256ScalarMul"],
        &["bn256Pairing"],
        &["add_G1", "fail-add_G1"],
        &["add_G2", "fail-add_G2"],
        &["mul_G1", "fail-mul_G1", "msm_G1", "fail-msm_G1"],
        &["mul_G2", "fail-mul_G2", "multiexp_G2", "fail-msm_G2"],
        &["pairing_check", "fail-pairing_check"],
        &["map_fp_to_G1", "fail-map_fp_to_G1"],
        &["map_fp2_to_G2", "fail-map_fp2_to_G2"],
    ];
    let mut count = 0;
    for (precompile, names) in PRECOMPILES.iter().zip(files) {
        let file = |name: &&str| match name.starts_with("bn256") {
            true => read(&path(&format!("eip196-197/{name}.json"))),
            false => read(&path(&format!("eip2537/{name}_bls.json"))),
        };
        for case in names.iter().flat_map(file) {
            let (outcome, name) = ((precompile.ours)(&bytes(&case["Input"])), &case["Name"]);
            count += 1;
            let Some(expected) = case["ExpectedError"].as_str() else {
                assert_eq!(outcome, Ok(bytes(&case["Expected"])), "{name:?}");
                continue;
            };
            let cause = match outcome.unwrap_err().cause {
                Cause::Decode(DecodeError::NotReduced) if expected.contains("top") => "top bytes",
                Cause::Decode(DecodeError::NotReduced) => "encoding",
                Cause::Decode(DecodeError::NotOnCurve) => "not on curve",
                Cause::Decode(DecodeError::NotInSubgroup) => "subgroup",
                _ => "length",
            };
            assert!(
                expected.contains(cause),
                "{name:?}: {cause}, not {expected}"
            );
        }
    }
    assert_eq!(count, 49 + 189);
}

fn kzg_output(settings: &Settings, kind: &str, input: &Yaml) -> Result<Yaml, Error> {
    let (one, many) = (|key| bytes(&input[key]), |key| list(&input[key]));
    let indices = || {
        let list = input["cell_indices"].as_vec().unwrap().iter();
        Vec::from_iter(list.map(|index| index.as_i64().unwrap() as u64))
    };
    let judged = |outcome| verdict(outcome).map_or(Yaml::Null, Yaml::Boolean);
    let both = |(cells, proofs): CellsAndProofs| Yaml::Array(vec![texts(&cells), texts(&proofs)]);
    Ok(match kind {
        "blob_to_kzg_commitment" => text(settings.blob_to_kzg_commitment(&one("blob"))?),
        "compute_kzg_proof" => {
            let (proof, y) = settings.compute_kzg_proof(&one("blob"), &one("z"))?;
            texts(&[&proof[..], &y])
        }
        "compute_blob_kzg_proof" => {
            text(settings.compute_blob_kzg_proof(&one("blob"), &one("commitment"))?)
        }
        "compute_cells" => texts(&settings.compute_cells(&one("blob"))?),
        "compute_cells_and_kzg_proofs" => {
            both(settings.compute_cells_and_kzg_proofs(&one("blob"))?)
        }
        "recover_cells_and_kzg_proofs" => {
            both(settings.recover_cells_and_kzg_proofs(&indices(), &many("cells"))?)
        }
        "verify_kzg_proof" => {
            let [commitment, z, y, proof] = ["commitment", "z", "y", "proof"].map(one);
            judged(settings.verify_kzg_proof(&commitment, &z, &y, &proof))
        }
        "verify_blob_kzg_proof" => {
            let [blob, commitment, proof] = ["blob", "commitment", "proof"].map(one);
            judged(settings.verify_blob_kzg_proof(&blob, &commitment, &proof))
        }
        "verify_blob_kzg_proof_batch" => {
            let [blobs, commitments, proofs] = ["blobs", "commitments", "proofs"].map(many);
            judged(settings.verify_blob_kzg_proof_batch(&blobs, &commitments, &proofs))
        }
        "verify_cell_kzg_proof_batch" => {
            let [commitments, cells, proofs] = ["commitments", "cells", "proofs"].map(many);
            let outcome =
                settings.verify_cell_kzg_proof_batch(&commitments, &indices(), &cells, &proofs);
            judged(outcome)
        }
        _ => panic!("no function is named {kind}"),
    })
}

/// The folder may hold more of c-kzg's cases than the 31 that it must.
#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn kzg() {
    let text = fs::read_to_string(path("kzg/trusted_setup.txt")).unwrap();
    let settings = Settings::from_text(&text).unwrap();
    let count = run("kzg", &|kind, input| {
        kzg_output(&settings, kind, input).unwrap_or(Yaml::Null)
    });
    println!("{count} cases");
    assert!(count >= 31);
}

/// The hash to G2 as a contract takes it: two maps and a sum.
fn hash_to_g2(message: &str) -> Yaml {
    use sextic::field::PrimeField;
    type Fp = <sextic::curves::OnCurve<sextic::Bls12_381> as sextic::curves::Model>::Field;
    let dst = b"QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_";
    let expand = |out: &mut [u8]| {
        sextic::hash::expand_message_xmd::<sha2::Sha256>(message.as_bytes(), dst, out)
    };
    let mut u = [Fp::ZERO; 4];
    sextic::hash::hash_to_field(128, expand, &mut u).unwrap();
    let u = Vec::from_iter(
        u.iter()
            .flat_map(|c| [0; 16].into_iter().chain(c.to_be_bytes())),
    );
    let points = [0, 128].map(|at| precompile::bls12_map_fp2_to_g2(&u[at..][..128]).unwrap());
    let sum = precompile::bls12_g2_add(points.as_flattened()).unwrap();
    let [x0, x1, y0, y1] = [0, 1, 2, 3].map(|i| hex::encode(&sum[64 * i + 16..][..48]));
    let document = format!("{{x: '0x{x0},0x{x1}', y: '0x{y0},0x{y1}'}}");
    YamlLoader::load_from_str(&document).unwrap().remove(0)
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn signatures() {
    let count = run("eth-bls-signatures", &|kind, input| {
        let (one, many) = (|key| bytes(&input[key]), |key| list(&input[key]));
        let outcome = match kind {
            "aggregate" => return bls::aggregate(&list(input)).map_or(Yaml::Null, text),
            "hash_to_G2" => return hash_to_g2(input["msg"].as_str().unwrap()),
            "verify" => bls::verify(&one("pubkey"), &one("message"), &one("signature")),
            "aggregate_verify" => {
                bls::aggregate_verify(&many("pubkeys"), &many("messages"), &one("signature"))
            }
            "fast_aggregate_verify" => {
                bls::fast_aggregate_verify(&many("pubkeys"), &one("message"), &one("signature"))
            }
            "batch_verify" => {
                let [keys, messages, signatures] = ["pubkeys", "messages", "signatures"].map(many);
                (0..keys.len())
                    .try_for_each(|i| bls::verify(&keys[i], &messages[i], &signatures[i]))
            }
            // Infinity decodes, and is then refused as a key.
            "deserialization_G1" => match bls::key_validate(&one("pubkey")) {
                Err(error) if error.cause == Cause::Infinity => Ok(()),
                outcome => outcome,
            },
            "deserialization_G2" => {
                let key = bls::sk_to_pk(&[1; 32]).unwrap();
                let outcome = bls::verify(&key, b"", &one("signature"));
                return Yaml::Boolean(verdict(outcome).is_some());
            }
            _ => panic!("no function is named {kind}"),
        };
        Yaml::Boolean(outcome.is_ok())
    });
    assert_eq!(count, 88);
}

/// The two functions that Altair adds.
#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn variants_of_signatures() {
    let count = run("eth-bls-variants", &|kind, input| match kind {
        "eth_aggregate_pubkeys" => {
            bls::eth_aggregate_pubkeys(&list(input)).map_or(Yaml::Null, text)
        }
        "eth_fast_aggregate_verify" => {
            let [message, signature] = ["message", "signature"].map(|key| bytes(&input[key]));
            let keys = list(&input["pubkeys"]);
            Yaml::Boolean(bls::eth_fast_aggregate_verify(&keys, &message, &signature).is_ok())
        }
        _ => panic!("no function is named {kind}"),
    });
    assert_eq!(count, 20);
}
