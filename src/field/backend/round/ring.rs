//! The arithmetic inside a round: unreduced (*wide*) products, and the reductions that end the round.

use core::mem::MaybeUninit;

use sextic_bounds::LIGHT_WEIGHT;

use super::linear::weight;
use super::{Factor, Linear, build, inlined, linear};

/// The memory layout of a [`Ring`], and the types of its products and results.
///
/// # Safety
///
/// `Self`, `Wide` and `Reduced` must be laid out as arrays of `COEFFICIENTS` values of `Leaf`, `Leaf::Wide` and
/// `Leaf::Reduced` respectively.
#[doc(hidden)]
pub unsafe trait RingLayout: Linear {
    /// The ring at the bottom of the tower, which stands for Fp.
    type Leaf: BaseRing;
    /// An unreduced product, or a sum of such products.
    type Wide: Linear;
    /// An output of the round. It cannot be used before the next one.
    type Reduced: Copy;
}

/// Fp or an extension of it, as a formula sees it inside a [`round!`](super::round).
#[doc(hidden)]
pub trait Ring: RingLayout {
    /// A kernel for the wide product in `Self[i]`, where i² = −1, if the back end has one. It does the work of
    /// Karatsuba's formula in one call.
    const COMPLEX_PRODUCT: Option<ComplexProduct<Self>> = None;
    /// A kernel for the wide square in `Self[i]`, if the back end has one.
    const COMPLEX_SQUARE: Option<ComplexSquare<Self>> = None;
    /// Kernels for the reduced product and square in `Self[i]`, if the back end has them. They are faster than
    /// a wide product and a separate reduction, but nothing can be added in between.
    const COMPLEX_REDUCED: Option<ComplexReduced<Self>> = None;

    fn mul_wide(&self, other: &Self) -> Self::Wide;
    fn square_wide(&self) -> Self::Wide;

    /// `sum + self·other`.
    #[inline(always)]
    fn mul_add(&self, other: &Self, sum: &Self::Wide) -> Self::Wide {
        let product = &self.mul_wide(other);
        linear!(|sum, product| [sum + product])
    }

    /// `sum + N·self·other` for an integer N of any size. The multiplier's inputs do not grow with N.
    #[inline(always)]
    fn mul_add_times<N: Factor>(&self, other: &Self, sum: &Self::Wide) -> Self::Wide {
        let product = &self.mul_wide(other);
        linear!(|sum, product| [sum + product.times::<N>()])
    }

    /// `sum + F·self·other` for an integer F, by schoolbook multiplication: each coefficient of the result is
    /// one *chain* of multiply-adds. Where multiply-adds are cheap, F is applied to `other` before the product.
    #[inline(always)]
    fn chain<F: Factor>(&self, other: &Self, sum: &Self::Wide) -> Self::Wide {
        if const { Self::Leaf::ACCUMULATES } {
            return self.mul_add(&linear!(|other| [other.times::<F>()]), sum);
        }
        let product = &self.mul_wide(other);
        linear!(|sum, product| [sum + product.times::<F>()])
    }

    /// `sum + F·self²` for an integer F, as a chain of multiply-adds.
    #[inline(always)]
    fn chain_square<F: Factor>(&self, sum: &Self::Wide) -> Self::Wide {
        self.chain::<F>(self, sum)
    }

    /// The wide zero, from which a chain starts. The value of `self` does not matter.
    #[inline(always)]
    fn empty_sum(&self) -> Self::Wide {
        // SAFETY: by `RingLayout`, `Self` and `Wide` are arrays of `COEFFICIENTS` leaves and wide leaves, and
        // `i` is below that count. The closure writes each slot.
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

    /// The Montgomery reduction of `wide`, which may be overwritten.
    #[inline(always)]
    fn reduce(wide: &mut Self::Wide) -> Self::Reduced {
        // SAFETY: by `RingLayout`, `Wide` and `Reduced` are arrays of `COEFFICIENTS` of the leaf's types, and
        // `i` is below that count. `BaseRing` requires `reduce_into` to initialise each slot.
        unsafe { coefficientwise!(|i, out| Self::Leaf::reduce_into(out, coefficient_mut(wide, i))) }
    }

    /// The last step of a cyclotomic squaring: 3t + 2·addend, or 3t − 2·addend if `MINUS`, where t is the
    /// reduction of `wide`. `wide` may be overwritten.
    #[inline(always)]
    fn reduce_cyclotomic<const MINUS: bool>(
        place: Place<Self>,
        wide: &mut Self::Wide,
        addend: &Self,
    ) -> Self::Reduced {
        // SAFETY: by `RingLayout`, `Self`, `Wide` and `Reduced` are arrays of `COEFFICIENTS` of the leaf's
        // types, and `i` is below that count. `BaseRing` requires `reduce_cyclotomic_into` to initialise each
        // slot.
        unsafe {
            coefficientwise!(|i, out| {
                let (wide, addend) = (coefficient_mut(wide, i), coefficient(addend, i));
                Self::Leaf::reduce_cyclotomic_into::<MINUS>(place, out, wide, addend)
            })
        }
    }

    /// The unreduced product with an element of Fp.
    #[inline(always)]
    fn scale_wide(&self, factor: &Self::Leaf) -> Self::Wide {
        // SAFETY: by `RingLayout`, `Self` and `Wide` are arrays of `COEFFICIENTS` of the leaf's types, and `i`
        // is below that count. `BaseRing` requires `mul_wide_into` to initialise each slot.
        unsafe {
            coefficientwise!(|i, out| Self::Leaf::mul_wide_into(out, coefficient(self, i), factor))
        }
    }

    /// The reduced product with an element of Fp.
    #[inline(always)]
    fn scale_reduced(&self, factor: &Self::Leaf) -> Self::Reduced {
        // SAFETY: by `RingLayout`, `Self` and `Reduced` are arrays of `COEFFICIENTS` of the leaf's types, and
        // `i` is below that count. `BaseRing` requires `mul_into` to initialise each slot.
        unsafe {
            coefficientwise!(|i, out| Self::Leaf::mul_into(out, coefficient(self, i), factor))
        }
    }

    /// Turns this element into a wide value, its product with 1. It can then be added to a sum of products, and
    /// share that sum's reduction.
    #[inline(always)]
    fn widen(&self, place: Place<Self>) -> Self::Wide {
        // SAFETY: by `RingLayout`, `Self` and `Wide` are arrays of `COEFFICIENTS` of the leaf's types, and `i`
        // is below that count. `BaseRing` requires `widen_into` to initialise each slot.
        unsafe {
            coefficientwise!(|i, out| Self::Leaf::widen_into(place, out, coefficient(self, i)))
        }
    }

    /// Adds N times this element to `sum`, for a small integer N, as one more multiply-add for each coefficient.
    #[inline(always)]
    fn add_multiple_to<N: Factor>(&self, place: Place<Self>, sum: &mut Self::Wide) {
        Self::each_coefficient(
            0,
            &mut inlined!(|i| {
                // SAFETY: by `RingLayout`, `Self` and `Wide` are arrays of `COEFFICIENTS` of the leaf's types,
                // and `each_coefficient` gives only indices below that count.
                let (value, sum) = unsafe { (coefficient(self, i), coefficient_mut(sum, i)) };
                *sum = Self::Leaf::plus_multiple::<N>(value, place, sum);
            }),
        );
    }

    /// Prepares `wide`, a sum of at most two products, to be multiplied by `F` without overflow. On a lazy ring
    /// this folds each coefficient, which shrinks its representation and keeps its value. Other rings need
    /// nothing.
    #[inline(always)]
    fn make_room<F: Factor>(place: Place<Self>, wide: &mut Self::Wide) {
        if const { Self::Leaf::IS_LAZY } {
            Self::each_coefficient(
                0,
                &mut inlined!(|i| {
                    // SAFETY: by `RingLayout`, `Wide` is an array of `COEFFICIENTS` wide leaves, and
                    // `each_coefficient` gives only indices below that count.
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

/// The ring that stands for Fp inside a round. Its kernels work on one coefficient, and [`Ring`] applies them
/// to each coefficient of an extension.
///
/// # Safety
///
/// The methods that take `out` must initialise it.
#[doc(hidden)]
pub unsafe trait BaseRing: Ring<Leaf = Self> {
    /// Which part of its values a round is working on: a register on residues, and `()` where a round sees
    /// whole values.
    type Place: Copy;

    /// Whether a product costs no more than a sum, as in a residue number system. At the bottom of the tower,
    /// formulas then avoid methods such as Karatsuba's, which save products by adding sums.
    const CHEAP_PRODUCTS: bool;

    /// Whether the multiplier adds its product to a running sum for free, while adding two wide values costs as
    /// much as a product. Formulas then use [`Ring::chain`] far up the tower.
    const ACCUMULATES: bool = false;

    /// Whether sums are left to grow with no correction, so that the audit must prove that they fit. Residues
    /// and limbs are lazy in this sense; words and lanes are not.
    const IS_LAZY: bool = Self::CHEAP_PRODUCTS;

    /// Calls `f` out of line, compiled for the processor that `self` lives on.
    fn call<T>(&self, f: impl FnOnce() -> T) -> T;

    /// Calls a short `f`, compiled for the processor that `self` lives on, and lets the optimiser inline it.
    #[inline(always)]
    fn call_inline<T>(&self, f: impl FnOnce() -> T) -> T {
        f()
    }

    /// The wide zero. The default subtracts a square from itself, so a ring that uses chains overrides it.
    fn zero_wide(&self) -> Self::Wide {
        let square = &self.square_wide();
        linear!(|square| [-square + square])
    }

    /// Reduces `wide`, which may be overwritten. On residues this only stores it for the end of the round.
    fn reduce_into(out: &mut MaybeUninit<Self::Reduced>, wide: &mut Self::Wide);
    /// Writes `value` times 1, as a wide value.
    fn widen_into(place: Self::Place, out: &mut MaybeUninit<Self::Wide>, value: &Self);

    /// One coefficient of [`Ring::add_multiple_to`].
    #[inline(always)]
    fn plus_multiple<N: Factor>(&self, place: Self::Place, sum: &Self::Wide) -> Self::Wide {
        let value = self;
        let multiple: &Self = &linear!(|value| [value.times::<N>()]);
        let term = &multiple.widen(place);
        linear!(|sum, term| [sum + term])
    }

    /// *Folds* `wide`: makes its representation about as small as that of one product, and keeps its value.
    fn fold(place: Self::Place, wide: &mut Self::Wide);

    /// Folds a sum of at most four products that is about to be multiplied by at most [`LIGHT_WEIGHT`]. The
    /// 52-bit multiplier has room for that already, and skips the fold.
    #[inline(always)]
    fn fold_light(place: Self::Place, wide: &mut Self::Wide) {
        Self::fold(place, wide);
    }

    /// Replaces a wide value by a small one that is congruent to it modulo p, for the types that have
    /// [`Linear::REDUCES_EARLY`]. Only words need this.
    fn reduce_early(_: &mut Self::Wide) {}

    #[inline(always)]
    fn mul_wide_into(out: &mut MaybeUninit<Self::Wide>, a: &Self, b: &Self) {
        out.write(a.mul_wide(b));
    }

    #[inline(always)]
    fn mul_into(out: &mut MaybeUninit<Self::Reduced>, a: &Self, b: &Self) {
        Self::reduce_into(out, &mut a.mul_wide(b));
    }

    /// One coefficient of [`Ring::reduce_cyclotomic`]. The default reduces t + 2(t ± addend).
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

/// The part of its values that a round in the ring `R` is working on.
pub type Place<R> = <<R as RingLayout>::Leaf as BaseRing>::Place;
/// A kernel that computes the real and imaginary parts of a wide product in `R[i]`, from those of its factors.
pub type ComplexProduct<R> = fn([&R; 2], [&R; 2]) -> [<R as RingLayout>::Wide; 2];
/// A kernel that computes the real and imaginary parts of a wide square in `R[i]`.
pub type ComplexSquare<R> = fn(&[R; 2]) -> [<R as RingLayout>::Wide; 2];

/// Kernels for the reduced product and square in `R[i]`.
#[allow(clippy::type_complexity)]
pub struct ComplexReduced<R: RingLayout> {
    pub mul: fn(&[R; 2], &[R; 2]) -> [R::Reduced; 2],
    pub square: fn(&[R; 2]) -> [R::Reduced; 2],
}

/// Borrows entry `index` of `value`, viewed as an array of `B`.
///
/// # Safety
///
/// `T` must be laid out as an array of more than `index` values of `B`.
#[inline(always)]
unsafe fn coefficient<T, B>(value: &T, index: usize) -> &B {
    // SAFETY: our caller guarantees that `T` is an array of `B` with an entry at `index`.
    unsafe { &*core::ptr::from_ref(value).cast::<B>().add(index) }
}

/// The mutable form of [`coefficient`].
///
/// # Safety
///
/// `T` must be laid out as an array of more than `index` values of `B`.
#[inline(always)]
unsafe fn coefficient_mut<T, B>(value: &mut T, index: usize) -> &mut B {
    // SAFETY: our caller guarantees that `T` is an array of `B` with an entry at `index`, and `value` is
    // borrowed exclusively.
    unsafe { &mut *core::ptr::from_mut(value).cast::<B>().add(index) }
}

/// Builds a `T` that has one `B` for each coefficient of `R`. It is [`build`], but in straight-line code if the
/// coefficients are registers.
///
/// # Safety
///
/// `T` must be laid out as an array of `R::COEFFICIENTS` values of `B`, and `fill` must initialise the slot
/// that it is given.
#[inline(always)]
unsafe fn build_like<R: Ring, T, B>(mut fill: impl FnMut(usize, &mut MaybeUninit<B>)) -> T {
    // SAFETY: our caller guarantees that `T` is an array of `R::COEFFICIENTS` values of `B`, and that `fill`
    // initialises each slot. `each_coefficient` visits exactly those indices, so all of `out` is written.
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

/// The degrees over Fp whose products are compiled as calls when the coefficients are vector registers.
/// Products of any other degree are inlined into their round.
const SUBROUTINE_DEGREES: [usize; 3] = [3, 4, 8];

/// The function behind the plain form of [`subroutine!`]. It calls `f` out of line, unless `R` is held in
/// registers and its degree is not among `SUBROUTINE_DEGREES`.
#[inline(always)]
pub fn run_subroutine<R: Ring, T>(like: &R, f: impl FnOnce() -> T) -> T {
    if const {
        let [a, b, c] = SUBROUTINE_DEGREES;
        R::IN_REGISTERS && R::COEFFICIENTS != a && R::COEFFICIENTS != b && R::COEFFICIENTS != c
    } {
        f()
    } else {
        // SAFETY: by `RingLayout`, `R` is an array of leaves, and every ring has at least one.
        unsafe { coefficient::<R, R::Leaf>(like, 0) }.call(f)
    }
}

/// The function behind the `chain` form of [`subroutine!`]. To save compile time, the shortest chains are
/// optimised once each as functions, which the optimiser then inlines.
#[inline(always)]
pub fn run_chain<R: Ring, T>(like: &R, f: impl FnOnce() -> T) -> T {
    if const {
        // At `opt-level = "z"` these functions stay calls, and a chain of degree 2 is too short to be worth a
        // call.
        let degree = if cfg!(smallest) { 4 } else { 2 };
        R::Leaf::ACCUMULATES && (R::COEFFICIENTS == degree || R::COEFFICIENTS == 3)
    } {
        // SAFETY: by `RingLayout`, `R` is an array of leaves, and every ring has at least one.
        unsafe { coefficient::<R, R::Leaf>(like, 0) }.call_inline(f)
    } else {
        f()
    }
}

/// The function behind the `wide` form of [`subroutine!`]. It returns the wide product that `f` computes,
/// reduced early if it would otherwise sum too many products of Fp.
#[inline(always)]
pub fn bounded<R: Ring>(like: &R, f: impl FnOnce() -> R::Wide) -> R::Wide {
    if const { !R::Wide::REDUCES_EARLY } {
        return run_subroutine(like, f);
    }
    let mut wide = run_subroutine(like, f);
    for i in 0..R::COEFFICIENTS {
        // SAFETY: by `RingLayout`, `R::Wide` is an array of `R::COEFFICIENTS` wide leaves, and `i` is below
        // that.
        R::Leaf::reduce_early(unsafe { coefficient_mut(&mut wide, i) });
    }
    wide
}

/// Evaluates `$body`, the formula of a product in the ring of `$like`, and decides whether it is a call.
///
/// - The plain form is a call, except in registers, where only `SUBROUTINE_DEGREES` are.
/// - The `wide` form also reduces the result early, if the tower needs that to avoid overflow.
/// - The `chain` form is for chains of multiply-adds, which are always meant to be inlined.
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
