//! The compiler's test of a modulus of 32 words stays within the compiler's limit on steps.
#![forbid(long_running_const_eval)]

use sextic::field::{Fp, Modulus};
use sextic::prelude::*;

/// 2^2048 − 1557.
struct Longest;

impl Modulus<32> for Longest {
    const P: [u64; 32] = {
        let mut words = [u64::MAX; 32];
        words[0] -= 1556;
        words
    };
}

#[test]
fn the_longest_prime_has_inverses() {
    let three = Fp::<Longest, 32>::from(3);
    assert_eq!(three * three.invert().unwrap(), Fp::ONE);
}
