//! Prime fields in Montgomery form, for moduli of 1 to 32 words.
//!
//! ```
//! use sextic::field::{Fp, Modulus};
//! use sextic::prelude::*;
//!
//! struct Mersenne127;
//! impl Modulus<2> for Mersenne127 {
//!     const P: [u64; 2] = [u64::MAX, u64::MAX >> 1];
//! }
//! type F = Fp<Mersenne127, 2>;
//!
//! let three = F::from(3);
//! assert_eq!(three * three.invert().unwrap(), F::ONE);
//! ```

#[allow(unsafe_code, missing_docs)]
pub(crate) mod backend;
pub(crate) mod basics;
mod batch;
mod checks;
mod constant;
mod divsteps;
mod ff_prime;
mod fp;
pub(crate) mod integer;
mod inversion;
mod jacobi;
mod modulus;
pub(crate) mod operators;
pub(crate) mod power;
mod repr;
pub(crate) mod reveal;
mod sqrt;
mod traits;
pub(crate) mod uniform;

pub(crate) use basics::{field_basics, invert_or_zero, sqrt_ratio};
pub(crate) use batch::{invert_all, invert_all_as};
#[doc(hidden)]
pub use checks::{StepCheck, TowerStep};
pub use fp::Fp;
pub use modulus::Modulus;
pub use repr::Repr;
pub use traits::{Field, PrimeField};
pub(crate) use traits::{MARGIN, TabulatedFrobenius};
