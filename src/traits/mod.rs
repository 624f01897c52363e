//! The traits of the `ff`, `group` and `pairing` crates, over the inherent methods.

mod engine;
mod groups;
mod scalar;
