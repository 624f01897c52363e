//! The scaling between the curve of G1 and the curve of which G2's curve is a twist.
//!
//! As a rule both are E: y² = x³ + b. But a standard may fix the twist's constant b′ so that b/b′ is a fraction,
//! whereas the tower needs a small non-residue ξ. The twist is then treated as a twist of y² = x³ + b·c⁶, for some c
//! in Fp. The map (x, y) ↦ (c²x, c³y) is an isomorphism from E to that curve. Points keep the standard's
//! coordinates, and are scaled only where a line on one curve is evaluated at a point of the other.

use ff::Field as _;

use super::CurveParams;
use super::model::OnTwist;
use crate::field::Field;
use crate::field::backend::{Elements, Value, element};

impl<C: CurveParams> OnTwist<C> {
    /// The constant c for which G2's curve is the twist by ξ of y² = x³ + b·c⁶. On that curve, the point (x, y) of
    /// G1 has the coordinates (c²x, c³y).
    ///
    /// It is 1 on every built-in curve, and on any other unless its card has `twist_b`.
    pub fn curve_scale() -> C::Fp {
        let ([_, cube], [over_square, _]) = (
            scaled::<C, _>([C::Fp::ONE; 2]),
            unscaled::<C, _>([C::Fp::ONE; 2]),
        );
        cube * over_square
    }
}

/// (c²x, c³y): from E to the curve that is twisted.
#[inline(always)]
pub fn scaled<C: CurveParams, F: Field<Prime = C::Fp>>(point: [F; 2]) -> [F; 2] {
    times::<C, F>(point, 0)
}

/// (x/c², y/c³): back to E.
#[inline(always)]
pub fn unscaled<C: CurveParams, F: Field<Prime = C::Fp>>(point: [F; 2]) -> [F; 2] {
    times::<C, F>(point, 2)
}

#[inline(always)]
fn times<C: CurveParams, F: Field<Prime = C::Fp>>([x, y]: [F; 2], first: usize) -> [F; 2] {
    if const { C::CONSTANTS.scaling.is_empty() } {
        return [x, y];
    }
    let factor = |index| element::<C::Fp>(C::CONSTANTS.scaling, first + index);
    [
        F::of_raw(x.raw().scale(factor(0).raw())),
        F::of_raw(y.raw().scale(factor(1).raw())),
    ]
}
