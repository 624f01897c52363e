//! Sums of points with no scalars.

use alloc::vec::Vec;

use super::adder::{Adder, adder};
use super::points::{Labelled, Points};
use super::runs::{Runs, Summer};
use crate::curves::{Affine, Model, Projective};

/// How many points are added up together: enough to hide the last inversions, and few for the cache.
const BLOCK: usize = 8192;
/// So few points are added one by one: a round's inversion would cost more than it saves.
const FEW: usize = 16;

/// The sum of any number of points of the curve, in a time that depends on them.
#[inline(never)]
pub fn sum<M: Model>(points: &mut dyn Iterator<Item = &Affine<M>>) -> Projective<M> {
    let add = |sum: Projective<M>, point: &Affine<M>| sum.add_any_vartime(point);
    let mut sum = Projective::identity();
    loop {
        let block = Vec::from_iter(points.take(BLOCK).copied());
        if block.iter().any(Affine::is_undefined_vartime) {
            return Projective::UNDEFINED;
        }
        if block.len() <= 3 * FEW {
            return block.iter().fold(sum, add);
        }
        let adder = &*adder::<M>();
        for (_, point) in partial_sums(adder, &Points::enter(adder, &block)).iter() {
            sum = add(sum, &point);
        }
    }
}

/// At most [`FEW`] points with the same sum as these.
fn partial_sums(adder: &dyn Adder, points: &Points) -> Labelled {
    let (count, mut runs) = (points.signs.len(), Runs::default());
    // Halving takes runs whose length is a power of two in the fewest rounds.
    let len = count.div_ceil(FEW).next_power_of_two();
    for start in (0..count).step_by(len) {
        runs.push((start..count.min(start + len)).filter_map(|index| points.term(index, false)));
    }
    let sums = Summer::new(adder).sums(&points.words, &runs);
    sums.leave(adder, &mut (0..runs.count()).map(|index| (index, 0)))
}
