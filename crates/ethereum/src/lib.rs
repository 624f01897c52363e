#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod bls;
mod decode;
mod error;
pub mod kzg;
pub mod precompile;
mod threads;

pub use error::{Cause, Error, Part};
pub use sextic::DecodeError;

type Scalar = sextic::Scalar<sextic::Bls12_381>;
type G1 = sextic::G1<sextic::Bls12_381>;
type G1Affine = sextic::G1Affine<sextic::Bls12_381>;
type G2Affine = sextic::G2Affine<sextic::Bls12_381>;
