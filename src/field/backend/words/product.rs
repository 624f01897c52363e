//! Unreduced products of words, and their sums.

use core::marker::PhantomData;

use super::kernels::{add_multiple_wide, add_wide, reduce, sub_wide, written};
use super::portable::Wide;
use crate::field::backend::{Factor, Linear, linear};
use crate::field::{Fp, Modulus};

/// A sum of products of elements of [`Fp<M, N>`].
#[repr(transparent)]
pub struct Product<M, const N: usize>(pub(super) Wide<N>, PhantomData<fn() -> M>);

impl<M, const N: usize> Clone for Product<M, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, const N: usize> Copy for Product<M, N> {}

impl<M: Modulus<N>, const N: usize> Product<M, N> {
    /// The product of `value` and 1, whose Montgomery form is R.
    #[inline(always)]
    pub(super) fn of(value: &Fp<M, N>) -> Self {
        let halves = [[0; N], value.0];
        Self(Wide { halves, top: 0 }, PhantomData)
    }

    #[inline(always)]
    pub(super) fn reduced(&self) -> Fp<M, N> {
        written!(|out| reduce::<M, N>(<*mut Fp<M, N>>::cast(out), &self.0))
    }
}

// SAFETY: every arm writes `*out`.
unsafe impl<M: Modulus<N>, const N: usize> Linear for Product<M, N> {
    const PRODUCT_TERMS: u64 = 1;

    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: a transparent wrapper, and the caller's promises carry over.
        unsafe {
            if MINUS {
                sub_wide(out.cast(), base.cast(), &term.0)
            } else {
                add_wide(out.cast(), base.cast(), &term.0)
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn multiple_into<F: Factor, const ADD: bool, const REDUCE: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        let (out, base) = (
            out.cast(),
            if ADD {
                base.cast()
            } else {
                &Wide::ZERO as *const _
            },
        );
        // SAFETY: a transparent wrapper, and the caller's promises carry over.
        unsafe {
            if REDUCE {
                let term = &term.reduced();
                let multiple: Fp<M, N> = linear!(|term| [term.times::<F>()]);
                add_wide(out, base, &Self::of(&multiple).0)
            } else if const { F::A.wrapping_add(F::B) == -1 } {
                sub_wide(out, base, &term.0)
            } else if const { F::A.wrapping_add(F::B) == 1 } {
                // An addition, unlike a copy by vectors, can read words that were only just stored.
                add_wide(out, base, &term.0)
            } else if const { F::A.wrapping_add(F::B) == 2 && !ADD } {
                add_wide(out, &term.0, &term.0)
            } else {
                // Without `REDUCE` the factor is at most `MAX_TERMS`.
                add_multiple_wide(out, base, &term.0, F::A.wrapping_add(F::B) as i32)
            }
        }
    }
}
