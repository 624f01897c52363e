//! The proof that a system is exact, given the largest sums that formulas form in it.
//!
//! Every input of a round is a *reduced value*: the output of a reduction, or its negative. The proof
//! assumes bounds on the lanes and the integer of such a value, follows a round and a reduction, and
//! finds the same bounds again. The generator gives it sums in closed form, and the audit those that
//! it meets by running the engine.

use core::fmt;

use super::{Base, Multiplier, Row, System};

/// The largest sums in any round. A size is the sum of the sizes of a polynomial's coefficients.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    /// A factor of a product, in reduced values.
    pub factor: u64,
    /// What is folded or reduced, in products of two reduced values, apart from its folded terms.
    pub products: u64,
    /// Those folded terms.
    pub folded: u64,
    /// What is reduced, in products, with those that were folded on the way.
    pub value: u64,
    /// `products`, where nothing cancels, and with those that the 52-bit multiplier leaves unfolded.
    pub uncancelled: u64,
}

/// In Fp and in Fp(√−1), the 52-bit multiplier folds no sum ahead of a constant that enlarges it by at most
/// this much.
pub const LIGHT_WEIGHT: u64 = 32;

/// The bound that fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overflow {
    /// A factor might not fit the multiplier.
    Factor,
    /// A sum of products might not fit its lane.
    Sum,
    /// k might be wrong, or too large.
    Quotient,
    /// A reduced integer might be larger than the inputs were.
    Value,
}

impl fmt::Display for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Factor => "a factor might not fit the multiplier",
            Self::Sum => "a sum of products might not fit its lane",
            Self::Quotient => "the quotient of a base extension might be wrong",
            Self::Value => "a reduced value might outgrow its inputs",
        })
    }
}

impl core::error::Error for Overflow {}

pub(super) fn require(holds: bool, overflow: Overflow) -> Result<(), Overflow> {
    if holds { Ok(()) } else { Err(overflow) }
}

/// What the lanes of a reduction are bounded by.
struct Lanes {
    /// The digits σ.
    digit: u128,
    /// The error of Σ bⱼ·cⱼ/nⱼ, times 2^64.
    error: u128,
}

impl System<'_> {
    /// Proves that no lane, quotient or integer can leave its range, for the prime with the words `p`.
    ///
    /// # Errors
    ///
    /// Names the first bound that fails.
    pub fn check(&self, p: &[u64], sums: &Sums) -> Result<(), Overflow> {
        let bits = 64 * p.len() as u32 - p[p.len() - 1].leading_zeros();
        let digits = self.digits(bits);
        let Lanes { digit, error } = match self.multiplier {
            Multiplier::Signed32 => self.signed_lanes(sums, digits),
            Multiplier::Unsigned52 => self.unsigned_lanes(sums, digits),
        }?;

        // |Q·p/M| ≤ q·p. Let reduced integers be at most 2q·p. Then so is R if |Z|/M ≤ q·p, where Z is
        // `value` products, or the digits of an entering element times integers below p.
        let least = self.entries(Row::Prime).fold(u128::MAX, u128::min);
        let q = (self.primes as u128 * digit).div_ceil(least);
        let entering = (digits as u128) << self.multiplier.digit_bits();
        require(
            4 * u128::from(sums.value) * q <= self.product_over(Base::A, p)
                && entering <= self.product_over(Base::A, &[1]),
            Overflow::Value,
        )?;

        // Σ bⱼ·cⱼ/nⱼ is k + R/N, and must round to k.
        let fraction = ((2 * q) << 64).div_ceil(self.product_over(Base::B, p).max(1));
        require(error + fraction < 1 << 63, Overflow::Quotient)
    }

    /// ρ(z) is at most m/2 + |z|/2^32, and a fold takes z to (z mod 2^31) + ⌊z/2^31⌋·(2^31 mod m).
    fn signed_lanes(&self, sums: &Sums, digits: usize) -> Result<Lanes, Overflow> {
        let half = self.largest(Row::Prime) / 2 + 1;
        let gap = (1 << 31) - self.entries(Row::Fold).fold(u128::MAX, u128::min);
        let fold = |z: u128| {
            require(z < 1 << 62, Overflow::Sum).map(|()| (1 << 31) + ((z >> 31) + 1) * gap)
        };
        let rho = |z: u128, folds: bool| {
            let z = if folds { fold(z)? } else { z };
            require(z + (half << 32) < 1 << 63, Overflow::Sum).map(|()| half + (z >> 32) + 1)
        };
        // The lanes of Z, where those of the inputs are at most `input`.
        let sum = |input: u128| {
            let products = u128::from(sums.products) * input * input;
            let folded = u128::from(sums.folded) * fold(products)?;
            Ok((products + folded).max((digits as u128 * half) << self.multiplier.digit_bits()))
        };
        let (t1, t2) = (self.column(Base::B), self.column(Base::A));
        let fractions = self.total(Row::Quotient, Base::B);

        // Raise the bound on the lanes in B until a reduction returns to it, or something overflows.
        let mut b = half;
        loop {
            let k = ((b * fractions) >> 32) + 1;
            require(k < 1 << 31, Overflow::Quotient)?;
            let a = rho(b * t2 + k * half, false)?;
            require(
                u128::from(sums.factor) * a.max(b) < 1 << 31,
                Overflow::Factor,
            )?;
            let digit = rho(sum(a)?, self.folds[0])?;
            let next = rho(sum(b)? + digit * t1, self.folds[1])?;
            if next <= b {
                // Each fraction is off by at most 2^−33.
                let error = (self.primes as u128 * b) << 31;
                return Ok(Lanes { digit, error });
            }
            b = next + next / 1024;
        }
    }

    /// A product is two halves below 2^52, which are summed apart. ρ leaves less than 2^63 in size, and an
    /// offset makes that unsigned. A fold takes it to at most 2^width + 2^(64 − width)·(2^width − m),
    /// which must not exceed twice the centre.
    fn unsigned_lanes(&self, sums: &Sums, digits: usize) -> Result<Lanes, Overflow> {
        let (t, prime) = (self.primes as u128, self.largest(Row::Prime));
        let lane = self.largest(Row::Centre);
        let gap = (1 << self.width) - self.entries(Row::Prime).fold(u128::MAX, u128::min);
        let folded = (1 << self.width) + (gap << (64 - self.width));
        let factor = u128::from(sums.factor) * lane;
        let fits = |bias: u128| factor <= bias && bias + factor < 1 << 52;
        // Winograd's inner product adds an entry of the matrix to each digit, and to k if t is odd.
        require(
            folded <= 2 * lane && 2 * lane + prime < 1 << 52 && self.entries(Row::Bias).all(fits),
            Overflow::Factor,
        )?;
        let halves = (u128::from(sums.uncancelled) + u128::from(sums.folded)).max(digits as u128);
        require(halves + t + 8 < 1 << 11, Overflow::Sum)?;
        let k = ((2 * lane * self.total(Row::Quotient, Base::B)) >> 52) + 1;
        require(k + t % 2 * prime < 1 << 52, Overflow::Quotient)?;
        // Each fraction is off by at most 2^−53, and what rounds their sum by 2^−52.
        let error = ((t * lane) << 11) + (1 << 12);
        Ok(Lanes { digit: lane, error })
    }

    /// The sizes of the entries of a row, in both bases.
    fn entries(&self, row: Row) -> impl Iterator<Item = u128> {
        let both = self.row(row, Base::A).iter().chain(self.row(row, Base::B));
        both.map(|entry| entry.unsigned_abs().into())
    }

    fn largest(&self, row: Row) -> u128 {
        self.entries(row).fold(0, u128::max)
    }

    fn total(&self, row: Row, base: Base) -> u128 {
        let size = |entry: &i64| u128::from(entry.unsigned_abs());
        self.row(row, base).iter().map(size).sum()
    }

    /// The largest size of a column of the matrix that leads into `base`.
    fn column(&self, base: Base) -> u128 {
        let entry =
            |i, lane: usize| u128::from(self.row(Row::Matrix(i), base)[lane].unsigned_abs());
        let size = |lane| (0..self.primes).map(|i| entry(i, lane)).sum();
        (0..self.primes).map(size).fold(0, u128::max)
    }

    /// A lower bound, of less than 2^96, on the product of a base's primes over the integer `divisor`.
    fn product_over(&self, base: Base, divisor: &[u64]) -> u128 {
        // Both are cut to their leading 64 bits and an exponent: one down, the other up.
        let cut = |x: u128, exponent: i32| {
            let spare = x.leading_zeros();
            (x << spare >> 64, exponent + 64 - spare as i32)
        };
        let times = |(x, exponent): (u128, i32), &prime: &i64| cut(x * prime as u128, exponent);
        let (product, up) = self.row(Row::Prime, base).iter().fold((1, 0), times);
        let below = divisor.len().checked_sub(2).map_or(0, |i| divisor[i]);
        let top = u128::from(divisor[divisor.len() - 1]) << 64 | u128::from(below);
        let (leading, down) = cut(top, 64 * (divisor.len() as i32 - 2));
        let quotient = (product << 64) / (leading + 1);
        match up - down - 64 {
            left @ 0.. => quotient << left.min(30),
            right => quotient.checked_shr(right.unsigned_abs()).unwrap_or(0),
        }
    }
}
