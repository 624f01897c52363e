//! A formatter and a `serde` format that only copy, so that any difference in a trace is the crate's.

use std::fmt::{self, Write};

use serde::de::{Deserializer, Visitor, value};
use serde::ser::{Impossible, Serializer};
use serde::{Deserialize, Serialize};

/// What has been written, in a buffer that is not on the heap.
#[derive(Clone)]
pub struct Sheet {
    bytes: [u8; 1200],
    len: usize,
    is_text: bool,
}

impl Sheet {
    fn new(is_text: bool) -> Self {
        let (bytes, len) = ([0; 1200], 0);
        Self {
            bytes,
            len,
            is_text,
        }
    }

    pub fn formatted(text: fmt::Arguments) -> Self {
        let mut sheet = Self::new(true);
        sheet.write_fmt(text).unwrap();
        sheet
    }

    pub fn serialized(value: &impl Serialize, is_text: bool) -> Self {
        let mut sheet = Self::new(is_text);
        value.serialize(&mut sheet).unwrap();
        sheet
    }

    pub fn read<T: for<'a> Deserialize<'a>>(&self) -> T {
        T::deserialize(self).unwrap()
    }

    pub fn text(&self) -> &str {
        assert!(self.is_text);
        // SAFETY: a sheet of text has been given only whole strings.
        unsafe { str::from_utf8_unchecked(&self.bytes[..self.len]) }
    }

    fn append(&mut self, bytes: &[u8]) -> fmt::Result {
        self.bytes[self.len..][..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
        Ok(())
    }
}

impl Write for Sheet {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.append(text.as_bytes())
    }
}

/// Methods for the types that no secret is written as.
macro_rules! refuse {
    ($($name:ident $(<$t:ident>)? ($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $name $(<$t: ?Sized>)? (self, $(_: $argument),*) -> Result<$output, fmt::Error> {
            Err(fmt::Error)
        }
    )*};
    ($($name:ident($argument:ty))*) => { refuse!($($name($argument) -> ();)*); };
}

type Never = Impossible<(), fmt::Error>;

impl Serializer for &mut Sheet {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStruct = Never;
    type SerializeStructVariant = Never;

    fn is_human_readable(&self) -> bool {
        self.is_text
    }

    fn serialize_str(self, text: &str) -> fmt::Result {
        self.write_str(text)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> fmt::Result {
        assert!(!self.is_text);
        self.append(bytes)
    }

    /// Most formats build a string here, and free it with the secret inside.
    fn collect_str<T: ?Sized>(self, _: &T) -> fmt::Result {
        Err(fmt::Error)
    }

    refuse! {
        serialize_bool(bool) serialize_char(char) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    refuse! {
        serialize_none() -> ();
        serialize_some<T>(&T) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(&str) -> ();
        serialize_unit_variant(&str, u32, &str) -> ();
        serialize_newtype_struct<T>(&str, &T) -> ();
        serialize_newtype_variant<T>(&str, u32, &str, &T) -> ();
        serialize_seq(Option<usize>) -> Never;
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(&str, usize) -> Never;
        serialize_tuple_variant(&str, u32, &str, usize) -> Never;
        serialize_map(Option<usize>) -> Never;
        serialize_struct(&str, usize) -> Never;
        serialize_struct_variant(&str, u32, &str, usize) -> Never;
    }
}

impl<'de> Deserializer<'de> for &Sheet {
    type Error = value::Error;

    fn is_human_readable(&self) -> bool {
        self.is_text
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        match self.is_text {
            true => visitor.visit_str(self.text()),
            false => visitor.visit_bytes(&self.bytes[..self.len]),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
