//! The arithmetic of integers in `L` signed limbs of `W` bits. The kernels depend on the size alone, so moduli of
//! one size share them. Only the reduction is compiled for each modulus.
//!
//! Every sum wraps on overflow, which does no harm if the final sum fits its type.
//! [`LimbShape::check`](sextic_bounds::LimbShape::check) proves that it does.

use core::mem::MaybeUninit;

use sextic_bounds::LEADING_BITS;

use crate::field::backend::{inlined, opaque, unrolled};
use crate::field::integer::{bit_length, neg_inverse, power_of_two, window};

/// An unreduced product Σ cₖ·2^(kW), as its 2L columns cₖ: the lower L, and then the upper L.
pub type Columns<const L: usize> = [[i64; L]; 2];

/// The constants that the kernels need for a modulus p of N words. S = 2^(LW) is the Montgomery radix of limbs,
/// and R = 2^(64N) that of words.
pub struct Constants<const L: usize, const W: u32> {
    p: [i32; L],
    /// 2^−W mod p, as an integer of absolute value at most p/2 + 1.
    inverse_radix: [i32; L],
    /// −1/p mod 2^W.
    neg_inverse: i32,
    /// The shift that takes the two highest limbs of an integer, read as one number, down to the position of the
    /// `LEADING_BITS` leading bits of p.
    leading_shift: u32,
    /// 2^16 divided by the leading bits of p, for estimating a quotient by p.
    reciprocal: i32,
    /// S mod p, the Montgomery form of 1.
    pub one: [i32; L],
    /// S²/R mod p. A Montgomery product with it converts from words: x·R becomes x·S.
    pub entry: [i32; L],
    /// R mod p. A Montgomery product with it converts to words: x·S becomes x·R.
    pub exit: [i32; L],
}

impl<const L: usize, const W: u32> Constants<L, W> {
    pub const fn new<const N: usize>(p: &[u64; N]) -> Self {
        let (log_s, log_r) = (L as i32 * W as i32, 64 * N as i32);
        let leading_start = bit_length(p) - LEADING_BITS;
        let (limbs, neg_inverse) = (
            from_words::<L, W>(p),
            low_limb::<W>(neg_inverse(p[0]) as i32),
        );
        // 2^−W mod p is (1 + neg_inverse·p)/2^W, and that division is exact.
        let (mut inverse_radix, mut carry, mut j) =
            ([0; L], (1 + mul(neg_inverse, limbs[0])) >> W, 1);
        while j < L {
            (inverse_radix[j - 1], carry) = split::<W>(carry + mul(neg_inverse, limbs[j]));
            j += 1;
        }
        inverse_radix[L - 1] = carry as i32;
        Self {
            p: limbs,
            inverse_radix,
            neg_inverse,
            leading_shift: leading_start - (L as u32 - 2) * W,
            reciprocal: (1 << 16) / window(p, leading_start as i32) as i32,
            one: from_words::<L, W>(&power_of_two(log_s, p)),
            entry: from_words::<L, W>(&power_of_two(2 * log_s - log_r, p)),
            exit: from_words::<L, W>(&power_of_two(log_r, p)),
        }
    }
}

/// Runs `$body` for each `$k` below `$n`. Up to 24 limbs an optimised build unrolls this, so that the loop over
/// the products of each column has constant bounds.
macro_rules! each_limb {
    ($k:ident < $n:ident => $body:expr) => {
        if const { $n <= 24 && cfg!(optimised) } {
            unrolled!(@ $k, if $n <= 24 { $n } else { 0 }, $body, 24:
                0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23)
        } else {
            for $k in 0..$n {
                $body;
            }
        }
    };
}

/// The integer in `[−2^(W−1), 2^(W−1))` that is congruent to x modulo 2^W.
#[inline(always)]
const fn low_limb<const W: u32>(x: i32) -> i32 {
    x << (32 - W) >> (32 - W)
}

/// Splits x into a signed limb and a carry, such that x = limb + carry·2^W.
#[inline(always)]
const fn split<const W: u32>(x: i64) -> (i32, i64) {
    (low_limb::<W>(x as i32), x.wrapping_add(1 << (W - 1)) >> W)
}

/// Cuts an integer below S/4 from 64-bit words into signed limbs.
pub const fn from_words<const L: usize, const W: u32>(words: &[u64]) -> [i32; L] {
    let (mut limbs, mut carry, mut j) = ([0; L], 0, 0);
    while j < L {
        let bits = window(words, j as i32 * W as i32) & ((1 << W) - 1);
        (limbs[j], carry) = split::<W>((bits as i64).wrapping_add(carry));
        j += 1;
    }
    limbs
}

/// Reduces an integer between −p and p, both excluded, by adding p if it is negative. Returns its 64-bit words.
pub fn to_words<const N: usize, const L: usize, const W: u32>(
    limbs: &[i32; L],
    Constants { p, .. }: &Constants<L, W>,
) -> [u64; N] {
    let sign = limbs
        .iter()
        .fold(0, |carry: i32, limb| limb.wrapping_add(carry) >> W);
    let (sign, mut words, mut carry) = (opaque(sign as u64) as i32, [0; N], 0);
    for j in 0..L {
        let sum = limbs[j].wrapping_add(p[j] & sign).wrapping_add(carry);
        let (bits, start) = (sum as u64 & ((1 << W) - 1), j * W as usize);
        let parts = [bits << (start % 64), bits >> 1 >> (63 - start % 64)];
        for (word, part) in words.iter_mut().skip(start / 64).zip(parts) {
            *word |= part;
        }
        carry = sum >> W;
    }
    words
}

#[inline(always)]
const fn mul(a: i32, b: i32) -> i64 {
    (a as i64).wrapping_mul(b as i64)
}

/// Column k of a·b: the sum of aᵢ·bₖ₋ᵢ over the i below `end` for which both limbs exist. `end` must be at most
/// k + 1, and at most L.
#[inline(always)]
fn column<const L: usize>(a: &[i32; L], b: &[i32; L], k: usize, end: usize) -> i64 {
    let (mut sum, mut i) = (0i64, (k + 1).saturating_sub(L));
    while i < end {
        sum = sum.wrapping_add(mul(a[i], b[k - i]));
        i += 1;
    }
    sum
}

/// Ends a basic block on WebAssembly, by a branch that is never taken. Without it, the V8 engine interleaves all
/// the columns of a product and spills them, which takes 40% longer.
#[inline(always)]
fn end_block() {
    // SAFETY: `&false` is a reference to a constant, so it is aligned, initialised and readable.
    #[cfg(target_arch = "wasm32")]
    if unsafe { core::ptr::read_volatile(&false) } {
        core::arch::wasm32::unreachable();
    }
}

/// Initialises `out` with `column(k)` for each k below 2L.
#[inline(always)]
fn write_columns<const L: usize>(out: &mut MaybeUninit<Columns<L>>, column: impl Fn(usize) -> i64) {
    let write = inlined!(|out: &mut MaybeUninit<Columns<L>>, k: usize| {
        // SAFETY: `out` is a unique reference to 2L integers, and the two loops below pass only k below 2L.
        unsafe { out.as_mut_ptr().cast::<i64>().add(k).write(column(k)) };
        end_block();
    });
    each_limb!(k < L => write(out, k));
    each_limb!(k < L => write(out, L + k));
}

/// Writes the columns of a·b.
#[inline(never)]
pub fn mul_wide<const L: usize>(out: &mut MaybeUninit<Columns<L>>, a: &[i32; L], b: &[i32; L]) {
    write_columns(out, inlined!(|k| column(a, b, k, L.min(k + 1))));
}

/// Writes the columns of a². Each product of two different limbs is made once, and doubled.
#[inline(never)]
pub fn square_wide<const L: usize>(out: &mut MaybeUninit<Columns<L>>, a: &[i32; L]) {
    write_columns(
        out,
        inlined!(|k: usize| {
            let diagonal = if k.is_multiple_of(2) {
                mul(a[k / 2], a[k / 2])
            } else {
                0
            };
            diagonal.wrapping_add(column(a, a, k, k.div_ceil(2)) << 1)
        }),
    );
}

/// Shrinks the columns without changing their total, to make room for a multiplication by a constant. Each column
/// keeps its low W bits, and passes the rest to the next. The last column is overwritten, so it must be zero, as
/// it is in a product.
#[inline(never)]
pub fn fold<const L: usize, const W: u32>(wide: &mut Columns<L>) {
    let mut carry = 0;
    for column in &mut wide.as_flattened_mut()[..2 * L - 1] {
        (*column, carry) = ((*column & ((1 << W) - 1)).wrapping_add(carry), *column >> W);
    }
    wide[1][L - 1] = carry;
}

/// Montgomery reduction: writes an integer that is congruent to wide/S modulo p, and differs from the fraction
/// wide/S by at most 0.76p.
///
/// It clears the L low columns, from the lowest up:
///
/// - Each of the first L − 1 steps removes the low W bits m of its column, and adds m·(2^−W mod p) from the next
///   column on. A classical step must first multiply by −1/p, and this one waits for no such product.
/// - Of those m, only the last adds a noticeable amount to the result. It is taken with a sign, so that it adds
///   at most about p/4.
/// - The last step is the classical one. It adds q·p for the signed q that clears its column, and so adds at most
///   p/2 to the result.
///
/// The function is inlined for each modulus: with constant factors it runs 15% faster under Node.
#[inline(always)]
#[allow(unused_assignments, reason = "each copy of a step takes one arm")]
pub fn reduce<const L: usize, const W: u32>(
    out: &mut MaybeUninit<[i32; L]>,
    [low, high]: &Columns<L>,
    constants: &Constants<L, W>,
) {
    let Constants {
        p,
        inverse_radix,
        neg_inverse,
        ..
    } = constants;
    // `m[k + 1]` is the low bits of column k. Its product with `inverse_radix` starts at column k + 1.
    let (mut m, mut q, mut limbs, mut carry) = ([0; L], 0, [0; L], 0);
    each_limb!(k < L => {
        let sum = low[k].wrapping_add(column(&m, inverse_radix, k, k + 1)).wrapping_add(carry);
        if k + 2 < L {
            (m[k + 1], carry) = (sum as i32 & ((1 << W) - 1), sum >> W);
        } else if k + 1 < L {
            (m[k + 1], carry) = split::<W>(sum);
        } else {
            q = low_limb::<W>((sum as i32).wrapping_mul(*neg_inverse));
            carry = sum.wrapping_add(mul(q, p[0])) >> W;
        }
    });
    each_limb!(k < L => {
        let sum = high[k].wrapping_add(column(&m, inverse_radix, L + k, L));
        if k + 1 < L {
            (limbs[k], carry) = split::<W>(sum.wrapping_add(mul(q, p[k + 1])).wrapping_add(carry));
        } else {
            limbs[k] = sum.wrapping_add(carry) as i32;
        }
    });
    out.write(limbs);
}

/// Prepares the reduction of a cyclotomic square, whose result is 3·wide/S + factor·addend with a factor of ±2.
/// It replaces `wide` by 3·wide + factor·(addend − q·p)·S, where the integer q is within 9/16 of addend/p.
///
/// The reduction does not shrink a multiple of S. So without q, each cyclotomic square would double the size of
/// its input.
#[inline(never)]
pub fn cyclotomic_sum<const L: usize, const W: u32>(
    [low, high]: &mut Columns<L>,
    addend: &[i32; L],
    factor: i32,
    constants: &Constants<L, W>,
) {
    let top = (i64::from(addend[L - 1]) << W).wrapping_add(addend[L - 2].into());
    let leading = (top >> constants.leading_shift) as i32;
    let q = leading
        .wrapping_mul(constants.reciprocal)
        .wrapping_add(1 << 15)
        >> 16;
    each_limb!(k < L => {
        let limb = addend[k].wrapping_sub(q.wrapping_mul(constants.p[k]));
        low[k] = low[k].wrapping_mul(3);
        high[k] = high[k].wrapping_mul(3).wrapping_add(mul(limb, factor));
    });
}
