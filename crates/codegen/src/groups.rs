//! The curve over Fp and its twist over Fq, built from an outline.

use std::iter::successors;

use num_bigint::BigInt;

use super::card::Card;
use super::choose::Extension;
use super::error::Error;
use super::family::Family;
use super::integer::inverse;
use super::outline::Outline;
use super::point::{Affine, Curve};
use super::tower::{Element, Small, Tower};
use super::twist::Twist;
use super::twist_constant;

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
    /// E′ is a twist of y² = x³ + b·c⁶. These are that constant and c.
    pub scaled_b: i32,
    pub scale: BigInt,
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
    pub fn new(card: &Card) -> Result<Self, Error> {
        let (family, z) = (card.family, card.seed.clone());
        let Outline {
            p,
            r,
            h1,
            h2,
            b,
            scaled_b,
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
        let b_twist = tower.scale(&b_factor, scaled_b);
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
            scaled_b,
            scale: twist_constant::scale(b, scaled_b, &omega, &p),
            twist,
            b_twist,
            gamma,
            psi,
            omega,
        })
    }

    /// c², c³ and their inverses; or nothing, if c is 1.
    pub fn scaling(&self) -> Vec<BigInt> {
        if self.scaled_b == self.b {
            return Vec::new();
        }
        let (c, p) = (&self.scale, &self.tower.p);
        let powers = |c: &BigInt| [2, 3].map(|n| c.pow(n) % p);
        [powers(c), powers(&inverse(c, p))].concat()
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
