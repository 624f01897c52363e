//! The inverse of a public element, by divsteps that stop at g = 0 and are taken several at a time.

use super::inversion::{BATCH, Signed};
use super::{Field, Fp, Modulus};

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// The inverse, unless this is zero, in a time that depends on it. For a secret there is
    /// [`invert`](ff::Field::invert).
    pub fn invert_vartime(&self) -> Option<Self> {
        let () = Self::IS_FIELD;
        let signed = |low| Signed { low, top: 0 };
        let p = signed(M::P);
        // With x for the stored words, d·x ≡ f·R² and e·x ≡ g·R². A batch adds at most p to the size of d
        // and e, which their top words hold.
        let [mut f, mut g, mut d, mut e] =
            [M::P, self.0, [0; N], Self::CONSTANTS.r_squared].map(signed);
        let mut delta = 1;
        while g.top != 0 || g.low != [0; N] {
            let rows = batch(&mut delta, f.low[0] as i64, g.low[0] as i64);
            [f, g] = rows.map(|[u, v]| Signed::combination([(u, &f), (v, &g)]));
            [d, e] = rows.map(|[u, v]| {
                let low = (u as u64).wrapping_mul(d.low[0]);
                let low = low.wrapping_add((v as u64).wrapping_mul(e.low[0]));
                let clearing = low.wrapping_mul(Self::CONSTANTS.neg_inverse) % (1 << BATCH);
                Signed::combination([(u, &d), (v, &e), (clearing as i64, &p)])
            });
        }
        // Now f = ±1, unless x = 0 = d. Take d below zero, and then just back.
        let one = 1 << BATCH;
        while d.top >= 0 {
            d = Signed::combination([(one, &d), (-one, &p)]);
        }
        while d.top < 0 {
            d = Signed::combination([(one, &d), (one, &p)]);
        }
        let inverse = Self::from_raw(d.low);
        (self.0 != [0; N]).then(|| if f.top < 0 { -inverse } else { inverse })
    }
}

/// The transition matrix of a batch of divsteps, times 2^BATCH, from the low words of f and g.
fn batch(delta: &mut i64, mut f: i64, mut g: i64) -> [[i64; 2]; 2] {
    let (mut f_row, mut g_row, mut left) = ([1, 0], [0, 1], i64::from(BATCH));
    loop {
        let zeros = i64::from((g | 1 << left).trailing_zeros());
        (g, f_row) = (g >> zeros, f_row.map(|entry| entry << zeros));
        (*delta, left) = (*delta + zeros, left - zeros);
        if left == 0 {
            return [f_row, g_row];
        }
        if *delta > 0 {
            (*delta, f, g) = (-*delta, g, f.wrapping_neg());
            (f_row, g_row) = (g_row, f_row.map(|entry: i64| -entry));
        }
        // The next 1 − δ steps keep f. Together they add the multiple of f that clears as many bits of g,
        // and f·(f² − 2) is −1/f modulo 2⁶.
        let minus_inverse = f.wrapping_mul(f.wrapping_mul(f).wrapping_sub(2));
        let multiple = g.wrapping_mul(minus_inverse) & ((1 << left.min(1 - *delta).min(6)) - 1);
        g = g.wrapping_add(multiple.wrapping_mul(f));
        g_row = [0, 1].map(|j| g_row[j] + multiple * f_row[j]);
    }
}
