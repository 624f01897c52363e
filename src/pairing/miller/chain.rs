//! The steps of a Miller loop.
//!
//! Vertical lines are dropped, as every final exponentiation here removes F_{p^(k/2)}; for the same
//! reason f_{−n,R} is just f_{n,−R}.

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
    /// The power of p of its addend, if it has one, and otherwise 0.
    pub fn power(self) -> usize {
        match self {
            Self::Double => 0,
            Self::Add { power, .. } => power,
        }
    }
}

/// An addition chain: the signed digits of its scalar, lowest first, and its closing steps.
#[derive(Clone, Copy)]
pub struct MillerChain<'a> {
    pub digits: &'a [i8],
    pub closing: &'a [Step],
}

impl MillerChain<'_> {
    /// That of the optimal ate pairing.
    pub fn optimal<C: Curve>() -> MillerChain<'static> {
        MillerChain {
            digits: C::CONSTANTS.miller_digits,
            closing: C::Family::CLOSING,
        }
    }

    /// Whether T starts at −R.
    pub fn is_negative(&self) -> bool {
        self.digits.last().is_some_and(|&digit| digit < 0)
    }

    /// The highest power of p among the addends.
    #[cfg(any(feature = "parallel", feature = "__internals"))]
    pub fn highest_power(&self) -> usize {
        self.closing
            .iter()
            .map(|step| step.power())
            .max()
            .unwrap_or(0)
    }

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
