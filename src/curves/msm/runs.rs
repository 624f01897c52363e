//! Many sums of points at once. Each is a *run* of terms, and is added up in a lane of its own.
//!
//! Round j adds term j of every run that has one, with a shared inversion. The runs are sorted from the longest
//! down, so the runs that are still active always occupy the first lanes. A round costs an inversion however few
//! lanes are active. To keep the rounds few and full, long runs are cut into *pieces*, and the sums of a run's
//! pieces are added up afterwards in the same way.
//!
//! ```text
//! lane 0   ● ● ● ●      the first piece of a run of 7
//! lane 1   ● ● ● ●      a run of 4
//! lane 2   ● ● ●        the second piece of the run of 7
//! lane 3   ● ●          a run of 2
//! round    0 1 2 3
//! ```

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::accumulators::Accumulators;
use super::adder::Adder;
use super::points::{Points, Term};

/// The most terms in a piece. At this length, loading and storing a piece's sum costs next to nothing beside its
/// additions.
const LONGEST: usize = 128;

/// Runs of terms, one after another. There must be fewer than 2^31 terms in all.
#[derive(Default)]
pub struct Runs {
    terms: Vec<Term>,
    /// Where each run ends.
    ends: Vec<u32>,
}

impl Runs {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// Reserves room for exactly `terms` more terms, so that growth by doubling wastes no memory.
    pub fn reserve(&mut self, terms: usize) {
        self.terms.reserve_exact(terms);
    }

    /// Appends one run.
    #[inline]
    pub fn push(&mut self, terms: impl IntoIterator<Item = Term>) {
        terms.into_iter().for_each(|term| self.terms.push(term));
        self.ends.push(self.terms.len() as u32);
    }

    /// Appends `count` runs, by a counting sort. Each entry gives a term, and which of those runs takes it.
    #[inline]
    pub fn push_sorted(
        &mut self,
        count: usize,
        entries: impl Iterator<Item = (usize, Term)> + Clone,
    ) {
        let first = self.ends.len();
        self.ends.resize(first + count, 0);
        let next = &mut self.ends[first..];
        entries.clone().for_each(|(run, _)| next[run] += 1);
        let mut end = self.terms.len() as u32;
        for next in next.iter_mut() {
            (*next, end) = (end, end + *next);
        }
        self.terms.resize(end as usize, Term::default());
        let terms = &mut self.terms[..];
        entries.for_each(|(run, term)| {
            terms[next[run] as usize] = term;
            next[run] += 1;
        });
    }

    fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| core::mem::replace(&mut start, end as usize)..end as usize)
    }

    /// Chooses the length of a piece: the greatest that gives at least `busy` pieces of full length, so that even
    /// the last round has that many active lanes. If no length above 2 does, the result is 2.
    fn piece_len(&self, busy: usize) -> usize {
        let (mut counts, mut beyond) = ([0; LONGEST + 1], 0);
        for run in self.ranges() {
            match counts.get_mut(run.len()) {
                Some(count) => *count += 1,
                None => beyond += run.len(),
            }
        }
        let longest = if beyond > 0 {
            LONGEST
        } else {
            counts.iter().rposition(|&count| count > 0).unwrap_or(0)
        };
        let is_busy = |&len: &usize| {
            let full = (len..=longest).map(|run| counts[run] * (run / len));
            beyond / len + full.sum::<usize>() >= busy
        };
        let lengths = Vec::from_iter(3..=longest);
        2 + lengths.partition_point(is_busy)
    }
}

/// Adds up runs, on one thread.
pub struct Summer<'a> {
    pub adder: &'a dyn Adder,
    /// The most runs that are added up at once.
    pub batch_len: usize,
    accumulators: Box<dyn Accumulators>,
    /// The terms of one round, and those of the next.
    rounds: [Vec<Term>; 2],
}

/// Pieces of two terms or more, from the longest down.
struct Pieces {
    /// The index of each piece's first term.
    starts: Vec<u32>,
    /// For each piece, the index of the output point that receives its sum.
    slots: Vec<u32>,
    /// For each length, how many pieces have at least that many terms.
    reaching: [usize; LONGEST + 2],
}

impl<'a> Summer<'a> {
    pub fn new(adder: &'a dyn Adder) -> Self {
        Self {
            adder,
            batch_len: adder.batch_len(),
            accumulators: adder.accumulators(),
            rounds: Default::default(),
        }
    }

    /// Adds up each run, whose terms name stored points in `points`. Point i of the result is the sum of run i. The
    /// result may have further points after those, which are scratch space.
    #[inline(never)]
    pub fn sums(&mut self, points: &[u64], runs: &Runs) -> Points {
        let len = runs.piece_len(self.adder.fewest_lanes());
        let mut reaching = [0; LONGEST + 2];
        let mut slots = runs.count();
        for run in runs.ranges() {
            if run.len() <= len {
                reaching[run.len()] += 1;
            } else {
                reaching[len] += run.len() / len;
                reaching[run.len() % len] += 1;
                slots += run.len().div_ceil(len) - 1;
            }
        }
        for len in (0..=len).rev() {
            reaching[len] += reaching[len + 1];
        }
        let list = || alloc::vec![0; reaching[2]];
        let mut pieces = Pieces {
            starts: list(),
            slots: list(),
            reaching,
        };

        // The sum of a run's first piece goes to the run's own slot, and those of its other pieces to spare slots
        // after all the runs. `reaching` now serves as the cursors of a counting sort of the pieces by length.
        let (mut sums, mut spare, mut cut) =
            (Points::new(self.adder, slots), runs.count(), Vec::new());
        for (index, run) in runs.ranges().enumerate() {
            let (mut slot, mut start, first_spare) = (index, run.start, spare);
            loop {
                match len.min(run.end - start) {
                    0 => {}
                    1 => sums.set(slot, points, runs.terms[start]),
                    len => {
                        let place = &mut reaching[len + 1];
                        (pieces.starts[*place], pieces.slots[*place]) = (start as u32, slot as u32);
                        *place += 1;
                    }
                }
                start += len;
                if start >= run.end {
                    break;
                }
                (slot, spare) = (spare, spare + 1);
            }
            if spare > first_spare {
                cut.push((index, first_spare..spare));
            }
        }
        let batches = pieces.starts.len().div_ceil(self.batch_len);
        let batch_len = pieces
            .starts
            .len()
            .div_ceil(batches.max(1))
            .next_multiple_of(16);
        for first in (0..batches).map(|batch| batch * batch_len) {
            self.add_up(
                points,
                &runs.terms,
                &pieces,
                first..first + batch_len,
                &mut sums,
            );
        }
        if !cut.is_empty() {
            let mut rest = Runs::default();
            for (index, spares) in &cut {
                let slots = core::iter::once(*index).chain(spares.clone());
                rest.push(slots.filter_map(|slot| sums.term(slot, false)));
            }
            let totals = self.sums(&sums.words, &rest);
            for (from, (index, _)) in cut.iter().enumerate() {
                sums.copy(*index, &totals, from);
            }
        }
        sums
    }

    /// Runs the rounds of one batch of pieces, and stores each sum once its piece has ended.
    fn add_up(
        &mut self,
        points: &[u64],
        terms: &[Term],
        pieces: &Pieces,
        batch: Range<usize>,
        sums: &mut Points,
    ) {
        let lanes =
            |len: usize| pieces.reaching[len.max(2)].clamp(batch.start, batch.end) - batch.start;
        let list = |round: &mut Vec<Term>, j: usize| {
            let starts = pieces.starts.iter().skip(batch.start).take(lanes(j + 1));
            round.clear();
            round.extend(starts.map(|&start| terms[start as usize + j]));
        };
        let [round, next] = &mut self.rounds;
        list(next, 0);
        for j in (0..).take_while(|j| lanes(j + 1) > 0) {
            core::mem::swap(round, next);
            list(next, j + 1);
            match j {
                0 => self.accumulators.start(points, round),
                _ => self.accumulators.add(points, round, next),
            }
            if lanes(j + 2) < lanes(j + 1) {
                self.accumulators.store(
                    lanes(j + 2)..lanes(j + 1),
                    &pieces.slots[batch.start..],
                    sums,
                );
            }
        }
    }
}
