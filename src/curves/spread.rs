//! The formulas of [`point`](super::point) for a single point, four products at a time.
//!
//! Both are quadratic in a few products, of which some carry the twist's constant. On a D twist all
//! of those are multiplied by ξ, which scales the result and spares the division.

use super::chains::Element;
use super::{CurveParams, Lattice, Model, Projective};
use crate::field::Field;
use crate::field::carrier::{
    Carrier, LANE, Limbs, Linear, Mask, Register, Ring, Vector, lane_pass, order, words,
};

/// (X, Y, Z, ·) in the lanes of `K`.
#[derive(Clone, Copy)]
pub struct SpreadPoint<M: Model, K: Carrier>(M::Over<K>);

/// Four products.
#[inline(always)]
fn round<F: Ring>([a, b]: &[F; 2]) -> F {
    a.product(b)
}

/// Multiplies the lanes of `MASK` by three times the curve's constant, and all by ξ on a D twist.
#[cfg_attr(optimised, inline(always))]
fn weighted<M: Model, L: Linear, const MASK: i32>(x: Register<L>) -> Register<L> {
    if const { M::DIVIDES } {
        x.times::<M::Xi>().blend::<MASK>(x.by(3 * M::Curve::B))
    } else {
        x.blend::<MASK>(x.times::<M::Xi>().by(3 * M::Curve::B))
    }
}

impl<M: Model, K: Carrier> SpreadPoint<M, K> {
    #[inline(never)]
    pub fn enter(cpu: K::Cpu, point: &Projective<M>) -> Self {
        let (x, y, z) = (words(&point.x), words(&point.y), words(&point.z));
        Self(M::Over::pack_scaled(cpu, [x, y, z, z]))
    }

    #[inline(never)]
    pub fn leave(&self) -> Projective<M> {
        let [x, y, z, _] = self.0.unpack();
        Projective { x, y, z }
    }
}

impl<M: Model, K: Carrier> Element for SpreadPoint<M, K> {
    const LATTICE: &'static Lattice = &M::GROUP.lattice;

    fn neutral(&self) -> Self {
        Self::enter(self.0.cpu(), &Projective::identity())
    }

    /// 8 products in 2 rounds.
    #[inline(never)]
    fn doubled(&self) -> Self {
        const LEFT: i32 = order(0, 1, 2, 1);
        const RIGHT: i32 = order(1, 1, 2, 2);
        let t = &self.0;
        // (XY, B, E, YZ), with B = Y² and E = 3bZ². Over Fp a small b can go into a factor.
        let first = &if const { M::Field::DEGREE == 1 && M::Curve::B.abs() <= 8 } {
            round(&lane_pass!(|t| {
                let (left, right) = (t.permute::<LEFT>(), t.permute::<RIGHT>());
                [
                    left.blend::<{ LANE[2] }>(left.by(3)),
                    right.blend::<{ LANE[2] }>(right.by(M::Curve::B)),
                ]
            }))
        } else {
            let first = &round(&lane_pass!(|t| [t.permute::<LEFT>(), t.permute::<RIGHT>()]));
            M::Over::<K>::settle(lane_pass!(|first| [weighted::<M, _, { LANE[2] }>(first)]))
        };
        Self(M::Over::reduce(&mut finish_doubling(first)))
    }

    /// 12 products in 3 rounds. Below, xx is X₁X₂ and xy is X₁Y₂ + X₂Y₁.
    #[inline(never)]
    fn plus(&self, other: &Self) -> Self {
        const LOW: i32 = LANE[0] | LANE[1];
        const HIGH: i32 = LANE[2] | LANE[3];
        const XY: i32 = order(0, 1, 0, 0);
        const YZ: i32 = order(1, 2, 2, 2);
        let (p, q) = (&self.0, &other.0);
        // (X + Y, Y + Z, ·, X + Z) of each operand, and the factors of the first round.
        let [p_sums, q_sums, a, b]: &[M::Over<K>; 4] = &lane_pass!(|p, q| {
            let p_sums = p.permute::<XY>() + p.permute::<YZ>();
            let q_sums = q.permute::<XY>() + q.permute::<YZ>();
            [
                p_sums,
                q_sums,
                p.blend::<{ LANE[3] }>(p_sums),
                q.blend::<{ LANE[3] }>(q_sums),
            ]
        });
        let first = &a.mul_wide(b);
        // (xx, yy, zz, xz).
        let first = &M::Over::<K>::reduce(&mut lane_pass!(|first| [
            first.blend::<{ LANE[3] }>(first - first.permute::<XY>() - first.permute::<YZ>())
        ]));
        // (3xx, yy, e, 3b·xz), with e = 3b·zz.
        let scaled = &M::Over::<K>::settle(lane_pass!(|first| [weighted::<M, _, HIGH>(
            first.blend::<{ LANE[0] }>(first.by(3))
        )]));
        // The products of the sums, then (yy + e)(yy − e) and 3xx·3b·xz. `last` is for the next round.
        let [a, b, last]: &[M::Over<K>; 3] = &lane_pass!(|scaled, p_sums, q_sums| {
            let [xx, yy, e, xz] = scaled.lanes();
            let (plus, minus) = (yy + e, yy - e);
            [
                Register::gather([p_sums, p_sums, plus, xx]),
                Register::gather([q_sums, q_sums, minus, xz]),
                Register::gather([minus, xz, plus, xx]),
            ]
        });
        let second = &a.mul_wide(b);
        let sums = &M::Over::<K>::reduce(&mut { *second });
        // (xy, yz, yz, xy).
        let cross: &M::Over<K> = &lane_pass!(|sums, first| {
            let cross = sums - first - first.permute::<YZ>();
            let cross = cross.permute::<{ order(0, 1, 1, 0) }>();
            [if const { M::DIVIDES } {
                cross.times::<M::Xi>()
            } else {
                cross
            }]
        });
        let third = &if const { M::DIVIDES } {
            cross.settle().mul_wide(last)
        } else {
            cross.mul_wide(last)
        };
        Self(M::Over::reduce(&mut lane_pass!(|second, third| {
            let swapped = third.permute::<{ order(1, 0, 3, 2) }>();
            let y = second.lanes()[2] + second.lanes()[3];
            [(third + swapped).blend::<LOW>((third - swapped).blend::<{ LANE[1] }>(y))]
        })))
    }

    #[inline(never)]
    fn negated(&self) -> Self {
        let t = &self.0;
        Self(lane_pass!(|t| [t.blend::<{ LANE[1] }>(-t)]))
    }

    #[inline(never)]
    fn image(&self, power: usize) -> Self {
        let (map, one) = (M::endomorphism(power), M::Field::ONE);
        let [x, y, z] = map.factors;
        let one = words(&one);
        let factors = [x.unwrap_or(one), y.unwrap_or(one), z.unwrap_or(one), one];
        let factors = &M::Over::pack_scaled(self.0.cpu(), factors);
        Self(self.0.frobenius(map.power, map.table).product(factors))
    }

    #[inline(always)]
    fn either(a: &Self, b: &Self, mask: Mask) -> Self {
        Self(M::Over::select(&a.0, &b.0, mask))
    }
}

/// The second round of a doubling: (X, Y, Z, ·) unreduced, from (XY, B, E, YZ), where B = Y² and E
/// is Z² times three times the curve's constant term.
#[inline(always)]
pub fn finish_doubling<F: Ring>(first: &F) -> F::Wide {
    // (2XY·(B − 3E), (B + 3E)², 4E·3E, 4YZ·2B), and the new Y is (B + 3E)² − 12E².
    let [a, b]: &[F; 2] = &lane_pass!(|first| {
        let [_, b, e, _] = first.lanes();
        let (double, f) = (first + first, e.by(3));
        let quadruple = double + double;
        [
            Register::gather([double, b + f, quadruple, quadruple]),
            Register::gather([b - f, b + f, f, b + b]),
        ]
    });
    let second = &a.mul_wide(b);
    lane_pass!(|second| {
        let next = second.permute::<{ order(0, 2, 3, 3) }>();
        [next.blend::<{ LANE[1] }>(second - next)]
    })
}
