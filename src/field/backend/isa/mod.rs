//! Vector instruction sets. Kernels are written once over [`Isa`].
//!
//! Each set is a token that proves the processor has it, a width, and a few instructions on 64-bit
//! lanes. Each has a [`model`] in plain Rust, on which any host runs the same kernels.

use core::ops::{Add, BitAnd, BitOr, Sub};

use super::{Cpu, MOST_LANES};

#[cfg(feature = "__internals")]
pub mod model;
#[cfg(vectors)]
mod x86;

#[cfg(all(vectors, any(optimised, feature = "__internals")))]
pub use x86::Ifma256;
#[cfg(vectors)]
pub use x86::{Avx2, Avx512, Ifma};

/// An instruction set. Call its instructions only inside [`run`](Self::run), and inline everything
/// on the way to them: they are otherwise right, but each is a call.
///
/// # Safety
///
/// `Lanes` must be laid out as `[i64; WIDTH]`. A value of `Self` must prove that the instructions
/// exist.
pub unsafe trait Isa: Cpu {
    /// The contents of a register.
    type Lanes: Copy + Send + Sync + 'static;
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
    /// Sums and differences wrap, which does no harm if the last one fits.
    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn sub(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn and(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn or(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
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
    /// The same lanes, of which the optimiser knows nothing. A mask needs this.
    fn opaque(self, a: Self::Lanes) -> Self::Lanes;
}

/// An instruction set with the unsigned 52-bit multiplier of AVX-512 IFMA.
pub trait Isa52: Isa {
    /// `sum` plus the low 52 bits of the product of the low 52 bits of `a` and `b`.
    fn mul_add_low(self, sum: Self::Lanes, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// `sum` plus the high 52 bits of that product.
    fn mul_add_high(self, sum: Self::Lanes, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// Copies of the sign come in.
    fn shift_right_signed(self, a: Self::Lanes, count: u32) -> Self::Lanes;
    /// Exchanges the lanes of each pair. Pair i is the lanes 2i and 2i + 1.
    fn swap(self, a: Self::Lanes) -> Self::Lanes;
    /// In each pair, the first lane of `a` and then the first of `b`.
    fn interleave(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The even-numbered pairs of `a`, and then those of `b`.
    fn even_pairs(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The odd-numbered pairs of `a`, and then those of `b`.
    fn odd_pairs(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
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
operators!(Add add add, Sub sub sub, BitAnd bitand and, BitOr bitor or);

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
        opaque(),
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
    pub fn lanes(&self) -> &[i64] {
        // SAFETY: the layout that `Isa` promises.
        unsafe { core::slice::from_raw_parts(core::ptr::from_ref(&self.0).cast(), I::WIDTH) }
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

impl<I: Isa52> Register<I> {
    instructions! {
        mul_add_low(a, b),
        mul_add_high(a, b),
        shift_right_signed(; count),
        swap(),
        interleave(other),
        even_pairs(other),
        odd_pairs(other),
    }
}
