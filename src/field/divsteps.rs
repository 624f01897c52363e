//! Divsteps: the binary GCD of Bernstein and Yang (ePrint 2019/266), on which inversion and the Legendre symbol
//! are built.
//!
//! A divstep acts on an odd integer f and any integer g. It may replace (f, g) with (g, −f), then adds f to g if
//! g is odd, and halves g. Its choices depend only on the lowest bit of g and on a counter δ. So a *batch* of
//! steps can be worked out from the lowest word of f and of g alone, as a 2 × 2 matrix. That matrix is then
//! applied once to the full-length numbers.

use core::hint::select_unpredictable;
use core::ops::Range;

use super::backend::{divstep, opaque};
use super::integer;

/// The number of divsteps in a *run*, which is a third of a batch. A run is short enough for the low bits of f
/// or g, together with a row of the run's matrix, to fit in one word.
const RUN: u32 = 19;
/// The number of divsteps in a batch, which is also the number of bits in a limb of `Signed`.
pub(super) const BATCH: u32 = 3 * RUN;
const LIMB_MASK: i64 = (1 << BATCH) - 1;

/// The transition matrix of n divsteps, scaled by 2^n: its two rows, applied to the old (f, g), give 2^n times
/// the new f and g. In each row the absolute values of the entries sum to at most 2^n.
pub(super) type Matrix = [[i64; 2]; 2];

/// The number of batches that is sure to bring g to 0, starting from δ = ½ and 0 ≤ g ≤ f ≤ 2^bits. By the proof
/// in HOL Light's `Divstep`, n steps suffice if 9437·bits + 1 ≤ 4096n.
pub(super) const fn batches(bits: u32) -> usize {
    (9437 * bits + 1).div_ceil(4096).div_ceil(BATCH) as usize
}

/// The number of limbs for an integer of `bits` bits. The top limb has room for at least seven more bits.
pub(super) const fn limbs(bits: u32) -> usize {
    (bits / BATCH + 1) as usize
}

/// A signed integer in limbs of [`BATCH`] bits, lowest first. The top limb in use carries the sign, and may be
/// longer than the others.
#[derive(Clone, Copy)]
pub(super) struct Signed<const N: usize>([[i64; N]; 2]);

impl<const N: usize> Signed<N> {
    pub const ZERO: Self = Self([[0; N]; 2]);

    #[inline(always)]
    pub const fn new(words: &[u64; N]) -> Self {
        let (mut out, mut i) = (Self::ZERO, 0);
        while i < limbs(64 * N as u32) {
            let (index, shift) = (i * BATCH as usize / 64, i * BATCH as usize % 64);
            let above = if index + 1 < N { words[index + 1] } else { 0 };
            let bits = words[index] >> shift | above << 1 << (63 - shift);
            out.0.as_flattened_mut()[i] = bits as i64 & LIMB_MASK;
            i += 1;
        }
        out
    }

    /// Converts the integer in the first `len` limbs to words. It must not be negative, and must fit in `N`
    /// words.
    #[inline(always)]
    pub fn to_words(self, len: usize) -> [u64; N] {
        let mut words = [0; N];
        for (start, &limb) in (0..).step_by(BATCH as usize).zip(&self[..len]) {
            let (index, shift) = (start / 64, start % 64);
            words[index] |= (limb as u64) << shift;
            if index + 1 < N {
                words[index + 1] |= limb as u64 >> 1 >> (63 - shift);
            }
        }
        words
    }

    /// The number modulo 2^64.
    #[inline(always)]
    pub fn low_word(&self) -> i64 {
        self[0] | self[1] << BATCH
    }
}

impl<const N: usize> core::ops::Deref for Signed<N> {
    type Target = [i64];

    #[inline(always)]
    fn deref(&self) -> &[i64] {
        self.0.as_flattened()
    }
}

impl<const N: usize> core::ops::DerefMut for Signed<N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [i64] {
        self.0.as_flattened_mut()
    }
}

/// Applies `f` to both items of a pair. It replaces `array::map`, which the optimiser would not inline.
#[inline(always)]
fn both<T, U>([a, b]: [T; 2], f: impl Fn(T) -> U) -> [U; 2] {
    [f(a), f(b)]
}

/// sum + a·b.
#[inline(always)]
fn add_product(sum: i128, a: i64, b: i64) -> i128 {
    if !integer::IS_NARROW {
        return sum.wrapping_add(i128::from(a).wrapping_mul(b.into()));
    }
    // Multiply as unsigned words, and then correct the high word: read as unsigned, a negative factor is too
    // large by 2^64.
    let [a_sign, b_sign] = [a, b].map(|factor| opaque((factor >> 63) as u64));
    let (low, high) = integer::mul_add(a as u64, b as u64, sum as u64, 0);
    let excess = (a as u64 & b_sign).wrapping_add(b as u64 & a_sign);
    let high = high.wrapping_add((sum >> 64) as u64).wrapping_sub(excess);
    i128::from(high) << 64 | i128::from(low)
}

/// u·x + v·y modulo 2^64.
#[inline(always)]
fn dot([u, v]: [i64; 2], [x, y]: [i64; 2]) -> i64 {
    u.wrapping_mul(x).wrapping_add(v.wrapping_mul(y))
}

/// Applies the matrix of a batch to two numbers, and divides the results by 2^BATCH. Only the limbs in `range`
/// are read and written.
///
/// Without `modulus` the division must be exact. Otherwise `modulus` gives p and −1/p mod 2^64, and a multiple
/// of p is added to make it exact. That adds at most p/2 to the absolute value of each result.
#[inline(always)]
pub(super) fn apply<const N: usize>(
    matrix: &Matrix,
    [x, y]: &mut [Signed<N>; 2],
    range: Range<usize>,
    modulus: Option<(&Signed<N>, u64)>,
) {
    let (x, y) = (&mut x[range.clone()], &mut y[range]);
    let multiples = both(*matrix, |row| {
        let neg_inverse = modulus.map_or(0, |(_, neg_inverse)| neg_inverse as i64);
        dot(row, [x[0], y[0]]).wrapping_mul(neg_inverse) << (64 - BATCH) >> (64 - BATCH)
    });
    let mut sums = [0; 2];
    for i in 0..x.len() {
        for (j, [u, v]) in matrix.iter().enumerate() {
            sums[j] = add_product(add_product(sums[j], *u, x[i]), *v, y[i]);
            if let Some((p, _)) = modulus {
                sums[j] = add_product(sums[j], multiples[j], p[i]);
            }
        }
        if i > 0 {
            (x[i - 1], y[i - 1]) = (sums[0] as i64 & LIMB_MASK, sums[1] as i64 & LIMB_MASK);
        }
        sums = [sums[0] >> BATCH, sums[1] >> BATCH];
    }
    let top = x.len() - 1;
    (x[top], y[top]) = (sums[0] as i64, sums[1] as i64);
}

/// Watches the steps inside a batch. The Legendre symbol needs this to track its sign; inversion passes `()`.
pub(super) trait Observer {
    /// Called for each step, with the packed word of f before and after it. The lowest three bits of that word
    /// are those of f. Its sign is that of the first coordinate of the vector (0, 1), after the steps of the
    /// current run so far.
    #[inline(always)]
    fn step(&mut self, _before: i64, _after: i64) {}

    /// Called after each run, with the matrix of the batch so far.
    #[inline(always)]
    fn run(&mut self, _matrix: &Matrix) {}
}

impl Observer for () {}

/// Computes the matrix of a batch in constant time, from the low words of f and g. `zeta` holds the counter as
/// the integer ζ = −δ − ½, and is updated.
#[inline(always)]
pub(super) fn batch(zeta: &mut i64, mut low: [i64; 2], observer: &mut impl Observer) -> Matrix {
    let mut matrix = [[1, 0], [0, 1]];
    for _ in 0..BATCH / RUN {
        // Each of f and g is packed into one word with its row (u, v) of the matrix, so that one operation
        // updates all three. At the start of a run the word is
        //
        // ```text
        // (the low 21 bits of the number) + 2^41·u + 2^62·v
        // ```
        //
        // The steps halve the two upper parts exactly. No sum reaches 2^63, since the two rows cannot both be
        // (0, ±1).
        let [f, g] = both(low, |word| word & ((1 << (RUN + 2)) - 1));
        let mut words = [f | 1 << 41, g | 1 << 62];
        for _ in 0..RUN {
            let before = words[0];
            divstep(zeta, &mut words);
            observer.step(before, words[0]);
        }
        let rows = both(words, |word| {
            let rounded = word.wrapping_add(1 << 21 | 1 << 42);
            [
                (rounded >> 22 & 0x1f_ffff).wrapping_sub(1 << 20),
                rounded >> 43,
            ]
        });
        low = both(rows, |row| dot(row, low) >> RUN);
        matrix = both(rows, |row| {
            [0, 1].map(|j| dot(row, [matrix[0][j], matrix[1][j]]))
        });
        observer.run(&matrix);
    }
    matrix
}

/// Computes the matrix of a batch in variable time, by Brent and Kung's plus-minus steps.
///
/// The counter δ is α − β, for bounds |f| ≤ 2^α and |g| ≤ 2^β. The number with the larger bound is replaced with
/// whichever of g + f and g − f is a multiple of 4, and all its trailing zeros are shifted out at once. So a
/// batch lowers α + β by at least 28.
#[inline(always)]
pub(super) fn batch_vartime(delta: &mut i64, [mut f, mut g]: [i64; 2]) -> Matrix {
    let (mut f_row, mut g_row, mut left) = ([1, 0], [0, 1], i64::from(BATCH));
    loop {
        let zeros = i64::from(g.trailing_zeros());
        if zeros >= left {
            *delta += left;
            return [both(f_row, |entry| entry << left), g_row];
        }
        (g, f_row) = (g >> zeros, both(f_row, |entry| entry << zeros));
        (*delta, left) = (*delta + zeros, left - zeros);
        let (swaps, subtracts) = (*delta > 0, (f ^ g) & 2 == 0);
        let step = |f: i64, g: i64| {
            // `opaque` keeps the sum and the difference apart. Otherwise the optimiser would merge them into a
            // conditional negation of f and an addition, which takes a cycle longer.
            let [sum, difference] = [g.wrapping_add(f), g.wrapping_sub(f)].map(|x| {
                if integer::IS_NARROW {
                    x
                } else {
                    opaque(x as u64) as i64
                }
            });
            (
                select_unpredictable(swaps, g, f),
                select_unpredictable(subtracts, difference, sum),
            )
        };
        (f, g) = step(f, g);
        (f_row[0], g_row[0]) = step(f_row[0], g_row[0]);
        (f_row[1], g_row[1]) = step(f_row[1], g_row[1]);
        *delta = select_unpredictable(swaps, -*delta, *delta) - 1;
    }
}
