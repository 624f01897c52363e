//! Exponentiation of field elements. Exponents are given as little-endian 64-bit words.

use ff::Field as _;

use super::backend::{TimingMode, choice, on_lanes};
#[cfg(any(all(vectors, optimised), feature = "__internals"))]
use super::backend::{isa::Isa, lanes::Lanes};
use super::integer::{bit_length, window};
use super::{Field, Fp, Modulus};

/// The greatest width of a sliding window, in bits.
const WIDTH: u32 = 5;

/// Cuts an exponent into pieces for the sliding-window method, from the top bit down. A piece is a run of zeros
/// followed by a *window*, an odd number of at most `width` bits. The last piece may be zeros alone.
///
/// ```text
/// exponent   1 0 1 0 0 1 1 0 0      width 3
/// pieces     └─5─┘ └──3──┘ └0┘
/// ```
struct Windows<'a> {
    exponent: &'a [u64],
    /// How many bits are left.
    left: u32,
    width: u32,
}

impl<'a> Windows<'a> {
    /// Chooses the width from the exponent's length. Width w takes about 2^(w − 1) + bits/(w + 1)
    /// multiplications.
    fn new(exponent: &'a [u64]) -> Self {
        let left = bit_length(exponent);
        let width = match left {
            0..=24 => 2,
            25..=80 => 3,
            81..=240 => 4,
            _ => WIDTH,
        };
        Self {
            exponent,
            left,
            width,
        }
    }
}

impl Iterator for Windows<'_> {
    /// The length of a piece in bits, and its value. Only the last piece can have the value zero.
    type Item = (u32, usize);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let start = self.left;
        while self.left > 0 {
            let bits = window(self.exponent, self.left as i32 - 64);
            let zeros = bits.leading_zeros();
            if zeros + self.width <= 64 {
                let top = bits << zeros >> (64 - self.width);
                self.left -= zeros + self.width - top.trailing_zeros();
                return Some((start - self.left, (top >> top.trailing_zeros()) as usize));
            }
            self.left = self.left.saturating_sub(zeros);
        }
        (start > 0).then_some((start, 0))
    }
}

/// Turns a function that squares once into one that squares a given number of times.
#[inline(always)]
fn repeated<T>(square: impl Fn(&mut T)) -> impl Fn(&mut T, u32) {
    move |a, count| (0..count).for_each(|_| square(a))
}

/// Raises `base` to a public exponent by sliding windows. `square` squares a given number of times. Returns `None`
/// if the exponent is zero.
#[inline(always)]
fn sliding_windows<T: Copy>(
    base: T,
    exponent: &[u64],
    mul: impl Fn(&mut T, &T),
    square: impl Fn(&mut T, u32),
) -> Option<T> {
    let mut windows = Windows::new(exponent);
    let (_, first) = windows.next()?;
    let (mut odd_powers, mut power, mut base_squared) = ([base; 1 << (WIDTH - 1)], base, base);
    square(&mut base_squared, 1);
    for odd_power in &mut odd_powers[1..1 << (windows.width - 1)] {
        mul(&mut power, &base_squared);
        *odd_power = power;
    }
    power = odd_powers[first / 2];
    for (bits, value) in windows {
        square(&mut power, bits);
        if value > 0 {
            mul(&mut power, &odd_powers[value / 2]);
        }
    }
    Some(power)
}

/// Raises `base` to a secret exponent in constant time, in any field.
#[inline(never)]
pub fn secret_pow<T: Field>(base: &T, exponent: &[u64]) -> T {
    let _mode = TimingMode::enter_for_words();
    let mut power = T::ONE;
    for bit in (0..64 * exponent.len()).rev() {
        let is_set = choice(exponent[bit / 64] >> (bit % 64) & 1 == 1);
        power = power.square();
        power.conditional_assign(&(power * base), is_set);
    }
    power
}

/// Raises `base` to a public exponent, in any field. The time depends only on the exponent.
#[inline(never)]
pub fn pow<T: Field>(base: &T, exponent: &[u64]) -> T {
    let (mul, square) = (|a: &mut T, b: &T| *a *= *b, |a: &mut T| *a = a.square());
    sliding_windows(*base, exponent, mul, repeated(square)).unwrap_or(T::ONE)
}

/// Raises the first one or two of `bases` to `exponent` in place, and returns how many it raised. The two
/// exponentiations are interleaved, so that the processor can overlap them.
#[inline(never)]
fn pow_on_words<M: Modulus<N>, const N: usize>(bases: &mut [Fp<M, N>], exponent: &[u64]) -> usize {
    let [first, second, ..] = bases else {
        bases[0] = sliding_windows(bases[0], exponent, Fp::mul_over, Fp::square_repeatedly)
            .unwrap_or(Fp::ONE);
        return 1;
    };
    let powers = sliding_windows(
        [*first, *second],
        exponent,
        |a, b| (0..2).for_each(|k| a[k].mul_over(&b[k])),
        repeated(|a: &mut [_; 2]| a.iter_mut().for_each(Fp::square_over)),
    );
    [*first, *second] = powers.unwrap_or([Fp::ONE; 2]);
    2
}

/// Raises the first of `bases` to `exponent` in place, one in each lane of `isa`, and returns how many it
/// raised.
#[cfg(any(all(vectors, optimised), feature = "__internals"))]
#[inline(never)]
pub fn pow_on_lanes<M: Modulus<N>, const N: usize, I: Isa>(
    isa: I,
    bases: &mut [Fp<M, N>],
    exponent: &[u64],
) -> usize {
    let taken = bases.len().min(I::WIDTH);
    let bases = &mut bases[..taken];
    let lanes = Lanes::enter(isa, bases);
    match sliding_windows(
        lanes,
        exponent,
        Lanes::mul_assign,
        repeated(Lanes::square_assign),
    ) {
        Some(powers) => powers.leave(bases),
        None => bases.fill(Fp::ONE),
    }
    taken
}

/// Like `pow_on_lanes`, but with two registers of bases, whose exponentiations are interleaved. There must be
/// more bases than fit in one register.
#[cfg(all(vectors, optimised))]
#[inline(never)]
fn pow_on_two_registers<M: Modulus<N>, const N: usize, I: Isa>(
    isa: I,
    bases: &mut [Fp<M, N>],
    exponent: &[u64],
) -> usize {
    let taken = bases.len().min(2 * I::WIDTH);
    let (first, second) = bases[..taken].split_at_mut(I::WIDTH);
    let lanes = [Lanes::enter(isa, first), Lanes::enter(isa, second)];
    match sliding_windows(
        lanes,
        exponent,
        Lanes::mul_assign_both,
        repeated(Lanes::square_assign_both),
    ) {
        Some([low, high]) => _ = (low.leave(first), high.leave(second)),
        None => bases[..taken].fill(Fp::ONE),
    }
    taken
}

/// Calls `pow_on_two_registers` if the list is long enough and `isa` gains by it, and otherwise `pow_on_lanes`.
/// `MOST` bounds the length of the list.
#[cfg(all(vectors, optimised))]
#[inline(always)]
#[allow(clippy::collapsible_if, reason = "a lone constant prunes code")]
fn pow_on_set<M: Modulus<N>, const N: usize, const MOST: usize, I: Isa>(
    isa: I,
    bases: &mut [Fp<M, N>],
    exponent: &[u64],
) -> usize {
    if const { MOST > 8 && I::WIDTH == 8 && Lanes::<M, N, I>::RUNS_TWO } {
        if bases.len() > I::WIDTH {
            return pow_on_two_registers(isa, bases, exponent);
        }
    }
    pow_on_lanes(isa, bases, exponent)
}

/// Raises every base to `exponent` in place, on lanes or on words. `MOST` bounds the length of the list, so that
/// code which pays only for longer lists is not compiled.
#[allow(clippy::collapsible_if, reason = "a lone constant prunes code")]
pub fn pow_each<M: Modulus<N>, const N: usize, const MOST: usize>(
    mut bases: &mut [Fp<M, N>],
    exponent: &[u64],
) {
    while !bases.is_empty() {
        // In a field of up to four words, two interleaved exponentiations on words are faster than using lanes.
        if N <= 4 && bases.len() == 2 {
            pow_on_words(bases, exponent);
            return;
        }
        let taken = on_lanes!(
            M,
            N,
            [bases.len(), MOST],
            |isa| pow_on_set::<M, N, MOST, _>(isa, bases, exponent)
        );
        let taken = taken.unwrap_or_else(|| pow_on_words(bases, exponent));
        bases = &mut bases[taken..];
    }
}
