//! The residue carrier: one element of Fp, spread over vector registers.
//!
//! [`residue_system`](sextic_bounds) has the mathematics. A round runs its formula on one
//! register of each input at a time ([`slice`]), and then one kernel reduces all its outputs
//! ([`reduce_32`] or [`reduce_52`], by the multiplier).

mod convert;
mod multiplier;
mod reduce_32;
mod reduce_52;
mod scan;
mod slice;

use core::marker::PhantomData;
use core::mem::MaybeUninit;

pub use multiplier::Multiply;
use multiplier::Primes;
#[cfg(any(vectors, feature = "__internals"))]
pub use multiplier::{Signed32, Unsigned52};
use sextic_bounds::{Base, Multiplier, Row, Sums, System};
use slice::{Place, Slice};

use super::isa::{Isa, Register, align_frame, multiplier_of};
use super::{
    Carrier, Elements, Picks, Secrecy, Value, ValueLayout, Values, filled, inlined, unrolled,
};
use crate::field::PrimeField;

/// The residue systems of a prime field, as the generator declares them.
pub trait ResidueSystems: 'static {
    type Native: PrimeField;
    /// One for each [`Multiplier`], in its order.
    const SYSTEMS: [System<'static>; 2];
    /// The sums for which the generator has checked them.
    const SUMS: Sums;

    /// The `Block`s of the first system in registers of four lanes and of eight, and of the second.
    type SignedBy4: Block;
    type SignedBy8: Block;
    type UnsignedBy8: Block;

    /// The field in limbs, or in words if no limbs hold its sums.
    type Limbs: Carrier<Cpu = super::AnyCpu, Native = Self::Native>;
    /// The same for the sums in G1 alone.
    type PointLimbs: Carrier<Cpu = super::AnyCpu, Native = Self::Native>;
    /// The sums for which the generator has checked those two.
    const LIMB_SUMS: [Sums; 2];
}

/// A table as the generator writes it: little-endian bytes, which compile far faster than integers.
#[repr(C, align(64))]
pub struct TableBytes<const N: usize>(pub [u8; N]);

impl<const N: usize> TableBytes<N> {
    /// The entries. Every processor that runs residues is little-endian.
    pub const fn entries(&self) -> &[i64] {
        // SAFETY: the bytes are aligned, and any eight are an integer.
        unsafe { core::slice::from_raw_parts(self.0.as_ptr().cast(), N / 8) }
    }
}

/// Whether the field has a system for this multiplier. Without an optimiser none has: every
/// instruction would be a call, and words are faster.
pub const fn suits<S: ResidueSystems>(multiplier: Multiplier) -> bool {
    cfg!(optimised) && S::SYSTEMS[multiplier as usize].primes > 0
}

/// Room for the residues of one element.
///
/// # Safety
///
/// It must consist of integers alone.
pub unsafe trait Block: Copy + Send + Sync + 'static {}

/// A `Block` of `REGISTERS` registers of four lanes.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct By4<const REGISTERS: usize>([[i64; 4]; REGISTERS]);
/// The same with eight lanes.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct By8<const REGISTERS: usize>([[i64; 8]; REGISTERS]);

// SAFETY: an array of integers, which fills whole multiples of its alignment.
unsafe impl<const REGISTERS: usize> Block for By4<REGISTERS> {}
// SAFETY: as above.
unsafe impl<const REGISTERS: usize> Block for By8<REGISTERS> {}

/// A reduced element of the field with the systems `S`, on the instruction set `I`.
#[repr(C)]
pub struct Residues<S: ResidueSystems, I: Isa>(I::Block<S>, I, PhantomData<fn() -> S>);

impl<S: ResidueSystems, I: Isa> Clone for Residues<S, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: ResidueSystems, I: Isa> Copy for Residues<S, I> {}

impl<S: ResidueSystems, I: Isa> Residues<S, I> {
    /// The system. Every unchecked access rests on these assertions.
    ///
    /// Constants are evaluated even under `if const { false }`, so none may fail for a field that has
    /// no system. Its elements then have no lanes.
    pub const SYSTEM: &'static System<'static> = &{
        let system = S::SYSTEMS[multiplier_of::<I>() as usize];
        let digits = system.digits(S::Native::BITS);
        assert!(size_of::<Self>() == 8 * I::WIDTH * system.registers(I::WIDTH));
        assert!(system.table.len() == system.start(Row::Entry(digits), Base::A));
        system
    };
    /// A base fills whole registers, or on the unsigned multiplier whole pairs of lanes.
    const UNIT: usize = match multiplier_of::<I>() {
        Multiplier::Signed32 => I::WIDTH,
        Multiplier::Unsigned52 => 2,
    };
    /// The lane at which base B starts.
    const LANES: usize = Self::SYSTEM.primes.next_multiple_of(Self::UNIT);
    /// How many registers an element takes.
    const REGISTERS: usize = Self::SYSTEM.registers(I::WIDTH);
    /// See [`System::shares_register`].
    const SHARES_REGISTER: bool = Self::SYSTEM.shares_register(I::WIDTH);

    /// The lane of an element that holds its residue modulo one prime.
    ///
    /// Base A comes first, and then base B. If the two share a register, that is the last one of A, whose
    /// upper half has the last residues of B.
    #[inline(always)]
    pub const fn lane_of(base: Base, prime: usize) -> usize {
        match base {
            Base::A => prime,
            Base::B if Self::SHARES_REGISTER && prime + I::WIDTH >= Self::LANES => {
                prime + I::WIDTH / 2
            }
            Base::B => Self::LANES + prime,
        }
    }

    /// All the lanes: see [`lane_of`](Self::lane_of). Those that hold no residue mean nothing.
    pub fn lanes(&self) -> &[i64] {
        // SAFETY: a block is that many integers.
        unsafe {
            core::slice::from_raw_parts(
                core::ptr::from_ref(self).cast(),
                Self::REGISTERS * I::WIDTH,
            )
        }
    }

    /// The element with these [`lanes`](Self::lanes), which is meaningless unless they are reduced.
    pub fn from_lanes(_: I, mut lane: impl FnMut(usize) -> i64) -> Self {
        // SAFETY: a block is integers alone, each is written, and the token has no size.
        unsafe { super::build(|i, out| _ = out.write(lane(i))) }
    }

    /// Where a row of the table has its entry for a lane of an element.
    #[inline(always)]
    fn column(lane: usize) -> usize {
        let gap = const { Self::SYSTEM.lanes() - Self::LANES };
        if lane < Self::LANES { lane } else { lane + gap }
    }

    /// The primes of one register.
    ///
    /// # Safety
    ///
    /// `table` must be that of the system, and `register` below [`REGISTERS`](Self::REGISTERS).
    #[inline(always)]
    unsafe fn primes(isa: I, table: *const i64, register: usize) -> Primes<I> {
        let (stride, width) = const { (Self::SYSTEM.stride(), Self::SYSTEM.width) };
        // SAFETY: a row has a whole register for each one of an element.
        unsafe {
            Primes::new(
                isa,
                table.add(Self::column(register * I::WIDTH)),
                stride,
                width,
            )
        }
    }

    /// Runs `formula` on each register, parks its sums in `out`, and reduces them.
    ///
    /// # Safety
    ///
    /// `out` must be writable. `formula` may read it, if it keeps no reference.
    #[inline(always)]
    unsafe fn round_into<V: Values<Base = Self>>(
        isa: I,
        out: *mut V,
        formula: &impl Fn(Place<I>) -> V::Pending,
    ) {
        let values = out.cast::<Self>();
        isa.run(
            #[inline(always)]
            move || {
                align_frame(isa);
                for index in 0..Self::REGISTERS {
                    // SAFETY: the register exists, and `Values` promises a sum for each element.
                    unsafe {
                        let (primes, lane) = (
                            Self::primes(isa, Self::SYSTEM.table.as_ptr(), index),
                            index * I::WIDTH,
                        );
                        let sums = &formula(Place { primes, lane });
                        let sums = core::ptr::from_ref(sums).cast::<slice::Wide<I>>();
                        let park = &mut inlined!(|i| {
                            let parked = I::Multiplier::park(*sums.add(i), primes);
                            parked.store(values.add(i).cast::<i64>().add(lane));
                        });
                        V::each_index(0, park);
                    }
                }
            },
        );
        // SAFETY: every register is parked.
        unsafe { I::Multiplier::reduce(isa, values, V::LEN) }
    }

    /// Writes `register(lane)` at each lane that starts a register of `out`.
    #[inline(always)]
    fn fill<V: Values<Base = Self>>(
        isa: I,
        out: &mut MaybeUninit<V>,
        register: impl Fn(usize) -> Register<I>,
    ) {
        isa.run(
            #[inline(always)]
            move || {
                for lane in (0..Self::REGISTERS * V::LEN).map(|i| i * I::WIDTH) {
                    // SAFETY: the register lies inside `out`.
                    unsafe { register(lane).store(out.as_mut_ptr().cast::<i64>().add(lane)) }
                }
            },
        );
    }
}

// SAFETY: one coefficient.
unsafe impl<S: ResidueSystems, I: Isa> ValueLayout for Residues<S, I> {
    type Base = Self;
    type InRound = Slice<I>;
}

impl<S: ResidueSystems, I: Isa> Value for Residues<S, I> {
    fn invert_as(&self, secrecy: Secrecy) -> Self {
        let inverse = self.to_native().raw().invert_as(secrecy);
        Self::enter(self.1, &S::Native::of_raw(inverse))
    }

    fn frobenius_with(&self, _: usize, _: &[u64]) -> Self {
        *self
    }
}

// SAFETY: every method writes all the registers of its output.
unsafe impl<S: ResidueSystems, I: Isa> Carrier for Residues<S, I> {
    type Cpu = I;
    type Native = S::Native;
    /// An inversion runs on words, so it is the dearer the faster the vectors are.
    const INVERSION_PRICE: usize = match multiplier_of::<I>() {
        Multiplier::Signed32 => 4 * I::WIDTH,
        Multiplier::Unsigned52 => 60,
    };

    #[inline(always)]
    fn token(&self) -> I {
        self.1
    }

    fn zero_into(isa: I, out: &mut MaybeUninit<Self>) {
        Self::fill(isa, out, inlined!(move |_| Register::splat(isa, 0)));
    }

    fn one_into(isa: I, out: &mut MaybeUninit<Self>) {
        let row = &Self::SYSTEM.table[Self::SYSTEM.start(Row::One, Base::A)..];
        out.write(Self::from_lanes(isa, |lane| row[Self::column(lane)]));
    }

    fn enter_into(isa: I, out: &mut [MaybeUninit<Self>], values: &[S::Native]) {
        convert::enter(isa, out, values);
    }

    fn to_native(&self) -> S::Native {
        convert::leave(self)
    }

    #[inline(always)]
    fn negate_into(out: &mut MaybeUninit<Self>, value: &Self) {
        let isa = value.1;
        Self::fill(
            isa,
            out,
            inlined!(move |lane| {
                // SAFETY: `value` has the lanes of the output.
                Register::splat(isa, 0)
                    - unsafe { Register::load(isa, value.lanes().as_ptr().add(lane)) }
            }),
        );
    }

    #[inline(always)]
    fn pick_among<V: Values<Base = Self>, const N: usize>(entries: [&V; N], masks: [u64; N]) -> V {
        let isa = entries[0].cpu();
        let pick = inlined!(move |lane| {
            let mut picked = Register::splat(isa, 0);
            unrolled!(i < N, up to 8 => {
                let entry = core::ptr::from_ref(entries[i]).cast::<i64>();
                // SAFETY: an entry has the lanes of the output.
                let entry = unsafe { Register::load(isa, entry.add(lane)) };
                picked = picked | (entry & Register::splat(isa, masks[i] as i64).opaque());
            });
            picked
        });
        // SAFETY: every register is written.
        unsafe { filled(move |out| Self::fill(isa, out, pick)) }
    }

    #[inline(always)]
    fn scan<'a, V: Values<Base = Self> + 'a, const N: usize>(
        out: [&mut V; N],
        entry: impl Fn(usize) -> &'a V,
        picks: &Picks<N>,
        is_signed: impl Fn(usize) -> bool,
    ) {
        scan::scan(out, entry, picks, is_signed);
    }

    #[inline(always)]
    fn part_at(&self, place: Place<I>) -> Slice<I> {
        let lanes = &self.lanes()[place.lane..][..I::WIDTH];
        // SAFETY: those are the lanes of one register.
        let register = unsafe { Register::load(self.1, lanes.as_ptr()) };
        Slice::new(register, place)
    }

    #[inline(always)]
    fn run_round<V: Values<Base = Self>>(isa: I, formula: impl Fn(Place<I>) -> V::Pending) -> V {
        // SAFETY: a round writes all its output.
        unsafe {
            filled(|out: &mut MaybeUninit<V>| Self::round_into(isa, out.as_mut_ptr(), &formula))
        }
    }

    /// A formula reads one register of `value`, which is then overwritten and never read again.
    #[inline(always)]
    fn run_update<V: Values<Base = Self>>(
        value: &mut V,
        formula: impl Fn(Place<I>, &V) -> V::Pending,
    ) {
        let (isa, value) = (value.cpu(), core::ptr::from_mut(value));
        // SAFETY: `value` stays initialised, and each reference to it ends before the next write.
        unsafe { Self::round_into(isa, value, &inlined!(move |place| formula(place, &*value))) }
    }
}
