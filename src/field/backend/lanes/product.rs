//! Montgomery products on lanes.
//!
//! Let T be a product, or a sum of products, below S·p. A kernel writes (T + m·p)/S, for the m below S that makes
//! this an integer. It works in L rows, which alternate between multiplying and reducing. For T = a·b, row i is:
//!
//! ```text
//! column            0        1      …    L−1
//! add aᵢ·b        aᵢ·b₀    aᵢ·b₁    …   aᵢ·b(L−1)
//! add mᵢ·p        mᵢ·p₀    mᵢ·p₁    …   mᵢ·p(L−1)     mᵢ makes column 0 a multiple of B
//! divide by B     carry ─▶ new 0    …   new L−2
//! ```
//!
//! A kernel reads all of its factors before it writes, so the output of a single product may be one of its
//! factors. A *side* is one of several independent products that a kernel interleaves.

use core::mem::MaybeUninit;

use super::shape::MOST_LIMBS;
use super::{Lanes, each_limb};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{inlined, unrolled, unrolled_array};
use crate::field::{Fp, Modulus};

/// The running sum of a product, from the lowest column that is not yet cleared. Column L takes what the top limb
/// passes up, such as the high half of a split product.
pub(super) type Columns<I> = [Register<I>; MOST_LIMBS + 1];

/// The most limbs for which squaring has its own, fully unrolled kernel. A longer square runs as a general
/// product.
const MOST_SQUARED: usize = 18;

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// Multiplies lane by lane.
    #[inline(always)]
    pub fn mul_assign(&mut self, other: &Self) {
        let this = core::ptr::from_mut(self);
        // SAFETY: both pointers come from references, so they point to values, and `this` is writable. `dot` lets
        // its output be a factor.
        unsafe { Self::dot(this, [this], [other]) }
    }

    /// Squares each lane.
    #[inline(always)]
    pub fn square_assign(&mut self) {
        let this = core::ptr::from_mut(self);
        // SAFETY: `this` comes from a unique reference, so it points to a value and is writable. `squares` writes
        // only after its last read.
        unsafe { Self::squares::<1, false>([this], [this]) }
    }

    /// [`mul_assign`](Self::mul_assign) on two values side by side.
    #[inline(always)]
    pub fn mul_assign_both([x, y]: &mut [Self; 2], [a, b]: &[Self; 2]) {
        let (x, y) = (core::ptr::from_mut(x), core::ptr::from_mut(y));
        // SAFETY: all four pointers come from references, so they point to values. `x` and `y` come from unique
        // ones, so they are writable.
        unsafe { Self::two_dots::<1, false>([x, y], [[x], [y]], [[a], [b]]) }
    }

    /// [`square_assign`](Self::square_assign) on two values side by side.
    #[inline(always)]
    pub fn square_assign_both([x, y]: &mut [Self; 2]) {
        let (x, y) = (core::ptr::from_mut(x), core::ptr::from_mut(y));
        // SAFETY: `x` and `y` come from unique references, so they point to values and are writable.
        unsafe { Self::squares::<2, false>([x, y], [x, y]) }
    }

    /// Reads limb j from memory at each use. After a plain read the compiler would keep every limb of the factor
    /// in a register, and spill the columns instead.
    ///
    /// # Safety
    ///
    /// `lanes` must point to a value, and `j` be below L.
    #[inline(always)]
    pub(super) unsafe fn fresh_limb(lanes: *const Self, j: usize) -> Register<I> {
        // SAFETY: the caller promises that the first L registers are initialised, and that j is below L.
        unsafe { Register::read_volatile(lanes.cast::<Register<I>>().add(j)) }
    }

    /// Whether two products should be interleaved, which needs registers for both sets of columns and six more.
    /// Each row of a product waits for the limb of m from the row before, and a second product fills that time.
    pub const RUNS_TWO: bool = 2 * (Self::L + 1) + 6 <= I::REGISTERS;

    /// Computes `SIDES` independent sums of `K` products, with one Montgomery reduction for each sum, and returns
    /// their columns. `a(side, k, j)` and `b(side, k, j)` give limb j of the two factors of product k. Limbs must
    /// be below 2^W. This is inlined, so it must be called inside [`Isa::run`].
    ///
    /// If a sum of products is below S·p, its returned columns add up to a tight value.
    #[inline(always)]
    pub(super) fn montgomery<const SIDES: usize, const K: usize>(
        isa: I,
        a: impl Fn(usize, usize, usize) -> Register<I>,
        b: impl Fn(usize, usize, usize) -> Register<I>,
    ) -> [Columns<I>; SIDES] {
        let zero = Register::splat(isa, 0);
        let mut sides = unrolled_array(inlined!(|_| [zero; MOST_LIMBS + 1]));
        let mut room = [Self::SHAPE.rows(K + 1); SIDES];
        // The unrolled loop over limbs sits in a closure, so that its source is expanded once. Nested in the
        // other unrolled loops, it would multiply the compiler's work.
        let rest_of_row = inlined!(
            |columns: &mut Columns<I>, side: usize, k: usize, i: usize| {
                let a = a(side, k, i);
                each_limb!(j < Self::L => if j > 0 {
                    Register::mul_add_columns(&mut columns[j..], a, b(side, k, j));
                });
            }
        );
        // Adds row i of each product, and returns the limb of m that clears column 0. That column comes first, so
        // that m is computed while the rest of the row is.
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

    /// For each side, sets `*out = Σ a[k]·b[k]` with one reduction. With `LESS`, the old `*out` is subtracted
    /// from that.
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
        // SAFETY: the caller promises that the factors point to values, and `montgomery` asks only for limbs
        // below L. The caller also promises what `finish` needs: each `out` is writable, and a value if `LESS`.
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
        // SAFETY: the caller promises that `out` is writable and that the factors point to values. Without
        // `LESS`, `side_by_side` does not read `out`.
        unsafe { Self::side_by_side::<1, K, false>([out], [a], [b]) }
    }

    /// Computes two sums of products as `dot` does, interleaved if the registers allow. With `LESS`, the old
    /// value of each output, which may be loose, is subtracted from its sum. The first output must not be a
    /// factor of the second sum, since it may be written before that sum starts.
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
        // SAFETY: the caller promises that each `out` is writable, and a value if `LESS`, and that the factors
        // point to values. `side_by_side` needs just that, of the sides that it is given.
        unsafe {
            if const { Self::RUNS_TWO } {
                Self::side_by_side::<2, K, LESS>(out, a, b);
            } else {
                Self::side_by_side::<1, K, LESS>([out[0]], [a[0]], [b[0]]);
                Self::side_by_side::<1, K, LESS>([out[1]], [a[1]], [b[1]]);
            }
        }
    }

    /// Writes the real and imaginary parts of (a₀ + a₁·i)(b₀ + b₁·i), where i² = −1, with one reduction each.
    /// With `LESS`, the old value of each output is subtracted from its part.
    ///
    /// The parts are a₀·b₀ + a₁·(2p − b₁) and a₀·b₁ + a₁·b₀, so `b` must be tight. Each is below 8p² if `a` is
    /// tight, and below 16p² if it is loose. The shape therefore needs a headroom of 3 or 4 bits.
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
        // SAFETY: the caller promises that each `out` is writable, and a value if `LESS`. The factors are
        // references, but for `opposite`, which `loose_opposite` initialises before `two_dots` reads it.
        unsafe {
            Self::loose_opposite(opposite.as_mut_ptr(), b1);
            Self::two_dots::<2, LESS>(
                out,
                [[a0, a1], [a0, a1]],
                [[b0, opposite.as_ptr()], [b1, b0]],
            );
        }
    }

    /// For each side, sets `*out = a²` for a tight a. With `LESS`, the old `*out` is subtracted from that.
    ///
    /// Each product of two different limbs is made once, with one factor doubled. With aᵢ the limbs, a² = Σᵢ
    /// aᵢ·Bⁱ·(aᵢ·Bⁱ + 2·Σⱼ aⱼ·Bʲ), where j runs over the limbs above i. Row i is term i of that sum.
    ///
    /// # Safety
    ///
    /// Each `out` must be valid for writes, and point to a value if `LESS`. Each `a` must point to a value.
    #[inline(always)]
    pub(super) unsafe fn squares<const SIDES: usize, const LESS: bool>(
        out: [*mut Self; SIDES],
        a: [*const Self; SIDES],
    ) {
        // SAFETY: the caller promises that each `a` points to a value, and that each `out` is writable, and a
        // value if `LESS`. Every index is below L. `twice` has a slot for each side, whose limbs from 1 on are
        // written before the rows read them. Its limb 0 is never read.
        unsafe {
            if const { Self::L > MOST_SQUARED } {
                let a = unrolled_array(inlined!(|side: usize| [a[side]]));
                return Self::side_by_side::<SIDES, 1, LESS>(out, a, a);
            }
            let isa = (*a[0]).isa();
            isa.run(
                #[inline(always)]
                move || {
                    // The limbs of 2a. A multiplier that splits reads only 52 bits of a factor, so the top bit of
                    // 2aⱼ moves to the next limb. The last limb has no such bit, as 2a < S.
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
                    // A row adds to a column a doubled product, which counts as two, and one of m·p.
                    let mut room = [Self::SHAPE.rows(3); SIDES];
                    let mut row = inlined!(|side: usize, i: usize| {
                        let (columns, a, twice) = (&mut sides[side], a[side], twice.add(side));
                        Self::make_room(columns, &mut room[side], 3);
                        let a_i = Self::fresh_limb(a, i);
                        Register::mul_add_columns(&mut columns[i..], a_i, a_i);
                        let m = Self::multiplier(columns[0]);
                        each_limb!(j < Self::L => if I::SPLITS && j == i + 1 {
                            // Row i doubles only the limbs above aᵢ. Limb i + 1 of `twice` holds the top bit of
                            // aᵢ, so it cannot serve here.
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

    /// Ends a product: writes the tight value that these columns add up to, minus the old `*out` if `LESS`.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and point to a value if `LESS`.
    #[inline(always)]
    unsafe fn finish<const LESS: bool>(out: *mut Self, columns: &Columns<I>) {
        // SAFETY: the caller promises that `out` is writable. It is read only if `LESS`, and then the caller
        // promises a value. `write_tight` lets its output be the value that it subtracts.
        unsafe {
            if const { LESS } {
                Self::write_tight::<64>(out, inlined!(|j: usize| columns[j]), Some(out));
            } else {
                Self::write(out, columns);
            }
        }
    }

    /// Keeps the columns from overflowing in the next row, which adds `products` products of limbs to each.
    /// `room` counts the rows that still fit. When none does, the columns pass on their carries.
    ///
    /// Column L − 2, the highest that holds whole products, keeps its carry. It has had only one row, and for
    /// that row the new `room` is one short.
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

    /// The limb of m that clears a column: −column/p modulo B. Where the multiplier splits, it has already cut
    /// the product to W bits.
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

    /// One step of Montgomery reduction: adds m·p, which makes column 0 a multiple of B, and divides by B. So the
    /// carry of column 0 joins column 1, and all columns move down by one.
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

    /// Passes on the carries of the columns, and writes their sum modulo S as L limbs.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes.
    #[inline(always)]
    pub(super) unsafe fn write(out: *mut Self, columns: &Columns<I>) {
        let (mut sum, mask) = (columns[0].constant(0), columns[0].constant(Self::MASK));
        each_limb!(j < Self::L => {
            sum = columns[j] + sum.shift_right(Self::W);
            // SAFETY: the caller promises that `out` is writable, and `each_limb!` keeps j below L.
            unsafe { Self::set_limb(out, j, sum & mask) };
        });
    }
}
