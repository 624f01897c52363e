//! The Legendre symbol in constant time, from the divsteps of the inversion.
//!
//! A divstep may turn (f, g) into (g, −f); then it may add f to g, and it halves g. The Jacobi
//! symbol (g/|f|) changes sign
//!
//! - at a halving, if f ≡ ±3 mod 8;
//! - at a turn, if f ≡ 1 and g ≡ 3 mod 4; and again if f goes from positive to negative.
//!
//! The low words do not show the sign of f. But every turn is clockwise and the other moves keep f,
//! so f changes sign as often as the first coordinate of (0, 1) does under the same moves, or once
//! more. The sign of f after a batch tells which. The idea is Hamburg's, ePrint 2021/1271.

use subtle::Choice;

use super::backend::choice;
use super::integer::bit_length;
use super::inversion::{BATCH, Signed, half_batch, steps};

/// Whether x is a square modulo the prime p, for 0 < x < p.
#[inline(never)]
pub fn is_residue<const N: usize>(x: &[u64; N], p: &[u64; N]) -> Choice {
    let [mut f, mut g] = [*p, *x].map(|low| Signed { low, top: 0 });
    // Bit 1 of `flips` is the parity of the changes that the low words show.
    let (mut zeta, mut flips, mut crossings) = (-1, 0, 0);
    for _ in 0..steps(bit_length(p)).div_ceil(BATCH / 2) {
        let (mut f_low, mut g_low) = (f.low[0] as i64, g.low[0] as i64);
        let rows = half_batch(
            &mut zeta,
            &mut f_low,
            &mut g_low,
            |[f, row], [next, next_row]| {
                flips ^= (next & !f) ^ next ^ next >> 1;
                crossings += (row ^ next_row) as u64 >> 63;
            },
        );
        [f, g] = rows
            .map(|[u, v]| Signed::combination([(u << (BATCH / 2), &f), (v << (BATCH / 2), &g)]));
        crossings += (crossings ^ f.top as u64 >> 63) & 1;
    }
    // f starts positive, so the first crossing and every other one is downwards.
    choice((flips as u64 ^ (crossings + 1)) & 2 == 0)
}
