//! The β-Weil pairing of Aranha et al., ePrint 2012/232, §3.
//!
//! Let e = k/6. Write P_i for \[p^i\]P, and g_R for the Miller function of the optimal ate pairing that starts
//! at R. The β-Weil pairing is the easy part of the final exponentiation, applied to a product of e *factors*.
//! Factor i, for i from 0 to e − 1, is
//!
//! ```text
//! (g_{P_i}(Q) / g_Q(P_i))^(p^j),   where j = e − 1 − i.
//! ```
//!
//! The Frobenius map fixes P_i, so raising to p^j is the same as replacing Q with ψ^j(Q). All the numerators can
//! therefore share one accumulator and its squarings, and so can all the denominators.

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

/// The points P_0 to P_(e+1). There are two more than there are factors, because the closing steps of factor i
/// may add P_(i+1) and P_(i+2).
pub type Multiples<C> = [G1Affine<C>; MAX_FUNCTIONS + 2];

/// Computes P_0 to P_(count−1). Each of P_1 to P_(e−1) costs a scalar multiplication by an integer about as long
/// as the seed. Later ones come from the endomorphism.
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

/// The product of the numerators of the factors in the range `factors`. Only the lines of the steps in the range
/// `steps` are included.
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

/// The product of the denominators of the factors in the range `factors`, conjugated. Only the lines of the
/// steps in the range `steps` are included.
///
/// After the easy part the conjugate is the inverse, so the caller multiplies by this instead of dividing. The
/// conjugation is free: the lines are evaluated at −P_i instead of P_i.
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

/// The β-Weil pairing. It takes k/3 short Miller loops, where k is the embedding degree, and skips the hard part
/// of the final exponentiation.
///
/// **Its value differs from [`pairing`](crate::pairing())'s**, of which it is a fixed power, so all parties to a
/// protocol must use the same one. On one thread it is the slower of the two. Choose it when the latency of a
/// single pairing matters and four or more cores are free for `parallel::beta_weil`. If either argument is the
/// identity, so is the result.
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
