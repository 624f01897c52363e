//! Whole jobs on lists, each in a few long kernels: the passes of an FFT
//! ([`Passes`](crate::field::backend::Passes)) and arithmetic on slices
//! ([`Slices`](crate::field::backend::Slices)).
//!
//! Two things make these faster than a sequence of operations on lanes. The symbols are those of `lanes/mod.rs`.
//!
//! - The words x·R of an element are cut into limbs as they are, and not converted to x·S. Sums, and products by
//!   a table, keep whatever radix their input has. The few products of two lists correct for it in `slices.rs`.
//! - Sums are reduced only when they must be. Limbs are always below 2^W, but the integer that they make may grow
//!   up to [`Lanes::ROOM`] times p.
//!
//! | File | Has |
//! |---|---|
//! | `tile` | Loading, storing and multiplying a *tile*, which is a few values that stay in the cache |
//! | `table` | Products by a factor that is used more than once |
//! | `passes`, `slices` | The jobs themselves |
//!
//! This file has the operations on one value that the kernels share. All are inlined, so they must be called
//! inside [`Isa::run`].

mod passes;
mod slices;
mod table;
mod tile;

use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use super::{Lanes, each_limb};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Entry, MOST_LANES, inlined, unrolled};
use crate::field::{Fp, Modulus};

/// The jobs on lists of `Fp<M, N>`, on the instruction set `I`.
pub struct Fused<M, const N: usize, I>(I, PhantomData<fn() -> M>);

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// The jobs on lists for this field and instruction set. The modulus must suit the set.
    pub fn fused(isa: I) -> Fused<M, N, I> {
        assert!(Self::SUITS);
        Fused(isa, PhantomData)
    }
}

/// Working memory for a job: registers on the heap, which are wiped when they are dropped. A value takes L
/// adjacent registers here, without the unused ones that a `Lanes` has.
struct Scratch<I: Isa>(Vec<Register<I>>, I);

impl<I: Isa> Scratch<I> {
    /// Allocates `len` registers that hold zero.
    fn new(isa: I, len: usize) -> Self {
        // SAFETY: a register is integers and a token of no size, so zero bytes are a valid one. `isa` proves that
        // the processor has the token's instructions.
        Self(vec![unsafe { core::mem::zeroed() }; len], isa)
    }
}

impl<I: Isa> Deref for Scratch<I> {
    type Target = [Register<I>];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<I: Isa> DerefMut for Scratch<I> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<I: Isa> Drop for Scratch<I> {
    fn drop(&mut self) {
        let (registers, isa) = (&mut self.0[..], self.1);
        isa.run(
            #[inline(always)]
            move || {
                for register in registers {
                    let lanes = core::ptr::from_mut(register).cast::<I::Lanes>();
                    // SAFETY: `Register` is `repr(C)` with its lanes first, and `register` is a unique reference,
                    // so they are writable.
                    unsafe { lanes.write_volatile(isa.splat(0)) };
                }
            },
        );
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// The jobs keep every integer below ROOM·p. That bound is below S, so the integer fits the limbs, and at
    /// most 64p, so [`tight`](Self::tight) can reduce it. ROOM is a power of two from 4 to 64.
    const ROOM: u32 = match Self::SHAPE.headroom {
        headroom @ ..6 => 1 << headroom,
        _ => 64,
    };

    /// Builds a value in a new slot, whose limbs `write` stores.
    ///
    /// # Safety
    ///
    /// `write` must store all L limbs.
    #[inline(always)]
    unsafe fn written(write: impl Fn(*mut Self)) -> Self {
        let mut out = MaybeUninit::uninit();
        write(out.as_mut_ptr());
        // SAFETY: the caller promises that `write` has stored all L limbs. The other registers are `MaybeUninit`,
        // and may stay uninitialised.
        unsafe { out.assume_init() }
    }

    /// Limb j.
    #[inline(always)]
    fn at(&self, j: usize) -> Register<I> {
        assert!(j < Self::L);
        // SAFETY: `self` is a reference to a value, and the assertion keeps j below L.
        unsafe { Self::limb(self, j) }
    }

    /// Copies a value out of the first L registers of a slice.
    #[inline(always)]
    fn read(registers: &[Register<I>]) -> Self {
        let limbs = &registers[..Self::L];
        // SAFETY: `out` is the writable slot of `written`, and the loop stores exactly the limbs below L.
        unsafe {
            Self::written(inlined!(|out| {
                each_limb!(j < Self::L => Self::set_limb(out, j, limbs[j]))
            }))
        }
    }

    /// Copies this value into the first L registers of a slice, from which [`read`](Self::read) takes it back.
    #[inline(always)]
    fn save(&self, registers: &mut [Register<I>]) {
        let limbs = &mut registers[..Self::L];
        each_limb!(j < Self::L => limbs[j] = self.at(j));
    }

    /// Cuts into limbs the words of the element that `source` gives for each lane.
    #[inline(always)]
    fn load<'a>(isa: I, source: impl Fn(usize) -> &'a Fp<M, N>) -> Self {
        let mut sources = [const { &[0; N] }; MOST_LANES];
        unrolled!(lane < I::WIDTH, up to 8 => sources[lane] = &source(lane).0);
        // SAFETY: `out` is the writable slot of `written`, and `unpack_into` stores all L limbs.
        unsafe { Self::written(inlined!(|out| Self::unpack_into(isa, out, &sources))) }
    }

    /// Reduces each lane of a tight value below p, and stores it in `list[index(lane)]`.
    #[inline(always)]
    fn store<T: Entry<Field = Fp<M, N>>>(&self, list: &mut [T], index: impl Fn(usize) -> usize) {
        self.pack_with(inlined!(|lane: usize, start: usize, words: &[u64]| {
            list[index(lane)].field_mut().0[start..][..words.len()].copy_from_slice(words);
        }));
    }

    /// Passes on the carries of L unsigned columns, and returns their sum modulo S. `column(j)` gives column j.
    #[inline(always)]
    fn carried(column: impl Fn(usize) -> Register<I>) -> Self {
        // SAFETY: `out` is the writable slot of `written`, and the loop stores exactly the limbs below L.
        unsafe {
            Self::written(inlined!(|out| {
                let mut sum = column(0);
                each_limb!(j < Self::L => {
                    if j > 0 {
                        sum = column(j) + sum.shift_right(Self::W);
                    }
                    Self::set_limb(out, j, sum & sum.constant(Self::MASK));
                });
            }))
        }
    }

    /// The integer `self` + c, which must be below S. `column(j)` gives column j of c, which must be below 2^63.
    #[inline(always)]
    fn plus(&self, column: impl Fn(usize) -> Register<I>) -> Self {
        Self::carried(inlined!(|j| self.at(j) + column(j)))
    }

    /// The integer `self` + k·p − c, which must be from 0 to S − 1. `column(j)` gives column j of c, which must
    /// be below 2^63 − 2^59, and k is at most 64.
    ///
    /// Carries are unsigned, so no column may become negative. Each therefore gains 2^63, and the next column
    /// pays for that by losing 2^(63−W). What the last column gains is a multiple of S, and drops out.
    #[inline(always)]
    fn minus(&self, k: u32, column: impl Fn(usize) -> Register<I>) -> Self {
        Self::carried(inlined!(|j: usize| {
            let lent = if j == 0 { 0 } else { 1 << (63 - Self::W) };
            let offset = i64::MIN.wrapping_add(i64::from(k) * Self::P[j] - lent);
            self.at(j) + self.at(j).constant(offset) - column(j)
        }))
    }

    /// Reduces an integer below [`ROOM`](Self::ROOM)·p to a congruent one below 2p.
    #[inline(always)]
    fn tight(&self) -> Self {
        let limb = inlined!(|j| self.at(j));
        // SAFETY: `out` is the writable slot of `written`, and `write_tight` stores all L limbs.
        unsafe { Self::written(inlined!(|out| Self::write_tight::<0>(out, limb, None))) }
    }
}
