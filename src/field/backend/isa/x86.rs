//! The instruction sets of x86-64: AVX2, AVX-512F and AVX-512 IFMA.

use core::arch::asm;
use core::arch::x86_64::*;

use super::Isa;
use crate::field::backend::residues::{ResidueSystems, Signed32, Unsigned52};
use crate::field::backend::{Backend, MOST_LANES};

/// Defines instructions from intrinsics.
macro_rules! instructions {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> Self::Lanes {
            // SAFETY: a token exists only if `new` detected the features that these intrinsics need, and `self`
            // is one. None of them takes a pointer.
            unsafe { $body }
        }
    )*};
}

/// Defines `run` or `run_inline`: a method that calls its closure from a function compiled with these target
/// features, so that the intrinsics in the closure can be inlined.
macro_rules! runner {
    ($name:ident, $inline:meta, $($feature:tt),+) => {
        #[inline(always)]
        fn $name<T>(self, f: impl FnOnce() -> T) -> T {
            $(#[target_feature(enable = $feature)])+
            #[$inline]
            fn run<T>(f: impl FnOnce() -> T) -> T {
                f()
            }
            // SAFETY: a token exists only if `new` detected these very features, and `self` is one.
            unsafe { run(f) }
        }
    };
}

/// Declares an instruction set. It serves `Backend::$backend`, on processors that have every feature.
macro_rules! instruction_set {
    (
        $(#[$doc:meta])*
        $name:ident {
            backend: $backend:ident,
            features: [$($feature:tt),+],
            multiplier: $multiplier:ident in $block:ident,
            $(tuning: $tuning:expr,)?
            instructions: { $($items:tt)* } $(,)?
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            $(#[cfg(feature = "alloc")]
            pub const TUNING: super::Tuning = $tuning;

            /// Whether the processor has the features, and `SEXTIC_NO_AVX512` does not rule them out.
            pub(crate) fn is_detected() -> bool {
                #[cfg(feature = "std")]
                if <Self as Isa>::WIDTH == 8 && std::env::var_os("SEXTIC_NO_AVX512").is_some() {
                    return false;
                }
                Self::has_features()
            })?

            #[inline]
            fn has_features() -> bool {
                cpufeatures::new!(features, $($feature),+);
                !cfg!(miri) && features::get()
            }

            /// The token, if the processor has the set and its back end is present.
            #[inline]
            pub fn new() -> Option<Self> {
                (Backend::$backend.is_present() && Self::has_features()).then_some(Self(()))
            }
        }

        // SAFETY: `Lanes` is `__m256i` or `__m512i`, which has the size of `WIDTH` integers and holds them in
        // order. The token's field is private, and `new` makes one only after it has detected the features.
        unsafe impl Isa for $name {
            type Multiplier = $multiplier;
            type Block<S: ResidueSystems> = S::$block;
            const IS_BUILT: bool = Backend::$backend.is_built();

            runner!(run, inline(never), $($feature),+);
            runner!(run_inline, inline, $($feature),+);

            $($items)*
        }
    };
}

/// Defines `mul_32` and `opaque` in assembly. `mul_32` avoids its intrinsic, which the compiler may widen to a
/// full 64-bit multiplication that takes three products.
macro_rules! assembly {
    ($module:ident, $features:literal, $lanes:ty, $class:ident) => {
        mod $module {
            use super::*;

            #[target_feature(enable = $features)]
            #[inline]
            pub fn mul_32(a: $lanes, b: $lanes) -> $lanes {
                let product;
                // SAFETY: the function's target feature provides `vpmuldq` at this width, and the instruction
                // touches only the three registers that are named.
                unsafe {
                    asm!("vpmuldq {}, {}, {}", lateout($class) product, in($class) a, in($class) b,
                        options(pure, nomem, nostack, preserves_flags));
                }
                product
            }

            #[target_feature(enable = $features)]
            #[inline]
            pub fn opaque(mut a: $lanes) -> $lanes {
                // SAFETY: the template is only an assembler comment, so nothing runs and `a` keeps its value.
                unsafe { asm!("/* {} */", inout($class) a, options(pure, nomem, nostack, preserves_flags)) };
                a
            }
        }
    };
}
assembly!(ymm, "avx2", __m256i, ymm_reg);
assembly!(zmm, "avx512f", __m512i, zmm_reg);

/// Two words as a register.
#[inline(always)]
fn pair(words: &[u64; 2]) -> __m128i {
    // SAFETY: the reference covers the 16 bytes that are read, and any 16 bytes are a register.
    unsafe {
        core::ptr::from_ref(words)
            .cast::<__m128i>()
            .read_unaligned()
    }
}

/// The items of [`Isa`] that the two 256-bit sets share.
macro_rules! avx2 {
    ($registers:literal) => {
        type Lanes = __m256i;
        const WIDTH: usize = 4;
        const REGISTERS: usize = $registers;

        #[inline(always)]
        fn pairs(self, a: Self::Lanes) -> [[u64; 2]; MOST_LANES / 2] {
            // SAFETY: `self` proves AVX2, which these intrinsics need. Each `__m128i` is two words, and any
            // bits are valid in both types.
            unsafe { core::mem::transmute::<[__m128i; 4], _>([_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a), _mm_setzero_si128(), _mm_setzero_si128()]) }
        }

        instructions! {
            fn load_pairs(pairs: [&[u64; 2]; MOST_LANES / 2]) { _mm256_set_m128i(pair(pairs[1]), pair(pairs[0])) }
            fn xor(a: __m256i, b: __m256i) { _mm256_xor_si256(a, b) }
            fn swap(a: __m256i) { _mm256_shuffle_epi32::<0x4e>(a) }
            fn interleave(a: __m256i, b: __m256i) { _mm256_unpacklo_epi64(a, b) }
            fn interleave_high(a: __m256i, b: __m256i) { _mm256_unpackhi_epi64(a, b) }
            fn even_pairs(a: __m256i, b: __m256i) { _mm256_permute2x128_si256::<0x20>(a, b) }
            fn odd_pairs(a: __m256i, b: __m256i) { _mm256_permute2x128_si256::<0x31>(a, b) }
            fn splat(value: i64) { _mm256_set1_epi64x(value) }
            fn splat_pair(pair: [i64; 2]) { _mm256_broadcastsi128_si256(_mm_set_epi64x(pair[1], pair[0])) }
            fn reverse(a: __m256i) { _mm256_permute4x64_epi64::<0x1b>(a) }
            fn halves(a: __m256i, b: __m256i) { _mm256_blend_epi32::<0xf0>(a, b) }
            fn splat_high(a: __m256i, lane: u32) { _mm256_permutevar8x32_epi32(a, ymm::opaque(_mm256_set1_epi32(2 * lane as i32 + 1))) }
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

/// The items of [`Isa`] that the two 512-bit sets share.
macro_rules! avx512 {
    () => {
        type Lanes = __m512i;
        const WIDTH: usize = 8;
        const REGISTERS: usize = 32;

        #[inline(always)]
        fn pairs(self, a: Self::Lanes) -> [[u64; 2]; MOST_LANES / 2] {
            // SAFETY: `self` proves AVX-512F, which these intrinsics need. Each `__m128i` is two words, and any
            // bits are valid in both types.
            unsafe { core::mem::transmute::<[__m128i; 4], _>([
                _mm512_castsi512_si128(a),
                _mm512_extracti32x4_epi32::<1>(a),
                _mm512_extracti32x4_epi32::<2>(a),
                _mm512_extracti32x4_epi32::<3>(a),
            ]) }
        }

        instructions! {
            fn load_pairs(pairs: [&[u64; 2]; MOST_LANES / 2]) {
                let low = _mm256_set_m128i(pair(pairs[1]), pair(pairs[0]));
                let three = _mm512_inserti32x4::<2>(_mm512_castsi256_si512(low), pair(pairs[2]));
                _mm512_inserti32x4::<3>(three, pair(pairs[3]))
            }
            fn xor(a: __m512i, b: __m512i) { _mm512_xor_si512(a, b) }
            fn shift_right_signed(a: __m512i, count: u32) { _mm512_sra_epi64(a, _mm_cvtsi32_si128(count as i32)) }
            fn swap(a: __m512i) { _mm512_shuffle_epi32::<0x4e>(a) }
            fn interleave(a: __m512i, b: __m512i) { _mm512_unpacklo_epi64(a, b) }
            fn interleave_high(a: __m512i, b: __m512i) { _mm512_unpackhi_epi64(a, b) }
            fn even_pairs(a: __m512i, b: __m512i) { zmm::opaque(_mm512_shuffle_i64x2::<0x88>(a, b)) }
            fn odd_pairs(a: __m512i, b: __m512i) { zmm::opaque(_mm512_shuffle_i64x2::<0xdd>(a, b)) }
            fn splat(value: i64) { _mm512_set1_epi64(value) }
            fn splat_pair(pair: [i64; 2]) { _mm512_broadcast_i32x4(_mm_set_epi64x(pair[1], pair[0])) }
            fn reverse(a: __m512i) { _mm512_permutexvar_epi64(_mm512_set_epi64(0, 1, 2, 3, 4, 5, 6, 7), a) }
            fn halves(a: __m512i, b: __m512i) { zmm::opaque(_mm512_shuffle_i64x2::<0xe4>(a, b)) }
            fn splat_high(a: __m512i, lane: u32) { _mm512_permutexvar_epi32(zmm::opaque(_mm512_set1_epi32(2 * lane as i32 + 1)), a) }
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

instruction_set! {
    /// AVX2.
    Avx2 {
        backend: Avx2,
        features: ["avx2"],
        multiplier: Signed32 in SignedBy4,
        tuning: super::Tuning {
            bucket_threshold: [24, 16],
            sum_threshold: [256, 64],
            affine_threshold: [48, 32],
            register_threshold: [4, usize::MAX],
            product_price: 0.15,
            conversion_price: 3.0,
            speed: 0.8,
        },
        instructions: { avx2!(16); },
    }
}

instruction_set! {
    /// AVX-512F.
    Avx512 {
        backend: Avx512,
        features: ["avx2", "avx512f"],
        multiplier: Signed32 in SignedBy8,
        tuning: super::Tuning {
            bucket_threshold: [18, 10],
            sum_threshold: [96, 32],
            affine_threshold: [96, 24],
            register_threshold: [6, 6],
            product_price: 0.16,
            conversion_price: 4.0,
            speed: 1.4,
        },
        instructions: { avx512!(); },
    }
}

instruction_set! {
    /// AVX-512F with IFMA.
    Ifma {
        backend: Ifma,
        features: ["avx2", "avx512f", "avx512ifma"],
        multiplier: Unsigned52 in UnsignedBy8,
        tuning: super::Tuning {
            bucket_threshold: [16, 10],
            sum_threshold: [56, 24],
            affine_threshold: [160, 40],
            register_threshold: [5, 6],
            product_price: 0.3,
            conversion_price: 5.0,
            speed: 2.7,
        },
        instructions: {
            avx512!();
            instructions! {
                fn mul_add_low(sum: __m512i, a: __m512i, b: __m512i) { _mm512_madd52lo_epu64(sum, a, b) }
                fn mul_add_high(sum: __m512i, a: __m512i, b: __m512i) { _mm512_madd52hi_epu64(sum, a, b) }
            }
        },
    }
}

#[cfg(any(optimised, feature = "__internals"))]
instruction_set! {
    /// IFMA on 256 bits, which only the lanes of short lists use.
    Ifma256 {
        backend: Ifma,
        features: ["avx512ifma", "avx512vl"],
        multiplier: Unsigned52 in UnsignedBy8,
        instructions: {
            avx2!(32);
            instructions! {
                fn mul_add_low(sum: __m256i, a: __m256i, b: __m256i) { _mm256_madd52lo_epu64(sum, a, b) }
                fn mul_add_high(sum: __m256i, a: __m256i, b: __m256i) { _mm256_madd52hi_epu64(sum, a, b) }
            }
        },
    }
}
