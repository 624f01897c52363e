//! The lattices in which scalars are split (Gallant, Lambert and Vanstone; Galbraith and Scott).

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::integer::inverse;

/// The polynomials that vanish at an eigenvalue modulo r.
pub(super) struct Lattice {
    /// Rows of coefficients, lowest first. The determinant is r.
    pub basis: Vec<Vec<BigInt>>,
    eigenvalue: BigInt,
}

impl Lattice {
    /// The multiples of `g` modulo X^2h + middle·X^h + 1. Their resultant must be r.
    pub fn new(mut g: Vec<BigInt>, h: usize, middle: i32, eigenvalue: BigInt) -> Self {
        g.resize(2 * h, BigInt::zero());
        let mut basis = Vec::new();
        for _ in 0..2 * h {
            basis.push(g.clone());
            g.rotate_right(1);
            g[0] = -&g[0];
            g[h] = &g[h] + &g[0] * middle;
        }
        Self { basis, eigenvalue }
    }

    /// An even number of bits that holds any part, with its sign. Rounding leaves at most half of
    /// each basis vector.
    pub fn bits(&self) -> u64 {
        let column = |j: usize| self.basis.iter().map(|row| row[j].abs()).sum::<BigInt>();
        let widest = (0..self.basis.len()).map(|j| column(j).bits());
        widest.fold(2, u64::max).next_multiple_of(2)
    }

    /// The first row of the inverse of the basis, rounded to `precision` bits after the point.
    pub fn dual(&self, r: &BigInt, precision: usize) -> Vec<BigInt> {
        // The row is A/r with A·basis = (r, 0, …). Fraction-free Gauss–Jordan elimination solves
        // for it: every pivot ends as the determinant, and every division is exact.
        let d = self.basis.len();
        let equation = |j: usize| {
            let coefficients = self.basis.iter().map(|row| row[j].clone());
            coefficients.chain([u8::from(j == 0).into()]).collect()
        };
        let mut system: Vec<Vec<BigInt>> = (0..d).map(equation).collect();
        let mut determinant = BigInt::from(1);
        for i in 0..d {
            let found = (i..d).find(|&j| !system[j][i].is_zero());
            system.swap(i, found.expect("the determinant is r"));
            let pivot = system[i].clone();
            for (_, row) in system.iter_mut().enumerate().filter(|(j, _)| *j != i) {
                let factor = row[i].clone();
                for (entry, above) in row.iter_mut().zip(&pivot) {
                    *entry = (&*entry * &pivot[i] - &factor * above) / &determinant;
                }
            }
            determinant = pivot[i].clone();
        }
        assert_eq!(determinant.abs(), *r, "the determinant is r");
        let round = |n: BigInt| (n * 2u8 + r).div_floor(&(r * 2u8));
        let numerators = system.iter().map(|row| &row[d] * determinant.signum());
        numerators.map(|a| round(a << precision)).collect()
    }

    /// The scalar whose parts are all ½.
    pub fn halves(&self, r: &BigInt) -> BigInt {
        let powers = self.basis.iter();
        let sum = powers.fold(BigInt::zero(), |sum, _| (sum * &self.eigenvalue + 1u8) % r);
        (sum * inverse(&2.into(), r)).mod_floor(r)
    }
}
