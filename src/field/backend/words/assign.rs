//! Products that replace a factor, for long chains in which each waits for the last.
//!
//! `x = x * y` copies its result. The copy's wide loads wait for the kernel's narrow stores, which
//! costs a sixth of a product.

use core::mem::MaybeUninit;

use super::kernels;
use crate::field::{Fp, Modulus};

/// A copy of a kernel's result that loads single words, which can follow their stores at once. A result
/// of more than 8 words is copied plainly.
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
    // SAFETY: by its alignment `T` is a whole number of words, and each of them is copied.
    unsafe {
        for i in 0..size_of::<T>() / 8 {
            to.add(i).write(from.add(i).read_volatile());
        }
        copy.assume_init()
    }
}

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// The stored words over R, which is the integer in [0, p). It takes a reduction and no product.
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
        // SAFETY: the words are ours, and a kernel's output may be its pointer argument.
        unsafe { kernels::square::<M, N>(words, words) }
    }

    /// `*self = *self * *factor`.
    #[inline(always)]
    pub(crate) fn mul_over(&mut self, factor: &Self) {
        let words = &raw mut self.0;
        // SAFETY: as above, and `factor` lies elsewhere.
        unsafe { kernels::mul::<M, N>(words, words, &factor.0) }
    }
}
