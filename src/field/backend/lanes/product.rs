//! Montgomery products on lanes. The output of a single product may be one of its factors.
//!
//! A kernel writes (T + m·p)/S, for the m < S that makes this an integer. T < S·p is a sum of L rows,
//! of which row i begins at column i. Limb i of m then clears that column.

use core::mem::MaybeUninit;

use super::shape::MOST_LIMBS;
use super::{Lanes, each_limb};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{inlined, unrolled, unrolled_array};
use crate::field::{Fp, Modulus};

/// The columns that are not cleared yet.
pub(super) type Columns<I> = [Register<I>; MOST_LIMBS + 1];

/// A square is straight-line code up to this many limbs. A longer one is a product.
const MOST_SQUARED: usize = 18;

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// Multiplies lane by lane.
    #[inline(always)]
    pub fn mul_assign(&mut self, other: &Self) {
        let this = core::ptr::from_mut(self);
        // SAFETY: both are values, and `this` is ours to write.
        unsafe { Self::dot(this, [this], [other]) }
    }

    /// Squares each lane.
    #[inline(always)]
    pub fn square_assign(&mut self) {
        let this = core::ptr::from_mut(self);
        // SAFETY: `this` is a value, and ours to write.
        unsafe { Self::squares::<1, false>([this], [this]) }
    }

    /// [`mul_assign`](Self::mul_assign) on two values side by side.
    #[inline(always)]
    pub fn mul_assign_both([x, y]: &mut [Self; 2], [a, b]: &[Self; 2]) {
        let (x, y) = (core::ptr::from_mut(x), core::ptr::from_mut(y));
        // SAFETY: all are values, and the first two are ours to write.
        unsafe { Self::two_dots::<1, false>([x, y], [[x], [y]], [[a], [b]]) }
    }

    /// [`square_assign`](Self::square_assign) on two values side by side.
    #[inline(always)]
    pub fn square_assign_both([x, y]: &mut [Self; 2]) {
        let (x, y) = (core::ptr::from_mut(x), core::ptr::from_mut(y));
        // SAFETY: both are values, and ours to write.
        unsafe { Self::squares::<2, false>([x, y], [x, y]) }
    }

    /// A limb, read anew. The compiler would keep every limb of a factor, and so spill the columns.
    ///
    /// # Safety
    ///
    /// As for [`limb`](Self::limb).
    #[inline(always)]
    pub(super) unsafe fn fresh_limb(lanes: *const Self, j: usize) -> Register<I> {
        // SAFETY: the caller's promises.
        unsafe { Register::read_volatile(lanes.cast::<Register<I>>().add(j)) }
    }

    /// Whether the columns of two products fit the registers. Each row of a product waits for the
    /// multiplier of the row before, and a second product fills that time.
    pub const RUNS_TWO: bool = 2 * (Self::L + 1) + 6 <= I::REGISTERS;

    /// The columns of `SIDES` sums of `K` products, each reduced once. `a(side, k, j)` and `b(side, k, j)`
    /// give limb j of the factors of product k. Limbs must be below 2^W. This is inlined, and needs [`Isa::run`].
    ///
    /// If a sum is below S·p, its columns add up to a tight value.
    #[inline(always)]
    pub(super) fn montgomery<const SIDES: usize, const K: usize>(
        isa: I,
        a: impl Fn(usize, usize, usize) -> Register<I>,
        b: impl Fn(usize, usize, usize) -> Register<I>,
    ) -> [Columns<I>; SIDES] {
        let zero = Register::splat(isa, 0);
        let mut sides = unrolled_array(inlined!(|_| [zero; MOST_LIMBS + 1]));
        let mut room = [Self::SHAPE.rows(K + 1); SIDES];
        // Each closure is expanded once. Nested unrolling would multiply the compiler's work.
        let rest_of_row = inlined!(
            |columns: &mut Columns<I>, side: usize, k: usize, i: usize| {
                let a = a(side, k, i);
                each_limb!(j < Self::L => if j > 0 {
                    Register::mul_add_columns(&mut columns[j..], a, b(side, k, j));
                });
            }
        );
        // Adds row i, and returns the limb of m that clears its first column.
        let mut row = inlined!(|columns: &mut Columns<I>, side: usize, i: usize| {
            Self::make_room(columns, &mut room[side], K + 1);
            unrolled!(k < K, up to 4 => Register::mul_add_columns(columns, a(side, k, i), b(side, k, 0)));
            let m = Self::multiplier(columns[0]);
            unrolled!(k < K, up to 4 => rest_of_row(columns, side, k, i));
            m
        });
        for i in 0..Self::L {
            let mut m = [zero; SIDES];
            unrolled!(side < SIDES, up to 4 => m[side] = row(&mut sides[side], side, i));
            unrolled!(side < SIDES, up to 4 => Self::clear(&mut sides[side], m[side]));
        }
        sides
    }

    /// For each side, `*out = Σ a[k]·b[k]` in one reduction, less the old `*out` if `LESS`.
    ///
    /// # Safety
    ///
    /// Each `out` must be valid for writes, and point to a value if `LESS`. The factors must point to values.
    #[inline(always)]
    unsafe fn side_by_side<const SIDES: usize, const K: usize, const LESS: bool>(
        out: [*mut Self; SIDES],
        a: [[*const Self; K]; SIDES],
        b: [[*const Self; K]; SIDES],
    ) {
        // SAFETY: the caller vouches for the pointers, and `montgomery` asks only for limbs below L.
        unsafe {
            let isa = (*a[0][0]).isa();
            isa.run(
                #[inline(always)]
                move || {
                    let sides = Self::montgomery::<SIDES, K>(
                        isa,
                        inlined!(|side: usize, k: usize, j| Self::limb(a[side][k], j)),
                        inlined!(|side: usize, k: usize, j| Self::fresh_limb(b[side][k], j)),
                    );
                    unrolled!(side < SIDES, up to 4 => Self::finish::<LESS>(out[side], &sides[side]));
                },
            );
        }
    }

    /// `*out = Σ a[k]·b[k]`, in one reduction.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and the others point to values.
    #[inline(always)]
    pub(super) unsafe fn dot<const K: usize>(
        out: *mut Self,
        a: [*const Self; K],
        b: [*const Self; K],
    ) {
        // SAFETY: this function asks the same of its caller.
        unsafe { Self::side_by_side::<1, K, false>([out], [a], [b]) }
    }

    /// Two such sums, each less the old value of its output if `LESS`. That value may be loose.
    ///
    /// # Safety
    ///
    /// Each `out` must be valid for writes, and point to a value if `LESS`. The factors must point to values.
    #[inline(always)]
    pub(super) unsafe fn two_dots<const K: usize, const LESS: bool>(
        out: [*mut Self; 2],
        a: [[*const Self; K]; 2],
        b: [[*const Self; K]; 2],
    ) {
        // SAFETY: this function asks the same of its caller.
        unsafe {
            if const { Self::RUNS_TWO } {
                Self::side_by_side::<2, K, LESS>(out, a, b);
            } else {
                Self::side_by_side::<1, K, LESS>([out[0]], [a[0]], [b[0]]);
                Self::side_by_side::<1, K, LESS>([out[1]], [a[1]], [b[1]]);
            }
        }
    }

    /// (a₀ + a₁·i)(b₀ + b₁·i) with i² = −1, likewise. `b` must be tight. Each sum is below 8p² if `a` is
    /// tight, and below 16p² if it is loose.
    ///
    /// # Safety
    ///
    /// Each `out` must be valid for writes, and point to a value if `LESS`.
    #[inline(always)]
    pub(super) unsafe fn complex_dots<const LESS: bool>(
        out: [*mut Self; 2],
        [a0, a1]: [&Self; 2],
        [b0, b1]: [&Self; 2],
    ) {
        let mut opposite = MaybeUninit::uninit();
        // SAFETY: the caller vouches for `out`. The first kernel writes 2p − b₁ before the second reads it.
        unsafe {
            Self::loose_opposite(opposite.as_mut_ptr(), b1);
            Self::two_dots::<2, LESS>(
                out,
                [[a0, a1], [a0, a1]],
                [[b0, opposite.as_ptr()], [b1, b0]],
            );
        }
    }

    /// For each side, `*out = a²`, less the old `*out` if `LESS`.
    ///
    /// With B = 2^W and aᵢ the limbs, a² = Σᵢ aᵢ·Bⁱ·(aᵢ·Bⁱ + 2·Σ_{j>i} aⱼ·Bʲ).
    ///
    /// # Safety
    ///
    /// As for [`side_by_side`](Self::side_by_side).
    #[inline(always)]
    pub(super) unsafe fn squares<const SIDES: usize, const LESS: bool>(
        out: [*mut Self; SIDES],
        a: [*const Self; SIDES],
    ) {
        // SAFETY: the caller vouches for the pointers. Every index is below L, and the limbs of `twice` from 1
        // on are written before they are read.
        unsafe {
            if const { Self::L > MOST_SQUARED } {
                let a = unrolled_array(inlined!(|side: usize| [a[side]]));
                return Self::side_by_side::<SIDES, 1, LESS>(out, a, a);
            }
            let isa = (*a[0]).isa();
            isa.run(
                #[inline(always)]
                move || {
                    // The limbs of 2a. A multiplier that splits ignores the top bit of 2aⱼ, so the next
                    // limb takes it. As 2a < S, the last has none.
                    let mut twice = MaybeUninit::<[Self; SIDES]>::uninit();
                    let twice = twice.as_mut_ptr().cast::<Self>();
                    for (side, a) in a.into_iter().enumerate() {
                        for j in 1..Self::L {
                            let mut limb = Self::limb(a, j) + Self::limb(a, j);
                            if I::SPLITS {
                                limb = limb | Self::limb(a, j - 1).shift_right(Self::W - 1);
                            }
                            Self::set_limb(twice.add(side), j, limb);
                        }
                    }
                    let zero = Register::splat(isa, 0);
                    let mut sides: [Columns<I>; SIDES] = unrolled_array(inlined!(|_| [zero; MOST_LIMBS + 1]));
                    // A doubled product counts twice.
                    let mut room = [Self::SHAPE.rows(3); SIDES];
                    let mut row = inlined!(|side: usize, i: usize| {
                        let (columns, a, twice) = (&mut sides[side], a[side], twice.add(side));
                        Self::make_room(columns, &mut room[side], 3);
                        let a_i = Self::fresh_limb(a, i);
                        Register::mul_add_columns(&mut columns[i..], a_i, a_i);
                        let m = Self::multiplier(columns[0]);
                        each_limb!(j < Self::L => if I::SPLITS && j == i + 1 {
                            // The bracket has no bit of aᵢ.
                            Register::mul_add_columns(&mut columns[j..], a_i, Self::limb(a, j) + Self::limb(a, j));
                        } else if j > i {
                            Register::mul_add_columns(&mut columns[j..], a_i, Self::fresh_limb(twice, j));
                        });
                        Self::clear(columns, m);
                    });
                    let mut rows = inlined!(|i: usize| unrolled!(side < SIDES, up to 4 => row(side, i)));
                    unrolled!(@ i, if Self::L > MOST_SQUARED { 0 } else { Self::L }, rows(i), 18:
                        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17);
                    unrolled!(side < SIDES, up to 4 => Self::finish::<LESS>(out[side], &sides[side]));
                },
            );
        }
    }

    /// Writes the tight value of these columns, less the old `*out` if `LESS`.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and point to a value if `LESS`.
    #[inline(always)]
    unsafe fn finish<const LESS: bool>(out: *mut Self, columns: &Columns<I>) {
        // SAFETY: this function asks the same of its caller.
        unsafe {
            if const { LESS } {
                Self::write_tight::<64>(out, inlined!(|j: usize| columns[j]), Some(out));
            } else {
                Self::write(out, columns);
            }
        }
    }

    /// Counts a row of so many products. If the columns have no room for it, each first passes its carry
    /// to the next. The last keeps its own, as it has had one row alone.
    #[inline(always)]
    fn make_room(columns: &mut Columns<I>, room: &mut usize, products: usize) {
        if Self::SHAPE.rows(products) >= Self::L {
            return;
        }
        if *room == 0 {
            let mask = columns[0].constant(Self::MASK);
            each_limb!(k < Self::L => if k >= 2 {
                let j = Self::L - 1 - k;
                columns[j + 1] = columns[j + 1] + columns[j].shift_right(Self::W);
                columns[j] = columns[j] & mask;
            });
            *room = Self::SHAPE.rows(products) - 1;
        }
        *room -= 1;
    }

    /// The limb of m that clears a column.
    #[inline(always)]
    pub(super) fn multiplier(column: Register<I>) -> Register<I> {
        let neg_inverse = column.constant(Fp::<M, N>::CONSTANTS.neg_inverse as i64 & Self::MASK);
        let mut m = [column.constant(0); 2];
        Register::mul_add_columns(&mut m, column, neg_inverse);
        if I::SPLITS {
            m[0]
        } else {
            m[0] & column.constant(Self::MASK)
        }
    }

    /// Adds m·p, and drops the first column.
    #[inline(always)]
    pub(super) fn clear(columns: &mut Columns<I>, m: Register<I>) {
        if I::SPLITS {
            // The low half of m·p₀ rounds the column up to a multiple of 2^W, so its carry need not
            // wait for m.
            columns[1] = columns[1] + (columns[0] + m.constant(Self::MASK)).shift_right(Self::W);
        }
        each_limb!(j < Self::L => {
            Register::mul_add_columns(&mut columns[j..], m, m.constant(Self::P[j]));
            if j == 0 && !I::SPLITS {
                columns[1] = columns[1] + columns[0].shift_right(Self::W);
            }
        });
        each_limb!(j < Self::L => columns[j] = columns[j + 1]);
        columns[Self::L] = m.constant(0);
    }

    /// # Safety
    ///
    /// `out` must be valid for writes.
    #[inline(always)]
    pub(super) unsafe fn write(out: *mut Self, columns: &Columns<I>) {
        let (mut sum, mask) = (columns[0].constant(0), columns[0].constant(Self::MASK));
        each_limb!(j < Self::L => {
            sum = columns[j] + sum.shift_right(Self::W);
            // SAFETY: the caller's promise.
            unsafe { Self::set_limb(out, j, sum & mask) };
        });
    }
}
