//! F_3^M in a polynomial basis.

use std::marker::PhantomData;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;

use super::trits::{self, Planes, TernaryModulus};
use super::{Error, FiniteField, SmallCharacteristic, sole_coefficient};

/// The field of the setting `P`, bit-sliced in two planes of N words:
/// `TernaryField<Ternary509, 8>` or `TernaryField<Ternary97, 2>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TernaryField<P, const N: usize>(Planes<N>, PhantomData<P>);

impl<P: TernaryModulus, const N: usize> TernaryField<P, N> {
    const fn new(planes: Planes<N>) -> Self {
        const {
            assert!(
                N == P::M.div_ceil(64) && N <= 8 && P::M % 64 <= 61,
                "TernaryField needs N = ceil(M/64) <= 8 and M mod 64 <= 61"
            );
        }
        Self(planes, PhantomData)
    }

    /// The cube.
    #[must_use]
    pub fn cube(&self) -> Self {
        #[cfg(all(feature = "asm", target_arch = "x86_64"))]
        if let Some(cpu) = super::x86::Avx2::detect() {
            return Self::new(cpu.cube::<P, N>(&self.0));
        }
        Self::new(trits::cube::<P, N>(&self.0))
    }

    /// The cube root.
    #[must_use]
    pub fn cbrt(&self) -> Self {
        #[cfg(all(feature = "asm", target_arch = "x86_64"))]
        if let Some(cpu) = super::x86::Avx2::detect() {
            return Self::new(cpu.cbrt::<P, N>(&self.0));
        }
        Self::new(trits::cbrt::<P, N>(&self.0))
    }
}

impl<P: TernaryModulus, const N: usize> Add for TernaryField<P, N> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(trits::add(&self.0, &other.0))
    }
}

impl<P: TernaryModulus, const N: usize> Sub for TernaryField<P, N> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<P: TernaryModulus, const N: usize> Neg for TernaryField<P, N> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new([self.0[1], self.0[0]])
    }
}

impl<P: TernaryModulus, const N: usize> Mul for TernaryField<P, N> {
    type Output = Self;
    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        #[cfg(all(feature = "asm", target_arch = "x86_64"))]
        if let Some(cpu) = super::x86::Avx2::detect() {
            return Self::new(cpu.mul::<P, N>(&self.0, &other.0));
        }
        Self::new(trits::mul::<u64, P, N>(&self.0, &other.0))
    }
}

impl<P: TernaryModulus, const N: usize> FiniteField for TernaryField<P, N> {
    const ZERO: Self = Self::new([[0; N]; 2]);
    const ONE: Self = {
        let mut one = Self::ZERO;
        one.0[0][0] = 1;
        one
    };
    const DEGREE: usize = 1;

    fn size() -> BigUint {
        BigUint::from(3u32).pow(P::M as u32)
    }

    fn from_coefficients(coefficients: &[BigUint]) -> Result<Self, Error> {
        let digits = sole_coefficient::<Self>(coefficients)?.to_radix_le(3);
        let mut a = Self::ZERO;
        for (i, digit) in digits.into_iter().enumerate() {
            a.0[0][i / 64] |= u64::from(digit & 1) << (i % 64);
            a.0[1][i / 64] |= u64::from(digit >> 1) << (i % 64);
        }
        Ok(a)
    }

    fn coefficients(&self) -> Vec<BigUint> {
        let bit = |plane: usize, i: usize| self.0[plane][i / 64] >> (i % 64) & 1;
        let digits = (0..P::M).rev().map(|i| bit(0, i) + 2 * bit(1, i));
        vec![digits.fold(BigUint::ZERO, |n, digit| n * 3u32 + digit)]
    }

    fn invert(&self) -> Option<Self> {
        // The norm is ±1, its own inverse.
        let adjugate = self.adjugate();
        (*self != Self::ZERO).then(|| adjugate * *self * adjugate)
    }
}

impl<P: TernaryModulus, const N: usize> SmallCharacteristic for TernaryField<P, N> {
    const M: usize = P::M;

    fn frobenius(&self, n: usize) -> Self {
        (0..n).fold(*self, |a, _| a.cube())
    }
}

/// F_3^M with M odd.
pub trait Char3: SmallCharacteristic {
    /// a^(3⁻ⁿ).
    fn root(&self, n: usize) -> Self;
}

impl<P: TernaryModulus, const N: usize> Char3 for TernaryField<P, N> {
    fn root(&self, n: usize) -> Self {
        (0..n).fold(*self, |a, _| a.cbrt())
    }
}
