//! Turns a family and a seed into the Rust source of a checked curve.
//!
//! Call it from a build script; the built-in curves are made the same way.
//!
//! ```no_run
//! fn main() -> Result<(), sextic::derive::Error> {
//!     sextic::derive::Card::new("MyCurve", "bls24", "-2^50+2^21+2^17-2^13")?.write_to_out_dir()
//! }
//! ```
//!
//! [`Search`] finds new seeds, and [`bls24_catalogue`] lists published ones.

// This module shares no code with the rest of the crate, and `build.rs` mounts it too: it names
// its siblings through `super`, and imports from `std` what a `no_std` prelude lacks.

mod card;
mod catalogue;
mod choose;
mod describe;
mod emit;
mod error;
mod estimate;
mod family;
mod frobenius;
mod generators;
mod hash;
mod integer;
mod lattice;
mod layout;
mod parameters;
mod point;
mod search;
mod seed;
mod sieve;
mod subgroup;
mod summary;
mod tower;

pub use card::Card;
pub use catalogue::{CatalogueRow, bls24_catalogue};
pub use error::Error;
pub use family::Family;
#[doc(hidden)]
pub use hash::Sswu;
pub use parameters::Twist;
pub use search::Search;
pub use summary::Summary;
