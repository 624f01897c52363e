//! Integers modulo the group order.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::iter::{Product, Sum};

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::CurveParams;
use crate::field::operators::{binary, in_place, negation};
use crate::field::{Fp, Modulus, PrimeField, integer};

/// An integer modulo r, the order of G1, G2 and GT.
///
/// Most of its methods come from the traits of `ff`, which are in the [`prelude`](crate::prelude).
///
/// ```
/// use sextic::{Bls12_381 as C, Scalar, prelude::*};
///
/// let a = Scalar::<C>::from(6);
/// assert_eq!(a * Scalar::from(3).invert().unwrap(), Scalar::from(2));
/// assert_eq!(a + Scalar::from_i64(-6), Scalar::ZERO);
/// assert_eq!(a.to_le_bytes()[..2], [6, 0]);
/// assert_eq!(Scalar::from_be_bytes(&a.to_be_bytes()), Ok(a));
/// ```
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

    /// The residue of `value`, which may be negative.
    //
    // A second `From` would leave `Scalar::from(5)` without a type for its literal.
    pub fn from_i64(value: i64) -> Self {
        Self(C::ScalarField::from_i64(value))
    }

    /// Converts the scalar to an element of the [prime field](crate::field) of r elements.
    pub const fn to_field(&self) -> C::ScalarField {
        self.0
    }

    /// The inverse of [`to_field`](Self::to_field).
    pub const fn from_field(element: C::ScalarField) -> Self {
        Self(element)
    }
}

impl<C: CurveParams<ScalarField = Fp<M, N>>, M: Modulus<N>, const N: usize> Scalar<C> {
    /// Reduces an integer modulo r, for use in a `const`. The integer is given in little-endian 64-bit words, and
    /// may have at most as many as r. The curve must be named: code that is generic in it cannot call this.
    ///
    /// ```
    /// use sextic::{Bn254, Scalar};
    ///
    /// const TWO_TO_THE_64: Scalar<Bn254> = Scalar::from_words_vartime([0, 1]);
    /// assert_eq!(TWO_TO_THE_64, Scalar::from(u64::MAX) + Scalar::ONE);
    /// ```
    pub const fn from_words_vartime<const K: usize>(words: [u64; K]) -> Self {
        Self(Fp::from_words_vartime(words))
    }
}

/// Scalars are ordered as integers from 0 to r − 1. A comparison reads every word, wherever they differ.
impl<C: CurveParams> Ord for Scalar<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.0.to_words(), other.0.to_words());
        let (mut is_less, mut is_greater) = (false, false);
        for (&a, &b) in a.as_ref().iter().zip(b.as_ref()) {
            is_less = integer::sub_borrow(a, b, is_less).1;
            is_greater = integer::sub_borrow(b, a, is_greater).1;
        }
        // The flags are compared as integers, since comparing `bool`s is a `match`, which branches unless it is
        // optimised.
        u8::from(is_greater).cmp(&u8::from(is_less))
    }
}

impl<C: CurveParams> PartialOrd for Scalar<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: CurveParams> From<u64> for Scalar<C> {
    fn from(value: u64) -> Self {
        Self(C::ScalarField::from_u64(value))
    }
}

negation!([C: CurveParams] |a: Scalar<C>| Scalar(-a.0));

binary!([C: CurveParams] Add add, |a: Scalar<C>, b: Scalar<C>| -> Scalar<C> {
    let b = &b.0;
    Scalar(a.0 + b)
});
binary!([C: CurveParams] Sub sub, |a: Scalar<C>, b: Scalar<C>| -> Scalar<C> {
    let b = &b.0;
    Scalar(a.0 - b)
});
binary!([C: CurveParams] Mul mul, |a: Scalar<C>, b: Scalar<C>| -> Scalar<C> {
    let b = &b.0;
    Scalar(a.0 * b)
});

in_place!([C: CurveParams] AddAssign add_assign, |a: Scalar<C>, b| { a.0 += &b.0 });
in_place!([C: CurveParams] SubAssign sub_assign, |a: Scalar<C>, b| { a.0 -= &b.0 });
in_place!([C: CurveParams] MulAssign mul_assign, |a: Scalar<C>, b| { a.0 *= &b.0 });

#[cfg(feature = "alloc")]
impl<C: CurveParams> crate::field::backend::Entry for Scalar<C> {
    type Field = C::ScalarField;

    #[inline(always)]
    fn from_field(field: Self::Field) -> Self {
        Self(field)
    }

    #[inline(always)]
    fn field(&self) -> &Self::Field {
        &self.0
    }

    #[inline(always)]
    fn field_mut(&mut self) -> &mut Self::Field {
        &mut self.0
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

impl<C: CurveParams> zeroize::DefaultIsZeroes for Scalar<C> {}
