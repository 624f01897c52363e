//! Montgomery products on lanes. The output may be one of the factors.
//!
//! A kernel writes (T + m·p)/S, for the m < S that makes this an integer. T < S·p is a sum of L rows,
//! of which row i begins at column i. Limb i of m then clears that column.

use core::mem::MaybeUninit;

use super::shape::MOST_LIMBS;
use super::{Lanes, each_limb};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{inlined, unrolled};
use crate::field::{Fp, Modulus};

/// The columns that are not cleared yet.
type Columns<I> = [Register<I>; MOST_LIMBS + 1];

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
        unsafe { Self::square(this, this) }
    }

    /// A limb, read anew. The compiler would keep every limb of a factor, and so spill the columns.
    ///
    /// # Safety
    ///
    /// As for [`limb`](Self::limb).
    #[inline(always)]
    unsafe fn fresh_limb(lanes: *const Self, j: usize) -> Register<I> {
        // SAFETY: the caller's promises.
        unsafe { Register::read_volatile(lanes.cast::<Register<I>>().add(j)) }
    }

    /// `*out = Σ a[k]·b[k]`, in one reduction. `K` is 1, or 2 if the shape takes two.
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
        // SAFETY: the caller's promises, and every index is below L.
        unsafe {
            let isa = (*a[0]).isa();
            isa.run(
                #[inline(always)]
                move || {
                    let mut columns = [Register::splat(isa, 0); MOST_LIMBS + 1];
                    let mut room = Self::SHAPE.rows(K + 1);
                    for i in 0..Self::L {
                        Self::make_room(&mut columns, &mut room, K + 1);
                        for k in 0..K {
                            Register::mul_add_columns(
                                &mut columns,
                                Self::limb(a[k], i),
                                Self::fresh_limb(b[k], 0),
                            );
                        }
                        let m = Self::multiplier(columns[0]);
                        for k in 0..K {
                            let a = Self::limb(a[k], i);
                            each_limb!(j < Self::L => if j > 0 {
                                Register::mul_add_columns(&mut columns[j..], a, Self::fresh_limb(b[k], j));
                            });
                        }
                        Self::clear(&mut columns, m);
                    }
                    Self::write(out, &columns);
                },
            );
        }
    }

    /// With B = 2^W and aᵢ the limbs, a² = Σᵢ aᵢ·Bⁱ·(aᵢ·Bⁱ + 2·Σ_{j>i} aⱼ·Bʲ).
    ///
    /// # Safety
    ///
    /// As for [`dot`](Self::dot).
    #[inline(always)]
    pub(super) unsafe fn square(out: *mut Self, a: *const Self) {
        // SAFETY: the caller's promises, and every index is below L.
        unsafe {
            if const { Self::L > MOST_SQUARED } {
                return Self::dot(out, [a], [a]);
            }
            let isa = (*a).isa();
            isa.run(
                #[inline(always)]
                move || {
                    // The limbs of 2a. A multiplier that splits ignores the top bit of 2aⱼ, so the next
                    // limb takes it. As 2a < S, the last has none.
                    let mut twice = MaybeUninit::<Self>::uninit();
                    let twice = twice.as_mut_ptr();
                    for j in 1..Self::L {
                        let mut limb = Self::limb(a, j) + Self::limb(a, j);
                        if I::SPLITS {
                            limb = limb | Self::limb(a, j - 1).shift_right(Self::W - 1);
                        }
                        Self::set_limb(twice, j, limb);
                    }
                    let mut columns = [Register::splat(isa, 0); MOST_LIMBS + 1];
                    // A doubled product counts twice.
                    let mut room = Self::SHAPE.rows(3);
                    let mut row = inlined!(|i: usize| {
                        Self::make_room(&mut columns, &mut room, 3);
                        let a_i = Self::fresh_limb(a, i);
                        Register::mul_add_columns(&mut columns[i..], a_i, a_i);
                        let m = Self::multiplier(columns[0]);
                        each_limb!(j < Self::L => if I::SPLITS && j == i + 1 {
                            // The bracket has no bit of aᵢ.
                            Register::mul_add_columns(&mut columns[j..], a_i, Self::limb(a, j) + Self::limb(a, j));
                        } else if j > i {
                            Register::mul_add_columns(&mut columns[j..], a_i, Self::fresh_limb(twice, j));
                        });
                        Self::clear(&mut columns, m);
                    });
                    unrolled!(@ i, if Self::L > MOST_SQUARED { 0 } else { Self::L }, row(i), 18:
                        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17);
                    Self::write(out, &columns);
                },
            );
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
    fn multiplier(column: Register<I>) -> Register<I> {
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
    fn clear(columns: &mut Columns<I>, m: Register<I>) {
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
    unsafe fn write(out: *mut Self, columns: &Columns<I>) {
        let (mut sum, mask) = (columns[0].constant(0), columns[0].constant(Self::MASK));
        each_limb!(j < Self::L => {
            sum = columns[j] + sum.shift_right(Self::W);
            // SAFETY: the caller's promise.
            unsafe { Self::set_limb(out, j, sum & mask) };
        });
    }
}
