//! The symmetric pairings, beside sextic's BN254.
//!
//! `cargo bench -p sextic-supersingular` runs criterion. With
//! `-- --ratios` it times them beside blst's BLS12-381 pairing instead, for `docs/performance.md`.

use std::hint::black_box;
use std::time::Duration;

use bench_support::peers::yardstick;
use bench_support::table::{self, Figure};
use bench_support::{samples, work};
use criterion::Criterion;
use sextic::{Backend, Bn254, G1, G2};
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
    let mut cases = Vec::new();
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

/// Runs the cases in turn with a blst pairing, and prints each one's median time and median ratio.
fn ratios(cases: &[Case]) {
    let mut entries = vec![yardstick()];
    entries.extend(cases.iter().map(|(_, run)| work(run)));
    let times = samples(Duration::from_secs(10), &mut entries);
    let (backend, threads) = (
        table::label(Backend::of::<Bn254>()),
        rayon::current_num_threads(),
    );
    println!("Bn254 is on {backend}, and the parallel rows have {threads} threads.");
    table::header(&["Pairing"], ["µs (blst pairings)"]);
    for ((name, _), ours) in cases.iter().zip(&times[1..]) {
        table::row(&[name], [Figure::new(ours, &times[0]).cell()]);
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
