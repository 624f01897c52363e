//! The arithmetic of one group on one back end, behind a trait object.
//!
//! To keep build times down, an [`Adder`] is the only part of the bucket method that is compiled for each field. The
//! rest sees a point as plain words: x and then y, in the form in which a [`Bundle`] stores them.

use alloc::boxed::Box;

use super::accumulators::{Accumulators, InLanes};
use crate::curves::Model;
use crate::curves::mul::FpOf;
use crate::field::backend::{
    Bundle, Bundled, Carrier, CpuOf, Value, ValueLayout, Values, on_bundle, power_of_two,
};

/// Batched affine addition in one group on one back end, with the sizes that suit it.
pub trait Adder: Sync {
    /// The number of words in a stored point.
    fn point_len(&self) -> usize;
    /// How many running sums fit in the cache. They share each inversion, so up to this number more are better.
    fn batch_len(&self) -> usize;
    /// The fewest running sums that a round should have. With fewer, the inversions cost more than it does to cut
    /// each sum in two.
    fn fewest_lanes(&self) -> usize;
    /// How many additions run at once.
    fn width(&self) -> usize;
    /// [`Bundle::SHIFT`], which fixes how points are stored.
    fn shift(&self) -> i32;
    /// Converts a list of points in place, from the words that users' points have to the stored form.
    fn enter(&self, list: &mut [u64]);
    /// Converts a list of points in place, from the stored form back to the words that users' points have.
    fn leave(&self, list: &mut [u64]);
    /// A new, empty list of running sums.
    fn accumulators(&self) -> Box<dyn Accumulators>;
}

/// The fastest adder for a group.
pub fn adder<M: Model>() -> Box<dyn Adder> {
    on_bundle!(M: Model, FpOf<M>, adder_on -> Box<dyn Adder>)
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
        // The budget is 512 KiB. Each register of sums has five values, of which about two thirds is ever touched.
        ((1 << 19) / (5 * size_of::<V>())).clamp(24, 1024) * V::Base::WIDTH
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

/// Converts a list of points to the stored form if `direction` is 1, and back if it is −1.
///
/// When the lanes read a user's words as they are, they see (x, y)/2^SHIFT. Undoing that would cost a product for
/// each coordinate. But the affine formulas never use the curve's constant, so they work on any isomorphic curve,
/// such as that of the points (x/2^(2k), y/2^(3k)). With k = SHIFT/2, rounded towards zero, x needs no product if
/// SHIFT is even.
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
