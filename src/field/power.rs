//! Powers by a public exponent.

use super::Field;
use super::words::{bit_length, window};

/// How many elements have their roots taken together.
pub const ROOT_BATCH: usize = 2;

/// Raises one to [`ROOT_BATCH`] elements to the same exponent, in place.
pub type Power<F> = fn(&mut [F], &[u64]);

/// Each base to an exponent in little-endian words, by sliding windows. The chains advance in
/// step, so that the processor can overlap them.
#[inline(never)]
pub fn pow_interleaved<T: Field, const K: usize>(bases: [T; K], exponent: &[u64]) -> [T; K] {
    const WIDTH: u32 = 5;
    let (mut odd_powers, mut powers) = ([bases; 1 << (WIDTH - 1)], bases);
    for k in 0..K {
        let square = bases[k].square();
        for i in 1..odd_powers.len() {
            odd_powers[i][k] = odd_powers[i - 1][k].mul_reduced(&square);
        }
        powers[k] = T::ONE;
    }
    let mut left = bit_length(exponent);
    while left > 0 {
        // The next bits down to the last one set within the window, or a single zero.
        let bits = window(exponent, left as i32 - WIDTH as i32) % (1 << WIDTH);
        let taken = if bits >> (WIDTH - 1) == 0 {
            1
        } else {
            WIDTH - bits.trailing_zeros()
        };
        for _ in 0..taken {
            for power in &mut powers {
                *power = power.square();
            }
        }
        if let digit @ 1.. = bits >> (WIDTH - taken) {
            for k in 0..K {
                powers[k] = powers[k].mul_reduced(&odd_powers[digit as usize / 2][k]);
            }
        }
        left -= taken;
    }
    powers
}

/// The [`Power`] on words.
pub fn pow_each<F: Field>(bases: &mut [F], exponent: &[u64]) {
    match bases {
        [a, b] => [*a, *b] = pow_interleaved([*a, *b], exponent),
        _ => bases[0] = bases[0].pow_vartime(exponent),
    }
}
