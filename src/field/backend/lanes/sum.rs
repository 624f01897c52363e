//! Sums and differences on lanes, each in one pass over the limbs.
//!
//! A loose sum only passes its carries on. A tight one also subtracts a multiple of p. Let 0 ≤ v < 9p be
//! the exact sum. Its leading bits give a q with v/p − 2 < q ≤ v/p, and the result is v + q·(S − p) mod S.

use super::{Lanes, each_limb};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{LaneMask, inlined};
use crate::field::integer::window;
use crate::field::{Fp, Modulus, PrimeField};

/// How many leading bits of p enter the estimate.
const LEADING: i32 = 8;
/// The bits after the point of the reciprocal of those.
const FRACTION: u32 = 22;
/// A bound on how far [`Lanes::leading`] falls short.
const SHORTFALL: i64 = 5;

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// s, where the leading bits of x are e(x) = ⌊x/2^s⌋. It is negative for a tiny p.
    const START: i32 = Fp::<M, N>::BITS as i32 - LEADING;
    /// e(p), from 128 to 255.
    const LEADING_P: i64 = window(&M::P, Self::START) as i64;

    /// Limb j of k·p + 1, without carries. Adding it to the complement S − 1 − b gives k·p − b mod S.
    #[inline(always)]
    fn offset(k: i64, j: usize) -> i64 {
        k * Self::P[j] + i64::from(j == 0)
    }

    /// An estimate of x/2^s that is never above it, from columns of x that are below 2^`BITS`.
    ///
    /// At most three columns reach bit s. Rounding each down loses less than 1, and all the lower
    /// columns together are worth less than 2.
    #[inline(always)]
    fn leading<const BITS: i32>(column: &impl Fn(usize) -> Register<I>) -> Register<I> {
        let mut sum = column(Self::L - 1).constant(0);
        for j in Self::L.saturating_sub(3)..Self::L {
            let shift = Self::START - (j as u32 * Self::W) as i32;
            if shift < 0 {
                sum = sum + column(j).shift_left(shift.unsigned_abs());
            } else if shift < if BITS == 0 { Self::W as i32 + 1 } else { BITS } {
                sum = sum + column(j).shift_right(shift as u32);
            }
        }
        sum
    }

    /// Writes the tight value of c − `less`. The columns of c are below 2^`BITS`, or below 2^(W+1) if
    /// `BITS` is 0. Both c and `less` may be loose. This is inlined, and needs [`Isa::run`].
    ///
    /// Here v is c, or c + 5p − `less`. The estimate e of v/2^s is never above it, and less than 15 below.
    /// So e/(e(p) + 1) is short of v/p by less than (15 + 9)/128, and the rounding of the reciprocal takes
    /// less than 2^−10 more. Without `less`, c may be as large as 64p if it is below S: the shortfall is then
    /// less than (5 + 64)/128 + 2^−8.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and `less` point to a value. The two may be the same.
    #[inline(always)]
    pub(super) unsafe fn write_tight<const BITS: i32>(
        out: *mut Self,
        column: impl Fn(usize) -> Register<I>,
        less: Option<*const Self>,
    ) {
        // SAFETY: the caller vouches for the pointers, and every index is below L.
        unsafe {
            let mut estimate = Self::leading::<BITS>(&column);
            let (zero, mask) = (estimate.constant(0), estimate.constant(Self::MASK));
            if let Some(less) = less {
                let offset = zero.constant(5 * Self::LEADING_P - SHORTFALL);
                estimate =
                    estimate + (offset - Self::leading::<0>(&inlined!(|j| Self::limb(less, j))));
            }
            let reciprocal = zero.constant((1 << FRACTION) / (Self::LEADING_P + 1));
            let q = estimate.mul_32(reciprocal).shift_right(FRACTION);
            let (mut carry, mut high) = (zero, zero);
            each_limb!(j < Self::L => {
                if let Some(less) = less {
                    high = high + (zero.constant(Self::offset(5, j) + Self::MASK) - Self::limb(less, j));
                }
                let mut columns = [column(j) + high, zero];
                Register::mul_add_columns(&mut columns, q, zero.constant(Self::COMPLEMENT[j]));
                let sum = columns[0] + carry;
                Self::set_limb(out, j, sum & mask);
                (carry, high) = (sum.shift_right(Self::W), columns[1]);
            });
            _ = (carry, high);
        }
    }

    /// `*out = *a ± *b`, tight. The terms of a sum must be tight; those of a difference may be loose.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and the others point to values. Any two may be the same.
    #[inline(always)]
    pub(super) unsafe fn sum<const MINUS: bool>(out: *mut Self, a: *const Self, b: *const Self) {
        // SAFETY: the caller vouches for the pointers, and `write_tight` asks only for limbs below L.
        unsafe {
            (*a).isa().run(
                #[inline(always)]
                move || match MINUS {
                    true => Self::write_tight::<0>(out, inlined!(|j| Self::limb(a, j)), Some(b)),
                    false => Self::write_tight::<0>(
                        out,
                        inlined!(|j| Self::limb(a, j) + Self::limb(b, j)),
                        None,
                    ),
                },
            );
        }
    }

    /// Makes a loose value tight.
    #[inline(always)]
    pub(super) fn tighten_lanes(&mut self) {
        let this = core::ptr::from_mut(self);
        self.isa().run(
            #[inline(always)]
            // SAFETY: `this` is a value, and ours to write.
            move || unsafe {
                Self::write_tight::<0>(this, inlined!(|j| Self::limb(this, j)), None)
            },
        );
    }

    /// Writes a + b in the lanes where `minus` is zero, and a + 2p − b where it is all ones.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and `b` point to a value.
    #[inline(always)]
    unsafe fn write_loose(
        out: *mut Self,
        a: impl Fn(usize) -> Register<I>,
        b: *const Self,
        minus: Register<I>,
    ) {
        let (mut sum, mask) = (minus.constant(0), minus.constant(Self::MASK));
        // SAFETY: the caller vouches for the pointers, and every index is below L.
        each_limb!(j < Self::L => unsafe {
            let signed = (Self::limb(b, j) ^ (minus & mask)) + (minus & minus.constant(Self::offset(2, j)));
            sum = a(j) + signed + sum.shift_right(Self::W);
            Self::set_limb(out, j, sum & mask);
        });
    }

    /// `*self = a ± b`, loose, from tight terms. `minus` is compiled into the kernel.
    #[inline(always)]
    pub(super) fn set_loose(&mut self, a: &Self, b: &Self, minus: impl FnOnce(I) -> Register<I>) {
        a.isa().run_inline(
            #[inline(always)]
            // SAFETY: the references are values, and `self` is ours to write.
            move || unsafe {
                Self::write_loose(self, inlined!(|j| Self::limb(a, j)), b, minus(a.isa()))
            },
        );
    }

    /// `*out = 2p − b`, for a tight b.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes.
    #[inline(always)]
    pub(super) unsafe fn loose_opposite(out: *mut Self, b: &Self) {
        let isa = b.isa();
        isa.run(
            #[inline(always)]
            move || {
                let zero = Register::splat(isa, 0);
                // SAFETY: the caller vouches for `out`, and `b` is a value.
                unsafe { Self::write_loose(out, inlined!(|_| zero), b, zero.constant(-1)) }
            },
        );
    }

    /// A mask as a register.
    #[inline(always)]
    pub(super) fn mask(isa: I, mask: &LaneMask) -> Register<I> {
        // SAFETY: a mask has an integer for each lane of the widest register.
        unsafe { Register::load(isa, mask.as_ptr().cast()) }.opaque()
    }
}
