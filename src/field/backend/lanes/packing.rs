//! Between limbs and the words of stored elements.

use core::mem::MaybeUninit;

use super::{Lanes, each_limb};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Bundle, MOST_LANES, inlined};
use crate::field::{Fp, Modulus};

// SAFETY: lanes are their own slice and their own wide value.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> Bundle for Lanes<M, N, I> {
    const WIDTH: usize = I::WIDTH;
    const SHIFT: i32 = Self::RADIX - 64 * N as i32;
    const IS_OWN_WIDE: bool = true;

    #[inline(always)]
    fn gather<'a>(&mut self, source: impl Fn(usize) -> &'a [u64]) {
        let mut sources = [const { &[0; N] }; MOST_LANES];
        for (lane, words) in sources[..I::WIDTH].iter_mut().enumerate() {
            *words = source(lane).first_chunk().expect("an element is whole");
        }
        self.unpack(&sources);
    }

    #[inline(always)]
    fn broadcast(&mut self, words: &[u64]) {
        let words = words.first_chunk().expect("an element is whole");
        // SAFETY: `self` is ours to write.
        unsafe { Self::splat(self.isa(), self, words) }
    }

    #[inline(always)]
    fn scatter(&self, mut sink: impl FnMut(usize, &Fp<M, N>)) {
        let mut packed = MaybeUninit::uninit();
        let packed = self.pack(&mut packed);
        for lane in 0..I::WIDTH {
            let mut words = [0; N];
            for i in 0..N {
                words[i] = packed[i].lanes()[lane] as u64;
            }
            sink(lane, &Fp::from_raw(words));
        }
    }

    #[inline(always)]
    fn multiply(&mut self, a: Option<&Self>, b: &Self) {
        let out = core::ptr::from_mut(self);
        // SAFETY: all are values, and `out` is ours to write.
        unsafe { Self::dot(out, [a.map_or(out.cast_const(), core::ptr::from_ref)], [b]) }
    }

    /// Among other work, the long code of a square loses in the cache what it saves.
    #[inline(always)]
    fn square_from(&mut self, a: &Self) {
        self.multiply(Some(a), a);
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// Cuts into limbs one integer for all the lanes.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes.
    #[inline(always)]
    pub(super) unsafe fn splat(isa: I, out: *mut Self, words: &[u64; N]) {
        isa.run(
            #[inline(always)]
            // SAFETY: the caller's promise.
            move || unsafe {
                Self::cut(
                    isa,
                    out,
                    inlined!(|i: usize| Register::splat(isa, words[i] as i64)),
                )
            },
        );
    }

    /// Cuts into limbs the integer that each lane has in `sources`.
    #[inline(always)]
    fn unpack(&mut self, sources: &[&[u64; N]; MOST_LANES]) {
        let isa = self.isa();
        isa.run(
            #[inline(always)]
            move || {
                let word = inlined!(|i: usize| Register::from_fn(
                    isa,
                    inlined!(|lane: usize| sources[lane][i] as i64)
                ));
                // SAFETY: `self` is ours to write.
                unsafe { Self::cut(isa, self, word) }
            },
        );
    }

    /// Writes the limbs of the integers that have these words.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes.
    #[inline(always)]
    unsafe fn cut(isa: I, out: *mut Self, word: impl Fn(usize) -> Register<I>) {
        let mask = Register::splat(isa, Self::MASK);
        let mut words = [mask; N];
        for (i, slot) in words.iter_mut().enumerate() {
            *slot = word(i);
        }
        each_limb!(j < Self::L => {
            let (i, shift) = (j * Self::W as usize / 64, j as u32 * Self::W % 64);
            let mut limb = if i < N { words[i].shift_right(shift) } else { mask.constant(0) };
            if shift + Self::W > 64 && i + 1 < N {
                limb = limb | words[i + 1].shift_left(64 - shift);
            }
            // SAFETY: the caller's promise.
            unsafe { Self::set_limb(out, j, limb & mask) };
        });
    }

    /// The words of the residue below p: x + (S − p) if that reaches S, and otherwise x.
    #[inline(always)]
    fn pack<'a>(&self, out: &'a mut MaybeUninit<[Register<I>; N]>) -> &'a [Register<I>; N] {
        self.isa().run(
            #[inline(always)]
            move || {
                let zero = Register::splat(self.isa(), 0);
                // SAFETY: only the indices below L come here.
                let limb = inlined!(|j| unsafe { Self::limb(self, j) });
                let mut carry = zero;
                each_limb!(j < Self::L => {
                    carry = (limb(j) + zero.constant(Self::COMPLEMENT[j]) + carry).shift_right(Self::W);
                });
                let is_large = (zero - carry).opaque();
                let (mut words, mut sum) = ([zero; N], zero);
                each_limb!(j < Self::L => {
                    let term = zero.constant(Self::COMPLEMENT[j]) & is_large;
                    sum = limb(j) + term + sum.shift_right(Self::W);
                    let limb = sum & zero.constant(Self::MASK);
                    let (i, shift) = (j * Self::W as usize / 64, j as u32 * Self::W % 64);
                    if i < N {
                        words[i] = words[i] | limb.shift_left(shift);
                    }
                    if shift + Self::W > 64 && i + 1 < N {
                        words[i + 1] = limb.shift_right(64 - shift);
                    }
                });
                &*out.write(words)
            },
        )
    }
}
