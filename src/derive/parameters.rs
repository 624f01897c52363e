//! From a card to a checked curve.

use std::format;
use std::iter::successors;
use std::vec::Vec;

use num_bigint::BigInt;
use num_integer::Integer;

use super::card::Card;
use super::choose::{self, Extension};
use super::error::Error;
use super::family::{Family, MIN_R_BITS};
use super::frobenius::Frobenius;
use super::generators::{self, ScalarGenerator};
use super::hash::{self, Suite};
use super::integer::is_prime;
use super::point::{Affine, Curve};
use super::tower::{Element, Small, Tower};

/// The type of a sextic twist y² = x³ + b′.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Twist {
    /// b′ = b/ξ.
    D,
    /// b′ = b·ξ.
    M,
}

/// What is quick to find: the primes, the group orders and the small choices.
pub(super) struct Outline {
    pub p: BigInt,
    pub r: BigInt,
    pub h1: BigInt,
    pub h2: BigInt,
    pub b: i32,
    pub extension: Extension,
    frobenius: Frobenius,
}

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

/// The fields, the two curves and their endomorphisms.
#[derive(Clone, Debug)]
pub(super) struct Groups {
    pub family: Family,
    pub z: BigInt,
    pub r: BigInt,
    /// The cofactors of G1 in E(Fp) and of G2 in E′(Fq).
    pub h1: BigInt,
    pub h2: BigInt,
    /// Fq; it also holds p.
    pub tower: Tower,
    pub xi: Small,
    pub b: i32,
    pub twist: Twist,
    pub b_twist: Element,
    /// w^(p−1) = ξ^((p−1)/6).
    pub gamma: Element,
    /// ψ(x, y) = (psi.x·x^p, psi.y·y^p) acts on G2 as p.
    pub psi: Affine,
    /// (x, y) ↦ (ω·x, y) acts on G1 as the family's λ.
    pub omega: BigInt,
}

impl Outline {
    pub fn new(card: &Card) -> Result<Self, Error> {
        let (family, z) = (card.family, &card.seed);
        let (p, r, trace) = (family.p(z), family.r(z), family.trace(z));
        if !is_prime(&p) {
            return Err(Error::CompositeP);
        }
        if !is_prime(&r) {
            return Err(Error::CompositeR);
        }
        if r.bits() < MIN_R_BITS && !card.allow_toy {
            return Err(Error::Toy { r_bits: r.bits() });
        }
        let frobenius = Frobenius::new(&p, &r, &trace, family.e())?;
        let (h1, h2) = ((&p + 1u32 - trace) / &r, &frobenius.twist_order / &r);
        if h1.is_multiple_of(&r) || h2.is_multiple_of(&r) {
            return Err(Error::Degenerate("r divides a cofactor"));
        }
        if family.chain_multiple(z).is_multiple_of(&r) {
            return Err(Error::Degenerate("r divides the final exponent's multiple"));
        }

        let b = choose::b(card, &frobenius)?;
        let extension = choose::extension(card, &p, &frobenius)?;
        Ok(Self {
            p,
            r,
            h1,
            h2,
            b,
            extension,
            frobenius,
        })
    }
}

impl Groups {
    fn new(card: &Card) -> Result<Self, Error> {
        let (family, z) = (card.family, card.seed.clone());
        let Outline {
            p,
            r,
            h1,
            h2,
            b,
            extension,
            frobenius,
        } = Outline::new(card)?;
        let Extension { steps, xi, twist } = extension;
        let tower = Tower::new(&p, &steps);
        let e = tower.degree();
        let gamma = tower.small_pow(e, xi, &(&p / 6u32));
        let (b_factor, psi_root) = match twist {
            Twist::D => (tower.invert(&tower.small(e, xi)), gamma.clone()),
            Twist::M => (tower.small(e, xi), tower.invert(&gamma)),
        };
        let b_twist = tower.scale(&b_factor, b);
        let x = tower.mul(&psi_root, &psi_root);
        let psi = Affine {
            y: tower.mul(&x, &psi_root),
            x,
        };
        let omega = frobenius.omega(&family.lambda(&z));
        Ok(Self {
            family,
            z,
            r,
            h1,
            h2,
            tower,
            xi,
            b,
            twist,
            b_twist,
            gamma,
            psi,
            omega,
        })
    }

    /// E over Fp.
    pub fn curve(&self) -> Curve<'_> {
        Curve {
            tower: &self.tower,
            b: self.tower.integer(1, self.b),
        }
    }

    /// E′ over Fq.
    pub fn twisted_curve(&self) -> Curve<'_> {
        Curve {
            tower: &self.tower,
            b: self.b_twist.clone(),
        }
    }

    /// c(ψ) of a point of the twist, c being given from its lowest coefficient up.
    pub fn apply_psi_polynomial(&self, c: &[BigInt], point: &Affine) -> Option<Affine> {
        let f = &self.tower;
        let psi = |point: &Affine| {
            let x = f.mul(&self.psi.x, &f.frobenius(&point.x));
            Some(Affine {
                x,
                y: f.mul(&self.psi.y, &f.frobenius(&point.y)),
            })
        };
        let terms: Vec<_> = c
            .iter()
            .cloned()
            .zip(successors(Some(point.clone()), psi))
            .collect();
        self.twisted_curve().combination(&terms)
    }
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
            scalar_generator: ScalarGenerator::new(card.scalar_generator, &groups.r)?,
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
