//! Scalars as signed integers, and integers as digits.

use alloc::vec;
use alloc::vec::Vec;

use crate::field::PrimeField;
use crate::field::integer::{bit_length, window};

/// The widest digit.
pub const WIDEST: usize = 20;

/// The words of the shorter of s and −s, and whether that is −s. It has fewer bits than r.
pub fn shortest<R: PrimeField>(scalar: &R) -> (R::Words, bool) {
    let words = scalar.to_words();
    let (mut opposite, mut borrow) = (words, 0);
    for (word, &r) in opposite.as_mut().iter_mut().zip(R::MODULUS_WORDS) {
        let difference = i128::from(r) - i128::from(*word) + borrow;
        (*word, borrow) = (difference as u64, difference >> 64);
    }
    if bit_length(opposite.as_ref()) < bit_length(words.as_ref()) {
        (opposite, true)
    } else {
        (words, false)
    }
}

/// The bits of the integers from `position` up that make one digit.
#[derive(Clone, Copy)]
pub struct Window {
    pub position: usize,
    pub width: usize,
    /// Whether the digits are Booth's, which have half the size and take one more bit in all.
    pub is_signed: bool,
}

impl Window {
    pub fn signed(position: usize, width: usize) -> Self {
        Self {
            position,
            width,
            is_signed: true,
        }
    }

    /// A power of two that no digit exceeds in size.
    pub fn size(&self) -> usize {
        1 << (self.width - usize::from(self.is_signed))
    }

    /// The size of an integer's digit, and whether it is negative.
    #[inline(always)]
    pub fn digit(&self, integer: &[u64]) -> (usize, bool) {
        let (bits, spare) = (window(integer, self.position as i32 - 1), 63 - self.width);
        let digit = if self.is_signed {
            (((bits << spare) as i64 >> spare) + 1) >> 1
        } else {
            (bits << spare >> (spare + 1)) as i64
        };
        (digit.unsigned_abs() as usize, digit < 0)
    }

    /// What this window costs with so many digits, in additions. A bucket saves one, as its first point
    /// is copied; its plane takes two; and it has to be visited even if it is empty.
    pub fn cost(&self, digits: usize) -> u64 {
        digits as u64 + self.size() as u64 * 9 / 8
    }
}

/// The cheapest windows for integers of at most `bits` bits, of which `reaching(i)` have at least i.
///
/// Few long integers among many short ones thus get narrow windows of their own.
pub fn plan(bits: usize, is_signed: bool, reaching: &dyn Fn(usize) -> usize) -> Vec<Window> {
    let end = bits + usize::from(is_signed);
    let window = |position, width| Window {
        position,
        width,
        is_signed,
    };
    // For each position, the least cost of the bits from there up, and the first width.
    let mut best = vec![(0, 0); end + 1];
    for position in (0..end).rev() {
        let digits = reaching(position);
        let widths = 1..=(end - position)
            .min(digits.max(1).ilog2() as usize + 2)
            .min(WIDEST);
        let cost = |width| {
            (
                window(position, width).cost(digits) + best[position + width].0,
                width,
            )
        };
        best[position] = widths.map(cost).min().unwrap_or_default();
    }
    let (mut windows, mut position) = (Vec::new(), 0);
    while position < end {
        windows.push(window(position, best[position].1));
        position += best[position].1;
    }
    windows
}
