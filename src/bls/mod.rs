//! BLS signatures on any curve, after the IETF draft *BLS Signatures*.
//!
//! To sign or verify, first make a scheme: [`Basic`], [`Augmented`] or [`ProofOfPossession`]. The three differ
//! in how they prevent rogue-key attacks on aggregates. Public keys are in G1 ([`MinPk`], the default) or in G2
//! ([`MinSig`]), and signatures are in the other group.
//!
//! ```
//! use sextic::Bls12_381;
//! use sextic::bls::{Basic, PublicKey, SecretKey, Signature};
//!
//! let scheme = Basic::<Bls12_381>::new();
//! let secret = SecretKey::random(&mut rand::rng());
//! let key = scheme.public_key(&secret).to_bytes();
//! let signature = scheme.sign(&secret, b"hello").to_bytes();
//!
//! let (key, signature) = (PublicKey::from_bytes(&key)?, Signature::from_bytes(&signature)?);
//! scheme.verify(&key, b"hello", &signature)?;
//! assert!(scheme.verify(&key, b"goodbye", &signature).is_err());
//! # Ok::<(), sextic::bls::Error>(())
//! ```
//!
//! A key can be split for threshold signatures, and on BLS12-381 it is the root of a
//! [tree of keys](SecretKey::derive_path).
//!
//! Making, deriving and splitting keys, and signing, take constant time. Aggregation, combination and
//! verification treat their inputs as public.

mod aggregate;
#[cfg(feature = "alloc")]
mod batch;
mod error;
mod expander;
#[cfg(feature = "alloc")]
mod many;
mod public;
mod scheme;
mod secret;
#[cfg(feature = "alloc")]
mod threshold;
mod tree;
mod variant;

pub use aggregate::Aggregate;
pub use error::Error;
pub use public::{Proof, PublicKey, Signature};
pub use scheme::{Aug, Augmented, Basic, Mode, Nul, Pop, ProofOfPossession, Scheme};
pub use secret::SecretKey;
#[cfg(feature = "alloc")]
pub use threshold::{Commitments, SecretShare, SignatureShare};
pub use variant::{MinPk, MinSig, Variant};
#[cfg(feature = "parallel")]
pub(crate) use {batch::Batch, many::is_one};

/// The most shares that a key is split into, and that a signature is combined from: 2²⁰.
pub const MAX_SHARES: usize = 1 << 20;

/// The most messages in a batch of signatures or in an aggregate, equal ones included: 2²².
pub const MAX_MESSAGES: usize = 1 << 22;

mod sealed {
    pub trait Sealed {}
}
