//! Long products in affine coordinates, where all the walks share one inversion for each step.
//!
//! A step then costs 6 products and 2 squares in Fq. Its line, divided by y_P, has 1 for its term in
//! y, and multiplies in with 8 products where a projective one takes 11.

use super::miller::{Source, Step, miller};
use super::schedule::{Across, evaluation_point, finite, optimal_loop};
use super::walk::signed;
use super::{Curve, G1Affine, G2Affine, MillerValue};
use crate::curves::{SexticTwist, psi_power};
use crate::field::carrier::{Carrier, Each, Limbs, Mask, Ring, Vector, pass, words};
use crate::tower::{Line, Monic};

type Pairs<'a, C> = &'a [(G1Affine<C>, G2Affine<C>)];

/// The walks of as many pairs as `K` has lanes. Lanes left over hold identities.
struct Walk<'a, C: Curve, K: Carrier> {
    pairs: Pairs<'a, C>,
    t: [C::FqOver<K>; 2],
    /// \[p^power\]Q.
    addend: [C::FqOver<K>; 2],
    power: usize,
    /// −x_P/y_P and 1/y_P.
    at: [K; 2],
    /// The inverse of the next slope's denominator.
    inverse: C::FqOver<K>,
    /// The lanes in which any walk has divided by zero, as no point of order r does. The first
    /// walk keeps this for all.
    undefined: Mask,
}

/// `f` of the pair in each lane of `K`.
fn each_lane<C: Curve, K: Carrier, T: Copy>(
    pairs: Pairs<C>,
    f: impl Fn(&G1Affine<C>, &G2Affine<C>) -> T,
) -> [T; 4] {
    let mut values = [f(&pairs[0].0, &pairs[0].1); 4];
    for (lane, value) in values.iter_mut().enumerate().take(K::LANES).skip(1) {
        let (p, q) = pairs.get(lane).copied().unwrap_or_default();
        *value = f(&p, &q);
    }
    values
}

impl<'a, C: Curve, K: Carrier> Walk<'a, C, K> {
    /// Leaves (x_P, y_P) in `at`.
    #[inline(never)]
    fn new(cpu: K::Cpu, pairs: Pairs<'a, C>) -> Self {
        let points = each_lane::<C, K, _>(pairs, |p, q| {
            evaluation_point([p.x, p.y], p.is_identity() | q.is_identity())
        });
        let addend = Self::images(cpu, pairs, 0);
        let [x, y] = &addend;
        Self {
            pairs,
            t: [*x, signed(y, optimal_loop::<C>().is_negative())],
            addend,
            power: 0,
            at: [0, 1].each(|i| K::pack(cpu, points.each_ref().each(|p| words(&p[i])))),
            inverse: *x,
            undefined: Mask::NONE,
        }
    }

    /// \[p^power\]Q.
    #[inline(never)]
    fn images(cpu: K::Cpu, pairs: Pairs<C>, power: usize) -> [C::FqOver<K>; 2] {
        let images = each_lane::<C, K, _>(pairs, |_, q| psi_power::<C>(finite(q), power));
        [0, 1].each(|i| Vector::pack(cpu, images.each_ref().each(|q| words(&q[i]))))
    }

    /// The denominator of the step's slope, or y_P for no step.
    #[inline(never)]
    fn divisor(&self, step: Option<Step>) -> C::FqOver<K> {
        let ([x, y], qx) = (&self.t, &self.addend[0]);
        match step {
            Some(Step::Double) => pass!(|y| [y.by(2)]),
            Some(Step::Add { .. }) => pass!(|x, qx| [x - qx]),
            None => {
                let mut y = C::FqOver::<K>::zero(self.at[1].cpu());
                y.flat_mut()[0] = self.at[1];
                y
            }
        }
    }

    /// Gives each walk the inverse of its divisor, by Montgomery's trick.
    #[inline(never)]
    fn invert(walks: &mut [Option<Self>], step: Option<Step>) {
        let [Some(first), others @ ..] = walks else {
            return;
        };
        let mut product = first.divisor(step);
        for walk in others.iter_mut().flatten() {
            walk.inverse = product;
            product = product.product(&walk.divisor(step));
        }
        first.undefined = first.undefined | product.vanishes();
        first.inverse = product.inverse();
        for walk in others.iter_mut().flatten().rev() {
            (walk.inverse).set_reduced(&mut first.inverse.mul_wide(&walk.inverse));
            (first.inverse).set_reduced(&mut first.inverse.mul_wide(&walk.divisor(step)));
        }
    }
}

impl<C: Curve, K: Carrier> Source<Across<C, K>> for Walk<'_, C, K> {
    type Shape = Monic<<C::Twist as SexticTwist>::TwistLine>;

    fn prepare(walks: &mut [Option<Self>], step: Step) {
        if let Step::Add { power, .. } = step {
            for walk in walks.iter_mut().flatten() {
                if walk.power != power {
                    walk.addend = Self::images(walk.at[0].cpu(), walk.pairs, power);
                    walk.power = power;
                }
            }
        }
        Self::invert(walks, Some(step));
    }

    /// With slope λ the line is y − λx + c, where c = λ·x_T − y_T; and the new y_T is c − λ·x_T.
    #[inline(never)]
    fn line(&mut self, step: Step) -> Line<C::FqOver<K>> {
        let ([x, y], [qx, qy]) = (&self.t, &self.addend);
        let (rise, other): (&C::FqOver<K>, _) = match step {
            Step::Double => {
                let xx = &x.square_wide();
                (&Vector::reduce(&mut pass!(|xx| [xx.by(3)])), x)
            }
            Step::Add { negative, .. } => {
                let qy = &signed(qy, negative);
                (&pass!(|y, qy| [y - qy]), qx)
            }
        };
        let slope = &rise.product(&self.inverse);
        let (square, before) = (&slope.squared(), &slope.product(x));
        let constant: &C::FqOver<K> = &pass!(|before, y| [before - y]);
        self.t[0] = Vector::settle(pass!(|square, x, other| [square - x - other]));
        let after = &slope.product(&self.t[0]);
        self.t[1] = Vector::settle(pass!(|constant, after| [constant - after]));
        [
            Vector::one(slope.cpu()),
            slope.scale(&self.at[0]),
            constant.scale(&self.at[1]),
        ]
    }
}

/// One loop over as many pairs as `WALKS` walks hold.
#[inline(never)]
fn shared_loop<C: Curve, K: Carrier, const WALKS: usize>(
    cpu: K::Cpu,
    pairs: Pairs<C>,
) -> Across<C, K> {
    let walks = &mut [const { None }; WALKS][..pairs.len().div_ceil(K::LANES)];
    for (walk, group) in walks.iter_mut().zip(pairs.chunks(K::LANES)) {
        *walk = Some(Walk::<C, K>::new(cpu, group));
    }
    Walk::invert(walks, None);
    for walk in walks.iter_mut().flatten() {
        let inverse = walk.inverse.flat()[0];
        walk.at = [signed(&walk.at[0], true).product(&inverse), inverse];
    }
    let f = miller(cpu, optimal_loop::<C>().steps(), walks);
    // A zero divisor wipes the lines of the other walks, and their product might pass for 1. So the
    // value becomes 0, which passes no check.
    let undefined = walks[0].as_ref().map_or(Mask::NONE, |walk| walk.undefined);
    Vector::select(&f, &Vector::zero(cpu), undefined)
}

/// The product of the Miller functions, in loops of even lengths and of `WALKS` walks at most.
#[inline(never)]
pub(super) fn loops<C: Curve, K: Carrier, const WALKS: usize>(
    cpu: K::Cpu,
    pairs: Pairs<C>,
) -> MillerValue<C> {
    let groups = pairs.len().div_ceil(K::LANES).max(1);
    let chunks = pairs.chunks(groups.div_ceil(groups.div_ceil(WALKS)) * K::LANES);
    MillerValue::of(chunks.map(|chunk| shared_loop::<C, K, WALKS>(cpu, chunk))).unwrap_or_default()
}

/// A product whose walks take 256 KiB of stack at most, or else what projective ones would.
pub fn product<C: Curve, K: Carrier>(cpu: K::Cpu, pairs: Pairs<C>) -> MillerValue<C> {
    if const { size_of::<Walk<C, K>>() <= 8 << 10 } {
        loops::<C, K, 32>(cpu, pairs)
    } else if const { size_of::<Walk<C, K>>() <= 16 << 10 } {
        loops::<C, K, 16>(cpu, pairs)
    } else {
        loops::<C, K, 8>(cpu, pairs)
    }
}

/// From how many pairs the cheaper steps pay for the inversions, as measured. An inversion is one
/// in Fp whatever the degree of Fq, and costs the lanes as much as it does the scalars.
pub(super) const fn least_pairs<C: Curve>(on_lanes: bool) -> usize {
    match (on_lanes, C::Fq::DEGREE) {
        (false, 2) => 12,
        (false, _) => 6,
        (true, 2) => 21,
        (true, _) => 15,
    }
}
