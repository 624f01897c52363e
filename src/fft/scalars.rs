//! Butterflies on scalars. The transform is linear, so their words pass for stored elements.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;

use ff::Field as _;

use super::Transformed;
use super::levels::{Butterflies, descend};
use super::twiddles::Twiddles;
use crate::curves::{CurveParams, Scalar};
use crate::field::backend::{
    Bundle, BundleTask, Bundled, MOST_LANES, Sealed, Values, power_of_two, words_of,
};

type Boxed<C> = Box<dyn Butterflies<Scalar<C>, <C as CurveParams>::ScalarField>>;

impl<C: CurveParams> Transformed<C::ScalarField> for Scalar<C> {
    fn butterflies() -> Boxed<C> {
        struct Build<C>(PhantomData<C>);
        impl<C: CurveParams> BundleTask<C::ScalarField> for Build<C> {
            type Output = Boxed<C>;
            fn run<K: Bundle<Native = C::ScalarField>>(cpu: K::Cpu) -> Boxed<C> {
                Box::new(OnScalars::<K>(cpu))
            }
        }
        <C::ScalarField>::on_bundle::<Build<C>>()
    }
}

/// The butterflies on the carrier `K`.
pub struct OnScalars<K: Bundle>(pub K::Cpu);

#[inline(always)]
fn butterfly<K: Bundle>(a: &mut K, b: &mut K, factor: Option<&K>, product: &mut K) {
    match factor {
        Some(factor) => product.set_product(b, factor),
        None => *product = *b,
    }
    b.set_sum::<true>(a, product);
    a.add_term::<false>(product);
}

impl<C: CurveParams, K: Bundle<Native = C::ScalarField>> Butterflies<Scalar<C>, K::Native>
    for OnScalars<K>
{
    fn width(&self) -> usize {
        K::WIDTH
    }

    fn levels(&self) -> u32 {
        7
    }

    fn shift(&self) -> i32 {
        K::SHIFT
    }

    fn columns(&self, rows: &mut [&mut [Scalar<C>]], block: usize, twiddles: &Twiddles<K::Native>) {
        // The factors of level l begin at 2^l. Their first slot is spare, and holds products.
        let mut slots = vec![K::zero(self.0); 2 * rows.len()];
        let (column, factors) = slots.split_at_mut(rows.len());
        for len in (0..rows.len().ilog2()).map(|level| 1 << level) {
            for (slot, factor) in factors[len..]
                .iter_mut()
                .zip(&*twiddles.run(block * len, len))
            {
                slot.broadcast(words_of(factor));
            }
        }
        let (product, factors) = factors.split_at_mut(1);
        for start in (0..rows[0].len()).step_by(K::WIDTH) {
            for (value, row) in column.iter_mut().zip(&*rows) {
                let run = &row[start..][..K::WIDTH];
                value.gather(|lane| words_of(&run[lane].0));
            }
            descend(column, |a, b, level, i| {
                let factor = (block + i != 0).then(|| &factors[(1 << level) + i - 1]);
                butterfly(a, b, factor, &mut product[0]);
            });
            for (value, row) in column.iter().zip(rows.iter_mut()) {
                let run = &mut row[start..][..K::WIDTH];
                value.scatter(|lane, stored| run[lane].0 = *stored);
            }
        }
        // The values may be secret. So may the unused registers of a factor, which hold what the stack held.
        slots.iter_mut().for_each(Values::wipe);
    }

    fn blocks(
        &self,
        values: &mut [Scalar<C>],
        len: usize,
        first: usize,
        twiddles: &Twiddles<K::Native>,
    ) {
        if const { K::WIDTH == 1 } {
            return;
        }
        let (count, mut slots) = (values.len() / len, vec![K::zero(self.0); len + 2]);
        let factors = (0..len.ilog2()).map(|level| twiddles.run(first << level, count << level));
        let factors = Vec::from_iter(factors);
        let ([factor, product], column) = slots.split_first_chunk_mut().expect("two spare slots");
        for start in (0..count).step_by(K::WIDTH) {
            // Spare lanes repeat the last block.
            let block = |lane: usize| (start + lane).min(count - 1);
            for (j, value) in column.iter_mut().enumerate() {
                value.gather(|lane| words_of(&values[block(lane) * len + j].0));
            }
            let mut loaded = None;
            descend(column, |a, b, level, i| {
                if loaded.replace((level, i)) != Some((level, i)) {
                    factor.gather(|lane| words_of(&factors[level][(block(lane) << level) + i]));
                }
                butterfly(a, b, Some(factor), product);
            });
            for (j, value) in column.iter().enumerate() {
                value.scatter(|lane, stored| values[block(lane) * len + j].0 = *stored);
            }
        }
        slots.iter_mut().for_each(Values::wipe);
    }

    fn scale(&self, values: &mut [Scalar<C>], first: K::Native, ratio: K::Native) {
        let mut powers = [first * power_of_two::<K::Native>(K::SHIFT); MOST_LANES];
        for lane in 1..K::WIDTH {
            powers[lane] = powers[lane - 1] * ratio;
        }
        let step = (ratio != ff::Field::ONE).then(|| ratio.pow_vartime([K::WIDTH as u64]));
        let step = step.map(|step| K::enter(self.0, &step));
        let [factor, value] = &mut [K::zero(self.0); 2];
        factor.gather(|lane| words_of(&powers[lane]));
        for run in values.chunks_mut(K::WIDTH) {
            // Spare lanes repeat the last value, and are dropped.
            value.gather(|lane| words_of(&run[lane.min(run.len() - 1)].0));
            value.times(factor);
            value.scatter(|lane, stored| {
                if let Some(value) = run.get_mut(lane) {
                    value.0 = *stored;
                }
            });
            if let Some(step) = &step {
                factor.times(step);
            }
        }
    }
}
