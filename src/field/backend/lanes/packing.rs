//! Between limbs and the words of stored elements.

use super::{Lanes, each_limb};
use crate::field::Modulus;
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{MOST_LANES, inlined};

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
    pub(super) fn unpack(&mut self, sources: &[&[u64; N]; MOST_LANES]) {
        let isa = self.isa();
        isa.run_inline(
            #[inline(always)]
            // SAFETY: `self` is ours to write.
            move || unsafe { Self::unpack_into(isa, self, sources) },
        );
    }

    /// The body of [`unpack`](Self::unpack). This is inlined, and needs [`Isa::run`].
    ///
    /// Two registers take words i and i + 1 of the even lanes and of the odd ones. Interleaving them gives
    /// word i of every lane, and word i + 1. If N is odd, the last two words overlap the two before.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes.
    #[inline(always)]
    pub(super) unsafe fn unpack_into(isa: I, out: *mut Self, sources: &[&[u64; N]; MOST_LANES]) {
        let word = inlined!(|i: usize| {
            if const { N == 1 } {
                return Register::from_fn(isa, inlined!(|lane: usize| sources[lane][0] as i64));
            }
            let start = (i - i % 2).min(N.saturating_sub(2));
            let pair = inlined!(|lane: usize| &sources[lane][start..].as_chunks::<2>().0[0]);
            let even = Register::load_pairs(isa, [pair(0), pair(2), pair(4), pair(6)]);
            let odd = Register::load_pairs(isa, [pair(1), pair(3), pair(5), pair(7)]);
            if i == start {
                even.interleave(odd)
            } else {
                even.interleave_high(odd)
            }
        });
        // SAFETY: the caller's promise.
        unsafe { Self::cut(isa, out, word) }
    }

    /// The reverse of [`unpack`](Self::unpack), for a tight value: each lane's residue below p.
    #[inline(always)]
    pub(super) fn pack(&self, out: &mut [[u64; N]; MOST_LANES]) {
        self.isa().run(
            #[inline(always)]
            move || {
                self.pack_with(inlined!(|lane: usize, start: usize, words: &[u64]| {
                    out[lane][start..][..words.len()].copy_from_slice(words);
                }))
            },
        );
    }

    /// The body of [`pack`](Self::pack), which calls `sink(lane, i, words)` with a lane's words from word i on,
    /// two at a time. This is inlined, and needs [`Isa::run`].
    #[inline(always)]
    pub(super) fn pack_with(&self, mut sink: impl FnMut(usize, usize, &[u64])) {
        // SAFETY: `self` is a value, and `join` asks only for limbs below L.
        let words = Self::join(inlined!(|j| unsafe { Self::limb(self, j) }));
        if const { N == 1 } {
            let pairs = words[0].pairs();
            return (0..I::WIDTH).for_each(|lane| sink(lane, 0, &[pairs[lane / 2][lane % 2]]));
        }
        for start in (0..N).step_by(2) {
            let start = start.min(N.saturating_sub(2));
            let (low, high) = (words[start], words[start + 1]);
            let (even, odd) = (
                low.interleave(high).pairs(),
                low.interleave_high(high).pairs(),
            );
            for pair in 0..I::WIDTH / 2 {
                sink(2 * pair, start, &even[pair]);
                sink(2 * pair + 1, start, &odd[pair]);
            }
        }
    }

    /// Writes the limbs of the integers that have these words.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes.
    #[inline(always)]
    pub(super) unsafe fn cut(isa: I, out: *mut Self, word: impl Fn(usize) -> Register<I>) {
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

    /// The words of the residue below p of the tight x with these limbs: x + (S − p) if that reaches S,
    /// and otherwise x. This is inlined, and needs [`Isa::run`].
    #[inline(always)]
    pub(super) fn join(limb: impl Fn(usize) -> Register<I>) -> [Register<I>; N] {
        let zero = limb(0).constant(0);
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
        words
    }
}
