//! The optimal ate pairing: single, in products and in batches.

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable};

use super::final_exp::final_exponentiation;
use super::miller::{affine, projective};
use super::{Curve, G1Affine, G2Affine, Gt, MillerValue, Pair};
use crate::curves::Scalar;
use crate::field::PrimeField;
use crate::field::backend::{BaseRing, Carrier, Secrecy, TimingMode, Values, on_backend};
use crate::tower::Fk;

/// [`pairing()`] on the carrier `K`, with one conversion in and one out.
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

/// [`miller_loop`] on the carrier `K`. Affine steps save products and hardly a reduction, and run
/// on words alone.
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

/// The optimal ate pairing, to the power m that the family's fastest final exponentiation gives.
///
/// m is 3 on BLS curves, 2z(6z² + 3z + 1) on BN curves and 3z²/49 on KSS18 curves. On BLS12-381 the
/// value is blst's, bit for bit. An identity in either argument gives the identity.
pub fn pairing<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    on_backend!(C::Residues, pairing_on::<C>(p, q))
}

/// The optimal ate pairing with the exact final exponent (p^k − 1)/r, as textbooks define it.
/// It costs one multiplication in G1 more than [`pairing()`].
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

/// The Miller loops of a product of pairings, which share their squarings.
pub fn miller_loop<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> MillerValue<C> {
    on_backend!(C::Residues, miller_loop_on::<C>(pairs))
}

/// The product of the [`pairing()`]s of all the pairs (their sum, in the notation of [`Gt`]), with
/// one final exponentiation. Its working memory does not grow with the list, which may be empty.
pub fn multi_pairing<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Gt<C> {
    miller_loop(pairs).final_exponentiation()
}

/// Whether the product of the pairings is 1.
#[must_use]
pub fn pairing_check<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Choice {
    multi_pairing(pairs).is_identity()
}

/// [`pairing_check`] for public points, as a verifier has them. It is faster, because its inversions
/// take a time that depends on the points.
#[must_use]
pub fn pairing_check_vartime<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> bool {
    let product = miller_loop(pairs).final_exponentiation_vartime();
    product.is_identity().into()
}

/// The [`pairing()`] of each pair.
#[cfg(feature = "alloc")]
pub fn pairing_batch<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> alloc::vec::Vec<Gt<C>> {
    pairs.iter().map(|(p, q)| pairing(p, q)).collect()
}
