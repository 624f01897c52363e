//! The alternatives that the papers propose, each checked against the engine and then timed beside
//! it. `docs/internals/design-choices.md` describes them, and `docs/performance.md` has the results.
//!
//! `--check` skips the timing. `towers`, `miller` or `models` selects a comparison.

mod formulas;
mod miller;
mod models;
mod multiples;
mod towers;

use std::process::ExitCode;
use std::time::Duration;

use bench_support::{Work, race, table};
use sextic::curves::{OnCurve, OnTwist};
use sextic::{Bls12_638, Bls24_477, Bls24_509, Kss18_508};

/// Prints comparisons, once their entries have been checked.
#[derive(Clone, Copy)]
struct Report {
    timed: bool,
    /// The names of the entries. The first is the yardstick.
    columns: &'static [&'static str],
}

impl Report {
    /// Starts the table of a block of the page.
    fn table(self, block: &str, columns: &'static [&'static str]) -> Self {
        if self.timed {
            table::block(block);
            let first = format!("{}, µs", columns[0]);
            table::header(&["Job"], [&[&*first], &columns[1..]].concat());
        }
        Self { columns, ..self }
    }

    /// Prints the yardstick's time, and the others' ratios to it. Each call of an entry does `count` operations.
    fn compare(self, title: &str, count: usize, entries: Vec<(&str, Work)>) {
        let (names, mut work): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        assert!(
            names.iter().all(|name| self.columns.contains(name)),
            "{names:?}"
        );
        if !self.timed {
            return println!("{title}: {} agree", names.join("; "));
        }
        let times = race(Duration::from_millis(700), &mut work);
        let time = |column| Some(times[names.iter().position(|name| name == column)?]);
        let unit = time(&self.columns[0]).expect("every comparison has the yardstick");
        let ratio =
            |column| time(column).map_or("–".into(), |time| format!("{:.2}", time / unit));
        let mut cells = vec![table::number(unit * 1e6 / count as f64)];
        cells.extend(self.columns[1..].iter().map(ratio));
        table::row(&[title], cells);
    }
}

fn towers(report: Report) {
    let report = report.table("towers", &["T1", "T2", "T3"]);
    towers::compare::<Bls24_477>(report);
    towers::compare::<Kss18_508>(report);
}

fn miller(report: Report) {
    let columns = &["Projective", "Affine", "All shared", "Other side"];
    let report = report.table("Miller loops", columns);
    miller::compare::<Bls24_477>(report);
    miller::compare::<Bls24_509>(report);
    miller::compare::<Kss18_508>(report);
}

fn models(report: Report) {
    use multiples::{compare, edwards, hessian, quartic};
    let columns = &[
        "Jacobian",
        "Hessian",
        "Jacobi quartic",
        "twisted Edwards",
        "Complete",
        "Complete, vectors",
    ];
    let report = report.table("curve models", columns);
    compare::<OnCurve<Bls12_638>>(report, &[hessian]);
    compare::<OnTwist<Kss18_508>>(report, &[hessian]);
    compare::<OnCurve<Bls24_477>>(report, &[hessian]);
    compare::<OnCurve<Bls24_509>>(report, &[hessian, quartic]);
    compare::<OnTwist<Bls24_477>>(report, &[quartic, edwards]);
}

fn main() -> ExitCode {
    let (mut report, mut chosen) = (
        Report {
            timed: true,
            columns: &[],
        },
        Vec::<fn(Report)>::new(),
    );
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            "--bench" => {}
            "--check" => report.timed = false,
            "towers" => chosen.push(towers),
            "miller" => chosen.push(miller),
            "models" => chosen.push(models),
            _ => {
                eprintln!("{argument} is none of --check, towers, miller and models");
                return ExitCode::FAILURE;
            }
        }
    }
    if chosen.is_empty() {
        chosen = vec![towers, miller, models];
    }
    chosen.iter().for_each(|comparison| comparison(report));
    ExitCode::SUCCESS
}
