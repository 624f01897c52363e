//! The residue carrier: one element of Fp in a residue number system, spread over vector registers.
//!
//! An element is an integer, held by its residues modulo 2t small primes, one in each lane. The primes form two
//! *bases*, A and B, of t each. The product M of base A is the Montgomery radix.
//! [`residue_system`](sextic_bounds) has the mathematics.
//!
//! Sums and products work lane by lane, so a round runs its formula on one register of each input at a time
//! ([`register`]). It *parks* each unreduced result, which means storing it in that register of the output. Only
//! the reduction mixes lanes: at the end one kernel reduces all the outputs in place ([`reduce_32`] or
//! [`reduce_52`], depending on the multiplier).

mod convert;
mod multiplier;
mod reduce_32;
mod reduce_52;
mod register;
mod scan;

use core::marker::PhantomData;
use core::mem::MaybeUninit;

pub use multiplier::Multiply;
use multiplier::Primes;
#[cfg(any(vectors, feature = "__internals"))]
pub use multiplier::{Signed32, Unsigned52};
use register::{Place, ResidueRegister};
use sextic_bounds::{Base, Multiplier, Row, Sums, System};

use super::isa::{Isa, Register, align_frame, multiplier_of};
use super::{
    Carrier, Elements, Picks, Secrecy, Value, ValueLayout, Values, filled, inlined, unrolled,
};
use crate::field::PrimeField;

/// The residue systems of a prime field, as the generator declares them.
pub trait ResidueSystems: 'static {
    type Native: PrimeField;
    /// The system for each [`Multiplier`], in the order of that enum's variants.
    const SYSTEMS: [System<'static>; 2];
    /// The largest sums for which the generator has proved that both systems cannot overflow.
    const SUMS: Sums;

    /// The storage of an element for the signed multiplier, in registers of four lanes.
    type SignedBy4: Block;
    /// The storage of an element for the signed multiplier, in registers of eight lanes.
    type SignedBy8: Block;
    /// The storage of an element for the unsigned multiplier, in registers of eight lanes.
    type UnsignedBy8: Block;

    /// The field's carrier in limbs, or in words if no shape of limbs can hold the sums of its formulas.
    type Limbs: Carrier<Cpu = super::AnyCpu, Native = Self::Native>;
    /// The carrier in limbs for formulas in G1 alone. Their sums are smaller, which may save a limb.
    type PointLimbs: Carrier<Cpu = super::AnyCpu, Native = Self::Native>;
    /// The largest sums for which the generator has checked `Limbs` and `PointLimbs`.
    const LIMB_SUMS: [Sums; 2];
}

/// A table as the generator writes it: little-endian bytes, which compile far faster than integers.
#[repr(C, align(64))]
pub struct TableBytes<const N: usize>(pub [u8; N]);

impl<const N: usize> TableBytes<N> {
    /// The entries. Every processor that runs residues is little-endian.
    pub const fn entries(&self) -> &[i64] {
        // SAFETY: the struct is aligned to 64 bytes, N / 8 integers fit in its N bytes, and any eight bytes are
        // a valid `i64`.
        unsafe { core::slice::from_raw_parts(self.0.as_ptr().cast(), N / 8) }
    }
}

/// Whether the field can run on residues with this multiplier. It never can in an unoptimised build, where
/// every vector instruction would be a call and words are faster.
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
/// A `Block` of `REGISTERS` registers of eight lanes.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct By8<const REGISTERS: usize>([[i64; 8]; REGISTERS]);

// SAFETY: the struct is an array of `i64`. A register's 32 bytes equal its alignment, so it has no padding.
unsafe impl<const REGISTERS: usize> Block for By4<REGISTERS> {}
// SAFETY: the struct is an array of `i64`. A register's 64 bytes equal its alignment, so it has no padding.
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
    /// The residue system for the multiplier of `I`. Evaluating it asserts the size of an element and the
    /// length of the table, on which every unchecked access in this module relies.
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
    /// Each base is padded to a multiple of this many lanes: a register on the signed multiplier, and a pair on
    /// the unsigned one.
    const UNIT: usize = match multiplier_of::<I>() {
        Multiplier::Signed32 => I::WIDTH,
        Multiplier::Unsigned52 => 2,
    };
    /// The padded length of a base, and so the lane at which base B starts.
    const LANES: usize = Self::SYSTEM.primes.next_multiple_of(Self::UNIT);
    /// How many registers an element takes.
    const REGISTERS: usize = Self::SYSTEM.registers(I::WIDTH);
    /// Whether the last residues of both bases share one register: see [`System::shares_register`].
    const SHARES_REGISTER: bool = Self::SYSTEM.shares_register(I::WIDTH);

    /// The lane of an element that holds its residue modulo one prime.
    ///
    /// Base A comes first, and then base B. If the two share a register, it is the last register of A, whose
    /// upper half holds the last residues of B. On the signed multiplier, with t = 6 and four lanes:
    ///
    /// ```text
    /// | A0 A1 A2 A3 | A4 A5 B4 B5 | B0 B1 B2 B3 |
    /// ```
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

    /// All the lanes of this element, in the order of [`lane_of`](Self::lane_of). The contents of padding lanes
    /// are meaningless.
    pub fn lanes(&self) -> &[i64] {
        // SAFETY: a `Block` consists of integers, and `SYSTEM` asserts that `Self` has the size of `REGISTERS`
        // registers of `WIDTH` lanes.
        unsafe {
            core::slice::from_raw_parts(
                core::ptr::from_ref(self).cast(),
                Self::REGISTERS * I::WIDTH,
            )
        }
    }

    /// The element with these [`lanes`](Self::lanes), which is meaningless unless they are reduced.
    pub fn from_lanes(_: I, mut lane: impl FnMut(usize) -> i64) -> Self {
        // SAFETY: `Self` is a `Block`, which consists of integers, and a token of no size. So it is an array of
        // `i64`, and the closure writes each entry.
        unsafe { super::build(|i, out| _ = out.write(lane(i))) }
    }

    /// The column of the table that belongs to a lane of an element. The two differ in base B, because the
    /// table may pad base A further than an element does.
    #[inline(always)]
    fn column(lane: usize) -> usize {
        let gap = const { Self::SYSTEM.lanes() - Self::LANES };
        if lane < Self::LANES { lane } else { lane + gap }
    }

    /// The table's constants for the primes in one register of an element.
    ///
    /// # Safety
    ///
    /// `table` must point to the start of the system's table, and `register` must be below
    /// [`REGISTERS`](Self::REGISTERS).
    #[inline(always)]
    unsafe fn primes(isa: I, table: *const i64, register: usize) -> Primes<I> {
        let (stride, width) = const { (Self::SYSTEM.stride(), Self::SYSTEM.width) };
        // SAFETY: our caller guarantees the system's static table and a register that exists. A row is padded
        // at least as far as an element is, so it has `WIDTH` entries from that register's column on.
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
    /// `out` must be valid for writes of a `V`. `formula` may read it, but must keep no reference to it after
    /// returning.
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
                    // SAFETY: the table is the system's, and `index` is below `REGISTERS`. By `Values`, the
                    // formula returns `V::LEN` wide sums and `out` holds as many elements, and `each_index`
                    // stays below that. Our caller guarantees that `out` is writable.
                    unsafe {
                        let (primes, lane) = (
                            Self::primes(isa, Self::SYSTEM.table.as_ptr(), index),
                            index * I::WIDTH,
                        );
                        let sums = &formula(Place { primes, lane });
                        let sums = core::ptr::from_ref(sums).cast::<register::Wide<I>>();
                        let park = &mut inlined!(|i| {
                            let parked = I::Multiplier::park(*sums.add(i), primes);
                            parked.store(values.add(i).cast::<i64>().add(lane));
                        });
                        V::each_index(0, park);
                    }
                }
            },
        );
        // SAFETY: `values` points to `V::LEN` elements, and the loop has written every register of each.
        unsafe { I::Multiplier::reduce(isa, values, V::LEN) }
    }

    /// Initialises `out` register by register. `register` is given the index of a register's first lane,
    /// counted from the start of `out`, and returns its contents.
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
                    // SAFETY: `out` is `V::LEN` elements of `REGISTERS` registers each, and `lane` starts one
                    // of those.
                    unsafe { register(lane).store(out.as_mut_ptr().cast::<i64>().add(lane)) }
                }
            },
        );
    }
}

// SAFETY: `Self` is its own `Base`, and `ResidueRegister` has one coefficient, so `DEGREE` is 1.
unsafe impl<S: ResidueSystems, I: Isa> ValueLayout for Residues<S, I> {
    type Base = Self;
    type InRound = ResidueRegister<I>;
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
    /// An inversion runs on words, so its relative price rises with the speed of the vector instructions.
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
                // SAFETY: `fill` passes the first lane of a register of `out`, and `value` has the same type,
                // so that register lies inside it.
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
                // SAFETY: `fill` passes the first lane of a register of a `V`, and each entry is a `V`.
                let entry = unsafe { Register::load(isa, entry.add(lane)) };
                picked = picked | (entry & Register::splat(isa, masks[i] as i64).opaque());
            });
            picked
        });
        // SAFETY: `fill` writes every register of `out`, and so initialises it.
        unsafe { filled(move |out| Self::fill(isa, out, pick)) }
    }

    /// The signed multiplier reads only the low half of a lane.
    const PACKS: bool = !I::SPLITS;

    fn pack<V: Values<Base = Self>>(first: &mut V, second: &V) {
        for (first, second) in first.flat_mut().iter_mut().zip(second.flat()) {
            let (low, high) = (first.lanes(), second.lanes());
            *first = Self::from_lanes(first.1, |i| low[i] & 0xffff_ffff | high[i] << 32);
        }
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
    fn part_at(&self, place: Place<I>) -> ResidueRegister<I> {
        let lanes = &self.lanes()[place.lane..][..I::WIDTH];
        // SAFETY: the slice above has exactly `WIDTH` integers, which is what `load` reads.
        let register = unsafe { Register::load(self.1, lanes.as_ptr()) };
        ResidueRegister::new(register, place)
    }

    #[inline(always)]
    fn run_round<V: Values<Base = Self>>(isa: I, formula: impl Fn(Place<I>) -> V::Pending) -> V {
        // SAFETY: `out` is writable and `formula` cannot refer to it. `round_into` writes every register of
        // every element, so it initialises `out`.
        unsafe {
            filled(|out: &mut MaybeUninit<V>| Self::round_into(isa, out.as_mut_ptr(), &formula))
        }
    }

    /// Runs the round in place. At each place the formula reads only that register of `value`, so its result
    /// can overwrite the register without affecting later places.
    #[inline(always)]
    fn run_update<V: Values<Base = Self>>(
        value: &mut V,
        formula: impl Fn(Place<I>, &V) -> V::Pending,
    ) {
        let (isa, value) = (value.cpu(), core::ptr::from_mut(value));
        // SAFETY: `value` comes from an exclusive borrow, and holds valid integers throughout. The shared
        // reference that `formula` gets ends when it returns, before `round_into` writes.
        unsafe { Self::round_into(isa, value, &inlined!(move |place| formula(place, &*value))) }
    }
}
