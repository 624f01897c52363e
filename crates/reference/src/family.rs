//! Polynomial families, and the hard part of the final exponentiation in terms of their seed.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::integers::signed;
use super::polynomial::Polynomial;
use super::{Error, Parameters};

/// The polynomial family that a curve comes from. Coefficients run from degree 0 up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    /// The seed.
    pub x: BigInt,
    /// The numerator of p(X).
    pub p: Vec<BigInt>,
    /// The denominator of p(X).
    pub p_denominator: BigInt,
    /// Any integer multiple of r(X). Its value at the seed is r times a cofactor.
    pub r: Vec<BigInt>,
}

impl Family {
    /// The least s, and the λ_ij, with s·Φ_k(p)/r = Σ λ_ij·x^j·p^i as polynomials in the seed.
    pub(super) fn hard_part(
        &self,
        curve: &Parameters,
    ) -> Result<(BigUint, Vec<Vec<BigInt>>), Error> {
        if self.p_denominator.is_zero() {
            return Err(Error::NotInFamily);
        }
        let p = Polynomial::new(self.p.clone(), self.p_denominator.clone());
        let r = Polynomial::new(self.r.clone(), BigInt::one());
        let (cofactor, rest) = r.numerator_at(&self.x).div_rem(&signed(&curve.r));
        let gives_p = p.numerator_at(&self.x) == signed(&curve.p) * &p.denominator;
        if p.numerator.len() < 2 || !gives_p || cofactor.is_zero() || !rest.is_zero() {
            return Err(Error::NotInFamily);
        }
        let (hard, rest) = Polynomial::cyclotomic(curve.k).0.compose(&p).div_rem(&r);
        if !rest.is_zero() {
            return Err(Error::NotInFamily);
        }

        let mut hard = hard.mul(&Polynomial::new(vec![cofactor], BigInt::one()));
        let mut digits = Vec::new();
        while !hard.is_zero() {
            let (quotient, digit) = hard.div_rem(&p);
            digits.push(digit);
            hard = quotient;
        }
        let s = digits
            .iter()
            .fold(BigInt::one(), |s, digit| s.lcm(&digit.denominator));
        if s.magnitude().is_multiple_of(&curve.r) {
            return Err(Error::DegeneratePower);
        }
        let scale = |digit: &Polynomial| {
            digit
                .numerator
                .iter()
                .map(|c| c * &s / &digit.denominator)
                .collect()
        };
        let lambda = digits.iter().map(scale).collect();
        Ok((s.into_parts().1, lambda))
    }
}
