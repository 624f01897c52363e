//! The alternatives that the papers propose, each checked against the engine and then timed beside
//! it. `docs/internals/design-choices.md` has the results.
//!
//! `--check` skips the timing. `towers`, `miller` or `models` selects a comparison.

mod formulas;
mod miller;
mod models;
mod multiples;
mod towers;

use std::process::ExitCode;
use std::time::Duration;

use bench_support::{Work, race};
use sextic::curves::{OnCurve, OnTwist};
use sextic::{Bls12_638, Bls24_477, Bls24_509, Kss18_508};

/// Prints a comparison, once its entries have been checked.
#[derive(Clone, Copy)]
struct Report {
    timed: bool,
}

impl Report {
    /// The first entry is the yardstick. Each call of an entry does `count` operations.
    fn compare(self, title: &str, count: usize, entries: Vec<(&str, Work)>) {
        let (names, mut work): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        if !self.timed {
            return println!("{title}: {} agree", names.join("; "));
        }
        println!("{title}");
        let times = race(Duration::from_millis(700), &mut work);
        for (name, time) in names.iter().zip(&times) {
            let micros = time * 1e6 / count as f64;
            println!("  {name:<32}{micros:>10.2} µs{:>8.3}", time / times[0]);
        }
    }
}

fn towers(report: Report) {
    towers::compare::<Bls24_477>(report);
    towers::compare::<Kss18_508>(report);
}

fn miller(report: Report) {
    miller::compare::<Bls24_477>(report);
    miller::compare::<Bls24_509>(report);
    miller::compare::<Kss18_508>(report);
}

fn models(report: Report) {
    use multiples::{compare, edwards, hessian, quartic};
    compare::<OnCurve<Bls12_638>>(report, &[hessian]);
    compare::<OnTwist<Kss18_508>>(report, &[hessian]);
    compare::<OnCurve<Bls24_477>>(report, &[hessian]);
    compare::<OnCurve<Bls24_509>>(report, &[hessian, quartic]);
    compare::<OnTwist<Bls24_477>>(report, &[quartic, edwards]);
}

fn main() -> ExitCode {
    let (mut report, mut chosen) = (Report { timed: true }, Vec::<fn(Report)>::new());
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
