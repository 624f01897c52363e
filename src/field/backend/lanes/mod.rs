//! Lists in a prime field: a register holds one limb of as many elements as it has lanes.
//!
//! An element x is an integer below 2p that is congruent to x·S, in L limbs of W bits, with
//! S = 2^(LW). Lanes never meet, and no branch or address depends on what they hold.

mod shape;

use core::marker::PhantomData;

use super::isa::{Isa, Register};
use super::unrolled;
use crate::field::words::{power_of_two, window};
use crate::field::{Fp, Modulus, PrimeField};
use shape::{MOST_LIMBS, Shape};

/// An instruction set that lanes run on.
pub trait LaneIsa: Isa {
    /// Whether products come in two halves of 52 bits, and not whole from factors of 31.
    const SPLITS: bool;

    /// Adds a·b to a column and the next. The next gets nothing unless products are split.
    fn mul_add(columns: &mut [Register<Self>], a: Register<Self>, b: Register<Self>);
}

macro_rules! instruction_sets {
    ($splits:literal, [$($real:ident),*], |$columns:ident, $a:ident, $b:ident| $body:block) => {
        #[cfg(feature = "__internals")]
        instruction_sets!(@ [const WIDTH: usize] super::isa::model::Model<WIDTH, $splits>, $splits, $columns $a $b $body);
        $(#[cfg(vectors)]
        instruction_sets!(@ [] super::isa::$real, $splits, $columns $a $b $body);)*
    };
    (@ [$($generics:tt)*] $isa:ty, $splits:literal, $columns:ident $a:ident $b:ident $body:block) => {
        impl<$($generics)*> LaneIsa for $isa {
            const SPLITS: bool = $splits;
            #[inline(always)]
            fn mul_add($columns: &mut [Register<Self>], $a: Register<Self>, $b: Register<Self>) $body
        }
    };
}

instruction_sets!(false, [Avx2, Avx512], |columns, a, b| {
    columns[0] = columns[0] + a.mul_32(b);
});
instruction_sets!(true, [Ifma, Ifma256], |columns, a, b| {
    columns[0] = columns[0].mul_add_low(a, b);
    columns[1] = columns[1].mul_add_high(a, b);
});

/// Runs `$body` for each `$j` below `$n`, in straight-line code, so that columns stay in registers.
macro_rules! each_limb {
    ($j:ident < $n:expr => $body:expr) => {
        unrolled!(@ $j, $n, $body, 42: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
            24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41)
    };
}

/// `I::WIDTH` elements of `Fp<M, N>`. Of three registers for each word, the first L are the limbs.
pub struct Lanes<M, const N: usize, I: Isa>([[Register<I>; 3]; N], PhantomData<fn() -> M>);

impl<M, const N: usize, I: Isa> Clone for Lanes<M, N, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, const N: usize, I: Isa> Copy for Lanes<M, N, I> {}

impl<M: Modulus<N>, const N: usize, I: LaneIsa> Lanes<M, N, I> {
    const SHAPE: Shape = Shape::new(Fp::<M, N>::BITS, I::SPLITS);
    /// Whether the modulus has a form on this set.
    pub const SUITS: bool = Self::SHAPE.limbs <= MOST_LIMBS;
    /// The compiler evaluates constants in dead branches too, so this has a value for any modulus.
    const L: usize = {
        assert!(Self::SHAPE.limbs <= 3 * N && Self::SHAPE.columns_fit(I::SPLITS));
        if Self::SUITS { Self::SHAPE.limbs } else { 1 }
    };
    const W: u32 = Self::SHAPE.width;
    const MASK: i64 = (1 << Self::W) - 1;
    /// The limbs of p.
    const P: &'static [i64; MOST_LIMBS] = &{
        let (mut limbs, mut j) = ([0; MOST_LIMBS], 0);
        while j < Self::L {
            limbs[j] = Self::limb(&M::P, j);
            j += 1;
        }
        limbs
    };

    /// Limb `j` of an integer in words.
    #[inline(always)]
    const fn limb(words: &[u64; N], j: usize) -> i64 {
        window(words, j as i32 * Self::W as i32) as i64 & Self::MASK
    }

    /// The lanes of register `j`.
    fn lanes(&mut self, j: usize) -> &mut [i64] {
        let register = core::ptr::from_mut(&mut self.0.as_flattened_mut()[j]);
        // SAFETY: a register begins with its lanes, which `Isa` promises to be that many integers.
        unsafe { core::slice::from_raw_parts_mut(register.cast(), I::WIDTH) }
    }

    fn zero(isa: I) -> Self {
        isa.run(
            #[inline(always)]
            || Self([[Register::splat(isa, 0); 3]; N], PhantomData),
        )
    }

    /// Gives each of at most `I::WIDTH` values a lane. The other lanes hold zero.
    pub fn enter(isa: I, values: &[Fp<M, N>]) -> Self {
        assert!(Self::SUITS && values.len() <= I::WIDTH);
        let s = Fp::from_raw(const { power_of_two(Self::L as i32 * Self::W as i32, &M::P) });
        let mut out = Self::zero(isa);
        for (lane, &value) in values.iter().enumerate() {
            // The Montgomery product in words of x·2^(64N) and S is x·S.
            let words = (value * s).0;
            for j in 0..Self::L {
                out.lanes(j)[lane] = Self::limb(&words, j);
            }
        }
        out
    }

    /// Fills `out` from the first lanes.
    pub fn leave(mut self, out: &mut [Fp<M, N>]) {
        // The product with the integer 1 is congruent to x, and at most p: it fits N words.
        let mut unit = Self::zero(self.0[0][0].isa());
        unit.lanes(0).fill(1);
        self.mul_assign(&unit);
        for (lane, out) in out.iter_mut().enumerate() {
            let mut words = [0; N];
            for j in 0..Self::L {
                let (limb, start) = (self.lanes(j)[lane] as u64, j * Self::W as usize);
                let shifted = u128::from(limb) << (start % 64);
                for (word, half) in words.iter_mut().skip(start / 64).zip([0, 64]) {
                    *word |= (shifted >> half) as u64;
                }
            }
            *out = Fp::from_words_reduced(&words);
        }
    }

    /// Multiplies lane by lane.
    pub fn mul_assign(&mut self, other: &Self) {
        let b = other.0.as_flattened();
        b[0].isa().run(
            #[inline(always)]
            move || {
                self.montgomery(
                    #[inline(always)]
                    |columns, a, i| {
                        each_limb!(j < Self::L => I::mul_add(&mut columns[j..], a[i], other.0[j / 3][j % 3]))
                    },
                )
            },
        );
    }

    /// Squares each lane. With B = 2^W and aᵢ the limbs, a² = Σᵢ aᵢ·Bⁱ·(aᵢ·Bⁱ + 2·Σ_{j>i} aⱼ·Bʲ).
    #[allow(clippy::needless_return, reason = "only the last copy is")]
    pub fn square_assign(&mut self) {
        self.0[0][0].isa().run(
            #[inline(always)]
            move || {
                // In row i, `factors` from i on are the limbs of the bracket. A multiplier that
                // splits ignores the top bit of 2aⱼ, so the next limb takes it. As 2a < S, the last
                // has none.
                let mut factors = *self;
                let (factors, a) = (factors.0.as_flattened_mut(), self.0.as_flattened());
                for j in 1..Self::L {
                    factors[j] = a[j] + a[j];
                    if I::SPLITS {
                        factors[j] = factors[j] | a[j - 1].shift_right(Self::W - 1);
                    }
                }
                self.montgomery(
                    #[inline(always)]
                    |columns, a, i| {
                        factors[i] = a[i];
                        if I::SPLITS && i + 1 < Self::L {
                            factors[i + 1] = a[i + 1] + a[i + 1];
                        }
                        each_limb!(k < Self::L => {
                            let j = Self::L - 1 - k;
                            I::mul_add(&mut columns[j..], a[i], factors[j]);
                            if j == i {
                                return;
                            }
                        })
                    },
                )
            },
        );
    }

    /// Replaces `self` by (T + m·p)/S, for the m < S that makes this an integer.
    ///
    /// T < 4p² is a sum of L rows. `add_row(columns, limbs, i)` adds row i, given the limbs of `self` and
    /// the columns from i on. Limb i of m then clears column i.
    #[inline(always)]
    fn montgomery(&mut self, mut add_row: impl FnMut(&mut [Register<I>], &[Register<I>], usize)) {
        let a = self.0.as_flattened_mut();
        let (zero, mask) = (a[0].constant(0), a[0].constant(Self::MASK));
        let neg_inverse = zero.constant(Fp::<M, N>::CONSTANTS.neg_inverse as i64 & Self::MASK);
        let mut columns = [zero; MOST_LIMBS + 1];
        for i in 0..Self::L {
            add_row(&mut columns, a, i);
            let mut m = [zero; 2];
            I::mul_add(&mut m, columns[0], neg_inverse);
            let m = if I::SPLITS { m[0] } else { m[0] & mask };
            each_limb!(j < Self::L => {
                I::mul_add(&mut columns[j..], m, m.constant(Self::P[j]));
            });
            columns[1] = columns[1] + columns[0].shift_right(Self::W);
            each_limb!(j < Self::L => columns[j] = columns[j + 1]);
            columns[Self::L] = zero;
        }
        let mut sum = zero;
        each_limb!(j < Self::L => {
            sum = columns[j] + sum.shift_right(Self::W);
            a[j] = sum & mask;
        });
    }
}
