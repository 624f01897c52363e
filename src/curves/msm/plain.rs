//! Sums of points with no scalars.

use alloc::vec::Vec;

use super::adder::{Adder, adder};
use super::points::{Labelled, Points};
use super::runs::{Runs, Summer};
use super::{for_field, tuning};
use crate::curves::point::running_sum::RunningSum;
use crate::curves::{Affine, Model};

/// How many points are added up together: enough to make the cost of the last inversions small, and few enough to
/// fit in the cache.
const BLOCK: usize = 8192;
/// How many partial sums a block leaves to be added one by one. A further round would not repay its inversion.
const FEW: usize = 16;

/// The sum of any number of points of the curve, in a time that depends on them.
#[inline(never)]
pub fn sum<M: Model>(points: &mut dyn Iterator<Item = &Affine<M>>) -> RunningSum<M> {
    let most = for_field::<M>(tuning::<M>().sum_threshold);
    let mut sum = RunningSum::IDENTITY;
    while points.size_hint().1.is_none_or(|left| left > most) {
        let block = Vec::from_iter(points.take(BLOCK).copied());
        if block.len() <= most || block.iter().any(Affine::is_undefined_vartime) {
            block.iter().for_each(|point| sum.add_vartime(point));
        } else {
            let adder = &*adder::<M>();
            let sums = partial_sums(adder, &Points::enter(adder, &block));
            sums.iter().for_each(|(_, point)| sum.add_vartime(&point));
        }
        if block.len() < BLOCK {
            return sum;
        }
    }
    points.for_each(|point| sum.add_vartime(point));
    sum
}

/// Reduces `points` to at most [`FEW`] points that have the same sum.
fn partial_sums(adder: &dyn Adder, points: &Points) -> Labelled {
    let (count, mut runs) = (points.signs.len(), Runs::default());
    // Runs are added up by repeated halving, which wastes no round if their length is a power of two.
    let len = count.div_ceil(FEW).next_power_of_two();
    for start in (0..count).step_by(len) {
        runs.push((start..count.min(start + len)).filter_map(|index| points.term(index, false)));
    }
    let sums = Summer::new(adder).sums(&points.words, &runs);
    sums.leave(adder, &mut (0..runs.count()).map(|index| (index, 0)))
}
