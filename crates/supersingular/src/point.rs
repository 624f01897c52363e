//! Points of y² + a₃y = x³ + a₄x + a₆, in any characteristic.

use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;

use super::field::{from_integer, write_parts};
use super::sample::Sampler;
use super::{Error, FiniteField, Group, SymmetricPairing};

/// The equation of a curve. It cannot be named outside the crate, which seals [`EllipticCurve`].
pub trait Weierstrass {
    type Fq: FiniteField;
    const A3: i8;
    const A4: i8;
    const A6: i8;

    /// A solution of y² + a₃y = `rhs`. The default serves a₃ = 0 and q ≡ 3 mod 4.
    fn solve(rhs: &Self::Fq) -> Option<Self::Fq> {
        let y = rhs.pow(&((Self::Fq::size() + 1u32) >> 2));
        (y.square() == *rhs).then_some(y)
    }
}

/// A setting whose elements are [`Point`]s. Sealed.
pub trait EllipticCurve: SymmetricPairing<Element = Point<Self>> + Weierstrass {}

impl<C: SymmetricPairing<Element = Point<C>> + Weierstrass> EllipticCurve for C {}

/// n·a for a small n.
#[inline]
pub fn times<F: FiniteField>(n: i8, a: F) -> F {
    let multiple = (1..n.unsigned_abs()).fold(a, |sum, _| sum + a);
    match n {
        ..0 => -multiple,
        0 => F::ZERO,
        1.. => multiple,
    }
}

/// A point of the curve `C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point<C: Weierstrass>(pub(super) Option<[C::Fq; 2]>);

impl<C: EllipticCurve> Point<C> {
    /// The point (x, y) of order r. [`FiniteField`] says how integers stand for field elements.
    ///
    /// # Errors
    /// [`Error::NotCanonical`], [`Error::NotOnCurve`] or [`Error::NotInSubgroup`].
    pub fn new(x: &BigUint, y: &BigUint) -> Result<Self, Error> {
        let point = Self::new_unchecked(x, y)?;
        C::in_subgroup(&point)
            .then_some(point)
            .ok_or(Error::NotInSubgroup)
    }

    /// The point (x, y), whatever its order. η_T is bilinear on the whole curve, but the pairing
    /// with k = 2 has a meaning only for points of order r.
    ///
    /// # Errors
    /// [`Error::NotCanonical`] or [`Error::NotOnCurve`].
    pub fn new_unchecked(x: &BigUint, y: &BigUint) -> Result<Self, Error> {
        let (x, y): (C::Fq, C::Fq) = (from_integer(x)?, from_integer(y)?);
        if y.square() + times(C::A3, y) != Self::rhs(x) {
            return Err(Error::NotOnCurve);
        }
        Ok(Self(Some([x, y])))
    }

    /// The coordinates \[x, y\], or `None` for the identity.
    pub fn coordinates(&self) -> Option<[BigUint; 2]> {
        write_parts(&self.0?).try_into().ok()
    }

    fn rhs(x: C::Fq) -> C::Fq {
        x.square() * x + times(C::A4, x) + times(C::A6, C::Fq::ONE)
    }

    pub(super) fn hash(msg: &[u8], dst: &[u8]) -> Self {
        let mut sampler = Sampler::new(msg, dst);
        loop {
            let (x, negate) = sampler.draw();
            let Some(y) = C::solve(&Self::rhs(x)) else {
                continue;
            };
            let point = Self(Some([x, y])) * &C::cofactor();
            if point != Self::IDENTITY {
                return if negate { -point } else { point };
            }
        }
    }
}

impl<C: EllipticCurve> Group for Point<C> {
    const IDENTITY: Self = Self(None);
}

impl<C: EllipticCurve> Neg for Point<C> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.map(|[x, y]| [x, -y - times(C::A3, C::Fq::ONE)]))
    }
}

impl<C: EllipticCurve> Add for Point<C> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let mut sum = Projective::from(self);
        sum.add(&other);
        sum.affine()
    }
}

impl<C: EllipticCurve> Sub for Point<C> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<C: EllipticCurve> Mul<&BigUint> for Point<C> {
    type Output = Self;
    fn mul(self, n: &BigUint) -> Self {
        // The non-adjacent form of n is (3n − n)/2, subtracted bit by bit.
        let triple = n * 3u32;
        let mut sum = Projective::from(Self::IDENTITY);
        for i in (1..triple.bits()).rev() {
            sum.double();
            if triple.bit(i) != n.bit(i) {
                sum.add(&if n.bit(i) { -self } else { self });
            }
        }
        sum.affine()
    }
}

/// The slope u/v of a line that is not vertical, as \[u, v\].
pub type Slope<F> = [F; 2];

/// (x/z, y/z), or the identity if z = 0.
#[derive(Clone, Copy)]
pub struct Projective<C: Weierstrass> {
    pub x: C::Fq,
    pub y: C::Fq,
    pub z: C::Fq,
}

impl<C: EllipticCurve> From<Point<C>> for Projective<C> {
    fn from(point: Point<C>) -> Self {
        let (zero, one) = (C::Fq::ZERO, C::Fq::ONE);
        let [x, y, z] = point.0.map_or([zero, one, zero], |[x, y]| [x, y, one]);
        Self { x, y, z }
    }
}

impl<C: EllipticCurve> Projective<C> {
    fn affine(&self) -> Point<C> {
        Point(
            self.z
                .invert()
                .map(|scale| [self.x * scale, self.y * scale]),
        )
    }

    /// Doubles, and returns the slope of the tangent, (3x² + a₄)/(2y + a₃).
    pub fn double(&mut self) -> Option<Slope<C::Fq>> {
        let Self { x, y, z } = *self;
        let u = times(3, x.square()) + times(C::A4, z.square());
        self.follow([u, (y + y + times(C::A3, z)) * z], x)
    }

    /// Adds, and returns the slope of the chord.
    pub fn add(&mut self, other: &Point<C>) -> Option<Slope<C::Fq>> {
        let [x, y] = other.0?;
        if self.z == C::Fq::ZERO {
            *self = Self::from(*other);
            return None;
        }
        let other_x = x * self.z;
        let slope = [y * self.z - self.y, other_x - self.x];
        if slope == [C::Fq::ZERO; 2] {
            self.double()
        } else {
            self.follow(slope, other_x)
        }
    }

    /// Adds the point at abscissa `other_x`/z on the line of slope λ through `self`:
    /// x₃ = λ² − x₁ − x₂ and y₃ = λ(x₁ − x₃) − y₁ − a₃. If v = 0, so is the new z.
    fn follow(&mut self, [u, v]: Slope<C::Fq>, other_x: C::Fq) -> Option<Slope<C::Fq>> {
        let Self { x, y, z } = *self;
        let v2 = v.square();
        let v3 = v2 * v;
        let a = u.square() * z - v2 * (x + other_x);
        *self = Self {
            x: v * a,
            y: u * (v2 * x - a) - v3 * (y + times(C::A3, z)),
            z: v3 * z,
        };
        (v != C::Fq::ZERO).then_some([u, v])
    }
}
