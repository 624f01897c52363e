//! The proofs of all the cells at once, after Feist and Khovratovich (ePrint 2023/033).
//!
//! Write f = Σᵢ Xⁱ·Fᵢ(X⁶⁴) over i < 64, where each Fᵢ has m coefficients. The proof of the cell on which
//! X⁶⁴ = z commits to the quotient of f by X⁶⁴ − z. With Y for X⁶⁴, that of Yʲ is the sum of Yᵃ·z^(j−1−a)
//! over a < j. So the proof is the part without negative powers of
//!
//! ```text
//! c(z) = Σᵢ Fᵢ(z)·Sᵢ(z),   where Sᵢ(z) = Σ z^(−1−a)·τ^(64a+i)·G over a < m.
//! ```
//!
//! The exponents of c run from −m to m − 2, so its values at the 2m roots of unity fix it. Each value is
//! a sum over 64 fixed points. One FFT gives the coefficients, and a second evaluates the half that is
//! kept, at the same roots: they are the z of the cells.

use alloc::vec;
use alloc::vec::Vec;

use sextic::prelude::*;
use sextic::slices;

use super::CELL;
use super::polynomial::{Domain, domain, fft, over, reverse_bits};
use super::tables::{Bases, Tables};
use crate::{G1, G1Affine, Scalar, threads};

pub struct Fk20 {
    /// The 2m roots of unity.
    roots: Domain,
    /// For each root z, in bit-reversed order, the Sᵢ(z).
    bases: Vec<Bases>,
}

impl Fk20 {
    pub fn new(g1_monomial: &[G1Affine], tables: Tables) -> Self {
        let roots = domain(2 * g1_monomial.len() / CELL);
        let columns = Vec::from_iter((0..CELL).map(|i| {
            let mut column = vec![G1::identity(); roots.size()];
            for (slot, row) in column.iter_mut().rev().zip(g1_monomial.chunks(CELL)) {
                *slot = row[i].into();
            }
            threads::fft(&roots, &mut column);
            reverse_bits(&mut column);
            column
        }));
        let bases = (0..roots.size()).map(|k| Bases::new(affine(&row(&columns, k)), tables, 1));
        let bases = bases.collect();
        Self { roots, bases }
    }

    pub fn build_tables(&self) {
        threads::map(self.bases.len(), |k| self.bases[k].build_tables());
    }

    /// The proof of each cell in turn, from the coefficients of f.
    pub fn proofs(&self, coefficients: &[Scalar]) -> Vec<[u8; 48]> {
        // The division of the inverse FFT costs least here, on scalars.
        let (len, mut coefficients) = (self.roots.size(), coefficients.to_vec());
        slices::scale(&mut coefficients, over(len));
        let columns = threads::map(CELL, |i| {
            let mut column = vec![Scalar::ZERO; len];
            for (slot, row) in column.iter_mut().zip(coefficients.chunks(CELL)) {
                *slot = row[i];
            }
            fft(&self.roots, &mut column);
            column
        });
        let mut points = threads::map(len, |k| self.bases[k].sum(&row(&columns, k)));
        reverse_bits(&mut points);
        // A forward transform of the values gives the coefficient of z⁻ʲ at index j.
        threads::fft(&self.roots, &mut points);
        points[1..].reverse();
        points[len / 2..].fill(G1::identity());
        threads::fft(&self.roots, &mut points);
        reverse_bits(&mut points);
        let proofs = affine(&points).into_iter();
        proofs.map(|proof| proof.to_compressed().0).collect()
    }
}

fn row<T: Copy>(columns: &[Vec<T>], index: usize) -> Vec<T> {
    columns.iter().map(|column| column[index]).collect()
}

/// The same points in affine coordinates, for one inversion.
pub fn affine(points: &[G1]) -> Vec<G1Affine> {
    let mut affine = vec![G1Affine::identity(); points.len()];
    G1::batch_normalize(points, &mut affine);
    affine
}
