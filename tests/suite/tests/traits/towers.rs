//! Frobenius maps, conjugates and norms of declared towers, against plain powers.

use sextic::field::{Field, Fp, PrimeField};
use sextic::tower::{
    Cubic, CubicExtension, Quadratic, QuadraticExtension, Sextic, SexticExtension, Small,
};

use crate::{Mersenne, Word, rng};

type Complex<F> = Quadratic<F, Small<-1, 0>>;
/// p ≡ 2 mod 3, so a Frobenius map exchanges x and x² in a cubic extension.
type Skew = Fp<Word<{ u64::MAX - 256 }, 7>, 1>;

/// a^(p^n).
fn power<F: Field>(a: F, n: usize) -> F {
    (0..n).fold(a, |a, _| a.pow_vartime(F::Prime::MODULUS_WORDS))
}

/// A random element, whose Frobenius maps are right.
fn element<F: Field>(degree: usize) -> F {
    let a = F::random(&mut rng());
    assert_eq!((F::EXTENSION_DEGREE, power(a, degree)), (degree, a));
    for n in [0, 1, 2, degree - 1, degree, degree + 1] {
        assert_eq!(a.frobenius_map(n), power(a, n), "{n}");
    }
    assert_eq!(a.frobenius_map(usize::MAX), power(a, usize::MAX % degree));
    a
}

fn quadratic<F: QuadraticExtension>(degree: usize) {
    let a: F = element(degree);
    let x = F::from_parts([ff::Field::ZERO, ff::Field::ONE]);
    let [a0, a1] = a.parts().map(F::from_subfield);
    assert_eq!(a0 + a1 * x, a);
    assert_eq!(x.square(), F::from_subfield(F::non_residue()));
    assert_eq!(a.conjugate(), power(a, degree / 2));
    assert_eq!(a * a.conjugate(), F::from_subfield(a.norm()));
}

fn cubic<F: CubicExtension>(degree: usize) {
    let a: F = element(degree);
    let x = F::from_parts([ff::Field::ZERO, ff::Field::ONE, ff::Field::ZERO]);
    let [a0, a1, a2] = a.parts().map(F::from_subfield);
    assert_eq!(a0 + (a1 + a2 * x) * x, a);
    assert_eq!(x.square() * x, F::from_subfield(F::non_residue()));
    let [b, c] = a.conjugates();
    assert_eq!([b, c], [1, 2].map(|i| power(a, i * degree / 3)));
    assert_eq!(a * b * c, F::from_subfield(a.norm()));
    assert!([a, -a].contains(&a.square().sqrt().unwrap()));
}

fn sextic<F: SexticExtension>(degree: usize) {
    let a: F = element(degree);
    let w = F::from_powers([0, 1, 0, 0, 0, 0].map(|c| Field::from_prime(PrimeField::from_u64(c))));
    assert_eq!(w.pow_vartime([6]), F::from_fq(F::xi()));
    let conjugates = a.conjugates_over_fq();
    assert_eq!(
        conjugates,
        [1, 2, 3, 4, 5].map(|i| power(a, i * degree / 6))
    );
    let product = conjugates.into_iter().fold(a, |product, b| product * b);
    assert_eq!(product, F::from_fq(a.norm_over_fq()));
}

#[test]
fn extensions_follow_their_definitions() {
    type Top = Sextic<Complex<Mersenne>, Small<4, 1>>;
    element::<Mersenne>(1);
    quadratic::<Complex<Mersenne>>(2);
    quadratic::<Quadratic<Complex<Mersenne>, Small<4, 1>>>(4);
    cubic::<Cubic<Mersenne, Small<5, 0>>>(3);
    cubic::<Top>(12);
    sextic::<Top>(12);
}

#[test]
fn so_they_do_where_fp_has_no_cube_root_of_unity() {
    cubic::<Cubic<Complex<Skew>, Small<6, 1>>>(6);
}
