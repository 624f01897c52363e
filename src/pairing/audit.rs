//! The proof that no lazy sum overflows.
//!
//! Control flow never depends on data. So one run of the real engine, over a carrier that holds
//! bounds in place of values, covers every input.

use core::fmt;

use super::ate::{loops, pairings};
use super::schedule::{Across, Schedule, Within};
use super::sides::Arguments;
use super::{Curve, G1Affine, G2Affine, G2Prepared, affine, beta_weil};
use crate::curves::chains::Element;
use crate::curves::spread::SpreadPoint;
use crate::curves::{LaneLayout, Model, OnCurve, OnTwist, Projective};
use crate::field::PrimeField;
use crate::field::carrier::Portable;
use crate::field::carrier::audit::{Audit, Report};

fn generators<C: Curve>() -> (G1Affine<C>, G2Affine<C>) {
    (G1Affine::generator(), G2Affine::generator())
}

/// Why a layout is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overflow {
    /// No kernel has this many limbs of this width, or they do not hold p.
    Layout,
    /// A factor might not fit the multiplier.
    Factor,
    /// A column of a product might not fit 64 bits.
    Column,
    /// A reduced value might exceed p.
    Value,
    /// A sum might be too large for the estimate of its quotient by p.
    Quotient,
}

impl fmt::Display for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Layout => "no kernel has this layout, or it does not hold the modulus",
            Self::Factor => "a factor might not fit the multiplier",
            Self::Column => "a column of a product might not fit 64 bits",
            Self::Value => "a reduced value might exceed the modulus",
            Self::Quotient => "a sum might be too large to estimate its quotient by the modulus",
        })
    }
}

impl core::error::Error for Overflow {}

fn require(holds: bool, overflow: Overflow) -> Result<(), Overflow> {
    if holds { Ok(()) } else { Err(overflow) }
}

/// The largest sums that any lane computation on a curve can meet.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    bits: u32,
    factor: u64,
    settled: u64,
    reduced: u64,
    summed: u64,
}

/// Everything that the crate runs on a schedule.
fn everything<C: Curve, S: Schedule<C, Cpu = Portable>>() {
    let (p, q) = generators::<C>();
    pairings::<C, S>(Portable, &[(p, q); 4][..S::ELEMENTS]);
    // Two sources, then a product with another loop; and the same from stored lines.
    let count = 2 * S::ELEMENTS + 1;
    loops::<C, S, _, 2>(Portable, &[(p, q); 9][..count]);
    loops::<C, S, _, 2>(Portable, &[(&p, &G2Prepared::from(q)); 9][..count]);
}

/// What only ever runs with the lanes across: two affine walks, then a product with another loop.
fn affine_walks<C: Curve>() {
    affine::loops::<C, Audit, 2>(Portable, &[generators::<C>(); 9]);
}

/// What only ever runs with the lanes within: lines on the curve, images of lines, skipped steps.
fn both_sides<C: Curve>() {
    let (p, q) = generators::<C>();
    beta_weil::on::<C, Within<C, Audit>>(Portable, &Arguments::new(&p, &q), 1);
}

/// Every operation on a point in lanes. Each gives atoms, so one run of each covers any chain.
fn points<M: Model>() {
    let point = SpreadPoint::<M, Audit>::enter(Portable, &Projective::generator());
    let mut sum = point.doubled();
    for power in 1..=M::GROUP.lattice.dimension / 2 {
        let image = point.image(power);
        sum = sum.plus(&Element::either(
            &image,
            &image.negated(),
            subtle::Choice::from(0).into(),
        ));
    }
    sum.doubled().leave();
}

/// The power behind the square roots of a hash. Any exponent takes only these products.
fn roots<C: Curve>() {
    crate::field::power::across::<Audit, C::Fp>(Portable, &mut [C::Fp::default(); 2], &[0x7ff]);
}

impl Bounds {
    /// Runs the engine on `C`, with the lanes across and within.
    pub fn of<C: Curve>() -> Self {
        let reports = [
            Audit::run(false, everything::<C, Across<C, Audit>>),
            Audit::run(false, affine_walks::<C>),
            Audit::run(true, everything::<C, Within<C, Audit>>),
            Audit::run(true, both_sides::<C>),
            Audit::run(true, points::<OnCurve<C>>),
            Audit::run(true, points::<OnTwist<C>>),
            Audit::run(true, roots::<C>),
        ];
        let largest = |measure: fn(&Report) -> u64| reports.iter().map(measure).fold(0, u64::max);
        Self {
            bits: C::Fp::BITS,
            factor: largest(|report| report.factor),
            settled: largest(|report| report.settled),
            reduced: largest(|report| report.reduced),
            summed: largest(|report| report.summed),
        }
    }

    /// Proves that no limb, column or value can leave its range in `layout`, nor in the scalar
    /// carrier. The curve's own layout is `CurveParams::LANE_LAYOUT`.
    ///
    /// # Errors
    ///
    /// Names the first bound that fails.
    pub fn check(
        &self,
        LaneLayout {
            limbs,
            width,
            karatsuba,
            ifma_limbs,
        }: LaneLayout,
    ) -> Result<(), Overflow> {
        let has_kernels = (2..=96).contains(&limbs) && (limbs <= 32 || limbs % 4 == 0);
        let splits =
            !karatsuba || (limbs % 2 == 0 && limbs >= 4 && (limbs <= 64 || limbs % 8 == 0));
        require(
            has_kernels && splits && (17..=30).contains(&width) && self.bits + 2 <= limbs * width,
            Overflow::Layout,
        )?;

        // An atom is at most p in size, so its upper limbs are smaller than the 2^(w−1) of the rest.
        let half = 1u128 << (width - 1);
        let limb = |i: u32| {
            self.bits
                .checked_sub(i * width)
                .map_or(1, |left| half.min((1 << left.min(32)) + 1))
        };
        require(
            (u128::from(self.factor) * half) << u32::from(karatsuba) < 1 << 31,
            Overflow::Factor,
        )?;

        // A reduction adds digits below 2^w times the limbs of an atom, a carry and a half.
        let column = |c: u32| {
            (0..limbs)
                .filter(|&i| i <= c && c - i < limbs)
                .map(|i| limb(i) * limb(c - i))
                .sum::<u128>()
        };
        let products = (0..2 * limbs).map(column).fold(0, u128::max);
        let digits = 2 * half * (1..limbs).map(limb).sum::<u128>() + 4 * half * half;
        require(
            u128::from(self.reduced) * products + digits + (1 << (64 - width)) + half < 1 << 63,
            Overflow::Column,
        )?;

        // The output is at most reduced·p²/R + p/2 and a little, which must again be an atom.
        let slack = (limbs * width - self.bits).min(64);
        require(3 * u128::from(self.reduced) <= 1 << slack, Overflow::Value)?;

        // `settle` works to 16 bits. The scalar carrier takes 2^24·p·R, a product is below
        // 2p·R, and a cyclotomic reduction triples.
        require(
            self.settled <= 1 << 11 && self.summed < 1 << 20,
            Overflow::Quotient,
        )?;
        if ifma_limbs == 0 {
            Ok(())
        } else {
            self.check_ifma(ifma_limbs)
        }
    }

    /// Here an atom has limbs below 2^52 and is at most 3p. A product adds 2^10·p to each factor,
    /// so nothing cancels, and leaves limbs below 2^52.
    fn check_ifma(&self, limbs: u32) -> Result<(), Overflow> {
        // `settle` looks at two limbs, which must hold the leading 16 bits of p.
        require(
            (2..=14).contains(&limbs)
                && self.bits + 14 <= 52 * limbs
                && (limbs == 2 || self.bits + 86 > 52 * limbs),
            Overflow::Layout,
        )?;
        require(3 * self.factor <= 1 << 10, Overflow::Factor)?;
        // A reduction adds two halves of a product for each row, and a carry.
        require(
            self.summed + 2 * u64::from(limbs) + 1 < 1 << 11,
            Overflow::Column,
        )?;
        // The output is at most summed·(2^11·p)²/R + 2p and a little.
        let slack = (52 * limbs - self.bits).min(64);
        require(u128::from(self.summed) << 23 <= 1 << slack, Overflow::Value)?;
        require(self.settled <= 1 << 10, Overflow::Quotient)
    }
}
