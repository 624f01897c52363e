//! Sums and differences on lanes, in one pass over the limbs.
//!
//! Let v be a + b or a − b + 3p, so that 0 ≤ v < 5p. The leading bits give a q with
//! v/p − 2 < q ≤ v/p, and the result is v + q·(S − p) mod S.

use super::Lanes;
use super::shape::MOST_LIMBS;
use crate::field::backend::isa::{Isa, Register};
use crate::field::integer::window;
use crate::field::{Fp, Modulus, PrimeField};

/// How many leading bits of p enter the estimate.
const LEADING: i32 = 8;
/// The bits after the point of the reciprocal of those.
const FRACTION: u32 = 22;

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// s, where the leading bits of x are e(x) = ⌊x/2^s⌋. It is negative for a tiny p.
    const START: i32 = Fp::<M, N>::BITS as i32 - LEADING;
    /// e(p), from 128 to 255.
    const LEADING_P: i64 = window(&M::P, Self::START) as i64;
    /// Limbs that sum to 3p mod S, each of which is at least that of any b.
    const OFFSET: &'static [i64; MOST_LIMBS] = &{
        let (mut limbs, mut j) = ([0; MOST_LIMBS], 0);
        while j < Self::L {
            limbs[j] = 3 * Self::P[j] + Self::MASK + (j == 0) as i64;
            j += 1;
        }
        limbs
    };

    /// e(x). It has nine bits, which lie in two limbs at most.
    ///
    /// # Safety
    ///
    /// `x` must point to a value.
    #[inline(always)]
    unsafe fn leading(x: *const Self) -> Register<I> {
        let (j, shift) = (Self::START as u32 / Self::W, Self::START as u32 % Self::W);
        // SAFETY: the caller's promise, and both limbs begin below bit s + 9, which is in the last.
        unsafe {
            if const { Self::START < 0 } {
                Self::limb(x, 0).shift_left(Self::START.unsigned_abs())
            } else if shift + LEADING as u32 >= Self::W {
                let high = Self::limb(x, j as usize + 1).shift_left(Self::W - shift);
                Self::limb(x, j as usize).shift_right(shift) | high
            } else {
                Self::limb(x, j as usize).shift_right(shift)
            }
        }
    }

    /// `*out = *a ± *b`.
    ///
    /// The estimate e of v/2^s is never above it, and less than 5 below. So e/(e(p) + 1) is short of
    /// v/p by less than 10/128, and the rounding of the reciprocal takes less than 2^−11 more.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and the others point to values. Any two may be the same.
    #[inline(always)]
    pub(super) unsafe fn sum<const MINUS: bool>(out: *mut Self, a: *const Self, b: *const Self) {
        // SAFETY: the caller's promises. Every index is below L, and no limb is read once written.
        unsafe {
            let isa = (*a).isa();
            isa.run(
                #[inline(always)]
                move || {
                    let (zero, mask) = (Register::splat(isa, 0), Register::splat(isa, Self::MASK));
                    let estimate = if MINUS {
                        Self::leading(a) - Self::leading(b) + zero.constant(3 * Self::LEADING_P - 1)
                    } else {
                        Self::leading(a) + Self::leading(b)
                    };
                    let reciprocal = zero.constant((1 << FRACTION) / (Self::LEADING_P + 1));
                    let q = estimate.mul_32(reciprocal).shift_right(FRACTION);
                    let (mut carry, mut high) = (zero, zero);
                    super::each_limb!(j < Self::L => {
                        let (a, b) = (Self::limb(a, j), Self::limb(b, j));
                        let v = if MINUS { a + (zero.constant(Self::OFFSET[j]) - b) } else { a + b };
                        let mut columns = [v + high, zero];
                        Register::mul_add_columns(&mut columns, q, zero.constant(Self::COMPLEMENT[j]));
                        let sum = columns[0] + carry;
                        Self::set_limb(out, j, sum & mask);
                        (carry, high) = (sum.shift_right(Self::W), columns[1]);
                    });
                    _ = (carry, high);
                },
            );
        }
    }
}
