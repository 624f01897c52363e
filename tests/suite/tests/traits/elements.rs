//! What every field element has, and the traits of `ff` on prime fields.

use std::collections::HashSet;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use sextic::curves::fields;
use sextic::field::{self, Fp, Modulus};
use sextic::prelude::*;
use sextic::tower::{Cubic, Quadratic, Small};
use sextic::{Bls12_377, Bls12_381, Bn254};
use sextic_suite::support::*;

use crate::{Mersenne, Word, rng};

/// Through `ff` alone.
fn roots_of_ratios<F: Field>() {
    let (mut rng, mut non_squares) = (rng(), Vec::new());
    let one = F::ONE;
    for _ in 0..16 {
        let (a, b) = (F::random(&mut rng), F::random(&mut rng));
        assert_eq!(a.pow_vartime([3]), a.square() * a);
        for exponent in [&[][..], &[0], &[6], &[1 << 63 | 5, u64::MAX, 0]] {
            assert_eq!(a.pow(exponent), a.pow_vartime(exponent));
        }
        assert_eq!(a.double() * a.invert().unwrap(), one + one);
        let (is_square, root) = F::sqrt_ratio(&a, &b);
        assert_eq!(bool::from(is_square), bool::from((a * b).sqrt().is_some()));
        let factor = root.square() * b * a.invert().unwrap();
        if is_square.into() {
            assert_eq!(factor, one);
        } else {
            non_squares.push(factor);
        }
    }
    assert!((2..15).contains(&non_squares.len()));
    assert!(non_squares.iter().all(|&g| g == non_squares[0]));
    assert!(bool::from(non_squares[0].sqrt().is_none()));
    for (num, div, is_square) in [(F::ZERO, one, 1), (F::ZERO, F::ZERO, 1), (one, F::ZERO, 0)] {
        let (verdict, root) = F::sqrt_ratio(&num, &div);
        assert_eq!((verdict.unwrap_u8(), root), (is_square, F::ZERO));
    }
}

macro_rules! conveniences {
    ($($name:ident: $field:ty;)*) => {$(
        #[test]
        #[allow(clippy::op_ref, reason = "references are under test")]
        fn $name() {
            type F = $field;
            let mut rng = rng();
            let [a, b, c] = [(); 3].map(|()| F::random(&mut rng));
            assert_eq!([&a + &b, &a + b, a + &b], [a + b; 3]);
            assert_eq!([&a - &b, &a - b, a - &b], [a - b; 3]);
            assert_eq!([&a * &b, &a * b, a * &b], [a * b; 3]);
            let mut x = -&a;
            x += &b;
            x *= &c;
            x -= &a;
            assert_eq!(x, (b - a) * c - a);
            x.zeroize();
            assert_eq!(x, F::ZERO);

            assert_eq!([[a, b, c].iter().sum::<F>(), [a, b, c].into_iter().sum()], [a + b + c; 2]);
            assert_eq!([a, b, c].iter().product::<F>(), a * b * c);
            assert_eq!([[a; 0].iter().sum::<F>(), [a; 0].into_iter().product()], [F::ZERO, F::ONE]);
            assert_eq!(F::from(3) * a, a + a + a);
            assert_eq!(HashSet::from([a, b, a + b - b]).len(), 2);

            let coefficients = [a, b, c].map(|x| x.coefficients().to_vec()).concat();
            assert_eq!(HashSet::<_>::from_iter(coefficients).len(), 3 * F::EXTENSION_DEGREE);
            roots_of_ratios::<F>();
        }
    )*};
}

conveniences! {
    a_prime_field_has_what_scalars_have: Mersenne;
    so_has_a_quadratic_extension: Quadratic<Mersenne, Small<-1, 0>>;
    so_has_a_cubic_extension: Cubic<Mersenne, Small<5, 0>>;
}

#[test]
fn the_prelude_has_the_extension_traits() {
    type Top = fields::Fk<Bn254>;
    let xi = Top::xi();
    assert_eq!(xi.parts(), &[9.into(), 1.into()]);
    assert_eq!(Top::non_residue().square().parts()[0], xi);
}

/// 2^256 − 2^32 − 977, whose top word is full.
struct Secp;

impl Modulus<4> for Secp {
    const P: [u64; 4] = [0xffff_fffe_ffff_fc2f, u64::MAX, u64::MAX, u64::MAX];
    const PRIMITIVE_ROOT: Option<u64> = Some(3);
}

fn constants_are_residues<M: Modulus<N>, const N: usize>() {
    let p = modulus::<Fp<M, N>>();
    let radix = BigUint::from(1u8) << (64 * N);
    // The odd modulus just below the radix lets through words that exceed p.
    check(64, residues(&radix - 1u8, 64, 0), |x| {
        for x in [&x, &(&radix - 1u8), &p] {
            let words: [u64; N] = std::array::from_fn(|i| x.iter_u64_digits().nth(i).unwrap_or(0));
            assert_eq!(to_integer(&Fp::<M, N>::from_words_vartime(words)), x % &p);
        }
    });
    for value in [0, 1, -1, -5, i64::MAX, i64::MIN] {
        let expected = BigInt::from(value).mod_floor(&p.clone().into());
        assert_eq!(
            BigInt::from(to_integer(&Fp::<M, N>::from_i64(value))),
            expected
        );
    }
}

#[test]
fn words_and_signed_integers_are_reduced() {
    constants_are_residues::<Secp, 4>();
    constants_are_residues::<Word<7, 3>, 1>();
    constants_are_residues::<Word<{ u64::MAX - 58 }, 2>, 1>();
}

fn prime_field<F>(p: BigUint, generator: u64)
where
    F: WithSmallOrderMulGroup<3> + FromUniformBytes<64>,
{
    let integer = |x: F| BigUint::from_bytes_le(x.to_repr().as_ref());
    let power = |exponent: BigUint| BigUint::from(generator).modpow(&exponent, &p);
    let s = (&p - 1u8).trailing_zeros().unwrap();
    assert_eq!(F::MODULUS, format!("{p:#x}"));
    assert_eq!(
        [F::NUM_BITS, F::CAPACITY, F::S].map(u64::from),
        [p.bits(), p.bits() - 1, s]
    );
    assert_eq!(F::MULTIPLICATIVE_GENERATOR, F::from(generator));
    assert_eq!(integer(F::ROOT_OF_UNITY), power(&p >> s));
    assert_eq!(integer(F::DELTA), power(BigUint::from(1u8) << s));
    assert_eq!(integer(F::ZETA), power(&p / 3u8));
    assert_eq!(
        [F::ROOT_OF_UNITY * F::ROOT_OF_UNITY_INV, F::TWO_INV.double()],
        [F::ONE; 2]
    );

    let mut repr = (-F::ONE).to_repr();
    assert_eq!(F::from_repr(repr).unwrap(), -F::ONE);
    repr.as_mut()[0] += 1;
    assert!(bool::from(F::from_repr(repr).is_none()));
    assert!(bool::from(F::ONE.is_odd() & (-F::ONE).is_even()));
    assert_eq!(integer(F::from_u128(u128::MAX - 5)), (u128::MAX - 5) % &p);
    let bytes = std::array::from_fn(|i| !(i as u8));
    assert_eq!(
        integer(F::from_uniform_bytes(&bytes)),
        BigUint::from_bytes_le(&bytes) % &p
    );
}

/// Montgomery forms on both sides of p, and little-endian integers that end inside a word.
fn raw_integers<F: field::PrimeField>() {
    let (p, len) = (modulus::<F>(), F::MODULUS_WORDS.len());
    let (radix, element) = (BigUint::from(1u8) << (64 * len), from_integer::<F>);
    for form in [0u8.into(), &radix % &p, &p - 1u8, p.clone(), &radix - 1u8] {
        let mut words = form.to_u64_digits();
        words.resize(len, 0);
        let found = F::from_montgomery_vartime(&words).unwrap();
        assert_eq!(F::from_montgomery_vartime(&words[1..]), None);
        assert_eq!(found * element(&radix), element(&form));
        assert_eq!(found, F::from_words_reduced(found.to_words().as_ref()));
    }
    let bytes = Vec::from_iter((0..16 * len + 9).map(|i| !(i as u8)));
    for bytes in (0..=bytes.len()).map(|end| &bytes[..end]) {
        let expected = element(&BigUint::from_bytes_le(bytes));
        assert_eq!(F::from_le_bytes_reduced(bytes), expected);
    }
}

#[test]
fn prime_fields_have_the_constants_of_ff() {
    fn with<F: field::PrimeField + WithSmallOrderMulGroup<3> + FromUniformBytes<64>>(g: u64) {
        prime_field::<F>(modulus::<F>(), g);
        raw_integers::<F>();
    }
    with::<Mersenne>(37);
    with::<Fp<Secp, 4>>(3);
    with::<fields::Fp<Bn254>>(3);
    with::<fields::Fp<Bls12_381>>(2);
    with::<fields::Fp<Bls12_377>>(15);
    with::<<Bls12_381 as sextic::curves::CurveParams>::ScalarField>(7);
}
