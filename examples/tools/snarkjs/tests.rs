//! The tests of this example.
//!
//! snarkjs 0.7.6 made the files in `tests/data/snarkjs`, for the circuit x³ + x + 5 = y and x = 3.

use num_bigint::BigUint;
use serde_json::{Value, json};
use sextic::curves::{Affine, Model, OnCurve, OnTwist};
use sextic::field::{Field, PrimeField};
use sextic::prelude::Field as _;
use sextic::tower::{Fk, SexticExtension};
use sextic::{Bls12_381, Bn254, DecodeError, Gt, Scalar, pairing};

use super::{File, Result, coordinate, point, verify};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/snarkjs");
const KEY: usize = 0;
const PUBLIC: usize = 1;
const PROOF: usize = 2;

/// The three files of a folder under short names, with their text changed by `save`.
fn files(folder: &str, save: fn(String) -> String) -> [File; 3] {
    let names = [
        ("key", "verification_key"),
        ("public", "public"),
        ("proof", "proof"),
    ];
    names.map(|(name, file)| {
        let text = std::fs::read_to_string(format!("{folder}/{file}.json")).unwrap();
        File::parse(name.into(), &save(text)).unwrap()
    })
}

/// The verdict once `value` stands at this JSON pointer of one file.
fn with(files: &[File; 3], file: usize, pointer: &str, value: Value) -> Result<bool> {
    let mut files = files.clone();
    *files[file].json.pointer_mut(pointer).unwrap() = value;
    verify(&files[KEY], &files[PUBLIC], &files[PROOF])
}

fn test(folder: &str) {
    let files = &files(folder, |text| text);
    let [key, public, proof] = files;
    assert_eq!(verify(key, public, proof), Ok(true));

    let input: BigUint = public.json[0].as_str().unwrap().parse().unwrap();
    let with_input = |input: BigUint| with(files, PUBLIC, "/0", json!(input.to_string()));
    assert_eq!(with_input(&input + 1u8), Ok(false));
    let r = BigUint::from_bytes_be(&(-Scalar::<Bn254>::ONE).to_be_bytes()) + 1u8;
    let error = format!("public: input [0]: {}", DecodeError::NotReduced);
    assert_eq!(with_input(input + r), Err(error));

    let x = &proof.json["pi_b"][0];
    let error = format!("proof: pi_b: {}", DecodeError::NotOnCurve);
    let swapped = json!([x[1], x[0]]);
    assert_eq!(with(files, PROOF, "/pi_b/0", swapped), Err(error));

    // snarkjs lists the even powers of w, then the odd ones.
    let listed = &key.json["vk_alphabeta_12"];
    let powers = [0, 1, 2, 3, 4, 5].map(|j| coordinate(&listed[j % 2][j / 2]).unwrap());
    let alpha = key.field("vk_alpha_1", point).unwrap();
    let beta = key.field("vk_beta_2", point).unwrap();
    assert_eq!(
        Gt::from_field(Fk::<Bn254>::from_powers(powers)),
        Ok(pairing::<Bn254>(&alpha, &beta))
    );
}

#[test]
fn our_sample() {
    test(SAMPLE);
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn published_proof() {
    let vectors = std::env::var("SEXTIC_VECTORS").expect("SEXTIC_VECTORS names a folder");
    test(&format!("{vectors}/snarkjs-groth16/bn254-multiplier2"));
}

#[test]
fn files_are_read_as_editors_save_them() {
    let editors: [fn(String) -> String; 4] = [
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text + "\n\n \r\n",
        |text| {
            text.replace("\"35\"", "\" 035 \"")
                .replace("bn128", "BN254")
        },
    ];
    for save in editors {
        let [key, public, proof] = &files(SAMPLE, save);
        assert_eq!(verify(key, public, proof), Ok(true));
    }
}

#[test]
fn errors_name_the_file_and_the_field() {
    let files = &files(SAMPLE, |text| text);
    let error = |file, pointer, value| with(files, file, pointer, value).unwrap_err();
    assert_eq!(
        error(PUBLIC, "", json!(["35", "1"])),
        "public: public inputs: found 2, but IC in key is for 1"
    );
    for text in ["3_5", "+35", "-35", "3 5", "0x23", "35.0", ""] {
        assert_eq!(
            error(PUBLIC, "/0", json!(text)),
            "public: input [0]: expected a string of decimal digits, such as \"35\""
        );
    }
    for (file, pointer, value, start) in [
        (PUBLIC, "", json!([]), "public: public inputs: found 0"),
        (PUBLIC, "", json!({}), "public: public inputs: expected"),
        (PUBLIC, "/0", json!("9".repeat(999)), "public: input [0]: "),
        (KEY, "", json!(["35"]), "key: protocol: the field is"),
        (KEY, "/protocol", json!("plonk"), "key: protocol: expected"),
        (KEY, "/curve", json!("bw6"), "key: curve: expected"),
        (KEY, "/IC", json!([]), "key: IC: the list is empty"),
        (KEY, "/IC/1/0", json!("1"), "key: IC[1]: the point is not"),
        (KEY, "/vk_beta_2", json!(1), "key: vk_beta_2: expected"),
        (PROOF, "/curve", json!("bls12381"), "proof: curve: key is"),
        (PROOF, "/pi_a/2", json!("2"), "proof: pi_a: a point is not"),
    ] {
        let error = error(file, pointer, value);
        assert!(error.starts_with(start), "{error}");
    }
    let broken = File::parse("key".into(), "[\"35\",]").err().unwrap();
    assert!(broken.starts_with("key: not valid JSON: "), "{broken}");
    let missing = File::read("no such file".as_ref()).err().unwrap();
    assert!(missing.starts_with("no such file: "), "{missing}");
}

/// A multiple of the generator, as snarkjs writes it.
fn multiple<M: Model>(n: u64) -> Value {
    let point = Affine::from(Affine::<M>::generator() * Scalar::from(n));
    let coordinates = [point.x(), point.y(), M::Field::ONE].map(|coordinate| {
        let bytes = |c: &<M::Field as Field>::Prime| Vec::from_iter(c.to_be_bytes());
        let decimal = |c| json!(BigUint::from_bytes_be(&bytes(c)).to_string());
        match coordinate.coefficients() {
            [c] => decimal(c),
            list => list.iter().map(decimal).collect(),
        }
    });
    json!(coordinates)
}

#[test]
fn a_proof_on_bls12_381() {
    let (g1, g2) = (
        multiple::<OnCurve<Bls12_381>>,
        multiple::<OnTwist<Bls12_381>>,
    );
    // A·B = α·β + (IC₀ + 35·IC₁)·γ + C·δ, as 31·43 = 2·3 + (4 + 35·5)·7 + 2·37.
    let key = json!({
        "protocol": "groth16", "curve": "bls12381", "IC": [g1(4), g1(5)],
        "vk_alpha_1": g1(2), "vk_beta_2": g2(3), "vk_gamma_2": g2(7), "vk_delta_2": g2(37),
    });
    let proof = json!({ "pi_a": g1(31), "pi_b": g2(43), "pi_c": g1(2) });
    let name = String::new;
    let files = &[key, json!([""]), proof].map(|json| File { name: name(), json });
    assert_eq!(with(files, PUBLIC, "/0", json!("35")), Ok(true));
    assert_eq!(with(files, PUBLIC, "/0", json!("36")), Ok(false));
}
