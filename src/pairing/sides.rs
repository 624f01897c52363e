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
use crate::field::carrier::{Portable, Ring, Vector, words};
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
pub trait Sides<C: Curve>: Schedule<C, Line: Send + Sync> {
    /// Takes steps whose lines are not wanted.
    fn skip(walk: &mut Self::Walk, steps: Steps);
    /// Lays out three factors as the terms of a line lie.
    fn terms(cpu: Self::Cpu, terms: &Line<C::Fq>) -> Self::Line;
    /// The termwise product, up to a factor in Fp.
    fn scaled(terms: &Self::Line, line: &Line<C::Fp>) -> Self::Line;
    /// Applies a Frobenius map of Fq to each term, and multiplies termwise.
    fn image(line: &Self::Line, map: Frobenius, factors: &Self::Line) -> Self::Line;
}

impl<C: Curve<FqOver<F::Base> = F>, F: Ring> Sides<C> for Sextic<F, C::Xi> {
    fn skip(walk: &mut Self::Walk, steps: Steps) {
        for step in steps {
            walk.line(step);
        }
    }

    fn terms(cpu: F::Cpu, [y, x, c]: &Line<C::Fq>) -> Line<F> {
        let term = |term| F::constant(cpu, words(term));
        [term(y), term(x), term(c)]
    }

    fn scaled(terms: &Line<F>, line: &Line<C::Fp>) -> Line<F> {
        let term = |i: usize| terms[i].scale(&F::Base::constant(terms[i].cpu(), words(&line[i])));
        [term(0), term(1), term(2)]
    }

    fn image(line: &Line<F>, map: Frobenius, factors: &Line<F>) -> Line<F> {
        let term = |i: usize| line[i].frobenius(map.power, map.below).product(&factors[i]);
        [term(0), term(1), term(2)]
    }
}

impl<C: Curve<FqOver<F::Base> = F>, F: Ring> Sides<C> for Spread<F, C::Xi> {
    fn skip(walk: &mut Self::Walk, steps: Steps) {
        walk.skip(steps);
    }

    fn terms(cpu: F::Cpu, [y, x, c]: &Line<C::Fq>) -> F {
        F::pack(cpu, [words(c), words(x), words(y), words(y)])
    }

    fn scaled(terms: &F, [y, x, c]: &Line<C::Fp>) -> F {
        let lanes = [words(c), words(x), words(y), words(y)];
        terms.scale(&F::Base::pack_scaled(terms.cpu(), lanes))
    }

    fn image(line: &F, map: Frobenius, factors: &F) -> F {
        line.frobenius(map.power, map.below).product(factors)
    }
}

/// Gives the line of the function with this index. At each step the functions are asked in order.
pub type Supply<'a, T> = &'a mut dyn FnMut(usize, Step) -> <T as Target>::Line;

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
pub fn accumulate<T: Target, L: LineShape>(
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

/// The walk of Q, whose lines are evaluated at P.
#[inline(never)]
pub fn twist_walk<C: Curve, S: Sides<C>>(
    cpu: S::Cpu,
    function: Loop,
    p: &G1Affine<C>,
    q: &G2Affine<C>,
) -> S::Walk {
    S::walk(cpu, [&Pair::new(p, q, function); 4], function)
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
    let walk = &mut twist_walk::<C, S>(cpu, function, &at[0], q);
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
/// The walks stay on scalars: they are over Fp, and cost little beside the products with lines.
#[inline(never)]
pub fn on_curve<C: Curve, S: Sides<C>>(
    cpu: S::Cpu,
    function: Loop,
    skipped: usize,
    steps: Steps,
    points: &[G1Affine<C>],
    at: &[G2Affine<C>],
) -> S {
    let mut walks = [const { None }; MOST];
    for (i, q) in at.iter().enumerate() {
        let mut addends = Addends::<OnCurve<C>>([[points[i].x, points[i].y]; 3]);
        for (addend, point) in addends.0.iter_mut().zip(&points[i..]) {
            *addend = [point.x, point.y];
        }
        let walk = Walk::<_, C::Fp>::new(Portable, [&addends; 4], 2, function.is_negative());
        walks[i] = Some((walk, S::terms(cpu, &[q.y, q.x, C::Fq::ONE])));
    }
    for step in (&mut *steps).take(skipped) {
        for (walk, _) in walks.iter_mut().flatten() {
            walk.step(step);
        }
    }
    let supply = &mut |i: usize, step| {
        let (walk, terms) = walks[i].as_mut().expect("each function has a walk");
        S::scaled(terms, &walk.step(step))
    };
    accumulate::<S, <C::Twist as SexticTwist>::CurveLine>(cpu, steps, at.len(), supply)
}
