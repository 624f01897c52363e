//! Lists in a prime field: a register holds one limb of as many elements as it has lanes.
//!
//! ```text
//!              lane 0    lane 1    …   lane 7
//! register 0   limb 0    limb 0        limb 0      of the elements x₀, x₁, …, x₇
//!     ⋮
//! register L−1 limb L−1  limb L−1      limb L−1
//! ```
//!
//! An element x is an integer that is congruent to x·S, in L limbs of W bits, with S = 2^(LW). The integer
//! is *tight* if it is below 2p, and *loose* if it is below 4p. Every operation of a carrier takes and gives
//! tight values, so any formula of the tower is right on lanes. A [`Bundle`] also offers loose sums, which
//! are cheaper, and products that take them.
//!
//! Lanes never meet, and no branch or address depends on what they hold.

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

/// `I::WIDTH` elements of `Fp<M, N>`. There are two or three registers for each word. The first L are
/// the limbs, and the others are not initialised.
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
    /// Whether the modulus has a form on this set.
    pub const SUITS: bool = Self::SHAPE.limbs <= MOST_LIMBS;
    /// The compiler evaluates constants in dead branches too, so this has a value for any modulus.
    const L: usize = {
        assert!(Self::SHAPE.limbs * size_of::<Register<I>>() <= size_of::<Self>());
        if Self::SUITS { Self::SHAPE.limbs } else { 1 }
    };
    const W: u32 = Self::SHAPE.width;
    /// log₂ S.
    const RADIX: i32 = Self::L as i32 * Self::W as i32;
    const MASK: i64 = (1 << Self::W) - 1;
    const P: &'static [i64; MOST_LIMBS] = &Self::limbs(&M::P);
    /// S − p. As p is odd, the 1 of the two's complement does not carry.
    const COMPLEMENT: &'static [i64; MOST_LIMBS] = &{
        let (mut limbs, mut j) = (*Self::P, 0);
        while j < Self::L {
            limbs[j] = Self::MASK - limbs[j] + (j == 0) as i64;
            j += 1;
        }
        limbs
    };

    /// The limbs of an integer in words.
    const fn limbs(words: &[u64]) -> [i64; MOST_LIMBS] {
        let (mut limbs, mut j) = ([0; MOST_LIMBS], 0);
        while j < Self::L {
            limbs[j] = window(words, j as i32 * Self::W as i32) as i64 & Self::MASK;
            j += 1;
        }
        limbs
    }

    /// # Safety
    ///
    /// `lanes` must point to a value, and `j` be below L.
    #[inline(always)]
    unsafe fn limb(lanes: *const Self, j: usize) -> Register<I> {
        // SAFETY: the caller vouches for the pointer, and `L` asserts that there is room for L limbs.
        unsafe { lanes.cast::<Register<I>>().add(j).read() }
    }

    /// # Safety
    ///
    /// `out` must be valid for writes, and `j` be below L.
    #[inline(always)]
    unsafe fn set_limb(out: *mut Self, j: usize, limb: Register<I>) {
        // SAFETY: the caller vouches for the pointer, and `L` asserts that there is room for L limbs.
        unsafe { out.cast::<Register<I>>().add(j).write(limb) }
    }

    #[inline(always)]
    fn isa(&self) -> I {
        // SAFETY: there is a first limb.
        unsafe { Self::limb(self, 0) }.isa()
    }

    /// The integer with these words, in every lane.
    #[inline(always)]
    fn integer(isa: I, words: &[u64; N]) -> Self {
        // SAFETY: every limb is written.
        unsafe {
            filled(move |out: &mut MaybeUninit<Self>| Self::splat(isa, out.as_mut_ptr(), words))
        }
    }

    /// Gives each of at most `I::WIDTH` values a lane. The other lanes hold zero.
    #[inline(never)]
    pub fn enter(isa: I, values: &[Fp<M, N>]) -> Self {
        assert!(Self::SUITS && values.len() <= I::WIDTH);
        // With R the radix of words, the Montgomery product of x·R and S²/R is x·S.
        let scale = const { &power_of_two(2 * Self::RADIX - 64 * N as i32, &M::P) };
        let zero = const { &[0; N] };
        let mut lanes = Self::integer(isa, zero);
        lanes.gather(|lane| values.get(lane).map_or(zero, |value| &value.0));
        lanes.mul_assign(&Self::integer(isa, scale));
        lanes
    }

    /// Fills `out` from the first lanes.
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
