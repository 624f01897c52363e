//! Points of G1 and G2.
//!
//! The addition formulas give (0 : 0 : 0) if their operands differ by a point of order 2. Only an `_unchecked`
//! function can let such operands in. That value is *undefined*: like a NaN, it passes from operands to results,
//! equals nothing and fails every test. Its affine form is a fixed pair of coordinates that is off the curve. On a
//! curve of odd order the addition formulas never give it, so there the checks for that pair are compiled out.

pub mod affine_sum;
pub mod formulas;
mod operators;
pub mod running_sum;
mod subgroup;

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::{CurveParams, Model, OnTwist};
use crate::field::backend::{
    AnyCpu, Elements, InWords, Logic, Raw, TimingMode, Values, element, words_of,
};
use crate::field::{invert_all, invert_or_zero};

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

/// Whether the curve has a point of order 2, without which no sum is undefined.
const fn has_even_order<M: Model>() -> bool {
    M::GROUP.least_prime == 2
}

impl<M: Model> Affine<M> {
    /// The affine form of the undefined value (0 : 0 : 0). It is (1, 0), or (−1, 0) if the integer in the curve's
    /// constant is −1, so that it is always off the curve. Negation leaves it unchanged.
    pub(crate) fn undefined() -> Self {
        let (one, y) = (M::Field::ONE, M::Field::ZERO);
        let x = if M::INTEGER_B == -1 { -one } else { one };
        Self { x, y }
    }

    /// Whether this is [`undefined`](Self::undefined).
    #[inline]
    pub(crate) fn is_undefined(&self) -> Choice {
        if const { !has_even_order::<M>() } {
            return crate::field::backend::choice(false);
        }
        self.y.is_zero().and(self.x.ct_eq(&Self::undefined().x))
    }

    /// Whether this public point is undefined, in variable time. One word of y nearly always settles it.
    #[inline]
    pub(crate) fn is_undefined_vartime(&self) -> bool {
        (const { has_even_order::<M>() }) && words_of(&self.y)[0] == 0 && self.is_undefined().into()
    }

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
    #[must_use]
    pub fn is_identity(&self) -> Choice {
        self.x.is_zero().and(self.y.is_zero())
    }

    /// Whether this is the identity or satisfies the curve's equation. Only arithmetic on points from
    /// an `_unchecked` function can make a value that fails.
    #[must_use]
    pub fn is_on_curve(&self) -> Choice {
        let _mode = TimingMode::enter_for_words();
        // The products that need not wait for each other are adjacent.
        let (is_identity, xx, yy) = (self.is_identity(), self.x.square(), self.y.square());
        (yy - M::b()).ct_eq(&(xx * self.x)).or(is_identity)
    }

    /// Returns the generator if this point is the identity, and otherwise the point itself, in constant time.
    pub(crate) fn or_generator(&self) -> Self {
        Self::conditional_select(self, &Self::generator(), self.is_identity())
    }

    pub(crate) fn to_array(self) -> [M::Field; 2] {
        [self.x, self.y]
    }

    /// The image under φ on the curve, or under ψ^power on the twist for a power of at most k/6.
    pub(crate) fn endomorphism(&self, power: usize) -> Self {
        Self {
            x: map_coordinate::<M>(&self.x, 0, power),
            y: map_coordinate::<M>(&self.y, 1, power),
        }
    }

    /// The x-coordinate, or zero for the identity.
    pub fn x(&self) -> M::Field {
        self.x
    }

    /// The y-coordinate, or zero for the identity.
    pub fn y(&self) -> M::Field {
        self.y
    }
}

impl<M: Model> Projective<M> {
    /// The undefined value (0 : 0 : 0): see the module's documentation.
    pub(crate) const UNDEFINED: Self = Self {
        x: M::Field::ZERO,
        y: M::Field::ZERO,
        z: M::Field::ZERO,
    };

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
    #[must_use]
    pub fn is_identity(&self) -> Choice {
        self.z.is_zero().and_not(self.y.is_zero())
    }

    /// `self + self`.
    #[must_use]
    #[inline(never)]
    pub fn double(&self) -> Self {
        let _mode = TimingMode::enter_for_words();
        Self::from_raw(formulas::double::<M, _>(self.raw()))
    }

    /// The homogeneous coordinates (X : Y : Z), which stand for the affine point (X/Z, Y/Z).
    #[inline(always)]
    pub(crate) fn homogeneous(&self) -> [&M::Field; 3] {
        [&self.x, &self.y, &self.z]
    }

    #[inline(always)]
    pub(crate) fn from_homogeneous([x, y, z]: [M::Field; 3]) -> Self {
        Self { x, y, z }
    }

    /// The coordinates (X : Y : Z), in the engine's type that the formulas take.
    #[inline(always)]
    fn raw(&self) -> [&Raw<M::Field>; 3] {
        [self.x.raw(), self.y.raw(), self.z.raw()]
    }

    #[inline(always)]
    fn from_raw(coordinates: [Raw<M::Field>; 3]) -> Self {
        Self::from_homogeneous(Elements::of_raw(coordinates))
    }

    /// The sum of two points that do not differ by a point of order 2.
    #[inline(never)]
    pub(crate) fn add_projective(&self, other: &Self) -> Self {
        let _mode = TimingMode::enter_for_words();
        Self::from_raw(formulas::add::<M, _>(self.raw(), other.raw()))
    }

    /// Adds an affine point, in one product fewer than [`add_projective`](Self::add_projective), and with the same
    /// exception.
    #[inline(never)]
    pub(crate) fn add_affine(&self, other: &Affine<M>) -> Self {
        let _mode = TimingMode::enter_for_words();
        let sum = formulas::add_affine::<M, _>(self.raw(), [other.x.raw(), other.y.raw()]);
        Self::conditional_select(&Self::from_raw(sum), self, other.is_identity())
            .undefined_with(other)
    }

    /// (0 : 0 : 0) if `operand` is undefined, and otherwise `self`.
    #[inline(always)]
    fn undefined_with(self, operand: &Affine<M>) -> Self {
        if const { !has_even_order::<M>() } {
            return self;
        }
        Self::conditional_select(&self, &Self::UNDEFINED, operand.is_undefined())
    }

    /// Converts to affine coordinates. `inverse` must be 1/Z, or zero if Z is zero.
    #[inline(always)]
    fn scaled_by(&self, inverse: &M::Field) -> Affine<M> {
        let (mut x, y) = (self.x * *inverse, self.y * *inverse);
        if const { has_even_order::<M>() } {
            x.conditional_assign(&Affine::<M>::undefined().x, self.is_zero_triple());
        }
        Affine { x, y }
    }

    /// The sum of any two points of the curve, in or out of the subgroup.
    #[inline(never)]
    pub(crate) fn add_any(&self, other: &Self) -> Self {
        let sum = self.add_projective(other);
        if const { !has_even_order::<M>() } {
            return sum;
        }
        // Where the usual addition fails, use the addition law of Bosma and Lenstra that fails only for equal
        // points. Equal points do not differ by a point of order 2, so one of the two laws always holds.
        let (p, q) = (self, other);
        let (xy, xz) = (p.x * q.y - q.x * p.y, p.x * q.z - q.x * p.z);
        let (y1z2, y2z1, xx) = (p.y * q.z, q.y * p.z, p.x * q.x);
        let (yz, yz_sum, xx3) = (y1z2 - y2z1, y1z2 + y2z1, xx.double() + xx);
        let bzz = M::b() * p.z * q.z;
        let minus = p.y * q.y - bzz.double() - bzz;
        let chord = Self {
            x: xy * yz_sum + xz * minus,
            y: -(xx3 * xy + yz * minus),
            z: xx3 * xz - yz * yz_sum,
        };
        Self::conditional_select(&sum, &chord, sum.is_zero_triple())
    }

    /// A version of [`add_any`](Self::add_any) for public points, which computes the second addition law only if the
    /// first fails.
    #[cfg(feature = "alloc")]
    pub(crate) fn add_any_vartime(&self, other: &Affine<M>) -> Self {
        let sum = self.add_affine(other);
        if const { has_even_order::<M>() } && sum.is_zero_triple().into() {
            return self.add_any(&other.into());
        }
        sum
    }

    /// Whether this is (0 : 0 : 0), which is no point.
    pub(crate) fn is_zero_triple(&self) -> Choice {
        self.y.is_zero().and(self.z.is_zero())
    }

    /// Converts `points` to affine coordinates with one shared inversion, in constant time. Both slices must have
    /// the same length.
    #[inline(never)]
    pub(crate) fn batch_normalize_into(points: &[Self], affine: &mut [Affine<M>]) {
        let _mode = TimingMode::enter();
        debug_assert_eq!(points.len(), affine.len());
        // A Z of zero is replaced by 1, so that it does not spoil the shared inversion.
        for (point, slot) in points.iter().zip(affine.iter_mut()) {
            slot.x = M::Field::conditional_select(&point.z, &M::Field::ONE, point.z.is_zero());
        }
        invert_all(affine, |slot| (slot.x.raw(), slot.y.raw_mut()));
        for (point, slot) in points.iter().zip(affine) {
            let scale = M::Field::conditional_select(&slot.y, &M::Field::ZERO, point.z.is_zero());
            *slot = point.scaled_by(&scale);
        }
    }
}

impl<C: CurveParams> Affine<OnTwist<C>> {
    /// The image under the endomorphism [ψ](super::SexticTwist::psi), which acts on G2 as multiplication by p. It
    /// takes two products by constants.
    #[must_use]
    pub fn psi(&self) -> Self {
        Self::conditional_select(&self.endomorphism(1), self, self.is_undefined())
    }
}

impl<C: CurveParams> Projective<OnTwist<C>> {
    /// The image under ψ, as [`Affine::psi`] gives it.
    #[must_use]
    pub fn psi(&self) -> Self {
        let coordinates = self.homogeneous();
        Self::from_homogeneous(
            [0, 1, 2].map(|i| map_coordinate::<OnTwist<C>>(coordinates[i], i, 1)),
        )
    }
}

/// Applies [`Model::map_coordinate`] to a coordinate in words.
fn map_coordinate<M: Model>(coordinate: &M::Field, index: usize, power: usize) -> M::Field {
    let _mode = TimingMode::enter_for_words();
    M::map_coordinate::<InWords<<M::Curve as crate::tower::Tower>::Fp>>(
        &Values::enter(AnyCpu, coordinate),
        index,
        power,
    )
    .leave()
}

impl<M: Model> From<Affine<M>> for Projective<M> {
    fn from(point: Affine<M>) -> Self {
        let finite = Self {
            x: point.x,
            y: point.y,
            z: M::Field::ONE,
        };
        Self::conditional_select(&finite, &Self::identity(), point.is_identity())
            .undefined_with(&point)
    }
}

impl<M: Model> From<Projective<M>> for Affine<M> {
    fn from(point: Projective<M>) -> Self {
        let _mode = TimingMode::enter();
        point.scaled_by(&invert_or_zero(&point.z))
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
        let _mode = TimingMode::enter_for_words();
        (self.x * other.z)
            .ct_eq(&(other.x * self.z))
            .and((self.y * other.z).ct_eq(&(other.y * self.z)))
            .and_not(self.is_zero_triple().or(other.is_zero_triple()))
    }
}

impl<M: Model> PartialEq for Projective<M> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).to_bool()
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
        let is_same = self.x.ct_eq(&other.x).and(self.y.ct_eq(&other.y));
        is_same.and_not(self.is_undefined())
    }
}

impl<M: Model> PartialEq for Affine<M> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).to_bool()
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
        (t.x, t.y) = (-t.z, ff::Field::ZERO);
        let (identity, shifted) = (G1::identity(), g + t);
        for (p, q, sum) in [
            (t, identity, t),
            (identity, t, t),
            (g, shifted, g.double() + t),
            (shifted, g, g.double() + t),
        ] {
            assert!(bool::from((p + q).is_zero_triple()));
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
