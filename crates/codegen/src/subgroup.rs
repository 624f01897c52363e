//! Each family's subgroup tests and cofactor maps, as polynomials in an endomorphism.
//!
//! The tests are those of Scott (ePrint 2021/1130) and of Dai, Lin, Zhao and Zhou (ePrint
//! 2022/348). Each polynomial has resultant r with the endomorphism's cyclotomic equation, so it
//! kills nothing but points of order r.

use num_bigint::BigInt;
use num_traits::Zero;

use super::family::Family;
use super::groups::Groups;
use super::integer::residue;
use super::lattice::Lattice;

/// A polynomial in an integer x and an endomorphism σ.
pub(super) struct Polynomial {
    x: BigInt,
    /// For each power of x from the highest down, the coefficients of 1, σ, σ², …
    pub rows: Vec<Vec<i8>>,
}

impl Polynomial {
    fn new(x: BigInt, rows: &[&[i8]]) -> Self {
        let rows = rows.iter().map(|row| row.to_vec()).collect();
        Self { x, rows }
    }

    /// The coefficients of 1, σ, σ², …
    pub fn coefficients(&self) -> Vec<BigInt> {
        let len = self.rows.iter().map(Vec::len).fold(0, usize::max);
        let coefficient = |i: usize| {
            let column = self.rows.iter().map(|row| row.get(i).copied().unwrap_or(0));
            column.fold(BigInt::zero(), |sum, c| sum * &self.x + c)
        };
        (0..len).map(coefficient).collect()
    }

    /// x in the non-adjacent form, of width 2 to 5, that costs the fewest additions.
    pub fn digits(&self) -> Vec<i8> {
        let form = |width: u32| {
            let (mut left, mut digits) = (self.x.clone(), Vec::new());
            while !left.is_zero() {
                let low = residue(&left, 1 << width) as i8;
                let digit = low % 2 * (low - (low >> (width - 1) << width));
                left = (left - digit) / 2;
                digits.push(digit);
            }
            digits
        };
        let additions = |digits: &Vec<i8>| {
            let largest = digits.iter().map(|d| d.unsigned_abs()).fold(0, u8::max);
            let table = if largest > 1 { largest / 2 + 1 } else { 0 };
            digits.iter().filter(|&&d| d != 0).count() + usize::from(table)
        };
        (2..=5).map(form).min_by_key(additions).unwrap_or_default()
    }
}

/// G1 in the curve, with σ = φ, or G2 in the twist, with σ = ψ.
pub(super) struct Subgroup {
    pub lattice: Lattice,
    /// Its kernel is the subgroup.
    pub kernel: Polynomial,
    /// Its image is the subgroup.
    pub clearing: Polynomial,
    /// The least prime of the cofactor, or 2^12 if it has none below that.
    pub least_prime: u32,
}

fn least_prime(cofactor: &BigInt) -> u32 {
    const BOUND: u32 = 1 << 12;
    // Horner's rule on the words, since a build script divides big integers slowly.
    let words = cofactor.magnitude().to_u32_digits();
    let divides = |n: &u32| {
        let (mut left, mut i) = (0, words.len());
        while i > 0 {
            i -= 1;
            left = (left << 32 | u64::from(words[i])) % u64::from(*n);
        }
        left == 0
    };
    let odd = (3..BOUND).step_by(2);
    [2].into_iter().chain(odd).find(divides).unwrap_or(BOUND)
}

impl Subgroup {
    pub fn on_curve(groups: &Groups) -> Self {
        let Groups { family, z, .. } = groups;
        let in_z = |rows: &[&[i8]]| Polynomial::new(z.clone(), rows);
        let (mut kernel, clearing) = match family {
            Family::Bn => (in_z(&[&[6], &[4, 2], &[1, 1]]), in_z(&[&[1]])),
            // The clearing is (1 − π)/kernel in Z[φ], half as long as the cofactor.
            Family::Kss18 => (
                Polynomial::new((z / 7u8).pow(3), &[&[19, 1], &[1]]),
                Polynomial::new((z - 14) / 21, &[&[23, 94], &[22, 75]]),
            ),
            // z^e + φ.
            Family::Bls12 | Family::Bls24 | Family::Bls48 => {
                let mut rows: Vec<&[i8]> = vec![&[1]];
                rows.resize(family.e() as usize, &[]);
                rows.push(&[0, 1]);
                (in_z(&rows), in_z(&[&[-1], &[1]]))
            }
        };
        let lattice = Lattice::new(kernel.coefficients(), 1, 1, family.lambda(z));
        if *family == Family::Bn {
            // The curve has no other points.
            kernel.rows.clear();
        }
        Self {
            lattice,
            kernel,
            clearing,
            least_prime: least_prime(&groups.h1),
        }
    }

    pub fn on_twist(groups: &Groups) -> Self {
        let Groups { family, z, .. } = groups;
        let (kernel, e) = (g2_kernel(*family, z), family.e() as usize);
        Self {
            lattice: Lattice::new(kernel.coefficients(), e, -1, family.trace(z) - 1),
            kernel,
            clearing: g2_clearing(*family, z),
            least_prime: least_prime(&groups.h2),
        }
    }
}

/// g, such that G2 is the kernel of g(ψ) on the twist: the resultant of g and Φk is r.
pub(super) fn g2_kernel(family: Family, z: &BigInt) -> Polynomial {
    match family {
        Family::Bn => Polynomial::new(z.clone(), &[&[1, 1, 1, -2], &[1]]),
        Family::Kss18 => Polynomial::new(z / 7, &[&[2, 0, 0, 1], &[0, 1]]),
        Family::Bls12 | Family::Bls24 | Family::Bls48 => {
            Polynomial::new(z.clone(), &[&[1], &[0, -1]])
        }
    }
}

/// The rows of a polynomial in z and p whose kernel in the cyclotomic subgroup is GT.
pub(super) fn gt_kernel(family: Family) -> Vec<Vec<i8>> {
    let mut rows = g2_kernel(family, &BigInt::zero()).rows;
    if family == Family::Kss18 {
        // z is sparse and z/7 is not. The primes in Φ18(p) are 3 or 1 mod 18, so 7g serves.
        rows[1][1] *= 7;
    }
    rows
}

/// c, such that c(ψ) maps the twist onto G2 (Fuentes-Castañeda, Knapp and Rodríguez-Henríquez for
/// BN and KSS18; Budroni and Pintore for BLS).
pub(super) fn g2_clearing(family: Family, z: &BigInt) -> Polynomial {
    let in_z = |rows: &[&[i8]]| Polynomial::new(z.clone(), rows);
    match family {
        Family::Bn => in_z(&[&[1, 3, 1], &[0, 0, 0, 1]]),
        Family::Kss18 => in_z(&[
            &[0, 1],
            &[0, 3, -3, 0, -1, 1],
            &[5, 0, -8, 3, 0, 5],
            &[18, 1, 0, 1, -2],
        ]),
        // (z − 1)(z^(e−1) + z^(e−2)·ψ + ⋯ + ψ^(e−1)) + 2ψ^e − 1.
        Family::Bls12 | Family::Bls24 | Family::Bls48 => {
            let e = family.e() as usize;
            let mut rows: Vec<_> = (0..=e).map(|i| vec![0; i + 1]).collect();
            for i in 0..e {
                (rows[i][i], rows[i + 1][i]) = (1, -1);
            }
            (rows[e][0], rows[e][e]) = (-1, 2);
            Polynomial { x: z.clone(), rows }
        }
    }
}
