//! Points from coordinates, and to and from bytes.

use super::form::Form;
use super::{DecodeError, require};
use crate::curves::{Affine, Model, Projective};

impl<M: Model> Affine<M> {
    /// The point (x, y), if it is in the group. As in [`x`](Self::x) and [`y`](Self::y), (0, 0)
    /// stands for the identity.
    #[inline]
    pub fn from_coordinates(x: M::Field, y: M::Field) -> Result<Self, DecodeError> {
        Self::from_coordinates_unchecked(x, y)?.in_subgroup()
    }

    /// [`from_coordinates`](Self::from_coordinates) without the subgroup test. The curve's
    /// equation is still checked.
    ///
    /// Scalar multiplication and pairings give meaningless results for a point outside the subgroup.
    #[inline]
    pub fn from_coordinates_unchecked(x: M::Field, y: M::Field) -> Result<Self, DecodeError> {
        let point = Self { x, y };
        require(point.is_on_curve(), DecodeError::NotOnCurve)?;
        Ok(point)
    }

    /// Encodes the point as its x-coordinate, with flags for the identity and for the choice of y. On BLS12-381
    /// this is the format of Zcash, Ethereum's consensus layer and blst.
    pub fn to_compressed(&self) -> M::Compressed {
        let mut bytes = M::Compressed::default();
        self.write(Form::COMPRESSED, &mut bytes);
        bytes
    }

    /// Encodes the point as its coordinates x and y, with the identity marked as such.
    pub fn to_uncompressed(&self) -> M::Uncompressed {
        let mut bytes = M::Uncompressed::default();
        self.write(Form::UNCOMPRESSED, &mut bytes);
        bytes
    }

    /// Reads what [`to_compressed`](Self::to_compressed) writes, and nothing else. The identity is
    /// accepted.
    ///
    /// ```
    /// use sextic::{Bls12_381, DecodeError, G1Affine};
    ///
    /// let mut bytes = [0; 48];
    /// bytes[0] = 0x80; // (0, 2), which has order 3
    /// let refused = G1Affine::<Bls12_381>::from_compressed(&bytes);
    /// assert_eq!(refused, Err(DecodeError::NotInSubgroup));
    /// ```
    pub fn from_compressed(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::from_compressed_unchecked(bytes)?.in_subgroup()
    }

    /// Reads what [`to_uncompressed`](Self::to_uncompressed) writes, and nothing else. The identity
    /// is accepted.
    pub fn from_uncompressed(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::from_uncompressed_unchecked(bytes)?.in_subgroup()
    }

    /// [`from_compressed`](Self::from_compressed) with every check but the subgroup test, for
    /// trusted input.
    ///
    /// Scalar multiplication and pairings give meaningless results for a point outside the subgroup.
    pub fn from_compressed_unchecked(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::read_compressed(Form::COMPRESSED, bytes)
    }

    /// [`from_uncompressed`](Self::from_uncompressed) with every check but the subgroup test, for
    /// trusted input.
    ///
    /// Scalar multiplication and pairings give meaningless results for a point outside the subgroup.
    pub fn from_uncompressed_unchecked(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::read_uncompressed(Form::UNCOMPRESSED, bytes)
    }

    #[inline]
    pub(super) fn in_subgroup(self) -> Result<Self, DecodeError> {
        if const { !M::GROUP.kernel.rows.is_empty() } {
            require(self.is_torsion_free(), DecodeError::NotInSubgroup)?;
        }
        Ok(self)
    }
}

/// Projective points have the same encodings as [`Affine`] ones. Encoding each costs an inversion, so to encode
/// many points, convert them to affine coordinates together first.
impl<M: Model> Projective<M> {
    /// See [`Affine::to_compressed`].
    pub fn to_compressed(&self) -> M::Compressed {
        Affine::from(*self).to_compressed()
    }

    /// See [`Affine::to_uncompressed`].
    pub fn to_uncompressed(&self) -> M::Uncompressed {
        Affine::from(*self).to_uncompressed()
    }

    /// See [`Affine::from_compressed`].
    pub fn from_compressed(bytes: &[u8]) -> Result<Self, DecodeError> {
        Affine::from_compressed(bytes).map(Self::from)
    }

    /// See [`Affine::from_uncompressed`].
    pub fn from_uncompressed(bytes: &[u8]) -> Result<Self, DecodeError> {
        Affine::from_uncompressed(bytes).map(Self::from)
    }
}
