//! Constant-time inversion by divsteps: Bernstein and Yang, ePrint 2019/266, starting at δ = ½.

use super::backend::{mask, opaque};
use super::integer;
use super::modulus::Montgomery;

/// The divsteps that one transition matrix covers.
pub(super) const BATCH: u32 = 60;

/// `low + top·2^(64N)`.
#[derive(Clone, Copy)]
pub(super) struct Signed<const N: usize> {
    pub low: [u64; N],
    pub top: i64,
}

/// sum + factor·word, for a word with or without a sign.
#[inline(always)]
fn add_product(sum: i128, factor: i64, word: i128) -> i128 {
    if !integer::IS_NARROW {
        return sum.wrapping_add(i128::from(factor).wrapping_mul(word));
    }
    // Read without its sign, a negative number is too large by 2^64.
    let (a, b) = (factor as u64, word as u64);
    let [a_sign, b_sign] = [factor >> 63, (word >> 64) as i64].map(|sign| opaque(sign as u64));
    let (low, high) = integer::mul_add(a, b, sum as u64, 0);
    let excess = (a & b_sign).wrapping_add(b & a_sign);
    let high = high.wrapping_add((sum >> 64) as u64).wrapping_sub(excess);
    i128::from(high) << 64 | i128::from(low)
}

impl<const N: usize> Signed<N> {
    /// Σ factor·term / 2^BATCH, which must be an integer. The factors sum to at most 2^62 in size.
    #[inline(never)]
    pub fn combination<const K: usize>(terms: [(i64, &Self); K]) -> Self {
        let mut out = Self {
            low: [0; N],
            top: 0,
        };
        let (mut sum, mut previous) = (0i128, 0);
        for i in 0..=N {
            for (factor, term) in terms {
                let word = if i < N {
                    i128::from(term.low[i])
                } else {
                    i128::from(term.top)
                };
                sum = add_product(sum, factor, word);
            }
            if i > 0 {
                out.low[i - 1] = previous >> BATCH | (sum as u64) << (64 - BATCH);
            }
            if i < N {
                (previous, sum) = (sum as u64, sum >> 64);
            }
        }
        out.top = (sum >> BATCH) as i64;
        out
    }

    fn add_if_negative(&mut self, p: &[u64; N]) {
        let carry = integer::add_masked(&mut self.low, p, mask(self.top < 0), false);
        self.top = self.top.wrapping_add(carry.into());
    }
}

/// Half a batch of divsteps on the low words of f and g, with ζ = −δ − ½. Returns the rows of the
/// transition matrix times 2^30; their entries fit 32 bits, so each row is worked on as one word.
/// `observe` sees f and its row before and after each step.
#[inline(always)]
pub(super) fn half_batch(
    zeta: &mut i64,
    f: &mut i64,
    g: &mut i64,
    mut observe: impl FnMut([i64; 2], [i64; 2]),
) -> [[i64; 2]; 2] {
    let (mut f_row, mut g_row) = (1i64, 1i64 << 32);
    for _ in 0..BATCH / 2 {
        let before = [*f, f_row];
        let positive = opaque((*zeta >> 63) as u64) as i64;
        let odd = mask(*g & 1 == 1) as i64;
        let swap = positive & odd;
        *zeta = (*zeta ^ swap).wrapping_sub(1);
        // (f, g) becomes (g, g − f), (f, g + f) or (f, g). Neither half waits for the other.
        let step = |f: i64, g: i64| {
            let sum = g.wrapping_sub(swap).wrapping_add((f ^ positive) & odd);
            (f ^ ((f ^ g) & swap), sum)
        };
        ((*f, *g), (f_row, g_row)) = (step(*f, *g), step(f_row, g_row));
        (f_row, *g) = (f_row << 1, *g >> 1);
        observe(before, [*f, f_row]);
    }
    [f_row, g_row].map(|row| [i64::from(row as i32), row.wrapping_add(1 << 31) >> 32])
}

/// For 0 ≤ g ≤ f ≤ 2^b, g is 0 after n steps if 9437b + 1 ≤ 4096n (HOL Light, `Divstep`).
pub(super) const fn steps(bits: u32) -> u32 {
    (9437 * bits + 1).div_ceil(4096)
}

/// R²/x mod p, or 0 for x = 0.
pub fn invert<const N: usize>(x: &[u64; N], constants: &Montgomery<N>) -> [u64; N] {
    let signed = |low| Signed { low, top: 0 };
    let p = signed(constants.p);
    // Throughout d·x ≡ f·R² and e·x ≡ g·R², with d and e in (−2p, p).
    let (mut f, mut g) = (p, signed(*x));
    let (mut d, mut e) = (signed([0; N]), signed(constants.r_squared));
    let mut zeta = -1;
    for _ in 0..steps(constants.bits).div_ceil(BATCH) {
        let (mut f_low, mut g_low) = (f.low[0] as i64, g.low[0] as i64);
        let first = half_batch(&mut zeta, &mut f_low, &mut g_low, |_, _| {});
        let rows = half_batch(&mut zeta, &mut f_low, &mut g_low, |_, _| {}).map(|[u, v]| {
            [0, 1].map(|j| {
                u.wrapping_mul(first[0][j])
                    .wrapping_add(v.wrapping_mul(first[1][j]))
            })
        });
        [f, g] = rows.map(|[u, v]| Signed::combination([(u, &f), (v, &g)]));
        let (d_negative, e_negative) = (mask(d.top < 0) as i64, mask(e.top < 0) as i64);
        [d, e] = rows.map(|[u, v]| {
            // Lift d and e into (−p, p), then subtract the multiple of p that clears the low bits.
            let lift = (u & d_negative).wrapping_add(v & e_negative);
            let low = (u as u64)
                .wrapping_mul(d.low[0])
                .wrapping_add((v as u64).wrapping_mul(e.low[0]));
            let excess =
                (lift as u64).wrapping_sub(low.wrapping_mul(constants.neg_inverse)) % (1 << BATCH);
            Signed::combination([(u, &d), (v, &e), (lift.wrapping_sub(excess as i64), &p)])
        });
    }
    // Now f = ±1, unless x = 0 = d.
    d.add_if_negative(&p.low);
    let sign = mask(f.top < 0) as i64 | 1;
    d = Signed::combination([(sign << BATCH, &d)]);
    d.add_if_negative(&p.low);
    d.low
}
