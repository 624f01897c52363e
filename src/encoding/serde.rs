//! `serde`: hex in text formats, bytes in binary ones.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserializer, Serializer};
use zeroize::Zeroizing;

use super::{Canonical, text};
#[cfg(feature = "alloc")]
use {
    super::DecodeError,
    crate::curves::{ByteArray, Model},
};

pub(super) fn serialize<T: Canonical, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() {
        text::with_hex(value, false, |digits| to.serialize_str(digits))
    } else {
        to.serialize_bytes(&Zeroizing::new(value.encode()))
    }
}

pub(super) fn deserialize<'de, T: Canonical, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let decoder = Decoder {
        is_text: from.is_human_readable(),
        value: PhantomData,
    };
    if decoder.is_text {
        from.deserialize_str(decoder)
    } else {
        from.deserialize_byte_buf(decoder)
    }
}

struct Decoder<T> {
    is_text: bool,
    value: PhantomData<T>,
}

impl<T: Canonical> Visitor<'_> for Decoder<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = if self.is_text { " in hex" } else { "" };
        write!(f, "{} bytes{form}", T::Bytes::default().len())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        if !self.is_text {
            // The default error would quote the input, which may be secret.
            return Err(E::invalid_type(Unexpected::Other("a string"), &self));
        }
        text::parse(text).map_err(E::custom)
    }

    // Bytes are accepted even if the format claims to be text, because flattened structs and untagged enums
    // claim that over a binary format too.
    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<T, E> {
        T::decode(bytes).map_err(E::custom)
    }

    // The deserializer hands over ownership of this buffer, which may hold a secret, so wipe it after use.
    #[cfg(feature = "alloc")]
    fn visit_string<E: Error>(self, text: alloc::string::String) -> Result<T, E> {
        self.visit_str(&Zeroizing::new(text))
    }

    #[cfg(feature = "alloc")]
    fn visit_byte_buf<E: Error>(self, bytes: alloc::vec::Vec<u8>) -> Result<T, E> {
        self.visit_bytes(&Zeroizing::new(bytes))
    }
}

/// A compressed point that `serde` has read but that is not decoded yet, so that a list of them can be decoded
/// as a batch.
#[cfg(feature = "alloc")]
pub struct Undecoded<M: Model>(pub M::Compressed);

#[cfg(feature = "alloc")]
impl<M: Model> Canonical for Undecoded<M> {
    type Bytes = M::Compressed;

    fn encode(&self) -> M::Compressed {
        self.0
    }

    fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        super::exact(bytes).map(Self)
    }

    fn with_room<T>(f: impl FnOnce(&mut [u8]) -> T) -> T {
        M::Compressed::with_room_for_hex(f)
    }
}

#[cfg(feature = "alloc")]
impl<'de, M: Model> serde::Deserialize<'de> for Undecoded<M> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize(from)
    }
}

/// Implements `Serialize` and `Deserialize` for a [`Canonical`] type.
macro_rules! hex_or_bytes {
    ([$($generics:tt)*] $name:ty) => {
        /// The encoding that `Display` shows: as hex without `0x` in text formats, else as bytes.
        impl<$($generics)*> ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                serde::serialize(self, to)
            }
        }

        /// Decodes the value with every check, including any subgroup test.
        impl<'de, $($generics)*> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                serde::deserialize(from)
            }
        }
    };
}
pub(super) use hex_or_bytes;
