//! Short MSMs, by Straus's method. The endomorphism splits each scalar into short parts, and all the parts share one
//! chain of doublings.

use alloc::vec;
use alloc::vec::Vec;

use crate::curves::mul::{FpOf, Point, ResiduesOf, TABLE, wnaf};
use crate::curves::{Affine, Model, Projective, Scalar};
use crate::field::PrimeField;
use crate::field::backend::{Carrier, on_backend};

/// Σ `points[i] * scalars[i]`, for lists of one length.
#[inline(never)]
pub fn sum_of_multiples<M: Model>(
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) -> Projective<M> {
    let lattice = &M::GROUP.lattice;
    let (mut terms, mut digits) = (Vec::new(), Vec::new());
    let mut row = vec![0; lattice.dimension * lattice.bits];
    for (point, scalar) in points.iter().zip(scalars) {
        if *scalar != Scalar::ZERO {
            let parts = lattice.split(scalar.0.to_words().as_ref());
            let used = wnaf::recode_parts_vartime(&parts, entries::<M>(), &mut row, lattice.bits);
            digits.extend_from_slice(&row[..used * lattice.bits]);
            terms.push((point, used));
        }
    }
    if terms.is_empty() {
        return Projective::identity();
    }
    on_backend!(ResiduesOf<M>, straus_on::<M>(&terms, &digits))
}

/// How many odd multiples of a point are tabulated for each part. Short parts repay only a smaller table.
fn entries<M: Model>() -> usize {
    if M::GROUP.lattice.bits >= 96 {
        TABLE
    } else {
        TABLE / 2
    }
}

/// Runs Straus's method on the carrier `K`. Each term is a point and the number of parts of its scalar. `digits`
/// holds the digits of all those parts, one part after another.
#[inline(never)]
fn straus_on<M: Model, K: Carrier<Native = FpOf<M>>>(
    cpu: K::Cpu,
    terms: &[(&Affine<M>, usize)],
    digits: &[i8],
) -> Projective<M> {
    let (entries, len) = (entries::<M>(), M::GROUP.lattice.bits);
    let mut tables = Vec::with_capacity(digits.len() / len * entries);
    for &(point, parts) in terms {
        let (point, start) = (Point::<M, K>::enter(cpu, &point.into()), tables.len());
        tables.resize(start + parts * entries, point);
        let needed = wnaf::entries(&digits[start / entries * len..][..parts * len]);
        wnaf::tabulate(&point, &mut tables[start..], entries, needed);
    }
    wnaf::straus_vartime(&tables, entries, digits, len).leave()
}
