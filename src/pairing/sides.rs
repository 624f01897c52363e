//! Miller functions with the running point on either side: on the twist, or on the curve.

use core::cell::RefCell;
use core::marker::PhantomData;

use subtle::{Choice, ConditionallySelectable};

use super::miller::{Loop, Source, Step, miller};
use super::schedule::{Pair, Schedule};
use super::walk::{Addends, Walk};
use super::{Curve, G1Affine, G2Affine, Gt};
use crate::curves::{Affine, Model, OnCurve, SexticTwist, element};
use crate::field::Field;
use crate::field::carrier::{Carrier, Register, Ring, Vector, lane_pass, words};
use crate::tower::{Fk, Frobenius, Line, LineShape, Sextic, Spread, Target};

/// The most Miller functions that share an accumulator: e, on BLS48 curves.
pub const MOST: usize = 8;

/// Steps of a loop. The indirection leaves one copy of the driver for each shape of line.
pub type Steps<'a> = &'a mut dyn Iterator<Item = Step>;

/// The arguments of a pairing, with the generator in place of an identity.
#[derive(Clone, Copy)]
pub struct Arguments<C: Curve> {
    pub p: G1Affine<C>,
    pub q: G2Affine<C>,
    trivial: Choice,
}

fn finite<M: Model>(point: &Affine<M>) -> Affine<M> {
    let (generator, trivial) = (Affine::<M>::generator(), point.is_identity());
    Affine {
        x: M::Field::conditional_select(&point.x, &generator.x, trivial),
        y: M::Field::conditional_select(&point.y, &generator.y, trivial),
    }
}

impl<C: Curve> Arguments<C> {
    #[inline(never)]
    pub fn new(p: &G1Affine<C>, q: &G2Affine<C>) -> Self {
        Self {
            p: finite(p),
            q: finite(q),
            trivial: p.is_identity() | q.is_identity(),
        }
    }

    /// The pairing of the original points, from that of these.
    #[inline(never)]
    pub fn value(&self, value: &Fk<C>) -> Gt<C> {
        Gt(Fk::<C>::conditional_select(
            value,
            &Fk::<C>::ONE,
            self.trivial,
        ))
    }
}

/// \[q\]P = (ωx, −y).
pub fn times_q<C: Curve>(p: &G1Affine<C>) -> G1Affine<C> {
    Affine {
        x: p.x * element(C::CONSTANTS.omega, 0),
        y: -p.y,
    }
}

/// What both sides ask of a schedule that holds one element.
pub trait Sides<C: Curve>: Schedule<C> {
    /// The carrier, each lane of which holds a walk on the curve.
    type Base: Carrier<Cpu = Self::Cpu>;

    /// Takes steps whose lines are not wanted.
    fn skip(walk: &mut Self::Walk, steps: Steps);
    /// Lays out three factors as the terms of a line lie.
    fn terms(cpu: Self::Cpu, terms: &Line<C::Fq>) -> Self::Line;
    /// The termwise product with the line in one lane.
    fn scaled(terms: &Self::Line, lines: &Line<Self::Base>, lane: usize) -> Self::Line;
    /// Applies a Frobenius map of Fq to each term, and multiplies termwise.
    fn image(line: &Self::Line, map: Frobenius, factors: &Self::Line) -> Self::Line;
}

impl<C: Curve<FqOver<F::Base> = F>, F: Ring> Sides<C> for Sextic<F, C::Xi> {
    type Base = F::Base;

    fn skip(walk: &mut Self::Walk, steps: Steps) {
        for step in steps {
            walk.line(step);
        }
    }

    fn terms(cpu: F::Cpu, [y, x, c]: &Line<C::Fq>) -> Line<F> {
        let term = |term| F::constant(cpu, words(term));
        [term(y), term(x), term(c)]
    }

    fn scaled(terms: &Line<F>, line: &Line<F::Base>, _: usize) -> Line<F> {
        const { assert!(F::Base::LANES == 1) };
        let term = |i: usize| terms[i].scale(&line[i]);
        [term(0), term(1), term(2)]
    }

    fn image(line: &Line<F>, map: Frobenius, factors: &Line<F>) -> Line<F> {
        let term = |i: usize| line[i].frobenius(map.power, map.below).product(&factors[i]);
        [term(0), term(1), term(2)]
    }
}

impl<C: Curve<FqOver<F::Base> = F>, F: Ring> Sides<C> for Spread<F, C::Xi> {
    type Base = F::Base;

    fn skip(walk: &mut Self::Walk, steps: Steps) {
        walk.skip(steps);
    }

    fn terms(cpu: F::Cpu, [y, x, c]: &Line<C::Fq>) -> F {
        F::pack(cpu, [words(c), words(x), words(y), words(y)])
    }

    fn scaled(terms: &F, [y, x, c]: &Line<F::Base>, lane: usize) -> F {
        terms.scale(&lane_pass!(|y, x, c| {
            let (y, x, c) = (y.lanes()[lane], x.lanes()[lane], c.lanes()[lane]);
            [Register::gather([c, x, y, y])]
        }))
    }

    fn image(line: &F, map: Frobenius, factors: &F) -> F {
        line.frobenius(map.power, map.below).product(factors)
    }
}

/// Gives the line of the function with this index. At each step the functions are asked in order.
type Supply<'a, T> = &'a mut dyn FnMut(usize, Step) -> <T as Target>::Line;

struct Supplied<'a, 'b, T: Target, L>(&'a RefCell<Supply<'b, T>>, usize, PhantomData<L>);

impl<T: Target, L: LineShape> Source<T> for Supplied<'_, '_, T, L> {
    type Shape = L;

    #[inline(always)]
    fn line(&mut self, step: Step) -> T::Line {
        self.0.borrow_mut()(self.1, step)
    }
}

/// Runs the driver on `count` functions whose lines have the shape `L`.
#[inline(never)]
fn accumulate<T: Target, L: LineShape>(
    cpu: T::Cpu,
    steps: Steps,
    count: usize,
    supply: Supply<T>,
) -> T {
    let supply = RefCell::new(supply);
    let mut sources = [const { None }; MOST];
    for (index, source) in sources[..count].iter_mut().enumerate() {
        *source = Some(Supplied::<T, L>(&supply, index, PhantomData));
    }
    miller(cpu, steps, &mut sources[..count])
}

/// ∏ g_Q(at\[d\])^(p^d), with the lines of `steps` but for the first `skipped`.
///
/// The lines are computed once, at the first point. The Frobenius map of a line multiplies each
/// term by a constant, and the ratio that moves it to another point joins that constant.
#[inline(never)]
pub fn on_twist<C: Curve, S: Sides<C>>(
    cpu: S::Cpu,
    function: Loop,
    skipped: usize,
    steps: Steps,
    q: &G2Affine<C>,
    at: &[G1Affine<C>],
) -> S {
    let mut factors = [const { None }; MOST];
    if let [first, _, ..] = at {
        let inverse = (first.x * first.y).inverse();
        for (power, point) in at.iter().enumerate().skip(1) {
            let gamma = |j| element::<C::Fq>(Frobenius::new::<C>(power).gamma(j), 0);
            let [y, x, c] = if <C::Twist as SexticTwist>::TwistLine::LOW {
                [C::Fq::ONE, gamma(1), gamma(3)]
            } else {
                [gamma(3), gamma(2), C::Fq::ONE]
            };
            let y = y.scale(&(point.y * first.x * inverse));
            let x = x.scale(&(point.x * first.y * inverse));
            factors[power] = Some(S::terms(cpu, &[y, x, c]));
        }
    }
    let walk = &mut S::walk(cpu, [&Pair::new(&at[0], q, function); 4], function);
    if skipped > 0 {
        S::skip(walk, &mut (&mut *steps).take(skipped));
    }
    let mut latest = None;
    let supply = &mut |power: usize, step| match (&latest, &factors[power]) {
        (Some(line), Some(factors)) => S::image(line, Frobenius::new::<C>(power), factors),
        _ if at.len() == 1 => walk.line(step),
        _ => *latest.insert(walk.line(step)),
    };
    accumulate::<S, <C::Twist as SexticTwist>::TwistLine>(cpu, steps, at.len(), supply)
}

/// ∏ g_{points\[i\]}(at\[i\]), with the lines of `steps` but for the first `skipped`. The addend of
/// a step with the power j is `points[i + j]`.
///
/// The walks go side by side in the lanes, and their lines into one accumulator.
#[inline(never)]
pub fn on_curve<C: Curve, S: Sides<C>>(
    cpu: S::Cpu,
    function: Loop,
    skipped: usize,
    steps: Steps,
    points: &[G1Affine<C>],
    at: &[G2Affine<C>],
) -> S {
    let lanes = <S::Base as Carrier>::LANES;
    // Spare lanes and unused addends repeat the last point.
    let addends = |i: usize| {
        let point = |j: usize| points[(i + j).min(points.len() - 1)];
        Addends::<OnCurve<C>>([0, 1, 2].map(|j| [point(j).x, point(j).y]))
    };
    let (mut walks, mut terms) = ([const { None }; MOST], [const { None }; MOST]);
    for (i, q) in at.iter().enumerate() {
        terms[i] = Some(S::terms(cpu, &[q.y, q.x, C::Fq::ONE]));
        if i % lanes == 0 {
            let group = [i, i + 1, i + 2, i + 3].map(addends);
            let walk = Walk::<_, S::Base>::new(cpu, group.each_ref(), 2, function.is_negative());
            walks[i / lanes] = Some(walk);
        }
    }
    for step in (&mut *steps).take(skipped) {
        for walk in walks.iter_mut().flatten() {
            walk.step(step);
        }
    }
    let mut latest = None;
    let supply = &mut |i: usize, step| {
        if let (0, Some(walk)) = (i % lanes, &mut walks[i / lanes]) {
            latest = Some(walk.step(step));
        }
        let both = terms[i].as_ref().zip(latest.as_ref());
        let (terms, lines) = both.expect("each function has a walk");
        S::scaled(terms, lines, i % lanes)
    };
    accumulate::<S, <C::Twist as SexticTwist>::CurveLine>(cpu, steps, at.len(), supply)
}
