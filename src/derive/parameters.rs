//! From a card to a checked curve.

use std::format;
use std::string::String;
use std::vec::Vec;

use num_bigint::BigInt;
use num_integer::Integer;

use super::card::Card;
use super::choose::{self, Extension};
use super::error::Error;
use super::family::{Family, MIN_R_BITS};
use super::frobenius::Frobenius;
use super::generators::{self, Coordinates, ScalarGenerator};
use super::integer::is_prime;
use super::point::{Affine, Curve};
use super::seed;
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

/// A derived and checked curve. `Display` prints its card.
#[derive(Clone, Debug)]
pub struct Parameters {
    pub(super) card: Card,
    pub(super) groups: Groups,
    pub(super) g1: Affine,
    pub(super) g2: Affine,
    pub(super) scalar_generator: ScalarGenerator,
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

impl Groups {
    fn new(card: &Card) -> Result<Self, Error> {
        let (family, z) = (card.family, card.seed.clone());
        let (p, r, trace) = (family.p(&z), family.r(&z), family.trace(&z));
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
        if family.chain_multiple(&z).is_multiple_of(&r) {
            return Err(Error::Degenerate("r divides the final exponent's multiple"));
        }

        let b = choose::b(card, &frobenius)?;
        let Extension { steps, xi, twist } = choose::extension(card, &p, &frobenius)?;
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
}

/// The card's generator of a group, or else the rule's.
fn generator(
    (choice, given): (&'static str, &Option<Coordinates>),
    curve: &Curve,
    cofactor: &BigInt,
    order_to_check: Option<&BigInt>,
) -> Result<Affine, Error> {
    let Some(coordinates) = given else {
        return generators::by_rule(curve, |point| curve.multiple(cofactor, point));
    };
    let point = generators::read(choice, curve, coordinates)?;
    match order_to_check.and_then(|r| curve.multiple(r, &point)) {
        None => Ok(point),
        Some(_) => Err(Error::choice(choice, "the point does not have order r")),
    }
}

impl Parameters {
    pub(super) fn new(card: &Card) -> Result<Self, Error> {
        let groups = Groups::new(card)?;
        let order = card.check_generator_order.then_some(&groups.r);
        if let Some((bits, _)) = card.security
            && u64::from(bits) > groups.r.bits().div_ceil(2)
        {
            let reason = format!("{bits} bits is over half the {} bits of r", groups.r.bits());
            return Err(Error::choice("security", reason));
        }
        Ok(Self {
            scalar_generator: ScalarGenerator::new(card.scalar_generator, &groups.r)?,
            g1: generator(("g1", &card.g1), &groups.curve(), &groups.h1, order)?,
            g2: generator(("g2", &card.g2), &groups.twisted_curve(), &groups.h2, order)?,
            card: card.clone(),
            groups,
        })
    }

    /// The name under which the curve is shown.
    pub fn name(&self) -> &str {
        self.card.name.as_ref().unwrap_or(&self.card.type_name)
    }

    /// The family.
    pub fn family(&self) -> Family {
        self.groups.family
    }

    /// The seed, as signed powers of two if it has at most ten, else in decimal.
    pub fn seed(&self) -> String {
        seed::display(&self.groups.z)
    }

    /// The size of the field, in bits.
    pub fn p_bits(&self) -> u64 {
        self.groups.tower.p.bits()
    }

    /// The size of the groups' order, in bits.
    pub fn r_bits(&self) -> u64 {
        self.groups.r.bits()
    }

    /// b in y² = x³ + b.
    pub fn b(&self) -> i32 {
        self.groups.b
    }

    /// The non-residues of Fq, in the form that [`Card::tower`] takes.
    pub fn tower(&self) -> Vec<(i32, i32)> {
        self.groups
            .tower
            .steps
            .iter()
            .map(|step| step.non_residue)
            .collect()
    }

    /// ξ, in the form that [`Card::xi`] takes.
    pub fn xi(&self) -> (i32, i32) {
        self.groups.xi
    }

    /// The type of the twist that holds G2.
    pub fn twist(&self) -> Twist {
        self.groups.twist
    }
}
