//! F_2^M in a polynomial basis.

use std::iter::successors;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;

use super::blocks::{self, Words};
use super::{Error, Extendable, FiniteField, SmallCharacteristic, Tower, sole_coefficient};

/// F_2\[x\]/(x^M + x^K + 1), in N = ⌈M/128⌉ blocks.
///
/// The compiler checks that M and K are odd, that 2K < M, and that the top block has three bits to spare.
/// If the trinomial is reducible this is only a ring, and `invert` returns `None` wherever it would be wrong.
///
/// ```
/// use sextic_supersingular::{BinaryField, FiniteField};
///
/// let a = BinaryField::<1223, 255, 10>::from_coefficients(&[0b110u32.into()])?;
/// assert_eq!(a.sqrt().square(), a);
/// # Ok::<(), sextic_supersingular::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub struct BinaryField<const M: usize, const K: usize, const N: usize>(Words<N>);

impl<const M: usize, const K: usize, const N: usize> BinaryField<M, K, N> {
    const SHAPE: () = assert!(
        M % 2 == 1 && K % 2 == 1 && 2 * K < M && N == M.div_ceil(128) && M % 128 <= 125,
        "BinaryField needs odd M and K, 2K < M, N = ceil(M/128) and M mod 128 <= 125"
    );

    /// The square root.
    #[must_use]
    pub fn sqrt(&self) -> Self {
        self.root(1)
    }
}

impl<const M: usize, const K: usize, const N: usize> Add for BinaryField<M, K, N> {
    type Output = Self;
    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        for (a, b) in self.0.iter_mut().zip(&other.0) {
            *a = [a[0] ^ b[0], a[1] ^ b[1]];
        }
        self
    }
}

impl<const M: usize, const K: usize, const N: usize> Sub for BinaryField<M, K, N> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.add(other)
    }
}

impl<const M: usize, const K: usize, const N: usize> Neg for BinaryField<M, K, N> {
    type Output = Self;
    fn neg(self) -> Self {
        self
    }
}

impl<const M: usize, const K: usize, const N: usize> Mul for BinaryField<M, K, N> {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        #[cfg(all(feature = "asm", target_arch = "x86_64"))]
        if let Some(cpu) = super::x86::Clmul::detect() {
            return Self(cpu.mul::<M, K, N>(&self.0, &other.0));
        }
        Self(blocks::comb::<M, K, N>(&self.0, &other.0))
    }
}

impl<const M: usize, const K: usize, const N: usize> FiniteField for BinaryField<M, K, N> {
    const ZERO: Self = {
        let () = Self::SHAPE;
        Self([[0; 2]; N])
    };
    const ONE: Self = {
        let mut one = Self::ZERO;
        one.0[0][0] = 1;
        one
    };
    const DEGREE: usize = 1;

    fn size() -> BigUint {
        BigUint::from(1u32) << M
    }

    fn from_coefficients(coefficients: &[BigUint]) -> Result<Self, Error> {
        let digits = sole_coefficient::<Self>(coefficients)?.iter_u64_digits();
        let mut a = Self::ZERO;
        for (word, digit) in a.0.as_flattened_mut().iter_mut().zip(digits) {
            *word = digit;
        }
        Ok(a)
    }

    fn coefficients(&self) -> Vec<BigUint> {
        let words = self.0.as_flattened().iter();
        let bytes: Vec<u8> = words.flat_map(|word| word.to_le_bytes()).collect();
        vec![BigUint::from_bytes_le(&bytes)]
    }

    fn invert(&self) -> Option<Self> {
        Some(self.adjugate()).filter(|&inverse| inverse * *self == Self::ONE)
    }

    #[inline]
    fn square(&self) -> Self {
        self.frobenius(1)
    }
}

impl<const M: usize, const K: usize, const N: usize> SmallCharacteristic for BinaryField<M, K, N> {
    const M: usize = M;

    fn frobenius(&self, n: usize) -> Self {
        #[cfg(all(feature = "asm", target_arch = "x86_64"))]
        if let Some(cpu) = super::x86::Clmul::detect() {
            return Self(cpu.square::<M, K, N>(&self.0, n));
        }
        Self(blocks::square::<u128, M, K, N>(&self.0, n))
    }
}

impl<const M: usize, const K: usize, const N: usize> Tower for BinaryField<M, K, N> {
    type Base = Self;
    fn map(&self, f: &impl Fn(&Self) -> Self) -> Self {
        f(self)
    }
    fn twist(&self) -> Self {
        *self
    }
}

/// The trace of 1 is 1, as M is odd.
impl<const M: usize, const K: usize, const N: usize> Extendable for BinaryField<M, K, N> {
    #[inline(always)]
    fn mul_by_c(&self) -> Self {
        *self
    }
}

/// F_2^M with M odd.
pub trait Char2: SmallCharacteristic + Extendable<Base = Self> {
    /// a^(2⁻ⁿ).
    fn root(&self, n: usize) -> Self;

    /// A solution of z² + z = a; the other is z + 1. The half-trace Σ a^(4ⁱ) is one if any exists.
    fn solve_quadratic(&self) -> Option<Self> {
        let z = (0..Self::M / 2).fold(*self, |z, _| z.frobenius(2) + *self);
        (z.square() + z == *self).then_some(z)
    }
}

impl<const M: usize, const K: usize, const N: usize> Char2 for BinaryField<M, K, N> {
    fn root(&self, n: usize) -> Self {
        #[cfg(all(feature = "asm", target_arch = "x86_64"))]
        if let Some(cpu) = super::x86::Clmul::detect() {
            return Self(cpu.sqrt::<M, K, N>(&self.0, n));
        }
        Self(blocks::sqrt::<u128, M, K, N>(&self.0, n))
    }
}

/// The map a(x) ↦ a(x)^(2ⁿ) = a(z) for one large n, where z = x^(2ⁿ). It costs N multiplications
/// and 32N additions in place of n squarings (Brent and Kung's modular composition).
pub struct FrobeniusTable<F> {
    /// d(z)·z⁴ⁱ, for each nibble d and each of its places i in a block.
    nibbles: Vec<[F; 16]>,
    /// z¹²⁸.
    block: F,
}

impl<const M: usize, const K: usize, const N: usize> FrobeniusTable<BinaryField<M, K, N>> {
    pub fn new(n: usize) -> Self {
        let mut x = BinaryField::ZERO;
        x.0[0][0] = 2;
        let z = x.frobenius(n);
        let powers: Vec<_> = successors(Some(BinaryField::ONE), |a| Some(*a * z))
            .take(128)
            .collect();
        let nibbles = powers.chunks(4).map(|powers| {
            let mut sums = [BinaryField::ZERO; 16];
            for d in 1..16usize {
                sums[d] = sums[d & (d - 1)] + powers[d.trailing_zeros() as usize];
            }
            sums
        });
        Self {
            nibbles: nibbles.collect(),
            block: z.frobenius(7),
        }
    }

    pub fn apply(&self, a: &BinaryField<M, K, N>) -> BinaryField<M, K, N> {
        a.0.iter().rev().fold(BinaryField::ZERO, |higher, words| {
            let mut sum = higher * self.block;
            for (i, sums) in self.nibbles.iter().enumerate() {
                sum = sum + sums[(words[i / 16] >> (i % 16 * 4)) as usize & 15];
            }
            sum
        })
    }
}
