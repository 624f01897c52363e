//! The polynomials of Cantor's algorithm, in characteristic 2.

use std::ops::{Add, Mul};

use super::super::field::Char2;

/// Coefficients from degree 0 up. The last is not zero.
#[derive(Clone, PartialEq, Eq)]
pub struct Poly<F>(Vec<F>);

impl<F: Char2> Poly<F> {
    pub fn new(mut coefficients: Vec<F>) -> Self {
        while coefficients.last() == Some(&F::ZERO) {
            coefficients.pop();
        }
        Self(coefficients)
    }

    pub fn zero() -> Self {
        Self(Vec::new())
    }

    pub fn one() -> Self {
        Self(vec![F::ONE])
    }

    /// The degree, which for zero is `None`, below every other.
    pub fn degree(&self) -> Option<usize> {
        self.0.len().checked_sub(1)
    }

    /// The first `D` coefficients.
    pub fn low<const D: usize>(&self) -> [F; D] {
        core::array::from_fn(|i| self.0.get(i).copied().unwrap_or(F::ZERO))
    }

    pub fn is_monic(&self) -> bool {
        self.0.last() == Some(&F::ONE)
    }

    /// The constant that makes `self` monic; 1 for zero.
    fn normaliser(&self) -> Self {
        let leading = self.0.last().filter(|_| !self.is_monic());
        Self(vec![leading.and_then(F::invert).unwrap_or(F::ONE)])
    }

    pub fn monic(&self) -> Self {
        self * &self.normaliser()
    }

    /// The quotient and the remainder by a monic polynomial.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        debug_assert!(divisor.is_monic());
        let degree = divisor.0.len() - 1;
        let mut c = self.0.clone();
        for top in (degree..c.len()).rev() {
            for (i, d) in divisor.0[..degree].iter().enumerate() {
                c[top - degree + i] = c[top - degree + i] + c[top] * *d;
            }
        }
        let quotient = c.split_off(degree.min(c.len()));
        (Self(quotient), Self::new(c))
    }

    /// \[g, s, t\] with g = s·`self` + t·`other` the monic greatest common divisor. `self` is monic.
    pub fn extended_gcd(&self, other: &Self) -> [Self; 3] {
        let mut a = [self.clone(), Self::one(), Self::zero()];
        let mut b = [other.clone(), Self::zero(), Self::one()];
        while a[0].degree() > Some(0) && b[0].degree().is_some() {
            let scale = b[0].normaliser();
            b = b.map(|p| &p * &scale);
            let (quotient, remainder) = a[0].div_rem(&b[0]);
            let next = [
                remainder,
                &quotient * &b[1] + &a[1],
                &quotient * &b[2] + &a[2],
            ];
            (a, b) = (b, next);
        }
        a
    }
}

impl<F: Char2> Add<&Self> for Poly<F> {
    type Output = Self;
    fn add(mut self, other: &Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), F::ZERO);
        for (a, b) in self.0.iter_mut().zip(&other.0) {
            *a = *a + *b;
        }
        Self::new(self.0)
    }
}

impl<F: Char2> Mul for &Poly<F> {
    type Output = Poly<F>;
    fn mul(self, other: Self) -> Poly<F> {
        let mut c = vec![F::ZERO; self.0.len() + other.0.len()];
        for (i, a) in self.0.iter().enumerate() {
            for (j, b) in other.0.iter().enumerate() {
                c[i + j] = c[i + j] + *a * *b;
            }
        }
        Poly::new(c)
    }
}
