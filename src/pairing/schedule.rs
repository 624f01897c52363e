//! The ways to run a Miller loop of the optimal ate pairing: a pair in each lane of a carrier,
//! which may be the scalar one, or a single pair spread over four lanes.

use subtle::ConditionallySelectable;

use super::families::PairingFamily;
use super::miller::{Loop, Source, Step};
use super::spread_walk::SpreadWalk;
use super::walk::{Addends, Walk};
use super::{Curve, G1Affine, G2Affine};
use crate::curves::{OnTwist, SexticTwist, psi};
use crate::field::Field;
use crate::field::carrier::{Carrier, Each, Ring, Vector, words};
use crate::tower::{Line, Sextic, Spread, Target, Tower};

/// One pair in each lane of `K`.
pub type Across<C, K> = Sextic<<C as Tower>::FqOver<K>, <C as Tower>::Xi>;
/// One pair, on the scalar carrier.
pub type Single<C> = Across<C, <C as Tower>::Fp>;
/// One pair, over the four lanes of `K`.
pub type Within<C, K> = Spread<<C as Tower>::FqOver<K>, <C as Tower>::Xi>;

/// The loop of the optimal ate pairing.
pub fn optimal_loop<C: Curve>() -> Loop<'static> {
    Loop {
        digits: C::CONSTANTS.miller_digits,
        closing: C::Family::CLOSING,
    }
}

/// Where to evaluate lines, given whether the pair holds an identity. At (0, 1) every line lies in
/// Fq[w³] and is not zero, so the final exponentiation turns it into 1.
pub fn evaluation_point<F: Field>(point: [F; 2], trivial: subtle::Choice) -> [F; 2] {
    [
        F::conditional_select(&point[0], &F::ZERO, trivial),
        F::conditional_select(&point[1], &F::ONE, trivial),
    ]
}

/// The coordinates of Q, or those of the generator in place of the identity.
pub fn finite<C: Curve>(q: &G2Affine<C>) -> [C::Fq; 2] {
    let q = G2Affine::<C>::conditional_select(q, &G2Affine::generator(), q.is_identity());
    [q.x, q.y]
}

/// The addends of [`finite`].
pub fn addends<C: Curve>(q: &G2Affine<C>, highest_power: usize) -> Addends<OnTwist<C>> {
    Addends::new(finite(q), highest_power, psi::<C>)
}

/// The arguments of one Miller function, with no identity left in them.
#[derive(Clone, Copy)]
pub struct Pair<C: Curve> {
    p: [C::Fp; 2],
    q: Addends<OnTwist<C>>,
}

impl<C: Curve> Pair<C> {
    pub fn new(p: &G1Affine<C>, q: &G2Affine<C>, function: Loop) -> Self {
        Self {
            p: evaluation_point([p.x, p.y], p.is_identity() | q.is_identity()),
            q: addends(q, function.highest_power()),
        }
    }
}

/// A [`Target`] along with the ways to make its lines. Arguments come in fours, of which the first
/// [`Target::ELEMENTS`] count.
pub trait Schedule<C: Curve>: Target {
    type Walk: Source<Self>;
    /// Points of G1, ready for [`evaluate`](Self::evaluate).
    type Points;

    fn walk(cpu: Self::Cpu, pairs: [&Pair<C>; 4], function: Loop) -> Self::Walk;
    fn points(cpu: Self::Cpu, points: [&[C::Fp; 2]; 4]) -> Self::Points;
    /// The values of stored lines.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    fn evaluate(cpu: Self::Cpu, lines: [&Line<C::Fq>; 4], at: &Self::Points) -> Self::Line;
}

/// A walk on the twist, and the points at which its lines are evaluated.
pub struct Evaluated<C: Curve, K: Carrier>(Walk<OnTwist<C>, K>, [K; 2]);

#[inline(always)]
pub fn at_point<F: Ring>([y, x, c]: &Line<F>, point: &[F::Base; 2]) -> Line<F> {
    [y.scale(&point[1]), x.scale(&point[0]), *c]
}

impl<C: Curve, K: Carrier> Source<Across<C, K>> for Evaluated<C, K> {
    type Shape = <C::Twist as SexticTwist>::TwistLine;

    #[inline(always)]
    fn line(&mut self, step: Step) -> Line<C::FqOver<K>> {
        at_point(&self.0.step(step), &self.1)
    }
}

impl<C: Curve<FqOver<F::Base> = F>, F: Ring> Schedule<C> for Sextic<F, C::Xi> {
    type Walk = Evaluated<C, F::Base>;
    type Points = [F::Base; 2];

    fn walk(cpu: F::Cpu, pairs: [&Pair<C>; 4], function: Loop) -> Self::Walk {
        let walk = Walk::new(
            cpu,
            pairs.each(|pair| &pair.q),
            function.highest_power(),
            function.is_negative(),
        );
        Evaluated(
            walk,
            <Self as Schedule<C>>::points(cpu, pairs.each(|pair| &pair.p)),
        )
    }

    fn points(cpu: F::Cpu, points: [&[C::Fp; 2]; 4]) -> Self::Points {
        [0, 1].each(|i| F::Base::pack(cpu, points.each(|point| words(&point[i]))))
    }

    fn evaluate(cpu: F::Cpu, lines: [&Line<C::Fq>; 4], at: &Self::Points) -> Line<F> {
        at_point(
            &[0, 1, 2].each(|i| F::pack_scaled(cpu, lines.each(|line| words(&line[i])))),
            at,
        )
    }
}

impl<C: Curve, K: Carrier> Source<Within<C, K>> for SpreadWalk<C, K> {
    type Shape = <C::Twist as SexticTwist>::TwistLine;

    #[inline(always)]
    fn line(&mut self, step: Step) -> C::FqOver<K> {
        self.step(step)
    }
}

impl<C: Curve<FqOver<F::Base> = F>, F: Ring> Schedule<C> for Spread<F, C::Xi> {
    type Walk = SpreadWalk<C, F::Base>;
    /// (1, x, y, ·).
    type Points = F::Base;

    fn walk(cpu: F::Cpu, [pair, ..]: [&Pair<C>; 4], function: Loop) -> Self::Walk {
        SpreadWalk::new(
            cpu,
            &pair.q,
            &pair.p,
            function.highest_power(),
            function.is_negative(),
        )
    }

    fn points(cpu: F::Cpu, [[x, y], ..]: [&[C::Fp; 2]; 4]) -> F::Base {
        F::Base::pack(cpu, [&C::Fp::ONE, x, y, y].each(words))
    }

    fn evaluate(cpu: F::Cpu, [[y, x, c], ..]: [&Line<C::Fq>; 4], at: &F::Base) -> F {
        F::pack_scaled(cpu, [c, x, y, y].each(words)).scale(at)
    }
}
