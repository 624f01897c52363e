//! Unreduced products of words, and their sums.

use core::marker::PhantomData;

use super::kernels::{add_multiple_wide, add_wide, reduce, sub_wide, written};
use super::portable::Wide;
use crate::field::backend::{Factor, Linear};
use crate::field::{Fp, Modulus};

/// An unreduced product of elements of [`Fp<M, N>`], or a lazy sum of such products.
#[repr(transparent)]
pub struct Product<M, const N: usize>(pub(super) Wide<N>, PhantomData<fn() -> M>);

impl<M, const N: usize> Clone for Product<M, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, const N: usize> Copy for Product<M, N> {}

impl<M: Modulus<N>, const N: usize> Product<M, N> {
    /// `value` as an unreduced product, whose reduction is `value` again. It is the stored words times R, the
    /// Montgomery form of 1, and so just a shift by N words.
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

// SAFETY: every arm of both methods ends in a kernel that writes all 2N + 1 words of `*out`.
unsafe impl<M: Modulus<N>, const N: usize> Linear for Product<M, N> {
    const PRODUCT_TERMS: u64 = 1;

    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: `Product` is a transparent wrapper of `Wide`. By the contract of `Linear`, `out` is writable
        // and apart from `term`, and `base` is readable. The kernels let `out` be `base`, their pointer argument.
        unsafe {
            if MINUS {
                sub_wide(out.cast(), base.cast(), &term.0)
            } else {
                add_wide(out.cast(), base.cast(), &term.0)
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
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
        // SAFETY: `Product` is a transparent wrapper of `Wide`. By the contract of `Linear`, `out` is writable
        // and apart from `term`, and the caller's `base` is readable if `ADD`. Otherwise `base` points to a
        // constant zero. The null pointer `unread` goes to a call without `ADD`, which does not read its base.
        unsafe {
            if const { F::REDUCES } {
                let (term, unread) = (&term.reduced(), core::ptr::null());
                let multiple =
                    &written!(|out| Fp::integer_multiple_into::<F, false>(out, unread, term));
                add_wide(out, base, &Self::of(multiple).0)
            } else if const { F::A == -1 } {
                sub_wide(out, base, &term.0)
            } else if const { F::A == 1 } {
                // Without `ADD` this adds to zero rather than copy, since a copy's vector loads would wait for
                // the single words that a kernel has just stored.
                add_wide(out, base, &term.0)
            } else if const { F::A == 2 && !ADD } {
                add_wide(out, &term.0, &term.0)
            } else {
                // A factor that does not ask for a reduction is at most `MAX_TERMS`, so it fits an `i32`.
                add_multiple_wide(out, base, &term.0, F::A as i32)
            }
        }
    }
}
