//! From the values of the constraints to the scalars of the key's `h_query`.
//!
//! The domain is the n roots of Z = Xⁿ − 1. The polynomials a, b and c have degrees below n, and take the values of
//! the constraints' three sides on it. If every constraint holds, then ab − c = hZ for a polynomial h.

use ark_relations::gr1cs::SynthesisError;
use sextic::Scalar;
use sextic::fft::{self, Domain};
use sextic::prelude::*;

use super::Error;
use crate::threads;

/// The domain of `size` points.
pub(super) fn domain<C: Curve>(size: usize) -> Result<Domain<C>, Error> {
    Domain::new(size).or(Err(SynthesisError::PolynomialDegreeTooLarge.into()))
}

/// The n − 1 coefficients of h. This is arkworks' default reduction, which it has from libsnark.
///
/// On the coset of g, Z is the constant gⁿ − 1. So h is the polynomial that has the values of ab there, minus c,
/// over that constant. That needs only the coefficients of c, and takes six FFTs where arkworks takes seven.
pub(super) fn libsnark<C: Curve>(
    [mut a, mut b, mut c]: [Vec<Scalar<C>>; 3],
) -> Result<Vec<Scalar<C>>, Error> {
    let (size, shift) = (a.len(), Scalar::<C>::MULTIPLICATIVE_GENERATOR);
    let domain = domain::<C>(size)?;
    let coset = domain.coset(shift).expect("a generator is not zero");
    for values in [&mut a, &mut b] {
        ifft(&domain, values);
        fft(&coset, values);
    }
    threads::chunks(&mut a, |first, a| {
        (a.iter_mut().zip(&b[first..])).for_each(|(a, b)| *a *= b)
    });
    ifft(&coset, &mut a);
    ifft(&domain, &mut c);
    let over_z = (shift.pow_vartime([size as u64]) - Scalar::ONE).invert();
    let over_z = over_z.expect("a generator has order r − 1");
    threads::chunks(&mut a, |first, a| {
        (a.iter_mut().zip(&c[first..])).for_each(|(a, c)| *a = (*a - c) * over_z)
    });
    a.truncate(size - 1);
    Ok(a)
}

/// The values of ab − c at the odd powers of a root of unity of order 2n. This is the reduction of snarkjs and
/// ark-circom, whose keys hold Lagrange polynomials.
pub(super) fn circom<C: Curve>(mut sides: [Vec<Scalar<C>>; 3]) -> Result<Vec<Scalar<C>>, Error> {
    let size = sides[0].len();
    let shift = domain::<C>(2 * size)?.generator();
    let domain = domain::<C>(size)?;
    let coset = domain.coset(shift).expect("a root of unity is not zero");
    for values in &mut sides {
        ifft(&domain, values);
        fft(&coset, values);
    }
    let [mut a, b, c] = sides;
    threads::chunks(&mut a, |first, a| {
        for (a, (b, c)) in a.iter_mut().zip(b[first..].iter().zip(&c[first..])) {
            *a = *a * b - c;
        }
    });
    Ok(a)
}

fn fft<C: Curve>(domain: &Domain<C>, values: &mut [Scalar<C>]) {
    #[cfg(feature = "parallel")]
    let outcome: Result<(), fft::Error> = sextic::parallel::fft(domain, values);
    #[cfg(not(feature = "parallel"))]
    let outcome: Result<(), fft::Error> = domain.fft(values);
    outcome.expect("the values fill the domain");
}

pub(super) fn ifft<C: Curve>(domain: &Domain<C>, values: &mut [Scalar<C>]) {
    #[cfg(feature = "parallel")]
    let outcome = sextic::parallel::ifft(domain, values);
    #[cfg(not(feature = "parallel"))]
    let outcome = domain.ifft(values);
    outcome.expect("the values fill the domain");
}
