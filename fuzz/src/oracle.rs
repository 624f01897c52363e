//! The groups by their definitions, with none of sextic's point formulas or endomorphisms.

use ff::Field as _;
use num_bigint::BigUint;
use sextic::curves::{Affine, CurveParams, Model};
use sextic::field::{Field, PrimeField};

/// The integer with these words, lowest first.
pub fn integer(words: &[u64]) -> BigUint {
    let high_first = words.iter().rev();
    high_first.fold(BigUint::ZERO, |high, &word| (high << 64u8) + word)
}

/// r.
pub fn order<C: CurveParams>() -> BigUint {
    integer(C::ScalarField::MODULUS_WORDS)
}

/// The tangent rule on (X/Z², Y/Z³), where Z = 0 is the identity.
fn double<F: Field>([x, y, z]: [F; 3]) -> [F; 3] {
    let (xx, yy2) = (x.square(), y.square().double());
    let (slope, s) = (xx.double() + xx, (x * yy2).double());
    let x = slope.square() - s.double();
    [x, slope * (s - x) - yy2.square().double(), (y * z).double()]
}

/// The chord rule, with its special cases.
fn add<F: Field>([x, y, z]: [F; 3], [u, v]: [F; 2]) -> [F; 3] {
    if z == F::ZERO {
        return [u, v, F::ONE];
    }
    let zz = z.square();
    let (run, rise) = (u * zz - x, v * zz * z - y);
    if run == F::ZERO && rise == F::ZERO {
        return double([x, y, z]);
    }
    let square = run.square();
    let (cube, s) = (square * run, x * square);
    let x = rise.square() - cube - s.double();
    [x, rise * (s - x) - y * cube, z * run]
}

/// The coordinates of n times any point of the curve, with (0, 0) for the identity.
pub fn multiple<M: Model>(point: &Affine<M>, n: &BigUint) -> [M::Field; 2] {
    let (point, zero) = ([point.x(), point.y()], M::Field::ZERO);
    let mut sum = [zero; 3];
    for bit in (0..n.bits()).rev() {
        sum = double(sum);
        if n.bit(bit) && point != [zero; 2] {
            sum = add(sum, point);
        }
    }
    let scale = sum[2].invert().unwrap_or(zero);
    [sum[0] * scale.square(), sum[1] * scale.square() * scale]
}

/// Whether this is the identity or satisfies the equation.
pub fn is_on_curve<M: Model>(point: &Affine<M>) -> bool {
    let (x, y) = (point.x(), point.y());
    [x, y] == [M::Field::ZERO; 2] || y * y == x * x * x + M::b()
}

/// Whether r times a point of the curve is the identity.
pub fn is_in_group<M: Model>(point: &Affine<M>) -> bool {
    multiple(point, &order::<M::Curve>()) == [M::Field::ZERO; 2]
}
