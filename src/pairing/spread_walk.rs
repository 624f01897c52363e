//! The formulas of [`walk`](super::walk) for a single point of G2, four Fq products at a time.

use super::miller::Step;
use super::walk::{Addends, scaled};
use crate::curves::spread::finish_doubling;
use crate::curves::{CurveParams, Model, OnTwist};
use crate::field::Field;
use crate::field::carrier::{Carrier, Each, LANE, Register, Ring, Vector, lane_pass, order, words};

/// The running multiple T of Q, whose lines are evaluated at P. Below, δ is ξ on a D twist, else 1.
pub struct SpreadWalk<C: CurveParams, K: Carrier> {
    /// For each addend, (x, y, −δ·xP, δ·yP).
    addends: [C::FqOver<K>; 3],
    /// (·, −3xP, 2δ·yP, ·).
    tangent: C::FqOver<K>,
    /// (X, Y, Z, ·).
    t: C::FqOver<K>,
    /// X² in lane 0. It is computed a step early, in a lane that would otherwise idle.
    x_squared: C::FqOver<K>,
}

/// Four products.
#[inline(always)]
fn round<F: Ring>([a, b]: &[F; 2]) -> F {
    a.product(b)
}

impl<C: CurveParams, K: Carrier> SpreadWalk<C, K> {
    /// Starts at Q, or at −Q.
    pub fn new(
        cpu: K::Cpu,
        q: &Addends<OnTwist<C>>,
        p: &[C::Fp; 2],
        highest_power: usize,
        negative: bool,
    ) -> Self {
        let pack = |lanes: [&C::Fq; 4]| C::FqOver::<K>::pack(cpu, lanes.each(words));
        let [x, y] = p.each(|coordinate| C::Fq::ONE.scale(&coordinate));
        let (chord_x, chord_y) = (-scaled::<OnTwist<C>>(&x), scaled::<OnTwist<C>>(&y));
        let addend = |[x, y]: &[C::Fq; 2]| pack([x, y, &chord_x, &chord_y]);
        let mut addends = [addend(&q.0[0]); 3];
        for (slot, point) in addends.iter_mut().zip(&q.0).take(highest_power + 1).skip(1) {
            *slot = addend(point);
        }
        let (start, one) = (&Self::signed(&addends[0], negative), &C::FqOver::one(cpu));
        Self {
            addends,
            tangent: pack([&x, &-(x.double() + x), &chord_y.double(), &y]),
            t: lane_pass!(|start, one| [start.blend::<{ LANE[2] }>(one)]),
            x_squared: start.product(start),
        }
    }

    fn signed(addend: &C::FqOver<K>, negative: bool) -> C::FqOver<K> {
        if negative {
            lane_pass!(|addend| [addend.blend::<{ LANE[1] }>(-addend)])
        } else {
            *addend
        }
    }

    /// Takes a step, and returns the value of its line as (c, x, y, ·).
    #[inline(always)]
    pub fn step(&mut self, step: Step) -> C::FqOver<K> {
        match step {
            Step::Double => self.double(),
            Step::Add { power, negative } => {
                self.add(&Self::signed(&self.addends[power], negative))
            }
        }
    }

    /// Takes steps whose lines are not wanted.
    #[inline(never)]
    pub fn skip(&mut self, steps: &mut dyn Iterator<Item = Step>) {
        for step in steps {
            match step {
                Step::Double => _ = self.double_point(),
                Step::Add { .. } => _ = self.step(step),
            }
        }
        self.x_squared = self.t.product(&self.t);
    }

    /// Doubles T in 2 rounds, and returns the (XY, B, E, YZ) that its tangent is made from.
    #[inline(never)]
    fn double_point(&mut self) -> C::FqOver<K> {
        let t = &self.t;
        let first = &round(&lane_pass!(|t| [
            t.permute::<{ order(0, 1, 2, 1) }>(),
            t.permute::<{ order(1, 1, 2, 2) }>()
        ]));
        // (XY, B, E, YZ).
        let products = C::FqOver::<K>::settle(lane_pass!(|first| [
            first.blend::<{ LANE[2] }>(first.times::<C::Xi>().by(3 * C::B))
        ]));
        self.t.set_reduced(&mut finish_doubling(&products));
        products
    }

    /// 11 products in 3 rounds.
    #[inline(never)]
    fn double(&mut self) -> C::FqOver<K> {
        let first = &self.double_point();
        let Self {
            t,
            x_squared,
            tangent,
            ..
        } = &*self;
        let [a, b]: &[C::FqOver<K>; 2] = &lane_pass!(|t, x_squared, first, tangent| [
            t.blend::<{ LANE[1] }>(x_squared.lanes()[0])
                .blend::<{ LANE[2] }>(first.lanes()[3]),
            tangent.blend::<{ LANE[0] }>(t),
        ]);
        self.x_squared.set_reduced(&mut a.mul_wide(b));
        let third = &self.x_squared;
        lane_pass!(|first, third| {
            let [_, b, e, _] = first.lanes();
            [third.blend::<{ LANE[0] }>(b - e)]
        })
    }

    /// 16 products in 5 rounds.
    #[inline(never)]
    fn add(&mut self, q: &C::FqOver<K>) -> C::FqOver<K> {
        let t = &self.t;
        let first = &round(&lane_pass!(|q, t| [q, t.lanes()[2]]));
        // (λ, θ, ·, ·).
        let slope: &C::FqOver<K> = &lane_pass!(|t, first| [t - first]);
        // (θ², λ², θ·xQ, λ·yQ).
        let second = &round(&lane_pass!(|slope, q| {
            let left = slope.permute::<{ order(1, 0, 1, 0) }>();
            [
                left,
                left.blend::<{ LANE[2] | LANE[3] }>(q.permute::<{ order(0, 0, 0, 1) }>()),
            ]
        }));
        // (λ³, δZθ², Xλ², −δθ·xP).
        let [a, b]: &[C::FqOver<K>; 2] = &lane_pass!(|slope, second, t, q| [
            slope
                .permute::<{ order(0, 0, 0, 1) }>()
                .blend::<{ LANE[1] | LANE[2] }>(t.permute::<{ order(0, 2, 0, 0) }>()),
            second
                .permute::<{ order(1, 0, 1, 1) }>()
                .blend::<{ LANE[3] }>(q.lanes()[2]),
        ]);
        let mut third = a.mul_wide(b);
        if OnTwist::<C>::DIVIDES {
            let wide = &third;
            third = lane_pass!(|wide| [wide.blend::<{ LANE[1] }>(wide.times::<C::Xi>())]);
        }
        let third = &C::FqOver::<K>::reduce(&mut third);
        let [a, b]: &[C::FqOver<K>; 2] = &lane_pass!(|slope, third, t| {
            let [e, f, g, _] = third.lanes();
            let h = e + f - g - g;
            [
                slope.blend::<{ LANE[2] | LANE[3] }>(t.permute::<{ order(0, 0, 2, 1) }>()),
                Register::gather([h, g - h, e, e]),
            ]
        });
        let fourth = &a.mul_wide(b);
        self.t.set_reduced(&mut lane_pass!(|fourth| [
            fourth.blend::<{ LANE[1] }>(fourth - fourth.lanes()[3])
        ]));
        let t = &self.t;
        self.x_squared = round(&lane_pass!(|t, slope, q| [
            t.blend::<{ LANE[2] }>(slope.lanes()[0]),
            t.blend::<{ LANE[2] }>(q.lanes()[3]),
        ]));
        let fifth = &self.x_squared;
        lane_pass!(|second, third, fifth| {
            let [.., theta_x, lambda_y] = second.lanes();
            [Register::gather([
                theta_x - lambda_y,
                third.lanes()[3],
                fifth,
                fifth,
            ])]
        })
    }
}
