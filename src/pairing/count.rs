//! Counts the field operations of a pairing, by running the engine over the `Audit` carrier.

use super::final_exp::final_exponentiation;
use super::miller::projective;
use super::{Curve, G1Affine, G2Affine};
use crate::field::backend::audit::{Audit, report};
use crate::field::backend::{AnyCpu, Secrecy, Value};
use crate::tower::TargetOver;

/// How many operations in Fp a part of a pairing takes on the back end that uses 64-bit words. The counts come
/// from running the library's own formulas.
///
/// ```
/// use sextic::{Bls12_381 as C, OperationCount};
///
/// // Products are summed before they are reduced, and a Miller loop never inverts.
/// let count = OperationCount::miller_loop::<C>();
/// assert!(count.reductions < count.multiplications);
/// assert_eq!(count.inversions, 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OperationCount {
    /// Multiplications and squarings, whether or not a reduction follows.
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

    /// The cost of one Miller loop, including the extra lines that end the loop on BN and KSS18 curves.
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
