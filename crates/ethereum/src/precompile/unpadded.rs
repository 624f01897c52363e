//! The precompiles on the parts of their input, with the names and arguments of revm's trait `Crypto`.
//!
//! The caller has checked the length of the call's input, and has removed the 16 zeros before each
//! coefficient of BLS12-381. The outputs lack that padding too. Every other check, and every error, is that
//! of the function on the [whole input](super). For the trait's `verify_kzg_proof` there is
//! [`Verifier`](crate::kzg::Verifier).
//!
//! An empty list is no error here: its sum is infinity, and its pairing check holds. EIP-2537 forbids an
//! empty input, so that is among the caller's checks of the length.
//!
//! `examples/revm`, in the repository of `sextic`, implements the trait with these functions.

use sextic::curves::{OnCurve, OnTwist};
use sextic::{Bls12_381, Bn254, DecodeError};

use super::codec::{on_curve, point_len, write};
use super::curves::Group;
use super::operations::{self, Read};
use crate::{Error, Part, decode};

/// A big-endian integer below the p of BLS12-381.
pub type Fp = [u8; 48];
/// The x and y of a point for G1 of BLS12-381, or zeros for infinity.
pub type G1Point = (Fp, Fp);
/// Likewise for G2: x₀, x₁, y₀ and y₁, where x = x₀ + x₁·i.
pub type G2Point = (Fp, Fp, Fp, Fp);

/// P + Q in G1 of BN254. Each point has 64 bytes.
pub fn bn254_g1_add(p: &[u8], q: &[u8]) -> Result<[u8; 64], Error> {
    operations::add::<OnCurve<Bn254>, _>(bn254(p), bn254(q))
}

/// s·P in G1 of BN254. The point has 64 bytes, and the scalar is any 32.
pub fn bn254_g1_mul(point: &[u8], scalar: &[u8]) -> Result<[u8; 64], Error> {
    decode::length(Part::Scalar, scalar, 32)?;
    operations::mul::<OnCurve<Bn254>>(bn254(point), scalar).map(write)
}

/// Whether Π e(Pᵢ, Qᵢ) = 1 on BN254. Each Pᵢ has 64 bytes, and each Qᵢ has 128.
pub fn bn254_pairing_check(pairs: &[(&[u8], &[u8])]) -> Result<bool, Error> {
    operations::pairing::<Bn254>(pairs.len(), &|i| bn254(pairs[i].0), &|i| bn254(pairs[i].1))
}

/// P + Q for any points of the curve of G1 of BLS12-381.
pub fn bls12_381_g1_add(p: G1Point, q: G1Point) -> Result<[u8; 96], Error> {
    operations::add(g1(p), g1(q))
}

/// P + Q for any points of the curve of G2 of BLS12-381.
pub fn bls12_381_g2_add(p: G2Point, q: G2Point) -> Result<[u8; 192], Error> {
    operations::add(g2(p), g2(q))
}

/// Σ sᵢ·Pᵢ in G1 of BLS12-381.
pub fn bls12_381_g1_msm(terms: &[(G1Point, [u8; 32])]) -> Result<[u8; 96], Error> {
    operations::msm(terms.len(), &|i| g1(terms[i].0), &|i| &terms[i].1).map(write)
}

/// Σ sᵢ·Qᵢ in G2 of BLS12-381.
pub fn bls12_381_g2_msm(terms: &[(G2Point, [u8; 32])]) -> Result<[u8; 192], Error> {
    operations::msm(terms.len(), &|i| g2(terms[i].0), &|i| &terms[i].1).map(write)
}

/// Whether Π e(Pᵢ, Qᵢ) = 1 on BLS12-381.
pub fn bls12_381_pairing_check(pairs: &[(G1Point, G2Point)]) -> Result<bool, Error> {
    operations::pairing::<Bls12_381>(pairs.len(), &|i| g1(pairs[i].0), &|i| g2(pairs[i].1))
}

/// RFC 9380's map from Fp to the curve, with the cofactor cleared.
pub fn bls12_381_fp_to_g1(element: &Fp) -> Result<[u8; 96], Error> {
    operations::map::<OnCurve<Bls12_381>>(element).map(write)
}

/// RFC 9380's map from u₀ + u₁·i in Fp2 to the twist, with the cofactor cleared.
pub fn bls12_381_fp2_to_g2((u0, u1): (Fp, Fp)) -> Result<[u8; 192], Error> {
    operations::map::<OnTwist<Bls12_381>>([u0, u1].as_flattened()).map(write)
}

/// Reads a point of BN254, whose coefficients fill their words.
fn bn254<M: Group>(bytes: &[u8]) -> Read<M> {
    let (expected, found) = (point_len::<M>(), bytes.len());
    if found != expected {
        return Err(DecodeError::Length { expected, found });
    }
    on_curve(bytes)
}

fn g1((x, y): G1Point) -> Read<OnCurve<Bls12_381>> {
    on_curve([x, y].as_flattened())
}

fn g2((x0, x1, y0, y1): G2Point) -> Read<OnTwist<Bls12_381>> {
    on_curve([x0, x1, y0, y1].as_flattened())
}
