//! Integers modulo the group order, and powers by them.

use core::ops::{Add, Mul, Neg, Sub};

use subtle::{ConditionallySelectable, ConstantTimeEq};

use super::CurveParams;
use crate::field::{Field, PrimeField, words};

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

/// `base` to a secret power in any group, by fixed windows and table scans.
pub fn window_power<C: CurveParams, G: ConditionallySelectable>(
    base: &G,
    exponent: &Scalar<C>,
    identity: G,
    square: impl Fn(&G) -> G,
    product: impl Fn(&G, &G) -> G,
) -> G {
    const WIDTH: u32 = 4;
    let mut table = [identity; 1 << WIDTH];
    for i in 1..table.len() {
        table[i] = product(&table[i - 1], base);
    }
    let exponent = exponent.0.to_words();
    (0..C::Fr::BITS.div_ceil(WIDTH))
        .rev()
        .fold(identity, |power, window| {
            let digit = words::window(exponent.as_ref(), (window * WIDTH) as i32) % (1 << WIDTH);
            let mut entry = identity;
            for (index, candidate) in (0..).zip(&table) {
                entry.conditional_assign(candidate, digit.ct_eq(&index));
            }
            product(&(0..WIDTH).fold(power, |power, _| square(&power)), &entry)
        })
}
