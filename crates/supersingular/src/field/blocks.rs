//! Arithmetic modulo x^M + x^K + 1 over F_2, on blocks of 128 coefficients.
//!
//! Reduction, squaring and square root are written once over [`Block`]. The portable block is
//! `u128`, and the portable product is a comb. Everything is inlined into its caller, so that it
//! takes on that caller's CPU features; closures would not.

#![allow(clippy::needless_range_loop, reason = "indices are degrees")]

/// A polynomial as little-endian words, two to a block.
pub type Words<const N: usize> = [[u64; 2]; N];

/// 128 coefficients in a register.
pub trait Block: Copy {
    fn load(words: [u64; 2]) -> Self;
    fn store(self) -> [u64; 2];
    fn xor(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    /// Bits `shift..shift + 128` of `self + high·x¹²⁸`, for `shift < 128`.
    fn funnel(self, high: Self, shift: usize) -> Self;
    /// The square: bit i moves to 2i.
    fn spread(self) -> [Self; 2];
    /// The even bits and the odd bits of `self + high·x¹²⁸`.
    fn unzip(self, high: Self) -> [Self; 2];
}

/// The low 2ⁱ bits of every 2ⁱ⁺¹.
const STRIPES: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

#[inline(always)]
fn spread_word(word: u64) -> u128 {
    let mut halves = [word & STRIPES[5], word >> 32];
    for half in &mut halves {
        for i in (0..5).rev() {
            *half = (*half | *half << (1 << i)) & STRIPES[i];
        }
    }
    u128::load(halves)
}

#[inline(always)]
fn even_bits(block: u128) -> u64 {
    let mut words = block.store();
    for word in &mut words {
        *word &= STRIPES[0];
        for i in 0..5 {
            *word = (*word | *word >> (1 << i)) & STRIPES[i + 1];
        }
    }
    words[0] | words[1] << 32
}

impl Block for u128 {
    #[inline(always)]
    fn load(words: [u64; 2]) -> Self {
        u128::from(words[0]) | u128::from(words[1]) << 64
    }
    #[inline(always)]
    fn store(self) -> [u64; 2] {
        [self as u64, (self >> 64) as u64]
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn funnel(self, high: Self, shift: usize) -> Self {
        self >> shift | high << 1 << (127 - shift)
    }
    #[inline(always)]
    fn spread(self) -> [Self; 2] {
        [spread_word(self as u64), spread_word((self >> 64) as u64)]
    }
    #[inline(always)]
    fn unzip(self, high: Self) -> [Self; 2] {
        [
            Self::load([even_bits(self), even_bits(high)]),
            Self::load([even_bits(self >> 1), even_bits(high >> 1)]),
        ]
    }
}

#[inline(always)]
pub fn zero<B: Block>() -> B {
    B::load([0; 2])
}

#[inline(always)]
pub fn load<B: Block, const N: usize>(words: &Words<N>) -> [B; N] {
    let mut blocks = [zero(); N];
    for i in 0..N {
        blocks[i] = B::load(words[i]);
    }
    blocks
}

#[inline(always)]
pub fn store<B: Block, const N: usize>(blocks: &[B; N]) -> Words<N> {
    let mut words = [[0; 2]; N];
    for i in 0..N {
        words[i] = blocks[i].store();
    }
    words
}

/// Block `i` of a·x^`shift`, negative powers dropped.
#[inline(always)]
fn shifted<B: Block>(a: &[B], shift: isize, i: usize) -> B {
    let at = (i as isize + (-shift).div_euclid(128)) as usize;
    let low = a.get(at).copied().unwrap_or(zero());
    let high = a.get(at.wrapping_add(1)).copied().unwrap_or(zero());
    low.funnel(high, (-shift).rem_euclid(128) as usize)
}

/// The remainder of c, of degree below 2M − 1.
///
/// With h = ⌊c/x^M⌋ and 2K < M, the quotient is g = h + ⌊h/x^(M−K)⌋, and the remainder is
/// c + g + g·x^K mod x^M.
#[inline(always)]
pub fn reduce<B: Block, const M: usize, const K: usize, const N: usize>(c: &[[B; N]; 2]) -> [B; N] {
    let (m, k) = (M as isize, K as isize);
    let mut g = [zero(); N];
    unroll!(i in N => {
        g[i] = shifted(c.as_flattened(), -m, i);
    });
    unroll!(i in K.div_ceil(128) => {
        g[i] = g[i].xor(shifted(c.as_flattened(), k - 2 * m, i));
    });
    let mut r = c[0];
    unroll!(i in N => {
        r[i] = r[i].xor(g[i]).xor(shifted(&g, k, i));
    });
    r[N - 1] = r[N - 1].and(B::load(((1u128 << (M % 128)) - 1).store()));
    r
}

/// a^(2ⁿ).
#[inline(always)]
pub fn square<B: Block, const M: usize, const K: usize, const N: usize>(
    a: &Words<N>,
    n: usize,
) -> Words<N> {
    let mut a = load::<B, N>(a);
    for _ in 0..n {
        let mut c = [[zero(); N]; 2];
        let flat = c.as_flattened_mut();
        for i in 0..N {
            [flat[2 * i], flat[2 * i + 1]] = a[i].spread();
        }
        a = reduce::<B, M, K, N>(&c);
    }
    store(&a)
}

/// a^(2⁻ⁿ).
///
/// If a = e(x²) + x·o(x²) then √a = e + o·√x, and √x = x^((M+1)/2) + x^((K+1)/2) for odd M and K.
/// As deg o ≤ (M − 3)/2, there is nothing to reduce.
#[inline(always)]
pub fn sqrt<B: Block, const M: usize, const K: usize, const N: usize>(
    a: &Words<N>,
    n: usize,
) -> Words<N> {
    let mut a = load::<B, N>(a);
    for _ in 0..n {
        let (mut even, mut odd) = ([zero::<B>(); N], [zero(); N]);
        for i in 0..N.div_ceil(2) {
            [even[i], odd[i]] = a[2 * i].unzip(a.get(2 * i + 1).copied().unwrap_or(zero()));
        }
        unroll!(i in N => {
            a[i] = even[i]
                .xor(shifted(&odd, M.div_ceil(2) as isize, i))
                .xor(shifted(&odd, K.div_ceil(2) as isize, i));
        });
    }
    store(&a)
}

/// a·b by López and Dahab's comb, four bits at a time. The top block has three bits to spare.
pub fn comb<const M: usize, const K: usize, const N: usize>(
    a: &Words<N>,
    b: &Words<N>,
) -> Words<N> {
    let mut multiples = [[0u128; N]; 16];
    multiples[1] = load(a);
    for d in 1..8 {
        for i in 0..N {
            multiples[2 * d][i] = shifted(&multiples[d], 1, i);
            multiples[2 * d + 1][i] = multiples[2 * d][i] ^ multiples[1][i];
        }
    }
    let mut c = [[0u128; N]; 2];
    let flat = c.as_flattened_mut();
    for column in (0..32).rev() {
        for i in (0..2 * N).rev() {
            flat[i] = shifted(flat, 4, i);
        }
        for j in 0..N {
            let digit = b[j][column / 16] >> (column % 16 * 4) & 15;
            for i in 0..N {
                flat[i + j] ^= multiples[digit as usize][i];
            }
        }
    }
    store(&reduce::<u128, M, K, N>(&c))
}
