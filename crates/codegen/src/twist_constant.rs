//! ξ for a card that gives the twist's constant b′. This rule is frozen, like those of `choose`.
//!
//! The engine needs b′ = s/ξ or s·ξ with a small integer s and a small ξ. The curve y² = x³ + s must be
//! the card's up to an isomorphism over Fp, so s = b·c⁶. It is b itself where that will do.

use num_bigint::BigInt;
use num_integer::Integer;

use super::card::Card;
use super::choose::{self, Extension, MAX_B, MAX_WEIGHT};
use super::error::Error;
use super::frobenius::Frobenius;
use super::integer::{cube_root, inverse, sqrt};
use super::tower::{Small, Tower, small_norm};
use super::twist::Twist;

/// The tower in which the twist has the constant `b_twist`, and s: the first of b, 1, −1, 2, −2, …
/// that agrees with the card. An M twist comes before a D twist.
pub(super) fn extension(
    card: &Card,
    p: &BigInt,
    frobenius: &Frobenius,
    (b, b_twist): (i32, Small),
) -> Result<(Extension, i32), Error> {
    let mut free = card.clone();
    (free.xi, free.twist) = (None, None);
    let steps = choose::extension(&free, p, frobenius)?.steps;
    let tower = Tower::new(p, &steps);
    let e = tower.degree();

    // Up to a sixth power, b′/b is the ξ of an M twist.
    let norm = small_norm(&steps, b_twist) * BigInt::from(b).pow(5 * e as u32);
    if frobenius.character(&norm).map(|j| frobenius.twist(j)) != Some(Twist::M) {
        let reason =
            "the twist with this constant does not hold G2; does the tower match its source?";
        return Err(Error::choice("twist_b", reason));
    }

    let reciprocal = tower.invert(&tower.small(e, b_twist));
    let xi = |s: i32, twist| match twist {
        Twist::M => {
            let exact = |n: i32| n.checked_rem(s).filter(|&rest| rest == 0).map(|_| n / s);
            small(&exact(b_twist.0)?.into(), &exact(b_twist.1)?.into())
        }
        Twist::D => as_small(&tower, &tower.scale(&reciprocal, s)),
    };
    for s in [b].into_iter().chain((1..=MAX_B).flat_map(|s| [s, -s])) {
        for twist in [Twist::M, Twist::D] {
            if let Some(xi) = xi(s, twist)
                && card.xi.is_none_or(|wanted| wanted == xi)
                && card.twist.is_none_or(|wanted| wanted == twist)
                && frobenius.fits(s)
            {
                return Ok((Extension { steps, xi, twist }, s));
            }
        }
    }
    let xi = match (card.xi, card.twist) {
        (Some(_), None) => "the card's xi".into(),
        (Some(_), Some(twist)) => format!("the card's xi on the {twist:?} twist"),
        (None, Some(twist)) => format!("a small xi on the {twist:?} twist"),
        (None, None) => "a small xi".into(),
    };
    let reason = format!("no isomorphic curve with |b| up to {MAX_B} has this twist by {xi}");
    Err(Error::choice("twist_b", reason))
}

/// (A, B), if they are small enough for a non-residue.
fn small(a: &BigInt, b: &BigInt) -> Option<Small> {
    let (a, b) = (i16::try_from(a).ok()?, i16::try_from(b).ok()?);
    let (a, b) = (i32::from(a), i32::from(b));
    (a.abs() + b.abs() <= MAX_WEIGHT).then_some((a, b))
}

/// An element of Fq as A + B·g, if it is that small.
fn as_small(tower: &Tower, x: &[BigInt]) -> Option<Small> {
    let signed = |c: &BigInt| {
        if c * 2 > tower.p {
            c - &tower.p
        } else {
            c.clone()
        }
    };
    let g = x.len() / tower.steps.last()?.degree;
    small(&signed(&x[0]), &signed(&x[g])).filter(|&small| tower.small(x.len(), small) == x)
}

/// The least positive c with s = b·c⁶, given a primitive cube root of unity ω.
pub(super) fn scale(b: i32, s: i32, omega: &BigInt, p: &BigInt) -> BigInt {
    if s == b {
        return 1.into();
    }
    let ratio = (inverse(&b.into(), p) * s).mod_floor(p);
    let c = sqrt(&cube_root(&ratio, p), p).expect("both curves have the same Frobenius");
    let roots = (0..3).map(|j| &c * omega.pow(j) % p);
    roots.flat_map(|c| [p - &c, c]).fold(p.clone(), Ord::min)
}
