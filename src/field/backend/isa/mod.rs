//! Vector instruction sets. Kernels are written once over [`Isa`].
//!
//! A set is declared in one place, such as `x86.rs`. The declaration gives a *token*, which is a type whose
//! values prove that the processor has the set, and the set's width, multiplier, instructions on 64-bit lanes
//! and tuning. `instruction_sets!` lists the sets, and both [`Backend`](super::Backend) and the dispatch are
//! generated from that list. Each set has a portable *twin* in `twin.rs`, on which any host can run the same
//! kernels.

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
/// An entry, such as `Ifma "ifma" 4 [Ifma256 1]`, has four parts:
///
/// 1. the name of the token, which is also the name of its variant of `Backend`;
/// 2. the name that is displayed;
/// 3. the length that a list must exceed to be worth this set's lanes;
/// 4. in brackets, optionally, a narrower token for shorter lists, with the length that they must exceed.
///
/// A list that is too short for both tokens is offered to the next entry.
macro_rules! instruction_sets {
    ($($then:ident)::+! { $($arguments:tt)* }) => {
        $($then)::+! {
            $($arguments)*
            /// A residue number system on the 52-bit multiplier of AVX-512 IFMA (feature `simd`).
            Ifma "ifma" 4 [Ifma256 1],
            /// The residue number system of [`Avx2`](Self::Avx2), on the twice as wide registers of AVX-512F
            /// (feature `simd`).
            Avx512 "avx512" 4 [],
            /// A residue number system on AVX2 (feature `simd`).
            // On Zen 3, for fields of 254 to 638 bits, one exponentiation on these lanes takes as long as 2.3
            // to 2.9 on words. So lanes pay only for more than 2 elements.
            Avx2 "avx2" 2 [],
        }
    };
}
pub(crate) use instruction_sets;

/// The measured thresholds and costs of a back end, for the code that chooses between algorithms.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "parallel"), allow(dead_code))]
pub struct Tuning {
    /// The number of terms from which an MSM is faster by buckets than by tables. The first entry is for points
    /// over Fp, and the second for points over an extension.
    pub bucket_threshold: [usize; 2],
    /// The number of points up to which a plain sum is faster one point at a time than by batched affine
    /// additions: over Fp, and over an extension.
    pub sum_threshold: [usize; 2],
    /// The number of points from which their scalar multiplications are fastest by affine steps on lanes: over
    /// Fp, and over an extension.
    pub affine_threshold: [usize; 2],
    /// How many lanes must hold a point for scalar multiplications, subgroup tests or the clearing of cofactors
    /// to be faster on lanes than one point at a time: over Fp, and over an extension.
    pub register_threshold: [usize; 2],
    /// The ratio of the time of an unreduced product to that of a reduction, in a field of 384 bits.
    pub product_price: f64,
    /// The ratio of the time of a conversion, from words or to words, to that of a reduction.
    pub conversion_price: f64,
    /// The ratio of the time of a reduction on words to that of a reduction on this back end.
    pub speed: f64,
}

/// A vector instruction set, whose values are tokens that prove that the processor has it.
///
/// Call its instructions only inside [`run`](Self::run), and inline every function on the way to them. They
/// give the right result anywhere, but elsewhere each one compiles to a call.
///
/// # Safety
///
/// `Lanes` must be laid out as `[i64; WIDTH]`. A value of `Self` must prove that the instructions exist, and
/// must have no size, because elements that hold a token are read and written as plain integers.
pub unsafe trait Isa: Copy + Send + Sync + 'static {
    /// The contents of a register.
    type Lanes: Copy + Send + Sync + 'static;
    /// How residues are multiplied and reduced.
    type Multiplier: Multiply<Self>;
    /// The storage of one element in residues, for the field with the systems `S`.
    type Block<S: ResidueSystems>: Block;
    /// Whether the multiplier takes 52-bit factors and gives their product in two halves. If not, it takes
    /// 32-bit factors and gives the whole product.
    const SPLITS: bool = matches!(multiplier_of::<Self>(), Multiplier::Unsigned52);
    /// How many lanes a register has.
    const WIDTH: usize;
    /// How many registers there are.
    const REGISTERS: usize;
    /// Whether this build can make a token. If not, no code need be compiled for the set.
    const IS_BUILT: bool = true;

    /// Calls `f` out of line, compiled for this instruction set. Mark it `#[inline(always)]`.
    fn run<T>(self, f: impl FnOnce() -> T) -> T;
    /// Like `run`, for a short `f` that should end up inlined. The optimiser simplifies it once and then copies
    /// it into its callers, which compiles several times faster than `#[inline(always)]` all the way down.
    fn run_inline<T>(self, f: impl FnOnce() -> T) -> T {
        self.run(f)
    }

    /// `value` in every lane.
    fn splat(self, value: i64) -> Self::Lanes;
    /// The first value in every even lane, and the second in every odd lane.
    fn splat_pair(self, pair: [i64; 2]) -> Self::Lanes;
    /// Loads the first `WIDTH / 2` of these pairs. Pair i of a register is its lanes 2i and 2i + 1.
    fn load_pairs(self, pairs: [&[u64; 2]; MOST_LANES / 2]) -> Self::Lanes;
    /// The `WIDTH / 2` pairs of `a`, padded with zeros.
    fn pairs(self, a: Self::Lanes) -> [[u64; 2]; MOST_LANES / 2];
    /// Adds lane by lane. Sums and differences wrap modulo 2^64, which does no harm if the final result fits.
    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn sub(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn and(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn or(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn xor(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// Shifts each lane left. The count must be public, and below 64.
    fn shift_left(self, a: Self::Lanes, count: u32) -> Self::Lanes;
    /// Shifts each lane right, filling with zeros.
    fn shift_right(self, a: Self::Lanes, count: u32) -> Self::Lanes;
    /// In each lane, the 64-bit product of the low 32 bits of `a` and of `b`, both taken as signed.
    fn mul_32(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The sum of all lanes, in every lane.
    fn total(self, a: Self::Lanes) -> Self::Lanes;
    /// The lanes in reverse order.
    fn reverse(self, a: Self::Lanes) -> Self::Lanes;
    /// The lower half of the lanes of `a`, and the upper half of those of `b`.
    fn halves(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// Copies the high 32 bits of one lane of `a` into both halves of every lane. The index `lane` must be
    /// public, and below `WIDTH`.
    fn splat_high(self, a: Self::Lanes, lane: u32) -> Self::Lanes;
    /// Returns `a`, but hides its value from the optimiser, which might otherwise turn a secret mask into a
    /// branch.
    fn opaque(self, a: Self::Lanes) -> Self::Lanes;
    /// `sum` plus the low part of the product of `a` and `b`. If the multiplier [splits](Self::SPLITS),
    /// that is the low 52 bits of the product of their low 52 bits. If not, it is all of `mul_32`.
    #[inline(always)]
    fn mul_add_low(self, sum: Self::Lanes, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes {
        self.add(sum, self.mul_32(a, b))
    }
    /// `sum` plus the high part of the product of `a` and `b`: its high 52 bits if the multiplier splits, and
    /// otherwise zero.
    #[inline(always)]
    fn mul_add_high(self, sum: Self::Lanes, _: Self::Lanes, _: Self::Lanes) -> Self::Lanes {
        sum
    }
    /// Shifts each lane right, filling with copies of its sign bit.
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

/// Aligns the caller's stack frame to the size of a vector register, so that spilled registers do not straddle
/// cache lines or pages. The compiler aligns a frame only if it holds a local that needs it, so this declares
/// one.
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

/// Defines methods that forward to the instructions of the same names in `Isa`.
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

    /// Adds a·b to a multi-limb product: the low part to `columns[0]`, and the high part to `columns[1]`.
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

    /// Loads a register from memory, which need not be aligned.
    ///
    /// # Safety
    ///
    /// `lanes` must point to `I::WIDTH` integers.
    #[inline(always)]
    pub unsafe fn load(isa: I, lanes: *const i64) -> Self {
        // SAFETY: our caller guarantees `WIDTH` readable integers, `Isa` requires `Lanes` to be laid out as
        // that many, and the read is unaligned.
        Self(unsafe { lanes.cast::<I::Lanes>().read_unaligned() }, isa)
    }

    /// Stores this register to memory, which need not be aligned.
    ///
    /// # Safety
    ///
    /// `lanes` must have room for `I::WIDTH` integers.
    #[inline(always)]
    pub unsafe fn store(self, lanes: *mut i64) {
        // SAFETY: our caller guarantees room for `WIDTH` integers, `Isa` requires `Lanes` to be laid out as
        // that many, and the write is unaligned.
        unsafe { lanes.cast::<I::Lanes>().write_unaligned(self.0) }
    }

    /// A read that the optimiser neither moves nor merges with another.
    ///
    /// # Safety
    ///
    /// `register` must point to an aligned, initialised `Register`.
    #[inline(always)]
    pub unsafe fn read_volatile(register: *const Self) -> Self {
        // SAFETY: our caller guarantees an aligned, initialised `Register`, so both its fields can be read.
        unsafe { Self((&raw const (*register).0).read_volatile(), (*register).1) }
    }

    /// `f(0)`, `f(1)`, … in the lanes.
    #[inline(always)]
    pub fn from_fn(isa: I, f: impl Fn(usize) -> i64) -> Self {
        let mut lanes = [0; MOST_LANES];
        super::unrolled!(lane < I::WIDTH, up to 8 => lanes[lane] = f(lane));
        // SAFETY: `unrolled!` asserts at compile time that `WIDTH` is at most 8, which is the length of
        // `lanes`.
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
