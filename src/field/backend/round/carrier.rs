//! What holds the elements of Fp between rounds.

use core::mem::MaybeUninit;

use subtle::Choice;

use super::{
    BaseRing, Elements, Linear, Picks, Place, Ring, RingLayout, build, element, filled, inlined,
    mask_of, round, update,
};
use crate::field::PrimeField;

/// A reduced element of Fp, in the form of some back end. Holding one proves that it can run.
///
/// # Safety
///
/// The methods that take `out` must initialise it.
#[doc(hidden)]
pub unsafe trait Carrier: Value<Base = Self, InRound: BaseRing> {
    /// A token, which proves that the processor can run this carrier's code.
    type Cpu: Copy + Send + Sync + 'static;
    /// The same field in words, as users hold it.
    type Native: PrimeField;

    /// How many compressed squarings in Fp12 save the time of one inversion. It decides where they are
    /// taken, and never changes a value.
    const INVERSION_PRICE: usize = 16;

    fn token(&self) -> Self::Cpu;
    fn zero_into(cpu: Self::Cpu, out: &mut MaybeUninit<Self>);
    fn one_into(cpu: Self::Cpu, out: &mut MaybeUninit<Self>);
    /// The two lists have one length.
    fn enter_into(cpu: Self::Cpu, out: &mut [MaybeUninit<Self>], values: &[Self::Native]);
    fn to_native(&self) -> Self::Native;
    fn negate_into(out: &mut MaybeUninit<Self>, value: &Self);

    /// The entry whose mask is all ones. The other masks are zero, and every entry is read. If all
    /// are zero, the result means nothing.
    fn pick_among<V: Values<Base = Self>, const N: usize>(entries: [&V; N], masks: [u64; N]) -> V;

    /// Writes the entry of a table that each of `picks` chooses, and reads every entry. The opposite of
    /// an entry has those coefficients negated whose index satisfies `is_signed`.
    #[inline(always)]
    fn scan<'a, V: Values<Base = Self> + 'a, const N: usize>(
        out: [&mut V; N],
        entry: impl Fn(usize) -> &'a V,
        picks: &Picks<N>,
        is_signed: impl Fn(usize) -> bool,
    ) {
        picks.scan_in_turn(out, entry, is_signed);
    }

    /// The part of `self` that a round works on at `place`: one register of residues. It is not called
    /// if [`IS_OWN_RING`](Self::IS_OWN_RING), since the round then borrows all of `self`.
    fn part_at(&self, place: Place<Self::InRound>) -> Self::InRound;
    /// Whether `InRound` and its `Reduced` are `Self`, so that a round is one plain call.
    const IS_OWN_RING: bool = false;

    /// Runs `formula` at every place, and completes the reductions that it asks for.
    fn run_round<V: Values<Base = Self>>(
        cpu: Self::Cpu,
        formula: impl Fn(Place<Self::InRound>) -> V::Pending,
    ) -> V;

    /// The same, for a formula that reads `value` and whose results replace it.
    #[inline(always)]
    fn run_update<V: Values<Base = Self>>(
        value: &mut V,
        formula: impl Fn(Place<Self::InRound>, &V) -> V::Pending,
    ) {
        let old = &*value;
        *value = Self::run_round(old.cpu(), inlined!(|place| formula(place, old)));
    }
}

/// The types of a [`Value`].
///
/// # Safety
///
/// `Self` must be laid out as `[Base; DEGREE]`, and `InRound` have as many coefficients.
#[doc(hidden)]
pub unsafe trait ValueLayout: Copy + Send + Sync + 'static {
    type Base: Carrier;
    /// The same extension, as a round sees it.
    type InRound: RingLayout<Leaf = <Self::Base as ValueLayout>::InRound>;
    /// The degree over the prime field.
    const DEGREE: usize = Self::InRound::COEFFICIENTS;
}

/// Whether the time that an inversion takes may depend on the value. The choice itself is public.
///
/// It is an argument and no generic parameter, so that the formulas around an inversion are compiled once.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    Secret,
    /// Only functions whose names end in `_vartime` pass this.
    Public,
}

/// A reduced element between rounds: a carrier, or an extension of one. Each product below is one round.
#[doc(hidden)]
pub trait Value: ValueLayout<InRound: Ring> {
    /// The inverse, or zero for zero. It takes constant time unless the value is declared public.
    fn invert_as(&self, secrecy: Secrecy) -> Self;

    /// The inverse of a secret, or zero for zero.
    #[inline(always)]
    fn invert_or_zero(&self) -> Self {
        self.invert_as(Secrecy::Secret)
    }

    /// x ↦ x^(p^power). For each step x^D = n of the tower, from the bottom up, `table` holds the
    /// words of n^(j(p^power − 1)/D) for 0 < j < D.
    fn frobenius_with(&self, power: usize, table: &[u64]) -> Self;

    fn zero(cpu: CpuOf<Self>) -> Self {
        // SAFETY: the layout of a value, and a carrier initialises its output.
        unsafe { build(|_, out| Self::Base::zero_into(cpu, out)) }
    }

    fn one(cpu: CpuOf<Self>) -> Self {
        let mut one = Self::zero(cpu);
        // SAFETY: the slot is a coefficient, which stays initialised.
        let first = unsafe { &mut *one.flat_mut().as_mut_ptr().cast() };
        Self::Base::one_into(cpu, first);
        one
    }

    /// The embedding of Fp.
    fn from_base(value: &Self::Base) -> Self {
        let mut element = Self::zero(value.token());
        element.flat_mut()[0] = *value;
        element
    }

    #[inline(never)]
    fn mul(&self, other: &Self) -> Self {
        let a = self;
        round!(|a, other| a.mul_reduced(other))
    }

    #[inline(never)]
    fn square(&self) -> Self {
        let a = self;
        round!(|a| a.square_reduced())
    }

    #[inline(never)]
    fn square_in_place(&mut self) {
        let a = self;
        update!(_place, a, || a.square_reduced());
    }

    /// The product with an element of Fp.
    #[inline(never)]
    fn scale(&self, factor: &Self::Base) -> Self {
        let a = self;
        round!(|a, factor| a.scale_reduced(factor))
    }

    fn neg(&self) -> Self {
        self.negate_where(|_| true)
    }

    /// The product with a public constant, given as Montgomery words. Those of a tower are mostly
    /// zeros, which need no conversion.
    #[inline(never)]
    fn mul_constant(&self, constant: &[u64]) -> Self {
        let coefficient = |i: usize| element::<Native<Self>>(constant, i);
        let (cpu, first) = (self.cpu(), coefficient(0));
        let len = constant.len() / Self::DEGREE;
        let is_zero = inlined!(|words: &[u64]| words.iter().all(|&word| word == 0));
        if const { Self::DEGREE > 1 } && !is_zero(&constant[len..]) {
            let mut factor = Self::zero(cpu);
            for (i, words) in constant.chunks(len).enumerate() {
                if !is_zero(words) {
                    factor.flat_mut()[i] = Values::enter(cpu, &coefficient(i));
                }
            }
            Value::mul(self, &factor)
        } else if first == ff::Field::ONE {
            *self
        } else if -first == ff::Field::ONE {
            Value::neg(self)
        } else {
            self.scale(&Values::enter(cpu, &first))
        }
    }
}

/// The outputs of a round: a [`Value`], or an array of them.
///
/// # Safety
///
/// `Self` must be laid out as `[Base; LEN]`, and `Pending` as that many outputs of its ring.
pub unsafe trait Values: Copy {
    type Base: Carrier;
    /// What the round's formula returns at one place.
    type Pending;
    const LEN: usize;

    /// See [`Linear::each_coefficient`].
    fn each_index(first: usize, f: &mut impl FnMut(usize));

    /// The coefficients over Fp.
    #[inline(always)]
    fn flat(&self) -> &[Self::Base] {
        // SAFETY: the layout that this trait promises.
        unsafe { core::slice::from_raw_parts(core::ptr::from_ref(self).cast(), Self::LEN) }
    }

    #[inline(always)]
    fn flat_mut(&mut self) -> &mut [Self::Base] {
        // SAFETY: the layout that this trait promises.
        unsafe { core::slice::from_raw_parts_mut(core::ptr::from_mut(self).cast(), Self::LEN) }
    }

    #[inline(always)]
    fn from_flat(mut f: impl FnMut(usize) -> Self::Base) -> Self {
        // SAFETY: the layout that this trait promises, and each slot is written.
        unsafe { build(|i, out| _ = out.write(f(i))) }
    }

    #[inline(always)]
    fn cpu(&self) -> CpuOf<Self> {
        self.flat()[0].token()
    }

    /// Converts from the same elements in words.
    #[inline(always)]
    fn enter<N: Elements<Prime = Native<Self>>>(cpu: CpuOf<Self>, native: &N) -> Self {
        const { assert!(N::Raw::LEN == Self::LEN) };
        // SAFETY: the layout that this trait promises, and a carrier initialises its output.
        unsafe {
            filled(move |out: &mut MaybeUninit<Self>| {
                let slots = core::slice::from_raw_parts_mut(out.as_mut_ptr().cast(), Self::LEN);
                Self::Base::enter_into(cpu, slots, native.primes());
            })
        }
    }

    /// Converts to the same elements in words.
    fn leave<N: Elements<Prime = Native<Self>>>(&self) -> N {
        const { assert!(N::Raw::LEN == Self::LEN) };
        N::from_primes(|i| self.flat()[i].to_native())
    }

    /// Negates the coefficients whose index satisfies `which`, a public condition.
    #[inline(always)]
    fn negate_where(&self, which: impl Fn(usize) -> bool) -> Self {
        // SAFETY: the layout that this trait promises, and both arms initialise their output.
        unsafe {
            build(|i, out: &mut MaybeUninit<Self::Base>| match which(i) {
                true => Carrier::negate_into(out, &self.flat()[i]),
                false => _ = out.write(self.flat()[i]),
            })
        }
    }

    /// `b` if `choice` holds, and otherwise `a`.
    #[inline(always)]
    fn select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mask = mask_of(choice);
        Self::Base::pick_among([a, b], [!mask, mask])
    }

    /// Overwrites a secret in a way that the optimiser keeps.
    fn wipe(&mut self) {
        // SAFETY: a carrier is plain integers, and all of it is ours to write.
        unsafe { zeroize::zeroize_flat_type(core::ptr::from_mut(self)) }
    }
}

pub type CpuOf<V> = <<V as Values>::Base as Carrier>::Cpu;
type Native<V> = <<V as Values>::Base as Carrier>::Native;

// SAFETY: the promises of `ValueLayout` and `RingLayout`.
unsafe impl<V: Value> Values for V {
    type Base = V::Base;
    type Pending = <V::InRound as RingLayout>::Reduced;
    const LEN: usize = V::DEGREE;

    #[inline(always)]
    fn each_index(first: usize, f: &mut impl FnMut(usize)) {
        V::InRound::each_coefficient(first, f);
    }
}

// SAFETY: arrays on both sides.
unsafe impl<V: Value, const N: usize> Values for [V; N] {
    type Base = V::Base;
    type Pending = [<V::InRound as RingLayout>::Reduced; N];
    const LEN: usize = N * V::DEGREE;

    #[inline(always)]
    fn each_index(first: usize, f: &mut impl FnMut(usize)) {
        super::unrolled!(k < N, up to 8 => V::each_index(first + k * V::DEGREE, f));
    }
}
