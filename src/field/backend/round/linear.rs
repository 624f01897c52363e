//! Sums and small multiples.

use super::Factor;
use super::factor::OverFp;

/// A product of words is reduced early if it would sum more products of Fp than this. No formula
/// adds up 2^8 such products, so that every sum stays within [`HEADROOM`] bits.
///
/// [`HEADROOM`]: crate::field::modulus::HEADROOM
pub const MAX_TERMS: u64 = 1 << (crate::field::modulus::HEADROOM - 10);

/// A module over the integers: the elements of a [`Ring`](super::Ring), or its unreduced products.
///
/// # Safety
///
/// The operations must initialise `*out`. Their caller promises that `out` is valid for writes
/// and apart from `term`, and that `base` is `out` or apart from it. `base` is read only if it is
/// added.
#[doc(hidden)]
pub unsafe trait Linear: Copy {
    /// Whether a coefficient is a vector register or two. Every operation on those is inlined.
    const IN_REGISTERS: bool = false;
    /// How many coefficients over Fp there are.
    const COEFFICIENTS: usize = 1;
    /// Whether this is `Fp[i]` with i² = −1.
    const IS_COMPLEX: bool = false;
    /// The most by which a product with g, the element adjoined last, enlarges a coefficient.
    const GENERATOR_WEIGHT: u64 = 1;
    /// An upper bound on how many Fp × Fp products are summed in one coefficient of an unreduced product.
    /// It is 1 for Fp, and grows at each step of the tower. Words use it to keep their sums within
    /// their headroom. For every other type it is 0.
    const PRODUCT_TERMS: u64 = 0;
    /// Whether that would exceed [`MAX_TERMS`], so that products must be reduced as they are made.
    const REDUCES_EARLY: bool = false;

    /// `*out = *base ± term`.
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self);

    /// `*out = *base + N·term`, or just the product, for a factor that is an integer.
    unsafe fn integer_multiple_into<N: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    );

    /// The same for any factor.
    #[inline(always)]
    unsafe fn multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        // SAFETY: the caller's promises carry over.
        unsafe { Self::integer_multiple_into::<OverFp<F>, ADD>(out, base, term) }
    }

    /// Calls `f` with the index of each coefficient, counting from `first`, in straight-line code.
    #[inline(always)]
    fn each_coefficient(first: usize, f: &mut impl FnMut(usize)) {
        f(first);
    }
}

/// The most by which a product with `F` enlarges a coefficient of `L`.
pub const fn weight<L: Linear, F: Factor>() -> u64 {
    let shifted = F::B.unsigned_abs().saturating_mul(L::GENERATOR_WEIGHT);
    shifted.saturating_add(F::A.unsigned_abs())
}

/// Whether a product in `L` is too large to be multiplied by `F` unreduced.
pub const fn overflows<L: Linear, F: Factor>() -> bool {
    weight::<L, F>().saturating_mul(L::PRODUCT_TERMS) > MAX_TERMS
}
