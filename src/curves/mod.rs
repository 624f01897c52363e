//! Curves y² = x³ + b with a sextic twist: their parameters, their points and their scalars.

mod bytes;
pub(crate) mod chains;
mod constants;
mod lattice;
mod model;
#[cfg(feature = "alloc")]
pub(crate) mod msm;
mod multiply;
pub(crate) mod operators;
mod params;
mod point;
mod scalar;
mod subgroup;

pub use bytes::{ByteArray, Bytes, Encodings};
pub(crate) use constants::element;
#[doc(hidden)]
pub use constants::{Constants, Group, LaneLayout, Polynomial};
#[doc(hidden)]
pub use lattice::Lattice;
pub(crate) use model::psi;
pub use model::{Model, OnCurve, OnTwist};
#[cfg(feature = "alloc")]
pub use msm::LengthMismatch;
pub use params::{
    Bls12, Bls24, Bls48, Bn, CurveParams, DTwist, Family, Kss18, MTwist, SexticTwist,
};
pub use point::{Affine, Projective};
pub use scalar::Scalar;
