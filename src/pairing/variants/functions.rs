//! Products of Miller functions for the β-Weil pairing, the classical pairings and segments. The running points
//! are on the twist in `on_twist`, and on the curve in `on_curve`.
//!
//! Below, g_R is the Miller function of a chain that starts at R. Both functions move their running points
//! through all of `steps`, but leave the lines of the first `skipped` steps out of the product.

use ff::Field as _;

use crate::curves::{OnCurve, SexticTwist, scaled, unscaled};
use crate::field::backend::{
    Carrier, Elements, Ring, Value, Values, element, empty_slots, in_place, map_array, round,
};
use crate::field::{Field, invert_or_zero};
use crate::pairing::miller::projective::TwistLine;
use crate::pairing::miller::walk::{TwistWalk, Walk, evaluate};
use crate::pairing::miller::{MillerChain, Step, miller};
use crate::pairing::{Curve, G1Affine, G2Affine};
use crate::tower::lines::Terms;
use crate::tower::{Frobenius, LineShape, TargetOver};

/// The most Miller functions that share an accumulator: k/6, on BLS48 curves.
pub const MAX_FUNCTIONS: usize = 8;

/// Computes \[q\]P for q = p^(k/6). It equals −φ(P), where φ is the endomorphism of G1.
pub fn times_q<C: Curve>(p: &G1Affine<C>) -> G1Affine<C> {
    -p.endomorphism(1)
}

/// The product over d of g_Q(at\[d\])^(p^d), with a single running point on the twist.
///
/// Each line is computed once, and evaluated at the first point only. The line of factor d is derived from that
/// value term by term: raise the term's coefficient to p^d, and multiply it by a constant. The constant is γ·ρ.
/// Here γ is the Frobenius constant of the term's power of w, and ρ is the ratio of point d to the first point
/// in the coordinate that the term uses, or 1 for the constant term.
#[inline(never)]
pub fn on_twist<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    chain: MillerChain,
    skipped: usize,
    steps: &mut dyn Iterator<Item = Step>,
    q: &G2Affine<C>,
    at: &[G1Affine<C>],
) -> TargetOver<C, K> {
    let (first, mut constants) = (&at[0], empty_slots::<[C::FqOver<K>; 3], MAX_FUNCTIONS>());
    if at.len() > 1 {
        let inverse = invert_or_zero(&(first.x * first.y));
        for (power, point) in at.iter().enumerate().skip(1) {
            let ratios = [
                point.y * first.x * inverse,
                point.x * first.y * inverse,
                C::Fp::ONE,
            ];
            let constant = |term: usize| match TwistLine::<C>::POWERS[term] {
                0 => C::Fq::from_prime(ratios[term]),
                j => {
                    let gamma: C::Fq = element(Frobenius::new::<C>(power).gamma(j), 0);
                    C::Fq::of_raw(gamma.raw().scale(ratios[term].raw()))
                }
            };
            constants[power] = Some(Values::enter(cpu, &map_array([0, 1, 2], constant)));
        }
    }
    let walk = &mut TwistWalk::<C, K>::new(cpu, &q.to_array(), chain);
    (&mut *steps)
        .take(skipped)
        .for_each(|step| walk.step(step, &mut |_| {}));
    let point: &[K; 2] = &Values::enter(cpu, &scaled::<C, _>([-first.x, first.y]));
    miller(cpu, steps, &mut |step, f| {
        walk.step_at(step, point, &mut |[y, x, c]| {
            f.absorb(&Terms::<TwistLine<C>, _, _>::new(y, x, c));
            for (power, constants) in constants.iter().enumerate() {
                if let Some(constants) = constants {
                    let [y, x, c] = &line_image([y, x, c], Frobenius::new::<C>(power), constants);
                    f.absorb(&Terms::<TwistLine<C>, _, _>::new(y, x, c));
                }
            }
        });
    })
}

/// Applies a Frobenius map of Fq to each term of a line, and multiplies it by its constant.
#[inline(never)]
pub fn line_image<F: Value>(terms: [&F; 3], map: Frobenius, [a, b, c]: &[F; 3]) -> [F; 3] {
    let [x, y, z] = &map_array(terms, |term| term.frobenius_with(map.power, map.below));
    round!(|a, b, c, x, y, z| in_place!(
        F::InRound,
        [x.mul_reduced(a), y.mul_reduced(b), z.mul_reduced(c)]
    ))
}

/// The product over i of g_{points\[i\]}(at\[i\]), with a running point on the curve for each i. In a step whose
/// `power` is j, function i adds `points[i + j]`.
#[inline(never)]
pub fn on_curve<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    chain: MillerChain,
    skipped: usize,
    steps: &mut dyn Iterator<Item = Step>,
    points: &[G1Affine<C>],
    at: &[G2Affine<C>],
) -> TargetOver<C, K> {
    let mut addends = [[K::zero(cpu); 2]; MAX_FUNCTIONS + 2];
    for (addend, point) in addends.iter_mut().zip(points) {
        *addend = Values::enter(cpu, &point.to_array());
    }
    let mut functions = empty_slots::<_, MAX_FUNCTIONS>();
    for ((function, q), start) in functions.iter_mut().zip(at).zip(&addends) {
        let [x, y] = unscaled::<C, _>(q.to_array());
        let at: [C::FqOver<K>; 2] = Values::enter(cpu, &[y, -x]);
        *function = Some((Walk::<OnCurve<C>, K>::new(start, chain), at));
    }
    type WithLineAt<'a, K, F> = &'a mut dyn FnMut([&K; 3], &[F; 2]);
    let mut advance = |step: Step, line: WithLineAt<K, C::FqOver<K>>| {
        for (i, (walk, at)) in functions.iter_mut().flatten().enumerate() {
            walk.step(step, &addends[i + step.power()], &mut |terms| {
                line(terms, at)
            });
        }
    };
    (&mut *steps)
        .take(skipped)
        .for_each(|step| advance(step, &mut |_, _| {}));
    miller(cpu, steps, &mut |step, f| {
        advance(step, &mut |[y, x, c], [y_q, minus_x_q]| {
            let ([y, x], c) = (&evaluate([y_q, minus_x_q], &[*x, *y]), &Value::from_base(c));
            f.absorb(&Terms::<<C::Twist as SexticTwist>::CurveLine, _, _>::new(
                y, x, c,
            ));
        });
    })
}
