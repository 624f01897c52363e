//! The symmetric pairings, beside blst's BLS12-381 pairing and sextic's BN254.
//!
//! `cargo bench -p sextic-supersingular` runs criterion. With
//! `-- --ratios` it prints the figures of `docs/performance.md` instead.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use sextic::{Bn254, G1, G2};
use sextic_supersingular::{
    Binary1223, BinaryField, Divisor, DivisorKind, Eta, FiniteField, Genus2, Genus2_367,
    Genus2_439, Prime1536, SymmetricPairing, Ternary509,
};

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
    let (p, q) = (
        G1::<Bn254>::generator().into(),
        G2::<Bn254>::generator().into(),
    );
    cases.push(case("Bn254", move || {
        sextic::pairing::<Bn254>(black_box(&p), black_box(&q))
    }));
    cases.push(pairing::<Prime1536>("Prime1536", inputs::<Prime1536>()));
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

/// Runs the cases in turn, and prints each one's best and median batch beside the first's.
fn ratios(cases: &[Case]) {
    const BATCH: u32 = 3;
    let mut times = vec![Vec::new(); cases.len()];
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(15) {
        for ((_, run), times) in cases.iter().zip(&mut times) {
            let start = Instant::now();
            (0..BATCH).for_each(|_| run());
            times.push(start.elapsed() / BATCH);
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    for ((name, _), own) in cases.iter().zip(&times) {
        print!("{name:24}");
        for (label, i) in [("best", 0), ("median", own.len() / 2)] {
            let ratio = own[i].div_duration_f64(times[0][i]);
            print!("  {label} {:5} µs, {ratio:5.2} × blst", own[i].as_micros());
        }
        println!();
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
