//! Each job beside c-kzg, blst or arkworks, on the same bytes and in turn with a blst pairing.
//!
//! `cargo bench -p sextic-ethereum [-- WORD…]`. The words `kzg`, `setup`, `precompiles` and `client` choose
//! the jobs, `small` those tables, and `avx512`, `avx2` or `adx` a slower back end.

use std::time::Duration;

use bench_support::{Work, median, median_ratio, samples, work};
use ethereum_support::{limit_backend, timed};
use sextic_ethereum::kzg::Tables;

fn row(name: &str, [ours, theirs]: [Work; 2]) {
    let key = [1; 32];
    let p = blst::min_pk::SecretKey::from_bytes(&key)
        .unwrap()
        .sk_to_pk();
    let q = blst::min_sig::SecretKey::from_bytes(&key)
        .unwrap()
        .sk_to_pk();
    let unit = work(move || blst::blst_fp12::miller_loop(&q.into(), &p.into()).final_exp());
    let times = samples(Duration::from_millis(250), &mut [ours, theirs, unit]);
    let [ours, theirs] = [0, 1].map(|i| 1e6 * median(&times[i]));
    let [share, pairings] = [1, 2].map(|i| median_ratio(&times[0], &times[i]));
    println!("| {name} | {ours:.2} | {theirs:.2} | {share:.2} | {pairings:.3} |");
}

fn main() {
    let has = |word: &str| std::env::args().any(|argument| argument == word);
    let tables = if has("small") {
        Tables::Small
    } else {
        Tables::Fast
    };
    let jobs: [(_, &dyn Fn()); 4] = [
        ("kzg", &|| timed::kzg(&mut row, tables)),
        ("setup", &|| timed::setup(&mut row, tables)),
        ("precompiles", &|| timed::precompiles(&mut row)),
        ("client", &|| timed::client::rows(&mut row)),
    ];
    println!(
        "| {} | Ours, µs | Peer, µs | Share | blst pairings |",
        limit_backend()
    );
    println!("|---|--:|--:|--:|--:|");
    for (word, job) in jobs {
        if has(word) || !jobs.iter().any(|job| has(job.0)) {
            job();
        }
    }
}
