//! The checked interface to F_{p^k}.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::flat::{Element, Flat};
use super::integers::is_prime;
use super::{Error, modulus};

/// The field F_{p^k} = Fp\[w\]/(m(w)), for 5 ≤ p < 2^4096 and k ≤ 64.
///
/// Elements are lists of exactly k coefficients in \[0, p), from degree 0 up. Anything else gets
/// [`Error::MalformedElement`].
#[derive(Clone, Debug)]
pub struct Field(pub(super) Flat);

/// Checks the limits on p and k, and only then that p is prime.
pub(super) fn check_size_and_prime(p: &BigUint, k: usize) -> Result<(), Error> {
    if !(1..=64).contains(&k) {
        Err(Error::DegreeOutOfRange)
    } else if p.bits() > 4096 || *p < BigUint::from(5u8) {
        Err(Error::PrimeOutOfRange)
    } else if !is_prime(p) {
        Err(Error::CompositeP)
    } else {
        Ok(())
    }
}

impl Field {
    /// The field defined by a small binomial, or by a trinomial where no binomial is irreducible.
    pub fn new(p: &BigUint, k: usize) -> Result<Self, Error> {
        check_size_and_prime(p, k)?;
        modulus::search(p, k, 1).map(Self)
    }

    /// The field defined by any monic irreducible polynomial, listed from degree 0 up.
    pub fn with_modulus(p: &BigUint, modulus: &[BigInt]) -> Result<Self, Error> {
        let k = modulus.len().saturating_sub(1);
        check_size_and_prime(p, k)?;
        modulus::given(p, k, modulus).map(Self)
    }

    /// The k + 1 coefficients of m from degree 0 up, each as near to zero as possible.
    pub fn modulus(&self) -> Vec<BigInt> {
        let mut m = vec![BigInt::ZERO; self.0.k];
        self.0.tail.iter().for_each(|(i, c)| m[*i].clone_from(c));
        m.push(1.into());
        m
    }

    /// a·b.
    pub fn mul(&self, a: &[BigUint], b: &[BigUint]) -> Result<Vec<BigUint>, Error> {
        Ok(self.export(self.0.mul(self.import(a)?, self.import(b)?)))
    }

    /// 1/a, or [`Error::ZeroElement`].
    pub fn inverse(&self, a: &[BigUint]) -> Result<Vec<BigUint>, Error> {
        Ok(self.export(self.0.inverse(self.import(a)?).ok_or(Error::ZeroElement)?))
    }

    /// a^n.
    pub fn pow(&self, a: &[BigUint], n: &BigUint) -> Result<Vec<BigUint>, Error> {
        Ok(self.export(self.0.pow(self.import(a)?, n)))
    }

    /// a^(p^n), by a matrix that is computed once for each n.
    pub fn frobenius(&self, a: &[BigUint], n: usize) -> Result<Vec<BigUint>, Error> {
        Ok(self.export(self.0.frobenius(self.import(a)?, n)))
    }

    pub(super) fn import<'a>(&self, a: &'a [BigUint]) -> Result<&'a [BigUint], Error> {
        self.import_list(a, self.0.k)
    }

    /// Checks a list of `length` coefficients, and drops its leading zeros.
    pub(super) fn import_list<'a>(
        &self,
        a: &'a [BigUint],
        length: usize,
    ) -> Result<&'a [BigUint], Error> {
        if a.len() != length || a.iter().any(|c| *c >= self.0.p) {
            return Err(Error::MalformedElement);
        }
        Ok(&a[..a.iter().rposition(|c| !c.is_zero()).map_or(0, |i| i + 1)])
    }

    pub(super) fn export(&self, mut a: Element) -> Vec<BigUint> {
        a.resize(self.0.k, BigUint::ZERO);
        a
    }
}
