//! Sums of points with no scalars.

use alloc::vec::Vec;

use super::adder::{Adder, adder, push_point, read_point};
use super::slots::{Labelled, Slots};
use crate::curves::{Affine, Model, Projective};

/// How many points are added up together: enough to hide the last inversions, and few for the cache.
const BLOCK: usize = 4096;
/// So few points are added one by one: a level's inversion would cost more than it saves.
const FEW: usize = 20;

/// The sum of any number of points of the curve, in a time that depends on them.
#[inline(never)]
pub fn sum<M: Model>(points: &mut dyn Iterator<Item = &Affine<M>>) -> Projective<M> {
    let (adder, mut sum) = (adder::<M>(), Projective::identity());
    loop {
        let expected = points.size_hint().0.min(BLOCK);
        let mut words = Vec::with_capacity(expected * adder.point_len());
        for point in points.take(BLOCK) {
            if point.is_undefined_vartime() {
                return Projective::UNDEFINED;
            }
            push_point(&mut words, point);
        }
        if words.len() <= 2 * FEW * adder.point_len() {
            let points = words.chunks(adder.point_len());
            return points.fold(sum, |sum, point| {
                sum.add_any_vartime(&read_point(point, false))
            });
        }
        for (_, point, negative) in halved(&*adder, words).iter() {
            sum = sum.add_any_vartime(&read_point(point, negative));
        }
    }
}

/// At most [`FEW`] points with the same sum as these.
fn halved(adder: &dyn Adder, words: Vec<u64>) -> Labelled {
    let mut count = words.len() / adder.point_len();
    let mut slots = Slots::from_words(adder, words);
    while count > FEW {
        slots.add_run(0, count.div_ceil(2), count / 2);
        slots.flush();
        count = count.div_ceil(2);
    }
    slots.take(&mut (0..count).map(|slot| (slot, 0)))
}
