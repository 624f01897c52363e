//! Powers by a public exponent, given in little-endian words.

#[cfg(any(all(vectors, optimised), feature = "__internals"))]
use super::backend::lanes::{LaneIsa, Lanes};
use super::backend::on_lanes;
use super::words::{bit_length, window};
use super::{Field, Fp, Modulus};

/// The power by sliding windows, unless the exponent is zero.
#[inline(always)]
fn sliding_windows<T: Copy>(
    base: T,
    exponent: &[u64],
    mul: impl Fn(&mut T, &T),
    square: impl Fn(&mut T),
) -> Option<T> {
    const WIDTH: u32 = 5;
    let (mut odd_powers, mut power, mut base_squared) = ([base; 1 << (WIDTH - 1)], base, base);
    square(&mut base_squared);
    for odd_power in &mut odd_powers[1..] {
        mul(&mut power, &base_squared);
        *odd_power = power;
    }
    let (mut left, mut power) = (bit_length(exponent), None);
    while left > 0 {
        // The next bits down to the last one set within the window, or a single zero.
        let bits = window(exponent, left as i32 - WIDTH as i32) % (1 << WIDTH);
        let taken = if bits >> (WIDTH - 1) == 0 {
            1
        } else {
            WIDTH - bits.trailing_zeros()
        };
        let digit = (bits >> (WIDTH - taken)) as usize;
        if let Some(power) = &mut power {
            for _ in 0..taken {
                square(power);
            }
            if digit != 0 {
                mul(power, &odd_powers[digit / 2]);
            }
        } else {
            power = Some(odd_powers[digit / 2]);
        }
        left -= taken;
    }
    power
}

/// The powers on words. The chains advance in step, so that the processor can overlap them.
#[inline(never)]
pub fn pow_interleaved<T: Field, const K: usize>(bases: [T; K], exponent: &[u64]) -> [T; K] {
    let mul = |a: &mut [T; K], b: &[T; K]| (0..K).for_each(|k| a[k] = a[k].mul_reduced(&b[k]));
    let square = |a: &mut [T; K]| (0..K).for_each(|k| a[k] = a[k].square());
    sliding_windows(bases, exponent, mul, square).unwrap_or([T::ONE; K])
}

/// Raises the first bases in place, as many as `isa` has lanes, and returns how many those were.
#[cfg(any(all(vectors, optimised), feature = "__internals"))]
#[inline(never)]
pub fn pow_on_lanes<M: Modulus<N>, const N: usize, I: LaneIsa>(
    isa: I,
    bases: &mut [Fp<M, N>],
    exponent: &[u64],
) -> usize {
    let taken = bases.len().min(I::WIDTH);
    let bases = &mut bases[..taken];
    let lanes = Lanes::enter(isa, bases);
    match sliding_windows(lanes, exponent, Lanes::mul_assign, Lanes::square_assign) {
        Some(powers) => powers.leave(bases),
        None => bases.fill(Fp::ONE),
    }
    taken
}

/// Raises each base in place, on lanes or on words. Only what is fastest for some list of at most
/// `MOST` is compiled.
#[allow(clippy::collapsible_if, reason = "a lone constant prunes code")]
pub fn pow_each<M: Modulus<N>, const N: usize, const MOST: usize>(
    mut bases: &mut [Fp<M, N>],
    exponent: &[u64],
) {
    while !bases.is_empty() {
        let taken = on_lanes!(M, N, bases.len(), MOST, |isa| pow_on_lanes(
            isa, bases, exponent
        ));
        let taken = taken.unwrap_or_else(|| {
            if const { MOST > 1 } {
                if let Some(pair) = bases.first_chunk_mut::<2>() {
                    *pair = pow_interleaved(*pair, exponent);
                    return 2;
                }
            }
            bases[0] = bases[0].pow_vartime(exponent);
            1
        });
        bases = &mut bases[taken..];
    }
}
