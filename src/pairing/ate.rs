//! The optimal ate pairing: of one pair of points, as a product over many pairs, and for each pair of a list.

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable};

use super::final_exp::final_exponentiation;
use super::miller::{affine, projective};
use super::{Curve, G1Affine, G2Affine, Gt, MillerValue, Pair};
use crate::curves::Scalar;
use crate::field::PrimeField;
use crate::field::backend::{BaseRing, Carrier, Secrecy, TimingMode, Values, on_backend};
use crate::tower::Fk;

/// [`pairing()`] on the carrier `K`. The points are converted to `K` once, and the result is converted back
/// once.
#[inline(never)]
pub fn pairing_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    p: &G1Affine<C>,
    q: &G2Affine<C>,
) -> Gt<C> {
    let f = &projective::single::<C, K>(cpu, p, q);
    let value = final_exponentiation::<C, _>(f, Secrecy::Secret).leave();
    let is_undefined = projective::is_undefined_pair::<C>(p, q);
    Gt(Fk::<C>::conditional_select(
        &value,
        &Fk::<C>::ZERO,
        is_undefined,
    ))
}

/// [`miller_loop`] on the carrier `K`.
///
/// A long product on words uses affine coordinates. They save multiplications but hardly any reductions, so the
/// other carriers keep to homogeneous coordinates.
pub fn miller_loop_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    pairs: &[Pair<C>],
) -> MillerValue<C> {
    if const { !K::InRound::IS_LAZY } && pairs.len() >= affine::least_pairs::<C>() {
        affine::product(pairs)
    } else {
        projective::product::<C, K>(cpu, &mut pairs.iter().map(|(p, q)| (p, q)))
    }
}

/// The optimal ate pairing e(P, Q), raised to the fixed power m that the fastest final exponentiation of the
/// curve's family gives.
///
/// With z the curve's seed, m is 3 on BLS curves, 2z(6z² + 3z + 1) on BN curves and 3z²/49 on KSS18 curves. On
/// BLS12-381 the value equals blst's, bit for bit. If either argument is the identity, so is the result.
///
/// ```
/// use sextic::{Bls12_381 as C, G1, G2, Scalar, pairing};
///
/// let (p, q) = (G1::<C>::generator(), G2::<C>::generator());
/// let (a, b) = (Scalar::<C>::from(6), Scalar::<C>::from(7));
///
/// // e(aP, bQ) = e(P, Q)^(ab). GT is written additively, so `*` raises to a power.
/// let base = pairing(&p.into(), &q.into());
/// assert_eq!(pairing(&(p * a).into(), &(q * b).into()), base * (a * b));
/// assert!(bool::from(!base.is_identity()));
/// ```
pub fn pairing<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    on_backend!(C::Residues, pairing_on::<C>(p, q))
}

/// The optimal ate pairing with the exact final exponent (p^k − 1)/r, as textbooks define it. Here k is the
/// embedding degree, and r is the order of the groups.
///
/// It costs one scalar multiplication in G1 more than [`pairing()`].
///
/// ```
/// use sextic::{Bls12_381 as C, G1Affine, G2Affine, Scalar, pairing, pairing_exact};
///
/// // On a BLS curve, `pairing` gives the cube of the exact value.
/// let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
/// assert_eq!(pairing_exact(&p, &q) * Scalar::from(3), pairing(&p, &q));
/// ```
pub fn pairing_exact<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    let _mode = TimingMode::enter();
    pairing(
        &(p * Scalar(PrimeField::from_words_reduced(
            C::CONSTANTS.hard_power_inverse,
        )))
        .into(),
        q,
    )
}

/// The product of the Miller loops of all the pairs, without the final exponentiation. The loops share their
/// squarings, so this is faster than running each by itself.
///
/// ```
/// use sextic::{Bls12_381 as C, G1Affine, G2Affine, miller_loop, pairing};
///
/// let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
/// let value = miller_loop(&[(p, q), (p, q)]);
/// assert_eq!(value.final_exponentiation(), pairing(&p, &q).double());
/// ```
pub fn miller_loop<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> MillerValue<C> {
    on_backend!(C::Residues, miller_loop_on::<C>(pairs))
}

/// The product of the [`pairing()`]s of all the pairs (their sum, in the notation of [`Gt`]), with
/// one final exponentiation. Its working memory does not grow with the list, which may be empty.
///
/// ```
/// use sextic::{Bls12_381 as C, G1Affine, G2Affine, Gt, Scalar, multi_pairing, pairing};
///
/// let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
/// let r = (p * Scalar::from(5)).into();
/// assert_eq!(multi_pairing(&[(p, q), (r, q)]), pairing(&p, &q) + pairing(&r, &q));
/// assert_eq!(multi_pairing::<C>(&[]), Gt::identity());
/// ```
pub fn multi_pairing<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Gt<C> {
    miller_loop(pairs).final_exponentiation()
}

/// Whether the product of the pairings of all the pairs is 1, the identity of GT.
///
/// To test an equation of pairings, move every term to one side by negating its point of G1.
///
/// ```
/// use sextic::{Bls12_381 as C, G1Affine, G2Affine, Scalar, pairing_check};
///
/// let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
/// let a = Scalar::<C>::from(5);
/// let (ap, aq) = ((p * a).into(), (q * a).into());
///
/// // e(aP, Q) = e(P, aQ)
/// assert!(bool::from(pairing_check(&[(ap, q), (-p, aq)])));
/// assert!(!bool::from(pairing_check(&[(ap, q), (-p, q)])));
/// ```
#[must_use]
pub fn pairing_check<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Choice {
    multi_pairing(pairs).is_identity()
}

/// [`pairing_check`] for public points, such as a verifier's. It is faster, because it uses variable-time
/// inversions. Its running time depends on the points.
///
/// ```
/// use sextic::{Bls12_381 as C, G1, G2Affine, Scalar, pairing_check_vartime};
///
/// let hash = |message: &[u8]| G1::<C>::hash(message, b"MY-APP-V1");
/// let (secret, g) = (Scalar::<C>::from(5), G2Affine::<C>::generator());
/// let (signature, key) = ((hash(b"hello") * secret).into(), (g * secret).into());
///
/// // e(signature, g) = e(hash, key)
/// assert!(pairing_check_vartime(&[(signature, -g), (hash(b"hello").into(), key)]));
/// assert!(!pairing_check_vartime(&[(signature, -g), (hash(b"goodbye").into(), key)]));
/// ```
#[must_use]
pub fn pairing_check_vartime<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> bool {
    let product = miller_loop(pairs).final_exponentiation_vartime();
    product.is_identity().into()
}

/// The [`pairing()`] of each pair.
///
/// ```
/// use sextic::{Bls12_381 as C, G1Affine, G2Affine, pairing, pairing_batch};
///
/// let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
/// let value = pairing(&p, &q);
/// assert_eq!(pairing_batch(&[(p, q), (-p, q)]), [value, -value]);
/// ```
#[cfg(feature = "alloc")]
pub fn pairing_batch<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> alloc::vec::Vec<Gt<C>> {
    pairs.iter().map(|(p, q)| pairing(p, q)).collect()
}
