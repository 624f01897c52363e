//! Times jobs against their yardsticks, on BLS12-381 and one thread: threshold signatures against an MSM,
//! a `FixedBase` against a plain multiplication, and a batch of points that fails against one that passes.
//!
//! `cargo bench --bench costs` runs a few rows of each kind. With `-- "split 3 of" stray` it runs all those whose
//! names contain either argument, so `-- of` runs every threshold job at every size.

use std::ops::Mul;
use std::time::Duration;

use bench_support::table::{Figure, header, label, row};
use bench_support::{Work, points, scalar, scalars, work};
use sextic::bls::*;
use sextic::curves::{OnTwist, Tabulated};
use sextic::{Backend, Bls12_381 as C, FixedBase, G1, G1Affine, G2, Scalar, pairing};

/// The filters that stand in for missing arguments.
const DEFAULT: [&str; 5] = [
    "FixedBase",
    "67 of 100, consecutive",
    "10000 of 10000, consecutive",
    "decode 1024 ",
    "decode 40960 ",
];

/// Times a job in turn with its yardstick, and prints their row.
fn report<'a>(name: &str, against: &str, job: Work<'a>, yardstick: Work<'a>) {
    let figure = Figure::of(Duration::from_millis(300), job, yardstick);
    row(&[name, against], [figure.cell()]);
}

/// An MSM of `n` points of G2.
fn msm(n: usize) -> Work<'static> {
    let (points, scalars) = (points::<OnTwist<C>>(n), scalars(n));
    work(move || G2::msm_vartime(&points, &scalars).unwrap())
}

fn deal<V: Variant>(threshold: usize, indices: &[u64]) -> (Commitments<C, V>, Vec<SecretShare<C>>) {
    let (scheme, key) = (
        Basic::<C, V>::new(),
        SecretKey::from_scalar(&scalar(1)).unwrap(),
    );
    (scheme.split(&key, threshold, indices.iter().copied(), &mut rand::rng())).unwrap()
}

fn split<V: Variant>(threshold: usize, indices: Vec<u64>) -> Work<'static> {
    work(move || deal::<V>(threshold, &indices))
}

/// `combine` verifies nothing, so any points will do.
fn combine(threshold: usize, indices: Vec<u64>) -> Work<'static> {
    let share = |(point, index)| SignatureShare::new(index, Signature::from_point(point)).unwrap();
    let shares = points(indices.len()).into_iter().zip(indices).map(share);
    let shares = Vec::from_iter(shares);
    work(move || Signature::<C>::combine(threshold, &shares).unwrap())
}

fn verify_secret_shares(threshold: usize, indices: Vec<u64>) -> Work<'static> {
    let (commitments, shares) = deal::<MinPk>(threshold, &indices);
    work(move || (commitments.verify_share_batch(&shares, &mut rand::rng())).unwrap())
}

fn verify_signature_shares(threshold: usize, indices: Vec<u64>) -> Work<'static> {
    let (scheme, (commitments, shares)) = (Basic::<C>::new(), deal(threshold, &indices));
    let key = commitments.public_key();
    let shares = Vec::from_iter(shares.iter().map(|s| scheme.sign_share(s, &key, b"m")));
    work(move || {
        (scheme.verify_share_batch(&commitments, b"m", &shares, &mut rand::rng())).unwrap()
    })
}

/// Decodes `n` compressed points of G1. The last may be a stray, which is outside the subgroup.
fn decode(n: usize, has_stray: bool) -> Work<'static> {
    // The longest lists repeat their points, which keeps the preparation short.
    let points = points(n.min(1 << 16)).into_iter().cycle().take(n);
    let mut encodings = Vec::from_iter(points.map(|p: G1Affine<C>| p.to_compressed()));
    if has_stray {
        // (0, 2) has order 3.
        encodings[n - 1].fill(0);
        encodings[n - 1][0] = 0x80;
    }
    let bytes = Vec::from_iter(encodings.iter().flat_map(|bytes| bytes.iter().copied()));
    work(move || {
        let error = G1Affine::<C>::from_compressed_batch_vartime(&bytes).err();
        assert_eq!(error.map(|error| error.index), has_stray.then_some(n - 1));
    })
}

/// Times building a `FixedBase` and using it, each against a plain multiplication.
fn fixed_base<G>(group: &str, base: G, is_chosen: &dyn Fn(&str) -> bool)
where
    G: Tabulated<Curve = C> + Mul<Scalar<C>, Output = G> + Copy,
{
    let (table, s) = (FixedBase::new(&base), scalar(1));
    let jobs = [
        ("FixedBase::new", work(|| FixedBase::new(&base))),
        ("FixedBase", work(|| &table * s)),
    ];
    for (job, run) in jobs {
        let name = format!("{job} in {group}");
        if is_chosen(&name) {
            report(&name, "`*`", run, work(|| base * s));
        }
    }
}

fn main() {
    let filters = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let filters = if filters.is_empty() {
        DEFAULT.map(String::from).into()
    } else {
        filters
    };
    let is_chosen = |name: &str| filters.iter().any(|filter| name.contains(filter));
    header(
        &["Job", "Against"],
        [format!("{}, µs (ratio)", label(Backend::of::<C>()))],
    );

    let (p, q) = (G1::<C>::generator(), G2::<C>::generator());
    fixed_base("G1", p, &is_chosen);
    fixed_base("G2", q, &is_chosen);
    fixed_base("GT", pairing(&p.into(), &q.into()), &is_chosen);

    type Job = fn(usize, Vec<u64>) -> Work<'static>;
    let jobs: [(&str, Job); 5] = [
        ("split", split::<MinPk>),
        ("split for MinSig", split::<MinSig>),
        ("combine", combine),
        ("verify secret shares", verify_secret_shares),
        ("verify signature shares", verify_signature_shares),
    ];
    type Index = fn(u64) -> u64;
    let layouts: [(&str, Index); 4] = [
        ("consecutive", |i| i + 1),
        ("1% missing", |i| i + 1 + i / 99),
        ("a third missing", |i| i + 1 + i / 2),
        ("scattered", |i| (i + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
    ];
    let large = [1_000, 10_000, 100_000].map(|n| [(3, n), (n, n)]);
    for &(threshold, n) in [(3, 5), (67, 100)].iter().chain(large.as_flattened()) {
        for (job, prepare) in jobs {
            for (layout, index) in layouts {
                let name = format!("{job} {threshold} of {n}, {layout}");
                // At the greatest length these are quadratic, or take long to prepare.
                let is_slow =
                    matches!(layout, "a third missing" | "scattered") || job.starts_with("verify");
                if is_chosen(&name) && !(is_slow && n > 10_000) {
                    let indices = (0..n as u64).map(index).collect();
                    report(
                        &name,
                        &format!("MSM of {n} in G2"),
                        prepare(threshold, indices),
                        msm(n),
                    );
                }
            }
        }
    }
    for n in [1_024, 2_048, 4_096, 40_960, 409_600] {
        let name = format!("decode {n} points with a stray");
        if is_chosen(&name) {
            report(&name, "a valid list", decode(n, true), decode(n, false));
        }
    }
}
