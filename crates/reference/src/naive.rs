//! The reduced Tate pairing straight from its definition, short enough to check by eye.
//!
//! Points are affine, every vertical line is kept, all arithmetic is in one flat field
//! Fp\[w\]/(m(w)), and the final exponentiation is one plain power.

mod field;
mod tower;

use field::{Field, Poly};
use num_bigint::BigUint;
pub use tower::{SexticCurve, Twist};

/// An affine point of y² = x³ + b. Wrapped in an `Option`, `None` is the point at infinity.
type Point = (Poly, Poly);

/// Returns R + S, and the values at Q of the line through R and S and of the vertical at R + S.
fn step(f: &Field, r: &Point, s: &Point, q: &Point) -> Option<(Option<Point>, Poly, Poly)> {
    let ((xr, yr), (xs, ys), (xq, yq)) = (r, s, q);
    if xr == xs && f.add(yr, ys).is_empty() {
        return Some((None, f.sub(xq, xr), f.int(1)));
    }
    let slope = if xr == xs {
        f.div(&f.mul(&f.int(3), &f.square(xr)), &f.add(yr, yr))?
    } else {
        f.div(&f.sub(ys, yr), &f.sub(xs, xr))?
    };
    let x = f.sub(&f.square(&slope), &f.add(xr, xs));
    let y = f.sub(&f.mul(&slope, &f.sub(xr, &x)), yr);
    let line = f.sub(&f.sub(yq, yr), &f.mul(&slope, &f.sub(xq, xr)));
    let vertical = f.sub(xq, &x);
    Some((Some((x, y)), line, vertical))
}

/// Returns f(Q)^((p^k − 1)/r), where f has divisor r(P) − r(O), or `None` unless P has order r.
fn tate(f: &Field, r: &BigUint, p: &Point, q: &Point) -> Option<Poly> {
    // With n the bits of r read so far: t = [n]P, and numerator/denominator is the value at Q
    // of the function with divisor n(P) − ([n]P) − (n − 1)(O).
    let (mut numerator, mut denominator) = (f.int(1), f.int(1));
    let mut t = Some(p.clone());
    for i in (0..r.bits() - 1).rev() {
        let (double, line, vertical) = step(f, t.as_ref()?, t.as_ref()?, q)?;
        numerator = f.mul(&f.square(&numerator), &line);
        denominator = f.mul(&f.square(&denominator), &vertical);
        t = double;
        if r.bit(i) {
            let (sum, line, vertical) = step(f, t.as_ref()?, p, q)?;
            numerator = f.mul(&numerator, &line);
            denominator = f.mul(&denominator, &vertical);
            t = sum;
        }
    }
    if t.is_some() {
        return None;
    }
    Some(f.pow(&f.div(&numerator, &denominator)?, &(f.units() / r)))
}
