//! How the lane back end splits an element of Fp into limbs.

use super::tower::{Small, Step};

/// Signed limbs of one width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub limbs: usize,
    pub width: u32,
    /// Whether products of limbs take a level of Karatsuba.
    pub karatsuba: bool,
}

/// The layout of a curve whose card pins none.
pub(super) fn conservative(p_bits: u64, _steps: &[Step], _xi: Small, _b: i32) -> Layout {
    Layout {
        limbs: (p_bits as usize + 16).div_ceil(25).max(2),
        width: 25,
        karatsuba: false,
    }
}
