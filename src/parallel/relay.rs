//! The optimal ate pairing on two threads, with no step of the point taken twice.
//!
//! The caller walks the point and hands the first lines to the other thread, which absorbs them.
//! When the two have equally much left to do, the caller keeps the remaining lines for itself. It
//! judges that from the other's progress, so a thread that wakes late gets less.
//!
//! The walker is task 0 and never waits, as every line has a slot of its own. The other waits only
//! for the walker, which is already running. So no state of the pool can deadlock them.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::vec::Vec;

use super::model::{Costs, Shape};
use super::pool::{self, linger};
use super::prices::Prices;
use crate::curves::SexticTwist;
use crate::engine::backend::lanes;
use crate::engine::miller::{Source, Step};
use crate::engine::schedule::{Single, Within, optimal_loop};
use crate::engine::segment::{Functions, combine, lift};
use crate::engine::sides::{Arguments, Sides, accumulate, twist_walk};
use crate::field::carrier::Portable;
use crate::tower::Fk;
use crate::{Curve, G1Affine, G2Affine, Gt};

/// Decides how many lines are handed over.
struct Pace {
    shape: Shape,
    costs: Costs,
    /// The cost of a step whose line is given.
    absorb: [f64; 2],
    /// How many lines the other thread has taken. It is only a hint.
    taken: AtomicUsize,
}

impl Pace {
    fn new(shape: Shape, prices: &Prices) -> Self {
        let costs = prices.costs(&Functions::Ate);
        Self {
            shape,
            costs,
            absorb: [0, 1].map(|kind| costs.step[kind] - prices.walk[kind]),
            taken: AtomicUsize::new(0),
        }
    }

    /// Whether the other thread would still finish first, if the line of `step` were its last.
    fn hands_over(&self, step: usize) -> bool {
        let Self { shape, costs, .. } = self;
        let backlog = shape.price(self.taken.load(Relaxed)..step + 1, self.absorb);
        let squarings = shape.price(step + 1..shape.len(), [costs.square, 0.0]);
        backlog + squarings + costs.decompression < shape.price(step..shape.len(), costs.step)
    }
}

/// Fills slots in order, and marks the end when it is dropped, even by a panic.
struct Sender<'a, L>(&'a [OnceLock<Option<L>>]);

impl<L> Sender<'_, L> {
    fn send(&mut self, line: Option<L>) {
        if let Some(slot) = self.0.split_off_first() {
            slot.get_or_init(|| line);
        }
    }
}

impl<L> Drop for Sender<'_, L> {
    fn drop(&mut self) {
        self.send(None);
    }
}

/// The shares of the walker and of the other thread.
#[inline(never)]
fn shares<C: Curve, S: Sides<C>>(cpu: S::Cpu, arguments: &Arguments<C>) -> [OnceLock<Fk<C>>; 2] {
    let function = optimal_loop::<C>();
    let absorb = accumulate::<S, <C::Twist as SexticTwist>::TwistLine>;
    let pace = Pace::new(Shape::of(function), &Prices::of::<C>());
    let mut slots = Vec::new();
    slots.resize_with(pace.shape.len(), OnceLock::<Option<S::Line>>::new);

    let walker = || {
        let mut sender = Sender(&slots);
        let walk = &mut twist_walk::<C, S>(cpu, function, &arguments.p, &arguments.q);
        let (mut steps, mut sent) = (function.steps(), 0);
        while sent < slots.len()
            && pace.hands_over(sent)
            && let Some(step) = steps.next()
        {
            sender.send(Some(walk.line(step)));
            sent += 1;
        }
        drop(sender);
        let f = absorb(cpu, &mut steps, 1, &mut |_, step| walk.line(step));
        (f, slots.len())
    };
    let other = || {
        let (line, mut taken) = (Cell::new(None), 0);
        let arrives = |_: &Step| {
            let slot = &slots[taken];
            linger(&|| slot.get().is_some());
            line.set(slot.wait().as_ref());
            taken += usize::from(line.get().is_some());
            pace.taken.store(taken, Relaxed);
            line.get().is_some()
        };
        let supply = &mut |_, _| *line.get().expect("a step is taken once its line is there");
        let f = absorb(cpu, &mut function.steps().take_while(arrives), 1, supply);
        (f, taken)
    };

    let shares = [const { OnceLock::new() }; 2];
    pool::run(2, &|index| {
        let (f, end) = if index == 0 { walker() } else { other() };
        let share = lift::<C, S>(&f, end);
        shares[index].get_or_init(|| share);
    });
    shares
}

pub fn pairing<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    let arguments = &Arguments::new(p, q);
    let shares = match lanes::<C>() {
        Some(cpu) => shares::<C, Within<C, C::Lanes>>(cpu, arguments),
        None => shares::<C, Single<C>>(Portable, arguments),
    };
    arguments.value(&combine::<C>(&mut shares.iter().map(OnceLock::wait), true))
}
