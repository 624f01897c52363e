//! Products and batches: threads times lanes.

use std::sync::{Mutex, PoisonError};
use std::vec;
use std::vec::Vec;

use super::pool;
use crate::engine::{Curve, G1Affine, G2Affine, Gt, MillerValue, miller_loop};

/// The pairs that fill the lanes.
const GROUP: usize = 4;

/// How many pairs of a product go to one task: whole groups where there are enough, and at most 64,
/// so that a thread that falls behind holds up little.
fn chunk_len(pairs: usize, threads: usize) -> usize {
    let tasks = pairs.div_ceil(64).next_multiple_of(threads);
    match pairs.div_ceil(tasks) {
        few @ ..8 => few,
        many => many.next_multiple_of(GROUP),
    }
}

/// [`multi_pairing`](crate::multi_pairing), with the Miller loops shared out and one final
/// exponentiation. Its working memory does not grow with the list.
pub fn multi_pairing<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Gt<C> {
    let threads = rayon::current_num_threads();
    if threads == 1 || pairs.is_empty() {
        return crate::engine::multi_pairing(pairs);
    }
    if let [(p, q)] = pairs {
        return super::pairing(p, q);
    }
    let len = chunk_len(pairs.len(), threads);
    let product = Mutex::new(MillerValue::default());
    pool::run(pairs.len().div_ceil(len), &|index| {
        let rest = &pairs[index * len..];
        let value = miller_loop(&rest[..len.min(rest.len())]);
        *product.lock().unwrap_or_else(PoisonError::into_inner) *= value;
    });
    let product = product.into_inner().unwrap_or_else(PoisonError::into_inner);
    product.final_exponentiation()
}

/// How many tasks of a batch take a whole group. The pairs of a last round go singly unless some
/// thread would get four of them anyway.
fn group_count(pairs: usize, threads: usize) -> usize {
    let last_round = pairs % (GROUP * threads);
    if last_round > (GROUP - 1) * threads {
        pairs / GROUP
    } else {
        (pairs - last_round) / GROUP
    }
}

/// [`pairing_batch`](crate::pairing_batch), with a group of four pairs on each thread at a time.
pub fn pairing_batch<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> Vec<Gt<C>> {
    let threads = rayon::current_num_threads();
    if threads == 1 {
        return crate::engine::pairing_batch(pairs);
    }
    if let [(p, q)] = pairs {
        return vec![super::pairing(p, q)];
    }
    let groups = group_count(pairs.len(), threads);
    let start = |index: usize| index + (GROUP - 1) * index.min(groups);
    let values = Mutex::new(vec![Gt::identity(); pairs.len()]);
    pool::run(pairs.len() - (GROUP - 1) * groups, &|index| {
        let range = start(index)..start(index + 1);
        let part = crate::engine::pairing_batch(&pairs[range.clone()]);
        values.lock().unwrap_or_else(PoisonError::into_inner)[range].copy_from_slice(&part);
    });
    values.into_inner().unwrap_or_else(PoisonError::into_inner)
}
