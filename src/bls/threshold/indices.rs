//! The indices of shares, as abscissas modulo r. They are public.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;

use super::lanes::quadratic;
use super::runs::{self, Run, inverses};
use crate::bls::{Error, MAX_SHARES};
use crate::curves::Scalar;
use crate::pairing::Curve;

/// Collects indices or shares, and stops at the first that is one too many.
pub fn limited<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Error> {
    let items = items.into_iter();
    if items.size_hint().0 <= MAX_SHARES {
        let list = Vec::from_iter(items.take(MAX_SHARES + 1));
        if list.len() <= MAX_SHARES {
            return Ok(list);
        }
    }
    Err(Error::TooManyShares)
}

/// The abscissa of a share. That of the secret is zero.
pub fn abscissa<C: Curve>(index: u64) -> Result<Scalar<C>, Error> {
    let x = Scalar::from(index);
    if x == Scalar::ZERO {
        return Err(Error::ZeroIndex);
    }
    Ok(x)
}

/// The abscissas of `threshold` or more different shares.
pub fn abscissas<C: Curve>(threshold: usize, indices: &[u64]) -> Result<Vec<Scalar<C>>, Error> {
    if threshold == 0 {
        return Err(Error::ZeroThreshold);
    }
    let (mut abscissas, mut seen) = (Vec::new(), BTreeSet::new());
    for &index in indices {
        let x = abscissa::<C>(index)?;
        if !seen.insert(x.to_be_bytes()) {
            return Err(Error::RepeatedIndex(index));
        }
        abscissas.push(x);
    }
    if indices.len() < threshold {
        return Err(Error::TooFewShares {
            needed: threshold,
            found: indices.len(),
        });
    }
    Ok(abscissas)
}

/// The λᵢ with f(0) = Σ λᵢ·f(xᵢ) for every f of degree below the number of indices, whose abscissas
/// are the xᵢ: λᵢ = (∏ⱼ xⱼ) / (xᵢ·∏_{j≠i} (xⱼ − xᵢ)).
pub fn weights_at_zero<C: Curve>(indices: &[u64], xs: &[Scalar<C>]) -> Vec<Scalar<C>> {
    // Each product of differences is a quotient: that over a run, by that over the gaps in the run.
    let in_run = Run::around(indices).and_then(|run| {
        let all = runs::differences(run.len);
        (all[0] != Scalar::ZERO).then(|| {
            let own = indices.iter().map(|&index| all[run.position(index)]);
            (
                own.collect(),
                quadratic().differences(&run.gaps(indices), xs),
            )
        })
    });
    let (products, surplus) =
        in_run.unwrap_or_else(|| (quadratic().differences(xs, xs), vec![Scalar::ONE; xs.len()]));
    let inverses = inverses(zip(xs, products).map(|(x, product)| x * product));
    let numerator: Scalar<C> = xs.iter().product();
    Vec::from_iter(zip(surplus, inverses).map(|(surplus, inverse)| numerator * surplus * inverse))
}
