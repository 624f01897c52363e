//! Chooses the rows, times them, and prints them.

use std::time::Duration;

use bench_support::{Work, median, median_ratio, samples};
use sextic::{Backend, Curve};

/// The filters that choose a whole area. The inputs of the other areas are then never made.
pub const AREAS: [&str; 15] = [
    "fields",
    "groups",
    "pairings",
    "lists",
    "transforms",
    "encodings",
    "signatures",
    "threads",
    "peers",
    "arkworks",
    "groth16",
    "client",
    "kzg",
    "setup",
    "precompiles",
];

/// The greatest ratio that a row may have, unless it names another. The tenth allows for noise.
pub const LIMIT: f64 = 1.1;

/// `row!(sweep, "name" => ours, "yardstick" => theirs)` times two expressions, and may end with a limit. The name
/// is a format string.
macro_rules! row {
    ($sweep:expr, $name:literal => $ours:expr, $yardstick:literal => $theirs:expr) => {
        row!($sweep, $name => $ours, $yardstick => $theirs, $crate::table::LIMIT)
    };
    ($sweep:expr, $name:literal => $ours:expr, $yardstick:literal => $theirs:expr, $limit:expr) => {
        $sweep.row(
            &format!($name),
            $yardstick,
            $limit,
            [bench_support::work(|| $ours), bench_support::work(|| $theirs)],
        )
    };
}

/// Times an expression against itself with the vector back ends turned off.
macro_rules! against_words {
    ($sweep:expr, $name:literal => $job:expr) => {{
        let job = || $job;
        let on_words = bench_support::limited(sextic::Backend::Adx, job);
        let both = [bench_support::work(job), on_words];
        $sweep.row(&format!($name), "words", $crate::table::LIMIT, both)
    }};
}

struct Row {
    name: String,
    yardstick: &'static str,
    micros: f64,
    ratio: f64,
    limit: f64,
}

impl Row {
    /// The part of its limit that the row takes.
    fn load(&self) -> f64 {
        self.ratio / self.limit
    }
}

#[derive(Default)]
pub struct Sweep {
    areas: Vec<String>,
    texts: Vec<String>,
    budget: Duration,
    curve: &'static str,
    /// How the names of the current area's rows begin.
    prefix: String,
    rows: Vec<Row>,
}

impl Sweep {
    pub fn new<'a>(filters: impl Iterator<Item = &'a String>, budget: Duration) -> Self {
        let (areas, texts) = filters
            .map(|filter| filter.to_lowercase())
            .partition(|filter| AREAS.contains(&filter.as_str()));
        Self {
            areas,
            texts,
            budget,
            ..Self::default()
        }
    }

    pub fn set_curve<C: Curve>(&mut self) {
        eprintln!("{} on {}", C::NAME, Backend::of::<C>());
        self.curve = C::NAME;
    }

    /// Runs `rows`, unless the filters choose other areas. `group` may be empty.
    pub fn area(&mut self, area: &str, group: &str, rows: fn(&mut Self)) {
        assert!(AREAS.contains(&area));
        if self.areas.is_empty() || self.areas.iter().any(|chosen| chosen == area) {
            self.prefix = format!("{} {area}: {group}", self.curve).trim_end().into();
            rows(self);
        }
    }

    /// Times our work and then the yardstick's. A row above its limit is timed again for longer, and
    /// keeps the second result, so that one disturbance does not put it at the top.
    pub fn row(&mut self, name: &str, yardstick: &'static str, limit: f64, mut both: [Work; 2]) {
        let name = format!("{} {name}", self.prefix);
        let is_named = |text: &String| name.to_lowercase().contains(text);
        if !self.texts.is_empty() && !self.texts.iter().any(is_named) {
            return;
        }
        let mut times = samples(self.budget, &mut both);
        if median_ratio(&times[0], &times[1]) > limit {
            times = samples(4 * self.budget, &mut both);
        }
        let (micros, ratio) = (1e6 * median(&times[0]), median_ratio(&times[0], &times[1]));
        self.rows.push(Row {
            name,
            yardstick,
            micros,
            ratio,
            limit,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Prints the rows worst first: all, or those that take over 0.95 of their limit.
    pub fn print(&mut self, all: bool) {
        self.rows.sort_by(|a, b| b.load().total_cmp(&a.load()));
        println!("| Call | Yardstick | µs | Ratio | Limit | |\n|---|---|--:|--:|--:|---|");
        for row in self.rows.iter().filter(|row| all || row.load() > 0.95) {
            let Row {
                name,
                yardstick,
                micros,
                ratio,
                limit,
            } = row;
            let verdict = if ratio > limit { "over" } else { "" };
            println!(
                "| {name} | {yardstick} | {micros:.3} | {ratio:.2} | {limit:.2} | {verdict} |"
            );
        }
        let over = self.rows.iter().filter(|row| row.load() > 1.0).count();
        println!(
            "\n{over} of {} rows are over their limits.",
            self.rows.len()
        );
    }
}

/// The values of `f` on each item, as a user's loop would collect them.
pub fn each<T, U>(items: impl IntoIterator<Item = T>, f: impl FnMut(T) -> U) -> Vec<U> {
    items.into_iter().map(f).collect()
}
