//! Inverse square roots in extensions, from those of the field below and with no inversion.

use subtle::ConditionallySelectable;

use super::{Cubic, CubicExtension, NonResidue, Quadratic, QuadraticExtension};
use crate::field::backend::{Values, linear};
use crate::field::{Field, PrimeField};

fn times<T: Field, R: NonResidue>(x: &T) -> T {
    linear!(|x| [x.times::<R>()])
}

/// If (c0 + c1·x)² = a0 + a1·x and n² is its norm, then c0² and R·c1² are (a0 ± n)/2, and the
/// inverse of the root is ±(c0 − c1·x)/n.
#[inline(never)]
pub(super) fn quadratic<T: Field, R: NonResidue, const MOST: usize>(
    values: &mut [Quadratic<T, R>],
) {
    let half = |x: &T| T::from_flat(|i| x.flat()[i].half());
    // Over Fp with R = −1, the root of a non-square d comes out as that of R·d by itself.
    let is_complex = const { T::DEGREE == 1 && R::A == -1 && R::B == 0 };
    let (mut over_n, mut d, len) = ([T::ZERO; MOST], [T::ZERO; MOST], values.len());
    for i in 0..len {
        over_n[i] = values[i].norm();
    }
    let mut w = over_n;
    T::inverse_roots::<MOST>(&mut over_n[..len]);
    for i in 0..len {
        // The product of the two is R·a1²/4, so just one is a non-zero square, unless a1 = 0.
        let a0 = &values[i].0[0];
        let first = half(&(*a0 + w[i] * over_n[i]));
        d[i] = T::conditional_select(&first, a0, first.is_zero());
        w[i] = d[i];
        if !is_complex {
            w[i].conditional_assign(&times::<T, R>(&d[i]), !d[i].is_square());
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

/// With q the order of `T` and b = a^((q + q²)/2), the norm of a is a·b², so 1/√a = b/√norm.
#[inline(never)]
pub(super) fn cubic<T: Field, R: NonResidue, const MOST: usize>(values: &mut [Cubic<T, R>]) {
    /// x^((q − 1)/d) for d dividing p − 1, as q − 1 = (p − 1)(1 + p + p² + …).
    fn fraction<F: Field>(x: &F, d: u128, degree: usize) -> F {
        let p = F::Prime::MODULUS;
        let (mut exponent, mut remainder) = (F::Prime::ZERO.to_words(), 0);
        for (quotient, &word) in exponent.as_mut().iter_mut().zip(p).rev() {
            let dividend = remainder << 64 | u128::from(word);
            (*quotient, remainder) = ((dividend / d) as u64, dividend % d);
        }
        let x = x.pow_vartime(exponent.as_ref());
        (1..degree).fold(x, |sum, _| sum.pow_vartime(p) * x)
    }
    // x^q = ω·x, with ω = R^((q − 1)/3).
    let omega = fraction(&times::<T, R>(&T::ONE), 3, T::DEGREE);
    let mut scales = [T::ZERO; MOST];
    for (scale, a) in scales.iter_mut().zip(&*values) {
        *scale = a.norm();
    }
    T::inverse_roots::<MOST>(&mut scales[..values.len()]);
    for (a, &scale) in values.iter_mut().zip(&scales) {
        let [b0, b1, b2] = (fraction(a, 2, T::DEGREE) * *a).0;
        *a = Cubic::new([b0 * scale, b1 * omega * scale, b2 * omega.square() * scale]);
    }
}
