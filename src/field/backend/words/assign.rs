//! Products that overwrite one of their factors, for long chains in which each product waits for the last.
//!
//! `x = x * y` copies the kernel's result with vector loads. The processor cannot forward the kernel's stores of
//! single words to those wider loads, and the wait costs a sixth of a product.

use core::mem::MaybeUninit;

use super::kernels;
use crate::field::{Fp, Modulus};

/// Copies a result that a kernel has just stored, one word at a time, so that each load is forwarded from its
/// store without a wait. A result of more than 8 words is copied in the ordinary way.
#[inline(always)]
pub fn word_by_word<T: Copy>(result: &T) -> T {
    if const { size_of::<T>() > 64 || align_of::<T>() != 8 || !cfg!(assembly) } {
        return *result;
    }
    let mut copy = MaybeUninit::<T>::uninit();
    let (from, to) = (
        core::ptr::from_ref(result).cast::<MaybeUninit<u64>>(),
        copy.as_mut_ptr().cast::<MaybeUninit<u64>>(),
    );
    // SAFETY: `T` has the alignment 8 here, so it is a whole number of aligned words. The loop copies every one
    // of them, as `MaybeUninit` in case of padding, and `T` is `Copy`.
    unsafe {
        for i in 0..size_of::<T>() / 8 {
            to.add(i).write(from.add(i).read_volatile());
        }
        copy.assume_init()
    }
}

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// Converts out of Montgomery form: divides the stored words by R, which gives the integer below p that the
    /// element stands for. It takes a reduction and no product.
    #[inline(always)]
    pub(crate) fn over_radix(&self) -> [u64; N] {
        let wide = &kernels::Wide {
            halves: [self.0, [0; N]],
            top: 0,
        };
        word_by_word(&kernels::written!(|out| kernels::reduce_product::<M, N>(
            out, wide
        )))
    }

    /// `*self = self.square()`.
    #[inline(always)]
    pub(crate) fn square_over(&mut self) {
        let words = &raw mut self.0;
        // SAFETY: `words` comes from a unique reference, so it is readable and writable, and a kernel may write
        // over its pointer argument.
        unsafe { kernels::square::<M, N>(words, words) }
    }

    /// `*self = *self * *factor`.
    #[inline(always)]
    pub(crate) fn mul_over(&mut self, factor: &Self) {
        let words = &raw mut self.0;
        // SAFETY: `words` comes from a unique reference, so it is readable, writable and apart from `factor`. A
        // kernel may write over its pointer argument.
        unsafe { kernels::mul::<M, N>(words, words, &factor.0) }
    }
}
