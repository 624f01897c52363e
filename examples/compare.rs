//! Pairs real points on every built-in curve, and prints what each pairing costs.
//!
//! `cargo run --release --example compare`, or with `-- --groups` for the cost of a pairing against
//! that of an exponentiation in G1, G2 and GT.

use std::hint::black_box;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use sextic::field::PrimeField;
use sextic::*;

/// `each_curve!(f)` is the array of `f::<C>()` for every built-in curve.
macro_rules! each_curve {
    ($f:ident) => {
        each_curve!($f: Kss18_508 Bn638 Bls12_638 Bls24_477 Bls24_509 Kss18_638 Bls12_381 Bn254
            Bls12_377 Bn462 Bls24_315 Bls24_317 Bls48_581)
    };
    ($f:ident: $($curve:ident)*) => { [$($f::<$curve>()),*] };
}

/// The time of one race. Each curve gets two or more.
const BUDGET: Duration = Duration::from_millis(200);

/// Whether some row's times could not be trusted.
static WAS_BUSY: AtomicBool = AtomicBool::new(false);

/// Table 7 of Aranha et al. (ePrint 2012/232): Fp multiplications in the Miller loop with its final
/// step, and in the final exponentiation.
const PAPER: [(&str, [u64; 2]); 4] = [
    ("KSS18-508", [13168 + 534, 23821]),
    ("BN638", [16387 + 166, 7218]),
    ("BLS12-638", [10865, 8464]),
    ("BLS24-477", [14927, 25412]),
];

/// Something to time.
type Work<'a> = Box<dyn Fn() + 'a>;

fn work<'a, T>(f: impl Fn() -> T + 'a) -> Work<'a> {
    Box::new(move || _ = black_box(f()))
}

/// The least seconds that a call of each entry takes. The entries take turns, so that a disturbance
/// meets them all.
fn race(entries: &[Work]) -> Vec<f64> {
    let (start, mut least) = (Instant::now(), vec![f64::INFINITY; entries.len()]);
    for _ in (0..).take_while(|&turn| turn < 3 || start.elapsed() < BUDGET) {
        // Two calls in a row, as the vector units take a while to wake up after scalar code.
        for (entry, least) in entries.iter().zip(&mut least) {
            entry();
            let clock = Instant::now();
            entry();
            *least = least.min(clock.elapsed().as_secs_f64());
        }
    }
    least
}

/// A full-size scalar, the same in every run.
fn scalar<C: Curve>(seed: u8) -> Scalar<C> {
    Scalar::from_be_bytes_reduced(&[seed ^ 0xa7; 300])
}

/// Distinct pairs of points.
fn pairs<C: Curve>(count: u8) -> Vec<(G1Affine<C>, G2Affine<C>)> {
    let (p, q) = (G1::<C>::generator(), G2::<C>::generator());
    let multiples = (0..count).map(|i| ((p * scalar(i)).into(), (q * scalar(!i)).into()));
    multiples.collect()
}

/// The share of the time up to the last reading of a stopwatch that went in long gaps, as
/// when the thread has to wait for its core.
fn share_lost(readings: impl Iterator<Item = Duration>) -> f64 {
    let (mut last, mut lost) = (Duration::ZERO, Duration::ZERO);
    for now in readings {
        if now - last > Duration::from_micros(200) {
            lost += now - last;
        }
        last = now;
    }
    lost.div_duration_f64(last)
}

/// The least times of up to four races, and whether one confirmed those before it to within a fifth.
fn confirmed(mut race: impl FnMut() -> Vec<f64>) -> (Vec<f64>, bool) {
    let mut best = race();
    for _ in 0..3 {
        let mut agrees = true;
        for (best, time) in best.iter_mut().zip(race()) {
            agrees &= best.max(time) < 1.2 * best.min(time);
            *best = best.min(time);
        }
        if agrees {
            return (best, true);
        }
    }
    (best, false)
}

/// The seconds per call of each entry. A passing load makes races disagree. A steady one slows them
/// all alike, but shows as gaps in the clock.
fn measure(entries: &[Work]) -> Vec<f64> {
    if cfg!(debug_assertions) {
        return race(entries);
    }
    let (times, is_confirmed) = confirmed(|| race(entries));
    let (start, mut is_over) = (Instant::now(), false);
    let readings = std::iter::repeat_with(|| start.elapsed())
        .take_while(|&now| !std::mem::replace(&mut is_over, now > BUDGET / 8));
    WAS_BUSY.fetch_or(!is_confirmed || share_lost(readings) > 0.25, Relaxed);
    times
}

fn warn_if_busy() {
    if WAS_BUSY.load(Relaxed) {
        println!(
            "\nThe machine was too busy to trust these times. Run this again when it is idle."
        );
    }
}

/// Prints a row of timings, and returns the curve's row of counts.
fn pairings<C: Curve>() -> String {
    let pairs = pairs::<C>(8);
    let (p, q) = &pairs[0];
    let (value, backend) = (miller_loop(&pairs[..1]), Backend::of::<C>());
    let times = measure(&[
        work(|| miller_loop(&pairs[..1])),
        work(|| value.final_exponentiation()),
        work(|| pairing(p, q)),
        work(|| pairing_batch(&pairs)),
        work(|| {
            Backend::Adx.set_as_limit();
            black_box(pairing(p, q));
            Backend::Ifma.set_as_limit();
        }),
    ]);
    let [miller, exponent, single, batch, words] = [0, 1, 2, 3, 4].map(|i| times[i] * 1e6);
    let security = C::SECURITY_BITS.map_or("?".into(), |bits| bits.to_string());
    println!(
        "{:<10} {security:>8} {:>6} {:>6}  {backend:<8} {miller:>7.0} {exponent:>10.0} {single:>8.0} {:>8.0} {words:>8.0}",
        C::NAME,
        C::Fp::BITS,
        C::ScalarField::BITS,
        batch / pairs.len() as f64,
    );

    let cells = |[miller, exponent]: [u64; 2]| {
        format!("{miller:>7} {exponent:>10} {:>7}", miller + exponent)
    };
    let (miller, exponent) = (
        OperationCount::miller_loop::<C>(),
        OperationCount::final_exponentiation::<C>(),
    );
    let paper = PAPER
        .iter()
        .find(|row| row.0 == C::NAME)
        .map_or(String::new(), |row| cells(row.1));
    let ours = cells([miller.multiplications, exponent.multiplications]);
    format!(
        "{:<10} {ours} {:>10}   {paper}",
        C::NAME,
        exponent.inversions
    )
}

/// Prints a row of the table of Bos, Costello and Naehrig (ePrint 2013/458).
fn groups<C: Curve>() {
    let (p, q) = pairs::<C>(1)[0];
    let (g1, g2, gt, s) = (G1::from(p), G2::from(q), pairing(&p, &q), scalar::<C>(3));
    let times = measure(&[
        work(|| pairing(&p, &q)),
        work(|| g1 * s),
        work(|| g2 * s),
        work(|| gt * s),
    ]);
    let micros: String = times
        .iter()
        .map(|time| format!(" {:>8.0}", time * 1e6))
        .collect();
    let ratios: Vec<_> = times
        .iter()
        .map(|time| format!("{:.1}", time / times[1]))
        .collect();
    println!("{:<10}{micros}   {}", C::NAME, ratios.join(" : "));
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build: add --release for times that mean something.\n");
    }
    if arguments.is_empty() {
        println!(
            "Optimal ate pairing, microseconds on one thread. `batch` is per pairing, in a list of 8."
        );
        println!(
            "The back ends avx2, avx512 and ifma pair on residues; `words` is one pairing without them.\n"
        );
        println!(
            "curve      security p bits r bits  back end  Miller final exp.  pairing    batch    words"
        );
        let counts = each_curve!(pairings);
        warn_if_busy();
        println!("\nMultiplications in Fp, counted on words, beside Aranha et al.'s Table 7.\n");
        println!(
            "curve       Miller final exp.   total inversions   paper's: Miller, final exp., total"
        );
        counts.iter().for_each(|row| println!("{}", row.trim_end()));
    } else if arguments == ["--groups"] {
        println!(
            "A pairing and a constant-time exponentiation in each group, microseconds on one thread.\n"
        );
        println!("curve       pairing       G1       G2       GT   pairing : G1 : G2 : GT");
        each_curve!(groups);
        warn_if_busy();
    } else {
        eprintln!("error: unexpected arguments {arguments:?}; the only option is --groups");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

#[test]
fn a_disturbed_race_is_run_again_or_reported() {
    let outcome = |races: &[[f64; 2]]| {
        let mut races = races.iter();
        confirmed(|| races.next().unwrap().to_vec())
    };
    let sound = vec![900.0, 1200.0];
    let passing = [[35082.0, 1200.0], [900.0, 1250.0], [950.0, 1210.0]];
    assert_eq!(outcome(&passing), (sound.clone(), true));
    let lasting = [[9e3, 1200.0], [900.0, 7e3], [5e3, 1200.0], [900.0, 4e3]];
    assert_eq!(outcome(&lasting), (sound, false));
}

#[test]
fn gaps_in_the_clock_count_as_lost() {
    let lost = |micros: &[u64]| share_lost(micros.iter().copied().map(Duration::from_micros));
    assert_eq!(lost(&[100, 200, 300]), 0.0);
    assert_eq!(lost(&[100, 200, 500, 600]), 0.5);
}
