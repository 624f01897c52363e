//! What the tests, the benchmark and the fuzzers of `sextic-ethereum` share.
#![allow(missing_docs, reason = "each module says what it holds")]

#[cfg(unix)]
pub mod fork;
pub mod fuzzed;
pub mod mainnet;
pub mod peers;
pub mod setups;
pub mod trapdoor;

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
