//! The traits of other crates: `ff`, `group`, `pairing`, `zeroize` and `Debug`.

use std::collections::HashSet;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand::rngs::StdRng;
use sextic::curves::CurveParams;
use sextic::prelude::*;
use sextic::*;
use sextic_suite::fixtures::scalar;
use sextic_suite::support::{check, extreme, modulus};

type C = Bls12_381;

fn rng() -> StdRng {
    StdRng::seed_from_u64(6)
}

fn integer<C: Curve>(x: Scalar<C>) -> BigUint {
    BigUint::from_bytes_le(&x.to_repr())
}

fn scalar_field<C: Curve>() {
    let r = &modulus::<<C as CurveParams>::ScalarField>();
    let from_bits = |bits: ff::FieldBits<<Scalar<C> as PrimeFieldBits>::ReprBits>| {
        let digits: Vec<_> = bits.into_iter().map(u8::from).collect();
        BigUint::from_radix_le(&digits, 2).unwrap()
    };
    assert_eq!(from_bits(Scalar::<C>::char_le_bits()), *r);
    let mut repr = Scalar::<C>::ZERO.to_repr();
    repr[..r.to_bytes_le().len()].copy_from_slice(&r.to_bytes_le());
    assert_eq!(Scalar::<C>::from_repr_vartime(repr), None);
    let wide: [u8; 80] = std::array::from_fn(|i| 0xff - i as u8);
    let reduced = Scalar::<C>::from_uniform_bytes(&wide);
    assert_eq!(integer(reduced), BigUint::from_bytes_le(&wide) % r);
    assert_eq!(
        integer(Scalar::<C>::from_u128(u128::MAX - 5)),
        (u128::MAX - 5).into()
    );

    let residues = || extreme::<C::ScalarField>();
    check(24, (residues(), residues()), |(a, b)| {
        let (x, y) = (scalar::<C>(&a), scalar::<C>(&b));
        assert_eq!(
            integer([x, y, y].iter().sum::<Scalar<C>>()),
            (&a + &b + &b) % r
        );
        assert_eq!(
            integer([x, y].into_iter().product::<Scalar<C>>()),
            &a * &b % r
        );
        assert_eq!(
            integer(x.double() - y.square()),
            (&a * 2u8 + r * r - &b * &b) % r
        );
        assert_eq!(integer(x.pow_vartime(b.to_u64_digits())), a.modpow(&b, r));
        assert_eq!(x.invert().into_option().map(integer), a.modinv(r));
        assert_eq!(bool::from(x.is_odd()), a.bit(0));
        assert_eq!(from_bits(x.to_le_bits()), a);
        assert_eq!(Scalar::from_repr_vartime(x.to_repr()), Some(x));
        assert_eq!(Scalar::from_str_vartime(&a.to_string()), Some(x));
        let is_square = a.modpow(&(r / 2u8), r) <= 1u8.into();
        assert_eq!(
            x.sqrt().into_option().map(|root| root.square()),
            is_square.then_some(x)
        );
        if b != BigUint::ZERO {
            let (flag, root) = Scalar::sqrt_ratio(&(x * y), &y);
            let unit = if is_square {
                Scalar::ONE
            } else {
                Scalar::ROOT_OF_UNITY
            };
            assert_eq!((flag.into(), root.square()), (is_square, x * unit));
        }
    });

    // Each bit but the top one is set about half of the time.
    let mut rng = rng();
    let draws: Vec<_> = (0..400)
        .map(|_| integer(Scalar::<C>::random(&mut rng)))
        .collect();
    for bit in 0..r.bits() - 1 {
        let count = draws.iter().filter(|x| x.bit(bit)).count();
        assert!((100..300).contains(&count), "bit {bit}: {count}");
    }
}

#[test]
fn scalars_are_a_prime_field() {
    scalar_field::<C>();
    // Here r fills its top byte.
    scalar_field::<Kss18_508>();
}

#[test]
fn wnaf_keeps_the_last_carry() {
    // r is 0xf1 here, so a scalar in one byte would lose the carry out of 0xf0.
    type Toy = sextic_suite::toys::ToyBls12_10PosD;
    let g = G1::<Toy>::generator();
    let mut multiple = G1::identity();
    for n in 0..0xf1 {
        let n = Scalar::from(n);
        assert_eq!(group::Wnaf::new().scalar(&n).base(g), multiple);
        assert_eq!(group::Wnaf::new().base(g, 100).scalar(&n), multiple);
        multiple += g;
    }
    for count in [0, 1, 1000, usize::MAX] {
        assert!((2..=22).contains(&G1::<C>::recommended_wnaf_for_num_scalars(count)));
    }
}

#[test]
fn random_points_cover_the_group_but_for_the_identity() {
    let mut rng = rng();
    let draw = |_| G1::<sextic_suite::toys::ToyBls12_10PosD>::random(&mut rng).to_affine();
    let points: HashSet<_> = (0..4000).map(draw).collect();
    assert_eq!(points.len(), 0xf1 - 1);
    assert!(
        points
            .iter()
            .all(|p| (p.is_torsion_free() & !p.is_identity()).into())
    );
}

#[test]
fn exponents_of_any_size_are_reduced() {
    let r = modulus::<<C as CurveParams>::ScalarField>();
    let g = Gt::<C>::generator();
    assert_eq!(g * scalar::<C>(&(&r + 1u8)), g);
    let squared = (0..512).fold(g, |g, _| Group::double(&g));
    assert_eq!(g * scalar::<C>(&(BigUint::from(1u8) << 512)), squared);
    let p = G1::<C>::generator();
    let all_ones = (0..256).fold(p, |p, _| p.double()) - p;
    let s = Scalar::from_be_bytes_reduced(&[0xff; 32]);
    assert_eq!(p * s, all_ones);
    assert_eq!(p * -s, -all_ones);
}

#[test]
fn a_curve_is_an_engine() {
    fn engine<E: MultiMillerLoop>(p: E::G1Affine, q: E::G2Affine) -> E::Gt {
        let value = E::pairing(&p, &q);
        assert_eq!(p.pairing_with(&q), value);
        assert_eq!(q.pairing_with(&p), value);
        let prepared = q.into();
        let mut sum = E::Result::default() + E::multi_miller_loop(&[]);
        assert_eq!(sum.final_exponentiation(), E::Gt::identity());
        sum += E::multi_miller_loop(&[(&p, &prepared), (&p, &prepared)]);
        sum += &E::multi_miller_loop(&[(&-p, &prepared)]);
        assert_eq!(sum.final_exponentiation(), value);
        value
    }
    fn curve<C: Curve>() {
        let (p, q) = (
            G1::<C>::random(&mut rng()).into(),
            G2::<C>::random(&mut rng()).into(),
        );
        assert_eq!(engine::<C>(p, q), pairing(&p, &q));
        assert_ne!(pairing(&p, &q), Gt::identity());
    }
    curve::<C>();
}

#[test]
fn zeroizing_leaves_neutral_elements() {
    let mut values = (
        Scalar::<C>::ONE,
        G1::<C>::generator(),
        G2Affine::<C>::generator(),
        Gt::<C>::generator(),
    );
    values.zeroize();
    assert_eq!(
        values,
        (
            Scalar::ZERO,
            G1::identity(),
            G2Affine::identity(),
            Gt::identity()
        )
    );
}

#[test]
fn debug_shows_plain_integers() {
    let [one, two] = [1, 2].map(|n| format!("0x{n:064x}"));
    let g = G1::<Bn254>::generator();
    assert_eq!(format!("{:?}", Scalar::<Bn254>::ONE), one);
    assert_eq!(
        format!("{:?}", g.double() - g),
        format!("G1 {{ x: {one}, y: {two} }}")
    );
    assert_eq!(
        format!("{:?}", G2Affine::<C>::identity()),
        "G2Affine(identity)"
    );
    assert_eq!(format!("{:?}", Gt::<C>::identity()), "Gt(identity)");
}
