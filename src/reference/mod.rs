//! Textbook pairings on big integers, for curves given at run time.
//!
//! **Everything here takes variable time and is not for secrets.** The module shares no
//! arithmetic with the rest of the crate, so that each can check the other.

mod error;
pub mod naive;

pub use error::Error;
pub use num_bigint::{BigInt, BigUint};
