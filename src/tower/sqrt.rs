//! Inverse square roots in extensions, from those of the field below and with no inversion.

use subtle::ConditionallySelectable;

use super::{Cubic, CubicExtension, NonResidue, Quadratic, QuadraticExtension};
use crate::field::carrier::pass;
use crate::field::{Field, PrimeField};

fn times<T: Field, R: NonResidue>(x: &T) -> T {
    pass!(|x| [x.times::<R>()])
}

/// If (c0 + c1·x)² = a0 + a1·x and n² is its norm, then c0² and R·c1² are (a0 ± n)/2, and the
/// inverse of the root is ±(c0 − c1·x)/n.
#[inline(never)]
pub(super) fn quadratic<T: Field, R: NonResidue>(a: &Quadratic<T, R>) -> Quadratic<T, R> {
    let [a0, a1] = a.0;
    let half = |x: T| T::from_flat(|i| x.flat()[i].half());
    let norm = a.norm();
    let over_n = norm.inverse_root();
    // The product of the two is R·a1²/4, so just one is a non-zero square, unless a1 = 0.
    let d = half(a0 + norm * over_n);
    let d = T::conditional_select(&d, &a0, d.is_zero());
    // w is 1/√d if d is a square, and 1/√(R·d) if not.
    let (w, residue) = if const { T::DEGREE == 1 && R::A == -1 && R::B == 0 } {
        let w = d.inverse_root();
        (w, (w.square() * d).ct_eq(&T::ONE))
    } else {
        let residue = d.is_square();
        let square = T::conditional_select(&times::<T, R>(&d), &d, residue);
        (square.inverse_root(), residue)
    };
    let w = w * over_n;
    let (first, second) = (d * w, half(a1) * w);
    Quadratic::conditional_select(
        &Quadratic::new([times::<T, R>(&second), -first]),
        &Quadratic::new([first, -second]),
        residue,
    )
}

/// With q the order of `T` and b = a^((q + q²)/2), the norm of a is a·b², so 1/√a = b/√norm.
#[inline(never)]
pub(super) fn cubic<T: Field, R: NonResidue>(a: &Cubic<T, R>) -> Cubic<T, R> {
    /// x^((q − 1)/d) for d dividing p − 1, as q − 1 = (p − 1)(1 + p + p² + …).
    fn power<F: Field>(x: &F, d: u128, degree: usize) -> F {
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
    let omega = power(&times::<T, R>(&T::ONE), 3, T::DEGREE);
    let [b0, b1, b2] = (power(a, 2, T::DEGREE) * *a).0;
    let scale = a.norm().inverse_root();
    Cubic::new([b0 * scale, b1 * omega * scale, b2 * omega.square() * scale])
}
