//! Curves y² = x³ + b with a sextic twist: their parameters, their points and their scalars.

pub(crate) mod bytes;
#[cfg(feature = "alloc")]
pub(crate) mod msm;
#[allow(missing_docs)]
pub(crate) mod mul;
mod params;
#[allow(missing_docs)]
pub(crate) mod point;
pub(crate) mod scalar;
#[cfg(feature = "alloc")]
pub(crate) mod threads;

pub(crate) use bytes::Bytes;
pub use bytes::{ByteArray, Encodings};
#[cfg(feature = "parallel")]
pub(crate) use msm::LengthMismatch;
#[cfg(feature = "alloc")]
pub use mul::fixed_base::Tabulated;
#[doc(hidden)]
pub use params::constants::{Constants, HashSuite, Polynomial, SubgroupData};
#[doc(hidden)]
pub use params::lattice::Lattice;
pub use params::model::{Model, OnCurve, OnTwist};
pub(crate) use params::scaling::{scaled, unscaled};
pub use params::twist::{DTwist, MTwist, SexticTwist};
pub use params::{Bls12, Bls24, Bls48, Bn, CurveParams, Family, Kss18, fields};
pub use point::{Affine, Projective};
pub(crate) use scalar::Scalar;
