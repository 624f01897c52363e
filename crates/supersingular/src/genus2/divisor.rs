//! The Jacobian of y² + y = f(x) = x⁵ + x³, in Mumford's form.

use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;

use super::super::field::{Char2, SmallCharacteristic, from_integer, join_conjugates, write_parts};
use super::super::sample::Sampler;
use super::super::{Error, FiniteField, Group};
use super::poly::Poly;
use super::{Genus2, Hyperelliptic};

/// A reduced divisor (u, v): u is monic, deg v < deg u ≤ 2, and u divides v² + v + x⁵ + x³.
///
/// It may be any element of the Jacobian, on all of which η_T is bilinear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divisor<C: Hyperelliptic> {
    pub(super) u: [C::Fq; 3],
    pub(super) v: [C::Fq; 2],
}

/// The points that a [`Divisor`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DivisorKind {
    /// None: u = 1.
    Identity,
    /// One: u is linear.
    Degenerate,
    /// Two over Fq: u splits.
    TypeA,
    /// Two conjugates over Fq²: u is irreducible.
    TypeB,
}

/// v² + v + f.
fn residual<F: Char2>(v: &Poly<F>) -> Poly<F> {
    v * v + v + &f()
}

fn f<F: Char2>() -> Poly<F> {
    Poly::new(vec![F::ZERO, F::ZERO, F::ZERO, F::ONE, F::ZERO, F::ONE])
}

impl<C: Genus2> Divisor<C> {
    /// The divisor with these coefficients, from degree 0 up. [`FiniteField`] says how integers
    /// stand for field elements.
    ///
    /// # Errors
    /// [`Error::NotCanonical`], [`Error::NotMonic`], [`Error::NotReduced`] or
    /// [`Error::NotInJacobian`].
    pub fn new(u: &[BigUint], v: &[BigUint]) -> Result<Self, Error> {
        let read = |c: &[BigUint]| {
            c.iter()
                .map(from_integer)
                .collect::<Result<_, _>>()
                .map(Poly::new)
        };
        let (u, v) = (read(u)?, read(v)?);
        if !u.is_monic() {
            Err(Error::NotMonic)
        } else if u.degree() > Some(2) || v.degree() >= u.degree() {
            Err(Error::NotReduced)
        } else if residual(&v).div_rem(&u).1 != Poly::zero() {
            Err(Error::NotInJacobian)
        } else {
            Ok(Self::from_polys(&u, &v))
        }
    }

    /// The degenerate divisor (P) − (∞) of the point P = (x, y).
    ///
    /// # Errors
    /// [`Error::NotCanonical`] or [`Error::NotOnCurve`].
    pub fn degenerate(x: &BigUint, y: &BigUint) -> Result<Self, Error> {
        let point = Self::from_point([from_integer(x)?, from_integer(y)?]);
        let (u, v) = point.polys();
        (residual(&v).div_rem(&u).1 == Poly::zero())
            .then_some(point)
            .ok_or(Error::NotOnCurve)
    }

    /// The deg u + 1 coefficients of u and the deg u coefficients of v, from degree 0 up.
    pub fn mumford(&self) -> (Vec<BigUint>, Vec<BigUint>) {
        (
            write_parts(&self.u[..=self.degree()]),
            write_parts(&self.v[..self.degree()]),
        )
    }

    /// Which points the divisor is made of.
    pub fn kind(&self) -> DivisorKind {
        match self.degree() {
            0 => DivisorKind::Identity,
            1 => DivisorKind::Degenerate,
            _ if self.support().is_some() => DivisorKind::TypeA,
            _ => DivisorKind::TypeB,
        }
    }

    /// \[8\]D, by squarings alone. It keeps the kind of D.
    #[must_use]
    pub fn octuple(&self) -> Self {
        // [8](x, y) = (X + 1, Y + X² + 1) with (X, Y) = (x⁶⁴, y⁶⁴). So raise the coefficients, and
        // take u(x + 1) and v(x + 1) + x².
        let Self {
            u: [u0, u1, u2],
            v: [v0, v1],
        } = self.frobenius(6);
        let u = Poly::new(vec![u0 + u1 + u2, u1, u2]);
        Self::from_polys(&u, &Poly::new(vec![v0 + v1, v1, C::Fq::ONE]).div_rem(&u).1)
    }

    fn frobenius(&self, n: usize) -> Self {
        Self {
            u: self.u.map(|c| c.frobenius(n)),
            v: self.v.map(|c| c.frobenius(n)),
        }
    }

    /// The sum of the m conjugates, which is defined over F_2.
    pub(super) fn trace(&self) -> Self {
        join_conjugates(*self, C::Fq::M, Self::frobenius, Self::add)
    }

    pub(super) fn degree(&self) -> usize {
        self.u.iter().rposition(|c| *c != C::Fq::ZERO).unwrap_or(0)
    }

    fn polys(&self) -> (Poly<C::Fq>, Poly<C::Fq>) {
        (Poly::new(self.u.to_vec()), Poly::new(self.v.to_vec()))
    }

    fn from_polys(u: &Poly<C::Fq>, v: &Poly<C::Fq>) -> Self {
        Self {
            u: u.low(),
            v: v.low(),
        }
    }

    pub(super) fn from_point([x, y]: [C::Fq; 2]) -> Self {
        Self {
            u: [x, C::Fq::ONE, C::Fq::ZERO],
            v: [y, C::Fq::ZERO],
        }
    }

    /// A degenerate divisor, drawn by trial.
    pub(super) fn sample(sampler: &mut Sampler) -> Self {
        loop {
            let (x, negate) = sampler.draw::<C::Fq>();
            if let Some(y) = ((x.frobenius(2) + x.square()) * x).solve_quadratic() {
                return Self::from_point([x, if negate { y + C::Fq::ONE } else { y }]);
            }
        }
    }

    /// The points of the divisor, if they are over Fq.
    fn support(&self) -> Option<Vec<[C::Fq; 2]>> {
        let [u0, u1, _] = self.u;
        let roots = match self.degree() {
            0 => vec![],
            1 => vec![u0],
            _ => {
                // x = u₁z turns u into z² + z + u₀/u₁². If u₁ = 0 the root is double.
                let x = match u1.invert() {
                    Some(inverse) => u1 * (u0 * inverse.square()).solve_quadratic()?,
                    None => u0.root(1),
                };
                vec![x, x + u1]
            }
        };
        Some(
            roots
                .into_iter()
                .map(|x| [x, self.v[0] + self.v[1] * x])
                .collect(),
        )
    }

    /// At most three points over Fq that sum to the divisor. One of type B is (D − P) + P, where
    /// about every second point P makes D − P split.
    pub(super) fn summands(&self) -> Vec<[C::Fq; 2]> {
        if let Some(points) = self.support() {
            return points;
        }
        let mut sampler = Sampler::new(&[], &[]);
        loop {
            let point = Self::sample(&mut sampler);
            if let Some(mut points) = (*self - point).support() {
                points.push([point.u[0], point.v[0]]);
                return points;
            }
        }
    }

    /// Cantor's addition. If it reduces, it also gives the c of the function y + c(x) that did so.
    pub(super) fn cantor(&self, other: &Self) -> (Self, Option<Poly<C::Fq>>) {
        let ((u1, v1), (u2, v2)) = (self.polys(), other.polys());
        let [d, e1, e2] = u1.extended_gcd(&u2);
        let [g, c1, c2] = d.extended_gcd(&(Poly::one() + &v1 + &v2));
        let u = (&u1 * &u2).div_rem(&(&g * &g)).0;
        let v = &c1 * &(&(&e1 * &u1) * &v2 + &(&(&e2 * &u2) * &v1)) + &(&c2 * &(&v1 * &v2 + &f()));
        let v = v.div_rem(&g).0.div_rem(&u).1;
        if u.degree() <= Some(2) {
            return (Self::from_polys(&u, &v), None);
        }
        // One step is enough: deg u is 3 or 4, and the residual has degree 5, or at most 6.
        let u = residual(&v).div_rem(&u).0.monic();
        (
            Self::from_polys(&u, &(Poly::one() + &v).div_rem(&u).1),
            Some(v),
        )
    }
}

impl<C: Genus2> Group for Divisor<C> {
    const IDENTITY: Self = Self {
        u: [C::Fq::ONE, C::Fq::ZERO, C::Fq::ZERO],
        v: [C::Fq::ZERO; 2],
    };
}

impl<C: Genus2> Neg for Divisor<C> {
    type Output = Self;
    fn neg(mut self) -> Self {
        if self != Self::IDENTITY {
            self.v[0] = self.v[0] + C::Fq::ONE;
        }
        self
    }
}

impl<C: Genus2> Add for Divisor<C> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.cantor(&other).0
    }
}

impl<C: Genus2> Sub for Divisor<C> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<C: Genus2> Mul<&BigUint> for Divisor<C> {
    type Output = Self;

    /// Octuple-and-add.
    fn mul(self, n: &BigUint) -> Self {
        let mut multiples = [Self::IDENTITY; 8];
        for i in 1..8 {
            multiples[i] = multiples[i - 1] + self;
        }
        let digits = n.to_radix_be(8).into_iter();
        digits.fold(Self::IDENTITY, |sum, digit| {
            sum.octuple() + multiples[usize::from(digit)]
        })
    }
}
