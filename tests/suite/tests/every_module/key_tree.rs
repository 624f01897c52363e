//! The keys of EIP-2333 and the paths of EIP-2334.

use num_bigint::BigUint;
use proptest::prelude::*;
use sextic::Bls12_381;
use sextic::bls::{Error, SecretKey};
use sextic_suite::support::*;

fn root(seed: &[u8]) -> SecretKey<Bls12_381> {
    SecretKey::key_gen(seed, b"").unwrap()
}

#[test]
fn paths_lead_to_the_keys_of_blst() {
    let index = prop_oneof![Just(0), Just(u32::MAX), any::<u32>()];
    let seed = prop::collection::vec(any::<u8>(), 32..70);
    check(
        8,
        (seed, prop::collection::vec(index, 0..5)),
        |(seed, indices)| {
            let mut theirs = blst::min_pk::SecretKey::derive_master_eip2333(&seed).unwrap();
            let (mut ours, mut path) = (root(&seed), String::from("m"));
            for index in indices {
                (ours, theirs) = (ours.derive_child(index), theirs.derive_child_eip2333(index));
                path += &format!("/{index}");
            }
            assert_eq!(ours.to_bytes().0, theirs.to_bytes());
            assert_eq!(root(&seed).derive_path(&path), Ok(ours));
        },
    );
}

#[test]
fn paths_are_read_as_people_write_them_or_name_the_fault() {
    let root = root(&[3; 32]);
    let key = root.derive_child(12381).derive_child(0);
    for path in ["m/12381/0", "m / 12381 / 0", "\u{feff}m/12381/00\r\n"] {
        assert_eq!(root.derive_path(path).as_ref(), Ok(&key), "{path}");
    }
    assert_eq!(root.derive_path("m").as_ref(), Ok(&root));
    for (path, error) in [
        ("", Error::PathRoot),
        ("12381/0", Error::PathRoot),
        ("/m/0", Error::PathRoot),
        ("M/0", Error::PathRoot),
        ("m0", Error::PathRoot),
        ("m/", Error::PathIndex { level: 1 }),
        ("m/1//2", Error::PathIndex { level: 2 }),
        ("m/4294967296", Error::PathIndex { level: 1 }),
        ("m/-1", Error::PathIndex { level: 1 }),
        ("m/+1", Error::PathIndex { level: 1 }),
        ("m/0x10", Error::PathIndex { level: 1 }),
        ("m/1 2", Error::PathIndex { level: 1 }),
        ("m/12381/3600/i/0", Error::PathIndex { level: 3 }),
        ("m/h", Error::PathIndex { level: 1 }),
        ("m/44'/60'", Error::HardenedIndex { level: 1 }),
        ("m/0/1h", Error::HardenedIndex { level: 2 }),
    ] {
        assert_eq!(root.derive_path(path), Err(error), "{path}");
    }
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn the_vectors_of_eip_2333() {
    let file = read_json(&public_path("eip2333/vectors.json"));
    let decimal =
        |key: &SecretKey<Bls12_381>| BigUint::from_bytes_be(&key.to_bytes().0).to_string();
    let cases = file["cases"].as_array().unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let root = root(&hex::decode(case["seed"].as_str().unwrap()).unwrap());
        let index = case["child_index"].as_u64().unwrap().try_into().unwrap();
        assert_eq!(decimal(&root), case["master_SK"]);
        assert_eq!(decimal(&root.derive_child(index)), case["child_SK"]);
    }
}
