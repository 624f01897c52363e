//! Conversions between the limbs of lanes and the 64-bit words in which lists store their elements.
//!
//! Loading has two steps. A transposition gives one register for each word, which holds that word of every lane.
//! Shifts then cut those words into limbs. Storing reverses both. Neither changes the Montgomery radix.

use super::{Lanes, each_limb};
use crate::field::Modulus;
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{MOST_LANES, inlined};

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// Cuts one integer into limbs, and writes it to every lane of `out`.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes.
    #[inline(always)]
    pub(super) unsafe fn splat(isa: I, out: *mut Self, words: &[u64; N]) {
        isa.run(
            #[inline(always)]
            // SAFETY: the caller promises that `out` is writable, which is all that `cut` needs.
            move || unsafe {
                Self::cut(
                    isa,
                    out,
                    inlined!(|i: usize| Register::splat(isa, words[i] as i64)),
                )
            },
        );
    }

    /// Loads an integer into each lane, from the words that `sources` has for that lane.
    #[inline(always)]
    pub(super) fn unpack(&mut self, sources: &[&[u64; N]; MOST_LANES]) {
        let isa = self.isa();
        isa.run_inline(
            #[inline(always)]
            // SAFETY: `self` is a unique reference, so it is writable.
            move || unsafe { Self::unpack_into(isa, self, sources) },
        );
    }

    /// The body of [`unpack`](Self::unpack). This is inlined, so it must be called inside [`Isa::run`].
    ///
    /// The words are transposed two at a time. With four lanes, whose integers are a, b, c and d:
    ///
    /// ```text
    /// even              aᵢ    aᵢ₊₁  cᵢ    cᵢ₊₁
    /// odd               bᵢ    bᵢ₊₁  dᵢ    dᵢ₊₁
    ///
    /// interleave        aᵢ    bᵢ    cᵢ    dᵢ        word i of every lane
    /// interleave_high   aᵢ₊₁  bᵢ₊₁  cᵢ₊₁  dᵢ₊₁      word i + 1
    /// ```
    ///
    /// If N is odd, the last pair starts at word N − 2, so that no load passes the end of an integer.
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
        // SAFETY: the caller promises that `out` is writable, which is all that `cut` needs.
        unsafe { Self::cut(isa, out, word) }
    }

    /// Reduces each lane of a tight value below p, and writes its words to `out`. This reverses
    /// [`unpack`](Self::unpack).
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

    /// The body of [`pack`](Self::pack). It calls `sink(lane, i, words)` with words i and i + 1 of each lane, or
    /// with the single word if N is 1. If N is odd, the last pair overlaps the one before. This is inlined, so it
    /// must be called inside [`Isa::run`].
    #[inline(always)]
    pub(super) fn pack_with(&self, mut sink: impl FnMut(usize, usize, &[u64])) {
        // SAFETY: `self` is a reference, so it points to a value, and `join` asks only for limbs below L.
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

    /// Cuts an integer in each lane into limbs, and writes all L of them. `word(i)` gives word i of every lane.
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
            // SAFETY: the caller promises that `out` is writable, and `each_limb!` keeps j below L.
            unsafe { Self::set_limb(out, j, limb & mask) };
        });
    }

    /// Reduces a tight x below p, and joins its limbs into words. `limb(j)` gives limb j of x, and register i of
    /// the result holds word i of every lane. This is inlined, so it must be called inside [`Isa::run`].
    ///
    /// The first pass finds the lanes where x is at least p, which are those where x + (S − p) carries out of the
    /// top limb. The second adds S − p in those lanes, modulo S.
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
