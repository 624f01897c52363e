//! The README's chart, drawn from the table of pairings in `docs/performance.md`.
//!
//! That is the first table with a column `Peer`, which follows the curve's. Each column that has a
//! name from [`COLUMNS`] gives a bar. Curves whose peer is `none` are left out.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::COLUMNS;

/// For each of [`COLUMNS`], its legend, its colour from the palette of Okabe and Ito, and its ink.
const STYLES: [Style; COLUMNS.len()] = [
    ("64-bit words", RGBColor(170, 170, 170), BLACK),
    ("AVX2", RGBColor(86, 180, 233), BLACK),
    ("AVX-512F", RGBColor(0, 158, 115), WHITE),
    ("AVX-512 IFMA", RGBColor(0, 114, 178), WHITE),
];

type Style = (&'static str, RGBColor, RGBColor);

struct Row<'a> {
    curve: &'a str,
    peer: &'a str,
    shares: Vec<f64>,
}

fn cells(line: &str) -> Vec<&str> {
    line.trim_matches('|').split('|').map(str::trim).collect()
}

/// The bars that the table has, and the curves that have a peer, from the least last share up.
fn table(page: &str) -> Result<(Vec<Style>, Vec<Row<'_>>), Box<dyn Error>> {
    let table = page.lines().skip_while(|line| !line.contains("| Peer |"));
    let mut table = table.take_while(|line| !line.is_empty()).map(cells);
    let header = table.next().ok_or("no table has the column Peer")?;
    let place = |name| header.iter().position(|cell| *cell == name);
    let bars = COLUMNS.iter().zip(STYLES);
    let (places, styles): (Vec<_>, Vec<_>) = bars
        .filter_map(|(column, style)| Some((place(column.0)?, style)))
        .unzip();
    let last = places
        .len()
        .checked_sub(1)
        .ok_or("the table has no column for a back end")?;
    let mut rows = Vec::new();
    for row in table.skip(1).filter(|row| row.get(1) != Some(&"none")) {
        let share = |&place: &usize| row.get(place)?.parse().ok();
        let shares: Option<_> = places.iter().map(share).collect();
        let shares = shares.ok_or(format!("a share of {} is not a number", row[0]))?;
        let (curve, peer) = (row[0], row[1]);
        rows.push(Row {
            curve,
            peer,
            shares,
        });
    }
    rows.sort_by(|a, b| a.shares[last].total_cmp(&b.shares[last]));
    Ok((styles, rows))
}

/// Writes `docs/speed.svg`.
pub fn draw() -> Result<(), Box<dyn Error>> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let (page, path) = (
        std::fs::read_to_string(docs.join("performance.md"))?,
        docs.join("speed.svg"),
    );
    let (styles, rows) = table(&page)?;
    let font = |size: u32, side| {
        TextStyle::from(("sans-serif", size).into_font()).pos(Pos::new(side, VPos::Center))
    };
    // Pixels: the chart is bars and text alone, so it needs no axes.
    let (left, base, bars) = (15, 290, styles.len() as i32);
    let bar = (66 / bars).clamp(22, 33);
    let group = (bar * bars + 14).max(80);
    let (right, height) = (left + group * rows.len() as i32, |share: f64| {
        base - (200.0 * share) as i32
    });
    let area = SVGBackend::new(&path, ((right + left) as u32, 335)).into_drawing_area();
    area.fill(&WHITE)?;
    let title = "Time of one pairing as a share of the fastest peer's (lower is faster)";
    area.draw_text(title, &font(20, HPos::Left), (left, 18))?;
    let parity = [(left, height(1.0)), (right, height(1.0))];
    area.draw(&PathElement::new(parity, BLACK.mix(0.5)))?;
    area.draw_text("the peer", &font(15, HPos::Left), (left, height(1.0) - 10))?;
    for (i, (name, colour, _)) in (0..).zip(&styles) {
        let x = left + 130 * i;
        area.draw(&Rectangle::new([(x, 39), (x + 14, 53)], colour.filled()))?;
        area.draw_text(name, &font(15, HPos::Left), (x + 20, 46))?;
    }
    for (j, row) in (0..).zip(&rows) {
        let middle = left + group * j + group / 2;
        for (i, (&share, (_, colour, ink))) in (0..).zip(row.shares.iter().zip(&styles)) {
            let (x, top) = (middle + bar * i - bars * bar / 2, height(share));
            area.draw(&Rectangle::new(
                [(x, top), (x + bar - 1, base)],
                colour.filled(),
            ))?;
            let ink = font(11, HPos::Center).color(ink);
            area.draw_text(&format!("{share:.2}"), &ink, (x + bar / 2, top + 10))?;
        }
        area.draw_text(row.curve, &font(15, HPos::Center), (middle, base + 14))?;
        area.draw_text(row.peer, &font(13, HPos::Center), (middle, base + 31))?;
    }
    Ok(area.present()?)
}
