//! Carriers for work on lists. Words take one element of a list at a time, and lanes take several.
//!
//! A value on lanes is too large to copy cheaply, so these operations write their results in place.

use core::mem::MaybeUninit;

use super::{BaseRing, Bundled, Carrier, Linear, Ring};
use crate::field::{Fp, Modulus, PrimeField};

/// The greatest [`Bundle::WIDTH`].
pub const MOST_LANES: usize = 8;

/// A condition for each lane: all ones where it holds, and zero elsewhere.
pub type LaneMask = [u64; MOST_LANES];

/// A carrier that holds `WIDTH` independent elements of Fp, one in each lane, and whose arithmetic can be
/// called outside a round.
///
/// In a list, an element x is *stored* as the words of x·S mod p, where S is the carrier's Montgomery radix.
/// The conversions of [`Carrier`] handle a single element: entering copies it into every lane, and leaving
/// reads the first lane.
///
/// Lanes hold an element as an integer below 2p, which is called *tight*. A *loose* sum skips the
/// reduction and stays below 4p. Only the methods that say so take a loose value. On words every value is
/// below p.
///
/// # Safety
///
/// `InRound` must be `Self`, and so must its `Wide` if `IS_OWN_WIDE`.
pub unsafe trait Bundle: Carrier + Linear {
    const WIDTH: usize;
    /// The carrier's radix S is 2^SHIFT times the Montgomery radix of words. So if the ordinary words of x are
    /// read as a stored element, they stand for x/2^SHIFT.
    const SHIFT: i32;
    /// Whether products are reduced as they are made, so that the wide type is `Self`.
    const IS_OWN_WIDE: bool;
    /// A sum of products reduces to a tight value if it is at most 2^HEADROOM·p². This is at least 2.
    const HEADROOM: u32;

    /// Calls `f` as one function compiled for this carrier, into which its gathers and loose sums are inlined.
    /// Mark the closure `#[inline(always)]`.
    fn fused<T>(cpu: Self::Cpu, f: impl FnOnce() -> T) -> T;

    /// Loads each lane with the stored element at the start of `source(lane)`. Any further words are ignored.
    fn gather<'a>(&mut self, source: impl Fn(usize) -> &'a [u64]);
    /// Loads one stored element into every lane.
    fn broadcast(&mut self, words: &[u64]);
    /// Calls `sink` with the index of each lane in turn, and that lane's stored words, typed as a field
    /// element.
    fn scatter(&self, sink: impl FnMut(usize, &Self::Native));

    /// Sets `*self = a·b`, or `*self = self·b` if `a` is `None`.
    fn multiply(&mut self, a: Option<&Self>, b: &Self);
    /// `*self = a²`.
    fn square_from(&mut self, a: &Self);

    /// `*self = a ± b`, which is loose.
    fn loose_sum<const MINUS: bool>(&mut self, a: &Self, b: &Self);
    /// The loose `a − b` in the lanes of `minus`, and `a + b` in the others.
    fn loose_signed_sum(&mut self, a: &Self, b: &Self, minus: &LaneMask);
    /// `*self = 3a/2`, as a tangent needs it.
    fn three_halves(&mut self, a: &Self);
    /// Makes a loose value tight.
    fn tighten(&mut self);
    /// Computes two independent products: `*out[i] = a[i]·b[i]`, or `a[i]·b[i] − *out[i]` if `LESS`. The old
    /// `*out[i]` may be loose. So may the factors, if their product is within the [headroom](Self::HEADROOM).
    fn two_products<const LESS: bool>(out: [&mut Self; 2], a: [&Self; 2], b: [&Self; 2]);
    /// Computes two independent squares: `*out[i] = a[i]²`, or `a[i]² − *out[i]` if `LESS`. Each `a[i]` must be
    /// tight, but the old `*out[i]` may be loose.
    fn two_squares<const LESS: bool>(out: [&mut Self; 2], a: [&Self; 2]);
    /// Computes one product in `Fp[i]`, where i² = −1: `out = a·b`, or `a·b − out` if `LESS`. Each array holds
    /// a real and an imaginary part. `b` must be tight. The old `out` may be loose, and so may `a`, within the
    /// headroom.
    fn complex_product<const LESS: bool>(out: [&mut Self; 2], a: [&Self; 2], b: [&Self; 2]);
    /// Selects in constant time, lane by lane: each lane takes its value from the one entry whose mask is set
    /// in that lane. Every entry is read.
    fn pick_lanes<const K: usize>(&mut self, entries: [&Self; K], masks: &[LaneMask; K]);
    /// Hints to the processor that this value will soon be read.
    fn prefetch(&self) {}
}

// SAFETY: the `InRound` of `Fp` is `Fp` itself, and `IS_OWN_WIDE` is false.
unsafe impl<M: Modulus<N>, const N: usize> Bundle for Fp<M, N> {
    const WIDTH: usize = 1;
    const SHIFT: i32 = 0;
    const IS_OWN_WIDE: bool = false;
    const HEADROOM: u32 = u32::MAX;

    #[inline(always)]
    fn fused<T>(_: Self::Cpu, f: impl FnOnce() -> T) -> T {
        f()
    }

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
        // SAFETY: `self` is borrowed exclusively. It is viewed as a `MaybeUninit` only for `mul_into`, which
        // `BaseRing` requires to leave it initialised.
        let out = unsafe { &mut *core::ptr::from_mut(self).cast::<MaybeUninit<Self>>() };
        Self::mul_into(out, a, b);
    }

    #[inline(always)]
    fn square_from(&mut self, a: &Self) {
        *self = a.square_reduced();
    }

    #[inline(always)]
    fn loose_sum<const MINUS: bool>(&mut self, a: &Self, b: &Self) {
        self.set_sum::<MINUS>(a, b);
    }

    #[inline(always)]
    fn loose_signed_sum(&mut self, a: &Self, b: &Self, minus: &LaneMask) {
        let signed = Self::pick_among([b, &-*b], [!minus[0], minus[0]]);
        self.set_sum::<false>(a, &signed);
    }

    #[inline(always)]
    fn three_halves(&mut self, a: &Self) {
        self.set_sum::<false>(a, &a.half());
    }

    fn tighten(&mut self) {}

    #[inline(always)]
    fn two_products<const LESS: bool>(out: [&mut Self; 2], a: [&Self; 2], b: [&Self; 2]) {
        for (i, out) in out.into_iter().enumerate() {
            match LESS {
                true => *out = a[i].mul_reduced(b[i]) - *out,
                false => out.multiply(Some(a[i]), b[i]),
            }
        }
    }

    #[inline(always)]
    fn two_squares<const LESS: bool>(out: [&mut Self; 2], a: [&Self; 2]) {
        for (out, a) in out.into_iter().zip(a) {
            match LESS {
                true => *out = a.square_reduced() - *out,
                false => out.square_from(a),
            }
        }
    }

    #[inline(always)]
    fn complex_product<const LESS: bool>(out: [&mut Self; 2], a: [&Self; 2], b: [&Self; 2]) {
        let [real, imaginary] = [*a[0] * b[0] - *a[1] * b[1], *a[0] * b[1] + *a[1] * b[0]];
        for (out, part) in out.into_iter().zip([real, imaginary]) {
            *out = if LESS { part - *out } else { part };
        }
    }

    fn pick_lanes<const K: usize>(&mut self, entries: [&Self; K], masks: &[LaneMask; K]) {
        *self = Self::pick_among(entries, masks.map(|mask| mask[0]));
    }
}

/// Work on a list in the field `F`, for [`Sealed::on_bundle`](super::Sealed::on_bundle).
pub trait BundleTask<F> {
    type Output;

    fn run<K: Bundle<Native = F>>(cpu: K::Cpu) -> Self::Output;
}

/// `on_bundle!(M: Bound, F, f -> T)` calls `f::<M, K>(cpu)`, which returns a `T`. `K` is the fastest carrier for long
/// lists in the field `F`, and `cpu` is its token. `M` is the caller's type parameter, which `F` and `T` may name.
#[cfg(feature = "alloc")]
macro_rules! on_bundle {
    ($m:ident: $bound:path, $field:ty, $($f:ident)::+ -> $output:ty) => {{
        use $crate::field::backend::{Bundle, BundleTask, Sealed};
        struct Task<$m>(core::marker::PhantomData<$m>);
        impl<$m: $bound> BundleTask<$field> for Task<$m> {
            type Output = $output;
            fn run<K: Bundle<Native = $field>>(cpu: K::Cpu) -> $output {
                $($f)::+::<$m, K>(cpu)
            }
        }
        <$field>::on_bundle::<Task<$m>>()
    }};
}
#[cfg(feature = "alloc")]
pub(crate) use on_bundle;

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

/// Hints to the processor that `len` words of a list, from index `start`, will soon be read. It has no other
/// effect, so the words need not exist. To cover them all, the list should begin on a cache line, and `start`
/// should be a multiple of `len`.
#[inline(always)]
pub fn prefetch(_list: &[u64], _start: usize, len: usize) {
    // Touch one word in each cache line of 64 bytes.
    for _offset in (0..len)
        .step_by(8)
        .chain((!len.is_multiple_of(8)).then_some(len - 1))
    {
        #[cfg(all(vectors, not(miri)))]
        // SAFETY: a target with vectors has SSE, and a prefetch may name any address.
        unsafe {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_list.as_ptr().wrapping_add(_start + _offset).cast());
        }
    }
}
