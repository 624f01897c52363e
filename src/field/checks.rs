//! Checks at compile time that a declared modulus is prime, and that each step of a tower is irreducible.
//!
//! Sums and products are right in any ring, but inverses, roots and Frobenius maps need a field. So each of
//! those operations refers to the constant [`Field::IS_FIELD`], whose evaluation fails the build unless these
//! checks pass.

use core::marker::PhantomData;

use ff::Field as _;

use super::integer::{bit_length, difference, divide, shift_right, two_adicity};
use super::{Field, Fp, Modulus};

/// One step of a tower: it adjoins x with x^degree = A + B·g. Here g is the element that the step below
/// adjoined, or 1 if this step extends Fp.
#[doc(hidden)]
pub struct TowerStep {
    pub(crate) degree: usize,
    /// A and B.
    pub(crate) non_residue: [i32; 2],
    pub(crate) below: Option<&'static TowerStep>,
}

impl TowerStep {
    /// The degree over the prime field.
    const fn total_degree(&self) -> usize {
        match self.below {
            Some(below) => self.degree * below.total_degree(),
            None => self.degree,
        }
    }

    /// Whether the tower that ends in this step is `other`, or one of its lower levels.
    const fn is_level_of(&self, other: Option<&Self>) -> bool {
        match other {
            Some(top) => are_equal(Some(self), other) || self.is_level_of(top.below),
            None => false,
        }
    }
}

const fn are_equal(x: Option<&TowerStep>, y: Option<&TowerStep>) -> bool {
    let (Some(x), Some(y)) = (x, y) else {
        return x.is_none() && y.is_none();
    };
    let ([a, b], [c, d]) = (x.non_residue, y.non_residue);
    x.degree == y.degree && a == c && b == d && are_equal(x.below, y.below)
}

/// The compile-time check of one step of a tower. It is a trait with constants, and not a function, because a
/// generic constant cannot call the trait methods of its prime field.
#[doc(hidden)]
pub trait StepCheck {
    /// Fails the build unless the step is irreducible.
    const IS_IRREDUCIBLE: ();
    /// If the step x^D = R belongs to a curve's tower, the words of R^((p − 1)/D) from the curve's table.
    /// Coefficients beyond them are zero.
    const FROBENIUS: Option<&'static [u64]>;
    /// If the step belongs to a curve's tower, the degree of that tower's Fq, and its whole
    /// [table](crate::tower::Tower::FROBENIUS) of Frobenius maps.
    const FROBENIUS_TABLE: Option<(usize, &'static [u64])>;
}

/// The check of the last step of `F`, whose prime field is `P`.
#[doc(hidden)]
pub struct LastStep<P, F>(PhantomData<(P, F)>);

impl<M: Modulus<N>, const N: usize, F: Field> StepCheck for LastStep<Fp<M, N>, F> {
    const IS_IRREDUCIBLE: () = match F::LAST_STEP {
        Some(step) if !step.is_level_of(M::CHECKED_TOWER) => match step.degree {
            2 => assert!(
                Fp::<M, N>::is_non_square(step),
                "the non-residue of a quadratic extension is a square, so the extension is no field"
            ),
            _ => assert!(
                Fp::<M, N>::is_non_cube(step),
                "the non-residue of a cubic extension is a cube, so the extension is no field"
            ),
        },
        _ => {}
    };

    const FROBENIUS_TABLE: Option<(usize, &'static [u64])> = match (F::LAST_STEP, M::CHECKED_TOWER)
    {
        (Some(step), Some(top)) if step.is_level_of(Some(top)) => {
            Some((top.total_degree() / 6, M::FROBENIUS))
        }
        _ => None,
    };

    const FROBENIUS: Option<&'static [u64]> = match (F::LAST_STEP, Self::FROBENIUS_TABLE) {
        (Some(step), Some((e, table))) => {
            let below = F::EXTENSION_DEGREE / step.degree;
            // Find the constant in the curve's table. Above Fq, which has degree e, the two steps are s² = ξ and
            // w³ = s. Their constants are ξ^(j(p − 1)/6) for j = 3 and j = 1 respectively.
            let (start, len) = match below / e {
                0 => (below - 1, below),
                1 => (3 * e - 1, e),
                _ => (e - 1, e),
            };
            Some(table.split_at(start * N).1.split_at(len * N).0)
        }
        _ => None,
    };
}

/// The bases of the Miller–Rabin test. No composite below 2^64 passes for all twelve. A long modulus is tested
/// with only the first few, so 2 comes last: every 2ⁿ − 1 with a prime n passes for that base.
const BASES: [u64; 12] = [37, 31, 29, 23, 19, 17, 13, 11, 7, 5, 3, 2];

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// The Miller–Rabin test of the modulus. Each base costs compile time of order N³, so a longer modulus is
    /// tested with fewer bases, down to one.
    pub(super) const fn modulus_is_probably_prime() -> bool {
        let (s, mut i) = (two_adicity(&M::P), 0);
        while i < BASES.len() && i * N * N * N < 128 {
            let base = Self::from_words_vartime([BASES[i]]);
            // With p − 1 = 2^s·t, a prime has base^t = 1, or base^(t·2^j) = −1 for some j below s.
            let mut power = base.const_pow(&shift_right(&M::P, s as i32));
            let (mut passes, mut j) = (base.const_eq(&Self::ZERO) || power.const_eq(&Self::ONE), 0);
            while !passes && j < s {
                passes = power.const_eq(&Self::MINUS_ONE);
                (power, j) = (power.const_mul(&power.0), j + 1);
            }
            if !passes {
                return false;
            }
            i += 1;
        }
        true
    }

    /// Whether these are the Montgomery words of an element whose order is 2^s, where p − 1 = 2^s·t for an
    /// odd t.
    pub(super) const fn is_root_of_unity(words: [u64; N]) -> bool {
        if !difference(&words, &M::P).1 {
            return false;
        }
        let exponent = shift_right(&[1], 1 - two_adicity(&M::P) as i32);
        (Self::from_raw(words).const_pow(&exponent)).const_eq(&Self::MINUS_ONE)
    }

    const MINUS_ONE: Self = Self::ONE.const_neg();

    const fn small(n: i32) -> Self {
        let size = Self::from_words_vartime([n.unsigned_abs() as u64]);
        if n < 0 { size.const_neg() } else { size }
    }

    /// The norm of a step's non-residue down to the first extension of Fp in the tower.
    ///
    /// Returns the coefficients a and b of that norm a + b·g, and the step that adjoins g. If the non-residue
    /// already lies in Fp, the step is `None`.
    const fn norm_to_first_step(step: &TowerStep) -> ([Self; 2], Option<&TowerStep>) {
        let [a, b] = step.non_residue;
        let (mut norm, mut level) = ([Self::small(a), Self::small(b)], step.below);
        while let Some(step) = level
            && step.below.is_some()
        {
            (norm, level) = (Self::relative_norm(norm, step), step.below);
        }
        (norm, level)
    }

    /// The norm of a + b·x to the level below, where x^D = A + B·g. It is a^D − (−b)^D·(A + B·g).
    const fn relative_norm([a, b]: [Self; 2], step: &TowerStep) -> [Self; 2] {
        let degree = &shift_right(&[step.degree as u64], 0);
        let (power, [low, high]) = (b.const_neg().const_pow(degree), step.non_residue);
        [
            (a.const_pow(degree)).const_sub(&power.const_mul(&Self::small(low).0)),
            power.const_mul(&Self::small(high).0).const_neg(),
        ]
    }

    /// The norm of a step's non-residue down to Fp. There g is 1, so a + b·g is a + b.
    const fn norm(step: &TowerStep) -> Self {
        let [a, b] = match Self::norm_to_first_step(step) {
            (norm, Some(first)) => Self::relative_norm(norm, first),
            (norm, None) => norm,
        };
        a.const_sub(&b.const_neg())
    }

    /// Whether the step's non-residue is a non-square. An element is a square if and only if its norm to Fp is.
    /// Most norms are small integers, whose Jacobi symbol is much cheaper than Euler's criterion.
    const fn is_non_square(step: &TowerStep) -> bool {
        let norm = Self::norm(step);
        let integer = norm.const_mul(&shift_right(&[1], 0)).0;
        let opposite = difference(&M::P, &integer).0;
        if bit_length(&integer) <= 32 {
            jacobi(integer[0], M::P) == -1
        } else if bit_length(&opposite) <= 32 {
            jacobi(opposite[0], M::P) == if M::P[0] % 4 == 1 { -1 } else { 1 }
        } else {
            (norm.const_pow(&shift_right(&M::P, 1))).const_eq(&Self::MINUS_ONE)
        }
    }

    /// Whether the step's non-residue is a non-cube. An element is a cube if and only if its norm is, where the
    /// norm is taken to any subfield that contains the cube roots of unity.
    const fn is_non_cube(step: &TowerStep) -> bool {
        let mut third = M::P;
        match (divide(&mut third, 3), Self::norm_to_first_step(step)) {
            (1, _) => {
                let character = Self::norm(step).const_pow(&third);
                !character.const_eq(&Self::ONE) && !character.const_eq(&Self::ZERO)
            }
            // With p ≡ 2 mod 3 no step x³ = R extends Fp, so the first step is quadratic and gives Fp2. There x
            // is a cube if and only if y = x^((p + 1)/3) has y^(p − 1) = 1, that is, y lies in Fp.
            (2, (norm, Some(first))) => {
                let exponent = difference(&third, &[u64::MAX; N]).0;
                let [_, imaginary] = Self::quadratic_pow(norm, Self::norm(first), &exponent);
                !imaginary.const_eq(&Self::ZERO)
            }
            // Every element is a cube.
            _ => false,
        }
    }

    /// Raises c + d·g to `exponent` in the quadratic extension of Fp with g² = n.
    const fn quadratic_pow([c, d]: [Self; 2], n: Self, exponent: &[u64; N]) -> [Self; 2] {
        let (minus_c, minus_n, two) = (c.const_neg(), n.const_neg(), Self::small(2));
        let minus_nd = minus_n.const_mul(&d.0);
        let (mut a, mut b, mut bit) = (Self::ONE, Self::ZERO, bit_length(exponent) as usize);
        while bit > 0 {
            bit -= 1;
            (a, b) = (
                (a.const_mul(&a.0)).const_sub(&b.const_mul(&b.0).const_mul(&minus_n.0)),
                a.const_mul(&b.0).const_mul(&two.0),
            );
            if exponent[bit / 64] >> (bit % 64) & 1 == 1 {
                (a, b) = (
                    a.const_mul(&c.0).const_sub(&b.const_mul(&minus_nd.0)),
                    a.const_mul(&d.0).const_sub(&b.const_mul(&minus_c.0)),
                );
            }
        }
        [a, b]
    }
}

/// The Jacobi symbol (a/m) for an odd m, by quadratic reciprocity.
const fn jacobi<const N: usize>(a: u64, mut m: [u64; N]) -> i32 {
    if a == 0 {
        return (bit_length(&m) == 1) as i32;
    }
    let (twos, low) = (a.trailing_zeros(), m[0]);
    let odd = a >> twos;
    let flips = (twos % 2 == 1 && matches!(low % 8, 3 | 5)) != (odd % 4 == 3 && low % 4 == 3);
    let symbol = jacobi(divide(&mut m, odd), [odd]);
    if flips { -symbol } else { symbol }
}

#[cfg(test)]
mod tests;
