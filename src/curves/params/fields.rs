//! Short names for the fields of a curve.
//!
//! ```
//! use sextic::curves::fields::{Fk, Fp, Fq};
//! use sextic::{Bls24_509 as C, prelude::*};
//!
//! assert_eq!(Fp::<C>::BITS, 509);
//! assert_eq!([Fq::<C>::EXTENSION_DEGREE, Fk::<C>::EXTENSION_DEGREE], [4, 24]);
//! ```

pub use crate::tower::Fk;
use crate::tower::Tower;

/// The prime field, which holds the coordinates of G1.
pub type Fp<C> = <C as Tower>::Fp;

/// The extension of degree k/6, where k is the embedding degree. It holds the coordinates of G2.
pub type Fq<C> = <C as Tower>::Fq;
