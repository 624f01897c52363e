//! What the manual says of other libraries.

use serde_json::Value;
use sextic::curves::{Affine, Model, Projective};
use sextic::prelude::*;
use sextic::{G1, G1Affine, G2, pairing};
use sextic_suite::fixtures::points;

type C = sextic::Bn254;
type Scalar = sextic::Scalar<C>;

#[test]
fn a_compressed_point_of_arkworks_can_pass_for_another() {
    let point: G1Affine<C> = points(5)[4];
    // arkworks writes x little-endian. This y is the smaller one, so no flag is set.
    let mut theirs = point.to_uncompressed()[..32].to_vec();
    theirs.reverse();
    assert_ne!(G1Affine::from_compressed(&theirs).unwrap(), point);
}

#[test]
fn bn254_generates_its_scalars_by_five() {
    assert_eq!(Scalar::MULTIPLICATIVE_GENERATOR, Scalar::from(5));
    // r − 1 = 2^28·t.
    let t = num_bigint::BigUint::from_bytes_be(&(-Scalar::ONE).to_be_bytes()) >> Scalar::S;
    let root = |generator| Scalar::from(generator).pow_vartime(t.to_u64_digits());
    assert_eq!(Scalar::ROOT_OF_UNITY, root(5));
    assert_ne!(Scalar::ROOT_OF_UNITY, root(7));
}

#[test]
fn gt_and_its_field_element_order_their_coefficients_differently() {
    let value = pairing::<C>(&points(1)[0], &points(1)[0]);
    let by_powers = Vec::from_iter(value.coefficients());
    let by_tower = [0, 3, 1, 4, 2, 5].map(|j| &by_powers[2 * j..][..2]);
    assert_eq!(value.to_field().coefficients(), by_tower.concat());
}

fn gnark(name: &str) -> Value {
    let vectors = std::env::var("SEXTIC_VECTORS").expect("SEXTIC_VECTORS names a folder");
    let text = std::fs::read_to_string(format!("{vectors}/gnark/{name}.json")).unwrap();
    serde_json::from_str(&text).unwrap()
}

/// The hash in the suite that ends `dst`, as x and y with the highest coefficient first.
fn hash<M: Model>(message: &str, dst: &str) -> String {
    let hash = if dst.ends_with("NU_") {
        Projective::<M>::hash_nonuniform(message.as_bytes(), dst.as_bytes())
    } else {
        Projective::<M>::hash(message.as_bytes(), dst.as_bytes())
    };
    format!("{:x}", Affine::from(hash).to_uncompressed())
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn bn254_hashes_equal_gnark_crypto() {
    use sextic::curves::{OnCurve, OnTwist};
    let mut count = 0;
    for suite in gnark("bn254_hashes").as_array().unwrap() {
        let dst = suite["dst"].as_str().unwrap();
        for vector in suite["vectors"].as_array().unwrap() {
            let coordinates = ["x", "y"].map(|name| vector["P"][name].as_str().unwrap());
            let integers = coordinates.iter().flat_map(|list| list.rsplit(','));
            let theirs = String::from_iter(integers.map(|hex| format!("{:0>64}", &hex[2..])));
            let message = vector["msg"].as_str().unwrap();
            if dst.contains("BN254G1") {
                assert_eq!(hash::<OnCurve<C>>(message, dst), theirs);
            } else {
                assert_eq!(hash::<OnTwist<C>>(message, dst), theirs);
            }
            count += 1;
        }
    }
    assert_eq!(count, 20);
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn three_curves_hash_otherwise_than_gnark_crypto() {
    fn agrees<C: Curve>(case: &Value) -> [bool; 2] {
        let bytes = |name: &str| hex::decode(case[name].as_str().unwrap()).unwrap();
        let (message, dst) = (bytes("msg"), bytes("dst"));
        let (p, q) = (G1::from_uncompressed, G2::from_uncompressed);
        [
            p(&bytes("hash_g1")).unwrap() == G1::<C>::hash(&message, &dst),
            q(&bytes("hash_g2")).unwrap() == G2::<C>::hash(&message, &dst),
        ]
    }
    let values = gnark("values");
    let case = |curve: &str| &values[curve]["hashes"][1];
    assert_eq!(agrees::<C>(case("bn254")), [true; 2]);
    assert_eq!(agrees::<sextic::Bls12_377>(case("bls12_377")), [false; 2]);
    assert_eq!(agrees::<sextic::Bls24_315>(case("bls24_315")), [false; 2]);
    assert_eq!(agrees::<sextic::Bls24_317>(case("bls24_317")), [false; 2]);
}
