//! Boneh–Lynn–Shacham signatures over a symmetric pairing.

use num_bigint::BigUint;
use rand_core::CryptoRng;

use super::genus2::hash_degenerate;
use super::sample::bytes_for;
use super::{Error, Genus2, Group, SymmetricPairing};

type Hash<E> = fn(&[u8], &[u8]) -> <E as SymmetricPairing>::Element;

/// The first byte of a domain tag. It keeps any message from hashing to the generator.
const GENERATOR: u8 = 0;
const MESSAGE: u8 = 1;

/// The most trials, on average, to spend on a degenerate divisor of order r.
const MAX_COFACTOR: u32 = 64;

/// A signature scheme: a generator P and a hash H. The secret key is x, the public key is X = \[x\]P
/// and the signature is S = \[x\]H(msg), accepted if e(P, S) = e(H(msg), X).
///
/// ```
/// use sextic_supersingular::{Bls, Error, Ternary97};
///
/// let bls = Bls::<Ternary97>::new(b"example");
/// let secret = bls.secret_key(&mut rand::rng());
/// let (public, signature) = (bls.public_key(&secret)?, bls.sign(&secret, b"yes")?);
/// assert_eq!(bls.verify(&public, b"yes", &signature), Ok(()));
/// assert_eq!(bls.verify(&public, b"no", &signature), Err(Error::BadSignature));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bls<E: SymmetricPairing> {
    generator: E::Element,
    hash: Hash<E>,
    dst: Vec<u8>,
}

impl<E: SymmetricPairing> Bls<E> {
    /// Plain BLS. `dst` separates this use of a key from others; P does not depend on it.
    pub fn new(dst: &[u8]) -> Self {
        Self::with(E::hash, E::hash, dst)
    }

    fn with(generator: Hash<E>, hash: Hash<E>, dst: &[u8]) -> Self {
        Self {
            generator: generator(&[], &[GENERATOR]),
            hash,
            dst: [&[MESSAGE], dst].concat(),
        }
    }

    /// The generator P.
    pub fn generator(&self) -> E::Element {
        self.generator
    }

    /// H(msg).
    pub fn hash(&self, msg: &[u8]) -> E::Element {
        (self.hash)(msg, &self.dst)
    }

    /// Draws a secret key from 1..r.
    pub fn secret_key(&self, rng: &mut (impl CryptoRng + ?Sized)) -> BigUint {
        let keys = E::order() - 1u32;
        let mut bytes = vec![0; bytes_for(&keys)];
        rng.fill_bytes(&mut bytes);
        BigUint::from_bytes_le(&bytes) % keys + 1u32
    }

    /// The public key of `secret`.
    ///
    /// # Errors
    /// [`Error::BadSecretKey`].
    pub fn public_key(&self, secret: &BigUint) -> Result<E::Element, Error> {
        Self::check_secret(secret).map(|()| self.generator * secret)
    }

    /// The signature of `msg`.
    ///
    /// # Errors
    /// [`Error::BadSecretKey`].
    pub fn sign(&self, secret: &BigUint, msg: &[u8]) -> Result<E::Element, Error> {
        Self::check_secret(secret).map(|()| self.hash(msg) * secret)
    }

    /// Checks that the key and the signature have order r, and that the pairings agree.
    ///
    /// # Errors
    /// [`Error::Identity`], [`Error::NotInSubgroup`] or [`Error::BadSignature`].
    pub fn verify(
        &self,
        public: &E::Element,
        msg: &[u8],
        signature: &E::Element,
    ) -> Result<(), Error> {
        for element in [public, signature] {
            if *element == E::Element::IDENTITY {
                return Err(Error::Identity);
            }
            if !E::in_subgroup(element) {
                return Err(Error::NotInSubgroup);
            }
        }
        let agree = E::pairing(&self.generator, signature) == E::pairing(&self.hash(msg), public);
        agree.then_some(()).ok_or(Error::BadSignature)
    }

    fn check_secret(secret: &BigUint) -> Result<(), Error> {
        (*secret != BigUint::ZERO && *secret < E::order())
            .then_some(())
            .ok_or(Error::BadSecretKey)
    }
}

/// The genus-2 variants of Hankerson's slides. They need degenerate divisors of
/// order r, which take about h trials to find: that suits m = 439 and m = 23, where h = 13.
impl<E: Genus2> Bls<E> {
    /// BLS-2: P and every H(msg) are degenerate, so both pairings of a verification are mixed.
    ///
    /// **Its security argument has a gap.** The reduction from Diffie–Hellman answers a hash query
    /// with \[a\]P for a random a that it knows. Here \[a\]P must be degenerate, and the only such a
    /// that anyone can find are the 4m powers of 8.
    ///
    /// # Errors
    /// [`Error::CofactorTooLarge`].
    pub fn bls2(dst: &[u8]) -> Result<Self, Error> {
        Self::with_degenerate_generator(hash_degenerate::<E>, dst)
    }

    /// BLS-3: only P is degenerate, so one pairing is mixed, and the argument for BLS holds.
    ///
    /// # Errors
    /// [`Error::CofactorTooLarge`].
    pub fn bls3(dst: &[u8]) -> Result<Self, Error> {
        Self::with_degenerate_generator(E::hash, dst)
    }

    fn with_degenerate_generator(hash: Hash<E>, dst: &[u8]) -> Result<Self, Error> {
        if E::cofactor() > MAX_COFACTOR.into() {
            return Err(Error::CofactorTooLarge);
        }
        Ok(Self::with(hash_degenerate::<E>, hash, dst))
    }
}
