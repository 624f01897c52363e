//! Splits one pairing into parts that different threads can compute independently.
//!
//! A Miller function is the product of its lines, each squared once for every later doubling. So the
//! contribution of a *segment*, a range of steps, can be computed by itself:
//!
//! ```text
//! steps   0 ─────────────── start ───────────────── end ──────────────── last
//!           move the point         move the point,       square once for
//!           only                   absorb the lines      each doubling
//! ```
//!
//! This is equation (8) of Aranha et al., ePrint 2012/232. Here the easy part of the final exponentiation comes
//! before the remaining squarings, so that they can be compressed squarings.

use core::ops::Range;

use super::arguments::Arguments;
use super::beta_weil::{denominators, multiples, numerators};
use super::functions::on_twist;
use crate::field::backend::{Carrier, Secrecy, Value, Values, on_backend};
use crate::pairing::Curve;
use crate::pairing::families::PairingFamily;
use crate::pairing::final_exp::easy_part;
use crate::pairing::miller::{MillerChain, Step};
use crate::tower::cyclotomic::decompression_cost;
use crate::tower::{Fk, Target, TargetOver};

/// Miller functions that share an accumulator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Functions {
    /// The one Miller function of the optimal ate pairing.
    Ate,
    /// The numerators of these factors of the β-Weil pairing.
    Numerators(Range<usize>),
    /// The denominators of these factors of the β-Weil pairing.
    Denominators(Range<usize>),
}

/// One task's part of a pairing: a range of the steps of some Miller functions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub functions: Functions,
    pub steps: Range<usize>,
}

fn doublings_from(chain: MillerChain, step: usize) -> usize {
    let later = chain.steps().skip(step);
    later.filter(|&step| step == Step::Double).count()
}

/// Completes a segment. `f` is the product of its lines, which end before the step `end`. This applies the easy
/// part, and then squares once for each doubling from `end` on.
#[inline(never)]
fn lift<C: Curve, K: Carrier<Native = C::Fp>>(f: &TargetOver<C, K>, end: usize) -> Fk<C> {
    let squarings = doublings_from(MillerChain::optimal::<C>(), end);
    let mut f = easy_part::<C, _>(f, Secrecy::Secret);
    if squarings > decompression_cost::<TargetOver<C, K>>(1) {
        let mut square = f.compress();
        for _ in 0..squarings {
            TargetOver::<C, K>::square_compressed(&mut square);
        }
        TargetOver::<C, K>::decompress(&[square], Secrecy::Secret, &mut |_, power| f = *power);
    } else {
        f.square_repeatedly(squarings);
    }
    f.leave()
}

impl Segment {
    /// This segment's factor of the pairing, with the easy part already applied.
    pub fn share<C: Curve>(&self, arguments: &Arguments<C>) -> Fk<C> {
        on_backend!(C::Residues, Self::share_on::<C>(self, arguments))
    }

    #[inline(never)]
    fn share_on<C: Curve, K: Carrier<Native = C::Fp>>(
        cpu: K::Cpu,
        segment: &Self,
        arguments: &Arguments<C>,
    ) -> Fk<C> {
        let (Arguments { p, q, .. }, steps) = (arguments, segment.steps.clone());
        let chain = MillerChain::optimal::<C>();
        let f = match segment.functions.clone() {
            Functions::Ate => {
                let all = &mut chain.steps().take(steps.end);
                on_twist::<C, K>(cpu, chain, steps.start, all, q, &[*p])
            }
            Functions::Numerators(factors) => {
                let closes = steps.end + chain.closing.len() > chain.steps().count();
                let further = if closes { chain.highest_power() } else { 0 };
                let points = &multiples::<C>(p, factors.end + further);
                numerators::<C, K>(cpu, points, q, factors, steps)
            }
            Functions::Denominators(factors) => {
                denominators::<C, K>(cpu, &multiples::<C>(p, factors.end), q, factors, steps)
            }
        };
        lift::<C, K>(&f, segment.steps.end)
    }
}

/// The factors that all the segments of a pairing have computed.
type Shares<'a, 'b, C> = &'a mut dyn Iterator<Item = &'b Fk<C>>;

/// Multiplies the factors of the segments. If `hard`, it then applies the hard part of the final exponentiation.
pub fn combine<C: Curve>(shares: Shares<C>, hard: bool) -> Fk<C> {
    on_backend!(C::Residues, combine_on::<C>(shares, hard))
}

#[inline(never)]
fn combine_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    shares: Shares<C>,
    hard: bool,
) -> Fk<C> {
    let enter = |share| TargetOver::<C, K>::enter(cpu, share);
    let mut f = shares.next().map_or_else(|| Value::one(cpu), enter);
    for share in shares {
        f.mul_in_place(&enter(share));
    }
    if hard {
        f = C::Family::hard_part::<C, _>(&f, Secrecy::Secret);
    }
    f.leave()
}
