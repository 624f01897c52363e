//! Why an input was refused.

use core::fmt;

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// p is not a prime.
    CompositeP,
    /// r does not divide p^k − 1, or divides p^i − 1 for a smaller i.
    WrongEmbeddingDegree,
    /// The polynomial that defines the extension field is reducible.
    ReducibleModulus,
    /// A tower step has a degree below 2, or B is not zero in the first step and only there.
    MalformedTower,
    /// A field element has the wrong number of coefficients, or one that is not below p.
    MalformedElement,
    /// A point does not satisfy the curve's equation.
    NotOnCurve,
    /// A point of the curve is not in G1.
    NotInG1,
    /// A point of the curve is not in G2.
    NotInG2,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CompositeP => "p is not prime",
            Self::WrongEmbeddingDegree => "k is not the order of p modulo r",
            Self::ReducibleModulus => "the field's modulus is reducible",
            Self::MalformedTower => {
                "a tower step needs a degree of 2 or more, and B = 0 exactly over Fp"
            }
            Self::MalformedElement => {
                "a field element has the wrong length or a coefficient not below p"
            }
            Self::NotOnCurve => "the point is not on the curve",
            Self::NotInG1 => "the point is not in G1",
            Self::NotInG2 => "the point is not in G2",
        })
    }
}

impl core::error::Error for Error {}
