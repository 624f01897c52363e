//! Rough figures for comparing curves: the cost of a pairing, and security.

use std::f64::consts::LN_2;

use num_bigint::BigInt;

use super::family::Family;
use super::integer::{signed_digits, weight};

pub(super) const SECURITY_METHOD: &str = "the lower of half the bits of r and L(1/3, (32/9)^(1/3)), \
    the asymptotic cost of the special tower number field sieve, scaled to the published figures \
    for this family";

/// Bits of security, for the sizes at which there are published figures to compare with.
///
/// Each family's offset is the least with which the formula exceeds no built-in curve's figure.
pub(super) fn security(family: Family, p_bits: u64, r_bits: u64) -> Option<u32> {
    let (sizes, offset) = match family {
        Family::Bn => (254..=640, 7.0),
        Family::Bls12 => (377..=640, 9.0),
        Family::Kss18 => (508..=640, -3.0),
        Family::Bls24 => (315..=512, 3.0),
        Family::Bls48 => return None,
    };
    let log_size = family.embedding_degree() as f64 * p_bits as f64 * LN_2;
    let sieve = (32.0 / 9.0 * log_size * log_size.ln().powi(2)).cbrt() / LN_2 - offset;
    sizes
        .contains(&p_bits)
        .then(|| (sieve.round() as u32).min(r_bits as u32 / 2))
}

/// The cost of a pairing, in products of a 512-bit field, with the operation counts of Aranha et
/// al., ePrint 2012/232.
pub(super) fn cost(family: Family, z: &BigInt, p_bits: u64) -> u64 {
    // A product and a square in Fq; the hard part's powers by z, and its other products.
    let (m, s, powers, products) = match family {
        Family::Bn => (3, 2, 3, 10),
        Family::Bls12 => (3, 2, 5, 7),
        Family::Kss18 => (6, 5, 7, 21),
        Family::Bls24 => (9, 6, 9, 8),
        Family::Bls48 => (27, 18, 17, 9),
    };
    let chain = |n: &BigInt, doubling: u64, addition: u64| {
        (signed_digits(n).len() as u64 - 1) * doubling + (weight(n) as u64 - 1) * addition
    };
    let (line, square, product) = (2 * u64::from(family.e()) + 13 * m, 12 * m, 18 * m);
    let (doubling, addition) = (3 * m + 6 * s + line + square, 11 * m + 2 * s + line);
    let miller = chain(&family.loop_scalar(z), doubling, addition);
    let (compressed_square, decompression, easy_part) = (6 * s, 6 * m + 3 * s, 5 * product);
    let hard_part =
        powers * chain(z, compressed_square, decompression + product) + products * product;
    // A Montgomery product of n words takes 2n² + n word products.
    let word_products = |n: u64| 2 * n * n + n;
    (miller + easy_part + hard_part) * word_products(p_bits.div_ceil(64)) / word_products(8)
}
