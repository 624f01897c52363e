//! The x86-64 back end: `pclmulqdq` for F_2^M, and AVX2 for F_3^M.

#![allow(unsafe_code)]
#![allow(clippy::needless_range_loop, reason = "indices are degrees")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::blocks::{self, Block, Words};
use super::trits::{self, Lane, Planes, TernaryModulus};

cpufeatures::new!(has_clmul, "pclmulqdq", "ssse3");
cpufeatures::new!(has_avx2, "avx2", "bmi1");

/// Proof that the CPU has PCLMULQDQ and SSSE3.
#[derive(Clone, Copy)]
pub struct Clmul(());

impl Clmul {
    #[inline]
    pub fn detect() -> Option<Self> {
        has_clmul::get().then_some(Self(()))
    }

    #[inline]
    pub fn mul<const M: usize, const K: usize, const N: usize>(
        self,
        a: &Words<N>,
        b: &Words<N>,
    ) -> Words<N> {
        // SAFETY: `self` proves the features.
        unsafe { karatsuba::<M, K, N>(a, b) }
    }

    #[inline]
    pub fn square<const M: usize, const K: usize, const N: usize>(
        self,
        a: &Words<N>,
        n: usize,
    ) -> Words<N> {
        // SAFETY: `self` proves the features.
        unsafe { square::<M, K, N>(a, n) }
    }

    #[inline]
    pub fn sqrt<const M: usize, const K: usize, const N: usize>(
        self,
        a: &Words<N>,
        n: usize,
    ) -> Words<N> {
        // SAFETY: `self` proves the features.
        unsafe { sqrt::<M, K, N>(a, n) }
    }
}

/// A block in an SSE register. Only the three kernels that [`Clmul`] guards make one.
#[derive(Clone, Copy)]
struct Xmm(__m128i);

impl Block for Xmm {
    #[inline(always)]
    fn load(words: [u64; 2]) -> Self {
        // SAFETY: both types are 16 bytes, and any bytes are valid for either.
        Self(unsafe { transmute::<[u64; 2], __m128i>(words) })
    }

    #[inline(always)]
    fn store(self) -> [u64; 2] {
        // SAFETY: both types are 16 bytes, and any bytes are valid for either.
        unsafe { transmute::<__m128i, [u64; 2]>(self.0) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: an `Xmm` exists only under `Clmul`.
        Self(unsafe { _mm_xor_si128(self.0, other.0) })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: an `Xmm` exists only under `Clmul`.
        Self(unsafe { _mm_and_si128(self.0, other.0) })
    }

    #[inline(always)]
    fn funnel(self, high: Self, shift: usize) -> Self {
        // SAFETY: an `Xmm` exists only under `Clmul`.
        unsafe {
            let middle = _mm_alignr_epi8::<8>(high.0, self.0);
            let (low, high) = if shift < 64 {
                (self.0, middle)
            } else {
                (middle, high.0)
            };
            let bits = (shift % 64) as i32;
            // A shift by 64 gives zero.
            Self(_mm_xor_si128(
                _mm_srl_epi64(low, _mm_cvtsi32_si128(bits)),
                _mm_sll_epi64(high, _mm_cvtsi32_si128(64 - bits)),
            ))
        }
    }

    #[inline(always)]
    fn spread(self) -> [Self; 2] {
        // SAFETY: an `Xmm` exists only under `Clmul`.
        unsafe {
            [
                Self(_mm_clmulepi64_si128::<0x00>(self.0, self.0)),
                Self(_mm_clmulepi64_si128::<0x11>(self.0, self.0)),
            ]
        }
    }

    #[inline(always)]
    fn unzip(self, high: Self) -> [Self; 2] {
        // SAFETY: an `Xmm` exists only under `Clmul`.
        unsafe {
            // A nibble's even bits go to bits 0 and 1 of its byte, and its odd bits to 4 and 5.
            let table = Self::load([0x1312_0302_1110_0100, 0x3332_2322_3130_2120]).0;
            let nibble = _mm_set1_epi8(15);
            let (mut even, mut odd) = ([self.0, high.0], [self.0, high.0]);
            for i in 0..2 {
                let low = _mm_shuffle_epi8(table, _mm_and_si128(even[i], nibble));
                let high = _mm_and_si128(_mm_srli_epi16::<4>(even[i]), nibble);
                let high = _mm_shuffle_epi8(_mm_slli_epi16::<2>(table), high);
                let sorted = _mm_or_si128(low, high);
                // Multiplying by (1, 16) joins the nibbles of two bytes.
                let join = _mm_set1_epi16(0x1001);
                even[i] = _mm_maddubs_epi16(_mm_and_si128(sorted, nibble), join);
                odd[i] =
                    _mm_maddubs_epi16(_mm_and_si128(_mm_srli_epi16::<4>(sorted), nibble), join);
            }
            [
                Self(_mm_packus_epi16(even[0], even[1])),
                Self(_mm_packus_epi16(odd[0], odd[1])),
            ]
        }
    }
}

#[inline(always)]
fn xor3(a: [Xmm; 3], b: [Xmm; 3]) -> [Xmm; 3] {
    [a[0].xor(b[0]), a[1].xor(b[1]), a[2].xor(b[2])]
}

/// Karatsuba's three word products for two blocks. The operand is a, b, and (a₀ + a₁, b₀ + b₁).
#[inline]
#[target_feature(enable = "pclmulqdq,ssse3")]
fn products([a, b, sums]: [Xmm; 3]) -> [Xmm; 3] {
    [
        Xmm(_mm_clmulepi64_si128::<0x00>(a.0, b.0)),
        Xmm(_mm_clmulepi64_si128::<0x11>(a.0, b.0)),
        Xmm(_mm_clmulepi64_si128::<0x01>(sums.0, sums.0)),
    ]
}

/// a·b in 3N(N + 1)/2 word products: Karatsuba within each block, and across blocks
/// aᵢbⱼ + aⱼbᵢ = (aᵢ + aⱼ)(bᵢ + bⱼ) + aᵢbᵢ + aⱼbⱼ.
#[target_feature(enable = "pclmulqdq,ssse3")]
fn karatsuba<const M: usize, const K: usize, const N: usize>(
    a: &Words<N>,
    b: &Words<N>,
) -> Words<N> {
    let zero = blocks::zero::<Xmm>();
    let mut operands = [[zero; 3]; N];
    for i in 0..N {
        let (a, b) = (Xmm::load(a[i]), Xmm::load(b[i]));
        let sums = _mm_xor_si128(_mm_unpacklo_epi64(a.0, b.0), _mm_unpackhi_epi64(a.0, b.0));
        operands[i] = [a, b, Xmm(sums)];
    }

    // Column k takes aᵢbᵢ for i ≤ k < i + N: a prefix of those products, or all the others.
    let mut columns = [[[zero; 3]; N]; 2];
    let mut prefix = [zero; 3];
    for i in 0..N {
        prefix = xor3(prefix, products(operands[i]));
        columns[0][i] = prefix;
    }
    for i in 0..N {
        columns[1][i] = xor3(columns[0][i], prefix);
    }
    let columns = columns.as_flattened_mut();
    for i in 0..N {
        for j in 0..N {
            if i < j {
                columns[i + j] = xor3(columns[i + j], products(xor3(operands[i], operands[j])));
            }
        }
    }

    let mut c = [[zero; N]; 2];
    let (mut last_high, mut last_middle) = (zero, zero);
    for k in 0..2 * N {
        let [low, high, sum] = columns[k];
        let middle = sum.xor(low).xor(high);
        c[k / N][k % N] = low.xor(last_high).xor(last_middle.funnel(middle, 64));
        (last_high, last_middle) = (high, middle);
    }
    blocks::store(&blocks::reduce::<Xmm, M, K, N>(&c))
}

#[target_feature(enable = "pclmulqdq,ssse3")]
fn square<const M: usize, const K: usize, const N: usize>(a: &Words<N>, n: usize) -> Words<N> {
    blocks::square::<Xmm, M, K, N>(a, n)
}

#[target_feature(enable = "pclmulqdq,ssse3")]
fn sqrt<const M: usize, const K: usize, const N: usize>(a: &Words<N>, n: usize) -> Words<N> {
    blocks::sqrt::<Xmm, M, K, N>(a, n)
}

/// Proof that the CPU has AVX2 and BMI1.
#[derive(Clone, Copy)]
pub struct Avx2(());

/// A lane in an AVX register. Only the product that [`Avx2`] guards makes one.
#[derive(Clone, Copy)]
struct Ymm(__m256i);

impl Lane for Ymm {
    const BYTES: usize = 32;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        let bytes = *bytes.first_chunk().expect("a whole lane");
        // SAFETY: both types are 32 bytes, and any bytes are valid for either.
        Self(unsafe { transmute::<[u8; 32], __m256i>(bytes) })
    }

    #[inline(always)]
    fn write(self, bytes: &mut [u8]) {
        let bytes = bytes.first_chunk_mut().expect("a whole lane");
        // SAFETY: both types are 32 bytes, and any bytes are valid for either.
        *bytes = unsafe { transmute::<__m256i, [u8; 32]>(self.0) };
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: a `Ymm` exists only under `Avx2`.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: a `Ymm` exists only under `Avx2`.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }
}

/// Compiles functions of [`trits`] for AVX2, as methods of the token.
macro_rules! with_avx2 {
    ($($name:ident $(<$lane:ty>)? ($($operand:ident),+);)+) => {$(
        #[inline]
        pub fn $name<P: TernaryModulus, const N: usize>(
            self,
            $($operand: &Planes<N>),+
        ) -> Planes<N> {
            #[target_feature(enable = "avx2,bmi1")]
            fn kernel<P: TernaryModulus, const N: usize>($($operand: &Planes<N>),+) -> Planes<N> {
                trits::$name::<$($lane,)? P, N>($($operand),+)
            }
            // SAFETY: `self` proves the features.
            unsafe { kernel::<P, N>($($operand),+) }
        }
    )+};
}

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        has_avx2::get().then_some(Self(()))
    }

    with_avx2! {
        mul<Ymm>(a, b);
        cube(a);
        cbrt(a);
    }
}

#[cfg(test)]
mod tests {

    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::super::super::{Ternary97, Ternary509};
    use super::*;

    /// Polynomials of `bits` coefficients: zero, all ones, the top term alone, and random ones.
    fn samples(bits: usize, words: usize, seed: u64) -> Vec<Vec<u64>> {
        let mut rng = StdRng::seed_from_u64(seed);
        let below =
            |bits: usize, i: usize| ((1u128 << bits.saturating_sub(64 * i).min(64)) - 1) as u64;
        let mut word = |sample, i| match sample {
            0 => 0,
            1 => below(bits, i),
            2 => below(bits, i) ^ below(bits - 1, i),
            _ => below(bits, i) & rng.next_u64(),
        };
        (0..16)
            .map(|sample| (0..words).map(|i| word(sample, i)).collect())
            .collect()
    }

    fn binary<const M: usize, const K: usize, const N: usize>(cpu: Clmul) {
        let samples = samples(M, 2 * N, 1);
        let elements = samples
            .iter()
            .map(|a| Words::<N>::try_from(a.as_chunks().0).unwrap());
        for a in elements.clone() {
            assert_eq!(
                cpu.square::<M, K, N>(&a, 3),
                blocks::square::<u128, M, K, N>(&a, 3)
            );
            assert_eq!(
                cpu.sqrt::<M, K, N>(&a, 3),
                blocks::sqrt::<u128, M, K, N>(&a, 3)
            );
            for b in elements.clone() {
                assert_eq!(cpu.mul::<M, K, N>(&a, &b), blocks::comb::<M, K, N>(&a, &b));
            }
        }
    }

    fn ternary<P: TernaryModulus, const N: usize>(cpu: Avx2) {
        let (supports, signs) = (samples(P::M, N, 1), samples(P::M, N, 2));
        let elements = supports.iter().zip(&signs).map(|(support, sign)| {
            [0, !0].map(|flip| core::array::from_fn(|i| support[i] & (sign[i] ^ flip)))
        });
        for a in elements.clone() {
            assert_eq!(cpu.cube::<P, N>(&a), trits::cube::<P, N>(&a));
            assert_eq!(cpu.cbrt::<P, N>(&a), trits::cbrt::<P, N>(&a));
            for b in elements.clone() {
                assert_eq!(cpu.mul::<P, N>(&a, &b), trits::mul::<u64, P, N>(&a, &b));
            }
        }
    }

    #[test]
    fn clmul_equals_portable() {
        assert_eq!(
            Clmul::detect().is_some(),
            std::is_x86_feature_detected!("pclmulqdq") && std::is_x86_feature_detected!("ssse3")
        );
        if let Some(cpu) = Clmul::detect() {
            binary::<23, 5, 1>(cpu);
            binary::<47, 5, 1>(cpu);
            binary::<103, 9, 1>(cpu);
            binary::<367, 21, 3>(cpu);
            binary::<439, 49, 4>(cpu);
            binary::<1223, 255, 10>(cpu);
        }
    }

    #[test]
    fn avx2_equals_portable() {
        assert_eq!(
            Avx2::detect().is_some(),
            std::is_x86_feature_detected!("avx2") && std::is_x86_feature_detected!("bmi1")
        );
        if let Some(cpu) = Avx2::detect() {
            ternary::<Ternary97, 2>(cpu);
            ternary::<Ternary509, 8>(cpu);
        }
    }
}
