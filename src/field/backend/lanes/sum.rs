//! Sums and differences on lanes, each in one pass over the limbs.
//!
//! A loose sum only passes its carries on. A tight sum also subtracts a multiple q·p in the same pass, so q must
//! be known before the pass starts.
//!
//! Let v be the exact sum, which is at least 0 and below 9p. Its leading bits give an integer q with
//! `v/p − 2 < q ≤ v/p`, so v − q·p is tight. That difference is computed as v + q·(S − p) modulo S, which keeps
//! every column positive.

use super::{Lanes, each_limb};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{LaneMask, inlined};
use crate::field::integer::window;
use crate::field::{Fp, Modulus, PrimeField};

/// How many leading bits of p enter the estimate of the quotient q.
const LEADING: i32 = 8;
/// The estimate divides by the leading bits of p through a fixed-point reciprocal, with this many bits after the
/// point.
const FRACTION: u32 = 22;
/// [`Lanes::leading`] falls short of the exact x/2^s by less than this.
const SHORTFALL: i64 = 5;

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// The position s of the lowest bit that enters the estimate. It is negative if p has fewer than 8 bits.
    const START: i32 = Fp::<M, N>::BITS as i32 - LEADING;
    /// The leading bits of p: e(p) = ⌊p/2^s⌋, which is from 128 to 255.
    const LEADING_P: i64 = window(&M::P, Self::START) as i64;

    /// Column j of k·p + 1, which turns a subtraction into an addition. Inverting the limbs of b gives S − 1 − b,
    /// and adding k·p + 1 to that gives k·p − b modulo S.
    #[inline(always)]
    fn offset(k: i64, j: usize) -> i64 {
        k * Self::P[j] + i64::from(j == 0)
    }

    /// Estimates x/2^s from the columns of x, without passing on their carries. The estimate is never too large.
    /// The columns are below 2^`BITS`, or below 2^(W+1) if `BITS` is 0.
    ///
    /// Only the three highest columns can reach bit s. Rounding each of them down loses less than 1, and all the
    /// lower columns together are worth less than 2. So the estimate is short by less than `SHORTFALL`.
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

    /// Writes a tight value that is congruent to c, or to c − `less` if that is given. `column(j)` gives column j
    /// of c, which is below 2^`BITS`, or below 2^(W+1) if `BITS` is 0. Both c and `less` may be loose. This is
    /// inlined, so it must be called inside [`Isa::run`].
    ///
    /// The exact sum v is c, or c + 5p − `less`. The fifth p keeps the estimate positive. The quotient q is never
    /// too large, and is short of v/p by less than 2:
    ///
    /// - The estimate e of v/2^s is never above it, and less than 15 below. It loses up to 5 on each of c, 5p and
    ///   `less`.
    /// - Dividing by e(p) + 1 in place of p/2^s loses less than (v/p)/128. As v/p is below 9, e/(e(p) + 1) is
    ///   short of v/p by less than (15 + 9)/128.
    /// - Rounding the reciprocal down loses less than 2^−10, and rounding q down loses less than 1.
    ///
    /// Without `less`, c may be as large as 64p, if it is below S. Before q is rounded, the shortfall is then
    /// less than (5 + 64)/128 + 2^−8, which is still below 1.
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
        // SAFETY: the caller promises that `out` is writable and that `less` points to a value. Both `leading`
        // and `each_limb!` keep j below L.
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

    /// Sets `*out` to a tight `*a + *b`, or `*a − *b` if `MINUS`. The terms of a sum must be tight; those of a
    /// difference may be loose.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and the others point to values. Any two may be the same.
    #[inline(always)]
    pub(super) unsafe fn sum<const MINUS: bool>(out: *mut Self, a: *const Self, b: *const Self) {
        // SAFETY: the caller promises that `out` is writable and that `a` and `b` point to values. `write_tight`
        // asks only for limbs below L, and reads no limb after it has written that limb, so the pointers may be
        // equal.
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

    /// Sets `self` to a tight 3a/2, for a tight a.
    ///
    /// The integer 3a, plus p if a is odd, is even and below 7p. Each of its columns is halved, and its lowest bit
    /// moves to the top of the column below.
    #[inline(always)]
    pub(super) fn set_three_halves(&mut self, a: &Self) {
        a.isa().run(
            #[inline(always)]
            // SAFETY: `a` is a reference, so it points to a value, and `self` is a unique one, so it is writable.
            // `write_tight` asks only for columns below L, and column j + 1 is read only if it is below L too.
            move || unsafe {
                let (zero, one) = (Register::splat(a.isa(), 0), Register::splat(a.isa(), 1));
                let is_odd = (zero - (Self::limb(a, 0) & one)).opaque();
                let even = inlined!(|j: usize| {
                    let limb = Self::limb(a, j);
                    limb + limb + limb + (is_odd & zero.constant(Self::P[j]))
                });
                let half = inlined!(|j: usize| {
                    let above = if j + 1 < Self::L { even(j + 1) } else { zero };
                    even(j).shift_right(1) + (above & one).shift_left(Self::W - 1)
                });
                Self::write_tight::<64>(self, half, None);
            },
        );
    }

    /// Makes a loose value tight.
    #[inline(always)]
    pub(super) fn tighten_lanes(&mut self) {
        let this = core::ptr::from_mut(self);
        self.isa().run(
            #[inline(always)]
            // SAFETY: `this` comes from a unique reference, so it points to a value and is writable.
            // `write_tight` asks only for limbs below L.
            move || unsafe {
                Self::write_tight::<0>(this, inlined!(|j| Self::limb(this, j)), None)
            },
        );
    }

    /// Writes the loose a + b in the lanes where `minus` is zero, and a + 2p − b where it is all ones. `a(j)`
    /// gives limb j of a. Both terms must be tight.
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
        // SAFETY: the caller promises that `out` is writable and that `b` points to a value, and `each_limb!`
        // keeps j below L.
        each_limb!(j < Self::L => unsafe {
            let signed = (Self::limb(b, j) ^ (minus & mask)) + (minus & minus.constant(Self::offset(2, j)));
            sum = a(j) + signed + sum.shift_right(Self::W);
            Self::set_limb(out, j, sum & mask);
        });
    }

    /// Sets `self` to the loose a ± b, from tight terms. `minus` gives a mask of the lanes that subtract. It is a
    /// closure so that a constant mask is folded into the kernel.
    #[inline(always)]
    pub(super) fn set_loose(&mut self, a: &Self, b: &Self, minus: impl FnOnce(I) -> Register<I>) {
        a.isa().run_inline(
            #[inline(always)]
            // SAFETY: `a` and `b` are references, so they point to values, and `self` is a unique one, so it is
            // writable. `write_loose` asks only for limbs below L.
            move || unsafe {
                Self::write_loose(self, inlined!(|j| Self::limb(a, j)), b, minus(a.isa()))
            },
        );
    }

    /// Sets `*out = 2p − b`, for a tight b. The result is 2p if b is 0, so it counts as loose.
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
                // SAFETY: the caller promises that `out` is writable, and `b` is a reference, so it points to a
                // value.
                unsafe { Self::write_loose(out, inlined!(|_| zero), b, zero.constant(-1)) }
            },
        );
    }

    /// Loads a mask into a register, hidden from the optimiser so that no selection by it becomes a branch.
    #[inline(always)]
    pub(super) fn mask(isa: I, mask: &LaneMask) -> Register<I> {
        // SAFETY: a `LaneMask` has `MOST_LANES` integers of 64 bits, and no instruction set is wider than that.
        unsafe { Register::load(isa, mask.as_ptr().cast()) }.opaque()
    }
}
