//! The order of the butterflies, and their division into passes and tasks.
//!
//! A transform of 2^n values has n *levels* of butterflies, each of which halves every block (see `twiddles.rs`). To
//! save trips through memory, a *pass* does k levels at once. It views a block as 2^k rows. Each column is then an
//! independent transform, and all columns have the same twiddle factors. For k = 2 and a block of 16 values:
//!
//! ```text
//! row 0     0   1   2   3      the first level pairs rows 0 and 2, and rows 1 and 3
//! row 1     4   5   6   7      the second pairs rows 0 and 1, and rows 2 and 3
//! row 2     8   9  10  11
//! row 3    12  13  14  15      each row is then a block of the next pass
//! ```
//!
//! So adjacent columns can share a vector register, and stay in the cache for all k levels. A thread finishes all
//! the later passes of one row before it begins the next row. In the last levels the blocks have too few columns to
//! fill a register, so the last pass works on several whole blocks at once.
//!
//! That is the forward transform, which leaves the values in bit-reversed order. The inverse takes the same
//! steps backwards.

use alloc::vec::Vec;

use super::twiddles::Twiddles;
use crate::curves::threads::{Serial, Threads};
use crate::field::PrimeField;
use crate::field::backend::{Direction, Factors};

/// How a back end wants a transform of some length to be divided.
#[derive(Clone, Copy)]
pub struct Plan {
    /// How many columns are processed together. No task gets fewer.
    pub columns: usize,
    /// How many blocks are processed together in the last pass.
    pub blocks: usize,
    /// The most levels in a pass over columns.
    pub levels: u32,
    /// The number of levels in the last pass.
    pub last_levels: u32,
    /// The back end wants its [`Twiddles`] multiplied by 2^shift.
    pub shift: i32,
    /// Whether the transform takes long enough to be shared among threads.
    pub is_worth_threads: bool,
}

/// The butterflies on values of type `T`, on one back end.
pub trait Butterflies<T, F>: Sync {
    /// The plan for a transform of 2^log values, each of whose passes is to be cut into `tasks` tasks.
    fn plan(&self, log: u32, tasks: usize) -> Plan;
    /// Runs one pass on block number `block`: transforms each column of `rows`, and then multiplies every value by
    /// `scale`, if there is one.
    fn columns(&self, rows: &mut [&mut [T]], block: usize, way: Way<F>, scale: Option<&F>);
    /// Runs the last pass on consecutive blocks of `len` values each, from block `first` on. The number of blocks is
    /// a power of two that divides `first`.
    fn blocks(&self, values: &mut [T], len: usize, first: usize, way: Way<F>);
    /// Multiplies value i by first·ratioⁱ.
    fn scale(&self, values: &mut [T], first: F, ratio: F);
}

/// The direction of a transform, with the twiddle factors for that direction.
#[derive(Clone, Copy)]
pub struct Way<'a, F> {
    pub direction: Direction,
    pub twiddles: &'a Twiddles<F>,
}

impl<F: PrimeField> Way<'_, F> {
    /// The twiddle factor of block number `block`.
    pub fn factor(&self, block: usize) -> F {
        let Factors { list, common } = self.twiddles.run(block, 1);
        common.map_or(list[0], |common| list[0] * common)
    }
}

/// The number of tasks into which a job is cut: a power of two that gives each thread a few, or 1 if there is only
/// one thread.
pub fn pieces(threads: &impl Threads) -> usize {
    (4 * threads.count() - 3).next_power_of_two()
}

/// Cuts `values` into runs of `len`, and calls `task` on each with the run's index.
fn each_run<T: Send>(
    values: &mut [T],
    len: usize,
    threads: &impl Threads,
    task: &(dyn Fn(usize, &mut [T]) + Sync),
) {
    if len >= values.len() {
        task(0, values);
    } else {
        let runs = &mut Vec::from_iter(values.chunks_mut(len));
        threads.each(runs, &|index, run| task(index, run));
    }
}

/// A transform in progress: its back end, its plan and its direction.
pub struct Transform<'a, T, F> {
    pub butterflies: &'a dyn Butterflies<T, F>,
    pub plan: Plan,
    pub way: Way<'a, F>,
}

impl<T: Send, F: PrimeField> Transform<'_, T, F> {
    /// Runs all the remaining levels on `values`, which consists of whole blocks of `len` values, numbered from
    /// `first` on. Only an inverse transform may give a `scale`. Its final pass, the one with the longest blocks,
    /// then multiplies every value by it.
    pub fn blocks(
        &self,
        values: &mut [T],
        len: usize,
        first: usize,
        scale: Option<&F>,
        threads: &impl Threads,
    ) {
        let (left, pieces) = (len.ilog2() - self.plan.last_levels, pieces(threads));
        if left == 0 {
            let run = (values.len() / pieces).max(len * self.plan.blocks);
            each_run(values, run, threads, &|index, values| {
                (self.butterflies).blocks(values, len, first + index * run / len, self.way);
                if let Some(scale) = scale {
                    self.butterflies.scale(values, *scale, F::ONE);
                }
            });
        } else if values.len() > len && values.len() / len >= pieces {
            each_run(values, len, threads, &|index, values| {
                self.blocks(values, len, first + index, scale, &Serial);
            });
        } else {
            let levels = left.div_ceil(left.div_ceil(self.plan.levels));
            if self.way.direction == Direction::Forward {
                self.pass(values, len, first, levels, scale, threads);
            }
            self.blocks(values, len >> levels, first << levels, None, threads);
            if self.way.direction == Direction::Inverse {
                self.pass(values, len, first, levels, scale, threads);
            }
        }
    }

    /// Runs one pass, of the top `levels` levels, on whole blocks of `len` values. Each task takes a range of the
    /// columns of one block.
    fn pass(
        &self,
        values: &mut [T],
        len: usize,
        first: usize,
        levels: u32,
        scale: Option<&F>,
        threads: &impl Threads,
    ) {
        let columns = ((values.len() >> levels) / pieces(threads)).max(self.plan.columns);
        let mut tasks = Vec::new();
        for (block, values) in (first..).zip(values.chunks_mut(len)) {
            let (start, count) = (tasks.len(), (len >> levels).div_ceil(columns));
            tasks.resize_with(start + count, || (block, Vec::with_capacity(1 << levels)));
            for row in values.chunks_mut(len >> levels) {
                for (task, part) in tasks[start..].iter_mut().zip(row.chunks_mut(columns)) {
                    task.1.push(part);
                }
            }
        }
        threads.each(&mut tasks, &|_, (block, rows)| {
            self.butterflies.columns(rows, *block, self.way, scale)
        });
    }

    /// Multiplies value i by first·ratioⁱ.
    pub fn scale(&self, values: &mut [T], first: F, ratio: F, threads: &impl Threads) {
        let run = values.len().div_ceil(pieces(threads));
        each_run(values, run, threads, &|index, values| {
            let first = match index {
                0 => first,
                _ => first * ratio.pow_vartime([(index * run) as u64]),
            };
            self.butterflies.scale(values, first, ratio);
        });
    }
}
