//! The kernels on words in plain Rust. Each is the *twin* of a kernel in assembly, which `build/assembly.rs` lists.
//! It gives the same result, and runs where the processor, the size or the modulus rules that one out. R is 2^(64N).

use crate::field::backend::mask;
use crate::field::integer::{IS_NARROW, add, add_carry, add_masked, mul_add, sub_borrow, subtract};
use crate::field::modulus::{ESTIMATE_BITS, Montgomery};

/// An unreduced product, or a lazy sum of products: a signed integer of 2N + 1 words, in two's complement. Its
/// value is `halves[0] + halves[1]·R + top·R²`.
///
/// The extra word means that sums need no correction, however few spare bits p has.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Wide<const N: usize> {
    pub halves: [[u64; N]; 2],
    pub top: u64,
}

impl<const N: usize> Wide<N> {
    pub const ZERO: Self = Self {
        halves: [[0; N]; 2],
        top: 0,
    };
}

/// The inner loop of a product or a reduction: one row of the schoolbook method. It is a trait so that the
/// algorithms below can use a row in assembly at sizes that have no whole kernel.
pub trait Rows: Copy {
    /// `sum += row·factor`, returning the word carried out.
    fn add_row<const N: usize>(self, sum: &mut [u64; N], row: &[u64; N], factor: u64) -> u64;
}

impl Rows for super::AnyCpu {
    #[inline(always)]
    fn add_row<const N: usize>(self, sum: &mut [u64; N], row: &[u64; N], factor: u64) -> u64 {
        if N > 12 || IS_NARROW {
            let mut carry = 0;
            for i in 0..N {
                (sum[i], carry) = mul_add(row[i], factor, sum[i], carry);
            }
            return carry;
        }
        // Making all the products first, and then two carry chains over their halves, compiles to far fewer
        // instructions than the loop above.
        let (mut low, mut high) = ([0; N], [0; N]);
        for i in 0..N {
            (low[i], high[i]) = mul_add(row[i], factor, 0, 0);
        }
        let mut carry = false;
        for i in 1..N {
            (low[i], carry) = add_carry(low[i], high[i - 1], carry);
        }
        let top = high[N - 1].wrapping_add(carry.into());
        top.wrapping_add(add(sum, &low, false).into())
    }
}

/// Runs `$body` for each `$i` below `$n`. Small sizes are unrolled, so that words stay in registers.
macro_rules! each_row {
    ($i:ident < $n:ident => $body:block) => {
        each_row!($i < $n => $body 0 1 2 3 4 5 6 7 8 9)
    };
    ($i:ident < $n:ident => $body:block $($index:literal)+) => {
        if const { $n <= 10 && cfg!(optimised) && !IS_NARROW } {
            $(if const { $index < $n } {
                let $i: usize = $index;
                $body
            })+
        } else {
            for $i in 0..$n $body
        }
    };
}

/// The `N` words of a double-length integer from word `start` on, to which row `start` is added.
#[inline(always)]
fn words_from<const N: usize>(halves: &mut [[u64; N]; 2], start: usize) -> &mut [u64; N] {
    halves.as_flattened_mut()[start..]
        .first_chunk_mut()
        .expect("the start is in the lower half")
}

/// Reduces `x + top·R` from `[0, 2p)` to `[0, p)`, in constant time.
#[inline(always)]
fn subtract_once<const N: usize>(mut x: [u64; N], top: bool, p: &[u64; N]) -> [u64; N] {
    let borrow = subtract(&mut x, p, false);
    add_masked(&mut x, p, mask(borrow & !top), false);
    x
}

/// a + b mod p, for a and b below p.
#[inline(always)]
pub fn add_mod<const N: usize>(mut a: [u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
    let carry = add(&mut a, b, false);
    subtract_once(a, carry, p)
}

/// a − b mod p, for a and b below p.
#[inline(always)]
pub fn sub_mod<const N: usize>(mut a: [u64; N], b: &[u64; N], p: &[u64; N]) -> [u64; N] {
    let borrow = subtract(&mut a, b, false);
    add_masked(&mut a, p, mask(borrow), false);
    a
}

#[inline(always)]
pub fn add_wide<const N: usize>(mut a: Wide<N>, b: &Wide<N>) -> Wide<N> {
    let carry = add(&mut a.halves[0], &b.halves[0], false);
    let carry = add(&mut a.halves[1], &b.halves[1], carry);
    a.top = add_carry(a.top, b.top, carry).0;
    a
}

#[inline(always)]
pub fn sub_wide<const N: usize>(mut a: Wide<N>, b: &Wide<N>) -> Wide<N> {
    let borrow = subtract(&mut a.halves[0], &b.halves[0], false);
    let borrow = subtract(&mut a.halves[1], &b.halves[1], borrow);
    a.top = sub_borrow(a.top, b.top, borrow).0;
    a
}

/// `a + factor·b`, for a public factor.
#[inline(always)]
pub fn add_multiple_wide<const N: usize>(a: Wide<N>, b: &Wide<N>, factor: i32) -> Wide<N> {
    let (mut b, size, mut carry) = (*b, u64::from(factor.unsigned_abs()), 0);
    for word in b.halves.as_flattened_mut() {
        (*word, carry) = mul_add(*word, size, carry, 0);
    }
    b.top = mul_add(b.top, size, carry, 0).0;
    if factor > 0 {
        add_wide(a, &b)
    } else {
        sub_wide(a, &b)
    }
}

/// 3·wide + 2·addend·R, or 3·wide − 2·addend·R if `minus`. Its reduction is a coefficient of a cyclotomic square.
#[inline(always)]
pub fn cyclotomic_sum<const N: usize>(wide: &Wide<N>, addend: &[u64; N], minus: bool) -> Wide<N> {
    let lifted = Wide {
        halves: [[0; N], *addend],
        top: 0,
    };
    let half = if minus {
        sub_wide(*wide, &lifted)
    } else {
        add_wide(*wide, &lifted)
    };
    add_wide(add_wide(half, &half), wide)
}

/// The unreduced a·b, by the schoolbook method.
#[inline(always)]
pub fn mul_wide<const N: usize>(rows: impl Rows, a: &[u64; N], b: &[u64; N]) -> Wide<N> {
    let mut halves = [[0; N]; 2];
    each_row!(i < N => {
        halves[1][i] = rows.add_row(words_from(&mut halves, i), a, b[i]);
    });
    Wide { halves, top: 0 }
}

/// The unreduced a², in N(N + 1)/2 products of words. Each product of two different words is made once and
/// doubled, and then the squares of the words are added.
#[inline(always)]
pub fn square_wide<const N: usize>(a: &[u64; N]) -> Wide<N> {
    let mut out = Wide::ZERO;
    let words = out.halves.as_flattened_mut();
    for i in 0..N {
        let mut carry = 0;
        for j in i + 1..N {
            (words[i + j], carry) = mul_add(a[i], a[j], words[i + j], carry);
        }
        words[i + N] = carry;
    }
    let mut diagonal = Wide::ZERO;
    for (pair, word) in diagonal
        .halves
        .as_flattened_mut()
        .chunks_exact_mut(2)
        .zip(a)
    {
        (pair[0], pair[1]) = mul_add(*word, *word, 0, 0);
    }
    add_wide(add_wide(out, &out), &diagonal)
}

/// The Montgomery reduction of the low half of a wide value: (low + m·p)/R, for the m below R that makes this an
/// integer. The result is at most p.
#[inline(always)]
fn reduce_low<const N: usize>(
    rows: impl Rows,
    low: [u64; N],
    constants: &Montgomery<N>,
) -> [u64; N] {
    let mut halves = [low, [0; N]];
    each_row!(i < N => {
        let digit = halves[0][i].wrapping_mul(constants.neg_inverse);
        halves[1][i] = rows.add_row(words_from(&mut halves, i), &constants.p, digit);
    });
    halves[1]
}

/// wide/R mod p, for `0 ≤ wide < p·R`, as a single product is. The top word is not read.
#[inline(always)]
pub fn reduce_product<const N: usize>(
    rows: impl Rows,
    wide: &Wide<N>,
    constants: &Montgomery<N>,
) -> [u64; N] {
    add_mod(
        reduce_low(rows, wide.halves[0], constants),
        &wide.halves[1],
        &constants.p,
    )
}

/// wide/R mod p, for a lazy sum of either sign within the bound of `HEADROOM`.
///
/// A Montgomery reduction gives an x that is congruent to the result, but may be negative or many times p. Adding
/// the bias, a multiple of p, makes it positive. Its leading bits then give an estimate q of x/p, such that
/// x − q·p is below 2p, and one conditional subtraction ends the work.
#[inline(always)]
pub fn reduce<const N: usize>(
    rows: impl Rows,
    wide: &Wide<N>,
    constants: &Montgomery<N>,
) -> [u64; N] {
    let mut x = reduce_low(rows, wide.halves[0], constants);
    let top = wide
        .top
        .wrapping_add(add(&mut x, &wide.halves[1], false).into());
    let top = add_carry(top, constants.bias_top, add(&mut x, &constants.bias, false)).0;
    // `leading` is x shifted down as far as leaves `ESTIMATE_BITS` bits of p, and `start` counts that shift from
    // word N − 2. It is below 2^63, so the quotient is short of x/p by less than 2.
    let below = if N > 1 { x[N.saturating_sub(2)] } else { 0 };
    let start = constants.bits as i32 - ESTIMATE_BITS - 64 * (N as i32 - 2);
    let pair = if start < 64 {
        [below, x[N - 1]]
    } else {
        [x[N - 1], top]
    };
    let leading = ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (start % 64)) as u64;
    let quotient = mul_add(leading, constants.reciprocal, 0, 0).1;
    // x − q·p is x + q·(R − p) − q·R.
    let top = top
        .wrapping_add(rows.add_row(&mut x, &constants.complement, quotient))
        .wrapping_sub(quotient);
    subtract_once(x, top & 1 == 1, &constants.p)
}
