//! The missing cells of an extended blob, from half of its cells or more, in two FFTs.
//!
//! Let Y = X⁶⁴, which has the one value xₖ on the whole of cell k, and let Z(Y) = Π (Y − xₖ) over the
//! missing cells. The product g = f·Z is zero on those cells and known on the others, so one FFT gives its
//! coefficients. Let D multiply the coefficient of Xⁱ·Yʲ by j, for i < 64. That is Y times the derivative
//! by Y, so Dg = f·DZ + Z·Df. On a missing cell Z is zero and DZ is not, and there
//!
//! ```text
//! f = Dg/DZ.
//! ```
//!
//! A second FFT gives the values of Dg. Both Z and DZ are constant on each cell.

use alloc::vec;
use alloc::vec::Vec;

use sextic::slices;

use super::CELL;
use super::polynomial::{Domains, domain, fft, ifft};
use crate::Scalar;

/// Fills in the `missing` cells of an extended blob, which must be at most half. Returns false, and changes
/// nothing, if no blob has the other cells.
pub fn fill(domains: &Domains, values: &mut [Scalar], missing: &[usize]) -> bool {
    let (len, cells) = (values.len(), values.len() / CELL);
    let (z, dz) = vanishing(domains, cells, missing);
    let mut g = values.to_vec();
    for (cell, z) in g.chunks_mut(CELL).zip(z) {
        if z == Scalar::ZERO {
            cell.fill(z);
        } else {
            slices::scale(cell, z);
        }
    }
    ifft(domains.extended(), &mut g);

    // The quotient g/Z has the given values. It is a blob's polynomial if its degree is below len/2.
    let (low, high) = g.split_at_mut(len / 2 + CELL * missing.len());
    if high.iter().any(|&coefficient| coefficient != Scalar::ZERO) {
        return false;
    }
    if missing.is_empty() {
        return true;
    }
    differentiate(low, CELL);
    fft(domains.extended(), &mut g);

    let mut factors = Vec::from_iter(missing.iter().map(|&k| dz[k]));
    slices::invert(&mut factors);
    for (k, factor) in missing.iter().zip(factors) {
        let cell = &mut values[CELL * k..][..CELL];
        cell.copy_from_slice(&g[CELL * k..][..CELL]);
        slices::scale(cell, factor);
    }
    true
}

/// The values of Z and of DZ on each cell.
fn vanishing(domains: &Domains, cells: usize, missing: &[usize]) -> (Vec<Scalar>, Vec<Scalar>) {
    // The coefficients, highest first. Each step multiplies them by Y − xₖ.
    let mut z = vec![Scalar::ONE];
    for &k in missing {
        let root = domains.label(k);
        z.push(Scalar::ZERO);
        for j in (1..z.len()).rev() {
            z[j] = z[j] - z[j - 1] * root;
        }
    }
    z.reverse();
    z.resize(cells, Scalar::ZERO);
    let (mut dz, labels) = (z.clone(), domain(cells));
    differentiate(&mut dz, 1);
    fft(&labels, &mut z);
    fft(&labels, &mut dz);
    (z, dz)
}

/// Applies D to a polynomial that has `run` coefficients for each power of Y.
fn differentiate(coefficients: &mut [Scalar], run: usize) {
    let mut j = Scalar::ZERO;
    for run in coefficients.chunks_mut(run) {
        slices::scale(run, j);
        j += Scalar::ONE;
    }
}
