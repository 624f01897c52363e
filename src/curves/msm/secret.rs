//! Multi-scalar multiplication in constant time: combs that share their doublings.

use alloc::vec::Vec;

use crate::curves::mul::{Element, FpOf, Point, comb};
use crate::curves::{Affine, Model, Projective, Scalar};
use crate::field::backend::Carrier;

/// How many parts of scalars share one chain of doublings. The endomorphism splits each scalar into several parts.
/// The limit keeps the tables of their points in the cache.
const PARTS: usize = 64;

/// Σ `points[i] * scalars[i]` on the carrier `K`, for lists of one length.
#[inline(never)]
pub fn sum_of_multiples_on<M: Model, K: Carrier<Native = FpOf<M>>>(
    cpu: K::Cpu,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) -> Projective<M> {
    let lattice = &M::GROUP.lattice;
    let (chunk, len) = (PARTS / lattice.dimension, comb::table_len(lattice));
    // Neither list grows, so the heap keeps no copy of a secret.
    let mut parts = Vec::with_capacity(chunk.min(points.len()));
    let mut tables = Vec::with_capacity(chunk.min(points.len()) * len);
    let mut sum = Projective::identity();
    for (points, scalars) in points.chunks(chunk).zip(scalars.chunks(chunk)) {
        for (point, scalar) in points.iter().zip(scalars) {
            let (base, start) = (Point::<M, K>::enter(cpu, &point.into()), tables.len());
            tables.resize(start + len, base);
            comb::tabulate(&base, &mut tables[start..]);
            parts.push(comb::odd_parts(lattice, &scalar.0));
        }
        sum += comb::comb(&parts, &tables).leave();
        tables.iter_mut().for_each(Point::wipe);
        tables.clear();
        parts.clear();
    }
    sum
}
