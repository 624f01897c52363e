//! Field arithmetic in `const fn`s, for constants that the compiler computes. All of it takes variable time.

use ff::Field as _;

use super::integer::{bit_length, difference, shift_right, window};
use super::{Fp, Modulus};

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// Reduces an integer of at most `N` little-endian words modulo p, in variable time. This is meant for a
    /// `const`. At run time, [`from_words_reduced`](super::PrimeField::from_words_reduced) is faster and takes
    /// constant time.
    pub const fn from_words_vartime<const K: usize>(words: [u64; K]) -> Self {
        const { assert!(K <= N, "an integer has more words than the modulus") };
        Self::from_raw(Self::CONSTANTS.r_squared).const_mul(&shift_right(&words, 0))
    }

    /// The Montgomery product of `self` and any `N` words, which need not be below p. It takes one word of
    /// `other` at a time, and the running sum stays below 2p.
    pub(super) const fn const_mul(&self, other: &[u64; N]) -> Self {
        let (a, p, neg_inverse) = (self.0, M::P, Self::CONSTANTS.neg_inverse as u128);
        let (mut sum, mut top, mut i) = ([0; N], 0, 0);
        while i < N {
            // sum ← (sum + a·otherᵢ + m·p)/2^64, for the m that makes the division exact.
            let word = other[i] as u128;
            let mut product = sum[0] as u128 + a[0] as u128 * word;
            let m = (product as u64 as u128 * neg_inverse) as u64 as u128;
            let mut reduced = product as u64 as u128 + m * p[0] as u128;
            // The inner loop is unrolled by a macro. The compiler gives up on a constant after two million loop
            // iterations and calls, and with a real loop an exponentiation modulo a 32-word prime would exceed
            // that.
            macro_rules! columns {
                ($($j:literal)*) => {'row: {$(
                    let j: usize = $j;
                    if j == N {
                        break 'row;
                    }
                    product = (product >> 64) + sum[j] as u128 + a[j] as u128 * word;
                    reduced = (reduced >> 64) + product as u64 as u128 + m * p[j] as u128;
                    sum[j - 1] = reduced as u64;
                )*}};
            }
            columns!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
            top += (product >> 64) + (reduced >> 64);
            (sum[N - 1], top) = (top as u64, top >> 64);
            i += 1;
        }
        let (less_p, is_below) = difference(&sum, &p);
        Self::from_raw(if is_below && top == 0 { sum } else { less_p })
    }

    /// Raises to `exponent`, by fixed windows of four bits.
    pub(crate) const fn const_pow(&self, exponent: &[u64; N]) -> Self {
        let (mut powers, mut i) = ([Self::ONE; 16], 1);
        while i < 16 {
            (powers[i], i) = (powers[i - 1].const_mul(&self.0), i + 1);
        }
        let (mut power, mut bit) = (Self::ONE, bit_length(exponent) as i32);
        while bit > 0 {
            bit -= 1;
            power = power.const_mul(&power.0);
            if bit % 4 == 0 {
                power = power.const_mul(&powers[window(exponent, bit) as usize % 16].0);
            }
        }
        power
    }

    pub(super) const fn const_sub(&self, other: &Self) -> Self {
        match difference(&self.0, &other.0) {
            (wrapped, true) => Self::from_raw(difference(&wrapped, &Self::CONSTANTS.complement).0),
            (exact, false) => Self::from_raw(exact),
        }
    }

    pub(super) const fn const_neg(&self) -> Self {
        Self::ZERO.const_sub(self)
    }

    pub(crate) const fn const_eq(&self, other: &Self) -> bool {
        bit_length(&difference(&self.0, &other.0).0) == 0
    }
}
