//! The order, the constructors and the shortest bytes of scalars.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use sextic::curves::CurveParams;
use sextic::prelude::Zeroize;
use sextic::{Bls12_381, DecodeError, Scalar};
use sextic_suite::support::*;
use sextic_suite::toys::ToyBn64PosD;

type S = Scalar<Bls12_381>;
type Fr = <Bls12_381 as CurveParams>::ScalarField;

#[test]
fn scalars_compare_as_integers() {
    check(256, (extreme::<Fr>(), extreme::<Fr>()), |(x, y)| {
        let [a, b] = [&x, &y].map(|x| S::from_field(from_integer(x)));
        assert_eq!(to_integer(&a.to_field()), x);
        assert_eq!((a.cmp(&b), a <= b), (x.cmp(&y), x <= y));
        assert!(a.cmp(&a).is_eq());
    });
}

#[test]
fn a_power_takes_its_exponent_lowest_word_first() {
    let power = ff::Field::pow(&S::from(2), [65, 0]);
    assert_eq!(power, S::from_words_vartime([0, 2]));
}

#[test]
fn scalars_hash_by_value() {
    let hash = |s: S| BuildHasherDefault::<DefaultHasher>::new().hash_one(s);
    assert_eq!(hash(S::from(2)), hash(S::ONE + S::ONE));
    assert_ne!(hash(S::from(2)), hash(S::ONE));
}

#[test]
fn constants_and_signed_integers() {
    const LARGE: S = S::from_words_vartime([u64::MAX; 4]);
    const FIVE: S = S::from_words_vartime([5]);
    assert_eq!(LARGE, S::from_be_bytes_reduced(&[0xff; 32]));
    assert_eq!([S::from_i64(5), S::from_i64(-5)], [FIVE, -FIVE]);
    assert_eq!(S::from_i64(i64::MIN), -S::from(1 << 63));
}

#[test]
fn minimal_bytes_are_one_fewer_where_r_fills_its_last() {
    type S = Scalar<ToyBn64PosD>;
    let r = 0xfbb6_a18f_5402_2595u64;
    let (last, bytes) = (-S::ONE, (r - 1).to_be_bytes());
    assert_eq!(*last.to_minimal_be_bytes(), bytes);
    assert_eq!(*S::ONE.to_minimal_be_bytes(), 1u64.to_be_bytes());
    assert_eq!(S::from_minimal_be_bytes(&bytes), Ok(last));

    let length = |expected, found| Err(DecodeError::Length { expected, found });
    assert_eq!(S::from_be_bytes(&bytes), length(9, 8));
    assert_eq!(S::from_minimal_be_bytes(&last.to_be_bytes()), length(8, 9));
    assert_eq!(S::from_minimal_be_bytes(&bytes[1..]), length(8, 7));
    assert_eq!(S::from_minimal_be_bytes(&[]), length(8, 0));
    for large in [r, u64::MAX] {
        assert_eq!(
            S::from_minimal_be_bytes(&large.to_be_bytes()),
            Err(DecodeError::NotReduced)
        );
    }
}

#[test]
fn and_otherwise_the_usual_ones() {
    let bytes = (-S::ONE).to_be_bytes();
    let mut minimal = (-S::ONE).to_minimal_be_bytes();
    assert_eq!(*minimal, *bytes);
    minimal.zeroize();
    assert_eq!(*minimal, [0; 32]);
    assert_eq!(S::from_minimal_be_bytes(&bytes), Ok(-S::ONE));
}
