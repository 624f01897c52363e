//! The hash suites against `tests/data/hashes.py`, which follows RFC 9380 in Python and PARI/GP.

use num_bigint::BigUint;
use serde_json::Value;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::hash::map_to_curve;
use sextic::{G1, Scalar};

use crate::suite::{Tested, scalar};
use crate::support::*;

const MESSAGE: &[u8] = b"abc";
const TAG: &[u8] = b"SEXTIC-TEST-V01";

#[inline(never)]
fn coordinates<M: Model>(point: Projective<M>) -> Vec<BigUint> {
    let point = Affine::from(point);
    [to_integers(&point.x()), to_integers(&point.y())].concat()
}

fn suite_matches<M: Model>(row: &Value) {
    assert_eq!(Projective::<M>::HASH_SUITE, row["suite"]);
    let hash = coordinates::<M>(Projective::hash(MESSAGE, TAG));
    assert_eq!(hash, integers(&row["hash"]));
    let nonuniform = coordinates::<M>(Projective::hash_nonuniform(MESSAGE, TAG));
    assert_eq!(nonuniform, integers(&row["nonuniform"]));
    // Zero, and the inputs at which the map would divide by zero.
    for case in row["exceptions"].as_array().unwrap() {
        let u = from_integers(&integers(&case[0]));
        let (x, y) = map_to_curve::<M>(&u);
        assert_eq!(
            [to_integers(&x), to_integers(&y)].concat(),
            integers(&case[1])
        );
        assert_eq!(
            coordinates::<M>(Projective::map_to_group(&u)),
            integers(&case[2])
        );
    }
}

pub fn hashes_never_change<C: Tested>() {
    let row = &data("hashes")[C::FILE];
    assert_eq!(G1::<C>::HASH_SECURITY_BITS, row["k"]);
    assert!(C::SECURITY_BITS.unwrap_or(0) <= G1::<C>::HASH_SECURITY_BITS + 1);
    assert!(Scalar::<C>::hash(MESSAGE, TAG) == scalar(&integer(&row["scalar"])));
    if C::FILE == "bls12_381" {
        // A standard's suites: `outside` compares them with blst and with the RFC's vectors.
        return;
    }
    suite_matches::<OnCurve<C>>(&row["g1"]);
    suite_matches::<OnTwist<C>>(&row["g2"]);
}
