//! Pippenger's method: it cuts the scalars of an MSM into windows, and groups the windows into tasks for threads.
//!
//! In each window, the terms are sorted into buckets by the absolute value of their digit, and a negative digit
//! negates the point. Each bucket is then one run for `runs.rs` to add up.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::adder::Adder;
use super::digits::{Window, plan};
use super::planes::{self, Buckets};
use super::points::Labelled;
use super::runs::{Runs, Summer};
use super::terms::{Chunk, Terms};
use crate::curves::threads::Threads;

/// Consecutive windows join one task until their buckets fill this many batches of running sums, or until they have
/// [`MOST_DIGITS`] digits. The windows of a task share their inversions, and with so many buckets the runs of each
/// batch have nearly the same length.
const BATCHES_OF_BUCKETS: usize = 2;
const MOST_DIGITS: usize = 1 << 19;

/// How many terms are long enough to have a non-zero digit in the window at `position`.
fn reaching(chunks: &[Chunk], position: usize) -> usize {
    chunks.iter().map(|chunk| chunk.reaching(position)).sum()
}

/// A unit of work for one thread: some windows of some chunks of terms. Its result is left in `planes`.
struct Task<'a> {
    chunks: &'a [Chunk],
    windows: &'a [Window],
    /// An upper bound on the number of non-zero digits in the task.
    digits: usize,
    planes: Labelled,
}

impl Task<'_> {
    #[inline(never)]
    fn run(&mut self, adder: &dyn Adder, batch_len: usize, points: &[u64]) {
        let (mut runs, mut lists) = (Runs::default(), Vec::new());
        runs.reserve(self.digits);
        for &window in self.windows {
            lists.push(Buckets {
                first: runs.count(),
                count: window.size(),
                position: window.position,
            });
            let digits = self
                .chunks
                .iter()
                .flat_map(move |chunk| chunk.digits(window));
            let entries = digits.filter_map(|(size, term)| Some((size.checked_sub(1)?, term)));
            runs.push_sorted(window.size(), entries);
        }
        let mut summer = Summer::new(adder);
        summer.batch_len = batch_len;
        let buckets = summer.sums(points, &runs);
        drop(runs);
        self.planes = planes::planes(&mut summer, buckets, lists);
    }
}

/// Plans the division of the work. It returns the windows, the number of parts into which the list of chunks is cut,
/// and the number of digits at which a task is large enough.
///
/// Each of several threads should get a few tasks. A part has its own buckets, so the chunks are cut only
/// if the windows are too few for that.
fn layout(chunks: &[Chunk], is_signed: bool, threads: usize) -> (Vec<Window>, usize, usize) {
    let bits = chunks.iter().map(Chunk::longest).max().unwrap_or(0);
    let windows = |parts| {
        plan(bits, is_signed, &|position| {
            reaching(chunks, position) / parts
        })
    };
    let whole = windows(1);
    let digits = whole.iter().map(|window| reaching(chunks, window.position));
    let quota = digits
        .sum::<usize>()
        .div_ceil(if threads == 1 { 1 } else { 4 * threads })
        .max(1);
    match reaching(chunks, 0).div_ceil(quota).min(chunks.len()) {
        0 | 1 => (whole, 1, quota),
        parts => (windows(parts), parts, quota),
    }
}

/// How many running sums each thread keeps. A running sum takes several times the memory of a term, so on a short
/// list the threads divide one batch among themselves.
fn batch_len(adder: &dyn Adder, terms: usize, threads: usize) -> usize {
    let share = adder.batch_len().max(terms / 4) / threads;
    share.max(adder.fewest_lanes()).min(adder.batch_len())
}

/// Runs Pippenger's method up to its last step. It returns *planes*: points T, each labelled with a bit position j,
/// such that Σ 2^j·T is the sum of the terms. Several planes may have the same label.
///
/// If the digits are unsigned, the planes labelled j add up to the sum of those points whose integer has bit j set.
/// The batched subgroup test relies on that.
pub fn planes(
    adder: &dyn Adder,
    terms: &Terms,
    is_signed: bool,
    threads: &impl Threads,
) -> Vec<Labelled> {
    let chunks = &terms.chunks;
    let (windows, parts, quota) = layout(chunks, is_signed, threads.count());
    let batch_len = batch_len(adder, reaching(chunks, 0), threads.count());
    let mut tasks = tasks(batch_len, chunks, &windows, parts, quota);
    threads.each(&mut tasks, &|_, task| {
        task.run(adder, batch_len, &terms.points)
    });
    tasks.into_iter().map(|task| task.planes).collect()
}

/// The tasks of a [`layout`], from the largest down.
fn tasks<'a>(
    batch_len: usize,
    chunks: &'a [Chunk],
    windows: &'a [Window],
    parts: usize,
    quota: usize,
) -> Vec<Task<'a>> {
    let mut tasks = Vec::new();
    for part in 0..parts {
        let chunks = &chunks[part * chunks.len() / parts..(part + 1) * chunks.len() / parts];
        let (mut start, mut digits, mut buckets) = (0, 0, 0);
        for (end, window) in (1..).zip(windows) {
            digits += reaching(chunks, window.position);
            buckets += window.size();
            let is_full = buckets >= BATCHES_OF_BUCKETS * batch_len || digits >= MOST_DIGITS;
            if digits >= quota || is_full || end == windows.len() {
                tasks.push(Task {
                    chunks,
                    windows: &windows[start..end],
                    digits,
                    planes: Labelled::default(),
                });
                (start, digits, buckets) = (end, 0, 0);
            }
        }
    }
    tasks.sort_by_key(|task| Reverse(task.digits));
    tasks
}
