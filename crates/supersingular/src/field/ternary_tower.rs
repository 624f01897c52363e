//! The extension of degree 6 of F_3^M: σ² = −1 and ρ³ = ρ + 1.

use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;

use super::{Char3, FiniteField, Tower, karatsuba3};

/// a₀ + a₁σ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Complex<F>(pub(in super::super) [F; 2]);

/// a₀ + a₁ρ + a₂ρ².
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cubic<F>(pub(in super::super) [Complex<F>; 3]);

linear_ops!(Complex, Char3);
linear_ops!(Cubic, Char3);

impl<F: Char3> Complex<F> {
    fn conjugate(&self) -> Self {
        Self([self.0[0], -self.0[1]])
    }

    fn scale(&self, c: &F) -> Self {
        Self([self.0[0] * *c, self.0[1] * *c])
    }
}

impl<F: Char3> Mul for Complex<F> {
    type Output = Self;
    fn mul(self, Self([b0, b1]): Self) -> Self {
        let [a0, a1] = self.0;
        let (low, high) = (a0 * b0, a1 * b1);
        Self([low - high, (a0 + a1) * (b0 + b1) - low - high])
    }
}

impl<F: Char3> FiniteField for Complex<F> {
    const ZERO: Self = Self([F::ZERO; 2]);
    const ONE: Self = Self([F::ONE, F::ZERO]);
    array_of_degree!(2);

    fn invert(&self) -> Option<Self> {
        let norm = self.0[0].square() + self.0[1].square();
        Some(self.conjugate().scale(&norm.invert()?))
    }
}

impl<F: Char3> Cubic<F> {
    fn reduce([c0, c1, c2, c3, c4]: [Complex<F>; 5]) -> Self {
        Self([c0 + c3, c1 + c3 + c4, c2 + c4])
    }

    /// The product with b₀ + b₁ρ − ρ², in 13 multiplications of Fq.
    pub(in super::super) fn mul_line(&self, b0: &Complex<F>, b1: &F) -> Self {
        let [a0, a1, a2] = self.0;
        let (low, high) = (a0 * *b0, a1.scale(b1));
        let middle = (a0 + a1) * Complex([b0.0[0] + *b1, b0.0[1]]) - low - high;
        Self::reduce([low, middle, high + a2 * *b0 - a0, a2.scale(b1) - a1, -a2])
    }
}

impl<F: Char3> Mul for Cubic<F> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::reduce(karatsuba3(&self.0, &other.0))
    }
}

impl<F: Char3> FiniteField for Cubic<F> {
    const ZERO: Self = Self([Complex::ZERO; 3]);
    const ONE: Self = Self([Complex::ONE, Complex::ZERO, Complex::ZERO]);
    array_of_degree!(6);

    fn invert(&self) -> Option<Self> {
        let adjugate = self.twists(2) * self.twists(4);
        let scale = (adjugate * *self).0[0].invert()?;
        Some(Self(adjugate.0.map(|c| c * scale)))
    }
}

impl<F: Char3> Tower for Cubic<F> {
    type Base = F;

    fn map(&self, f: &impl Fn(&F) -> F) -> Self {
        Self(self.0.map(|c| Complex(c.0.each_ref().map(f))))
    }

    /// σ ↦ −σ and ρ ↦ ρ + 1.
    fn twist(&self) -> Self {
        let [a0, a1, a2] = self.0.map(|c| c.conjugate());
        Self([a0 + a1 + a2, a1 - a2, a2])
    }
}
