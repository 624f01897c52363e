//! Turns a family and a seed into the Rust source of a checked curve.
//!
//! Call it from a build script, as `sextic` does for its built-in curves. With its feature `derive`,
//! `sextic` re-exports this crate as `sextic::derive`.
//!
//! ```no_run
//! fn main() -> Result<(), sextic_codegen::Error> {
//!     sextic_codegen::Card::new("MyCurve", "bls24", "-2^50+2^21+2^17-2^13")?.write_to_out_dir()
//! }
//! ```
//!
//! [`Search`] finds new seeds, and [`bls24_catalogue`] lists published ones.

// Each file uses only those before it, in its imports and in the methods that it calls:
//
//   arithmetic   integer, tower, point, lattice, sums, residues
//   input        family, error, seed, twist, card
//   derivation   frobenius, choose, twist_constant, outline, groups, subgroup, generators, hash,
//                parameters
//   results      estimate, describe, summary, emit, output
//   seeds        built_in, catalogue, sieve, search

#[doc(hidden)]
pub mod built_in;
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
mod groups;
mod hash;
mod integer;
mod lattice;
mod outline;
mod output;
mod parameters;
mod point;
mod residues;
mod search;
#[doc(hidden)]
pub mod seed;
mod sieve;
mod subgroup;
mod summary;
mod sums;
mod tower;
mod twist;
mod twist_constant;

pub use card::Card;
#[doc(hidden)]
pub use card::Sswu;
pub use catalogue::{CatalogueRow, bls24_catalogue};
pub use error::Error;
pub use family::Family;
pub use search::Search;
pub use summary::Summary;
pub use twist::Twist;
