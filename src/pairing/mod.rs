//! The pairing engine: one Miller driver, one easy part, and a hard part for each family.

pub(crate) mod affine;
pub(crate) mod ate;
#[cfg(feature = "std")]
pub(crate) mod audit;
pub(crate) mod backend;
mod beta_weil;
pub mod classical;
#[cfg(feature = "std")]
mod count;
#[allow(missing_docs)]
pub(crate) mod exponent;
mod families;
mod gt;
mod gt_power;
#[allow(missing_docs)]
pub(crate) mod miller;
pub(crate) mod power;
mod prepared;
#[allow(missing_docs)]
pub(crate) mod schedule;
#[cfg(feature = "parallel")]
pub(crate) mod segment;
pub(crate) mod sides;
mod spread_walk;
mod walk;

#[cfg(feature = "alloc")]
pub use ate::pairing_batch;
pub use ate::{MillerValue, miller_loop, multi_pairing, pairing, pairing_check, pairing_exact};
pub use backend::Backend;
pub use beta_weil::beta_weil;
#[cfg(feature = "std")]
pub use count::OperationCount;
pub use gt::Gt;
pub(crate) use gt_power::is_member;
pub use prepared::{G2Prepared, miller_loop_prepared};

use crate::curves::{Affine, CurveParams, OnCurve, OnTwist, Projective, Scalar};

/// A pairing-friendly curve. The built-in ones are at the crate root.
///
/// It is also an engine of the `pairing` crate, over [`Scalar<C>`], [`G1<C>`] and so on.
pub trait Curve:
    CurveParams<Family: families::PairingFamily>
    + ::pairing::MultiMillerLoop<
        Fr = Scalar<Self>,
        G1 = G1<Self>,
        G1Affine = G1Affine<Self>,
        G2 = G2<Self>,
        G2Affine = G2Affine<Self>,
        Gt = Gt<Self>,
        G2Prepared = G2Prepared<Self>,
        Result = MillerValue<Self>,
    >
{
}

/// A point of G1, the subgroup of order r of the curve over Fp.
pub type G1<C> = Projective<OnCurve<C>>;
/// A point of G2, the subgroup of order r of the twist over Fq.
pub type G2<C> = Projective<OnTwist<C>>;
/// A point of [`G1`] in affine coordinates, as a pairing takes it.
pub type G1Affine<C> = Affine<OnCurve<C>>;
/// A point of [`G2`] in affine coordinates, as a pairing takes it.
pub type G2Affine<C> = Affine<OnTwist<C>>;
