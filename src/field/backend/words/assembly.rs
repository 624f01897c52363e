//! The kernels on words in assembly. `build/adx.rs` or `build/aarch64/` generates them as macros, and
//! `build/assembly.rs` says what each computes.
//!
//! They exist for 2 to [`REGISTER_WORDS`] words. Other sizes, and reductions by a modulus with no spare bit, run
//! the portable algorithms with [`Assembly::rows`] as their inner loop.

use core::mem::MaybeUninit;

use super::portable::{Rows, Wide};
use crate::field::backend::Backend;
use crate::field::modulus::Montgomery;

include!(concat!(env!("OUT_DIR"), "/kernels.rs"));

/// Proof that the processor has the instructions of the kernels: on x86-64, BMI2 and ADX.
#[derive(Clone, Copy)]
pub struct Assembly(());

/// Whether there are kernels for integers of this many words.
pub const fn in_registers(words: usize) -> bool {
    words >= 2 && words <= REGISTER_WORDS
}

/// Whether the kernels for modular sums, products and reductions apply. They need a size that has kernels, and a
/// modulus with a spare bit.
pub const fn fits<const N: usize>(constants: &Montgomery<N>) -> bool {
    in_registers(N) && constants.has_spare_bit()
}

/// Whether [`Assembly::square`] applies to a modulus that [`fits`]. The square that includes its reduction may
/// need a second spare bit.
pub const fn squares<const N: usize>(constants: &Montgomery<N>) -> bool {
    N > FUSED_WORDS || constants.bits as usize + SQUARE_SPARE_BITS <= 64 * N
}

/// Whether the kernels for squares may take and leave integers below 2p, and not only below p.
pub const fn squares_loosely<const N: usize>(constants: &Montgomery<N>) -> bool {
    in_registers(N) && N <= FUSED_WORDS && constants.bits as usize + 3 <= 64 * N
}

impl Assembly {
    /// Returns the proof if the kernels are already known to be usable, at the cost of one load.
    ///
    /// It never queries the processor, since the mere presence of that call would make every kernel save its
    /// arguments. On x86-64 the first kernel of a process may therefore get `None`. It then runs its portable
    /// twin, which calls `ask`, so later kernels find the answer.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        Backend::ASSEMBLY.is_known_usable().then_some(Self(()))
    }

    /// Queries the processor, unless that has been done, so that `detect` knows the answer.
    #[inline(always)]
    pub fn ask() {
        if cfg!(target_arch = "x86_64") {
            Backend::ASSEMBLY.is_usable();
        }
    }

    /// The inner loop for the portable algorithms. Only x86-64 has one in assembly: aarch64 has a single carry
    /// flag, and there the compiler's code is as good.
    #[inline(always)]
    pub fn rows(self) -> impl Rows {
        #[cfg(target_arch = "x86_64")]
        return self;
        #[cfg(not(target_arch = "x86_64"))]
        super::AnyCpu
    }
}

/// The long kernels whose code does not depend on the modulus, so that all moduli of one size share them. Each
/// computes what its namesake in `kernels.rs` does.
///
/// Their callers must promise that [`fits`] holds, that `out` is valid for writes, and that the factors are valid
/// for reads. `out` may be a factor.
impl Assembly {
    #[inline(never)]
    pub unsafe fn reduce_product<const N: usize>(
        self,
        out: *mut [u64; N],
        wide: &Wide<N>,
        constants: &Montgomery<N>,
    ) {
        // SAFETY: `self` proves that the processor has the instructions, and the caller promises that this size
        // has a kernel and that `out` is writable. The kernel writes N words there, and otherwise reads only
        // `wide` and `constants`.
        unsafe { reduce_product_kernel!(N, out, wide, constants) }
    }

    #[inline(never)]
    pub unsafe fn mul<const N: usize>(
        self,
        out: *mut [u64; N],
        a: *const [u64; N],
        b: *const [u64; N],
        constants: &Montgomery<N>,
    ) {
        // SAFETY: `self` proves that the processor has the instructions. The caller promises that this size has
        // kernels, that `a` and `b` are readable and that `out` is writable. `mul_wide_kernel!` writes all 2N + 1
        // words of `wide` before they are read.
        unsafe {
            if const { N <= FUSED_WORDS } {
                mul_kernel!(N, out, a, b, constants);
            } else {
                let mut wide = MaybeUninit::<Wide<N>>::uninit();
                mul_wide_kernel!(N, wide.as_mut_ptr(), a, b);
                self.reduce_product(out, wide.assume_init_ref(), constants);
            }
        }
    }

    #[inline(never)]
    pub unsafe fn square<const N: usize>(
        self,
        out: *mut [u64; N],
        a: *const [u64; N],
        constants: &Montgomery<N>,
    ) {
        // SAFETY: `self` proves that the processor has the instructions. The caller promises that this size has
        // kernels, that `a` is readable and that `out` is writable. `square_wide_kernel!` writes all 2N + 1 words
        // of `wide` before they are read.
        unsafe {
            if const { N <= FUSED_WORDS } {
                square_kernel!(N, out, a, constants);
            } else {
                let mut wide = MaybeUninit::<Wide<N>>::uninit();
                square_wide_kernel!(N, wide.as_mut_ptr(), a);
                self.reduce_product(out, wide.assume_init_ref(), constants);
            }
        }
    }
}
