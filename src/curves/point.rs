//! Points of G1 and G2.
//!
//! The formulas are those of Renes, Costello and Batina (ePrint 2015/1060), which have no
//! exceptional case in a group of odd order. On the whole curve the doubling still has none, and
//! the addition gives (0 : 0 : 0) if its operands differ by a point of order 2. Every formula
//! passes that triple on.

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::{Model, element};
use crate::field::Field;
use crate::field::carrier::{Ring, Vector, pass};

/// A point of order r, or the identity, in homogeneous coordinates.
#[derive(Clone, Copy)]
pub struct Projective<M: Model> {
    pub(crate) x: M::Field,
    pub(crate) y: M::Field,
    pub(crate) z: M::Field,
}

/// A point of order r, or the identity, in affine coordinates.
//
// The identity is (0, 0), which is on no curve with b ≠ 0.
#[derive(Clone, Copy)]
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

    /// Whether this is the identity or satisfies the curve's equation. Only an `_unchecked`
    /// function can make a point that fails.
    pub fn is_on_curve(&self) -> Choice {
        let cubic = self.x.square() * self.x + M::b();
        self.y.square().ct_eq(&cubic) | self.is_identity()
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
    #[inline(never)]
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

    /// The sum of two points that do not differ by a point of order 2.
    #[inline(never)]
    pub(crate) fn add_projective(&self, other: &Self) -> Self {
        let xx = &self.x.product(&other.x);
        let yy = &self.y.product(&other.y);
        let zz = &self.z.product(&other.z);
        let xy = &cross([&self.x, &self.y], [&other.x, &other.y], [xx, yy]);
        let yz = &cross([&self.y, &self.z], [&other.y, &other.z], [yy, zz]);
        let xz = &cross([&self.x, &self.z], [&other.x, &other.z], [xx, zz]);
        Self::from_products([xx, yy, zz], [xy, yz, xz])
    }

    /// [`add_projective`](Self::add_projective), in one product fewer.
    #[inline(never)]
    pub(crate) fn add_affine(&self, other: &Affine<M>) -> Self {
        let xx = &self.x.product(&other.x);
        let yy = &self.y.product(&other.y);
        let xy = &cross([&self.x, &self.y], [&other.x, &other.y], [xx, yy]);
        let yz = &(self.y + self.z.product(&other.y));
        let xz = &(self.x + self.z.product(&other.x));
        let sum = Self::from_products([xx, yy, &self.z], [xy, yz, xz]);
        Self::conditional_select(&sum, self, other.is_identity())
    }

    /// The sum, from X₁X₂ and its like, and from X₁Y₂ + X₂Y₁ and its like.
    #[inline(never)]
    fn from_products([xx, yy, zz]: [&M::Field; 3], [xy, yz, xz]: [&M::Field; 3]) -> Self {
        let (e, xz) = (&M::times_3b(zz), &M::times_3b(xz));
        let [xx3, plus, minus]: &[M::Field; 3] = &pass!(|xx, yy, e| [xx.by(3), yy + e, yy - e]);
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

    /// The sum of any two points of the curve, in or out of the subgroup.
    #[inline(never)]
    pub(crate) fn add_any(&self, other: &Self) -> Self {
        let sum = self.add_projective(other);
        if const { !M::GROUP.has_order_two } {
            return sum;
        }
        // The chord, as the law of Bosma and Lenstra that fails for equal points alone.
        let (p, q) = (self, other);
        let (xy, xz) = (p.x * q.y - q.x * p.y, p.x * q.z - q.x * p.z);
        let (y1z2, y2z1, xx) = (p.y * q.z, q.y * p.z, p.x * q.x);
        let (yz, yz_sum, xx3) = (y1z2 - y2z1, y1z2 + y2z1, xx.double() + xx);
        let minus = p.y * q.y - M::times_3b(&(p.z * q.z));
        let chord = Self {
            x: xy * yz_sum + xz * minus,
            y: -(xx3 * xy + yz * minus),
            z: xx3 * xz - yz * yz_sum,
        };
        Self::conditional_select(&sum, &chord, sum.is_void())
    }

    /// Whether this is (0 : 0 : 0), which is no point.
    pub(crate) fn is_void(&self) -> Choice {
        self.y.is_zero() & self.z.is_zero()
    }

    /// Converts as many points as `affine` has slots, with one inversion, in constant time.
    #[inline(never)]
    pub(crate) fn batch_normalize_into(points: &[Self], affine: &mut [Affine<M>]) {
        debug_assert_eq!(points.len(), affine.len());
        // Montgomery's trick, in which an identity counts as 1.
        let mut product = M::Field::ONE;
        for (point, slot) in points.iter().zip(affine.iter_mut()) {
            slot.x = product;
            slot.y = M::Field::conditional_select(&point.z, &M::Field::ONE, point.is_identity());
            product *= slot.y;
        }
        let mut inverse = product.inverse();
        for (point, slot) in points.iter().zip(affine).rev() {
            let mut scale = inverse * slot.x;
            inverse *= slot.y;
            scale.conditional_assign(&M::Field::ZERO, point.is_identity());
            (slot.x, slot.y) = (point.x * scale, point.y * scale);
        }
    }
}

/// a₀b₁ + a₁b₀, given a₀b₀ and a₁b₁.
#[inline(never)]
fn cross<F: Field>(a: [&F; 2], b: [&F; 2], [first, second]: [&F; 2]) -> F {
    let all = &F::reduce(&mut F::mul_sums(a, b));
    pass!(|all, first, second| [all - first - second])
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

impl<M: Model> From<&Affine<M>> for Projective<M> {
    fn from(point: &Affine<M>) -> Self {
        Self::from(*point)
    }
}

impl<M: Model> From<&Projective<M>> for Affine<M> {
    fn from(point: &Projective<M>) -> Self {
        Self::from(*point)
    }
}

/// The identity.
impl<M: Model> Default for Projective<M> {
    fn default() -> Self {
        Self::identity()
    }
}

/// The identity.
impl<M: Model> Default for Affine<M> {
    fn default() -> Self {
        Self::identity()
    }
}

impl<M: Model> ConditionallySelectable for Affine<M> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self {
            x: M::Field::conditional_select(&a.x, &b.x, choice),
            y: M::Field::conditional_select(&a.y, &b.y, choice),
        }
    }
}

impl<M: Model> ConstantTimeEq for Affine<M> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.x.ct_eq(&other.x) & self.y.ct_eq(&other.y)
    }
}

impl<M: Model> PartialEq for Affine<M> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<M: Model> Eq for Affine<M> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bls12_377, G1, G1Affine};

    #[test]
    fn any_two_points_add() {
        let g = G1::<Bls12_377>::generator().double();
        let mut t = G1::from(G1Affine::<Bls12_377>::generator());
        (t.x, t.y) = (-t.z, Field::ZERO);
        let (identity, shifted) = (G1::identity(), g + t);
        for (p, q, sum) in [
            (t, identity, t),
            (identity, t, t),
            (g, shifted, g.double() + t),
            (shifted, g, g.double() + t),
        ] {
            assert!(bool::from((p + q).is_void()));
            assert_eq!(Affine::from(p.add_any(&q)), Affine::from(sum));
        }
        assert_eq!(Affine::from(shifted.add_any(&shifted)), g.double().into());
    }

    #[test]
    fn an_identity_spoils_no_batch() {
        let g = G1::<Bls12_377>::generator();
        let (points, mut affine) = ([g, G1::identity(), g.double()], [G1Affine::generator(); 3]);
        G1::batch_normalize_into(&points, &mut affine);
        assert_eq!(affine, points.map(Affine::from));
    }
}
