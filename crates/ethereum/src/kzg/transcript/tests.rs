//! Honest proofs verify under any weights, so no verdict shows an input that a batch's hash leaves out.
//! These tests pin the challenges themselves.

use std::path::Path;
use std::vec::Vec;
use std::{env, fs};

use yaml_rust2::{Yaml, YamlLoader};

use super::*;

fn elements(bytes: &[u8]) -> Elements<'_> {
    Elements::new(crate::Part::Blob, bytes, bytes.len() / 32).unwrap()
}

fn slices(list: &[Vec<u8>]) -> Vec<&[u8]> {
    list.iter().map(Vec::as_slice).collect()
}

/// The answers are from Python's hashlib, on the bytes that the specifications list. The inputs differ from
/// each other, so that to drop, repeat or move one changes the answer.
#[test]
fn known_answers() {
    let commitments = [&[1; 48][..], &[2; 48]];
    let claims = [(3.into(), 4.into()), (5.into(), 6.into())];
    let values = [&[3; 2048], &[4; 2048], &[5; 2048]].map(|cell| elements(cell));
    let proofs = [&[6; 48][..], &[7; 48], &[8; 48]];
    for (challenge, expected) in [
        (
            blob(128, elements(&[1; 4096]), &[2; 48]),
            "0c51bea40cc5b08485e9b146820286d206722b9a2c90c2b0b44c4d366173b364",
        ),
        (
            openings(128, &commitments, &claims, &proofs[1..]),
            "1832db3a84a985cc6257eebdcf5a9ecc873acddb89e8c952b38680e70943d04a",
        ),
        (
            cells(256, &commitments, &[0, 1, 0], &[7, 4, 5], &values, &proofs),
            "4b4ab7b33d480704d2ca1c6b8c2f9beebbc71eff460deffbe4b68854243d21fd",
        ),
        (
            setup([b"a", b"bc", b"def"]),
            "15f8bf57d585b6c47fcf68df77e60a6d08a149c8b7f74fa235b46a0909deb159",
        ),
    ] {
        assert_eq!(hex::encode(challenge.to_be_bytes()), expected);
    }
}

/// The bytes of a hex string, or of a list of them back to back.
fn bytes(value: &Yaml) -> Vec<u8> {
    match value {
        Yaml::Array(list) => list.iter().flat_map(bytes).collect(),
        _ => hex::decode(&value.as_str().unwrap()[2..]).unwrap(),
    }
}

/// Checks each of c-kzg's cases for one function, and counts them.
fn run(function: &str, challenge: fn(&Yaml) -> Scalar) -> usize {
    let vectors = env::var_os("SEXTIC_VECTORS").expect("SEXTIC_VECTORS is not set");
    let mut count = 0;
    for file in fs::read_dir(Path::new(&vectors).join("kzg-challenges").join(function)).unwrap() {
        let path = file.unwrap().path();
        let case = &YamlLoader::load_from_str(&fs::read_to_string(&path).unwrap()).unwrap()[0];
        let ours = challenge(&case["input"]).to_be_bytes();
        assert_eq!(ours[..], bytes(&case["output"]), "{path:?}");
        count += 1;
    }
    count
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn public_vectors() {
    let count = run("compute_challenge", |input| {
        blob(
            4096,
            elements(&bytes(&input["blob"])),
            &bytes(&input["commitment"]),
        )
    });
    assert!(count >= 1);
    let count = run("compute_verify_cell_kzg_proof_batch_challenge", |input| {
        let list = |key: &str| input[key].as_vec().unwrap().iter();
        let [commitments, values, proofs] = ["commitments", "cosets_evals", "proofs"]
            .map(|key| Vec::from_iter(list(key).map(bytes)));
        let [owners, indices] = ["commitment_indices", "cell_indices"]
            .map(|key| Vec::from_iter(list(key).map(|index| index.as_i64().unwrap() as usize)));
        let values = Vec::from_iter(values.iter().map(|cell| elements(cell)));
        cells(
            4096,
            &slices(&commitments),
            &owners,
            &indices,
            &values,
            &slices(&proofs),
        )
    });
    assert!(count >= 5);
}
