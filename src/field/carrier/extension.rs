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
        if $d == 3 {
            let $k = $d - 1;
            $body
        }
    }};
}

// SAFETY: every coefficient is initialised by `T::combine`.
unsafe impl<T: Linear, const D: usize, R: NonResidue> Linear for Extension<T, D, R> {
    #[cfg_attr(optimised, inline(always))]
    unsafe fn combine(out: *mut Self, base: Option<*const Self>, term: &Self, a: i32, b: i32) {
        unrolled!(k < D => {
            // SAFETY: coefficient `k` lies inside both values, and no factor is zero.
            unsafe {
                let out = out.cast::<T>().add(k);
                let mut base = base.map(#[inline(always)] |base| base.cast::<T>().wrapping_add(k));
                if a != 0 {
                    T::combine(out, base, &term.0[k], a, 0);
                    base = Some(out);
                }
                if b != 0 {
                    // x·x^(D−1) = R.
                    let (a, b) = if k == 0 { (b * R::A, b * R::B) } else { (b, 0) };
                    T::combine(out, base, &term.0[(k + D - 1) % D], a, b);
                }
            }
        });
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
            unsafe { out.as_mut_ptr().cast::<T::Limb>().add(k).write(self.0[k].limb(index)) }
        });
        // SAFETY: every coefficient was written.
        unsafe { out.assume_init() }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn write(this: *mut Self, index: usize, limb: Self::Limb) {
        unrolled!(k < D => {
            // SAFETY: coefficient `k` lies inside `*this`, and the caller's promises carry over.
            unsafe { T::write(this.cast::<T>().add(k), index, limb.0[k]) }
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
