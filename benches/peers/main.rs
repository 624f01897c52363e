//! Times sextic beside other libraries: beside blst in this process, and beside the rest through the tables
//! `peers.csv` and `jobs.csv`. `docs/performance.md` has the method and the results.
//!
//! `cargo bench --bench peers`, or `cargo bench --bench peers -- bls24 bn254` for some curves.
//! `SEXTIC_SETS=all` adds a column for each slower instruction set of this processor, and `-- --chart` redraws the
//! README's chart.

mod curves;
mod jobs;
mod lists;
mod signatures;

use std::time::Duration;

use bench_support::peers::{SKYLAKE, ZEN_5, yardstick};
use bench_support::table::{self, Figure, Row, VECTORS, block};
use bench_support::{each_curve, limited, pairs, points, scalars};
use curves::time;
use sextic::{Backend, Bls12_381, pairing};

/// The time spent on a row of a table of jobs, unless three turns take longer.
const BUDGET: Duration = Duration::from_millis(600);

/// The README's sentence on its closest rival.
fn print_vroom(rows: &[Row]) {
    let vroom = rows.iter().filter(|row| row.against.starts_with("VROOM"));
    let ratio = |job| {
        Some(
            vroom
                .clone()
                .find(|row| row.job.ends_with(job))?
                .figure
                .ratio,
        )
    };
    if let (Some(pairing), Some(g1)) = (ratio("pairing"), ratio("multiplication in G1")) {
        println!(
            "\nOn BLS12-381 our pairing takes {pairing:.2} of the time of the research library VROOM, which also uses \
             IFMA,\nand our scalar multiplication in G1 takes {g1:.2}. VROOM was timed on AMD Zen 5, in another process."
        );
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = std::env::args().skip(1).filter(|word| word != "--bench");
    let (chart, filters): (Vec<_>, Vec<_>) = arguments.partition(|word| word == "--chart");
    let curves = Vec::from_iter(each_curve!(time(&filters)).into_iter().flatten());
    if curves.is_empty() {
        return Err(format!("no curve's name contains any of: {}", filters.join(" ")).into());
    }
    block("pairings");
    curves::print_pairings(&curves);
    block("groups");
    curves::print_groups(&curves);
    if !chart.is_empty() {
        curves::draw(&curves)?;
    }
    let Some(bls12_381) = curves.iter().find(|curve| curve.name == "BLS12-381") else {
        return Ok(());
    };
    block("192 over 128");
    curves::print_levels(&curves, bls12_381);

    block("fastest peers");
    let rows = table::jobs(&[Backend::Ifma], jobs::timed_on(ZEN_5));
    block("headline");
    curves::print_headline(&curves, bls12_381);
    print_vroom(&rows);
    block("lists without IFMA");
    table::jobs(&[Backend::Avx2, Backend::Avx512], jobs::timed_on(SKYLAKE));

    let (points, scalars) = (points(1 << 20), scalars(1 << 20));
    block("blst");
    table::jobs(&VECTORS, || {
        let mut rows = signatures::rows();
        rows.extend(lists::beside_blst(&points[..1 << 16], &scalars[..1 << 16]));
        rows
    });
    let (p, q) = pairs::<Bls12_381>(1)[0];
    let portable = limited(Backend::Portable, || pairing(&p, &q));
    let portable = Figure::of(BUDGET, portable, yardstick());
    println!(
        "\nIn portable Rust a pairing takes {:.0} µs ({:.2}).",
        portable.micros, portable.ratio
    );
    block("variants");
    table::jobs(&[Backend::Ifma], || {
        let mut rows = lists::on_scalars(&scalars);
        rows.extend(lists::beside_ourselves(&points, &scalars));
        rows
    });
    Ok(())
}
