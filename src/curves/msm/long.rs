//! The first and last stages of a long MSM: it turns points and scalars into terms for Pippenger's method, and
//! combines the resulting planes, one point for each bit position, into the sum.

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
use crate::field::Field;
use crate::field::backend::{Carrier, on_backend, words_of};
use crate::field::integer::bit_length;

/// Limits the splitting of scalars by the endomorphism: the number of parts, times the number of lanes, is at most
/// this. Splitting saves buckets and doublings, which matters in a short list. But each part costs an endomorphism
/// and a stored point, and the lanes speed up neither.
const MOST_PARTS: usize = 1 << 14;

/// The most points of G1 that lanes take in one pass. Additions read the points in no order, and in a longer list
/// they lose more by waiting for memory than they gain from wider windows.
const MOST_ON_LANES: usize = 1 << 19;

/// Σ `points[i] * scalars[i]` by Pippenger's method, for lists of one length.
pub fn sum_of_multiples<M: Model>(
    adder: &dyn Adder,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
    threads: &impl Threads,
) -> Projective<M> {
    let (mut planes, dimension) = (Vec::new(), M::GROUP.lattice.dimension);
    let most = match (adder.width(), M::Field::EXTENSION_DEGREE) {
        (2.., 1) => MOST_ON_LANES,
        _ => Terms::MOST,
    };
    for (points, scalars) in points.chunks(most).zip(scalars.chunks(most)) {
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

/// Appends the terms n·P for one chunk of points and scalars, leaving out those that are zero. Scalars that are
/// longer than a part are split by the endomorphism, provided that the chunk has at most `most_split` of them.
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

/// Writes the absolute value of `integer`, which is in two's complement, and returns whether it is negative.
fn magnitude(integer: &[u64], out: &mut [u64]) -> bool {
    let negative = integer.last().is_some_and(|top| top >> 63 == 1);
    let (mask, mut carry) = (u64::from(negative).wrapping_neg(), negative);
    for (i, out) in out.iter_mut().enumerate() {
        let word = integer.get(i).map_or(0, |word| word ^ mask);
        (*out, carry) = word.overflowing_add(carry.into());
    }
    negative
}

/// Computes Σ 2^j·T over all the planes, where T is a point of the subgroup and j is its label.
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

/// Computes Σ 2^j·T over the pairs (j, T) by Horner's rule, with the given identity, doubling and addition.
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

/// Sorts pairs by their first entry, largest first. It is a function of its own so that the sort is compiled once,
/// and not for every group.
fn sort_descending(order: &mut [(usize, usize)]) {
    order.sort_unstable_by_key(|entry| Reverse(entry.0));
}
