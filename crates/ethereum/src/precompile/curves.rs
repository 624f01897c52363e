//! The two curves, and the sum of two of their points.

use sextic::curves::{Affine, CurveParams, Model};
use sextic::field::Field;
use sextic::prelude::Field as _;
use sextic::{Bls12_381, Bn254};

/// A curve that has precompiles. Its Fp2 is Fp(i), where i² = −1.
pub trait Precompiled: CurveParams {
    /// Whether a + b·i is written as b, a.
    const IMAGINARY_FIRST: bool;
}

impl Precompiled for Bn254 {
    const IMAGINARY_FIRST: bool = true;
}

impl Precompiled for Bls12_381 {
    const IMAGINARY_FIRST: bool = false;
}

/// G1 or G2 of such a curve.
pub trait Group: Model<Curve: Precompiled> {}

impl<M: Model<Curve: Precompiled>> Group for M {}

/// The coordinates of P + Q for any points of the curve, by the chord or the tangent. Most of its time
/// is the inversion.
pub fn sum<M: Group>(p: Affine<M>, q: Affine<M>) -> [M::Field; 2] {
    let ([px, py], [qx, qy]) = ([p.x(), p.y()], [q.x(), q.y()]);
    if (p.is_identity() | q.is_identity()).into() {
        return [px + qx, py + qy];
    }
    let (rise, run) = if px == qx {
        (px * (px + px + px), py + qy)
    } else {
        (qy - py, qx - px)
    };
    // Only opposite points have a vertical line.
    run.invert_vartime()
        .map_or([ff::Field::ZERO; 2], |over_run| {
            let slope = rise * over_run;
            let x = slope.square() - px - qx;
            [x, slope * (px - x) - py]
        })
}
