//! The precompiled contracts on BN254 and BLS12-381: the input of a call, to its output.
//!
//! An [`Error`] means that the call fails. Gas is left to the caller, who should charge it first.
//! All inputs are taken to be public. For an EVM that cuts up the input itself, as revm does, there is
//! [`unpadded`].
//!
//! | Address | Function | Bytes of input | Checks the subgroup | EIP |
//! |---|---|---|---|---|
//! | 0x06 | [`bn254_add`] | 128, padded or cut | G1 is the whole curve | 196 |
//! | 0x07 | [`bn254_mul`] | 96, padded or cut | G1 is the whole curve | 196 |
//! | 0x08 | [`bn254_pairing`] | 192·k, k ≥ 0 | yes | 197 |
//! | 0x0a | [`point_evaluation`] | 192 | yes | 4844 |
//! | 0x0b, 0x0d | [`bls12_g1_add`], [`bls12_g2_add`] | 256, 512 | no | 2537 |
//! | 0x0c, 0x0e | [`bls12_g1_msm`], [`bls12_g2_msm`] | 160·k, 288·k, k ≥ 1 | yes | 2537 |
//! | 0x0f | [`bls12_pairing`] | 384·k, k ≥ 1 | yes | 2537 |
//! | 0x10, 0x11 | [`bls12_map_fp_to_g1`], [`bls12_map_fp2_to_g2`] | 64, 128 | | 2537 |
//!
//! A scalar may be any 32 bytes, except in the point evaluation. An error's `part` is [`Part::Input`] for a
//! wrong length or a map's bad element. Otherwise it is [`Part::Points`], [`Part::G1Points`] or
//! [`Part::G2Points`], with the `index` of the term.
//!
//! ```
//! use sextic_ethereum::precompile::{bn254_add, bn254_mul};
//!
//! let mut generator = [0; 64];
//! (generator[31], generator[63]) = (1, 2);
//! let two = &generator[32..];
//! assert_eq!(bn254_add(&generator.repeat(2))?, bn254_mul(&[&generator, two].concat())?);
//!
//! let error = bn254_add(&[&generator, two].concat()).unwrap_err();
//! assert_eq!(error.to_string(), "points[1]: the point is not on the curve");
//! # Ok::<(), sextic_ethereum::Error>(())
//! ```

mod codec;
mod curves;
mod operations;
pub mod unpadded;

use codec::{element_len, on_curve, point_len, write};
use curves::{Group, Precompiled};
use sextic::curves::{OnCurve, OnTwist, Projective};
use sextic::{Bls12_381, Bn254, Curve};

use crate::kzg::{Verifier, kzg_to_versioned_hash};
use crate::{Cause, Error, Part, decode};

/// P + Q in G1 of BN254.
pub fn bn254_add(input: &[u8]) -> Result<[u8; 64], Error> {
    add::<OnCurve<Bn254>, _>(&padded::<128>(input))
}

/// s·P in G1 of BN254.
pub fn bn254_mul(input: &[u8]) -> Result<[u8; 64], Error> {
    let input = padded::<96>(input);
    operations::mul::<OnCurve<Bn254>>(on_curve(&input[..64]), &input[64..]).map(write)
}

/// The integer 1 if Π e(Pᵢ, Qᵢ) = 1 on BN254, and otherwise 0. The empty product is 1.
pub fn bn254_pairing(input: &[u8]) -> Result<[u8; 32], Error> {
    pairing::<Bn254>(input)
}

/// P + Q for any points of the curve of G1 of BLS12-381.
pub fn bls12_g1_add(input: &[u8]) -> Result<[u8; 128], Error> {
    add::<OnCurve<Bls12_381>, _>(input)
}

/// P + Q for any points of the curve of G2 of BLS12-381.
pub fn bls12_g2_add(input: &[u8]) -> Result<[u8; 256], Error> {
    add::<OnTwist<Bls12_381>, _>(input)
}

/// Σ sᵢ·Pᵢ in G1 of BLS12-381.
pub fn bls12_g1_msm(input: &[u8]) -> Result<[u8; 128], Error> {
    msm::<OnCurve<Bls12_381>>(input).map(write)
}

/// Σ sᵢ·Qᵢ in G2 of BLS12-381.
pub fn bls12_g2_msm(input: &[u8]) -> Result<[u8; 256], Error> {
    msm::<OnTwist<Bls12_381>>(input).map(write)
}

/// The integer 1 if Π e(Pᵢ, Qᵢ) = 1 on BLS12-381, and otherwise 0.
pub fn bls12_pairing(input: &[u8]) -> Result<[u8; 32], Error> {
    decode::not_empty(Part::Input, input)?;
    pairing::<Bls12_381>(input)
}

/// RFC 9380's map from Fp to the curve, with the cofactor cleared.
pub fn bls12_map_fp_to_g1(input: &[u8]) -> Result<[u8; 128], Error> {
    map::<OnCurve<Bls12_381>>(input).map(write)
}

/// RFC 9380's map from Fp2 to the twist, with the cofactor cleared.
pub fn bls12_map_fp2_to_g2(input: &[u8]) -> Result<[u8; 256], Error> {
    map::<OnTwist<Bls12_381>>(input).map(write)
}

/// Checks `versioned_hash ‖ z ‖ y ‖ commitment ‖ proof`, and returns the number of field elements in a
/// blob and their modulus. [`Verifier::mainnet`] is the verifier for Ethereum, and needs no file.
///
/// # Errors
///
/// The error names the input, or one of those parts. A false proof fails the call too, with
/// [`Cause::InvalidProof`].
pub fn point_evaluation(verifier: &Verifier, input: &[u8]) -> Result<[u8; 64], Error> {
    decode::length(Part::Input, input, 192)?;
    let (hash, z, y) = (&input[..32], &input[32..64], &input[64..96]);
    let (commitment, proof) = input[96..].split_at(48);
    if kzg_to_versioned_hash(commitment)? != hash {
        return Err(Error::new(Part::VersionedHash, Cause::WrongHash));
    }
    verifier.verify_kzg_proof(commitment, z, y, proof)?;
    let mut output = [0; 64];
    output[24..32].copy_from_slice(&(verifier.field_elements_per_blob() as u64).to_be_bytes());
    // r is odd, so it is r − 1 with the last bit set.
    output[32..].copy_from_slice(&(-crate::Scalar::ONE).to_be_bytes());
    output[63] |= 1;
    Ok(output)
}

/// The first `N` bytes of the input followed by zeros.
fn padded<const N: usize>(input: &[u8]) -> [u8; N] {
    let (mut bytes, len) = ([0; N], input.len().min(N));
    bytes[..len].copy_from_slice(&input[..len]);
    bytes
}

fn add<M: Group, const N: usize>(input: &[u8]) -> Result<[u8; N], Error> {
    decode::length(Part::Input, input, 2 * N)?;
    operations::add::<M, N>(on_curve(&input[..N]), on_curve(&input[N..]))
}

fn msm<M: Group>(input: &[u8]) -> Result<Projective<M>, Error> {
    decode::not_empty(Part::Input, input)?;
    let (point_len, unit) = (point_len::<M>(), point_len::<M>() + 32);
    let count = decode::chunks(Part::Input, input, unit)?.len();
    let term = |index: usize| input[index * unit..][..unit].split_at(point_len);
    operations::msm(count, &|i| on_curve(term(i).0), &|i| term(i).1)
}

fn pairing<C: Curve + Precompiled>(input: &[u8]) -> Result<[u8; 32], Error> {
    let first_len = point_len::<OnCurve<C>>();
    let unit = first_len + point_len::<OnTwist<C>>();
    let count = decode::chunks(Part::Input, input, unit)?.len();
    let pair = |index: usize| input[index * unit..][..unit].split_at(first_len);
    let holds =
        operations::pairing::<C>(count, &|i| on_curve(pair(i).0), &|i| on_curve(pair(i).1))?;
    let mut output = [0; 32];
    output[31] = holds.into();
    Ok(output)
}

fn map<M: Group>(input: &[u8]) -> Result<Projective<M>, Error> {
    decode::length(Part::Input, input, element_len::<M>())?;
    operations::map(input)
}
