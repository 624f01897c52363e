//! Vector instruction sets. Kernels are written once over [`Isa`].
//!
//! A set is declared in one place, such as `x86.rs`: a token that proves the processor has it, its width,
//! its multiplier, its instructions on 64-bit lanes and its tuning. `instruction_sets!` lists the sets, and
//! that list alone yields [`Backend`](super::Backend) and the dispatch. Each set has a portable twin in
//! `twin.rs`, on which any host runs the same kernels.

use core::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use sextic_bounds::Multiplier;

use super::MOST_LANES;
use super::residues::{Block, Multiply, ResidueSystems};

#[cfg(feature = "__internals")]
pub mod twin;
#[cfg(vectors)]
mod x86;

#[cfg(vectors)]
pub use x86::*;

/// Calls the macro `$then` with its arguments, followed by every instruction set from the fastest down.
///
/// An entry has the name of the token, which is also that of its `Backend`; the name that is displayed;
/// and the length that a list must exceed to be worth this set's lanes. Shorter lists go to the narrower
/// token in brackets, if there is one, and then down the list.
macro_rules! instruction_sets {
    ($($then:ident)::+! { $($arguments:tt)* }) => {
        $($then)::+! {
            $($arguments)*
            /// A residue number system on the 52-bit multiplier of AVX-512 IFMA (feature `simd`).
            Ifma "ifma" 4 [Ifma256 1],
            /// The residues of [`Avx2`](Self::Avx2) on AVX-512F, twice as wide (feature `simd`).
            Avx512 "avx512" 4 [],
            /// A residue number system on AVX2 (feature `simd`).
            // On Zen 3, from 254 to 638 bits, a power on these lanes costs 2.3 to 2.9 powers on words.
            Avx2 "avx2" 2 [],
        }
    };
}
pub(crate) use instruction_sets;

/// What was measured of a back end, for the code that chooses between algorithms.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "parallel"), allow(dead_code))]
pub struct Tuning {
    /// From how many terms on an MSM is faster by buckets than by tables: over Fp, and over an extension.
    pub bucket_threshold: [usize; 2],
    /// Up to how many points a plain sum is faster one by one than by affine additions, over the same fields.
    pub sum_threshold: [usize; 2],
    /// From how many points on their multiples are faster with a point in each lane than one by one.
    pub each_threshold: usize,
    /// How many points a register needs for their subgroup tests, or the clearing of their cofactors, to be
    /// faster on lanes: over Fp, and over an extension.
    pub register_threshold: [usize; 2],
    /// The time of an unreduced product in a field of 384 bits, where a reduction takes 1.
    pub product_price: f64,
    /// The time of a conversion from words or to words, in that unit.
    pub conversion_price: f64,
    /// How many reductions fit in the time of one on words.
    pub speed: f64,
}

/// An instruction set. Call its instructions only inside [`run`](Self::run), and inline everything
/// on the way to them: they are otherwise right, but each is a call.
///
/// # Safety
///
/// `Lanes` must be laid out as `[i64; WIDTH]`. A value of `Self` must prove that the instructions
/// exist.
pub unsafe trait Isa: Copy + Send + Sync + 'static {
    /// The contents of a register.
    type Lanes: Copy + Send + Sync + 'static;
    /// How residues are multiplied and reduced.
    type Multiplier: Multiply<Self>;
    /// The room that an element takes in residues.
    type Block<S: ResidueSystems>: Block;
    /// Whether a product comes in two halves of 52 bits, and not whole from factors of 32.
    const SPLITS: bool = matches!(multiplier_of::<Self>(), Multiplier::Unsigned52);
    /// How many lanes a register has.
    const WIDTH: usize;
    /// How many registers there are.
    const REGISTERS: usize;
    /// Whether this build can make a token. If not, no code need be compiled for the set.
    const IS_BUILT: bool = true;

    /// Calls `f` out of line, compiled for this instruction set. Mark it `#[inline(always)]`.
    fn run<T>(self, f: impl FnOnce() -> T) -> T;
    /// The same for a short `f`, which the optimiser simplifies once and then copies into its callers.
    /// That compiles several times faster than `#[inline(always)]` all the way down.
    fn run_inline<T>(self, f: impl FnOnce() -> T) -> T {
        self.run(f)
    }

    fn splat(self, value: i64) -> Self::Lanes;
    /// The two values in turn.
    fn splat_pair(self, pair: [i64; 2]) -> Self::Lanes;
    /// The first `WIDTH / 2` of these pairs. Pair i is the lanes 2i and 2i + 1.
    fn load_pairs(self, pairs: [&[u64; 2]; MOST_LANES / 2]) -> Self::Lanes;
    /// The pairs of `a`, followed by zeros.
    fn pairs(self, a: Self::Lanes) -> [[u64; 2]; MOST_LANES / 2];
    /// Sums and differences wrap, which does no harm if the last one fits.
    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn sub(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn and(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn or(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn xor(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The count is public, and below 64.
    fn shift_left(self, a: Self::Lanes, count: u32) -> Self::Lanes;
    /// Zeros come in.
    fn shift_right(self, a: Self::Lanes, count: u32) -> Self::Lanes;
    /// The product of the low 32 bits of each, both signed.
    fn mul_32(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The sum of all lanes, in every lane.
    fn total(self, a: Self::Lanes) -> Self::Lanes;
    /// The lanes from the last to the first.
    fn reverse(self, a: Self::Lanes) -> Self::Lanes;
    /// The lower half of the lanes of `a`, and the upper half of those of `b`.
    fn halves(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The high 32 bits of one lane, in both halves of every lane. Its index is public, and below `WIDTH`.
    fn splat_high(self, a: Self::Lanes, lane: u32) -> Self::Lanes;
    /// The same lanes, of which the optimiser knows nothing. A mask needs this.
    fn opaque(self, a: Self::Lanes) -> Self::Lanes;
    /// `sum` plus the low part of the product of `a` and `b`. If the multiplier [splits](Self::SPLITS),
    /// that is the low 52 bits of the product of their low 52 bits. If not, it is all of `mul_32`.
    #[inline(always)]
    fn mul_add_low(self, sum: Self::Lanes, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes {
        self.add(sum, self.mul_32(a, b))
    }
    /// `sum` plus the rest of that product: its high 52 bits, or nothing.
    #[inline(always)]
    fn mul_add_high(self, sum: Self::Lanes, _: Self::Lanes, _: Self::Lanes) -> Self::Lanes {
        sum
    }
    /// Copies of the sign come in.
    #[inline(always)]
    fn shift_right_signed(self, a: Self::Lanes, count: u32) -> Self::Lanes {
        let sign = self.shift_right(self.splat(i64::MIN), count);
        self.sub(self.xor(self.shift_right(a, count), sign), sign)
    }
    /// Exchanges the lanes of each pair.
    fn swap(self, a: Self::Lanes) -> Self::Lanes;
    /// In each pair, the first lane of `a` and then the first of `b`.
    fn interleave(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// In each pair, the second lane of `a` and then the second of `b`.
    fn interleave_high(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The even-numbered pairs of `a`, and then those of `b`.
    fn even_pairs(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The odd-numbered pairs of `a`, and then those of `b`.
    fn odd_pairs(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
}

/// The kind of multiplier that a set has.
pub const fn multiplier_of<I: Isa>() -> Multiplier {
    <I::Multiplier as Multiply<I>>::KIND
}

/// Aligns the caller's stack frame for registers. The compiler does that only for a local that it can
/// see. It would otherwise spill registers across cache lines, and even pages.
#[inline(always)]
pub fn align_frame<I: Isa>(_: I) {
    core::hint::black_box(&mut core::mem::MaybeUninit::<I::Lanes>::uninit());
}

/// A register with its token, so that instructions read as operators and methods.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Register<I: Isa>(I::Lanes, I);

macro_rules! operators {
    ($($name:ident $method:ident $instruction:ident),*) => {$(
        impl<I: Isa> $name for Register<I> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.1.$instruction(self.0, other.0), self.1)
            }
        }
    )*};
}
operators!(Add add add, Sub sub sub, BitAnd bitand and, BitOr bitor or, BitXor bitxor xor);

/// Methods that are the instructions of the same names.
macro_rules! instructions {
    ($($name:ident($($register:ident),* $(; $count:ident)?),)*) => {$(
        #[inline(always)]
        pub fn $name(self $(, $register: Self)* $(, $count: u32)?) -> Self {
            Self(self.1.$name(self.0 $(, $register.0)* $(, $count)?), self.1)
        }
    )*};
}

#[cfg_attr(not(optimised), allow(dead_code, reason = "lanes use some alone"))]
impl<I: Isa> Register<I> {
    instructions! {
        shift_left(; count),
        shift_right(; count),
        mul_32(other),
        total(),
        reverse(),
        halves(other),
        splat_high(; lane),
        opaque(),
        mul_add_low(a, b),
        mul_add_high(a, b),
        shift_right_signed(; count),
        swap(),
        interleave(other),
        interleave_high(other),
        even_pairs(other),
        odd_pairs(other),
    }

    /// Adds a·b to the first two columns of a long product: its low part, and the rest.
    #[inline(always)]
    pub fn mul_add_columns(columns: &mut [Self], a: Self, b: Self) {
        columns[0] = columns[0].mul_add_low(a, b);
        columns[1] = columns[1].mul_add_high(a, b);
    }

    #[inline(always)]
    pub fn load_pairs(isa: I, pairs: [&[u64; 2]; MOST_LANES / 2]) -> Self {
        Self(isa.load_pairs(pairs), isa)
    }

    #[inline(always)]
    pub fn pairs(self) -> [[u64; 2]; MOST_LANES / 2] {
        self.1.pairs(self.0)
    }

    #[inline(always)]
    pub fn splat(isa: I, value: i64) -> Self {
        Self(isa.splat(value), isa)
    }

    #[inline(always)]
    pub fn splat_pair(isa: I, pair: [i64; 2]) -> Self {
        Self(isa.splat_pair(pair), isa)
    }

    /// # Safety
    ///
    /// `lanes` must point to `I::WIDTH` integers.
    #[inline(always)]
    pub unsafe fn load(isa: I, lanes: *const i64) -> Self {
        // SAFETY: the caller's promise, and the layout that `Isa` promises.
        Self(unsafe { lanes.cast::<I::Lanes>().read_unaligned() }, isa)
    }

    /// # Safety
    ///
    /// `lanes` must have room for `I::WIDTH` integers.
    #[inline(always)]
    pub unsafe fn store(self, lanes: *mut i64) {
        // SAFETY: the caller's promise, and the layout that `Isa` promises.
        unsafe { lanes.cast::<I::Lanes>().write_unaligned(self.0) }
    }

    /// A read that the optimiser neither moves nor merges with another.
    ///
    /// # Safety
    ///
    /// `register` must point to a value.
    #[inline(always)]
    pub unsafe fn read_volatile(register: *const Self) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self((&raw const (*register).0).read_volatile(), (*register).1) }
    }

    /// `f(0)`, `f(1)`, … in the lanes.
    #[inline(always)]
    pub fn from_fn(isa: I, f: impl Fn(usize) -> i64) -> Self {
        let mut lanes = [0; MOST_LANES];
        super::unrolled!(lane < I::WIDTH, up to 8 => lanes[lane] = f(lane));
        // SAFETY: the width is at most that of the array, as the line above asserts.
        unsafe { Self::load(isa, lanes.as_ptr()) }
    }

    #[inline(always)]
    pub fn isa(self) -> I {
        self.1
    }

    /// `value` in every lane of another register.
    #[inline(always)]
    pub fn constant(self, value: i64) -> Self {
        Self::splat(self.1, value)
    }
}
