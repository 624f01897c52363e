//! BLS signatures on every curve. `schemes` tests the three schemes in depth.

use std::collections::HashMap;

use sextic::bls::*;
use sextic::curves::Projective;
use sextic::{Curve, Scalar};

use crate::fixtures::{Tested, scalar};
use crate::support::*;

pub type Entry<C, V> = (PublicKey<C, V>, [u8; 1], Signature<C, V>);

/// A signature of each message. Keys repeat and cancel: they are ±1, ±2 and ±3 times the generator.
pub fn crowded<C: Curve, V: Variant, M: Mode>(
    scheme: &Scheme<C, V, M>,
    messages: impl Iterator<Item = u8>,
) -> Vec<Entry<C, V>> {
    let mut known = HashMap::new();
    let entry = |(index, message): (u64, u8)| {
        *known.entry((index, message)).or_insert_with(|| {
            let size = Scalar::from(index / 2 + 1);
            let secret = SecretKey::from_scalar(&[size, -size][index as usize % 2]).unwrap();
            let signature = scheme.sign(&secret, &[message]);
            (secret.public_key(), [message], signature)
        })
    };
    (0..6).cycle().zip(messages).map(entry).collect()
}

/// The entries, with the generator added to one signature and taken from another, if there is one.
pub fn offset<C: Curve, V: Variant>(entries: &[Entry<C, V>], index: usize) -> Vec<Entry<C, V>> {
    let (mut wrong, g) = (entries.to_vec(), Projective::generator());
    for (entry, error) in wrong[index..].iter_mut().zip([g, -g]) {
        entry.2 = Signature::from_point((error + entry.2.point()).into());
    }
    wrong
}

fn signs<C: Tested, V: Variant>(secret: &SecretKey<C>) {
    let scheme = Basic::<C, V>::new();
    let dst = format!("BLS_SIG_{}NUL_", Projective::<V::Signatures<C>>::HASH_SUITE);
    let (key, signature) = (scheme.public_key(secret), scheme.sign(secret, b"yes"));
    let expected = Projective::hash(b"yes", dst.as_bytes()) * secret.as_scalar();
    assert!(*signature.point() == expected.into());
    assert_eq!(scheme.verify(&key, b"yes", &signature), Ok(()));
    assert_eq!(scheme.verify(&key, b"no", &signature), Err(Error::Invalid));
}

pub fn keys_never_change_and_sign<C: Tested>() {
    let secret = SecretKey::<C>::key_gen(&Vec::from_iter(0..32), b"info").unwrap();
    assert!(*secret.as_scalar() == scalar(&integer(&data("hashes")[C::FILE]["key"])));
    signs::<C, MinPk>(&secret);
    signs::<C, MinSig>(&secret);
}
