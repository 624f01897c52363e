//! The arithmetic inside a round.

use core::mem::MaybeUninit;

use sextic_bounds::LIGHT_WEIGHT;

use super::linear::weight;
use super::{Factor, Linear, build, inlined, linear};

/// The types of a [`Ring`].
///
/// # Safety
///
/// `Self`, `Wide` and `Reduced` must be laid out as arrays of `COEFFICIENTS` of their namesakes in
/// `Leaf`.
#[doc(hidden)]
pub unsafe trait RingLayout: Linear {
    /// Fp.
    type Leaf: BaseRing;
    /// A product, or a sum of products.
    type Wide: Linear;
    /// An output of the round. It cannot be used before the next one.
    type Reduced: Copy;
}

/// Fp or an extension of it, as a formula sees it inside a [`round!`](super::round).
#[doc(hidden)]
pub trait Ring: RingLayout {
    /// A kernel that does the work of Karatsuba's formula for i² = −1 in one call.
    const COMPLEX_PRODUCT: Option<ComplexProduct<Self>> = None;
    /// The same for a square.
    const COMPLEX_SQUARE: Option<ComplexSquare<Self>> = None;
    /// The same two with their reductions, which cost less when nothing is added first.
    const COMPLEX_REDUCED: Option<ComplexReduced<Self>> = None;

    fn mul_wide(&self, other: &Self) -> Self::Wide;
    fn square_wide(&self) -> Self::Wide;

    /// `sum + self·other`.
    #[inline(always)]
    fn mul_add(&self, other: &Self, sum: &Self::Wide) -> Self::Wide {
        let product = &self.mul_wide(other);
        linear!(|sum, product| [sum + product])
    }

    /// `sum + N·self·other` for an integer N of any size, which enlarges no factor.
    #[inline(always)]
    fn mul_add_times<N: Factor>(&self, other: &Self, sum: &Self::Wide) -> Self::Wide {
        let product = &self.mul_wide(other);
        linear!(|sum, product| [sum + product.times::<N>()])
    }

    /// `sum + F·self·other` for an integer F, by the schoolbook's method: each coefficient is a chain of
    /// multiply-adds.
    #[inline(always)]
    fn chain<F: Factor>(&self, other: &Self, sum: &Self::Wide) -> Self::Wide {
        if const { Self::Leaf::ACCUMULATES } {
            return self.mul_add(&linear!(|other| [other.times::<F>()]), sum);
        }
        let product = &self.mul_wide(other);
        linear!(|sum, product| [sum + product.times::<F>()])
    }

    /// `sum + F·self²`, likewise.
    #[inline(always)]
    fn chain_square<F: Factor>(&self, sum: &Self::Wide) -> Self::Wide {
        self.chain::<F>(self, sum)
    }

    /// The sum of no products, from which a chain starts.
    #[inline(always)]
    fn empty_sum(&self) -> Self::Wide {
        // SAFETY: the promises of `RingLayout`, and each coefficient is written.
        unsafe {
            coefficientwise!(|i, out| _ = out.write(Self::Leaf::zero_wide(coefficient(self, i))))
        }
    }

    /// (a0 + a1)(b0 + b1), Karatsuba's middle product.
    #[inline(always)]
    fn mul_sums([a0, a1]: [&Self; 2], [b0, b1]: [&Self; 2]) -> Self::Wide {
        let [a, b]: &[Self; 2] = &linear!(|a0, a1, b0, b1| [a0 + a1, b0 + b1]);
        a.mul_wide(b)
    }

    #[inline(always)]
    fn mul_reduced(&self, other: &Self) -> Self::Reduced {
        subroutine!(self, Self::reduce(&mut self.mul_wide(other)))
    }

    #[inline(always)]
    fn square_reduced(&self) -> Self::Reduced {
        subroutine!(self, Self::reduce(&mut self.square_wide()))
    }

    /// Montgomery reduction. `wide` serves as scratch.
    #[inline(always)]
    fn reduce(wide: &mut Self::Wide) -> Self::Reduced {
        // SAFETY: the promises of `RingLayout`, and a kernel initialises its output.
        unsafe { coefficientwise!(|i, out| Self::Leaf::reduce_into(out, coefficient_mut(wide, i))) }
    }

    /// 3t + 2·addend or 3t − 2·addend, where t is the reduction of `wide`, which serves as scratch.
    #[inline(always)]
    fn reduce_cyclotomic<const MINUS: bool>(
        place: Place<Self>,
        wide: &mut Self::Wide,
        addend: &Self,
    ) -> Self::Reduced {
        // SAFETY: the promises of `RingLayout`, and a kernel initialises its output.
        unsafe {
            coefficientwise!(|i, out| {
                let (wide, addend) = (coefficient_mut(wide, i), coefficient(addend, i));
                Self::Leaf::reduce_cyclotomic_into::<MINUS>(place, out, wide, addend)
            })
        }
    }

    /// The product with an element of Fp.
    #[inline(always)]
    fn scale_wide(&self, factor: &Self::Leaf) -> Self::Wide {
        // SAFETY: the promises of `RingLayout`, and a kernel initialises its output.
        unsafe {
            coefficientwise!(|i, out| Self::Leaf::mul_wide_into(out, coefficient(self, i), factor))
        }
    }

    /// The reduced product with an element of Fp.
    #[inline(always)]
    fn scale_reduced(&self, factor: &Self::Leaf) -> Self::Reduced {
        // SAFETY: the promises of `RingLayout`, and a kernel initialises its output.
        unsafe {
            coefficientwise!(|i, out| Self::Leaf::mul_into(out, coefficient(self, i), factor))
        }
    }

    /// The product with 1, by which a term joins a sum of products and needs no reduction of its own.
    #[inline(always)]
    fn widen(&self, place: Place<Self>) -> Self::Wide {
        // SAFETY: the promises of `RingLayout`, and a kernel initialises its output.
        unsafe {
            coefficientwise!(|i, out| Self::Leaf::widen_into(place, out, coefficient(self, i)))
        }
    }

    /// Makes room in a sum of at most two products, whose value stays, for a multiplication by `F`.
    #[inline(always)]
    fn make_room<F: Factor>(place: Place<Self>, wide: &mut Self::Wide) {
        if const { Self::Leaf::IS_LAZY } {
            Self::each_coefficient(
                0,
                &mut inlined!(|i| {
                    // SAFETY: the promises of `RingLayout`.
                    let wide = unsafe { coefficient_mut(wide, i) };
                    if const {
                        (Self::COEFFICIENTS == 1 || Self::IS_COMPLEX)
                            && weight::<Self, F>() <= LIGHT_WEIGHT
                    } {
                        Self::Leaf::fold_light(place, wide)
                    } else {
                        Self::Leaf::fold(place, wide)
                    }
                }),
            );
        }
    }
}

/// The kernels on one coefficient.
///
/// # Safety
///
/// The methods that take `out` must initialise it.
#[doc(hidden)]
pub unsafe trait BaseRing: Ring<Leaf = Self> {
    /// Which part of its values a round is working on.
    type Place: Copy;

    /// Whether a product costs no more than a sum, as in a residue number system. Formulas then trade
    /// no products for sums at the bottom of the tower.
    const CHEAP_PRODUCTS: bool;

    /// Whether a product is added to a sum for free, while a sum of two products costs as much as a
    /// third. Formulas then take [`Ring::chain`] far up the tower.
    const ACCUMULATES: bool = false;

    /// Whether sums are never corrected, so that the audit must bound them. Words alone are not lazy.
    const IS_LAZY: bool = Self::CHEAP_PRODUCTS;

    /// Calls `f` out of line, compiled for the processor that `self` lives on.
    fn call<T>(&self, f: impl FnOnce() -> T) -> T;

    /// The same for a short `f`, which may then be inlined.
    #[inline(always)]
    fn call_inline<T>(&self, f: impl FnOnce() -> T) -> T {
        f()
    }

    /// The wide zero. A ring that takes chains has a faster way to it.
    fn zero_wide(&self) -> Self::Wide {
        let square = &self.square_wide();
        linear!(|square| [-square + square])
    }

    fn reduce_into(out: &mut MaybeUninit<Self::Reduced>, wide: &mut Self::Wide);
    fn widen_into(place: Self::Place, out: &mut MaybeUninit<Self::Wide>, value: &Self);

    /// Makes the representation of `wide` about as small as that of one product.
    fn fold(place: Self::Place, wide: &mut Self::Wide);

    /// The same for a sum of at most four products that is to be multiplied by at most [`LIGHT_WEIGHT`].
    /// The 52-bit multiplier has room for that as it stands.
    #[inline(always)]
    fn fold_light(place: Self::Place, wide: &mut Self::Wide) {
        Self::fold(place, wide);
    }

    /// What [`Linear::REDUCES_EARLY`] asks for.
    fn reduce_early(_: &mut Self::Wide) {}

    #[inline(always)]
    fn mul_wide_into(out: &mut MaybeUninit<Self::Wide>, a: &Self, b: &Self) {
        out.write(a.mul_wide(b));
    }

    #[inline(always)]
    fn mul_into(out: &mut MaybeUninit<Self::Reduced>, a: &Self, b: &Self) {
        Self::reduce_into(out, &mut a.mul_wide(b));
    }

    /// See [`Ring::reduce_cyclotomic`].
    #[inline(always)]
    fn reduce_cyclotomic_into<const MINUS: bool>(
        place: Self::Place,
        out: &mut MaybeUninit<Self::Reduced>,
        wide: &mut Self::Wide,
        addend: &Self,
    ) {
        let (t, addend) = (&*wide, &addend.widen(place));
        let half: &Self::Wide = &if MINUS {
            linear!(|t, addend| [t - addend])
        } else {
            linear!(|t, addend| [t + addend])
        };
        Self::reduce_into(out, &mut linear!(|t, half| [t + half.by::<2>()]));
    }
}

pub type Place<R> = <<R as RingLayout>::Leaf as BaseRing>::Place;
/// The real and imaginary parts of a product, from those of its factors.
pub type ComplexProduct<R> = fn([&R; 2], [&R; 2]) -> [<R as RingLayout>::Wide; 2];
pub type ComplexSquare<R> = fn(&[R; 2]) -> [<R as RingLayout>::Wide; 2];

#[allow(clippy::type_complexity)]
pub struct ComplexReduced<R: RingLayout> {
    pub mul: fn(&[R; 2], &[R; 2]) -> [R::Reduced; 2],
    pub square: fn(&[R; 2]) -> [R::Reduced; 2],
}

/// # Safety
///
/// `T` must be laid out as an array of more than `index` values of `B`.
#[inline(always)]
unsafe fn coefficient<T, B>(value: &T, index: usize) -> &B {
    // SAFETY: the caller's promise.
    unsafe { &*core::ptr::from_ref(value).cast::<B>().add(index) }
}

/// # Safety
///
/// As for [`coefficient`].
#[inline(always)]
unsafe fn coefficient_mut<T, B>(value: &mut T, index: usize) -> &mut B {
    // SAFETY: the caller's promise.
    unsafe { &mut *core::ptr::from_mut(value).cast::<B>().add(index) }
}

/// [`build`] for a value with the coefficients of `R`, in straight-line code if those are registers.
///
/// # Safety
///
/// As for [`build`].
#[inline(always)]
unsafe fn build_like<R: Ring, T, B>(mut fill: impl FnMut(usize, &mut MaybeUninit<B>)) -> T {
    // SAFETY: the caller's promises, and every index of `R` is visited.
    unsafe {
        if const { !R::IN_REGISTERS } {
            return build(fill);
        }
        let mut out = MaybeUninit::<T>::uninit();
        R::each_coefficient(0, &mut inlined!(|i| fill(i, coefficient_mut(&mut out, i))));
        out.assume_init()
    }
}

macro_rules! coefficientwise {
    (|$i:ident, $out:ident| $body:expr) => {
        build_like::<Self, _, _>(
            #[inline(always)]
            move |$i, $out| $body,
        )
    };
}
use coefficientwise;

/// In registers, products of these degrees are subroutines. All others are inlined into their round.
const SUBROUTINE_DEGREES: [usize; 3] = [3, 4, 8];

/// See [`subroutine!`].
#[inline(always)]
pub fn run_subroutine<R: Ring, T>(like: &R, f: impl FnOnce() -> T) -> T {
    if const {
        let [a, b, c] = SUBROUTINE_DEGREES;
        R::IN_REGISTERS && R::COEFFICIENTS != a && R::COEFFICIENTS != b && R::COEFFICIENTS != c
    } {
        f()
    } else {
        // SAFETY: a ring has a first coefficient.
        unsafe { coefficient::<R, R::Leaf>(like, 0) }.call(f)
    }
}

/// See [`subroutine!`]. The shortest chains are compiled once each, and then inlined.
#[inline(always)]
pub fn run_chain<R: Ring, T>(like: &R, f: impl FnOnce() -> T) -> T {
    if const {
        // Where they would stay calls, those of degree 2 are too short to be worth one.
        let degree = if cfg!(smallest) { 4 } else { 2 };
        R::Leaf::ACCUMULATES && (R::COEFFICIENTS == degree || R::COEFFICIENTS == 3)
    } {
        // SAFETY: a ring has a first coefficient.
        unsafe { coefficient::<R, R::Leaf>(like, 0) }.call_inline(f)
    } else {
        f()
    }
}

/// The wide product that `f` makes in `R`, as a [`subroutine!`] that keeps to its bound.
#[inline(always)]
pub fn bounded<R: Ring>(like: &R, f: impl FnOnce() -> R::Wide) -> R::Wide {
    if const { !R::Wide::REDUCES_EARLY } {
        return run_subroutine(like, f);
    }
    let mut wide = run_subroutine(like, f);
    for i in 0..R::COEFFICIENTS {
        // SAFETY: the promises of `RingLayout`.
        R::Leaf::reduce_early(unsafe { coefficient_mut(&mut wide, i) });
    }
    wide
}

/// Evaluates the body of a product of `$like`: out of line, unless it is short and in registers.
/// With `wide` it keeps to its bound, and with `chain` it is always meant to be inlined.
macro_rules! subroutine {
    (chain $like:expr, $body:expr) => {
        $crate::field::backend::run_chain(
            $like,
            #[inline(always)]
            move || $body,
        )
    };
    (wide $like:expr, $body:expr) => {
        $crate::field::backend::bounded(
            $like,
            #[inline(always)]
            move || $body,
        )
    };
    ($like:expr, $body:expr) => {
        $crate::field::backend::run_subroutine(
            $like,
            #[inline(always)]
            move || $body,
        )
    };
}
pub(crate) use subroutine;
