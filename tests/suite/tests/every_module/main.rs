//! Every module of sextic: the whole suite on three curves, and the tests that name their own.
//! The package `every-curve` runs the suite on the others.

mod bounds;
mod fused;
mod hashes;
mod inverses;
mod key_tree;
mod limbs;
mod multiples;
mod outside;
mod pairings;
mod roots;
mod sets;
mod sums;
mod threads;
mod transforms;

use sextic_suite::{curve_suite, sample_suite};

curve_suite!(bls12_381, sextic::Bls12_381);
curve_suite!(toy_bn_64_pos_d, sextic_suite::toys::ToyBn64PosD);
curve_suite!(toy_kss18_125_pos_m, sextic_suite::toys::ToyKss18_125PosM);

sample_suite!(bls12_381_sample, sextic::Bls12_381);
