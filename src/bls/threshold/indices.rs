//! Validates the indices of shares, and computes their Lagrange coefficients.
//!
//! A share's *abscissa* is its index modulo r: the point at which the polynomial is evaluated. Indices are
//! public.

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

/// The abscissa of the share with this index. Zero is refused, because the value there is the secret.
pub fn abscissa<C: Curve>(index: u64) -> Result<Scalar<C>, Error> {
    let x = Scalar::from(index);
    if x == Scalar::ZERO {
        return Err(Error::ZeroIndex);
    }
    Ok(x)
}

/// The abscissas of these indices, after checking that they are non-zero, distinct, and at least `threshold` in
/// number.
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

/// Checks that the ids of shares are distinct and not zero. If all of them fit in a `u64` it returns them as
/// integers, for the fast path of `weights_at_zero`. Otherwise it returns an empty list.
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

/// The Lagrange coefficients for interpolating at zero: the λᵢ with f(0) = Σ λᵢ·f(xᵢ), for every polynomial f of
/// degree below the number of abscissas xᵢ.
///
/// ```text
/// λᵢ = (∏ⱼ xⱼ) / (xᵢ·∏_{j≠i} (xⱼ − xᵢ))
/// ```
///
/// `indices` must hold all the abscissas as integers, which allows a faster method, or else be empty.
pub fn weights_at_zero<C: Curve>(indices: &[u64], xs: &[Scalar<C>]) -> Vec<Scalar<C>> {
    // If the indices fill most of a run of consecutive integers, each product of differences is a quotient: the
    // product over the whole run, which comes from factorials, divided by the product over the run's gaps.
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
