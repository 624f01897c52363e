//! The *walk* of a Miller loop: its running point T = (X : Y : Z), in homogeneous coordinates, and the line that
//! each step yields.
//!
//! The formulas follow Aranha et al., ePrint 2010/526, §4. A line is given by three coefficients (y, x, c). Its
//! value at a point P is y·y_P − x·x_P + c, where each of the three terms is multiplied by a power of w that the
//! `LineShape` gives.

use super::{MillerChain, Step};
use crate::curves::point::formulas::{ThreeU, doubled, doubling_terms, finish_doubling};
use crate::curves::{CurveParams, Model, OnTwist};
use crate::field::backend::{
    BaseRing, Carrier, Ring, Value, ValueLayout, Values, in_place, linear, map_array, round,
};

/// A callback that receives the coefficients (y, x, c) of a line.
pub type WithLine<'a, F> = &'a mut dyn FnMut([&F; 3]);

/// The type of one coordinate of a point of `M`, on the carrier `K`, inside a round.
type InRound<M, K> = <<M as Model>::Over<K> as ValueLayout>::InRound;

/// Negates the affine point (x, y) if `negative`, which is public.
pub fn negate_if<F: Value>(point: &[F; 2], negative: bool) -> [F; 2] {
    point.negate_where(|i| negative && i >= F::DEGREE)
}

/// The second round of a doubling that takes fours. It returns the doubled point, and J = 3u·X² for the old X.
#[inline(always)]
fn doubled_and_slope<M: Model, R: Ring>(terms: [&R; 4], x: &R) -> [R::Reduced; 4] {
    let ([x, y, z], xx) = (doubled(terms), &x.square_wide());
    let j = R::reduce(&mut linear!(|xx| [xx.times::<ThreeU<M>>()]));
    [x, y, z, j]
}

#[inline(always)]
fn joined<T>([a, b, c, d]: [T; 4], [e, f, g, h]: [T; 4]) -> [T; 8] {
    [a, b, c, d, e, f, g, h]
}

/// A running point on `M`, over the carrier `K`.
pub struct Walk<M: Model, K: Carrier>([M::Over<K>; 3]);

impl<M: Model, K: Carrier> Walk<M, K> {
    /// Starts at `point`, or at its negative if the chain's scalar is negative.
    pub fn new(point: &[M::Over<K>; 2], chain: MillerChain) -> Self {
        let [x, y] = negate_if(point, chain.is_negative());
        Self([x, y, M::Over::one(x.cpu())])
    }

    /// Moves T by one step, and passes the coefficients of the step's line to `line`. For an addition, `addend`
    /// must be \[p^power\]R, where R is the walk's base point. A doubling ignores it.
    #[inline(always)]
    pub fn step(&mut self, step: Step, addend: &[M::Over<K>; 2], line: WithLine<M::Over<K>>) {
        match step {
            Step::Double => self.double(line),
            Step::Add { negative, .. } => self.add(&negate_if(addend, negative), line),
        }
    }

    /// Moves T like `step`, but passes to `line` the three terms of the line's value at a point P. `at` is
    /// (−x_P, y_P).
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

    /// Whether a doubling is arranged as two rounds of four results, instead of five and three. The 52-bit
    /// residue kernel reduces four elements of Fp at once, so five results would leave part of it idle, unless
    /// the degree of a coordinate is a multiple of four.
    const TAKES_FOURS: bool = K::InRound::ACCUMULATES && !M::Over::<K>::DEGREE.is_multiple_of(4);
    /// Whether the tangent is evaluated at P in a round of its own, instead of in the second round of the
    /// doubling. Merging the two rounds saves time only on residues, and only if `TAKES_FOURS` is false.
    const EVALUATES_APART: bool = Self::TAKES_FOURS || !K::InRound::CHEAP_PRODUCTS;

    /// The first round of a doubling. It returns the [`doubling_terms`] A, B, D and H, and then J = 3u·X², where
    /// u is ξ on a D twist and 1 otherwise. The tangent has the coefficients (y, x, c) = (H, J, D).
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

    /// T ← 2T, passing the tangent to `line`. It takes 8 reductions in the field of the coordinates.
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
        let [point @ .., j]: &[M::Over<K>; 4] =
            &round!(|a, b, d, h, x| doubled_and_slope::<M, _>([a, b, d, h], x));
        self.0 = *point;
        line([h, j, d]);
    }

    /// Doubles the running points of two pairs, and passes the terms of each tangent's value to `line`. The two
    /// doublings share their rounds. That fills the groups of the 52-bit kernel, and lets it work on one group while
    /// another waits.
    #[inline(never)]
    fn double_both([first, second]: [&mut Self; 2], at: [&[K; 2]; 2], line: WithLine<M::Over<K>>) {
        let ([x0, y0, z0], [x1, y1, z1]) = (&first.0, &second.0);
        let [a0, b0, d0, h0, a1, b1, d1, h1]: &[M::Over<K>; 8] =
            &round!(place, |x0, y0, z0, x1, y1, z1| joined(
                doubling_terms::<M, _>(place, [x0, y0, z0], None),
                doubling_terms::<M, _>(place, [x1, y1, z1], None),
            ));
        let [x0, y0, z0, j0, point @ .., j1]: &[M::Over<K>; 8] =
            &round!(|a0, b0, d0, h0, x0, a1, b1, d1, h1, x1| joined(
                doubled_and_slope::<M, _>([a0, b0, d0, h0], x0),
                doubled_and_slope::<M, _>([a1, b1, d1, h1], x1),
            ));
        (first.0, second.0) = ([*x0, *y0, *z0], *point);
        let [[minus_x0, y0], [minus_x1, y1]] = at;
        let [y0, x0, y1, x1]: &[M::Over<K>; 4] =
            &round!(|h0, j0, minus_x0, y0, h1, j1, minus_x1, y1| [
                h0.scale_reduced(y0),
                j0.scale_reduced(minus_x0),
                h1.scale_reduced(y1),
                j1.scale_reduced(minus_x1),
            ]);
        line([y0, x0, d0]);
        line([y1, x1, d1]);
    }

    /// T ← 2T, passing the terms of the tangent's value at P to `line`. The second round of the doubling also
    /// does that evaluation.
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

    /// T ← T + Q for an affine Q, passing the chord to `line`. It takes 11 reductions in the field of the
    /// coordinates.
    ///
    /// ```text
    /// λ = X − Z·x_Q    θ = Y − Z·y_Q    E = λ³    F = Zθ²    G = Xλ²
    ///
    /// chord (y, x, c) = (λ, θ, θ·x_Q − λ·y_Q)
    /// T + Q           = (λ(E + F − 2G) : θ(3G − E − F) − EY : ZE)
    /// ```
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

/// Supplies the points \[p^i\]Q = ψ^i(Q) that a chain adds to a running point on the twist. Only the latest is
/// kept, so the chain must ask for i in rising order.
#[derive(Clone, Copy)]
pub struct Addends<F> {
    point: [F; 2],
    power: usize,
}

impl<F: Copy> Addends<F> {
    pub fn new(q: [F; 2]) -> Self {
        Self { point: q, power: 0 }
    }

    /// The point that `step` adds, before the step's sign is applied. `psi` applies the endomorphism ψ to one
    /// coordinate, whose index is 0 for x and 1 for y.
    #[inline(always)]
    pub fn of(&mut self, step: Step, psi: fn(&F, usize) -> F) -> &[F; 2] {
        while self.power < step.power() {
            self.point = map_array([0, 1], |i| psi(&self.point[i], i));
            self.power += 1;
        }
        &self.point
    }
}

/// A running point on the twist, together with the points that its chain adds to it.
pub struct TwistWalk<C: CurveParams, K: Carrier> {
    walk: Walk<OnTwist<C>, K>,
    addends: Addends<C::FqOver<K>>,
}

impl<C: CurveParams, K: Carrier<Native = C::Fp>> TwistWalk<C, K> {
    /// Starts a walk from the affine coordinates of Q.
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

    /// Moves the walks of two pairs like [`step_at`](Self::step_at), in shared rounds where that is faster.
    #[inline(always)]
    pub fn step_both_at(
        [first, second]: [&mut Self; 2],
        step: Step,
        at: [&[K; 2]; 2],
        line: WithLine<C::FqOver<K>>,
    ) {
        if const { Walk::<OnTwist<C>, K>::TAKES_FOURS } && step == Step::Double {
            return Walk::double_both([&mut first.walk, &mut second.walk], at, line);
        }
        first.step_at(step, at[0], line);
        second.step_at(step, at[1], line);
    }

    fn psi(coordinate: &C::FqOver<K>, index: usize) -> C::FqOver<K> {
        OnTwist::<C>::map_coordinate::<K>(coordinate, index, 1)
    }
}

/// Evaluates a line at P: from its coefficients y and x, and from (−x_P, y_P), it computes the terms y·y_P and
/// −x·x_P.
#[inline(never)]
pub fn evaluate<F: Value>([y, x]: [&F; 2], [minus_x_p, y_p]: &[F::Base; 2]) -> [F; 2] {
    round!(|y, x, minus_x_p, y_p| in_place!(
        F::InRound,
        [y.scale_reduced(y_p), x.scale_reduced(minus_x_p)]
    ))
}
