//! BLS signatures on every curve. `schemes` tests the three schemes in depth.

use sextic::bls::{Basic, Error, MinPk, MinSig, SecretKey, Variant};
use sextic::curves::Projective;

use crate::suite::{Tested, scalar};
use crate::support::*;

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
