//! Batches of affine additions, on lanes or in words.
//!
//! This is all that the long sums compile for each field. The rest sees a point as plain words: its
//! coordinates in turn, as a [`Bundle`] stores them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::curves::mul::FpOf;
use crate::curves::point::affine_sum::third_point;
use crate::curves::{Affine, Model};
use crate::field::backend::{
    Bundle, BundleTask, Bundled, Carrier, CpuOf, Sealed, Value, ValueLayout, Values, element,
    power_of_two, words_of,
};

/// Where two points P and Q begin in a list. The result replaces P.
pub type Pair = [usize; 2];

/// Independent operations, none of which meets the identity.
#[derive(Default)]
pub struct Batch {
    /// P + Q, where the abscissas differ.
    pub sums: Vec<Pair>,
    /// P − Q, likewise.
    pub differences: Vec<Pair>,
    /// 2P, where Q has the abscissa of P.
    pub doubles: Vec<Pair>,
}

/// Runs batches on a list, each with one inversion.
pub type Worker<'a> = Box<dyn FnMut(&mut [u64], &Batch) + 'a>;

/// The arithmetic of one group on one back end.
pub trait Adder: Sync {
    /// The words of a point.
    fn point_len(&self) -> usize;
    /// How many operations hide an inversion, and still fit the cache.
    fn batch_len(&self) -> usize;
    /// [`Bundle::SHIFT`], which fixes how points are stored.
    fn shift(&self) -> i32;
    /// Turns the words of points into their stored form.
    fn enter(&self, list: &mut [u64]);
    /// Turns them back.
    fn leave(&self, list: &mut [u64]);
    fn worker(&self) -> Worker<'_>;
}

/// The fastest adder for a group.
pub fn adder<M: Model>() -> Box<dyn Adder> {
    struct Build<M>(PhantomData<M>);
    impl<M: Model> BundleTask<FpOf<M>> for Build<M> {
        type Output = Box<dyn Adder>;
        fn run<K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Box<dyn Adder> {
            adder_on::<M, K>(cpu)
        }
    }
    <FpOf<M>>::on_bundle::<Build<M>>()
}

/// The adder on the carrier `K`.
pub fn adder_on<M: Model, K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Box<dyn Adder> {
    Box::new(Over::<M::Over<K>>(cpu))
}

/// Appends the words of a point.
#[inline]
pub fn push_point<M: Model>(list: &mut Vec<u64>, point: &Affine<M>) {
    list.extend_from_slice(words_of(&point.x));
    list.extend_from_slice(words_of(&point.y));
}

/// The point with these words, or its opposite.
pub fn read_point<M: Model>(list: &[u64], negative: bool) -> Affine<M> {
    let (x, y): (M::Field, M::Field) = (element(list, 0), element(list, 1));
    let y = if negative { -y } else { y };
    Affine { x, y }
}

/// The adder for coordinates of type `V`.
struct Over<V: Bundled>(CpuOf<V>);

impl<V: Bundled> Adder for Over<V> {
    fn point_len(&self) -> usize {
        2 * V::DEGREE * V::WORDS
    }

    fn batch_len(&self) -> usize {
        128 * V::Base::WIDTH.max(4) / V::DEGREE
    }

    fn shift(&self) -> i32 {
        V::Base::SHIFT
    }

    fn enter(&self, list: &mut [u64]) {
        rescale::<V>(self.0, list, 1);
    }

    fn leave(&self, list: &mut [u64]) {
        rescale::<V>(self.0, list, -1);
    }

    fn worker(&self) -> Worker<'_> {
        let mut steps = Vec::new();
        Box::new(move |list, batch| run::<V>(self.0, list, batch, &mut steps))
    }
}

/// Enters a list of points if `direction` is 1, and leaves if it is −1.
///
/// Taken as stored, words stand for (x, y)/2^SHIFT. The formulas never use the curve's constant, so any
/// isomorphic curve will do: (x/2^2k, y/2^3k) serves, and with k = SHIFT/2 the abscissa stays as it is.
#[inline(never)]
fn rescale<V: Bundled>(cpu: CpuOf<V>, list: &mut [u64], direction: i32) {
    if const { V::Base::SHIFT != 0 } {
        let (shift, len) = (V::Base::SHIFT, 2 * V::DEGREE * V::WORDS);
        for (index, shift) in [shift % 2, shift - shift / 2 * 3].into_iter().enumerate() {
            if shift == 0 {
                continue;
            }
            let factor: Native<V> = power_of_two(direction * shift);
            let (factor, value) = (&V::Base::enter(cpu, &factor), &mut V::Base::zero(cpu));
            for points in list.chunks_mut(V::Base::WIDTH * len) {
                let last = points.len() - len;
                for i in index * V::DEGREE..(index + 1) * V::DEGREE {
                    let start = |lane: usize| last.min(lane * len) + i * V::WORDS;
                    value.load(points, start);
                    value.times(factor);
                    value.store(points, start);
                }
            }
        }
    }
}

type Native<V> = <<V as ValueLayout>::Base as Carrier>::Native;

/// The operations of one register, between the two passes of Montgomery's trick.
#[derive(Clone, Copy)]
struct Step<V> {
    /// x_P and x_Q.
    x: [V; 2],
    /// The denominator of the slope.
    run: V,
    /// The product of the denominators before it.
    before: V,
}

/// The pairs of one register, and their kind: 0 to add, 1 to subtract, 2 to double.
fn registers(batch: &Batch, width: usize) -> impl DoubleEndedIterator<Item = (usize, &[Pair])> {
    let kinds = [&batch.sums, &batch.differences, &batch.doubles]
        .into_iter()
        .enumerate();
    kinds.flat_map(move |(kind, pairs)| pairs.chunks(width).map(move |pairs| (kind, pairs)))
}

/// Where coordinate `index` of point `side` begins, for each lane. Spare lanes repeat the last pair.
#[inline(always)]
fn starts<V: Bundled>(pairs: &[Pair], side: usize, index: usize) -> impl Fn(usize) -> usize {
    let last = pairs[pairs.len() - 1];
    move |lane| pairs.get(lane).unwrap_or(&last)[side] + index * V::DEGREE * V::WORDS
}

/// The way up multiplies the denominators together. The way down takes the inverse of that apart, and
/// finishes each addition while its slope is at hand.
#[inline(never)]
fn run<V: Bundled>(cpu: CpuOf<V>, list: &mut [u64], batch: &Batch, steps: &mut Vec<Step<V>>) {
    let (width, one) = (V::Base::WIDTH, V::one(cpu));
    let count = registers(batch, width).count();
    if count == 0 {
        return;
    }
    if steps.len() <= count {
        steps.resize(
            count + 1,
            Step {
                x: [one; 2],
                run: one,
                before: one,
            },
        );
    }
    // The numerator of a slope, y_P, and the result.
    let (rise, py, sum) = (&mut { one }, &mut { one }, &mut [one; 2]);
    for (i, (kind, pairs)) in registers(batch, width).enumerate() {
        let Ok([step, next]) = steps.get_disjoint_mut([i, i + 1]) else {
            break;
        };
        for side in 0..2 {
            step.x[side].load(list, starts::<V>(pairs, side, 0));
        }
        if kind == 2 {
            py.load(list, starts::<V>(pairs, 0, 1));
            step.run.set_sum::<false>(py, py);
        } else {
            step.run.set_sum::<true>(&step.x[0], &step.x[1]);
        }
        next.before.set_product(&step.before, &step.run);
    }
    let inverse = &mut steps[count].before.invert_or_zero();
    for (step, (kind, pairs)) in steps[..count]
        .iter()
        .rev()
        .zip(registers(batch, width).rev())
    {
        let [px, qx] = &step.x;
        py.load(list, starts::<V>(pairs, 0, 1));
        if kind == 2 {
            sum[0].set_square(px);
            rise.set_sum::<false>(&sum[0], &sum[0]);
            rise.add_term::<false>(&sum[0]);
        } else {
            sum[0].load(list, starts::<V>(pairs, 1, 1));
            match kind {
                0 => rise.set_sum::<true>(py, &sum[0]),
                _ => rise.set_sum::<false>(py, &sum[0]),
            }
        }
        sum[0].set_product(inverse, &step.before);
        inverse.times(&step.run);
        rise.times(&sum[0]);
        third_point(sum, rise, [px, py], qx);
        for (index, coordinate) in sum.iter().enumerate() {
            coordinate.store(list, starts::<V>(pairs, 0, index));
        }
    }
}
