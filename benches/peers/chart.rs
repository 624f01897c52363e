//! The README's chart, drawn from the table of pairings in `docs/performance.md`.
//!
//! That is the first table with a column `Peer`, which follows the curve's. Each column that has a
//! name from [`COLUMNS`] gives a bar. Curves whose peer is `none` are left out.

use std::error::Error;
use std::path::Path;

use bench_support::chart::{Chart, Group};

use super::COLUMNS;

fn cells(line: &str) -> Vec<&str> {
    line.trim_matches('|').split('|').map(str::trim).collect()
}

/// Writes `docs/speed.svg`, with the curves from the least last share up.
pub fn draw() -> Result<(), Box<dyn Error>> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let page = std::fs::read_to_string(docs.join("performance.md"))?;
    let table = page.lines().skip_while(|line| !line.contains("| Peer |"));
    let mut table = table.take_while(|line| !line.is_empty()).map(cells);
    let header = table.next().ok_or("no table has the column Peer")?;
    let place = |name| Some((header.iter().position(|cell| *cell == name)?, name));
    let (places, legend): (Vec<_>, Vec<_>) =
        COLUMNS.iter().filter_map(|column| place(column.0)).unzip();
    let last = places
        .len()
        .checked_sub(1)
        .ok_or("the table has no column for a back end")?;
    let mut groups = Vec::new();
    for row in table.skip(1).filter(|row| row.get(1) != Some(&"none")) {
        let share = |&place: &usize| row.get(place)?.parse().ok();
        let shares: Option<_> = places.iter().map(share).collect();
        groups.push(Group {
            bars: shares.ok_or(format!("a share of {} is not a number", row[0]))?,
            caption: [row[0], row[1]],
        });
    }
    groups.sort_by(|a, b| a.bars[last].total_cmp(&b.bars[last]));
    let chart = Chart {
        title: "Time of one pairing as a ratio to the fastest peer's (lower is faster)",
        unit: "the peer",
        legend,
        groups,
    };
    chart.draw(&docs.join("speed.svg"))
}
