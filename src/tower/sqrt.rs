//! Inverse square roots in extension fields. Each is computed from inverse square roots in the subfield, with no
//! inversion.

use ff::Field as _;
use subtle::ConditionallySelectable;

use super::{Cubic, CubicExtension, NonResidue, Quadratic, QuadraticExtension, frobenius, times};
use crate::field::{Field, PrimeField};

/// Replaces each of at most `MOST` squares in a quadratic extension with its inverse square root.
///
/// Let (c0 + c1·x)² = a0 + a1·x, and let n be a square root of the norm of a0 + a1·x. Then c0² and R·c1² are
/// (a0 + n)/2 and (a0 − n)/2 in some order, and the inverse of the root is ±(c0 − c1·x)/n. So two inverse square
/// roots in `T` suffice: one of the norm, and one for d = (a0 + n)/2.
#[inline(never)]
pub(super) fn quadratic<T: Field, R: NonResidue, const MOST: usize>(
    values: &mut [Quadratic<T, R>],
) {
    let half = |x: &T| T::from_coefficients(|i| x.coefficients()[i].half());
    // Over Fp with R = −1, `inverse_roots` of a non-square d already yields the inverse root of R·d. So that
    // case needs no test of whether d is a square.
    let is_complex = const { T::EXTENSION_DEGREE == 1 && R::A == -1 && R::B == 0 };
    let (mut over_n, mut d, len) = ([T::ZERO; MOST], [T::ZERO; MOST], values.len());
    for i in 0..len {
        over_n[i] = values[i].norm();
    }
    let mut w = over_n;
    T::inverse_roots::<MOST>(&mut over_n[..len]);
    for i in 0..len {
        // The product of (a0 + n)/2 and (a0 − n)/2 is the non-square R·a1²/4, so exactly one of them is a
        // square, unless a1 = 0. In that case they are a0 and 0, and d takes a0.
        let a0 = &values[i].0[0];
        let first = half(&(*a0 + w[i] * over_n[i]));
        d[i] = T::conditional_select(&first, a0, first.is_zero());
        w[i] = d[i];
        if !is_complex {
            w[i] = T::conditional_select(&times::<T, R>(&d[i]), &d[i], d[i].is_square());
        }
    }
    // w is 1/√d if d is a square, and 1/√(R·d) if not.
    T::inverse_roots::<MOST>(&mut w[..len]);
    for i in 0..len {
        let scale = w[i] * over_n[i];
        let (first, second) = (d[i] * scale, half(&values[i].0[1]) * scale);
        values[i] = Quadratic::conditional_select(
            &Quadratic::new([times::<T, R>(&second), -first]),
            &Quadratic::new([first, -second]),
            (w[i].square() * d[i]).ct_eq(&T::ONE),
        );
    }
}

/// Replaces each of at most `MOST` squares in a cubic extension with its inverse square root.
///
/// Let q be the order of `T`, and b = a^((q + q²)/2). The norm of a is a·b², so 1/√a = b/√norm, where the last
/// root is taken in `T`.
#[inline(never)]
pub(super) fn cubic<T: Field, R: NonResidue, const MOST: usize>(values: &mut [Cubic<T, R>]) {
    let (half_p, _) = frobenius::divide_modulus::<T::Prime>(2);
    let to_the_p = Cubic::<T, R>::frobenius_step();
    let mut scales = [T::ZERO; MOST];
    for (scale, a) in scales.iter_mut().zip(&*values) {
        *scale = a.norm();
    }
    T::inverse_roots::<MOST>(&mut scales[..values.len()]);
    for (a, &scale) in values.iter_mut().zip(&scales) {
        // Compute a^((q − 1)/2) by Frobenius maps, using (q − 1)/2 = (1 + p + p² + …)(p − 1)/2. Then
        // b = (a^((q − 1)/2)·a)^q.
        let first = a.pow_vartime(half_p.as_ref());
        let power = (1..T::EXTENSION_DEGREE).fold(first, |power, _| to_the_p(&power) * first);
        let b = (0..T::EXTENSION_DEGREE).fold(power * *a, |b, _| to_the_p(&b));
        *a = Cubic::new(b.0.map(|part| part * scale));
    }
}
