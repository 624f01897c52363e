//! Arithmetic modulo a sparse polynomial over F_3, bit-sliced: one plane of bits marks the
//! coefficients +1 and another the coefficients −1.
//!
//! Everything is inlined into its caller, so that it takes on that caller's CPU features.

#![allow(clippy::needless_range_loop, reason = "indices are degrees")]

use std::fmt::Debug;

/// A sparse polynomial, as (degree, ±1).
pub type Terms = &'static [(usize, i8)];

/// An irreducible polynomial of odd degree M.
pub trait TernaryModulus: Copy + Debug + Eq + Send + Sync + 'static {
    const M: usize;
    /// x^M, of degree at most M − 64.
    const TAIL: Terms;
    /// x^(1/3).
    const CBRT_X: Terms;
    /// x^(2/3).
    const CBRT_X2: Terms;
}

/// The planes of a polynomial of 64N coefficients: plus, then minus.
pub type Planes<const N: usize> = [[u64; N]; 2];

/// Planes three times as long.
type Wide<const N: usize> = [[[u64; N]; 3]; 2];

/// A stretch of one plane, in a register. The portable lane is `u64`.
pub trait Lane: Copy {
    /// 8, 16 or 32.
    const BYTES: usize;
    /// From the start of `bytes`.
    fn read(bytes: &[u8]) -> Self;
    /// To the start of `bytes`.
    fn write(self, bytes: &mut [u8]);
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
}

impl Lane for u64 {
    const BYTES: usize = 8;
    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        Self::from_le_bytes(bytes.as_chunks().0[0])
    }
    #[inline(always)]
    fn write(self, bytes: &mut [u8]) {
        bytes.as_chunks_mut().0[0] = self.to_le_bytes();
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
}

/// Sums in F_3, in six operations. Swapping the planes negates.
#[inline(always)]
fn add_lane<L: Lane>([a_plus, a_minus]: [L; 2], [b_plus, b_minus]: [L; 2]) -> [L; 2] {
    let (plus, minus) = (a_plus.xor(b_plus), a_minus.xor(b_minus));
    [
        plus.xor(b_minus).without(minus),
        minus.xor(b_plus).without(plus),
    ]
}

#[inline(always)]
pub fn add<const N: usize>(a: &Planes<N>, b: &Planes<N>) -> Planes<N> {
    let mut sum = [[0; N]; 2];
    for i in 0..N {
        [sum[0][i], sum[1][i]] = add_lane([a[0][i], a[1][i]], [b[0][i], b[1][i]]);
    }
    sum
}

/// Word `i` of one plane of a·x^`shift`, negative powers dropped.
#[inline(always)]
fn shifted(plane: &[u64], shift: isize, i: usize) -> u64 {
    let at = (i as isize + (-shift).div_euclid(64)) as usize;
    let low = plane.get(at).copied().unwrap_or(0);
    let high = plane.get(at.wrapping_add(1)).copied().unwrap_or(0);
    let bits = (-shift).rem_euclid(64);
    low >> bits | high << 1 << (63 - bits)
}

/// Adds word `i` of a·`terms`·x^`shift` to `sum`.
#[inline(always)]
fn add_terms(mut sum: [u64; 2], a: [&[u64]; 2], terms: Terms, shift: isize, i: usize) -> [u64; 2] {
    for &(degree, sign) in terms {
        let shift = shift + degree as isize;
        let [plus, minus] = [shifted(a[0], shift, i), shifted(a[1], shift, i)];
        sum = add_lane(
            sum,
            if sign > 0 {
                [plus, minus]
            } else {
                [minus, plus]
            },
        );
    }
    sum
}

/// The remainder of c, of degree below (Q + 1)·M.
///
/// The quotient satisfies g = ⌊(c + g·tail)/x^M⌋, where each word needs only those above it. The
/// remainder is c + g·tail mod x^M.
#[inline(always)]
fn reduce<P: TernaryModulus, const N: usize, const Q: usize>(c: &Wide<N>) -> Planes<N> {
    let m = P::M as isize;
    let c = [c[0].as_flattened(), c[1].as_flattened()];
    let (mut plus, mut minus) = ([[0; N]; Q], [[0; N]; Q]);
    let (plus, minus) = (plus.as_flattened_mut(), minus.as_flattened_mut());
    unroll!(from_top in Q * N => {
        let i = Q * N - 1 - from_top;
        let top = [shifted(c[0], -m, i), shifted(c[1], -m, i)];
        [plus[i], minus[i]] = add_terms(top, [plus, minus], P::TAIL, -m, i);
    });
    let mut r = [[0; N]; 2];
    unroll!(i in N => {
        [r[0][i], r[1][i]] = add_terms([c[0][i], c[1][i]], [plus, minus], P::TAIL, 0, i);
    });
    for plane in &mut r {
        plane[N - 1] &= (1 << (P::M % 64)) - 1;
    }
    r
}

/// The bytes of the widest lane.
const PAD: usize = 32;
/// A power of two above every place in the comb's table, so that a mask proves an index in bounds.
const TABLE: usize = 8192;

/// Where the table keeps the plus plane of a·d, for a window d(x) read as the integer d(3). The minus
/// plane is that of −d. Each entry is a lane of zeros, then at most eight words.
const fn entry(d: isize) -> usize {
    (40 + d) as usize * 3 * PAD + PAD
}

/// The entries of both planes, for a window's plus bits (low nibble) and minus bits (high nibble).
static ENTRIES: [[u16; 2]; 256] = {
    const BASE3: [isize; 16] = [0, 1, 3, 4, 9, 10, 12, 13, 27, 28, 30, 31, 36, 37, 39, 40];
    let (mut entries, mut i) = ([[0; 2]; 256], 0);
    while i < 256 {
        let d = BASE3[i % 16] - BASE3[i / 16];
        entries[i] = [entry(d) as u16, entry(-d) as u16];
        i += 1;
    }
    entries
};

/// Fills in a·d for every window d of four coefficients.
#[inline(always)]
fn tabulate<L: Lane, const N: usize>(table: &mut [u8; TABLE + 3 * PAD], a: &Planes<N>) {
    for (degree, step) in [(0, 1), (1, 3), (2, 9), (3, 27)] {
        for (plane, at) in [(&a[0], entry(step)), (&a[1], entry(-step))] {
            let mut below = 0;
            for i in 0..N {
                (plane[i] << degree | below >> 1 >> (63 - degree)).write(&mut table[at + 8 * i..]);
                below = plane[i];
            }
        }
    }
    for step in [3, 9, 27] {
        for lane in 0..(8 * N).div_ceil(L::BYTES) {
            let at = |d| (entry(d) + lane * L::BYTES) % TABLE;
            let unit = [L::read(&table[at(step)..]), L::read(&table[at(-step)..])];
            for d in 1..step / 2 + 1 {
                let [plus, minus] = [L::read(&table[at(d)..]), L::read(&table[at(-d)..])];
                let (sum, difference) =
                    (add_lane(unit, [plus, minus]), add_lane(unit, [minus, plus]));
                sum[0].write(&mut table[at(step + d)..]);
                sum[1].write(&mut table[at(-step - d)..]);
                difference[0].write(&mut table[at(step - d)..]);
                difference[1].write(&mut table[at(d - step)..]);
            }
        }
    }
}

/// a·b by a comb, four coefficients at a time, for N ≤ 8. The top word has three bits to spare.
///
/// The multiples of a lie between zeros, so a read at an offset shifts one by whole bytes, and the
/// sums stay in registers. The low nibbles of b make one half of the product, and the high the other.
#[inline(always)]
pub fn mul<L: Lane, P: TernaryModulus, const N: usize>(a: &Planes<N>, b: &Planes<N>) -> Planes<N> {
    #[repr(align(32))]
    struct Aligned<T>(T);
    let table = &mut Aligned([0; TABLE + 3 * PAD]).0;
    tabulate::<L, N>(table, a);

    const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    let zero = [L::read(&[0; PAD]); 2];
    let mut halves = [[[0; 128]; 2]; 2];
    for (nibble, [half_plus, half_minus]) in halves.iter_mut().enumerate() {
        let mut windows = [[0; 8]; N];
        for i in 0..N {
            let (plus, minus) = (b[0][i] >> (4 * nibble) & LOW, b[1][i] >> (4 * nibble) & LOW);
            windows[i] = (plus | minus << 4).to_le_bytes();
        }
        // A lane of b touches one lane more than a has. After it, the lowest of those is final.
        let lanes = (8 * N).div_ceil(L::BYTES);
        let mut sums = [zero; 16];
        for lane in 0..2 * lanes {
            for j in 0..(8 * N).saturating_sub(lane * L::BYTES).min(L::BYTES) {
                let [plus, minus] =
                    ENTRIES[usize::from(windows.as_flattened()[lane * L::BYTES + j])];
                let plus = &table[(usize::from(plus) - j) % TABLE..][..3 * PAD];
                let minus = &table[(usize::from(minus) - j) % TABLE..][..3 * PAD];
                unroll!(i in (8 * N).div_ceil(L::BYTES) + 1 => {
                    let term = [L::read(&plus[i * L::BYTES..]), L::read(&minus[i * L::BYTES..])];
                    sums[i] = add_lane(sums[i], term);
                });
            }
            sums[0][0].write(&mut half_plus[lane * L::BYTES..]);
            sums[0][1].write(&mut half_minus[lane * L::BYTES..]);
            unroll!(i in (8 * N).div_ceil(L::BYTES) => { sums[i] = sums[i + 1]; });
            sums[lanes] = zero;
        }
    }

    let mut c = [[[0; N]; 3]; 2];
    let mut below = [0; 2];
    for i in 0..2 * N {
        let word = |nibble: usize, plane: usize| u64::read(&halves[nibble][plane][8 * i..]);
        let high = [
            word(1, 0) << 4 | below[0] >> 60,
            word(1, 1) << 4 | below[1] >> 60,
        ];
        [c[0][i / N][i % N], c[1][i / N][i % N]] = add_lane([word(0, 0), word(0, 1)], high);
        below = [word(1, 0), word(1, 1)];
    }
    reduce::<P, N, 1>(&c)
}

/// The low 2ⁱ bits of every 3·2ⁱ.
const THIRDS: [u64; 6] = [
    0x9249_2492_4924_9249,
    0x30c3_0c30_c30c_30c3,
    0xf00f_00f0_0f00_f00f,
    0x00ff_0000_ff00_00ff,
    0xffff_0000_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Moves bit i to 3i.
#[inline(always)]
fn spread(mut word: u64) -> u64 {
    word &= THIRDS[5];
    for i in (0..5).rev() {
        word = (word | word << (2 << i)) & THIRDS[i];
    }
    word
}

/// Moves bit 3i to i.
#[inline(always)]
fn gather(mut word: u64) -> u64 {
    word &= THIRDS[0];
    for i in 0..5 {
        word = (word | word >> (2 << i)) & THIRDS[i + 1];
    }
    word
}

/// a³ = a(x³).
#[inline(always)]
pub fn cube<P: TernaryModulus, const N: usize>(a: &Planes<N>) -> Planes<N> {
    let mut c = [[[0; N]; 3]; 2];
    for plane in 0..2 {
        let flat = c[plane].as_flattened_mut();
        for i in 0..N {
            // Bits 22 and 43 land on 64 + 2 and 128 + 1.
            flat[3 * i] = spread(a[plane][i]);
            flat[3 * i + 1] = spread(a[plane][i] >> 22) << 2;
            flat[3 * i + 2] = spread(a[plane][i] >> 43) << 1;
        }
    }
    reduce::<P, N, 2>(&c)
}

/// If a = a₀(x³) + x·a₁(x³) + x²·a₂(x³), its cube root is a₀ + a₁·x^(1/3) + a₂·x^(2/3).
#[inline(always)]
pub fn cbrt<P: TernaryModulus, const N: usize>(a: &Planes<N>) -> Planes<N> {
    let mut parts = [[[0; N]; 2]; 3];
    for r in 0..3 {
        for plane in 0..2 {
            for i in 0..N {
                // The first bit of word i whose degree is r mod 3, since 64 ≡ 1.
                let first = (r + 2 * i) % 3;
                parts[r][plane][i / 3] |=
                    gather(a[plane][i] >> first) << ((i % 3 * 64 + first) / 3);
            }
        }
    }
    let mut c = [[[0; N]; 3]; 2];
    [c[0][0], c[1][0]] = parts[0];
    let [plus, minus] = &mut c;
    let (plus, minus) = (plus.as_flattened_mut(), minus.as_flattened_mut());
    unroll!(i in N + N.div_ceil(3) => {
        let sum = add_terms([plus[i], minus[i]], [&parts[1][0], &parts[1][1]], P::CBRT_X, 0, i);
        [plus[i], minus[i]] = add_terms(sum, [&parts[2][0], &parts[2][1]], P::CBRT_X2, 0, i);
    });
    reduce::<P, N, 1>(&c)
}
