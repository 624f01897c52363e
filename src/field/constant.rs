//! Elements that the compiler computes. All of this takes variable time.

use ff::Field as _;

use super::integer::{bit_length, difference, shift_right, window};
use super::{Fp, Modulus};

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// The residue of an integer of at most `N` little-endian words, for a `const`. At run time,
    /// [`from_words_reduced`](super::PrimeField::from_words_reduced) is faster and takes constant time.
    pub const fn from_words_vartime<const K: usize>(words: [u64; K]) -> Self {
        const { assert!(K <= N, "an integer has more words than the modulus") };
        Self::from_raw(Self::CONSTANTS.r_squared).const_mul(&shift_right(&words, 0))
    }

    /// Montgomery's product with any `N` words, one word at a time. The running sum stays below 2p.
    const fn const_mul(&self, other: &[u64; N]) -> Self {
        let (a, p) = (&self.0, &Self::CONSTANTS.p);
        let (mut sum, mut top, mut i) = ([0; N], 0, 0);
        while i < N {
            // sum ← (sum + a·otherᵢ + m·p)/2^64, for the m that makes the division exact.
            let low = a[0].wrapping_mul(other[i]).wrapping_add(sum[0]);
            let m = low.wrapping_mul(Self::CONSTANTS.neg_inverse) as u128;
            let (mut product, mut reduced, mut j) = (0, 0, 0);
            while j < N {
                product = (product >> 64) + sum[j] as u128 + a[j] as u128 * other[i] as u128;
                reduced = (reduced >> 64) + product as u64 as u128 + m * p[j] as u128;
                if j > 0 {
                    sum[j - 1] = reduced as u64;
                }
                j += 1;
            }
            top += (product >> 64) + (reduced >> 64);
            (sum[N - 1], top) = (top as u64, top >> 64);
            i += 1;
        }
        let (less_p, is_below) = difference(&sum, p);
        Self::from_raw(if is_below && top == 0 { sum } else { less_p })
    }

    pub(crate) const fn const_pow(&self, exponent: &[u64; N]) -> Self {
        let (mut power, mut bit) = (Self::ONE, bit_length(exponent) as i32);
        while bit > 0 {
            bit -= 1;
            power = power.const_mul(&power.0);
            if window(exponent, bit) & 1 == 1 {
                power = power.const_mul(&self.0);
            }
        }
        power
    }

    pub(crate) const fn const_is_one(&self) -> bool {
        bit_length(&difference(&self.0, &Self::ONE.0).0) == 0
    }
}
