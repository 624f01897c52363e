//! What describes a curve: its family, its twist and its card.

pub(super) mod constants;
pub mod fields;
pub(super) mod lattice;
pub(super) mod model;
pub(super) mod scaling;
pub(super) mod twist;

use core::fmt::Debug;

use super::{Constants, Encodings, SexticTwist};
use crate::field::PrimeField;
use crate::tower::Tower;

/// A family of curves whose p and r are polynomials in a seed z. Only this crate implements it.
///
/// ```
/// use sextic::Bls24_509;
/// use sextic::curves::{CurveParams, Family};
///
/// type F = <Bls24_509 as CurveParams>::Family;
/// assert_eq!((F::NAME, F::EMBEDDING_DEGREE), ("BLS24", 24));
/// ```
pub trait Family: sealed::Sealed + 'static {
    /// The usual name, such as `"BLS12"`.
    const NAME: &'static str;
    /// k, the least degree for which r divides p^k − 1.
    const EMBEDDING_DEGREE: usize;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! families {
    ($($(#[$doc:meta])* $name:ident: $text:literal, $k:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl sealed::Sealed for $name {}

        impl Family for $name {
            const NAME: &'static str = $text;
            const EMBEDDING_DEGREE: usize = $k;
        }
    )*};
}

families! {
    /// Barreto–Naehrig: r = 36z⁴ + 36z³ + 18z² + 6z + 1 and p = r + 6z².
    Bn: "BN", 12;
    /// Barreto–Lynn–Scott: r = z⁴ − z² + 1 and p = (z − 1)²·r/3 + z.
    Bls12: "BLS12", 12;
    /// Kachisa–Schaefer–Scott: r = (z⁶ + 37z³ + 343)/343, with trace (z⁴ + 16z + 7)/7.
    Kss18: "KSS18", 18;
    /// Barreto–Lynn–Scott: r = z⁸ − z⁴ + 1 and p = (z − 1)²·r/3 + z.
    Bls24: "BLS24", 24;
    /// Barreto–Lynn–Scott: r = z¹⁶ − z⁸ + 1 and p = (z − 1)²·r/3 + z.
    Bls48: "BLS48", 48;
}

/// The parameters of a curve y² = x³ + b. Only the generator implements it, from a card.
///
/// ```
/// use sextic::{Bls12_381 as C, curves::CurveParams};
///
/// assert_eq!((C::NAME, C::B), ("BLS12-381", 4));
/// assert_eq!(C::SEED, [0xd201_0000_0001_0000]);
/// assert!(C::SEED_IS_NEGATIVE);
/// ```
pub trait CurveParams: Tower + Encodings + Copy + Debug + Default + Eq + Send + Sync {
    /// The family.
    type Family: Family;
    /// The twist that holds G2.
    type Twist: SexticTwist;
    /// The field of r elements, r being the order of G1, G2 and GT.
    type ScalarField: PrimeField;

    /// The usual name, such as `"BLS12-381"`.
    const NAME: &'static str = Self::CONSTANTS.name;
    /// The constant b of the curve's equation.
    const B: i32;
    /// Today's estimate of the security in bits, where one is known. The curve's documentation
    /// gives its source.
    const SECURITY_BITS: Option<u32>;

    /// The words of |z|, lowest first, where z is the seed of the [`Family`]'s polynomials.
    const SEED: &'static [u64] = Self::CONSTANTS.seed_size;
    /// Whether z is negative.
    const SEED_IS_NEGATIVE: bool = matches!(Self::CONSTANTS.seed, [.., -1]);
    /// The number of points of the curve over Fp, divided by r, in little-endian words.
    const G1_COFACTOR: &'static [u64] = Self::CONSTANTS.cofactors[0];
    /// The number of points of the twist over Fq, divided by r, in little-endian words.
    const G2_COFACTOR: &'static [u64] = Self::CONSTANTS.cofactors[1];

    #[doc(hidden)]
    const CONSTANTS: &'static Constants;
    /// The elements of [`Constants::scalars`].
    #[doc(hidden)]
    const SCALARS: [Self::ScalarField; 6];
}
