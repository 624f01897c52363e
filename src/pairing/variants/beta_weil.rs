//! The β-Weil pairing of Aranha et al., ePrint 2012/232, §3.
//!
//! Write P_i for \[p^i\]P, and g for the Miller function of the optimal ate pairing. *Factor* i, for
//! i < e, is (g_{P_i}(Q) / g_Q(P_i))^(p^j) with j = e − 1 − i. The Frobenius map fixes P_i, so its
//! power moves onto Q as ψ^j, and the factors of a side share their squarings.

use core::ops::Range;

use super::arguments::Arguments;
use super::functions::{MAX_FUNCTIONS, on_curve, on_twist, times_q};
use crate::field::Field;
use crate::field::backend::{Carrier, Secrecy, Value, Values, on_backend};
use crate::pairing::families::PairingFamily;
use crate::pairing::final_exp::easy_part;
use crate::pairing::miller::MillerChain;
use crate::pairing::{Curve, G1Affine, G2Affine, Gt};
use crate::tower::TargetOver;

/// P_0 to P_(e+1): the closing steps of a factor reach two further.
pub type Multiples<C> = [G1Affine<C>; MAX_FUNCTIONS + 2];

/// The first `count` multiples. Those up to P_(e−1) cost a multiple by about z each.
#[inline(never)]
pub fn multiples<C: Curve>(p: &G1Affine<C>, count: usize) -> Multiples<C> {
    let mut points = [*p; MAX_FUNCTIONS + 2];
    for i in 1..count {
        points[i] = match i.checked_sub(C::Fq::EXTENSION_DEGREE) {
            Some(earlier) => times_q::<C>(&points[earlier]),
            None => {
                let (point, image) = (points[i - 1], times_q::<C>(&points[i - 1]));
                C::Family::times_p::<C>(point.into(), image.into()).into()
            }
        };
    }
    points
}

/// ψ^power(Q).
#[inline(never)]
fn image<C: Curve>(q: &G2Affine<C>, power: usize) -> G2Affine<C> {
    if power == 0 {
        *q
    } else {
        q.endomorphism(power)
    }
}

/// The product of the numerators of `factors`, with the lines of `steps` alone.
#[inline(never)]
pub fn numerators<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    points: &Multiples<C>,
    q: &G2Affine<C>,
    factors: Range<usize>,
    steps: Range<usize>,
) -> TargetOver<C, K> {
    let mut at = [image::<C>(q, C::Fq::EXTENSION_DEGREE - factors.end); MAX_FUNCTIONS];
    for i in (1..factors.len()).rev() {
        at[i - 1] = image::<C>(&at[i], 1);
    }
    let chain = MillerChain::optimal::<C>();
    let (points, at) = (&points[factors.start..], &at[..factors.len()]);
    let all = &mut chain.steps().take(steps.end);
    on_curve::<C, K>(cpu, chain, steps.start, all, points, at)
}

/// The inverse of the product of the denominators of `factors`, with the lines of `steps` alone.
/// Evaluating at −P_i conjugates, which the easy part turns into inverting.
#[inline(never)]
pub fn denominators<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    points: &Multiples<C>,
    q: &G2Affine<C>,
    factors: Range<usize>,
    steps: Range<usize>,
) -> TargetOver<C, K> {
    let mut at = *points;
    for (slot, i) in at.iter_mut().zip(factors.clone().rev()) {
        *slot = -points[i];
    }
    let (chain, q) = (
        MillerChain::optimal::<C>(),
        &image::<C>(q, C::Fq::EXTENSION_DEGREE - factors.end),
    );
    let all = &mut chain.steps().take(steps.end);
    on_twist::<C, K>(cpu, chain, steps.start, all, q, &at[..factors.len()])
}

/// [`beta_weil`] on the carrier `K`.
#[inline(never)]
pub fn beta_weil_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    p: &G1Affine<C>,
    q: &G2Affine<C>,
) -> Gt<C> {
    let (e, arguments) = (C::Fq::EXTENSION_DEGREE, &Arguments::new(p, q));
    let (points, q) = (&multiples::<C>(&arguments.p, e + 2), &arguments.q);
    let above = numerators::<C, K>(cpu, points, q, 0..e, 0..usize::MAX);
    let below = denominators::<C, K>(cpu, points, q, 0..e, 0..usize::MAX);
    arguments.value(&easy_part::<C, _>(&above.mul(&below), Secrecy::Secret).leave())
}

/// The β-Weil pairing: 2e short Miller functions, e = k/6, and no hard final exponentiation.
///
/// **Its value differs from [`pairing`](crate::pairing())'s**, of which it is a fixed power, so all
/// parties to a protocol must use the same one. On one thread it is the slower of the two. Choose
/// it when the delay of a single pairing matters and four or more cores are free for
/// `parallel::beta_weil`. An identity in either argument gives the identity.
///
/// ```
/// use sextic::{Bls12_381 as C, G1, G2, Scalar, beta_weil};
///
/// let (p, q, a) = (G1::<C>::generator(), G2::<C>::generator(), Scalar::<C>::from(7));
/// assert_eq!(beta_weil(&(p * a).into(), &q.into()), beta_weil(&p.into(), &q.into()) * a);
/// ```
pub fn beta_weil<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    on_backend!(C::Residues, beta_weil_on::<C>(p, q))
}
