//! The tests that the `group` crate has for its implementors. They take minutes, so this target is
//! built only by name: `cargo test --release --test group_traits -- --ignored bn254`.

use group::tests::{curve_tests, random_uncompressed_encoding_tests, random_wnaf_tests};
use sextic::curves::{Model, OnCurve, OnTwist, Projective};

fn all<M: Model>() {
    curve_tests::<Projective<M>>();
    random_wnaf_tests::<Projective<M>>();
    random_uncompressed_encoding_tests::<Projective<M>>();
}

macro_rules! curves {
    ($($name:ident: $curve:ident,)*) => {$(
        mod $name {
            use super::*;

            #[test]
            #[ignore = "slow"]
            fn g1() {
                all::<OnCurve<sextic::$curve>>();
            }

            #[test]
            #[ignore = "slow"]
            fn g2() {
                all::<OnTwist<sextic::$curve>>();
            }
        }
    )*};
}

curves! {
    kss18_508: Kss18_508,
    bn638: Bn638,
    bls12_638: Bls12_638,
    bls24_477: Bls24_477,
    bls24_509: Bls24_509,
    kss18_638: Kss18_638,
    bls12_381: Bls12_381,
    bn254: Bn254,
    bls12_377: Bls12_377,
    bn462: Bn462,
    bls24_315: Bls24_315,
    bls24_317: Bls24_317,
    bls48_581: Bls48_581,
}
