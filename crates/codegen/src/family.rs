//! The five families, as polynomials in the seed z, and the limits on p and r.

use std::fmt;

use num_bigint::BigInt;
use num_traits::Zero;

/// The engine's fields have at most 32 words.
pub(super) const MAX_P_BITS: u64 = 2048;
/// Below this, small constants of the formulas may vanish modulo p.
pub(super) const MIN_P_BITS: u64 = 10;
/// A smaller r makes a toy curve.
pub(super) const MIN_R_BITS: u64 = 200;

/// A family of pairing-friendly curves y² = x³ + b with a sextic twist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Barreto–Naehrig, embedding degree 12.
    Bn,
    /// Barreto–Lynn–Scott, embedding degree 12.
    Bls12,
    /// Kachisa–Schaefer–Scott, embedding degree 18.
    Kss18,
    /// Barreto–Lynn–Scott, embedding degree 24.
    Bls24,
    /// Barreto–Lynn–Scott, embedding degree 48.
    Bls48,
}

/// Evaluates a polynomial given from its leading coefficient down.
fn horner(coefficients: &[i32], z: &BigInt) -> BigInt {
    coefficients
        .iter()
        .fold(BigInt::zero(), |sum, &c| sum * z + c)
}

impl Family {
    /// The embedding degree k.
    pub const fn embedding_degree(self) -> usize {
        match self {
            Self::Bn | Self::Bls12 => 12,
            Self::Kss18 => 18,
            Self::Bls24 => 24,
            Self::Bls48 => 48,
        }
    }

    /// e = k/6, the degree of Fq over Fp.
    pub(super) const fn e(self) -> u32 {
        self.embedding_degree() as u32 / 6
    }

    /// The degrees of the steps from Fp up to Fq.
    pub(super) const fn step_degrees(self) -> &'static [usize] {
        match self {
            Self::Bn | Self::Bls12 => &[2],
            Self::Kss18 => &[3],
            Self::Bls24 => &[2, 2],
            Self::Bls48 => &[2, 2, 2],
        }
    }

    /// The seeds at which p and r are integers, as (residue, modulus).
    pub(super) const fn class(self) -> (u32, u32) {
        match self {
            Self::Bn => (0, 1),
            Self::Kss18 => (14, 42),
            Self::Bls12 | Self::Bls24 | Self::Bls48 => (1, 3),
        }
    }

    /// The degree of p(z).
    pub(super) const fn p_degree(self) -> u32 {
        match self {
            Self::Bn => 4,
            Self::Kss18 => 8,
            Self::Bls12 | Self::Bls24 | Self::Bls48 => 2 * self.e() + 2,
        }
    }

    /// The field size.
    pub(super) fn p(self, z: &BigInt) -> BigInt {
        match self {
            Self::Bn => horner(&[36, 36, 24, 6, 1], z),
            Self::Kss18 => horner(&[1, 5, 7, 37, 188, 259, 343, 1763, 2401], z) / 21,
            Self::Bls12 | Self::Bls24 | Self::Bls48 => horner(&[1, -2, 1], z) * self.r(z) / 3 + z,
        }
    }

    /// The order of G1, G2 and GT.
    pub(super) fn r(self, z: &BigInt) -> BigInt {
        match self {
            Self::Bn => horner(&[36, 36, 18, 6, 1], z),
            Self::Kss18 => horner(&[1, 37, 343], &z.pow(3)) / 343,
            Self::Bls12 | Self::Bls24 | Self::Bls48 => horner(&[1, -1, 1], &z.pow(self.e())),
        }
    }

    /// The trace of Frobenius.
    pub(super) fn trace(self, z: &BigInt) -> BigInt {
        match self {
            Self::Bn => horner(&[6, 0, 1], z),
            Self::Kss18 => horner(&[1, 0, 0, 16, 7], z) / 7,
            Self::Bls12 | Self::Bls24 | Self::Bls48 => z + 1,
        }
    }

    /// λ, the cube root of unity modulo r by which (x, y) ↦ (ωx, y) is to act on G1.
    pub(super) fn lambda(self, z: &BigInt) -> BigInt {
        match self {
            Self::Bn => horner(&[36, 18, 6, 1], z),
            Self::Kss18 => z.pow(3) + 18,
            Self::Bls12 | Self::Bls24 | Self::Bls48 => -z.pow(self.e()),
        }
    }

    /// The length of the optimal ate pairing's Miller loop.
    pub(super) fn loop_scalar(self, z: &BigInt) -> BigInt {
        match self {
            Self::Bn => horner(&[6, 2], z),
            Self::Bls12 | Self::Kss18 | Self::Bls24 | Self::Bls48 => z.clone(),
        }
    }

    /// n, where p is n, n(q − 2) + q − 1 or n(q + 2) modulo r, on BLS, BN and KSS18 curves.
    pub(super) fn times_p_scalar(self, z: &BigInt) -> BigInt {
        match self {
            Self::Bn => z * 2,
            Self::Kss18 => z / -7,
            Self::Bls12 | Self::Bls24 | Self::Bls48 => z.clone(),
        }
    }

    /// The optimal twisted ate pairing's (c₀, c₁), with c₀ + c₁·q ≡ 0 mod r.
    pub(super) fn twisted_vector(self, z: &BigInt) -> [BigInt; 2] {
        match self {
            Self::Bn => [horner(&[6, 4, 1], z), horner(&[-2, -1], z)],
            Self::Bls12 | Self::Kss18 | Self::Bls24 | Self::Bls48 => [-self.lambda(z), (-1).into()],
        }
    }

    /// m, where the family's hard part yields the pairing to the power m.
    pub(super) fn chain_multiple(self, z: &BigInt) -> BigInt {
        match self {
            Self::Bn => horner(&[12, 6, 2, 0], z),
            Self::Kss18 => horner(&[3, 0, 0], z) / 49,
            Self::Bls12 | Self::Bls24 | Self::Bls48 => 3.into(),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bn => "BN",
            Self::Bls12 => "BLS12",
            Self::Kss18 => "KSS18",
            Self::Bls24 => "BLS24",
            Self::Bls48 => "BLS48",
        })
    }
}
