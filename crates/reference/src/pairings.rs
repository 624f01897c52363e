//! The classical pairings, as Miller functions and as powers of the Tate pairing.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::flat::one;
use super::integers::{chain_cost, naf, residue, signed, totient};
use super::miller::{Fraction, Loop};
use super::point::Point;
use super::{Curve, Digits, Error, FinalExponentiation, G1, G2, Miller, Parameters, lattice};

/// A pairing of P ∈ G1 and Q ∈ G2. Below, z = (p^k − 1)/r, T = t − 1, and e = k/d for the twist
/// of degree d.
///
/// The optimal pairings use Vercauteren's function of a vector c with Σ c_i·q^i ≡ 0 mod r:
/// V(c, q, A, B) = Π f_{c_i,A}(B)^(q^i) · Π ℓ_{S_{i+1},U_i}(B)/v_{S_i}(B), where U_i = \[c_i·q^i\]A
/// and S_i = Σ_{j≥i} U_j.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// −f_{r,P}(Q)/f_{r,Q}(P), with no final exponentiation.
    Weil,
    /// f_{r,P}(Q)^z.
    Tate,
    /// f_{r,Q}(P)^z.
    ReversedTate,
    /// f_{T,Q}(P)^z.
    Ate,
    /// f_{T^e,P}(Q)^z.
    TwistedAte,
    /// V(c, p, Q, P)^z.
    OptimalAte,
    /// V(c, p^e, P, Q)^z. With a quadratic twist, the shortest c gives the Tate pairing.
    OptimalTwistedAte,
}

impl Kind {
    /// Whether the Miller loop runs over multiples of P rather than of Q.
    fn runs_on_g1(self) -> bool {
        matches!(
            self,
            Self::Weil | Self::Tate | Self::TwistedAte | Self::OptimalTwistedAte
        )
    }

    /// The order n of the eigenvalue q = p^(k/n) that shortens the loop.
    fn order(self, curve: &Curve) -> Result<usize, Error> {
        match self {
            Self::TwistedAte | Self::OptimalTwistedAte if curve.d == 1 => Err(Error::NoTwist),
            Self::TwistedAte | Self::OptimalTwistedAte => Ok(curve.d),
            _ => Ok(curve.parameters.k),
        }
    }
}

/// A non-degenerate pairing on a [`Curve`].
#[derive(Clone, Debug)]
pub struct Pairing<'c> {
    curve: &'c Curve,
    kind: Kind,
    vector: Vec<BigInt>,
    exponent: BigUint,
}

impl<'c> Pairing<'c> {
    /// The pairing of the given kind. For the optimal ones, LLL reduces the lattice of relations,
    /// and the non-degenerate basis vector with the shortest Miller loops is taken.
    pub fn new(curve: &'c Curve, kind: Kind) -> Result<Self, Error> {
        let Parameters { r, t, k, .. } = &curve.parameters;
        let n = kind.order(curve)?;
        match kind {
            Kind::Weil | Kind::Tate | Kind::ReversedTate => {
                Self::build(curve, kind, vec![signed(r)])
            }
            Kind::Ate | Kind::TwistedAte => Self::build(
                curve,
                kind,
                vec![(t - 1u8).pow((k / n) as u32), -BigInt::one()],
            ),
            Kind::OptimalAte | Kind::OptimalTwistedAte => short_relations(&curve.parameters, n)
                .into_iter()
                .filter_map(|c| Self::build(curve, kind, c).ok())
                .min_by_key(|pairing| {
                    pairing
                        .vector
                        .iter()
                        .map(|c| chain_cost(&naf(c.magnitude())))
                        .sum::<usize>()
                })
                .ok_or(Error::DegeneratePairing),
        }
    }

    /// An optimal pairing with the given vector c, which must be a relation and not degenerate.
    pub fn with_vector(curve: &'c Curve, kind: Kind, vector: &[BigInt]) -> Result<Self, Error> {
        match kind {
            Kind::OptimalAte | Kind::OptimalTwistedAte => Self::build(curve, kind, vector.to_vec()),
            _ => Err(Error::VectorNotUsed),
        }
    }

    /// Finds the exponent over the Tate pairing, modulo r.
    fn build(curve: &'c Curve, kind: Kind, vector: Vec<BigInt>) -> Result<Self, Error> {
        let Parameters { p, r, k, .. } = &curve.parameters;
        let n = kind.order(curve)?;
        let (modulus, square) = (signed(r), signed(r).pow(2));
        let over = |a: BigInt, b: BigInt| Some(a * b.modinv(&modulus)?);
        let z = signed(&curve.parameters.final_exponent());

        // For h = Σ c_i·X^i, V^z = (f_{r,A}(B)^z)^E with E = h(q)/r − z·q·h′(q)/n.
        let q = signed(p).modpow(&(k / n).into(), &square);
        let (h, derivative) = vector
            .iter()
            .rev()
            .fold((BigInt::ZERO, BigInt::ZERO), |(h, dh), c| {
                ((&h * &q + c) % &square, (dh * &q + h) % &modulus)
            });
        if !h.is_multiple_of(&modulus) {
            return Err(Error::NotARelation);
        }
        let exponent = || {
            let e = h / &modulus - over(&z * q * derivative, n.into())?;
            // With A = k·(#E(Fp)/r)/(p − 1): tate = weil^(z − A), and reversed, weil^(−A).
            let a = over(
                signed(&(curve.parameters.order(1) / r * *k)),
                signed(p) - 1u8,
            )?;
            match kind {
                Kind::Weil => over(e, z - a),
                _ if kind.runs_on_g1() => Some(e),
                _ => over(e * &a, a - z),
            }
        };
        let exponent = exponent().map(|e| residue(e, r)).filter(|e| !e.is_zero());
        Ok(Self {
            curve,
            kind,
            vector,
            exponent: exponent.ok_or(Error::DegeneratePairing)?,
        })
    }

    /// The vector c. It is (r) for Weil and Tate, (T, −1) for ate and (T^e, −1) for twisted ate.
    pub fn vector(&self) -> &[BigInt] {
        &self.vector
    }

    /// The n in \[1, r) for which this pairing is the [`Kind::Tate`] pairing to the power n.
    pub fn exponent_over_tate(&self) -> &BigUint {
        &self.exponent
    }

    /// The pairing's exact value, as [`Kind`] defines it; 1 if either point is at infinity.
    pub fn evaluate(&self, p: &G1, q: &G2) -> Result<Vec<BigUint>, Error> {
        let miller = match self.kind {
            Kind::Weil => return self.unreduced(p, q, Miller::Boxall(Digits::Signed)),
            _ if self.curve.parameters.k.is_odd() => Miller::Boxall(Digits::Signed),
            _ => Miller::NoDenominators(Digits::Signed),
        };
        FinalExponentiation::nogami(self.curve).apply(&self.unreduced(p, q, miller)?)
    }

    /// The value before the [`FinalExponentiation`]. For Weil it is the pairing itself.
    pub fn unreduced(&self, p: &G1, q: &G2, miller: Miller) -> Result<Vec<BigUint>, Error> {
        let (curve, law) = (self.curve, self.curve.law());
        if !core::ptr::eq(curve, p.curve) || !core::ptr::eq(curve, q.curve) {
            return Err(Error::ForeignPoint);
        }
        if matches!(miller, Miller::NoDenominators(_))
            && (law.f.k.is_odd() || self.kind == Kind::Weil)
        {
            return Err(Error::DenominatorsNeeded);
        }
        let (Some(p), Some(q)) = (&p.point, &q.point) else {
            return Ok(curve.field.export(one()));
        };
        let (a, b) = if self.kind.runs_on_g1() {
            (p, q)
        } else {
            (q, p)
        };
        let functions = Loop { law, miller, a, b };
        let value = match self.kind {
            Kind::OptimalAte | Kind::OptimalTwistedAte => self.vercauteren(&functions),
            Kind::Weil => {
                let (mut value, _) = functions.run(&self.vector[0]);
                let (reversed, _) = Loop {
                    a: b,
                    b: a,
                    ..functions
                }
                .run(&self.vector[0]);
                value.times(law.f, &law.f.neg(&reversed.denominator));
                value.over(law.f, &reversed.numerator);
                value
            }
            _ => functions.run(&self.vector[0]).0,
        };
        Ok(curve.field.export(value.value(law.f)))
    }

    fn vercauteren(&self, functions: &Loop) -> Fraction {
        let (law, f) = (functions.law, functions.law.f);
        let twisted = self.kind.runs_on_g1();
        let e = if twisted { f.k / self.curve.d } else { 1 };
        let (cx, cy) = &self.curve.automorphism;
        // [q^i]R is a curve automorphism on G1, and a Frobenius image on G2.
        let times_q = |r: Point, i: usize| match twisted {
            true => r.map(|r| (0..i).fold(r, |(x, y), _| (f.mul(&x, cx), f.mul(&y, cy)))),
            false => law.frobenius(&r, i),
        };
        let (mut value, mut sum) = (Fraction::one(), None);
        for (i, c) in self
            .vector
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, c)| !c.is_zero())
        {
            let (factor, multiple) = functions.run(c);
            value.times(f, &f.frobenius(&factor.numerator, e * i));
            value.over(f, &f.frobenius(&factor.denominator, e * i));
            let term = times_q(multiple, i);
            sum = if sum.is_none() {
                term
            } else {
                functions.join(&mut value, &sum, &term)
            };
        }
        value
    }
}

/// Two reduced bases of the c of length φ(n) with Σ c_i·q^i ≡ 0 mod r, q = p^(k/n), each vector
/// without the zeros at its ends. The lattice holds (r, 0, …, 0), so not all are degenerate.
///
/// The first basis is short in the Euclidean norm, which on BN and KSS curves makes every entry
/// about r^(1/φ(n)). Each such entry costs a Miller loop, so the second basis is reduced in a norm
/// that lets only c_0 be that large.
fn short_relations(Parameters { p, r, k, .. }: &Parameters, n: usize) -> Vec<Vec<BigInt>> {
    let row = |i: usize| {
        let mut row = vec![BigInt::ZERO; totient(n)];
        row[i] = BigInt::one();
        row[0] = if i == 0 {
            signed(r)
        } else {
            -signed(&p.modpow(&(k / n * i).into(), r))
        };
        row
    };
    let mut basis = lattice::reduce((0..totient(n)).map(row).collect());
    let weight = BigInt::one() << (r.bits() / totient(n) as u64);
    let mut weighted = basis.clone();
    weighted
        .iter_mut()
        .flat_map(|c| &mut c[1..])
        .for_each(|c| *c *= &weight);
    weighted = lattice::reduce(weighted);
    weighted
        .iter_mut()
        .flat_map(|c| &mut c[1..])
        .for_each(|c| *c /= &weight);
    basis.append(&mut weighted);
    for c in &mut basis {
        while c.pop_if(|c| c.is_zero()).is_some() {}
        c.drain(..c.iter().take_while(|c| c.is_zero()).count());
    }
    basis
}
