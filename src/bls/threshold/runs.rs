//! Runs of consecutive abscissas, on which the products of Lagrange's formula are factorials.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use crate::curves::Scalar;
use crate::field::backend::Elements;
use crate::field::invert_all;
use crate::pairing::Curve;

/// The `len` integers from `first` on.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: u64,
    pub len: usize,
}

impl Run {
    /// The shortest run that holds these different indices, if they fill at least half of it.
    pub fn around(indices: &[u64]) -> Option<Self> {
        let (&first, &last) = (indices.iter().min()?, indices.iter().max()?);
        (last - first < 2 * indices.len() as u64).then(|| Self {
            first,
            len: (last - first) as usize + 1,
        })
    }

    /// Where an index of the run stands in it.
    pub fn position(&self, index: u64) -> usize {
        (index - self.first) as usize
    }

    /// The abscissas of the run that are not among these indices of it.
    pub fn gaps<C: Curve>(&self, indices: &[u64]) -> Vec<Scalar<C>> {
        let mut is_gap = vec![true; self.len];
        for &index in indices {
            is_gap[self.position(index)] = false;
        }
        let gaps = count_from(self.first).zip(is_gap);
        gaps.filter_map(|(x, is_gap)| is_gap.then_some(x)).collect()
    }
}

/// The scalars `first`, `first` + 1, and so on.
pub fn count_from<C: Curve>(first: u64) -> impl Iterator<Item = Scalar<C>> {
    successors(Some(Scalar::from(first)), |x| Some(x + Scalar::ONE))
}

/// For each i below `len`, the product of j − i over the other j below `len`: (−1)ⁱ·i!·(len − 1 − i)!.
/// The first is zero if `len` exceeds r, and otherwise none is.
pub fn differences<C: Curve>(len: usize) -> Vec<Scalar<C>> {
    let mut factorials = vec![Scalar::ONE; len];
    for (i, x) in (1..len).zip(count_from(1)) {
        factorials[i] = factorials[i - 1] * x;
    }
    let product = |i: usize| factorials[i] * factorials[len - 1 - i];
    Vec::from_iter((0..len).map(|i| if i % 2 == 0 { product(i) } else { -product(i) }))
}

/// The inverses of public scalars, none of which is zero.
pub fn inverses<C: Curve>(values: impl IntoIterator<Item = Scalar<C>>) -> Vec<Scalar<C>> {
    let mut slots = Vec::from_iter(values.into_iter().map(|value| [value.0; 2]));
    invert_all(&mut slots, |[value, inverse]| {
        (value.raw(), inverse.raw_mut())
    });
    slots.iter().map(|slot| Scalar(slot[1])).collect()
}
