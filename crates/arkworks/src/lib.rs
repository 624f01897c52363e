#![doc = include_str!("../README.md")]

mod convert;
mod curves;
mod engine;
#[cfg(feature = "groth16")]
pub mod groth16;
mod msm;
mod prepared;
mod threads;

pub use convert::Convert;
pub use curves::{Group, Supported};
pub use engine::Engine;
pub use msm::{MsmError, msm_vartime};
pub use prepared::G2Prepared;

/// Takes the place of [`ark_bn254::Bn254`].
pub type Bn254 = Engine<ark_bn254::Bn254>;
/// Takes the place of [`ark_bls12_381::Bls12_381`].
pub type Bls12_381 = Engine<ark_bls12_381::Bls12_381>;
/// Takes the place of [`ark_bls12_377::Bls12_377`].
pub type Bls12_377 = Engine<ark_bls12_377::Bls12_377>;
