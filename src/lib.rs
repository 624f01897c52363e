#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Generated code says `::sextic`, here as in any other crate.
extern crate self as sextic;

pub mod bls;
pub mod curves;
mod encoding;
#[path = "pairing/mod.rs"]
mod engine;
pub mod field;
#[path = "curves/hash/mod.rs"]
pub mod hash;
mod internals;
mod named;
#[cfg(feature = "parallel")]
pub mod parallel;
pub mod prelude;
pub mod tower;
mod traits;

#[cfg(feature = "derive")]
pub mod derive;
#[cfg(feature = "reference")]
pub mod reference;
#[cfg(feature = "insecure-supersingular")]
pub mod supersingular;

pub use curves::{Bytes, Scalar};
#[cfg(feature = "alloc")]
pub use curves::{FixedBase, LengthMismatch};
pub use encoding::DecodeError;
#[cfg(feature = "std")]
pub use engine::audit;
#[cfg(feature = "alloc")]
pub use engine::pairing_batch;
pub use engine::{
    Backend, Curve, G1, G1Affine, G2, G2Affine, G2Prepared, Gt, MillerValue, beta_weil, classical,
    miller_loop, miller_loop_prepared, multi_pairing, pairing, pairing_check, pairing_exact,
};
pub use named::*;

/// What generated code names.
#[doc(hidden)]
pub mod __private {
    pub use ::pairing::{Engine, MultiMillerLoop};

    pub use crate::encoding::point_len;
    pub use crate::field::carrier::{Carrier, Lanes};

    // What the test suite reaches.
    pub use crate::engine::power::seed_power;
    pub use crate::field::carrier::{Cpu, Limbs, Vector, words};
    pub use crate::tower::lines::{High, LineShape, Low};
    pub use crate::tower::spread::Spread;
    pub use crate::tower::target::{Frobenius, Target};

    // What the benchmarks reach.
    pub use crate::internals::*;
}
