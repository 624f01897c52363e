//! Arithmetic in place: sums over lists, and products for long chains in which each waits for the last.
//!
//! `x = x * y` copies the kernel's result with vector loads. The processor cannot forward the kernel's stores of
//! single words to those wider loads, and the wait costs a sixth of a product.

use core::mem::MaybeUninit;

use super::kernels;
use crate::field::backend::{Elements, Raw};
use crate::field::{Field, Fp, Modulus};

/// Copies a result that a kernel has just stored, one word at a time, so that each load is forwarded from its
/// store without a wait. A result of more than 8 words is copied in the ordinary way.
#[inline(always)]
pub fn word_by_word<F: Field>(result: &Raw<F>) -> F {
    if const { size_of::<F>() > 64 || !cfg!(assembly) } {
        return F::of_raw(*result);
    }
    let mut copy = MaybeUninit::<F>::uninit();
    let (from, to) = (
        core::ptr::from_ref(result).cast::<u64>(),
        copy.as_mut_ptr().cast::<u64>(),
    );
    // SAFETY: `Raw<F>` is `F`, which is laid out as an array of `Fp`, and so as aligned words with no padding. The
    // loop copies every one of them.
    unsafe {
        for i in 0..size_of::<F>() / 8 {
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
        let integer =
            &kernels::written!(|out| kernels::reduce_product::<M, N>(<*mut Self>::cast(out), wide));
        word_by_word::<Self>(integer).0
    }

    /// [`PrimeField::add_pairs`](crate::field::PrimeField::add_pairs).
    #[inline(always)]
    pub(crate) fn add_over<'a, const MINUS: bool>(
        pairs: impl Iterator<Item = (&'a mut Self, &'a Self)>,
    ) {
        kernels::add_pairs::<M, N, MINUS>(pairs.map(|(a, b)| (&mut a.0, &b.0)));
    }

    /// `*self = self.square()`.
    #[inline(always)]
    pub(crate) fn square_over(&mut self) {
        let words = &raw mut self.0;
        // SAFETY: `words` comes from a unique reference, so it is readable and writable, and a kernel may write
        // over its pointer argument.
        unsafe { kernels::square::<M, N>(words, words) }
    }

    /// Squares `self` in place, `count` times.
    #[inline(always)]
    pub(crate) fn square_repeatedly(&mut self, count: u32) {
        kernels::square_repeatedly::<M, N>(&mut self.0, count);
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
