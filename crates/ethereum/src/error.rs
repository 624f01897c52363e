//! Why an input is refused.

use core::fmt;

use sextic::DecodeError;

/// Where an input is at fault, and why. It prints as
/// `blobs[2], element 17: an integer is not below its modulus`.
///
/// A program matches on [`part`](Self::part) and [`cause`](Self::cause):
///
/// ```
/// use sextic_ethereum::{Cause, DecodeError, Part, precompile};
///
/// let mut pair = [0; 384];
/// pair[383] = 1;
/// let error = precompile::bls12_pairing(&pair).unwrap_err();
/// assert!(matches!(
///     (error.part, error.cause),
///     (Part::G2Points, Cause::Decode(DecodeError::NotOnCurve))
/// ));
/// ```
///
/// If an input has several faults, those that are cheap to find come first, such as a wrong length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Error {
    /// The argument at fault, or the part of a precompile's input or of a setup.
    pub part: Part,
    /// The name of that part in messages, such as `g2_points`.
    pub argument: &'static str,
    /// Which entry it is, if that is a list. The first is 0.
    pub index: Option<usize>,
    /// Which field element it is, within a blob or a cell.
    pub element: Option<usize>,
    /// What is wrong there.
    pub cause: Cause,
}

/// Declares [`Part`], with the name of each variant.
macro_rules! parts {
    ($($(#[$doc:meta])+ $variant:ident = $name:literal,)+) => {
        /// An argument of a call, or a part of a precompile's input or of a setup.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Part {
            $($(#[$doc])+ $variant,)+
        }

        impl Part {
            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}

parts! {
    /// The whole input of a precompile, or the field element of a map.
    Input = "input",
    /// The points of an addition, a scalar multiplication or an MSM.
    Points = "points",
    /// The scalar of a scalar multiplication.
    Scalar = "scalar",
    /// The first points of the pairs of a pairing check.
    G1Points = "g1_points",
    /// The second points of those pairs.
    G2Points = "g2_points",
    /// The hash in the input of a point evaluation.
    VersionedHash = "versioned_hash",
    /// The point at which a polynomial is opened.
    Z = "z",
    /// The polynomial's value there.
    Y = "y",
    /// One blob.
    Blob = "blob",
    /// A list of blobs.
    Blobs = "blobs",
    /// One KZG commitment.
    Commitment = "commitment",
    /// A list of KZG commitments.
    Commitments = "commitments",
    /// One KZG proof.
    Proof = "proof",
    /// A list of KZG proofs.
    Proofs = "proofs",
    /// A list of cells.
    Cells = "cells",
    /// The indices of those cells.
    CellIndices = "cell_indices",
    /// The text of a setup, as a whole.
    Text = "text",
    /// A setup's Lagrange points in G1.
    G1Lagrange = "g1_lagrange",
    /// A setup's powers of τ in G1.
    G1Monomial = "g1_monomial",
    /// A setup's powers of τ in G2.
    G2Monomial = "g2_monomial",
    /// The point τ·H of a [`Verifier`](crate::kzg::Verifier).
    TauG2 = "tau_g2",
    /// A secret key.
    Privkey = "privkey",
    /// One public key.
    Pubkey = "pubkey",
    /// A list of public keys.
    Pubkeys = "pubkeys",
    /// One signature.
    Signature = "signature",
    /// A list of signatures.
    Signatures = "signatures",
    /// A list of messages.
    Messages = "messages",
    /// A batch of signature sets.
    Sets = "sets",
    /// The secret from which a key is derived.
    KeyMaterial = "material",
}

/// What is wrong with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The bytes have the wrong length, or stand for no field element or point of the group.
    Decode(DecodeError),
    /// The bytes of a list end inside an entry.
    NotMultiple {
        /// The bytes of an entry.
        unit: usize,
        /// The bytes of the list.
        found: usize,
    },
    /// A list that needs an entry has none.
    Empty,
    /// A list has too few or too many entries.
    Count {
        /// How many it needs.
        expected: usize,
        /// How many it has.
        found: usize,
    },
    /// A cell index, or the number of cells to recover from, is out of range.
    OutOfRange {
        /// The least that is allowed.
        least: u64,
        /// The greatest that is allowed.
        most: u64,
        /// What it is.
        found: u64,
    },
    /// In recovery, a cell index does not exceed the one before.
    NotAscending,
    /// In recovery, no blob has all these cells.
    InconsistentCells,
    /// A public key or a point of a setup is the point at infinity.
    Infinity,
    /// A secret key is zero.
    ZeroKey,
    /// Key material has fewer than 32 bytes.
    ShortKeyMaterial,
    /// The point evaluation's versioned hash is not that of its commitment.
    WrongHash,
    /// A proof is asked for a blob and a commitment that is not its own.
    WrongCommitment,
    /// All the input is well formed, but the proof, or some proof of a batch, is false.
    InvalidProof,
    /// All the input is well formed, but the signature is not that of these keys and messages.
    InvalidSignature,
    /// The text does not begin with a size that a setup can have.
    SetupSize,
    /// The text is not JSON, or not an object that has each list of a setup once, as a list of strings.
    Json {
        /// The line at which reading stopped. The first is 1.
        line: usize,
        /// The column, counted in bytes.
        column: usize,
    },
    /// The points of a setup are not all those of one secret.
    InconsistentSetup,
}

impl Error {
    pub(crate) fn new(part: Part, cause: impl Into<Cause>) -> Self {
        Self {
            part,
            argument: part.name(),
            index: None,
            element: None,
            cause: cause.into(),
        }
    }

    /// The same fault, in this entry of a list.
    pub(crate) fn at(self, index: usize) -> Self {
        let index = Some(index);
        Self { index, ..self }
    }
}

/// Fails with this part and cause unless the condition holds.
pub fn require(holds: bool, part: Part, cause: impl Into<Cause>) -> Result<(), Error> {
    holds.then_some(()).ok_or(Error::new(part, cause))
}

impl From<DecodeError> for Cause {
    fn from(cause: DecodeError) -> Self {
        Self::Decode(cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.argument)?;
        if let Some(index) = self.index {
            write!(f, "[{index}]")?;
        }
        if let Some(element) = self.element {
            write!(f, ", element {element}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Decode(cause) => return cause.fmt(f),
            Self::NotMultiple { unit, found } => {
                return write!(f, "expected a multiple of {unit} bytes, found {found}");
            }
            Self::Count { expected, found } => {
                return write!(f, "expected {expected} entries, found {found}");
            }
            Self::OutOfRange { least, most, found } => {
                return write!(f, "expected from {least} to {most}, found {found}");
            }
            Self::Json { line, column } => {
                let fault = "this is not valid JSON, or not an object with a setup's lists of strings";
                return write!(f, "at line {line}, column {column}: {fault}");
            }
            Self::Empty => "the list is empty",
            Self::NotAscending => "the index does not exceed the one before",
            Self::InconsistentCells => "no blob has all these cells",
            Self::Infinity => "the point is at infinity",
            Self::ZeroKey => "the secret key is zero",
            Self::ShortKeyMaterial => "a key needs at least 32 bytes of material",
            Self::WrongHash => "it is not the versioned hash of the commitment",
            Self::WrongCommitment => "it is not the commitment to the blob",
            Self::InvalidProof => "a proof is well formed, but false",
            Self::InvalidSignature => "it does not match the keys and messages",
            Self::SetupSize => {
                "a setup begins with two numbers: 4096 (for tests, a power of two from 64 up) and 65"
            }
            Self::InconsistentSetup => "these points do not belong with the rest of the setup",
        })
    }
}

impl core::error::Error for Error {}
