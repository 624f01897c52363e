//! The paper's Figure 3, beside ours.

use std::error::Error;
use std::path::Path;

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use crate::measure::Timings;
use crate::paper::{KINDS, TABLE_8, THREADS};

/// One for each curve, from the palette of Okabe and Ito.
const COLOURS: [RGBColor; 4] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
];

/// Draws `speed_ups`, which is laid out like [`TABLE_8`].
pub fn draw(
    path: &Path,
    curves: &[Timings; 4],
    speed_ups: &[[[f64; 4]; 2]; 4],
) -> Result<(), Box<dyn Error>> {
    let root = SVGBackend::new(path, (960, 480)).into_drawing_area();
    root.fill(&WHITE)?;
    let all = speed_ups.iter().chain(&TABLE_8).flatten().flatten();
    let top = all.copied().fold(0.0, f64::max) * 1.1;
    let panels = [
        ("sextic (hollow marks are estimates)", speed_ups, true),
        ("Aranha et al., from operation counts", &TABLE_8, false),
    ];
    for (area, (title, table, ours)) in root.split_evenly((1, 2)).iter().zip(panels) {
        let mut chart = ChartBuilder::on(area)
            .caption(title, ("sans-serif", 18))
            .margin(12)
            .x_label_area_size(40)
            .y_label_area_size(50)
            .build_cartesian_2d(0.7..8.3, 0.0..top)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .x_label_formatter(&|threads| format!("{threads:.0}"))
            .x_desc("threads")
            .y_desc("speed-up over the serial KSS18 optimal ate pairing")
            .label_style(("sans-serif", 14))
            .draw()?;
        for ((curve, rows), colour) in curves.iter().zip(table).zip(COLOURS) {
            for (kind, row) in rows.iter().enumerate() {
                let points = [0, 1, 2, 3].map(|column| (THREADS[column] as f64, row[column]));
                let (line, dash) = (colour.stroke_width(2), [1000, 6][kind]);
                let series = chart.draw_series(DashedLineSeries::new(points, dash, 4, line))?;
                if ours {
                    let name = format!("{} {}", curve.name, KINDS[kind]);
                    series.label(name).legend(move |(x, y)| {
                        DashedPathElement::new([(x, y), (x + 24, y)], dash, 4, line)
                    });
                }
                let marks = points.into_iter().zip(curve.latencies[kind]);
                chart.draw_series(marks.map(|(point, latency)| {
                    let measured = ours && !latency.estimated;
                    Circle::new(point, 4, if measured { line.filled() } else { line })
                }))?;
            }
        }
        if ours {
            chart
                .configure_series_labels()
                .position(SeriesLabelPosition::UpperLeft)
                .label_font(("sans-serif", 13))
                .draw()?;
        }
    }
    Ok(root.present()?)
}
