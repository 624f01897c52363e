//! Threshold signatures (Boldyreva, PKC 2003), with a dealer whose shares can be checked (Feldman,
//! FOCS 1987).
//!
//! The secret key is f(0) for a random polynomial f of degree t − 1, and share i is f(i). A signature
//! is linear in its key, so any t signatures f(i)·H give f(0)·H by Lagrange's formula.

mod batch;
mod commitments;
mod evaluation;
mod indices;
mod lanes;
mod multiples;
mod runs;
mod shares;

use alloc::vec::Vec;

pub use commitments::Commitments;
use rand_core::CryptoRng;
pub use shares::{SecretShare, SignatureShare};
use zeroize::Zeroizing;

use super::scheme::check;
use super::{Error, Mode, PublicKey, Scheme, SecretKey, Signature, Variant};
use crate::curves::{Affine, Projective, Scalar};
use crate::pairing::Curve;

impl<C: Curve, V: Variant, M: Mode> Scheme<C, V, M> {
    /// Splits a key into a share for each index. Any `threshold` of them can sign as the key would,
    /// and fewer cannot. Publish the commitments, and give each share to its holder in secret.
    ///
    /// ```
    /// use sextic::Bls12_381;
    /// use sextic::bls::{Basic, SecretKey, Signature};
    ///
    /// let (scheme, rng) = (Basic::<Bls12_381>::new(), &mut rand::rng());
    /// let secret = SecretKey::random(rng);
    /// let (commitments, shares) = scheme.split(&secret, 2, 1..=3, rng)?;
    ///
    /// let key = commitments.public_key();
    /// let signed = [0, 2].map(|i| scheme.sign_share(&shares[i], &key, b"hello"));
    /// assert_eq!(Signature::combine(2, &signed)?, scheme.sign(&secret, b"hello"));
    /// # Ok::<(), sextic::bls::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the threshold is zero or exceeds the number of indices, an index is zero or repeated, or there
    /// are more than [`MAX_SHARES`](super::MAX_SHARES).
    #[allow(clippy::type_complexity, reason = "the pair reads best in full")]
    pub fn split<R: CryptoRng + ?Sized>(
        &self,
        secret: &SecretKey<C>,
        threshold: usize,
        indices: impl IntoIterator<Item = u64>,
        rng: &mut R,
    ) -> Result<(Commitments<C, V>, Vec<SecretShare<C>>), Error> {
        let indices = indices::limited(indices)?;
        let xs = indices::abscissas::<C>(threshold, &indices)?;
        // A share of zero is not a valid key, so draw a new polynomial if one occurs. Each share is zero with
        // probability 1/r, so this happens only on toy curves.
        for _ in 0..128 {
            // Allocate the full capacity now, since growing would leave a copy of the secrets behind.
            let mut f = Zeroizing::new(Vec::with_capacity(threshold));
            f.push(*secret.as_scalar());
            f.resize_with(threshold, || *SecretKey::random(rng).as_scalar());
            let values = evaluation::evaluate(&f, &indices, &xs);
            let share = |(&index, value)| SecretShare::new(index, SecretKey::from_scalar(value)?);
            if let Ok(shares) = indices.iter().zip(&*values).map(share).collect() {
                return Ok((Commitments::to(&f), shares));
            }
        }
        Err(Error::ZeroKey)
    }

    /// Signs a message with a share. `key` is the public key of the secret that was split, which
    /// [`Augmented`](super::Augmented) signs along with the message.
    pub fn sign_share(
        &self,
        share: &SecretShare<C>,
        key: &PublicKey<C, V>,
        message: &[u8],
    ) -> SignatureShare<C, V> {
        let point = self.hash(key, message) * share.key().as_scalar();
        SignatureShare {
            index: share.index(),
            signature: Signature(point.into()),
        }
    }

    /// Checks one share of a signature.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidShare`] if the holder of its index did not sign `message` in this scheme.
    pub fn verify_share(
        &self,
        commitments: &Commitments<C, V>,
        message: &[u8],
        share: &SignatureShare<C, V>,
    ) -> Result<(), Error> {
        let hash = self.hash(&commitments.public_key(), message);
        (commitments.share_key(share.index))
            .and_then(|key| check(&key, hash, share.signature.0))
            .map_err(|_| Error::InvalidShare(share.index))
    }
}

impl<C: Curve, V: Variant> Signature<C, V> {
    /// Joins `threshold` or more shares, in any order, into the signature of the key that was split.
    ///
    /// The shares are treated as public, and **are not verified**. Every share given is used, so one bad share
    /// spoils the result. [`verify`](Scheme::verify) the result, and if that fails,
    /// [`verify_share_batch`](Scheme::verify_share_batch) finds a bad share.
    ///
    /// # Errors
    ///
    /// If the threshold is zero, there are fewer shares, two have the same index, or there are more than
    /// [`MAX_SHARES`](super::MAX_SHARES).
    pub fn combine<'a>(
        threshold: usize,
        shares: impl IntoIterator<Item = &'a SignatureShare<C, V>>,
    ) -> Result<Self, Error> {
        let (indices, points) = SignatureShare::columns(shares)?;
        let xs = indices::abscissas(threshold, &indices)?;
        Ok(Self::at_zero(&indices, &xs, &points))
    }

    /// [`combine`](Self::combine) for shares whose ids are any non-zero scalars, as other libraries deal
    /// them. A share's id is the point at which the dealer evaluated the polynomial.
    ///
    /// The shares are taken to be public, and **are not verified**. Nor is the threshold known here: too
    /// few shares, or a bad one, give a signature that [`verify`](Scheme::verify) refuses. Unless the ids
    /// are nearly consecutive integers, n shares take n² products of scalars besides their MSM.
    ///
    /// ```
    /// use sextic::bls::{Basic, SecretKey, Signature};
    /// use sextic::{Bls12_381, Scalar};
    ///
    /// let scheme = Basic::<Bls12_381>::new();
    /// // Some dealer's polynomial, 5 + 7x, whose secret is 5.
    /// let sign = |x| {
    ///     let key = SecretKey::from_scalar(&(Scalar::from(5) + Scalar::from(7) * x))?;
    ///     Ok::<_, sextic::bls::Error>((x, scheme.sign(&key, b"hello")))
    /// };
    /// let ids = [b"alice", b"carol"].map(|name| Scalar::hash(name, b"EXAMPLE-IDS"));
    /// assert_eq!(Signature::interpolate(&[sign(ids[0])?, sign(ids[1])?])?, sign(Scalar::ZERO)?.1);
    /// # Ok::<(), sextic::bls::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are no shares or more than [`MAX_SHARES`](super::MAX_SHARES), an id is zero, or two are
    /// equal.
    pub fn interpolate(shares: &[(Scalar<C>, Self)]) -> Result<Self, Error> {
        if shares.is_empty() {
            return Err(Error::Empty);
        }
        let shares = indices::limited(shares)?.into_iter();
        let (ids, points): (Vec<_>, Vec<_>) = shares.map(|(id, share)| (*id, share.0)).unzip();
        Ok(Self::at_zero(&indices::of_ids(&ids)?, &ids, &points))
    }

    /// Interpolates at zero by Lagrange's formula, given a point for each of the distinct abscissas `xs`. For
    /// `indices`, see [`indices::weights_at_zero`].
    fn at_zero(indices: &[u64], xs: &[Scalar<C>], points: &[Affine<V::Signatures<C>>]) -> Self {
        let weights = indices::weights_at_zero(indices, xs);
        let sum = Projective::msm_vartime(points, &weights).expect("each point has a weight");
        Self(sum.into())
    }
}
