//! Ethereum's precompiles, written over the public interface, against their published vectors.

use sextic::DecodeError::{self, *};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::field::{Field, PrimeField};
use sextic::*;

use crate::support::{public_path, read_json};

type Outcome = Result<Vec<u8>, DecodeError>;

/// Runs every case of a file, and counts them.
fn run(name: &str, precompile: &dyn Fn(&[u8]) -> Outcome) -> usize {
    let file = read_json(&public_path(&format!("{name}.json")));
    let cases = file.as_array().unwrap();
    for case in cases {
        let bytes = |key: &str| hex::decode(case[key].as_str().unwrap()).unwrap();
        let (outcome, name) = (precompile(&bytes("Input")), &case["Name"]);
        let Some(expected) = case["ExpectedError"].as_str() else {
            assert_eq!(outcome, Ok(bytes("Expected")), "{name}");
            continue;
        };
        let cause = match outcome {
            Err(Length { .. }) => "length",
            Err(NotReduced) if expected.contains("top bytes") => "top bytes",
            Err(NotReduced) => "encoding",
            Err(NotOnCurve) => "not on curve",
            Err(NotInSubgroup) => "subgroup",
            other => panic!("{name}: {other:?}"),
        };
        assert!(expected.contains(cause), "{name}: {cause}, not {expected}");
    }
    cases.len()
}

fn verdict<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Outcome {
    Ok([&[0; 31][..], &[pairing_check(pairs).unwrap_u8()]].concat())
}

/// Their points are our uncompressed ones.
#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn eip_196_and_197() {
    let padded = |input: &[u8]| [input, &[0; 128]].concat();
    let point = G1::<Bn254>::from_uncompressed;
    let sums = run("eip196-197/bn256Add", &|input| {
        let input = padded(input);
        let sum = point(&input[..64])? + point(&input[64..128])?;
        Ok(sum.to_uncompressed().to_vec())
    });
    let multiples = run("eip196-197/bn256ScalarMul", &|input| {
        let input = padded(input);
        let multiple = point(&input[..64])? * Scalar::from_be_bytes_reduced(&input[64..96]);
        Ok(multiple.to_uncompressed().to_vec())
    });
    let checks = run("eip196-197/bn256Pairing", &|input| {
        let mut pairs = Vec::new();
        for pair in input.chunks(192) {
            let p = G1Affine::<Bn254>::from_uncompressed(&pair[..64])?;
            pairs.push((p, G2Affine::from_uncompressed(&pair[64..])?));
        }
        verdict(&pairs)
    });
    assert_eq!(sums + multiples + checks, 49);
}

/// In EIP-2537 a coefficient takes 64 bytes, and the real part comes first.
fn point_len<M: Model>() -> usize {
    2 * 64 * M::Field::ONE.coefficients().len()
}

fn read<M: Model>(bytes: &[u8], in_subgroup: bool) -> Result<Affine<M>, DecodeError> {
    let mut coefficients = Vec::new();
    for chunk in bytes.chunks(64) {
        let value = <M::Field as Field>::Prime::from_be_bytes(&chunk[16..]).into_option();
        coefficients.push(value.filter(|_| chunk[..16] == [0; 16]).ok_or(NotReduced)?);
    }
    let (x, y) = coefficients.split_at(coefficients.len() / 2);
    let [x, y] = [x, y].map(|c| M::Field::from_coefficients(|i| c[i]));
    if in_subgroup {
        Affine::from_coordinates(x, y)
    } else {
        Affine::from_coordinates_unchecked(x, y)
    }
}

fn write<M: Model>(point: Projective<M>) -> Outcome {
    let (point, mut bytes) = (Affine::from(point), Vec::new());
    for coefficient in [point.x().coefficients(), point.y().coefficients()].concat() {
        bytes.extend([0; 16]);
        bytes.extend(coefficient.to_be_bytes());
    }
    Ok(bytes)
}

/// Cuts `input` into `count` items, or into any number but zero.
fn items(input: &[u8], len: usize, count: Option<usize>) -> Result<Vec<&[u8]>, DecodeError> {
    let found = input.len();
    let expected = len * count.unwrap_or((found / len).max(1));
    if found != expected {
        return Err(Length { expected, found });
    }
    Ok(input.chunks(len).collect())
}

fn add<M: Model>(input: &[u8]) -> Outcome {
    let points = items(input, point_len::<M>(), Some(2))?;
    write(Projective::from(read::<M>(points[0], false)?) + read::<M>(points[1], false)?)
}

fn mul<M: Model>(input: &[u8]) -> Outcome {
    let (point, scalar) =
        items(input, point_len::<M>() + 32, Some(1))?[0].split_at(point_len::<M>());
    write(read::<M>(point, true)? * Scalar::from_be_bytes_reduced(scalar))
}

fn msm<M: Model>(input: &[u8]) -> Outcome {
    let (mut points, mut scalars) = (Vec::new(), Vec::new());
    for term in items(input, point_len::<M>() + 32, None)? {
        let (point, scalar) = term.split_at(point_len::<M>());
        points.push(read::<M>(point, true)?);
        scalars.push(Scalar::from_be_bytes_reduced(scalar));
    }
    write(Projective::msm_vartime(&points, &scalars).unwrap())
}

fn check(input: &[u8]) -> Outcome {
    let mut pairs = Vec::new();
    for pair in items(input, 384, None)? {
        pairs.push((read(&pair[..128], true)?, read(&pair[128..], true)?));
    }
    verdict::<Bls12_381>(&pairs)
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn eip_2537() {
    type One = OnCurve<Bls12_381>;
    type Two = OnTwist<Bls12_381>;
    let mut count = 0;
    for (name, precompile) in [
        ("add_G1", add::<One> as fn(&[u8]) -> Outcome),
        ("add_G2", add::<Two>),
        ("mul_G1", mul::<One>),
        ("mul_G2", mul::<Two>),
        ("msm_G1", msm::<One>),
        ("msm_G2", msm::<Two>),
        ("pairing_check", check),
    ] {
        let valid = name.replace("msm_G2", "multiexp_G2");
        count += run(&format!("eip2537/{valid}_bls"), &precompile);
        count += run(&format!("eip2537/fail-{name}_bls"), &precompile);
    }
    assert_eq!(count, 169);
}
