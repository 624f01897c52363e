//! Generators of G1, G2 and the scalar field: found by a frozen rule, or checked.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::card::{Card, Coordinates};
use super::error::Error;
use super::groups::Groups;
use super::integer::{inverse, is_prime, jacobi, primes_below, residue};
use super::point::{Affine, Curve};
use super::subgroup::{g2_clearing, g2_kernel};
use super::tower::Element;

/// r − 1 is searched for prime factors below this.
pub(super) const FACTOR_BOUND: u32 = 1 << 16;

const WRONG_ORDER: &str = "the point does not have order r";

/// The card's generator of G1, or else the rule's.
pub(super) fn g1(card: &Card, groups: &Groups) -> Result<Affine, Error> {
    let curve = groups.curve();
    let point = match &card.g1 {
        Some(coordinates) => read("g1", &curve, coordinates)?,
        None => by_rule(&curve, |point| curve.multiple(&groups.h1, point))?,
    };
    if card.check_generator_order && curve.multiple(&groups.r, &point).is_some() {
        return Err(Error::choice("g1", WRONG_ORDER));
    }
    Ok(point)
}

/// The card's generator of G2, or else the rule's.
pub(super) fn g2(card: &Card, groups: &Groups) -> Result<Affine, Error> {
    let curve = groups.twisted_curve();
    let point = match &card.g2 {
        Some(coordinates) => read("g2", &curve, coordinates)?,
        None => by_rule(&curve, |point| times_g2_cofactor(groups, point))?,
    };
    let kernel = g2_kernel(groups.family, &groups.z).coefficients();
    if card.check_generator_order && groups.apply_psi_polynomial(&kernel, &point).is_some() {
        return Err(Error::choice("g2", WRONG_ORDER));
    }
    Ok(point)
}

/// The rule: the least integer x ≥ 1 that is the abscissa of a point with a non-zero cofactor
/// multiple; the smaller y; that multiple.
fn by_rule(
    curve: &Curve,
    times_cofactor: impl Fn(&Affine) -> Option<Affine>,
) -> Result<Affine, Error> {
    (1..512)
        .filter_map(|x| curve.lift(curve.tower.integer(curve.b.len(), x)))
        .find_map(|point| times_cofactor(&point))
        .ok_or(Error::Degenerate("no small abscissa gives a generator"))
}

/// h2 times a point of the twist, without the thousands of doublings that h2 itself would take.
///
/// Both h2 and the family's c(ψ) kill the part outside G2, and on G2 ψ is t − 1. So the multiple
/// is h2/c(t − 1) mod r times the cleared point, and that scalar splits into digits in base t − 1.
fn times_g2_cofactor(groups: &Groups, point: &Affine) -> Option<Affine> {
    let Groups {
        family, z, r, h2, ..
    } = groups;
    let (clearing, base) = (g2_clearing(*family, z).coefficients(), family.trace(z) - 1);
    let eigenvalue = clearing
        .iter()
        .rev()
        .fold(BigInt::zero(), |sum, c| sum * &base + c);
    let mut scalar = h2 * inverse(&eigenvalue, r) % r;
    if scalar.is_zero() {
        return groups.twisted_curve().multiple(h2, point);
    }
    let mut digits = Vec::new();
    while !scalar.is_zero() {
        digits.push(&scalar % &base);
        scalar /= &base;
    }
    groups.apply_psi_polynomial(&digits, &groups.apply_psi_polynomial(&clearing, point)?)
}

/// Reads the point that the card's method `choice` gave, and checks that it is on the curve.
fn read(choice: &'static str, curve: &Curve, [x, y]: &Coordinates) -> Result<Affine, Error> {
    let element =
        |name, texts| read_element(curve, name, texts).map_err(|why| Error::choice(choice, why));
    let point = Affine {
        x: element('x', x)?,
        y: element('y', y)?,
    };
    if !curve.contains(&point) {
        let reason =
            "the point is not on the curve; do b, the tower and the twist match its source?";
        return Err(Error::choice(choice, reason));
    }
    Ok(point)
}

pub(super) fn read_element(curve: &Curve, name: char, texts: &[String]) -> Result<Element, String> {
    if texts.len() != curve.b.len() {
        return Err(format!(
            "{name} needs {} coefficients, not {}",
            curve.b.len(),
            texts.len()
        ));
    }
    let coefficient = |(index, text): (usize, &String)| {
        let (text, p) = (text.trim(), &curve.tower.p);
        let (sign, text) = match text.strip_prefix(['-', '−', '–']) {
            Some(size) => (-1, size.trim_start()),
            None => (1, text),
        };
        let hex = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
        let (digits, radix) = hex.map_or((text, 10), |digits| (digits, 16));
        (digits.len() <= 4096)
            .then(|| BigInt::parse_bytes(digits.as_bytes(), radix))
            .flatten()
            .filter(|value| (&BigInt::ZERO..p).contains(&value))
            .map(|size| BigInt::mod_floor(&(size * sign), p))
            .ok_or_else(|| {
                format!(
                    "coefficient {index} of {name} is not a decimal or 0x integer from 1 - p to p - 1"
                )
            })
    };
    texts.iter().enumerate().map(coefficient).collect()
}

/// A generator of the multiplicative group modulo r, as far as r − 1 is factored.
#[derive(Clone, Copy, Debug)]
pub(super) enum ScalarGenerator {
    /// The card's, once it has passed its checks.
    Given(u64),
    /// The least generator.
    Proven(u64),
    /// The least that passes for the small factors of r − 1, and for the rest as a whole.
    Likely(u64),
}

impl ScalarGenerator {
    /// The card's generator, or else the least one.
    pub fn of_card(card: &Card, r: &BigInt) -> Result<Self, Error> {
        let Some(g) = card.scalar_generator else {
            return Ok(Self::least(r));
        };
        let refusal = |reason| Err(Error::choice("scalar_generator", reason));
        if jacobi(&g.into(), r) != -1 || BigInt::from(g) >= *r {
            return refusal(format!("{g} is a square modulo r, or is not below r"));
        }
        if card.check_generator_order
            && let Some(l) = missing_factor(g, r, &factors_of_order(r).0)
        {
            return refusal(format!(
                "{g} is no generator: its order divides (r − 1)/{l}"
            ));
        }
        Ok(Self::Given(g))
    }

    /// The least integer that passes for a generator modulo the prime r.
    pub fn least(r: &BigInt) -> Self {
        let (factors, are_all_prime) = factors_of_order(r);
        let mut g = 2;
        while jacobi(&g.into(), r) != -1 || missing_factor(g, r, &factors).is_some() {
            g += 1;
        }
        if are_all_prime {
            Self::Proven(g)
        } else {
            Self::Likely(g)
        }
    }

    pub fn value(self) -> u64 {
        let (Self::Given(g) | Self::Proven(g) | Self::Likely(g)) = self;
        g
    }
}

/// The prime factors of r − 1 below [`FACTOR_BOUND`], then the rest as a whole; and whether that is prime too.
fn factors_of_order(r: &BigInt) -> (Vec<BigInt>, bool) {
    let (mut rest, mut factors) = (r - 1u32, Vec::new());
    for prime in primes_below(FACTOR_BOUND) {
        while residue(&rest, prime) == 0 {
            rest /= prime;
            factors.push(BigInt::from(prime));
        }
    }
    factors.dedup();
    let are_all_prime = rest.is_one() || is_prime(&rest);
    factors.extend(Some(rest).filter(|rest| !rest.is_one()));
    (factors, are_all_prime)
}

/// The first of these factors l of r − 1 for which g^((r − 1)/l) = 1. A generator has none.
fn missing_factor<'a>(g: u64, r: &BigInt, factors: &'a [BigInt]) -> Option<&'a BigInt> {
    let (g, order) = (BigInt::from(g), r - 1u32);
    factors
        .iter()
        .find(|&l| g.modpow(&(&order / l), r).is_one())
}
