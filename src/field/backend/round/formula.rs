//! Linear formulas with small coefficients: [`linear!`].
//!
//! An element in words is too large to copy about. So the operators only describe a formula, which is
//! then accumulated straight into its destination.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Add, Neg, Sub};

use super::linear::overflows;
use super::{Extension, Factor, Integer, Linear, One};
use crate::field::integer::IS_NARROW;

/// A linear formula in borrowed values.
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
    /// As for the operations of [`Linear`].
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
                L::sum_into::<MINUS>(out, base, self)
            } else {
                L::integer_multiple_into::<Applied<One, L, MINUS>, false>(out, base, self)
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
pub struct Addition<X, Y, const DIFFERENCE: bool>(X, Y);

// SAFETY: the last step is an `accumulate` into `out`.
unsafe impl<X: Formula, Y: Formula<Value = X::Value>, const DIFFERENCE: bool> Formula
    for Addition<X, Y, DIFFERENCE>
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

/// F or −F, as a factor of the values `L`.
struct Applied<F, L, const MINUS: bool>(PhantomData<(F, L)>);

impl<F: Factor, L: Linear, const MINUS: bool> Factor for Applied<F, L, MINUS> {
    const A: i64 = if MINUS { -F::A } else { F::A };
    const B: i64 = if MINUS { -F::B } else { F::B };
    const REDUCES: bool = overflows::<L, F>();
}

/// `F·x`.
pub struct Multiple<X, F>(X, PhantomData<F>);

impl<X: Copy, F> Clone for Multiple<X, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<X: Copy, F> Copy for Multiple<X, F> {}

// SAFETY: every arm initialises its output.
unsafe impl<X: Formula, F: Factor> Formula for Multiple<X, F> {
    type Value = X::Value;
    const STORED: bool = X::STORED && F::IS_ONE;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn accumulate<const ADD: bool, const MINUS: bool>(
        self,
        out: *mut X::Value,
        base: *const X::Value,
    ) {
        // SAFETY: the caller's promises carry over.
        unsafe {
            if const { F::IS_ONE } {
                return self.0.accumulate::<ADD, MINUS>(out, base);
            }
            let slot = &mut MaybeUninit::uninit();
            Linear::multiple_into::<Applied<F, X::Value, MINUS>, ADD>(out, base, self.0.value(slot))
        }
    }

    #[inline(always)]
    fn value<'a>(&'a self, slot: &'a mut MaybeUninit<X::Value>) -> &'a X::Value {
        if const { F::IS_ONE } {
            return self.0.value(slot);
        }
        // SAFETY: `slot` is unshared, and `accumulate` initialises it.
        unsafe {
            self.accumulate::<false, false>(slot.as_mut_ptr(), core::ptr::null());
            slot.assume_init_ref()
        }
    }
}

/// A `Formula` with operators.
#[derive(Clone, Copy)]
pub struct Term<X>(pub X);

impl<X: Formula> Term<X> {
    /// Multiplies by an integer.
    #[inline(always)]
    pub fn by<const N: i32>(self) -> Term<Multiple<X, Integer<N>>> {
        self.times()
    }

    /// Multiplies by A + B·g.
    #[inline(always)]
    pub fn times<F: Factor>(self) -> Term<Multiple<X, F>> {
        Term(Multiple(self.0, PhantomData))
    }
}

impl<X: Formula, Y: Formula<Value = X::Value>> Add<Term<Y>> for Term<X> {
    type Output = Term<Addition<X, Y, false>>;
    #[inline(always)]
    fn add(self, other: Term<Y>) -> Self::Output {
        Term(Addition(self.0, other.0))
    }
}

impl<X: Formula, Y: Formula<Value = X::Value>> Sub<Term<Y>> for Term<X> {
    type Output = Term<Addition<X, Y, true>>;
    #[inline(always)]
    fn sub(self, other: Term<Y>) -> Self::Output {
        Term(Addition(self.0, other.0))
    }
}

impl<X: Formula> Neg for Term<X> {
    type Output = Term<Multiple<X, Integer<-1>>>;
    #[inline(always)]
    fn neg(self) -> Self::Output {
        self.by()
    }
}

/// A list of formulas, as nested pairs that end in `()`.
///
/// # Safety
///
/// `write` must initialise `LEN` values.
pub unsafe trait Formulas<L> {
    const LEN: usize;

    /// # Safety
    ///
    /// `out` must be unshared, and have room for `LEN` values.
    unsafe fn write(self, out: *mut L);
}

// SAFETY: nothing is to be written.
unsafe impl<L> Formulas<L> for () {
    const LEN: usize = 0;

    #[inline(always)]
    unsafe fn write(self, _: *mut L) {}
}

// SAFETY: the first formula writes the first value, and the rest the others.
unsafe impl<X: Formula, Rest: Formulas<X::Value>> Formulas<X::Value> for (Term<X>, Rest) {
    const LEN: usize = 1 + Rest::LEN;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn write(self, out: *mut X::Value) {
        // SAFETY: the caller's promise.
        unsafe {
            self.0.0.accumulate::<false, false>(out, core::ptr::null());
            self.1.write(out.add(1));
        }
    }
}

/// What [`linear!`] can return.
///
/// # Safety
///
/// `Self` must be laid out as an array of `T`.
pub unsafe trait MadeOf<T> {}
// SAFETY: an array of one.
unsafe impl<T> MadeOf<T> for T {}
// SAFETY: an array.
unsafe impl<T, const K: usize> MadeOf<T> for [T; K] {}
// SAFETY: an extension is a transparent wrapper of an array.
unsafe impl<T, const D: usize, R> MadeOf<T> for Extension<T, D, R> {}
// SAFETY: as above, twice.
unsafe impl<T, const D: usize, R, const E: usize, S> MadeOf<T>
    for Extension<Extension<T, D, R>, E, S>
{
}

/// Evaluates the list that `formulas` returns. The first argument gives their type.
#[inline(always)]
pub fn evaluate<L: Linear, O: MadeOf<L>, List: Formulas<L>>(
    _: &L,
    formulas: impl FnOnce() -> List,
) -> O {
    #[inline(never)]
    fn apart<L, O, List: Formulas<L>>(out: &mut MaybeUninit<O>, formulas: impl FnOnce() -> List) {
        // SAFETY: as below.
        unsafe { formulas().write(out.as_mut_ptr().cast()) }
    }
    const { assert!(size_of::<O>() == List::LEN * size_of::<L>()) };
    let mut out = MaybeUninit::<O>::uninit();
    // SAFETY: `out` is an array with one value for each formula.
    unsafe {
        if const {
            // Inlined, the result may be copied. On a narrow machine a long copy is a call.
            let is_cheap_to_copy = !IS_NARROW || size_of::<L>() <= 64;
            L::IN_REGISTERS || (L::COEFFICIENTS == 1 && List::LEN == 1 && is_cheap_to_copy)
        } {
            formulas().write(out.as_mut_ptr().cast());
        } else {
            apart(&mut out, formulas);
        }
        out.assume_init()
    }
}

/// `linear!(|a, b| [a + b, a - b.by::<2>()])` evaluates linear formulas in the named references. The
/// result is anything [`MadeOf`] that many values.
macro_rules! linear {
    (|$first:ident $(, $rest:ident)*| [$($formula:expr),+ $(,)?]) => {
        $crate::field::backend::evaluate($first, #[inline(always)] move || {
            let $first = $crate::field::backend::Term($first);
            $(let $rest = $crate::field::backend::Term($rest);)*
            $crate::field::backend::linear!(@list $($formula,)+)
        })
    };
    (@list) => { () };
    (@list $first:expr, $($rest:expr,)*) => {
        ($first, $crate::field::backend::linear!(@list $($rest,)*))
    };
}
pub(crate) use linear;
