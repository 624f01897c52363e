#![doc = include_str!("../README.md")]
// Rustdoc cannot reach the README's image, so the chart follows inline.
#![cfg_attr(doc, doc = concat!(
    "\n<style>img[src$='speed.svg'] { display: none } svg { max-width: 100% }</style>\n\n",
    include_str!("../docs/speed.svg"),
))]
#![allow(
    clippy::needless_doctest_main,
    reason = "the README shows a whole program"
)]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Generated code says `::sextic`, here as in any other crate.
extern crate self as sextic;

#[cfg(feature = "__internals")]
#[doc(hidden)]
pub mod __internals;
pub mod bls;
pub mod curves;
mod encoding;
#[cfg(feature = "alloc")]
pub mod fft;
pub mod field;
pub mod hash;
mod named;
mod pairing;
#[cfg(feature = "parallel")]
pub mod parallel;
#[cfg(all(prebuilt, not(test)))]
mod prebuilt;
pub mod prelude;
#[cfg(feature = "alloc")]
pub mod slices;
pub mod tower;
mod traits;

pub use curves::{bytes::Bytes, scalar::Scalar};
#[cfg(feature = "alloc")]
pub use curves::{msm::LengthMismatch, msm::MsmTable, mul::fixed_base::FixedBase};
#[cfg(feature = "alloc")]
pub use encoding::BatchError;
pub use encoding::{DecodeError, Format};
pub use named::*;
#[cfg(feature = "std")]
pub use pairing::OperationCount;
#[cfg(feature = "alloc")]
pub use pairing::pairing_batch;
pub use pairing::{
    Backend, Curve, G1, G1Affine, G2, G2Affine, G2Prepared, Gt, MillerValue, beta_weil, classical,
    miller_loop, miller_loop_prepared, multi_pairing, pairing, pairing_check,
    pairing_check_vartime, pairing_exact,
};
#[cfg(feature = "derive")]
#[doc(inline)]
pub use sextic_codegen as derive;
#[cfg(feature = "reference")]
#[doc(inline)]
pub use sextic_reference as reference;

/// What generated code names. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use ::pairing::{Engine, MultiMillerLoop};
    pub use sextic_bounds::{Multiplier, Sums, System};

    pub use crate::encoding::point_len;
    pub use crate::field::backend::Carrier;
    pub use crate::field::backend::limbs::Limbs;
    pub use crate::field::backend::residues::{By4, By8, ResidueSystems, TableBytes};
    pub use crate::pairing::gt::generator::GeneratorCell;
    #[cfg(all(prebuilt, not(test)))]
    pub use crate::prebuilt::prebuild;
}
