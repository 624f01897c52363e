//! What the test targets share: big integers, seeded properties, and the back ends in turn.

pub mod edges;
mod limits;
pub mod schoolbook;

use std::path::Path;
use std::str::FromStr;
use std::sync::mpsc;
use std::time::Duration;

pub use limits::{Turn, default_backend, on_each_backend};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;
use sextic::field::{Field, PrimeField};

/// The number in an environment variable, if it is set.
pub fn setting<T: FromStr>(variable: &str) -> Option<T> {
    let text = std::env::var_os(variable)?;
    let number = text.to_string_lossy().trim().parse().ok();
    Some(number.unwrap_or_else(|| panic!("{variable} is {text:?}, which is not a number in range")))
}

/// Runs `test` on `cases` values of `strategy`. They depend on nothing but the variable `SEXTIC_SEED`.
pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    run(cases, strategy, &test);
}

/// Compiled once for each strategy, and not for each curve.
fn run<S: Strategy>(cases: u32, strategy: S, test: &dyn Fn(S::Value)) {
    let seed = setting("SEXTIC_SEED").unwrap_or(6);
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("with SEXTIC_SEED={seed}: {failure}");
    }
}

/// Turns a test that never returns into one that fails.
pub fn ends(test: fn()) {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        test();
        sender.send(()).unwrap();
    });
    receiver.recv_timeout(Duration::from_secs(240)).unwrap();
}

pub fn from_words(words: &[u64]) -> BigUint {
    words
        .iter()
        .rev()
        .fold(BigUint::ZERO, |high, &word| (high << 64u32) + word)
}

pub fn big_endian(x: &BigUint, len: usize) -> Vec<u8> {
    let digits = x.to_bytes_be();
    [vec![0; len - digits.len()], digits].concat()
}

pub fn modulus<F: PrimeField>() -> BigUint {
    from_words(F::MODULUS_WORDS)
}

pub fn to_integer<F: PrimeField>(x: &F) -> BigUint {
    from_words(x.to_words().as_ref())
}

pub fn from_integer<F: PrimeField>(x: &BigUint) -> F {
    F::from_words_reduced(&x.to_u64_digits())
}

pub fn to_integers<F: Field>(x: &F) -> Vec<BigUint> {
    x.coefficients().iter().map(to_integer).collect()
}

pub fn from_integers<F: Field>(coefficients: &[BigUint]) -> F {
    F::from_coefficients(|i| from_integer(&coefficients[i]))
}

/// Residues that make carries travel, either as they stand or once multiplied by 2^`radix_bits`,
/// which is how a Montgomery form holds them. Their limbs of `width` bits are mostly extreme.
pub fn residues(p: BigUint, width: u32, radix_bits: u64) -> BoxedStrategy<BigUint> {
    let (ones, half) = (u64::MAX >> (64 - width), 1u64 << (width - 1));
    let limb = prop_oneof![
        Just(0),
        Just(1),
        Just(half - 1),
        Just(half),
        Just(ones),
        0..=ones
    ];
    let count = p.bits().div_ceil(width.into()) as usize;
    let limbs = prop_oneof![3 => prop::collection::vec(limb.clone(), count), 1 => limb.prop_map(move |limb| vec![limb; count])];
    let unscale = BigUint::from(2u8)
        .modpow(&radix_bits.into(), &p)
        .modinv(&p)
        .unwrap();
    (limbs, 0..8u8, any::<bool>())
        .prop_map(move |(limbs, kind, internal)| {
            let x = limbs
                .iter()
                .fold(BigUint::ZERO, |high, &limb| (high << width) + limb)
                % (BigUint::from(1u8) << p.bits());
            let x = match kind {
                0 => &p - 1u8,
                1 => (&p + 1u8) / 2u8,
                2 => &p - x % &p,
                _ => x,
            };
            if internal { x * &unscale % &p } else { x % &p }
        })
        .boxed()
}

/// [`residues`] for the words of `F`.
pub fn extreme<F: PrimeField>() -> BoxedStrategy<BigUint> {
    residues(modulus::<F>(), 64, 64 * F::MODULUS_WORDS.len() as u64)
}

/// A file of `tests/data`: in the package under test if that has one, and else in the repository's root.
pub fn data(name: &str) -> Value {
    let own = format!("tests/data/{name}.json");
    match Path::new(&own).exists() {
        true => read_json(&own),
        false => read_json(&format!("{}/../../{own}", env!("CARGO_MANIFEST_DIR"))),
    }
}

/// The path of a file among other people's vectors.
pub fn public_path(name: &str) -> String {
    format!(
        "{}/{name}",
        std::env::var("SEXTIC_VECTORS").expect("SEXTIC_VECTORS names the folder of public vectors")
    )
}

pub fn read_json(path: &str) -> Value {
    serde_json::from_str(
        &std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}")),
    )
    .unwrap()
}

/// A JSON number, or a string of signed hex.
pub fn signed(value: &Value) -> BigInt {
    let Some(text) = value.as_str() else {
        return value.as_i64().unwrap().into();
    };
    BigInt::parse_bytes(text.replace("0x", "").as_bytes(), 16).unwrap()
}

pub fn integer(value: &Value) -> BigUint {
    signed(value).try_into().unwrap()
}

pub fn integers(value: &Value) -> Vec<BigUint> {
    value.as_array().unwrap().iter().map(integer).collect()
}

/// Lists of `len` values: mostly independent, and sometimes all the same, so that sums peak.
pub fn lists(values: BoxedStrategy<BigUint>, len: usize) -> BoxedStrategy<Vec<BigUint>> {
    prop_oneof![3 => prop::collection::vec(values.clone(), len), 1 => values.prop_map(move |value| vec![value; len])].boxed()
}
