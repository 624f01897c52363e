//! Charts of bars in groups.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// The colours of bars, from the palette of Okabe and Ito, each with its ink.
const COLOURS: [(RGBColor, RGBColor); 5] = [
    (RGBColor(170, 170, 170), BLACK),
    (RGBColor(86, 180, 233), BLACK),
    (RGBColor(0, 158, 115), WHITE),
    (RGBColor(0, 114, 178), WHITE),
    (RGBColor(230, 159, 0), BLACK),
];

/// Bars that stand side by side.
pub struct Group<'a> {
    /// Two lines to stand below it.
    pub caption: [&'a str; 2],
    /// Their heights.
    pub bars: Vec<f64>,
}

/// Groups of bars, with one legend.
pub struct Chart<'a> {
    /// The line at the top.
    pub title: &'a str,
    /// The label of a line at the height 1.
    pub unit: &'a str,
    /// What each bar of a group stands for.
    pub legend: Vec<&'a str>,
    /// From left to right.
    pub groups: Vec<Group<'a>>,
}

impl Chart<'_> {
    /// Writes an SVG file.
    pub fn draw(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        let font = |size: u32, side| {
            TextStyle::from(("sans-serif", size).into_font()).pos(Pos::new(side, VPos::Center))
        };
        // Pixels: the chart is bars and text alone, so it needs no axes.
        let (left, base, bars) = (15, 290, self.legend.len() as i32);
        let bar = (96 / bars).clamp(24, 33);
        let width = (bar * bars + 14).max(80);
        let right = left + width * self.groups.len() as i32;
        let values = self.groups.iter().flat_map(|group| &group.bars);
        let tallest = values.copied().fold(1.1, f64::max);
        let height = |value: f64| base - (220.0 * value / tallest) as i32;
        let colours = || (0..).zip(COLOURS.iter().cycle());

        let area = SVGBackend::new(path, ((right + left) as u32, 335)).into_drawing_area();
        area.fill(&WHITE)?;
        area.draw_text(self.title, &font(20, HPos::Left), (left, 18))?;
        let unit = [(left, height(1.0)), (right, height(1.0))];
        area.draw(&PathElement::new(unit, BLACK.mix(0.5)))?;
        area.draw_text(self.unit, &font(15, HPos::Left), (left, height(1.0) - 10))?;
        for ((i, (colour, _)), name) in colours().zip(&self.legend) {
            let x = left + 130 * i;
            area.draw(&Rectangle::new([(x, 39), (x + 14, 53)], colour.filled()))?;
            area.draw_text(name, &font(15, HPos::Left), (x + 20, 46))?;
        }
        for (j, group) in (0..).zip(&self.groups) {
            let middle = left + width * j + width / 2;
            for ((i, (colour, ink)), &value) in colours().zip(&group.bars) {
                let (x, top) = (middle + bar * i - bars * bar / 2, height(value));
                area.draw(&Rectangle::new(
                    [(x, top), (x + bar - 1, base)],
                    colour.filled(),
                ))?;
                let ink = font(11, HPos::Center).color(ink);
                area.draw_text(&format!("{value:.2}"), &ink, (x + bar / 2, top + 10))?;
            }
            let [first, second] = group.caption;
            area.draw_text(first, &font(15, HPos::Center), (middle, base + 14))?;
            area.draw_text(second, &font(13, HPos::Center), (middle, base + 31))?;
        }
        Ok(area.present()?)
    }
}
