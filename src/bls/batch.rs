//! Batch verification: checking many signatures with one product of pairings.
//!
//! Entry i is valid if e(keyᵢ, hashᵢ) = e(generator, signatureᵢ). With random weights wᵢ, all these equations
//! combine into one:
//!
//! ```text
//! ∏ e(Σ wᵢ·keyᵢ, hash) = e(generator, Σ wᵢ·signatureᵢ)
//! ```
//!
//! The product has one factor for each distinct hash, and the sum in that factor is over the entries that sign
//! that hash.
//!
//! Each weight is drawn from a set of 2¹²⁸ scalars, and the set is chosen for speed. An entry whose hash is its
//! own multiplies its point of G1, be that the key or the hash, by a [`short_scalar`]. Entries that share a hash
//! have their keys summed by an MSM, and get short integers as weights.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use rand_core::CryptoRng;

use super::many::{Hasher, Product, at_most, is_one, sorted};
use super::scheme::equation;
use super::{Error, MAX_MESSAGES, Mode, PublicKey, Scheme, Signature, Variant};
use crate::curves::msm::each::{multiply_by_short_vartime, short_scalar};
use crate::curves::{Affine, Model, OnCurve, Projective, Scalar};
use crate::pairing::{Curve, MillerValue, miller_loop};

impl<C: Curve, V: Variant, M: Mode> Scheme<C, V, M> {
    /// Checks many separate signatures, each with its key and message, in well under half the time
    /// of checking them one by one. Entries that share a message share its hash and its pairing.
    ///
    /// Each equation gets a random weight of 128 bits, so that errors cannot cancel. A batch with a
    /// bad signature passes with a probability of 2⁻¹²⁸, if the signers cannot predict `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if any signature is bad; [`verify`](Self::verify) finds which.
    /// [`Error::Empty`] for an empty batch, and [`Error::TooManyMessages`] for more entries than
    /// [`MAX_MESSAGES`].
    pub fn verify_batch<'a, T: AsRef<[u8]> + ?Sized + 'a, R: CryptoRng + ?Sized>(
        &self,
        batch: impl IntoIterator<Item = (&'a PublicKey<C, V>, &'a T, &'a Signature<C, V>)>,
        rng: &mut R,
    ) -> Result<(), Error> {
        let batch = self.weighted(batch, rng)?;
        is_one(batch.quotient(0..batch.len()))
    }

    /// Collects the entries into a `Batch`, and draws the random bits of their weights.
    pub(crate) fn weighted<'s, 'a: 's, T: AsRef<[u8]> + ?Sized + 'a, R: CryptoRng + ?Sized>(
        &'s self,
        batch: impl IntoIterator<Item = (&'a PublicKey<C, V>, &'a T, &'a Signature<C, V>)>,
        rng: &mut R,
    ) -> Result<Batch<'s, C, V>, Error> {
        let (messages, points): (Vec<_>, Vec<_>) = at_most(MAX_MESSAGES, batch)
            .ok_or(Error::TooManyMessages)?
            .into_iter()
            .map(|(key, message, signature)| (message.as_ref(), (key, signature)))
            .unzip();
        let mut random = vec![[0; 16]; messages.len()];
        rng.fill_bytes(random.as_flattened_mut());
        Batch::new(self.hasher(), &messages, &points, &random)
    }
}

/// Maps 128 random bits to one of the 2¹²⁸ integers from ±1 to ±2¹²⁷. An MSM handles a sign at no cost, so these
/// weights are one bit shorter than unsigned ones would be.
pub(super) fn weight<C: Curve>(bits: u128) -> Scalar<C> {
    let size = Scalar::from_be_bytes_reduced(&(bits / 2 + 1).to_be_bytes());
    if bits & 1 == 0 { size } else { -size }
}

/// An entry's key and signature.
type Points<'a, C, V> = (&'a PublicKey<C, V>, &'a Signature<C, V>);

/// A non-empty batch, stored as one list for each field of its entries, and sorted by message.
pub(crate) struct Batch<'a, C: Curve, V: Variant> {
    hasher: Hasher<'a>,
    messages: Vec<&'a [u8]>,
    keys: Vec<Affine<V::Keys<C>>>,
    signatures: Vec<Affine<V::Signatures<C>>>,
    /// The random bits of each weight.
    random: Vec<u128>,
}

impl<'a, C: Curve, V: Variant> Batch<'a, C, V> {
    fn new(
        hasher: Hasher<'a>,
        messages: &[&'a [u8]],
        points: &[Points<C, V>],
        random: &[[u8; 16]],
    ) -> Result<Self, Error> {
        let order = sorted(messages)?;
        Ok(Self {
            hasher,
            messages: order.iter().map(|&i| messages[i]).collect(),
            keys: order.iter().map(|&i| points[i].0.0).collect(),
            signatures: order.iter().map(|&i| points[i].1.0).collect(),
            random: random.iter().copied().map(u128::from_be_bytes).collect(),
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.messages.len()
    }

    /// Splits the entries in `part` into runs whose messages hash to the same point.
    pub(crate) fn runs(&self, part: Range<usize>) -> Vec<Range<usize>> {
        let (mut runs, mut start) = (Vec::new(), part.start);
        for run in self.messages[part].chunk_by(|a, b| self.hasher.shares(a, b)) {
            runs.push(start..start + run.len());
            start += run.len();
        }
        runs
    }

    /// The left side of the batch's equation divided by its right side, for the entries in `part`, before the
    /// final exponentiation. The quotient of the whole batch is the product of the quotients of its parts.
    pub(crate) fn quotient(&self, part: Range<usize>) -> MillerValue<C> {
        let runs = self.runs(part.clone());
        let first = |run: &Range<_>| (PublicKey(self.keys[run.start]), self.messages[run.start]);
        let signed: Vec<_> = runs.iter().map(first).collect();
        let hashes = self.hasher.hash_each::<C, V>(&signed);
        // In a batch of one entry no errors can cancel, so it needs no weight.
        if self.len() == 1 && part.len() == 1 {
            return miller_loop(&equation(&signed[0].0, hashes[0], self.signatures[0]));
        }
        let (mut product, mut weights) = (Product::default(), Vec::with_capacity(part.len()));
        let (mut lone, mut partners, mut random) = (Vec::new(), Vec::new(), Vec::new());
        for (run, hash) in runs.into_iter().zip(hashes) {
            let start = weights.len();
            if let [bits] = self.random[run.clone()] {
                let (p, q) = V::projective_pair(self.keys[run.start].into(), hash);
                lone.push(p);
                partners.push(q);
                random.push(bits);
                weights.push(short_scalar::<OnCurve<C>>(bits));
            } else {
                weights.extend(self.random[run.clone()].iter().copied().map(weight));
                product.push(V::projective_pair(
                    weighted_sum(&self.keys[run], &weights[start..]),
                    hash,
                ));
            }
        }
        multiply_by_short_vartime(&mut lone, &random);
        lone.into_iter()
            .zip(partners)
            .for_each(|pair| product.push(pair));
        product.over::<V>(weighted_sum(&self.signatures[part], &weights))
    }
}

fn weighted_sum<M: Model>(points: &[Affine<M>], weights: &[Scalar<M::Curve>]) -> Projective<M> {
    Projective::msm_vartime(points, weights).expect("there is a weight for each point")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_of_a_weight_counts() {
        let weight = weight::<crate::Bls12_381>;
        let mut power = Scalar::ONE;
        assert_eq!([weight(0), weight(1)], [power, -power]);
        for bit in 1..128 {
            assert_eq!(weight(1 << bit), power + Scalar::ONE);
            power = power + power;
        }
        assert_eq!(weight(u128::MAX), -power);
    }
}
