//! Operation counts, from a run of the engine over the audit carrier.

use super::final_exp::final_exponentiation;
use super::miller::projective;
use super::{Curve, G1Affine, G2Affine};
use crate::field::backend::audit::{Audit, report};
use crate::field::backend::{AnyCpu, Secrecy, Value};
use crate::tower::TargetOver;

/// The operations in Fp that a part of a pairing takes in words, counted by running the engine.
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
        let report = report(work);
        Self {
            multiplications: report.products,
            reductions: report.reductions,
            inversions: report.inversions,
        }
    }

    /// The cost of one Miller loop, its closing lines included.
    pub fn miller_loop<C: Curve>() -> Self {
        let (p, q) = (G1Affine::generator(), G2Affine::generator());
        Self::of(|| _ = projective::single::<C, Audit<C::Fp, false>>(AnyCpu, &p, &q))
    }

    /// The cost of one final exponentiation.
    pub fn final_exponentiation<C: Curve>() -> Self {
        Self::of(|| {
            _ = final_exponentiation::<C, _>(
                &TargetOver::<C, Audit<C::Fp, false>>::one(AnyCpu),
                Secrecy::Secret,
            )
        })
    }
}
