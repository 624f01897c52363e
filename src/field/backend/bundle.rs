//! Carriers that work through lists: words, one element at a time, and lanes, several.
//!
//! Lanes are too large to copy about, so these operations write in place.

use core::mem::MaybeUninit;

use super::{BaseRing, Carrier, Linear, Ring, Value, Values, words_of};
use crate::field::{Fp, Modulus, PrimeField};

/// The greatest [`Bundle::WIDTH`].
pub const MOST_LANES: usize = 8;

/// A carrier that holds an element of Fp in each of `WIDTH` lanes, and that needs no rounds.
///
/// In a list, an element x is *stored* as the words of x·S mod p, where S is the carrier's Montgomery
/// radix. What enters as a [`Carrier`] fills every lane, and what leaves is the first.
///
/// # Safety
///
/// `InRound` must be `Self`, and so must its `Wide` if `IS_OWN_WIDE`.
pub unsafe trait Bundle: Carrier + Linear {
    const WIDTH: usize;
    /// S is 2^SHIFT times the radix of words. So the words of x, if taken as stored, are x/2^SHIFT.
    const SHIFT: i32;
    /// Whether products are reduced as they are made.
    const IS_OWN_WIDE: bool;

    /// Loads the stored element that `source` gives for each lane, whatever words follow it.
    fn gather<'a>(&mut self, source: impl Fn(usize) -> &'a [u64]);
    /// Loads one stored element into every lane.
    fn broadcast(&mut self, words: &[u64]);
    /// Gives `sink` each lane in turn, with its stored words as an element.
    fn scatter(&self, sink: impl FnMut(usize, &Self::Native));

    /// `*self = a·b`. Without `a`, `self` is the first factor.
    fn multiply(&mut self, a: Option<&Self>, b: &Self);
    /// `*self = a²`.
    fn square_from(&mut self, a: &Self);
}

// SAFETY: a prime field is its own slice.
unsafe impl<M: Modulus<N>, const N: usize> Bundle for Fp<M, N> {
    const WIDTH: usize = 1;
    const SHIFT: i32 = 0;
    const IS_OWN_WIDE: bool = false;

    #[inline(always)]
    fn gather<'a>(&mut self, source: impl Fn(usize) -> &'a [u64]) {
        self.broadcast(source(0));
    }

    #[inline(always)]
    fn broadcast(&mut self, words: &[u64]) {
        *self = super::element(words, 0);
    }

    #[inline(always)]
    fn scatter(&self, mut sink: impl FnMut(usize, &Self)) {
        sink(0, self);
    }

    #[inline(always)]
    fn multiply(&mut self, a: Option<&Self>, b: &Self) {
        let Some(a) = a else {
            return *self = self.mul_reduced(b);
        };
        // SAFETY: the kernel leaves the slot initialised.
        let out = unsafe { &mut *core::ptr::from_mut(self).cast::<MaybeUninit<Self>>() };
        Self::mul_into(out, a, b);
    }

    #[inline(always)]
    fn square_from(&mut self, a: &Self) {
        *self = a.square_reduced();
    }
}

/// Work on a list in the field `F`, for [`Sealed::on_bundle`](super::Sealed::on_bundle).
pub trait BundleTask<F> {
    type Output;

    fn run<K: Bundle<Native = F>>(cpu: K::Cpu) -> Self::Output;
}

/// 2^exponent, by which elements are scaled on their way to a [`Bundle`] and back.
pub fn power_of_two<F: PrimeField>(exponent: i32) -> F {
    let base = if exponent < 0 {
        F::ONE.half()
    } else {
        F::ONE.double()
    };
    (0..u32::BITS - exponent.unsigned_abs().leading_zeros())
        .rev()
        .fold(F::ONE, |power, bit| {
            let square = ff::Field::square(&power);
            if exponent.unsigned_abs() >> bit & 1 == 1 {
                square * base
            } else {
                square
            }
        })
}

/// Asks for stored elements that will soon be read. It changes nothing, where it does anything.
#[inline(always)]
pub fn prefetch(words: &[u64]) {
    // A word in each line of the cache.
    for _word in words.iter().step_by(8).chain(words.last()) {
        #[cfg(all(vectors, not(miri)))]
        // SAFETY: a target with vectors has SSE, and the address is that of a word.
        unsafe {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(_word).cast());
        }
    }
}

/// A [`Bundle`], or an extension of one. Its coefficients are stored in turn.
pub trait Bundled: Value<Base: Bundle> {
    /// The words of a stored coefficient.
    const WORDS: usize = size_of::<<Self::Base as Carrier>::Native>() / 8;

    /// Loads each lane from `list`, from the index that `start` gives for it.
    #[inline(always)]
    fn load(&mut self, list: &[u64], start: impl Fn(usize) -> usize) {
        for (i, coefficient) in self.flat_mut().iter_mut().enumerate() {
            coefficient.gather(|lane| &list[start(lane) + i * Self::WORDS..]);
        }
    }

    /// Stores each lane likewise.
    #[inline(always)]
    fn store(&self, list: &mut [u64], start: impl Fn(usize) -> usize) {
        for (i, coefficient) in self.flat().iter().enumerate() {
            coefficient.scatter(|lane, stored| {
                list[start(lane) + i * Self::WORDS..][..Self::WORDS]
                    .copy_from_slice(words_of(stored));
            });
        }
    }

    /// `*self = a ± b`.
    #[inline(always)]
    fn set_sum<const MINUS: bool>(&mut self, a: &Self, b: &Self) {
        for (i, out) in self.flat_mut().iter_mut().enumerate() {
            // SAFETY: the borrows keep the output apart from both terms.
            unsafe { Linear::sum_into::<MINUS>(out, &a.flat()[i], &b.flat()[i]) }
        }
    }

    /// `*self ±= term`.
    #[inline(always)]
    fn add_term<const MINUS: bool>(&mut self, term: &Self) {
        for (i, out) in self.flat_mut().iter_mut().enumerate() {
            let out = core::ptr::from_mut(out);
            // SAFETY: the output is the base, and the borrows keep it apart from the term.
            unsafe { Linear::sum_into::<MINUS>(out, out, &term.flat()[i]) }
        }
    }

    /// `*self = a·b`.
    #[inline(always)]
    fn set_product(&mut self, a: &Self, b: &Self) {
        if const { Self::DEGREE == 1 } {
            self.flat_mut()[0].multiply(Some(&a.flat()[0]), &b.flat()[0]);
        } else if const { Self::Base::IS_OWN_WIDE } {
            set_wide(self, &ring(a).mul_wide(ring(b)));
        } else {
            *self = a.mul(b);
        }
    }

    /// `*self *= factor`.
    #[inline(always)]
    fn times(&mut self, factor: &Self) {
        if const { Self::DEGREE == 1 } {
            self.flat_mut()[0].multiply(None, &factor.flat()[0]);
        } else if const { Self::Base::IS_OWN_WIDE } {
            let product = &ring(self).mul_wide(ring(factor));
            set_wide(self, product);
        } else {
            *self = self.mul(factor);
        }
    }

    /// `*self = a²`.
    #[inline(always)]
    fn set_square(&mut self, a: &Self) {
        if const { Self::DEGREE == 1 } {
            self.flat_mut()[0].square_from(&a.flat()[0]);
        } else if const { Self::Base::IS_OWN_WIDE } {
            set_wide(self, &ring(a).square_wide());
        } else {
            *self = a.square();
        }
    }
}

impl<V: Value<Base: Bundle>> Bundled for V {}

#[inline(always)]
fn ring<V: Bundled>(value: &V) -> &V::InRound {
    // SAFETY: both are arrays of as many bundles.
    unsafe { &*core::ptr::from_ref(value).cast() }
}

#[inline(always)]
fn set_wide<V: Bundled>(out: &mut V, wide: &<V::InRound as super::RingLayout>::Wide) {
    assert!(V::Base::IS_OWN_WIDE);
    // SAFETY: both are then arrays of as many bundles.
    *out = unsafe { *core::ptr::from_ref(wide).cast() };
}
