//! η_T on y² = x³ − x + 1 over F_3^m, with k = 6 (Barreto, Galbraith, Ó hÉigeartaigh and Scott).
//!
//! The distortion map is ψ(x, y) = (ρ − x, σy). Both fields have m ≡ 1 mod 4. With μ = 1 if
//! m ≡ 1 mod 12 and μ = −1 if m ≡ 5, the curve has N = q + 1 + μ·3^((m+1)/2) points.

use std::ops::Range;

use num_bigint::BigUint;

use super::eta::{Loop, symmetric_pairing};
use super::field::{Char3, Complex, Cubic, Terms, TernaryModulus, Tower};
use super::point::{Weierstrass, times};
use super::{FiniteField, TernaryField};

const fn mu<F: Char3>() -> i8 {
    const { assert!(F::M % 12 == 1 || F::M % 12 == 5) };
    if F::M % 12 == 1 { 1 } else { -1 }
}

fn curve_order<F: Char3>() -> BigUint {
    let trace = BigUint::from(3u32).pow(F::M.div_ceil(2) as u32);
    if mu::<F>() > 0 {
        F::size() + 1u32 + trace
    } else {
        F::size() + 1u32 - trace
    }
}

/// Step j contributes −t² + yP·yQ·σ − tρ − ρ², from (−μP)^(3⁻ʲ) and Q^(3ʲ). Step 0 brings the
/// closing line too, which is not zero because N is odd and so no point has y = 0.
fn factors<F: Char3>(p: &[F; 2], q: &[F; 2], steps: Range<usize>) -> Cubic<F> {
    let mut f = Cubic::ONE;
    let [mut xp, mut yp] = [p[0], times(-mu::<F>(), p[1])].map(|c| c.root(steps.start));
    let [mut xq, mut yq] = q.map(|c| c.frobenius(steps.start));
    for j in steps {
        let t = xp + xq + times(mu::<F>(), F::ONE);
        if j == 0 {
            f = Cubic([
                Complex([-yp * t, yq]),
                Complex([yp, F::ZERO]),
                Complex::ZERO,
            ]);
        }
        f = f.mul_line(&Complex([-t.square(), yp * yq]), &-t);
        (xp, yp, xq, yq) = (xp.root(1), yp.root(1), xq.frobenius(1), yq.frobenius(1));
    }
    f
}

/// The exponent is (q³ − 1)(q + 1)(q + 1 − μ·3^((m+1)/2)). After its first factor, the power q³
/// inverts.
fn power<F: Char3>(f: &Cubic<F>) -> Option<Cubic<F>> {
    let u = f.pow_q(3) * f.invert()?;
    let u = u.pow_q(1) * u;
    let w = u.pow_ell(F::M.div_ceil(2));
    Some(u.pow_q(1) * u * if mu::<F>() > 0 { w.pow_q(3) } else { w })
}

macro_rules! setting {
    ($(#[$doc:meta])* $name:ident, words = $n:literal, cofactor = $h:literal) => {
        $(#[$doc])*
        ///
        /// Values are in the basis (1, σ, ρ, σρ, ρ², σρ²), with σ² = −1 and ρ³ = ρ + 1. With N
        /// points, T = q − N and L = (T³ + 1)/N, their power 3T²/L is the reduced Tate pairing of
        /// P and ψ(Q) = (ρ − x, σy).
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        impl Weierstrass for $name {
            type Fq = TernaryField<Self, $n>;
            const A3: i8 = 0;
            const A4: i8 = -1;
            const A6: i8 = 1;
        }

        impl Loop for $name {
            const LENGTH: usize = Self::M.div_ceil(2);
            const SKIP_COST: f64 = 0.07;
            #[inline]
            fn factors(p: &[Self::Fq; 2], q: &[Self::Fq; 2], steps: Range<usize>) -> Self::Target {
                factors(p, q, steps)
            }
            #[inline]
            fn power(f: &Self::Target) -> Option<Self::Target> {
                power(f)
            }
        }

        symmetric_pairing!(
            $name,
            Cubic<TernaryField<Self, $n>>,
            curve_order::<TernaryField<Self, $n>>(),
            $h
        );
    };
}

setting! {
    /// η_T on y² = x³ − x + 1 over F_3\[x\]/(x⁵⁰⁹ − x³¹⁸ − x¹⁹¹ + x¹²⁷ + 1). A discrete logarithm
    /// in its target field has been computed.
    Ternary509, words = 8, cofactor = 7u32
}

impl TernaryModulus for Ternary509 {
    const M: usize = 509;
    const TAIL: Terms = &[(318, 1), (191, 1), (127, -1), (0, -1)];
    const CBRT_X: Terms = &[(467, 1), (361, 1), (276, -1), (255, 1), (170, 1), (85, 1)];
    const CBRT_X2: Terms = &[(234, -1), (128, 1), (43, -1)];
}

setting! {
    /// η_T on y² = x³ − x + 1 over F_3\[x\]/(x⁹⁷ + x¹² − 1), for experiments.
    Ternary97, words = 2, cofactor = 7u32
}

#[rustfmt::skip]
impl TernaryModulus for Ternary97 {
    const M: usize = 97;
    const TAIL: Terms = &[(12, -1), (0, 1)];
    const CBRT_X: Terms = &[(93, -1), (89, 1), (81, -1), (77, 1), (69, -1), (65, 1), (8, -1), (4, 1)];
    const CBRT_X2: Terms = &[
        (93, 1), (89, 1), (85, 1), (81, 1), (77, 1), (73, 1), (69, 1), (65, 1), (61, 1), (57, 1),
        (53, 1), (49, 1), (45, 1), (41, 1), (37, 1), (33, 1), (8, 1), (4, 1), (0, 1),
    ];
}
