//! Hex as people paste it.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use sextic::bls::{PublicKey, Signature};
use sextic::prelude::*;
use sextic::{Bytes, DecodeError, G1, G2Affine, pairing};
use sextic_suite::fixtures::points;

type C = sextic::Bn254;
type Scalar = sextic::Scalar<C>;

fn reads_as_pasted<T: Debug + Display + PartialEq + FromStr<Err: Debug>>(value: T) {
    let shown = value.to_string();
    for text in [&shown, &shown[2..]] {
        for before in ["", "  ", "\t", "\n", "\u{a0}", "\u{feff}", "\u{feff} "] {
            for after in ["", " ", "\n", "\r\n", "\r\n\r\n"] {
                let pasted = format!("{before}{text}{after}");
                assert_eq!(pasted.parse::<T>().unwrap(), value, "{pasted:?}");
            }
        }
    }
}

#[test]
fn white_space_and_a_byte_order_mark_are_trimmed() {
    let (p, q): (_, G2Affine<C>) = (points(1)[0], points(1)[0]);
    reads_as_pasted(Bytes([1, 0xab]));
    reads_as_pasted(Scalar::from(7));
    reads_as_pasted(G1::from(p));
    reads_as_pasted(q);
    reads_as_pasted(pairing(&p, &q));
    reads_as_pasted(PublicKey::<C>::from_point(p).unwrap());
    reads_as_pasted(Signature::<C>::from_point(q));
    let json = serde_json::from_str::<Bytes<2>>(r#"" 0x01ab\r\n""#);
    assert_eq!(json.unwrap(), Bytes([1, 0xab]));
}

#[test]
fn bad_hex_gets_a_message_with_both_causes() {
    for text in ["01a", "01ag", "01 ab", "0x 01ab", "01\u{feff}ab", "01\nab"] {
        assert_eq!(text.parse::<Bytes<2>>(), Err(DecodeError::InvalidHex));
    }
    assert_eq!(
        DecodeError::InvalidHex.to_string(),
        "the text has an odd number of digits, or a character that is no hex digit"
    );
}

#[test]
fn a_short_scalar_is_refused_and_has_other_ways_in() {
    for (text, found) in [("0x07", 1), ("0x07\n", 1), (" \r\n", 0)] {
        let expected = 32;
        let error = DecodeError::Length { expected, found };
        assert_eq!(text.parse::<Scalar>(), Err(error));
    }
    assert_eq!(Scalar::from_str_vartime("7"), Some(Scalar::from(7)));
}
