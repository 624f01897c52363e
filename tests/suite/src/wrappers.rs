//! The other ways into the decoders: hex, `serde`, and the traits of `ff` and `group`.

use std::fmt::{Debug, Display, LowerHex, UpperHex};
use std::str::FromStr;

use serde::de::{DeserializeOwned, Visitor, value};
use serde::{Deserialize, Deserializer, Serialize};
use sextic::DecodeError::{self, *};
use sextic::prelude::*;
use sextic::*;

use crate::fixtures::outside_g2;

/// Reduced coefficients, of an element outside GT.
fn outside_gt<C: Curve>() -> C::GtBytes {
    let mut bytes = C::GtBytes::default();
    *bytes.last_mut().unwrap() = 1;
    bytes
}

pub fn group_encodings_check_membership<C: Curve>() {
    fn test<G: GroupEncoding + PartialEq + Debug>(value: G, bytes: &[u8], outside: &[u8]) {
        let mut repr = value.to_bytes();
        assert_eq!(repr.as_ref(), bytes);
        assert_eq!(G::from_bytes(&repr).into_option(), Some(value));
        repr.as_mut().copy_from_slice(outside);
        assert_eq!(G::from_bytes(&repr).into_option(), None);
        let unchecked = G::from_bytes_unchecked(&repr).into_option().unwrap();
        assert_eq!(unchecked.to_bytes().as_ref(), outside);
    }
    let (q, stray) = (G2::<C>::generator().double(), outside_g2::<C>());
    test(q, &q.to_compressed(), &stray.to_compressed());
    test(q.to_affine(), &q.to_compressed(), &stray.to_compressed());
    let f = Gt::<C>::generator();
    test(f, &f.to_bytes(), &outside_gt::<C>());

    let decode = <G2Affine<C> as UncompressedEncoding>::from_uncompressed;
    let bytes = UncompressedEncoding::to_uncompressed(&q.to_affine());
    assert_eq!(decode(&bytes).into_option(), Some(q.into()));
    let outside = stray.to_uncompressed();
    assert_eq!(decode(&outside).into_option(), None);
    let unchecked = <G2Affine<C> as UncompressedEncoding>::from_uncompressed_unchecked;
    assert_eq!(unchecked(&outside).into_option(), Some(stray));
    assert_eq!(q.to_uncompressed(), bytes);
    assert_eq!(G2::from_uncompressed(&bytes), Ok(q));
    assert_eq!(G2::<C>::from_uncompressed(&outside), Err(NotInSubgroup));

    let mut repr = (-Scalar::<C>::ONE).to_repr();
    assert_eq!(Scalar::from_repr_vartime(repr), Some(-Scalar::<C>::ONE));
    // r is odd.
    repr[0] += 1;
    assert_eq!(Scalar::<C>::from_repr_vartime(repr), None);

    assert!(bool::from(f.is_torsion_free()));
    let unchecked = Gt::<C>::from_bytes_unchecked(&outside_gt::<C>()).unwrap();
    assert!(!bool::from(unchecked.is_torsion_free()));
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
    let decorated = [
        format!("0x{upper}"),
        format!("0X{lower}"),
        format!(" {lower} "),
    ];
    for text in [&lower, &upper].into_iter().chain(&decorated) {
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
        (format!("{} {cut}", &lower[..2]), InvalidHex),
        (format!("0x0x{lower}"), InvalidHex),
        (format!("1x{lower}"), InvalidHex),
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

/// A binary format that holds a string.
struct Binary(&'static str);

impl<'de> Deserializer<'de> for Binary {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, value::Error> {
        visitor.visit_str(self.0)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

pub fn serde_names_what_it_expects_and_quotes_no_secret<C: Curve>() {
    let len = Scalar::<C>::ONE.to_be_bytes().len();
    let error = serde_json::from_value::<Scalar<C>>(true.into()).unwrap_err();
    let expected = format!("invalid type: boolean `true`, expected {len} bytes in hex");
    assert_eq!(error.to_string(), expected);
    let error = Scalar::<C>::deserialize(Binary("5ec2e7")).unwrap_err();
    assert_eq!(
        error.to_string(),
        format!("invalid type: a string, expected {len} bytes")
    );
}

pub fn hex_and_serde<C: Curve>() {
    let (x, q) = (-Scalar::<C>::from(0xabcdef), G2Affine::<C>::generator());
    let (bytes, stray) = (q.to_compressed(), outside_g2::<C>().to_compressed());
    let ones = vec![0xff; x.to_be_bytes().len()];
    text_and_serde(x, &x.to_be_bytes(), &ones, NotReduced);
    text_and_serde(q, &bytes, &vec![0; bytes.len()], InvalidFlags);
    text_and_serde(q, &bytes, &stray, NotInSubgroup);
    text_and_serde(G2::from(q), &bytes, &stray, NotInSubgroup);
    text_and_serde(G2Prepared::from(q), &bytes, &stray, NotInSubgroup);
    let miller = miller_loop(&[(G1Affine::generator(), q)]);
    let f = miller.final_exponentiation();
    text_and_serde(f, &f.to_bytes(), &outside_gt::<C>(), NotInSubgroup);
    text_and_serde(miller, &miller.to_bytes(), &C::GtBytes::default(), Zero);
}
