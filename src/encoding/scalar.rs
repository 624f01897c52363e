//! Scalars to and from bytes.

use subtle::CtOption;

use super::{DecodeError, reduced, require_len, write_be, write_le};
use crate::curves::{ByteArray, CurveParams, Scalar};
use crate::field::PrimeField;
use crate::field::backend::{Logic, choice};

/// Encodings of scalars. In both byte orders they take ⌊bits/8⌋ + 1 bytes, where bits is the length of the group
/// order r, so the top bit is always clear. That is 32 bytes on BLS12-381 and BN254.
impl<C: CurveParams> Scalar<C> {
    /// The integer in [0, r), lowest byte first. This is also `to_repr`.
    pub fn to_le_bytes(&self) -> C::ScalarBytes {
        Self::le_bytes(self.0.to_words().as_ref())
    }

    /// The integer in [0, r), highest byte first.
    pub fn to_be_bytes(&self) -> C::ScalarBytes {
        let mut bytes = C::ScalarBytes::default();
        write_be(&mut bytes, self.0.to_words().as_ref());
        bytes
    }

    /// Reads what [`to_le_bytes`](Self::to_le_bytes) writes, and nothing else.
    #[inline]
    pub fn from_le_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        require_len(bytes, C::ScalarBytes::LEN)?;
        reduced(Self::from_le_digits(bytes))
    }

    /// Reads what [`to_be_bytes`](Self::to_be_bytes) writes, and nothing else. See also
    /// [`from_be_bytes_reduced`](Self::from_be_bytes_reduced).
    #[inline]
    pub fn from_be_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        require_len(bytes, C::ScalarBytes::LEN)?;
        let (spare, digits) = bytes.split_at(C::ScalarBytes::LEN - C::ScalarField::BYTES);
        reduced(Self::unless_spare(PrimeField::from_be_bytes(digits), spare))
    }

    pub(crate) fn le_bytes(words: &[u64]) -> C::ScalarBytes {
        let mut bytes = C::ScalarBytes::default();
        write_le(&mut bytes, words);
        bytes
    }

    /// The scalar of a little-endian encoding of the right length, if the integer is below r.
    #[inline]
    pub(crate) fn from_le_digits(bytes: &[u8]) -> CtOption<Self> {
        let (digits, spare) = bytes.split_at(C::ScalarField::BYTES);
        let mut repr = <C::ScalarField as ff::PrimeField>::Repr::default();
        repr.as_mut()[..digits.len()].copy_from_slice(digits);
        Self::unless_spare(ff::PrimeField::from_repr(repr), spare)
    }

    /// The scalar of `value`, if the `spare` top byte of its encoding is zero. There is such a byte only if r fills
    /// all the others.
    #[inline(always)]
    fn unless_spare(value: CtOption<C::ScalarField>, spare: &[u8]) -> CtOption<Self> {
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
