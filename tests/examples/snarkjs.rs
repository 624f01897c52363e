//! The tests of `examples/snarkjs.rs`, which mounts this file.
//!
//! snarkjs 0.7.6 made the files in `tests/data/snarkjs`, for the circuit x³ + x + 5 = y and x = 3.

use serde_json::{Value, json};
use sextic::tower::{Fk, SexticExtension};
use sextic::{Bn254, DecodeError, Gt, Scalar, pairing};

use super::{coordinate, point, read, verify};

fn test(folder: &str) {
    let [key, public, proof] = ["verification_key", "public", "proof"]
        .map(|name| read(&format!("{folder}/{name}.json")).unwrap());
    let outcome =
        |public: &Value, proof: &Value| verify(&key, public, proof).map_err(|e| e.to_string());
    assert_eq!(outcome(&public, &proof), Ok(true));

    let input: num_bigint::BigUint = public[0].as_str().unwrap().parse().unwrap();
    assert_eq!(
        outcome(&json!([(&input + 1u8).to_string()]), &proof),
        Ok(false)
    );
    let r = num_bigint::BigUint::from_bytes_be(&(-Scalar::<Bn254>::ONE).to_be_bytes()) + 1u8;
    let aliased = json!([(input + r).to_string()]);
    assert_eq!(
        outcome(&aliased, &proof),
        Err(DecodeError::NotReduced.to_string())
    );
    assert!(outcome(&json!([]), &proof).is_err());

    let mut swapped = proof.clone();
    swapped["pi_b"][0].as_array_mut().unwrap().reverse();
    assert_eq!(
        outcome(&public, &swapped),
        Err(DecodeError::NotOnCurve.to_string())
    );

    // snarkjs lists the even powers of w, then the odd ones.
    let powers =
        [0, 1, 2, 3, 4, 5].map(|j| coordinate(&key["vk_alphabeta_12"][j % 2][j / 2]).unwrap());
    let (alpha, beta) = (
        point(&key["vk_alpha_1"]).unwrap(),
        point(&key["vk_beta_2"]).unwrap(),
    );
    assert_eq!(
        Gt::from_field(Fk::<Bn254>::from_powers(powers)),
        Ok(pairing::<Bn254>(&alpha, &beta))
    );
}

#[test]
fn our_sample() {
    test(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/snarkjs"));
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn published_proof() {
    let vectors = std::env::var("SEXTIC_VECTORS").expect("SEXTIC_VECTORS names a folder");
    test(&format!("{vectors}/snarkjs-groth16/bn254-multiplier2"));
}
