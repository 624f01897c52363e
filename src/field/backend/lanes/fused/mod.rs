//! Whole jobs on lists, each in a few long kernels: see [`Passes`](crate::field::backend::Passes) and
//! [`Slices`](crate::field::backend::Slices).
//!
//! The jobs are linear in each list, so the words of an element are cut into limbs as they are, with no
//! change of Montgomery radix. Limbs are always below 2^W, but the integer that they make may be as large as
//! [`Lanes::ROOM`] times p.
//!
//! This file has the operations on one value that the kernels share. All are inlined, and need [`Isa::run`].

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
    /// The jobs on these lanes.
    pub fn fused(isa: I) -> Fused<M, N, I> {
        assert!(Self::SUITS);
        Fused(isa, PhantomData)
    }
}

/// Registers on the heap, which are wiped when they are dropped. A value takes L of them, with no gap.
struct Scratch<I: Isa>(Vec<Register<I>>, I);

impl<I: Isa> Scratch<I> {
    fn new(isa: I, len: usize) -> Self {
        // SAFETY: a register is integers and a token, and `isa` proves what the token stands for.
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
                    // SAFETY: a register begins with its lanes, and this one is ours to write.
                    unsafe { lanes.write_volatile(isa.splat(0)) };
                }
            },
        );
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// A multiple of p that is below S, and that [`tight`](Self::tight) still takes. It is at least 4.
    const ROOM: u32 = match Self::SHAPE.headroom {
        headroom @ ..6 => 1 << headroom,
        _ => 64,
    };

    /// The value whose L limbs `write` stores.
    ///
    /// # Safety
    ///
    /// `write` must store them all.
    #[inline(always)]
    unsafe fn written(write: impl Fn(*mut Self)) -> Self {
        let mut out = MaybeUninit::uninit();
        write(out.as_mut_ptr());
        // SAFETY: the caller's promise. The other registers may stay uninitialised.
        unsafe { out.assume_init() }
    }

    /// Limb j.
    #[inline(always)]
    fn at(&self, j: usize) -> Register<I> {
        assert!(j < Self::L);
        // SAFETY: `self` is a value, and the index is checked.
        unsafe { Self::limb(self, j) }
    }

    /// The value in the first L registers.
    #[inline(always)]
    fn read(registers: &[Register<I>]) -> Self {
        let limbs = &registers[..Self::L];
        // SAFETY: each index below L is written.
        unsafe {
            Self::written(inlined!(|out| {
                each_limb!(j < Self::L => Self::set_limb(out, j, limbs[j]))
            }))
        }
    }

    /// The reverse of [`read`](Self::read).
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
        // SAFETY: `unpack_into` writes every limb.
        unsafe { Self::written(inlined!(|out| Self::unpack_into(isa, out, &sources))) }
    }

    /// Stores each lane of a tight value in the entry that `index` gives for it.
    #[inline(always)]
    fn store<T: Entry<Field = Fp<M, N>>>(&self, list: &mut [T], index: impl Fn(usize) -> usize) {
        self.pack_with(inlined!(|lane: usize, start: usize, words: &[u64]| {
            list[index(lane)].field_mut().0[start..][..words.len()].copy_from_slice(words);
        }));
    }

    /// The sum of the columns modulo S.
    #[inline(always)]
    fn carried(column: impl Fn(usize) -> Register<I>) -> Self {
        // SAFETY: each index below L is written.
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

    /// `self` + c, which must be below S. The columns of c are below 2^63.
    #[inline(always)]
    fn plus(&self, column: impl Fn(usize) -> Register<I>) -> Self {
        Self::carried(inlined!(|j| self.at(j) + column(j)))
    }

    /// `self` + k·p − c, which must be from 0 to S − 1. The columns of c are below 2^63 − 2^59, and k is
    /// at most 64.
    ///
    /// Each column borrows 2^63 from the next, and so stays positive. What the last borrows is a multiple of S.
    #[inline(always)]
    fn minus(&self, k: u32, column: impl Fn(usize) -> Register<I>) -> Self {
        Self::carried(inlined!(|j: usize| {
            let lent = if j == 0 { 0 } else { 1 << (63 - Self::W) };
            let offset = i64::MIN.wrapping_add(i64::from(k) * Self::P[j] - lent);
            self.at(j) + self.at(j).constant(offset) - column(j)
        }))
    }

    /// The same residue below 2p, from an integer below [`ROOM`](Self::ROOM)·p.
    #[inline(always)]
    fn tight(&self) -> Self {
        let limb = inlined!(|j| self.at(j));
        // SAFETY: `write_tight` writes every limb.
        unsafe { Self::written(inlined!(|out| Self::write_tight::<0>(out, limb, None))) }
    }
}
