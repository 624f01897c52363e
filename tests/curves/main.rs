//! The whole suite on three curves, and the pairing's values on all the others.
//!
//! Each curve compiles its own engine, so the rest is left to `cargo test --test every_curve`.

use suite::brief_suite as further_curve;

include!("all.rs");
