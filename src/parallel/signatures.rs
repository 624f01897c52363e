//! Batch verification of BLS signatures on several threads.

use std::ops::Range;
use std::vec;
use std::vec::Vec;

use rand_core::CryptoRng;

use super::lists::{chunk, product};
use crate::bls::{Batch, Error, Mode, PublicKey, Scheme, Signature, Variant, is_one};
use crate::pairing::Curve;

/// One distinct message, which needs a hash to the curve and a Miller loop, costs about as much as this many
/// terms of the weighted sums.
const MESSAGE_COST: usize = 12;

/// The most distinct messages that a part has on average, so that a thread which falls behind delays little
/// work.
const MOST_MESSAGES: usize = 64;

/// [`Scheme::verify_batch`], with the hashes, the weighted sums and the Miller loops divided among the threads.
/// Only the calling thread uses `rng`.
///
/// # Errors
///
/// The errors are the same as for [`Scheme::verify_batch`].
pub fn verify_batch<'a, C: Curve, V: Variant, M: Mode, T, R>(
    scheme: &Scheme<C, V, M>,
    batch: impl IntoIterator<Item = (&'a PublicKey<C, V>, &'a T, &'a Signature<C, V>)>,
    rng: &mut R,
) -> Result<(), Error>
where
    T: AsRef<[u8]> + ?Sized + 'a,
    R: CryptoRng + ?Sized,
{
    check(&scheme.weighted(batch, rng)?)
}

fn check<C: Curve, V: Variant>(batch: &Batch<C, V>) -> Result<(), Error> {
    let parts = parts(&batch.runs(0..batch.len()), rayon::current_num_threads());
    is_one(product(parts.len(), &|index| {
        batch.quotient(parts[index].clone())
    }))
}

/// Cuts the entries of a batch into parts of about equal cost. `runs` gives the ranges of entries that share a
/// message. If a cut falls inside a run, each of the parts hashes that message for itself.
fn parts(runs: &[Range<usize>], threads: usize) -> Vec<Range<usize>> {
    let total = runs.iter().map(|run| MESSAGE_COST + run.len()).sum();
    let count = match threads {
        1 => 1,
        _ => runs.len().div_ceil(MOST_MESSAGES).next_multiple_of(threads),
    };
    let count = count.min(total / MESSAGE_COST);
    let (mut parts, mut spent) = (vec![0..0; 1], 0);
    for run in runs {
        for entry in run.clone() {
            let last = parts.len() - 1;
            if spent < chunk(total, count, last).end {
                parts[last].end += 1;
            } else {
                parts.push(entry..entry + 1);
            }
            spent += 1 + MESSAGE_COST * usize::from(entry == run.start);
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_cut_by_cost() {
        let lengths = |runs: &[usize], threads| {
            let mut end = 0;
            let runs = Vec::from_iter(runs.iter().map(|len| (end..end + len, end += len).0));
            let parts = parts(&runs, threads);
            assert!(parts.iter().cloned().flatten().eq(0..end));
            Vec::from_iter(parts.iter().map(Range::len))
        };
        assert_eq!(lengths(&[1; 200], 1), [200]);
        assert_eq!(lengths(&[1; 200], 2), [50; 4]);
        assert_eq!(lengths(&[1; 3], 8), [1; 3]);
        assert_eq!(lengths(&[4], 8), [4]);
        assert_eq!(lengths(&[1000], 2), [494, 506]);
        assert_eq!(lengths(&[1, 1, 1, 1, 40], 2), [4, 40]);
    }
}
