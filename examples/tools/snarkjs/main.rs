//! Verifies a Groth16 proof on BN254 or BLS12-381 from the JSON files of snarkjs.
//!
//! `cargo run --example snarkjs -- verification_key.json public.json proof.json`

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use num_bigint::BigUint;
use serde_json::Value;
use sextic::curves::{Affine, ByteArray, Model};
use sextic::field::{Field, PrimeField};
use sextic::prelude::Field as _;
use sextic::{Bls12_381, Bn254, Curve, G1, G1Affine, Scalar, pairing_check_vartime};

type Result<T> = std::result::Result<T, String>;

/// A JSON file, which its errors name.
#[derive(Clone)]
struct File {
    name: String,
    json: Value,
}

impl File {
    fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text = std::fs::read_to_string(path).map_err(|error| format!("{name}: {error}"))?;
        Self::parse(name, &text)
    }

    fn parse(name: String, text: &str) -> Result<Self> {
        let json = serde_json::from_str(text.trim_start_matches('\u{feff}'));
        let json = json.map_err(|error| format!("{name}: not valid JSON: {error}"))?;
        Ok(Self { name, json })
    }

    fn error(&self, field: impl Display, cause: impl Display) -> String {
        format!("{}: {field}: {cause}", self.name)
    }

    fn field<'a, T>(&'a self, name: &str, read: impl Fn(&'a Value) -> Result<T>) -> Result<T> {
        let json = self.json.get(name).ok_or("the field is missing".into());
        json.and_then(read).map_err(|cause| self.error(name, cause))
    }
}

fn list(json: &Value) -> Result<&[Value]> {
    Ok(json.as_array().ok_or("expected a list")?)
}

/// A decimal string as `len` big-endian bytes.
fn integer(json: &Value, len: usize) -> Result<Vec<u8>> {
    // `BigUint` alone would also take "3_5" and "+35".
    let is_decimal = |text: &&str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let text = json.as_str().map(str::trim).filter(is_decimal);
    let text = text.ok_or("expected a string of decimal digits, such as \"35\"")?;
    // Parsing takes quadratic time, so the length is checked first.
    let value = Some(text).filter(|text| text.trim_start_matches('0').len() <= 3 * len);
    let bytes = value.and_then(|text| Some(text.parse::<BigUint>().ok()?.to_bytes_be()));
    let bytes = bytes.filter(|bytes| bytes.len() <= len);
    let bytes = bytes.ok_or("an integer is not below its modulus")?;
    Ok([vec![0; len - bytes.len()], bytes].concat())
}

/// An input of r or more is refused. Reducing it would let one proof serve many statements.
fn scalar<C: Curve>(json: &Value) -> Result<Scalar<C>> {
    Scalar::from_be_bytes(&integer(json, C::ScalarBytes::LEN)?).map_err(|error| error.to_string())
}

/// One integer, or a list of them with the real part first.
fn coordinate<F: Field>(json: &Value) -> Result<F> {
    let list = list(json).unwrap_or(std::slice::from_ref(json));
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
    let Ok([x, y, z]) = list(json) else {
        return Err("expected a point with three coordinates".into());
    };
    let (zero, one) = (M::Field::ZERO, M::Field::ONE);
    match [coordinate(x)?, coordinate(y)?, coordinate(z)?] {
        all if all == [zero, one, zero] => Ok(Affine::identity()),
        [x, y, z] if z == one && [x, y] != [zero; 2] => {
            Affine::from_coordinates(x, y).map_err(|error| error.to_string())
        }
        _ => Err("a point is not in affine form".into()),
    }
}

fn verify_on<C: Curve>(key: &File, public: &File, proof: &File) -> Result<bool> {
    let listed = list(&public.json).map_err(|cause| public.error("public inputs", cause))?;
    let bases = key.field("IC", list)?;
    let Some(expected) = bases.len().checked_sub(1) else {
        return Err(key.error("IC", "the list is empty"));
    };
    if listed.len() != expected {
        let (found, key) = (listed.len(), &key.name);
        let cause = format!("found {found}, but IC in {key} is for {expected}");
        return Err(public.error("public inputs", cause));
    }
    let mut inputs = vec![Scalar::<C>::ONE];
    for (i, json) in listed.iter().enumerate() {
        inputs.push(scalar(json).map_err(|cause| public.error(format!("input [{i}]"), cause))?);
    }
    let a: G1Affine<C> = proof.field("pi_a", point)?;
    let (b, c) = (proof.field("pi_b", point)?, proof.field("pi_c", point)?);
    let base = |(i, json)| point(json).map_err(|cause| key.error(format!("IC[{i}]"), cause));
    let bases: Vec<_> = bases.iter().enumerate().map(base).collect::<Result<_>>()?;
    let sum = G1::msm_vartime(&bases, &inputs).map_err(|cause| key.error("IC", cause))?;
    let alpha = key.field("vk_alpha_1", point)?;
    let pairs = [
        (-a, b),
        (alpha, key.field("vk_beta_2", point)?),
        (sum.into(), key.field("vk_gamma_2", point)?),
        (c, key.field("vk_delta_2", point)?),
    ];
    Ok(pairing_check_vartime(&pairs))
}

/// The name that snarkjs writes for a curve.
fn curve(json: &Value) -> Result<&'static str> {
    let name = json.as_str().unwrap_or_default().trim().to_lowercase();
    match name.replace(['-', '_'], "").as_str() {
        "bn128" | "bn254" | "altbn128" => Ok("bn128"),
        "bls12381" => Ok("bls12381"),
        _ => Err(format!("expected \"bn128\" or \"bls12381\", found {json}")),
    }
}

fn protocol(json: &Value) -> Result<()> {
    let error = || format!("expected \"groth16\", found {json}");
    (json == "groth16").then_some(()).ok_or_else(error)
}

fn verify(key: &File, public: &File, proof: &File) -> Result<bool> {
    key.field("protocol", protocol)?;
    let name = key.field("curve", curve)?;
    // Some provers leave these two fields out of a proof.
    if proof.json.get("protocol").is_some() {
        proof.field("protocol", protocol)?;
    }
    if proof.json.get("curve").is_some() && proof.field("curve", curve)? != name {
        return Err(proof.error("curve", format!("{} is for {name}", key.name)));
    }
    match name {
        "bn128" => verify_on::<Bn254>(key, public, proof),
        _ => verify_on::<Bls12_381>(key, public, proof),
    }
}

fn run() -> Result<()> {
    let [key, public, proof] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        return Err("usage: snarkjs verification_key.json public.json proof.json".into());
    };
    let [key, public, proof] = [key, public, proof].map(|path| File::read(path.as_ref()));
    if !verify(&key?, &public?, &proof?)? {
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
mod tests;
