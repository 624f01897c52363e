//! EIP-7594: the cells of an extended blob, and their proofs.
//!
//! Cell k fixes the remainder I of f by X⁶⁴ − xₖ, and its proof π commits to the quotient. So for the
//! commitment C it holds if C − I(τ)·G + xₖ·π = τ⁶⁴·π.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use sextic::slices;

use super::polynomial::powers;
use super::{BYTES_PER_CELL, CELL, CellsAndProofs, Settings, recovery, transcript};
use crate::decode::{self, Elements};
use crate::error::require;
use crate::{Cause, Error, G1Affine, Part, Scalar, threads};

impl Settings {
    /// All the cells of the extended blob.
    pub fn compute_cells(&self, blob: &[u8]) -> Result<Vec<[u8; BYTES_PER_CELL]>, Error> {
        Ok(self.cells(blob, self.domains.interpolate(self.blob(blob)?.values())))
    }

    /// All the cells of the extended blob, and the proof of each.
    pub fn compute_cells_and_kzg_proofs(&self, blob: &[u8]) -> Result<CellsAndProofs, Error> {
        let coefficients = self.domains.interpolate(self.blob(blob)?.values());
        let proofs = self.fk20().proofs(&coefficients);
        Ok((self.cells(blob, coefficients), proofs))
    }

    /// All the cells of an extended blob, from any half of them or more. It makes no proofs, and needs
    /// no tables.
    ///
    /// # Errors
    ///
    /// The indices must ascend, as the specification demands. More than half the cells may contradict
    /// each other. The specification then returns other cells than it was given, and this gives
    /// [`Cause::InconsistentCells`].
    pub fn recover_cells(
        &self,
        cell_indices: &[u64],
        cells: &[impl AsRef<[u8]>],
    ) -> Result<Vec<[u8; BYTES_PER_CELL]>, Error> {
        let cells = self.enough_cells(cell_indices, cells)?;
        Ok(self.recover(cell_indices, &cells)?.0)
    }

    /// [`recover_cells`](Self::recover_cells), and the proof of each cell.
    pub fn recover_cells_and_kzg_proofs(
        &self,
        cell_indices: &[u64],
        cells: &[impl AsRef<[u8]>],
    ) -> Result<CellsAndProofs, Error> {
        let cells = self.enough_cells(cell_indices, cells)?;
        let (cells, blob) = self.recover(cell_indices, &cells)?;
        Ok((cells, self.fk20().proofs(&self.domains.interpolate(blob))))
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
        decode::count(Part::CellIndices, cell_indices.len(), count)?;
        decode::count(Part::Cells, cells.len(), count)?;
        decode::count(Part::Proofs, proofs.len(), count)?;
        self.verify_cells(
            &decode::entries(Part::Commitments, commitments, 48)?,
            cell_indices,
            &decode::entries(Part::Cells, cells, BYTES_PER_CELL)?,
            &decode::entries(Part::Proofs, proofs, 48)?,
        )
    }

    fn cell_count(&self) -> usize {
        2 * self.field_elements_per_blob() / CELL
    }

    /// The cells of a blob that has been checked, and has these coefficients. Its own bytes are the first half.
    fn cells(&self, blob: &[u8], coefficients: Vec<Scalar>) -> Vec<[u8; BYTES_PER_CELL]> {
        let extension = Scalar::to_be_bytes_batch_vartime(&self.domains.extend(coefficients));
        [blob.as_chunks().0, extension.as_chunks().0].concat()
    }

    fn indices(&self, cell_indices: &[u64]) -> Result<Vec<usize>, Error> {
        let (least, most) = (0, self.cell_count() as u64 - 1);
        let check = |(i, &found): (usize, &u64)| {
            let error = Error::new(Part::CellIndices, Cause::OutOfRange { least, most, found });
            (found <= most).then_some(found as usize).ok_or(error.at(i))
        };
        cell_indices.iter().enumerate().map(check).collect()
    }

    /// Checks the number and the lengths of the cells to recover from.
    fn enough_cells<'a>(
        &self,
        cell_indices: &[u64],
        cells: &'a [impl AsRef<[u8]>],
    ) -> Result<Vec<&'a [u8]>, Error> {
        decode::count(Part::Cells, cells.len(), cell_indices.len())?;
        let total = self.cell_count();
        let [least, most, found] = [total / 2, total, cells.len()].map(|count| count as u64);
        let cause = Cause::OutOfRange { least, most, found };
        require((least..=most).contains(&found), Part::Cells, cause)?;
        decode::entries(Part::Cells, cells, BYTES_PER_CELL)
    }

    /// All the cells, and the values of the blob.
    fn recover(
        &self,
        cell_indices: &[u64],
        given: &[&[u8]],
    ) -> Result<(Vec<[u8; BYTES_PER_CELL]>, Vec<Scalar>), Error> {
        let (indices, total) = (self.indices(cell_indices)?, self.cell_count());
        if let Some(i) = indices.windows(2).position(|pair| pair[0] >= pair[1]) {
            return Err(Error::new(Part::CellIndices, Cause::NotAscending).at(i + 1));
        }
        let known = Elements::all_values(&Elements::list(Part::Cells, given, CELL)?);
        let mut cells = vec![[0; BYTES_PER_CELL]; total];
        let mut values = vec![Scalar::ZERO; total * CELL];
        for ((&index, bytes), known) in indices.iter().zip(given).zip(known.chunks(CELL)) {
            cells[index].copy_from_slice(bytes);
            values[index * CELL..][..CELL].copy_from_slice(known);
        }
        let missing = Vec::from_iter((0..total).filter(|k| indices.binary_search(k).is_err()));
        let fits = recovery::fill(&self.domains, &mut values, &missing);
        require(fits, Part::Cells, Cause::InconsistentCells)?;
        let found = Vec::from_iter(missing.iter().map(|index| &values[index * CELL..][..CELL]));
        let found = Scalar::to_be_bytes_batch_vartime(&found.concat());
        for (index, bytes) in missing.into_iter().zip(found.as_chunks().0) {
            cells[index] = *bytes;
        }
        values.truncate(self.field_elements_per_blob());
        Ok((cells, values))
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
        let cells = Elements::list(Part::Cells, cells, CELL)?;
        let (firsts, owners) = distinct(commitments);
        let commitments = Vec::from_iter(firsts.iter().map(|&first| commitments[first]));
        let mut points: Vec<G1Affine> = decode::points(Part::Commitments, &commitments)
            .map_err(|error| error.index.map_or(error, |index| error.at(firsts[index])))?;
        points.extend(decode::points(Part::Proofs, proofs)?);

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
        scalars.extend(remainder.iter().map(|coefficient| -coefficient));
        let product = threads::msm(&points, &scalars);
        self.check_multiple(
            Part::Proofs,
            product.into(),
            quotient.into(),
            &self.tau_to_cell,
        )
    }

    /// The weighted sum of the I. Cells of one index are added first, and interpolated together.
    fn weighted_remainder(
        &self,
        indices: &[usize],
        cells: &[Elements],
        weights: &[Scalar],
    ) -> Vec<Scalar> {
        let mut sums = BTreeMap::new();
        for ((&index, cell), &weight) in indices.iter().zip(cells).zip(weights) {
            let sum = sums
                .entry(index)
                .or_insert_with(|| vec![Scalar::ZERO; CELL]);
            slices::add_scaled(sum, &cell.values(), weight).expect("a cell has 64 values");
        }
        self.domains.sum_of_remainders(sums)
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
