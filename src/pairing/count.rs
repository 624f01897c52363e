//! Operation counts, from a run of the engine over the audit carrier.

use super::ate::shared_loop;
use super::exponent::final_exponentiation;
use super::schedule::{Across, optimal_loop};
use super::{Curve, G1Affine, G2Affine};
use crate::field::carrier::audit::Audit;
use crate::field::carrier::{Portable, Ring, Vector};
use crate::tower::Frobenius;

/// The operations in Fp that a part of a pairing takes on one lane, counted by running the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OperationCount {
    /// Products and squares, reduced or not.
    pub multiplications: u64,
    /// Montgomery reductions.
    pub reductions: u64,
    /// Inversions.
    pub inversions: u64,
}

impl OperationCount {
    fn of(work: impl FnOnce()) -> Self {
        let report = Audit::run(false, work);
        Self {
            multiplications: report.products + report.squares,
            reductions: report.reductions,
            inversions: report.inversions,
        }
    }

    /// The cost of one Miller loop, its closing lines included.
    pub fn miller_loop<C: Curve>() -> Self {
        let mut count = Self::of(|| {
            _ = shared_loop::<C, Across<C, Audit>, (G1Affine<C>, G2Affine<C>), 1>(
                Portable,
                &[Default::default()],
            )
        });
        // The images of Q under ψ are computed outside the carrier: two Frobenius maps and two products.
        let images = optimal_loop::<C>().highest_power() as u64;
        let psi = Self::of(|| {
            let x = C::FqOver::<Audit>::one(Portable);
            x.frobenius(1, Frobenius::new::<C>(1).below).product(&x);
        });
        count.multiplications += 2 * images * psi.multiplications;
        count.reductions += 2 * images * psi.reductions;
        count
    }

    /// The cost of one final exponentiation.
    pub fn final_exponentiation<C: Curve>() -> Self {
        Self::of(|| _ = final_exponentiation::<C, Across<C, Audit>>(&Vector::one(Portable)))
    }
}
