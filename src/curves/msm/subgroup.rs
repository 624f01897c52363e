//! One subgroup test for a long list of points. `docs/reference/subgroups.md` has the argument.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::adder::adder;
use super::long::horner;
use super::pippenger;
use super::points::{Labelled, is_zero};
use super::polynomials::first_stray;
use super::terms::Terms;
use crate::curves::threads::Threads;
use crate::curves::{Affine, Model, Projective};
use crate::field::Field;
use crate::field::backend::{MOST_LANES, words_of};

/// The random bits of a point. The sums take fewer than 192.
pub type Weight = [u64; 3];

/// The bits w of a point's coefficient in one random sum, and the number of sums.
///
/// Let ℓ be the least prime of the cofactor. As 2^w ≤ ℓ, the coefficients differ modulo each of its
/// primes, and one sum misses a stray point with probability 2^−w at most.
const fn repeats<M: Model>() -> (usize, usize) {
    let width = M::GROUP.least_prime.ilog2() as usize;
    (width, 128usize.div_ceil(width))
}

/// Whether the random sums cost less than a test of each point. Each sum costs a little more than one test.
/// Coefficients of more than one bit also need Horner's rule, which costs more tests in a larger field.
fn pays<M: Model>(points: usize) -> bool {
    let (width, repeats) = repeats::<M>();
    let more = match width {
        1 => 16,
        _ => 24 * M::Field::EXTENSION_DEGREE,
    };
    points > repeats * 5 / 4 + more
}

/// The points that are left to test one by one: the first stray point is among them, if there is one.
///
/// A long list that passes leaves none. One that fails is halved: the first stray point is in the lower
/// half if that fails, and otherwise in the upper one, since the sums are linear. So the search takes
/// fewer points through the sums than the list has.
pub fn suspects<M: Model>(
    points: &[Affine<M>],
    weight: &(dyn Fn(usize) -> Weight + Sync),
    threads: &impl Threads,
) -> Range<usize> {
    let passes =
        |start: usize, end| are_torsion_free(&points[start..end], &|i| weight(start + i), threads);
    let (mut start, mut end) = (0, points.len());
    if pays::<M>(end) && passes(start, end) {
        return end..end;
    }
    while pays::<M>((end - start) / 2) {
        let middle = start.midpoint(end);
        (start, end) = if passes(start, middle) {
            (middle, end)
        } else {
            (start, middle)
        };
    }
    start..end
}

/// Whether all these points of the curve are in the subgroup. Over uniform weights, one for each index,
/// a wrong yes has probability 2^−128 at most.
pub fn are_torsion_free<M: Model>(
    points: &[Affine<M>],
    weight: &(dyn Fn(usize) -> Weight + Sync),
    threads: &impl Threads,
) -> bool {
    let (adder, (width, repeats)) = (&*adder::<M>(), const { repeats::<M>() });
    let mut planes = Vec::new();
    for first in (0..points.len()).step_by(Terms::MOST) {
        let count = Terms::MOST.min(points.len() - first);
        let terms = Terms::new(adder, count, 0, threads, &|range, terms| {
            for index in range.map(|index| first + index) {
                let (point, mut weight) = (&points[index], weight(index));
                weight[2] &= (1 << (width * repeats - 128)) - 1;
                let is_identity = is_zero(words_of(&point.x)) && is_zero(words_of(&point.y));
                if !is_identity && !is_zero(&weight) {
                    terms.push(point, &weight);
                }
            }
        });
        let labelled = pippenger::planes(adder, &terms, false, threads);
        planes.extend(labelled.iter().flat_map(Labelled::iter::<M>));
    }
    // A stray point nearly always shows in the first few sums, which spares the tests of the others.
    [0..8, 8..repeats].into_iter().all(|sums| {
        let mut verdicts = vec![false; sums.len().div_ceil(MOST_LANES)];
        threads.each(&mut verdicts, &|index, verdict| {
            let sum = |number: usize| {
                let own = planes.iter().filter(|plane| plane.0 / width == number);
                let own = &Vec::from_iter(own.map(|&(j, point)| (j % width, point)));
                // These points may be outside the subgroup, so they take the complete law.
                horner(
                    own,
                    Projective::identity(),
                    Projective::double,
                    Projective::add_any_vartime,
                )
            };
            let numbers = sums.clone().skip(index * MOST_LANES).take(MOST_LANES);
            *verdict = first_stray(&mut Vec::from_iter(numbers.map(sum))).is_none();
        });
        !verdicts.contains(&false)
    })
}
