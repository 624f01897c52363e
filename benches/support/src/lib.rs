//! What the benchmarks share: the list of curves, inputs, a stopwatch, and tables.

#[cfg(feature = "charts")]
pub mod chart;
#[cfg(feature = "circuit")]
pub mod circuit;
#[cfg(feature = "criterion")]
pub mod operations;
pub mod peers;
pub mod table;

use std::hint::black_box;
use std::time::{Duration, Instant};

use sextic::curves::{Affine, Model, Projective};
use sextic::{Backend, Curve, G1, G1Affine, G2, G2Affine, Scalar};

/// `each_curve!(f(arguments))` is the list of `f::<C>(arguments)` for every built-in curve.
///
/// If the variable `SEXTIC_CURVE` names a curve at build time, no other is compiled.
#[macro_export]
macro_rules! each_curve {
    ($f:ident $arguments:tt) => {
        $crate::each_curve!($f $arguments: Kss18_508 Bn638 Bls12_638 Bls24_477 Bls24_509 Kss18_638
            Bls12_381 Bn254 Bls12_377 Bn462 Bls24_315 Bls24_317 Bls48_581)
    };
    ($f:ident $arguments:tt: $($curve:ident)*) => {{
        const _: () = assert!(
            $($crate::is_chosen(stringify!($curve)))||*,
            concat!("SEXTIC_CURVE should be one of", $(" ", stringify!($curve)),*)
        );
        let mut results = Vec::new();
        $(if const { $crate::is_chosen(stringify!($curve)) } {
            results.push($f::<sextic::$curve> $arguments);
        })*
        results
    }};
}

/// Whether `SEXTIC_CURVE` is unset, or is this name of a type in any letter case.
pub const fn is_chosen(curve: &str) -> bool {
    match option_env!("SEXTIC_CURVE") {
        Some(chosen) => chosen.eq_ignore_ascii_case(curve),
        None => true,
    }
}

/// A curve's name as a file or an argument spells it: `bls12_381`.
pub fn key(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

/// A full-size scalar, the same in every run.
pub fn scalar<C: Curve>(seed: u8) -> Scalar<C> {
    Scalar::from_be_bytes_reduced(&[seed ^ 0xa7; 300])
}

/// Scalars with no pattern, the same in every run.
pub fn scalars<C: Curve>(count: usize) -> Vec<Scalar<C>> {
    let first = scalar(3);
    let all = std::iter::successors(Some(first), |&s| Some(s * s + first));
    all.take(count).collect()
}

/// Likewise for points.
pub fn points<M: Model<Curve: Curve>>(count: usize) -> Vec<Affine<M>> {
    (Projective::generator() * scalar(4)).multiples_vartime(&scalars(count))
}

/// Distinct pairs of points, the same in every run.
pub fn pairs<C: Curve>(count: usize) -> Vec<(G1Affine<C>, G2Affine<C>)> {
    let (p, q) = (
        G1::<C>::generator() * scalar(1),
        G2::<C>::generator() * scalar(2),
    );
    let multiples = std::iter::successors(Some((p, q)), |&(a, b)| Some((a + p, b + q)));
    multiples
        .take(count)
        .map(|(p, q)| (p.into(), q.into()))
        .collect()
}

/// Something to time.
pub type Work<'a> = Box<dyn FnMut() + 'a>;

/// Times `f`, whose result the optimiser must keep.
pub fn work<'a, T>(mut f: impl FnMut() -> T + 'a) -> Work<'a> {
    Box::new(move || _ = black_box(f()))
}

/// `f` on nothing faster than `limit`.
pub fn limited<'a, T>(limit: Backend, mut f: impl FnMut() -> T + 'a) -> Work<'a> {
    work(move || {
        limit.set_as_limit();
        let value = f();
        Backend::Ifma.set_as_limit();
        value
    })
}

/// For each entry, the seconds per call in short batches taken in turn for `budget`, and for at
/// least three turns. Taking turns exposes every entry to the same disturbances.
pub fn samples(budget: Duration, entries: &mut [Work]) -> Vec<Vec<f64>> {
    const BATCH: f64 = 1e-3;
    let start = Instant::now();
    let mut samples = vec![Vec::new(); entries.len()];
    for turn in 0.. {
        if turn >= 3 && start.elapsed() > budget {
            break;
        }
        for (entry, times) in entries.iter_mut().zip(&mut samples) {
            let calls = (BATCH / least(times)).clamp(1.0, 1e4) as u32;
            if calls > 1 {
                // The vector units take a while to wake up after scalar code.
                entry();
            }
            let clock = Instant::now();
            (0..calls).for_each(|_| entry());
            times.push(clock.elapsed().as_secs_f64() / f64::from(calls));
        }
    }
    samples
}

fn least(times: &[f64]) -> f64 {
    times.iter().copied().fold(f64::INFINITY, f64::min)
}

/// The least of each entry's [`samples`].
pub fn race(budget: Duration, entries: &mut [Work]) -> Vec<f64> {
    let samples = samples(budget, entries);
    samples.iter().map(|times| least(times)).collect()
}

/// The middle value, or the mean of the two.
pub fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}

/// The median over the turns of one entry's time divided by another's.
pub fn median_ratio(times: &[f64], unit: &[f64]) -> f64 {
    let ratios: Vec<_> = times.iter().zip(unit).map(|(a, b)| a / b).collect();
    median(&ratios)
}
