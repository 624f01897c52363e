//! Quadratic extensions in characteristic 2.

use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;

use super::{Error, FiniteField, Tower, read_parts, write_parts};

/// A field of characteristic 2 with a constant c of trace 1, so that X² + X + c is irreducible.
pub trait Extendable: Tower {
    fn mul_by_c(&self) -> Self;
}

/// a₀ + a₁X in F\[X\]/(X² + X + c).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtinSchreier<F>(pub(in super::super) F, pub(in super::super) F);

impl<F: Extendable> ArtinSchreier<F> {
    /// The image under X ↦ X + 1, which is the power |F|.
    pub(in super::super) fn conjugate(&self) -> Self {
        Self(self.0 + self.1, self.1)
    }

    /// The product with g + X, in two multiplications.
    pub(in super::super) fn mul_monic(&self, g: &F) -> Self {
        Self(
            self.0 * *g + self.1.mul_by_c(),
            self.1 * *g + self.0 + self.1,
        )
    }
}

impl<F: Extendable> Add for ArtinSchreier<F> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<F: Extendable> Sub for ArtinSchreier<F> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.add(other)
    }
}

impl<F: Extendable> Neg for ArtinSchreier<F> {
    type Output = Self;
    fn neg(self) -> Self {
        self
    }
}

impl<F: Extendable> Mul for ArtinSchreier<F> {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let (low, high) = (self.0 * other.0, self.1 * other.1);
        Self(
            low + high.mul_by_c(),
            (self.0 + self.1) * (other.0 + other.1) + low,
        )
    }
}

impl<F: Extendable> FiniteField for ArtinSchreier<F> {
    const ZERO: Self = Self(F::ZERO, F::ZERO);
    const ONE: Self = Self(F::ONE, F::ZERO);
    const DEGREE: usize = 2 * F::DEGREE;

    fn size() -> BigUint {
        F::size().pow(2)
    }

    fn from_coefficients(coefficients: &[BigUint]) -> Result<Self, Error> {
        read_parts(coefficients).map(|[a0, a1]| Self(a0, a1))
    }

    fn coefficients(&self) -> Vec<BigUint> {
        write_parts(&[self.0, self.1])
    }

    fn invert(&self) -> Option<Self> {
        let sum = self.0 + self.1;
        let scale = (self.0 * sum + self.1.square().mul_by_c()).invert()?;
        Some(Self(sum * scale, self.1 * scale))
    }

    fn square(&self) -> Self {
        self.pow_ell(1)
    }
}

impl<F: Extendable> Tower for ArtinSchreier<F> {
    type Base = F::Base;

    fn map(&self, f: &impl Fn(&F::Base) -> F::Base) -> Self {
        Self(self.0.map(f), self.1.map(f))
    }

    fn twist(&self) -> Self {
        let high = self.1.twist();
        Self(self.0.twist() + high.mul_by_c(), high)
    }
}
