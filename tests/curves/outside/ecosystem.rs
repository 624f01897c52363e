//! The traits of other crates: `ff`, `group`, `pairing`, `zeroize`, `serde` and those for text.

use std::collections::HashSet;
use std::fmt::{Debug, Display, LowerHex, UpperHex};
use std::str::FromStr;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sextic::DecodeError::{self, *};
use sextic::curves::CurveParams;
use sextic::prelude::*;
use sextic::*;

use crate::suite::scalar;
use crate::support::{check, extreme, modulus};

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
    type Toy = crate::toys::ToyBls12_10PosD;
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
    let draw = |_| G1::<crate::toys::ToyBls12_10PosD>::random(&mut rng).to_affine();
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
fn group_encodings_check_membership() {
    fn test<G: GroupEncoding + PartialEq + Debug>(value: G, bytes: &[u8], outside: &[u8]) {
        let mut repr = value.to_bytes();
        assert_eq!(repr.as_ref(), bytes);
        assert_eq!(G::from_bytes(&repr).into_option(), Some(value));
        repr.as_mut().copy_from_slice(outside);
        assert_eq!(G::from_bytes(&repr).into_option(), None);
        assert!(bool::from(G::from_bytes_unchecked(&repr).is_some()));
    }
    let (p, f) = (G1::<C>::random(&mut rng()), Gt::<C>::random(&mut rng()));
    let order_three = [&[0x80][..], &[0; 47]].concat();
    test(p, &p.to_compressed(), &order_three);
    test(p.to_affine(), &p.to_compressed(), &order_three);
    test(f, &f.to_bytes(), &[1; 576]);

    let decode = <G1Affine<C> as UncompressedEncoding>::from_uncompressed;
    let mut bytes = UncompressedEncoding::to_uncompressed(&p.to_affine());
    assert_eq!(decode(&bytes).into_option(), Some(p.into()));
    bytes.zeroize();
    bytes[95] = 2;
    assert_eq!(decode(&bytes).into_option(), None);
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

/// `value` stands for `bytes` in hex, in JSON and in CBOR, and `bad` is refused with `error`.
fn text_and_serde<T>(value: T, bytes: &[u8], bad: &[u8], error: DecodeError)
where
    T: Display + LowerHex + UpperHex + FromStr<Err = DecodeError> + Serialize + DeserializeOwned,
{
    let (lower, upper) = (hex::encode(bytes), hex::encode_upper(bytes));
    let shown = format!("{value} {value:x} {value:#x} {value:X}");
    assert_eq!(shown, format!("0x{lower} {lower} 0x{lower} {upper}"));
    let parse = |text: &str| text.parse::<T>().map(|value| format!("{value:x}"));
    let from_json =
        |text: &str| serde_json::from_value::<T>(text.into()).map_err(|e| e.to_string());
    for text in [&lower, &upper, &format!("0x{upper}"), &format!("0X{lower}")] {
        assert_eq!(parse(text).as_ref(), Ok(&lower));
        assert_eq!(format!("{:x}", from_json(text).unwrap()), lower);
    }
    let (cut, expected) = (&lower[2..], bytes.len());
    for (text, error) in [
        (hex::encode(bad), error),
        ("0x".into(), Length { expected, found: 0 }),
        (
            cut.into(),
            Length {
                expected,
                found: expected - 1,
            },
        ),
        (format!("{lower}0"), InvalidHex),
        (format!("{cut}0g"), InvalidHex),
        (format!("é{cut}"), InvalidHex),
        (format!(" {lower} "), InvalidHex),
        (format!("0x0x{lower}"), InvalidHex),
    ] {
        assert_eq!(parse(&text), Err(error), "{text}");
        assert_eq!(from_json(&text).err(), Some(error.to_string()));
    }
    assert_eq!(serde_json::to_value(&value).unwrap(), lower);

    let mut cbor = Vec::new();
    ciborium::into_writer(&value, &mut cbor).unwrap();
    let header = cbor.len() - bytes.len();
    assert_eq!((cbor[0] >> 5, &cbor[header..]), (2, bytes), "a byte string");
    let from_cbor = |cbor: &[u8]| ciborium::from_reader::<T, _>(cbor).map_err(|e| e.to_string());
    assert_eq!(format!("{:x}", from_cbor(&cbor).unwrap()), lower);
    cbor[header..].copy_from_slice(bad);
    assert!(from_cbor(&cbor).is_err_and(|message| message.contains(&error.to_string())));
}

#[test]
fn hex_and_serde() {
    let (x, p, q) = (
        Scalar::<C>::random(&mut rng()),
        G1::<C>::generator(),
        G2Affine::<C>::generator(),
    );
    let (f, miller) = (Gt::<C>::generator(), miller_loop(&[(p.into(), q)]));
    text_and_serde(x, &x.to_be_bytes(), &[0xff; 32], NotReduced);
    text_and_serde(
        p,
        &p.to_compressed(),
        &[&[0x80][..], &[0; 47]].concat(),
        NotInSubgroup,
    );
    text_and_serde(q, &q.to_compressed(), &[0; 96], InvalidFlags);
    text_and_serde(
        G2Prepared::from(q),
        &q.to_compressed(),
        &[0xc0; 96],
        NonCanonicalIdentity,
    );
    text_and_serde(f, &f.to_bytes(), &[1; 576], NotInSubgroup);
    text_and_serde(miller, &miller.to_bytes(), &[0; 576], Zero);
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
