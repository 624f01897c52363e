//! The layout and the linear structure of a binomial extension. Its products are in the tower.

use core::marker::PhantomData;

use super::{Limbs, Linear, NonResidue, Vector};

/// `T[x]/(x^D − R)`, as its coefficients from the constant term up. `D` is 2 or 3.
//
// `T` is an element, an unreduced product, or one limb of either.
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

/// Runs `$body` for each `$k` below `$d`, unrolled whatever the optimiser thinks.
macro_rules! unrolled {
    ($k:ident < $d:ident => $body:block) => {{
        let $k = 0;
        $body
        let $k = 1;
        $body
        if const { $d == 3 } {
            let $k = const { $d - 1 };
            $body
        }
    }};
}

/// Coefficient `k` at a pointer.
macro_rules! part {
    ($pointer:ident, $k:expr) => {
        $pointer.cast::<T>().wrapping_add($k)
    };
}

// SAFETY: every coefficient is initialised by an operation of `T`.
unsafe impl<T: Linear, const D: usize, R: NonResidue> Linear for Extension<T, D, R> {
    #[cfg_attr(optimised, inline(always))]
    unsafe fn sum<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        unrolled!(k < D => {
            // SAFETY: coefficient `k` lies inside both values.
            unsafe { T::sum::<MINUS>(part!(out, k), part!(base, k), &term.0[k]) }
        });
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn scaled<const ADD: bool>(out: *mut Self, base: *const Self, term: &Self, factor: i32) {
        unrolled!(k < D => {
            // SAFETY: coefficient `k` lies inside both values.
            unsafe { T::scaled::<ADD>(part!(out, k), part!(base, k), &term.0[k], factor) }
        });
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn combine<const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
        a: i32,
        b: i32,
    ) {
        /// `*out = *base + b·x·term`, where x·x^(D−1) = R.
        macro_rules! shifted {
            ($add:tt, $base:ident) => {{
                T::combine::<$add>(
                    part!(out, 0),
                    part!($base, 0),
                    &term.0[D - 1],
                    b.wrapping_mul(R::A),
                    b.wrapping_mul(R::B),
                );
                T::scaled::<$add>(part!(out, 1), part!($base, 1), &term.0[0], b);
                if const { D == 3 } {
                    T::scaled::<$add>(part!(out, 2), part!($base, 2), &term.0[1], b);
                }
            }};
        }
        // SAFETY: every coefficient lies inside both values, and is written before it is read.
        unsafe {
            if b == 0 {
                Self::scaled::<ADD>(out, base, term, a);
            } else if ADD {
                shifted!(true, base);
                if a != 0 {
                    Self::scaled::<true>(out, out, term, a);
                }
            } else if a == 1 {
                // The term itself is the base, which saves copying it.
                let base = core::ptr::from_ref(term);
                shifted!(true, base);
            } else {
                shifted!(false, base);
                if a != 0 {
                    Self::scaled::<true>(out, out, term, a);
                }
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn permute<const ORDER: i32>(mut self) -> Self {
        unrolled!(k < D => { self.0[k] = self.0[k].permute::<ORDER>(); });
        self
    }

    #[cfg_attr(optimised, inline(always))]
    fn blend<const MASK: i32>(mut self, other: Self) -> Self {
        unrolled!(k < D => { self.0[k] = self.0[k].blend::<MASK>(other.0[k]); });
        self
    }
}

// SAFETY: each limb is written in each coefficient, and the two types wrap their arrays alike.
unsafe impl<T: Limbs, const D: usize, R: NonResidue> Limbs for Extension<T, D, R> {
    type Cpu = T::Cpu;
    type Limb = Extension<T::Limb, D, R>;
    const WHOLE: bool = T::WHOLE;

    #[inline(always)]
    fn count() -> usize {
        T::count()
    }

    #[inline(always)]
    fn cpu(&self) -> T::Cpu {
        self.0[0].cpu()
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn limb(&self, index: usize) -> Self::Limb {
        let mut out = core::mem::MaybeUninit::<Self::Limb>::uninit();
        unrolled!(k < D => {
            // SAFETY: coefficient `k` lies inside `out`, and the caller's promise carries over.
            unsafe { out.as_mut_ptr().cast::<T::Limb>().wrapping_add(k).write(self.0[k].limb(index)) }
        });
        // SAFETY: every coefficient was written.
        unsafe { out.assume_init() }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn write(this: *mut Self, index: usize, limb: Self::Limb) {
        unrolled!(k < D => {
            // SAFETY: coefficient `k` lies inside `*this`, and the caller's promises carry over.
            unsafe { T::write(part!(this, k), index, limb.0[k]) }
        });
    }
}

// SAFETY: a transparent wrapper of D vectors.
unsafe impl<T: Vector, const D: usize, R: NonResidue> Vector for Extension<T, D, R> {
    type Base = T::Base;
    type Wide = Extension<T::Wide, D, R>;
    const DEGREE: usize = {
        assert!(D == 2 || D == 3, "an extension is quadratic or cubic");
        D * T::DEGREE
    };
}
