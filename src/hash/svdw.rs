//! The map of Shallue and van de Woestijne onto y² = g(x) = x³ + b (RFC 9380, section 6.6.1).
//!
//! Each x is kept as a fraction n/d, so nothing is inverted. With e = n³ + b·d³, g(n/d) is e/d³.

use super::{Point, with_sign_of};
use crate::curves::HashSuite;
use crate::field::Field;
use crate::field::backend::{Logic, element};

/// Maps each of at most `MOST` inputs to the curve, in homogeneous coordinates (n : y·d : d). The coordinate y is
/// ±e/√(e·d³), with the sign of the input, or 0 if e is 0.
#[inline(never)]
pub(super) fn map<F: Field, const MOST: usize>(
    suite: &HashSuite,
    b: &F,
    inputs: &[F],
) -> [Point<F>; MOST] {
    let (mut points, mut roots) = ([[F::ONE; 3]; MOST], [F::ZERO; MOST]);
    for (i, u) in inputs.iter().enumerate() {
        let [n, d] = abscissa(suite, b, u);
        let ddd = d.square() * d;
        let e = n.square() * n + *b * ddd;
        (points[i], roots[i]) = ([n, e, d], e * ddd);
    }
    F::inverse_roots::<MOST>(&mut roots[..inputs.len()]);
    for (i, u) in inputs.iter().enumerate() {
        let [_, e, d] = points[i];
        points[i][1] = with_sign_of(u, e * roots[i]) * d;
    }
    points
}

/// Returns the x that the input u maps to, as a numerator n and a denominator d.
///
/// The suite's constants are Z, g(Z), −Z/2, c = √(−3Z²·g(Z)) and c′ = −4g(Z)/(3Z²). With t = u²·g(Z), the three
/// candidates are −Z/2 ∓ c·u/(1 + t) and Z + c′·(1 + t)²/(1 − t)². The product of their values under g is a square,
/// so at least one of those values is a square. The first candidate with such a value is returned.
#[inline(never)]
fn abscissa<F: Field>(suite: &HashSuite, b: &F, u: &F) -> [F; 2] {
    let constant = |index| element::<F>(suite.constants, index);
    let (z, g_of_z, centre) = (constant(0), constant(1), constant(2));

    // Where t = ±1 a denominator vanishes, and the RFC takes both fractions to be zero.
    let t = u.square() * g_of_z;
    let is_pole = (F::ONE + t).is_zero().or((F::ONE - t).is_zero());
    let unless_pole = |x: &F| F::conditional_select(x, &F::ZERO, is_pole);
    let t = unless_pole(&t);
    let (plus, minus) = (F::ONE + t, F::ONE - t);

    let (plus_squared, mut d) = (plus.square(), minus.square());
    let mut n = z * d + unless_pole(&plus_squared) * constant(4);
    let (middle, offset) = (centre * plus, unless_pole(u) * constant(3));
    let b_ddd = *b * plus_squared * plus;
    for earlier in &[middle + offset, middle - offset] {
        let is_on_curve = ((earlier.square() * *earlier + b_ddd) * plus).is_square();
        n.conditional_assign(earlier, is_on_curve);
        d.conditional_assign(&plus, is_on_curve);
    }
    [n, d]
}
