//! The precompiles against blst and arkworks, and the EIPs' rules one by one.

use ethereum_support::fuzzed::precompiles::{all_of, compare, corners};
use ethereum_support::peers::{P, PRECOMPILES, R, bn254, g1, g2};
use ethereum_support::trapdoor::{Scalar, bytes, noise};
use sextic_ethereum::kzg::kzg_to_versioned_hash;
use sextic_ethereum::precompile::*;

use crate::support::*;

const STRAY: &str = "the element is not in the subgroup of prime order";

fn word(value: u8) -> [u8; 32] {
    compressed(0, value)
}

/// Infinity, equal and opposite points, points outside the subgroup, and integers around each modulus.
#[test]
fn every_pair_of_corners() {
    for precompile in &PRECOMPILES {
        let inputs = corners(precompile);
        let accepted = inputs.iter().filter(|input| compare(precompile, input));
        assert!(accepted.count() > 2, "{}", precompile.name);
    }
}

#[test]
fn every_length() {
    for precompile in &PRECOMPILES {
        let entry = precompile
            .entry
            .iter()
            .flat_map(|&part| all_of(part)[0].clone());
        let input = Vec::from_iter(entry).repeat(3);
        for len in 0..=input.len() {
            compare(precompile, &input[..len]);
        }
    }
}

/// Both sides of the change from tables to buckets.
#[test]
fn long_sums() {
    for precompile in PRECOMPILES.iter().filter(|p| p.name.ends_with("msm")) {
        let points = all_of(precompile.entry[0]);
        for len in [2, 7, 13, 40, 130] {
            let scalars = noise(len as u64, len).into_iter().map(|s| s.to_le_bytes());
            let terms = scalars
                .enumerate()
                .map(|(i, s)| [&points[i % 5][..], &s].concat());
            assert!(compare(precompile, &Vec::from_iter(terms.flatten())));
        }
    }
}

#[test]
fn products_of_pairings() {
    type Check = fn(&[u8]) -> Result<[u8; 32], sextic_ethereum::Error>;
    for (check, p, q) in [
        (
            bn254_pairing as Check,
            bn254::g1_samples(),
            bn254::g2_samples(),
        ),
        (bls12_pairing, g1::samples(), g2::samples()),
    ] {
        let pair = |i: usize, j: usize| [&p.inside[i][..], &q.inside[j]].concat();
        // e(2G, H)·e(−G, H)·e(G, −H), and two pairs with infinity.
        let one = [pair(2, 0), pair(4, 0), pair(1, 0), pair(0, 1), pair(3, 4)].concat();
        assert_eq!(check(&one), Ok(word(1)));
        assert_eq!(check(&one.repeat(12)), Ok(word(1)));
        assert_eq!(check(&[&one[..], &pair(3, 3)].concat()), Ok(word(0)));
        // Infinity does not excuse its partner.
        let input = [&one[..], &p.inside[4], &q.outside[0]].concat();
        refuses(check(&input), &format!("g2_points[5]: {STRAY}"));
    }
    assert_eq!(bn254_pairing(&[]), Ok(word(1)));
}

#[test]
fn errors_name_the_place() {
    let (g, stray) = (&g1::samples().inside[0][..], &g1::samples().outside[0][..]);
    refuses(bls12_g1_add(g), "input: expected 256 bytes, found 128");
    refuses(
        bls12_g1_msm(g),
        "input: expected a multiple of 160 bytes, found 128",
    );
    refuses(
        bn254_pairing(g),
        "input: expected a multiple of 192 bytes, found 128",
    );
    refuses(bls12_g2_msm(&[]), "input: the list is empty");
    refuses(bls12_pairing(&[]), "input: the list is empty");
    refuses(
        bn254_mul(&[0xff]),
        "points[0]: an integer is not below its modulus",
    );
    // A scalar of zero does not excuse its point.
    refuses(
        bls12_g1_msm(&[g, &word(1), stray, &word(0)].concat()),
        &format!("points[1]: {STRAY}"),
    );
    refuses(
        bls12_pairing(&[stray, &[0; 256]].concat()),
        &format!("g1_points[0]: {STRAY}"),
    );
    for input in [
        [vec![0; 16], hex::decode(P).unwrap()].concat(),
        compressed::<64>(1, 0).into(),
    ] {
        refuses(
            bls12_map_fp_to_g1(&input),
            "input: an integer is not below its modulus",
        );
    }
}

#[test]
fn a_point_evaluation() {
    let (blob, z) = (bytes(&noise(1, 4096)), word(9));
    let commitment = MAINNET.blob_to_kzg_commitment(&blob).unwrap();
    let (proof, y) = MAINNET.compute_kzg_proof(&blob, &z).unwrap();
    let hash = kzg_to_versioned_hash(&commitment).unwrap();
    let input = [&hash[..], &z, &y, &commitment, &proof].concat();
    let output = point_evaluation(&MAINNET, &input).unwrap();
    assert_eq!(hex::encode(output), format!("{:064x}{R}", 4096));

    let edited = |start: usize, bytes: &[u8]| {
        let mut input = input.clone();
        input[start..][..bytes.len()].copy_from_slice(bytes);
        point_evaluation(&MAINNET, &input)
    };
    let wrong_hash = "versioned_hash: it is not the versioned hash of the commitment";
    refuses(edited(0, &[2]), wrong_hash);
    refuses(edited(96, &INFINITY), wrong_hash);
    refuses(
        edited(32, &[0xff]),
        "z: an integer is not below its modulus",
    );
    refuses(
        edited(64, &[0xff]),
        "y: an integer is not below its modulus",
    );
    refuses(
        edited(144, &compressed::<48>(0x80, 0)),
        &format!("proof: {STRAY}"),
    );
    let wrong_y = Scalar::ONE.to_be_bytes();
    refuses(
        edited(64, &wrong_y),
        "proof: a proof is well formed, but false",
    );
    refuses(
        point_evaluation(&MAINNET, &input[1..]),
        "input: expected 192 bytes, found 191",
    );
}

#[test]
fn the_versioned_hash_of_the_zero_blob() {
    let hash = kzg_to_versioned_hash(&INFINITY).unwrap();
    let expected = "010657f37554c781402a22917dee2f75def7ab966d7b770905398eba3c444014";
    assert_eq!(hex::encode(hash), expected);
    refuses(
        kzg_to_versioned_hash(&[]),
        "commitment: expected 48 bytes, found 0",
    );
}

/// The other inputs of these functions are those of `compare`.
#[test]
fn unpadded_parts_that_no_whole_input_has() {
    use unpadded::*;
    assert_eq!(bls12_381_g1_msm(&[]), Ok([0; 96]));
    assert_eq!(bls12_381_g2_msm(&[]), Ok([0; 192]));
    assert_eq!(bls12_381_pairing_check(&[]), Ok(true));
    assert_eq!(bn254_pairing_check(&[]), Ok(true));

    let (p, q) = (&[0; 64][..], &[0; 128][..]);
    refuses(
        bn254_g1_add(&[], p),
        "points[0]: expected 64 bytes, found 0",
    );
    refuses(
        bn254_g1_add(p, q),
        "points[1]: expected 64 bytes, found 128",
    );
    refuses(
        bn254_g1_mul(&p[1..], &[0; 32]),
        "points[0]: expected 64 bytes, found 63",
    );
    refuses(
        bn254_g1_mul(p, &[0; 33]),
        "scalar: expected 32 bytes, found 33",
    );
    refuses(
        bn254_pairing_check(&[(p, q), (q, p)]),
        "g1_points[1]: expected 64 bytes, found 128",
    );
    refuses(
        bn254_pairing_check(&[(p, q), (p, p)]),
        "g2_points[1]: expected 128 bytes, found 64",
    );
}
