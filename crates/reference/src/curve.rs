//! A curve given at run time, and the checks on its parameters.

use std::sync::OnceLock;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::field::check_size_and_prime;
use super::flat::{Element, Flat, one, trim};
use super::integers::{Sampler, is_prime, residue, signed};
use super::point::{Point, Weierstrass};
use super::{Error, Field, modulus, trace};

/// What defines a pairing-friendly curve y² = x³ + ax + b over Fp.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// The characteristic: a prime, at least 5 and of at most 4096 bits.
    pub p: BigUint,
    /// The prime order of the groups.
    pub r: BigUint,
    /// The trace of Frobenius: the curve has p + 1 − t points.
    pub t: BigInt,
    /// The coefficient of x, taken modulo p.
    pub a: BigInt,
    /// The constant term, taken modulo p.
    pub b: BigInt,
    /// The embedding degree, from 2 to 64: the order of p modulo r.
    pub k: usize,
}

/// A curve whose [`Parameters`] have been checked, with its field F_{p^k} and its groups.
///
/// G1 is E(Fp)\[r\], and G2 is the subgroup of E(F_{p^k})\[r\] on which Frobenius acts as p.
#[derive(Clone, Debug)]
pub struct Curve {
    pub(super) parameters: Parameters,
    pub(super) field: Field,
    pub(super) a: Element,
    pub(super) b: Element,
    /// The largest degree of a twist that divides k: 1, 2, 3, 4 or 6.
    pub(super) d: usize,
    /// The factors of x and y in the automorphism that acts on G1 as p^(k/d).
    pub(super) automorphism: (Element, Element),
    pub(super) g1: Point,
    pub(super) g2: OnceLock<Point>,
}

impl Parameters {
    /// #E(F_{p^n}).
    pub(super) fn order(&self, n: usize) -> BigUint {
        let trace = trace::over_extension(&self.p, &self.t, n);
        (signed(&self.p).pow(n as u32) + 1u8 - trace).into_parts().1
    }

    /// (p^k − 1)/r.
    pub(super) fn final_exponent(&self) -> BigUint {
        (self.p.pow(self.k as u32) - 1u8) / &self.r
    }

    /// Checks everything, and returns a and b as elements of Fp.
    fn check(&self) -> Result<[Element; 2], Error> {
        let Self { p, r, t, k, .. } = self;
        if *k < 2 {
            return Err(Error::DegreeOutOfRange);
        }
        check_size_and_prime(p, *k)?;
        if r.bits() > p.bits() + 1 {
            return Err(Error::WrongSubgroupOrder);
        }
        if !is_prime(r) {
            return Err(Error::CompositeR);
        }
        let [a, b] = [&self.a, &self.b].map(|c| residue(c.clone(), p));
        if ((a.pow(3) * 4u8 + b.pow(2) * 27u8) % p).is_zero() {
            return Err(Error::SingularCurve);
        }
        let [a, b] = [a, b].map(|c| trim(vec![c]));
        if !trace::is_trace(p, &a, &b, t, r) {
            return Err(Error::WrongTrace);
        }
        if !self.order(1).is_multiple_of(r) {
            return Err(Error::WrongSubgroupOrder);
        }
        if (1..=*k).find(|&i| p.modpow(&i.into(), r).is_one()) != Some(*k) {
            return Err(Error::WrongEmbeddingDegree);
        }
        if self.order(*k).is_multiple_of(&r.pow(3)) {
            return Err(Error::DegenerateCurve);
        }
        Ok([a, b])
    }
}

impl Curve {
    /// Checks the parameters, and defines F_{p^k} by a small binomial. Where none is irreducible
    /// it takes a trinomial in w^d, with d the degree of the [`Twist`](super::Twist).
    pub fn new(parameters: &Parameters) -> Result<Self, Error> {
        Self::build(parameters, |d| {
            modulus::search(&parameters.p, parameters.k, d)
        })
    }

    /// The same with a monic irreducible modulus of degree k, listed from degree 0 up.
    pub fn with_modulus(parameters: &Parameters, modulus: &[BigInt]) -> Result<Self, Error> {
        Self::build(parameters, |_| {
            modulus::given(&parameters.p, parameters.k, modulus)
        })
    }

    fn build(
        parameters: &Parameters,
        field: impl FnOnce(usize) -> Result<Flat, Error>,
    ) -> Result<Self, Error> {
        let [a, b] = parameters.check()?;
        let Parameters { p, r, k, .. } = parameters;
        let automorphisms_over_fp = match (a.is_empty(), b.is_empty()) {
            (true, _) if (p % 3u8).is_one() => 6,
            (_, true) if (p % 4u8).is_one() => 4,
            _ => 2,
        };
        let d = k.gcd(&automorphisms_over_fp);
        let f = field(d)?;

        let law = Weierstrass {
            f: &f,
            a: &a,
            b: &b,
        };
        let cofactor = parameters.order(1) / r;
        let mut sampler = Sampler::new(p);
        let g1 = core::iter::repeat_with(|| Some(law.sample(*k, &mut sampler)))
            .find_map(|point| law.multiple(&point, &cofactor));
        let automorphism = match (&g1, law.multiple(&g1, &p.modpow(&(k / d).into(), r))) {
            // Where x = 0, the automorphism is ±1 and fixes every abscissa.
            (Some((x, y)), Some((u, v))) => (
                if x.is_empty() { one() } else { f.div(&u, x) },
                f.div(&v, y),
            ),
            _ => unreachable!("g1 has order r, which does not divide p"),
        };
        let (parameters, field, g2) = (parameters.clone(), Field(f), OnceLock::new());
        Ok(Self {
            parameters,
            field,
            a,
            b,
            d,
            automorphism,
            g1,
            g2,
        })
    }

    /// The parameters as they were given.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// F_{p^k}, which holds the coordinates of G2 and the values of the pairings.
    pub fn field(&self) -> &Field {
        &self.field
    }

    pub(super) fn law(&self) -> Weierstrass<'_> {
        Weierstrass {
            f: &self.field.0,
            a: &self.a,
            b: &self.b,
        }
    }
}
