//! The points of a trusted setup, and the check that they are one.

mod formats;

use alloc::vec::Vec;

use sextic::curves::{Affine, Model, Projective};
use sextic::{Bls12_381, pairing_check_vartime};

use super::fk20::affine;
use super::polynomial::{domain, fft, powers, reverse_bits};
use super::{CELL, MOST_ELEMENTS, transcript};
use crate::error::require;
use crate::{Cause, Error, G1, G1Affine, G2Affine, Part, Scalar, decode, threads};

/// The points of G2 in a setup.
const G2_POINTS: usize = CELL + 1;

/// The points of a secret τ, for the generators G and H.
pub struct Setup {
    /// Lᵢ(τ)·G, where Lᵢ is 1 at element i of a blob and 0 at the others.
    pub g1_lagrange: Vec<G1Affine>,
    /// τⁱ·H for i up to 64.
    pub g2_monomial: Vec<G2Affine>,
    /// τⁱ·G, as many as a blob has elements.
    pub g1_monomial: Vec<G1Affine>,
}

impl Setup {
    /// Decodes and checks a setup, which is what every format comes down to. The Lagrange points are in the
    /// order of the powers of ω, the root of unity of a blob. If `g1_monomial` is empty, it is computed.
    pub fn from_bytes(
        g1_monomial: &[u8],
        g1_lagrange: &[u8],
        g2_monomial: &[u8],
    ) -> Result<Self, Error> {
        let lagrange = decode::chunks(Part::G1Lagrange, g1_lagrange, 48)?;
        let g2 = decode::chunks(Part::G2Monomial, g2_monomial, 96)?;
        let monomial = decode::chunks(Part::G1Monomial, g1_monomial, 48)?;
        check_counts(monomial.len(), lagrange.len(), g2.len())?;
        let mut setup = Self {
            g1_lagrange: decode::finite_points(Part::G1Lagrange, &Vec::from_iter(lagrange))?,
            g2_monomial: decode::finite_points(Part::G2Monomial, &Vec::from_iter(g2))?,
            g1_monomial: decode::finite_points(Part::G1Monomial, &Vec::from_iter(monomial))?,
        };
        let rho = transcript::setup([g1_monomial, g1_lagrange, g2_monomial]);
        if g1_monomial.is_empty() {
            setup.g1_monomial = monomial_points(&setup.g1_lagrange);
            consistent(Part::G1Lagrange, setup.g1_has_powers(rho).is_some())?;
            consistent(Part::G2Monomial, setup.g2_has_powers(rho))?;
        } else {
            setup.check(rho)?;
        }
        reverse_bits(&mut setup.g1_lagrange);
        Ok(setup)
    }

    /// Checks all three lists against each other.
    ///
    /// Each test is an identity between polynomials in ρ of degree at most 4096. So a random ρ passes a
    /// false one with a probability below 2⁻²⁴².
    fn check(&self, rho: Scalar) -> Result<(), Error> {
        // The test of G2 trusts the first points of G1, so a wrong generator is named before it.
        consistent(Part::G1Monomial, self.g1_monomial[0] == Affine::generator())?;
        consistent(Part::G2Monomial, self.g2_has_powers(rho))?;
        let sum = self.g1_has_powers(rho);
        consistent(Part::G1Monomial, sum.is_some())?;
        // The polynomial Σ ρⁱ·Xⁱ has one commitment, from its coefficients or from its values.
        let mut values = powers(rho, self.g1_lagrange.len());
        fft(&domain(values.len()), &mut values);
        reverse_bits(&mut values);
        let from_values = threads::msm(&self.g1_lagrange, &values);
        consistent(Part::G1Lagrange, sum == Some(from_values))
    }

    /// Σ ρⁱ·τⁱ·G, if `g1_monomial` is τⁱ·G for the τ of the second point of G2.
    fn g1_has_powers(&self, rho: Scalar) -> Option<G1> {
        let (sum, [later, earlier]) = neighbours(&self.g1_monomial, rho);
        let pairs = [
            (-later, Affine::generator()),
            (earlier, self.g2_monomial[1]),
        ];
        (self.g1_monomial[0] == Affine::generator() && pairing_check_vartime(&pairs)).then_some(sum)
    }

    /// Whether `g2_monomial` is τⁱ·H for the τ of the second point of G1.
    fn g2_has_powers(&self, rho: Scalar) -> bool {
        let (_, [later, earlier]) = neighbours(&self.g2_monomial, rho);
        let pairs = [
            (-G1Affine::generator(), later),
            (self.g1_monomial[1], earlier),
        ];
        self.g2_monomial[0] == Affine::generator() && pairing_check_vartime(&pairs)
    }
}

fn consistent(part: Part, holds: bool) -> Result<(), Error> {
    require(holds, part, Cause::InconsistentSetup)
}

/// Whether a setup may have so many Lagrange points.
fn is_blob_size(len: usize) -> bool {
    len.is_power_of_two() && (CELL..=MOST_ELEMENTS).contains(&len)
}

/// Checks the lengths of the lists, in a format that does not state the size of a blob.
fn check_counts(g1_monomial: usize, g1_lagrange: usize, g2_monomial: usize) -> Result<(), Error> {
    let mut sizes = [g1_lagrange, g1_monomial].into_iter();
    let len = sizes.find(|&len| is_blob_size(len));
    check_counts_for(
        len.unwrap_or(MOST_ELEMENTS),
        g1_monomial,
        g1_lagrange,
        g2_monomial,
    )
}

/// Checks the lengths of the lists, for blobs of `len` elements.
fn check_counts_for(
    len: usize,
    g1_monomial: usize,
    g1_lagrange: usize,
    g2_monomial: usize,
) -> Result<(), Error> {
    decode::count(Part::G1Lagrange, g1_lagrange, len)?;
    decode::count(Part::G2Monomial, g2_monomial, G2_POINTS)?;
    match g1_monomial {
        0 => Ok(()),
        found => decode::count(Part::G1Monomial, found, len),
    }
}

/// The points τⁱ·G. Since Xⁱ = Σⱼ ω^(ij)·Lⱼ(X), they are the FFT of the Lagrange points.
fn monomial_points(g1_lagrange: &[G1Affine]) -> Vec<G1Affine> {
    let mut points = Vec::from_iter(g1_lagrange.iter().map(|&point| G1::from(point)));
    threads::fft(&domain(points.len()), &mut points);
    affine(&points)
}

/// Σ ρⁱ·Pᵢ over all i; and Σ ρⁱ·Pᵢ and Σ ρⁱ·Pᵢ₋₁ over i ≥ 1, whose ratio is τ if each Pᵢ is τ·Pᵢ₋₁.
fn neighbours<M: Model<Curve = Bls12_381>>(
    points: &[Affine<M>],
    rho: Scalar,
) -> (Projective<M>, [Affine<M>; 2]) {
    let (powers, last) = (powers(rho, points.len()), points.len() - 1);
    let sum = threads::msm(points, &powers);
    let but_last = sum - Projective::from(points[last]).mul_vartime(&powers[last]);
    let sums = [sum - points[0], but_last.mul_vartime(&rho)];
    (sum, sums.map(Affine::from))
}
