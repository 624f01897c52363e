//! The simplified SWU map onto y² = g(x) = x³ + ax + b, and the isogeny from there to the curve
//! (RFC 9380, sections 6.6.2 and 6.6.3).

use super::{Point, with_sign_of};
use crate::curves::HashSuite;
use crate::field::backend::{Logic, element};
use crate::field::{Field, PrimeField};

/// Whether the map can choose between its two candidates for x after the square root, and so needs no Legendre
/// symbol. That holds in a prime field with p ≡ 3 mod 4, where the inverse square root, given a non-square, returns
/// the inverse square root of its negative.
const fn chooses_late<F: Field>() -> bool {
    F::EXTENSION_DEGREE == 1 && F::Prime::MODULUS_WORDS[0] % 4 == 3
}

/// Maps each of at most `MOST` inputs to the curve, in homogeneous coordinates.
///
/// One inverse square root does the work of both the inversion and the square root. If x = n/d and g(x) = e/d³, then
/// w = 1/√(e·d³) gives y = e·w and x = n·d²·y·w.
///
/// Those formulas lose x where y = 0. Such a point has order 2, so clearing the cofactor would remove it anyway, and
/// the identity is returned in its place.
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
            // If w²·e·d³ = −1, then g(x1) is no square, and x and y² came out negated. The second candidate is then
            // t·x1 for t = Z·u². Its y follows from t³ = −(√(−Z³)·u³)².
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

/// Returns n·d², e and e·d³, where n/d is the candidate for x that the input u gives, and g(n/d) = e/d³.
///
/// Let Z be the suite's non-square, and t = Z·u². The candidates x1 = −(b/a)·(1 + 1/(t² + t)) and t·x1 satisfy
/// g(t·x1) = t³·g(x1). Since t is no square, one of them is the x of a point of the curve. This function picks that
/// one, unless `chooses_late` holds, in which case it always takes x1.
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

/// Applies the isogeny (x, y) ↦ (n(x)/h(x)², y·m(x)/h(x)³), and returns homogeneous coordinates. h is the kernel
/// polynomial, and the coefficients of h, n and m follow the suite's first four constants. At a point of a kernel of
/// odd order, h vanishes and m does not, so the result is the identity.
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
