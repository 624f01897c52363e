//! The polynomial f of a blob: its values, its coefficients and its quotients.
//!
//! Let a blob have n elements, and let ω have order 2n. The points x₀, x₁, … are the powers of ω, with the
//! bits of the exponent reversed. So x₂ᵢ and x₂ᵢ₊₁ = −x₂ᵢ are the square roots of xᵢ.
//!
//! f has degree below n. Its values at the first n points are the blob, and those at all 2n the extended
//! blob. Cell k has the values at the 64 points from x₆₄ₖ on, which are the roots of X⁶⁴ − xₖ.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use ff::{Field, PrimeField};
use sextic::{Bls12_381, slices};

use super::CELL;
use crate::Scalar;

pub type Domain = sextic::fft::Domain<Bls12_381>;

/// The roots of unity of an order that is a power of two, up to 2³².
pub fn domain(size: usize) -> Domain {
    Domain::new(size).expect("the size is a small power of two")
}

/// Replaces coefficients by the values at the points of the domain, in the order of the xᵢ.
pub fn fft(domain: &Domain, values: &mut [Scalar]) {
    let outcome = domain.fft_bit_reversed(values);
    outcome.expect("the values fill the domain");
}

/// Undoes [`fft`].
pub fn ifft(domain: &Domain, values: &mut [Scalar]) {
    let outcome = domain.ifft_bit_reversed(values);
    outcome.expect("the values fill the domain");
}

/// Swaps each entry with that whose index has the same bits in reverse.
pub fn reverse_bits<T>(list: &mut [T]) {
    sextic::fft::reverse_bits(list).expect("the length is a power of two");
}

/// 1, x, x², …
pub fn powers(x: Scalar, len: usize) -> Vec<Scalar> {
    let mut powers = vec![Scalar::ONE; len];
    slices::scale_by_powers(&mut powers, x);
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
    /// The points from xₙ on, which are ω times those of the blob.
    extension: Domain,
    extended: Domain,
    /// xᵢ.
    points: Vec<Scalar>,
    /// 1/xᵢ.
    inverses: Vec<Scalar>,
}

impl Domains {
    pub fn new(n: usize) -> Self {
        let (blob, extended) = (domain(n), domain(2 * n));
        let mut points = powers(extended.generator(), 2 * n);
        let mut inverses = points.clone();
        inverses[1..].reverse();
        reverse_bits(&mut points);
        reverse_bits(&mut inverses);
        Self {
            cell: domain(CELL),
            extension: blob.coset(extended.generator()).expect("ω is not zero"),
            blob,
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
        slices::invert(&mut quotient);
        let numerators = Vec::from_iter(values.iter().map(|value| value - y));
        slices::mul(&mut quotient, &numerators).expect("each point has a value");
        // X·q has degree below n and no constant term, so its values sum to zero. That gives q(z).
        if let Some(inside) = points.iter().position(|&x| x == z) {
            let others = slices::inner_product(&quotient, points).expect("each point has a value");
            quotient[inside] = -others * self.inverses[inside];
        }
        quotient
    }

    /// The coefficients of f, from the blob.
    pub fn interpolate(&self, mut values: Vec<Scalar>) -> Vec<Scalar> {
        ifft(&self.blob, &mut values);
        values
    }

    /// The second half of the extended blob, from the coefficients.
    pub fn extend(&self, mut coefficients: Vec<Scalar>) -> Vec<Scalar> {
        fft(&self.extension, &mut coefficients);
        coefficients
    }

    /// The coefficients of Σₖ Iₖ, where Iₖ has degree below 64 and is given by its values on cell k.
    ///
    /// With h = x₆₄ₖ, the cell holds the values of Iₖ(h·X) at the roots of unity, so a short FFT gives one Iₖ.
    /// For many cells one long FFT is faster. Let g have those values on the given cells, and be zero on the
    /// others. Then Iₖ = g mod X⁶⁴ − xₖ. In the sum over all the cells the powers of xₖ cancel, which leaves the
    /// first 64 coefficients of g, times the number of cells.
    pub fn sum_of_remainders(&self, cells: BTreeMap<usize, Vec<Scalar>>) -> Vec<Scalar> {
        let (all, mut sum) = (self.extended.size() / CELL, vec![Scalar::ZERO; CELL]);
        if 2 * cells.len() < all {
            for (k, mut values) in cells {
                ifft(&self.cell, &mut values);
                slices::scale_by_powers(&mut values, self.inverses[CELL * k]);
                slices::add(&mut sum, &values).expect("a cell has 64 values");
            }
            return sum;
        }
        sum.resize(self.extended.size(), Scalar::ZERO);
        for (k, values) in cells {
            sum[CELL * k..][..CELL].copy_from_slice(&values);
        }
        ifft(&self.extended, &mut sum);
        sum.truncate(CELL);
        slices::scale(&mut sum, Scalar::from(all as u64));
        sum
    }
}
