//! Reduced values between rounds: a `Carrier` is an element of Fp, a [`Value`] is an element of any field of
//! the tower, and `Values` is a value or an array of them.

use core::mem::MaybeUninit;

use subtle::Choice;

use super::{
    BaseRing, Elements, Linear, Picks, Place, Ring, RingLayout, build, element, filled, inlined,
    mask_of, round, update,
};
use crate::field::PrimeField;

/// A reduced element of Fp, in the form of some back end. An element can be made only with a processor token,
/// so its existence proves that the processor can run that back end.
///
/// # Safety
///
/// The methods that take `out` must initialise it. `IS_OWN_RING` may be true only if `InRound` and its
/// `Reduced` are `Self`. All zero bytes must be a valid value of the type, since `wipe` writes them.
#[doc(hidden)]
pub unsafe trait Carrier: Value<Base = Self, InRound: BaseRing> {
    /// A token, which proves that the processor can run this carrier's code.
    type Cpu: Copy + Send + Sync + 'static;
    /// The field Fp in 64-bit words, as users hold it.
    type Native: PrimeField;

    /// The price of an inversion, as the number of squarings in Fp12 that must be compressed to save as much
    /// time. Decompression needs an inversion, so this decides where a power uses compressed squarings. It
    /// never changes a result.
    const INVERSION_PRICE: usize = 16;

    fn token(&self) -> Self::Cpu;
    fn zero_into(cpu: Self::Cpu, out: &mut MaybeUninit<Self>);
    fn one_into(cpu: Self::Cpu, out: &mut MaybeUninit<Self>);
    /// Converts `values` from words into `out`, which must have the same length.
    fn enter_into(cpu: Self::Cpu, out: &mut [MaybeUninit<Self>], values: &[Self::Native]);
    /// Converts this element to words.
    fn to_native(&self) -> Self::Native;
    fn negate_into(out: &mut MaybeUninit<Self>, value: &Self);

    /// Selects one of `entries` in constant time, by reading them all. The mask of the chosen entry must be all
    /// ones, and the other masks zero. If every mask is zero, the result is meaningless.
    fn pick_among<V: Values<Base = Self>, const N: usize>(entries: [&V; N], masks: [u64; N]) -> V;

    /// Whether two entries of a table fit in the room of one, so that a [`scan`](Self::scan) reads half as much.
    const PACKS: bool = false;

    /// Stores `second` in the bits that `first` does not use. It is called only if [`PACKS`](Self::PACKS).
    fn pack<V: Values<Base = Self>>(_first: &mut V, _second: &V) {}

    /// Makes `N` secret look-ups in one table, in constant time, by reading every entry. `entry(i)` is the
    /// table's entry i, and `out[n]` receives the entry that choice n of `picks` names, or its opposite. To
    /// form an opposite, the coefficients over Fp whose index satisfies `is_signed` are negated.
    ///
    /// If `picks` is for a packed table, `entry(i)` instead holds the entries 2i and 2i + 1.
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

    /// Runs one round: evaluates `formula` at every place, which on residues means once for each register, and
    /// then completes the reductions that it asked for.
    fn run_round<V: Values<Base = Self>>(
        cpu: Self::Cpu,
        formula: impl Fn(Place<Self::InRound>) -> V::Pending,
    ) -> V;

    /// Runs a round whose formula reads `value`, and whose results replace it.
    #[inline(always)]
    fn run_update<V: Values<Base = Self>>(
        value: &mut V,
        formula: impl Fn(Place<Self::InRound>, &V) -> V::Pending,
    ) {
        let old = &*value;
        *value = Self::run_round(old.cpu(), inlined!(|place| formula(place, old)));
    }
}

/// The memory layout of a [`Value`], and the types that go with it.
///
/// # Safety
///
/// `Self` must be laid out as `[Base; DEGREE]`, and `InRound` have as many coefficients.
#[doc(hidden)]
pub unsafe trait ValueLayout: Copy + Send + Sync + 'static {
    type Base: Carrier;
    /// The ring that stands for this field inside a round.
    type InRound: RingLayout<Leaf = <Self::Base as ValueLayout>::InRound>;
    /// The degree over the prime field.
    const DEGREE: usize = Self::InRound::COEFFICIENTS;
}

/// Whether the input of an inversion is secret. A public input may be inverted in variable time. The `Secrecy`
/// itself is always public.
///
/// It is passed at run time, and not as a generic parameter, so that the formulas around an inversion are
/// compiled only once.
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
    /// Which of `mul` and `mul_in_place` is the round. The other one calls it and makes a copy, so that the
    /// formula is compiled once. Residues can work in place, and that is how the field of GT is mostly used.
    const MULTIPLIES_IN_PLACE: bool = !Self::Base::IS_OWN_RING && Self::DEGREE >= 12;

    /// The inverse, or zero for zero. It takes constant time unless the value is declared public.
    fn invert_as(&self, secrecy: Secrecy) -> Self;

    /// The inverse of a secret, or zero for zero.
    #[inline(always)]
    fn invert_or_zero(&self) -> Self {
        self.invert_as(Secrecy::Secret)
    }

    /// The Frobenius map a ↦ a^(p^power).
    ///
    /// `table` holds the map's constants in words. Each step of the tower adjoins an x with x^D = n, and the
    /// map multiplies x^j by n^(j(p^power − 1)/D). The table lists those factors for 0 < j < D, step by step
    /// from the bottom of the tower up.
    fn frobenius_with(&self, power: usize, table: &[u64]) -> Self;

    fn zero(cpu: CpuOf<Self>) -> Self {
        // SAFETY: by `ValueLayout`, `Self` is an array of carriers, and by `Carrier`, `zero_into` initialises
        // each.
        unsafe { build(|_, out| Self::Base::zero_into(cpu, out)) }
    }

    fn one(cpu: CpuOf<Self>) -> Self {
        let mut one = Self::zero(cpu);
        // SAFETY: the pointer is to the first coefficient of `one`, which we borrow exclusively. It is viewed
        // as a `MaybeUninit` only for `one_into`, which must leave it initialised.
        let first = unsafe { &mut *one.flat_mut().as_mut_ptr().cast() };
        Self::Base::one_into(cpu, first);
        one
    }

    /// Embeds an element of Fp in this field.
    fn from_base(value: &Self::Base) -> Self {
        let mut element = Self::zero(value.token());
        element.flat_mut()[0] = *value;
        element
    }

    #[inline(never)]
    fn mul(&self, other: &Self) -> Self {
        if const { Self::MULTIPLIES_IN_PLACE } {
            return self.updated(|a| a.mul_in_place(other));
        }
        let a = self;
        round!(|a, other| a.mul_reduced(other))
    }

    #[inline(never)]
    fn mul_in_place(&mut self, other: &Self) {
        if const { !Self::MULTIPLIES_IN_PLACE } {
            return *self = Value::mul(self, other);
        }
        let a = self;
        update!(_place, a, |other| a.mul_reduced(other));
    }

    /// A copy of this value, as `update` leaves it.
    #[inline(always)]
    fn updated(&self, update: impl FnOnce(&mut Self)) -> Self {
        // SAFETY: the closure writes `out` before anything else.
        unsafe { filled(move |out| update(out.write(*self))) }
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

    /// The product with a public constant of this field, given as the words of its coefficients in Montgomery
    /// form. The constants of a tower have mostly zero coefficients, so this converts only the others to the
    /// carrier, and takes shortcuts for a constant in Fp and for ±1.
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
/// `Self` must be laid out as `[Base; LEN]`, and `Pending` as that many outputs of its ring. `each_index` must
/// visit exactly `LEN` consecutive indices.
pub unsafe trait Values: Copy {
    type Base: Carrier;
    /// What a round's formula returns at one place: results whose reduction may still be incomplete.
    type Pending;
    /// The total number of coefficients over Fp.
    const LEN: usize;

    /// Calls `f` with the index of each coefficient over Fp, counting from `first`, in straight-line code. See
    /// [`Linear::each_coefficient`].
    fn each_index(first: usize, f: &mut impl FnMut(usize));

    /// The coefficients over Fp.
    #[inline(always)]
    fn flat(&self) -> &[Self::Base] {
        // SAFETY: `Values` requires `Self` to be laid out as `[Base; LEN]`, and the slice borrows from `self`.
        unsafe { core::slice::from_raw_parts(core::ptr::from_ref(self).cast(), Self::LEN) }
    }

    #[inline(always)]
    fn flat_mut(&mut self) -> &mut [Self::Base] {
        // SAFETY: `Values` requires `Self` to be laid out as `[Base; LEN]`, and `self` is borrowed exclusively.
        unsafe { core::slice::from_raw_parts_mut(core::ptr::from_mut(self).cast(), Self::LEN) }
    }

    #[inline(always)]
    fn from_flat(mut f: impl FnMut(usize) -> Self::Base) -> Self {
        // SAFETY: `Values` requires `Self` to be an array of `Base`, and the closure writes each slot.
        unsafe { build(|i, out| _ = out.write(f(i))) }
    }

    #[inline(always)]
    fn cpu(&self) -> CpuOf<Self> {
        self.flat()[0].token()
    }

    /// Converts `native`, which is in words, to this carrier.
    #[inline(always)]
    fn enter<N: Elements<Prime = Native<Self>>>(cpu: CpuOf<Self>, native: &N) -> Self {
        const { assert!(N::Raw::LEN == Self::LEN) };
        // SAFETY: `Values` requires `Self` to be laid out as `[Base; LEN]`, so `slots` covers exactly `out`.
        // `Carrier` requires `enter_into` to initialise every slot.
        unsafe {
            filled(move |out: &mut MaybeUninit<Self>| {
                let slots = core::slice::from_raw_parts_mut(out.as_mut_ptr().cast(), Self::LEN);
                Self::Base::enter_into(cpu, slots, native.primes());
            })
        }
    }

    /// Converts these values from their carrier to words.
    fn leave<N: Elements<Prime = Native<Self>>>(&self) -> N {
        const { assert!(N::Raw::LEN == Self::LEN) };
        N::from_primes(|i| self.flat()[i].to_native())
    }

    /// Negates the coefficients whose index satisfies `which`, a public condition.
    #[inline(always)]
    fn negate_where(&self, which: impl Fn(usize) -> bool) -> Self {
        // SAFETY: `Values` requires `Self` to be an array of `Base`, and both arms initialise their slot.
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
        // SAFETY: `Self` is an array of carriers, which are `Copy` and for which `Carrier` requires all zeros
        // to be valid. `self` is borrowed exclusively.
        unsafe { zeroize::zeroize_flat_type(core::ptr::from_mut(self)) }
    }
}

/// The processor token of the carrier of `V`.
pub type CpuOf<V> = <<V as Values>::Base as Carrier>::Cpu;
type Native<V> = <<V as Values>::Base as Carrier>::Native;

// SAFETY: by `ValueLayout`, `V` is an array of `DEGREE` carriers and its ring has as many coefficients. By
// `RingLayout`, `Reduced` then holds that many outputs.
unsafe impl<V: Value> Values for V {
    type Base = V::Base;
    type Pending = <V::InRound as RingLayout>::Reduced;
    const LEN: usize = V::DEGREE;

    #[inline(always)]
    fn each_index(first: usize, f: &mut impl FnMut(usize)) {
        V::InRound::each_coefficient(first, f);
    }
}

// SAFETY: `Self` and `Pending` are both arrays of N, without padding, of types with `V::DEGREE` coefficients.
unsafe impl<V: Value, const N: usize> Values for [V; N] {
    type Base = V::Base;
    type Pending = [<V::InRound as RingLayout>::Reduced; N];
    const LEN: usize = N * V::DEGREE;

    #[inline(always)]
    fn each_index(first: usize, f: &mut impl FnMut(usize)) {
        super::unrolled!(k < N, up to 8 => V::each_index(first + k * V::DEGREE, f));
    }
}
