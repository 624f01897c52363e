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
/// # Safety
///
/// `combine` must initialise `*out`.
pub unsafe trait Linear: Copy {
    /// `*out = *base + (a + b·g)·term`, where g is the element adjoined last and no base means 0.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes and apart from `term`; `base` is readable, and is either
    /// `out` or apart from it. One of `a` and `b` is not zero.
    unsafe fn combine(out: *mut Self, base: Option<*const Self>, term: &Self, a: i32, b: i32);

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
        self.filled += 1;
        self.out.wrapping_add(self.filled - 1)
    }

    /// Evaluates the next output.
    #[cfg_attr(optimised, inline(always))]
    pub fn put(&mut self, Term(formula): Term<impl Formula<Value = T::Limb>>) {
        let out = self.next();
        // SAFETY: `out` is an unshared slot, of a limb's layout if there is one limb. A formula
        // initialises its destination.
        unsafe {
            if T::WHOLE {
                formula.accumulate(out.cast(), None, 1);
            } else {
                let mut limb = MaybeUninit::uninit();
                formula.accumulate(limb.as_mut_ptr(), None, 1);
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
macro_rules! pass {
    (|$first:ident $(, $rest:ident)*| [$($formula:expr),+ $(,)?]) => {
        $crate::field::carrier::run_pass($first, #[inline(always)] move |sink| {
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
pub(crate) use pass;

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

    /// `*out = *base + sign·self`.
    ///
    /// # Safety
    ///
    /// As for [`Linear::combine`].
    unsafe fn accumulate(self, out: *mut Self::Value, base: Option<*const Self::Value>, sign: i32);

    /// The value, if it needs no computing.
    #[inline(always)]
    fn stored(&self) -> Option<&Self::Value> {
        None
    }
}

// SAFETY: `combine` initialises its output.
unsafe impl<L: Linear> Formula for &L {
    type Value = L;

    #[inline(always)]
    unsafe fn accumulate(self, out: *mut L, base: Option<*const L>, sign: i32) {
        // SAFETY: the caller's promises carry over.
        unsafe { L::combine(out, base, self, sign, 0) }
    }

    #[inline(always)]
    fn stored(&self) -> Option<&L> {
        Some(self)
    }
}

/// `x + sign·y`.
#[derive(Clone, Copy)]
pub struct Sum<X, Y>(X, Y, i32);

// SAFETY: the last step is an `accumulate` into `out`.
unsafe impl<X: Formula, Y: Formula<Value = X::Value>> Formula for Sum<X, Y> {
    type Value = X::Value;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn accumulate(self, out: *mut X::Value, base: Option<*const X::Value>, sign: i32) {
        let Self(x, y, y_sign) = self;
        let so_far = match (x.stored(), base, sign) {
            (Some(x), None, 1) => core::ptr::from_ref(x),
            _ => {
                // SAFETY: the caller's promises carry over.
                unsafe { x.accumulate(out, base, sign) };
                out.cast_const()
            }
        };
        // SAFETY: `so_far` is an input or the initialised `out`.
        unsafe { y.accumulate(out, Some(so_far), sign * y_sign) }
    }
}

/// `(a + b·g)·x`.
#[derive(Clone, Copy)]
pub struct Multiple<X>(X, i32, i32);

// SAFETY: the last step is a `combine` into `out`.
unsafe impl<X: Formula> Formula for Multiple<X> {
    type Value = X::Value;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn accumulate(self, out: *mut X::Value, base: Option<*const X::Value>, sign: i32) {
        let Self(x, a, b) = self;
        let mut slot = MaybeUninit::uninit();
        // SAFETY: the caller's promises carry over, and `slot` is written before it is read.
        unsafe {
            let term = match x.stored() {
                Some(term) => term,
                None => {
                    x.accumulate(slot.as_mut_ptr(), None, 1);
                    slot.assume_init_ref()
                }
            };
            X::Value::combine(out, base, term, sign * a, sign * b);
        }
    }
}

/// A [`Formula`] with operators.
#[derive(Clone, Copy)]
pub struct Term<X>(X);

impl<X: Formula> Term<X> {
    /// Multiplies by a non-zero integer.
    #[inline(always)]
    pub fn by(self, factor: i32) -> Term<Multiple<X>> {
        self.multiple(factor, 0)
    }

    /// Multiplies by A + B·g.
    #[inline(always)]
    pub fn times<R: NonResidue>(self) -> Term<Multiple<X>> {
        self.multiple(R::A, R::B)
    }

    /// Multiplies by a + b·g, which is not zero.
    #[inline(always)]
    pub fn multiple(self, a: i32, b: i32) -> Term<Multiple<X>> {
        assert!(a != 0 || b != 0);
        Term(Multiple(self.0, a, b))
    }
}

impl<X: Formula, Y: Formula<Value = X::Value>> Add<Term<Y>> for Term<X> {
    type Output = Term<Sum<X, Y>>;
    #[inline(always)]
    fn add(self, other: Term<Y>) -> Self::Output {
        Term(Sum(self.0, other.0, 1))
    }
}

impl<X: Formula, Y: Formula<Value = X::Value>> Sub<Term<Y>> for Term<X> {
    type Output = Term<Sum<X, Y>>;
    #[inline(always)]
    fn sub(self, other: Term<Y>) -> Self::Output {
        Term(Sum(self.0, other.0, -1))
    }
}

impl<X: Formula> Neg for Term<X> {
    type Output = Term<Multiple<X>>;
    #[inline(always)]
    fn neg(self) -> Self::Output {
        self.by(-1)
    }
}

/// A limb held by value, with operators that compute at once.
#[derive(Clone, Copy)]
pub struct Register<L>(pub L);

impl<L: Linear> Register<L> {
    #[cfg_attr(optimised, inline(always))]
    fn combined(base: Option<&L>, term: &L, a: i32, b: i32) -> Self {
        assert!(a != 0 || b != 0);
        let mut out = MaybeUninit::uninit();
        // SAFETY: `out` is a new slot, and `combine` initialises it.
        unsafe {
            L::combine(out.as_mut_ptr(), base.map(core::ptr::from_ref), term, a, b);
            Self(out.assume_init())
        }
    }

    /// Multiplies by a non-zero integer.
    #[inline(always)]
    pub fn by(self, factor: i32) -> Self {
        Self::combined(None, &self.0, factor, 0)
    }

    /// Multiplies by A + B·g.
    #[inline(always)]
    pub fn times<R: NonResidue>(self) -> Self {
        Self::combined(None, &self.0, R::A, R::B)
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
        Self::combined(Some(&self.0), &other.0, 1, 0)
    }
}

impl<L: Linear> Sub for Register<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::combined(Some(&self.0), &other.0, -1, 0)
    }
}

impl<L: Linear> Neg for Register<L> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        self.by(-1)
    }
}
