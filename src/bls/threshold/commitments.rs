//! Feldman commitments: the public data against which the shares of a split key are checked.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::SecretShare;
use super::indices::abscissa;
use super::multiples::of_generator;
use crate::bls::{Error, MinPk, PublicKey, Variant};
use crate::curves::mul::fixed_base::FixedBase;
use crate::curves::{Affine, Projective, Scalar};
use crate::encoding::BatchError;
use crate::field::reveal::reveal;
use crate::pairing::Curve;

/// Commitments to the polynomial that [split](crate::bls::Scheme::split) a key: each of its coefficients times
/// the generator. They determine the threshold, the public key, and the public key of every share.
///
/// With the feature `serde` they are a list of points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Commitments<C: Curve, V: Variant = MinPk>(Vec<Affine<V::Keys<C>>>);

impl<C: Curve, V: Variant> Commitments<C, V> {
    /// The commitments to secret coefficients, in constant time.
    pub(super) fn to(coefficients: &[Scalar<C>]) -> Self {
        // Projective coordinates can reveal more about a scalar than the point itself does, so they are wiped.
        let generator = Projective::<V::Keys<C>>::generator();
        let mut multiples = Zeroizing::new(vec![generator; coefficients.len()]);
        let pairs = multiples.iter_mut().zip(coefficients);
        // Choose the method by the number of coefficients. The bounds are where each kind of precomputed table
        // repays its cost on BLS12-381.
        match coefficients.len() {
            0..=4 => pairs.for_each(|(point, c)| *point *= c),
            5..=512 => {
                let table = FixedBase::new(&generator);
                pairs.for_each(|(point, c)| *point = &table * c);
            }
            _ => of_generator(coefficients, &mut multiples),
        }
        let mut points = vec![Affine::identity(); multiples.len()];
        Projective::batch_normalize_into(&multiples, &mut points);
        Self(points)
    }

    /// Makes commitments from points of the group, given from the constant term up.
    ///
    /// # Errors
    ///
    /// If there are none, or the first or the last is the identity.
    pub fn from_points(points: Vec<Affine<V::Keys<C>>>) -> Result<Self, Error> {
        PublicKey::<C, V>::from_point(*points.first().ok_or(Error::Empty)?)?;
        if points.last() == Some(&Affine::identity()) {
            return Err(Error::IdentityCommitment);
        }
        Ok(Self(points))
    }

    /// The points, from the constant term up.
    pub fn points(&self) -> &[Affine<V::Keys<C>>] {
        &self.0
    }

    /// How many shares it takes to sign.
    pub fn threshold(&self) -> usize {
        self.0.len()
    }

    /// The public key of the secret that was split.
    pub fn public_key(&self) -> PublicKey<C, V> {
        PublicKey(self.0[0])
    }

    /// The public key of the share with this index: the sum over j of indexʲ·`points[j]`.
    ///
    /// # Errors
    ///
    /// If the index is zero, or that sum is the identity.
    pub fn share_key(&self, index: u64) -> Result<PublicKey<C, V>, Error> {
        let x = abscissa::<C>(index)?;
        if let [constant] = self.0[..] {
            return PublicKey::from_point(constant);
        }
        let powers = successors(Some(Scalar::ONE), |power| Some(power * x));
        let powers = Vec::from_iter(powers.take(self.0.len()));
        let sum = Projective::msm_vartime(&self.0, &powers).expect("each point has a power");
        PublicKey::from_point(sum.into())
    }

    /// Checks that a secret share lies on the committed polynomial. Its running time reveals the result, and
    /// nothing else about the secret share.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidShare`] if it does not.
    pub fn verify_share(&self, share: &SecretShare<C>) -> Result<(), Error> {
        match self.share_key(share.index()) {
            Ok(key) if reveal(key.0.ct_eq(&share.key().public_key::<V>().0)) => Ok(()),
            _ => Err(Error::InvalidShare(share.index())),
        }
    }

    /// The compressed points, back to back.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for point in &self.0 {
            bytes.extend_from_slice(&point.to_compressed());
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, and checks that each point is in the group.
    ///
    /// # Errors
    ///
    /// [`Error::Commitment`] for the first bad point, or any error of [`from_points`](Self::from_points).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let points = Affine::from_compressed_batch_vartime(bytes)
            .map_err(|BatchError { index, cause }| Error::Commitment { index, cause })?;
        Self::from_points(points)
    }
}

#[cfg(feature = "serde")]
mod list {
    use core::fmt;
    use core::marker::PhantomData;

    use serde::de::{Error, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Commitments, Curve, Variant, Vec};
    use crate::encoding::Undecoded;

    impl<C: Curve, V: Variant> Serialize for Commitments<C, V> {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            to.collect_seq(&self.0)
        }
    }

    impl<'de, C: Curve, V: Variant> Deserialize<'de> for Commitments<C, V> {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            from.deserialize_seq(Reader(PhantomData))
        }
    }

    struct Reader<C, V>(PhantomData<(C, V)>);

    impl<'de, C: Curve, V: Variant> Visitor<'de> for Reader<C, V> {
        type Value = Commitments<C, V>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of points")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            // The points are decoded together, which shares their square roots and their subgroup test.
            let mut bytes = Vec::new();
            while let Some(Undecoded::<V::Keys<C>>(encoding)) = list.next_element()? {
                bytes.extend_from_slice(&encoding);
            }
            Commitments::from_bytes(&bytes).map_err(A::Error::custom)
        }
    }
}
