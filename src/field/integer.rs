//! Integers as little-endian 64-bit words. The `const fn`s serve public constants and take
//! variable time; the rest take constant time.

mod carries;

pub use carries::{IS_NARROW, add_carry, mul_add, sub_borrow};

/// The number of significant bits.
pub const fn bit_length(x: &[u64]) -> u32 {
    let mut len = x.len();
    while len > 0 && x[len - 1] == 0 {
        len -= 1;
    }
    if len == 0 {
        0
    } else {
        64 * len as u32 - x[len - 1].leading_zeros()
    }
}

/// ⌊x / 2^start⌋ mod 2^64. `start` may be negative.
pub const fn window(x: &[u64], start: i32) -> u64 {
    const fn word(x: &[u64], index: i32) -> u128 {
        if index >= 0 && (index as usize) < x.len() {
            x[index as usize] as u128
        } else {
            0
        }
    }
    let index = start.div_euclid(64);
    ((word(x, index + 1) << 64 | word(x, index)) >> start.rem_euclid(64)) as u64
}

/// The greatest s for which 2^s divides p − 1, for an odd p > 1.
pub const fn two_adicity(p: &[u64]) -> u32 {
    let mut s = 1;
    while window(p, s as i32) & 1 == 0 {
        s += 1;
    }
    s
}

/// ⌊x / 2^shift⌋, truncated to `N` words. A negative `shift` shifts left.
pub const fn shift_right<const N: usize>(x: &[u64], shift: i32) -> [u64; N] {
    let mut out = [0; N];
    let mut i = 0;
    while i < N {
        out[i] = window(x, 64 * i as i32 + shift);
        i += 1;
    }
    out
}

/// Replaces x by ⌊x / divisor⌋, and returns the remainder.
pub const fn divide(x: &mut [u64], divisor: u64) -> u64 {
    let (mut remainder, mut i) = (0, x.len());
    while i > 0 {
        i -= 1;
        let dividend = (remainder as u128) << 64 | x[i] as u128;
        x[i] = (dividend / divisor as u128) as u64;
        remainder = (dividend % divisor as u128) as u64;
    }
    remainder
}

/// −1/x mod 2^64 for odd x, by Newton's iteration.
pub const fn neg_inverse(x: u64) -> u64 {
    let mut inverse = x;
    while inverse.wrapping_mul(x) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(inverse.wrapping_mul(x)));
    }
    inverse.wrapping_neg()
}

/// a − b mod 2^(64N), and whether it borrowed, that is, whether a is less than b.
pub const fn difference<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    let (mut out, mut carry, mut i) = ([0; N], 0, 0);
    while i < N {
        carry += a[i] as i128 - b[i] as i128;
        (out[i], carry) = (carry as u64, carry >> 64);
        i += 1;
    }
    (out, carry < 0)
}

/// x·2^exponent mod p, for x < p and odd p. The exponent may be negative.
pub const fn times_power_of_two<const N: usize>(
    mut x: [u64; N],
    mut exponent: i32,
    p: &[u64; N],
) -> [u64; N] {
    while exponent > 0 {
        let (mut carry, mut i) = (0, 0);
        while i < N {
            (x[i], carry) = (x[i] << 1 | carry, x[i] >> 63);
            i += 1;
        }
        if carry == 1 || x[N - 1] >= p[N - 1] {
            let (reduced, borrow) = difference(&x, p);
            if carry == 1 || !borrow {
                x = reduced;
            }
        }
        exponent -= 1;
    }
    while exponent < 0 {
        let (odd, mut carry, mut i) = ((x[0] & 1) as u128, 0, 0);
        while i < N {
            carry += x[i] as u128 + odd * p[i] as u128;
            (x[i], carry) = (carry as u64, carry >> 64);
            i += 1;
        }
        x = shift_right(&x, 1);
        x[N - 1] |= (carry as u64) << 63;
        exponent += 1;
    }
    x
}

/// 2^exponent mod p, for odd p > 1.
pub const fn power_of_two<const N: usize>(exponent: i32, p: &[u64; N]) -> [u64; N] {
    let top = bit_length(p) as i32 - 1;
    let start = if exponent < 0 {
        0
    } else if exponent < top {
        exponent
    } else {
        top
    };
    times_power_of_two(shift_right(&[1], -start), exponent - start, p)
}

/// `a += b & mask`, returning the carry.
#[inline(always)]
pub fn add_masked<const N: usize>(
    a: &mut [u64; N],
    b: &[u64; N],
    mask: u64,
    mut carry: bool,
) -> bool {
    let b = b.map(|word| word & mask);
    for i in 0..N {
        (a[i], carry) = add_carry(a[i], b[i], carry);
    }
    carry
}

/// `a += b + carry`, returning the carry.
#[inline(always)]
pub fn add<const N: usize>(a: &mut [u64; N], b: &[u64; N], carry: bool) -> bool {
    add_masked(a, b, u64::MAX, carry)
}

/// `a -= b + borrow`, returning the borrow.
#[inline(always)]
pub fn subtract<const N: usize>(a: &mut [u64; N], b: &[u64; N], mut borrow: bool) -> bool {
    for i in 0..N {
        (a[i], borrow) = sub_borrow(a[i], b[i], borrow);
    }
    borrow
}
