//! The layout and the linear structure of a binomial extension. Its products are in the tower.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::factor::{ConstantTerm, LinearTerm, OverFp};
use super::linear::{MAX_TERMS, overflows, weight};
use super::{Factor, Linear, NonResidue, RingLayout, ValueLayout, unrolled};

/// `T[x]/(x^D − R)`, as its coefficients from the constant term up. `D` is 2 or 3.
//
// `T` is an element on some carrier, the slice of one in a round, or an unreduced product.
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

/// The most products of Fp in a coefficient of a product or square in `T[x]/(x^D − R)`.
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

// SAFETY: every coefficient is initialised by an operation of `T`.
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
        // SAFETY: coefficient `k` lies inside both values.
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
        // SAFETY: coefficient `k` lies inside both values, or `base` is not read.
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
        // SAFETY: the caller's promises carry over, and `out` is written before it is read.
        unsafe {
            if const { F::B == 0 } {
                Self::integer_multiple_into::<ConstantTerm<F>, ADD>(out, base, term);
            } else if const { F::A == 1 && !ADD && !F::REDUCES } {
                // The term itself is the base, which saves copying it.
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

// SAFETY: each is a transparent wrapper of D of the same over `T`.
unsafe impl<T: RingLayout, const D: usize, R: NonResidue> RingLayout for Extension<T, D, R> {
    type Leaf = T::Leaf;
    type Wide = Extension<T::Wide, D, R>;
    type Reduced = Extension<T::Reduced, D, R>;
}

// SAFETY: as above.
unsafe impl<T: ValueLayout, const D: usize, R: NonResidue> ValueLayout for Extension<T, D, R> {
    type Base = T::Base;
    type InRound = Extension<T::InRound, D, R>;
}

impl<T: Linear, const D: usize, R: NonResidue> Extension<T, D, R> {
    /// `*out = *base + N·x·term` for an integer N, where x·x^(D−1) = R.
    ///
    /// # Safety
    ///
    /// As for the operations of [`Linear`].
    #[cfg_attr(optimised, inline(always))]
    unsafe fn shift_into<N: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        let (out, base, last) = (out.cast::<T>(), base.cast::<T>(), &term.0[D - 1]);
        // SAFETY: each coefficient lies inside both values, or `base` is not read; and `scaled` is
        // written before it is read.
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

/// N·R, by which the last coefficient wraps around; or R alone where that product might not fit.
struct Wrapping<R, N>(PhantomData<(R, N)>);

impl<R: Factor, N: Factor> Wrapping<R, N> {
    const IS_WHOLE: bool = N::A.unsigned_abs() < 1 << 30;
}

impl<R: Factor, N: Factor> Factor for Wrapping<R, N> {
    const A: i64 = R::A * if Self::IS_WHOLE { N::A } else { 1 };
    const B: i64 = R::B * if Self::IS_WHOLE { N::A } else { 1 };
    const REDUCES: bool = N::REDUCES;
}
