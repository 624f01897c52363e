//! The traits that provide the methods of this crate's types. Import them all with `use sextic::prelude::*;`.
//!
//! ```
//! use sextic::{Bls24_509 as C, G1, G2, Scalar, pairing, prelude::*};
//! let a = Scalar::<C>::random(&mut rand::rng());
//! let (p, q) = (G1::<C>::generator(), G2::<C>::generator());
//! assert_eq!(pairing(&(p * a).into(), &q.into()), pairing(&p.into(), &q.into()) * a);
//! ```
//!
//! The names `Field` and `PrimeField` here refer to the traits of `ff`, which scalars implement too, and `Curve`
//! refers to this crate's trait. The traits of [`field`](crate::field), which extend those of `ff`, are imported
//! anonymously: their methods are available, but their names are not. So are `group::Curve` and the extension
//! traits of [`tower`](crate::tower).

pub use ::pairing::{Engine, MillerLoopResult, MultiMillerLoop, PairingCurveAffine};
#[cfg(feature = "bits")]
pub use ff::PrimeFieldBits;
pub use ff::{Field, FromUniformBytes, PrimeField, WithSmallOrderMulGroup};
// Imported again anonymously, so that their methods stay available in a program that shadows these names with
// this crate's own `Field` and `PrimeField`.
pub use ff::{Field as _, PrimeField as _};
#[cfg(feature = "alloc")]
pub use group::WnafGroup;
pub use group::prime::{PrimeCurve, PrimeCurveAffine, PrimeGroup};
pub use group::{Curve as _, CurveAffine, Group, GroupEncoding, UncompressedEncoding};
pub use subtle::{ConditionallyNegatable, ConditionallySelectable, ConstantTimeEq};
pub use zeroize::Zeroize;

pub use crate::Curve;
pub use crate::curves::{ByteArray as _, CurveParams as _, SexticTwist as _};
pub use crate::field::{Field as _, PrimeField as _};
pub use crate::tower::{CubicExtension as _, QuadraticExtension as _, SexticExtension as _};
