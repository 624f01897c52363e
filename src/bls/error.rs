//! Why a key or a signature was refused.

use core::fmt;

use crate::encoding::DecodeError;

/// Why a key, a tag or a signature was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The signature or proof does not match the keys and messages.
    Invalid,
    /// The bytes encode no point of the group, or no scalar.
    Decode(DecodeError),
    /// A public key, or a sum of keys that sign one message, is the identity.
    IdentityKey,
    /// A secret key is zero.
    ZeroKey,
    /// The key material has this many bytes, which is under 32.
    ShortKeyMaterial(usize),
    /// A list that needs an entry has none.
    Empty,
    /// Two entries of an aggregate in the basic scheme have the same message.
    RepeatedMessage {
        /// The index of one.
        first: usize,
        /// The index of a later one.
        second: usize,
    },
    /// A domain tag has this many bytes, which is not from 1 to 255.
    TagLength(usize),
    /// Signatures and proofs of possession were given the same domain tag.
    EqualTags,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid => f.write_str("the signature does not match the keys and messages"),
            Self::Decode(cause) => cause.fmt(f),
            Self::IdentityKey => f.write_str("a public key or a sum of keys is the identity"),
            Self::ZeroKey => f.write_str("the secret key is zero"),
            Self::ShortKeyMaterial(len) => {
                write!(f, "key material needs at least 32 bytes, and has {len}")
            }
            Self::Empty => f.write_str("the list is empty"),
            Self::RepeatedMessage { first, second } => write!(
                f,
                "messages {first} and {second} are equal, which the basic scheme forbids"
            ),
            Self::TagLength(len) => write!(f, "a domain tag needs 1 to 255 bytes, and has {len}"),
            Self::EqualTags => f.write_str("signatures and proofs need different domain tags"),
        }
    }
}

impl core::error::Error for Error {}

impl From<DecodeError> for Error {
    fn from(cause: DecodeError) -> Self {
        Self::Decode(cause)
    }
}
