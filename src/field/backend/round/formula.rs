//! Linear formulas with small coefficients: [`linear!`].
//!
//! An element in words is too large to copy for every intermediate sum. So the operators compute nothing: they
//! build a type that describes the formula, which is then accumulated straight into its destination. For
//! example, `a - b.by::<2>()` becomes this tree:
//!
//! ```text
//! Addition (a difference)
//! ├─ &a
//! └─ Multiple (by 2)
//!    └─ &b
//! ```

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

    /// Evaluates the formula into `*out`. The result is negated if `MINUS`, and added to `*base` if `ADD`.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and must not overlap any value that the formula borrows. If `ADD`,
    /// `base` must be initialised, and either equal to `out` or apart from it.
    unsafe fn accumulate<const ADD: bool, const MINUS: bool>(
        self,
        out: *mut Self::Value,
        base: *const Self::Value,
    );

    /// Returns the formula's value. Unless it is already stored somewhere, it is computed into `slot`.
    #[inline(always)]
    fn value<'a>(&'a self, slot: &'a mut MaybeUninit<Self::Value>) -> &'a Self::Value {
        // SAFETY: `slot` is borrowed exclusively, so it overlaps no term, and the null base is not read without
        // `ADD`. `accumulate` initialises the slot.
        unsafe {
            self.accumulate::<false, false>(slot.as_mut_ptr(), core::ptr::null());
            slot.assume_init_ref()
        }
    }
}

// SAFETY: each branch of `accumulate` is an operation of `Linear`, which must initialise `*out`.
unsafe impl<L: Linear> Formula for &L {
    type Value = L;
    const STORED: bool = true;

    #[inline(always)]
    unsafe fn accumulate<const ADD: bool, const MINUS: bool>(self, out: *mut L, base: *const L) {
        // SAFETY: our caller guarantees that `out` is writable and apart from `self`, which is the term, and
        // that `base` is readable if `ADD`. Only that branch reads it.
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

/// The formula `x + y`, or `x − y` if `DIFFERENCE`.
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
        // SAFETY: our caller guarantees that `out` is writable and apart from the values of both operands, and
        // that `base` is readable if `ADD`. The second operand's base, `so_far`, is either a stored input,
        // which is apart from `out`, or `out` itself once the first operand has initialised it.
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

/// The factor F, or −F if `MINUS`, as it applies to values of type `L`. Knowing `L`, it can tell whether they
/// must be reduced before they are multiplied.
struct Applied<F, L, const MINUS: bool>(PhantomData<(F, L)>);

impl<F: Factor, L: Linear, const MINUS: bool> Factor for Applied<F, L, MINUS> {
    const A: i64 = if MINUS { -F::A } else { F::A };
    const B: i64 = if MINUS { -F::B } else { F::B };
    const REDUCES: bool = overflows::<L, F>();
}

/// The formula `F·x`, for a constant F.
pub struct Multiple<X, F>(X, PhantomData<F>);

impl<X: Copy, F> Clone for Multiple<X, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<X: Copy, F> Copy for Multiple<X, F> {}

// SAFETY: `accumulate` ends in the `accumulate` of `X` or in `multiple_into`, and both initialise `*out`.
unsafe impl<X: Formula, F: Factor> Formula for Multiple<X, F> {
    type Value = X::Value;
    const STORED: bool = X::STORED && F::IS_ONE;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn accumulate<const ADD: bool, const MINUS: bool>(
        self,
        out: *mut X::Value,
        base: *const X::Value,
    ) {
        // SAFETY: our caller guarantees that `out` is writable and apart from the formula's values, and that
        // `base` is readable if `ADD`. The term is one of those values or the local `slot`, so it is apart from
        // `out`.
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
        // SAFETY: `slot` is borrowed exclusively, so it overlaps no term, and the null base is not read without
        // `ADD`. `accumulate` initialises the slot.
        unsafe {
            self.accumulate::<false, false>(slot.as_mut_ptr(), core::ptr::null());
            slot.assume_init_ref()
        }
    }
}

/// A wrapper that gives a `Formula` the operators `+` and `-`, and multiples by constants.
#[derive(Clone, Copy)]
pub struct Term<X>(pub X);

impl<X: Formula> Term<X> {
    /// Multiplies by an integer.
    #[inline(always)]
    pub fn by<const N: i32>(self) -> Term<Multiple<X, Integer<N>>> {
        self.times()
    }

    /// Multiplies by the constant F = A + B·g, where g is the element that was adjoined last.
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

    /// Evaluates the formulas into consecutive values, starting at `out`.
    ///
    /// # Safety
    ///
    /// `out` must be unshared, and have room for `LEN` values.
    unsafe fn write(self, out: *mut L);
}

// SAFETY: `LEN` is 0, so there is nothing to initialise.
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
        // SAFETY: our caller guarantees unshared room for 1 + `Rest::LEN` values at `out`. The first formula
        // takes the first, without reading its null base, and the rest start at the second.
        unsafe {
            self.0.0.accumulate::<false, false>(out, core::ptr::null());
            self.1.write(out.add(1));
        }
    }
}

/// A type that [`linear!`] can return when its formulas have the type `T`: one `T`, an array, or an extension
/// with those values as its coefficients.
///
/// # Safety
///
/// `Self` must be laid out as an array of `T`.
pub unsafe trait MadeOf<T> {}
// SAFETY: `T` has the layout of `[T; 1]`.
unsafe impl<T> MadeOf<T> for T {}
// SAFETY: the type is itself an array of `T`.
unsafe impl<T, const K: usize> MadeOf<T> for [T; K] {}
// SAFETY: an extension is a transparent wrapper of an array.
unsafe impl<T, const D: usize, R> MadeOf<T> for Extension<T, D, R> {}
// SAFETY: both extensions are transparent wrappers of arrays, so the layout is that of `[[T; D]; E]`.
unsafe impl<T, const D: usize, R, const E: usize, S> MadeOf<T>
    for Extension<Extension<T, D, R>, E, S>
{
}

/// The function behind `linear!`: evaluates the list that `formulas` returns. The first argument only fixes
/// `L`, the type of each formula's value.
#[inline(always)]
pub fn evaluate<L: Linear, O: MadeOf<L>, List: Formulas<L>>(
    _: &L,
    formulas: impl FnOnce() -> List,
) -> O {
    #[inline(never)]
    fn apart<L, O, List: Formulas<L>>(out: &mut MaybeUninit<O>, formulas: impl FnOnce() -> List) {
        // SAFETY: `out` is borrowed exclusively. `evaluate`, the only caller, has `O: MadeOf<L>` and asserts
        // that it has the size of `List::LEN` values.
        unsafe { formulas().write(out.as_mut_ptr().cast()) }
    }
    const { assert!(size_of::<O>() == List::LEN * size_of::<L>()) };
    let mut out = MaybeUninit::<O>::uninit();
    // SAFETY: `out` is a local, and by `MadeOf` and the assertion above it is an array of exactly `List::LEN`
    // values. Either branch calls `write`, which initialises them all.
    unsafe {
        if const {
            // If the evaluation is inlined, the compiler may copy its result. On a narrow target, such as a
            // 32-bit processor, a long copy is a call.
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
