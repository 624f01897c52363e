//! Plans how to split one pairing into independent tasks, and runs them.

use std::any::TypeId;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::vec;
use std::vec::Vec;

use super::cuts::{Shape, balance};
use super::pool;
use super::prices::Prices;
#[cfg(feature = "__internals")]
use crate::field::Field;
use crate::field::backend::{Elements, TimingMode, Values};
use crate::pairing::miller::MillerChain;
use crate::pairing::variants::arguments::Arguments;
use crate::pairing::variants::segment::{Functions, Segment, combine};
use crate::pairing::{Backend, Curve, G1Affine, G2Affine, Gt};
use crate::tower::Fk;

/// One side of the β-Weil pairing, its numerators or its denominators, as a function of a range of factors.
type Side = fn(Range<usize>) -> Functions;
const SIDES: [Side; 2] = [Functions::Denominators, Functions::Numerators];

fn segments(
    shape: &Shape,
    prices: &Prices,
    functions: Functions,
    limit: f64,
) -> Option<Vec<Segment>> {
    let cuts = shape.cut(&prices.costs(&functions), limit)?;
    let segment = |steps| Segment {
        functions: functions.clone(),
        steps,
    };
    Some(cuts.into_iter().map(segment).collect())
}

/// The fewest tasks for one side of the β-Weil pairing that each cost at most `limit`. Dynamic programming tries
/// every way to group neighbouring factors.
fn side_segments(shape: &Shape, prices: &Prices, side: Side, limit: f64) -> Option<Vec<Segment>> {
    // `best[n]` holds the fewest tasks that cover the first n factors.
    let mut best = vec![Vec::new()];
    for end in 1..=prices.degree {
        let with_last_group = |start: usize| {
            let mut tasks = segments(shape, prices, side(start..end), limit)?;
            tasks.extend_from_slice(&best[start]);
            Some(tasks)
        };
        best.push((0..end).filter_map(with_last_group).min_by_key(Vec::len)?);
    }
    best.pop()
}

/// The cost of `functions` as one uncut segment, which is a limit that always suffices.
fn ample(shape: &Shape, prices: &Prices, functions: &Functions) -> f64 {
    shape.cost(&prices.costs(functions), 0..shape.len())
}

/// The tasks of a pairing.
#[derive(Clone, Debug)]
struct Tasks {
    segments: Vec<Segment>,
    /// Whether they are expected to beat the serial call.
    are_faster: bool,
}

impl From<Vec<Segment>> for Tasks {
    fn from(segments: Vec<Segment>) -> Self {
        Self {
            segments,
            are_faster: true,
        }
    }
}

/// Cuts the optimal ate pairing into at most `threads` segments, and judges whether that beats the serial call.
///
/// A thread may wake late and with a cold cache, and each task's result must be converted to words and back. So
/// the segments count as faster only if they save twice the time that waking a thread takes.
fn pairing_segments(shape: &Shape, prices: &Prices, threads: usize) -> Tasks {
    let ample = ample(shape, prices, &Functions::Ate);
    let within = |limit| segments(shape, prices, Functions::Ate, limit);
    let segments = balance(threads, prices.product, ample, &within);
    let costs = &prices.costs(&Functions::Ate);
    let longest = (segments.iter()).fold(0.0, |most, segment| {
        shape.cost(costs, segment.steps.clone()).max(most)
    });
    Tasks {
        segments,
        are_faster: longest + 2.0 * prices.waking < ample,
    }
}

fn beta_weil_segments(shape: &Shape, prices: &Prices, threads: usize) -> Vec<Segment> {
    let [a, b] = SIDES.map(|side| ample(shape, prices, &side(0..prices.degree)));
    let within = |limit| {
        let mut tasks = side_segments(shape, prices, SIDES[0], limit)?;
        tasks.append(&mut side_segments(shape, prices, SIDES[1], limit)?);
        Some(tasks)
    };
    balance(threads, prices.product, a.max(b), &within)
}

/// The key of a cached plan: the curve, the back end, whether the pairing is the β-Weil one, and the number of
/// threads.
type Setting = (TypeId, Backend, bool, usize);

/// The tasks for a setting. Planning takes up to a tenth as long as running them, so the plan is cached.
fn planned(setting: Setting, model: fn(Backend) -> (Shape, Prices)) -> Tasks {
    static PLANS: Mutex<Vec<(Setting, Tasks)>> = Mutex::new(Vec::new());
    let mut plans = PLANS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, tasks)) = plans.iter().find(|plan| plan.0 == setting) {
        return tasks.clone();
    }
    let ((.., beta_weil, threads), (shape, prices)) = (setting, &model(setting.1));
    let tasks = if beta_weil {
        beta_weil_segments(shape, prices, threads).into()
    } else {
        pairing_segments(shape, prices, threads)
    };
    plans.push((setting, tasks.clone()));
    tasks
}

/// The ranges between `cuts`, which may come in any order, repeat, or lie past `len`.
#[cfg(feature = "__internals")]
fn ranges(cuts: &[usize], len: usize) -> Vec<Range<usize>> {
    let ends = (1..len).filter(|end| cuts.contains(end)).chain([len]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
        .collect()
}

#[cfg(feature = "__internals")]
fn grid(groups: &[Functions], steps: &[Range<usize>]) -> Vec<Segment> {
    let mut segments = Vec::new();
    for functions in groups {
        segments.extend(steps.iter().map(|steps| Segment {
            functions: functions.clone(),
            steps: steps.clone(),
        }));
    }
    segments
}

#[cfg(feature = "__internals")]
fn both_sides(factors: &[Range<usize>]) -> Vec<Functions> {
    let side = |side: Side| factors.iter().cloned().map(side);
    SIDES.into_iter().flat_map(side).collect()
}

/// A division of one pairing into tasks. It is visible to the crate's tests and to its `scaling` benchmark, and is
/// not part of the stable interface.
#[derive(Clone, Debug)]
pub struct Plan<C>(Tasks, PhantomData<C>);

/// The result of one task of a [`Plan`]: a factor of the pairing, after the easy part.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share<C: Curve>(Fk<C>);

impl<C: Curve> Plan<C> {
    fn shape() -> Shape {
        Shape::of(MillerChain::optimal::<C>())
    }

    fn balanced(beta_weil: bool, threads: usize) -> Self {
        let setting = (TypeId::of::<C>(), Backend::of::<C>(), beta_weil, threads);
        let model = |backend| (Self::shape(), Prices::of::<C>(backend));
        Self(planned(setting, model), PhantomData)
    }

    /// The optimal ate pairing, in at most `threads` tasks.
    pub fn pairing(threads: usize) -> Self {
        Self::balanced(false, threads)
    }

    /// The β-Weil pairing, in at most `threads` tasks but at least one for each side.
    pub fn beta_weil(threads: usize) -> Self {
        Self::balanced(true, threads)
    }

    /// The optimal ate pairing, cut before each of these steps.
    #[cfg(feature = "__internals")]
    pub fn pairing_cut_at(steps: &[usize]) -> Self {
        let steps = ranges(steps, Self::steps());
        Self(grid(&[Functions::Ate], &steps).into(), PhantomData)
    }

    /// The β-Weil pairing, cut before each of these factors and steps.
    #[cfg(feature = "__internals")]
    pub fn beta_weil_cut_at(factors: &[usize], steps: &[usize]) -> Self {
        let groups = both_sides(&ranges(factors, C::Fq::EXTENSION_DEGREE));
        Self(
            grid(&groups, &ranges(steps, Self::steps())).into(),
            PhantomData,
        )
    }

    /// The number of steps in a Miller loop.
    #[cfg(feature = "__internals")]
    pub fn steps() -> usize {
        Self::shape().len()
    }

    /// Whether the tasks are expected to beat the serial call.
    pub fn is_faster(&self) -> bool {
        self.0.are_faster
    }

    /// The number of tasks.
    pub fn tasks(&self) -> usize {
        self.0.segments.len()
    }

    /// Runs one task.
    pub fn task(&self, index: usize, p: &G1Affine<C>, q: &G2Affine<C>) -> Share<C> {
        Share(self.0.segments[index].share(&Arguments::new(p, q)))
    }

    /// Combines the results of all the tasks, in any order, into the pairing.
    pub fn finish(&self, shares: &[Share<C>], p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
        let hard = self.0.segments[0].functions == Functions::Ate;
        let shares = &mut shares.iter().map(|share| &share.0);
        Arguments::new(p, q).value(&combine::<C>(shares, hard))
    }

    /// Computes the pairing: runs the tasks on the current pool, and combines their results.
    pub fn run(&self, p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
        let _mode = TimingMode::enter();
        let mut shares = pool::map(self.tasks(), |index| self.task(index, p, q));
        let value = self.finish(&shares, p, q);
        shares.iter_mut().for_each(|share| share.0.raw_mut().wipe());
        value
    }
}
