//! Scalars to and from bytes.

use subtle::CtOption;
use zeroize::Zeroizing;

use super::{DecodeError, exact, require, write_le};
use crate::curves::{CurveParams, Scalar};
use crate::field::PrimeField;
use crate::field::backend::{Logic, choice};

/// Both byte orders take ⌊bits/8⌋ + 1 bytes, so the top bit is always clear. That is 32 bytes on
/// BLS12-381 and BN254.
impl<C: CurveParams> Scalar<C> {
    /// The integer in [0, r), lowest byte first. This is also `to_repr`.
    pub fn to_le_bytes(&self) -> C::ScalarBytes {
        Self::le_bytes(self.0.to_words().as_ref())
    }

    /// The integer in [0, r), highest byte first.
    pub fn to_be_bytes(&self) -> C::ScalarBytes {
        let mut bytes = self.to_le_bytes();
        bytes.reverse();
        bytes
    }

    /// Reads what [`to_le_bytes`](Self::to_le_bytes) writes, and nothing else.
    pub fn from_le_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut bytes = Zeroizing::new(exact::<C::ScalarBytes>(bytes)?);
        bytes.reverse();
        Self::from_be_bytes(&bytes)
    }

    /// Reads what [`to_be_bytes`](Self::to_be_bytes) writes, and nothing else. See also
    /// [`from_be_bytes_reduced`](Self::from_be_bytes_reduced).
    pub fn from_be_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let value = Self::below_modulus(&Zeroizing::new(exact(bytes)?));
        require(value.is_some(), DecodeError::NotReduced)?;
        Ok(value.unwrap_or(Self::ZERO))
    }

    pub(crate) fn le_bytes(words: &[u64]) -> C::ScalarBytes {
        let mut bytes = C::ScalarBytes::default();
        write_le(&mut bytes, words);
        bytes
    }

    /// The scalar of these big-endian bytes, if they are below r.
    pub(crate) fn below_modulus(bytes: &C::ScalarBytes) -> CtOption<Self> {
        let (spare, digits) = bytes.split_at(bytes.len() - C::ScalarField::BYTES);
        let value = C::ScalarField::from_be_bytes(digits);
        CtOption::new(
            Self(value.unwrap_or(Self::ZERO.0)),
            choice(*spare.first().unwrap_or(&0) == 0).and(value.is_some()),
        )
    }
}

impl<C: CurveParams> core::hash::Hash for Scalar<C> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.to_le_bytes().hash(state);
    }
}
