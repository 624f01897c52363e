//! Verifies a Groth16 proof on BN254 from the JSON files of snarkjs.
//!
//! `cargo run --example snarkjs -- verification_key.json public.json proof.json`

use std::error::Error;
use std::process::ExitCode;

use num_bigint::BigUint;
use serde_json::Value;
use sextic::curves::{Affine, Model};
use sextic::field::{Field, PrimeField};
use sextic::{Bn254, G1, G1Affine, Scalar, pairing_check};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A decimal string as `len` big-endian bytes, or more if it is too large.
fn integer(json: &Value, len: usize) -> Result<Vec<u8>> {
    let text = json.as_str().ok_or("expected a decimal string")?;
    let digits = text.parse::<BigUint>()?.to_bytes_be();
    Ok([vec![0; len.saturating_sub(digits.len())], digits].concat())
}

/// One integer, or a list of them with the real part first.
fn coordinate<F: Field>(json: &Value) -> Result<F> {
    let list = json
        .as_array()
        .map_or(std::slice::from_ref(json), |list| list);
    if list.len() != F::ONE.coefficients().len() {
        return Err("a coordinate has the wrong number of coefficients".into());
    }
    let mut coefficients = Vec::new();
    for json in list {
        let value = F::Prime::from_be_bytes(&integer(json, F::Prime::BYTES)?);
        coefficients.push(value.into_option().ok_or("a coordinate is not below p")?);
    }
    Ok(F::from_coefficients(|i| coefficients[i]))
}

/// (x, y, 1), which must be in the group, or (0, 1, 0) for the identity.
fn point<M: Model>(json: &Value) -> Result<Affine<M>> {
    let Some([x, y, z]) = json.as_array().map(Vec::as_slice) else {
        return Err("expected a point with three coordinates".into());
    };
    let (zero, one) = (M::Field::ZERO, M::Field::ONE);
    match [coordinate(x)?, coordinate(y)?, coordinate(z)?] {
        all if all == [zero, one, zero] => Ok(Affine::identity()),
        [x, y, z] if z == one && [x, y] != [zero; 2] => Ok(Affine::from_coordinates(x, y)?),
        _ => Err("a point is not in affine form".into()),
    }
}

fn verify(key: &Value, public: &Value, proof: &Value) -> Result<bool> {
    if key["protocol"] != "groth16" || key["curve"] != "bn128" {
        return Err("the key is not for groth16 on bn128".into());
    }
    // An input of r or more is refused. Reducing it would let one proof serve many statements.
    let mut inputs = vec![Scalar::<Bn254>::ONE];
    for json in public
        .as_array()
        .ok_or("expected a list of public inputs")?
    {
        inputs.push(Scalar::from_be_bytes(&integer(json, 32)?)?);
    }
    let bases = key["IC"].as_array().ok_or("the key has no list IC")?;
    let bases = bases.iter().map(point).collect::<Result<Vec<_>>>()?;
    let a: G1Affine<Bn254> = point(&proof["pi_a"])?;
    let pairs = [
        (-a, point(&proof["pi_b"])?),
        (point(&key["vk_alpha_1"])?, point(&key["vk_beta_2"])?),
        (
            G1::msm_vartime(&bases, &inputs)?.into(),
            point(&key["vk_gamma_2"])?,
        ),
        (point(&proof["pi_c"])?, point(&key["vk_delta_2"])?),
    ];
    Ok(pairing_check(&pairs).into())
}

fn read(path: &str) -> Result<Value> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    Ok(serde_json::from_str(&text).map_err(|error| format!("{path}: {error}"))?)
}

fn run() -> Result<()> {
    let [key, public, proof] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: snarkjs verification_key.json public.json proof.json".into());
    };
    if !verify(&read(key)?, &read(public)?, &read(proof)?)? {
        return Err("The proof is not valid.".into());
    }
    println!("The proof is valid.");
    Ok(())
}

fn main() -> ExitCode {
    let outcome = run().inspect_err(|error| eprintln!("{error}"));
    ExitCode::from(u8::from(outcome.is_err()))
}

#[cfg(test)]
#[path = "../tests/examples/snarkjs.rs"]
mod tests;
