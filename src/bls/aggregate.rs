//! An aggregate that is still growing.

use core::fmt;

use super::{Error, MinPk, Signature, Variant};
use crate::curves::point::running_sum::RunningSum;
use crate::pairing::Curve;

/// Collects signatures as they arrive. [`Signature::aggregate`] ends with an inversion, which costs
/// several additions; this puts it off until the result is wanted.
///
/// ```
/// use sextic::Bls12_381;
/// use sextic::bls::{Aggregate, ProofOfPossession, SecretKey};
///
/// let scheme = ProofOfPossession::<Bls12_381>::new();
/// let (mut keys, mut aggregate) = (Vec::new(), Aggregate::new());
/// for _ in 0..3 {
///     let secret = SecretKey::random(&mut rand::rng());
///     keys.push(scheme.public_key(&secret));
///     aggregate.add(&scheme.sign(&secret, b"block 7"));
/// }
/// scheme.fast_aggregate_verify(&keys, b"block 7", &aggregate.to_signature()?)?;
/// # Ok::<(), sextic::bls::Error>(())
/// ```
#[derive(Clone)]
pub struct Aggregate<C: Curve, V: Variant = MinPk> {
    sum: RunningSum<V::Signatures<C>>,
    is_empty: bool,
}

impl<C: Curve, V: Variant> Aggregate<C, V> {
    /// The aggregate of no signatures.
    pub const fn new() -> Self {
        Self {
            sum: RunningSum::IDENTITY,
            is_empty: true,
        }
    }

    /// Adds a signature, or an aggregate of them. It is not verified, and is taken to be public.
    pub fn add(&mut self, signature: &Signature<C, V>) {
        self.sum.add_vartime(signature.point());
        self.is_empty = false;
    }

    /// The [aggregate](Signature::aggregate) of the signatures so far. More may follow.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] if none was added.
    pub fn to_signature(&self) -> Result<Signature<C, V>, Error> {
        if self.is_empty {
            return Err(Error::Empty);
        }
        Ok(Signature(self.sum.total().into()))
    }
}

impl<C: Curve, V: Variant> Default for Aggregate<C, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Curve, V: Variant> fmt::Debug for Aggregate<C, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signature = self.to_signature().ok();
        f.debug_tuple("Aggregate").field(&signature).finish()
    }
}
