//! The type of every step of a tower, with its memory layout, its sums and its small multiples. Its products
//! are in `tower/`.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::factor::{ConstantTerm, LinearTerm, OverFp};
use super::linear::{MAX_TERMS, overflows, weight};
use super::{Factor, Linear, NonResidue, RingLayout, ValueLayout, unrolled};

/// An element of the extension `T[x]/(x^D − R)`, as its coefficients from the constant term up. The degree `D`
/// is 2 or 3, and `R` is a non-residue in `T`.
//
// `T` is a reduced value on some carrier, an element of a ring inside a round, or an unreduced product.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Extension<T, const D: usize, R>(pub(crate) [T; D], PhantomData<R>);

impl<T, const D: usize, R> Extension<T, D, R> {
    /// The element with these coefficients, from the constant term up.
    #[inline(always)]
    pub const fn new(coefficients: [T; D]) -> Self {
        const { assert!(D == 2 || D == 3, "an extension is quadratic or cubic") };
        Self(coefficients, PhantomData)
    }
}

/// An upper bound on how many Fp × Fp products are summed in one coefficient of a product or square in
/// `T[x]/(x^D − R)`, where D is `degree`.
///
/// Whichever formula the tower takes, such a coefficient sums at most 2D − 1 plain products in `T`, and
/// at most 2D − 3 that are multiplied by R or by 1 + R.
const fn product_terms<T: Linear, R: NonResidue>(degree: u64) -> u64 {
    let multiple = if overflows::<T, R>() {
        T::COEFFICIENTS as u64
    } else {
        weight::<T, R>().saturating_mul(T::PRODUCT_TERMS)
    };
    (2 * degree - 1) * T::PRODUCT_TERMS + (2 * degree - 3) * multiple
}

// SAFETY: each operation initialises all D coefficients of `*out`, each by an operation of `T`, which must
// initialise its own output.
unsafe impl<T: Linear, const D: usize, R: NonResidue> Linear for Extension<T, D, R> {
    const IN_REGISTERS: bool = T::IN_REGISTERS;
    const COEFFICIENTS: usize = {
        assert!(D == 2 || D == 3, "an extension is quadratic or cubic");
        D * T::COEFFICIENTS
    };
    const IS_COMPLEX: bool = D == 2 && T::COEFFICIENTS == 1 && OverFp::<R>::A == -1;
    const GENERATOR_WEIGHT: u64 = match weight::<T, R>() {
        0 => 1,
        weight => weight,
    };
    const REDUCES_EARLY: bool = product_terms::<T, R>(D as u64) > MAX_TERMS;
    const PRODUCT_TERMS: u64 = if Self::REDUCES_EARLY {
        1
    } else {
        product_terms::<T, R>(D as u64)
    };

    #[cfg_attr(optimised, inline(always))]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        let (out, base) = (out.cast::<T>(), base.cast::<T>());
        // SAFETY: `Self` is a transparent array of D values of `T`, and k < D. Our caller guarantees that `out`
        // is writable, apart from `term`, and equal to or apart from the initialised `base`; so that holds of
        // their k-th coefficients too.
        unsafe {
            unrolled!(k < D, up to 4 => T::sum_into::<MINUS>(out.add(k), base.add(k), &term.0[k]))
        }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn integer_multiple_into<N: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        let (out, base) = (out.cast::<T>(), base.cast::<T>());
        // SAFETY: `Self` is a transparent array of D values of `T`, and k < D, so the k-th coefficients are as
        // valid and as far apart as our caller guarantees the whole values to be. Without `ADD`, `base` may be
        // null, but it is only offset by `wrapping_add` and never read.
        unsafe {
            unrolled!(k < D, up to 4 =>
                T::integer_multiple_into::<N, ADD>(out.add(k), base.wrapping_add(k), &term.0[k]))
        }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        // SAFETY: our caller guarantees that `out` is writable and apart from `term`, and that `base` is
        // readable if `ADD`. Where we substitute another base, it is either `term`, or `out` itself after
        // `shift_into` has initialised it.
        unsafe {
            if const { F::B == 0 } {
                Self::integer_multiple_into::<ConstantTerm<F>, ADD>(out, base, term);
            } else if const { F::A == 1 && !ADD && !F::REDUCES } {
                // F·term = term + B·x·term. Passing `term` as the base saves copying it.
                Self::shift_into::<LinearTerm<F>, true>(out, term, term);
            } else {
                Self::shift_into::<LinearTerm<F>, ADD>(out, base, term);
                if const { F::A != 0 } {
                    Self::integer_multiple_into::<ConstantTerm<F>, true>(out, out, term);
                }
            }
        }
    }

    #[inline(always)]
    fn each_coefficient(first: usize, f: &mut impl FnMut(usize)) {
        unrolled!(k < D, up to 4 => T::each_coefficient(first + k * T::COEFFICIENTS, f));
    }
}

// SAFETY: `Self`, `Wide` and `Reduced` are transparent arrays of D of the corresponding types of `T`, which are
// arrays of `T::COEFFICIENTS` leaves. So each has D times as many, which is `COEFFICIENTS`.
unsafe impl<T: RingLayout, const D: usize, R: NonResidue> RingLayout for Extension<T, D, R> {
    type Leaf = T::Leaf;
    type Wide = Extension<T::Wide, D, R>;
    type Reduced = Extension<T::Reduced, D, R>;
}

// SAFETY: `Self` and `InRound` are transparent arrays of D values of `T` and of `T::InRound`, so both have
// D·`T::DEGREE` coefficients.
unsafe impl<T: ValueLayout, const D: usize, R: NonResidue> ValueLayout for Extension<T, D, R> {
    type Base = T::Base;
    type InRound = Extension<T::InRound, D, R>;
}

impl<T: Linear, const D: usize, R: NonResidue> Extension<T, D, R> {
    /// Sets `*out = *base + N·x·term` for an integer N, or without `ADD` just `N·x·term`.
    ///
    /// Multiplying by x moves each coefficient up one place, and the last wraps around since x^D = R. For D =
    /// 3:
    ///
    /// ```text
    ///            1      x     x²
    /// term       t₀     t₁    t₂
    /// x·term     R·t₂   t₀    t₁
    /// ```
    ///
    /// # Safety
    ///
    /// The pointers must meet the conditions of [`Linear`]: `out` is writable and apart from `term`, and if
    /// `ADD`, `base` is initialised and either equal to `out` or apart from it.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn shift_into<N: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        let (out, base, last) = (out.cast::<T>(), base.cast::<T>(), &term.0[D - 1]);
        // SAFETY: every offset is below D, so it lies inside `out`, and inside `base` if that is read. `out` is
        // apart from `term`, so no write changes a coefficient that is still to be moved. `scaled` is a local,
        // and is initialised by the call before the one that reads it.
        unsafe {
            if const { Wrapping::<R, N>::IS_WHOLE } {
                T::multiple_into::<Wrapping<R, N>, ADD>(out, base, last);
            } else {
                let mut scaled = MaybeUninit::uninit();
                T::integer_multiple_into::<N, false>(scaled.as_mut_ptr(), base, last);
                T::multiple_into::<Wrapping<R, N>, ADD>(out, base, scaled.assume_init_ref());
            }
            T::integer_multiple_into::<N, ADD>(out.add(1), base.wrapping_add(1), &term.0[0]);
            if const { D == 3 } {
                T::integer_multiple_into::<N, ADD>(out.add(2), base.wrapping_add(2), &term.0[1]);
            }
        }
    }
}

/// The factor N·R, which multiplies the coefficient that wraps around in `shift_into`. If N is so large that
/// N·R might overflow, this is R alone, and `shift_into` multiplies by N separately.
struct Wrapping<R, N>(PhantomData<(R, N)>);

impl<R: Factor, N: Factor> Wrapping<R, N> {
    const IS_WHOLE: bool = N::A.unsigned_abs() < 1 << 30;
}

impl<R: Factor, N: Factor> Factor for Wrapping<R, N> {
    const A: i64 = R::A * if Self::IS_WHOLE { N::A } else { 1 };
    const B: i64 = R::B * if Self::IS_WHOLE { N::A } else { 1 };
    const REDUCES: bool = N::REDUCES;
}
