//! The operations that need no product: sums, differences, and multiples by small constants.

use super::Factor;
use super::factor::OverFp;

/// The most Fp × Fp products that one coefficient of an unreduced product may sum, on words.
///
/// A product in a tower that would sum more is reduced early. No formula adds up as many as 2^8 tower products,
/// so every sum stays within the [`HEADROOM`] bits that a reduction allows for.
///
/// [`HEADROOM`]: crate::field::modulus::HEADROOM
pub const MAX_TERMS: u64 = 1 << (crate::field::modulus::HEADROOM - 10);

/// Values that can be added, subtracted and multiplied by small constants: the elements of a
/// [`Ring`](super::Ring), or its unreduced products. The operations write through pointers, so that large
/// values are never copied.
///
/// # Safety
///
/// An implementation must initialise `*out` in every operation, and its `each_coefficient` must visit exactly
/// `COEFFICIENTS` consecutive indices. The caller of an operation must ensure that:
///
/// - `out` is valid for writes, and does not overlap `term`;
/// - `base` either equals `out` or does not overlap it;
/// - `base` points to an initialised value, unless `ADD` is false. It is then never read, and may be null.
#[doc(hidden)]
pub unsafe trait Linear: Copy {
    /// Whether a coefficient is a vector register or two. Every operation on those is inlined.
    const IN_REGISTERS: bool = false;
    /// How many coefficients over Fp there are.
    const COEFFICIENTS: usize = 1;
    /// Whether this type is `Fp[i]` with i² = −1.
    const IS_COMPLEX: bool = false;
    /// An upper bound on the factor by which coefficients grow when a value is multiplied by g, the element
    /// that the top step of the tower adjoins.
    const GENERATOR_WEIGHT: u64 = 1;
    /// An upper bound on how many Fp × Fp products are summed in one coefficient of an unreduced product.
    /// It is 1 for Fp, and grows at each step of the tower. Words use it to keep their sums within
    /// their headroom. For every other type it is 0.
    const PRODUCT_TERMS: u64 = 0;
    /// Whether a product in this type would sum more than [`MAX_TERMS`] products of Fp, and so must be reduced
    /// as soon as it is made.
    const REDUCES_EARLY: bool = false;

    /// Sets `*out = *base + term`, or `*base − term` if `MINUS`.
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self);

    /// Sets `*out = *base + N·term` if `ADD`, and otherwise `*out = N·term`. The factor N must be an integer.
    unsafe fn integer_multiple_into<N: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    );

    /// Sets `*out = *base + F·term` if `ADD`, and otherwise `*out = F·term`, for any factor F = A + B·g. The
    /// default serves Fp, where g is 1.
    #[inline(always)]
    unsafe fn multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        // SAFETY: the pointers and `ADD` are passed on unchanged, and our caller guarantees that `out` is
        // writable and apart from `term`, and that `base` is readable if `ADD`.
        unsafe { Self::integer_multiple_into::<OverFp<F>, ADD>(out, base, term) }
    }

    /// Calls `f` with the index of each coefficient, counting from `first`, in straight-line code.
    #[inline(always)]
    fn each_coefficient(first: usize, f: &mut impl FnMut(usize)) {
        f(first);
    }
}

/// An upper bound on the factor by which the coefficients of `L` grow when they are multiplied by `F`.
pub const fn weight<L: Linear, F: Factor>() -> u64 {
    let shifted = F::B.unsigned_abs().saturating_mul(L::GENERATOR_WEIGHT);
    shifted.saturating_add(F::A.unsigned_abs())
}

/// Whether multiplying an unreduced product of type `L` by `F` would exceed [`MAX_TERMS`], so that the product
/// must be reduced first.
pub const fn overflows<L: Linear, F: Factor>() -> bool {
    weight::<L, F>().saturating_mul(L::PRODUCT_TERMS) > MAX_TERMS
}
