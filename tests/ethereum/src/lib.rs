//! What the tests, the benchmark and the fuzzers of `sextic-ethereum` share.
#![allow(missing_docs, reason = "each module says what it holds")]

pub mod fuzzed;
pub mod mainnet;
pub mod peers;
pub mod trapdoor;
