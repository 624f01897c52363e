//! Lanes as a [`Carrier`]. A product is reduced at once, so a wide value is a value like any other.

use core::mem::{MaybeUninit, transmute_copy};

use ff::Field as _;
use subtle::ConditionallySelectable;

use super::Lanes;
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::ring::ComplexProduct;
use crate::field::backend::{
    BaseRing, Carrier, Factor, Linear, Logic, MOST_LANES, Ring, RingLayout, Secrecy, Value,
    ValueLayout, Values, build, filled, in_place,
};
use crate::field::integer::power_of_two;
use crate::field::{Fp, Modulus, invert_all_as};

// SAFETY: every path ends in a kernel or a copy that writes `*out`.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> Linear for Lanes<M, N, I> {
    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: the caller's promises carry over.
        unsafe { Self::sum::<MINUS>(out, base, term) }
    }

    #[inline(always)]
    unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        // SAFETY: the caller's promises carry over.
        unsafe { Self::add_multiple(out, ADD.then_some(base), term, F::A) }
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// # Safety
    ///
    /// `out` must be valid for writes, and `value` point to a value.
    #[inline(always)]
    unsafe fn negate(out: *mut Self, value: *const Self) {
        let zero: &MaybeUninit<Self> = &const { MaybeUninit::zeroed() };
        // SAFETY: the caller's promises. Limbs are integers, and `value` proves the token.
        unsafe { Self::sum::<true>(out, zero.as_ptr(), value) }
    }

    /// `*out = base + n·term` for a public n, by doubling and adding.
    ///
    /// # Safety
    ///
    /// As for the operations of [`Linear`].
    #[inline(never)]
    unsafe fn add_multiple(out: *mut Self, base: Option<*const Self>, term: &Self, n: i64) {
        let (mut slot, size) = (MaybeUninit::uninit(), n.unsigned_abs());
        let (slot, mut multiple) = (slot.as_mut_ptr(), core::ptr::from_ref(term));
        // SAFETY: the caller's promises, and `multiple` always points to a value.
        unsafe {
            let Some(top) = size.checked_ilog2() else {
                return out.write(base.map_or_else(|| Self::zero(term.isa()), |base| *base));
            };
            let target = if base.is_none() && n > 0 { out } else { slot };
            for bit in (0..top).rev() {
                Self::sum::<false>(target, multiple, multiple);
                multiple = target;
                if size >> bit & 1 == 1 {
                    Self::sum::<false>(target, target, term);
                }
            }
            match base {
                Some(base) if n > 0 => Self::sum::<false>(out, base, multiple),
                Some(base) => Self::sum::<true>(out, base, multiple),
                None if n < 0 => Self::negate(out, multiple),
                None if n == 1 => out.write(*term),
                None => {}
            }
        }
    }
}

// SAFETY: one coefficient.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> RingLayout for Lanes<M, N, I> {
    type Leaf = Self;
    type Wide = Self;
    type Reduced = Self;
}

impl<M: Modulus<N>, const N: usize, I: Isa> Ring for Lanes<M, N, I> {
    /// Four products and two reductions cost what Karatsuba's three of each do, and need one sum.
    const COMPLEX_PRODUCT: Option<ComplexProduct<Self>> = if Self::SHAPE.headroom >= 3 {
        Some(|a, b| {
            // SAFETY: the kernel writes both coefficients of the slot, from values.
            unsafe {
                filled(move |out: &mut MaybeUninit<[Self; 2]>| {
                    let real = out.as_mut_ptr().cast::<Self>();
                    Self::complex_dots::<false>([real, real.add(1)], a, b);
                })
            }
        })
    } else {
        None
    };

    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Self {
        // SAFETY: the kernel writes the slot.
        unsafe { filled(move |out| Self::mul_into(out, self, other)) }
    }

    #[inline(always)]
    fn square_wide(&self) -> Self {
        // SAFETY: the kernel writes the slot from a value.
        unsafe {
            filled(move |out: &mut MaybeUninit<Self>| {
                Self::squares::<1, false>([out.as_mut_ptr()], [self])
            })
        }
    }

    #[inline(always)]
    fn mul_reduced(&self, other: &Self) -> Self {
        self.mul_wide(other)
    }

    #[inline(always)]
    fn square_reduced(&self) -> Self {
        self.square_wide()
    }
}

// SAFETY: the kernel and `write` initialise `out`.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> BaseRing for Lanes<M, N, I> {
    type Place = ();
    const CHEAP_PRODUCTS: bool = false;

    #[inline(always)]
    fn call<T>(&self, f: impl FnOnce() -> T) -> T {
        in_place::out_of_line(f)
    }

    #[inline(always)]
    fn reduce_into(out: &mut MaybeUninit<Self>, wide: &mut Self) {
        out.write(*wide);
    }

    #[inline(always)]
    fn widen_into((): (), out: &mut MaybeUninit<Self>, value: &Self) {
        out.write(*value);
    }

    fn fold((): (), _: &mut Self) {}

    #[inline(always)]
    fn mul_wide_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self) {
        // SAFETY: a slot of ours, and two values.
        unsafe { Self::dot(out.as_mut_ptr(), [a], [b]) }
    }

    #[inline(always)]
    fn mul_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self) {
        Self::mul_wide_into(out, a, b);
    }
}

// SAFETY: one coefficient.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> ValueLayout for Lanes<M, N, I> {
    type Base = Self;
    type InRound = Self;
}

impl<M: Modulus<N>, const N: usize, I: Isa> Value for Lanes<M, N, I> {
    /// The lanes share one inversion in words, in which a zero counts as 1.
    #[inline(never)]
    fn invert_as(&self, secrecy: Secrecy) -> Self {
        let values = &mut [Fp::ZERO; MOST_LANES][..I::WIDTH];
        let items = &mut [(Fp::ZERO, Fp::ZERO); MOST_LANES][..I::WIDTH];
        Self::leave(*self, values);
        for (value, item) in values.iter().zip(items.iter_mut()) {
            item.0 = Fp::conditional_select(value, &Fp::ONE, value.is_zero());
        }
        invert_all_as(secrecy, items, |(value, inverse)| (value, inverse));
        for (value, (_, inverse)) in values.iter_mut().zip(items) {
            value.conditional_assign(inverse, value.is_zero().negated());
        }
        Self::enter(self.isa(), values)
    }

    fn frobenius_with(&self, _: usize, _: &[u64]) -> Self {
        *self
    }
}

// SAFETY: each method writes `out`.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> Carrier for Lanes<M, N, I> {
    type Cpu = I;
    type Native = Fp<M, N>;
    const IS_OWN_RING: bool = true;

    #[inline(always)]
    fn token(&self) -> I {
        self.isa()
    }

    fn zero_into(isa: I, out: &mut MaybeUninit<Self>) {
        out.write(Self::integer(isa, &[0; N]));
    }

    fn one_into(isa: I, out: &mut MaybeUninit<Self>) {
        out.write(Self::integer(
            isa,
            const { &power_of_two(Self::RADIX, &M::P) },
        ));
    }

    fn enter_into(isa: I, out: &mut [MaybeUninit<Self>], values: &[Fp<M, N>]) {
        // The Montgomery product in words of x·2^(64N) and S is x·S.
        let radix = Fp::from_raw(const { power_of_two(Self::RADIX, &M::P) });
        for (i, out) in out.iter_mut().enumerate() {
            out.write(Self::integer(isa, &values[i].mul_reduced(&radix).0));
        }
    }

    fn to_native(&self) -> Fp<M, N> {
        let mut first = [Fp::ZERO];
        Self::leave(*self, &mut first);
        first[0]
    }

    fn negate_into(out: &mut MaybeUninit<Self>, value: &Self) {
        // SAFETY: a slot of ours, and a value.
        unsafe { Self::negate(out.as_mut_ptr(), value) }
    }

    fn pick_among<V: Values<Base = Self>, const K: usize>(entries: [&V; K], masks: [u64; K]) -> V {
        let isa = entries[0].cpu();
        // SAFETY: the layout that `Values` promises, and every limb of each slot is written.
        unsafe {
            build(|i, out: &mut MaybeUninit<Self>| {
                isa.run(
                    #[inline(always)]
                    || {
                        for j in 0..Self::L {
                            let mut picked = Register::splat(isa, 0);
                            for k in 0..K {
                                let mask = picked.constant(masks[k] as i64).opaque();
                                picked = picked | Self::limb(&entries[k].flat()[i], j) & mask;
                            }
                            Self::set_limb(out.as_mut_ptr(), j, picked);
                        }
                    },
                )
            })
        }
    }

    #[inline(always)]
    fn part_at(&self, (): ()) -> Self {
        *self
    }

    #[inline(always)]
    fn run_round<V: Values<Base = Self>>(_: I, formula: impl Fn(()) -> V::Pending) -> V {
        // SAFETY: `Values` promises that both are arrays of as many elements, here of one type.
        unsafe { transmute_copy(&MaybeUninit::new(formula(()))) }
    }
}
