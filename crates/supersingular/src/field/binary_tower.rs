//! The extension of degree 6 of F_2^M: w⁶ = w⁵ + w³ + w² + 1.

use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;

use super::{Char2, Extendable, FiniteField, Tower, karatsuba3};

/// Σ aᵢwⁱ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sextic<F>(pub(in super::super) [F; 6]);

linear_ops!(Sextic, Char2);

impl<F: Char2> Sextic<F> {
    #[inline(always)]
    fn reduce(mut c: [F; 11]) -> Self {
        for i in (0..5).rev() {
            for degree in [0, 2, 3, 5] {
                c[i + degree] = c[i + degree] + c[i + 6];
            }
        }
        Self([c[0], c[1], c[2], c[3], c[4], c[5]])
    }

    pub(in super::super) fn scale(&self, c: &F) -> Self {
        self.map(&|a| *a * *c)
    }
}

impl<F: Char2> Mul for Sextic<F> {
    type Output = Self;

    /// Karatsuba on two cubic halves: 18 multiplications.
    fn mul(self, other: Self) -> Self {
        let ([a0, a1, a2, a3, a4, a5], [b0, b1, b2, b3, b4, b5]) = (self.0, other.0);
        let low = karatsuba3(&[a0, a1, a2], &[b0, b1, b2]);
        let high = karatsuba3(&[a3, a4, a5], &[b3, b4, b5]);
        let sum = karatsuba3(&[a0 + a3, a1 + a4, a2 + a5], &[b0 + b3, b1 + b4, b2 + b5]);
        let mut c = [F::ZERO; 11];
        c[..5].copy_from_slice(&low);
        c[6..].copy_from_slice(&high);
        for i in 0..5 {
            c[i + 3] = c[i + 3] + sum[i] + low[i] + high[i];
        }
        Self::reduce(c)
    }
}

impl<F: Char2> FiniteField for Sextic<F> {
    const ZERO: Self = Self([F::ZERO; 6]);
    const ONE: Self = Self([F::ONE, F::ZERO, F::ZERO, F::ZERO, F::ZERO, F::ZERO]);
    array_of_degree!(6);

    fn invert(&self) -> Option<Self> {
        let adjugate = (2..6).fold(self.twist(), |product, n| product * self.twists(n));
        Some(adjugate.scale(&(adjugate * *self).0[0].invert()?))
    }

    fn square(&self) -> Self {
        self.pow_ell(1)
    }
}

impl<F: Char2> Tower for Sextic<F> {
    type Base = F;

    fn map(&self, f: &impl Fn(&F) -> F) -> Self {
        Self(self.0.each_ref().map(f))
    }

    fn twist(&self) -> Self {
        let ([a0, a1, a2, a3, a4, a5], o) = (self.0, F::ZERO);
        Self::reduce([a0, o, a1, o, a2, o, a3, o, a4, o, a5])
    }
}

/// c = w⁵ + w³.
impl<F: Char2> Extendable for Sextic<F> {
    fn mul_by_c(&self) -> Self {
        let ([a0, a1, a2, a3, a4, a5], o) = (self.0, F::ZERO);
        Self::reduce([o, o, o, a0, a1, a2 + a0, a3 + a1, a4 + a2, a5 + a3, a4, a5])
    }
}
