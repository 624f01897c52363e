//! Lists of scalars to and from bytes. The conversion to or from Montgomery form is one vectorised pass over
//! many scalars, which is faster than converting each.

use alloc::borrow::ToOwned;
use alloc::vec;
use alloc::vec::Vec;

use super::{BatchError, DecodeError};
use crate::curves::{ByteArray, CurveParams, Scalar};
use crate::field::PrimeField;
use crate::field::backend::{element, power_of_two, words_of};
use crate::slices;

/// How many scalars are written at a time, from a copy that stays in the cache.
const PIECE: usize = 512;

impl<C: CurveParams> Scalar<C> {
    /// log₂ R for the Montgomery radix R. A scalar x is stored as x·R mod r.
    const RADIX_BITS: i32 = 64 * C::ScalarField::MODULUS_WORDS.len() as i32;

    /// Decodes a concatenation of outputs of [`to_be_bytes`](Self::to_be_bytes), with the check of
    /// [`from_be_bytes`](Self::from_be_bytes). The running time depends on the input.
    ///
    /// # Errors
    ///
    /// The index of the first bad encoding, with the error that `from_be_bytes` gives it. Bytes left over
    /// count as one more encoding.
    ///
    /// ```
    /// use sextic::{Bn254, DecodeError, Scalar};
    ///
    /// let scalars = [1, 2, 3].map(Scalar::<Bn254>::from);
    /// let mut bytes = Scalar::to_be_bytes_batch_vartime(&scalars);
    /// assert_eq!(Scalar::from_be_bytes_batch_vartime(&bytes), Ok(scalars.to_vec()));
    ///
    /// bytes[32] = 0xff;
    /// let error = Scalar::<Bn254>::from_be_bytes_batch_vartime(&bytes).unwrap_err();
    /// assert_eq!((error.index, error.cause), (1, DecodeError::NotReduced));
    /// ```
    pub fn from_be_bytes_batch_vartime(bytes: &[u8]) -> Result<Vec<Self>, BatchError> {
        let (expected, modulus) = (C::ScalarBytes::LEN, C::ScalarField::MODULUS_WORDS);
        let (encodings, mut integer) = (bytes.chunks_exact(expected), Self::ZERO.0.to_words());
        let (found, mut scalars) = (
            encodings.remainder().len(),
            Vec::with_capacity(encodings.len()),
        );
        for encoding in encodings {
            let (spare, digits) = encoding.split_at(expected.saturating_sub(8 * modulus.len()));
            for (word, digits) in integer.as_mut().iter_mut().zip(digits.rchunks(8)) {
                let mut padded = [0; 8];
                padded[8 - digits.len()..].copy_from_slice(digits);
                *word = u64::from_be_bytes(padded);
            }
            let is_reduced = integer.as_ref().iter().rev().lt(modulus.iter().rev());
            if !is_reduced || spare.iter().any(|&byte| byte != 0) {
                return Err(BatchError::new(scalars.len(), DecodeError::NotReduced));
            }
            scalars.push(Self(element(integer.as_ref(), 0)));
        }
        if found != 0 {
            let cause = DecodeError::Length { expected, found };
            return Err(BatchError::new(scalars.len(), cause));
        }
        slices::scale(&mut scalars, Self(power_of_two(Self::RADIX_BITS)));
        Ok(scalars)
    }

    /// Concatenates [`to_be_bytes`](Self::to_be_bytes) of every scalar. Use it only for public scalars: it does
    /// not wipe its temporary copies.
    pub fn to_be_bytes_batch_vartime(scalars: &[Self]) -> Vec<u8> {
        let (len, factor) = (C::ScalarBytes::LEN, Self(power_of_two(-Self::RADIX_BITS)));
        let (mut bytes, mut integers) = (vec![0; scalars.len() * len], Vec::new());
        for (scalars, bytes) in scalars.chunks(PIECE).zip(bytes.chunks_mut(PIECE * len)) {
            scalars.clone_into(&mut integers);
            slices::scale(&mut integers, factor);
            for (integer, encoding) in integers.iter().zip(bytes.chunks_exact_mut(len)) {
                for (word, digits) in words_of(&integer.0).iter().zip(encoding.rchunks_mut(8)) {
                    digits.copy_from_slice(&word.to_be_bytes()[8 - digits.len()..]);
                }
            }
        }
        bytes
    }
}
