//! From the values of the constraints to the scalars of the key's `h_query`.
//!
//! The domain is the n roots of Z = Xⁿ − 1. The polynomials a, b and c have degrees below n, and take the values of
//! the constraints' three sides on it. If every constraint holds, then ab − c = hZ for a polynomial h.

use sextic::fft::{Domain, reverse_bits};
use sextic::prelude::*;
use sextic::{Scalar, slices};

use crate::threads::{self, fft_bit_reversed, ifft, ifft_bit_reversed};

const SAME_LENGTHS: &str = "every list fills the domain";

/// The n − 1 coefficients of h, from the n values of a, of b and of c. This is arkworks' default reduction, which
/// it has from libsnark.
///
/// On the coset of the field's generator g, Z is the constant gⁿ − 1. So (gⁿ − 1)·h is the polynomial that has the
/// values of ab there, minus c. That needs only the coefficients of c, and takes six FFTs where arkworks takes seven.
pub(super) fn libsnark<C: Curve>([a, b, mut c]: [Vec<Scalar<C>>; 3]) -> Vec<Scalar<C>> {
    let (size, g) = (a.len(), Scalar::<C>::MULTIPLICATIVE_GENERATOR);
    let domains = Domains::new(size, g);
    let mut h = domains.product_on_coset(a, b);
    threads::all([
        Box::new(|| ifft_bit_reversed(&domains.coset, &mut h).expect(SAME_LENGTHS)),
        Box::new(|| ifft(&domains.plain, &mut c).expect(SAME_LENGTHS)),
    ]);
    let z = g.pow_vartime([size as u64]) - Scalar::ONE;
    let over_z = z.invert().expect("the order of g is r − 1");
    combine(&mut h, &c, |h, c| {
        slices::sub(h, c).expect(SAME_LENGTHS);
        slices::scale(h, over_z);
    });
    h.truncate(size - 1);
    h
}

/// The n values of ab − c at the odd powers of a root of unity of order 2n, which must exist. This is the reduction
/// of snarkjs and ark-circom, whose keys hold the Lagrange polynomials of those points.
pub(super) fn circom<C: Curve>([a, b, mut c]: [Vec<Scalar<C>>; 3]) -> Vec<Scalar<C>> {
    let squarings = a.len().ilog2() + 1..Scalar::<C>::S;
    let root = squarings.fold(Scalar::<C>::ROOT_OF_UNITY, |root, _| root.square());
    let domains = Domains::new(a.len(), root);
    let mut h = domains.product_on_coset(a, b);
    domains.move_to_coset(&mut c);
    combine(&mut h, &c, |h, c| slices::sub(h, c).expect(SAME_LENGTHS));
    reverse_bits(&mut h).expect(SAME_LENGTHS);
    h
}

/// The domain and one coset of it. Values on the coset are only combined point by point, so they stay in the FFT's
/// own bit-reversed order.
struct Domains<C: Curve> {
    plain: Domain<C>,
    coset: Domain<C>,
}

impl<C: Curve> Domains<C> {
    fn new(size: usize, shift: Scalar<C>) -> Self {
        let plain = Domain::new(size).expect("the curve has a domain of that size");
        let coset = plain.coset(shift).expect("the shift is not zero");
        Self { plain, coset }
    }

    /// Replaces a polynomial's values on the domain by those on the coset.
    fn move_to_coset(&self, values: &mut [Scalar<C>]) {
        ifft(&self.plain, values).expect(SAME_LENGTHS);
        fft_bit_reversed(&self.coset, values).expect(SAME_LENGTHS);
    }

    /// The values of ab on the coset, from those of a and b on the domain.
    fn product_on_coset(&self, mut a: Vec<Scalar<C>>, mut b: Vec<Scalar<C>>) -> Vec<Scalar<C>> {
        threads::all([
            Box::new(|| self.move_to_coset(&mut a)),
            Box::new(|| self.move_to_coset(&mut b)),
        ]);
        combine(&mut a, &b, |a, b| slices::mul(a, b).expect(SAME_LENGTHS));
        a
    }
}

/// Lets `step` update each chunk of `a` from the same chunk of `b`.
fn combine<T: Send + Sync>(a: &mut [T], b: &[T], step: impl Fn(&mut [T], &[T]) + Sync) {
    threads::chunks(a, |first, a| step(a, &b[first..][..a.len()]));
}
