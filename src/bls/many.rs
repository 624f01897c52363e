//! Verifying many messages at once: aggregates and batches.

use alloc::vec;
use alloc::vec::Vec;

use rand_core::CryptoRng;

use super::scheme::{Kind, verdict};
use super::{Error, Mode, PublicKey, Scheme, Signature, Variant};
use crate::curves::Scalar;
use crate::curves::{Affine, Model, Projective};
use crate::engine::{Curve, G1, G2, pairing_check};

/// A key, a message and a signature.
type Entry<'a, C, V> = (&'a PublicKey<C, V>, &'a [u8], &'a Signature<C, V>);

impl<C: Curve, V: Variant, M: Mode> Scheme<C, V, M> {
    /// Checks the [aggregate](Signature::aggregate) of one signature for each key and message.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if it is not that aggregate, and [`Error::Empty`] for an empty list. The
    /// basic scheme refuses a repeated message. With proofs of possession, the keys that sign one
    /// message must not sum to the identity. Both are checked before any message is hashed.
    pub fn aggregate_verify<'a, T: AsRef<[u8]> + ?Sized + 'a>(
        &self,
        signed: impl IntoIterator<Item = (&'a PublicKey<C, V>, &'a T)>,
        signature: &Signature<C, V>,
    ) -> Result<(), Error> {
        let (keys, messages): (Vec<_>, Vec<_>) = signed
            .into_iter()
            .map(|(key, message)| (key, message.as_ref()))
            .unzip();
        self.check_aggregate(&keys, &messages, signature)
    }

    fn check_aggregate(
        &self,
        keys: &[&PublicKey<C, V>],
        messages: &[&[u8]],
        signature: &Signature<C, V>,
    ) -> Result<(), Error> {
        // Whatever can be refused without a hash is refused before the first.
        let mut signed = Vec::with_capacity(keys.len());
        for group in groups(M::KIND, messages)? {
            let key = match group[..] {
                [only] => *keys[only],
                [first, second, ..] if M::KIND == Kind::Nul => {
                    return Err(Error::RepeatedMessage { first, second });
                }
                _ => PublicKey::sum(&mut group.iter().map(|&index| keys[index]))?,
            };
            signed.push((key, messages[group[0]]));
        }
        let mut product = Product::default();
        for ((key, _), hash) in signed.iter().zip(self.hash_each(&signed)) {
            product.push(V::projective_pair(key.0.into(), hash));
        }
        product.equals::<V>(signature.0.into())
    }

    /// Checks many separate signatures, each with its key and message, in well under half the time
    /// of checking them one by one. Entries that share a message share its hash and its pairing.
    ///
    /// Each equation gets a random weight of 128 bits, so that errors cannot cancel. A batch with a
    /// bad signature passes with a probability of 2⁻¹²⁸, if the signers cannot predict `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if any signature is bad; [`verify`](Self::verify) finds which.
    /// [`Error::Empty`] for an empty batch.
    pub fn verify_batch<'a, T: AsRef<[u8]> + ?Sized + 'a, R: CryptoRng + ?Sized>(
        &self,
        batch: impl IntoIterator<Item = (&'a PublicKey<C, V>, &'a T, &'a Signature<C, V>)>,
        rng: &mut R,
    ) -> Result<(), Error> {
        let entries: Vec<_> = batch
            .into_iter()
            .map(|(key, message, signature)| (key, message.as_ref(), signature))
            .collect();
        let mut random = vec![[0; 16]; entries.len()];
        rng.fill_bytes(random.as_flattened_mut());
        self.check_batch(&entries, &random)
    }

    fn check_batch(&self, entries: &[Entry<C, V>], random: &[[u8; 16]]) -> Result<(), Error> {
        let (mut product, mut messages) = (Product::default(), Vec::new());
        let (mut weights, mut signatures) = (Vec::new(), Vec::new());
        for (&(_, message, signature), bytes) in entries.iter().zip(random) {
            messages.push(message);
            signatures.push(signature.0);
            weights.push(Scalar::from_be_bytes_reduced(bytes) + Scalar::ONE);
        }
        let groups = groups(M::KIND, &messages)?;
        let first = |group: &Vec<usize>| (*entries[group[0]].0, messages[group[0]]);
        let signed: Vec<_> = groups.iter().map(first).collect();
        for (group, hash) in groups.iter().zip(self.hash_each(&signed)) {
            product.push(if let [only] = group[..] {
                // The weight goes to whichever point is in G1, where it costs least.
                let (p, q) = V::projective_pair(entries[only].0.0.into(), hash);
                (p.mul_vartime(&weights[only]), q)
            } else {
                let terms = group.iter().map(|&i| (entries[i].0.0, weights[i]));
                let (keys, weights): (Vec<_>, Vec<_>) = terms.unzip();
                V::projective_pair(weighted_sum(&keys, &weights), hash)
            });
        }
        product.equals::<V>(weighted_sum(&signatures, &weights))
    }

    /// [`hash`](Self::hash) of each key and message.
    fn hash_each(&self, signed: &[(PublicKey<C, V>, &[u8])]) -> Vec<Projective<V::Signatures<C>>> {
        let prefix = |key: &PublicKey<C, V>| (M::KIND == Kind::Aug).then(|| key.to_bytes());
        let prefixes: Vec<_> = signed.iter().map(|(key, _)| prefix(key)).collect();
        let parts: Vec<_> = (prefixes.iter().zip(signed))
            .map(|(prefix, &(_, message))| [prefix.as_deref().unwrap_or_default(), message])
            .collect();
        Projective::hash_each(&parts, self.dst())
    }
}

/// The indices of the entries, in groups that sign the same point.
fn groups(kind: Kind, messages: &[&[u8]]) -> Result<Vec<Vec<usize>>, Error> {
    if messages.is_empty() {
        return Err(Error::Empty);
    }
    let mut order: Vec<_> = (0..messages.len()).collect();
    order.sort_by_key(|&index| messages[index]);
    let alike = |&a: &usize, &b: &usize| kind != Kind::Aug && messages[a] == messages[b];
    Ok(order.chunk_by(alike).map(Vec::from).collect())
}

fn weighted_sum<M: Model>(points: &[Affine<M>], weights: &[Scalar<M::Curve>]) -> Projective<M> {
    Projective::msm_vartime(points, weights).expect("there is a weight for each point")
}

/// The arguments of a product of pairings.
#[derive(Default)]
struct Product<C: Curve>(Vec<G1<C>>, Vec<G2<C>>);

impl<C: Curve> Product<C> {
    fn push(&mut self, (p, q): (G1<C>, G2<C>)) {
        self.0.push(p);
        self.1.push(q);
    }

    /// Whether the product is e(generator, signature).
    fn equals<V: Variant>(mut self, signature: Projective<V::Signatures<C>>) -> Result<(), Error> {
        self.push(V::projective_pair(-Projective::generator(), signature));
        let pairs: Vec<_> = affine(&self.0).into_iter().zip(affine(&self.1)).collect();
        verdict(pairing_check::<C>(&pairs))
    }
}

fn affine<M: Model>(points: &[Projective<M>]) -> Vec<Affine<M>> {
    let mut affine = vec![Affine::identity(); points.len()];
    Projective::batch_normalize_into(points, &mut affine);
    affine
}
