//! The steps of a Miller loop.
//!
//! A loop computes the Miller function f_{n,R} of a point R, while a running point T moves from R to `[n]R`.
//! Vertical lines are left out: their values lie in F_{p^(k/2)}, which every final exponentiation here removes.
//! For the same reason f_{−n,R} can be computed as f_{n,−R}.

use crate::pairing::Curve;
use crate::pairing::families::PairingFamily;

/// One step of the running point T, which starts at R or −R.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// T ← 2T.
    Double,
    /// T ← T ± \[p^power\]R.
    Add { power: usize, negative: bool },
}

impl Step {
    /// The i for which this step adds or subtracts `[p^i]R`. It is 0 for a doubling.
    pub fn power(self) -> usize {
        match self {
            Self::Double => 0,
            Self::Add { power, .. } => power,
        }
    }
}

/// The addition chain of a Miller loop: the signed binary digits of the loop scalar, lowest first, and the
/// closing steps that follow them.
#[derive(Clone, Copy)]
pub struct MillerChain<'a> {
    pub digits: &'a [i8],
    pub closing: &'a [Step],
}

impl MillerChain<'_> {
    /// The chain of the optimal ate pairing on `C`.
    pub fn optimal<C: Curve>() -> MillerChain<'static> {
        MillerChain {
            digits: C::CONSTANTS.miller_digits,
            closing: C::Family::CLOSING,
        }
    }

    /// Whether the loop scalar is negative, in which case T starts at −R.
    pub fn is_negative(&self) -> bool {
        self.digits.last().is_some_and(|&digit| digit < 0)
    }

    /// The largest i for which some step adds or subtracts `[p^i]R`.
    #[cfg(any(feature = "parallel", feature = "__internals"))]
    pub fn highest_power(&self) -> usize {
        self.closing
            .iter()
            .map(|step| step.power())
            .max()
            .unwrap_or(0)
    }

    /// The steps in order: a doubling for each digit below the top one, followed by an addition if that digit is
    /// not zero, and then the closing steps.
    pub fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        let digits = self.digits.iter().rev().skip(1).flat_map(|&digit| {
            core::iter::once(Step::Double).chain((digit != 0).then_some(Step::Add {
                power: 0,
                negative: digit < 0,
            }))
        });
        digits.chain(self.closing.iter().copied())
    }
}
