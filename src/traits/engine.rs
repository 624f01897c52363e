//! Implements the traits of the `pairing` crate. `Engine` and `MultiMillerLoop` allow no blanket implementation,
//! so the macro that declares a curve implements those two.

use core::ops::{Add, AddAssign};

use ::pairing::{MillerLoopResult, PairingCurveAffine};

use crate::pairing::{Curve, G1Affine, G2Affine, Gt, MillerValue, pairing};

impl<C: Curve> PairingCurveAffine for G1Affine<C> {
    type Pair = G2Affine<C>;
    type PairingResult = Gt<C>;

    fn pairing_with(&self, other: &G2Affine<C>) -> Gt<C> {
        pairing(self, other)
    }
}

impl<C: Curve> PairingCurveAffine for G2Affine<C> {
    type Pair = G1Affine<C>;
    type PairingResult = Gt<C>;

    fn pairing_with(&self, other: &G1Affine<C>) -> Gt<C> {
        pairing(other, self)
    }
}

impl<C: Curve> MillerLoopResult for MillerValue<C> {
    type Gt = Gt<C>;

    fn final_exponentiation(&self) -> Gt<C> {
        self.final_exponentiation()
    }
}

macro_rules! additive_notation {
    ($($other:ty),*) => {$(
        /// Multiplies the values, exactly as `*` does. The `pairing` crate writes this as `+`, in the additive
        /// notation of [`Gt`].
        #[allow(clippy::suspicious_arithmetic_impl)]
        impl<C: Curve> Add<$other> for MillerValue<C> {
            type Output = Self;
            fn add(self, other: $other) -> Self {
                self * Self(other.0)
            }
        }

        impl<C: Curve> AddAssign<$other> for MillerValue<C> {
            fn add_assign(&mut self, other: $other) {
                *self = *self + other;
            }
        }
    )*};
}

additive_notation!(Self, &Self);
