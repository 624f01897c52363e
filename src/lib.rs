//! Cryptographic pairings.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "reference")]
pub mod reference;

#[cfg(feature = "derive")]
pub mod derive;

#[cfg(feature = "insecure-supersingular")]
pub mod supersingular;
