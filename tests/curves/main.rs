//! One suite, run on every built-in curve and on toy curves of both signs and both twists.

#[path = "../support/mod.rs"]
mod support;

mod bounds;
mod encodings;
mod hashes;
mod kinds;
mod lanes;
mod memory;
mod multiples;
mod outside;
mod pairings;
mod points;
mod roots;
mod signatures;
mod subgroups;
mod suite;
mod sums;
#[cfg(feature = "parallel")]
mod threads;
mod towers;

/// Insecure curves that reach corners: one or two words, a full top word, a 10-bit p.
mod toys {
    include!(concat!(env!("OUT_DIR"), "/toys.rs"));
}

use suite::curve_suite;

curve_suite!(kss18_508, sextic::Kss18_508);
curve_suite!(bn638, sextic::Bn638);
curve_suite!(bls12_638, sextic::Bls12_638);
curve_suite!(bls24_477, sextic::Bls24_477);
curve_suite!(bls24_509, sextic::Bls24_509);
curve_suite!(kss18_638, sextic::Kss18_638);
curve_suite!(bls12_381, sextic::Bls12_381);
curve_suite!(bn254, sextic::Bn254);
curve_suite!(bls12_377, sextic::Bls12_377);
curve_suite!(bn462, sextic::Bn462);
curve_suite!(bls24_315, sextic::Bls24_315);
curve_suite!(bls24_317, sextic::Bls24_317);
curve_suite!(bls48_581, sextic::Bls48_581);
curve_suite!(toy_bn_64_pos_d, crate::toys::ToyBn64PosD);
curve_suite!(toy_bn_62_neg_m, crate::toys::ToyBn62NegM);
curve_suite!(toy_bls12_128_neg_m, crate::toys::ToyBls12_128NegM);
curve_suite!(toy_bls12_10_pos_d, crate::toys::ToyBls12_10PosD);
curve_suite!(toy_kss18_125_pos_m, crate::toys::ToyKss18_125PosM);
curve_suite!(toy_bls24_60_neg_d, crate::toys::ToyBls24_60NegD);
