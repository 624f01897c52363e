//! Checks that are generic in the curve, and what they need: toy curves, known answers and seeded properties.
//!
//! Each curve compiles an engine of its own, so a test target names only the curves that it can afford,
//! with [`curve_suite!`] or [`tests!`]. A check that names its own curves is an ordinary test of this package.
#![allow(missing_docs, reason = "the name of a check says what it checks")]

pub mod batches;
pub mod bounds;
pub mod carriers;
pub mod encodings;
pub mod fields;
pub mod fixtures;
pub mod hashes;
pub mod kinds;
pub mod limbs;
mod lists;
pub mod memory;
pub mod multiples;
pub mod pairings;
pub mod points;
pub mod residues;
pub mod roots;
pub mod schemes;
pub mod sets;
pub mod signatures;
pub mod slices;
pub mod subgroups;
pub mod sums;
pub mod support;
#[cfg(feature = "parallel")]
pub mod threads;
pub mod torsion;
pub mod towers;
pub mod transforms;
pub mod wrappers;

pub use toy_curves as toys;
