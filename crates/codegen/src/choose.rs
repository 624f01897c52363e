//! The small choices: b, the tower and ξ. These rules are frozen, because they decide every
//! encoding of a derived curve.

use num_bigint::BigInt;

use super::card::Card;
use super::error::Error;
use super::family::Family;
use super::frobenius::Frobenius;
use super::integer::{jacobi, residue};
use super::tower::{Small, Step, small_norm};
use super::twist::Twist;

/// The engine multiplies by b and by non-residues without reducing, so they must be small.
pub(super) const MAX_B: i32 = 1023;
pub(super) const MAX_WEIGHT: i32 = 255;

/// b and the twist of a BLS24 curve over u² = −1, v² = 1 + u, ξ = v, by the seed modulo 72:
/// Propositions 2 to 4 of Costello, Lauter and Naehrig, ePrint 2011/465.
pub(super) fn bls24_subfamily(family: Family, z: &BigInt) -> Option<(i32, Twist)> {
    match (family, residue(z, 72)) {
        (Family::Bls24, 7) => Some((1, Twist::D)),
        (Family::Bls24, 16) => Some((4, Twist::M)),
        (Family::Bls24, 31) => Some((1, Twist::M)),
        (Family::Bls24, 64) => Some((-2, Twist::D)),
        _ => None,
    }
}

/// The card's b, else the subfamily's, else the first of 1, −1, 2, −2, … that gives the curve.
pub(super) fn b(card: &Card, frobenius: &Frobenius) -> Result<i32, Error> {
    let least = || {
        let mut candidates = (1..=MAX_B).flat_map(|b| [b, -b]);
        let found = candidates.find(|&b| frobenius.fits(b));
        found.ok_or(Error::Degenerate(
            "no small b gives a curve of order divisible by r",
        ))
    };
    match (card.b, bls24_subfamily(card.family, &card.seed)) {
        (Some(b), _) if !(-MAX_B..=MAX_B).contains(&b) => {
            Err(Error::choice("b", format!("|b| may be at most {MAX_B}")))
        }
        (Some(b), _) | (None, Some((b, _))) if frobenius.fits(b) => Ok(b),
        (Some(b), _) => {
            let reason = format!(
                "the curve with b = {b} has the wrong order; b = {} fits",
                least()?
            );
            Err(Error::choice("b", reason))
        }
        (None, Some(_)) => Err(Error::Degenerate(
            "its BLS24 subfamily's b has the wrong order",
        )),
        (None, None) => least(),
    }
}

/// A whole tower up to F_{p^k}.
pub(super) struct Extension {
    /// From Fp up to Fq.
    pub steps: Vec<Step>,
    pub xi: Small,
    pub twist: Twist,
}

/// The cheapest tower that agrees with what the card fixes.
pub(super) fn extension(
    card: &Card,
    p: &BigInt,
    frobenius: &Frobenius,
) -> Result<Extension, Error> {
    let degrees = card.family.step_degrees();
    let mut fixed: Vec<_> = match &card.tower {
        Some(tower) => {
            check_shape(tower, card.family)?;
            tower.iter().copied().map(Some).collect()
        }
        None => degrees.iter().map(|_| None).collect(),
    };
    if let Some(xi) = card.xi {
        check_weight("xi", xi)?;
    }
    fixed.push(card.xi);
    let degrees = [degrees, &[6]].concat();
    let mut search = Search {
        p,
        frobenius,
        degrees,
        fixed,
        twist: None,
        best: None,
    };

    // ξ is written in the tower's last generator, so it means nothing until the tower is settled.
    if card.xi.is_some() && card.tower.is_none() {
        let xi = search.fixed.pop().flatten();
        search.fixed.push(None);
        let free = search.run()?;
        search.fixed = free
            .steps
            .iter()
            .map(|step| Some(step.non_residue))
            .chain([xi])
            .collect();
    }
    if card.xi.is_none() {
        search.twist = card.twist;
    }
    let found = search.run()?;

    if card.twist.is_some_and(|twist| twist != found.twist) {
        let reason = format!(
            "with this tower and xi, G2 lies on the {:?} twist",
            found.twist
        );
        return Err(Error::choice("twist", reason));
    }
    let non_residues = found
        .steps
        .iter()
        .map(|step| step.non_residue)
        .chain([found.xi]);
    if let Some((_, twist)) = bls24_subfamily(card.family, &card.seed)
        && non_residues.eq([(-1, 0), (1, 1), (0, 1)])
        && twist != found.twist
    {
        return Err(Error::Degenerate(
            "its BLS24 subfamily's twist has the wrong order",
        ));
    }
    Ok(found)
}

fn check_weight(choice: &'static str, (a, b): Small) -> Result<(), Error> {
    if i64::from(a).abs() + i64::from(b).abs() > MAX_WEIGHT.into() {
        let reason = format!("({a}, {b}) is too large: |A| + |B| may be at most {MAX_WEIGHT}");
        return Err(Error::choice(choice, reason));
    }
    Ok(())
}

fn check_shape(tower: &[Small], family: Family) -> Result<(), Error> {
    let (needed, given) = (family.step_degrees().len(), tower.len());
    if needed != given {
        let reason = format!("{family} needs {needed} step(s) from Fp to Fq, not {given}");
        return Err(Error::choice("tower", reason));
    }
    if tower[0].1 != 0 {
        return Err(Error::choice(
            "tower",
            "the first non-residue lies in Fp, so its B must be 0",
        ));
    }
    tower
        .iter()
        .try_for_each(|&small| check_weight("tower", small))
}

/// The small elements with |A| + |B| = weight, in order of preference.
fn of_weight(weight: i32, over_fp: bool) -> Vec<Small> {
    if over_fp {
        return [(-weight, 0), (weight, 0)].into();
    }
    let signs = |b: i32| {
        [
            (weight - b, b),
            (b - weight, b),
            (weight - b, -b),
            (b - weight, -b),
        ]
    };
    let mut elements: Vec<_> = (1..=weight).flat_map(signs).collect();
    elements.dedup();
    elements
}

/// Branch and bound for the tower in which a product's coefficients grow least.
///
/// Multiplying by A + B·g scales coefficients by at most w = |A| + |B|·w′, where w′ belongs to the
/// step below, and a step of degree D scales those of a product by 1 + (D − 1)·w. The cost of a
/// tower is the product of these factors; among equals the first found wins.
struct Search<'a> {
    p: &'a BigInt,
    frobenius: &'a Frobenius,
    /// The degree of each step, the sextic one included, and the card's choice for it.
    degrees: Vec<usize>,
    fixed: Vec<Option<Small>>,
    twist: Option<Twist>,
    best: Option<(u128, Extension)>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Extension, Error> {
        self.extend(&mut Vec::new(), 1, 0)?;
        let best = self.best.take().map(|(_, extension)| extension);
        best.ok_or(Error::Degenerate("no tower has small non-residues"))
    }

    /// Tries every next step above `steps`, whose cost is `cost` and whose last w is `below`.
    fn extend(&mut self, steps: &mut Vec<Step>, cost: u128, below: u128) -> Result<(), Error> {
        if let Some(small) = self.fixed[steps.len()] {
            return self.attempt(steps, cost, below, small);
        }
        for weight in 1..=MAX_WEIGHT {
            if self.is_beaten(steps.len(), cost, weight as u128) {
                break;
            }
            for small in of_weight(weight, steps.is_empty()) {
                match self.attempt(steps, cost, below, small) {
                    Ok(()) | Err(Error::NotAField { .. }) => {}
                    Err(other) => return Err(other),
                }
            }
        }
        Ok(())
    }

    /// Whether no tower with this w at step `level` can win. Later steps have no smaller w.
    fn is_beaten(&self, level: usize, cost: u128, w: u128) -> bool {
        let rest = self.degrees[level..]
            .iter()
            .map(|&degree| growth(degree, w));
        let least = rest.fold(cost, u128::saturating_mul);
        self.best.as_ref().is_some_and(|(best, _)| least >= *best)
    }

    fn attempt(
        &mut self,
        steps: &mut Vec<Step>,
        cost: u128,
        below: u128,
        non_residue: Small,
    ) -> Result<(), Error> {
        let (a, b) = (non_residue.0.unsigned_abs(), non_residue.1.unsigned_abs());
        let w = u128::from(a) + u128::from(b) * below;
        if self.is_beaten(steps.len(), cost, w) {
            return Ok(());
        }
        let degree = self.degrees[steps.len()];
        let cost = cost.saturating_mul(growth(degree, w));

        // As 6 divides p − 1, an element is a square or a cube exactly if its norm to Fp is.
        let norm = small_norm(steps, non_residue);
        let reducible = |power| Error::NotAField {
            degree: self.degrees[..=steps.len()].iter().product(),
            non_residue,
            power,
        };
        if degree != 3 && jacobi(&norm, self.p) != -1 {
            return Err(reducible("square"));
        }
        if degree != 2 {
            let character = self.frobenius.character(&norm).filter(|j| j % 3 != 0);
            let character = character.ok_or_else(|| reducible("cube"))?;
            if degree == 6 {
                let twist = self.frobenius.twist(character);
                if self.twist.is_none_or(|wanted| wanted == twist) {
                    let extension = Extension {
                        steps: steps.clone(),
                        xi: non_residue,
                        twist,
                    };
                    self.best = Some((cost, extension));
                }
                return Ok(());
            }
        }
        steps.push(Step {
            degree,
            non_residue,
        });
        let outcome = self.extend(steps, cost, w);
        steps.pop();
        outcome
    }
}

fn growth(degree: usize, w: u128) -> u128 {
    1 + (degree as u128 - 1) * w
}
