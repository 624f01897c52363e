//! The README's chart, drawn from the table of pairings in `docs/performance.md`.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Each bar's column in the table, its name, and its colour from the palette of Okabe and Ito.
const BARS: [(&str, &str, RGBColor); 3] = [
    ("Scalar", "mulx/adx", RGBColor(170, 170, 170)),
    ("AVX2: single", "AVX2 lanes", RGBColor(86, 180, 233)),
    ("IFMA: single", "AVX-512 IFMA lanes", RGBColor(0, 114, 178)),
];

struct Row<'a> {
    curve: &'a str,
    peer: &'a str,
    shares: Vec<f64>,
}

fn cells(line: &str) -> Vec<&str> {
    line.trim_matches('|').split('|').map(str::trim).collect()
}

/// The curves that have a peer, from the least share up.
fn rows(page: &str) -> Result<Vec<Row<'_>>, Box<dyn Error>> {
    let table = page.lines().skip_while(|line| !line.contains("| Peer |"));
    let mut table = table.take_while(|line| !line.is_empty()).map(cells);
    let header = table.next().ok_or("no table has the column Peer")?;
    let mut rows = Vec::new();
    for row in table.skip(1).filter(|row| row[1] != "none") {
        let mut shares = Vec::new();
        for (column, ..) in BARS {
            let cell = header.iter().zip(&row).find(|(name, _)| **name == column);
            shares.push(cell.ok_or(format!("no column {column}"))?.1.parse()?);
        }
        let (curve, peer) = (row[0], row[1]);
        rows.push(Row {
            curve,
            peer,
            shares,
        });
    }
    rows.sort_by(|a, b| a.shares[2].total_cmp(&b.shares[2]));
    Ok(rows)
}

/// Writes `docs/speed.svg`.
pub fn draw() -> Result<(), Box<dyn Error>> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let (page, path) = (
        std::fs::read_to_string(docs.join("performance.md"))?,
        docs.join("speed.svg"),
    );
    let rows = rows(&page)?;
    let font = |size: u32, side| {
        TextStyle::from(("sans-serif", size).into_font()).pos(Pos::new(side, VPos::Center))
    };
    // Pixels: the chart is bars and text alone, so it needs no axes.
    let (left, base, group, bar) = (15, 290, 80, 22);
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
    for (i, (_, name, colour)) in (0..).zip(BARS) {
        let x = left + 130 * i;
        area.draw(&Rectangle::new([(x, 39), (x + 14, 53)], colour.filled()))?;
        area.draw_text(name, &font(15, HPos::Left), (x + 20, 46))?;
    }
    for (j, row) in (0..).zip(&rows) {
        let middle = left + group * j + group / 2;
        for (i, (&share, (.., colour))) in (0..).zip(row.shares.iter().zip(BARS)) {
            let (x, top) = (middle + bar * i - 3 * bar / 2, height(share));
            area.draw(&Rectangle::new(
                [(x, top), (x + bar - 1, base)],
                colour.filled(),
            ))?;
            let ink = font(11, HPos::Center).color(if i == 2 { &WHITE } else { &BLACK });
            area.draw_text(&format!("{share:.2}"), &ink, (x + bar / 2, top + 10))?;
        }
        area.draw_text(row.curve, &font(15, HPos::Center), (middle, base + 14))?;
        area.draw_text(row.peer, &font(13, HPos::Center), (middle, base + 31))?;
    }
    Ok(area.present()?)
}
