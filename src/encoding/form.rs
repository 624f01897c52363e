//! The encoder and the decoder of points, which all formats share.

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::flags::{Convention, Flags, Layout};
use super::{DecodeError, exact, from_montgomery, read, require, to_montgomery, write};
use crate::curves::{Affine, ByteArray, Model};
use crate::field::backend::{Elements, Logic, TimingMode, choice};
use crate::field::{Field, PrimeField};

/// The description of one format's compressed or uncompressed encoding of points.
///
/// Every form is built from a list of big-endian integers. Each coordinate is written from its highest
/// coefficient down, and the flags go in the first byte. A little-endian form is such a list with y before x,
/// reversed byte by byte. For an uncompressed point over Fp2:
///
/// ```text
/// big-endian      flags|x₁  x₀  y₁  y₀
/// little-endian   x₀  x₁  y₀  y₁|flags
/// ```
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub is_compressed: bool,
    pub flags: Convention,
    pub is_little_endian: bool,
    /// Whether the integers are the coefficients' Montgomery forms.
    pub is_montgomery: bool,
}

impl Form {
    /// Our own compressed form.
    pub(super) const COMPRESSED: Self = Self::native(true);
    /// Our own uncompressed form.
    pub(super) const UNCOMPRESSED: Self = Self::native(false);

    pub(super) const fn native(is_compressed: bool) -> Self {
        Self {
            is_compressed,
            flags: Convention::Native,
            is_little_endian: false,
            is_montgomery: false,
        }
    }

    /// The positions of x and y among the coordinates of the big-endian list.
    fn positions(self) -> [usize; 2] {
        if self.is_little_endian && !self.is_compressed {
            [1, 0]
        } else {
            [0, 1]
        }
    }
}

/// Whether y is larger than −y, comparing their coefficients from the highest down. Since p is odd, a
/// coefficient c exceeds p − c if and only if 2c mod p is odd.
fn is_larger<F: PrimeField>(y: &[F]) -> Choice {
    let mut larger = choice(false);
    for c in y {
        let odd = choice(c.double().to_words().as_ref()[0] & 1 == 1);
        larger = odd.or(larger.and(c.is_zero()));
    }
    larger
}

impl<M: Model> Affine<M> {
    const LAYOUT: Layout = Layout::new(<M::Field as Field>::Prime::BITS);

    /// Encodes this point into `bytes`, which must have the form's length and be all zeros.
    #[inline(never)]
    pub(super) fn write(&self, form: Form, bytes: &mut [u8]) {
        let _mode = TimingMode::enter();
        let list = &mut bytes[Self::LAYOUT.offset()..];
        let (degree, count) = (
            M::Field::EXTENSION_DEGREE,
            2 - usize::from(form.is_compressed),
        );
        for (coordinate, position) in [&self.x, &self.y][..count].iter().zip(form.positions()) {
            for (i, c) in coordinate.coefficients().iter().enumerate() {
                let c = if form.is_montgomery {
                    &to_montgomery(c)
                } else {
                    c
                };
                write(list, (position + 1) * degree - 1 - i, c);
            }
        }
        // An undefined value, the affine form of (0 : 0 : 0), is written as an identity whose x is not zero. No
        // decoder accepts that.
        let flags = Flags {
            identity: self.is_identity().or(self.is_undefined()),
            larger: match form.is_compressed || form.flags == Convention::Arkworks {
                true => is_larger(self.y.coefficients()),
                false => choice(false),
            },
        };
        flags.put(form, Self::LAYOUT, bytes);
        if form.is_little_endian {
            bytes.reverse();
        }
    }

    /// Reads what [`write`](Self::write) wrote, with every check but the subgroup test.
    #[inline(never)]
    pub(super) fn read_compressed(form: Form, bytes: &[u8]) -> Result<Self, DecodeError> {
        let _mode = TimingMode::enter();
        let (x, flags) = Self::abscissa(form, bytes)?;
        let square = Self::ordinate_squared(&x);
        let mut inverse_root = [square];
        M::Field::inverse_roots::<1>(&mut inverse_root);
        Self::lift(x, flags, &square, &inverse_root[0])
    }

    /// Reads what [`write`](Self::write) wrote, with every check but the subgroup test.
    #[inline(never)]
    pub(super) fn read_uncompressed(form: Form, bytes: &[u8]) -> Result<Self, DecodeError> {
        let _mode = TimingMode::enter();
        let (bytes, flags) = Self::without_flags::<M::Uncompressed>(form, bytes)?;
        let [x, y] = form.positions();
        let point = Self::from_coordinates_unchecked(
            Self::coordinate(form, &bytes, x)?,
            Self::coordinate(form, &bytes, y)?,
        )?;
        // (0, 0) is a point only where the flags say that it is the identity.
        require(
            flags.identity.or(point.is_identity().negated()),
            DecodeError::NotOnCurve,
        )?;
        if form.flags == Convention::Arkworks {
            let agree = is_larger(point.y.coefficients())
                .xor(flags.larger)
                .negated();
            require(agree, DecodeError::InvalidFlags)?;
        }
        Ok(point)
    }

    /// The x and the flags of a compressed point.
    #[inline(never)]
    pub(super) fn abscissa(form: Form, bytes: &[u8]) -> Result<(M::Field, Flags), DecodeError> {
        let (bytes, flags) = Self::without_flags::<M::Compressed>(form, bytes)?;
        Ok((Self::coordinate(form, &bytes, 0)?, flags))
    }

    /// The value x³ + b that y² has for a point of the curve with this x.
    pub(super) fn ordinate_squared(x: &M::Field) -> M::Field {
        x.square() * *x + M::b()
    }

    /// Completes the decompression of a point from its x and its flags. `square` must be x³ + b, and
    /// `inverse_root` the result of [`Field::inverse_roots`] on it.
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
        // A point of order 2 has y = −y = 0, so the flag for the larger y must be clear.
        require(
            y.is_zero().and(flags.larger).negated(),
            DecodeError::InvalidFlags,
        )?;
        y.conditional_assign(&-y, is_larger(y.coefficients()).xor(flags.larger));
        Ok(Self { x, y })
    }

    /// Splits an encoding into its big-endian list of integers and its flags.
    fn without_flags<B: ByteArray>(form: Form, bytes: &[u8]) -> Result<(B, Flags), DecodeError> {
        let mut bytes: B = exact(bytes)?;
        if form.is_little_endian {
            bytes.reverse();
        }
        let flags = Flags::take(form, Self::LAYOUT, &mut bytes)?;
        Ok((bytes, flags))
    }

    /// The coordinate at `position` in a list from [`without_flags`](Self::without_flags).
    #[inline(never)]
    fn coordinate(form: Form, bytes: &[u8], position: usize) -> Result<M::Field, DecodeError> {
        let (list, degree) = (&bytes[Self::LAYOUT.offset()..], M::Field::EXTENSION_DEGREE);
        let mut value = M::Field::ZERO;
        for (i, c) in value.primes_mut().iter_mut().enumerate() {
            *c = read(list, (position + 1) * degree - 1 - i)?;
            if form.is_montgomery {
                *c = from_montgomery(c);
            }
        }
        Ok(value)
    }
}
