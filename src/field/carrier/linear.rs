//! Passes: linear formulas with small integer coefficients, evaluated limb by limb.
//!
//! In lanes a whole formula runs in registers. A scalar is its own single limb and is too large to
//! copy about, so the operators of [`pass!`] only describe the formula, which is then accumulated
//! straight into its destination.

use core::convert::identity;
use core::mem::MaybeUninit;
use core::ops::{Add, Neg, Sub};

use super::{Cpu, Extension};

/// The element A + B·g, where g is the element adjoined last. Over the prime field g is 1.
pub trait NonResidue: Copy + Send + Sync + 'static {
    /// The constant term.
    const A: i32;
    /// The coefficient of g.
    const B: i32;
}

/// The [`NonResidue`] A + B·g.
#[derive(Clone, Copy, Debug)]
pub struct Small<const A: i32, const B: i32>;

impl<const A: i32, const B: i32> NonResidue for Small<A, B> {
    const A: i32 = A;
    const B: i32 = B;
}

/// The element adjoined last.
pub type Generator = Small<0, 1>;

/// One limb of a value. Every method must be `#[inline(always)]`.
///
/// The three operations could be one, but forced inlining expands a body before constants prune
/// it, and the general one is large.
///
/// # Safety
///
/// They must initialise `*out`. Their caller promises that `out` is valid for writes and apart from
/// `term`, and that `base` is `out` or apart from it. `base` is read unless `ADD` is false.
pub unsafe trait Linear: Copy {
    /// `*out = *base ± term`.
    unsafe fn sum<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self);

    /// `*out = *base + factor·term`, or just the product.
    unsafe fn scaled<const ADD: bool>(out: *mut Self, base: *const Self, term: &Self, factor: i32);

    /// The same with the factor a + b·g, where g is the element adjoined last.
    #[inline(always)]
    unsafe fn combine<const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
        a: i32,
        b: i32,
    ) {
        // SAFETY: the caller's promises carry over.
        unsafe { Self::scaled::<ADD>(out, base, term, a.wrapping_add(b)) }
    }

    /// Lane `i` of the result is lane `(ORDER >> 2i) & 3` of `self`. See [`order`].
    fn permute<const ORDER: i32>(self) -> Self;

    /// Takes lane `i` from `other` if `MASK` includes `LANE[i]`.
    fn blend<const MASK: i32>(self, other: Self) -> Self;
}

/// The masks of [`Linear::blend`].
pub const LANE: [i32; 4] = [0x03, 0x0c, 0x30, 0xc0];

/// The argument of [`Linear::permute`] that selects these source lanes.
pub const fn order(a: i32, b: i32, c: i32, d: i32) -> i32 {
    a | b << 2 | c << 4 | d << 6
}

/// A value whose limbs can be added independently. If they cannot, the whole value is one limb.
///
/// # Safety
///
/// `count` must never change, and calling `write` for every index below it must initialise the
/// value. If `WHOLE`, the count is 1 and `Limb` has the layout of `Self`.
pub unsafe trait Limbs: Copy {
    type Cpu: Cpu;
    type Limb: Linear;
    const WHOLE: bool;
    /// Whether a single kernel on any processor computes a whole value, so that a pass with one
    /// output needs no function of its own.
    const ATOMIC: bool = false;

    fn count() -> usize;
    fn cpu(&self) -> Self::Cpu;

    /// # Safety
    ///
    /// `index` must be below the count.
    unsafe fn limb(&self, index: usize) -> Self::Limb;

    /// # Safety
    ///
    /// `this` must be valid for writes, and `index` below the count.
    unsafe fn write(this: *mut Self, index: usize, limb: Self::Limb);
}

/// Implements [`Limbs`] for a type that is its own single limb.
macro_rules! single_limb {
    ([$($generics:tt)*] $name:ty) => {
        // SAFETY: the one limb is the whole value.
        unsafe impl<$($generics)*> $crate::field::carrier::Limbs for $name {
            type Cpu = $crate::field::carrier::Portable;
            type Limb = Self;
            const WHOLE: bool = true;
            const ATOMIC: bool = true;

            #[inline(always)]
            fn cpu(&self) -> Self::Cpu {
                $crate::field::carrier::Portable
            }

            #[inline(always)]
            fn count() -> usize {
                1
            }

            #[inline(always)]
            unsafe fn limb(&self, _: usize) -> Self {
                *self
            }

            #[inline(always)]
            unsafe fn write(this: *mut Self, _: usize, limb: Self) {
                // SAFETY: the caller promises that `this` is writable.
                unsafe { this.write(limb) }
            }
        }
    };
}
pub(super) use single_limb;

/// What a pass can return.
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
// SAFETY: as above, in an array.
unsafe impl<T, const D: usize, R, const K: usize> MadeOf<T> for [Extension<T, D, R>; K] {}
// SAFETY: as above, twice.
unsafe impl<T, const D: usize, R, const E: usize, S> MadeOf<T>
    for Extension<Extension<T, D, R>, E, S>
{
}

/// The outputs of a pass at one limb index, filled in order.
pub struct Sink<T> {
    out: *mut T,
    len: usize,
    filled: usize,
    /// The limb being computed.
    index: usize,
}

impl<T: Limbs> Sink<T> {
    /// The current limb of an input, for [`pass!`]. A single limb is not copied.
    #[inline(always)]
    pub fn term<'a>(&self, value: &'a T, slot: &'a mut MaybeUninit<T::Limb>) -> Term<&'a T::Limb> {
        if T::WHOLE {
            // SAFETY: `Limbs` promises that the layouts agree.
            Term(unsafe { &*core::ptr::from_ref(value).cast() })
        } else {
            Term(slot.write(self.register(value).0))
        }
    }

    /// The current limb of an input, for [`lane_pass!`].
    #[inline(always)]
    pub fn register(&self, value: &T) -> Register<T::Limb> {
        // SAFETY: the index is below the count.
        Register(unsafe { value.limb(self.index) })
    }

    #[inline(always)]
    fn next(&mut self) -> *mut T {
        assert!(self.filled < self.len, "a pass has too many outputs");
        let out = self.out.wrapping_add(self.filled);
        self.filled = self.filled.wrapping_add(1);
        out
    }

    /// Evaluates the next output.
    #[cfg_attr(optimised, inline(always))]
    pub fn put(&mut self, Term(formula): Term<impl Formula<Value = T::Limb>>) {
        let out = self.next();
        // SAFETY: `out` is an unshared slot, of a limb's layout if there is one limb. A formula
        // initialises its destination.
        unsafe {
            if T::WHOLE {
                formula.accumulate::<false, false>(out.cast(), core::ptr::null());
            } else {
                let mut limb = MaybeUninit::uninit();
                formula.accumulate::<false, false>(limb.as_mut_ptr(), core::ptr::null());
                T::write(out, self.index, limb.assume_init());
            }
        }
    }

    /// Stores the next outputs.
    #[inline(always)]
    pub fn store<const K: usize>(&mut self, limbs: [Register<T::Limb>; K]) {
        let mut k = 0;
        while k < K {
            // SAFETY: the slot lies inside the output, and the index is below the count.
            unsafe { T::write(self.next(), self.index, limbs[k].0) };
            k += 1;
        }
    }
}

/// Runs `formula` for each limb index. The first argument gives the type and the processor.
#[inline(always)]
pub fn run_pass<T: Limbs, O: MadeOf<T>>(like: &T, formula: impl Fn(&mut Sink<T>)) -> O {
    let mut out = MaybeUninit::<O>::uninit();
    let work = identity(
        #[inline(always)]
        move |out: &mut MaybeUninit<O>| {
            let (len, mut index) = (size_of::<O>() / size_of::<T>(), 0);
            let count = T::count();
            while index < count {
                let mut sink = Sink {
                    out: out.as_mut_ptr().cast(),
                    len,
                    filled: 0,
                    index,
                };
                formula(&mut sink);
                assert!(sink.filled == len, "a pass has too few outputs");
                index += 1;
            }
        },
    );
    if const { T::ATOMIC && size_of::<O>() == size_of::<T>() } {
        work(&mut out);
    } else {
        like.cpu().run(&mut out, work);
    }
    // SAFETY: every limb of every part was written.
    unsafe { out.assume_init() }
}

/// `pass!(|a, b| [a + b, a - b])` evaluates linear formulas in the named references. The result is
/// anything [`MadeOf`] that many values.
#[doc(hidden)]
#[macro_export]
macro_rules! __pass {
    (|$first:ident $(, $rest:ident)*| [$($formula:expr),+ $(,)?]) => {
        $crate::__private::run_pass($first, #[inline(always)] move |sink| {
            let mut slot = core::mem::MaybeUninit::uninit();
            let $first = sink.term($first, &mut slot);
            $(
                let mut slot = core::mem::MaybeUninit::uninit();
                let $rest = sink.term($rest, &mut slot);
            )*
            $(sink.put($formula);)+
        })
    };
}
pub use __pass as pass;

/// A [`pass!`] that may move data between lanes. Its body computes an array of [`Register`]s.
macro_rules! lane_pass {
    (|$first:ident $(, $rest:ident)*| $body:expr) => {
        $crate::field::carrier::run_pass($first, #[inline(always)] move |sink| {
            let $first = sink.register($first);
            $(let $rest = sink.register($rest);)*
            sink.store($body);
        })
    };
}
pub(crate) use lane_pass;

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
pub struct Term<X>(X);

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
