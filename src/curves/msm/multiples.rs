//! Scalar multiplication of one point P by many public scalars.
//!
//! A table holds d·2^i·P for the position i of each window and every positive digit d. A product is then a sum of at
//! most one entry, or its opposite, for each window, and many such sums are added up together.

use alloc::vec;
use alloc::vec::Vec;

use super::adder::adder;
use super::digits::{WIDEST, Window, shortest};
use super::points::Points;
use super::runs::{Runs, Summer};
use crate::curves::{Affine, Model, Projective, Scalar};
use crate::field::integer::bit_length;

/// How many products are added up together.
const BLOCK: usize = 4096;

/// The fewest scalars for which a table pays. The more parts the endomorphism splits a scalar into, the fewer
/// doublings a single multiplication has for the table to save. The formula fits times measured with 2, 4 and 8
/// parts.
const fn fewest<M: Model>() -> usize {
    M::GROUP.lattice.dimension.pow(2) + 6
}

/// `base * scalars[i]` for each i.
#[inline(never)]
pub fn multiples<M: Model>(base: &Projective<M>, scalars: &[Scalar<M::Curve>]) -> Vec<Affine<M>> {
    if base.is_zero_triple().into() {
        return vec![Affine::undefined(); scalars.len()];
    }
    let normalised = |points: Vec<Projective<M>>| {
        let mut affine = vec![Affine::identity(); points.len()];
        Projective::batch_normalize_into(&points, &mut affine);
        affine
    };
    if scalars.len() < fewest::<M>() {
        return normalised(scalars.iter().map(|s| base.mul_vartime(s)).collect());
    }
    // Booth's digits take one bit more than the longest integer.
    let length =
        |scalar: &Scalar<M::Curve>| bit_length(shortest(&scalar.0).0.as_ref()) as usize + 1;
    let bits = scalars.iter().map(length).max().unwrap_or(1);
    // Each window costs an addition for each scalar, and has 2^(width − 1) entries in the table. An entry counts
    // twice, since a large table does not fit in the cache.
    let cost = |&width: &usize| bits.div_ceil(width) as u64 * (scalars.len() as u64 + (1 << width));
    let width = (1..=WIDEST).min_by_key(cost).unwrap_or(1);
    let windows = Vec::from_iter(
        (0..bits)
            .step_by(width)
            .map(|position| Window::signed(position, width)),
    );
    let mut bases = vec![*base; windows.len()];
    for i in 1..windows.len() {
        bases[i] = (0..width).fold(bases[i - 1], |base, _| base.double());
    }
    let adder = &*adder::<M>();
    let summer = &mut Summer::new(adder);
    let table = tabulate(
        summer,
        &Points::enter(adder, &normalised(bases)),
        windows[0].size(),
    );

    let mut multiples = vec![Affine::identity(); scalars.len()];
    for (multiples, scalars) in multiples.chunks_mut(BLOCK).zip(scalars.chunks(BLOCK)) {
        let mut runs = Runs::default();
        runs.reserve(scalars.len() * windows.len());
        for scalar in scalars {
            let (integer, is_negative) = shortest(&scalar.0);
            look_up(&mut runs, &table, &windows, integer.as_ref(), is_negative);
        }
        let sums = summer.sums(&table.words, &runs);
        for (i, point) in sums
            .leave(adder, &mut (0..scalars.len()).map(|i| (i, i)))
            .iter()
        {
            multiples[i] = point;
        }
    }
    multiples
}

/// Tabulates the multiples of n bases. Point (d − 1)·n + i of the result is d times base i, for d from 1 to `size`,
/// which must be a power of two.
fn tabulate(summer: &mut Summer, bases: &Points, size: usize) -> Points {
    let count = bases.signs.len();
    let mut table = Points::new(summer.adder, count * size);
    (0..count).for_each(|i| table.copy(i, bases, i));
    // Each step doubles the table: adding m·base to the multiples 1 to m gives the multiples m + 1 to 2m.
    for filled in (0..size.ilog2()).map(|log| count << log) {
        let mut runs = Runs::default();
        for index in 0..filled {
            let pair = [index, filled - count + index % count];
            runs.push(
                pair.into_iter()
                    .filter_map(|index| table.term(index, false)),
            );
        }
        let sums = summer.sums(&table.words, &runs);
        (0..filled).for_each(|index| table.copy(filled + index, &sums, index));
    }
    table
}

/// Appends to `runs` the table entries that sum to `integer` times the point, or to its opposite if `is_negative`.
fn look_up(
    runs: &mut Runs,
    table: &Points,
    windows: &[Window],
    integer: &[u64],
    is_negative: bool,
) {
    runs.push(windows.iter().enumerate().filter_map(|(i, window)| {
        let (size, is_opposite) = window.digit(integer);
        table.term(
            size.checked_sub(1)? * windows.len() + i,
            is_opposite != is_negative,
        )
    }));
}
