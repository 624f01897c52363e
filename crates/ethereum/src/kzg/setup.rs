//! Reading a trusted setup, and checking that it is one.

use alloc::vec::Vec;
use core::str::SplitAsciiWhitespace;

use sextic::curves::{Affine, Model, Projective};
use sextic::{Bls12_381, Bytes, pairing_check};

use super::polynomial::{domain, fft, powers, reverse_bits};
use super::transcript::Transcript;
use super::{CELL, MOST_ELEMENTS};
use crate::error::require;
use crate::{Cause, Error, G1Affine, G2Affine, Scalar, decode, threads};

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
    pub fn read(text: &str) -> Result<Self, Error> {
        let words = &mut text.trim_start_matches('\u{feff}').split_ascii_whitespace();
        let mut number = || words.next()?.parse::<usize>().ok();
        let (len, g2_len) = match (number(), number()) {
            (Some(len @ CELL..=MOST_ELEMENTS), Some(g2_len))
                if len.is_power_of_two() && g2_len == CELL + 1 =>
            {
                (len, g2_len)
            }
            _ => return Err(Error::new("text", Cause::SetupSize)),
        };
        let mut setup = Self {
            g1_lagrange: part::<_, 48>("g1_lagrange", words, len)?,
            g2_monomial: part::<_, 96>("g2_monomial", words, g2_len)?,
            g1_monomial: part::<_, 48>("g1_monomial", words, len)?,
        };
        if let extra @ 1.. = words.count() {
            let (expected, found) = (len, len + extra);
            return Err(Error::new("g1_monomial", Cause::Count { expected, found }));
        }
        let mut transcript = Transcript::new(b"sextic-ethereum setup");
        setup.check(transcript.bytes(text.as_bytes()).challenge())?;
        // The file has them in the order of the powers of ω.
        reverse_bits(&mut setup.g1_lagrange);
        Ok(setup)
    }

    /// Each test is an identity between polynomials in ρ of degree at most 4096. So a random ρ passes a
    /// false one with a probability below 2⁻²⁴².
    fn check(&self, rho: Scalar) -> Result<(), Error> {
        let require = |argument, holds| require(holds, argument, Cause::InconsistentSetup);
        let equal = |(p, q): (G1Affine, G2Affine), right| pairing_check(&[(-p, q), right]).into();
        let ([g, tau_g], [h, tau_h]) = (
            [0, 1].map(|i| self.g1_monomial[i]),
            [0, 1].map(|i| self.g2_monomial[i]),
        );
        require("g1_monomial", g == Affine::generator())?;
        require("g2_monomial", h == Affine::generator())?;
        let (_, [later, earlier]) = neighbours(&self.g2_monomial, rho);
        require("g2_monomial", equal((g, later), (tau_g, earlier)))?;
        let (sum, [later, earlier]) = neighbours(&self.g1_monomial, rho);
        require("g1_monomial", equal((later, h), (earlier, tau_h)))?;
        // The polynomial Σ ρⁱ·Xⁱ has one commitment, from its coefficients or from its values.
        let mut values = powers(rho, self.g1_lagrange.len());
        fft(&domain(values.len()), &mut values);
        require(
            "g1_lagrange",
            threads::msm(&self.g1_lagrange, &values) == sum,
        )
    }
}

/// The next `len` points, of `N` bytes each.
fn part<M: Model, const N: usize>(
    argument: &'static str,
    words: &mut SplitAsciiWhitespace,
    len: usize,
) -> Result<Vec<Affine<M>>, Error> {
    let parse = |(index, word): (usize, &str)| {
        let bytes = word.parse::<Bytes<N>>();
        bytes.map_err(|cause| Error::new(argument, cause).at(index))
    };
    let list: Vec<_> = (words.take(len).enumerate().map(parse)).collect::<Result<_, _>>()?;
    decode::count(argument, &list, len)?;
    decode::finite_points(argument, &decode::slices(&list))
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
