//! Many public multiples of one point.

use alloc::vec;
use alloc::vec::Vec;

use super::adder::{Adder, adder, push_point, read_point};
use super::buckets::Buckets;
use super::digits::{WIDEST, Window, shortest};
use super::slots::{Labelled, Slots};
use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
use crate::field::PrimeField;

/// Fewer scalars do not repay a table.
const FEW: usize = 8;
/// How many multiples are summed side by side.
const BLOCK: usize = 4096;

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
    if scalars.len() < FEW {
        return normalised(scalars.iter().map(|s| base.mul_vartime(s)).collect());
    }
    // A large table leaves the cache, so an entry counts twice.
    let bits = <M::Curve as CurveParams>::ScalarField::BITS as usize;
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
    let (adder, mut words) = (adder::<M>(), Vec::new());
    normalised(bases)
        .iter()
        .for_each(|base| push_point(&mut words, base));
    let table = tabulate(&*adder, words, &windows);

    let mut multiples = vec![Affine::identity(); scalars.len()];
    for (multiples, scalars) in multiples.chunks_mut(BLOCK).zip(scalars.chunks(BLOCK)) {
        let integers = Vec::from_iter(scalars.iter().map(|scalar| shortest(&scalar.0)));
        let integer = &|i: usize| (integers[i].0.as_ref(), integers[i].1);
        for (i, point, negative) in
            look_up(&*adder, &table, &windows, scalars.len(), integer).iter()
        {
            multiples[i] = read_point(point, negative);
        }
    }
    multiples
}

/// With n windows, slot (d − 1)·n + i holds d times base i, for every size d of a digit. No sign is
/// negative.
fn tabulate<'a>(adder: &'a dyn Adder, bases: Vec<u64>, windows: &[Window]) -> Slots<'a> {
    let (count, size) = (windows.len(), windows[0].size());
    let (bases, mut table) = (
        Slots::from_words(adder, bases),
        Slots::new(adder, count * size),
    );
    for i in 0..count {
        bases.get(i).into_iter().for_each(|base| table.set(i, base));
    }
    // The slots up to m·base give those up to 2m·base: a copy, and then an addition.
    for filled in (0..size.ilog2()).map(|log| count << log) {
        table.add_run(filled, 0, filled);
        for start in (filled..2 * filled).step_by(count) {
            table.add_run(start, filled - count, count);
        }
        table.flush();
    }
    table
}

/// The multiple for each of `count` signed integers, labelled by its index.
fn look_up<'a>(
    adder: &dyn Adder,
    table: &Slots,
    windows: &[Window],
    count: usize,
    integer: &dyn Fn(usize) -> (&'a [u64], bool),
) -> Labelled {
    let mut sums = Buckets::new(adder, count, count * windows.len());
    for (i, window) in windows.iter().enumerate() {
        for bucket in 0..count {
            let (integer, sign) = integer(bucket);
            let (size, negative) = window.digit(integer);
            if let Some((point, _)) = size
                .checked_sub(1)
                .and_then(|row| table.get(row * windows.len() + i))
            {
                sums.add(bucket, point, negative != sign);
            }
        }
    }
    sums.finish().take(&mut (0..count).map(|i| (i, i)))
}
