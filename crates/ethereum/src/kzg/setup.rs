//! Reading a trusted setup, and checking that it is one.

use alloc::vec::Vec;
use core::str::SplitWhitespace;

use sextic::curves::{Affine, Model, Projective};
use sextic::{Bls12_381, Bytes, pairing_check};

use super::polynomial::{domain, fft, powers, reverse_bits};
use super::{CELL, MOST_ELEMENTS, transcript};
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
        let words = &mut text.trim_start_matches('\u{feff}').split_whitespace();
        let mut number = || words.next()?.parse::<usize>().ok();
        let (len, g2_len) = match (number(), number()) {
            (Some(len @ CELL..=MOST_ELEMENTS), Some(g2_len))
                if len.is_power_of_two() && g2_len == CELL + 1 =>
            {
                (len, g2_len)
            }
            _ => return Err(Error::new("text", Cause::SetupSize)),
        };
        check_counts(words, len, g2_len)?;
        let g1_lagrange = part::<48>("g1_lagrange", words, len)?;
        let g2_monomial = part::<96>("g2_monomial", words, g2_len)?;
        let g1_monomial = part::<48>("g1_monomial", words, len)?;
        let mut setup = Self {
            g1_lagrange: points("g1_lagrange", &g1_lagrange)?,
            g2_monomial: points("g2_monomial", &g2_monomial)?,
            g1_monomial: points("g1_monomial", &g1_monomial)?,
        };
        setup.check(transcript::setup(text))?;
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

/// Checks that there is a word for each point. If not, the lengths of the words show which part is at
/// fault, since a point of G1 has 96 digits and one of G2 has 192.
fn check_counts(words: &SplitWhitespace, len: usize, g2_len: usize) -> Result<(), Error> {
    let total = words.clone().count();
    if total == 2 * len + g2_len {
        return Ok(());
    }
    let is_long = |word: &&str| word.len() > 144;
    let first = words.clone().take_while(|word| !is_long(word)).count();
    let second = words.clone().filter(is_long).count();
    decode::count("g1_lagrange", first, len)?;
    decode::count("g2_monomial", second, g2_len)?;
    decode::count("g1_monomial", total - first - second, len)
}

/// The next `len` words, each the hex of `N` bytes.
fn part<const N: usize>(
    argument: &'static str,
    words: &mut SplitWhitespace,
    len: usize,
) -> Result<Vec<Bytes<N>>, Error> {
    let parse = |(index, word): (usize, &str)| {
        let bytes = word.parse::<Bytes<N>>();
        bytes.map_err(|cause| Error::new(argument, cause).at(index))
    };
    words.take(len).enumerate().map(parse).collect()
}

fn points<M: Model, const N: usize>(
    argument: &'static str,
    list: &[Bytes<N>],
) -> Result<Vec<Affine<M>>, Error> {
    decode::finite_points(argument, &decode::entries(argument, list, N)?)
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
