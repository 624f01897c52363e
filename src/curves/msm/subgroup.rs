//! One subgroup test for a long list of points. `docs/reference/subgroups.md` has the argument.
//!
//! The test forms random sums Σ cᵢ·Pᵢ with small coefficients cᵢ, and checks each sum as it would check one point. A
//! *stray* point is a point of the curve outside the subgroup of order r.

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

/// The random bits that give one point its coefficient in every sum. With coefficients of w bits, sum number n takes
/// the bits from n·w up. The sums use fewer than 192 bits in all.
pub type Weight = [u64; 3];

/// Returns the width w of a coefficient in bits, and the number of random sums that 128 bits of security need.
///
/// Let ℓ be the least prime factor of the cofactor. Since 2^w ≤ ℓ, the 2^w possible coefficients are distinct modulo
/// every prime factor of the cofactor. At most one of them can therefore hide a given stray point, and one sum
/// misses it with probability at most 2^−w.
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

/// Narrows the search for the first stray point. It returns a range of indices that the caller must test one by one,
/// and that holds the first stray point if there is one.
///
/// A short list is returned whole. A long list that passes the random test gives an empty range. One that fails is
/// bisected: the first stray point is in the lower half if that half fails too. Otherwise the upper half must fail,
/// since the sums are linear, and needs no test. So the bisection sums fewer points than the list has.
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

/// Whether all these points of the curve are in the subgroup. `weight(i)` gives the random bits of point i. If those
/// are uniform and independent, a list with a stray point passes with probability at most 2^−128.
pub fn are_torsion_free<M: Model>(
    points: &[Affine<M>],
    weight: &(dyn Fn(usize) -> Weight + Sync),
    threads: &impl Threads,
) -> bool {
    let (adder, (width, repeats)) = (&*adder::<M>(), const { repeats::<M>() });
    // With the weights as scalars and unsigned digits, Pippenger's method gives, for each bit j, the sum of the
    // points whose weight has that bit. Each random sum is made of `width` consecutive ones of these planes.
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
