//! Secret keys, and their derivation from key material.

use core::fmt;

use ff::Field as _;
use hkdf::HkdfExtract;
use hkdf::hmac::EagerHash;
use rand_core::CryptoRng;
use sha2::{Digest, Sha256, Sha512};
use subtle::{Choice, ConstantTimeEq};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use super::{Error, PublicKey, Variant};
use crate::curves::{Projective, Scalar};
use crate::field::PrimeField;
use crate::field::backend::{Logic, TimingMode};
use crate::field::reveal::reveal;
use crate::pairing::Curve;

/// The most bytes of HKDF output that are reduced to make a key: 1.5 times the length of the largest supported
/// group order r, which has 2048 bits.
const MAX_KEY_BYTES: usize = 3 * 2048 / 16;

/// The text whose hash is the salt of `KeyGen`, in version 4 of the draft.
const SALT_TEXT: &[u8] = b"BLS-SIG-KEYGEN-SALT-";
/// SHA-256 of [`SALT_TEXT`].
const SHA256_SALT: &[u8; 32] = b"\xaf\xf1\xb7\x03\x64\x7f\xe4\xbd\x43\x3a\x89\x3a\x3d\x2b\xa5\x1a\
    \xbe\x26\xef\x79\x4a\x83\x56\xfe\xa6\x2e\x8e\x7c\x7c\x87\x75\x46";

/// A secret key: a scalar that is not zero. It is wiped when dropped, and `Debug` does not show it.
#[derive(Clone)]
pub struct SecretKey<C: Curve>(Scalar<C>);

impl<C: Curve> SecretKey<C> {
    /// A uniformly random key.
    pub fn random<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let mut material = Zeroizing::new([0; 64]);
        rng.fill_bytes(&mut *material);
        Self::derive(&*material, None, &[])
    }

    /// Derives a key from secret `material` that cannot be guessed: the draft's `KeyGen`, with the
    /// salt of its version 4. On BLS12-381 this is blst's `key_gen`.
    ///
    /// Different values of `info`, which may be empty, give independent keys. The hash is SHA-256 if
    /// r has at most 256 bits, and SHA-512 otherwise.
    ///
    /// # Errors
    ///
    /// If `material` has under 32 bytes.
    pub fn key_gen(material: &[u8], info: &[u8]) -> Result<Self, Error> {
        Ok(Self::derive(long_enough(material)?, None, info))
    }

    /// [`key_gen`](Self::key_gen) with a salt that the caller chooses, as in version 5 and later of the draft.
    ///
    /// # Errors
    ///
    /// If `material` has under 32 bytes.
    pub fn key_gen_with_salt(material: &[u8], salt: &[u8], info: &[u8]) -> Result<Self, Error> {
        Ok(Self::derive(long_enough(material)?, Some(salt), info))
    }

    pub(super) fn derive(material: &[u8], salt: Option<&[u8]>, info: &[u8]) -> Self {
        let _mode = TimingMode::enter();
        let bytes = &mut [0; MAX_KEY_BYTES][..(3 * C::ScalarField::BITS).div_ceil(16) as usize];
        let mut key = Self(Scalar::ZERO);
        let mut accept = |bytes: &[u8]| {
            key.0 = Scalar::from_be_bytes_reduced(bytes);
            !reveal(key.0.0.is_zero())
        };
        if const { C::ScalarField::BITS <= 256 } {
            let salt = salt.unwrap_or(SHA256_SALT);
            derive_with::<Sha256>(material, salt, info, bytes, &mut accept);
        } else {
            let default = Sha512::digest(SALT_TEXT);
            derive_with::<Sha512>(material, salt.unwrap_or(&default), info, bytes, &mut accept);
        }
        bytes.zeroize();
        key
    }

    /// Makes a secret key from a scalar.
    ///
    /// # Errors
    ///
    /// If it is zero.
    #[inline]
    pub fn from_scalar(scalar: &Scalar<C>) -> Result<Self, Error> {
        if reveal(scalar.0.is_zero()) {
            return Err(Error::ZeroKey);
        }
        Ok(Self(*scalar))
    }

    /// The secret scalar.
    pub fn as_scalar(&self) -> &Scalar<C> {
        &self.0
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the integer is not from 1 to r − 1.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_scalar(&Zeroizing::new(Scalar::from_be_bytes(bytes)?))
    }

    /// The secret as a big-endian integer, in bytes that are wiped when dropped.
    pub fn to_bytes(&self) -> Zeroizing<C::ScalarBytes> {
        Zeroizing::new(self.0.to_be_bytes())
    }

    /// The public key.
    pub fn public_key<V: Variant>(&self) -> PublicKey<C, V> {
        PublicKey((Projective::<V::Keys<C>>::generator() * self.as_scalar()).into())
    }
}

fn long_enough(material: &[u8]) -> Result<&[u8], Error> {
    if material.len() < 32 {
        return Err(Error::ShortKeyMaterial(material.len()));
    }
    Ok(material)
}

/// The loop of the draft's `KeyGen`. It fills `out` by HKDF and passes it to `accept`. For as long as `accept`
/// returns false, it replaces the salt with its hash and tries again.
fn derive_with<H: EagerHash + Digest>(
    material: &[u8],
    salt: &[u8],
    info: &[u8],
    out: &mut [u8],
    accept: &mut dyn FnMut(&[u8]) -> bool,
) {
    let (mut hashed, mut salt) = (None, salt);
    let length = (out.len() as u16).to_be_bytes();
    loop {
        let mut extract = HkdfExtract::<H>::new(Some(salt));
        extract.input_ikm(material);
        extract.input_ikm(&[0]);
        let (mut extracted, hkdf) = extract.finalize();
        extracted[..].zeroize();
        hkdf.expand_multi_info(&[info, &length], out)
            .expect("a key is far shorter than 255 digests");
        if accept(out) {
            return;
        }
        let next = H::digest(salt);
        salt = hashed.insert(next);
    }
}

impl<C: Curve> Drop for SecretKey<C> {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

impl<C: Curve> ZeroizeOnDrop for SecretKey<C> {}

impl<C: Curve> fmt::Debug for SecretKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").finish_non_exhaustive()
    }
}

impl<C: Curve> ConstantTimeEq for SecretKey<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

/// Compares in constant time.
impl<C: Curve> PartialEq for SecretKey<C> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).to_bool()
    }
}

impl<C: Curve> Eq for SecretKey<C> {}
