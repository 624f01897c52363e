//! Timing, and tables of the results in Markdown.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// The result of a call, and its least time in seconds. Calls are repeated for 20 ms, and five
/// times if they can be within 150 ms.
pub fn time<T>(mut call: impl FnMut() -> T) -> (T, f64) {
    let start = Instant::now();
    let (mut least, mut calls) = (Duration::MAX, 0);
    loop {
        let before = Instant::now();
        let result = black_box(call());
        least = least.min(before.elapsed());
        calls += 1;
        if start.elapsed() > Duration::from_millis(if calls < 5 { 150 } else { 20 }) {
            return (result, least.as_secs_f64());
        }
    }
}

/// x to at least two significant digits.
pub fn figure(x: f64) -> String {
    let decimals = (1.0 - x.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{x:.decimals$}")
}

/// Named rows, with a column for each curve. A cell that is never set shows a dash.
pub struct Table {
    title: &'static str,
    degrees: Vec<usize>,
    rows: Vec<(String, Vec<String>)>,
}

impl Table {
    pub fn new(title: &'static str, degrees: &[usize]) -> Self {
        Self {
            title,
            degrees: degrees.to_vec(),
            rows: Vec::new(),
        }
    }

    pub fn set(&mut self, name: &str, column: usize, cell: impl ToString) {
        let row = self
            .rows
            .iter()
            .position(|(n, _)| n == name)
            .unwrap_or_else(|| {
                self.rows
                    .push((name.into(), vec!["-".into(); self.degrees.len()]));
                self.rows.len() - 1
            });
        self.rows[row].1[column] = cell.to_string();
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = (
            "k".to_string(),
            self.degrees.iter().map(usize::to_string).collect(),
        );
        let lines: Vec<_> = [&header].into_iter().chain(&self.rows).collect();
        let name_width = lines.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let width = lines
            .iter()
            .flat_map(|(_, cells)| cells)
            .map(String::len)
            .max()
            .unwrap_or(0);
        writeln!(f, "{}\n", self.title)?;
        for (i, (name, cells)) in lines.iter().enumerate() {
            write!(f, "| {name:name_width$} |")?;
            cells
                .iter()
                .try_for_each(|cell| write!(f, " {cell:>width$} |"))?;
            writeln!(f)?;
            if i == 0 {
                let rule = format!("{}:|", "-".repeat(width + 1)).repeat(cells.len());
                writeln!(f, "|{}|{rule}", "-".repeat(name_width + 2))?;
            }
        }
        Ok(())
    }
}
