//! Long multi-scalar multiplications: from points and scalars to terms, and from planes to the sum.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::adder::Adder;
use super::digits::shortest;
use super::pippenger;
use super::points::{Labelled, is_zero};
use super::terms::{CHUNK, Terms, Unsorted};
use crate::curves::mul::{Element, FpOf, Point, ResiduesOf};
use crate::curves::threads::Threads;
use crate::curves::{Affine, Model, Projective, Scalar};
use crate::field::backend::{Carrier, on_backend, words_of};
use crate::field::integer::bit_length;

/// Scalars are split only while their parts are this few, divided by the number of lanes. Splitting saves
/// buckets and doublings. It costs an endomorphism and a stored point for each part, both made in words.
const MOST_PARTS: usize = 1 << 14;

/// Σ `points[i] * scalars[i]` by Pippenger's method, for lists of one length.
pub fn sum_of_multiples<M: Model>(
    adder: &dyn Adder,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
    threads: &impl Threads,
) -> Projective<M> {
    let (mut planes, dimension) = (Vec::new(), M::GROUP.lattice.dimension);
    for (points, scalars) in points.chunks(Terms::MOST).zip(scalars.chunks(Terms::MOST)) {
        let most_split = (MOST_PARTS / adder.width() / dimension / points.len().div_ceil(CHUNK))
            .min(points.len().min(CHUNK));
        let terms = Terms::new(
            adder,
            points.len(),
            most_split * (dimension - 1),
            threads,
            &|range, terms| {
                push_terms(terms, &points[range.clone()], &scalars[range], most_split);
            },
        );
        planes.extend(pippenger::planes(adder, &terms, true, threads));
    }
    weighted_sum(&planes)
}

/// Makes the terms of a sum. Long scalars are split if they are at most `most_split`.
#[inline(never)]
fn push_terms<M: Model>(
    terms: &mut Unsorted,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
    most_split: usize,
) {
    let lattice = &M::GROUP.lattice;
    let is_long = |integer: &[u64]| bit_length(integer) as usize > lattice.bits;
    let (mut integers, mut long) = (Vec::with_capacity(points.len()), 0);
    for (point, scalar) in points.iter().zip(scalars) {
        let vanishes = is_zero(words_of(&scalar.0)) || is_zero(words_of(&point.y));
        if !vanishes {
            let (integer, is_negative) = shortest(&scalar.0);
            long += usize::from(is_long(integer.as_ref()));
            integers.push((point, integer, is_negative));
        }
    }
    let mut push = |point: &Affine<M>, integer: &[u64], is_negative: bool| {
        terms.push(&[*point, -*point][usize::from(is_negative)], integer);
    };
    for (point, integer, is_negative) in &mut integers {
        let integer = integer.as_mut();
        if long > most_split || !is_long(integer) {
            push(point, integer, *is_negative);
            continue;
        }
        let (parts, mut image) = (lattice.split_unrolled(integer), **point);
        for j in 0..lattice.dimension {
            if j > 0 {
                image = image.endomorphism(1);
            }
            let is_opposite = magnitude(parts.part(j), integer);
            if !is_zero(integer) {
                push(&image, integer, *is_negative != is_opposite);
            }
        }
    }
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

/// Σ 2^j·T over the points T of the subgroup that are labelled j.
#[inline(never)]
pub fn weighted_sum<M: Model>(planes: &[Labelled]) -> Projective<M> {
    let planes = &Vec::from_iter(planes.iter().flat_map(Labelled::iter::<M>));
    on_backend!(ResiduesOf<M>, weighted_sum_on::<M>(planes))
}

fn weighted_sum_on<M: Model, K: Carrier<Native = FpOf<M>>>(
    cpu: K::Cpu,
    planes: &[(usize, Affine<M>)],
) -> Projective<M> {
    let enter = |point: &Projective<M>| Point::<M, K>::enter(cpu, point);
    horner(
        planes,
        enter(&Projective::identity()),
        Point::double,
        |sum, plane| sum.add(&enter(&plane.into())),
    )
    .leave()
}

/// The same sum by Horner's rule, with this group law.
pub fn horner<M: Model, G>(
    planes: &[(usize, Affine<M>)],
    identity: G,
    double: impl Fn(&G) -> G,
    add: impl Fn(&G, &Affine<M>) -> G,
) -> G {
    let mut order = Vec::from_iter(planes.iter().enumerate().map(|(i, plane)| (plane.0, i)));
    sort_descending(&mut order);
    let mut sum = identity;
    for (k, &(position, i)) in order.iter().enumerate() {
        sum = add(&sum, &planes[i].1);
        for _ in order.get(k + 1).map_or(0, |next| next.0)..position {
            sum = double(&sum);
        }
    }
    sum
}

/// Apart, so that the sort is compiled once.
fn sort_descending(order: &mut [(usize, usize)]) {
    order.sort_unstable_by_key(|entry| Reverse(entry.0));
}
