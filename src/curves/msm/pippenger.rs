//! Pippenger's method: the windows of a sum, and the tasks that they make.
//!
//! A window sorts its terms into buckets by the size of their digits. Each bucket is then one run to add up.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::adder::Adder;
use super::digits::{Window, plan};
use super::planes::{self, Buckets};
use super::points::Labelled;
use super::runs::{Runs, Summer};
use super::terms::{Chunk, Terms};
use crate::curves::threads::Threads;

/// Windows make one task until their buckets fill this many batches, or until they have [`MOST_DIGITS`].
/// They then share their inversions, and the runs of a batch have nearly one length.
const BATCHES_OF_BUCKETS: usize = 2;
const MOST_DIGITS: usize = 1 << 19;

/// How many terms can have a digit at `position`.
fn reaching(chunks: &[Chunk], position: usize) -> usize {
    chunks.iter().map(|chunk| chunk.reaching(position)).sum()
}

/// Some windows of some chunks of terms, and then their planes.
struct Task<'a> {
    chunks: &'a [Chunk],
    windows: &'a [Window],
    /// How many digits that makes at most.
    digits: usize,
    planes: Labelled,
}

impl Task<'_> {
    #[inline(never)]
    fn run(&mut self, adder: &dyn Adder, points: &[u64]) {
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
        let buckets = summer.sums(points, &runs);
        drop(runs);
        self.planes = planes::planes(&mut summer, buckets, lists);
    }
}

/// The windows, into how many parts the chunks are cut, and how many digits suffice for a task.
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

/// Points T labelled j, such that Σ 2^j·T is the sum of the terms. With digits that are not signed, those
/// labelled j sum to the points whose integers have bit j.
pub fn planes(
    adder: &dyn Adder,
    terms: &Terms,
    is_signed: bool,
    threads: &impl Threads,
) -> Vec<Labelled> {
    let chunks = &terms.chunks;
    let (windows, parts, quota) = layout(chunks, is_signed, threads.count());
    let mut tasks = tasks(adder, chunks, &windows, parts, quota);
    threads.each(&mut tasks, &|_, task| task.run(adder, &terms.points));
    tasks.into_iter().map(|task| task.planes).collect()
}

/// The tasks of a [`layout`], from the largest down.
fn tasks<'a>(
    adder: &dyn Adder,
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
            let is_full =
                buckets >= BATCHES_OF_BUCKETS * adder.batch_len() || digits >= MOST_DIGITS;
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
