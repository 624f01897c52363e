//! Why a key or a signature was refused.

use core::fmt;

use crate::encoding::DecodeError;

/// Why a key, a path, a share, a tag or a signature was refused.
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
    /// The key material is shorter than 32 bytes. The field is its length.
    ShortKeyMaterial(usize),
    /// A list that needs at least one entry is empty.
    Empty,
    /// A batch or an aggregate has more messages than [`MAX_MESSAGES`](super::MAX_MESSAGES).
    TooManyMessages,
    /// Two entries of an aggregate in the basic scheme have the same message.
    RepeatedMessage {
        /// The index of the earlier entry.
        first: usize,
        /// The index of the later entry.
        second: usize,
    },
    /// A domain separation tag is empty or longer than 255 bytes. The field is its length.
    TagLength(usize),
    /// Signatures and proofs of possession were given the same domain tag.
    EqualTags,
    /// A hash function's digest is too short for the suite's security, or over 255 bytes.
    DigestSize {
        /// The least acceptable length of a digest, in bytes.
        least: usize,
        /// The length of this hash function's digest, in bytes.
        found: usize,
    },
    /// A hash function's name is empty, or has `_`, a space or a character outside printable ASCII.
    HashName,
    /// A key derivation path does not begin with `m`.
    PathRoot,
    /// A part of a path is not a decimal integer below 2³².
    PathIndex {
        /// The position of that part, counting from 1 after the `m`.
        level: usize,
    },
    /// An index of a path is marked as hardened, as in BIP-32. EIP-2334 has no such mark.
    HardenedIndex {
        /// The position of that index, counting from 1 after the `m`.
        level: usize,
    },
    /// A threshold is zero.
    ZeroThreshold,
    /// The index or id of a share is zero modulo the group order r. The share at zero would be the secret
    /// itself.
    ZeroIndex,
    /// Two shares have the same index modulo the group order r. The field is that index.
    RepeatedIndex(u64),
    /// Two shares in a list for `Signature::interpolate` have the same id.
    RepeatedId {
        /// The position of the earlier share in the list, counted from zero.
        first: usize,
        /// The position of the later share.
        second: usize,
    },
    /// There are fewer shares than the threshold.
    TooFewShares {
        /// The threshold.
        needed: usize,
        /// The number of shares.
        found: usize,
    },
    /// There are more shares or indices than [`MAX_SHARES`](super::MAX_SHARES).
    TooManyShares,
    /// A share of a key or of a signature does not match the commitments. The field is the share's index.
    InvalidShare(u64),
    /// The bytes of a commitment encode no point of the group.
    Commitment {
        /// The position of the first bad commitment, counted from zero.
        index: usize,
        /// What is wrong with it.
        cause: DecodeError,
    },
    /// The last commitment is the identity, so fewer shares than the threshold could sign.
    IdentityCommitment,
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
            Self::TooManyMessages => write!(f, "there are over {} messages", super::MAX_MESSAGES),
            Self::RepeatedMessage { first, second } => write!(
                f,
                "messages {first} and {second} are equal, which the basic scheme forbids"
            ),
            Self::TagLength(len) => write!(f, "a domain tag needs 1 to 255 bytes, and has {len}"),
            Self::EqualTags => f.write_str("signatures and proofs need different domain tags"),
            Self::DigestSize { least, found } => {
                write!(f, "a digest needs {least} to 255 bytes, and has {found}")
            }
            Self::HashName => f.write_str("a hash needs a name in ASCII, with no space and no `_`"),
            Self::PathRoot => f.write_str("the path does not begin with `m/`"),
            Self::PathIndex { level } => write!(
                f,
                "level {level} of the path is not a decimal integer below 2^32"
            ),
            Self::HardenedIndex { level } => write!(
                f,
                "level {level} of the path is marked as hardened, which EIP-2334 forbids"
            ),
            Self::ZeroThreshold => f.write_str("the threshold is zero"),
            Self::ZeroIndex => f.write_str("a share has the index zero: count them from 1"),
            Self::RepeatedIndex(index) => write!(f, "two shares have the index {index}"),
            Self::RepeatedId { first, second } => write!(
                f,
                "shares {first} and {second} of the list have the same id"
            ),
            Self::TooFewShares { needed, found } => {
                write!(f, "too few shares: {found}, for a threshold of {needed}")
            }
            Self::TooManyShares => write!(f, "there are over {} shares", super::MAX_SHARES),
            Self::InvalidShare(index) => write!(f, "share {index} does not match the commitments"),
            Self::Commitment { index, cause } => write!(f, "commitment {index}: {cause}"),
            Self::IdentityCommitment => {
                f.write_str("the last commitment is the identity, which lowers the threshold")
            }
        }
    }
}

impl core::error::Error for Error {}

impl From<DecodeError> for Error {
    fn from(cause: DecodeError) -> Self {
        Self::Decode(cause)
    }
}
