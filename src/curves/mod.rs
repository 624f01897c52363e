//! Curves y² = x³ + b with a sextic twist: their parameters, their points and their scalars.

#[cfg(feature = "alloc")]
mod buckets;
pub(crate) mod bytes;
#[allow(missing_docs)]
pub(crate) mod chains;
mod constants;
#[cfg(feature = "alloc")]
pub(crate) mod fixed_base;
mod lattice;
mod model;
#[cfg(feature = "alloc")]
pub(crate) mod msm;
mod multiply;
pub(crate) mod operators;
mod params;
mod point;
pub(crate) mod scalar;
pub(crate) mod spread;
mod subgroup;

pub(crate) use bytes::Bytes;
pub use bytes::{ByteArray, Encodings};
pub(crate) use constants::element;
#[doc(hidden)]
pub use constants::{Constants, Group, HashSuite, LaneLayout, Polynomial};
#[doc(hidden)]
pub use lattice::Lattice;
pub use model::{Model, OnCurve, OnTwist};
pub(crate) use model::{psi, psi_power};
#[cfg(feature = "parallel")]
pub(crate) use msm::LengthMismatch;
pub(crate) use multiply::lanes;
pub use params::{
    Bls12, Bls24, Bls48, Bn, CurveParams, DTwist, Family, Kss18, MTwist, SexticTwist,
};
pub use point::{Affine, Projective};
pub(crate) use scalar::Scalar;
