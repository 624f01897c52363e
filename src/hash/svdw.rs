//! The map of Shallue and van de Woestijne onto y² = x³ + b (RFC 9380, section 6.6.1).

use super::{Point, with_sign_of};
use crate::curves::HashSuite;
use crate::field::Field;
use crate::field::backend::element;

#[inline(never)]
pub(super) fn map<F: Field, const MOST: usize>(
    suite: &HashSuite,
    b: &F,
    inputs: &[F],
) -> [Point<F>; MOST] {
    let (mut points, mut roots) = ([[F::ONE; 3]; MOST], [F::ZERO; MOST]);
    for (i, u) in inputs.iter().enumerate() {
        let x = abscissa(suite, b, u);
        roots[i] = x.square() * x + *b;
        (points[i][0], points[i][1]) = (x, roots[i]);
    }
    F::inverse_roots::<MOST>(&mut roots[..inputs.len()]);
    for (i, u) in inputs.iter().enumerate() {
        points[i][1] = with_sign_of(u, points[i][1] * roots[i]);
    }
    points
}

/// Of three abscissas, g(x1)·g(x2)·g(x3) is a square. This takes the first that is on the curve.
#[inline(never)]
fn abscissa<F: Field>(suite: &HashSuite, b: &F, u: &F) -> F {
    let constant = |index| element::<F>(suite.constants, index);
    let (z, g_of_z, centre) = (constant(0), constant(1), constant(2));
    let g = |x: &F| x.square() * *x + *b;

    let t = u.square() * g_of_z;
    let (plus, minus) = (F::ONE + t, F::ONE - t);
    let inverse = (plus * minus).invert_or_zero();
    let offset = *u * minus * inverse * constant(3);
    let mut x = z + (plus.square() * inverse).square() * constant(4);
    for earlier in &[centre + offset, centre - offset] {
        x.conditional_assign(earlier, g(earlier).is_square());
    }
    x
}
