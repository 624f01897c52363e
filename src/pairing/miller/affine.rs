//! Long products in words, in affine coordinates, where all the walks share one inversion for each step.
//!
//! A step then costs 6 products and 2 squares in Fq. Its line, divided by y_P, has 1 for its term in
//! y, and multiplies in with 8 products where a homogeneous one takes 11.

use ff::Field as _;
use subtle::Choice;

use super::projective::{TwistLine, evaluation_point, is_undefined_pair, product_of_loops};
use super::walk::{Addends, evaluate, negate_if};
use super::{MillerChain, Step, miller};
use crate::curves::point::affine_sum::Slope;
use crate::curves::{Model, OnTwist};
use crate::field::backend::{AnyCpu, Elements, InWords, Logic, Raw, Values};
use crate::field::{Field, invert_all};
use crate::pairing::{Curve, MillerValue, Pair};
use crate::tower::Fk;
use crate::tower::lines::{Monic, Terms};

/// One Miller function.
#[derive(Clone, Copy)]
struct AffineWalk<C: Curve> {
    t: [C::Fq; 2],
    addends: Addends<C::Fq>,
    /// That of the current step.
    slope: Slope<C::Fq>,
    /// −x_P/y_P and 1/y_P.
    at: [C::Fp; 2],
}

impl<C: Curve> AffineWalk<C> {
    /// The addend of a step, before its sign.
    fn addend(&mut self, step: Step) -> &[C::Fq; 2] {
        self.addends.of(step, |c, index| {
            OnTwist::<C>::map_coordinate::<InWords<C::Fp>>(&Values::enter(AnyCpu, c), index, 1)
                .leave()
        })
    }

    #[inline(never)]
    fn find_slope(&mut self, step: Step) {
        self.slope = match step {
            Step::Double => Slope::tangent(self.t.each_ref()),
            Step::Add { negative, .. } => {
                let q: [C::Fq; 2] = Elements::of_raw(negate_if(self.addend(step).raw(), negative));
                Slope::chord(self.t.each_ref(), q.each_ref())
            }
        };
    }

    /// Takes the step, and returns the terms c and x of its line. With slope λ the line is
    /// y − λx + c, and it passes through −T for the new T.
    #[inline(never)]
    fn step(&mut self, step: Step) -> [Raw<C::Fq>; 2] {
        let other = if step == Step::Double {
            self.t[0]
        } else {
            self.addend(step)[0]
        };
        let (slope, [x, y]) = self.slope.finish(self.t.each_ref(), &other);
        self.t = [x, y];
        evaluate([(slope * x + y).raw(), slope.raw()], self.at.raw())
    }
}

/// One loop over at most `WALKS` pairs.
#[inline(never)]
fn shared_loop<C: Curve, const WALKS: usize>(pairs: &[Pair<C>]) -> Raw<Fk<C>> {
    let chain = MillerChain::optimal::<C>();
    let points = &mut [([C::Fp::ZERO; 2], C::Fp::ZERO); WALKS][..pairs.len()];
    for ((point, _), (p, q)) in points.iter_mut().zip(pairs) {
        *point = evaluation_point::<C>(p, q.is_identity());
    }
    invert_all(points, |([_, y], over_y)| (y.raw(), over_y.raw_mut()));
    let walk = |i: usize| {
        let (q, ([minus_x, _], over_y)) = (pairs[i].1.or_generator().to_array(), points[i]);
        AffineWalk::<C> {
            t: Elements::of_raw(negate_if(q.raw(), chain.is_negative())),
            addends: Addends::new(q),
            slope: Slope::chord(q.each_ref(), q.each_ref()),
            at: [minus_x * over_y, over_y],
        }
    };
    let walks = &mut [walk(0); WALKS][..pairs.len()];
    (1..pairs.len()).for_each(|i| walks[i] = walk(i));

    // No point of order r divides by zero. One that does wipes the lines of the other walks, and their
    // product might pass for 1. So the value becomes 0, which passes no check.
    let mut is_undefined: Choice = points[0].1.is_zero();
    for (p, q) in pairs {
        is_undefined = is_undefined.or(is_undefined_pair::<C>(p, q));
    }
    let f = miller(AnyCpu, &mut chain.steps(), &mut |step, f| {
        walks.iter_mut().for_each(|walk| walk.find_slope(step));
        invert_all(walks, |walk| walk.slope.parts());
        is_undefined = is_undefined.or(C::Fq::of_raw(*walks[0].slope.parts().1).is_zero());
        for walk in walks.iter_mut() {
            let [c, x] = &walk.step(step);
            f.absorb(&Terms::<TwistLine<C>, _, _>::new(Monic, x, c));
        }
    });
    Values::select(&f, Fk::<C>::ZERO.raw(), is_undefined)
}

/// The product of the Miller functions, in loops of even lengths and of `WALKS` pairs at most.
fn loops<C: Curve, const WALKS: usize>(pairs: &[Pair<C>]) -> MillerValue<C> {
    let len = pairs.len().div_ceil(pairs.len().div_ceil(WALKS).max(1));
    let mut chunks = pairs.chunks(len.max(1));
    product_of_loops::<C, _>(&mut || chunks.next().map(shared_loop::<C, WALKS>))
}

/// The most walks that share an accumulator and an inversion.
pub const MAX_SHARED: usize = 32;

/// A product whose walks take 256 KiB of stack at most.
pub fn product<C: Curve>(pairs: &[Pair<C>]) -> MillerValue<C> {
    if const { size_of::<AffineWalk<C>>() <= 8 << 10 } {
        loops::<C, MAX_SHARED>(pairs)
    } else {
        loops::<C, { MAX_SHARED / 2 }>(pairs)
    }
}

/// From how many pairs the cheaper steps pay for the inversions, as measured. An inversion is one
/// in Fp whatever the degree of Fq.
pub const fn least_pairs<C: Curve>() -> usize {
    if C::Fq::EXTENSION_DEGREE == 2 { 12 } else { 6 }
}
