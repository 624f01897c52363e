//! The polynomial f of a blob: its values, its coefficients and its quotients.
//!
//! Let a blob have n elements, and let ω have order 2n. The points x₀, x₁, … are the powers of ω, with the
//! bits of the exponent reversed. So x₂ᵢ and x₂ᵢ₊₁ = −x₂ᵢ are the square roots of xᵢ.
//!
//! f has degree below n. Its values at the first n points are the blob, and those at all 2n the extended
//! blob. Cell k has the values at the 64 points from x₆₄ₖ on, which are the roots of X⁶⁴ − xₖ.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use ff::{BatchInvert, Field, PrimeField};
use sextic::Bls12_381;

use super::CELL;
use crate::Scalar;

pub type Domain = sextic::fft::Domain<Bls12_381>;

/// The roots of unity of an order that is a power of two, up to 2³².
pub fn domain(size: usize) -> Domain {
    Domain::new(size).expect("the size is a small power of two")
}

pub fn fft(domain: &Domain, values: &mut [Scalar]) {
    domain.fft(values).expect("the values fill the domain");
}

fn ifft(domain: &Domain, values: &mut [Scalar]) {
    domain.ifft(values).expect("the values fill the domain");
}

/// Swaps each of two or more entries with that whose index has the same bits in reverse.
pub fn reverse_bits<T>(list: &mut [T]) {
    for i in 0..list.len() {
        let reversed = i.reverse_bits() >> (usize::BITS - list.len().ilog2());
        if i < reversed {
            list.swap(i, reversed);
        }
    }
}

/// 1, x, x², …
pub fn powers(x: Scalar, len: usize) -> Vec<Scalar> {
    let mut powers = Vec::with_capacity(len);
    powers.extend(successors(Some(Scalar::ONE), |power| Some(power * x)).take(len));
    powers
}

/// 1/`len`, for a power of two.
pub fn over(len: usize) -> Scalar {
    Scalar::TWO_INV.pow_vartime([len.ilog2().into()])
}

/// The points at which f is taken.
pub struct Domains {
    cell: Domain,
    blob: Domain,
    extended: Domain,
    /// xᵢ.
    points: Vec<Scalar>,
    /// 1/xᵢ.
    inverses: Vec<Scalar>,
}

impl Domains {
    pub fn new(n: usize) -> Self {
        let extended = domain(2 * n);
        let mut points = powers(extended.generator(), 2 * n);
        let mut inverses = points.clone();
        inverses[1..].reverse();
        reverse_bits(&mut points);
        reverse_bits(&mut inverses);
        Self {
            cell: domain(CELL),
            blob: domain(n),
            extended,
            points,
            inverses,
        }
    }

    /// The 2n roots of unity.
    pub fn extended(&self) -> &Domain {
        &self.extended
    }

    /// xₖ, which is X⁶⁴ on the whole of cell k.
    pub fn label(&self, cell: usize) -> Scalar {
        self.points[cell]
    }

    /// f(z), for any z and with no inversion.
    ///
    /// If f(X) = e(X²) + X·o(X²), then g = e + z·o has half the degree, and g(z²) = f(z). Its values
    /// come from 2g(x²) = f(x) + f(−x) + (z/x)·(f(x) − f(−x)).
    pub fn evaluate(&self, mut values: Vec<Scalar>, mut z: Scalar) -> Scalar {
        for level in (0..values.len().ilog2()).rev() {
            for i in 0..1 << level {
                let (a, b) = (&values[2 * i], &values[2 * i + 1]);
                values[i] = a + b + z * self.inverses[2 * i] * (a - b);
            }
            z = z.square();
        }
        values[0] * over(values.len())
    }

    /// The values of q = (f − y)/(X − z), where y = f(z).
    pub fn quotient(&self, values: &[Scalar], z: Scalar, y: Scalar) -> Vec<Scalar> {
        let points = &self.points[..values.len()];
        let mut quotient = Vec::from_iter(points.iter().map(|x| x - z));
        // A zero stays zero.
        quotient.iter_mut().batch_invert();
        for (q, value) in quotient.iter_mut().zip(values) {
            *q *= value - y;
        }
        // X·q has degree below n and no constant term, so its values sum to zero. That gives q(z).
        if let Some(inside) = points.iter().position(|&x| x == z) {
            let others: Scalar = quotient.iter().zip(points).map(|(q, x)| q * x).sum();
            quotient[inside] = -others * self.inverses[inside];
        }
        quotient
    }

    /// The coefficients of f, from the blob.
    pub fn interpolate(&self, mut values: Vec<Scalar>) -> Vec<Scalar> {
        reverse_bits(&mut values);
        ifft(&self.blob, &mut values);
        values
    }

    /// The extended blob, from the coefficients.
    pub fn extend(&self, coefficients: &[Scalar]) -> Vec<Scalar> {
        let mut values = vec![Scalar::ZERO; self.extended.size()];
        values[..coefficients.len()].copy_from_slice(coefficients);
        fft(&self.extended, &mut values);
        reverse_bits(&mut values);
        values
    }

    /// The coefficients of f mod X⁶⁴ − xₖ, from cell k. With h = x₆₄ₖ, the cell holds the values of f(h·X)
    /// at the roots of unity.
    pub fn remainder(&self, cell: usize, mut values: Vec<Scalar>) -> Vec<Scalar> {
        reverse_bits(&mut values);
        ifft(&self.cell, &mut values);
        let mut power = Scalar::ONE;
        for value in &mut values[1..] {
            power *= self.inverses[CELL * cell];
            *value *= power;
        }
        values
    }
}
