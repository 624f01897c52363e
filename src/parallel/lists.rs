//! Products and batches of pairings on several threads.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::vec;
use std::vec::Vec;

use subtle::Choice;

use super::pool;
use crate::pairing::miller::{affine, projective};
use crate::pairing::{Backend, Curve, G1Affine, G2Affine, Gt, MillerValue};

/// The number of chunks into which a product of pairings is split: the least multiple of `threads` for which
/// every chunk fits in one shared Miller loop, but no more than there are pairs.
///
/// A longer chunk would share no more squarings, and a thread that falls behind would delay more work.
fn chunk_count(backend: Backend, pairs: usize, threads: usize) -> usize {
    let fewest = pairs.div_ceil(match backend.multiplier() {
        None => affine::MAX_SHARED,
        Some(_) => projective::MAX_SHARED,
    });
    fewest.next_multiple_of(threads).min(pairs)
}

/// The range of chunk number `index`, when `len` items are split into `count` chunks. The lengths differ by at
/// most one. The longer chunks come first, because the calling thread takes the first and starts earliest.
pub(super) fn chunk(len: usize, count: usize, index: usize) -> Range<usize> {
    let start = |index: usize| index * (len / count) + index.min(len % count);
    start(index)..start(index + 1)
}

/// The product of `count` values, each computed on whichever thread is free.
pub(super) fn product<C: Curve>(
    count: usize,
    value: &(dyn Fn(usize) -> MillerValue<C> + Sync),
) -> MillerValue<C> {
    let product = Mutex::new(MillerValue::default());
    pool::run(count, &|index| {
        let value = value(index);
        *product.lock().unwrap_or_else(PoisonError::into_inner) *= value;
    });
    product.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// [`miller_loop`](crate::miller_loop), with the pairs divided among the threads. Its working memory does not
/// grow with the list.
///
/// The value may differ from the serial one by a factor that the final exponentiation removes.
pub fn miller_loop<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> MillerValue<C> {
    let threads = rayon::current_num_threads();
    if threads == 1 {
        return crate::pairing::miller_loop(pairs);
    }
    let count = chunk_count(Backend::of::<C>(), pairs.len(), threads);
    product(count, &|index| {
        crate::pairing::miller_loop(&pairs[chunk(pairs.len(), count, index)])
    })
}

/// [`multi_pairing`](crate::multi_pairing), with the Miller loops divided among the threads and one final
/// exponentiation. Its working memory does not grow with the list.
pub fn multi_pairing<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Gt<C> {
    match pairs {
        [(p, q)] => super::pairing(p, q),
        _ => miller_loop(pairs).final_exponentiation(),
    }
}

/// [`pairing_check`](crate::pairing_check): whether [`multi_pairing`] gives the identity.
#[must_use]
pub fn pairing_check<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Choice {
    multi_pairing(pairs).is_identity()
}

/// [`pairing_batch`](crate::pairing_batch), with each pair on whichever thread is free.
pub fn pairing_batch<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Vec<Gt<C>> {
    if rayon::current_num_threads() == 1 {
        return crate::pairing::pairing_batch(pairs);
    }
    if let [(p, q)] = pairs {
        return vec![super::pairing(p, q)];
    }
    pool::map(pairs.len(), |index| {
        let (p, q) = &pairs[index];
        crate::pairing::pairing(p, q)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_is_cut_evenly() {
        let lengths = |backend, pairs, threads| {
            let count = chunk_count(backend, pairs, threads);
            Vec::from_iter((0..count).map(|index| chunk(pairs, count, index).len()))
        };
        assert_eq!(lengths(Backend::Avx2, 3, 8), [1; 3]);
        assert_eq!(lengths(Backend::Avx2, 9, 4), [3, 2, 2, 2]);
        assert_eq!(lengths(Backend::Avx2, 64, 2), [16; 4]);
        assert_eq!(lengths(Backend::Adx, 64, 2), [32; 2]);
        assert_eq!(lengths(Backend::Adx, 65, 2), [17, 16, 16, 16]);
    }
}
