//! Butterflies on scalars: in words, or by the fused passes of the lanes.

use alloc::boxed::Box;
use alloc::vec;

use ff::Field as _;

use super::Transformed;
use super::levels::{Butterflies, Plan, Way};
use crate::curves::{CurveParams, Scalar};
use crate::field::backend::{Bundled, Direction, Elements, Passes, Sealed, Slices};
use crate::slices::words::OnWords;

type Fr<C> = <C as CurveParams>::ScalarField;

/// The shortest transform that runs on lanes. The widest registers have eight lanes, so a pass needs eight columns,
/// and the last pass eight blocks.
const FEWEST_ON_LANES: usize = 64;

impl<C: CurveParams> Transformed<Fr<C>> for Scalar<C> {
    fn butterflies(len: usize) -> Box<dyn Butterflies<Self, Fr<C>>> {
        let lanes = (len >= FEWEST_ON_LANES).then(<Fr<C>>::passes_on_lanes);
        match lanes.flatten() {
            Some(passes) => Box::new(OnLanes(passes)),
            None => Box::new(OnWords),
        }
    }
}

/// Runs the butterflies between the two halves of a block. For the twiddle factor t, which is 1 if `factor` is
/// `None`, a pair (a, b) becomes (a + t·b, a − t·b) going forward, and (a + b, t·(a − b)) in the inverse.
#[inline(always)]
fn halves<C: CurveParams>(
    direction: Direction,
    low: &mut [Scalar<C>],
    high: &mut [Scalar<C>],
    factor: Option<&Fr<C>>,
) {
    let mut spare = <Fr<C>>::ZERO;
    let spare = spare.raw_mut();
    for (a, b) in low.iter_mut().zip(high) {
        let (a, b) = (a.0.raw_mut(), b.0.raw_mut());
        match (direction, factor) {
            (Direction::Inverse, Some(factor)) => {
                spare.set_sum::<true>(a, b);
                a.add_term::<false>(b);
                b.set_product(spare, factor.raw());
                continue;
            }
            (Direction::Forward, Some(factor)) => spare.set_product(b, factor.raw()),
            (_, None) => *spare = *b,
        }
        b.set_sum::<true>(a, spare);
        a.add_term::<false>(spare);
    }
}

impl<C: CurveParams> Butterflies<Scalar<C>, Fr<C>> for OnWords {
    /// On words, products take far longer than loads, so nothing is gained by more than one level in a pass.
    fn plan(&self, log: u32, _: usize) -> Plan {
        Plan {
            columns: 1,
            blocks: 1,
            levels: 1,
            last_levels: log.min(8),
            shift: 0,
            is_worth_threads: log >= 10,
        }
    }

    fn columns(
        &self,
        rows: &mut [&mut [Scalar<C>]],
        block: usize,
        way: Way<Fr<C>>,
        scale: Option<&Fr<C>>,
    ) {
        let (low, high) = rows.split_at_mut(1);
        let factor = (block != 0).then(|| way.factor(block));
        halves(way.direction, low[0], high[0], factor.as_ref());
        if let Some(scale) = scale {
            (rows.iter_mut()).for_each(|row| Slices::scale(self, row, scale));
        }
    }

    fn blocks(&self, values: &mut [Scalar<C>], len: usize, first: usize, way: Way<Fr<C>>) {
        for level in way.direction.levels(len.ilog2()) {
            let (first, len) = (first << level, len >> level);
            let factors = way.twiddles.each(first, values.len() >> len.ilog2());
            for (i, factor) in factors.enumerate() {
                let (low, high) = values[i * len..][..len].split_at_mut(len / 2);
                halves(
                    way.direction,
                    low,
                    high,
                    (first + i != 0).then_some(&factor),
                );
            }
        }
    }

    fn scale(&self, values: &mut [Scalar<C>], first: Fr<C>, ratio: Fr<C>) {
        if ratio == <Fr<C>>::ONE {
            // A list too short for a transform on lanes may still be scaled there.
            crate::slices::scale(values, Scalar(first));
        } else {
            self.scale_by_powers(values, &first, &ratio);
        }
    }
}

/// The butterflies on lanes, for at least [`FEWEST_ON_LANES`] values.
pub struct OnLanes<C: CurveParams>(pub Box<dyn Passes<Scalar<C>>>);

impl<C: CurveParams> Butterflies<Scalar<C>, Fr<C>> for OnLanes<C> {
    /// Plans as few passes as the cache allows, and at least two, each of three levels or more. The last pass takes
    /// the most, as its values are adjacent in memory.
    fn plan(&self, log: u32, _: usize) -> Plan {
        const LEVELS: u32 = 8;
        Plan {
            columns: self.0.width(),
            blocks: self.0.width(),
            levels: LEVELS,
            last_levels: log.saturating_sub(4).clamp(3, LEVELS),
            shift: self.0.shift(),
            is_worth_threads: log >= 13,
        }
    }

    fn columns(
        &self,
        rows: &mut [&mut [Scalar<C>]],
        block: usize,
        way: Way<Fr<C>>,
        scale: Option<&Fr<C>>,
    ) {
        let mut factors = vec![<Fr<C>>::ZERO];
        factors.reserve(rows.len() - 1);
        for level in 0..rows.len().ilog2() {
            factors.extend(way.twiddles.each(block << level, 1 << level));
        }
        (self.0).columns(way.direction, rows, &factors, block == 0, scale);
    }

    fn blocks(&self, values: &mut [Scalar<C>], len: usize, first: usize, way: Way<Fr<C>>) {
        let factors = |first, len| way.twiddles.run(first, len);
        self.0.blocks(way.direction, values, len, first, &factors);
    }

    fn scale(&self, values: &mut [Scalar<C>], first: Fr<C>, ratio: Fr<C>) {
        self.0.scale(values, &first, &ratio);
    }
}
