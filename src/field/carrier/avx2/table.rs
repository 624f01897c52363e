//! The constants of a lane layout, derived by the compiler.

use core::arch::x86_64::__m256i;

use super::splat;
use crate::field::words::{neg_inverse, power_of_two, window};

/// With R = 2^(L·w) in lanes and S = 2^(64N) in scalars. `build/avx2.rs` knows this layout.
#[repr(C)]
pub struct Table<const L: usize> {
    /// −1/p mod 2^w, at the top of a 32-bit word.
    neg_inverse: __m256i,
    /// What a bias of 2^63 leaves in a carry.
    pub carry_bias: __m256i,
    /// What tops that up to 2^63 again.
    bias: __m256i,
    pub bias_and_half: __m256i,
    pub mask: __m256i,
    pub half: __m256i,
    pub modulus: [__m256i; L],
    /// 2^−w mod p.
    folder: [__m256i; L],
    /// R mod p.
    pub one: [__m256i; L],
    /// R²/S mod p.
    pub from_scalar: [__m256i; L],
    /// S mod p.
    pub to_scalar: [__m256i; L],
    /// 2^(32 − ESTIMATE_BITS + bits)/p.
    pub reciprocal: __m256i,
}

/// `settle` estimates a quotient in units of 2^(bits − ESTIMATE_BITS).
pub const ESTIMATE_BITS: i32 = 16;

/// The limbs of `x` in [−2^(w−1), 2^(w−1)).
const fn balanced<const L: usize>(x: &[u64], width: u32) -> [__m256i; L] {
    let (half, mask) = (1 << (width - 1), (1 << width) - 1);
    let (mut limbs, mut carry, mut i) = ([splat(0); L], 0, 0);
    while i < L {
        let biased = (window(x, i as i32 * width as i32) as i64 & mask) + carry + half;
        (limbs[i], carry) = (splat((biased & mask) - half), biased >> width);
        i += 1;
    }
    limbs
}

impl<const L: usize> Table<L> {
    pub const fn new<const N: usize>(p: &[u64; N], bits: u32, width: u32) -> Self {
        assert!(width >= 17 && width <= 30, "a limb has 17 to 30 bits");
        assert!(bits + 2 <= L as u32 * width, "the modulus needs more limbs");
        let (half, mask, carry_bias) = (1 << (width - 1), (1 << width) - 1, 1 << (63 - width));
        let (lane_bits, scalar_bits) = (L as i32 * width as i32, 64 * N as i32);
        let bias = i64::MIN.wrapping_sub(carry_bias);
        Self {
            neg_inverse: splat((neg_inverse(p[0]) as i64 & mask) << (32 - width)),
            carry_bias: splat(carry_bias),
            bias: splat(bias),
            bias_and_half: splat(bias + half),
            mask: splat(mask),
            half: splat(half),
            modulus: balanced(p, width),
            folder: balanced(&power_of_two(-(width as i32), p), width),
            one: balanced(&power_of_two(lane_bits, p), width),
            from_scalar: balanced(&power_of_two(2 * lane_bits - scalar_bits, p), width),
            to_scalar: balanced(&power_of_two(scalar_bits, p), width),
            reciprocal: splat((1 << (64 - ESTIMATE_BITS)) / window(p, bits as i32 - 32) as i64),
        }
    }
}
