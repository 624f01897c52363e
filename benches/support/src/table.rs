//! Prints timings as tables in Markdown, which `benches/page.py` copies into `docs/performance.md`.

use std::fmt::Display;
use std::time::Duration;

use sextic::{Backend, Bls12_381};

use crate::{Work, median, median_ratio, samples};

/// The vector back ends, from the slowest up.
pub const VECTORS: [Backend; 3] = [Backend::Avx2, Backend::Avx512, Backend::Ifma];

/// The back ends that are in use under these limits, without repeats. This leaves no limit set.
pub fn backends(limits: &[Backend]) -> Vec<Backend> {
    let mut backends = Vec::from_iter(limits.iter().map(|limit| {
        limit.set_as_limit();
        Backend::of::<Bls12_381>()
    }));
    Backend::Ifma.set_as_limit();
    backends.dedup();
    backends
}

/// A back end's name in the manual.
pub fn label(backend: Backend) -> &'static str {
    match backend {
        Backend::Ifma => "IFMA",
        Backend::Avx512 => "AVX-512F",
        Backend::Avx2 => "AVX2",
        Backend::Adx => "mulx/adx",
        Backend::Aarch64 => "aarch64",
        _ => "portable Rust",
    }
}

/// Says that what follows belongs in the page's block of this name.
pub fn block(name: &str) {
    println!("\n<!-- {name} -->");
}

/// Starts a table, with columns of text and then columns of figures.
pub fn header(text: &[&str], figures: impl IntoIterator<Item: Display>) {
    let figures = Vec::from_iter(figures);
    println!();
    row(text, &figures);
    println!(
        "|{}{}",
        "---|".repeat(text.len()),
        "--:|".repeat(figures.len())
    );
}

/// Continues a table.
pub fn row(text: &[&str], figures: impl IntoIterator<Item: Display>) {
    let figures = String::from_iter(figures.into_iter().map(|cell| format!(" {cell} |")));
    println!("| {} |{figures}", text.join(" | "));
}

/// A time, with decimals only as far as its third digit, and with three at most.
pub fn number(time: f64) -> String {
    let decimals = (2.0 - time.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{time:.decimals$}")
}

/// A time, and then its ratio in brackets.
pub fn cell(time: f64, ratio: f64) -> String {
    let decimals = if ratio < 0.1 { 3 } else { 2 };
    format!("{} ({ratio:.decimals$})", number(time))
}

/// Our microseconds, and our time over the other's.
#[derive(Clone, Copy, Default)]
pub struct Figure {
    /// The median of our times.
    pub micros: f64,
    /// The median of the ratios within a turn.
    pub ratio: f64,
}

impl Figure {
    /// From two entries' [`samples`].
    pub fn new(ours: &[f64], other: &[f64]) -> Self {
        Self {
            micros: median(ours) * 1e6,
            ratio: median_ratio(ours, other),
        }
    }

    /// Times the two in turn.
    pub fn of<'a>(budget: Duration, ours: Work<'a>, other: Work<'a>) -> Self {
        let times = samples(budget, &mut [ours, other]);
        Self::new(&times[0], &times[1])
    }

    /// Against a peer that takes `units` times as long as the other work.
    pub fn over(self, units: f64) -> Self {
        Self {
            ratio: self.ratio / units,
            ..self
        }
    }

    /// For one item, if our work did `count` of them and the other's did one.
    pub fn each(self, count: usize) -> Self {
        Self {
            micros: self.micros / count as f64,
            ratio: self.ratio / count as f64,
        }
    }

    /// The one with the greater ratio.
    pub fn worse(self, other: Self) -> Self {
        if other.ratio > self.ratio {
            other
        } else {
            self
        }
    }

    /// The [`cell`] of both.
    pub fn cell(self) -> String {
        cell(self.micros, self.ratio)
    }

    /// Names the job, and what it was timed against.
    pub fn row(self, job: impl Into<String>, against: &str) -> Row {
        Row {
            job: job.into(),
            against: against.into(),
            figure: self,
        }
    }

    /// The row against a peer of `jobs.csv`, if the other work was a blst pairing. A dagger marks such rows.
    pub fn row_against(self, job: impl Into<String>, peer: &crate::peers::Job) -> Row {
        self.over(peer.time).row(job, &format!("{} †", peer.peer))
    }
}

/// One job on one back end.
pub struct Row {
    /// What we did.
    pub job: String,
    /// What the ratio is to.
    pub against: String,
    /// The result.
    pub figure: Figure,
}

/// Runs `rows` on each of the [`backends`] under `limits`, and prints a table with a column for each. Returns the
/// rows of the last column.
pub fn jobs(limits: &[Backend], rows: impl Fn() -> Vec<Row>) -> Vec<Row> {
    let backends = backends(limits);
    let mut columns = Vec::from_iter(backends.iter().map(|backend| {
        backend.set_as_limit();
        rows()
    }));
    Backend::Ifma.set_as_limit();
    let names = backends
        .iter()
        .map(|&b| format!("{}, µs (ratio)", label(b)));
    header(&["Job", "Against"], names);
    for (index, Row { job, against, .. }) in columns[0].iter().enumerate() {
        let cells = columns.iter().map(|rows| rows[index].figure.cell());
        row(&[job, against], cells);
    }
    columns.pop().expect("there is a limit")
}
