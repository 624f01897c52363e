//! From a card to a checked curve.

use super::card::Card;
use super::error::Error;
use super::generators::{self, ScalarGenerator};
use super::groups::Groups;
use super::hash::{self, Suite};
use super::point::Affine;

/// A derived and checked curve. `Display` prints its card.
#[derive(Clone, Debug)]
pub(super) struct Parameters {
    pub card: Card,
    pub groups: Groups,
    pub g1: Affine,
    pub g2: Affine,
    pub scalar_generator: ScalarGenerator,
    /// Those of G1 and G2.
    pub suites: [Suite; 2],
}

impl Parameters {
    pub fn new(card: &Card) -> Result<Self, Error> {
        let groups = Groups::new(card)?;
        if let Some((bits, _)) = card.security
            && u64::from(bits) > groups.r.bits().div_ceil(2)
        {
            let reason = format!("{bits} bits is over half the {} bits of r", groups.r.bits());
            return Err(Error::choice("security", reason));
        }
        Ok(Self {
            scalar_generator: ScalarGenerator::of_card(card, &groups.r)?,
            g1: generators::g1(card, &groups)?,
            g2: generators::g2(card, &groups)?,
            suites: hash::suites(card, &groups)?,
            card: card.clone(),
            groups,
        })
    }

    /// The name under which the curve is shown.
    pub fn name(&self) -> &str {
        self.card.name.as_ref().unwrap_or(&self.card.type_name)
    }

    pub fn p_bits(&self) -> u64 {
        self.groups.tower.p.bits()
    }

    pub fn r_bits(&self) -> u64 {
        self.groups.r.bits()
    }
}
