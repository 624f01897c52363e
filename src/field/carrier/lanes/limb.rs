//! One limb of four elements, and runs of such limbs.

use core::arch::x86_64::{
    __m256i, _mm256_add_epi64, _mm256_blend_epi32, _mm256_permute4x64_epi64, _mm256_sub_epi64,
};
use core::mem::MaybeUninit;

use super::splat;
use crate::field::carrier::{Cpu, Limbs, Linear, cpu};

/// Proof that the processor has AVX2. Every other value in this module descends from one.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Cpu for Avx2 {
    fn detect() -> Option<Self> {
        cpu::has(cpu::AVX2).then_some(Self(()))
    }

    #[inline(always)]
    fn run<T>(self, out: &mut MaybeUninit<T>, work: impl Fn(&mut MaybeUninit<T>)) {
        #[target_feature(enable = "avx2")]
        #[inline(never)]
        fn run<T>(out: &mut MaybeUninit<T>, work: impl Fn(&mut MaybeUninit<T>)) {
            work(out);
        }
        // SAFETY: `self` proves AVX2.
        unsafe { run(out, work) }
    }
}

/// One limb of four elements. Sums wrap modulo 2^64, which does no harm if the last one fits.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Limb(__m256i);

// SAFETY: both operations end by writing `*out`.
unsafe impl Linear for Limb {
    #[inline(always)]
    unsafe fn sum<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: a `Limb` proves AVX2, and the caller vouches for the pointers.
        unsafe {
            (*out).0 = if MINUS {
                _mm256_sub_epi64((*base).0, term.0)
            } else {
                _mm256_add_epi64((*base).0, term.0)
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn scaled<const ADD: bool>(out: *mut Self, base: *const Self, term: &Self, factor: i32) {
        let zero = const { splat(0) };
        let (size, mut multiple) = (
            factor.unsigned_abs(),
            if factor == 0 { zero } else { term.0 },
        );
        // SAFETY: a `Limb` proves AVX2, and the caller vouches for the pointers.
        unsafe {
            // The factor is a constant, so this folds into a few shifts and sums.
            let mut bit = 31 ^ (size | 1).leading_zeros();
            while bit > 0 {
                bit = bit.wrapping_sub(1);
                multiple = _mm256_add_epi64(multiple, multiple);
                if size.wrapping_shr(bit) & 1 == 1 {
                    multiple = _mm256_add_epi64(multiple, term.0);
                }
            }
            let base = if ADD { (*base).0 } else { zero };
            (*out).0 = if factor < 0 {
                _mm256_sub_epi64(base, multiple)
            } else {
                _mm256_add_epi64(base, multiple)
            };
        }
    }

    #[inline(always)]
    fn permute<const ORDER: i32>(self) -> Self {
        // SAFETY: a `Limb` proves AVX2.
        Self(unsafe { _mm256_permute4x64_epi64::<ORDER>(self.0) })
    }

    #[inline(always)]
    fn blend<const MASK: i32>(self, other: Self) -> Self {
        // SAFETY: a `Limb` proves AVX2.
        Self(unsafe { _mm256_blend_epi32::<MASK>(self.0, other.0) })
    }
}

/// Whether values of `I` IFMA limbs use those kernels. The answer never changes.
#[inline(always)]
pub fn uses_ifma<const I: usize>() -> bool {
    I > 0 && cpu::lanes_use_ifma()
}

/// Room for `H` runs of `L` limbs, of which IFMA uses the first `H·I`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Columns<const L: usize, const I: usize, const H: usize>(
    pub(super) [[MaybeUninit<__m256i>; L]; H],
);

// SAFETY: the limbs beyond the count need no initialising.
unsafe impl<const L: usize, const I: usize, const H: usize> Limbs for Columns<L, I, H> {
    type Cpu = Avx2;
    type Limb = Limb;
    const WHOLE: bool = false;

    #[inline(always)]
    fn count() -> usize {
        const { assert!(I <= L && I != 1 && L > 1) };
        H * if uses_ifma::<I>() { I } else { L }
    }

    #[inline(always)]
    fn cpu(&self) -> Avx2 {
        Avx2(())
    }

    #[inline(always)]
    unsafe fn limb(&self, index: usize) -> Limb {
        // SAFETY: the caller promises that the limb is in use.
        unsafe { *core::ptr::from_ref(self).cast::<Limb>().wrapping_add(index) }
    }

    #[inline(always)]
    unsafe fn write(this: *mut Self, index: usize, limb: Limb) {
        // SAFETY: the caller promises that `index` is in range and `this` writable.
        unsafe { *this.cast::<Limb>().wrapping_add(index) = limb }
    }
}
