//! The parts of a pairing that depend on the curve's family: the closing steps of the Miller loop, the hard part
//! of the final exponentiation, and a cheap way to compute \[p\]P in G1.
//!
//! Here z is the seed, k is the embedding degree, r is the order of the groups, and q = p^(k/6). A hard part
//! raises its input f to the power m·d, where d = (q² − q + 1)/r and m is a constant of the family that is prime
//! to r. A comment at the end of a line gives the exponent of f in the value that the line computes.

use super::final_exp::seed_power::{raise_to_seed, seed_power};
use super::miller::Step;
use super::{Curve, G1};
use crate::curves::{Bls12, Bls24, Bls48, Bn, Family, Kss18};
use crate::field::backend::{Secrecy, out_of_line};
use crate::tower::{Frobenius, Target};

pub trait PairingFamily: Family {
    /// The steps that end the Miller loop, after those for the digits of the loop scalar. They bring the running
    /// point T to ±\[p^i\]R for some i, where R is the point at which the loop started.
    const CLOSING: &'static [Step];

    /// The hard part of the final exponentiation: f^(m·d), for f in the cyclotomic subgroup.
    fn hard_part<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T;

    /// Computes \[p\]P from `point` = P and `image` = \[q\]P, which the endomorphism gives cheaply. It takes one
    /// scalar multiplication by an integer about as long as z.
    fn times_p<C: Curve>(point: G1<C>, image: G1<C>) -> G1<C>;
}

/// The product of `terms[i]^(p^i)` over all i, by Horner's rule with Frobenius maps.
#[inline(never)]
fn base_p<C: Curve, T: Target, const K: usize>(terms: [&T; K]) -> T {
    let mut sum = *terms[K - 1];
    for term in terms.iter().rev().skip(1) {
        sum = sum.frobenius(Frobenius::new::<C>(1));
        sum.mul_in_place(term);
    }
    sum
}

/// Raises `g` to one factor of the BLS hard part: `g ← g^(z^n + p^n)`, or `g ← g^(z^n + p^n − 1)` if `last`.
#[inline(never)]
fn bls_factor<C: Curve, T: Target>(g: &mut T, n: usize, last: bool, secrecy: Secrecy) {
    let old = &{ *g };
    for _ in 0..n {
        raise_to_seed::<C, T>(g, secrecy);
    }
    // `out_of_line` gives the products a stack frame of their own, so that their temporaries take no stack
    // during a power by the seed. `bls_hard_part` uses it for the same reason.
    out_of_line(|| {
        g.mul_in_place(&old.frobenius(Frobenius::new::<C>(n)));
        if last {
            g.mul_in_place(&old.conjugate());
        }
    });
}

/// `g ← g^(z − 1)`.
#[inline(never)]
fn bls_first_factor<C: Curve, T: Target>(g: &mut T, secrecy: Secrecy) {
    let inverse = &g.conjugate();
    raise_to_seed::<C, T>(g, secrecy);
    g.mul_in_place(inverse);
}

/// The hard part on BLS curves, after Hayashida, Hayasaka and Teruya, ePrint 2020/875. With m = 3 and e = k/6,
/// the exponent is
///
/// ```text
/// 3d = (z − 1)²(z + p)(z² + p²)(z⁴ + p⁴)⋯(z^e + p^e − 1) + 3.
/// ```
fn bls_hard_part<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
    let e = C::Family::EMBEDDING_DEGREE / 6;
    let mut g = *f;
    for _ in 0..2 {
        bls_first_factor::<C, T>(&mut g, secrecy);
    }
    for n in (0..=e.ilog2()).map(|i| 1 << i) {
        bls_factor::<C, T>(&mut g, n, n == e, secrecy);
    }
    out_of_line(|| g.mul_in_place(&f.cyclotomic_square()));
    g.mul(f)
}

macro_rules! bls {
    ($($family:ident),*) => {$(
        /// On a BLS curve z − p ≡ 0 mod r. So the Miller loop over z needs no closing steps, and
        /// \[p\]P = \[z\]P.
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
    /// The loop scalar is 6z + 2, and 6z + 2 + p − p² + p³ ≡ 0 mod r. So the loop ends by adding \[p\]R and
    /// subtracting \[p²\]R. The line for the last term is vertical, and is left out.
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

    /// Uses p ≡ 2z(q − 2) + q − 1 mod r.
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
    /// The loop scalar is z, and z + 3p − p⁴ ≡ 0 mod r. The term 3p calls for the factor
    /// f_{3,\[p\]R}·ℓ_{T,\[3p\]R}, where f is a Miller function and ℓ the line through two points. The lines of
    /// three additions of \[p\]R give a function with the same divisor.
    const CLOSING: &'static [Step] = &[Step::Add {
        power: 1,
        negative: false,
    }; 3];

    /// Uses p ≡ −(z/7)(q + 2) mod r.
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
