//! The order of the butterflies, and their division into passes and tasks.
//!
//! A *pass* takes k levels at once. It sees a block as 2^k rows, whose columns are independent transforms
//! with the same factors. So adjacent columns share a register, and stay in the cache for all k levels. Each
//! row is a block of the next pass, and is finished before the next row is begun. The last levels have too few
//! columns, and their pass takes whole blocks.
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
    /// How many columns go together.
    pub columns: usize,
    /// How many blocks go together in the last pass.
    pub blocks: usize,
    /// The most levels in a pass over columns.
    pub levels: u32,
    /// The levels of the last pass.
    pub last_levels: u32,
    /// That of the [`Twiddles`] it takes.
    pub shift: i32,
    /// Whether the transform takes long enough to be shared among threads.
    pub is_worth_threads: bool,
}

/// The butterflies on values of type `T`, on one back end.
pub trait Butterflies<T, F>: Sync {
    /// The plan for 2^log values, whose passes are each to be cut into so many tasks.
    fn plan(&self, log: u32, tasks: usize) -> Plan;
    /// Transforms each column of the rows of one block, and then multiplies it by `scale`.
    fn columns(&self, rows: &mut [&mut [T]], block: usize, way: Way<F>, scale: Option<&F>);
    /// Transforms a run of whole blocks of `len` values. Their number is a power of two that divides `first`.
    fn blocks(&self, values: &mut [T], len: usize, first: usize, way: Way<F>);
    /// Multiplies value i by first·ratioⁱ.
    fn scale(&self, values: &mut [T], first: F, ratio: F);
}

/// A direction, with its factors.
#[derive(Clone, Copy)]
pub struct Way<'a, F> {
    pub direction: Direction,
    pub twiddles: &'a Twiddles<F>,
}

impl<F: PrimeField> Way<'_, F> {
    /// The factor of one block.
    pub fn factor(&self, block: usize) -> F {
        let Factors { list, common } = self.twiddles.run(block, 1);
        common.map_or(list[0], |common| list[0] * common)
    }
}

/// Into how many pieces a job is cut: a power of two, and a few for each thread. A lone thread gets one.
pub fn pieces(threads: &impl Threads) -> usize {
    (4 * threads.count() - 3).next_power_of_two()
}

/// Calls `task` on each run of `len` values, with its number.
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

/// One transform.
pub struct Transform<'a, T, F> {
    pub butterflies: &'a dyn Butterflies<T, F>,
    pub plan: Plan,
    pub way: Way<'a, F>,
}

impl<T: Send, F: PrimeField> Transform<'_, T, F> {
    /// Runs all the levels of some whole blocks of `len` values, from block `first` on. The pass that has the
    /// first level also multiplies by `scale`, which only an inverse transform may have.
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

    /// The first levels of some blocks. Each task has one block, and a part of every row of it.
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
