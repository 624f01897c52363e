//! The simplified SWU map onto y² = g(x) = x³ + ax + b, and the isogeny from there to the curve
//! (RFC 9380, sections 6.6.2 and 6.6.3).

use super::{Point, with_sign_of};
use crate::curves::HashSuite;
use crate::field::backend::{Logic, element};
use crate::field::{Field, PrimeField};

/// Whether the inverse root of a non-square is that of its negative. The choice between the two
/// abscissas can then wait for the root, and needs no Legendre symbol.
const fn chooses_late<F: Field>() -> bool {
    F::EXTENSION_DEGREE == 1 && F::Prime::MODULUS_WORDS[0] % 4 == 3
}

/// If x = n/d and g(x) = e/d³, then w = 1/√(e·d³) gives both y = e·w and x = n·d²·y·w.
///
/// That loses x where y = 0. Such a point has order 2, so the clearing of the cofactor would remove
/// it, and the identity takes its place.
#[inline(never)]
pub(super) fn map<F: Field, const MOST: usize>(
    suite: &HashSuite,
    inputs: &[F],
) -> [Point<F>; MOST] {
    let (mut points, mut roots) = ([[F::ZERO; 3]; MOST], [F::ZERO; MOST]);
    for (i, u) in inputs.iter().enumerate() {
        points[i] = fractions(suite, u);
        roots[i] = points[i][2];
    }
    F::inverse_roots::<MOST>(&mut roots[..inputs.len()]);
    for (i, u) in inputs.iter().enumerate() {
        let ([ndd, e, eddd], w) = (points[i], roots[i]);
        let mut y = e * w;
        let mut x = ndd * y * w;
        if const { chooses_late::<F>() } {
            // If w²·e·d³ = −1, then x and y² came out negated, and t³ = −(√−Z³·u³)².
            let (second, uu) = ((w.square() * eddd).ct_eq(&F::ONE).negated(), u.square());
            x.conditional_assign(&-(x * uu * element::<F>(suite.constants, 0)), second);
            y.conditional_assign(&(y * uu * *u * element::<F>(suite.constants, 3)), second);
        }
        points[i] = isogeny(suite, &x, &with_sign_of(u, y));
        for (coordinate, identity) in points[i].iter_mut().zip(&[F::ZERO, F::ONE, F::ZERO]) {
            coordinate.conditional_assign(identity, e.is_zero());
        }
    }
    points
}

/// n·d², e and e·d³.
///
/// With t = Z·u², the abscissas x1 = −(b/a)·(1 + 1/(t² + t)) and t·x1 have g(t·x1) = t³·g(x1), so
/// one of them is on the curve.
#[inline(never)]
fn fractions<F: Field>(suite: &HashSuite, u: &F) -> [F; 3] {
    let constant = |index| element::<F>(suite.constants, index);
    let (z, a, b) = (constant(0), constant(1), constant(2));

    // x1 = n/d, or b/(Z·a) where t² + t = 0.
    let t = z * u.square();
    let s = t.square() + t;
    let mut n = b * (s + F::ONE);
    let d = a * F::conditional_select(&-s, &z, s.is_zero());
    // g(x1) = e/d³.
    let dd = d.square();
    let ddd = dd * d;
    let mut e = (n.square() + a * dd) * n + b * ddd;

    if const { !chooses_late::<F>() } {
        let second = (e * d).is_square().negated();
        n.conditional_assign(&(t * n), second);
        e.conditional_assign(&(t.square() * t * e), second);
    }
    [n * dd, e, e * ddd]
}

/// (n(x)/h(x)², y·m(x)/h(x)³). On a kernel of odd order h vanishes and m does not: that is the identity.
#[inline(never)]
fn isogeny<F: Field>(suite: &HashSuite, x: &F, y: &F) -> Point<F> {
    let mut start = 4;
    let mut next_polynomial = |degree: usize| {
        let mut value: F = element(suite.constants, start + degree);
        for index in (start..start + degree).rev() {
            value = value * *x + element::<F>(suite.constants, index);
        }
        start += degree + 1;
        value
    };
    let h = next_polynomial(suite.kernel_degree);
    let n = next_polynomial(2 * suite.kernel_degree + 1);
    let m = next_polynomial(3 * suite.kernel_degree);
    [n * h, *y * m, h.square() * h]
}

#[cfg(test)]
mod tests {
    use ff::Field as _;

    use super::*;
    use crate::curves::{Model, OnCurve};

    type M = OnCurve<crate::Bls12_377>;
    type F = <M as Model>::Field;

    /// No message is known to hash to these inputs.
    #[test]
    fn points_of_order_two_become_the_identity() {
        let suite = M::HASH.sswu.unwrap();
        let [z, a, b, kernel] = [0, 1, 2, 4].map(|index| element::<F>(suite.constants, index));
        // x1 is the kernel's abscissa where 1/(t² + t) = −(a/b)·x − 1, and t = Z·u².
        let over = |x: F| x.invert().unwrap();
        let s = over(a * over(b) * kernel - F::ONE);
        let root = (F::ONE + s.double().double()).sqrt().unwrap();
        let input = |root: F| ((root - F::ONE).half() * over(z)).sqrt().into_option();
        let u = input(root).or(input(-root)).unwrap();
        assert_eq!(
            map::<F, 2>(suite, &[u, F::ZERO]),
            [[F::ZERO, F::ONE, F::ZERO]; 2]
        );
    }
}
