//! The target group.

pub mod generator;
pub mod power;

use core::borrow::Borrow;

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::Curve;
use crate::curves::Scalar;
use crate::field::Field;
use crate::field::backend::{Elements, Logic, Ring, TimingMode, on_backend};
use crate::field::operators::{assign, binary, negation};
use crate::tower::{Fk, SexticExtension, Target};

/// An element of GT, the subgroup of order r of F_{p^k}. The group is written additively, like G1
/// and G2: `+` multiplies in the field, and `* scalar` raises to a power.
///
/// ```
/// use sextic::{Bls12_381 as C, G1Affine, G2Affine, Gt, Scalar, pairing};
///
/// let g: Gt<C> = pairing(&G1Affine::generator(), &G2Affine::generator());
/// assert_eq!((g + g).to_field(), g.to_field() * g.to_field());
/// assert_eq!(g * Scalar::from(3), g + g + g);
/// assert_eq!(g - g, Gt::identity());
/// ```
#[derive(Clone, Copy)]
pub struct Gt<C: Curve>(pub(crate) Fk<C>);

impl<C: Curve> Gt<C> {
    /// The field element 1.
    pub fn identity() -> Self {
        Self(Fk::<C>::ONE)
    }

    /// Whether this is the field element 1.
    #[must_use]
    pub fn is_identity(&self) -> Choice {
        self.0.ct_eq(&Fk::<C>::ONE)
    }

    /// Whether the field element lies in GT, that is, has order r or 1. A value can fail this test only if it
    /// stems from an `_unchecked` function.
    #[must_use]
    pub fn is_torsion_free(&self) -> Choice {
        power::is_member::<C>(&self.0)
    }

    /// `self + self`: the square of the field element.
    #[must_use]
    pub fn double(&self) -> Self {
        let _mode = TimingMode::enter_for_words();
        Self(Elements::of_raw(self.0.raw().cyclotomic_square()))
    }

    /// `self * scalar`, in a time that depends on the scalar.
    #[must_use]
    pub fn mul_vartime(&self, scalar: &Scalar<C>) -> Self {
        Self(on_backend!(
            C::Residues,
            power::power_vartime_on::<C>(&self.0, scalar)
        ))
    }

    /// The element of F_{p^k}, which is `Fq[w]/(w⁶ − ξ)`. Its own [`coefficients`](Field::coefficients) come in
    /// the order of the tower, w⁰, w³, w¹, w⁴, w², w⁵. That differs from the order of [`Gt::coefficients`].
    pub fn to_field(&self) -> Fk<C> {
        self.0
    }

    /// The k coefficients over Fp, by rising power of w. The element is c₀ + c₁·w + … + c₅·w⁵ with each cᵢ in
    /// Fq, and the coefficients of c₀ come first.
    ///
    /// [`to_bytes`](Self::to_bytes) uses this order too, whereas `to_field().coefficients()` does not.
    pub fn coefficients(&self) -> impl Iterator<Item = C::Fp> + use<C> {
        let degree = self.0.coefficients().len() / 6;
        self.0
            .to_powers()
            .into_iter()
            .flat_map(move |c| (0..degree).map(move |i| c.coefficients()[i]))
    }
}

negation!([C: Curve] |f: Gt<C>| Gt(SexticExtension::conjugate(&f.0)));

binary!([C: Curve] Add add, |f: Gt<C>, g: Gt<C>| -> Gt<C> {
    let _mode = TimingMode::enter_for_words();
    Gt(Elements::of_raw(f.0.raw().mul_reduced(g.0.raw())))
});
binary!([C: Curve] Sub sub, |f: Gt<C>, g: Gt<C>| -> Gt<C> { f + -g });
binary!([C: Curve] Mul mul, |f: Gt<C>, s: Scalar<C>| -> Gt<C> { Gt(on_backend!(C::Residues, power::power_on::<C>(&f.0, s))) });

assign!([C: Curve] AddAssign add_assign, Gt<C>, +, Gt<C>);
assign!([C: Curve] SubAssign sub_assign, Gt<C>, -, Gt<C>);
assign!([C: Curve] MulAssign mul_assign, Gt<C>, *, Scalar<C>);

impl<C: Curve, T: Borrow<Self>> core::iter::Sum<T> for Gt<C> {
    fn sum<I: Iterator<Item = T>>(elements: I) -> Self {
        elements.fold(Self::identity(), |sum, element| sum + element.borrow())
    }
}

/// The identity.
impl<C: Curve> Default for Gt<C> {
    fn default() -> Self {
        Self::identity()
    }
}

impl<C: Curve> ConditionallySelectable for Gt<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Fk::<C>::conditional_select(&a.0, &b.0, choice))
    }
}

/// Compares in constant time. The field element zero is unequal to everything, even to itself. It is not in GT:
/// it marks an undefined pairing of points outside their groups, which must pass no check.
impl<C: Curve> ConstantTimeEq for Gt<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0).and_not(self.0.is_zero())
    }
}

impl<C: Curve> PartialEq for Gt<C> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).to_bool()
    }
}

impl<C: Curve> Eq for Gt<C> {}
