//! Checking the trace of Frobenius, and carrying it to extension fields.

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::flat::{Flat, one};
use super::integers::{Sampler, signed};
use super::point::Weierstrass;

/// The trace over F_{p^n}, from t_0 = 2, t_1 = t and t_{i+1} = t·t_i − p·t_{i−1}.
pub(super) fn over_extension(p: &BigUint, t: &BigInt, n: usize) -> BigInt {
    let start = (BigInt::from(2), t.clone());
    (0..n)
        .fold(start, |(last, this), _| {
            (this.clone(), t * this - signed(p) * last)
        })
        .0
}

/// Whether y² = x³ + ax + b has p + 1 − t points over Fp, given a prime r.
///
/// Tiny curves are counted. Otherwise the answer is proved if r > 4√p divides the order, and
/// else a wrong t passes with probability below 2^−39.
pub(super) fn is_trace(p: &BigUint, a: &[BigUint], b: &[BigUint], t: &BigInt, r: &BigUint) -> bool {
    if t.bits() > p.bits() || t.magnitude().pow(2) > p * 4u8 {
        return false;
    }
    let f = &Flat::new(p, 1, []);
    let curve = Weierstrass { f, a, b };
    let is_square = |d: &[BigUint]| f.pow(d, &(p >> 1u8)) == one();
    if let Some(p) = p.to_u8() {
        let values = (0..p)
            .map(|x| curve.cubic(&f.constant(x)))
            .filter(|d| !d.is_empty());
        return *t
            == values
                .map(|d| if is_square(&d) { -1 } else { 1 })
                .sum::<i32>()
                .into();
    }

    let [order, twist_order] = [-t, t.clone()].map(|t| (t + 1u8 + signed(p)).into_parts().1);
    // The Hasse interval is 4√p wide, so it holds one multiple of such an r.
    let r_decides = (&order % r).is_zero() && r * r > p * 16u8;
    // For p > 229 the exponent of the curve or of its quadratic twist has only one multiple in
    // that interval (Mestre), so about a quarter of all x, or more, expose a wrong t.
    let mut sampler = Sampler::new(p);
    for _ in 0..96 {
        // With d = x³ + ax + b, (dx, d²) lies on the twist by d: the curve itself if d is a square.
        let x = f.sample(1, &mut sampler);
        let d = curve.cubic(&x);
        if d.is_empty() {
            continue;
        }
        let dd = f.square(&d);
        let model = Weierstrass {
            f,
            a: &f.mul(a, &dd),
            b: &f.mul(b, &f.mul(&d, &dd)),
        };
        let point = Some((f.mul(&d, &x), dd));
        let on_curve = is_square(&d);
        if model
            .multiple(&point, if on_curve { &order } else { &twist_order })
            .is_some()
        {
            return false;
        }
        if on_curve && r_decides && model.multiple(&point, &(&order / r)).is_some() {
            return true;
        }
    }
    true
}
