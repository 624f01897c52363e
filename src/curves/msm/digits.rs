//! Recoding for MSMs: a scalar becomes a short integer with a sign, and that integer is cut into digits.

use alloc::vec;
use alloc::vec::Vec;

use crate::field::PrimeField;
use crate::field::integer::{sub_borrow, window};

/// The greatest width of a digit, in bits.
pub const WIDEST: usize = 20;

/// Returns the smaller of the integers s and r − s for the scalar s, and whether it is r − s, in which case the
/// caller must negate the point. The result is below r/2, so it has fewer bits than r.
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

/// A window: the `width` bits of an integer, from bit `position` up, that make one digit.
#[derive(Clone, Copy)]
pub struct Window {
    pub position: usize,
    pub width: usize,
    /// Whether the digits are signed, by Booth's recoding. A signed digit is the window read in two's complement,
    /// plus the bit below the window. That halves the number of buckets, but the windows must cover one bit more
    /// than the integer has.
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

    /// The number of buckets: a power of two that no digit exceeds in absolute value.
    pub fn size(&self) -> usize {
        1 << (self.width - usize::from(self.is_signed))
    }

    /// The absolute value of the digit of `integer` in this window, and whether the digit is negative.
    #[inline(always)]
    pub fn digit(&self, integer: &[u64]) -> (usize, bool) {
        self.digit_of(window(integer, self.position as i32 - 1))
    }

    /// The digit's absolute value and sign, given the integer's bits from the one just below the window up.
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

    /// Estimates the cost of this window for `digits` digits, in point additions. Each digit costs one. Each bucket
    /// saves one, since its first point is only loaded, but it takes two in `planes.rs`, and its sum has to be
    /// stored.
    pub fn cost(&self, digits: usize) -> u64 {
        let size = self.size() as u64;
        // Beyond 2^15 buckets the sort no longer fits in the cache, so a bucket costs more.
        digits as u64
            + if size > 1 << 15 {
                3 * size
            } else {
                size * 7 / 4
            }
    }
}

/// Chooses the cheapest sequence of windows for integers of at most `bits` bits, by dynamic programming.
/// `reaching(i)` is the number of the integers that have at least i bits.
///
/// If a few integers are much longer than the rest, their high bits thus get narrow windows.
pub fn plan(bits: usize, is_signed: bool, reaching: &dyn Fn(usize) -> usize) -> Vec<Window> {
    let end = bits + usize::from(is_signed);
    let window = |position, width| Window {
        position,
        width,
        is_signed,
    };
    // For each position: the least cost of all the bits from there up, and the width of the window that starts
    // there.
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
