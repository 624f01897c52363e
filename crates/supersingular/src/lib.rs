//! **Insecure: the settings of characteristic 2 and 3 are broken** (Granger, Kleinjung and
//! Zumbrägel, arXiv:1402.3668; Adj et al., doi:10.3934/amc.2018044).
//!
//! These are the symmetric pairings of Hankerson's "Software implementation of pairings at the
//! 128-bit security level" (ECC 2010), for teaching and for reproducing the literature. Unlike in
//! `sextic`, **nothing here takes constant time** or wipes a secret.
//!
//! | Setting | Curve | k | Small twins |
//! |---|---|---|---|
//! | [`Prime1536`] | y² = x³ + x | 2 | |
//! | [`Binary1223`] | y² + y = x³ + x | 4 | [`Binary47`] |
//! | [`Ternary509`] | y² = x³ − x + 1 | 6 | [`Ternary97`] |
//! | [`Genus2_439`], [`Genus2_367`] | y² + y = x⁵ + x³ | 12 | [`Genus2_103`], [`Genus2_23`] |
//!
//! ```
//! use sextic_supersingular::{BigUint, Binary1223 as E, FiniteField, SymmetricPairing};
//!
//! let (p, q) = (E::hash(b"p", b"example"), E::hash(b"q", b"example"));
//! let a = BigUint::from(2010u32);
//! assert_eq!(E::pairing(&(p * &a), &q), E::pairing(&q, &p).pow(&a));
//! ```

mod bls;
mod error;
mod eta;
mod eta2;
mod eta3;
mod field;
mod genus2;
mod point;
mod prime;
mod sample;

use std::fmt::Debug;
use std::ops::{Add, Mul, Neg, Sub};

pub use bls::Bls;
pub use error::Error;
pub use eta::Eta;
pub use eta2::{Binary47, Binary1223};
pub use eta3::{Ternary97, Ternary509};
pub use field::{BinaryField, FiniteField, TernaryField};
pub use genus2::{Divisor, DivisorKind, Genus2, Genus2_23, Genus2_103, Genus2_367, Genus2_439};
pub use num_bigint::BigUint;
pub use point::{EllipticCurve, Point};
pub use prime::Prime1536;

/// A bilinear map e: G × G → F* with e(P, Q) = e(Q, P), where G has prime order r.
pub trait SymmetricPairing: Copy + Debug + Eq + Send + Sync + 'static {
    /// The curve or Jacobian that holds G.
    type Element: Group;
    /// The field F, of degree k over the curve's.
    type Target: FiniteField;

    /// The order r of G.
    fn order() -> BigUint;

    /// The index of G in the curve or Jacobian.
    fn cofactor() -> BigUint;

    /// Hashes to an element of order r, by trial on SHA-256. `dst` separates domains.
    fn hash(msg: &[u8], dst: &[u8]) -> Self::Element;

    /// Returns e(P, Q), which is 1 if either is the identity.
    fn pairing(p: &Self::Element, q: &Self::Element) -> Self::Target;

    /// Whether `p` lies in G.
    fn in_subgroup(p: &Self::Element) -> bool {
        *p * &Self::order() == Self::Element::IDENTITY
    }
}

/// An additive group: [`Point`] or [`Divisor`].
pub trait Group:
    Copy
    + Debug
    + Eq
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + for<'a> Mul<&'a BigUint, Output = Self>
{
    /// The neutral element.
    const IDENTITY: Self;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
