//! The flags of a point: ours, in the three layouts that the size of p selects, and arkworks'.

use subtle::Choice;

use super::{DecodeError, require};
use crate::field::backend::{Logic, choice};

/// Where the flags go.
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
    /// Whether y exceeds −y. In our layouts, only compressed points say so.
    pub larger: Choice,
}

/// The length of a point that has `coefficients` integers below a p of `bits` bits.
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

    /// Where the coordinates begin.
    pub const fn offset(self) -> usize {
        matches!(self, Self::Leading) as usize
    }

    /// The flag bits of the first byte.
    fn bits(self, compressed: bool, flags: Flags) -> u8 {
        let compressed = u8::from(compressed);
        let identity = flags.identity.unwrap_u8();
        let larger = flags.larger.unwrap_u8() & compressed & !identity;
        match self {
            Self::Gnark => (compressed & !identity) << 7 | (compressed & identity | larger) << 6,
            _ => compressed << 7 | identity << 6 | larger << 5,
        }
    }

    /// Adds the flags to bytes that hold the coordinates.
    pub fn put(self, bytes: &mut [u8], compressed: bool, flags: Flags) {
        bytes[0] |= self.bits(compressed, flags);
    }

    /// Removes the flags from `bytes`, if they are what [`put`](Self::put) would have added.
    pub fn take(self, bytes: &mut [u8], compressed: bool) -> Result<Flags, DecodeError> {
        let bits = bytes[0]
            & match self {
                Self::Zcash => 0xe0,
                Self::Gnark => 0xc0,
                Self::Leading => 0xff,
            };
        bytes[0] ^= bits;
        let (identity, larger) = match self {
            Self::Gnark if compressed => (choice(bits == 0x40), choice(bits == 0xc0)),
            Self::Gnark => (is_zero(bytes), Choice::from(0)),
            _ => (choice(bits >> 6 & 1 == 1), choice(bits >> 5 & 1 == 1)),
        };
        let flags = Flags { identity, larger };
        flags.check(choice(bits == self.bits(compressed, flags)), bytes)
    }
}

impl Flags {
    /// arkworks' two flags, which are the same at both lengths.
    pub fn arkworks(self) -> u8 {
        self.larger.and_not(self.identity).unwrap_u8() << 7 | self.identity.unwrap_u8() << 6
    }

    /// Removes those from the first of `bytes`, which is a byte of its own where `layout` has one.
    pub fn take_arkworks(bytes: &mut [u8], layout: Layout) -> Result<Self, DecodeError> {
        let bits = bytes[0]
            & if layout == Layout::Leading {
                0xff
            } else {
                0xc0
            };
        bytes[0] ^= bits;
        let flags = Self {
            identity: choice(bits >> 6 & 1 == 1),
            larger: choice(bits >> 7 == 1),
        };
        flags.check(choice(bits == flags.arkworks()), bytes)
    }

    /// These flags, if their bits were valid and the identity has no coordinates.
    fn check(self, are_valid: Choice, coordinates: &[u8]) -> Result<Self, DecodeError> {
        require(are_valid, DecodeError::InvalidFlags)?;
        require(
            self.identity.negated().or(is_zero(coordinates)),
            DecodeError::NonCanonicalIdentity,
        )?;
        Ok(self)
    }
}
