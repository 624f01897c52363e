//! What the tests, the benchmark and the fuzzers of `sextic-ethereum` share.
#![allow(missing_docs, reason = "each module says what it holds")]

#[cfg(unix)]
pub mod fork;
pub mod fuzzed;
pub mod lighthouse;
pub mod mainnet;
pub mod peers;
pub mod setups;
#[cfg(feature = "timed")]
pub mod timed;
pub mod trapdoor;
pub mod unpadded;

use sextic::{Backend, Bls12_381};
use sextic_ethereum::{Cause, Error};

/// A verifier's outcome as the specifications and the peers give it: true, false, or nothing for malformed
/// input.
#[must_use]
pub fn verdict(outcome: Result<(), Error>) -> Option<bool> {
    match outcome.map_err(|error| error.cause) {
        Ok(()) => Some(true),
        Err(Cause::InvalidProof | Cause::InvalidSignature) => Some(false),
        Err(_) => None,
    }
}

/// Limits `sextic` to the back end that a benchmark's arguments name, and returns the one that is then in use.
pub fn limit_backend() -> Backend {
    for argument in std::env::args() {
        match &*argument {
            "avx512" => Backend::Avx512.set_as_limit(),
            "avx2" => Backend::Avx2.set_as_limit(),
            "adx" => Backend::Adx.set_as_limit(),
            _ => {}
        }
    }
    Backend::of::<Bls12_381>()
}
