//! The optimal ate pairing: single, in products and in batches.

use core::ops::{Mul, MulAssign};

use subtle::Choice;

use super::affine;
use super::backend::lanes;
use super::exponent::final_exponentiation;
use super::miller::{Source, miller};
use super::schedule::{Across, Pair, Schedule, Single, Within, optimal_loop};
use super::{Curve, G1Affine, G2Affine, Gt};
use crate::curves::Scalar;
use crate::field::carrier::{Portable, words};
use crate::field::{Field, PrimeField};
use crate::tower::{Fk, Target};

/// The output of Miller loops, before the final exponentiation. Values multiply with `*`.
///
/// It is defined only up to factors that the final exponentiation removes, so it has no equality.
/// It is never zero, and the default is 1.
#[derive(Clone, Copy)]
pub struct MillerValue<C: Curve>(pub(crate) Fk<C>);

impl<C: Curve> MillerValue<C> {
    /// The product of all the elements of all the values, if there are any.
    pub(super) fn of<T: Target>(mut values: impl Iterator<Item = T>) -> Option<Self> {
        let mut product = values.next()?;
        for value in values {
            product = product.times(&value);
        }
        let elements = product.leave::<C>().into_iter().take(T::ELEMENTS);
        Some(elements.map(Self).product())
    }

    /// The product of the pairings whose loops went into this value.
    pub fn final_exponentiation(&self) -> Gt<C> {
        fn on<C: Curve, T: Target>(cpu: T::Cpu, f: &Fk<C>) -> Gt<C> {
            Gt(final_exponentiation::<C, T>(&T::enter(cpu, [words(f); 4])).leave::<C>()[0])
        }
        match lanes::<C>() {
            Some(cpu) => on::<C, Within<C, C::Lanes>>(cpu, &self.0),
            None => on::<C, Single<C>>(Portable, &self.0),
        }
    }
}

impl<C: Curve> Default for MillerValue<C> {
    fn default() -> Self {
        Self(Fk::<C>::ONE)
    }
}

impl<C: Curve> Mul for MillerValue<C> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
}

impl<C: Curve> MulAssign for MillerValue<C> {
    fn mul_assign(&mut self, other: Self) {
        self.0 *= other.0;
    }
}

impl<C: Curve> core::iter::Product for MillerValue<C> {
    fn product<I: Iterator<Item = Self>>(values: I) -> Self {
        values.reduce(Mul::mul).unwrap_or_default()
    }
}

/// The arguments of one pairing in a product.
pub trait Term<C: Curve>: Sized {
    /// The lines of one to [`Target::ELEMENTS`] terms. Lanes left over give 1.
    fn source<S: Schedule<C>>(cpu: S::Cpu, group: &[Self]) -> impl Source<S>;
}

/// The walk of the pairs `pair(0)`, `pair(1)`, …, one for each element of `S`.
#[inline(never)]
pub(super) fn walk<C: Curve, S: Schedule<C>>(
    cpu: S::Cpu,
    pair: impl Fn(usize) -> (G1Affine<C>, G2Affine<C>),
) -> S::Walk {
    let function = optimal_loop::<C>();
    let prepare = |(p, q)| Pair::new(&p, &q, function);
    let mut pairs = [prepare(pair(0)); 4];
    for (lane, slot) in pairs.iter_mut().enumerate().take(S::ELEMENTS).skip(1) {
        *slot = prepare(pair(lane));
    }
    S::walk(cpu, pairs.each_ref(), function)
}

impl<C: Curve> Term<C> for (G1Affine<C>, G2Affine<C>) {
    fn source<S: Schedule<C>>(cpu: S::Cpu, group: &[Self]) -> impl Source<S> {
        walk::<C, S>(cpu, |lane| {
            group
                .get(lane)
                .copied()
                .unwrap_or((G1Affine::identity(), G2Affine::identity()))
        })
    }
}

/// One loop over as many terms as `SOURCES` sources hold.
#[inline(never)]
pub(super) fn shared_loop<C: Curve, S: Schedule<C>, I: Term<C>, const SOURCES: usize>(
    cpu: S::Cpu,
    terms: &[I],
) -> S {
    let mut sources = [const { None }; SOURCES];
    for (source, group) in sources.iter_mut().zip(terms.chunks(S::ELEMENTS)) {
        *source = Some(I::source::<S>(cpu, group));
    }
    miller(cpu, optimal_loop::<C>().steps(), &mut sources)
}

/// The product of all the Miller functions, in working memory of a fixed size. Nothing stands for 1.
#[inline(never)]
pub(super) fn loops<C: Curve, S: Schedule<C>, I: Term<C>, const SOURCES: usize>(
    cpu: S::Cpu,
    terms: &[I],
) -> Option<MillerValue<C>> {
    let chunks = terms.chunks(SOURCES * S::ELEMENTS);
    MillerValue::of(chunks.map(|chunk| shared_loop::<C, S, I, SOURCES>(cpu, chunk)))
}

/// A product in projective coordinates. The lanes go across groups of four; a few pairs are cheaper
/// with the lanes within each, as they then share one accumulator.
pub fn product<C: Curve, I: Term<C>>(terms: &[I]) -> MillerValue<C> {
    let Some(cpu) = lanes::<C>() else {
        return loops::<C, Single<C>, I, 8>(Portable, terms).unwrap_or_default();
    };
    let (groups, rest) = terms.split_at(if terms.len() < 8 {
        0
    } else {
        terms.len() / 4 * 4
    });
    let across = loops::<C, Across<C, C::Lanes>, I, 4>(cpu, groups);
    across
        .into_iter()
        .chain(loops::<C, Within<C, C::Lanes>, I, 7>(cpu, rest))
        .product()
}

/// Whole pairings of one to [`Target::ELEMENTS`] pairs, with one conversion in and one out.
#[inline(never)]
pub(super) fn pairings<C: Curve, S: Schedule<C>>(
    cpu: S::Cpu,
    group: &[(G1Affine<C>, G2Affine<C>)],
) -> [Fk<C>; 4] {
    final_exponentiation::<C, S>(&shared_loop::<C, S, _, 1>(cpu, group)).leave::<C>()
}

/// The optimal ate pairing, to the power m that the family's fastest final exponentiation gives.
///
/// m is 3 on BLS curves, 2z(6z² + 3z + 1) on BN curves and 3z²/49 on KSS18 curves. On BLS12-381 the
/// value is blst's, bit for bit. An identity in either argument gives the identity.
pub fn pairing<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    let pair = [(*p, *q)];
    Gt(match lanes::<C>() {
        Some(cpu) => pairings::<C, Within<C, C::Lanes>>(cpu, &pair)[0],
        None => pairings::<C, Single<C>>(Portable, &pair)[0],
    })
}

/// The optimal ate pairing with the exact final exponent (p^k − 1)/r, as textbooks define it.
/// It costs one multiplication in G1 more than [`pairing()`].
pub fn pairing_exact<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    pairing(
        &(p * Scalar(PrimeField::from_words_reduced(C::CONSTANTS.chain_inverse))).into(),
        q,
    )
}

/// The Miller loops of a product of pairings, which share their squarings. A long product runs in
/// affine coordinates, and shares its inversions too.
pub fn miller_loop<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> MillerValue<C> {
    match lanes::<C>() {
        cpu if pairs.len() < affine::least_pairs::<C>(cpu.is_some()) => product(pairs),
        Some(cpu) => affine::product::<C, C::Lanes>(cpu, pairs),
        None => affine::product::<C, C::Fp>(Portable, pairs),
    }
}

/// The product of the [`pairing()`]s of all the pairs (their sum, in the notation of [`Gt`]), with
/// one final exponentiation. Its working memory does not grow with the list, which may be empty.
pub fn multi_pairing<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Gt<C> {
    miller_loop(pairs).final_exponentiation()
}

/// Whether the product of the pairings is 1.
pub fn pairing_check<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Choice {
    multi_pairing(pairs).is_identity()
}

/// The [`pairing()`] of each pair, four at a time where there are lanes.
#[cfg(feature = "alloc")]
pub fn pairing_batch<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> alloc::vec::Vec<Gt<C>> {
    let mut values = alloc::vec::Vec::with_capacity(pairs.len());
    for group in pairs.chunks(4) {
        match lanes::<C>() {
            Some(cpu) if group.len() == 4 => {
                values.extend(pairings::<C, Across<C, C::Lanes>>(cpu, group).map(Gt))
            }
            _ => values.extend(group.iter().map(|(p, q)| pairing(p, q))),
        }
    }
    values
}
