//! Field elements as text and in `serde`. These forms are frozen.

use ff::Field as _;
use sextic::DecodeError::{InvalidHex, Length, NotReduced};
use sextic::field::Fp;
use sextic::tower::{Cubic, Quadratic, Small};
use sextic_suite::support::check;

use crate::Word;

/// Three bytes, so that a word has some to spare.
type F = Fp<Word<0x01_0003, 2>, 1>;
type Nested = Quadratic<Cubic<F, Small<2, 0>>, Small<0, 1>>;

fn nested() -> Nested {
    Nested::new([[1, 2, 3], [4, 5, 0xabcd]].map(|parts| Cubic::new(parts.map(F::from))))
}

#[test]
fn text_has_every_byte() {
    let x = F::from(0xabcd);
    assert_eq!(
        format!("{x} {x:?} {x:x} {x:#X}"),
        "0x00abcd 0x00abcd 00abcd 0x00ABCD"
    );
    assert_eq!(
        nested().to_string(),
        "[[0x000001, 0x000002, 0x000003], [0x000004, 0x000005, 0x00abcd]]"
    );
    for text in ["0x00abcd", "00ABcd", "\u{feff} 0X00abcd\r\n"] {
        assert_eq!(text.parse(), Ok(x));
    }
    assert_eq!("010002".parse(), Ok(-F::ONE));
    let length = |found| Length { expected: 3, found };
    for (text, error) in [
        ("010003", NotReduced),
        ("", length(0)),
        ("0x", length(0)),
        ("abcd", length(2)),
        ("0000abcd", length(4)),
        ("0abcd", InvalidHex),
        ("00abcg", InvalidHex),
        ("0000abcg", InvalidHex),
        ("00abé", InvalidHex),
    ] {
        assert_eq!(text.parse::<F>(), Err(error), "{text}");
    }
}

#[test]
fn any_text_is_read_rightly_or_refused() {
    let characters = proptest::sample::select(&['0', '0', '0', '0', '1', 'f', 'F', 'x', 'é']);
    check(2048, proptest::collection::vec(characters, 4..9), |text| {
        let text = String::from_iter(text);
        let digits = text.strip_prefix("0x").unwrap_or(&text);
        let value = u64::from_str_radix(digits, 16).ok();
        let expected = value.filter(|&value| digits.len() == 6 && value < 0x01_0003);
        assert_eq!(text.parse().ok(), expected.map(F::from));
    });
}

#[test]
fn json_has_hex_in_lists() {
    let json = r#"[["000001","000002","000003"],["000004","000005","00abcd"]]"#;
    assert_eq!(serde_json::to_string(&nested()).unwrap(), json);
    assert_eq!(serde_json::from_str::<Nested>(json).unwrap(), nested());
    for (old, new, cause) in [
        ("00abcd", "010003", "not below its modulus"),
        ("00abcd", "abcd", "expected 3 bytes, found 2"),
        (r#""00abcd""#, "5", "expected 3 bytes in hex"),
        (r#","00abcd""#, "", "an array of length 3"),
        (r#""00abcd""#, r#""00abcd","000000""#, "trailing"),
    ] {
        let error = serde_json::from_str::<Nested>(&json.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn binary_formats_have_bytes() {
    let mut cbor = Vec::new();
    ciborium::into_writer(&nested(), &mut cbor).unwrap();
    assert_eq!(
        hex::encode(&cbor),
        "82834300000143000002430000038343000004430000054300abcd"
    );
    assert_eq!(
        ciborium::from_reader::<Nested, _>(&cbor[..]).unwrap(),
        nested()
    );
    for (bad, cause) in [
        ("43010003", "not below"),
        ("42abcd", "expected 3 bytes, found 2"),
    ] {
        let error = ciborium::from_reader::<F, _>(&hex::decode(bad).unwrap()[..]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
