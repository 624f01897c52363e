//! Butterflies on points. Each needs a scalar multiplication by a public twiddle factor, whose running time does not
//! depend on the point.
//!
//! Those multiplications take nearly all the time, so each level collects them from all its blocks to fill the
//! lanes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::Transformed;
use super::levels::{Butterflies, Plan, Way};
use crate::curves::msm::each::{Kernel, block_len, kernel, kernel_on};
use crate::curves::mul::FpOf;
use crate::curves::{CurveParams, Model, Projective, Scalar};
use crate::field::Field;
use crate::field::backend::{AnyCpu, Direction, InWords};

type Fr<M> = <<M as Model>::Curve as CurveParams>::ScalarField;

impl<M: Model> Transformed<Fr<M>> for Projective<M> {
    fn butterflies(_: usize) -> Box<dyn Butterflies<Self, Fr<M>>> {
        // In G2, single multiplications gain more from a public factor than a list gains from lanes. Each of them
        // chooses its own back end.
        if const { M::Field::EXTENSION_DEGREE == 1 } {
            Box::new(OnPoints(kernel()))
        } else {
            Box::new(OnPoints(kernel_on::<M, InWords<FpOf<M>>>(AnyCpu)))
        }
    }
}

/// The butterflies, with the kernel that multiplies their points.
pub struct OnPoints<M: Model>(pub Kernel<M>);

impl<M: Model> OnPoints<M> {
    /// Multiplies each point by its factor.
    fn multiply(&self, terms: &mut dyn Iterator<Item = (&mut Projective<M>, Fr<M>)>) {
        let mut terms = Vec::from_iter(terms.filter(|(_, factor)| *factor != ff::Field::ONE));
        let len = block_len(terms.len());
        for terms in terms.chunks_mut(len) {
            let mut points = Zeroizing::new(Vec::from_iter(terms.iter().map(|term| *term.0)));
            let factors = Vec::from_iter(terms.iter().map(|term| Scalar(term.1)));
            (self.0).multiply(&mut points, &factors, Projective::mul_vartime);
            for ((point, _), multiple) in terms.iter_mut().zip(points.iter()) {
                **point = *multiple;
            }
        }
    }

    /// Runs one level: the butterflies between the two halves of each block.
    fn level(&self, direction: Direction, blocks: &mut [Block<M>]) {
        if direction == Direction::Inverse {
            blocks.iter_mut().for_each(Block::add_and_subtract);
        }
        self.multiply(&mut blocks.iter_mut().flat_map(|block| {
            let factors = core::iter::repeat(block.factor);
            block.high.iter_mut().zip(factors)
        }));
        if direction == Direction::Forward {
            blocks.iter_mut().for_each(Block::add_and_subtract);
        }
    }
}

/// The two halves of a block, or the same range of columns from each half.
struct Block<'a, M: Model> {
    low: &'a mut [Projective<M>],
    high: &'a mut [Projective<M>],
    /// The twiddle factor. It must not become an `Option`: the unused bytes of a `None` could copy secrets from the
    /// stack to the heap.
    factor: Fr<M>,
}

impl<M: Model> Block<'_, M> {
    fn add_and_subtract(&mut self) {
        for (a, b) in self.low.iter_mut().zip(&mut *self.high) {
            (*a, *b) = (*a + *b, *a - *b);
        }
    }
}

impl<M: Model> Butterflies<Projective<M>, Fr<M>> for OnPoints<M> {
    /// Gives the last pass up to eight levels, so that each level fills many registers, but leaves at least one
    /// block for every task.
    fn plan(&self, log: u32, tasks: usize) -> Plan {
        Plan {
            columns: self.0.width,
            blocks: 1,
            levels: 1,
            last_levels: log.saturating_sub(tasks.ilog2()).min(8),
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
