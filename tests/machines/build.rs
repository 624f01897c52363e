//! Turns the known answers of `tests/data` into constants, as WebAssembly has no files.

use std::fmt::Write;
use std::{env, fs};

use serde_json::Value;

const CURVES: &str = "bn254 bn462 bn638 bls12_377 bls12_381 bls12_638 kss18_508 kss18_638 \
                      bls24_315 bls24_317 bls24_477 bls24_509 bls48_581";

fn read(path: &str) -> Value {
    println!("cargo::rerun-if-changed={path}");
    serde_json::from_str(&fs::read_to_string(path).expect(path)).expect(path)
}

fn digits(value: &Value) -> &str {
    value.as_str().expect("hex").trim_start_matches("0x")
}

/// The big-endian bytes of a hex string, or of each in a list, padded to `len`.
fn bytes(value: &Value, len: usize) -> Vec<u8> {
    if let Some(list) = value.as_array() {
        return list.iter().flat_map(|item| bytes(item, len)).collect();
    }
    let text = format!("{:0>1$}", digits(value), 2 * len);
    let byte = |i| u8::from_str_radix(&text[i..i + 2], 16).expect("hex");
    (0..text.len()).step_by(2).map(byte).collect()
}

fn main() {
    let hashes = read("../data/hashes.json");
    // `hashes.json` leaves out this curve's standard suites. py_ecc 8.0.0 gave these values.
    let standard = read("bls12_381_hashes.json");
    let mut source = String::new();
    for name in CURVES.split(' ') {
        let curve = read(&format!("../data/curves/{name}.json"));
        let encodings = read(&format!("../data/encodings/{name}.json"));
        let (cases, row) = (&curve["cases"], &hashes[name]);
        let suites = if name == "bls12_381" { &standard } else { row };
        let field = |value| bytes(value, digits(&curve["p"]).len().div_ceil(2));
        let scalar = |value| bytes(value, digits(&encodings["scalar"][0]).len() / 2);
        // The last encoding of each list is that of the second case.
        let encoding = |format: &str| bytes(&encodings[format][3], 0);

        write!(
            source,
            "pub const {}: Answers = Answers {{",
            name.to_uppercase()
        )
        .unwrap();
        for (key, value) in [
            ("a", scalar(&cases[1]["a"])),
            ("b", scalar(&cases[1]["b"])),
            ("p", encoding("g1_uncompressed")),
            ("q", encoding("g2_uncompressed")),
            ("p_compressed", encoding("g1_compressed")),
            ("q_compressed", encoding("g2_compressed")),
            ("base", field(&cases[0]["optimal_ate_chain"])),
            ("base_compressed", bytes(&encodings["gt_compressed"][0], 0)),
            ("value", field(&cases[1]["optimal_ate_chain"])),
            ("scalar_hash", scalar(&row["scalar"])),
            ("g1_hash", field(&suites["g1"]["hash"])),
            ("g2_hash", field(&suites["g2"]["hash"])),
            ("key", scalar(&row["key"])),
        ] {
            writeln!(source, "{key}: &{value:?},").unwrap();
        }
        source += "};\n";
    }
    fs::write(env::var("OUT_DIR").unwrap() + "/answers.rs", source).unwrap();
}
