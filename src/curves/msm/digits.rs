//! Scalars as signed integers, and integers as digits.

use alloc::vec;
use alloc::vec::Vec;

use crate::field::PrimeField;
use crate::field::integer::{sub_borrow, window};

/// The widest digit.
pub const WIDEST: usize = 20;

/// The words of the smaller of s and −s, and whether that is −s. It has fewer bits than r.
#[inline]
pub fn shortest<R: PrimeField>(scalar: &R) -> (R::Words, bool) {
    let mut words = scalar.to_words();
    let (mut opposite, mut borrow, mut is_larger) = (words, false, false);
    for (word, &r) in opposite.as_mut().iter_mut().zip(R::MODULUS_WORDS) {
        let difference;
        (difference, borrow) = sub_borrow(r, *word, borrow);
        (*word, is_larger) = (difference, sub_borrow(difference, *word, is_larger).1);
    }
    for (word, &opposite) in words.as_mut().iter_mut().zip(opposite.as_ref()) {
        *word = core::hint::select_unpredictable(is_larger, opposite, *word);
    }
    (words, is_larger)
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
        self.digit_of(window(integer, self.position as i32 - 1))
    }

    /// The same from the integer's bits, beginning with the one below the window.
    #[inline(always)]
    pub fn digit_of(&self, bits: u64) -> (usize, bool) {
        let spare = 63 - self.width;
        let digit = if self.is_signed {
            (((bits << spare) as i64 >> spare) + 1) >> 1
        } else {
            (bits << spare >> (spare + 1)) as i64
        };
        (digit.unsigned_abs() as usize, digit < 0)
    }

    /// What this window costs with so many digits, in additions. A bucket saves one, as its first point
    /// is only loaded. But its planes take two, and its sum has to be stored.
    pub fn cost(&self, digits: usize) -> u64 {
        let size = self.size() as u64;
        // Sorting into more buckets than this leaves the cache.
        digits as u64
            + if size > 1 << 15 {
                3 * size
            } else {
                size * 7 / 4
            }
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
