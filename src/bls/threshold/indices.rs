//! The indices of shares, as abscissas modulo r. They are public.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;

use super::lanes::quadratic;
use super::runs::{self, Run, inverses};
use crate::bls::many::at_most;
use crate::bls::{Error, MAX_SHARES};
use crate::curves::Scalar;
use crate::field::PrimeField;
use crate::pairing::Curve;

/// Collects indices or shares, unless they are too many.
pub fn limited<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Error> {
    at_most(MAX_SHARES, items).ok_or(Error::TooManyShares)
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

/// Checks that ids are different and not zero. Returns them as indices if they are all so small, and
/// otherwise no index.
pub fn of_ids<C: Curve>(ids: &[Scalar<C>]) -> Result<Vec<u64>, Error> {
    let (mut places, mut indices) = (BTreeMap::new(), Vec::new());
    for (second, id) in ids.iter().enumerate() {
        if *id == Scalar::ZERO {
            return Err(Error::ZeroIndex);
        }
        if let Some(first) = places.insert(id.to_be_bytes(), second) {
            return Err(Error::RepeatedId { first, second });
        }
        if let [low, high @ ..] = id.0.to_words().as_ref()
            && high.iter().all(|&word| word == 0)
        {
            indices.push(*low);
        }
    }
    if indices.len() < ids.len() {
        indices.clear();
    }
    Ok(indices)
}

/// The λᵢ with f(0) = Σ λᵢ·f(xᵢ) for every f of degree below the number of abscissas xᵢ:
/// λᵢ = (∏ⱼ xⱼ) / (xᵢ·∏_{j≠i} (xⱼ − xᵢ)). `indices` has them all as integers, or is empty.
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
