//! Why a decoder refuses its input.

use core::fmt;

/// Why bytes, text or coordinates could not be decoded to a value.
///
/// It never holds any of the input, which may be secret.
///
/// ```
/// use sextic::{Bls12_381 as C, DecodeError, Scalar};
///
/// let too_short = DecodeError::Length { expected: 32, found: 31 };
/// assert_eq!(Scalar::<C>::from_be_bytes(&[0; 31]), Err(too_short));
/// assert_eq!(Scalar::<C>::from_be_bytes(&[0xff; 32]), Err(DecodeError::NotReduced));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DecodeError {
    /// There are too few or too many bytes. In text, two hex digits count as a byte.
    Length {
        /// The number of bytes that the format requires.
        expected: usize,
        /// The length of the input.
        found: usize,
    },
    /// The text has an odd number of digits, or a character that is no hex digit.
    InvalidHex,
    /// The flag bits contradict each other, the format or the point.
    InvalidFlags,
    /// The input is marked as the identity, but has other bits set.
    NonCanonicalIdentity,
    /// A coefficient is not below p, or a scalar is not below r.
    NotReduced,
    /// The coordinates do not satisfy the curve's equation, or no point has this x.
    NotOnCurve,
    /// The point or field element lies outside the subgroup of order r.
    NotInSubgroup,
    /// The field element is zero, which is neither in GT nor a Miller value.
    Zero,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length { expected, found } => {
                return write!(f, "expected {expected} bytes, found {found}");
            }
            Self::InvalidHex => {
                "the text has an odd number of digits, or a character that is no hex digit"
            }
            Self::InvalidFlags => "the flag bits are not valid in this format",
            Self::NonCanonicalIdentity => "the encoding of the identity has stray bits",
            Self::NotReduced => "an integer is not below its modulus",
            Self::NotOnCurve => "the point is not on the curve",
            Self::NotInSubgroup => "the element is not in the subgroup of prime order",
            Self::Zero => "the field element is zero",
        })
    }
}

impl core::error::Error for DecodeError {}

/// Why a list of encodings or of points is refused.
///
/// ```
/// use sextic::{BatchError, Bls12_381 as C, DecodeError, Scalar};
///
/// let bytes = [[0; 32], [0xff; 32], [0; 32]].concat();
/// let error: BatchError = Scalar::<C>::from_be_bytes_batch_vartime(&bytes).unwrap_err();
/// assert_eq!((error.index, error.cause), (1, DecodeError::NotReduced));
/// ```
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BatchError {
    /// The position of the first bad entry, counted from zero.
    pub index: usize,
    /// What is wrong with it.
    pub cause: DecodeError,
}

#[cfg(feature = "alloc")]
impl BatchError {
    /// The error of entry `index`, for code that checks lists of its own.
    pub fn new(index: usize, cause: DecodeError) -> Self {
        Self { index, cause }
    }
}

#[cfg(feature = "alloc")]
impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at index {}: {}", self.index, self.cause)
    }
}

#[cfg(feature = "alloc")]
impl core::error::Error for BatchError {}
