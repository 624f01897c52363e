//! Why an input was refused.

use std::fmt;

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// k is over 64, or below 2 for a curve or 1 for a field.
    DegreeOutOfRange,
    /// p is below 5 or has more than 4096 bits.
    PrimeOutOfRange,
    /// p is not a prime.
    CompositeP,
    /// r is not a prime.
    CompositeR,
    /// 4a³ + 27b² is zero.
    SingularCurve,
    /// The curve does not have p + 1 − t points.
    WrongTrace,
    /// r does not divide the number of points.
    WrongSubgroupOrder,
    /// r does not divide p^k − 1, or divides p^i − 1 for a smaller i.
    WrongEmbeddingDegree,
    /// r³ divides #E(F_{p^k}), which makes the Tate pairing trivial on G1 × G2 or on G2 × G1.
    DegenerateCurve,
    /// The polynomial that defines the extension field is not monic of degree k.
    MalformedModulus,
    /// The polynomial that defines the extension field is reducible.
    ReducibleModulus,
    /// The search found no irreducible binomial or trinomial, as can happen for a tiny p.
    NoSparseModulus,
    /// A tower step has a degree below 2, or B is not zero in the first step and only there.
    MalformedTower,
    /// A field element has the wrong number of coefficients, or one that is not below p.
    MalformedElement,
    /// Zero was given where a unit of the field is needed.
    ZeroElement,
    /// A point does not satisfy the curve's equation.
    NotOnCurve,
    /// A point of the curve is not in G1.
    NotInG1,
    /// A point of the curve is not in G2.
    NotInG2,
    /// A point was made by another [`Curve`](super::Curve) value.
    ForeignPoint,
    /// A twisted pairing was asked of a curve with no twist whose degree divides k.
    NoTwist,
    /// A vector was given for a pairing that is not one of the two optimal ones.
    VectorNotUsed,
    /// The vector c does not satisfy Σ c_i·q^i ≡ 0 mod r.
    NotARelation,
    /// The vector or loop length gives a pairing that is always 1.
    DegeneratePairing,
    /// Denominator elimination was asked for an odd k or for the Weil pairing.
    DenominatorsNeeded,
    /// The polynomials do not give the curve's p and r at the seed, or r(X) ∤ Φ_k(p(X)).
    NotInFamily,
    /// The power s of Scott et al.'s method is a multiple of r.
    DegeneratePower,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DegreeOutOfRange => {
                "k must be at most 64, and at least 2 for a curve or 1 for a field"
            }
            Self::PrimeOutOfRange => "p must be at least 5 and have at most 4096 bits",
            Self::CompositeP => "p is not prime",
            Self::CompositeR => "r is not prime",
            Self::SingularCurve => "the curve is singular",
            Self::WrongTrace => "wrong trace: the curve does not have p + 1 - t points",
            Self::WrongSubgroupOrder => "r does not divide the number of points",
            Self::WrongEmbeddingDegree => {
                "wrong embedding degree: k is not the order of p modulo r"
            }
            Self::DegenerateCurve => {
                "r^3 divides the number of points over F_{p^k}, so a Tate pairing is trivial"
            }
            Self::MalformedModulus => "the field's modulus is not monic of degree k",
            Self::ReducibleModulus => "the field's modulus is reducible",
            Self::NoSparseModulus => "found no irreducible binomial or trinomial: supply a modulus",
            Self::MalformedTower => {
                "a tower step needs a degree of 2 or more, and B = 0 exactly over Fp"
            }
            Self::MalformedElement => {
                "a field element has the wrong length or a coefficient not below p"
            }
            Self::ZeroElement => "the field element is zero",
            Self::NotOnCurve => "the point is not on the curve",
            Self::NotInG1 => "the point is not in G1",
            Self::NotInG2 => "the point is not in G2",
            Self::ForeignPoint => "the point belongs to another curve",
            Self::NoTwist => "the curve has no twist whose degree divides k",
            Self::VectorNotUsed => "only the optimal pairings take a vector",
            Self::NotARelation => {
                "the vector is not a relation between the powers of Frobenius modulo r"
            }
            Self::DegeneratePairing => "the vector or loop length gives a degenerate pairing",
            Self::DenominatorsNeeded => {
                "denominator elimination needs an even k and a final exponentiation"
            }
            Self::NotInFamily => "the polynomials and seed are not a family that holds this curve",
            Self::DegeneratePower => {
                "the power that clears the family's denominators is a multiple of r"
            }
        })
    }
}

impl core::error::Error for Error {}
