//! A prepared point of G2, with sextic's lines in memory and arkworks' in bytes.

use std::fmt;
use std::sync::{Arc, OnceLock};

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{AdditiveGroup, Field};
use ark_serialize::{
    CanonicalDeserialize, CanonicalSerialize, Compress, Read, SerializationError, Valid, Validate,
    Write,
};
use sextic::curves::{CurveParams, SexticTwist};

use crate::curves::Fq;
use crate::{Convert, Supported};

/// The `G2Prepared` of an [`Engine`](crate::Engine). Its bytes are those of arkworks' own.
///
/// arkworks prepares every point that it pairs, but stored lines pay only for a point that is paired
/// again. So they are computed when a clone is first paired, and all clones then share them.
#[derive(Clone)]
pub struct G2Prepared<E: Supported>(Arc<Shared<E>>);

struct Shared<E: Supported> {
    point: E::G2Affine,
    lines: OnceLock<sextic::G2Prepared<E::Curve>>,
}

impl<E: Supported> G2Prepared<E> {
    /// The point.
    pub fn point(&self) -> E::G2Affine {
        self.0.point
    }

    /// Whether the point is the identity.
    #[must_use]
    pub fn is_zero(&self) -> bool {
        self.point().is_zero()
    }

    /// The lines of `point`, which is this one, unless they would serve only once.
    pub(crate) fn lines(
        &self,
        point: sextic::G2Affine<E::Curve>,
    ) -> Option<&sextic::G2Prepared<E::Curve>> {
        match Arc::strong_count(&self.0) {
            1 => self.0.lines.get(),
            _ => Some(self.0.lines.get_or_init(|| point.into())),
        }
    }

    pub(crate) fn to_arkworks(&self) -> E::G2Prepared {
        self.point().into()
    }
}

/// The point whose tangent arkworks stores as `line`.
///
/// At (x, y) on y² = x³ + b, that is (−2y, 3x², 3b − y²) on a D twist, and the reverse on an M twist.
/// So x = 3(y² − b)/(3x²). Only a point of order 3 has x = 0.
fn point_of_tangent<E: Supported>(line: [Fq<E>; 3]) -> Option<E::G2Affine> {
    let is_d_twist = <E::Curve as CurveParams>::Twist::DIVIDES;
    let y = -line[if is_d_twist { 0 } else { 2 }] * Fq::<E>::ONE.double().inverse()?;
    let cube = y.square() - E::G2Config::COEFF_B;
    let x = (cube.double() + cube) * line[1].inverse()?;
    Some(Affine::new_unchecked(x, y))
}

impl<E: Supported> CanonicalSerialize for G2Prepared<E> {
    fn serialize_with_mode<W: Write>(
        &self,
        writer: W,
        compress: Compress,
    ) -> Result<(), SerializationError> {
        self.to_arkworks().serialize_with_mode(writer, compress)
    }

    fn serialized_size(&self, compress: Compress) -> usize {
        self.to_arkworks().serialized_size(compress)
    }
}

/// The point must be in G2.
impl<E: Supported> Valid for G2Prepared<E> {
    fn check(&self) -> Result<(), SerializationError> {
        let point = self.point().to_sextic();
        point.map(drop).or(Err(SerializationError::InvalidData))
    }
}

/// Lines that are not those of one point give `InvalidData`, with or without validation.
impl<E: Supported> CanonicalDeserialize for G2Prepared<E> {
    fn deserialize_with_mode<R: Read>(
        reader: R,
        compress: Compress,
        validate: Validate,
    ) -> Result<Self, SerializationError> {
        let lines = E::G2Prepared::deserialize_with_mode(reader, compress, validate)?;
        let point = E::first_line(&lines).map_or(Some(Affine::identity()), point_of_tangent::<E>);
        let prepared = point.map(Self::from);
        let prepared = prepared.filter(|prepared| prepared.to_arkworks() == lines);
        let prepared = prepared.ok_or(SerializationError::InvalidData)?;
        if validate == Validate::Yes {
            prepared.check()?;
        }
        Ok(prepared)
    }
}

impl<E: Supported> From<Affine<E::G2Config>> for G2Prepared<E> {
    fn from(point: Affine<E::G2Config>) -> Self {
        let lines = OnceLock::new();
        Self(Arc::new(Shared { point, lines }))
    }
}

impl<E: Supported> From<&Affine<E::G2Config>> for G2Prepared<E> {
    fn from(point: &Affine<E::G2Config>) -> Self {
        Self::from(*point)
    }
}

impl<E: Supported> From<Projective<E::G2Config>> for G2Prepared<E> {
    fn from(point: Projective<E::G2Config>) -> Self {
        Self::from(Affine::from(point))
    }
}

impl<E: Supported> From<&Projective<E::G2Config>> for G2Prepared<E> {
    fn from(point: &Projective<E::G2Config>) -> Self {
        Self::from(*point)
    }
}

/// The generator, as in arkworks.
impl<E: Supported> Default for G2Prepared<E> {
    fn default() -> Self {
        Self::from(E::G2Config::GENERATOR)
    }
}

impl<E: Supported> PartialEq for G2Prepared<E> {
    fn eq(&self, other: &Self) -> bool {
        self.point() == other.point()
    }
}

impl<E: Supported> Eq for G2Prepared<E> {}

impl<E: Supported> fmt::Debug for G2Prepared<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("G2Prepared").field(&self.point()).finish()
    }
}
