//! Pairings with a fixed point of G2, whose lines are computed once and used many times.

use core::fmt;

use zeroize::Zeroize;

use super::projective;
#[cfg(feature = "alloc")]
use super::stored::{self, StoredLines};
use crate::field::backend::{Carrier, Elements, Values, on_backend};
use crate::pairing::{Curve, G1Affine, G2Affine, MillerValue};

/// A point of G2, prepared for use in many pairings.
///
/// With the feature `alloc` it also holds the lines of its Miller loop, which saves a third to a half of every
/// later loop. The lines are stored in the form of the back end in use. Under another
/// [`Backend`](crate::Backend) the results are still right, but no time is saved. The lines are wiped when
/// dropped.
///
/// ```
/// use sextic::{Bls12_381 as C, G1Affine, G2Affine, G2Prepared, miller_loop_prepared, pairing};
///
/// let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
/// let prepared = G2Prepared::from(q);
/// for p in [p, -p] {
///     let value = miller_loop_prepared(&[(&p, &prepared)]);
///     assert_eq!(value.final_exponentiation(), pairing(&p, &q));
/// }
/// ```
#[derive(Clone)]
pub struct G2Prepared<C: Curve> {
    point: G2Affine<C>,
    #[cfg(feature = "alloc")]
    pub(super) lines: StoredLines,
}

impl<C: Curve> G2Prepared<C> {
    /// The point that was prepared.
    pub fn point(&self) -> &G2Affine<C> {
        &self.point
    }
}

/// [`G2Prepared::from`] on the carrier `K`.
#[cfg_attr(not(feature = "alloc"), allow(unused_variables))]
pub fn prepare_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    point: G2Affine<C>,
) -> G2Prepared<C> {
    G2Prepared {
        point,
        #[cfg(feature = "alloc")]
        lines: StoredLines::new::<C, K>(cpu, &point),
    }
}

impl<C: Curve> From<G2Affine<C>> for G2Prepared<C> {
    fn from(point: G2Affine<C>) -> Self {
        on_backend!(C::Residues, prepare_on::<C>(point))
    }
}

/// Wipes a secret point and its lines, and leaves the identity.
impl<C: Curve> Zeroize for G2Prepared<C> {
    fn zeroize(&mut self) {
        self.point.x.raw_mut().wipe();
        self.point.y.raw_mut().wipe();
        #[cfg(feature = "alloc")]
        self.lines.wipe();
    }
}

impl<C: Curve> fmt::Debug for G2Prepared<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("G2Prepared").field(&self.point).finish()
    }
}

/// [`miller_loop_prepared`] on the carrier `K`. Lines that were stored on `K` are replayed, and the other pairs
/// go through an ordinary Miller loop.
pub fn miller_loop_prepared_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    pairs: &[(&G1Affine<C>, &G2Prepared<C>)],
) -> MillerValue<C> {
    let walked = |is_walked: fn(&G2Prepared<C>) -> bool| {
        let pairs = pairs.iter().filter(|(_, q)| is_walked(q));
        projective::product::<C, K>(cpu, &mut pairs.map(|&(p, q)| (p, &q.point)))
    };
    #[cfg(feature = "alloc")]
    {
        let is_walked = |q: &G2Prepared<C>| !q.lines.are_on::<C, K>();
        let replayed = stored::product::<C, K>(cpu, pairs);
        if pairs.iter().any(|(_, q)| is_walked(q)) {
            replayed * walked(is_walked)
        } else {
            replayed
        }
    }
    #[cfg(not(feature = "alloc"))]
    walked(|_| true)
}

/// [`miller_loop`](crate::miller_loop) with prepared second arguments.
///
/// ```
/// use sextic::{Bls12_381 as C, G1Affine, G2Affine, G2Prepared, Gt, Scalar, miller_loop_prepared};
///
/// let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
/// let a = Scalar::<C>::from(5);
/// let (key, minus_q) = (G2Prepared::from(G2Affine::from(q * a)), G2Prepared::from(-q));
///
/// // e(P, aQ) = e(aP, Q)
/// let value = miller_loop_prepared(&[(&p, &key), (&(p * a).into(), &minus_q)]);
/// assert_eq!(value.final_exponentiation(), Gt::identity());
/// ```
pub fn miller_loop_prepared<C: Curve>(pairs: &[(&G1Affine<C>, &G2Prepared<C>)]) -> MillerValue<C> {
    on_backend!(C::Residues, miller_loop_prepared_on::<C>(pairs))
}
