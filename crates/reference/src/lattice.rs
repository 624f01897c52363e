//! LLL reduction in exact integers (de Weger's variant; Cohen, *A Course in Computational
//! Algebraic Number Theory*, 2.6.7).

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

struct Reduction {
    rows: Vec<Vec<BigInt>>,
    /// d\[i\] is the Gram determinant of the first i rows.
    d: Vec<BigInt>,
    /// λ\[i\]\[j\] = d\[j+1\]·μ_ij for j < i, with μ the Gram–Schmidt coefficients.
    lambda: Vec<Vec<BigInt>>,
}

/// Reduces linearly independent rows, with Lovász constant 99/100.
pub(super) fn reduce(rows: Vec<Vec<BigInt>>) -> Vec<Vec<BigInt>> {
    let n = rows.len();
    let mut s = Reduction {
        rows,
        d: vec![BigInt::one()],
        lambda: Vec::new(),
    };
    let mut i = 1;
    while i < n {
        while s.lambda.len() <= i {
            s.orthogonalize_next_row();
        }
        s.size_reduce(i, i - 1);
        // d[i] times what it would become if rows i − 1 and i were exchanged.
        let exchanged = &s.d[i + 1] * &s.d[i - 1] + s.lambda[i][i - 1].pow(2);
        if &exchanged * 100u8 < s.d[i].pow(2) * 99u8 {
            s.exchange(i, exchanged / &s.d[i]);
            i = (i - 1).max(1);
        } else {
            (0..i - 1).rev().for_each(|j| s.size_reduce(i, j));
            i += 1;
        }
    }
    s.rows
}

impl Reduction {
    fn orthogonalize_next_row(&mut self) {
        let i = self.lambda.len();
        self.lambda.push(Vec::new());
        for j in 0..=i {
            let mut u: BigInt = self.rows[i]
                .iter()
                .zip(&self.rows[j])
                .map(|(a, b)| a * b)
                .sum();
            for l in 0..j {
                u = (u * &self.d[l + 1] - &self.lambda[i][l] * &self.lambda[j][l]) / &self.d[l];
            }
            if j < i {
                self.lambda[i].push(u)
            } else {
                self.d.push(u)
            }
        }
    }

    /// Subtracts from row i the multiple of row j that leaves |μ_ij| ≤ 1/2.
    fn size_reduce(&mut self, i: usize, j: usize) {
        let d = &self.d[j + 1];
        let q = (&self.lambda[i][j] * 2u8 + d).div_floor(&(d * 2u8));
        if q.is_zero() {
            return;
        }
        self.lambda[i][j] -= &q * d;
        for matrix in [&mut self.rows, &mut self.lambda] {
            let (above, below) = matrix.split_at_mut(i);
            below[0]
                .iter_mut()
                .zip(&above[j])
                .for_each(|(a, b)| *a -= &q * b);
        }
    }

    /// Exchanges rows i − 1 and i, after which d\[i\] is `d_new`.
    fn exchange(&mut self, i: usize, d_new: BigInt) {
        self.rows.swap(i - 1, i);
        let pivot = self.lambda[i].remove(i - 1);
        self.lambda.swap(i - 1, i);
        for row in &mut self.lambda[i + 1..] {
            let old = core::mem::take(&mut row[i]);
            row[i] = (&self.d[i + 1] * &row[i - 1] - &pivot * &old) / &self.d[i];
            row[i - 1] = (&d_new * old + &pivot * &row[i]) / &self.d[i + 1];
        }
        self.lambda[i].push(pivot);
        self.d[i] = d_new;
    }
}
