//! One pairing on 1, 2, 4 and 8 threads, beside Tables 8 and 10 and Figure 3 of Aranha et al.,
//! *Implementing Pairings at the 192-bit Security Level* (ePrint 2012/232).
//!
//! ```text
//! cargo bench --bench scaling [-- --svg FILE --seconds N | --long]
//! ```

mod figure;
mod measure;
mod paper;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bench_support::{peers, table};
use clap::{Command, arg, value_parser};
use measure::{LIST, Timings, bench};
use paper::{KINDS, TABLE_8, TABLE_10, THREADS, cycles};
use rayon::ThreadPoolBuilder;
use sextic::{Backend, Bls12_638, Bls24_477, Bn638, Kss18_508};

/// Prints a table under a title. The first row is its header.
fn print_table(title: &str, rows: &[Vec<String>]) {
    println!(
        "
{title}:"
    );
    table::header(&[&rows[0][0]], &rows[0][1..]);
    rows[1..]
        .iter()
        .for_each(|row| table::row(&[&row[0]], &row[1..]));
}

/// A row for each curve and pairing, with `cell(curve, kind, column)` for each number of threads.
fn by_threads(
    curves: &[Timings],
    cell: impl Fn(usize, usize, usize) -> String,
) -> Vec<Vec<String>> {
    let mut rows = vec![vec!["Threads".to_string()]];
    rows[0].extend(THREADS.map(|threads| threads.to_string()));
    for (index, curve) in curves.iter().enumerate() {
        for (kind, name) in KINDS.iter().enumerate() {
            let cells = (0..THREADS.len()).map(|column| cell(index, kind, column));
            let name = format!("{} {name}", curve.name);
            rows.push([name].into_iter().chain(cells).collect());
        }
    }
    rows
}

/// A row for each curve, with `cell` of the times of each function on small pools.
fn by_function(curves: &[Timings], cell: fn([f64; 3]) -> String) -> Vec<Vec<String>> {
    let mut header = ["Curve", KINDS[0], KINDS[1]].map(String::from).to_vec();
    header.extend([format!("product of {LIST}"), format!("batch of {LIST}")]);
    let row = |curve: &Timings| {
        let cells = curve.small_pools.map(cell);
        [curve.name.to_string()].into_iter().chain(cells).collect()
    };
    [header].into_iter().chain(curves.iter().map(row)).collect()
}

fn mark(estimated: bool) -> &'static str {
    if estimated { "*" } else { "" }
}

fn figure(value: Option<f64>, estimated: bool) -> String {
    let mark = mark(estimated);
    value.map_or("–".into(), |value| format!("{value:.2}{mark}"))
}

/// The speed-ups on two threads. Each pairing also has that with the second thread asleep, and the paper's.
fn on_two_threads(curves: &[Timings]) -> Vec<Vec<String>> {
    let mut rows = by_function(curves, |[serial, _, two]| format!("{:.2}", serial / two));
    rows[0].insert(3, "paper's count".into());
    rows[0].insert(2, "paper's timing".into());
    rows[0].push("two serial products at once".into());
    for (index, (row, curve)) in rows[1..].iter_mut().zip(curves).enumerate() {
        for (kind, asleep) in curve.asleep.into_iter().enumerate() {
            row[1 + kind] += &format!(" ({:.2})", curve.small_pools[kind][0] / asleep);
        }
        // The paper times no serial β-Weil pairing, so that speed-up comes from its operation counts.
        let (timed, counted) = (TABLE_10[index][0], TABLE_8[index][1]);
        row.insert(3, format!("{:.2}", counted[1] / counted[0]));
        row.insert(2, format!("{:.2}", timed[0] / timed[1]));
        let [product, ..] = curve.small_pools[2];
        row.push(format!("{:.2}", 2.0 * product / curve.side_by_side));
    }
    rows
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments = Command::new("scaling")
        .about("Times one pairing on 1, 2, 4 and 8 threads, beside the figures of Aranha et al.")
        .arg(
            arg!(--svg <FILE> "Where to write the figure, from the folder `benches`")
                .value_parser(value_parser!(PathBuf))
                .default_value("../target/scaling.svg"),
        )
        .arg(
            arg!(--seconds <N> "How long to time for")
                .value_parser(value_parser!(u64).range(1..=3600))
                .default_value("15"),
        )
        .arg(arg!(--long "Time products of 10,000 and 100,000 pairs instead"))
        .arg(arg!(--bench "Cargo passes this").hide(true))
        .get_matches();
    // This also spares debug builds from compiling the four curves.
    if cfg!(debug_assertions) {
        return Err("the times of a debug build mean nothing: use `cargo bench`".into());
    }
    if arguments.get_flag("long") {
        measure::long_products::<Bls12_638>();
        return Ok(());
    }
    let path: &PathBuf = arguments.get_one("svg").expect("it has a default");
    let budget = Duration::from_secs(*arguments.get_one("seconds").expect("it has a default"));

    let cores = std::thread::available_parallelism()?.get();
    let sizes = THREADS.into_iter().filter(|&threads| threads <= cores);
    let pools = sizes.map(|threads| ThreadPoolBuilder::new().num_threads(threads).build());
    let pools = pools.collect::<Result<Vec<_>, _>>()?;
    let benches = [
        bench::<Kss18_508>(),
        bench::<Bn638>(),
        bench::<Bls12_638>(),
        bench::<Bls24_477>(),
    ];
    let start = Instant::now();
    while start.elapsed() < budget {
        benches.iter().for_each(|bench| bench.turn(&pools));
    }
    let curves = &benches.map(|bench| bench.timings(&pools));

    let reference = curves[0].latencies[0][0].seconds;
    let speed_ups = curves.each_ref().map(|curve| {
        let rows = curve.latencies;
        rows.map(|row| row.map(|latency| reference / latency.seconds))
    });
    table::block("two threads");
    println!(
        "There are {cores} cores, and the back end is {}.",
        table::label(Backend::of::<Bls12_638>())
    );
    if cores > 1 {
        print_table(
            "Speed-up on two threads over the serial call",
            &on_two_threads(curves),
        );
    }
    table::block("more threads");
    println!(
        "A star marks an estimate. Ours are the critical path of the tasks, each timed alone."
    );
    print_table(
        "Microseconds (and the paper's Table 10, in millions of Sandy Bridge cycles)",
        &by_threads(curves, |curve, kind, column| {
            let latency = curves[curve].latencies[kind][column];
            let ours = table::number(latency.seconds * 1e6) + mark(latency.estimated);
            let theirs = figure(cycles(curve, kind, column), column == 3);
            format!("{ours} ({theirs})")
        }),
    );
    print_table(
        "Speed-up over the serial KSS18 optimal ate pairing (and the paper's Tables 8 and 10)",
        &by_threads(curves, |curve, kind, column| {
            let estimated = curves[curve].latencies[kind][column].estimated;
            let ours = figure(Some(speed_ups[curve][kind][column]), estimated);
            let counted = figure(Some(TABLE_8[curve][kind][column]), true);
            let timed = cycles(0, 0, 0).zip(cycles(curve, kind, column));
            let timed = figure(timed.map(|(serial, this)| serial / this), column == 3);
            format!("{ours} ({counted}, {timed})")
        }),
    );
    print_table(
        "Time on a pool of one thread, over the serial call's",
        &by_function(curves, |[serial, one, _]| format!("{:.2}", one / serial)),
    );

    let bls12 = &curves[2];
    let [ate, beta_weil] = bls12.latencies.map(|row| row[3]);
    let relic = peers::of_curve(bls12.name, "pairing").ok_or("peers.csv lacks RELIC's figure")?;
    let relic = relic.parse::<f64>()? * bls12.yardstick;
    let fraction = ate.seconds.min(beta_weil.seconds) / relic;
    println!(
        "\nOn 8 threads the quicker BLS12-638 pairing takes {} of RELIC's serial time †.",
        figure(Some(fraction), ate.estimated)
    );

    let write = || -> Result<(), Box<dyn Error>> {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        figure::draw(path, curves, &speed_ups)
    };
    write().map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    eprintln!("Wrote {}.", path.display());
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
