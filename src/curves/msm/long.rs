//! Long multi-scalar multiplications: from points and scalars to terms, and from planes to the sum.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::adder::{Adder, push_point, read_point};
use super::digits::shortest;
use super::pippenger::{self, CHUNK, Terms};
use super::slots::{Labelled, is_zero};
use crate::curves::threads::Threads;
use crate::curves::{Affine, Model, Projective, Scalar};
use crate::field::backend::words_of;
use crate::field::integer::bit_length;

/// Scalars are split only while their parts are this few. Splitting saves buckets and doublings, and
/// costs an endomorphism and a stored point for each part.
const MOST_PARTS: usize = 1 << 14;

/// Σ `points[i] * scalars[i]` by Pippenger's method, for lists of one length.
pub fn sum_of_multiples<M: Model>(
    adder: &dyn Adder,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
    threads: &impl Threads,
) -> Projective<M> {
    let count = points.len().div_ceil(CHUNK);
    let mut lists = vec![Terms::default(); count];
    threads.each(&mut lists, &|index, list| {
        let chunk = index * CHUNK..points.len().min((index + 1) * CHUNK);
        *list = terms(&points[chunk.clone()], &scalars[chunk], MOST_PARTS / count);
        list.close(adder);
    });
    let planes = pippenger::planes(adder, &lists, true, threads);
    horner(&mut planes.iter().flat_map(Labelled::iter))
}

/// The terms of a sum. Long scalars are split if that makes at most `most_parts` parts.
#[inline(never)]
fn terms<M: Model>(points: &[Affine<M>], scalars: &[Scalar<M::Curve>], most_parts: usize) -> Terms {
    let (lattice, mut terms) = (&M::GROUP.lattice, Terms::default());
    let is_long = |integer: &[u64]| bit_length(integer) as usize > lattice.bits;
    let (mut integers, mut long) = (Vec::with_capacity(points.len()), 0);
    for (point, scalar) in points.iter().zip(scalars) {
        let vanishes = is_zero(words_of(&scalar.0)) || is_zero(words_of(&point.y));
        if !vanishes {
            let (integer, negative) = shortest(&scalar.0);
            long += usize::from(is_long(integer.as_ref()));
            integers.push((point, integer, negative));
        }
    }
    let splits = long * lattice.dimension <= most_parts;
    let count = integers.len() + usize::from(splits) * long * (lattice.dimension - 1);
    terms
        .points
        .reserve_exact(count * size_of::<Affine<M>>() / 8);
    for (point, integer, negative) in &mut integers {
        let integer = integer.as_mut();
        if !splits || !is_long(integer) {
            push_point(&mut terms.points, point);
            terms.push(integer, *negative);
            continue;
        }
        let (parts, mut image) = (lattice.split(integer), **point);
        for j in 0..lattice.dimension {
            if j > 0 {
                image = image.endomorphism(1);
            }
            let is_opposite = magnitude(parts.part(j), integer);
            if !is_zero(integer) {
                push_point(&mut terms.points, &image);
                terms.push(integer, *negative != is_opposite);
            }
        }
    }
    terms
}

/// Writes the size of an integer in two's complement, and returns whether that is negative.
fn magnitude(integer: &[u64], out: &mut [u64]) -> bool {
    let negative = integer.last().is_some_and(|top| top >> 63 == 1);
    let (mask, mut carry) = (u64::from(negative).wrapping_neg(), negative);
    for (i, out) in out.iter_mut().enumerate() {
        let word = integer.get(i).map_or(0, |word| word ^ mask);
        (*out, carry) = word.overflowing_add(carry.into());
    }
    negative
}

/// Σ 2^j·T over points T of the curve, each labelled j.
#[inline(never)]
pub fn horner<M: Model>(planes: &mut dyn Iterator<Item = (usize, &[u64], bool)>) -> Projective<M> {
    let planes = descending(planes);
    let mut sum = Projective::identity();
    for (i, &(position, point, negative)) in planes.iter().enumerate() {
        sum = sum.add_any_vartime(&read_point(point, negative));
        for _ in planes.get(i + 1).map_or(0, |next| next.0)..position {
            sum = sum.double();
        }
    }
    sum
}

fn descending<'a>(
    planes: &mut dyn Iterator<Item = (usize, &'a [u64], bool)>,
) -> Vec<(usize, &'a [u64], bool)> {
    let mut planes = Vec::from_iter(planes);
    planes.sort_unstable_by_key(|plane| Reverse(plane.0));
    planes
}
