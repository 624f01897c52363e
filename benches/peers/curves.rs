//! The operations that are timed on every curve, in turn with a blst pairing, and their tables and chart.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use bench_support::chart::{Chart, Group};
use bench_support::peers::{self, ZEN_5, of_curve, yardstick};
use bench_support::table::{self, Figure, header, label, number, row};
use bench_support::{Work, key, limited, median, pairs, samples, scalar, work};
use sextic::{Backend, Curve, G1, G2, multi_pairing, pairing, pairing_batch};

use crate::signatures::DST;

const BUDGET: Duration = Duration::from_millis(2500);

const BATCH: usize = 8;

/// The operations in the groups: each one's heading, and its column of `peers.csv`.
const GROUPS: [(&str, &str); 8] = [
    ("G1 mul", "g1_mul"),
    ("G2 mul", "g2_mul"),
    ("GT power", "gt_pow"),
    ("G1 check", "g1_check"),
    ("G2 check", "g2_check"),
    ("GT check", "gt_check"),
    ("G1 hash", "g1_hash"),
    ("G2 hash", "g2_hash"),
];

/// The work of each of [`GROUPS`].
fn in_groups<C: Curve>() -> [Work<'static>; GROUPS.len()] {
    let (p, q) = pairs::<C>(1)[0];
    let (g1, g2, gt) = (G1::from(p), G2::from(q), pairing(&p, &q));
    let s = scalar::<C>(3);
    [
        work(move || black_box(&g1) * black_box(&s)),
        work(move || black_box(&g2) * black_box(&s)),
        work(move || black_box(&gt) * black_box(&s)),
        work(move || black_box(&p).is_torsion_free()),
        work(move || black_box(&q).is_torsion_free()),
        work(move || black_box(&gt).is_torsion_free()),
        work(|| G1::<C>::hash(black_box(&[7; 32]), DST)),
        work(|| G2::<C>::hash(black_box(&[7; 32]), DST)),
    ]
}

/// The back ends on which one pairing is timed, from the slowest up. The other operations take the last.
fn backends() -> Vec<Backend> {
    table::backends(&[&[Backend::Adx], &table::VECTORS[..]].concat())
}

/// One curve's times. Each ratio is to a blst pairing.
pub struct Timings {
    pub name: &'static str,
    /// The microseconds of that pairing.
    blst: f64,
    /// One pairing on each of the [`backends`].
    singles: Vec<(Backend, Figure)>,
    batch: Figure,
    product: Figure,
    groups: Vec<Figure>,
}

/// Times `C`, unless there are filters and its name contains none of them.
pub fn time<C: Curve>(filters: &[String]) -> Option<Timings> {
    let is_chosen = |filter: &String| key(C::NAME).contains(&key(filter));
    if !filters.is_empty() && !filters.iter().any(is_chosen) {
        return None;
    }
    eprintln!("{} on {}", C::NAME, Backend::of::<C>());
    let (pairs, backends) = (pairs::<C>(16), backends());
    let (p, q) = pairs[0];
    let mut entries = vec![
        yardstick(),
        work(|| pairing_batch(&pairs[..BATCH])),
        work(|| multi_pairing(&pairs)),
    ];
    for &backend in &backends {
        limited(backend, || assert_eq!(Backend::of::<C>(), backend))();
        entries.push(limited(backend, move || pairing(&p, &q)));
    }
    entries.extend(in_groups::<C>());
    let times = samples(BUDGET, &mut entries);
    let mut figures = times[1..].iter().map(|ours| Figure::new(ours, &times[0]));
    Some(Timings {
        name: C::NAME,
        blst: median(&times[0]) * 1e6,
        batch: figures.next()?.each(BATCH),
        product: figures.next()?,
        singles: backends.into_iter().zip(&mut figures).collect(),
        groups: figures.collect(),
    })
}

impl Timings {
    fn fastest(&self) -> (Backend, Figure) {
        self.singles[self.singles.len() - 1]
    }

    fn peer(&self) -> Option<&'static str> {
        of_curve(self.name, "peer")
    }

    /// The peer's time in blst pairings. IFMA meets the peer's time on Zen 5, where there is one.
    fn peer_time(&self, column: &str, backend: Backend) -> Option<f64> {
        let wanted = (&*key(self.name), column, self.peer()?);
        match peers::jobs(ZEN_5).find(|job| (job.curve, job.name, job.peer) == wanted) {
            Some(job) if backend == Backend::Ifma => Some(job.time),
            _ => of_curve(self.name, column)?.parse().ok(),
        }
    }

    /// BN curves need no subgroup check in G1, since it is the whole curve.
    fn has(&self, column: &str) -> bool {
        !(self.name.starts_with("BN") && column == "g1_check")
    }
}

/// Our microseconds, with the ratio to the peer if there is one.
fn cell(figure: Figure, peer_time: Option<f64>) -> String {
    peer_time.map_or(number(figure.micros), |time| figure.over(time).cell())
}

pub fn print_pairings(curves: &[Timings]) {
    let fastest = curves[0].fastest().0;
    let mut names = vec!["blst's pairing".to_string()];
    names.extend(backends().into_iter().map(|backend| label(backend).into()));
    names.extend([format!("Batch of {BATCH}"), "Product of 16".into()]);
    println!(
        "Times are in µs. The last two columns are on {}.",
        label(fastest)
    );
    header(&["Curve", "Against"], names);
    for curve in curves {
        let single = |backend| curve.peer_time("pairing", backend);
        let product = single(fastest).zip(curve.peer_time("extra_pair", fastest));
        let mut cells = vec![number(curve.blst)];
        cells.extend(
            curve
                .singles
                .iter()
                .map(|&(b, figure)| cell(figure, single(b))),
        );
        cells.push(cell(curve.batch, single(fastest)));
        cells.push(cell(
            curve.product,
            product.map(|(first, extra)| first + 15.0 * extra),
        ));
        let peer = curve.peer().map_or("–".into(), |peer| format!("{peer} †"));
        row(&[curve.name, &peer], cells);
    }
}

pub fn print_groups(curves: &[Timings]) {
    let fastest = curves[0].fastest().0;
    println!("Times are in µs, on {}.", label(fastest));
    header(&["Curve"], GROUPS.map(|(heading, _)| heading));
    for curve in curves {
        let cells = GROUPS
            .iter()
            .zip(&curve.groups)
            .map(|((_, column), &figure)| match curve.has(column) {
                true => cell(figure, curve.peer_time(column, fastest)),
                false => "–".into(),
            });
        row(&[curve.name], cells);
    }
}

/// Prints the times of the built-in curves at 192 bits over those of `unit`.
pub fn print_levels(curves: &[Timings], unit: &Timings) {
    let figures = |curve: &Timings| [&[curve.fastest().1], &curve.groups[..]].concat();
    println!("Ratios to {}, on {}.", unit.name, label(unit.fastest().0));
    let headings = GROUPS.map(|(heading, _)| heading);
    header(&["Curve"], ["Pairing"].into_iter().chain(headings));
    for curve in curves {
        if matches!(curve.name, "BLS24-509" | "KSS18-638") {
            let pairs = figures(curve).into_iter().zip(figures(unit));
            row(
                &[curve.name],
                pairs.map(|(a, b)| format!("{:.1}", a.ratio / b.ratio)),
            );
        }
    }
}

/// Prints the README's table: one pairing on BLS12-381 and on BLS24-509, on each back end.
pub fn print_headline(curves: &[Timings], bls12_381: &Timings) {
    let bls24_509 = curves.iter().find(|curve| curve.name == "BLS24-509");
    let curves = Vec::from_iter([bls12_381].into_iter().chain(bls24_509));
    header(
        &["Instructions"],
        curves
            .iter()
            .map(|curve| format!("{}, µs (ratio)", curve.name)),
    );
    for (index, &(backend, _)) in bls12_381.singles.iter().enumerate().rev() {
        row(
            &[label(backend)],
            curves.iter().map(|curve| curve.singles[index].1.cell()),
        );
    }
}

/// Writes `docs/speed.svg`: the ratios of single pairings on the curves that have a peer, from the least up.
pub fn draw(curves: &[Timings]) -> Result<(), Box<dyn Error>> {
    let group = |curve: &Timings| {
        let ratio = |&(backend, figure): &(Backend, Figure)| {
            Some(figure.ratio / curve.peer_time("pairing", backend)?)
        };
        Some(Group {
            caption: [curve.name, curve.peer()?],
            bars: curve.singles.iter().map(ratio).collect::<Option<_>>()?,
        })
    };
    let mut groups = Vec::from_iter(curves.iter().filter_map(group));
    let last = curves[0].singles.len() - 1;
    groups.sort_by(|a, b| a.bars[last].total_cmp(&b.bars[last]));
    let chart = Chart {
        title: "Time of one pairing as a ratio to that of the library named below (lower is faster)",
        unit: "the other library",
        legend: backends().into_iter().map(label).collect(),
        groups,
    };
    chart.draw(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/speed.svg"))
}
