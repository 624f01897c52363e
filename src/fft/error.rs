//! The errors of FFT domains and transforms.

use core::fmt;

/// Why a [`Domain`](super::Domain) cannot be made, or refuses a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// The size is zero, or has an odd factor.
    NotPowerOfTwo {
        /// The size asked for.
        size: usize,
    },
    /// The size exceeds 2^S, so the scalar field has no root of unity of that order.
    TooLarge {
        /// The size asked for.
        size: usize,
        /// The greatest S for which 2^S divides r − 1.
        two_adicity: u32,
    },
    /// The order of the given root of unity is not the size.
    WrongOrder {
        /// The size asked for.
        size: usize,
    },
    /// The shift of a coset is zero.
    ZeroShift,
    /// The list is longer or shorter than the domain.
    Length {
        /// The size of the domain.
        expected: usize,
        /// The length of the list.
        found: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotPowerOfTwo { size } => write!(f, "the size {size} is not a power of two"),
            Self::TooLarge { size, two_adicity } => write!(
                f,
                "the size {size} exceeds 2^{two_adicity}, the most that this curve's 2-adicity allows"
            ),
            Self::WrongOrder { size } => write!(f, "the root does not have the order {size}"),
            Self::ZeroShift => f.write_str("the shift of a coset is zero"),
            Self::Length { expected, found } => {
                write!(
                    f,
                    "the domain has {expected} points, and the list {found} values"
                )
            }
        }
    }
}

impl core::error::Error for Error {}
