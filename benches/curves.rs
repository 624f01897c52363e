//! Every built-in curve side by side, from the field up to products of pairings and long sums.
//!
//! `cargo bench`, or `cargo bench -- pairing/` for one group. `SEXTIC_CURVE=bls12_381 cargo bench` compiles
//! and times that curve alone. `benches/own` does the same for declared curves.

use bench_support::each_curve;
use bench_support::operations::{compare, entries};

fn main() {
    compare(&mut each_curve!(entries()));
}
