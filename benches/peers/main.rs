//! Times every curve in turn with a blst pairing, and prints our time as a share of the fastest
//! peer's. `peers.csv` gives the peers' times in blst pairings; `docs/performance.md` has the method.
//! Each share is the median of the ratios within a turn.
//!
//! `cargo bench --bench peers`, or `cargo bench --bench peers -- bls24 bn254` for some curves.
//! `SEXTIC_SETS=all` adds a column for each slower instruction set of this processor.
//! `-- --chart` times nothing, and redraws the README's chart.

mod chart;
mod groups;
mod jobs;
mod lists;
mod signatures;

use std::time::Duration;

use bench_support::{
    Work, each_curve, key, limited, median, median_ratio, pairs, samples, scalar, work,
};
use sextic::{Backend, Bls12_381, Curve, multi_pairing, pairing, pairing_batch};

const BUDGET: Duration = Duration::from_millis(2500);

const BATCH: usize = 8;

/// The columns of single pairings, from the slowest up, each with its limit on the back end.
const COLUMNS: [(&str, Backend); 4] = [
    ("Words", Backend::Adx),
    ("AVX2", Backend::Avx2),
    ("AVX-512F", Backend::Avx512),
    ("IFMA", Backend::Ifma),
];

/// The back end of `C` under a limit.
fn backend_under<C: Curve>(limit: Backend) -> Backend {
    limit.set_as_limit();
    let backend = Backend::of::<C>();
    Backend::Ifma.set_as_limit();
    backend
}

/// Words, and each vector back end that this host has.
fn columns() -> Vec<(&'static str, Backend)> {
    let is_here = |limit| limit == Backend::Adx || backend_under::<Bls12_381>(limit) == limit;
    COLUMNS
        .into_iter()
        .filter(|&(_, limit)| is_here(limit))
        .collect()
}

/// One blst pairing on BLS12-381: the unit of `peers.csv`.
fn yardstick() -> Work<'static> {
    let p = blst::min_pk::SecretKey::key_gen(&[1; 32], &[])
        .expect("enough key material")
        .sk_to_pk()
        .into();
    let q = blst::min_sig::SecretKey::key_gen(&[2; 32], &[])
        .expect("enough key material")
        .sk_to_pk()
        .into();
    work(move || blst::blst_fp12::miller_loop(&q, &p).final_exp())
}

/// A cell of `peers.csv`.
fn peer(curve: &str, column: &str) -> Option<&'static str> {
    let mut rows = include_str!("peers.csv")
        .lines()
        .map(|line| line.split(','));
    let index = rows.next()?.position(|name| name == column)?;
    rows.find(|row| row.clone().next() == Some(&key(curve)))?
        .nth(index)
        .filter(|cell| !cell.is_empty())
}

/// One pairing under a limit on the back end.
fn single<C: Curve>(limit: Backend) -> Work<'static> {
    let expected = backend_under::<Bls12_381>(limit);
    assert_eq!(backend_under::<C>(limit), expected, "{}", C::NAME);
    let (p, q) = pairs::<C>(1)[0];
    limited(limit, move || pairing(&p, &q))
}

/// A curve's line in each of the two tables.
fn rows<C: Curve>(filters: &[String]) -> Option<[String; 2]> {
    if !filters.is_empty()
        && !filters
            .iter()
            .any(|filter| key(C::NAME).contains(&key(filter)))
    {
        return None;
    }
    eprintln!("{} on {}", C::NAME, Backend::of::<C>());
    let pairs = pairs::<C>(16);
    let (names, others): (Vec<_>, Vec<_>) = groups::entries::<C>()
        .into_iter()
        .chain(signatures::hash_entries::<C>())
        .unzip();
    let mut entries = vec![yardstick()];
    entries.extend(columns().iter().map(|&(_, limit)| single::<C>(limit)));
    entries.extend([
        work(|| pairing_batch(&pairs[..BATCH])),
        work(|| multi_pairing(&pairs)),
    ]);
    entries.extend(others);
    let times = samples(BUDGET, &mut entries);
    let (blst, times) = (&times[0], &times[1..]);
    let (singles, times) = times.split_at(columns().len());

    let figure = |column| peer(C::NAME, column).and_then(|cell| cell.parse::<f64>().ok());
    // Without a peer, the time in blst pairings stands in brackets.
    let cell = |times: &[f64], count: usize, peer: Option<f64>| {
        let time = median_ratio(times, blst) / count as f64;
        match peer {
            Some(peer) => format!(" {:.2} |", time / peer),
            None => format!(" ({time:.2}) |"),
        }
    };
    let (single, start) = (figure("pairing"), format!("| {} |", C::NAME));
    let sixteen = single
        .zip(figure("extra_pair"))
        .map(|(first, extra)| first + 15.0 * extra);
    let mut pairings: Vec<_> = singles.iter().map(|times| cell(times, 1, single)).collect();
    pairings.extend([cell(&times[0], BATCH, single), cell(&times[1], 1, sixteen)]);
    let groups: String = names
        .iter()
        .zip(&times[2..])
        .map(|(name, times)| cell(times, 1, figure(name)))
        .collect();
    let peer = peer(C::NAME, "peer").unwrap_or("none");
    Some([
        format!(
            "{start} {peer} | {:.0} | {:.0} |{}",
            median(blst) * 1e6,
            median(&singles[singles.len() - 1]) * 1e6,
            pairings.concat()
        ),
        start + &groups,
    ])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let filters: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    if filters == ["--chart"] {
        return chart::draw();
    }
    let rows: Vec<_> = each_curve!(rows(&filters)).into_iter().flatten().collect();
    if rows.is_empty() {
        return Err(format!("no curve's name contains any of: {}", filters.join(" ")).into());
    }
    println!(
        "\nOur time over the peer's. The peers were timed on AMD Zen 3: elsewhere this is a guide.\n"
    );
    let names: Vec<_> = columns().iter().map(|column| column.0).collect();
    println!(
        "| Curve | Peer | blst, µs | Pairing, µs | {} | Batch of {BATCH} | Product of 16 |",
        names.join(" | ")
    );
    println!("|---|---|{}", "--:|".repeat(names.len() + 4));
    rows.iter().for_each(|row| println!("{}", row[0]));
    println!(
        "\n| Curve | G1 mul | G2 mul | GT power | G1 check | G2 check | GT check | G1 hash | G2 hash |"
    );
    println!("|---|{}", "--:|".repeat(8));
    rows.iter().for_each(|row| println!("{}", row[1]));
    if rows.iter().any(|row| row[0].contains("BLS12-381")) {
        let portable =
            jobs::Figure::of(BUDGET, single::<Bls12_381>(Backend::Portable), yardstick());
        println!(
            "\nIn portable Rust a BLS12-381 pairing takes {:.2} of blst's.",
            portable.share
        );
        jobs::print(signatures::rows);
        jobs::print(groups::prepared_checks);
        jobs::print(lists::rows());
    }
    Ok(())
}
