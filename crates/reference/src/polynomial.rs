//! Polynomials over the rationals.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// Σ numerator\[i\]·X^i / denominator in lowest terms, with no leading zero and a positive
/// denominator.
#[derive(Clone, Debug)]
pub(super) struct Polynomial {
    pub numerator: Vec<BigInt>,
    pub denominator: BigInt,
}

impl Polynomial {
    /// The denominator must not be zero.
    pub fn new(mut numerator: Vec<BigInt>, denominator: BigInt) -> Self {
        while numerator.pop_if(|c| c.is_zero()).is_some() {}
        let common = numerator
            .iter()
            .fold(denominator.abs(), |g, c| (c % &g).gcd(&g))
            * denominator.signum();
        numerator.iter_mut().for_each(|c| *c /= &common);
        Self {
            numerator,
            denominator: denominator / common,
        }
    }

    /// X^k − 1 as Φ_k and its cofactor.
    pub fn cyclotomic(k: usize) -> (Self, Self) {
        let divisors = (1..k).filter(|&d| k.is_multiple_of(d));
        let cofactor = divisors.fold(
            Self::new(vec![BigInt::one()], BigInt::one()),
            |product, d| product.mul(&Self::cyclotomic(d).0),
        );
        let mut whole = vec![BigInt::ZERO; k + 1];
        (whole[0], whole[k]) = (-BigInt::one(), BigInt::one());
        (
            Self::new(whole, BigInt::one()).div_rem(&cofactor).0,
            cofactor,
        )
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_empty()
    }

    pub fn numerator_at(&self, x: &BigInt) -> BigInt {
        self.numerator
            .iter()
            .rev()
            .fold(BigInt::ZERO, |sum, c| sum * x + c)
    }

    pub fn mul(&self, other: &Self) -> Self {
        let mut product = vec![BigInt::ZERO; self.numerator.len() + other.numerator.len()];
        for (i, a) in self.numerator.iter().enumerate() {
            other
                .numerator
                .iter()
                .enumerate()
                .for_each(|(j, b)| product[i + j] += a * b);
        }
        Self::new(product, &self.denominator * &other.denominator)
    }

    /// self(inner(X)).
    pub fn compose(&self, inner: &Self) -> Self {
        let zero = Self::new(Vec::new(), BigInt::one());
        let sum = self.numerator.iter().rev().fold(zero, |sum, c| {
            let Self {
                mut numerator,
                denominator,
            } = sum.mul(inner);
            numerator.push(BigInt::ZERO);
            numerator[0] += c * &denominator;
            Self::new(numerator, denominator)
        });
        Self::new(sum.numerator, sum.denominator * &self.denominator)
    }

    /// The quotient and remainder by a divisor that is not zero.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let b = &divisor.numerator;
        let (lead, steps) = (
            &b[b.len() - 1],
            (self.numerator.len() + 1).saturating_sub(b.len()),
        );
        // This scale makes every division below exact.
        let scale = lead.pow(steps as u32);
        let mut rest: Vec<_> = self.numerator.iter().map(|c| c * &scale).collect();
        let mut quotient = vec![BigInt::ZERO; steps];
        for i in (0..steps).rev() {
            let q = &rest[i + b.len() - 1] / lead;
            b.iter()
                .enumerate()
                .for_each(|(j, b)| rest[i + j] -= &q * b);
            quotient[i] = q * &divisor.denominator;
        }
        let denominator = scale * &self.denominator;
        (
            Self::new(quotient, denominator.clone()),
            Self::new(rest, denominator),
        )
    }
}
