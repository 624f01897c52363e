//! Times the curves of `build.rs` in turn, and prints their table for `docs/performance.md`.
//!
//! `cargo bench -p own-curves --bench table`. With `-- --chart` it redraws that page's chart too.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use bench_support::chart::{Chart, Group};
use bench_support::{Work, median, median_ratio, pairs, samples, scalar, table, work};
use sextic::{Backend, Curve, G1, G2, multi_pairing, pairing};

include!(concat!(env!("OUT_DIR"), "/curves.rs"));

const JOBS: [&str; 5] = ["Pairing", "Product of 16", "G1 mul", "G2 mul", "GT power"];

struct Row {
    name: &'static str,
    backend: Backend,
    security: String,
    /// The bytes of a compressed point of G1, of one of G2, and of an element of GT.
    sizes: [usize; 3],
    jobs: [Work<'static>; JOBS.len()],
}

fn row<C: Curve>() -> Row {
    let (pairs, s) = (pairs::<C>(16), scalar::<C>(3));
    let (p, q) = pairs[0];
    let (g1, g2, gt) = (G1::from(p), G2::from(q), pairing(&p, &q));
    assert!(!bool::from(gt.is_identity()));
    assert_eq!(pairing(&(g1 * s).into(), &q), gt * s);
    assert_eq!(pairing(&p, &(g2 * s).into()), gt * s);
    Row {
        name: C::NAME,
        backend: Backend::of::<C>(),
        security: C::SECURITY_BITS.map_or("?".into(), |bits| bits.to_string()),
        sizes: [
            p.to_compressed().len(),
            q.to_compressed().len(),
            gt.to_bytes().len(),
        ],
        jobs: [
            work(move || pairing(black_box(&p), &q)),
            work(move || multi_pairing(&pairs)),
            work(move || g1 * black_box(s)),
            work(move || g2 * black_box(s)),
            work(move || gt * black_box(s)),
        ],
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(
        std::env::args()
            .skip(1)
            .filter(|argument| argument != "--bench"),
    );
    if !arguments.is_empty() && arguments != ["--chart"] {
        return Err(
            format!("unexpected arguments {arguments:?}; the only option is --chart").into(),
        );
    }
    let mut rows = each_curve!(row());
    // For each job, the first curve's microseconds, and each curve's time over that one's.
    let figures: [(f64, Vec<f64>); JOBS.len()] = std::array::from_fn(|job| {
        let mut entries = rows.each_mut().map(|row| work(&mut row.jobs[job]));
        let times = samples(Duration::from_secs(2), &mut entries);
        let ratios = times.iter().map(|each| median_ratio(each, &times[0]));
        (median(&times[0]) * 1e6, ratios.collect())
    });

    println!("Times are in µs, and ratios are to {}.", rows[0].name);
    let headings = [&["Security"], &JOBS[..], &["Bytes: G1", "G2", "GT"]].concat();
    table::header(&["Curve", "Back end"], headings);
    for (i, row) in rows.iter().enumerate() {
        let mut cells = vec![row.security.clone()];
        let cell = |(micros, ratios): &(f64, Vec<f64>)| table::cell(micros * ratios[i], ratios[i]);
        cells.extend(figures.iter().map(cell));
        cells.extend(row.sizes.map(|size| size.to_string()));
        table::row(&[row.name, table::label(row.backend)], cells);
    }
    if arguments.is_empty() {
        return Ok(());
    }
    let group = |(job, (_, bars))| Group {
        caption: [job, ""],
        bars,
    };
    let chart = Chart {
        title: &format!("Time over that of {} (lower is faster)", rows[0].name),
        unit: "",
        legend: rows.iter().map(|row| row.name).collect(),
        groups: JOBS.into_iter().zip(figures).map(group).collect(),
    };
    chart.draw(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/level-192.svg"))
}
