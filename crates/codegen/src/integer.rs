//! Number theory on integers: residues, primality, roots and signed digits.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// n mod m, in 0..m.
pub(super) fn residue(n: &BigInt, m: u32) -> u32 {
    let rest = (n.magnitude() % m).iter_u32_digits().next().unwrap_or(0);
    if n.is_negative() && rest != 0 {
        m - rest
    } else {
        rest
    }
}

/// The s for which 2^s exactly divides n − 1.
pub(super) fn two_adicity(n: &BigInt) -> u64 {
    (n - 1u32).trailing_zeros().unwrap_or(0)
}

/// 1/a modulo a prime, and 0 for 0.
pub(super) fn inverse(a: &BigInt, prime: &BigInt) -> BigInt {
    a.mod_floor(prime).modinv(prime).unwrap_or_default()
}

/// The primes below `bound`.
pub(super) fn primes_below(bound: u32) -> Vec<u32> {
    let mut composite = vec![false; bound as usize];
    let mut primes = Vec::new();
    for n in 2..bound as usize {
        if !composite[n] {
            primes.push(n as u32);
            for multiple in (n.saturating_mul(n)..bound as usize).step_by(n) {
                composite[multiple] = true;
            }
        }
    }
    primes
}

/// The Jacobi symbol (a/n), for an odd n > 0.
pub(super) fn jacobi(a: &BigInt, n: &BigInt) -> i32 {
    let (mut a, mut n, mut sign) = (a.mod_floor(n), n.clone(), 1);
    while let Some(twos) = a.trailing_zeros() {
        a >>= twos;
        if twos % 2 == 1 && n.bit(1) != n.bit(2) {
            sign = -sign;
        }
        if a.bit(1) && n.bit(1) {
            sign = -sign;
        }
        (a, n) = (n % &a, a);
    }
    if n.is_one() { sign } else { 0 }
}

/// The Baillie–PSW test, to which no counterexample is known.
pub(super) fn is_prime(n: &BigInt) -> bool {
    if *n < BigInt::from(2) {
        return false;
    }
    match primes_below(100).into_iter().find(|&l| residue(n, l) == 0) {
        Some(l) => *n == BigInt::from(l),
        None => passes_miller_rabin(n) && passes_lucas(n),
    }
}

/// The strong probable-prime test to base 2, for an odd n.
pub(super) fn passes_miller_rabin(n: &BigInt) -> bool {
    let (s, minus_one) = (two_adicity(n), n - 1u32);
    let mut x = BigInt::from(2).modpow(&(n >> s), n);
    if x.is_one() {
        return true;
    }
    for _ in 0..s {
        if x == minus_one {
            return true;
        }
        x = &x * &x % n;
    }
    false
}

/// The extra strong Lucas test, with Q = 1 and the least P for which ((P² − 4)/n) = −1.
fn passes_lucas(n: &BigInt) -> bool {
    if n.sqrt().pow(2) == *n {
        return false;
    }
    let mut p = 3u64;
    while jacobi(&(p * p - 4).into(), n) != -1 {
        p += 1;
    }
    let order = n + 1u32;
    let s = order.trailing_zeros().unwrap_or(0);
    // (V_j, V_{j+1}), by V_{2j} = V_j² − 2 and V_{2j+1} = V_j·V_{j+1} − P.
    let (mut v, mut next) = (BigInt::from(2), BigInt::from(p));
    let double = |v: &BigInt| (v * v - 2u32).mod_floor(n);
    for bit in (s..order.bits()).rev() {
        let odd = (&v * &next - p).mod_floor(n);
        (v, next) = if order.bit(bit) {
            (odd, double(&next))
        } else {
            (double(&v), odd)
        };
    }
    // (P² − 4)·U_j = 2·V_{j+1} − P·V_j.
    if (v == BigInt::from(2) || v == n - 2u32) && (next * 2u32 - &v * p).is_multiple_of(n) {
        return true;
    }
    for _ in 1..s {
        if v.is_zero() {
            return true;
        }
        v = double(&v);
    }
    false
}

/// The least quadratic non-residue modulo an odd prime.
pub(super) fn least_non_residue(prime: &BigInt) -> BigInt {
    let mut candidate = BigInt::from(2);
    while jacobi(&candidate, prime) != -1 {
        candidate += 1u32;
    }
    candidate
}

/// The primitive 2^s-th root of unity that a non-residue gives, s being the prime's 2-adicity.
pub(super) fn root_of_unity(non_residue: &BigInt, prime: &BigInt) -> BigInt {
    non_residue.modpow(&(prime >> two_adicity(prime)), prime)
}

/// A square root of a reduced residue modulo an odd prime (Tonelli–Shanks).
pub(super) fn sqrt(a: &BigInt, prime: &BigInt) -> Option<BigInt> {
    match jacobi(a, prime) {
        0 => return Some(BigInt::zero()),
        -1 => return None,
        _ => {}
    }
    let s = two_adicity(prime);
    let half = a.modpow(&(prime >> (s + 1)), prime);
    // root² = a·error; in round i, error has order dividing 2^i and unity has order 2^(i+1).
    let mut root = a * &half % prime;
    let mut error = &root * half % prime;
    let mut unity = root_of_unity(&least_non_residue(prime), prime);
    for i in (1..s).rev() {
        let squared = &unity * &unity % prime;
        if !error.modpow(&(BigInt::one() << (i - 1)), prime).is_one() {
            root = root * unity % prime;
            error = error * &squared % prime;
        }
        unity = squared;
    }
    Some(root)
}

/// A cube root of a non-zero cube modulo a prime that is 1 mod 3, by the same method.
pub(super) fn cube_root(a: &BigInt, prime: &BigInt) -> BigInt {
    let (mut s, mut t) = (0, prime - 1u32);
    while residue(&t, 3) == 0 {
        (s, t) = (s + 1, t / 3u32);
    }
    let mut non_cube = BigInt::from(2);
    while non_cube.modpow(&(prime / 3u32), prime).is_one() {
        non_cube += 1u32;
    }
    // In round i, root³/a has order dividing 3^i and unity has order 3^(i+1).
    let mut root = a.modpow(&((&t * (3 - residue(&t, 3)) + 1u32) / 3u32), prime);
    let mut unity = non_cube.modpow(&t, prime);
    for i in (1..s).rev() {
        let power = BigInt::from(3).pow(i - 1);
        while root.pow(3).modpow(&power, prime) != a.modpow(&power, prime) {
            root = root * &unity % prime;
        }
        unity = unity.pow(3) % prime;
    }
    root
}

/// The shortest of the least-weight expansions of n in digits −1, 0, 1, lowest digit first.
pub(super) fn signed_digits(n: &BigInt) -> Vec<i8> {
    // Digit i of the non-adjacent form is bit i + 1 of 3n less bit i + 1 of n.
    let (once, sign) = (n.magnitude(), if n.is_negative() { -1 } else { 1 });
    let thrice = once * 3u32;
    let digit = |i| sign * (i8::from(thrice.bit(i)) - i8::from(once.bit(i)));
    let mut digits: Vec<i8> = (1..thrice.bits()).map(digit).collect();
    if let [.., low, middle, top] = &mut digits[..]
        && *low == -*top
    {
        (*low, *middle) = (sign, sign);
        digits.pop();
    }
    digits
}

/// The number of non-zero digits of [`signed_digits`].
pub(super) fn weight(n: &BigInt) -> usize {
    signed_digits(n).iter().filter(|&&digit| digit != 0).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primality_agrees_with_a_sieve_and_rejects_pseudoprimes() {
        let primes: Vec<_> = (0..30_000u32).filter(|&n| is_prime(&n.into())).collect();
        assert_eq!((primes.len(), &primes), (3245, &primes_below(30_000)));
        // Strong pseudoprimes to base 2 with no factor under 100; the first is a square.
        for n in [
            1_194_649u64,
            1_373_653,
            25_326_001,
            3_215_031_751,
            3_825_123_056_546_413_051,
        ] {
            assert!(
                passes_miller_rabin(&n.into()) && !is_prime(&n.into()),
                "{n}"
            );
        }
    }

    #[test]
    fn signed_digits_are_lightest_and_shortest() {
        for n in (-3000..3000i64).filter(|&n| n != 0) {
            let digits = signed_digits(&n.into());
            assert_eq!(
                digits
                    .iter()
                    .rev()
                    .fold(0, |sum, &digit| 2 * sum + i64::from(digit)),
                n
            );
            assert_eq!(
                weight(&n.into()) as u32,
                (n.abs() ^ (3 * n.abs())).count_ones()
            );
            assert_ne!(digits.last(), Some(&0));
        }
        assert_eq!(signed_digits(&(-13).into()), [-1, 0, -1, -1]);
    }

    #[test]
    fn cube_roots_cube() {
        // 3 divides p − 1 from one to five times.
        for p in [7u32, 13, 19, 37, 109, 163, 487].map(BigInt::from) {
            for n in (1u32..).map(BigInt::from).take_while(|n| *n < p) {
                let cube = n.pow(3) % &p;
                assert_eq!(cube_root(&cube, &p).pow(3) % &p, cube, "{p}");
            }
        }
    }
}
