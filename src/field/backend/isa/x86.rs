//! AVX2, AVX-512F and AVX-512 IFMA.

use core::arch::asm;
use core::arch::x86_64::*;

use super::{Isa, Isa52};
use crate::field::backend::{Backend, Cpu};

/// Defines instructions from intrinsics.
macro_rules! instructions {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> Self::Lanes {
            // SAFETY: `self` proves that the instruction exists, and it touches only registers.
            unsafe { $body }
        }
    )*};
}

/// Defines a method that calls its argument from a function with these features.
macro_rules! runner {
    ($name:ident, $inline:meta, $features:literal) => {
        #[inline(always)]
        fn $name<T>(self, f: impl FnOnce() -> T) -> T {
            #[target_feature(enable = $features)]
            #[$inline]
            fn run<T>(f: impl FnOnce() -> T) -> T {
                f()
            }
            // SAFETY: `self` proves the features.
            unsafe { run(f) }
        }
    };
}

/// Defines a token, for the processors that can run `Backend::$backend`.
macro_rules! token {
    ($(#[$doc:meta])* $name:ident, $backend:ident, $features:literal, { $($items:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            /// The token, if the processor and `SEXTIC_NO_AVX512` allow it.
            #[inline]
            pub fn new() -> Option<Self> {
                Backend::$backend.is_present().then_some(Self(()))
            }
        }

        impl Cpu for $name {}

        // SAFETY: a vector type is its lanes, and only `new` makes a token.
        unsafe impl Isa for $name {
            const IS_BUILT: bool = Backend::$backend.is_built();

            runner!(run, inline(never), $features);
            runner!(run_inline, inline, $features);

            $($items)*
        }
    };
}

/// Defines `mul_32` and `opaque` in assembly. The compiler may widen the intrinsic for the first to
/// three products.
macro_rules! assembly {
    ($module:ident, $features:literal, $lanes:ty, $class:ident) => {
        mod $module {
            use super::*;

            #[target_feature(enable = $features)]
            #[inline]
            pub fn mul_32(a: $lanes, b: $lanes) -> $lanes {
                let product;
                // SAFETY: one instruction of this set, on registers.
                unsafe {
                    asm!("vpmuldq {}, {}, {}", lateout($class) product, in($class) a, in($class) b,
                        options(pure, nomem, nostack, preserves_flags));
                }
                product
            }

            #[target_feature(enable = $features)]
            #[inline]
            pub fn opaque(mut a: $lanes) -> $lanes {
                // SAFETY: the block holds no instruction.
                unsafe { asm!("/* {} */", inout($class) a, options(pure, nomem, nostack, preserves_flags)) };
                a
            }
        }
    };
}
assembly!(ymm, "avx2", __m256i, ymm_reg);
assembly!(zmm, "avx512f", __m512i, zmm_reg);

/// The items of [`Isa`] that the two 256-bit sets share.
macro_rules! avx2 {
    ($registers:literal) => {
        type Lanes = __m256i;
        const WIDTH: usize = 4;
        const REGISTERS: usize = $registers;

        instructions! {
            fn splat(value: i64) { _mm256_set1_epi64x(value) }
            fn splat_pair(pair: [i64; 2]) { _mm256_broadcastsi128_si256(_mm_set_epi64x(pair[1], pair[0])) }
            fn reverse(a: __m256i) { _mm256_permute4x64_epi64::<0x1b>(a) }
            fn add(a: __m256i, b: __m256i) { _mm256_add_epi64(a, b) }
            fn sub(a: __m256i, b: __m256i) { _mm256_sub_epi64(a, b) }
            fn and(a: __m256i, b: __m256i) { _mm256_and_si256(a, b) }
            fn or(a: __m256i, b: __m256i) { _mm256_or_si256(a, b) }
            fn shift_left(a: __m256i, count: u32) { _mm256_sll_epi64(a, _mm_cvtsi32_si128(count as i32)) }
            fn shift_right(a: __m256i, count: u32) { _mm256_srl_epi64(a, _mm_cvtsi32_si128(count as i32)) }
            fn mul_32(a: __m256i, b: __m256i) { ymm::mul_32(a, b) }
            fn opaque(a: __m256i) { ymm::opaque(a) }
            fn total(a: __m256i) {
                let pairs = _mm256_add_epi64(a, _mm256_shuffle_epi32::<0x4e>(a));
                _mm256_add_epi64(pairs, _mm256_permute2x128_si256::<1>(pairs, pairs))
            }
        }
    };
}

token!(
    /// AVX2.
    Avx2, Avx2, "avx2", { avx2!(16); }
);
#[cfg(any(optimised, feature = "__internals"))]
token!(
    /// IFMA on 256 bits, for short lists.
    Ifma256, Ifma, "avx512ifma,avx512vl", { avx2!(32); }
);

/// The items of [`Isa`] that the two 512-bit sets share.
macro_rules! avx512 {
    () => {
        type Lanes = __m512i;
        const WIDTH: usize = 8;
        const REGISTERS: usize = 32;

        instructions! {
            fn splat(value: i64) { _mm512_set1_epi64(value) }
            fn splat_pair(pair: [i64; 2]) { _mm512_broadcast_i32x4(_mm_set_epi64x(pair[1], pair[0])) }
            fn reverse(a: __m512i) { _mm512_permutexvar_epi64(_mm512_set_epi64(0, 1, 2, 3, 4, 5, 6, 7), a) }
            fn add(a: __m512i, b: __m512i) { _mm512_add_epi64(a, b) }
            fn sub(a: __m512i, b: __m512i) { _mm512_sub_epi64(a, b) }
            fn and(a: __m512i, b: __m512i) { _mm512_and_si512(a, b) }
            fn or(a: __m512i, b: __m512i) { _mm512_or_si512(a, b) }
            fn shift_left(a: __m512i, count: u32) { _mm512_sll_epi64(a, _mm_cvtsi32_si128(count as i32)) }
            fn shift_right(a: __m512i, count: u32) { _mm512_srl_epi64(a, _mm_cvtsi32_si128(count as i32)) }
            fn mul_32(a: __m512i, b: __m512i) { zmm::mul_32(a, b) }
            fn opaque(a: __m512i) { zmm::opaque(a) }
            fn total(a: __m512i) {
                let pairs = _mm512_add_epi64(a, _mm512_shuffle_epi32::<0x4e>(a));
                let fours = _mm512_add_epi64(pairs, _mm512_shuffle_i64x2::<0xb1>(pairs, pairs));
                _mm512_add_epi64(fours, _mm512_shuffle_i64x2::<0x4e>(fours, fours))
            }
        }
    };
}

token!(
    /// AVX-512F.
    Avx512, Avx512, "avx512f", { avx512!(); }
);
token!(
    /// AVX-512F with IFMA.
    Ifma, Ifma, "avx512f,avx512ifma", { avx512!(); }
);

impl Isa52 for Ifma {
    instructions! {
        fn mul_add_low(sum: __m512i, a: __m512i, b: __m512i) { _mm512_madd52lo_epu64(sum, a, b) }
        fn mul_add_high(sum: __m512i, a: __m512i, b: __m512i) { _mm512_madd52hi_epu64(sum, a, b) }
        fn shift_right_signed(a: __m512i, count: u32) { _mm512_sra_epi64(a, _mm_cvtsi32_si128(count as i32)) }
        fn swap(a: __m512i) { _mm512_shuffle_epi32::<0x4e>(a) }
        fn interleave(a: __m512i, b: __m512i) { _mm512_unpacklo_epi64(a, b) }
        fn even_pairs(a: __m512i, b: __m512i) { zmm::opaque(_mm512_shuffle_i64x2::<0x88>(a, b)) }
        fn odd_pairs(a: __m512i, b: __m512i) { zmm::opaque(_mm512_shuffle_i64x2::<0xdd>(a, b)) }
    }
}

#[cfg(any(optimised, feature = "__internals"))]
impl Isa52 for Ifma256 {
    instructions! {
        fn mul_add_low(sum: __m256i, a: __m256i, b: __m256i) { _mm256_madd52lo_epu64(sum, a, b) }
        fn mul_add_high(sum: __m256i, a: __m256i, b: __m256i) { _mm256_madd52hi_epu64(sum, a, b) }
        fn shift_right_signed(a: __m256i, count: u32) { _mm256_sra_epi64(a, _mm_cvtsi32_si128(count as i32)) }
        fn swap(a: __m256i) { _mm256_shuffle_epi32::<0x4e>(a) }
        fn interleave(a: __m256i, b: __m256i) { _mm256_unpacklo_epi64(a, b) }
        fn even_pairs(a: __m256i, b: __m256i) { _mm256_permute2x128_si256::<0x20>(a, b) }
        fn odd_pairs(a: __m256i, b: __m256i) { _mm256_permute2x128_si256::<0x31>(a, b) }
    }
}
