//! The limb carrier: one element of Fp in signed limbs of about 28 bits, for targets that cannot multiply two
//! 64-bit words in full.
//!
//! An element x is held in L limbs of W bits, as an integer that is congruent to x·S modulo p, where S = 2^(LW).
//! The integer may be negative. Each limb is an `i32`, whose spare bits let a whole round go without a carry. A
//! sum is taken limb by limb, and a product is left as its *columns*: column k is the `i64` sum of the products
//! aᵢ·bⱼ with i + j = k.
//!
//! [`LimbShape`](sextic_bounds::LimbShape) proves that these sums fit. The tower uses the same formulas here as
//! on words.

mod choice;
mod kernels;
mod sums;

use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute_copy};

pub use choice::{ForPoints, Plain};
use kernels::Constants;
use sums::Product;

use super::{
    AnyCpu, BaseRing, Carrier, Linear, Ring, RingLayout, Secrecy, Value, ValueLayout, Values,
    filled, in_place, unrolled,
};
use crate::field::{Fp, Modulus};

/// An element of [`Fp<M, N>`] in `L` limbs of `W` bits: a reduced value or, inside a round, a sum of such.
#[repr(transparent)]
pub struct Limbs<M, const N: usize, const L: usize, const W: u32>([i32; L], PhantomData<fn() -> M>);

impl<M, const N: usize, const L: usize, const W: u32> Clone for Limbs<M, N, L, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, const N: usize, const L: usize, const W: u32> Copy for Limbs<M, N, L, W> {}

/// Views the slot of a transparent wrapper as a slot for the type that it wraps.
#[inline(always)]
fn inner<T, U>(slot: &mut MaybeUninit<T>) -> &mut MaybeUninit<U> {
    const { assert!(size_of::<T>() == size_of::<U>() && align_of::<T>() == align_of::<U>()) };
    // SAFETY: the assertion shows that `T` and `U` have the same size and alignment, and a `MaybeUninit` may hold
    // any bytes.
    unsafe { &mut *slot.as_mut_ptr().cast() }
}

/// Returns the value that `$call` writes into a new slot, which it knows as `$out`. `$call` must fill the slot.
macro_rules! written {
    (|$out:ident| $call:expr) => {{
        let mut slot = MaybeUninit::uninit();
        let $out = &mut slot;
        $call;
        // SAFETY: every use of this macro calls `mul_wide`, `square_wide` or `reduce` of `kernels` on the slot,
        // and each of them writes all of its output.
        unsafe { slot.assume_init() }
    }};
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32> Limbs<M, N, L, W> {
    const CONSTANTS: &'static Constants<L, W> = &Constants::new(&M::P);

    /// The element with these limbs, which is meaningless unless they are a reduced value.
    pub const fn from_limbs(limbs: [i32; L]) -> Self {
        Self(limbs, PhantomData)
    }

    /// The limbs, from the lowest up.
    pub fn limbs(&self) -> &[i32; L] {
        &self.0
    }
}

// SAFETY: there is one coefficient, and `Leaf` is `Self`. So each of the three types is an array of one of
// itself.
unsafe impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32> RingLayout
    for Limbs<M, N, L, W>
{
    type Leaf = Self;
    type Wide = Product<L>;
    type Reduced = Self;
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32> Ring for Limbs<M, N, L, W> {
    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Product<L> {
        written!(|out| Self::mul_wide_into(out, self, other))
    }

    #[inline(always)]
    fn square_wide(&self) -> Product<L> {
        written!(|out| kernels::square_wide(inner::<Product<L>, _>(out), &self.0))
    }

    #[inline(always)]
    fn reduce(wide: &mut Product<L>) -> Self {
        written!(|out| Self::reduce_into(out, wide))
    }
}

// SAFETY: each method that takes `out` ends in `kernels::mul_wide`, which writes all 2L columns, or in
// `kernels::reduce`, which writes all L limbs.
unsafe impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32> BaseRing
    for Limbs<M, N, L, W>
{
    type Place = ();
    const CHEAP_PRODUCTS: bool = false;
    const IS_LAZY: bool = true;

    #[inline(always)]
    fn call<T>(&self, f: impl FnOnce() -> T) -> T {
        in_place::out_of_line(f)
    }

    #[inline(always)]
    fn mul_wide_into(out: &mut MaybeUninit<Product<L>>, a: &Self, b: &Self) {
        kernels::mul_wide(inner(out), &a.0, &b.0);
    }

    #[inline(never)]
    fn reduce_into(out: &mut MaybeUninit<Self>, wide: &mut Product<L>) {
        kernels::reduce(inner(out), &wide.0, Self::CONSTANTS);
    }

    /// Multiplies by S mod p, the Montgomery form of 1. A shift by L limbs would be cheaper, but the reduction
    /// would return that term at its full size, and the result could pass the bound on a reduced value.
    #[inline(always)]
    fn widen_into((): (), out: &mut MaybeUninit<Product<L>>, value: &Self) {
        kernels::mul_wide(inner(out), &value.0, &Self::CONSTANTS.one);
    }

    #[inline(always)]
    fn fold((): (), wide: &mut Product<L>) {
        kernels::fold::<L, W>(&mut wide.0);
    }

    #[inline(always)]
    fn reduce_cyclotomic_into<const MINUS: bool>(
        (): (),
        out: &mut MaybeUninit<Self>,
        wide: &mut Product<L>,
        addend: &Self,
    ) {
        let factor = if MINUS { -2 } else { 2 };
        kernels::cyclotomic_sum(&mut wide.0, &addend.0, factor, Self::CONSTANTS);
        Self::reduce_into(out, wide);
    }
}

// SAFETY: `Base` and `InRound` are both `Self`, which is one coefficient.
unsafe impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32> ValueLayout
    for Limbs<M, N, L, W>
{
    type Base = Self;
    type InRound = Self;
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32> Value for Limbs<M, N, L, W> {
    fn invert_as(&self, secrecy: Secrecy) -> Self {
        Self::enter(AnyCpu, &self.to_native().invert_as(secrecy))
    }

    fn frobenius_with(&self, _: usize, _: &[u64]) -> Self {
        *self
    }
}

// SAFETY: each method that takes `out` initialises it: by `MaybeUninit::write`, or by `mul_into` or `sum_into`,
// whose traits promise that.
unsafe impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32> Carrier
    for Limbs<M, N, L, W>
{
    type Cpu = AnyCpu;
    type Native = Fp<M, N>;
    const IS_OWN_RING: bool = true;

    #[inline(always)]
    fn token(&self) -> AnyCpu {
        AnyCpu
    }

    fn zero_into(_: AnyCpu, out: &mut MaybeUninit<Self>) {
        out.write(Self::from_limbs([0; L]));
    }

    fn one_into(_: AnyCpu, out: &mut MaybeUninit<Self>) {
        out.write(Self::from_limbs(Self::CONSTANTS.one));
    }

    #[inline(never)]
    fn enter_into(_: AnyCpu, out: &mut [MaybeUninit<Self>], values: &[Fp<M, N>]) {
        for (i, out) in out.iter_mut().enumerate() {
            let integer = &Self::from_limbs(kernels::from_words::<L, W>(&values[i].0));
            Self::mul_into(out, integer, &Self::from_limbs(Self::CONSTANTS.entry));
        }
    }

    /// The Montgomery product with R mod p turns x·S into x·R, the form of words. The reduction of a single
    /// product lies between −p and p, as `to_words` needs.
    #[inline(never)]
    fn to_native(&self) -> Fp<M, N> {
        let integer = self.mul_reduced(&Self::from_limbs(Self::CONSTANTS.exit));
        Fp::from_raw(kernels::to_words(&integer.0, Self::CONSTANTS))
    }

    #[inline(always)]
    fn negate_into(out: &mut MaybeUninit<Self>, value: &Self) {
        // SAFETY: `out` is a unique reference, so it is writable and apart from both terms, which are references
        // to initialised limbs.
        unsafe {
            Self::sum_into::<true>(out.as_mut_ptr(), &const { Self::from_limbs([0; L]) }, value)
        }
    }

    #[inline(always)]
    fn pick_among<V: Values<Base = Self>, const K: usize>(entries: [&V; K], masks: [u64; K]) -> V {
        let pick = move |out: &mut MaybeUninit<V>| {
            /// Selects one integer of type `$t` from the entries, and writes it to `out`. `$index` counts in
            /// units of `$t`, and must lie inside a `V`.
            macro_rules! pick {
                ($t:ty, $index:expr) => {{
                    let mut picked = 0;
                    // SAFETY: `Values` promises that a `V` is `V::LEN` elements, and so `V::LEN * L` limbs with
                    // no padding. Both uses below keep the index inside those, and the accesses need no
                    // alignment.
                    unsafe {
                        unrolled!(k < K, up to 8 => {
                            let entry = core::ptr::from_ref(entries[k]).cast::<$t>();
                            picked |= entry.add($index).read_unaligned() & masks[k] as $t
                        });
                        out.as_mut_ptr().cast::<$t>().add($index).write_unaligned(picked);
                    }
                }};
            }
            for pair in 0..V::LEN * L / 2 {
                pick!(u64, pair);
            }
            if V::LEN * L % 2 == 1 {
                pick!(u32, V::LEN * L - 1);
            }
        };
        // SAFETY: `pick` writes every limb of the slot: two at a time, and then the last if their number is odd.
        unsafe { filled(pick) }
    }

    #[inline(always)]
    fn part_at(&self, (): ()) -> Self {
        *self
    }

    /// The formula runs out of line, so that its unreduced products, which are large, do not stay in the caller's
    /// stack frame.
    #[inline(always)]
    fn run_round<V: Values<Base = Self>>(_: AnyCpu, formula: impl Fn(()) -> V::Pending) -> V {
        let results = MaybeUninit::new(in_place::out_of_line(move || formula(())));
        // SAFETY: `Values` promises that `V` is an array of `LEN` carriers, and `V::Pending` one of `LEN` reduced
        // outputs. On limbs both of those types are `Self`.
        unsafe { transmute_copy(&results) }
    }
}
