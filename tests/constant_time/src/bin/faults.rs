//! One of each fault that `kernels.awk` must find. This program is read, and never run.
#![cfg(target_arch = "x86_64")]
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hint::black_box;

use sextic::__internals::isa::{Avx2, Avx512, Ifma, Isa};

/// A helper that lacks `#[inline(always)]`.
#[inline(never)]
fn not_inlined<I: Isa>(isa: I, a: I::Lanes) -> I::Lanes {
    isa.add(isa.mul_32(a, a), a)
}

macro_rules! faults {
    ($isa:ident, |$a:ident| $($fault:expr),+) => {$(
        black_box($isa.run(#[inline(always)] || {
            let $a = black_box($isa.splat(0));
            // SAFETY: the token proves AVX-512F, and the lanes are 0, an index within the table.
            unsafe { $fault }
        }));
    )+};
}

fn leaks<I: Isa<Lanes = __m512i>>(isa: I) {
    let mut table = [0i64; 8];
    let table = black_box(table.as_mut_ptr());
    faults!(
        isa,
        |a| _mm_cvtsi128_si64(_mm512_castsi512_si128(isa.mul_32(a, a))),
        _mm256_testz_si256(_mm512_castsi512_si256(a), black_box(_mm256_setzero_si256())),
        _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(a, a), black_box(a)),
        _mm512_i64gather_epi64::<8>(a, table),
        _mm512_i64scatter_epi64::<8>(table, a, a)
    );
}

fn main() {
    if let Some(isa) = Avx2::new() {
        black_box(isa.run(|| not_inlined(isa, black_box(isa.splat(1)))));
    }
    if let Some(isa) = Avx512::new() {
        black_box(not_inlined(isa, isa.splat(black_box(1))));
        leaks(isa);
    }
    if let Some(isa) = Ifma::new() {
        leaks(isa);
    }
}
