//! The rows of `sextic-ethereum`'s own benchmark. No call may be slower than the library that it replaces.

use bench_support::Work;
use ethereum_support::timed;
use sextic_ethereum::kzg::Tables;

use crate::table::Sweep;

pub fn areas(sweep: &mut Sweep) {
    sweep.area("client", "", |sweep| {
        timed::client::rows(&mut beside(sweep, "blst"))
    });
    sweep.area("kzg", "", |sweep| {
        timed::kzg(&mut beside(sweep, "c-kzg"), Tables::Fast)
    });
    sweep.area("setup", "", |sweep| {
        timed::setup(&mut beside(sweep, "c-kzg"), Tables::Fast)
    });
    sweep.area("precompiles", "", |sweep| {
        timed::precompiles(&mut beside(sweep, "blst or arkworks"))
    });
}

fn beside(sweep: &mut Sweep, peer: &'static str) -> impl FnMut(&str, [Work; 2]) {
    move |name, both| {
        // Loading a trusted key may take twice blst's time.
        let is_trusted = name.contains("from_uncompressed_unchecked");
        sweep.row(name, peer, if is_trusted { 2.0 } else { 1.0 }, both);
    }
}
