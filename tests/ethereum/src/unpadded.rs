//! The precompiles on whole inputs once more, by way of `precompile::unpadded`, as an EVM would call it.

use sextic_ethereum::precompile::unpadded::*;

/// The coefficients of BLS12-381 in these bytes, if there are `N` and their padding is zero.
pub fn coefficients<const N: usize>(bytes: &[u8]) -> Option<[Fp; N]> {
    let strip = |word: &[u8]| word.strip_prefix(&[0; 16])?.try_into().ok();
    let list: Vec<Fp> = bytes.chunks(64).map(strip).collect::<Option<_>>()?;
    list.try_into().ok()
}

pub fn g1(bytes: &[u8]) -> Option<G1Point> {
    coefficients::<2>(bytes).map(Into::into)
}

pub fn g2(bytes: &[u8]) -> Option<G2Point> {
    coefficients::<4>(bytes).map(Into::into)
}

pub fn scalar(bytes: &[u8]) -> Option<[u8; 32]> {
    bytes.try_into().ok()
}

/// One entry or more, each of two parts with these lengths.
pub fn entries<A, B>(
    input: &[u8],
    (first_len, first): (usize, impl Fn(&[u8]) -> Option<A>),
    (second_len, second): (usize, impl Fn(&[u8]) -> Option<B>),
) -> Option<Vec<(A, B)>> {
    let entry = |entry: &[u8]| {
        let (a, b) = entry.split_at_checked(first_len)?;
        Some((first(a)?, second(b)?))
    };
    let entries = input.chunks(first_len + second_len).map(entry);
    entries.collect::<Option<_>>().filter(|_| !input.is_empty())
}

fn pad<const N: usize>(output: [u8; N]) -> Vec<u8> {
    output
        .chunks(48)
        .flat_map(|fp| [&[0; 16], fp].concat())
        .collect()
}

fn word(holds: bool) -> Vec<u8> {
    [&[0; 31][..], &[holds.into()]].concat()
}

/// The output of the precompile of this name, or nothing if the call fails.
pub fn run(name: &str, input: &[u8]) -> Option<Vec<u8>> {
    let long = [input, &[0; 128]].concat();
    let (left, right) = input.split_at(input.len() / 2);
    let output = match name {
        "bn254_add" => bn254_g1_add(&long[..64], &long[64..128]).map(Vec::from),
        "bn254_mul" => bn254_g1_mul(&long[..64], &long[64..96]).map(Vec::from),
        "bn254_pairing" => {
            let pairs = input
                .chunks(192)
                .map(|pair| pair.split_at(pair.len().min(64)));
            bn254_pairing_check(&Vec::from_iter(pairs)).map(word)
        }
        "bls12_g1_add" => bls12_381_g1_add(g1(left)?, g1(right)?).map(pad),
        "bls12_g2_add" => bls12_381_g2_add(g2(left)?, g2(right)?).map(pad),
        "bls12_g1_msm" => bls12_381_g1_msm(&entries(input, (128, g1), (32, scalar))?).map(pad),
        "bls12_g2_msm" => bls12_381_g2_msm(&entries(input, (256, g2), (32, scalar))?).map(pad),
        "bls12_pairing" => {
            bls12_381_pairing_check(&entries(input, (128, g1), (256, g2))?).map(word)
        }
        "bls12_map_fp_to_g1" => bls12_381_fp_to_g1(&coefficients::<1>(input)?[0]).map(pad),
        "bls12_map_fp2_to_g2" => bls12_381_fp2_to_g2(coefficients::<2>(input)?.into()).map(pad),
        _ => panic!("there is no precompile {name}"),
    };
    output.ok()
}
