//! The flag bits of an encoded point. They mark the identity, and choose between y and −y. Of those two, the
//! *larger* is the one whose highest non-zero coefficient is the greater integer.

use subtle::Choice;

use super::form::Form;
use super::{DecodeError, require};
use crate::field::backend::{Logic, choice};

/// Which library's convention for flags a [`Form`] follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    /// This crate's flags, in the [`Layout`] that the size of p selects.
    Native,
    /// `0x80` for the larger y and `0x40` for the identity, in compressed and uncompressed points alike.
    Arkworks,
    /// `0x80` for the larger y of a compressed point, and no other flag. The identity is all zeros.
    Solana,
}

/// Where this crate's flags go, which depends on how many bits of the first byte p leaves spare. If they need a
/// byte of their own, so do the flags of every other convention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Zcash's three flags, in the spare top bits of x.
    Zcash,
    /// gnark's two-bit code, in the spare top bits of x.
    Gnark,
    /// Zcash's flags, in a byte of their own.
    Leading,
}

/// What the flags say of a point.
#[derive(Clone, Copy)]
pub(super) struct Flags {
    pub identity: Choice,
    /// Whether y is larger than −y. Only the arkworks convention records this for an uncompressed point.
    pub larger: Choice,
}

/// The length in bytes of an encoded point that consists of `coefficients` integers, for a prime p of `bits`
/// bits.
pub const fn point_len(bits: u32, coefficients: usize) -> usize {
    Layout::new(bits).offset() + coefficients * bits.div_ceil(8) as usize
}

fn is_zero(bytes: &[u8]) -> Choice {
    choice(bytes.iter().fold(0, |bits, byte| bits | byte) == 0)
}

impl Layout {
    /// The layout for a p of `bits` bits.
    pub const fn new(bits: u32) -> Self {
        match bits.next_multiple_of(8) - bits {
            3.. => Self::Zcash,
            2 => Self::Gnark,
            _ => Self::Leading,
        }
    }

    /// The offset in bytes at which the coordinates begin.
    pub const fn offset(self) -> usize {
        matches!(self, Self::Leading) as usize
    }
}

impl Flags {
    /// The flag bits of the first byte.
    fn bits(self, form: Form, layout: Layout) -> u8 {
        let compressed = u8::from(form.is_compressed);
        let identity = self.identity.unwrap_u8();
        let larger = self.larger.unwrap_u8() & !identity;
        match (form.flags, layout) {
            (Convention::Native, Layout::Gnark) => {
                (compressed & !identity) << 7 | (compressed & (identity | larger)) << 6
            }
            (Convention::Native, _) => compressed << 7 | identity << 6 | (compressed & larger) << 5,
            (Convention::Arkworks, _) => larger << 7 | identity << 6,
            (Convention::Solana, _) => (compressed & larger) << 7,
        }
    }

    /// Adds the flags to bytes that hold the coordinates.
    pub fn put(self, form: Form, layout: Layout, bytes: &mut [u8]) {
        // Two values that only `_unchecked` functions can make would be decoded as other points. One is an
        // undefined value, whose non-zero x arkworks would ignore. The other is a point with x = 0, whose
        // compressed form under Solana's convention equals the identity's. Both get the top two bits set, which
        // those libraries refuse, as this one does.
        let is_ambiguous = match form.flags {
            Convention::Native => choice(false),
            Convention::Arkworks => self.identity.and_not(is_zero(bytes)),
            Convention::Solana => self.identity.xor(is_zero(bytes)),
        };
        let both = is_ambiguous.unwrap_u8() << 7 | is_ambiguous.unwrap_u8() << 6;
        bytes[0] |= self.bits(form, layout) | both;
    }

    /// Reads the flags and clears them from `bytes`. It fails unless [`put`](Self::put) could have written them.
    pub fn take(form: Form, layout: Layout, bytes: &mut [u8]) -> Result<Self, DecodeError> {
        let bits = bytes[0]
            & match (form.flags, layout) {
                (_, Layout::Leading) => 0xff,
                (Convention::Native, Layout::Zcash) => 0xe0,
                _ => 0xc0,
            };
        bytes[0] ^= bits;
        let has_no_coordinates = is_zero(bytes);
        let bit = |position: u8| choice(bits >> position & 1 == 1);
        let (identity, larger) = match (form.flags, layout) {
            (Convention::Native, Layout::Gnark) if form.is_compressed => {
                (choice(bits == 0x40), choice(bits == 0xc0))
            }
            (Convention::Native, Layout::Gnark) | (Convention::Solana, _) => {
                (has_no_coordinates, bit(7))
            }
            (Convention::Native, _) => (bit(6), bit(5)),
            (Convention::Arkworks, _) => (bit(6), bit(7)),
        };
        let flags = Self { identity, larger };
        require(
            choice(bits == flags.bits(form, layout)),
            DecodeError::InvalidFlags,
        )?;
        require(
            identity.negated().or(has_no_coordinates),
            DecodeError::NonCanonicalIdentity,
        )?;
        Ok(flags)
    }
}
