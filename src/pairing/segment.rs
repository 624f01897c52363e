//! Parts of one pairing that can be computed apart.
//!
//! A Miller function is the product of its lines, each squared once for every later doubling. So a
//! *segment*, a range of steps, stands alone: walk the point up to it, absorb its lines, and square
//! for the doublings that remain. This is equation (8) of Aranha et al., ePrint 2012/232. Here the
//! easy part comes before those squarings, so that they can be compressed ones.

use core::ops::Range;

use super::Curve;
use super::backend::lanes;
use super::beta_weil::{denominators, multiples, numerators};
use super::exponent::easy_part;
use super::families::PairingFamily;
use super::miller::{Loop, Step};
use super::schedule::{Single, Within, optimal_loop};
use super::sides::{Arguments, Sides, on_twist};
use crate::field::carrier::{Portable, words};
use crate::tower::{Fk, Target};

/// Miller functions that share an accumulator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Functions {
    /// The optimal ate pairing's.
    Ate,
    /// The numerators of these factors of the β-Weil pairing.
    Numerators(Range<usize>),
    /// Their denominators.
    Denominators(Range<usize>),
}

/// Some steps of some functions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub functions: Functions,
    pub steps: Range<usize>,
}

fn doublings_from(function: Loop, step: usize) -> usize {
    let later = function.steps().skip(step);
    later.filter(|&step| step == Step::Double).count()
}

/// The share of a segment, from the product `f` of its lines, which end before the step `end`.
#[inline(never)]
fn lift<C: Curve, T: Target>(f: &T, end: usize) -> Fk<C> {
    let squarings = doublings_from(optimal_loop::<C>(), end);
    let mut f = easy_part::<C, T>(f);
    if squarings > T::DECOMPRESSION_COST[0] + T::DECOMPRESSION_COST[1] {
        let mut square = f.compress();
        for _ in 0..squarings {
            square = T::square_compressed(&square);
        }
        T::decompress(&[square], |_, power| f = *power);
    } else {
        for _ in 0..squarings {
            f = f.cyclotomic_square();
        }
    }
    f.leave::<C>()[0]
}

impl Segment {
    /// Its factor of the pairing, after the easy part.
    pub fn share<C: Curve>(&self, arguments: &Arguments<C>) -> Fk<C> {
        match lanes::<C>() {
            Some(cpu) => self.on::<C, Within<C, C::Lanes>>(cpu, arguments),
            None => self.on::<C, Single<C>>(Portable, arguments),
        }
    }

    #[inline(never)]
    fn on<C: Curve, S: Sides<C>>(&self, cpu: S::Cpu, arguments: &Arguments<C>) -> Fk<C> {
        let (Arguments { p, q, .. }, steps) = (arguments, self.steps.clone());
        let function = optimal_loop::<C>();
        let f = match self.functions.clone() {
            Functions::Ate => {
                let all = &mut function.steps().take(steps.end);
                on_twist::<C, S>(cpu, function, steps.start, all, q, &[*p])
            }
            Functions::Numerators(factors) => {
                let closes = steps.end + function.closing.len() > function.steps().count();
                let further = if closes { function.highest_power() } else { 0 };
                let points = &multiples::<C>(p, factors.end + further);
                numerators::<C, S>(cpu, points, q, factors, steps)
            }
            Functions::Denominators(factors) => {
                denominators::<C, S>(cpu, &multiples::<C>(p, factors.end), q, factors, steps)
            }
        };
        lift::<C, S>(&f, self.steps.end)
    }
}

/// The shares of all the segments of a pairing.
type Shares<'a, 'b, C> = &'a mut dyn Iterator<Item = &'b Fk<C>>;

/// The product of the shares, raised by the hard part if `hard`.
pub fn combine<C: Curve>(shares: Shares<C>, hard: bool) -> Fk<C> {
    #[inline(never)]
    fn on<C: Curve, T: Target>(cpu: T::Cpu, shares: Shares<C>, hard: bool) -> Fk<C> {
        let enter = |share| T::enter(cpu, [words(share); 4]);
        let mut f = shares.next().map_or_else(|| T::identity(cpu), enter);
        for share in shares {
            f = f.times(&enter(share));
        }
        if hard {
            f = C::Family::hard_part::<C, T>(&f);
        }
        f.leave::<C>()[0]
    }
    match lanes::<C>() {
        Some(cpu) => on::<C, Within<C, C::Lanes>>(cpu, shares, hard),
        None => on::<C, Single<C>>(Portable, shares, hard),
    }
}
