//! Decides where to cut Miller loops into segments for threads, given the costs of their operations.
//!
//! For a given time limit on a segment, the greedy choice needs the fewest threads: make each segment as long as
//! the limit allows. That is optimal because starting later never makes a segment with the same end cost more.
//! Bisection then finds the least limit for which there are enough threads.

use std::ops::Range;
use std::vec::Vec;

use crate::pairing::miller::{MillerChain, Step};

/// The costs from which the time of a segment of some Miller functions is estimated, in any one unit. In each
/// array of two, the first cost is for a doubling step and the second for an addition step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    /// The work that every segment does once, before its first step.
    pub setup: f64,
    /// What a segment other than the first loses while its thread wakes.
    pub waking: f64,
    /// The extra work of a segment that includes the end of the loop.
    pub closing: f64,
    /// A step before the segment starts, which only moves the running points.
    pub skip: [f64; 2],
    /// A step inside the segment, with its lines, their multiplication into the accumulator, and any squaring.
    pub step: [f64; 2],
    /// A squaring after the segment's last line.
    pub square: f64,
    /// A compressed squaring after the segment's last line.
    pub compressed: f64,
    /// The decompression that ends a run of compressed squarings.
    pub decompression: f64,
}

/// The pattern of doublings and additions in a Miller loop. Entry i is the number of doublings before step i,
/// and the last entry is their total.
pub struct Shape(Vec<usize>);

impl Shape {
    pub fn of(chain: MillerChain) -> Self {
        let mut doublings = Vec::with_capacity(2 * chain.digits.len() + chain.closing.len());
        let total = chain.steps().fold(0, |count, step| {
            doublings.push(count);
            count + usize::from(step == Step::Double)
        });
        doublings.push(total);
        Self(doublings)
    }

    /// The number of steps.
    pub fn len(&self) -> usize {
        self.0.len() - 1
    }

    /// The cost of a range of steps, given the price of a doubling and of an addition.
    fn price(&self, steps: Range<usize>, [double, add]: [f64; 2]) -> f64 {
        let doublings = self.0[steps.end] - self.0[steps.start];
        doublings as f64 * double + (steps.len() - doublings) as f64 * add
    }

    /// The cost of a segment.
    pub fn cost(&self, costs: &Costs, steps: Range<usize>) -> f64 {
        let after = if steps.end == self.len() {
            costs.closing
        } else {
            let squarings = |price| self.price(steps.end..self.len(), [price, 0.0]);
            squarings(costs.square).min(squarings(costs.compressed) + costs.decompression)
        };
        let waking = if steps.start == 0 { 0.0 } else { costs.waking };
        costs.setup
            + waking
            + self.price(0..steps.start, costs.skip)
            + self.price(steps, costs.step)
            + after
    }

    /// The end of the longest segment that begins at `start` and costs at most `limit`. It is `start` itself if
    /// not even one step fits.
    fn reach(&self, costs: &Costs, start: usize, limit: f64) -> usize {
        if self.cost(costs, start..self.len()) <= limit {
            return self.len();
        }
        let (mut fits, mut exceeds) = (start, self.len());
        while exceeds - fits > 1 {
            let middle = fits.midpoint(exceeds);
            if self.cost(costs, start..middle) <= limit {
                fits = middle;
            } else {
                exceeds = middle;
            }
        }
        fits
    }

    /// Cuts the loop into the fewest segments that each cost at most `limit`. Returns `None` if that is
    /// impossible.
    pub fn cut(&self, costs: &Costs, limit: f64) -> Option<Vec<Range<usize>>> {
        let (mut segments, mut start) = (Vec::new(), 0);
        while start < self.len() {
            let end = self.reach(costs, start, limit);
            if end == start {
                return None;
            }
            segments.push(start..end);
            start = end;
        }
        Some(segments)
    }
}

/// Finds the division into at most `threads` tasks whose longest task is shortest.
///
/// `within(limit)` must return tasks that each cost at most `limit`, if it can. The least workable limit is
/// found by bisection, to about a thousandth of `ample`. If no limit below `ample` works, the result is
/// `within(ample)`, the coarsest division.
///
/// Merging the result of each task costs `merge`, on one thread at the end. So a division is rejected if the
/// merging would take more than a quarter of the limit.
pub fn balance<T>(
    threads: usize,
    merge: f64,
    ample: f64,
    within: &dyn Fn(f64) -> Option<Vec<T>>,
) -> Vec<T> {
    let (mut short, mut enough, mut best) = (0.0, ample, None);
    for _ in 0..10 {
        let limit = f64::midpoint(short, enough);
        match within(limit) {
            Some(tasks) if tasks.len() <= threads && tasks.len() as f64 * merge <= limit / 4.0 => {
                (enough, best) = (limit, Some(tasks));
            }
            _ => short = limit,
        }
    }
    best.or_else(|| within(ample))
        .expect("whole loops fit an ample limit")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bls12_638, Bls24_477, Bn638, Curve, Kss18_508};

    /// The cuts that our model makes from the paper's costs, as bit positions from the low end of the scalar.
    /// The costs count operations in Fp: for a product and a square in Fq, for evaluating a line, and for a
    /// square in the sextic extension.
    fn cuts<C: Curve>([m, s, evaluation, square]: [f64; 4], threads: usize) -> Vec<usize> {
        let skip = [3.0 * m + 6.0 * s, 11.0 * m + 2.0 * s];
        let line = evaluation + 13.0 * m;
        let costs = &Costs {
            skip,
            step: [skip[0] + line + square, skip[1] + line],
            square,
            compressed: square,
            ..Costs::default()
        };
        let shape = Shape::of(MillerChain::optimal::<C>());
        let whole = shape.cost(costs, 0..shape.len());
        let segments = balance(threads, 0.0, whole, &|limit| shape.cut(costs, limit));
        let bits = |steps: &Range<usize>| shape.0[shape.len()] - shape.0[steps.start];
        segments[1..].iter().map(bits).collect()
    }

    fn near<C: Curve>(costs: [f64; 4], tolerance: usize, table: [&[usize]; 3]) {
        for paper in table {
            let ours = cuts::<C>(costs, paper.len() + 1);
            let near = |(a, b): (&usize, &usize)| a.abs_diff(*b) <= tolerance;
            assert!(
                ours.len() == paper.len() && ours.iter().zip(paper).all(near),
                "{}: {ours:?} against {paper:?}",
                C::NAME
            );
        }
    }

    /// Table 9 of Aranha et al., ePrint 2012/232, from the costs of its §4 to §7. On KSS18 our cuts
    /// are all lower, partly as the last segment takes the closing steps.
    #[test]
    fn the_papers_costs_give_the_papers_cuts() {
        let kss = [&[36][..], &[54, 39, 21], &[63, 58, 52, 45, 36, 26, 14]];
        near::<Kss18_508>([6.0, 5.0, 6.0, 66.0], 8, kss);
        let bn = [&[86][..], &[129, 93, 50], &[149, 137, 122, 105, 85, 61, 33]];
        near::<Bn638>([3.0, 2.0, 4.0, 36.0], 4, bn);
        let bls12 = [&[57][..], &[85, 61, 33], &[98, 90, 81, 70, 56, 40, 21]];
        near::<Bls12_638>([3.0, 2.0, 4.0, 36.0], 4, bls12);
        let bls24 = [&[26][..], &[38, 28, 15], &[44, 41, 37, 32, 26, 19, 10]];
        near::<Bls24_477>([9.0, 6.0, 8.0, 108.0], 3, bls24);
    }
}
