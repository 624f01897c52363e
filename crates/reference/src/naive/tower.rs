//! The change of basis between a sextic-twist curve's tower and the flat field.

use num_bigint::BigUint;
use num_traits::Zero;

use super::field::{Field, Poly};
use super::{Point, tate};
use crate::integers::is_prime;
use crate::{Error, modulus};

/// How the sextic twist that holds G2 maps to the curve, with w⁶ = ξ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Twist {
    /// y² = x³ + b/ξ, mapped by (x, y) → (x·w², y·w³).
    D,
    /// y² = x³ + b·ξ, mapped by (x, y) → (x/w², y/w³).
    M,
}

/// The naive Tate pairing on a curve y² = x³ + b with a sextic twist over Fq, in tower coordinates.
///
/// An element of an extension is the list of its Fp coefficients: those of its constant term,
/// then those of the next power of the generator adjoined last, and so on. So Fp4 has the basis
/// (1, u, v, uv), and a pairing value lists the Fq coefficients of w⁰ to w⁵.
#[derive(Clone, Debug)]
pub struct SexticCurve {
    field: Field,
    r: BigUint,
    twist: Twist,
    /// The tower's basis as polynomials in w. Their degrees are 0 to k − 1, in some order.
    basis: Vec<Poly>,
}

impl SexticCurve {
    /// Takes the primes p and r, the steps from Fp up to Fq, ξ and the type of the twist.
    ///
    /// A step `(n, A, B)` adjoins x with xⁿ = A + B·g, where g is the element adjoined before;
    /// B is 0 in the first step. Likewise `xi = (A, B)` means w⁶ = A + B·g.
    ///
    /// It refuses a composite p or r, and a tower that is no field.
    pub fn new(
        p: &BigUint,
        r: &BigUint,
        fq: &[(usize, i64, i64)],
        xi: (i64, i64),
        twist: Twist,
    ) -> Result<Self, Error> {
        let steps = [fq, &[(6, xi.0, xi.1)]].concat();
        if !is_prime(p) {
            return Err(Error::CompositeP);
        }
        if !is_prime(r) {
            return Err(Error::CompositeR);
        }
        let mut field = Field {
            p: p.clone(),
            m: Poly::new(),
        };
        let malformed = |(i, &(n, _, b))| n < 2 || field.int(b).is_empty() != (i == 0);
        if steps.iter().enumerate().any(malformed) {
            return Err(Error::MalformedTower);
        }

        // From x = w downwards, g = (xⁿ − A)/B as a polynomial in w. Over Fp, xⁿ − A = 0 is
        // the minimal polynomial of w.
        let times = |a: &Poly, b: &Poly| field.normalize(Field::product(a, b));
        let over = |a: &Poly, c: &BigUint| match c.modinv(p) {
            Some(inverse) => Ok(times(a, &vec![inverse])),
            None => Err(Error::CompositeP),
        };
        let mut x = vec![BigUint::ZERO, 1u8.into()];
        let mut basis = vec![field.int(1)];
        for &(n, a, b) in steps.iter().rev() {
            let mut powers = vec![field.int(1)];
            for i in 0..n {
                powers.push(times(&powers[i], &x));
            }
            basis = basis
                .iter()
                .flat_map(|e| powers[..n].iter().map(move |x| times(e, x)))
                .collect();
            x = field.sub(&powers[n], &field.int(a));
            x = over(
                &x,
                field.int(b).first().or(x.last()).ok_or(Error::CompositeP)?,
            )?;
        }
        modulus::given(
            p,
            x.len() - 1,
            &Vec::from_iter(x.iter().cloned().map(Into::into)),
        )?;
        field.m = x;

        if !(field.units() % r).is_zero() {
            return Err(Error::WrongEmbeddingDegree);
        }
        Ok(Self {
            field,
            r: r.clone(),
            twist,
            basis,
        })
    }

    /// The reduced Tate pairing f_{r,P}(Q)^((p^k − 1)/r), as k coefficients.
    ///
    /// P = \[x, y\] is in G1, and Q = \[x, y\] is on the twist. The curve is the one through P.
    pub fn tate(&self, p: [&BigUint; 2], q: [&[BigUint]; 2]) -> Result<Vec<BigUint>, Error> {
        let (p, q) = self.points(p, q)?;
        Ok(self.to_tower(tate(&self.field, &self.r, &p, &q).ok_or(Error::NotInG1)?))
    }

    /// The same with the roles exchanged, f_{r,Q}(P)^((p^k − 1)/r), for Q in G2.
    pub fn tate_qp(&self, p: [&BigUint; 2], q: [&[BigUint]; 2]) -> Result<Vec<BigUint>, Error> {
        let (p, q) = self.points(p, q)?;
        Ok(self.to_tower(tate(&self.field, &self.r, &q, &p).ok_or(Error::NotInG2)?))
    }

    /// Raises an element of F_{p^k}, given by its k coefficients, to a power.
    pub fn pow(&self, value: &[BigUint], exponent: &BigUint) -> Result<Vec<BigUint>, Error> {
        let value = self.to_flat(value, self.basis.len())?;
        Ok(self.to_tower(self.field.pow(&value, exponent)))
    }

    /// P and the untwisted Q over the flat field.
    fn points(&self, p: [&BigUint; 2], q: [&[BigUint]; 2]) -> Result<(Point, Point), Error> {
        let f = &self.field;
        let [px, py] = p.map(|c| self.to_flat(core::slice::from_ref(c), 1));
        let [qx, qy] = q.map(|c| self.to_flat(c, f.degree() / 6));
        let w = [BigUint::ZERO, 1u8.into()];
        let scale = match self.twist {
            Twist::D => w.to_vec(),
            Twist::M => f.div(&f.int(1), &w).ok_or(Error::ReducibleModulus)?,
        };
        let cube = |a: &Poly| f.mul(&f.square(a), a);
        let p = (px?, py?);
        let q = (f.mul(&qx?, &f.square(&scale)), f.mul(&qy?, &cube(&scale)));
        let b = |(x, y): &Point| f.sub(&f.square(y), &cube(x));
        if b(&p) != b(&q) {
            return Err(Error::NotOnCurve);
        }
        Ok((p, q))
    }

    /// The element of the subfield of the given degree with these tower coefficients.
    fn to_flat(&self, coefficients: &[BigUint], degree: usize) -> Result<Poly, Error> {
        let f = &self.field;
        if coefficients.len() != degree || coefficients.iter().any(|c| *c >= f.p) {
            return Err(Error::MalformedElement);
        }
        let terms = coefficients.iter().zip(&self.basis);
        Ok(terms.fold(Poly::new(), |sum, (c, e)| {
            f.add(&sum, &f.mul(core::slice::from_ref(c), e))
        }))
    }

    /// Cancels the leading term with the basis element of its degree until nothing is left.
    fn to_tower(&self, mut a: Poly) -> Vec<BigUint> {
        let f = &self.field;
        let mut coefficients = vec![BigUint::ZERO; self.basis.len()];
        while let Some(i) = self.basis.iter().position(|e| e.len() == a.len()) {
            let c = f
                .leading_quotient(&a, &self.basis[i])
                .expect("it leads with a power of 1/B");
            a = f.sub(&a, &f.mul(&c, &self.basis[i]));
            coefficients[i].clone_from(&c[0]);
        }
        coefficients
    }
}
