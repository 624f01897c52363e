//! Lanes as a [`Bundle`]: the operations, all in place, by which algorithms on lists load, combine and store
//! elements. The trait documents each of them.

use core::ptr::{from_mut, from_ref};

use super::shape::MOST_LIMBS;
use super::{Lanes, each_limb};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Bundle, LaneMask, MOST_LANES, prefetch};
use crate::field::{Fp, Modulus};

// SAFETY: `Bundle` asks that `InRound` and its `Wide` be `Self`, and `carrier.rs` defines both so.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> Bundle for Lanes<M, N, I> {
    const WIDTH: usize = I::WIDTH;
    const SHIFT: i32 = Self::RADIX - 64 * N as i32;
    const IS_OWN_WIDE: bool = true;
    const HEADROOM: u32 = Self::SHAPE.headroom;

    #[inline(always)]
    fn fused<T>(isa: I, f: impl FnOnce() -> T) -> T {
        isa.run(f)
    }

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
        // SAFETY: `self` is a unique reference, so it is writable.
        unsafe { Self::splat(self.isa(), self, words) }
    }

    #[inline(always)]
    fn scatter(&self, mut sink: impl FnMut(usize, &Fp<M, N>)) {
        let mut packed = [[0; N]; MOST_LANES];
        self.pack(&mut packed);
        for (lane, &words) in packed[..I::WIDTH].iter().enumerate() {
            sink(lane, &Fp::from_raw(words));
        }
    }

    #[inline(always)]
    fn multiply(&mut self, a: Option<&Self>, b: &Self) {
        let out = from_mut(self);
        // SAFETY: all the pointers come from references, so they point to values, and `out` is writable. `dot`
        // lets its output be a factor.
        unsafe { Self::dot(out, [a.map_or(out.cast_const(), from_ref)], [b]) }
    }

    #[inline(always)]
    fn square_from(&mut self, a: &Self) {
        // SAFETY: `a` is a reference to a value, and `self` is a unique reference, so it is writable.
        unsafe { Self::squares::<1, false>([self], [a]) }
    }

    #[inline(always)]
    fn loose_sum<const MINUS: bool>(&mut self, a: &Self, b: &Self) {
        self.set_loose(
            a,
            b,
            #[inline(always)]
            |isa| Register::splat(isa, -i64::from(MINUS)),
        );
    }

    #[inline(always)]
    fn loose_signed_sum(&mut self, a: &Self, b: &Self, minus: &LaneMask) {
        self.set_loose(
            a,
            b,
            #[inline(always)]
            |isa| Self::mask(isa, minus),
        );
    }

    #[inline(always)]
    fn three_halves(&mut self, a: &Self) {
        self.set_three_halves(a);
    }

    #[inline(always)]
    fn tighten(&mut self) {
        self.tighten_lanes();
    }

    #[inline(always)]
    fn two_products<const LESS: bool>([x, y]: [&mut Self; 2], a: [&Self; 2], b: [&Self; 2]) {
        // SAFETY: the factors are references to values. `x` and `y` are unique references, so they are writable,
        // and hold the values that `LESS` reads.
        unsafe { Self::two_dots::<1, LESS>([x, y], [[a[0]], [a[1]]], [[b[0]], [b[1]]]) }
    }

    #[inline(always)]
    fn two_squares<const LESS: bool>([x, y]: [&mut Self; 2], a: [&Self; 2]) {
        // SAFETY: the factors are references to values. `x` and `y` are unique references, so they are writable,
        // and hold the values that `LESS` reads.
        unsafe {
            if const { Self::RUNS_TWO } {
                Self::squares::<2, LESS>([x, y], [a[0], a[1]]);
            } else {
                Self::squares::<1, LESS>([x], [a[0]]);
                Self::squares::<1, LESS>([y], [a[1]]);
            }
        }
    }

    #[inline(always)]
    fn complex_product<const LESS: bool>([x, y]: [&mut Self; 2], a: [&Self; 2], b: [&Self; 2]) {
        // SAFETY: `x` and `y` are unique references, so they are writable, and hold the values that `LESS` reads.
        unsafe { Self::complex_dots::<LESS>([x, y], a, b) }
    }

    #[inline(always)]
    fn pick_lanes<const K: usize>(&mut self, entries: [&Self; K], masks: &[LaneMask; K]) {
        let isa = self.isa();
        isa.run(
            #[inline(always)]
            move || {
                let mut picked = [Register::splat(isa, 0); MOST_LIMBS];
                for (entry, mask) in entries.into_iter().zip(masks) {
                    let mask = Self::mask(isa, mask);
                    // SAFETY: `entry` is a reference to a value, and `each_limb!` keeps j below L.
                    each_limb!(j < Self::L => picked[j] = picked[j] | unsafe { Self::limb(entry, j) } & mask);
                }
                // SAFETY: `self` is a unique reference, so it is writable, and `each_limb!` keeps j below L.
                each_limb!(j < Self::L => unsafe { Self::set_limb(self, j, picked[j]) });
            },
        );
    }

    #[inline(always)]
    fn prefetch(&self) {
        // SAFETY: the first L registers of a value are initialised, and each is `I::WIDTH` aligned integers.
        let limbs =
            unsafe { core::slice::from_raw_parts(from_ref(self).cast(), Self::L * I::WIDTH) };
        prefetch(limbs, 0, limbs.len());
    }
}
