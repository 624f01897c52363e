//! Runs of consecutive integers. If the indices of shares form a run, the products in Lagrange's formula are
//! factorials, which are cheap to compute.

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
    /// The shortest run that contains these distinct indices, or `None` if they fill less than half of it.
    pub fn around(indices: &[u64]) -> Option<Self> {
        let (&first, &last) = (indices.iter().min()?, indices.iter().max()?);
        (last - first < 2 * indices.len() as u64).then(|| Self {
            first,
            len: (last - first) as usize + 1,
        })
    }

    /// The position of `index` within the run, counted from zero.
    pub fn position(&self, index: u64) -> usize {
        (index - self.first) as usize
    }

    /// The members of the run that are missing from `indices`, as scalars. Every index must lie in the run.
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

/// The denominators of Lagrange's formula on a run. Entry i is the product of j − i over all j ≠ i below `len`,
/// which is (−1)ⁱ·i!·(len − 1 − i)!. If `len` exceeds r the first entry is zero, and otherwise no entry is.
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
