//! The consensus layer's BLS signatures: version 4 of the IETF draft, with keys in G1 and proofs of
//! possession, and Altair's two additions.
//!
//! A client decodes each [`PublicKey`] and [`Signature`] once, and keeps it. The functions of this module
//! with the specification's names, such as [`verify`], do the same jobs on bytes, and decode in every call.
//!
//! ```
//! use sextic_ethereum::bls::{self, AggregateSignature, PublicKey, SecretKey, SignatureSet};
//!
//! let rng = &mut rand::rng();
//! let secrets = [SecretKey::random(rng), SecretKey::random(rng)];
//! let keys = PublicKey::from_bytes_batch(&secrets.each_ref().map(|s| s.public_key().to_bytes()))?;
//!
//! let mut aggregate = AggregateSignature::infinity();
//! for secret in &secrets {
//!     aggregate.add(&secret.sign(b"attestation"));
//! }
//! let sets = [
//!     SignatureSet::new(&keys, b"attestation", &aggregate.to_signature()),
//!     SignatureSet::new([&keys[0]], b"block", &secrets[0].sign(b"block")),
//! ];
//! bls::verify_signature_sets(&sets, rng)?;
//! # Ok::<(), sextic_ethereum::Error>(())
//! ```
//!
//! Where the specification says `False`, a verifier fails. The cause is [`Cause::InvalidSignature`] if all
//! its input is well formed, and otherwise names the fault. Only a [`SecretKey`] is treated as secret.
//!
//! The arithmetic is that of [`sextic::bls`], which follows a later draft. The rules differ in these cases:
//!
//! | Case | Here | `sextic::bls` |
//! |---|---|---|
//! | The keys that sign one of the messages cancel | `aggregate_verify` checks the others | an error |
//! | The keys cancel | their aggregate is infinity | an error |
//! | No key, and the signature at infinity | `eth_fast_aggregate_verify` accepts | an error |
//! | An aggregate to which nothing was added | it is infinity | it gives no signature |
//! | A signature outside the subgroup | it can be aggregated, and the verifiers refuse it | it does not decode |

mod aggregates;
mod bytes;
mod keys;
mod sets;
mod signature;

pub use aggregates::{AggregatePublicKey, AggregateSignature};
pub use bytes::*;
pub use keys::{PublicKey, SecretKey};
pub use sets::{SignatureSet, verify_signature_sets};
use sextic::Bls12_381;
use sextic::bls::ProofOfPossession;
pub use signature::Signature;

use crate::error::require;
use crate::{Cause, Error, Part};

/// Ethereum's ciphersuite.
static SCHEME: ProofOfPossession<Bls12_381> = ProofOfPossession::new();

/// The outcome for well-formed input.
fn verdict(holds: bool) -> Result<(), Error> {
    require(holds, Part::Signature, Cause::InvalidSignature)
}
