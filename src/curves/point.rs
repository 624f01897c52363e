//! Points of G1 and G2.
//!
//! The formulas are those of Renes, Costello and Batina (ePrint 2015/1060), which have no
//! exceptional case in a group of odd order.

use core::ops::{Add, Mul, Neg, Sub};

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::{Model, Scalar, element, window_power};
use crate::field::Field;
use crate::field::carrier::{Ring, Vector, pass};

/// A point of order r, or the identity, in homogeneous coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Projective<M: Model> {
    x: M::Field,
    y: M::Field,
    z: M::Field,
}

/// A point of order r, or the identity, in affine coordinates.
//
// The identity is (0, 0), which is on no curve with b ≠ 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affine<M: Model> {
    pub(crate) x: M::Field,
    pub(crate) y: M::Field,
}

impl<M: Model> Affine<M> {
    /// The point at infinity.
    pub fn identity() -> Self {
        Self {
            x: M::Field::ZERO,
            y: M::Field::ZERO,
        }
    }

    /// The curve's fixed generator of this group.
    pub fn generator() -> Self {
        Self {
            x: element(M::GENERATOR, 0),
            y: element(M::GENERATOR, 1),
        }
    }

    /// Whether this is the point at infinity.
    pub fn is_identity(&self) -> Choice {
        self.x.is_zero() & self.y.is_zero()
    }

    /// The abscissa, or zero for the identity.
    pub fn x(&self) -> M::Field {
        self.x
    }

    /// The ordinate, or zero for the identity.
    pub fn y(&self) -> M::Field {
        self.y
    }
}

impl<M: Model> Projective<M> {
    /// The point at infinity.
    pub fn identity() -> Self {
        Self {
            x: M::Field::ZERO,
            y: M::Field::ONE,
            z: M::Field::ZERO,
        }
    }

    /// The curve's fixed generator of this group.
    pub fn generator() -> Self {
        Affine::generator().into()
    }

    /// Whether this is the point at infinity.
    pub fn is_identity(&self) -> Choice {
        self.z.is_zero()
    }

    /// `self + self`.
    #[must_use]
    pub fn double(&self) -> Self {
        let (yy, e) = (&self.y.squared(), &M::times_3b(&self.z.squared()));
        let [difference, sum, yy8]: &[M::Field; 3] =
            &pass!(|yy, e| [yy - e.by(3), yy + e, yy.by(8)]);
        let (y0, y1) = (&difference.mul_wide(sum), &yy8.mul_wide(e));
        Self {
            x: difference.product(&(self.x * self.y).double()),
            y: M::Field::reduce(&mut pass!(|y0, y1| [y0 + y1])),
            z: yy8.product(&(self.y * self.z)),
        }
    }

    fn sum(&self, other: &Self) -> Self {
        let (xx, yy, zz) = (
            &(self.x * other.x),
            &(self.y * other.y),
            &(self.z * other.z),
        );
        let cross = |a, b| M::Field::reduce(&mut M::Field::mul_sums(a, b));
        let xy = &cross([&self.x, &self.y], [&other.x, &other.y]);
        let yz = &cross([&self.y, &self.z], [&other.y, &other.z]);
        let xz = &cross([&self.x, &self.z], [&other.x, &other.z]);
        let e = &M::times_3b(zz);
        let [xy, yz, xz, xx3, plus, minus]: &[M::Field; 6] = &pass!(|xx, yy, zz, xy, yz, xz, e| [
            xy - xx - yy,
            yz - yy - zz,
            xz - xx - zz,
            xx.by(3),
            yy + e,
            yy - e
        ]);
        let xz = &M::times_3b(xz);
        let (x0, x1) = (&xy.mul_wide(minus), &yz.mul_wide(xz));
        let (y0, y1) = (&plus.mul_wide(minus), &xx3.mul_wide(xz));
        let (z0, z1) = (&yz.mul_wide(plus), &xy.mul_wide(xx3));
        let [x, y, z]: &mut [_; 3] =
            &mut pass!(|x0, x1, y0, y1, z0, z1| [x0 - x1, y0 + y1, z0 + z1]);
        Self {
            x: M::Field::reduce(x),
            y: M::Field::reduce(y),
            z: M::Field::reduce(z),
        }
    }
}

impl<M: Model> From<Affine<M>> for Projective<M> {
    fn from(point: Affine<M>) -> Self {
        let finite = Self {
            x: point.x,
            y: point.y,
            z: M::Field::ONE,
        };
        Self::conditional_select(&finite, &Self::identity(), point.is_identity())
    }
}

impl<M: Model> From<Projective<M>> for Affine<M> {
    fn from(point: Projective<M>) -> Self {
        let inverse = point.z.inverse();
        Self {
            x: point.x * inverse,
            y: point.y * inverse,
        }
    }
}

impl<M: Model> ConditionallySelectable for Projective<M> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let select = |a, b| M::Field::conditional_select(a, b, choice);
        Self {
            x: select(&a.x, &b.x),
            y: select(&a.y, &b.y),
            z: select(&a.z, &b.z),
        }
    }
}

impl<M: Model> ConstantTimeEq for Projective<M> {
    fn ct_eq(&self, other: &Self) -> Choice {
        (self.x * other.z).ct_eq(&(other.x * self.z))
            & (self.y * other.z).ct_eq(&(other.y * self.z))
    }
}

impl<M: Model> PartialEq for Projective<M> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<M: Model> Eq for Projective<M> {}

impl<M: Model> Add for Projective<M> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.sum(&other)
    }
}

impl<M: Model> Sub for Projective<M> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.sum(&-other)
    }
}

impl<M: Model> Neg for Projective<M> {
    type Output = Self;
    fn neg(self) -> Self {
        Self { y: -self.y, ..self }
    }
}

impl<M: Model> Neg for Affine<M> {
    type Output = Self;
    fn neg(self) -> Self {
        Self { y: -self.y, ..self }
    }
}

impl<M: Model> Mul<Scalar<M::Curve>> for Projective<M> {
    type Output = Self;
    fn mul(self, scalar: Scalar<M::Curve>) -> Self {
        window_power(&self, &scalar, Self::identity(), Self::double, Self::sum)
    }
}
