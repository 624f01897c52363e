//! The running point T of a Miller loop, in homogeneous coordinates, and its lines.
//!
//! The formulas follow Aranha et al., ePrint 2010/526, §4. A line is three coefficients (y, x, c), and
//! its value at a point P is y·y_P − x·x_P + c, with each term at its power of w.

use super::{MillerChain, Step};
use crate::curves::point::formulas::{ThreeU, doubled, doubling_terms, finish_doubling};
use crate::curves::{CurveParams, Model, OnTwist};
use crate::field::backend::{
    BaseRing, Carrier, Ring, Value, ValueLayout, Values, in_place, linear, map_array, round,
};

/// What is to be done with the coefficients of a line.
pub type WithLine<'a, F> = &'a mut dyn FnMut([&F; 3]);

/// The coordinates of `M` over `K`, as a round sees them.
type InRound<M, K> = <<M as Model>::Over<K> as ValueLayout>::InRound;

/// (x, y), or (x, −y).
pub fn negate_if<F: Value>(point: &[F; 2], negative: bool) -> [F; 2] {
    point.negate_where(|i| negative && i >= F::DEGREE)
}

/// A running point on `M`, over the carrier `K`.
pub struct Walk<M: Model, K: Carrier>([M::Over<K>; 3]);

impl<M: Model, K: Carrier> Walk<M, K> {
    /// Starts at R, or at −R, as the chain says.
    pub fn new(point: &[M::Over<K>; 2], chain: MillerChain) -> Self {
        let [x, y] = negate_if(point, chain.is_negative());
        Self([x, y, M::Over::one(x.cpu())])
    }

    /// Takes a step, in which `addend` stands for \[p^power\]R.
    #[inline(always)]
    pub fn step(&mut self, step: Step, addend: &[M::Over<K>; 2], line: WithLine<M::Over<K>>) {
        match step {
            Step::Double => self.double(line),
            Step::Add { negative, .. } => self.add(&negate_if(addend, negative), line),
        }
    }

    /// The same step, but `line` gets the terms of the line's value at P, which is given as (−x_P, y_P).
    #[inline(always)]
    pub fn step_at(
        &mut self,
        step: Step,
        addend: &[M::Over<K>; 2],
        at: &[K; 2],
        line: WithLine<M::Over<K>>,
    ) {
        let evaluated = &mut |[y, x, c]: [&M::Over<K>; 3]| {
            let [y, x] = &evaluate([y, x], at);
            line([y, x, c]);
        };
        match step {
            Step::Add { negative, .. } => self.add(&negate_if(addend, negative), evaluated),
            Step::Double => {
                if const { Self::EVALUATES_APART } {
                    self.double(evaluated)
                } else {
                    self.double_at(at, line)
                }
            }
        }
    }

    /// Whether a round of five results would leave part of a group idle, on a carrier that reduces four
    /// elements at once.
    const TAKES_FOURS: bool = K::InRound::ACCUMULATES && !M::Over::<K>::DEGREE.is_multiple_of(4);
    /// Whether a tangent is evaluated in a round of its own. Only on residues do fewer rounds save time.
    const EVALUATES_APART: bool = Self::TAKES_FOURS || !K::InRound::CHEAP_PRODUCTS;

    /// The first round of a doubling: the [`doubling_terms`] A, B, D and H, and J = 3u·X². The tangent is
    /// (H, J, D).
    #[inline(always)]
    fn tangent_terms(&self) -> [M::Over<K>; 5] {
        let [x, y, z] = &self.0;
        round!(place, |x, y, z| {
            let xx = &x.square_wide();
            let [a, b, d, h] = doubling_terms::<M, _>(place, [x, y, z], Some(xx));
            [
                a,
                b,
                d,
                h,
                InRound::<M, K>::reduce(&mut linear!(|xx| [xx.times::<ThreeU<M>>()])),
            ]
        })
    }

    /// 8 reductions.
    #[inline(never)]
    fn double(&mut self, line: WithLine<M::Over<K>>) {
        if const { !Self::TAKES_FOURS } {
            let [a, b, d, h, j] = &self.tangent_terms();
            self.0 = finish_doubling([a, b, d, h]);
            return line([h, j, d]);
        }
        let [x, y, z] = &self.0;
        let [a, b, d, h]: &[M::Over<K>; 4] = &round!(place, |x, y, z| doubling_terms::<M, _>(
            place,
            [x, y, z],
            None
        ));
        let results: &[M::Over<K>; 4] = &round!(|a, b, d, h, x| {
            let ([x, y, z], xx) = (doubled([a, b, d, h]), &x.square_wide());
            [
                x,
                y,
                z,
                InRound::<M, K>::reduce(&mut linear!(|xx| [xx.times::<ThreeU<M>>()])),
            ]
        });
        let [point @ .., j] = results;
        self.0 = *point;
        line([h, j, d]);
    }

    /// A doubling whose second round also evaluates the tangent.
    #[inline(never)]
    fn double_at(&mut self, [minus_x_p, y_p]: &[K; 2], line: WithLine<M::Over<K>>) {
        let [a, b, d, h, j] = &self.tangent_terms();
        let [point @ .., y, x]: &[M::Over<K>; 5] = &round!(|a, b, d, h, j, minus_x_p, y_p| {
            let [x, y, z] = doubled([a, b, d, h]);
            [x, y, z, h.scale_reduced(y_p), j.scale_reduced(minus_x_p)]
        });
        self.0 = *point;
        line([y, x, d]);
    }

    /// 11 reductions. With λ = X − Z·x_Q and θ = Y − Z·y_Q the chord is (λ, θ, θ·x_Q − λ·y_Q). With
    /// E = λ³, F = Zθ² and G = Xλ², the sum is (λ(E + F − 2G) : θ(3G − E − F) − EY : ZE).
    #[inline(never)]
    fn add(&mut self, [qx, qy]: &[M::Over<K>; 2], line: WithLine<M::Over<K>>) {
        let [x, y, z] = &self.0;
        let [lambda, theta]: &[M::Over<K>; 2] = &round!(place, |x, y, z, qx, qy| {
            let (x0, x1, y0, y1) = (
                &x.widen(place),
                &z.mul_wide(qx),
                &y.widen(place),
                &z.mul_wide(qy),
            );
            let [lambda, theta]: &mut [_; 2] = &mut linear!(|x0, x1, y0, y1| [x0 - x1, y0 - y1]);
            [
                InRound::<M, K>::reduce(lambda),
                InRound::<M, K>::reduce(theta),
            ]
        });
        let [lambda2, theta2]: &[M::Over<K>; 2] =
            &round!(|lambda, theta| [lambda.square_reduced(), theta.square_reduced()]);
        let [e, f, g, c]: &[M::Over<K>; 4] =
            &round!(|x, z, lambda, theta, lambda2, theta2, qx, qy| {
                let (c0, c1) = (&theta.mul_wide(qx), &lambda.mul_wide(qy));
                let c = &mut linear!(|c0, c1| [c0 - c1]);
                [
                    lambda.mul_reduced(lambda2),
                    z.mul_reduced(theta2),
                    x.mul_reduced(lambda2),
                    InRound::<M, K>::reduce(c),
                ]
            });
        self.0 = round!(|y, z, lambda, theta, e, f, g| {
            let [h, rest]: &[_; 2] = &linear!(|e, f, g| [e + f - g - g, g + g + g - e - f]);
            let (y0, y1) = (&theta.mul_wide(rest), &e.mul_wide(y));
            let y = &mut linear!(|y0, y1| [y0 - y1]);
            [
                lambda.mul_reduced(h),
                InRound::<M, K>::reduce(y),
                z.mul_reduced(e),
            ]
        });
        line([lambda, theta, c]);
    }
}

/// The multiples \[p^i\]Q that a chain adds to a point of the twist. It asks for i in rising order.
#[derive(Clone, Copy)]
pub struct Addends<F> {
    point: [F; 2],
    power: usize,
}

impl<F: Copy> Addends<F> {
    pub fn new(q: [F; 2]) -> Self {
        Self { point: q, power: 0 }
    }

    /// The addend of a step, before its sign. `psi` maps one coordinate by ψ.
    #[inline(always)]
    pub fn of(&mut self, step: Step, psi: fn(&F, usize) -> F) -> &[F; 2] {
        while self.power < step.power() {
            self.point = map_array([0, 1], |i| psi(&self.point[i], i));
            self.power += 1;
        }
        &self.point
    }
}

/// A walk from a point of the twist, with its addends.
pub struct TwistWalk<C: CurveParams, K: Carrier> {
    walk: Walk<OnTwist<C>, K>,
    addends: Addends<C::FqOver<K>>,
}

impl<C: CurveParams, K: Carrier<Native = C::Fp>> TwistWalk<C, K> {
    /// From the coordinates of Q.
    #[inline(never)]
    pub fn new(cpu: K::Cpu, q: &[C::Fq; 2], chain: MillerChain) -> Self {
        let q = Values::enter(cpu, q);
        Self {
            walk: Walk::new(&q, chain),
            addends: Addends::new(q),
        }
    }

    /// See [`Walk::step`].
    #[inline(never)]
    pub fn step(&mut self, step: Step, line: WithLine<C::FqOver<K>>) {
        self.walk.step(step, self.addends.of(step, Self::psi), line);
    }

    /// See [`Walk::step_at`].
    #[inline(never)]
    pub fn step_at(&mut self, step: Step, at: &[K; 2], line: WithLine<C::FqOver<K>>) {
        self.walk
            .step_at(step, self.addends.of(step, Self::psi), at, line);
    }

    fn psi(coordinate: &C::FqOver<K>, index: usize) -> C::FqOver<K> {
        OnTwist::<C>::map_coordinate::<K>(coordinate, index, 1)
    }
}

/// The terms y and x of a line's value at P, from its coefficients and from (−x_P, y_P).
#[inline(never)]
pub fn evaluate<F: Value>([y, x]: [&F; 2], [minus_x_p, y_p]: &[F::Base; 2]) -> [F; 2] {
    round!(|y, x, minus_x_p, y_p| in_place!(
        F::InRound,
        [y.scale_reduced(y_p), x.scale_reduced(minus_x_p)]
    ))
}
