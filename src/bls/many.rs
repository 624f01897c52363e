//! Verifying an aggregate signature on many messages, and the helpers that batch verification uses too.

use alloc::vec;
use alloc::vec::Vec;

use super::expander::Expander;
use super::scheme::{Kind, verdict};
use super::{Error, MAX_MESSAGES, Mode, PublicKey, Scheme, Signature, Variant};
use crate::curves::{Affine, Model, Projective};
use crate::pairing::{Curve, G1, G2, MillerValue, miller_loop};

/// A key and a message.
pub(super) type Signed<'a, C, V> = (PublicKey<C, V>, &'a [u8]);

impl<C: Curve, V: Variant, M: Mode> Scheme<C, V, M> {
    /// Checks that `signature` is the [aggregate](Signature::aggregate) of one signature for each pair of a key
    /// and a message.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if it is not that aggregate, and [`Error::Empty`] for an empty list. The
    /// basic scheme refuses a repeated message. With proofs of possession, the keys that sign one
    /// message must not sum to the identity. Both are checked before any message is hashed.
    /// [`Error::TooManyMessages`] for more than [`MAX_MESSAGES`].
    pub fn aggregate_verify<'a, T: AsRef<[u8]> + ?Sized + 'a>(
        &self,
        signed: impl IntoIterator<Item = (&'a PublicKey<C, V>, &'a T)>,
        signature: &Signature<C, V>,
    ) -> Result<(), Error> {
        let (keys, messages): (Vec<_>, Vec<_>) = at_most(MAX_MESSAGES, signed)
            .ok_or(Error::TooManyMessages)?
            .into_iter()
            .map(|(key, message)| (key, message.as_ref()))
            .unzip();
        check_aggregate(self.hasher(), &keys, &messages, signature)
    }

    pub(super) fn hasher(&self) -> Hasher<'_> {
        Hasher {
            kind: M::KIND,
            expander: self.expander,
            dst: self.dst(),
        }
    }
}

fn check_aggregate<C: Curve, V: Variant>(
    hasher: Hasher,
    keys: &[&PublicKey<C, V>],
    messages: &[&[u8]],
    signature: &Signature<C, V>,
) -> Result<(), Error> {
    // Make every check that needs no hash before hashing any message, so that bad input is refused quickly.
    let mut signed = Vec::with_capacity(keys.len());
    for group in sorted(messages)?.chunk_by(|&a, &b| hasher.shares(messages[a], messages[b])) {
        let key = match *group {
            [only] => *keys[only],
            [first, second, ..] if hasher.kind == Kind::Nul => {
                return Err(Error::RepeatedMessage { first, second });
            }
            _ => PublicKey::sum(&mut group.iter().map(|&index| keys[index]))?,
        };
        signed.push((key, messages[group[0]]));
    }
    let mut product = Product::default();
    for ((key, _), hash) in signed.iter().zip(hasher.hash_each(&signed)) {
        product.push(V::projective_pair(key.0.into(), hash));
    }
    is_one(product.over::<V>(signature.0.into()))
}

/// Collects the items, or returns `None` if there are more than `limit`. It stops even on an endless iterator.
pub(super) fn at_most<T>(limit: usize, items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    let mut items = items.into_iter().fuse();
    if items.size_hint().0 > limit {
        return None;
    }
    let list = Vec::from_iter(items.by_ref().take(limit));
    items.next().is_none().then_some(list)
}

/// The settings with which a scheme hashes messages to the curve.
#[derive(Clone, Copy)]
pub(super) struct Hasher<'a> {
    kind: Kind,
    expander: Expander,
    dst: &'a [u8],
}

impl Hasher<'_> {
    /// Whether these two messages hash to the same point, whichever keys sign them. In the augmented scheme the
    /// key is part of the hashed input, so the answer is always no.
    pub(super) fn shares(&self, first: &[u8], second: &[u8]) -> bool {
        self.kind != Kind::Aug && first == second
    }

    /// The point that each key signs for its message.
    pub(super) fn hash_each<C: Curve, V: Variant>(
        &self,
        signed: &[Signed<C, V>],
    ) -> Vec<Projective<V::Signatures<C>>> {
        let prefix = |key: &PublicKey<C, V>| (self.kind == Kind::Aug).then(|| key.to_bytes());
        let prefixes: Vec<_> = signed.iter().map(|(key, _)| prefix(key)).collect();
        let parts: Vec<_> = (prefixes.iter().zip(signed))
            .map(|(prefix, &(_, message))| [prefix.as_deref().unwrap_or_default(), message])
            .collect();
        self.expander.hash_each(&parts, self.dst)
    }
}

/// The indices of the messages, sorted so that equal messages are adjacent and keep their original order. An
/// empty list is an error.
pub(super) fn sorted(messages: &[&[u8]]) -> Result<Vec<usize>, Error> {
    if messages.is_empty() {
        return Err(Error::Empty);
    }
    let mut order: Vec<_> = (0..messages.len()).collect();
    order.sort_by_key(|&index| messages[index]);
    Ok(order)
}

/// The arguments of a product of pairings.
#[derive(Default)]
pub(super) struct Product<C: Curve>(Vec<G1<C>>, Vec<G2<C>>);

impl<C: Curve> Product<C> {
    pub(super) fn push(&mut self, (p, q): (G1<C>, G2<C>)) {
        self.0.push(p);
        self.1.push(q);
    }

    /// Runs the Miller loops for this product divided by e(generator, signature).
    pub(super) fn over<V: Variant>(
        mut self,
        signature: Projective<V::Signatures<C>>,
    ) -> MillerValue<C> {
        self.push(V::projective_pair(-Projective::generator(), signature));
        let pairs: Vec<_> = affine(&self.0).into_iter().zip(affine(&self.1)).collect();
        miller_loop(&pairs)
    }
}

fn affine<M: Model>(points: &[Projective<M>]) -> Vec<Affine<M>> {
    let mut affine = vec![Affine::identity(); points.len()];
    Projective::batch_normalize_into(points, &mut affine);
    affine
}

/// Decides a pairing equation from the quotient of its two sides: it holds if the final exponentiation gives 1.
pub(crate) fn is_one<C: Curve>(quotient: MillerValue<C>) -> Result<(), Error> {
    verdict(quotient.final_exponentiation_vartime().is_identity().into())
}
