//! Integers modulo the group order.

use core::borrow::Borrow;
use core::hash::{Hash, Hasher};
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::CurveParams;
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

/// Implements an operator for values and references on either side, and its assigning form.
macro_rules! operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident) => {
        operator!(@binary $trait, $method, Scalar<C>, Scalar<C>);
        operator!(@binary $trait, $method, Scalar<C>, &Scalar<C>);
        operator!(@binary $trait, $method, &Scalar<C>, Scalar<C>);
        operator!(@binary $trait, $method, &Scalar<C>, &Scalar<C>);
        operator!(@assign $assign_trait, $assign, Scalar<C>);
        operator!(@assign $assign_trait, $assign, &Scalar<C>);
    };
    (@binary $trait:ident, $method:ident, $left:ty, $right:ty) => {
        impl<C: CurveParams> $trait<$right> for $left {
            type Output = Scalar<C>;
            #[inline]
            fn $method(self, other: $right) -> Scalar<C> {
                Scalar(self.0.$method(other.0))
            }
        }
    };
    (@assign $trait:ident, $method:ident, $right:ty) => {
        impl<C: CurveParams> $trait<$right> for Scalar<C> {
            #[inline]
            fn $method(&mut self, other: $right) {
                self.0.$method(other.0);
            }
        }
    };
}

operator!(Add, add, AddAssign, add_assign);
operator!(Sub, sub, SubAssign, sub_assign);
operator!(Mul, mul, MulAssign, mul_assign);

impl<C: CurveParams> Neg for Scalar<C> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<C: CurveParams> Neg for &Scalar<C> {
    type Output = Scalar<C>;
    fn neg(self) -> Scalar<C> {
        -*self
    }
}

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

impl<C: CurveParams> Hash for Scalar<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_le_bytes().hash(state);
    }
}

impl<C: CurveParams> zeroize::DefaultIsZeroes for Scalar<C> {}
