//! Number theory on integers: residues, inverses, primality and signed digits.

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};
use sha2::{Digest, Sha256};

pub(super) fn signed(n: &BigUint) -> BigInt {
    n.clone().into()
}

/// n modulo m, in \[0, m).
pub(super) fn residue(n: BigInt, m: &BigUint) -> BigUint {
    let (sign, magnitude) = n.into_parts();
    let rest = magnitude % m;
    if sign == Sign::Minus && !rest.is_zero() {
        m - rest
    } else {
        rest
    }
}

/// The representative of n ∈ \[0, m) that is nearest to zero.
pub(super) fn centered(n: &BigUint, m: &BigUint) -> BigInt {
    if n + n > *m {
        -BigInt::from(m - n)
    } else {
        signed(n)
    }
}

/// 1/n modulo m for n < m, by Lehmer's algorithm (Knuth, 4.5.2 L).
///
/// Affine formulas invert at every step, and `BigUint::modinv` divides in full for each quotient.
pub(super) fn inverse(n: &BigUint, m: &BigUint) -> Option<BigUint> {
    // Throughout, u ≡ s·n and v ≡ t·n modulo m.
    let (mut u, mut v) = (signed(m), signed(n));
    let (mut s, mut t) = (BigInt::ZERO, BigInt::one());
    while !v.is_zero() {
        // Run Euclid on the top words for as long as both bounds give the same quotient.
        let shift = u.bits().saturating_sub(62);
        let (mut x, mut y) = ((&u >> shift).to_i64()?, (&v >> shift).to_i64()?);
        let (mut a, mut b, mut c, mut d) = (1i64, 0i64, 0i64, 1i64);
        while y + c != 0 && y + d != 0 && (x + a) / (y + c) == (x + b) / (y + d) {
            let q = (x + a) / (y + c);
            (a, b, x, c, d, y) = (c, d, y, a - q * c, b - q * d, x - q * y);
        }
        if b == 0 {
            let (q, rest) = u.div_rem(&v);
            let next = s - q * &t;
            (u, s, v, t) = (v, t, rest, next);
        } else {
            (u, v) = (&u * a + &v * b, u * c + v * d);
            (s, t) = (&s * a + &t * b, s * c + t * d);
        }
    }
    u.is_one().then(|| residue(s, m))
}

/// A reproducible stream of residues that behave as random ones: SHA-256 of m and a counter.
pub(super) struct Sampler<'a> {
    m: &'a BigUint,
    counter: u64,
}

impl<'a> Sampler<'a> {
    pub fn new(m: &'a BigUint) -> Self {
        Self { m, counter: 0 }
    }

    pub fn draw(&mut self) -> BigUint {
        let prefix = Sha256::new().chain_update(self.m.to_bytes_le());
        let mut bytes = Vec::new();
        for _ in 0..self.m.bits() / 256 + 2 {
            self.counter += 1;
            bytes.extend(
                prefix
                    .clone()
                    .chain_update(self.counter.to_le_bytes())
                    .finalize(),
            );
        }
        BigUint::from_bytes_le(&bytes) % self.m
    }
}

/// Miller–Rabin to 32 bases hashed from n: a composite passes with probability below 2^−64.
pub(super) fn is_prime(n: &BigUint) -> bool {
    if let Some(n) = n.to_u16() {
        return n >= 2 && least_factor(n.into()) == usize::from(n);
    }
    let minus_one = n - 1u8;
    let twos = minus_one.trailing_zeros().unwrap_or(0);
    let odd = &minus_one >> twos;
    let mut bases = Sampler::new(&minus_one);
    n.is_odd()
        && (0..32).all(|_| {
            let x = (bases.draw() + 1u8).modpow(&odd, n);
            x.is_one()
                || core::iter::successors(Some(x), |x| Some(x * x % n))
                    .take(twos as usize)
                    .any(|x| x == minus_one)
        })
}

/// The least prime factor of n ≥ 2.
pub(super) fn least_factor(n: usize) -> usize {
    (2..=n.isqrt()).find(|&d| n.is_multiple_of(d)).unwrap_or(n)
}

pub(super) fn prime_factors(n: usize) -> impl Iterator<Item = usize> {
    (2..=n).filter(move |&d| n.is_multiple_of(d) && least_factor(d) == d)
}

pub(super) fn totient(n: usize) -> usize {
    prime_factors(n).fold(n, |phi, l| phi / l * (l - 1))
}

/// The bits of n, highest first.
pub(super) fn binary(n: &BigUint) -> Vec<i8> {
    (0..n.bits()).rev().map(|i| n.bit(i).into()).collect()
}

/// The non-adjacent form of n, highest digit first. Digit i is bit i + 1 of 3n less that of n.
pub(super) fn naf(n: &BigUint) -> Vec<i8> {
    let triple = n * 3u8;
    (1..triple.bits())
        .rev()
        .map(|i| i8::from(triple.bit(i)) - i8::from(n.bit(i)))
        .collect()
}

/// The number of doublings and additions that the digits call for, or one or two more.
pub(super) fn chain_cost(digits: &[i8]) -> usize {
    digits.len() + digits.iter().filter(|&&d| d != 0).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lehmer_agrees_with_euclid() {
        for bits in [2u32, 7, 61, 62, 63, 64, 65, 127, 128, 521] {
            let m = (BigUint::one() << bits) - 1u8;
            let mut sampler = Sampler::new(&m);
            for i in 0..200 {
                let n = sampler.draw() >> (i % 4 * bits / 4);
                assert_eq!(inverse(&n, &m), n.modinv(&m), "1/{n} mod {m}");
            }
        }
    }

    #[test]
    fn pseudoprimes_are_composite() {
        // The last is a strong pseudoprime to every prime base up to 41.
        for n in [0u128, 1, 561, 65536, 3215031751, 3317044064679887385961981] {
            assert!(!is_prime(&n.into()), "{n}");
        }
        for n in [2u128, 65521, 65537, (1 << 127) - 1] {
            assert!(is_prime(&n.into()), "{n}");
        }
    }
}
