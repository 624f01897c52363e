//! Fields of characteristic 2 and 3, and what their towers share.

/// Addition, subtraction and negation for a newtype of an array of field elements.
macro_rules! linear_ops {
    ($name:ident, $base:ident) => {
        impl<F: $base> Add for $name<F> {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self(core::array::from_fn(|i| self.0[i] + other.0[i]))
            }
        }

        impl<F: $base> Sub for $name<F> {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(core::array::from_fn(|i| self.0[i] - other.0[i]))
            }
        }

        impl<F: $base> Neg for $name<F> {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self(self.0.map(Neg::neg))
            }
        }
    };
}

/// The items of [`FiniteField`] that are alike in every such newtype of degree `$k` over `F`.
macro_rules! array_of_degree {
    ($k:literal) => {
        const DEGREE: usize = $k;

        fn size() -> BigUint {
            F::size().pow($k)
        }

        fn from_coefficients(coefficients: &[BigUint]) -> Result<Self, super::Error> {
            super::read_parts(coefficients).map(Self)
        }

        fn coefficients(&self) -> Vec<BigUint> {
            super::write_parts(&self.0)
        }
    };
}

/// `for $i in 0..$n`, with its first 16 turns written out. Shifts and bounds that depend on `$i`
/// then fold to constants, which the optimiser does not manage alone.
macro_rules! unroll {
    ($i:ident in $n:expr => $body:block) => {
        unroll!($i, $n, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        for $i in 16..$n $body
    };
    ($i:ident, $n:expr, $body:block, $($turn:literal)+) => {$(
        if const { $turn < $n } {
            let $i: usize = core::convert::identity($turn);
            $body
        }
    )+};
}

mod artin_schreier;
mod binary;
mod binary_tower;
mod blocks;
mod ternary;
mod ternary_tower;
mod trits;
#[cfg(all(feature = "asm", target_arch = "x86_64"))]
mod x86;

use std::fmt::Debug;
use std::ops::{Add, Mul, Neg, Sub};
use std::slice;

pub use artin_schreier::{ArtinSchreier, Extendable};
pub use binary::{BinaryField, Char2, FrobeniusTable};
pub use binary_tower::Sextic;
use num_bigint::BigUint;
pub use ternary::{Char3, TernaryField};
pub use ternary_tower::{Complex, Cubic};
pub use trits::{Terms, TernaryModulus};

use super::Error;

/// A curve's field Fq, or an extension of it.
///
/// An element of F_ℓ^m, Σ cᵢxⁱ with 0 ≤ cᵢ < ℓ, is written as the integer Σ cᵢℓⁱ. An element of an
/// extension is a list of these, in the basis that its setting states.
pub trait FiniteField:
    Copy
    + Debug
    + Eq
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
{
    /// The additive identity.
    const ZERO: Self;
    /// The multiplicative identity.
    const ONE: Self;
    /// The degree over Fq, which is the number of coefficients.
    const DEGREE: usize;

    /// The number of elements.
    fn size() -> BigUint;

    /// The element with these coefficients.
    ///
    /// # Errors
    /// [`Error::BadLength`] or [`Error::NotCanonical`].
    fn from_coefficients(coefficients: &[BigUint]) -> Result<Self, Error>;

    /// The coefficients over Fq.
    fn coefficients(&self) -> Vec<BigUint>;

    /// The inverse, or `None` for zero.
    fn invert(&self) -> Option<Self>;

    /// The square.
    #[must_use]
    fn square(&self) -> Self {
        *self * *self
    }

    /// The power, by square-and-multiply.
    #[must_use]
    fn pow(&self, exponent: &BigUint) -> Self {
        (0..exponent.bits()).rev().fold(Self::ONE, |power, i| {
            let square = power.square();
            if exponent.bit(i) {
                square * *self
            } else {
                square
            }
        })
    }
}

/// The element of Fq that `n` stands for.
pub fn from_integer<F: FiniteField>(n: &BigUint) -> Result<F, Error> {
    F::from_coefficients(slice::from_ref(n))
}

/// The one coefficient of an element of Fq, checked against q.
pub fn sole_coefficient<F: FiniteField>(coefficients: &[BigUint]) -> Result<&BigUint, Error> {
    match coefficients {
        [n] if *n < F::size() => Ok(n),
        [_] => Err(Error::NotCanonical),
        _ => Err(Error::BadLength),
    }
}

/// Reads `D` consecutive elements of `F`.
pub fn read_parts<F: FiniteField, const D: usize>(list: &[BigUint]) -> Result<[F; D], Error> {
    if list.len() != D * F::DEGREE {
        return Err(Error::BadLength);
    }
    let mut parts = [F::ZERO; D];
    for (part, chunk) in parts.iter_mut().zip(list.chunks(F::DEGREE)) {
        *part = F::from_coefficients(chunk)?;
    }
    Ok(parts)
}

/// The coefficients of consecutive elements.
pub fn write_parts<F: FiniteField>(parts: &[F]) -> Vec<BigUint> {
    parts.iter().flat_map(F::coefficients).collect()
}

/// The product of two quadratic polynomials, in six multiplications.
pub fn karatsuba3<F: FiniteField>(a: &[F; 3], b: &[F; 3]) -> [F; 5] {
    let d = [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
    let cross = |i: usize, j: usize| (a[i] + a[j]) * (b[i] + b[j]) - d[i] - d[j];
    [d[0], cross(0, 1), cross(0, 2) + d[1], cross(1, 2), d[2]]
}

/// Fq for q = ℓ^M and ℓ = 2 or 3, where raising to the power ℓ is linear and cheap.
pub trait SmallCharacteristic: FiniteField {
    const M: usize;

    /// a^(ℓⁿ).
    fn frobenius(&self, n: usize) -> Self;

    /// a^(ℓ + ℓ² + … + ℓ^(M−1)), which is Norm(a)/a, by Itoh and Tsujii's chain.
    fn adjugate(&self) -> Self {
        join_conjugates(*self, Self::M - 1, Self::frobenius, Self::mul).frobenius(1)
    }
}

/// The product or sum of a, π(a), …, π^(count−1)(a), where `frobenius` applies a power of π.
pub fn join_conjugates<T: Copy>(
    a: T,
    count: usize,
    frobenius: impl Fn(&T, usize) -> T,
    join: impl Fn(T, T) -> T,
) -> T {
    // t joins the first n, where n is the leading bits of the count.
    let (mut t, mut n) = (a, 1);
    for i in (0..count.ilog2()).rev() {
        (t, n) = (join(frobenius(&t, n), t), 2 * n);
        if count >> i & 1 == 1 {
            (t, n) = (join(frobenius(&t, 1), a), n + 1);
        }
    }
    t
}

/// Fq ⊗ F_ℓ^k with k prime to M: its basis lies in F_ℓ^k, so the power ℓ acts on the coefficients
/// and on the basis separately.
pub trait Tower: FiniteField {
    type Base: SmallCharacteristic;

    /// Applies `f` to each coefficient.
    fn map(&self, f: &impl Fn(&Self::Base) -> Self::Base) -> Self;

    /// Raises the basis to the power ℓ and leaves the coefficients.
    fn twist(&self) -> Self;

    /// `n` twists.
    fn twists(&self, n: usize) -> Self {
        (0..n % Self::DEGREE).fold(*self, |a, _| a.twist())
    }

    /// a^(qⁿ).
    fn pow_q(&self, n: usize) -> Self {
        self.twists(Self::Base::M * n)
    }

    /// a^(ℓⁿ).
    fn pow_ell(&self, n: usize) -> Self {
        self.map(&|c| c.frobenius(n)).twists(n)
    }
}
