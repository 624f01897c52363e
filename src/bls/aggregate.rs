//! Aggregating signatures one at a time.

use core::fmt;

use super::{Error, MinPk, Signature, Variant};
use crate::curves::point::running_sum::RunningSum;
use crate::curves::{Affine, Model};
use crate::pairing::Curve;

/// A running aggregate, which collects signatures as they arrive.
///
/// Each call of [`Signature::aggregate`] ends with a field inversion, which costs as much as several point
/// additions. This type postpones the inversion until the result is wanted.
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
pub struct Aggregate<C: Curve, V: Variant = MinPk>(Total<V::Signatures<C>>);

/// A sum of points. Many aggregates never get a second term, so the first is only stored.
#[derive(Clone)]
enum Total<M: Model> {
    Empty,
    One(Affine<M>),
    Many(RunningSum<M>),
}

impl<M: Model> Total<M> {
    fn running(&self) -> RunningSum<M> {
        let mut sum = RunningSum::IDENTITY;
        match self {
            Self::Empty => {}
            Self::One(point) => sum.add_vartime(point),
            Self::Many(many) => sum = *many,
        }
        sum
    }

    fn add(&mut self, point: &Affine<M>) {
        match self {
            Self::Empty => *self = Self::One(*point),
            Self::One(_) => {
                *self = Self::Many(self.running());
                self.add(point);
            }
            Self::Many(sum) => sum.add_vartime(point),
        }
    }
}

impl<C: Curve, V: Variant> Aggregate<C, V> {
    /// The aggregate of no signatures.
    pub const fn new() -> Self {
        Self(Total::Empty)
    }

    /// Adds a signature, which may itself be an aggregate. The signature is not verified. It is treated as
    /// public, so the running time may depend on it.
    pub fn add(&mut self, signature: &Signature<C, V>) {
        self.0.add(signature.point());
    }

    /// Adds all the signatures of another aggregate.
    pub fn merge(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (_, Total::Empty) => {}
            (this, Total::One(point)) => this.add(point),
            (Total::Many(sum), Total::Many(other)) => sum.merge_vartime(other),
            (_, Total::Many(_)) => {
                let shorter = core::mem::replace(self, other.clone());
                self.merge(&shorter);
            }
        }
    }

    /// Whether no signature was added. Signatures that cancel leave an aggregate that is not empty.
    pub fn is_empty(&self) -> bool {
        matches!(self.0, Total::Empty)
    }

    /// The [aggregate](Signature::aggregate) of the signatures added so far. More can be added afterwards.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] if none was added.
    #[inline]
    pub fn to_signature(&self) -> Result<Signature<C, V>, Error> {
        match &self.0 {
            Total::Empty => Err(Error::Empty),
            Total::One(point) => Ok(Signature(*point)),
            Total::Many(sum) => Ok(Signature(sum.to_affine_vartime())),
        }
    }
}

impl<C: Curve, V: Variant> Default for Aggregate<C, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Curve, V: Variant> From<Signature<C, V>> for Aggregate<C, V> {
    fn from(signature: Signature<C, V>) -> Self {
        Self(Total::One(signature.0))
    }
}

/// Two aggregates are equal if [`to_signature`](Self::to_signature) gives the same result for both. The
/// comparison needs no inversion.
impl<C: Curve, V: Variant> PartialEq for Aggregate<C, V> {
    fn eq(&self, other: &Self) -> bool {
        self.is_empty() == other.is_empty() && self.0.running().equals_vartime(&other.0.running())
    }
}

impl<C: Curve, V: Variant> Eq for Aggregate<C, V> {}

impl<C: Curve, V: Variant> fmt::Debug for Aggregate<C, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signature = self.to_signature().ok();
        f.debug_tuple("Aggregate").field(&signature).finish()
    }
}
