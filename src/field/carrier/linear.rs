//! Limbs, and the linear operations on them.

use super::Cpu;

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
#[doc(hidden)]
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
#[doc(hidden)]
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
