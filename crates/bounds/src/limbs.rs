//! The shape of an element in limbs, and the proof that its sums fit.
//!
//! With L limbs of W bits and S = 2^(LW), an element x is an integer that is congruent to x·S. A
//! *reduced value* has limbs of at most 2^(W−1) in size, and its own size depends on the [`Work`].
//! Factors are sums of such values, and products are 2L columns. Both are summed modulo their type's
//! size, with no carries, so only a final sum has to fit.

use super::bounds::require;
use super::{Overflow, Sums};

/// How many leading bits of p enter the estimate of a quotient by p.
pub const LEADING_BITS: u32 = 8;

/// What a shape serves. Points of G1 form small sums, and often need fewer limbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Every formula. A reduced value is at most 9p/4 in size.
    Tower,
    /// Those of points over Fp. It is at most p.
    Points,
}

/// L and W.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimbShape {
    /// How many limbs an element has.
    pub limbs: usize,
    /// The bits in each.
    pub width: u32,
}

impl LimbShape {
    /// The fewest limbs that hold these sums, for a prime of `bits` bits.
    pub fn cheapest(bits: u32, work: Work, sums: &Sums) -> Option<Self> {
        let of_width = |width: u32| {
            let least = bits.div_ceil(width) as usize;
            (least..least + 3).map(move |limbs| Self { limbs, width })
        };
        (16..=30)
            .flat_map(of_width)
            .filter(|shape| shape.check(bits, work, sums).is_ok())
            .min_by_key(|shape| shape.limbs)
    }

    /// Proves that a round on reduced values gives reduced values.
    ///
    /// # Errors
    ///
    /// Names the first bound that fails.
    pub fn check(&self, bits: u32, work: Work, sums: &Sums) -> Result<(), Overflow> {
        let (limbs, width) = (self.limbs as u32, self.width);
        let half = 1u128 << (width - 1);
        require(u128::from(sums.factor) * half < 1 << 31, Overflow::Factor)?;

        // A column of one product sums L products of limbs. A reduction adds twice as
        // much, and a carry, which it rounds. A fold leaves W bits and a carry.
        let product = u128::from(limbs) * half * half;
        let (column, carry) = (
            u128::from(sums.products).saturating_mul(product),
            1 << (63 - width),
        );
        require(column < 1 << 63, Overflow::Sum)?;
        let folded = u128::from(sums.folded) * (2 * half + (column >> width) + 1);
        require(
            column + folded + 2 * product + carry + half < 1 << 63,
            Overflow::Sum,
        )?;

        // The two highest limbs must hold the leading bits of p.
        let has_leading_bits = limbs >= 2 && (limbs - 2) * width + LEADING_BITS <= bits;
        require(has_leading_bits, Overflow::Quotient)?;

        // A reduction gives T/S and at most 0.76p, where T sums `value` products. Let room·value·p ≤ S.
        let room = match work {
            // Then T/S ≤ (9/4)²p/16 < 0.32p. A cyclotomic square adds twice an integer below 9p/16.
            Work::Tower => 16,
            // Then T/S ≤ p/5.
            Work::Points => 5,
        };
        let needed = (room * u128::from(sums.value.max(1)))
            .next_power_of_two()
            .ilog2();
        require(bits + needed <= limbs * width, Overflow::Value)
    }
}
