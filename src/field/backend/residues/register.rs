//! One register of an element, as the formula of a round sees it.

use core::mem::MaybeUninit;

use super::multiplier::{Multiply, Primes};
use crate::field::backend::factor::{Magnitude, Sign};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{BaseRing, Factor, Linear, Ring, RingLayout, linear};

/// The register that a round is working on.
#[derive(Clone, Copy)]
pub struct Place<I> {
    pub(super) primes: Primes<I>,
    /// The index of the register's first lane within an element.
    pub(super) lane: usize,
}

/// An unreduced sum of products of such registers, in the form that the multiplier of `I` uses.
pub type Wide<I> = <<I as Isa>::Multiplier as Multiply<I>>::Wide;

/// The residues in one register of a reduced value, or a small linear combination of such registers.
#[derive(Clone, Copy)]
pub struct ResidueRegister<I: Isa> {
    residues: Register<I>,
    bias: <I::Multiplier as Multiply<I>>::Bias,
}

impl<I: Isa> ResidueRegister<I> {
    #[inline(always)]
    pub(super) fn new(residues: Register<I>, place: Place<I>) -> Self {
        let bias = I::Multiplier::bias(place.primes);
        Self { residues, bias }
    }

    /// The residues as an input of the multiplier. The unsigned multiplier needs a bias added to them.
    #[inline(always)]
    fn factor(&self) -> Register<I> {
        I::Multiplier::biased(self.residues, self.bias)
    }
}

// SAFETY: both operations write both fields of `*out`, and so initialise it.
unsafe impl<I: Isa> Linear for ResidueRegister<I> {
    const IN_REGISTERS: bool = true;

    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: our caller guarantees that `out` is writable and apart from `term`, and that `base` is
        // initialised and equal to `out` or apart from it. So that holds of their `residues` fields too.
        unsafe {
            let (residues, base) = (&raw mut (*out).residues, &raw const (*base).residues);
            Register::sum_into::<MINUS>(residues, base, &term.residues);
            (*out).bias = term.bias;
        }
    }

    #[inline(always)]
    unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        let base = base.wrapping_byte_add(core::mem::offset_of!(Self, residues));
        // SAFETY: our caller guarantees that `out` is writable and apart from `term`, and that `base` is
        // readable if `ADD`; so that holds of their `residues` fields too. A null `base` is only offset with
        // wrapping arithmetic, and never read.
        unsafe {
            let residues = &raw mut (*out).residues;
            Register::integer_multiple_into::<F, ADD>(residues, base.cast(), &term.residues);
            (*out).bias = term.bias;
        }
    }
}

// SAFETY: `Self` is its own `Leaf`, and `COEFFICIENTS` is 1.
unsafe impl<I: Isa> RingLayout for ResidueRegister<I> {
    type Leaf = Self;
    type Wide = Wide<I>;
    /// The reduction needs all the registers, so it waits for the end of the round.
    type Reduced = Wide<I>;
}

impl<I: Isa> Ring for ResidueRegister<I> {
    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Wide<I> {
        I::Multiplier::mul(self.factor(), other.factor())
    }

    #[inline(always)]
    fn square_wide(&self) -> Wide<I> {
        self.mul_wide(self)
    }

    #[inline(always)]
    fn mul_add(&self, other: &Self, sum: &Wide<I>) -> Wide<I> {
        I::Multiplier::mul_add(*sum, self.factor(), other.factor())
    }

    #[inline(always)]
    fn mul_add_times<N: Factor>(&self, other: &Self, sum: &Wide<I>) -> Wide<I> {
        let signed: &Self = &linear!(|other| [other.times::<Sign<N>>()]);
        match I::Multiplier::multiple::<Magnitude<N>>(signed.factor(), self.bias) {
            Some(multiple) => I::Multiplier::mul_add(*sum, self.factor(), multiple),
            None => {
                let product = &self.mul_wide(other);
                linear!(|sum, product| [sum + product.times::<N>()])
            }
        }
    }
}

// SAFETY: `reduce_into` and `widen_into` write `out`, and so do the default methods that take one.
unsafe impl<I: Isa> BaseRing for ResidueRegister<I> {
    type Place = Place<I>;
    const CHEAP_PRODUCTS: bool = true;
    const ACCUMULATES: bool = I::SPLITS;

    #[inline(always)]
    fn call<T>(&self, f: impl FnOnce() -> T) -> T {
        self.residues.isa().run(f)
    }

    #[inline(always)]
    fn call_inline<T>(&self, f: impl FnOnce() -> T) -> T {
        self.residues.isa().run_inline(f)
    }

    #[inline(always)]
    fn zero_wide(&self) -> Wide<I> {
        I::Multiplier::zero(self.residues.isa())
    }

    #[inline(always)]
    fn reduce_into(out: &mut MaybeUninit<Wide<I>>, wide: &mut Wide<I>) {
        out.write(*wide);
    }

    #[inline(always)]
    fn widen_into(place: Place<I>, out: &mut MaybeUninit<Wide<I>>, value: &Self) {
        out.write(value.mul_wide(&Self::new(place.primes.one(), place)));
    }

    /// Applies N to the constant 1, which all coefficients share.
    #[inline(always)]
    fn plus_multiple<N: Factor>(&self, place: Place<I>, sum: &Wide<I>) -> Wide<I> {
        self.chain::<N>(&Self::new(place.primes.one(), place), sum)
    }

    #[inline(always)]
    fn fold(place: Place<I>, wide: &mut Wide<I>) {
        *wide = I::Multiplier::fold(*wide, place.primes);
    }

    #[inline(always)]
    fn fold_light(place: Place<I>, wide: &mut Wide<I>) {
        if const { !I::SPLITS } {
            Self::fold(place, wide);
        }
    }
}
