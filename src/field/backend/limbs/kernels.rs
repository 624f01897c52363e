//! The arithmetic of `L` signed limbs of `W` bits. All but the reduction is compiled once for each size.
//!
//! Every sum wraps. [`LimbShape::check`](sextic_bounds::LimbShape::check) proves that the
//! final ones fit.

use core::mem::MaybeUninit;

use sextic_bounds::LEADING_BITS;

use crate::field::backend::{inlined, opaque, unrolled};
use crate::field::integer::{bit_length, neg_inverse, power_of_two, window};

/// Σ cₖ·2^(kW), as the lower and the upper L of its columns cₖ.
pub type Columns<const L: usize> = [[i64; L]; 2];

/// What the kernels need of a modulus p of N words. S is 2^(LW), and R is 2^(64N).
pub struct Constants<const L: usize, const W: u32> {
    p: [i32; L],
    /// 2^−W mod p, at most p/2 + 1 in size.
    inverse_radix: [i32; L],
    /// −1/p mod 2^W.
    neg_inverse: i32,
    /// How far the leading bits of p lie above the start of its two highest limbs.
    leading_shift: u32,
    /// 2^16 over those bits.
    reciprocal: i32,
    /// S mod p, which stands for 1.
    pub one: [i32; L],
    /// S²/R mod p, by which words enter.
    pub entry: [i32; L],
    /// R mod p, by which they leave.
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
        // (1 + neg_inverse·p)/2^W.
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

/// Runs `$body` for each `$k` below `$n`. Up to 24 that is straight-line code, in which the loops of
/// a column have constant bounds.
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

/// The integer in [−2^(W−1), 2^(W−1)) that is congruent to x modulo 2^W.
#[inline(always)]
const fn low_limb<const W: u32>(x: i32) -> i32 {
    x << (32 - W) >> (32 - W)
}

/// x as a limb, and a carry of weight 2^W.
#[inline(always)]
const fn split<const W: u32>(x: i64) -> (i32, i64) {
    (low_limb::<W>(x as i32), x.wrapping_add(1 << (W - 1)) >> W)
}

/// The limbs of an integer below S/4, from its words.
pub const fn from_words<const L: usize, const W: u32>(words: &[u64]) -> [i32; L] {
    let (mut limbs, mut carry, mut j) = ([0; L], 0, 0);
    while j < L {
        let bits = window(words, j as i32 * W as i32) & ((1 << W) - 1);
        (limbs[j], carry) = split::<W>((bits as i64).wrapping_add(carry));
        j += 1;
    }
    limbs
}

/// The words of an integer in (−p, p), plus p if it is negative.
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

/// Σ aᵢ·bₖ₋ᵢ, over the i below `end` for which both exist.
#[inline(always)]
fn column<const L: usize>(a: &[i32; L], b: &[i32; L], k: usize, end: usize) -> i64 {
    let (mut sum, mut i) = (0i64, (k + 1).saturating_sub(L));
    while i < end {
        sum = sum.wrapping_add(mul(a[i], b[k - i]));
        i += 1;
    }
    sum
}

/// Ends a basic block. Without it, V8 interleaves all the columns of a product and spills them, which
/// takes 40% longer.
#[inline(always)]
fn end_block() {
    // SAFETY: a reference is valid for reads.
    #[cfg(target_arch = "wasm32")]
    if unsafe { core::ptr::read_volatile(&false) } {
        core::arch::wasm32::unreachable();
    }
}

/// Writes `column(k)` for each k.
#[inline(always)]
fn write_columns<const L: usize>(out: &mut MaybeUninit<Columns<L>>, column: impl Fn(usize) -> i64) {
    let write = inlined!(|out: &mut MaybeUninit<Columns<L>>, k: usize| {
        // SAFETY: k is below 2L.
        unsafe { out.as_mut_ptr().cast::<i64>().add(k).write(column(k)) };
        end_block();
    });
    each_limb!(k < L => write(out, k));
    each_limb!(k < L => write(out, L + k));
}

#[inline(never)]
pub fn mul_wide<const L: usize>(out: &mut MaybeUninit<Columns<L>>, a: &[i32; L], b: &[i32; L]) {
    write_columns(out, inlined!(|k| column(a, b, k, L.min(k + 1))));
}

/// The products off the diagonal are made once, and doubled.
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

/// Passes on to each column all but the low W bits of the one before. The last must be empty.
#[inline(never)]
pub fn fold<const L: usize, const W: u32>(wide: &mut Columns<L>) {
    let mut carry = 0;
    for column in &mut wide.as_flattened_mut()[..2 * L - 1] {
        (*column, carry) = ((*column & ((1 << W) - 1)).wrapping_add(carry), *column >> W);
    }
    wide[1][L - 1] = carry;
}

/// Montgomery reduction: wide/S modulo p, plus at most 0.76p in size.
///
/// Each of the first L − 1 steps moves the low bits m of a column up, as m·2^−W mod p, and so waits
/// for no product. The last m has a sign, and adds about p/4. The last step clears its column by q·p,
/// which adds p/2.
///
/// It is inlined for each modulus: with constant factors it runs 15% faster under Node.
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
    // The bits of column k move to column k + 1, and are m[k + 1].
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

/// Replaces `wide` by 3·wide + factor·(addend − q·p)·S, where q is within 9/16 of addend/p.
///
/// Without q, each cyclotomic square would double the size of its input.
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
