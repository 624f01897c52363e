//! Conversions between a public [`Field`] and the engine's view of the same type.
//!
//! Every field type implements both `Field` and the engine's traits. But a trait bound gives generic code all
//! the methods of its supertraits, and some of the engine's methods can make an unreduced element. So `Field`
//! has none of the engine's traits as a supertrait. They are bounds on its associated type [`Raw`] instead,
//! which is the same type under another name.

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

    // The methods below are here because they need the modulus of `P` as a type. Generic code in other crates
    // can see them, but cannot call them, as it can name neither the token nor the traits in their bounds.

    /// The Montgomery reduction of Σ coefficientᵢ·rowᵢ, where `rows` holds the words of one integer after
    /// another. Each row must be below p, and the coefficients must sum to less than 2^64.
    fn reduce_combination(cpu: AnyCpu, coefficients: &[u64], rows: &[u64]) -> P;

    /// Runs `T` on the fastest carrier for long lists in `P`: the widest usable lanes, or else words.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    fn on_bundle<T: BundleTask<P>>() -> T::Output;

    /// The passes of an FFT on the widest usable lanes. It is `None` if no lanes are usable, or if this is not
    /// a prime field.
    #[cfg(feature = "alloc")]
    fn passes_on_lanes<T: Entry<Field = P>>() -> Option<Box<dyn Passes<T>>> {
        None
    }

    /// The arithmetic on slices on the widest usable lanes. It is `None` if no lanes are usable, or if this is
    /// not a prime field.
    #[cfg(feature = "alloc")]
    fn slices_on_lanes<T: Entry<Field = P>>() -> Option<Box<dyn Slices<T>>> {
        None
    }
}

/// The field `F`, as the engine sees it.
pub type Raw<F> = <F as Sealed<<F as Field>::Prime>>::Raw;
/// The prime field `P`, as a carrier.
pub type InWords<P> = <P as Sealed<P>>::RawPrime;

// SAFETY: `Raw` and `RawPrime` are both defined as `Self`, which is also the prime field `P`.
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

// SAFETY: `T` is `Sealed`, so `Raw<T>` is `T`, and `Extension<Raw<T>, D, R>` is `Self`. Likewise
// `InWords<T::Prime>` is `T::Prime`.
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
/// `Raw` must be `Self`, and its coefficients over Fp must have the type `Prime`.
pub unsafe trait Elements: Copy {
    type Prime: PrimeField;
    type Raw: Values<Base = InWords<Self::Prime>>;

    /// Views this value under the type that has the engine's traits.
    #[inline(always)]
    fn raw(&self) -> &Self::Raw {
        // SAFETY: `Elements` requires `Raw` to be `Self`, so the cast changes nothing.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    #[inline(always)]
    fn raw_mut(&mut self) -> &mut Self::Raw {
        // SAFETY: `Elements` requires `Raw` to be `Self`, so the cast changes nothing.
        unsafe { &mut *ptr::from_mut(self).cast() }
    }

    /// Converts a result of the engine back to its public type.
    #[inline(always)]
    fn of_raw(raw: Self::Raw) -> Self {
        // SAFETY: `Elements` requires `Raw` to be `Self`, so this copies a value to its own type.
        unsafe { transmute_copy(&ManuallyDrop::new(raw)) }
    }

    /// The coefficients over Fp.
    #[inline(always)]
    fn primes(&self) -> &[Self::Prime] {
        // SAFETY: `Self` is `Raw`, which `Values` requires to be an array of `LEN` coefficients, and `Elements`
        // requires those to have the type `Prime`.
        unsafe { slice::from_raw_parts(ptr::from_ref(self).cast(), Self::Raw::LEN) }
    }

    #[inline(always)]
    fn primes_mut(&mut self) -> &mut [Self::Prime] {
        // SAFETY: by `Values` and `Elements`, `Self` is an array of `LEN` values of `Prime`, and it is borrowed
        // exclusively.
        unsafe { slice::from_raw_parts_mut(ptr::from_mut(self).cast(), Self::Raw::LEN) }
    }

    /// The value whose coefficients over Fp are `f(0)`, `f(1)`, …
    #[inline(always)]
    fn from_primes(mut f: impl FnMut(usize) -> Self::Prime) -> Self {
        // SAFETY: by `Values` and `Elements`, `Self` is an array of `Prime`, and the closure writes each slot.
        unsafe { build(|i, out| _ = out.write(f(i))) }
    }
}

// SAFETY: `Sealed` requires `Raw<F>` to be `F`, and the type of its coefficients, `InWords<F::Prime>`, to be
// `F::Prime`.
unsafe impl<F: Field> Elements for F {
    type Prime = F::Prime;
    type Raw = Raw<F>;
}

// SAFETY: `Sealed` requires `Raw<F>` to be `F`, so the two arrays are the same type, with coefficients of the
// type `F::Prime`.
unsafe impl<F: Field, const N: usize> Elements for [F; N] {
    type Prime = F::Prime;
    type Raw = [Raw<F>; N];
}
