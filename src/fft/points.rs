//! Butterflies on points. Each needs a scalar multiplication by a public twiddle factor, whose running time does not
//! depend on the point.
//!
//! Those multiplications take nearly all the time, so each level collects them from all its blocks to fill the
//! lanes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::levels::{Butterflies, Plan, Way};
use super::{Transformed, multiples};
use crate::curves::mul::FpOf;
use crate::curves::{CurveParams, Model, Projective, Scalar};
use crate::field::Field;
use crate::field::backend::{AnyCpu, Bundle, BundleTask, Direction, InWords, Sealed};

type Fr<M> = <<M as Model>::Curve as CurveParams>::ScalarField;
type Boxed<M> = Box<dyn Butterflies<Projective<M>, Fr<M>>>;

impl<M: Model> Transformed<Fr<M>> for Projective<M> {
    fn butterflies(_: usize) -> Boxed<M> {
        struct Build<M>(PhantomData<M>);
        impl<M: Model> BundleTask<FpOf<M>> for Build<M> {
            type Output = Boxed<M>;
            fn run<K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Boxed<M> {
                Box::new(OnPoints::<K>(cpu))
            }
        }
        // Over an extension field, residues are faster than lanes. So G2 multiplies its points one by one, and each
        // multiplication chooses its own back end.
        if const { M::Field::EXTENSION_DEGREE == 1 } {
            <FpOf<M>>::on_bundle::<Build<M>>()
        } else {
            Build::<M>::run::<InWords<FpOf<M>>>(AnyCpu)
        }
    }
}

/// The butterflies on the carrier `K`, which is words for G2.
pub struct OnPoints<K: Bundle>(pub K::Cpu);

impl<K: Bundle> OnPoints<K> {
    /// Multiplies each point by its factor. Points that would leave the last register far from full are multiplied
    /// one by one, which is faster.
    fn multiply<M: Model>(&self, terms: &mut dyn Iterator<Item = (&mut Projective<M>, Fr<M>)>)
    where
        K: Bundle<Native = FpOf<M>>,
    {
        let terms = terms.filter(|(_, factor)| *factor != ff::Field::ONE);
        let (mut terms, mut taken) = (Vec::from_iter(terms), 0);
        if const { K::WIDTH > 1 && multiples::safe_bits::<M>() >= 2 * multiples::WINDOW } {
            let rest = terms.len() % K::WIDTH;
            taken = terms.len() - if rest < K::WIDTH.min(6) { rest } else { 0 };
            if taken > 0 {
                multiples::multiply::<M, K>(self.0, &mut terms[..taken]);
            }
        }
        for (point, factor) in &mut terms[taken..] {
            **point = point.mul_vartime(&Scalar(*factor));
        }
    }

    /// Runs one level: the butterflies between the two halves of each block.
    fn level<M: Model>(&self, direction: Direction, blocks: &mut [Block<M>])
    where
        K: Bundle<Native = FpOf<M>>,
    {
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

impl<M: Model, K: Bundle<Native = FpOf<M>>> Butterflies<Projective<M>, Fr<M>> for OnPoints<K> {
    /// Gives the last pass up to eight levels, so that each level fills many registers, but leaves at least one
    /// block for every task.
    fn plan(&self, log: u32, tasks: usize) -> Plan {
        Plan {
            columns: K::WIDTH,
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
