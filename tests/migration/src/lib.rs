//! The migration guide is true of the libraries that it names.
//!
//! The doctests of this crate are the blocks of the guide's two pages on migration, and the comparisons in the
//! folder `beside`, which has a page for each library. A comparison never copies a recipe: the build script
//! pastes in the guide's own block.
#![cfg(doctest)]

#[doc = include_str!("../../../docs/guide/migrating.md")]
mod migrating {}

#[doc = include_str!("../../../docs/guide/other-libraries.md")]
mod other_libraries {}

include!(concat!(env!("OUT_DIR"), "/beside.rs"));
