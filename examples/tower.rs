//! A prime field, a tower on it and a pairing, from the public traits alone.
//!
//! The fields are those of BLS12-381, declared afresh, so the value can be held to the engine's.
//! This is the textbook's algorithm: it is slow, and takes neither secrets nor the identity.
//!
//! `cargo run --release --example tower`

use sextic::curves::{MTwist, SexticTwist};
use sextic::field::{self, Field, Modulus, PrimeField};
use sextic::prelude::*;
use sextic::tower::{Quadratic, Sextic, SexticExtension, Small};
use sextic::{Bls12_381, G1Affine, G2Affine, Scalar, pairing};

/// |z|, where the seed z is negative.
const SEED: u64 = 0xd201_0000_0001_0000;

/// p = (z − 1)²(z⁴ − z² + 1)/3 + z.
struct P381;

impl Modulus<6> for P381 {
    const P: [u64; 6] = [
        0xb9fe_ffff_ffff_aaab,
        0x1eab_fffe_b153_ffff,
        0x6730_d2a0_f6b0_f624,
        0x6477_4b84_f385_12bf,
        0x4b1b_a7b6_434b_acd7,
        0x1a01_11ea_397f_e69a,
    ];
}

type Fp = field::Fp<P381, 6>;
/// `Fp[u]/(u² + 1)`.
type Fp2 = Quadratic<Fp, Small<-1, 0>>;
/// `Fp2[w]/(w⁶ − ξ)`, with ξ = 1 + u.
type Fp12 = Sextic<Fp2, Small<1, 1>>;

/// The third point of y² = x³ + b on the line through two others, or on the tangent if they are one.
fn third_point<F: Field>([x1, y1]: [F; 2], [x2, y2]: [F; 2]) -> [F; 2] {
    let (rise, run) = if x1 == x2 {
        (x1.square().double() + x1.square(), y1.double())
    } else {
        (y2 - y1, x2 - x1)
    };
    let slope = rise * run.invert().unwrap();
    let x3 = slope.square() - x1 - x2;
    [x3, y1 + slope * (x3 - x1)]
}

/// Miller's function of n and Q, at P, up to factors in a proper subfield of `F`. P is on the curve,
/// and Q on its twist `T`.
fn miller<F: SexticExtension, T: SexticTwist>(n: u64, p: [F::Prime; 2], q: [F::Subfield; 2]) -> F {
    let [x, y] = p.map(F::from_prime);
    // Adds a point to the running one, on the twist, and evaluates their line on the curve.
    let step = |t: &mut [F::Subfield; 2], addend| {
        let third = third_point(*t, addend);
        let ([x1, y1], [x3, y3]) = (T::untwist::<F>(*t), T::untwist::<F>(third));
        *t = [third[0], -third[1]];
        (y - y1) * (x3 - x1) - (x - x1) * (y3 - y1)
    };
    let (mut f, mut t) = (F::ONE, q);
    for bit in (0..n.ilog2()).rev() {
        let same = t;
        f = f.square() * step(&mut t, same);
        if n >> bit & 1 == 1 {
            f *= step(&mut t, q);
        }
    }
    f
}

/// f to the power 3(p¹² − 1)/r = (p⁶ − 1)(p² + 1)·((z − 1)²(z + p)(z² + p² − 1) + 3).
fn final_exponentiation(f: Fp12) -> Fp12 {
    // From here on, the conjugate is the inverse.
    let f = f.conjugate() * f.invert().unwrap();
    let f = f.frobenius_map(2) * f;
    let to_the_z = |g: Fp12| g.pow_vartime([SEED]).conjugate();
    let g = to_the_z(f) * f.conjugate();
    let g = to_the_z(g) * g.conjugate();
    let g = to_the_z(g) * g.frobenius_map(1);
    let g = to_the_z(to_the_z(g)) * g.frobenius_map(2) * g.conjugate();
    g * f.square() * f
}

/// The element of one of our fields with the coefficients of one of the engine's.
fn convert<F: Field>(element: impl Field) -> F {
    let words = |i: usize| element.coefficients()[i].to_words();
    F::from_coefficients(|i| F::Prime::from_words_reduced(words(i).as_ref()))
}

fn main() {
    let p = G1Affine::<Bls12_381>::from(G1Affine::generator() * Scalar::from(5));
    let q = G2Affine::<Bls12_381>::from(G2Affine::generator() * Scalar::from_i64(-7));
    let our_p: [Fp; 2] = [p.x(), p.y()].map(convert);
    let our_q @ [x, y]: [Fp2; 2] = [q.x(), q.y()].map(convert);

    let b_twist = MTwist::constant::<Fp12>(Fp2::from(4));
    assert_eq!(y.square(), x.square() * x + b_twist);
    println!("Q is on y² = x³ + b′, with b′ = {b_twist}");

    // The conjugate accounts for the sign of z.
    let value = final_exponentiation(miller::<Fp12, MTwist>(SEED, our_p, our_q).conjugate());
    assert_eq!(value, convert(pairing(&p, &q).to_field()));
    println!(
        "e(P, Q) = {} + …, as the engine has it",
        value.coefficients()[0]
    );
}

#[test]
fn runs() {
    main();
}
