//! Times every curve in turn with a blst pairing, and prints our time as a share of the fastest
//! peer's. `peers.csv` gives the peers' times in blst pairings; `docs/performance.md` has the method.
//!
//! `cargo bench --bench peers`, or `cargo bench --bench peers -- bls24 bn254` for some curves.
//! `-- --chart` times nothing, and redraws the README's chart.

mod chart;
mod groups;
mod signatures;
#[path = "../support/mod.rs"]
mod support;

use std::time::Duration;

use sextic::{Backend, Bls12_381, Curve, multi_pairing, pairing, pairing_batch};
use support::{Work, each_curve, key, pairs, race, scalar, work};

const BUDGET: Duration = Duration::from_millis(2500);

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
fn limited<C: Curve>(limit: Backend) -> Work<'static> {
    let ((p, q), usual) = (pairs::<C>(1)[0], Backend::of::<C>());
    work(move || {
        limit.set_as_limit();
        let value = pairing(&p, &q);
        usual.set_as_limit();
        value
    })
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
    let mut entries = vec![
        yardstick(),
        limited::<C>(Backend::Adx),
        work(|| pairing(&pairs[0].0, &pairs[0].1)),
        work(|| pairing_batch(&pairs[..4])),
        work(|| multi_pairing(&pairs)),
    ];
    entries.extend(others);
    let times = race(BUDGET, &mut entries);

    let figure = |column| peer(C::NAME, column).and_then(|cell| cell.parse::<f64>().ok());
    // Without a peer, the time in blst pairings stands in brackets.
    let cell = |time: f64, peer: Option<f64>| match peer {
        Some(peer) => format!(" {:.2} |", time / times[0] / peer),
        None => format!(" ({:.2}) |", time / times[0]),
    };
    let (single, start) = (figure("pairing"), format!("| {} |", C::NAME));
    let sixteen = single
        .zip(figure("extra_pair"))
        .map(|(first, extra)| first + 15.0 * extra);
    let pairings = [
        cell(times[1], single),
        cell(times[2], single),
        cell(times[3] / 4.0, single),
        cell(times[4], sixteen),
    ];
    let groups: String = names
        .iter()
        .zip(&times[5..])
        .map(|(name, &time)| cell(time, figure(name)))
        .collect();
    let peer = peer(C::NAME, "peer").unwrap_or("none");
    Some([
        format!(
            "{start} {peer} | {:.0} | {:.0} |{}",
            times[0] * 1e6,
            times[2] * 1e6,
            pairings.concat()
        ),
        start + &groups,
    ])
}

/// What blst does too, timed directly beside it.
fn beside_blst() {
    println!("\n| BLS12-381 | ours, µs | blst, µs | share |\n|---|--:|--:|--:|");
    let (ours, theirs) = groups::msm_beside_blst();
    let mut jobs = vec![(
        "pairing, portable Rust",
        limited::<Bls12_381>(Backend::Portable),
        yardstick(),
    )];
    jobs.extend(signatures::beside_blst());
    jobs.push(("G1 multi-scalar multiplication, 2^16", ours, theirs));
    for (name, ours, theirs) in jobs {
        let times = race(BUDGET, &mut [ours, theirs]);
        println!(
            "| {name} | {:.0} | {:.0} | {:.2} |",
            times[0] * 1e6,
            times[1] * 1e6,
            times[0] / times[1]
        );
    }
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
        eprintln!("No curve's name contains any of {filters:?}.");
        return Ok(());
    }
    println!(
        "\nOur time over the peer's. The peers were timed on AMD Zen 3: elsewhere this is a guide.\n"
    );
    println!(
        "| Curve | Peer | blst, µs | Pairing, µs | Scalar | Pairing | Batch of 4 | Product of 16 |"
    );
    println!("|---|---|{}", "--:|".repeat(6));
    rows.iter().for_each(|row| println!("{}", row[0]));
    println!(
        "\n| Curve | G1 mul | G2 mul | GT power | G1 check | G2 check | GT check | G1 hash | G2 hash |"
    );
    println!("|---|{}", "--:|".repeat(8));
    rows.iter().for_each(|row| println!("{}", row[1]));
    if rows.iter().any(|row| row[0].contains("BLS12-381")) {
        beside_blst();
    }
    Ok(())
}
