//! The symmetric pairings, beside blst's BLS12-381 pairing.
//!
//! `cargo bench --features insecure-supersingular --bench supersingular` runs criterion. With
//! `-- --ratios` it prints the figures of `docs/supersingular.md` instead.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use sextic::supersingular::*;

type Case = (String, Box<dyn Fn() + Send + Sync>);

fn case<T>(name: impl Into<String>, run: impl Fn() -> T + Send + Sync + 'static) -> Case {
    (name.into(), Box::new(move || drop(black_box(run()))))
}

fn inputs<E: SymmetricPairing>() -> [E::Element; 2] {
    [b"p", b"q"].map(|msg| E::hash(msg, b"bench"))
}

fn pairing<E: SymmetricPairing>(name: impl Into<String>, [p, q]: [E::Element; 2]) -> Case {
    case(name, move || E::pairing(black_box(&p), black_box(&q)))
}

fn eta<C: Eta>(name: &str) -> [Case; 2] {
    let [p, q] = inputs::<C>();
    let parallel = move || C::pairing_parallel(black_box(&p), black_box(&q));
    [
        pairing::<C>(name, [p, q]),
        case(format!("{name}, parallel"), parallel),
    ]
}

/// Two divisors of a kind, from a walk that starts at a point.
fn divisors<C: Genus2>(start: Divisor<C>, kind: DivisorKind) -> [Divisor<C>; 2] {
    let mut walk = std::iter::successors(Some(start), |d| Some(d.octuple() + start));
    let first = walk
        .find(|d| d.kind() == kind)
        .expect("the walk is endless");
    [first, first.octuple()]
}

/// A point of the curve over `F`, of degree `m`: y is the half-trace of x⁵ + x³.
fn point<C: Genus2, F: FiniteField>(m: usize) -> Divisor<C> {
    let candidate = |n: u32| {
        let x = F::from_coefficients(&[n.into()]).ok()?.invert()?;
        let rhs = x.pow(&5u32.into()) + x.pow(&3u32.into());
        let y = (0..m / 2).fold(rhs, |y, _| y.square().square() + rhs);
        Divisor::degenerate(&x.coefficients()[0], &y.coefficients()[0]).ok()
    };
    (3..)
        .find_map(candidate)
        .expect("half of all x have a point")
}

fn genus2<C: Genus2>(name: &str, point: Divisor<C>) -> [Case; 4] {
    let kinds = [
        DivisorKind::Degenerate,
        DivisorKind::TypeA,
        DivisorKind::TypeB,
    ];
    let [degenerate, a, b] = kinds.map(|kind| divisors(point, kind));
    [
        ("degenerate", degenerate),
        ("mixed", [point, b[0]]),
        ("type A", a),
        ("type B", b),
    ]
    .map(|(kind, pair)| pairing::<C>(format!("{name}, {kind}"), pair))
}

fn cases() -> Vec<Case> {
    let secret = blst::min_pk::SecretKey::key_gen(&[7; 32], &[]).expect("the seed is long enough");
    let p = blst::blst_p1_affine::from(secret.sk_to_pk());
    let q = blst::blst_p2_affine::from(secret.sign(b"q", b"bench", &[]));
    let blst = move || blst::blst_fp12::miller_loop(black_box(&q), black_box(&p)).final_exp();

    let mut cases = vec![case("blst BLS12-381", blst)];
    cases.extend(eta::<Binary1223>("Binary1223"));
    cases.extend(eta::<Ternary509>("Ternary509"));
    cases.extend(genus2::<Genus2_439>(
        "Genus2_439",
        point::<_, BinaryField<439, 49, 4>>(439),
    ));
    cases.extend(genus2::<Genus2_367>(
        "Genus2_367",
        point::<_, BinaryField<367, 21, 3>>(367),
    ));
    cases
}

/// Runs the cases in turn, and prints each one's best batch beside the first's.
fn ratios(cases: &[Case]) {
    const BATCH: u32 = 3;
    let mut best = vec![Duration::MAX; cases.len()];
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(15) {
        for ((_, run), best) in cases.iter().zip(&mut best) {
            let start = Instant::now();
            (0..BATCH).for_each(|_| run());
            *best = (start.elapsed() / BATCH).min(*best);
        }
    }
    for ((name, _), time) in cases.iter().zip(&best) {
        println!(
            "{name:24} {:6} µs {:6.2} × blst",
            time.as_micros(),
            time.div_duration_f64(best[0])
        );
    }
}

fn main() {
    let cases = cases();
    // Inside the pool, so that a split has exactly the pool's threads.
    rayon::scope(|_| {
        if std::env::args().any(|arg| arg == "--ratios") {
            return ratios(&cases);
        }
        let mut criterion = Criterion::default().configure_from_args();
        for (name, run) in &cases {
            criterion.bench_function(name, |bencher| bencher.iter(run));
        }
        criterion.final_summary();
    });
}
