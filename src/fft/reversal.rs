//! The bit-reversal permutation.
//!
//! Swapping values one by one would use only a little of each cache line that it loads, so the work is done in
//! tiles. Write an index as the bit fields (high, middle, low), where `high` and `low` have e bits each, and e is
//! `EDGE` in the code. The 2^(2e) values with one `middle` form a *tile*, whose 2^e rows are each contiguous.
//!
//! ```text
//! index      │   high    │   middle    │    low     │
//!             row         tile          column
//! reversed   │ rev(low)  │ rev(middle) │ rev(high)  │
//! ```
//!
//! So the permutation exchanges each tile with the tile of the reversed `middle`, and rows with columns. It is done
//! with each cache line soon after it loads it.

use alloc::vec::Vec;
use core::cell::Cell;

use crate::curves::threads::Threads;

/// The low `bits` bits of `index`, in reverse.
#[inline(always)]
fn reversed(index: usize, bits: u32) -> usize {
    index.reverse_bits().unbounded_shr(usize::BITS - bits)
}

/// Applies the bit-reversal permutation. The length must be a power of two.
pub fn reverse_bits<T>(values: &mut [T]) {
    let log = values.len().ilog2();
    // The rows of a tile are a power of two apart, so they compete for one set of the cache, and few of them fit.
    const EDGE: u32 = 2;
    if log < 2 * EDGE {
        let pairs = (0..values.len()).map(|i| (i, reversed(i, log)));
        return (pairs.filter(|(i, j)| i < j)).for_each(|(i, j)| values.swap(i, j));
    }
    let (a, rest) = values.split_at_mut(1 << (log - 2));
    let (b, rest) = rest.split_at_mut(a.len());
    let (c, d) = rest.split_at_mut(a.len());
    // With the rows in reversed order, entry (i, j) of a tile goes to entry (j, i) of its partner.
    let rows = [a, c, b, d].map(|row| Cell::from_mut(row).as_slice_of_cells().as_chunks::<4>().0);
    for middle in 0..rows[0].len() {
        let partner = reversed(middle, log - 2 * EDGE);
        if middle > partner {
            continue;
        }
        let [tile, other] = [middle, partner].map(|index| rows.map(|row| &row[index]));
        for i in 0..4 {
            for j in 0..4 {
                if middle < partner || i < j {
                    tile[i][j].swap(&other[j][i]);
                }
            }
        }
    }
}

/// Applies the bit-reversal permutation on several threads. Each task takes one tile and its partner.
pub fn reverse_bits_on<T: Send>(values: &mut [T], threads: &impl Threads) {
    const EDGE: u32 = 6;
    let log = values.len().ilog2();
    if threads.count() == 1 || log < 2 * EDGE + 4 {
        return reverse_bits(values);
    }
    let bits = log - 2 * EDGE;
    let mut pairs = Vec::from_iter((0..1 << bits).map(|_| [Vec::new(), Vec::new()]));
    for (index, row) in values.chunks_mut(1 << EDGE).enumerate() {
        let (middle, partner) = (index % (1 << bits), reversed(index, bits));
        pairs[middle.min(partner)][usize::from(middle > partner)].push(row);
    }
    pairs.retain(|[tile, _]| !tile.is_empty());
    threads.each(&mut pairs, &|_, [tile, other]| {
        // With its rows in reversed order, a tile is transposed in small squares.
        for (i, j) in squares(1 << EDGE) {
            let (row, partner_row) = (reversed(i, EDGE), reversed(j, EDGE));
            if !other.is_empty() {
                core::mem::swap(&mut tile[row][j], &mut other[partner_row][i]);
            } else if row < partner_row {
                let (before, after) = tile.split_at_mut(partner_row);
                core::mem::swap(&mut before[row][j], &mut after[0][i]);
            }
        }
    });
}

/// All pairs of indices below `len`, ordered so that each square of 4 by 4 is finished before the next.
fn squares(len: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..len * len).map(move |k| (k / (4 * len) * 4 + k / 4 % 4, k / 16 * 4 % len + k % 4))
}
