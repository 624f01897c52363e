//! Pippenger's method: the terms of a sum, and the tasks that its windows make.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::adder::Adder;
use super::buckets::{self, Buckets, Row};
use super::digits::{Window, plan};
use super::slots::Labelled;
use crate::curves::threads::Threads;
use crate::field::integer::bit_length;

/// How many points make one list of [`Terms`].
pub const CHUNK: usize = 1024;
/// Windows make one task until their buckets would fill this many batches, and still fit the cache. They
/// then share their inversions and the reading of the points, and a batch seldom meets a bucket twice.
const BATCHES_OF_BUCKETS: usize = 7;

/// Terms ±n·P, none of which is zero. Once [closed](Self::close) they run from the longest n down.
#[derive(Clone, Default)]
pub struct Terms {
    /// The words of each P.
    pub points: Vec<u64>,
    /// The words of each n.
    integers: Vec<u64>,
    /// The length of each n, and whether its sign is minus.
    shapes: Vec<(u16, bool)>,
}

impl Terms {
    /// Adds ±n for the next of the points. Every n has as many words.
    #[inline]
    pub fn push(&mut self, integer: &[u64], negative: bool) {
        self.shapes.push((bit_length(integer) as u16, negative));
        self.integers.extend_from_slice(integer);
    }

    pub fn close(&mut self, adder: &dyn Adder) {
        let mut order = Vec::from_iter(0..self.shapes.len());
        order.sort_unstable_by_key(|&i| Reverse(self.shapes[i].0));
        for list in [&mut self.points, &mut self.integers] {
            let (len, mut sorted) = (
                list.len() / order.len().max(1),
                Vec::with_capacity(list.len()),
            );
            order
                .iter()
                .for_each(|i| sorted.extend_from_slice(&list[i * len..][..len]));
            *list = sorted;
        }
        self.shapes = order.iter().map(|&i| self.shapes[i]).collect();
        adder.enter(&mut self.points);
    }
}

/// How many terms can have a digit at `position`, which Booth's takes from the bit below too.
fn reaching(lists: &[Terms], position: usize) -> usize {
    let reaches = |&(bits, _): &(u16, bool)| usize::from(bits) >= position;
    lists
        .iter()
        .map(|terms| terms.shapes.partition_point(reaches))
        .sum()
}

/// Some windows of some lists of terms, and then their planes.
struct Task<'a> {
    lists: &'a [Terms],
    windows: &'a [Window],
    /// How many digits that makes at most.
    digits: usize,
    planes: Labelled,
}

impl Task<'_> {
    #[inline(never)]
    fn run(&mut self, adder: &dyn Adder) {
        let (mut rows, mut count) = (Vec::new(), 0);
        for window in self.windows {
            rows.push(Row {
                first: count,
                size: window.size(),
                position: window.position,
            });
            count += window.size() + 1;
        }
        let mut buckets = Buckets::new(adder, count, self.digits);
        for terms in self.lists.iter().filter(|terms| !terms.shapes.is_empty()) {
            let points = terms.points.chunks_exact(adder.point_len());
            let integers = terms
                .integers
                .chunks_exact(terms.integers.len() / terms.shapes.len());
            for ((point, integer), &(bits, sign)) in points.zip(integers).zip(&terms.shapes) {
                if usize::from(bits) < rows[0].position {
                    break;
                }
                let reached = self
                    .windows
                    .iter()
                    .take_while(|window| window.position <= bits.into());
                for (window, row) in reached.zip(&rows) {
                    let (size, negative) = window.digit(integer);
                    if size != 0 {
                        buckets.add(row.first + size, point, negative != sign);
                    }
                }
            }
        }
        self.planes = buckets::planes(&mut buckets.finish(), &rows);
    }
}

/// The windows, into how many parts the lists are cut, and how many digits suffice for a task.
///
/// Each of several threads should get a few tasks. A part has its own buckets, so the lists are cut only
/// if the windows are too few for that.
fn layout(lists: &[Terms], is_signed: bool, threads: usize) -> (Vec<Window>, usize, usize) {
    let longest = lists.iter().filter_map(|terms| terms.shapes.first());
    let bits = longest.map(|shape| shape.0.into()).max().unwrap_or(0);
    let windows = |parts| {
        plan(bits, is_signed, &|position| {
            reaching(lists, position) / parts
        })
    };
    let whole = windows(1);
    let digits = whole.iter().map(|window| reaching(lists, window.position));
    let share = digits
        .sum::<usize>()
        .div_ceil(if threads == 1 { 1 } else { 4 * threads })
        .max(1);
    match reaching(lists, 0).div_ceil(share).min(lists.len()) {
        0 | 1 => (whole, 1, share),
        parts => (windows(parts), parts, share),
    }
}

/// Points T labelled j, such that Σ 2^j·T is the sum of the terms. With digits that are not signed, those
/// labelled j sum to the points whose integers have bit j.
pub fn planes(
    adder: &dyn Adder,
    lists: &[Terms],
    is_signed: bool,
    threads: &impl Threads,
) -> Vec<Labelled> {
    let (windows, parts, share) = layout(lists, is_signed, threads.count());
    let mut tasks = tasks(adder, lists, &windows, parts, share);
    threads.each(&mut tasks, &|_, task| task.run(adder));
    tasks.into_iter().map(|task| task.planes).collect()
}

/// The tasks of a [`layout`], from the largest down.
fn tasks<'a>(
    adder: &dyn Adder,
    lists: &'a [Terms],
    windows: &'a [Window],
    parts: usize,
    share: usize,
) -> Vec<Task<'a>> {
    let mut tasks = Vec::new();
    for part in 0..parts {
        let lists = &lists[part * lists.len() / parts..(part + 1) * lists.len() / parts];
        let (mut start, mut digits, mut buckets) = (0, 0, 0);
        for (end, window) in (1..).zip(windows) {
            digits += reaching(lists, window.position);
            buckets += window.size();
            let is_full = buckets >= BATCHES_OF_BUCKETS * adder.batch_len();
            if digits >= share || is_full || end == windows.len() {
                tasks.push(Task {
                    lists,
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
