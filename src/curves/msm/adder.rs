//! The arithmetic of one group on one back end, behind a trait object.
//!
//! An [`Adder`] is all that the long sums compile for each field. The rest sees a point as plain words: its
//! coordinates in turn, as a [`Bundle`] stores them.

use alloc::boxed::Box;
use core::marker::PhantomData;

use super::accumulators::{Accumulators, InLanes};
use crate::curves::Model;
use crate::curves::mul::FpOf;
use crate::field::backend::{
    Bundle, BundleTask, Bundled, Carrier, CpuOf, Sealed, Value, ValueLayout, Values, power_of_two,
};

pub trait Adder: Sync {
    /// The words of a point.
    fn point_len(&self) -> usize;
    /// How many accumulators fit the cache. They share each inversion, so more are better until then.
    fn batch_len(&self) -> usize;
    /// With fewer accumulators than this, a round's inversion costs more than cutting its sums in two.
    fn fewest_lanes(&self) -> usize;
    /// How many additions run at once.
    fn width(&self) -> usize;
    /// [`Bundle::SHIFT`], which fixes how points are stored.
    fn shift(&self) -> i32;
    /// Turns the words of points into their stored form.
    fn enter(&self, list: &mut [u64]);
    /// Turns them back.
    fn leave(&self, list: &mut [u64]);
    fn accumulators(&self) -> Box<dyn Accumulators>;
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

/// The adder for coordinates of type `V`.
struct Over<V: Bundled>(CpuOf<V>);

impl<V: Bundled> Adder for Over<V> {
    fn point_len(&self) -> usize {
        2 * V::DEGREE * V::WORDS
    }

    fn batch_len(&self) -> usize {
        // A register of them has five values, of which about two thirds is ever touched.
        ((1 << 20) / (5 * size_of::<V>())).clamp(24, 1024) * V::Base::WIDTH
    }

    fn fewest_lanes(&self) -> usize {
        40 * V::Base::WIDTH / V::DEGREE
    }

    fn width(&self) -> usize {
        V::Base::WIDTH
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

    fn accumulators(&self) -> Box<dyn Accumulators> {
        Box::new(InLanes::<V>::new(self.0))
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
