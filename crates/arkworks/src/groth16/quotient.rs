//! From the values of the constraints to the scalars of the key's `h_query`.
//!
//! The domain is the n roots of Z = Xⁿ − 1. The polynomials a, b and c have degrees below n, and take the values of
//! the constraints' three sides on it. If every constraint holds, then ab − c = hZ for a polynomial h.

use sextic::fft::{Domain, reverse_bits};
use sextic::prelude::*;
use sextic::{Scalar, slices};

use crate::threads::{self, fft_bit_reversed, ifft, ifft_bit_reversed};

const SAME_LENGTHS: &str = "every list fills the domain";

/// One of the two built-in reductions, with its domain and a coset of that.
#[derive(Clone)]
pub(super) struct Quotient<C: Curve> {
    domain: Domain<C>,
    coset: Domain<C>,
    basis: Basis<C>,
}

/// What the points of `h_query` stand for.
#[derive(Clone, Copy)]
enum Basis<C: Curve> {
    /// XⁱZ for i below n − 1. This is arkworks' default reduction, which it has from libsnark. The coset is that of
    /// the field's generator g, on which Z is the constant gⁿ − 1.
    Monomial {
        /// 1/(gⁿ − 1).
        over_z: Scalar<C>,
    },
    /// The Lagrange polynomials of the n odd powers of a root of unity of order 2n, which are the coset. This is the
    /// reduction of snarkjs and ark-circom.
    Lagrange,
}

impl<C: Curve> Quotient<C> {
    /// The reduction whose `h_query` has `len` points, if there is one.
    pub fn for_query(len: usize) -> Option<Self> {
        let (domain, shift, basis) = if let Ok(domain) = Domain::new(len + 1) {
            let g = Scalar::<C>::MULTIPLICATIVE_GENERATOR;
            let z = g.pow_vartime([domain.size() as u64]) - Scalar::ONE;
            let over_z = z.invert().into_option()?;
            (domain, g, Basis::Monomial { over_z })
        } else {
            let domain = Domain::new(len).ok()?;
            let squarings = Scalar::<C>::S.checked_sub(len.ilog2() + 1)?;
            let root = (0..squarings).fold(Scalar::<C>::ROOT_OF_UNITY, |root, _| root.square());
            (domain, root, Basis::Lagrange)
        };
        let coset = domain.coset(shift).ok()?;
        Some(Self {
            domain,
            coset,
            basis,
        })
    }

    /// n.
    pub fn size(&self) -> usize {
        self.domain.size()
    }

    /// The scalars of `h_query`, from the n values of a, of b and of c.
    ///
    /// In the monomial basis, (gⁿ − 1)·h is the polynomial that has the values of ab on the coset, minus c. That
    /// needs only the coefficients of c, and so takes six FFTs where arkworks takes seven.
    pub fn scalars(&self, [mut a, mut b, mut c]: [Vec<Scalar<C>>; 3]) -> Vec<Scalar<C>> {
        // The values on the coset are multiplied point by point, so they stay in the FFT's own order.
        let move_to_coset = |values: &mut [Scalar<C>]| {
            ifft(&self.domain, values).expect(SAME_LENGTHS);
            fft_bit_reversed(&self.coset, values).expect(SAME_LENGTHS);
        };
        threads::all([
            Box::new(|| move_to_coset(&mut a)),
            Box::new(|| move_to_coset(&mut b)),
        ]);
        combine(&mut a, &b, |a, b| slices::mul(a, b).expect(SAME_LENGTHS));
        match self.basis {
            Basis::Monomial { over_z } => {
                threads::all([
                    Box::new(|| ifft_bit_reversed(&self.coset, &mut a).expect(SAME_LENGTHS)),
                    Box::new(|| ifft(&self.domain, &mut c).expect(SAME_LENGTHS)),
                ]);
                combine(&mut a, &c, |a, c| {
                    slices::sub(a, c).expect(SAME_LENGTHS);
                    slices::scale(a, over_z);
                });
                a.truncate(self.size() - 1);
            }
            Basis::Lagrange => {
                move_to_coset(&mut c);
                combine(&mut a, &c, |a, c| slices::sub(a, c).expect(SAME_LENGTHS));
                reverse_bits(&mut a).expect(SAME_LENGTHS);
            }
        }
        a
    }
}

/// Lets `step` update each chunk of `a` from the same chunk of `b`.
fn combine<T: Send + Sync>(a: &mut [T], b: &[T], step: impl Fn(&mut [T], &[T]) + Sync) {
    threads::chunks(a, |first, a| step(a, &b[first..][..a.len()]));
}
