//! Lanes as a [`Carrier`], so that the formulas of the tower run on them. Every product is reduced as it is made.
//! The type of unreduced products, `Wide`, is therefore `Lanes` itself, and the reduction that ends a round is a
//! copy.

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

// SAFETY: both methods initialise `*out`. `sum` writes all L limbs, and each case of `add_multiple` ends with a
// `sum` into `out` or a copy to it.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> Linear for Lanes<M, N, I> {
    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: by the contract of `Linear`, `out` is writable and `base` points to a value. `term` is a
        // reference, and `sum` lets `base` be `out`.
        unsafe { Self::sum::<MINUS>(out, base, term) }
    }

    #[inline(always)]
    unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        // SAFETY: by the contract of `Linear`, `out` is writable and apart from `term`, and `base` points to a
        // value if `ADD`. It is passed on only in that case.
        unsafe { Self::add_multiple(out, ADD.then_some(base), term, F::A) }
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// Sets `*out` to a tight −`value`.
    ///
    /// # Safety
    ///
    /// `out` must be valid for writes, and `value` point to a value.
    #[inline(always)]
    unsafe fn negate(out: *mut Self, value: *const Self) {
        let zero: &MaybeUninit<Self> = &const { MaybeUninit::zeroed() };
        // SAFETY: the caller promises that `out` is writable and that `value` points to a value. Zero bytes are a
        // value too: a register is integers and a token of no size, and `value` proves that the processor has the
        // token's instructions.
        unsafe { Self::sum::<true>(out, zero.as_ptr(), value) }
    }

    /// Sets `*out = base + n·term` for a public n, by doubling and adding. A missing base counts as zero.
    ///
    /// # Safety
    ///
    /// As for the operations of [`Linear`]: `out` must be valid for writes and apart from `term`, and `base` must
    /// point to a value, which is `*out` or apart from it.
    #[inline(never)]
    unsafe fn add_multiple(out: *mut Self, base: Option<*const Self>, term: &Self, n: i64) {
        let (mut slot, size) = (MaybeUninit::uninit(), n.unsigned_abs());
        let (slot, mut multiple) = (slot.as_mut_ptr(), core::ptr::from_ref(term));
        // SAFETY: the caller promises that `out` is writable and apart from `term`, and that `base` points to a
        // value. `multiple` points to `term` at first, and to `target` only after a sum has written it. `target`
        // is `out` only if there is no base that it could overwrite.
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

// SAFETY: there is one coefficient, and `Leaf` is `Self`. So each of the three types is an array of one of
// itself.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> RingLayout for Lanes<M, N, I> {
    type Leaf = Self;
    type Wide = Self;
    type Reduced = Self;
}

impl<M: Modulus<N>, const N: usize, I: Isa> Ring for Lanes<M, N, I> {
    /// The schoolbook product in `Fp[i]`. Its four multiplications and two reductions cost as much as Karatsuba's
    /// three of each, and it needs only one subtraction. Each part is below 8p², which takes three spare bits.
    const COMPLEX_PRODUCT: Option<ComplexProduct<Self>> = if Self::SHAPE.headroom >= 3 {
        Some(|a, b| {
            // SAFETY: the slot is an array of two values, so `real` and `real.add(1)` are writable. Without
            // `LESS`, `complex_dots` reads neither, and writes every limb of both.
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
        // SAFETY: `mul_into` initialises the slot, as `BaseRing` promises.
        unsafe { filled(move |out| Self::mul_into(out, self, other)) }
    }

    #[inline(always)]
    fn square_wide(&self) -> Self {
        // SAFETY: the slot is writable and `self` is a value. Without `LESS`, `squares` does not read the slot,
        // and writes every limb of it.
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

// SAFETY: each method that takes `out` initialises it, by `MaybeUninit::write` or by `dot`, which writes all L
// limbs.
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
        // SAFETY: `out` is a unique reference, so it is writable, and `a` and `b` are references to values.
        unsafe { Self::dot(out.as_mut_ptr(), [a], [b]) }
    }

    #[inline(always)]
    fn mul_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self) {
        Self::mul_wide_into(out, a, b);
    }
}

// SAFETY: `Base` and `InRound` are both `Self`, which is one coefficient.
unsafe impl<M: Modulus<N>, const N: usize, I: Isa> ValueLayout for Lanes<M, N, I> {
    type Base = Self;
    type InRound = Self;
}

impl<M: Modulus<N>, const N: usize, I: Isa> Value for Lanes<M, N, I> {
    /// Inverts all lanes with one inversion in words, by Montgomery's trick. A zero would spoil the shared
    /// product, so it is replaced by 1 there, and its result is zero.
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

// SAFETY: each method that takes `out` initialises it: `negate_into` by `negate`, which writes all L limbs, and
// the others by `MaybeUninit::write` on every slot.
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
        // The words of x are x·R. Their Montgomery product in words with S, which divides by R, is x·S.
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
        // SAFETY: `out` is a unique reference, so it is writable, and `value` is a reference to a value.
        unsafe { Self::negate(out.as_mut_ptr(), value) }
    }

    fn pick_among<V: Values<Base = Self>, const K: usize>(entries: [&V; K], masks: [u64; K]) -> V {
        let isa = entries[0].cpu();
        // SAFETY: `Values` promises that `V` is an array of `Self`, as `build` needs. The loop writes all L limbs
        // of each slot, and reads only limbs below L of the entries.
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
        // SAFETY: `Values` promises that `V` is an array of `LEN` carriers, and `V::Pending` one of `LEN` reduced
        // outputs. On lanes both of those types are `Self`.
        unsafe { transmute_copy(&MaybeUninit::new(formula(()))) }
    }
}
