//! Integers modulo the group order.

use core::borrow::Borrow;
use core::iter::{Product, Sum};

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::CurveParams;
use crate::field::operators::{assign, binary, negation};
use crate::field::{Field, PrimeField};

/// An integer modulo r, the order of G1, G2 and GT.
///
/// Most of its methods come from the traits of `ff`, which are in the [`prelude`](crate::prelude).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Scalar<C: CurveParams>(pub(crate) C::ScalarField);

impl<C: CurveParams> Scalar<C> {
    /// Zero.
    pub const ZERO: Self = Self(C::ScalarField::ZERO);
    /// One.
    pub const ONE: Self = Self(C::ScalarField::ONE);

    /// The residue of a big-endian integer of any length.
    pub fn from_be_bytes_reduced(bytes: &[u8]) -> Self {
        Self(C::ScalarField::from_be_bytes_reduced(bytes))
    }
}

impl<C: CurveParams> From<u64> for Scalar<C> {
    fn from(value: u64) -> Self {
        Self(C::ScalarField::from_u64(value))
    }
}

negation!([C: CurveParams] |a: Scalar<C>| Scalar(-a.0));

binary!([C: CurveParams] Add add, |a: Scalar<C>, b: Scalar<C>| -> Scalar<C> { Scalar(a.0 + b.0) });
binary!([C: CurveParams] Sub sub, |a: Scalar<C>, b: Scalar<C>| -> Scalar<C> { Scalar(a.0 - b.0) });
binary!([C: CurveParams] Mul mul, |a: Scalar<C>, b: Scalar<C>| -> Scalar<C> { Scalar(a.0 * b.0) });

assign!([C: CurveParams] AddAssign add_assign, Scalar<C>, +, Scalar<C>);
assign!([C: CurveParams] SubAssign sub_assign, Scalar<C>, -, Scalar<C>);
assign!([C: CurveParams] MulAssign mul_assign, Scalar<C>, *, Scalar<C>);

impl<C: CurveParams, T: Borrow<Self>> Sum<T> for Scalar<C> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term.borrow())
    }
}

impl<C: CurveParams, T: Borrow<Self>> Product<T> for Scalar<C> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::ONE, |product, factor| product * factor.borrow())
    }
}

impl<C: CurveParams> ConstantTimeEq for Scalar<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

impl<C: CurveParams> ConditionallySelectable for Scalar<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(C::ScalarField::conditional_select(&a.0, &b.0, choice))
    }
}

impl<C: CurveParams> zeroize::DefaultIsZeroes for Scalar<C> {}
