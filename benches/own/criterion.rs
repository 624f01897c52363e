//! All of `benches/curves.rs`, on the curves of `build.rs`: `cargo bench -p own-curves --bench own_curves`.

use bench_support::operations::{compare, entries};

include!(concat!(env!("OUT_DIR"), "/curves.rs"));

fn main() {
    compare(&mut each_curve!(entries()));
}
