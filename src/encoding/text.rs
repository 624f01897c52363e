//! Hex text, in constant time, and `Debug`.

use core::fmt;

use zeroize::Zeroizing;

use super::{Canonical, DecodeError};
use crate::curves::{Affine, Bytes, CurveParams, Model, Projective, Scalar};
use crate::field::Field;
use crate::field::backend::TimingMode;
use crate::pairing::{Curve, Gt, MillerValue};

/// Calls `f` with all the hex digits of a value in one string. If they were written in pieces, a receiving
/// `String` could grow, and leave the first digits of a secret in freed memory.
pub(super) fn with_hex<T: Canonical, R>(value: &T, upper: bool, f: impl FnOnce(&str) -> R) -> R {
    T::with_room(|room| {
        let mode = TimingMode::enter();
        let bytes = Zeroizing::new(value.encode());
        let digits = match upper {
            true => base16ct::upper::encode_str(&bytes, room),
            false => base16ct::lower::encode_str(&bytes, room),
        };
        drop(mode);
        f(digits.expect("there is room for two digits a byte"))
    })
}

pub(super) fn write_hex(
    f: &mut fmt::Formatter<'_>,
    value: &impl Canonical,
    prefix: bool,
    upper: bool,
) -> fmt::Result {
    f.write_str(if prefix { "0x" } else { "" })?;
    with_hex(value, upper, |digits| f.write_str(digits))
}

/// Decodes hex text into `out`. The running time reveals the length of the text and any prefix or white space,
/// but nothing about the value of any digit.
fn read_hex(text: &str, out: &mut [u8]) -> Result<(), DecodeError> {
    // Pasted text may have white space around it, and a file may start with a byte-order mark. Every hex digit
    // fails those tests in the same way, so they leak nothing.
    let text = text.trim_start_matches('\u{feff}').trim().as_bytes();
    // Test the second character first. In text without a prefix it is never an x, so the first digit, which is
    // secret, is not compared with 0.
    let prefixed = text.get(1).is_some_and(|c| c | 0x20 == b'x') && text[0] == b'0';
    let digits = if prefixed { &text[2..] } else { text };
    if digits.len() != 2 * out.len() {
        // Text of the wrong length may still be most of a key, so this check must take constant time too.
        let is_byte = |pair| base16ct::mixed::decode(pair, &mut [0]).is_ok();
        return Err(if digits.chunks(2).all(is_byte) {
            DecodeError::Length {
                expected: out.len(),
                found: digits.len() / 2,
            }
        } else {
            DecodeError::InvalidHex
        });
    }
    match base16ct::mixed::decode(digits, out) {
        Ok(_) => Ok(()),
        Err(_) => Err(DecodeError::InvalidHex),
    }
}

pub(super) fn parse<T: Canonical>(text: &str) -> Result<T, DecodeError> {
    let _mode = TimingMode::enter();
    let mut bytes = Zeroizing::new(T::Bytes::default());
    read_hex(text, &mut bytes)?;
    T::decode(&bytes)
}

/// Implements `Display`, `LowerHex`, `UpperHex` and `FromStr` for a [`Canonical`] type.
macro_rules! hex_text {
    ([$($generics:tt)*] $name:ty) => {
        /// `0x` and the encoding in lower-case hex. Integers are big-endian and points compressed.
        impl<$($generics)*> core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                text::write_hex(f, self, true, false)
            }
        }

        impl<$($generics)*> core::fmt::LowerHex for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                text::write_hex(f, self, f.alternate(), false)
            }
        }

        impl<$($generics)*> core::fmt::UpperHex for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                text::write_hex(f, self, f.alternate(), true)
            }
        }

        /// Reads and checks what `Display` writes, with or without `0x` and in either case. White
        /// space around it, and a byte-order mark before it, are ignored.
        ///
        /// Leading zeros cannot be left out, since a short text may be a truncated key. For a small scalar, use
        /// `From<u64>`, or [`from_str_vartime`](ff::PrimeField::from_str_vartime) on decimal text.
        impl<$($generics)*> core::str::FromStr for $name {
            type Err = DecodeError;
            fn from_str(text: &str) -> Result<Self, DecodeError> {
                text::parse(text)
            }
        }
    };
}
pub(super) use hex_text;

impl<const N: usize> fmt::Debug for Bytes<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<C: CurveParams> fmt::Debug for Scalar<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[inline(never)]
fn debug_point<M: Model>(f: &mut fmt::Formatter<'_>, form: &str, point: &Affine<M>) -> fmt::Result {
    f.write_str(if M::Field::EXTENSION_DEGREE == 1 {
        "G1"
    } else {
        "G2"
    })?;
    if point.is_identity().into() {
        return write!(f, "{form}(identity)");
    }
    f.debug_struct(form)
        .field("x", &point.x)
        .field("y", &point.y)
        .finish()
}

impl<M: Model> fmt::Debug for Affine<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_point(f, "Affine", self)
    }
}

/// Shows the affine coordinates, so equal points look alike.
impl<M: Model> fmt::Debug for Projective<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_point(f, "", &Affine::from(*self))
    }
}

impl<C: Curve> fmt::Debug for Gt<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_identity().into() {
            return f.write_str("Gt(identity)");
        }
        write!(f, "Gt({self})")
    }
}

impl<C: Curve> fmt::Debug for MillerValue<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MillerValue({self})")
    }
}
