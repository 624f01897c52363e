//! Integers modulo the group order.

use core::ops::{Add, Mul, Neg, Sub};

use super::CurveParams;
use crate::field::{Field, PrimeField};

/// An integer modulo r, the order of G1, G2 and GT.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scalar<C: CurveParams>(pub(crate) C::Fr);

impl<C: CurveParams> Scalar<C> {
    /// Zero.
    pub const ZERO: Self = Self(C::Fr::ZERO);
    /// One.
    pub const ONE: Self = Self(C::Fr::ONE);

    /// The residue of a big-endian integer of any length.
    pub fn from_be_bytes_reduced(bytes: &[u8]) -> Self {
        Self(C::Fr::from_be_bytes_reduced(bytes))
    }
}

impl<C: CurveParams> From<u64> for Scalar<C> {
    fn from(value: u64) -> Self {
        Self(C::Fr::from_u64(value))
    }
}

impl<C: CurveParams> Add for Scalar<C> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl<C: CurveParams> Sub for Scalar<C> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<C: CurveParams> Mul for Scalar<C> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
}

impl<C: CurveParams> Neg for Scalar<C> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
