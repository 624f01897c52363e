//! Butterflies on points. Each takes a multiple by a public factor, in constant time for the point.
//!
//! Those multiples take nearly all the time, so a level makes as many of them at once as it can.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use zeroize::Zeroize;

use super::Transformed;
use super::levels::{Butterflies, Plan, Way};
use crate::curves::msm::each;
use crate::curves::mul::FpOf;
use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
use crate::field::Field;
use crate::field::backend::{Bundle, BundleTask, Direction, Sealed};

type Fr<M> = <<M as Model>::Curve as CurveParams>::ScalarField;

/// The most points that are multiplied at once.
const BATCH: usize = 512;

/// The butterflies on points, where the base field has so many lanes.
struct OnPoints {
    width: usize,
}

impl<M: Model> Transformed<Fr<M>> for Projective<M> {
    fn butterflies(_: usize) -> Box<dyn Butterflies<Self, Fr<M>>> {
        struct Width;
        impl<F> BundleTask<F> for Width {
            type Output = usize;
            fn run<K: Bundle<Native = F>>(_: K::Cpu) -> usize {
                K::WIDTH
            }
        }
        let width = <FpOf<M>>::on_bundle::<Width>();
        Box::new(OnPoints { width })
    }
}

impl OnPoints {
    /// Multiplies each point by its factor: on the lanes if they gain, and otherwise one by one.
    fn multiply<M: Model>(&self, terms: &mut dyn Iterator<Item = (&mut Projective<M>, Fr<M>)>) {
        let fewest = match M::Field::EXTENSION_DEGREE {
            1 if self.width > 1 => self.width * 3 / 4,
            2 if self.width == 8 => 16 * self.width,
            _ => usize::MAX,
        };
        loop {
            let batch = (&mut *terms).take(BATCH);
            let (mut points, factors): (Vec<_>, Vec<_>) =
                batch.map(|(point, factor)| (point, Scalar(factor))).unzip();
            if points.len() >= fewest {
                on_lanes(&mut points, &factors);
            } else {
                for (point, factor) in points.iter_mut().zip(&factors) {
                    **point = point.mul_vartime(factor);
                }
            }
            if points.len() < BATCH {
                return;
            }
        }
    }

    /// The butterflies between the halves of some blocks. A block without a factor has the factor 1.
    fn level<M: Model>(&self, direction: Direction, blocks: &mut [Block<M>]) {
        if direction == Direction::Inverse {
            blocks.iter_mut().for_each(Block::add_and_subtract);
        }
        self.multiply(&mut blocks.iter_mut().flat_map(|block| {
            let factors = block.factor.into_iter().cycle();
            block.high.iter_mut().zip(factors)
        }));
        if direction == Direction::Forward {
            blocks.iter_mut().for_each(Block::add_and_subtract);
        }
    }
}

/// The points may be secret, so their copies are wiped.
fn on_lanes<M: Model>(points: &mut [&mut Projective<M>], factors: &[Scalar<M::Curve>]) {
    let mut copies = Vec::from_iter(points.iter().map(|point| **point));
    let mut affine = vec![Affine::identity(); points.len()];
    Projective::batch_normalize_into(&copies, &mut affine);
    let mut multiples = each::multiples(&affine, factors);
    for (point, multiple) in points.iter_mut().zip(&multiples) {
        **point = multiple.into();
    }
    copies.iter_mut().zeroize();
    affine.iter_mut().zeroize();
    multiples.iter_mut().zeroize();
}

/// The halves of a block, or the same columns of each.
struct Block<'a, M: Model> {
    low: &'a mut [Projective<M>],
    high: &'a mut [Projective<M>],
    factor: Option<Fr<M>>,
}

impl<M: Model> Block<'_, M> {
    fn add_and_subtract(&mut self) {
        for (a, b) in self.low.iter_mut().zip(&mut *self.high) {
            (*a, *b) = (*a + *b, *a - *b);
        }
    }
}

impl<M: Model> Butterflies<Projective<M>, Fr<M>> for OnPoints {
    /// The last pass is long enough to fill a batch, if that leaves a block for every task.
    fn plan(&self, log: u32, tasks: usize) -> Plan {
        Plan {
            columns: self.width,
            blocks: 1,
            levels: 1,
            last_levels: log.saturating_sub(tasks.ilog2()).min(BATCH.ilog2() + 1),
            shift: 0,
            is_worth_threads: true,
        }
    }

    fn columns(
        &self,
        rows: &mut [&mut [Projective<M>]],
        block: usize,
        way: Way<Fr<M>>,
        scale: Option<&Fr<M>>,
    ) {
        let ((low, high), factor) = (rows.split_at_mut(1), way.factor(block));
        let (low, high) = (&mut *low[0], &mut *high[0]);
        self.level(way.direction, &mut [Block { low, high, factor }]);
        if let Some(&scale) = scale {
            let points = rows.iter_mut().flat_map(|row| row.iter_mut());
            self.multiply(&mut points.map(|point| (point, scale)));
        }
    }

    fn blocks(&self, values: &mut [Projective<M>], len: usize, first: usize, way: Way<Fr<M>>) {
        for level in way.direction.levels(len.ilog2()) {
            let blocks = values.chunks_mut(len >> level).zip(first << level..);
            let blocks = blocks.map(|(values, block)| {
                let ((low, high), factor) =
                    (values.split_at_mut(values.len() / 2), way.factor(block));
                Block { low, high, factor }
            });
            self.level(way.direction, &mut Vec::from_iter(blocks));
        }
    }

    fn scale(&self, values: &mut [Projective<M>], first: Fr<M>, ratio: Fr<M>) {
        let factors = core::iter::successors(Some(first), |&factor| Some(factor * ratio));
        self.multiply(&mut values.iter_mut().zip(factors));
    }
}
