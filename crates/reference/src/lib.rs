//! Textbook pairings on big integers, for a curve of any embedding degree given at run time.
//!
//! **Everything here takes variable time and is not for secrets.** This crate shares no
//! code with `sextic`, so that each can check the other. With its feature `reference`, `sextic`
//! re-exports it as `sextic::reference`. The algorithms are
//! those compared by Enge and Milan, *Implementing cryptographic pairings at standard security
//! levels* (arXiv 1407.5953).
//!
//! An element of F_{p^k} = Fp\[w\]/(m(w)) is the list of its k coefficients in \[0, p), from
//! degree 0 up.
//!
//! ```
//! use sextic_reference::{Curve, Kind, Pairing, Parameters};
//!
//! // A toy Barreto–Naehrig curve, y² = x³ + 5 over F_103.
//! let curve = Curve::new(&Parameters {
//!     p: 103u8.into(),
//!     r: 97u8.into(),
//!     t: 7.into(),
//!     a: 0.into(),
//!     b: 5.into(),
//!     k: 12,
//! })?;
//! let (p, q) = (curve.g1_generator(), curve.g2_generator());
//! let tate = Pairing::new(&curve, Kind::Tate)?.evaluate(&p, &q)?;
//! let optimal = Pairing::new(&curve, Kind::OptimalAte)?;
//! assert_eq!(
//!     optimal.evaluate(&p, &q)?,
//!     curve.field().pow(&tate, optimal.exponent_over_tate())?,
//! );
//! # Ok::<(), sextic_reference::Error>(())
//! ```

mod curve;
mod error;
mod family;
mod field;
mod final_exponentiation;
mod flat;
mod groups;
mod integers;
mod lattice;
mod miller;
mod modulus;
pub mod naive;
mod pairings;
mod point;
mod polynomial;
pub mod samples;
mod trace;
mod twist;

pub use curve::{Curve, Parameters};
pub use error::Error;
pub use family::Family;
pub use field::Field;
pub use final_exponentiation::FinalExponentiation;
pub use groups::{G1, G2};
pub use miller::{Digits, Miller};
pub use num_bigint::{BigInt, BigUint};
pub use pairings::{Kind, Pairing};
pub use twist::Twist;
