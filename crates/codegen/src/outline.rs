//! The quick half of a derivation, which is all that a search needs.

use num_bigint::BigInt;
use num_integer::Integer;

use super::card::Card;
use super::choose::{self, Extension};
use super::error::Error;
use super::family::MIN_R_BITS;
use super::frobenius::Frobenius;
use super::integer::is_prime;
use super::twist_constant;

/// What is quick to find: the primes, the group orders and the small choices.
pub(super) struct Outline {
    pub p: BigInt,
    pub r: BigInt,
    pub h1: BigInt,
    pub h2: BigInt,
    pub b: i32,
    /// The constant of the curve that is twisted: b, or that of an isomorphic curve.
    pub scaled_b: i32,
    pub extension: Extension,
    pub frobenius: Frobenius,
}

impl Outline {
    pub fn new(card: &Card) -> Result<Self, Error> {
        let (family, z) = (card.family, &card.seed);
        let (p, r, trace) = (family.p(z), family.r(z), family.trace(z));
        if !is_prime(&p) {
            return Err(Error::CompositeP);
        }
        if !is_prime(&r) {
            return Err(Error::CompositeR);
        }
        if r.bits() < MIN_R_BITS && !card.allow_toy {
            return Err(Error::Toy { r_bits: r.bits() });
        }
        let frobenius = Frobenius::new(&p, &r, &trace, family.e())?;
        let (h1, h2) = ((&p + 1u32 - trace) / &r, &frobenius.twist_order / &r);
        if h1.is_multiple_of(&r) || h2.is_multiple_of(&r) {
            return Err(Error::Degenerate("r divides a cofactor"));
        }
        if family.chain_multiple(z).is_multiple_of(&r) {
            return Err(Error::Degenerate("r divides the final exponent's multiple"));
        }

        let b = choose::b(card, &frobenius)?;
        let (extension, scaled_b) = match card.twist_b {
            Some(b_twist) => twist_constant::extension(card, &p, &frobenius, (b, b_twist))?,
            None => (choose::extension(card, &p, &frobenius)?, b),
        };
        Ok(Self {
            p,
            r,
            h1,
            h2,
            b,
            scaled_b,
            extension,
            frobenius,
        })
    }
}
