//! Each job beside c-kzg, blst or arkworks, on the same bytes. KZG is also set against the fastest peer of
//! `benches/peers/jobs.csv`.
//!
//! `cargo bench -p sextic-ethereum [-- WORD…]`. The words `kzg`, `setup`, `precompiles` and `client` choose
//! the jobs, and `small` those tables. One column has the back end limited to AVX2. The other has the fastest, or the
//! one that `avx512`, `avx2` or `adx` names.

use std::time::Duration;

use bench_support::peers::{self, ZEN_5, yardstick};
use bench_support::table::{self, Figure, Row};
use bench_support::{Work, work};
use ethereum_support::{limit_backend, timed};
use sextic::Backend;
use sextic_ethereum::kzg::Tables;

const BUDGET: Duration = Duration::from_millis(200);

/// Hands each job of one kind to what times it.
type List<'a> = &'a dyn Fn(timed::Row);

/// The rows of the jobs that `list` gives.
fn rows(against: &str, list: List) -> Vec<Row> {
    let mut rows = Vec::new();
    list(&mut |name, [mut ours, theirs]: [Work; 2]| {
        rows.push(Figure::of(BUDGET, work(&mut ours), theirs).row(name, against));
        let function = name.split('`').nth(1);
        if let Some(peer) = peers::jobs(ZEN_5).find(|job| Some(job.name) == function) {
            rows.push(Figure::of(BUDGET, ours, yardstick()).row_against(name, &peer));
        }
    });
    rows
}

fn main() {
    let has = |word: &str| std::env::args().any(|argument| argument == word);
    let tables = if has("small") {
        Tables::Small
    } else {
        Tables::Fast
    };
    let jobs: [(_, _, List); 4] = [
        ("kzg", "c-kzg", &|row| timed::kzg(row, tables)),
        ("setup", "c-kzg", &|row| timed::setup(row, tables)),
        ("precompiles", "blst or arkworks", &timed::precompiles),
        ("client", "blst", &timed::client::rows),
    ];
    let limits = [Backend::Avx2, limit_backend()];
    for (word, against, list) in jobs {
        if has(word) || !jobs.iter().any(|job| has(job.0)) {
            table::block(word);
            table::jobs(&limits, || rows(against, list));
        }
    }
}
