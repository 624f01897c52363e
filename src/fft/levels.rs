//! The order of the butterflies, and their division into tasks.
//!
//! A *pass* takes k levels at once. It sees each block as 2^k rows, whose columns are independent
//! transforms with the same factors. So adjacent columns share a register, and stay in the cache for all
//! k levels. The last levels have too few columns for that, and give each lane a block of its own.

use alloc::vec::Vec;

use super::twiddles::Twiddles;
use crate::curves::threads::Threads;
use crate::field::PrimeField;

/// The butterflies (a, b) ↦ (a + t·b, a − t·b) on values of type `T`, on one back end.
pub trait Butterflies<T, F>: Sync {
    /// How many columns go together.
    fn width(&self) -> usize;
    /// The most levels in a pass.
    fn levels(&self) -> u32;
    /// That of the [`Twiddles`] it takes.
    fn shift(&self) -> i32;
    /// Transforms each column of the rows of one block. There are at least `width` columns.
    fn columns(&self, rows: &mut [&mut [T]], block: usize, twiddles: &Twiddles<F>);
    /// Transforms a run of whole blocks of `len` values, which is at most `width`. Their number is a
    /// power of two that divides `first`.
    fn blocks(&self, values: &mut [T], len: usize, first: usize, twiddles: &Twiddles<F>);
    /// Multiplies value i by first·ratioⁱ.
    fn scale(&self, values: &mut [T], first: F, ratio: F);
}

/// Runs every level of one block. `butterfly` gets the two values, their level, and the number of their
/// block within that.
#[inline(always)]
pub fn descend<T>(values: &mut [T], mut butterfly: impl FnMut(&mut T, &mut T, usize, usize)) {
    for level in 0..values.len().ilog2() as usize {
        let half = values.len() >> (level + 1);
        for (i, values) in values.chunks_exact_mut(2 * half).enumerate() {
            let (low, high) = values.split_at_mut(half);
            for (a, b) in low.iter_mut().zip(high) {
                butterfly(a, b, level, i);
            }
        }
    }
}

/// The most values in a task of the last levels.
const PIECE: usize = 1 << 10;

/// A power of two, no less than `least`, that cuts `len` into a few pieces for each thread. A lone
/// thread gets one.
fn piece_len(len: usize, least: usize, threads: &impl Threads) -> usize {
    (len / (4 * threads.count() - 3).next_power_of_two()).max(least)
}

/// Evaluates at the powers of the root, in their natural order.
pub fn transform<T: Send, F: PrimeField>(
    values: &mut [T],
    butterflies: &dyn Butterflies<T, F>,
    twiddles: &Twiddles<F>,
    threads: &impl Threads,
) {
    let (n, width) = (values.len(), butterflies.width().min(values.len()));
    let (mut len, twiddles) = (n, &*twiddles.shifted(butterflies.shift()));
    while len > width {
        let left = (len / width).ilog2();
        let levels = left.div_ceil(left.div_ceil(butterflies.levels()));
        let mut tasks = pass(values, len, levels, piece_len(n >> levels, width, threads));
        threads.each(&mut tasks, &|_, (block, rows)| {
            butterflies.columns(rows, *block, twiddles)
        });
        len >>= levels;
    }
    if len > 1 {
        let piece = piece_len(n, len, threads).min(PIECE);
        threads.each(
            &mut Vec::from_iter(values.chunks_mut(piece)),
            &|index, values| {
                butterflies.blocks(values, len, index * piece / len, twiddles);
            },
        );
    }
    reverse_bits(values);
}

/// [`Butterflies::scale`] on some threads.
pub fn scale<T: Send, F: PrimeField>(
    values: &mut [T],
    butterflies: &dyn Butterflies<T, F>,
    first: F,
    ratio: F,
    threads: &impl Threads,
) {
    if first == F::ONE && ratio == F::ONE {
        return;
    }
    let piece = piece_len(values.len(), 1, threads);
    threads.each(
        &mut Vec::from_iter(values.chunks_mut(piece)),
        &|index, values| {
            butterflies.scale(
                values,
                first * ratio.pow_vartime([(index * piece) as u64]),
                ratio,
            );
        },
    );
}

/// For some levels of the blocks of `len` values: each task's block, and its part of every row.
fn pass<T>(
    values: &mut [T],
    len: usize,
    levels: u32,
    columns: usize,
) -> Vec<(usize, Vec<&mut [T]>)> {
    let mut tasks = Vec::new();
    for (block, values) in values.chunks_mut(len).enumerate() {
        let first = tasks.len();
        let count = (len >> levels).div_ceil(columns);
        tasks.resize_with(first + count, || (block, Vec::with_capacity(1 << levels)));
        for row in values.chunks_mut(len >> levels) {
            for (task, part) in tasks[first..].iter_mut().zip(row.chunks_mut(columns)) {
                task.1.push(part);
            }
        }
    }
    tasks
}

/// Swaps each value with that whose index has the same bits in reverse.
fn reverse_bits<T>(values: &mut [T]) {
    // The low and the high bits vary fastest, so that both sides of a swap walk along cache lines.
    let (n, log) = (values.len(), values.len().ilog2());
    let edge = (log / 2).min(2);
    for middle in 0..n >> (2 * edge) {
        for ends in 0..1 << (2 * edge) {
            let i = ((ends >> edge) << (log - edge)) | (middle << edge) | (ends % (1 << edge));
            let reversed = i.reverse_bits().unbounded_shr(usize::BITS - log);
            if i < reversed {
                values.swap(i, reversed);
            }
        }
    }
}
