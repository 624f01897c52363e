//! Timing. Each figure is the least of many, and all are taken in turn, so that they meet the
//! same disturbances.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Instant;

use rayon::ThreadPool;
use sextic::__internals::Plan;
use sextic::parallel;
use sextic::{Curve, G1, G1Affine, G2, G2Affine, Gt};

use crate::paper::THREADS;

/// How many pairs a product and a batch have.
pub const LIST: usize = 64;

/// The time of one call, in seconds.
#[derive(Clone, Copy)]
pub struct Latency {
    pub seconds: f64,
    /// Whether it is a critical path, for want of cores.
    pub estimated: bool,
}

pub struct Timings {
    pub name: &'static str,
    /// For each pairing, the serial call and then the pools of the other sizes.
    pub latencies: [[Latency; 4]; 2],
    /// For each pairing, the product and the batch: the serial call, then pools of one and two.
    pub small_pools: [[f64; 3]; 4],
    /// Each pairing on two threads, when the second has to be woken.
    pub asleep: [f64; 2],
    /// Two serial products at once. On cores that share nothing this is the time of one.
    pub side_by_side: f64,
    /// A BLS12-381 pairing of blst, the unit of the peers' figures.
    pub yardstick: f64,
}

/// The least time that a piece of work has taken.
struct Record(Cell<f64>);

impl Default for Record {
    fn default() -> Self {
        Self(Cell::new(f64::INFINITY))
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

impl Record {
    fn keep<T>(&self, (value, seconds): (T, f64)) -> T {
        self.0.set(self.0.get().min(seconds));
        value
    }

    fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        self.keep(timed(work))
    }

    fn get(&self) -> f64 {
        self.0.get()
    }
}

/// The parts of a call, each timed alone.
#[derive(Default)]
struct Path {
    planning: Record,
    tasks: [Record; 8],
    finish: Record,
}

impl Path {
    fn time<C: Curve>(&self, plan: &dyn Fn() -> Plan<C>, (p, q): &Pair<C>) -> Gt<C> {
        let plan = self.planning.time(plan);
        let share = |index: usize| self.tasks[index].time(|| plan.task(index, p, q));
        let shares: Vec<_> = (0..plan.tasks()).map(share).collect();
        self.finish.time(|| plan.finish(&shares, p, q))
    }

    fn seconds(&self) -> f64 {
        let tasks = self.tasks.iter().map(Record::get);
        let longest = tasks.filter(|time| time.is_finite()).fold(0.0, f64::max);
        self.planning.get() + longest + self.finish.get()
    }
}

type Pair<C> = (G1Affine<C>, G2Affine<C>);
type Pairing<C> = fn(&G1Affine<C>, &G2Affine<C>) -> Gt<C>;
type OnList<C> = fn(&[Pair<C>]) -> Vec<Gt<C>>;

/// The measurements of one curve.
pub trait Bench {
    /// Times everything once or a few times, and compares each value with the serial one. `pools`
    /// has one for each of the first columns, as far as the cores go.
    fn turn(&self, pools: &[ThreadPool]);
    fn timings(&self, pools: &[ThreadPool]) -> Timings;
}

/// The records are for the two pairings, the product and the batch.
#[derive(Default)]
struct Records<C: Curve> {
    pairs: Vec<Pair<C>>,
    alone: [Record; 4],
    on_pool: [[Record; 4]; 4],
    paths: [[Path; 4]; 2],
    asleep: [Record; 2],
    side_by_side: Record,
    yardstick: Record,
}

pub fn bench<C: Curve>() -> Box<dyn Bench> {
    let (g1, g2) = (G1::<C>::generator(), G2::<C>::generator());
    let multiples = std::iter::successors(Some((g1, g2 + g2)), |&(p, q)| Some((p + g1, q + g2)));
    let affine = multiples.map(|(p, q)| (p.into(), q.into()));
    Box::new(Records::<C> {
        pairs: affine.take(LIST).collect(),
        ..Records::default()
    })
}

impl<C: Curve> Records<C> {
    fn time_pairings(&self, pools: &[ThreadPool]) {
        let pair @ (p, q) = &self.pairs[LIST - 1];
        let serial: [Pairing<C>; 2] = [sextic::pairing, sextic::beta_weil];
        let pooled: [Pairing<C>; 2] = [parallel::pairing, parallel::beta_weil];
        let plans = [Plan::<C>::pairing, Plan::<C>::beta_weil];
        for kind in 0..2 {
            // A serial call comes first, to warm the caller's core. Other threads fall asleep in it.
            let warm = |call: Pairing<C>| {
                black_box(serial[kind](p, q));
                timed(|| call(p, q))
            };
            // Here every thread of the pool has just been at work.
            let awake = || {
                black_box(rayon::broadcast(|_| serial[kind](p, q)));
                timed(|| pooled[kind](p, q))
            };
            if let Some(pool) = pools.get(1) {
                self.asleep[kind].keep(pool.install(|| warm(pooled[kind])));
            }
            let value = self.alone[kind].keep(warm(serial[kind]));
            for (column, threads) in THREADS.into_iter().enumerate() {
                let record = &self.on_pool[kind][column];
                let same = match pools.get(column) {
                    Some(pool) => record.keep(pool.install(awake)),
                    None => self.paths[kind][column].time(&|| plans[kind](threads), pair),
                };
                assert_eq!(same, value);
            }
        }
    }

    fn time_lists(&self, pools: &[ThreadPool]) {
        let pairs = &self.pairs;
        let product: OnList<C> = |pairs| vec![sextic::multi_pairing(pairs)];
        let lists: [[OnList<C>; 2]; 2] = [
            [product, |pairs| vec![parallel::multi_pairing(pairs)]],
            [sextic::pairing_batch, parallel::pairing_batch],
        ];
        for (kind, [serial, pooled]) in (2..).zip(lists) {
            let values = self.alone[kind].time(|| serial(pairs));
            for (record, pool) in self.on_pool[kind].iter().zip(pools).take(2) {
                assert_eq!(
                    record.keep(pool.install(|| timed(|| pooled(pairs)))),
                    values
                );
            }
        }
        if let Some(pool) = pools.get(1) {
            let both = || rayon::join(|| product(pairs), || product(pairs));
            self.side_by_side.keep(pool.install(|| timed(both)));
        }
    }
}

impl<C: Curve> Bench for Records<C> {
    fn turn(&self, pools: &[ThreadPool]) {
        let mut yardstick = bench_support::peers::yardstick();
        for _ in 0..4 {
            self.time_pairings(pools);
            self.yardstick.time(&mut yardstick);
        }
        self.time_lists(pools);
    }

    fn timings(&self, pools: &[ThreadPool]) -> Timings {
        let latency = |kind: usize, column: usize| Latency {
            seconds: match column {
                0 => self.alone[kind].get(),
                _ if column < pools.len() => self.on_pool[kind][column].get(),
                _ => self.paths[kind][column].seconds(),
            },
            estimated: column >= pools.len(),
        };
        let small_pools = |kind: usize| {
            let [one, two, ..] = &self.on_pool[kind];
            [&self.alone[kind], one, two].map(Record::get)
        };
        Timings {
            name: C::NAME,
            latencies: [0, 1].map(|kind| [0, 1, 2, 3].map(|column| latency(kind, column))),
            small_pools: [0, 1, 2, 3].map(small_pools),
            asleep: self.asleep.each_ref().map(Record::get),
            side_by_side: self.side_by_side.get(),
            yardstick: self.yardstick.get(),
        }
    }
}

/// The most memory that the process has held, in KiB, where the system tells.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse().ok()
}

/// Prints the time of products of 10,000 and 100,000 pairs on the global pool, and how far each
/// raises the peak memory.
pub fn long_products<C: Curve>() {
    let pair = (G1Affine::<C>::generator(), G2Affine::generator());
    let pairs: Vec<_> = std::iter::repeat_n(pair, 100_000).collect();
    // The threads' stacks are touched here first.
    black_box(parallel::multi_pairing(&pairs[..1000]));
    for len in [10_000, 100_000, 10_000] {
        let before = peak_memory();
        let (_, seconds) = timed(|| parallel::multi_pairing(&pairs[..len]));
        print!("{len} pairs on {}: {seconds:.2} s", C::NAME);
        match before.zip(peak_memory()) {
            Some((before, after)) => println!(", {} KiB more", after.saturating_sub(before)),
            None => println!(),
        }
    }
}
