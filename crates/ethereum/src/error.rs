//! Why an input is refused.

use core::fmt;

use sextic::DecodeError;

/// Where an input is at fault, and why. It prints as
/// `blobs[2], element 17: an integer is not below its modulus`.
///
/// If an input has several faults, those that are cheap to find come first, such as a wrong length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Error {
    /// The name of the argument, or of the part of a precompile's input or of a setup.
    pub argument: &'static str,
    /// Which entry it is, if that is a list. The first is 0.
    pub index: Option<usize>,
    /// Which field element it is, within a blob or a cell.
    pub element: Option<usize>,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The bytes have the wrong length, or stand for no field element or point of the group.
    Decode(DecodeError),
    /// A precompile's input ends inside an entry.
    NotMultiple {
        /// The bytes of an entry.
        unit: usize,
        /// The bytes of the input.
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
    /// The points of a setup are not all those of one secret.
    InconsistentSetup,
}

impl Error {
    pub(crate) fn new(argument: &'static str, cause: impl Into<Cause>) -> Self {
        Self {
            argument,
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

/// Fails with this argument and cause unless the condition holds.
pub fn require(holds: bool, argument: &'static str, cause: impl Into<Cause>) -> Result<(), Error> {
    holds.then_some(()).ok_or(Error::new(argument, cause))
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
            Self::Empty => "the list is empty",
            Self::NotAscending => "the index does not exceed the one before",
            Self::InconsistentCells => "no blob has all these cells",
            Self::Infinity => "the point is at infinity",
            Self::ZeroKey => "the secret key is zero",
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
