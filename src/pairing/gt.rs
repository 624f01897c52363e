//! The target group.

use core::ops::{Add, Mul, Neg, Sub};

use subtle::{Choice, ConstantTimeEq};

use super::Curve;
use crate::curves::{Scalar, window_power};
use crate::field::Field;
use crate::tower::{Fk, SexticExtension, Target};

/// An element of GT, the subgroup of order r of F_{p^k}. The group is written additively, like G1
/// and G2: `+` multiplies in the field, and `* scalar` raises to a power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gt<C: Curve>(pub(crate) Fk<C>);

impl<C: Curve> Gt<C> {
    /// The field element 1.
    pub fn identity() -> Self {
        Self(Fk::<C>::ONE)
    }

    /// Whether this is the field element 1.
    pub fn is_identity(&self) -> Choice {
        self.0.ct_eq(&Fk::<C>::ONE)
    }

    /// The field element.
    pub fn to_field(&self) -> Fk<C> {
        self.0
    }

    /// The k coefficients over Fp: those of the Fq coefficient of w⁰, then of w¹, up to w⁵.
    pub fn coefficients(&self) -> impl Iterator<Item = C::Fp> + use<C> {
        let degree = self.0.coefficients().len() / 6;
        self.0
            .to_powers()
            .into_iter()
            .flat_map(move |c| (0..degree).map(move |i| c.coefficients()[i]))
    }
}

impl<C: Curve> Add for Gt<C> {
    type Output = Self;
    #[allow(clippy::suspicious_arithmetic_impl)]
    fn add(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
}

impl<C: Curve> Neg for Gt<C> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.conjugated())
    }
}

impl<C: Curve> Sub for Gt<C> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<C: Curve> Mul<Scalar<C>> for Gt<C> {
    type Output = Self;
    fn mul(self, scalar: Scalar<C>) -> Self {
        Self(window_power(
            &self.0,
            &scalar,
            Fk::<C>::ONE,
            Target::cyclotomic_square,
            Target::times,
        ))
    }
}
