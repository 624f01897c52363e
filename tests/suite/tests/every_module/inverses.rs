//! The inverse in variable time, against that in constant time.

use ff::Field as _;
use sextic::field::{Fp, Modulus, PrimeField};
use sextic::tower::Tower;

/// Zero, each ±2^i and 2^i − 1 both as a value and as stored words, and values with no pattern.
fn agree<M: Modulus<N>, const N: usize>(one: Fp<M, N>) {
    let over_radix = (0..64 * N).fold(one, |x, _| x.half());
    let (mut power, mut noise) = (one, one + one);
    for _ in 0..64 * N {
        noise = noise.square() + Fp::from_u64(3);
        for x in [power, -power, power - one, noise] {
            for x in [x, x * over_radix] {
                assert_eq!(x.invert_vartime(), x.invert().into_option(), "{x:?}");
            }
        }
        power = power.double();
    }
}

macro_rules! prime {
    ($words:expr) => {{
        struct Prime;
        impl Modulus<{ $words.len() }> for Prime {
            const P: [u64; $words.len()] = $words;
        }
        Fp::<Prime, { $words.len() }>::ONE
    }};
}

#[test]
fn public_inverses_are_the_same() {
    agree(prime!([7u64]));
    agree(prime!([u64::MAX - 58]));
    agree(prime!([u64::MAX - 158, u64::MAX]));
    agree(prime!([13u64, 1]));
    agree(<sextic::Bls12_381 as Tower>::Fp::ONE);
}
