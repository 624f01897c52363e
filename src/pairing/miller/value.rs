//! The output of Miller loops.

use core::ops::{Mul, MulAssign};

use ff::Field as _;

use crate::field::backend::{Secrecy, TimingMode, on_backend};
use crate::pairing::final_exp::final_exponentiation_on;
use crate::pairing::{Curve, Gt};
use crate::tower::Fk;

/// The output of one or more Miller loops, before the final exponentiation. Values multiply with `*`, and the
/// default is 1.
///
/// A value is defined only up to factors that the final exponentiation removes, so values cannot be compared. It
/// can be zero only for points outside their groups, which an `_unchecked` function can make. Zero passes no
/// pairing check.
///
/// ```
/// use sextic::{Bls12_381 as C, G1Affine, G2Affine, Gt, MillerValue, miller_loop};
///
/// // Loops that ran at different times share one final exponentiation.
/// let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
/// let mut product: MillerValue<C> = miller_loop(&[(p, q)]);
/// assert_ne!(product.final_exponentiation(), Gt::identity());
/// product *= miller_loop(&[(-p, q)]);
/// assert_eq!(product.final_exponentiation(), Gt::identity());
/// ```
#[derive(Clone, Copy)]
pub struct MillerValue<C: Curve>(pub(crate) Fk<C>);

impl<C: Curve> MillerValue<C> {
    /// Applies the final exponentiation, which gives the product of the pairings whose Miller loops went into
    /// this value.
    pub fn final_exponentiation(&self) -> Gt<C> {
        self.final_exponentiation_as(Secrecy::Secret)
    }

    /// [`final_exponentiation`](Self::final_exponentiation) for a value that stems from public points. It is
    /// faster, because it uses variable-time inversions. Its running time depends on the value.
    pub fn final_exponentiation_vartime(&self) -> Gt<C> {
        self.final_exponentiation_as(Secrecy::Public)
    }

    fn final_exponentiation_as(&self, secrecy: Secrecy) -> Gt<C> {
        Gt(on_backend!(
            C::Residues,
            final_exponentiation_on::<C>(&self.0, secrecy)
        ))
    }
}

impl<C: Curve> Default for MillerValue<C> {
    fn default() -> Self {
        Self(Fk::<C>::ONE)
    }
}

impl<C: Curve> Mul for MillerValue<C> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let _mode = TimingMode::enter_for_words();
        Self(self.0 * other.0)
    }
}

impl<C: Curve> MulAssign for MillerValue<C> {
    fn mul_assign(&mut self, other: Self) {
        let _mode = TimingMode::enter_for_words();
        self.0 *= other.0;
    }
}

impl<C: Curve> core::iter::Product for MillerValue<C> {
    fn product<I: Iterator<Item = Self>>(values: I) -> Self {
        values.reduce(Mul::mul).unwrap_or_default()
    }
}
