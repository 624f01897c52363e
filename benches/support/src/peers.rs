//! Other libraries' times, from the two tables in `benches/peers`. The unit is a pairing of blst on BLS12-381,
//! timed on the same processor. `docs/performance.md` has the method.

use crate::key;

/// The processor with IFMA on which the peers were timed.
pub const ZEN_5: &str = "Zen 5";

/// The processor without IFMA on which the peers' jobs on lists were timed.
pub const SKYLAKE: &str = "Skylake-SP";

/// A row of `jobs.csv`.
pub struct Job {
    /// As [`key`] spells it.
    pub curve: &'static str,
    /// What the peer did.
    pub name: &'static str,
    /// The library, without its version.
    pub peer: &'static str,
    /// Its time in blst pairings.
    pub time: f64,
}

/// The rows of `jobs.csv` that were timed on `processor`.
pub fn jobs(processor: &str) -> impl Iterator<Item = Job> {
    let lines = include_str!("../../peers/jobs.csv").lines();
    lines.filter_map(move |line| {
        let [timed_on, curve, name, peer, time] = Vec::from_iter(line.split(','))[..] else {
            panic!("a row of jobs.csv lacks five cells: {line}");
        };
        (timed_on == processor).then(|| Job {
            curve,
            name,
            peer: peer.split_once(' ').map_or(peer, |(library, _)| library),
            time: time.parse().expect("a time in jobs.csv is a number"),
        })
    })
}

/// A cell of `peers.csv`, which has the fastest peer on each curve, timed on Zen 3.
pub fn of_curve(curve: &str, column: &str) -> Option<&'static str> {
    let lines = include_str!("../../peers/peers.csv").lines();
    let mut rows = lines.map(|line| line.split(','));
    let index = rows.next()?.position(|name| name == column)?;
    rows.find(|row| row.clone().next() == Some(&key(curve)))?
        .nth(index)
        .filter(|cell| !cell.is_empty())
}

/// One blst pairing on BLS12-381: the unit of both tables.
#[cfg(feature = "blst")]
pub fn yardstick() -> crate::Work<'static> {
    let p = blst::min_pk::SecretKey::key_gen(&[1; 32], &[]).expect("enough key material");
    let q = blst::min_sig::SecretKey::key_gen(&[2; 32], &[]).expect("enough key material");
    let (p, q) = (p.sk_to_pk().into(), q.sk_to_pk().into());
    crate::work(move || blst::blst_fp12::miller_loop(&q, &p).final_exp())
}
