//! The Legendre symbol in constant time, from the [`divsteps`](super::divsteps) of the inversion.
//!
//! A divstep may make a *turn*, which replaces (f, g) with (g, −f). Then it may add f to g, and it halves g. The
//! Jacobi symbol (g/|f|) changes sign
//!
//! - at a halving, if f ≡ ±3 mod 8;
//! - at a turn, if f ≡ 1 and g ≡ 3 mod 4; and again if f goes from positive to negative.
//!
//! The difficulty is to count the sign changes of f, because the low words do not show its sign. View (f, g) as
//! a vector in the plane. Every turn rotates it clockwise, and the other moves keep its first coordinate. So
//! under the same moves, the first coordinate of any vector changes sign as often as that of (0, 1) does, or
//! once more, and its final sign tells which. This rule is applied twice: to get the count for a batch from the
//! counts of its runs, and the count for f from those of the batches. The idea is Hamburg's, ePrint 2021/1271.

use subtle::Choice;

use super::backend::choice;
use super::divsteps::{Matrix, Observer, Signed, apply, batch, batches, limbs};
use super::{Fp, Modulus, PrimeField};

/// The changes of the symbol's sign so far.
#[derive(Default)]
struct Changes {
    /// Bit 1 is the parity of the turns with f ≡ 1 and g ≡ 3 mod 4.
    turns: i64,
    /// The exclusive or of f at every halving.
    halvings: i64,
    /// How often f has changed sign before this batch.
    crossings: u64,
    /// How often the first coordinate of the vector (0, 1) has changed sign within this batch.
    batch_crossings: u64,
}

/// Returns `count` or `count + 1`, so that the result is odd if and only if `value` is negative.
#[inline(always)]
fn with_parity_of_sign(count: u64, value: i64) -> u64 {
    count.wrapping_add((count ^ value as u64 >> 63) & 1)
}

impl Observer for Changes {
    #[inline(always)]
    fn step(&mut self, before: i64, after: i64) {
        self.turns ^= after & !before;
        self.halvings ^= after;
        self.batch_crossings = self
            .batch_crossings
            .wrapping_add((before ^ after) as u64 >> 63);
    }

    #[inline(always)]
    fn run(&mut self, matrix: &Matrix) {
        self.batch_crossings = with_parity_of_sign(self.batch_crossings, matrix[0][1]);
    }
}

/// Whether a non-zero x is a square. It works on the Montgomery form x·R, which has the same Legendre symbol
/// because R = 2^(64N) is a square.
#[inline(never)]
pub fn is_residue<M: Modulus<N>, const N: usize>(x: &Fp<M, N>) -> Choice {
    let (bits, mut zeta, mut changes) = (Fp::<M, N>::BITS, -1, Changes::default());
    let mut numbers = [const { Signed::new(&M::P) }, Signed::new(&x.0)];
    for _ in 0..batches(bits) {
        let low = [numbers[0].low_word(), numbers[1].low_word()];
        apply(
            &batch(&mut zeta, low, &mut changes),
            &mut numbers,
            0..limbs(bits),
            None,
        );
        let count = changes
            .crossings
            .wrapping_add(core::mem::take(&mut changes.batch_crossings));
        changes.crossings = with_parity_of_sign(count, numbers[0][limbs(bits) - 1]);
    }
    // f starts positive, so its first, third, fifth, … changes of sign go from positive to negative.
    let flips = changes.turns ^ changes.halvings ^ changes.halvings >> 1;
    choice((flips as u64 ^ changes.crossings.wrapping_add(1)) & 2 == 0)
}
