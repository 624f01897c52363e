//! The operators inside a pass.
//!
//! In lanes a whole formula runs in registers. A scalar is its own single limb and is too large to
//! copy about, so the operators of `pass!` only describe the formula, which is then accumulated
//! straight into its destination.

use core::mem::MaybeUninit;
use core::ops::{Add, Neg, Sub};

use super::{LANE, Linear, NonResidue, order};

/// A linear formula in borrowed limbs.
///
/// # Safety
///
/// `accumulate` must initialise `*out`.
pub unsafe trait Formula: Copy {
    type Value: Linear;
    /// Whether this is a reference to a value, and nothing more.
    const STORED: bool = false;

    /// `*out = *base ± self`, or just `±self`.
    ///
    /// # Safety
    ///
    /// As for the methods of [`Linear`].
    unsafe fn accumulate<const ADD: bool, const MINUS: bool>(
        self,
        out: *mut Self::Value,
        base: *const Self::Value,
    );

    /// The value, computed into `slot` if need be.
    #[inline(always)]
    fn value<'a>(&'a self, slot: &'a mut MaybeUninit<Self::Value>) -> &'a Self::Value {
        // SAFETY: `slot` is unshared, and `accumulate` initialises it.
        unsafe {
            self.accumulate::<false, false>(slot.as_mut_ptr(), core::ptr::null());
            slot.assume_init_ref()
        }
    }
}

// SAFETY: both operations initialise their output.
unsafe impl<L: Linear> Formula for &L {
    type Value = L;
    const STORED: bool = true;

    #[inline(always)]
    unsafe fn accumulate<const ADD: bool, const MINUS: bool>(self, out: *mut L, base: *const L) {
        // SAFETY: the caller's promises carry over.
        unsafe {
            if ADD {
                L::sum::<MINUS>(out, base, self)
            } else {
                L::scaled::<false>(out, base, self, if MINUS { -1 } else { 1 })
            }
        }
    }

    #[inline(always)]
    fn value<'a>(&'a self, _: &'a mut MaybeUninit<L>) -> &'a L {
        self
    }
}

/// `x + y`, or `x − y`.
#[derive(Clone, Copy)]
pub struct Sum<X, Y, const DIFFERENCE: bool>(X, Y);

// SAFETY: the last step is an `accumulate` into `out`.
unsafe impl<X: Formula, Y: Formula<Value = X::Value>, const DIFFERENCE: bool> Formula
    for Sum<X, Y, DIFFERENCE>
{
    type Value = X::Value;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn accumulate<const ADD: bool, const MINUS: bool>(
        self,
        out: *mut X::Value,
        base: *const X::Value,
    ) {
        let mut unused = MaybeUninit::uninit();
        // SAFETY: the caller's promises carry over, and `so_far` is an input or the initialised `out`.
        unsafe {
            let so_far: *const X::Value = if const { X::STORED && !ADD && !MINUS } {
                self.0.value(&mut unused)
            } else {
                self.0.accumulate::<ADD, MINUS>(out, base);
                out
            };
            if const { MINUS != DIFFERENCE } {
                self.1.accumulate::<true, true>(out, so_far)
            } else {
                self.1.accumulate::<true, false>(out, so_far)
            }
        }
    }
}

/// `(a + b·g)·x`, where b is 0 if `INTEGER`.
#[derive(Clone, Copy)]
pub struct Multiple<X, const INTEGER: bool>(X, i32, i32);

// SAFETY: both operations initialise their output.
unsafe impl<X: Formula, const INTEGER: bool> Formula for Multiple<X, INTEGER> {
    type Value = X::Value;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn accumulate<const ADD: bool, const MINUS: bool>(
        self,
        out: *mut X::Value,
        base: *const X::Value,
    ) {
        let mut slot = MaybeUninit::uninit();
        let term = self.0.value(&mut slot);
        let (a, b) = if MINUS {
            (self.1.wrapping_neg(), self.2.wrapping_neg())
        } else {
            (self.1, self.2)
        };
        // SAFETY: the caller's promises carry over.
        unsafe {
            if INTEGER {
                X::Value::scaled::<ADD>(out, base, term, a)
            } else {
                X::Value::combine::<ADD>(out, base, term, a, b)
            }
        }
    }
}

/// A [`Formula`] with operators.
#[derive(Clone, Copy)]
pub struct Term<X>(pub(super) X);

impl<X: Formula> Term<X> {
    /// Multiplies by an integer.
    #[inline(always)]
    pub fn by(self, factor: i32) -> Term<Multiple<X, true>> {
        Term(Multiple(self.0, factor, 0))
    }

    /// Multiplies by A + B·g.
    #[inline(always)]
    pub fn times<R: NonResidue>(self) -> Term<Multiple<X, false>> {
        Term(Multiple(self.0, R::A, R::B))
    }

    /// Multiplies by a + b·g.
    #[inline(always)]
    pub fn multiple(self, a: i32, b: i32) -> Term<Multiple<X, false>> {
        Term(Multiple(self.0, a, b))
    }
}

impl<X: Formula, Y: Formula<Value = X::Value>> Add<Term<Y>> for Term<X> {
    type Output = Term<Sum<X, Y, false>>;
    #[inline(always)]
    fn add(self, other: Term<Y>) -> Self::Output {
        Term(Sum(self.0, other.0))
    }
}

impl<X: Formula, Y: Formula<Value = X::Value>> Sub<Term<Y>> for Term<X> {
    type Output = Term<Sum<X, Y, true>>;
    #[inline(always)]
    fn sub(self, other: Term<Y>) -> Self::Output {
        Term(Sum(self.0, other.0))
    }
}

impl<X: Formula> Neg for Term<X> {
    type Output = Term<Multiple<X, true>>;
    #[inline(always)]
    fn neg(self) -> Self::Output {
        self.by(-1)
    }
}

/// A limb held by value, with operators that compute at once.
#[derive(Clone, Copy)]
pub struct Register<L>(pub L);

impl<L: Linear> Register<L> {
    #[inline(always)]
    fn of(Term(formula): Term<impl Formula<Value = L>>) -> Self {
        Self(*formula.value(&mut MaybeUninit::uninit()))
    }

    /// Multiplies by an integer.
    #[inline(always)]
    pub fn by(self, factor: i32) -> Self {
        Self::of(Term(&self.0).by(factor))
    }

    /// Multiplies by A + B·g.
    #[inline(always)]
    pub fn times<R: NonResidue>(self) -> Self {
        Self::of(Term(&self.0).times::<R>())
    }

    /// See [`Linear::permute`].
    #[inline(always)]
    pub fn permute<const ORDER: i32>(self) -> Self {
        Self(self.0.permute::<ORDER>())
    }

    /// See [`Linear::blend`].
    #[inline(always)]
    pub fn blend<const MASK: i32>(self, other: Self) -> Self {
        Self(self.0.blend::<MASK>(other.0))
    }

    /// Each lane, repeated in all four.
    #[inline(always)]
    pub fn lanes(self) -> [Self; 4] {
        [
            self.permute::<{ order(0, 0, 0, 0) }>(),
            self.permute::<{ order(1, 1, 1, 1) }>(),
            self.permute::<{ order(2, 2, 2, 2) }>(),
            self.permute::<{ order(3, 3, 3, 3) }>(),
        ]
    }

    /// Lane `i` of argument `i`.
    #[inline(always)]
    pub fn gather([a, b, c, d]: [Self; 4]) -> Self {
        a.blend::<{ LANE[1] }>(b)
            .blend::<{ LANE[2] }>(c)
            .blend::<{ LANE[3] }>(d)
    }
}

impl<L: Linear> Add for Register<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::of(Term(&self.0) + Term(&other.0))
    }
}

impl<L: Linear> Sub for Register<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::of(Term(&self.0) - Term(&other.0))
    }
}

impl<L: Linear> Neg for Register<L> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        self.by(-1)
    }
}
