//! The three schemes: signing, and the verification of one signature.

use core::fmt;
use core::marker::PhantomData;

use digest::Digest;
use digest::block_api::BlockSizeUser;

use super::expander::{Expander, renamed};
use super::sealed::Sealed;
use super::{Error, MinPk, Proof, PublicKey, SecretKey, Signature, Variant};
use crate::curves::{Affine, Projective};
use crate::pairing::{Curve, G1Affine, G2Affine, pairing_check_vartime};

/// The basic scheme: the messages of an aggregate must all differ.
pub type Basic<C, V = MinPk> = Scheme<C, V, Nul>;

/// The scheme that signs the public key along with the message. Any aggregate is safe.
pub type Augmented<C, V = MinPk> = Scheme<C, V, Aug>;

/// The scheme in which each key comes with a [`Proof`]. Any number of signatures of one message
/// then verify at the cost of one.
///
/// **Accept a key only once [`verify_possession`](Scheme::verify_possession) has passed.** With an
/// unproven key anyone can forge an aggregate in others' names.
pub type ProofOfPossession<C, V = MinPk> = Scheme<C, V, Pop>;

/// How a [`Scheme`] prevents rogue-key attacks on aggregates: [`Nul`], [`Aug`] or [`Pop`].
pub trait Mode: Sealed + Copy + Send + Sync + 'static {
    #[doc(hidden)]
    const KIND: Kind;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Nul,
    Aug,
    Pop,
}

macro_rules! modes {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Sealed for $name {}

        impl Mode for $name {
            const KIND: Kind = Kind::$name;
        }
    )*};
}

modes! {
    /// The [`Mode`] of [`Basic`].
    Nul
    /// The [`Mode`] of [`Augmented`].
    Aug
    /// The [`Mode`] of [`ProofOfPossession`].
    Pop
}

/// A domain separation tag: a buffer, and the number of bytes in use.
#[derive(Clone, Copy)]
struct Tag([u8; 255], u8);

impl Tag {
    /// Concatenates the parts into a tag. They must have at most 255 bytes in all.
    const fn join(mut parts: &[&[u8]]) -> Self {
        let (mut bytes, mut len) = ([0; 255], 0);
        while let [part, rest @ ..] = parts {
            let free = bytes.split_at_mut(len).1;
            free.split_at_mut(part.len()).0.copy_from_slice(part);
            (len, parts) = (len + part.len(), rest);
        }
        Self(bytes, len as u8)
    }

    fn new(parts: &[&[u8]]) -> Result<Self, Error> {
        match parts.iter().map(|part| part.len()).sum() {
            1..=255 => Ok(Self::join(parts)),
            len => Err(Error::TagLength(len)),
        }
    }

    fn bytes(&self) -> &[u8] {
        &self.0[..self.1.into()]
    }
}

/// A BLS ciphersuite: a curve, a [`Variant`], a [`Mode`], a hash function and the domain separation tags. Refer
/// to it by one of the aliases [`Basic`], [`Augmented`] and [`ProofOfPossession`].
#[derive(Clone, Copy)]
pub struct Scheme<C: Curve, V: Variant, M: Mode> {
    signatures: Tag,
    proofs: Tag,
    pub(super) expander: Expander,
    marker: PhantomData<(C, V, M)>,
}

impl<C: Curve, V: Variant, M: Mode> Scheme<C, V, M> {
    /// The suffix of this scheme's domain tags.
    const MODE: &[u8] = match M::KIND {
        Kind::Nul => b"NUL_",
        Kind::Aug => b"AUG_",
        Kind::Pop => b"POP_",
    };

    /// The scheme with the domain tags of the IETF draft. The tag for signatures is `BLS_SIG_`, then the name of
    /// the hash suite, then `NUL_`, `AUG_` or `POP_`. The tag for proofs of possession begins with `BLS_POP_`
    /// instead.
    pub const fn new() -> Self {
        let suite = Projective::<V::Signatures<C>>::HASH_SUITE.as_bytes();
        Self {
            signatures: Tag::join(&[b"BLS_SIG_", suite, Self::MODE]),
            proofs: Tag::join(&[b"BLS_POP_", suite, Self::MODE]),
            expander: Expander::Standard,
            marker: PhantomData,
        }
    }

    /// The scheme that hashes with `H` in place of SHA-2, by `expand_message_xmd`. Its domain tags are built as
    /// in [`new`](Self::new), with `name` as the name of the hash function.
    ///
    /// ```
    /// use sextic::Bn254;
    /// use sextic::bls::{Basic, MinSig};
    ///
    /// // The ciphersuite of drand's evmnet.
    /// let scheme = Basic::<Bn254, MinSig>::new_with_hash::<sha3::Keccak256>("KECCAK-256")?;
    /// assert_eq!(scheme.dst(), b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_");
    /// # Ok::<(), sextic::bls::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the digest of `H` has fewer than twice the suite's [bits of security](Projective::HASH_SECURITY_BITS),
    /// or more than 255 bytes. Also if `name` is empty, makes a tag too long, or has a space, a `_` or anything
    /// but printable ASCII.
    pub fn new_with_hash<H: Digest + BlockSizeUser>(name: &str) -> Result<Self, Error> {
        let [head, name, tail] = renamed(Projective::<V::Signatures<C>>::HASH_SUITE, name)?;
        Ok(Self {
            signatures: Tag::new(&[b"BLS_SIG_", head, name, tail, Self::MODE])?,
            proofs: Tag::new(&[b"BLS_POP_", head, name, tail, Self::MODE])?,
            expander: Expander::xmd::<V::Signatures<C>, H>()?,
            marker: PhantomData,
        })
    }

    /// Replaces the domain separation tag for signatures.
    ///
    /// # Errors
    ///
    /// If the tag is empty, is longer than 255 bytes, or equals the tag for proofs of possession.
    pub fn with_dst(self, dst: &[u8]) -> Result<Self, Error> {
        let signatures = Tag::new(&[dst])?;
        Self { signatures, ..self }.separated()
    }

    fn separated(self) -> Result<Self, Error> {
        if self.signatures.bytes() == self.proofs.bytes() {
            return Err(Error::EqualTags);
        }
        Ok(self)
    }

    /// The domain tag of signatures. By default it is the ciphersuite's name.
    pub fn dst(&self) -> &[u8] {
        self.signatures.bytes()
    }

    /// The public key of `secret`, in this scheme's group.
    pub fn public_key(&self, secret: &SecretKey<C>) -> PublicKey<C, V> {
        secret.public_key()
    }

    /// Signs a message. The same key and message always give the same signature.
    pub fn sign(&self, secret: &SecretKey<C>, message: &[u8]) -> Signature<C, V> {
        let hash = if M::KIND == Kind::Aug {
            self.hash(&secret.public_key(), message)
        } else {
            self.expander.hash(&[message], self.dst())
        };
        Signature((hash * secret.as_scalar()).into())
    }

    /// Checks a signature.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `key` did not sign `message` in this scheme.
    pub fn verify(
        &self,
        key: &PublicKey<C, V>,
        message: &[u8],
        signature: &Signature<C, V>,
    ) -> Result<(), Error> {
        check(key, self.hash(key, message), signature.0)
    }

    /// The point that `key` signs for `message`.
    pub(super) fn hash(
        &self,
        key: &PublicKey<C, V>,
        message: &[u8],
    ) -> Projective<V::Signatures<C>> {
        if M::KIND == Kind::Aug {
            return self.expander.hash(&[&key.to_bytes(), message], self.dst());
        }
        self.expander.hash(&[message], self.dst())
    }
}

/// Whether e(key, hash) = e(generator, signature).
pub(super) fn check<C: Curve, V: Variant>(
    key: &PublicKey<C, V>,
    hash: Projective<V::Signatures<C>>,
    signature: Affine<V::Signatures<C>>,
) -> Result<(), Error> {
    verdict(pairing_check_vartime::<C>(&equation(key, hash, signature)))
}

/// The pairs whose product is e(key, hash)/e(generator, signature).
pub(super) fn equation<C: Curve, V: Variant>(
    key: &PublicKey<C, V>,
    hash: Projective<V::Signatures<C>>,
    signature: Affine<V::Signatures<C>>,
) -> [(G1Affine<C>, G2Affine<C>); 2] {
    [
        V::pair(key.0, hash.into()),
        V::pair(-Affine::generator(), signature),
    ]
}

pub(super) fn verdict(holds: bool) -> Result<(), Error> {
    holds.then_some(()).ok_or(Error::Invalid)
}

impl<C: Curve, V: Variant> Scheme<C, V, Pop> {
    /// Replaces the domain separation tag for proofs of possession.
    ///
    /// # Errors
    ///
    /// If the tag is empty, is longer than 255 bytes, or equals the tag for signatures.
    pub fn with_proof_dst(self, dst: &[u8]) -> Result<Self, Error> {
        let proofs = Tag::new(&[dst])?;
        Self { proofs, ..self }.separated()
    }

    /// Proves that the owner of a public key knows its secret: the draft's `PopProve`.
    pub fn prove_possession(&self, secret: &SecretKey<C>) -> Proof<C, V> {
        Proof((self.hash_key(&secret.public_key()) * secret.as_scalar()).into())
    }

    /// Checks a proof of possession: the draft's `PopVerify`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `proof` is not a valid proof for `key`.
    pub fn verify_possession(
        &self,
        key: &PublicKey<C, V>,
        proof: &Proof<C, V>,
    ) -> Result<(), Error> {
        check(key, self.hash_key(key), proof.0)
    }

    fn hash_key(&self, key: &PublicKey<C, V>) -> Projective<V::Signatures<C>> {
        self.expander.hash(&[&key.to_bytes()], self.proofs.bytes())
    }

    /// Adds public keys into one aggregate key. **Each key's proof of possession must have been verified.** The
    /// result verifies the aggregate of their signatures on one message, as if a single signer had made it.
    ///
    /// # Errors
    ///
    /// If there is no key, or the sum is the identity.
    pub fn aggregate_keys<'a>(
        &self,
        keys: impl IntoIterator<Item = &'a PublicKey<C, V>>,
    ) -> Result<PublicKey<C, V>, Error> {
        PublicKey::sum(&mut keys.into_iter())
    }

    /// Checks an aggregate of signatures on one message by all of `keys`. **Each key's proof of possession must
    /// have been verified.**
    ///
    /// # Errors
    ///
    /// Any error of [`aggregate_keys`](Self::aggregate_keys) or of [`verify`](Self::verify).
    pub fn fast_aggregate_verify<'a>(
        &self,
        keys: impl IntoIterator<Item = &'a PublicKey<C, V>>,
        message: &[u8],
        signature: &Signature<C, V>,
    ) -> Result<(), Error> {
        self.verify(&self.aggregate_keys(keys)?, message, signature)
    }
}

impl<C: Curve, V: Variant, M: Mode> Default for Scheme<C, V, M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Curve, V: Variant, M: Mode> fmt::Debug for Scheme<C, V, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Scheme(\"{}\")", self.dst().escape_ascii())
    }
}
