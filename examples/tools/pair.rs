//! Prints e([A]g1, [B]g2) as its k coefficients in hex, one a line.
//!
//! `cargo run --release --example pair -- bls12_381 5 0x1f [KIND] [--threads N]`

use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Arg, Command, value_parser};
use num_bigint::{BigInt, BigUint, Sign};
use sextic::curves::CurveParams;
use sextic::field::PrimeField;
use sextic::*;

const KINDS: [&str; 8] = [
    "optimal-ate",
    "exact",
    "beta-weil",
    "tate",
    "weil",
    "ate",
    "twisted-ate",
    "optimal-twisted-ate",
];

/// What to compute.
struct Request {
    multiples: [BigInt; 2],
    kind: &'static str,
    /// Whether to use the current rayon pool.
    parallel: bool,
}

fn coefficients<C: Curve>(request: &Request) -> Vec<BigUint> {
    let [a, b] = request.multiples.each_ref().map(|multiple| {
        let size = Scalar::<C>::from_be_bytes_reduced(&multiple.magnitude().to_bytes_be());
        if multiple.sign() == Sign::Minus {
            -size
        } else {
            size
        }
    });
    let pairing = match (request.kind, request.parallel) {
        ("beta-weil", true) => sextic::parallel::beta_weil,
        ("beta-weil", false) => sextic::beta_weil,
        ("exact", _) => sextic::pairing_exact,
        ("tate", _) => classical::tate,
        ("weil", _) => classical::weil,
        ("ate", _) => classical::ate,
        ("twisted-ate", _) => classical::twisted_ate,
        ("optimal-twisted-ate", _) => classical::optimal_twisted_ate,
        (_, true) => sextic::parallel::pairing,
        (_, false) => sextic::pairing::<C>,
    };
    let value = pairing(&(G1::generator() * a).into(), &(G2::generator() * b).into());
    value
        .coefficients()
        .map(|c| BigUint::from_bytes_be(&c.to_be_bytes().collect::<Vec<_>>()))
        .collect()
}

/// A name as an argument spells it: `bls12_381`.
fn key(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

/// The choice that `text` names, in any letter case and with `-` or `_`.
fn choose<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices
        .iter()
        .find(|choice| key(choice.0) == key(text.trim()));
    let names = || {
        choices
            .iter()
            .map(|choice| choice.0)
            .collect::<Vec<_>>()
            .join(", ")
    };
    found
        .map(|choice| choice.1)
        .ok_or_else(|| format!("expected one of {}", names()))
}

fn integer(text: &str) -> Result<BigInt, String> {
    let text = text.trim().to_lowercase();
    let (sign, size) = text
        .strip_prefix('-')
        .map_or((Sign::Plus, &*text), |size| (Sign::Minus, size));
    let (digits, radix) = size
        .strip_prefix("0x")
        .map_or((size, 10), |digits| (digits, 16));
    let size = BigUint::parse_bytes(digits.as_bytes(), radix)
        .filter(|_| digits.chars().all(|c| c.is_digit(radix)));
    size.map(|size| BigInt::from_biguint(sign, size))
        .ok_or("expected a decimal integer such as 42, or hex such as 0x2a".into())
}

type Compute = fn(&Request) -> Vec<BigUint>;

fn curves() -> [(String, Compute); 13] {
    macro_rules! list {
        ($($curve:ident)*) => { [$((key($curve::NAME), coefficients::<$curve> as Compute)),*] };
    }
    list!(Kss18_508 Bn638 Bls12_638 Bls24_477 Bls24_509 Kss18_638 Bls12_381 Bn254 Bls12_377 Bn462
        Bls24_315 Bls24_317 Bls48_581)
}

fn main() -> ExitCode {
    let curve = |text: &str| {
        choose(
            text,
            &curves()
                .each_ref()
                .map(|(name, compute)| (&**name, *compute)),
        )
    };
    let kind = |text: &str| choose(text, &KINDS.map(|kind| (kind, kind)));
    let multiple = |name, help| {
        Arg::new(name)
            .required(true)
            .allow_hyphen_values(true)
            .value_parser(integer)
            .help(help)
    };
    let curves = curves().map(|entry| entry.0).join(", ");
    let mut command = Command::new("pair")
        .about("Prints e([A]g1, [B]g2): the k coefficients over Fp, those of w^0 first")
        .arg_required_else_help(true)
        .arg(
            Arg::new("CURVE")
                .required(true)
                .value_parser(curve)
                .help(curves),
        )
        .arg(multiple("A", "The multiple of g1, in decimal or 0x hex"))
        .arg(multiple("B", "The multiple of g2"))
        .arg(
            Arg::new("KIND")
                .default_value(KINDS[0])
                .value_parser(kind)
                .help(KINDS.join(", ")),
        )
        .arg(
            Arg::new("threads")
                .long("threads")
                .value_name("N")
                .value_parser(value_parser!(u16).range(1..=1024))
                .help("Spread an optimal-ate or beta-weil pairing over N threads"),
        );
    let matches = command.get_matches_mut();
    let threads = matches.get_one::<u16>("threads");
    let request = Request {
        multiples: ["A", "B"]
            .map(|name| matches.get_one::<BigInt>(name).expect("required").clone()),
        kind: matches.get_one::<&str>("KIND").expect("has a default"),
        parallel: threads.is_some(),
    };
    if let Some(&threads) = threads {
        if threads > 1 && !["optimal-ate", "beta-weil"].contains(&request.kind) {
            let message = format!(
                "{} runs on one thread; --threads applies to optimal-ate and beta-weil",
                request.kind
            );
            command.error(ErrorKind::ArgumentConflict, message).exit();
        }
        if let Err(error) = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
        {
            command
                .error(
                    ErrorKind::Io,
                    format!("cannot start {threads} threads: {error}"),
                )
                .exit();
        }
    }
    let compute = matches.get_one::<Compute>("CURVE").expect("required");
    let lines: String = compute(&request)
        .iter()
        .map(|c| format!("{c:#x}\n"))
        .collect();
    match std::io::stdout().write_all(lines.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the result: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

#[test]
fn arguments_are_read_as_people_type_them() {
    for (text, value) in [
        ("42", 42),
        ("0x2a", 42),
        ("0X2A", 42),
        ("-0x2a", -42),
        (" 007 ", 7),
    ] {
        assert_eq!(integer(text), Ok(value.into()));
    }
    for text in ["", "0x", "2a", "4.2", "--1", "1_0", "0x+1"] {
        assert!(integer(text).is_err(), "{text}");
    }
    let choices = [("bls12_381", 1), ("bn254", 2)];
    assert_eq!(choose("BLS12-381", &choices), Ok(1));
    assert_eq!(
        choose("bn256", &choices),
        Err("expected one of bls12_381, bn254".into())
    );
}
