//! The passage between a public [`Field`] and the engine's traits.
//!
//! Every field type implements both. But a bound hands a generic caller all the methods of its
//! supertraits, and some of the engine's can make an unreduced element. So `Field` implies none of the
//! engine's traits. Its associated type [`Raw`] does, and is the same type under another name.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::mem::{ManuallyDrop, transmute_copy};
use core::{ptr, slice};

use super::{
    AnyCpu, BaseRing, Bundle, BundleTask, Extension, NonResidue, Ring, Value, Values, build,
    on_lanes,
};
#[cfg(feature = "alloc")]
use super::{Entry, Passes, Slices};
use crate::field::{Field, Fp, Modulus, PrimeField};

/// The hidden supertrait of a [`Field`] whose prime field is `P`. No other crate can implement it.
///
/// # Safety
///
/// `Raw` must be `Self`, and `RawPrime` must be `P`.
#[doc(hidden)]
pub unsafe trait Sealed<P: PrimeField>: Copy {
    type Raw: Value<Base = InWords<P>, InRound = Self::Raw>
        + Ring<Leaf = InWords<P>, Reduced = Self::Raw>;
    type RawPrime: Bundle<Cpu = AnyCpu, Native = P, InRound = Self::RawPrime>
        + BaseRing<Place = (), Reduced = Self::RawPrime>;

    // What follows needs the modulus of `P` as a type. Generic code in other crates sees these names,
    // but can name neither the token nor the task.

    /// The Montgomery reduction of Σ coefficientᵢ·rowᵢ. The rows are below p, and the coefficients sum
    /// to less than 2^64.
    fn reduce_combination(cpu: AnyCpu, coefficients: &[u64], rows: &[u64]) -> P;

    /// Runs `T` on the fastest carrier for long lists in `P`: the widest usable lanes, or else words.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    fn on_bundle<T: BundleTask<P>>() -> T::Output;

    /// The passes of an FFT on the widest usable lanes, if this is a prime field and there are any.
    #[cfg(feature = "alloc")]
    fn passes_on_lanes<T: Entry<Field = P>>() -> Option<Box<dyn Passes<T>>> {
        None
    }

    /// The arithmetic on slices, likewise.
    #[cfg(feature = "alloc")]
    fn slices_on_lanes<T: Entry<Field = P>>() -> Option<Box<dyn Slices<T>>> {
        None
    }
}

/// The field `F`, as the engine sees it.
pub type Raw<F> = <F as Sealed<<F as Field>::Prime>>::Raw;
/// The prime field `P`, as a carrier.
pub type InWords<P> = <P as Sealed<P>>::RawPrime;

// SAFETY: as it stands.
unsafe impl<M: Modulus<N>, const N: usize> Sealed<Self> for Fp<M, N> {
    type Raw = Self;
    type RawPrime = Self;

    fn reduce_combination(_: AnyCpu, coefficients: &[u64], rows: &[u64]) -> Self {
        super::words::reduce_combination(coefficients, rows)
    }

    #[inline]
    fn on_bundle<T: BundleTask<Self>>() -> T::Output {
        on_lanes!(M, N, |isa| T::run::<Lanes<M, N, _>>(isa))
            .unwrap_or_else(|| T::run::<Self>(AnyCpu))
    }

    #[cfg(feature = "alloc")]
    fn passes_on_lanes<T: Entry<Field = Self>>() -> Option<Box<dyn Passes<T>>> {
        on_lanes!(M, N, |isa| Box::new(Lanes::<M, N, _>::fused(isa)) as _)
    }

    #[cfg(feature = "alloc")]
    fn slices_on_lanes<T: Entry<Field = Self>>() -> Option<Box<dyn Slices<T>>> {
        on_lanes!(M, N, |isa| Box::new(Lanes::<M, N, _>::fused(isa)) as _)
    }
}

// SAFETY: `T` makes the same promises.
unsafe impl<T: Field, const D: usize, R: NonResidue> Sealed<T::Prime> for Extension<T, D, R>
where
    Extension<Raw<T>, D, R>: Ring<Leaf = InWords<T::Prime>, Reduced = Extension<Raw<T>, D, R>>
        + Value<Base = InWords<T::Prime>, InRound = Extension<Raw<T>, D, R>>,
{
    type Raw = Extension<Raw<T>, D, R>;
    type RawPrime = InWords<T::Prime>;

    fn reduce_combination(cpu: AnyCpu, coefficients: &[u64], rows: &[u64]) -> T::Prime {
        T::reduce_combination(cpu, coefficients, rows)
    }

    fn on_bundle<Task: BundleTask<T::Prime>>() -> Task::Output {
        T::on_bundle::<Task>()
    }
}

/// A field element, or an array of them.
///
/// # Safety
///
/// `Raw` must be `Self`, and its coefficients of the type `Prime`.
pub unsafe trait Elements: Copy {
    type Prime: PrimeField;
    type Raw: Values<Base = InWords<Self::Prime>>;

    #[inline(always)]
    fn raw(&self) -> &Self::Raw {
        // SAFETY: the two types are one.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    #[inline(always)]
    fn raw_mut(&mut self) -> &mut Self::Raw {
        // SAFETY: the two types are one.
        unsafe { &mut *ptr::from_mut(self).cast() }
    }

    #[inline(always)]
    fn of_raw(raw: Self::Raw) -> Self {
        // SAFETY: the two types are one.
        unsafe { transmute_copy(&ManuallyDrop::new(raw)) }
    }

    /// The coefficients over Fp.
    #[inline(always)]
    fn primes(&self) -> &[Self::Prime] {
        // SAFETY: `Values` promises an array of so many coefficients, and this trait their type.
        unsafe { slice::from_raw_parts(ptr::from_ref(self).cast(), Self::Raw::LEN) }
    }

    #[inline(always)]
    fn primes_mut(&mut self) -> &mut [Self::Prime] {
        // SAFETY: as for `primes`.
        unsafe { slice::from_raw_parts_mut(ptr::from_mut(self).cast(), Self::Raw::LEN) }
    }

    /// The value whose coefficients over Fp are `f(0)`, `f(1)`, …
    #[inline(always)]
    fn from_primes(mut f: impl FnMut(usize) -> Self::Prime) -> Self {
        // SAFETY: the same layout, and each slot is written.
        unsafe { build(|i, out| _ = out.write(f(i))) }
    }
}

// SAFETY: the promises of `Sealed`.
unsafe impl<F: Field> Elements for F {
    type Prime = F::Prime;
    type Raw = Raw<F>;
}

// SAFETY: arrays on both sides.
unsafe impl<F: Field, const N: usize> Elements for [F; N] {
    type Prime = F::Prime;
    type Raw = [Raw<F>; N];
}
