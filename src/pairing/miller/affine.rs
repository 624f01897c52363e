//! Miller loops in affine coordinates, for long products of pairings on words.
//!
//! Each pair (P, Q) has a *walk*: a running point T that starts from Q. An affine step needs an inversion, and
//! all the walks share one for each step, by Montgomery's trick.
//!
//! A step then costs 6 multiplications and 2 squarings in Fq. Its line is divided by y_P, so that its term in y
//! is 1. Multiplying the accumulator by such a line takes 8 multiplications in Fq, where a line from homogeneous
//! coordinates takes 11.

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

/// The state of the Miller loop of one pair (P, Q).
#[derive(Clone, Copy)]
struct AffineWalk<C: Curve> {
    /// The running point T, as (x, y).
    t: [C::Fq; 2],
    addends: Addends<C::Fq>,
    /// The slope of the current step's line.
    slope: Slope<C::Fq>,
    /// −x_P/y_P and 1/y_P, with which lines are evaluated at P.
    at: [C::Fp; 2],
}

impl<C: Curve> AffineWalk<C> {
    /// The point that `step` adds to T, before the step's sign is applied.
    fn addend(&mut self, step: Step) -> &[C::Fq; 2] {
        self.addends.of(step, |c, index| {
            OnTwist::<C>::map_coordinate::<InWords<C::Fp>>(&Values::enter(AnyCpu, c), index, 1)
                .leave()
        })
    }

    /// Sets up the slope of `step` as a fraction. The caller inverts the denominators of all walks together.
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

    /// Moves T by one step, and returns the terms c and x of the line's value at P, divided by y_P.
    ///
    /// With slope λ the line is y − λx + c. It passes through −T for the new T, so c = λ·x_T + y_T.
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

/// One Miller loop over 1 to `WALKS` pairs, which share an accumulator and their inversions.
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

    // A point of order r never causes a division by zero. If an invalid point does, the shared inversion zeroes
    // the inverses of all the walks, and the product of their lines might pass for 1. So in that case the result
    // is set to 0, which passes no check.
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

/// The product of the Miller functions of all the pairs. They are split into as few loops of at most `WALKS`
/// pairs as possible, of about equal lengths.
fn loops<C: Curve, const WALKS: usize>(pairs: &[Pair<C>]) -> MillerValue<C> {
    let len = pairs.len().div_ceil(pairs.len().div_ceil(WALKS).max(1));
    let mut chunks = pairs.chunks(len.max(1));
    product_of_loops::<C, _>(&mut || chunks.next().map(shared_loop::<C, WALKS>))
}

/// The most walks that share an accumulator and an inversion.
pub const MAX_SHARED: usize = 32;

/// The product of the Miller functions of all the pairs. In a large field half as many walks share a loop, so
/// that they take at most 256 KiB of stack.
pub fn product<C: Curve>(pairs: &[Pair<C>]) -> MillerValue<C> {
    if const { size_of::<AffineWalk<C>>() <= 8 << 10 } {
        loops::<C, MAX_SHARED>(pairs)
    } else {
        loops::<C, { MAX_SHARED / 2 }>(pairs)
    }
}

/// The least number of pairs for which affine coordinates are faster, as measured. The threshold is lower for a
/// larger Fq: a step saves more there, while the shared inversion still comes down to one in Fp.
pub const fn least_pairs<C: Curve>() -> usize {
    if C::Fq::EXTENSION_DEGREE == 2 { 12 } else { 6 }
}
