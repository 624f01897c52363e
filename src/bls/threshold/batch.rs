//! Batch verification of the shares of a key or of a signature.
//!
//! Let Aⱼ be the commitments. The share that was evaluated at xᵢ has the public key Σⱼ xᵢʲ·Aⱼ. With random
//! weights wᵢ, the weighted sum of the shares is checked as if it were one share, with the public key Σⱼ (Σᵢ
//! wᵢ·xᵢʲ)·Aⱼ.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use rand_core::CryptoRng;
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::indices::limited;
use super::lanes::quadratic;
use super::{Commitments, SecretShare, SignatureShare};
use crate::bls::batch::weight;
use crate::bls::scheme::check;
use crate::bls::{Error, Mode, PublicKey, Scheme, Variant};
use crate::curves::{Affine, Projective, Scalar};
use crate::field::backend::TimingMode;
use crate::field::reveal::reveal;
use crate::pairing::Curve;

impl<C: Curve, V: Variant, M: Mode> Scheme<C, V, M> {
    /// Checks many shares of the signature on one message, with one hash and one pairing check. It accepts a
    /// list if [`verify_share`](Self::verify_share) accepts each share in it, so an index may appear twice.
    ///
    /// Each share gets a random weight of 128 bits, so that errors cannot cancel. A batch with a bad
    /// share passes with a probability of 2⁻¹²⁸, if the signers cannot predict `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidShare`] with the index of the first bad share in the list. [`Error::Empty`] if
    /// there are no shares, and [`Error::TooManyShares`] for more than
    /// [`MAX_SHARES`](crate::bls::MAX_SHARES).
    pub fn verify_share_batch<'a, R: CryptoRng + ?Sized>(
        &self,
        commitments: &Commitments<C, V>,
        message: &[u8],
        shares: impl IntoIterator<Item = &'a SignatureShare<C, V>>,
        rng: &mut R,
    ) -> Result<(), Error> {
        let (indices, points) = SignatureShare::columns(shares)?;
        let batch = Batch::new(commitments, indices, rng)?;
        let hash = self.hash(&commitments.public_key(), message);
        batch.verify(&|part, weights, key| {
            let points = &points[part];
            let sum = Projective::msm_vartime(points, weights).expect("each point has a weight");
            // Refuse the identity explicitly. At a root of the polynomial the share's public key would be the
            // identity, which `verify_share` refuses, but an identity signature would satisfy this equation.
            !points.contains(&Affine::identity())
                && check::<C, V>(&PublicKey(key.into()), hash, sum.into()).is_ok()
        })
    }
}

impl<C: Curve, V: Variant> Commitments<C, V> {
    /// Checks that many secret shares lie on the committed polynomial. It accepts a list if
    /// [`verify_share`](Self::verify_share) accepts each share in it, so an index may appear twice. Its running
    /// time reveals the result, and nothing else about the secret shares.
    ///
    /// Each share gets a random weight of 128 bits, so that errors cannot cancel. A batch with a bad
    /// share passes with a probability of 2⁻¹²⁸, if the dealer cannot predict `rng`.
    ///
    /// # Errors
    ///
    /// The errors are the same as for [`Scheme::verify_share_batch`].
    pub fn verify_share_batch<'a, R: CryptoRng + ?Sized>(
        &self,
        shares: impl IntoIterator<Item = &'a SecretShare<C>>,
        rng: &mut R,
    ) -> Result<(), Error> {
        let shares = limited(shares)?;
        let indices = shares.iter().map(|share| share.index()).collect();
        let batch = Batch::new(self, indices, rng)?;
        let _mode = TimingMode::enter();
        batch.verify(&|part, weights, key| {
            let terms = shares[part].iter().zip(weights);
            let terms = terms.map(|(share, weight)| share.key().as_scalar() * weight);
            let sum = Zeroizing::new(terms.sum::<Scalar<C>>());
            reveal(key.ct_eq(&(Projective::generator() * *sum)))
        })
    }
}

/// The public data of a non-empty batch of shares: the commitments, and each share's index and weight.
struct Batch<'a, C: Curve, V: Variant> {
    commitments: &'a Commitments<C, V>,
    indices: Vec<u64>,
    weights: Vec<Scalar<C>>,
}

/// The check of a range of the shares: whether their sum, with the given weights, matches the given public key.
type Equation<'a, C, Keys> = dyn Fn(Range<usize>, &[Scalar<C>], Projective<Keys>) -> bool + 'a;

impl<'a, C: Curve, V: Variant> Batch<'a, C, V> {
    fn new<R: CryptoRng + ?Sized>(
        commitments: &'a Commitments<C, V>,
        indices: Vec<u64>,
        rng: &mut R,
    ) -> Result<Self, Error> {
        if indices.is_empty() {
            return Err(Error::Empty);
        }
        let mut random = vec![[0; 16]; indices.len()];
        // With a single share no errors can cancel, so it needs no random weight. Its bytes stay zero, which
        // `weight` maps to 1.
        if indices.len() > 1 {
            rng.fill_bytes(random.as_flattened_mut());
        }
        Ok(Self {
            commitments,
            indices,
            weights: random
                .into_iter()
                .map(u128::from_be_bytes)
                .map(weight)
                .collect(),
        })
    }

    /// Checks the whole batch, and if that fails, finds the first bad share by bisection. Each step tests only
    /// the lower half: the equation is linear, so if that half passes, the upper half must fail.
    fn verify(&self, holds: &Equation<C, V::Keys<C>>) -> Result<(), Error> {
        let xs = Vec::from_iter(self.indices.iter().map(|&index| Scalar::from(index)));
        let points = self.commitments.points();
        let passes = |part: Range<usize>| {
            let weights = &self.weights[part.clone()];
            let sums = quadratic().power_sums(weights, &xs[part.clone()], points.len());
            let key = Projective::msm_vartime(points, &sums).expect("each point has a sum");
            holds(part, weights, key)
        };
        let (mut start, mut end) = (0, xs.len());
        if passes(start..end) {
            return Ok(());
        }
        while end - start > 1 {
            let middle = start.midpoint(end);
            if passes(start..middle) {
                start = middle;
            } else {
                end = middle;
            }
        }
        Err(Error::InvalidShare(self.indices[start]))
    }
}
