//! A curve's figures, for choosing among curves.

use super::card::Card;
use super::family::Family;
use super::integer::{two_adicity, weight};
use super::outline::Outline;
use super::twist::Twist;
use super::{describe, estimate, seed};

/// The sizes and small choices of a curve.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The family.
    pub family: Family,
    /// The seed: signed powers of two, or decimal if it is tiny or has over ten terms.
    pub seed: String,
    /// The least number of signed powers of two that sum to the seed.
    pub weight: usize,
    /// The size of p.
    pub p_bits: u64,
    /// The size of r.
    pub r_bits: u64,
    /// The bits that p leaves free in its last 64-bit word.
    pub spare_bits: u64,
    /// The s for which 2^s exactly divides r − 1.
    pub two_adicity: u64,
    /// b in y² = x³ + b.
    pub b: i32,
    /// The non-residues of Fq, as [`Card::tower`] takes them.
    pub tower: Vec<(i32, i32)>,
    /// ξ, as [`Card::xi`] takes it.
    pub xi: (i32, i32),
    /// The tower and ξ as equations, for people to read.
    pub tower_equations: String,
    /// The type of the twist that holds G2.
    pub twist: Twist,
    /// The twist's constant, if [`Card::twist_b`] fixed it.
    pub twist_b: Option<(i32, i32)>,
    /// A pairing's cost in products of a 512-bit field, by a count that ignores additions. It is
    /// for ranking curves, and may be refined in any release.
    pub estimated_cost: u64,
    /// Bits of security by [`SECURITY_METHOD`](Self::SECURITY_METHOD); `None` for a family or
    /// size with no published figure nearby. On the built-in curves it is 0 to 6 bits below the
    /// published one.
    pub estimated_security: Option<u32>,
}

impl Summary {
    /// How [`estimated_security`](Self::estimated_security) is found.
    pub const SECURITY_METHOD: &str = estimate::SECURITY_METHOD;

    pub(super) fn new(card: &Card, outline: &Outline) -> Self {
        let (family, z, extension) = (card.family, &card.seed, &outline.extension);
        let (p_bits, r_bits) = (outline.p.bits(), outline.r.bits());
        Self {
            family,
            seed: seed::display(z),
            weight: weight(z),
            p_bits,
            r_bits,
            spare_bits: spare_bits(p_bits),
            two_adicity: two_adicity(&outline.r),
            b: outline.b,
            tower: extension
                .steps
                .iter()
                .map(|step| step.non_residue)
                .collect(),
            xi: extension.xi,
            tower_equations: describe::tower(&extension.steps, extension.xi),
            twist: extension.twist,
            twist_b: card.twist_b,
            estimated_cost: estimate::cost(family, z, p_bits),
            estimated_security: estimate::security(family, p_bits, r_bits),
        }
    }
}

pub(super) fn spare_bits(p_bits: u64) -> u64 {
    p_bits.next_multiple_of(64) - p_bits
}
