//! Identity-based encryption: the public key is an address, and an authority issues its secret.
//!
//! This is Boneh and Franklin's FullIdent, which also detects a changed ciphertext, as a way to
//! send a 32-byte key. Encrypt the data itself under that key with an authenticated cipher.
//!
//! `cargo run --release --example ibe`

use rand::Rng;
use sextic::hash::expand_message_xmd;
use sextic::prelude::*;
use sextic::{G1, G1Affine, G2, G2Affine, Gt, Scalar, pairing};
use sha2::Sha256;

type C = sextic::Bls12_381;
type Block = [u8; 32];

struct Ciphertext {
    u: G1Affine<C>,
    masked_seed: Block,
    masked_message: Block,
}

fn identity_point(identity: &str) -> G2<C> {
    let dst = format!("IBE-EXAMPLE-V01-with-{}", G2::<C>::HASH_SUITE);
    G2::hash(identity.as_bytes(), dst.as_bytes())
}

/// `block` xor a hash of `secret`.
fn mask(block: &Block, secret: &[u8], dst: &[u8]) -> Block {
    let mut pad = Block::default();
    expand_message_xmd::<Sha256>(secret, dst, &mut pad).expect("32 bytes are within the limit");
    std::array::from_fn(|i| block[i] ^ pad[i])
}

fn mask_seed(seed: &Block, shared: Gt<C>) -> Block {
    mask(seed, &shared.to_bytes(), b"IBE-EXAMPLE-V01-SEED")
}

fn mask_message(message: &Block, seed: &Block) -> Block {
    mask(message, seed, b"IBE-EXAMPLE-V01-MESSAGE")
}

/// The sender's randomness follows from the plaintext, so the receiver can check it.
fn nonce(seed: &Block, message: &Block) -> Scalar<C> {
    Scalar::hash([*seed, *message].as_flattened(), b"IBE-EXAMPLE-V01-NONCE")
}

fn encrypt(authority: &G1Affine<C>, identity: &str, message: &Block) -> Ciphertext {
    let mut seed = Block::default();
    rand::rng().fill_bytes(&mut seed);
    let r = nonce(&seed, message);
    let shared = pairing(&(authority * r).into(), &identity_point(identity).into());
    Ciphertext {
        u: (G1::generator() * r).into(),
        masked_seed: mask_seed(&seed, shared),
        masked_message: mask_message(message, &seed),
    }
}

fn decrypt(key: &G2Affine<C>, ciphertext: &Ciphertext) -> Option<Block> {
    let seed = mask_seed(&ciphertext.masked_seed, pairing(&ciphertext.u, key));
    let message = mask_message(&ciphertext.masked_message, &seed);
    (G1::generator() * nonce(&seed, &message) == G1::from(ciphertext.u)).then_some(message)
}

fn main() {
    let master = Scalar::<C>::random(&mut rand::rng());
    let authority = (G1::generator() * master).into();
    let issue = |identity| G2Affine::from(identity_point(identity) * master);

    // Alice needs no key yet: she can ask for it after the message arrives.
    let message = *b"thirty-two bytes for Alice alone";
    let mut ciphertext = encrypt(&authority, "alice@example.com", &message);

    let alice = issue("alice@example.com");
    let read = decrypt(&alice, &ciphertext).expect("it is addressed to Alice");
    assert_eq!(read, message);
    println!("Alice reads: {}", read.escape_ascii());

    assert_eq!(decrypt(&issue("bob@example.com"), &ciphertext), None);
    println!("Bob's key does not open it");

    ciphertext.masked_message[0] ^= 1;
    assert_eq!(decrypt(&alice, &ciphertext), None);
    println!("a changed ciphertext is refused");
}

#[test]
fn runs() {
    main();
}
