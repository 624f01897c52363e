//! The Frobenius endomorphism π of the curve, as an element of End(E) = Z\[ζ\], ζ² = ζ − 1.
//!
//! Z\[ζ\]/π is Fp, and an automorphism goes to the factor by which it scales dx/y. That decides b,
//! the twist and ω with one power in Fp each, and no point is ever multiplied.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::error::Error;
use super::integer::{inverse, residue};
use super::twist::Twist;

/// a + c·ζ.
#[derive(Clone)]
struct Eisenstein(BigInt, BigInt);

impl Eisenstein {
    fn mul(&self, other: &Self) -> Self {
        let high = &self.1 * &other.1;
        Self(
            &self.0 * &other.0 - &high,
            &self.0 * &other.1 + &self.1 * &other.0 + high,
        )
    }

    fn pow(&self, n: u32) -> Self {
        (0..n).fold(Self(BigInt::one(), BigInt::zero()), |power, _| {
            power.mul(self)
        })
    }

    fn zeta_to(n: u32) -> Self {
        Self(BigInt::zero(), BigInt::one()).pow(n)
    }

    /// The norm of self − other.
    fn distance(&self, other: &Self) -> BigInt {
        let (a, c) = (&self.0 - &other.0, &self.1 - &other.1);
        &a * (&a + &c) + &c * &c
    }
}

pub(super) struct Frobenius {
    p: BigInt,
    r: BigInt,
    pi: Eisenstein,
    /// ζ modulo π.
    zeta: BigInt,
    /// The j for which the twist with Frobenius π^e/ζ^j holds G2.
    twist_index: u32,
    /// The order of that twist over Fq.
    pub twist_order: BigInt,
}

impl Frobenius {
    /// π = (t + f√−3)/2, where 4p = t² + 3f².
    pub fn new(p: &BigInt, r: &BigInt, trace: &BigInt, e: u32) -> Result<Self, Error> {
        let f = ((p * 4u32 - trace * trace) / 3u32).sqrt();
        let pi = Eisenstein((trace - &f) / 2, f);
        let zeta = (-&pi.0 * inverse(&pi.1, p)).mod_floor(p);
        let (twist_index, twist_order) = [1, 5]
            .map(|j| (j, pi.pow(e).distance(&Eisenstein::zeta_to(j))))
            .into_iter()
            .find(|(_, order)| order.is_multiple_of(r))
            .ok_or(Error::Degenerate("no sextic twist has a point of order r"))?;
        Ok(Self {
            p: p.clone(),
            r: r.clone(),
            pi,
            zeta,
            twist_index,
            twist_order,
        })
    }

    /// The j with n^((p−1)/6) = ζ^j; `None` if p divides n. An even j means that n is a square,
    /// a multiple of 3 that it is a cube.
    pub fn character(&self, n: &BigInt) -> Option<u32> {
        let value = n.mod_floor(&self.p).modpow(&(&self.p / 6u32), &self.p);
        (0..6).find(|&j| self.zeta.pow(j) % &self.p == value)
    }

    /// Whether y² = x³ + b has Frobenius π. That is so if χ(4b)·π ≡ 1 mod 3 (Ireland and Rosen,
    /// *A Classical Introduction to Modern Number Theory*, chapter 18, theorem 4).
    pub fn fits(&self, b: i32) -> bool {
        self.character(&(BigInt::from(b) * 4)).is_some_and(|j| {
            let Eisenstein(a, c) = Eisenstein::zeta_to(j).mul(&self.pi);
            (residue(&a, 3), residue(&c, 3)) == (1, 0)
        })
    }

    /// The type of the twist that holds G2, given the character of the norm of ξ. It is M for just one.
    ///
    /// On a D twist ψ^e is the twist's Frobenius times the automorphism that scales dx/y by
    /// ξ^(−(q−1)/6); on an M twist, by the inverse.
    pub fn twist(&self, xi_character: u32) -> Twist {
        if xi_character == self.twist_index {
            Twist::M
        } else {
            Twist::D
        }
    }

    /// The cube root of unity ω for which (x, y) ↦ (ωx, y) is multiplication by λ on G1.
    pub fn omega(&self, lambda: &BigInt) -> BigInt {
        // π = 1 on G1, which fixes ζ modulo r.
        let zeta = (1u32 - &self.pi.0) * inverse(&self.pi.1, &self.r);
        let j = if (zeta.pow(2) - lambda).is_multiple_of(&self.r) {
            2
        } else {
            4
        };
        self.zeta.pow(j) % &self.p
    }
}
