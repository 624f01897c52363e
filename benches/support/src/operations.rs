//! What criterion times on each curve.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::field::Field;
use sextic::tower::SexticExtension;
use sextic::*;

use crate::{Work, limited, pairs, points, scalar, scalars, work};

/// A group of benchmarks, the name within it, and the work.
type Entry = (&'static str, &'static str, Work<'static>);

fn arithmetic<F: Field>(group: &'static str, a: F, b: F) -> [Entry; 3] {
    [
        (group, "product", work(move || black_box(a) * black_box(b))),
        (group, "square", work(move || black_box(&a).square())),
        (group, "inverse", work(move || black_box(&a).invert())),
    ]
}

fn points_of<M: Model<Curve: Curve>>(group: &'static str) -> [Entry; 7] {
    let (points, scalars) = (points::<M>(256), scalars(256));
    let (p, q, s) = (
        Projective::from(points[0]),
        Projective::from(points[1]),
        scalars[0],
    );
    let bytes = p.to_compressed();
    [
        (group, "sum", work(move || black_box(p) + black_box(q))),
        (group, "multiple", work(move || p * black_box(s))),
        (
            group,
            "multiple_vartime",
            work(move || p.mul_vartime(black_box(&s))),
        ),
        (
            group,
            "subgroup_test",
            work(move || black_box(&p).is_torsion_free()),
        ),
        (
            group,
            "decode",
            work(move || Affine::<M>::from_compressed(black_box(bytes.as_ref()))),
        ),
        (
            group,
            "hash",
            work(|| Projective::<M>::hash(black_box(&[7; 32]), b"tag")),
        ),
        (
            group,
            "msm_of_256",
            work(move || Projective::msm_vartime(&points, &scalars)),
        ),
    ]
}

/// The curve's name, and all that is timed on it.
pub fn entries<C: Curve>() -> (&'static str, Vec<Entry>) {
    let pairs: &'static [_] = pairs::<C>(16).leak();
    let (p, q) = &pairs[0];
    let prepared: &'static [G2Prepared<C>] = pairs
        .iter()
        .map(|pair| pair.1.into())
        .collect::<Vec<_>>()
        .leak();
    let terms: Vec<_> = pairs.iter().map(|pair| &pair.0).zip(prepared).collect();
    let (value, f) = (miller_loop(&pairs[..1]), pairing(p, q).to_field());

    let mut entries = Vec::from(arithmetic("fp", p.x(), p.y()));
    entries.extend(arithmetic("fq", q.x(), q.y()));
    entries.extend(arithmetic("fk", f, f.conjugate()));
    entries.extend(points_of::<OnCurve<C>>("g1"));
    entries.extend(points_of::<OnTwist<C>>("g2"));
    let (gt, s) = (pairing(p, q), scalar::<C>(3));
    entries.extend([
        ("gt", "power", work(move || gt * black_box(s))),
        (
            "gt",
            "subgroup_test",
            work(move || black_box(&gt).is_torsion_free()),
        ),
        (
            "fk",
            "frobenius",
            work(move || C::frobenius(black_box(&f), 1)),
        ),
        (
            "pairing",
            "miller_loop",
            work(move || miller_loop(&pairs[..1])),
        ),
        (
            "pairing",
            "final_exponentiation",
            work(move || value.final_exponentiation()),
        ),
        (
            "pairing",
            "words",
            limited(Backend::Adx, move || pairing(p, q)),
        ),
        ("pairing", "single", work(move || pairing(p, q))),
        (
            "pairing",
            "batch_of_8",
            work(move || pairing_batch(&pairs[..8])),
        ),
        ("product", "of_2", work(move || multi_pairing(&pairs[..2]))),
        ("product", "of_16", work(move || multi_pairing(pairs))),
        (
            "product",
            "of_16_prepared",
            work(move || miller_loop_prepared(&terms).final_exponentiation()),
        ),
        ("kind", "exact", work(move || pairing_exact(p, q))),
        ("kind", "beta_weil", work(move || beta_weil(p, q))),
        ("kind", "tate", work(move || classical::tate(p, q))),
        ("kind", "weil", work(move || classical::weil(p, q))),
        ("kind", "ate", work(move || classical::ate(p, q))),
        (
            "kind",
            "twisted_ate",
            work(move || classical::twisted_ate(p, q)),
        ),
        (
            "kind",
            "optimal_twisted_ate",
            work(move || classical::optimal_twisted_ate(p, q)),
        ),
    ]);
    (C::NAME, entries)
}

/// Runs criterion on the [`entries`] of some curves.
pub fn compare(curves: &mut [(&'static str, Vec<Entry>)]) {
    let brief = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100));
    let mut criterion = brief
        .measurement_time(Duration::from_millis(500))
        .nresamples(5000)
        .configure_from_args();
    // Each operation on all the curves in turn, so that the report compares them.
    for index in 0..curves[0].1.len() {
        let mut group = criterion.benchmark_group(curves[0].1[index].0);
        group.sampling_mode(SamplingMode::Flat);
        for (curve, entries) in &mut *curves {
            let (_, name, work) = &mut entries[index];
            group.bench_function(BenchmarkId::new(*name, curve), |bencher| {
                bencher.iter(&mut *work)
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
