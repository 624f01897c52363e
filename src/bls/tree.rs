//! The tree of keys of EIP-2333, and the paths of EIP-2334.

use hkdf::Hkdf;
use sha2::{Digest, Sha256};
use zeroize::{Zeroize, Zeroizing};

use super::{Error, SecretKey};
use crate::field::backend::TimingMode;
use crate::named::Bls12_381;

impl SecretKey<Bls12_381> {
    /// The child of this key in the tree of EIP-2333. The root of a seed's tree is
    /// [`key_gen(seed, b"")`](Self::key_gen).
    ///
    /// Every child is hardened: its secret key reveals nothing about its parent or its siblings, and its public
    /// key cannot be derived from another public key.
    #[must_use]
    pub fn derive_child(&self, index: u32) -> Self {
        let _mode = TimingMode::enter();
        let material = compressed_lamport_key(&self.to_bytes().0, index);
        Self::derive(&*material, None, &[])
    }

    /// The key at the end of a path, such as `m/12381/3600/0/0/0` for the signing key of Ethereum's
    /// first validator. `m` is this key, and each index selects a [child](Self::derive_child).
    /// White space around them is ignored. The path is taken to be public.
    ///
    /// ```
    /// use sextic::bls::SecretKey;
    ///
    /// let root = SecretKey::key_gen(&[7; 64], b"")?;
    /// let withdrawal = root.derive_path("m/12381/3600/0/0")?;
    /// assert_eq!(root.derive_path("m/12381/3600/0/0/0")?, withdrawal.derive_child(0));
    /// # Ok::<(), sextic::bls::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the path does not begin with `m`, or an index is not a decimal integer below 2³².
    pub fn derive_path(&self, path: &str) -> Result<Self, Error> {
        let mut parts = path
            .trim_start_matches('\u{feff}')
            .split('/')
            .map(str::trim);
        if parts.next() != Some("m") {
            return Err(Error::PathRoot);
        }
        let mut indices = (1..).zip(parts).map(|(level, text)| index(level, text));
        // Deriving a child costs far more than parsing its index, so validate the whole path first.
        indices.clone().try_for_each(|index| index.map(drop))?;
        indices.try_fold(self.clone(), |key, index| Ok(key.derive_child(index?)))
    }
}

fn index(level: usize, text: &str) -> Result<u32, Error> {
    let digits = text.strip_suffix(['\'', '’', 'h', 'H']).unwrap_or(text);
    match digits.parse() {
        Ok(_) if digits != text => Err(Error::HardenedIndex { level }),
        Ok(index) if !text.starts_with('+') => Ok(index),
        _ => Err(Error::PathIndex { level }),
    }
}

/// The function `parent_SK_to_lamport_PK` of EIP-2333. HKDF expands the parent key to 255 secrets, and then its
/// bitwise complement to 255 more. The result is the hash of the hashes of all those secrets.
fn compressed_lamport_key(parent: &[u8; 32], index: u32) -> Zeroizing<[u8; 32]> {
    let (mut material, mut secrets) = (Zeroizing::new(*parent), Zeroizing::new([[0; 32]; 255]));
    let mut hashes = Sha256::new();
    for _ in 0..2 {
        let (mut extracted, hkdf) = Hkdf::<Sha256>::extract(Some(&index.to_be_bytes()), &*material);
        extracted[..].zeroize();
        hkdf.expand(&[], secrets.as_flattened_mut())
            .expect("HKDF gives 255 digests");
        for secret in secrets.iter() {
            hashes.update(Sha256::digest(secret));
        }
        material.iter_mut().for_each(|byte| *byte = !*byte);
    }
    Zeroizing::new(hashes.finalize().into())
}
