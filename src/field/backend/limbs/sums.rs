//! Sums and small multiples of limbs and of their products, entry by entry.

use core::num::Wrapping;
use core::ops::{Add, Mul, Sub};

use super::Limbs;
use super::kernels::Columns;
use crate::field::backend::{Factor, Linear};

/// An unreduced product of elements in `L` limbs, or a sum of such products.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Product<const L: usize>(pub(super) Columns<L>);

/// A limb or a column.
trait Digit: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}

impl Digit for Wrapping<i32> {}
impl Digit for Wrapping<i64> {}

/// Sets `*out = *base ± *term` entry by entry, with no carries. `ROWS` is 1 for limbs, and 2 for columns.
///
/// # Safety
///
/// Each pointer must be valid for `ROWS * L` entries: `out` for writes, and the others for reads. As in
/// [`Linear`], `base` may be `out`.
#[inline(never)]
unsafe fn sum<T: Digit, const ROWS: usize, const L: usize, const MINUS: bool>(
    out: *mut T,
    base: *const T,
    term: *const T,
) {
    for i in 0..ROWS * L {
        // SAFETY: i is below `ROWS * L`, and the caller promises that so many entries are writable at `out`, and
        // readable at `base` and `term`.
        unsafe {
            let (base, term) = (*base.add(i), *term.add(i));
            out.add(i)
                .write(if MINUS { base - term } else { base + term });
        }
    }
}

/// Sets `*out = *base + factor·*term` entry by entry, with no carries. Without `ADD`, `base` counts as zero.
///
/// # Safety
///
/// Each pointer must be valid for `ROWS * L` entries: `out` for writes, and the others for reads. As in
/// [`Linear`], `base` may be `out`, and may be anything without `ADD`.
#[inline(never)]
unsafe fn multiple<T: Digit, const ROWS: usize, const L: usize, const ADD: bool>(
    out: *mut T,
    base: *const T,
    term: *const T,
    factor: T,
) {
    for i in 0..ROWS * L {
        // SAFETY: i is below `ROWS * L`, and the caller promises that so many entries are writable at `out`, and
        // readable at `term`. `base` is read only if `ADD`, and then it has as many.
        unsafe {
            let product = *term.add(i) * factor;
            out.add(i)
                .write(if ADD { *base.add(i) + product } else { product });
        }
    }
}

/// Implements `Linear` for a transparent wrapper of `$rows` times `L` integers of the type `$entry`.
macro_rules! entrywise {
    ([$($generics:tt)*] $name:ty, $rows:literal, $entry:ty) => {
        // SAFETY: the type is a transparent wrapper of `$rows * L` entries, and both `sum` and `multiple` write
        // that many.
        unsafe impl<$($generics)*> Linear for $name {
            #[inline(always)]
            unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
                let term = core::ptr::from_ref(term).cast();
                // SAFETY: by the contract of `Linear`, `out` is writable and `base` readable, and `term` is a
                // reference. Each is `$rows * L` integers, which `Wrapping` wraps transparently.
                unsafe { sum::<Wrapping<$entry>, $rows, L, MINUS>(out.cast(), base.cast(), term) }
            }

            #[inline(always)]
            unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
                out: *mut Self,
                base: *const Self,
                term: &Self,
            ) {
                // SAFETY: by the contract of `Linear`, `out` is writable, and `base` is readable if `ADD`. No arm
                // reads it otherwise. Each value is `$rows * L` integers, which `Wrapping` wraps transparently.
                unsafe {
                    if const { ADD && F::A == 1 } {
                        Self::sum_into::<false>(out, base, term)
                    } else if const { ADD && F::A == -1 } {
                        Self::sum_into::<true>(out, base, term)
                    } else {
                        let (term, factor) = (core::ptr::from_ref(term).cast(), Wrapping(F::A as $entry));
                        multiple::<_, $rows, L, ADD>(out.cast(), base.cast(), term, factor)
                    }
                }
            }
        }
    };
}

entrywise!([M, const N: usize, const L: usize, const W: u32] Limbs<M, N, L, W>, 1, i32);
entrywise!([const L: usize] Product<L>, 2, i64);
