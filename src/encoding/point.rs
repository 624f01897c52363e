//! Points from coordinates, and to and from bytes.

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::flags::{Flags, Layout};
use super::{DecodeError, exact, read, require, write};
use crate::curves::{Affine, Model, Projective};
use crate::field::backend::{Elements, Logic, TimingMode, choice};
use crate::field::{Field, PrimeField};

/// Whether y exceeds −y, highest coefficient first. As p is odd, a coefficient c exceeds p − c just
/// when 2c mod p is odd.
fn is_larger<F: PrimeField>(y: &[F]) -> Choice {
    let mut larger = Choice::from(0);
    for c in y {
        let odd = choice(c.double().to_words().as_ref()[0] & 1 == 1);
        larger = odd.or(larger.and(c.is_zero()));
    }
    larger
}

impl<M: Model> Affine<M> {
    pub(super) const LAYOUT: Layout = Layout::new(<M::Field as Field>::Prime::BITS);

    /// The point (x, y), if it is in the group. As in [`x`](Self::x) and [`y`](Self::y), (0, 0)
    /// stands for the identity.
    pub fn from_coordinates(x: M::Field, y: M::Field) -> Result<Self, DecodeError> {
        Self::from_coordinates_unchecked(x, y)?.in_subgroup()
    }

    /// [`from_coordinates`](Self::from_coordinates) without the subgroup test. The curve's
    /// equation is still checked.
    ///
    /// Scalar multiples and pairings of a point outside the subgroup are meaningless.
    pub fn from_coordinates_unchecked(x: M::Field, y: M::Field) -> Result<Self, DecodeError> {
        let point = Self { x, y };
        require(point.is_on_curve(), DecodeError::NotOnCurve)?;
        Ok(point)
    }

    /// x, with flags for the identity and for the choice of y. On BLS12-381 this is the format of
    /// Zcash, Ethereum's consensus layer and blst.
    pub fn to_compressed(&self) -> M::Compressed {
        let mut bytes = M::Compressed::default();
        self.write(&mut bytes, true);
        bytes
    }

    /// x and y, with a flag for the identity.
    pub fn to_uncompressed(&self) -> M::Uncompressed {
        let mut bytes = M::Uncompressed::default();
        self.write(&mut bytes, false);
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
    /// Scalar multiples and pairings of a point outside the subgroup are meaningless.
    #[inline(never)]
    pub fn from_compressed_unchecked(bytes: &[u8]) -> Result<Self, DecodeError> {
        let _mode = TimingMode::enter();
        let (x, flags) = Self::abscissa(bytes)?;
        Self::decompress(x, flags)
    }

    /// The point of the curve with this x and these flags.
    pub(super) fn decompress(x: M::Field, flags: Flags) -> Result<Self, DecodeError> {
        let square = Self::ordinate_squared(&x);
        let mut inverse_root = [square];
        M::Field::inverse_roots::<1>(&mut inverse_root);
        Self::lift(x, flags, &square, &inverse_root[0])
    }

    /// What a compressed point says.
    #[inline(never)]
    pub(super) fn abscissa(bytes: &[u8]) -> Result<(M::Field, Flags), DecodeError> {
        let mut bytes: M::Compressed = exact(bytes)?;
        let flags = Self::LAYOUT.take(&mut bytes, true)?;
        Ok((Self::coordinate(&bytes, 0)?, flags))
    }

    /// x³ + b.
    pub(super) fn ordinate_squared(x: &M::Field) -> M::Field {
        x.square() * *x + M::b()
    }

    /// The point with this x and these flags, given y² and what [`Field::inverse_roots`] makes of it.
    #[inline(never)]
    pub(super) fn lift(
        x: M::Field,
        flags: Flags,
        square: &M::Field,
        inverse_root: &M::Field,
    ) -> Result<Self, DecodeError> {
        let mut y = *square * *inverse_root;
        require(
            y.square().ct_eq(square).or(flags.identity),
            DecodeError::NotOnCurve,
        )?;
        y.conditional_assign(&M::Field::ZERO, flags.identity);
        // A point of order 2 has no larger y.
        require(
            y.is_zero().and(flags.larger).negated(),
            DecodeError::InvalidFlags,
        )?;
        y.conditional_assign(&-y, is_larger(y.coefficients()).xor(flags.larger));
        Ok(Self { x, y })
    }

    /// [`from_uncompressed`](Self::from_uncompressed) with every check but the subgroup test, for
    /// trusted input.
    ///
    /// Scalar multiples and pairings of a point outside the subgroup are meaningless.
    #[inline(never)]
    pub fn from_uncompressed_unchecked(bytes: &[u8]) -> Result<Self, DecodeError> {
        let _mode = TimingMode::enter();
        let mut bytes: M::Uncompressed = exact(bytes)?;
        let flags = Self::LAYOUT.take(&mut bytes, false)?;
        let (x, y) = (Self::coordinate(&bytes, 0)?, Self::coordinate(&bytes, 1)?);
        Self::with_flags(x, y, flags)
    }

    /// The point (x, y) of the curve. (0, 0) needs the identity's flag.
    pub(super) fn with_flags(x: M::Field, y: M::Field, flags: Flags) -> Result<Self, DecodeError> {
        let point = Self::from_coordinates_unchecked(x, y)?;
        require(
            flags.identity.or(point.is_identity().negated()),
            DecodeError::NotOnCurve,
        )?;
        Ok(point)
    }

    pub(super) fn in_subgroup(self) -> Result<Self, DecodeError> {
        require(self.is_torsion_free(), DecodeError::NotInSubgroup)?;
        Ok(self)
    }

    #[inline(never)]
    fn write(&self, bytes: &mut [u8], compressed: bool) {
        let _mode = TimingMode::enter();
        let (list, degree) = (
            &mut bytes[Self::LAYOUT.offset()..],
            M::Field::EXTENSION_DEGREE,
        );
        for i in 0..degree {
            write(list, degree - 1 - i, &self.x.coefficients()[i]);
            if !compressed {
                write(list, 2 * degree - 1 - i, &self.y.coefficients()[i]);
            }
        }
        Self::LAYOUT.put(bytes, compressed, self.flags());
    }

    /// An undefined value gets the identity's flag on an x that is not zero, which no decoder accepts.
    pub(super) fn flags(&self) -> Flags {
        Flags {
            identity: self.is_identity().or(self.is_undefined()),
            larger: is_larger(self.y.coefficients()),
        }
    }

    /// Coordinate `index` of an encoding whose flags are removed.
    #[inline(never)]
    pub(super) fn coordinate(bytes: &[u8], index: usize) -> Result<M::Field, DecodeError> {
        let (list, degree) = (&bytes[Self::LAYOUT.offset()..], M::Field::EXTENSION_DEGREE);
        let mut value = M::Field::ZERO;
        for i in 0..degree {
            value.primes_mut()[i] = read(list, (index + 1) * degree - 1 - i)?;
        }
        Ok(value)
    }
}

/// The encodings of [`Affine`]. Each encoder costs an inversion, so normalise many points together
/// first.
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
