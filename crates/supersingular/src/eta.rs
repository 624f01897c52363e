//! What the η_T pairings on elliptic curves share: a Miller loop that splits.

use std::ops::Range;

use super::{EllipticCurve, Error, FiniteField, Point, SymmetricPairing};

/// The two halves of η_T. It cannot be named outside the crate, which seals [`Eta`].
pub trait Loop: EllipticCurve {
    /// (m + 1)/2.
    const LENGTH: usize;
    /// The time to skip a step (two roots and two powers), as a share of the time to take it,
    /// raised a little for the time that a thread needs to wake.
    const SKIP_COST: f64;

    /// The product of the factors of `steps`, which is never zero.
    fn factors(p: &[Self::Fq; 2], q: &[Self::Fq; 2], steps: Range<usize>) -> Self::Target;

    /// f^((qᵏ − 1)/N), or `None` for zero.
    fn power(f: &Self::Target) -> Option<Self::Target>;
}

/// An η_T pairing on an elliptic curve, in its parts. Sealed.
///
/// The Miller loop takes roots of P where the usual one squares (or cubes) its accumulator, so its
/// factors are independent, and any range of them can be computed alone.
pub trait Eta: Loop {
    /// The number of steps in the Miller loop, (m + 1)/2.
    const STEPS: usize = Self::LENGTH;

    /// The product of the Miller loop's factors over `steps`. It is 1 if an input is the identity.
    ///
    /// # Errors
    /// [`Error::BadSteps`] if the range is reversed or ends beyond [`Self::STEPS`].
    fn miller(
        p: &Point<Self>,
        q: &Point<Self>,
        steps: Range<usize>,
    ) -> Result<Self::Target, Error> {
        if steps.start > steps.end || steps.end > Self::STEPS {
            return Err(Error::BadSteps);
        }
        Ok(part(p, q, steps))
    }

    /// Turns the product over all steps into the pairing.
    ///
    /// # Errors
    /// [`Error::ZeroMillerValue`].
    fn final_power(f: &Self::Target) -> Result<Self::Target, Error> {
        Self::power(f).ok_or(Error::ZeroMillerValue)
    }

    /// [`SymmetricPairing::pairing`], with one range of the loop for each thread of the current
    /// rayon pool (Aranha, López and Hankerson, CT-RSA 2010).
    #[cfg(feature = "parallel")]
    fn pairing_parallel(p: &Point<Self>, q: &Point<Self>) -> Self::Target {
        // A worker skips to `lo` and works until `hi`. All finish together if
        // lo·s + hi − lo is the same for each, so that the cuts follow 1 − (1 − s)ⁱ.
        let workers = rayon::current_num_threads().min(Self::STEPS);
        let reach = |i: usize| 1.0 - (1.0 - Self::SKIP_COST).powi(i as i32);
        let cut = |i: usize| match i {
            _ if i == workers => Self::STEPS,
            _ => (Self::STEPS as f64 * reach(i) / reach(workers)) as usize,
        };
        let parts = sextic::parallel::map(workers, |i| Some(part(p, q, cut(i)..cut(i + 1))));
        let parts = parts.into_iter().flatten();
        finish::<Self>(&parts.fold(Self::Target::ONE, |f, part| f * part))
    }
}

impl<C: Loop> Eta for C {}

/// Implements [`SymmetricPairing`] for a [`Loop`] on a curve of `$points` points.
macro_rules! symmetric_pairing {
    ($name:ident, $target:ty, $points:expr, $cofactor:expr) => {
        impl super::SymmetricPairing for $name {
            type Element = super::Point<Self>;
            type Target = $target;
            #[inline]
            fn order() -> BigUint {
                $points / Self::cofactor()
            }
            #[inline]
            fn cofactor() -> BigUint {
                BigUint::from($cofactor)
            }
            #[inline]
            fn hash(msg: &[u8], dst: &[u8]) -> Self::Element {
                super::Point::hash(msg, dst)
            }
            #[inline]
            fn pairing(p: &Self::Element, q: &Self::Element) -> Self::Target {
                super::eta::pairing(p, q)
            }
        }
    };
}
pub(super) use symmetric_pairing;

fn part<C: Loop>(p: &Point<C>, q: &Point<C>, steps: Range<usize>) -> C::Target {
    match (&p.0, &q.0) {
        (Some(p), Some(q)) => C::factors(p, q, steps),
        _ => C::Target::ONE,
    }
}

fn finish<C: Loop>(f: &C::Target) -> C::Target {
    C::power(f).expect("no factor of the loop is zero")
}

pub fn pairing<C: Loop>(p: &Point<C>, q: &Point<C>) -> <C as SymmetricPairing>::Target {
    finish::<C>(&part(p, q, 0..C::LENGTH))
}
