//! What each family adds to the engine: its closing steps, its hard part, and a cheap \[p\]P.
//!
//! A hard part raises to m·d, where d = (q² − q + 1)/r and m is prime to r. The margins track the
//! exponent of f.

use super::final_exp::seed_power::seed_power;
use super::miller::Step;
use super::{Curve, G1};
use crate::curves::{Bls12, Bls24, Bls48, Bn, Family, Kss18};
use crate::field::backend::{Secrecy, out_of_line};
use crate::tower::{Frobenius, Target};

pub trait PairingFamily: Family {
    /// The steps that follow the loop scalar's, and bring T to a multiple ±\[p^i\]R.
    const CLOSING: &'static [Step];

    /// f^(m·d), for f in the cyclotomic subgroup.
    fn hard_part<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T;

    /// \[p\]P from P and its image \[q\]P, with one multiple by about z.
    fn times_p<C: Curve>(point: G1<C>, image: G1<C>) -> G1<C>;
}

/// Σ terms\[i\]·p^i in the exponent, by Horner's rule.
#[inline(never)]
fn base_p<C: Curve, T: Target, const K: usize>(terms: [&T; K]) -> T {
    let mut sum = *terms[K - 1];
    for term in terms.iter().rev().skip(1) {
        sum = sum.frobenius(Frobenius::new::<C>(1)).mul(term);
    }
    sum
}

/// `g ← g^(z^n + p^n)`, or `g^(z^n + p^n − 1)` if `last`.
#[inline(never)]
fn bls_factor<C: Curve, T: Target>(g: &mut T, n: usize, last: bool, secrecy: Secrecy) {
    let mut power = *g;
    for _ in 0..n {
        power = seed_power::<C, T>(&power, secrecy);
    }
    // Apart, here and below, so that temporaries are not on the stack during a power.
    out_of_line(|| {
        let product = power.mul(&g.frobenius(Frobenius::new::<C>(n)));
        *g = if last {
            product.mul(&g.conjugate())
        } else {
            product
        };
    });
}

/// `g ← g^(z − 1)`.
#[inline(never)]
fn bls_first_factor<C: Curve, T: Target>(g: &mut T, secrecy: Secrecy) {
    let power = &seed_power::<C, T>(g, secrecy);
    out_of_line(|| *g = power.mul(&g.conjugate()));
}

/// Hayashida, Hayasaka and Teruya, ePrint 2020/875, with m = 3 and e = k/6:
/// 3d = (z − 1)²(z + p)(z² + p²)⋯(z^e + p^e − 1) + 3.
fn bls_hard_part<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
    let e = C::Family::EMBEDDING_DEGREE / 6;
    let mut g = *f;
    for _ in 0..2 {
        bls_first_factor::<C, T>(&mut g, secrecy);
    }
    for n in (0..=e.ilog2()).map(|i| 1 << i) {
        bls_factor::<C, T>(&mut g, n, n == e, secrecy);
    }
    out_of_line(|| g.mul(&f.cyclotomic_square().mul(f)))
}

macro_rules! bls {
    ($($family:ident),*) => {$(
        /// z − p ≡ 0 mod r.
        impl PairingFamily for $family {
            const CLOSING: &'static [Step] = &[];

            fn times_p<C: Curve>(point: G1<C>, _: G1<C>) -> G1<C> {
                point.plain_multiple(C::CONSTANTS.times_p_digits)
            }

            fn hard_part<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
                bls_hard_part::<C, T>(f, secrecy)
            }
        }
    )*};
}
bls!(Bls12, Bls24, Bls48);

impl PairingFamily for Bn {
    /// 6z + 2 + p − p² + p³ ≡ 0 mod r.
    const CLOSING: &'static [Step] = &[
        Step::Add {
            power: 1,
            negative: false,
        },
        Step::Add {
            power: 2,
            negative: true,
        },
    ];

    /// p ≡ 2z(q − 2) + q − 1.
    fn times_p<C: Curve>(point: G1<C>, image: G1<C>) -> G1<C> {
        let difference = image - point;
        (difference - point).plain_multiple(C::CONSTANTS.times_p_digits) + difference
    }

    /// Fuentes-Castañeda, Knapp and Rodríguez-Henríquez, SAC 2011, with m = 2z(6z² + 3z + 1).
    fn hard_part<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
        let power = |g: &T| seed_power::<C, T>(g, secrecy);
        let z2 = power(f).cyclotomic_square(); // 2z
        let z6 = z2.cyclotomic_square().mul(&z2); // 6z
        let zz6 = power(&z6); // 6z²
        let a = power(&zz6.cyclotomic_square()).mul(&zz6).mul(&z6); // 12z³ + 6z² + 6z
        let b = a.mul(&z2.conjugate()); // a − 2z
        base_p::<C, T, 4>([&a.mul(&zz6).mul(f), &b, &a, &b.mul(&f.conjugate())])
    }
}

impl PairingFamily for Kss18 {
    /// z + 3p − p⁴ ≡ 0 mod r. Adding \[p\]R three times has the divisor of f_{3,\[p\]R}·ℓ_{T,\[3p\]R}.
    const CLOSING: &'static [Step] = &[Step::Add {
        power: 1,
        negative: false,
    }; 3];

    /// p ≡ −(z/7)(q + 2).
    fn times_p<C: Curve>(point: G1<C>, image: G1<C>) -> G1<C> {
        (image + point.double()).plain_multiple(C::CONSTANTS.times_p_digits)
    }

    /// Cai, Hu and Zhao, *Faster final exponentiation on the KSS18 curve*, ePrint 2021/1309, with m = 3z²/49.
    fn hard_part<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
        let power = |g: &T| seed_power::<C, T>(g, secrecy);
        let seventh = |g: &T| {
            g.cyclotomic_square()
                .cyclotomic_square()
                .cyclotomic_square()
                .mul(&g.conjugate())
        };
        let f2 = f.cyclotomic_square();
        let f3 = f2.mul(f);
        let f5 = f3.mul(&f2);
        let l6 = power(&power(f).mul(&f5)).mul(&f5.mul(&f2)); // z² + 5z + 7
        let zl6 = power(&l6);
        let l5 = power(&zl6).mul(&f3); // z²·l6 + 3
        let zl5 = power(&l5);
        let (a, b) = (seventh(&l6), seventh(&zl6)); // 7·l6, 7z·l6
        let c = zl5.mul(&a.cyclotomic_square());
        let l4 = c.cyclotomic_square().mul(&c).mul(&a).conjugate(); // −3z·l5 − 49·l6
        let l1 = l4.cyclotomic_square().mul(&zl5); // 2·l4 + z·l5
        let d = power(&zl5).mul(&b.cyclotomic_square());
        let l0 = d.mul(&b); // z²·l5 + 21z·l6
        let l3 = l0.mul(&d); // 2z²·l5 + 35z·l6
        let l2 = power(&l0).conjugate().mul(&l5.cyclotomic_square()); // 2·l5 − z·l0
        base_p::<C, T, 6>([&l0, &l1, &l2, &l3, &l4, &l5])
    }
}
