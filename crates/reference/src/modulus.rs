//! Choosing and checking the polynomial that defines F_{p^k}.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive};

use super::Error;
use super::flat::Flat;
use super::integers::{prime_factors, residue};

/// Rabin's test: w^(p^k) = w, and w^(p^(k/l)) − w is a unit for each prime l that divides k.
fn is_irreducible(ring: &Flat) -> bool {
    let w = ring.w();
    let conjugate = |n| (0..n).fold(w.clone(), |x, _| ring.frobenius(&x, 1));
    conjugate(ring.k) == w
        && prime_factors(ring.k).all(|l| {
            ring.inverse(&ring.sub(&conjugate(ring.k / l), &w))
                .is_some()
        })
}

/// The field with the given modulus, listed from degree 0 up.
pub(super) fn given(p: &BigUint, k: usize, modulus: &[BigInt]) -> Result<Flat, Error> {
    if modulus.len() != k + 1 || !residue(modulus[k].clone(), p).is_one() {
        return Err(Error::MalformedModulus);
    }
    let ring = Flat::new(p, k, modulus[..k].iter().cloned().enumerate());
    is_irreducible(&ring)
        .then_some(ring)
        .ok_or(Error::ReducibleModulus)
}

/// The first irreducible w^k − n for n = 2, −2, 3, …, or if none can exist, the first
/// w^k + w^d + n for n = 1, −1, 2, …. Tiny fields may need another middle term.
///
/// The modulus is a polynomial in w^d, so that a twist of degree d is defined over Fp\[w^d\].
pub(super) fn search(p: &BigUint, k: usize, d: usize) -> Result<Flat, Error> {
    let half = (p >> 1u8).to_i64().unwrap_or(i64::MAX);
    let both_signs = |from: i64, to: i64| (from..=to).flat_map(|n| [n, -n]).map(BigInt::from);
    let divides_units = |l: usize| (p % l).is_one();
    let field = if prime_factors(k).all(divides_units) && (!k.is_multiple_of(4) || divides_units(4))
    {
        both_signs(2, half)
            .map(|n| Flat::new(p, k, [(0, -n)]))
            .find(is_irreducible)
    } else {
        // About one candidate in k is irreducible.
        let small = || both_signs(1, half.min(32 * k as i64));
        small()
            .flat_map(|a| (d..k).step_by(d).map(move |i| (i, a.clone())))
            .flat_map(|middle| small().map(move |n| Flat::new(p, k, [(0, n), middle.clone()])))
            .find(is_irreducible)
    };
    field.ok_or(Error::NoSparseModulus)
}
