//! Why a key, a circuit or a proof is refused.

use std::fmt;

use ark_relations::gr1cs::SynthesisError;
use sextic::DecodeError;

/// Why a key, a circuit or a proof is refused.
///
/// A `part` is the name of a field of arkworks' `ProvingKey`, `VerifyingKey` or `Proof`, such as
/// `"b_g2_query"`. Indices count from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes of a key end too early.
    Cut {
        /// The first part that is incomplete.
        part: &'static str,
    },
    /// More bytes follow the key.
    TrailingBytes {
        /// How many.
        count: usize,
    },
    /// A point is malformed, off the curve or outside the subgroup.
    Point {
        /// The point, or its list.
        part: &'static str,
        /// Its position in that list. It is zero for a part that is a single point.
        index: usize,
        /// What is wrong with it.
        cause: DecodeError,
    },
    /// A point of a key that stands for α, β, γ or δ is the identity, which no honest setup produces.
    Identity {
        /// The point.
        part: &'static str,
    },
    /// The lists of a key disagree in length, or the key does not fit the circuit, the matrices, the
    /// assignment or the public inputs.
    Mismatch {
        /// What was counted.
        what: Count,
        /// How many there should be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// The circuit or the reduction failed, or the circuit is too large for the curve.
    Synthesis(SynthesisError),
    /// The circuit has constraints of another kind than R1CS, which Groth16 cannot prove.
    NotR1cs,
    /// A constraint names a variable that does not exist.
    UnknownVariable {
        /// The index of the first such constraint.
        constraint: usize,
    },
    /// The assignment does not begin with the constant 1.
    MissingOne,
    /// The assignment breaks a constraint.
    Unsatisfied {
        /// The index of the first such constraint.
        constraint: usize,
    },
    /// The prover's own proof does not verify. The key was made for another circuit or another reduction,
    /// or the assignment breaks a constraint whose matrix C was not given.
    WrongKey,
    /// The proof does not hold for these public inputs.
    InvalidProof,
}

/// What an [`Error::Mismatch`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// The points in this part of a key.
    Points(&'static str),
    /// The public inputs, without the constant 1.
    Inputs,
    /// All the variables: the constant 1, the public inputs and the witness.
    Variables,
    /// The matrices.
    Matrices,
    /// The rows of the matrix B or C, which must be as many as those of A.
    Rows,
}

impl Count {
    pub(super) fn require(self, expected: usize, found: usize) -> Result<(), Error> {
        if expected == found {
            return Ok(());
        }
        Err(Error::Mismatch {
            what: self,
            expected,
            found,
        })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(part) => write!(f, "points in the key's {part}"),
            Self::Inputs => f.write_str("public inputs"),
            Self::Variables => f.write_str("variables"),
            Self::Matrices => f.write_str("matrices"),
            Self::Rows => f.write_str("rows in each matrix"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cut { part } => write!(
                f,
                "the bytes end inside {part}: the key is cut, or has another curve or compression"
            ),
            Self::TrailingBytes { count } => write!(f, "{count} more bytes follow the key"),
            Self::Point { part, index, cause } => write!(f, "point {index} of {part}: {cause}"),
            Self::Identity { part } => write!(f, "the key's {part} is the identity"),
            Self::Mismatch { what, expected, found } => write!(f, "expected {expected} {what}, found {found}"),
            Self::Synthesis(cause) => write!(f, "synthesis failed: {cause}"),
            Self::NotR1cs => f.write_str("the circuit has constraints that are not R1CS"),
            Self::UnknownVariable { constraint } => {
                write!(f, "constraint {constraint} names a variable that does not exist")
            }
            Self::MissingOne => f.write_str("the assignment does not begin with the constant 1"),
            Self::Unsatisfied { constraint } => write!(f, "constraint {constraint} is not satisfied"),
            Self::WrongKey => f.write_str(
                "the new proof does not verify: the key does not fit the circuit, the assignment or the reduction",
            ),
            Self::InvalidProof => f.write_str("the proof does not hold for these public inputs"),
        }
    }
}

impl std::error::Error for Error {}

impl From<SynthesisError> for Error {
    fn from(cause: SynthesisError) -> Self {
        Self::Synthesis(cause)
    }
}
