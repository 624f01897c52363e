//! η_T on y² + y = x³ + x + b over F_2^m, with k = 4 (Barreto, Galbraith, Ó hÉigeartaigh and Scott).
//!
//! The tower is s² = s + 1, t² = t + s, and the distortion map is ψ(x, y) = (x + s², y + sx + t).
//! Both fields have m ≡ 7 mod 8, so the curve has N = q + 1 + (−1)ᵇ·2^((m+1)/2) points.

use std::ops::Range;
use std::sync::OnceLock;

use num_bigint::BigUint;

use super::eta::{Loop, symmetric_pairing};
use super::field::{ArtinSchreier, Char2, Extendable, FrobeniusTable, SmallCharacteristic, Tower};
use super::point::Weierstrass;
use super::{BinaryField, FiniteField};

type Fq2<F> = ArtinSchreier<F>;
type Fq4<F> = ArtinSchreier<Fq2<F>>;

/// c = s.
impl<F: Char2> Extendable for Fq2<F> {
    #[inline]
    fn mul_by_c(&self) -> Self {
        Self(self.1, self.0 + self.1)
    }
}

fn curve_order<F: Char2>(b: i8) -> BigUint {
    let trace = BigUint::from(1u32) << F::M.div_ceil(2);
    if b == 0 {
        F::size() + 1u32 + trace
    } else {
        F::size() + 1u32 - trace
    }
}

/// Step j contributes g₀ + g₁s + t, from P^(2⁻ʲ) and Q^(2ʲ). Step 0 brings the closing line too.
/// For m ≡ 7 mod 8 the constant terms cancel, whatever b is.
fn factors<F: Char2>(p: &[F; 2], q: &[F; 2], steps: Range<usize>) -> Fq4<F> {
    const { assert!(F::M % 8 == 7) };
    let mut f = Fq4::ONE;
    let [mut xp, mut yp] = p.map(|c| c.root(steps.start));
    let [mut xq, mut yq] = q.map(|c| c.frobenius(steps.start));
    for j in steps {
        let g = ArtinSchreier(xp * xq + yp + yq, xp + xq);
        f = f.mul_monic(&g);
        if j == 0 {
            f = f.mul_monic(&(g + ArtinSchreier(xq + xp.square(), F::ONE)));
        }
        (xp, yp, xq, yq) = (xp.root(1), yp.root(1), xq.square(), yq.square());
    }
    f
}

/// The exponent is (q² − 1)(q + 1 − (−1)ᵇ·2^((m+1)/2)). After its first factor, conjugation inverts.
/// `half_frobenius` is the power 2^((m+1)/2) in Fq, which is most of the work that no thread can share.
fn power<F: Char2>(b: i8, f: &Fq4<F>, half_frobenius: impl Fn(&F) -> F) -> Option<Fq4<F>> {
    let u = f.conjugate() * f.invert()?;
    let w = u.map(&half_frobenius).twists(F::M.div_ceil(2));
    Some(u.pow_q(1) * u * if b == 0 { w.conjugate() } else { w })
}

macro_rules! setting {
    ($(#[$doc:meta])* $name:ident, $field:ty, b = $b:literal, cofactor = $h:literal) => {
        $(#[$doc])*
        ///
        /// Values are in the basis (1, s, t, st), with s² = s + 1 and t² = t + s. Their power q is
        /// the reduced Tate pairing of P and ψ(Q) = (x + s², y + sx + t).
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        impl Weierstrass for $name {
            type Fq = $field;
            const A3: i8 = 1;
            const A4: i8 = 1;
            const A6: i8 = $b;
            #[inline]
            fn solve(rhs: &$field) -> Option<$field> {
                rhs.solve_quadratic()
            }
        }

        impl Loop for $name {
            const LENGTH: usize = <$field as SmallCharacteristic>::M.div_ceil(2);
            const SKIP_COST: f64 = 0.1;
            #[inline]
            fn factors(p: &[$field; 2], q: &[$field; 2], steps: Range<usize>) -> Self::Target {
                factors(p, q, steps)
            }
            #[inline]
            fn power(f: &Self::Target) -> Option<Self::Target> {
                static TABLE: OnceLock<FrobeniusTable<$field>> = OnceLock::new();
                let table = TABLE.get_or_init(|| FrobeniusTable::new(Self::LENGTH));
                power($b, f, |c| table.apply(c))
            }
        }

        symmetric_pairing!($name, Fq4<$field>, curve_order::<$field>($b), $h);
    };
}

setting! {
    /// η_T on y² + y = x³ + x over F_2\[x\]/(x¹²²³ + x²⁵⁵ + 1). About 59 bits of security.
    Binary1223, BinaryField<1223, 255, 10>, b = 0, cofactor = 5u32
}

setting! {
    /// η_T on y² + y = x³ + x + 1 over F_2\[x\]/(x⁴⁷ + x⁵ + 1), for experiments.
    Binary47, BinaryField<47, 5, 1>, b = 1, cofactor = 1u32
}
