//! The indices of shares, as abscissas modulo r. They are public.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::bls::{Error, MAX_SHARES};
use crate::curves::Scalar;
use crate::field::backend::Elements;
use crate::field::invert_all;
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

/// The λᵢ with f(0) = Σ λᵢ·f(xᵢ) for every f of degree below the number of abscissas:
/// λᵢ = (∏ⱼ xⱼ) / (xᵢ·∏_{j≠i} (xⱼ − xᵢ)).
pub fn weights_at_zero<C: Curve>(abscissas: &[Scalar<C>]) -> Vec<Scalar<C>> {
    let denominator = |(i, x): (usize, &Scalar<C>)| {
        let others = abscissas[..i].iter().chain(&abscissas[i + 1..]);
        [others.fold(*x, |product, other| product * (other - x)).0; 2]
    };
    let mut slots = Vec::from_iter(abscissas.iter().enumerate().map(denominator));
    invert_all(&mut slots, |[value, inverse]| {
        (value.raw(), inverse.raw_mut())
    });
    let numerator: Scalar<C> = abscissas.iter().product();
    Vec::from_iter(slots.iter().map(|slot| numerator * Scalar(slot[1])))
}
