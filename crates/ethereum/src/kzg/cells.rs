//! EIP-7594: the cells of an extended blob, and their proofs.
//!
//! Cell k fixes the remainder I of f by X⁶⁴ − xₖ, and its proof π commits to the quotient. So for the
//! commitment C it holds if C − I(τ)·G + xₖ·π = τ⁶⁴·π.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::polynomial::powers;
use super::{BYTES_PER_CELL, CELL, CellsAndProofs, Settings, transcript};
use crate::decode::{self, Elements};
use crate::error::require;
use crate::{Cause, Error, G1Affine, Scalar, threads};

impl Settings {
    /// All the cells of the extended blob.
    pub fn compute_cells(&self, blob: &[u8]) -> Result<Vec<[u8; BYTES_PER_CELL]>, Error> {
        Ok(self.cells(&self.domains.interpolate(self.blob(blob)?.values())))
    }

    /// All the cells of the extended blob, and the proof of each.
    pub fn compute_cells_and_kzg_proofs(&self, blob: &[u8]) -> Result<CellsAndProofs, Error> {
        Ok(self.cells_and_proofs(&self.domains.interpolate(self.blob(blob)?.values())))
    }

    /// All the cells of an extended blob and their proofs, from any half of the cells or more.
    ///
    /// # Errors
    ///
    /// The indices must ascend, as the specification demands. More than half the cells may contradict
    /// each other. The specification then returns other cells than it was given, and this gives
    /// [`Cause::InconsistentCells`].
    pub fn recover_cells_and_kzg_proofs(
        &self,
        cell_indices: &[u64],
        cells: &[impl AsRef<[u8]>],
    ) -> Result<CellsAndProofs, Error> {
        decode::count("cells", cells.len(), cell_indices.len())?;
        let total = self.cell_count();
        let [least, most, found] = [total / 2, total, cells.len()].map(|count| count as u64);
        let cause = Cause::OutOfRange { least, most, found };
        require((least..=most).contains(&found), "cells", cause)?;
        self.recover(
            cell_indices,
            &decode::entries("cells", cells, BYTES_PER_CELL)?,
        )
    }

    /// Checks, at every position of four lists of one length, the proof that the committed blob has
    /// that cell at that index. The entries may come in any order and repeat, and there may be none.
    pub fn verify_cell_kzg_proof_batch(
        &self,
        commitments: &[impl AsRef<[u8]>],
        cell_indices: &[u64],
        cells: &[impl AsRef<[u8]>],
        proofs: &[impl AsRef<[u8]>],
    ) -> Result<(), Error> {
        let count = commitments.len();
        decode::count("cell_indices", cell_indices.len(), count)?;
        decode::count("cells", cells.len(), count)?;
        decode::count("proofs", proofs.len(), count)?;
        self.verify_cells(
            &decode::entries("commitments", commitments, 48)?,
            cell_indices,
            &decode::entries("cells", cells, BYTES_PER_CELL)?,
            &decode::entries("proofs", proofs, 48)?,
        )
    }

    fn cell_count(&self) -> usize {
        2 * self.field_elements_per_blob() / CELL
    }

    fn cells(&self, coefficients: &[Scalar]) -> Vec<[u8; BYTES_PER_CELL]> {
        let mut cells = vec![[0; BYTES_PER_CELL]; self.cell_count()];
        let slots = cells.as_flattened_mut().as_chunks_mut().0;
        for (slot, value) in slots.iter_mut().zip(self.domains.extend(coefficients)) {
            *slot = value.to_be_bytes().0;
        }
        cells
    }

    fn cells_and_proofs(&self, coefficients: &[Scalar]) -> CellsAndProofs {
        (self.cells(coefficients), self.fk20().proofs(coefficients))
    }

    fn indices(&self, cell_indices: &[u64]) -> Result<Vec<usize>, Error> {
        let (least, most) = (0, self.cell_count() as u64 - 1);
        let check = |(i, &found): (usize, &u64)| {
            let error = Error::new("cell_indices", Cause::OutOfRange { least, most, found });
            (found <= most).then_some(found as usize).ok_or(error.at(i))
        };
        cell_indices.iter().enumerate().map(check).collect()
    }

    fn recover(&self, cell_indices: &[u64], cells: &[&[u8]]) -> Result<CellsAndProofs, Error> {
        let (indices, total) = (self.indices(cell_indices)?, self.cell_count());
        if let Some(i) = indices.windows(2).position(|pair| pair[0] >= pair[1]) {
            return Err(Error::new("cell_indices", Cause::NotAscending).at(i + 1));
        }
        let cells = Elements::list("cells", cells, CELL)?;
        let mut values = vec![Scalar::ZERO; total * CELL];
        for (index, cell) in indices.iter().zip(cells) {
            values[index * CELL..][..CELL].copy_from_slice(&cell.values());
        }
        let missing = Vec::from_iter((0..total).filter(|index| !indices.contains(index)));
        let coefficients = (self.domains.recover(values, &missing))
            .ok_or(Error::new("cells", Cause::InconsistentCells))?;
        Ok(self.cells_and_proofs(&coefficients))
    }

    /// The sum of the equations, with the powers of a challenge for weights.
    fn verify_cells(
        &self,
        commitments: &[&[u8]],
        cell_indices: &[u64],
        cells: &[&[u8]],
        proofs: &[&[u8]],
    ) -> Result<(), Error> {
        let indices = self.indices(cell_indices)?;
        let cells = Elements::list("cells", cells, CELL)?;
        let (firsts, owners) = distinct(commitments);
        let commitments = Vec::from_iter(firsts.iter().map(|&first| commitments[first]));
        let mut points: Vec<G1Affine> = decode::points("commitments", &commitments)
            .map_err(|error| error.index.map_or(error, |index| error.at(firsts[index])))?;
        points.extend(decode::points("proofs", proofs)?);

        let n = self.field_elements_per_blob();
        let challenge = transcript::cells(n, &commitments, &owners, &indices, &cells, proofs);
        let weights = powers(challenge, cells.len());
        let remainder = self.weighted_remainder(&indices, &cells, &weights);
        let quotient = threads::msm(&points[firsts.len()..], &weights);

        let mut scalars = vec![Scalar::ZERO; firsts.len()];
        for (i, weight) in weights.iter().enumerate() {
            scalars[owners[i]] += weight;
            scalars.push(weight * self.domains.label(indices[i]));
        }
        points.extend(&self.setup.g1_monomial[..CELL]);
        scalars.extend(remainder.map(|coefficient| -coefficient));
        let product = threads::msm(&points, &scalars);
        self.check_multiple("proofs", product.into(), quotient.into(), &self.tau_to_cell)
    }

    /// The weighted sum of the I. Cells of one index are added first, and interpolated together.
    fn weighted_remainder(
        &self,
        indices: &[usize],
        cells: &[Elements],
        weights: &[Scalar],
    ) -> [Scalar; CELL] {
        let mut sums = BTreeMap::new();
        for ((&index, cell), weight) in indices.iter().zip(cells).zip(weights) {
            let sum = sums
                .entry(index)
                .or_insert_with(|| vec![Scalar::ZERO; CELL]);
            for (sum, value) in sum.iter_mut().zip(cell.values()) {
                *sum += value * weight;
            }
        }
        let mut total = [Scalar::ZERO; CELL];
        for (index, sum) in sums {
            for (total, coefficient) in total.iter_mut().zip(self.domains.remainder(index, sum)) {
                *total += coefficient;
            }
        }
        total
    }
}

/// Where each different entry first stands; and for every entry, which of those it is.
fn distinct(list: &[&[u8]]) -> (Vec<usize>, Vec<usize>) {
    let (mut numbers, mut firsts) = (BTreeMap::new(), Vec::new());
    let owners = list.iter().enumerate().map(|(index, entry)| {
        *numbers.entry(entry).or_insert_with(|| {
            firsts.push(index);
            firsts.len() - 1
        })
    });
    let owners = owners.collect();
    (firsts, owners)
}
