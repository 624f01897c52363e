//! Arithmetic on several elements of a prime field at once, for work on lists. Each element has one 64-bit lane
//! of the vector registers, and each register holds the same limb of all the elements:
//!
//! ```text
//!              lane 0    lane 1    …   lane 7
//! register 0   limb 0    limb 0        limb 0      of the elements x₀, x₁, …, x₇
//!     ⋮
//! register L−1 limb L−1  limb L−1      limb L−1
//! ```
//!
//! The files of this module share these symbols:
//!
//! | Symbol | Meaning |
//! |---|---|
//! | L, W | The number of limbs, and the bits in each. `shape.rs` derives both from the size of p |
//! | B | 2^W, the base in which the limbs are digits |
//! | S | 2^(LW), the Montgomery radix of lanes. It exceeds 4p |
//! | R | 2^(64N), the Montgomery radix of `Fp`, which has N words |
//!
//! An element x is held as an integer that is congruent to x·S modulo p. The integer is *tight* if it is below
//! 2p, and *loose* if it is below 4p. Every operation of the `Carrier` interface takes and gives tight values, so
//! any formula of the tower is right on lanes. A [`Bundle`] also offers loose sums, which are cheaper, and
//! products that take them.
//!
//! A *column* is a sum of terms of the same weight Bʲ whose carry has not been passed on, so it may exceed B. A
//! multiplier *splits* if it gives a product as two halves of 52 bits, as IFMA does. The other sets multiply
//! signed 32-bit factors, and give the whole product.
//!
//! In the notes on safety, a pointer *points to a value* if it is aligned and its first L registers are
//! initialised. That is true of every reference to a `Lanes`.
//!
//! The arithmetic never mixes two lanes, and no branch or address depends on what they hold.

mod bundle;
mod carrier;
#[cfg(feature = "alloc")]
pub mod fused;
mod packing;
mod product;
mod shape;
mod sum;

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use shape::{MOST_LIMBS, Shape};

use super::isa::{Isa, Register};
use super::residues::Multiply;
use super::{Bundle, Ring, filled};
use crate::field::integer::{power_of_two, window};
use crate::field::{Fp, Modulus, PrimeField};

/// Runs `$body` for each `$j` below `$n`, in straight-line code, so that columns stay in registers.
macro_rules! each_limb {
    ($j:ident < $n:expr => $body:expr) => {
        $crate::field::backend::unrolled!(@ $j, $n, $body, 42: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
            16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41)
    };
}
use each_limb;

/// `I::WIDTH` elements of `Fp<M, N>`, one in each lane.
///
/// Stable Rust cannot size an array by the derived constant L, so the type reserves two or three registers for
/// each of the N words. The first L registers are the limbs, and the others are not initialised.
#[repr(C)]
pub struct Lanes<M, const N: usize, I: Isa>(
    [MaybeUninit<<I::Multiplier as Multiply<I>>::LimbsOfWord>; N],
    PhantomData<fn() -> M>,
);

impl<M, const N: usize, I: Isa> Clone for Lanes<M, N, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, const N: usize, I: Isa> Copy for Lanes<M, N, I> {}

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    const SHAPE: Shape = Shape::new(Fp::<M, N>::BITS, I::SPLITS);
    /// Whether the modulus needs few enough limbs for the kernels on this instruction set.
    pub const SUITS: bool = Self::SHAPE.limbs <= MOST_LIMBS;
    /// The number of limbs. It is 1 for a modulus that does not suit, because the compiler evaluates constants in
    /// dead branches too, and those must not index past their arrays.
    const L: usize = {
        assert!(Self::SHAPE.limbs * size_of::<Register<I>>() <= size_of::<Self>());
        if Self::SUITS { Self::SHAPE.limbs } else { 1 }
    };
    /// The number of bits in a limb.
    const W: u32 = Self::SHAPE.width;
    /// log₂ S.
    const RADIX: i32 = Self::L as i32 * Self::W as i32;
    /// B − 1, which selects the bits of a limb.
    const MASK: i64 = (1 << Self::W) - 1;
    /// The limbs of p.
    const P: &'static [i64; MOST_LIMBS] = &Self::limbs(&M::P);
    /// The limbs of S − p: those of p inverted, plus 1. As p is odd, adding the 1 causes no carry.
    const COMPLEMENT: &'static [i64; MOST_LIMBS] = &{
        let (mut limbs, mut j) = (*Self::P, 0);
        while j < Self::L {
            limbs[j] = Self::MASK - limbs[j] + (j == 0) as i64;
            j += 1;
        }
        limbs
    };

    /// Cuts into limbs an integer that is given in 64-bit words, the lowest first.
    const fn limbs(words: &[u64]) -> [i64; MOST_LIMBS] {
        let (mut limbs, mut j) = ([0; MOST_LIMBS], 0);
        while j < Self::L {
            limbs[j] = window(words, j as i32 * Self::W as i32) as i64 & Self::MASK;
            j += 1;
        }
        limbs
    }

    /// Reads limb j.
    ///
    /// # Safety
    ///
    /// `lanes` must point to a value, and `j` be below L.
    #[inline(always)]
    unsafe fn limb(lanes: *const Self, j: usize) -> Register<I> {
        // SAFETY: the caller promises that the first L registers are initialised, and that j is below L. The
        // constant `L` asserts that so many registers lie inside `Self`.
        unsafe { lanes.cast::<Register<I>>().add(j).read() }
    }

    /// Writes limb j.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and `j` be below L.
    #[inline(always)]
    unsafe fn set_limb(out: *mut Self, j: usize, limb: Register<I>) {
        // SAFETY: the caller promises that `out` is writable, and that j is below L. The constant `L` asserts
        // that so many registers lie inside `Self`.
        unsafe { out.cast::<Register<I>>().add(j).write(limb) }
    }

    /// The token of the instruction set, which every register holds.
    #[inline(always)]
    fn isa(&self) -> I {
        // SAFETY: the limbs of `self` are initialised, and L is at least 1.
        unsafe { Self::limb(self, 0) }.isa()
    }

    /// Puts the integer that has these words in every lane, with no change of Montgomery radix.
    #[inline(always)]
    fn integer(isa: I, words: &[u64; N]) -> Self {
        // SAFETY: the slot is writable, and `splat` writes all L limbs. The other registers may stay
        // uninitialised.
        unsafe {
            filled(move |out: &mut MaybeUninit<Self>| Self::splat(isa, out.as_mut_ptr(), words))
        }
    }

    /// Converts at most `I::WIDTH` elements from words, one to each lane. The other lanes hold zero.
    #[inline(never)]
    pub fn enter(isa: I, values: &[Fp<M, N>]) -> Self {
        assert!(Self::SUITS && values.len() <= I::WIDTH);
        // The words of x are x·R. Their Montgomery product with S²/R, which divides by S, is x·S.
        let scale = const { &power_of_two(2 * Self::RADIX - 64 * N as i32, &M::P) };
        let zero = const { &[0; N] };
        let mut lanes = Self::integer(isa, zero);
        lanes.gather(|lane| values.get(lane).map_or(zero, |value| &value.0));
        lanes.mul_assign(&Self::integer(isa, scale));
        lanes
    }

    /// Converts the first lanes back to words, one to each entry of `out`. The Montgomery product of x·S and R is
    /// x·R.
    #[inline(never)]
    pub fn leave(self, out: &mut [Fp<M, N>]) {
        let radix = Self::integer(self.isa(), &Fp::<M, N>::CONSTANTS.one);
        self.mul_reduced(&radix).scatter(|lane, stored| {
            if let Some(out) = out.get_mut(lane) {
                *out = *stored;
            }
        });
    }
}
