//! Curves y² = x³ + b with a sextic twist: their parameters, their points and their scalars.

mod constants;
mod model;
mod params;
mod point;
mod scalar;

pub(crate) use constants::element;
#[doc(hidden)]
pub use constants::{Constants, LaneLayout};
pub(crate) use model::psi;
pub use model::{Model, OnCurve, OnTwist};
pub use params::{
    Bls12, Bls24, Bls48, Bn, CurveParams, DTwist, Family, Kss18, MTwist, SexticTwist,
};
pub use point::{Affine, Projective};
pub use scalar::Scalar;
pub(crate) use scalar::window_power;
