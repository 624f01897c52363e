//! revm's curve precompiles on `sextic-ethereum`. Copy this file into your program, and install it before the
//! first transaction runs:
//!
//! ```
//! use revm_example::Sextic;
//! use revm_precompile::{bn254, install_crypto};
//!
//! assert!(install_crypto(Sextic::default()), "another back end was installed first");
//!
//! // The empty product of pairings is 1.
//! let output = bn254::pair::ISTANBUL.execute(&[], 45_000, 0).unwrap();
//! assert_eq!(output.bytes[31], 1);
//! ```
//!
//! Every call gives the output of revm's own back end, or fails where that does. If an input has several
//! faults, the reason for the halt may name another of them.

use revm_precompile::bls12_381::{G1Point, G1PointScalar, G2Point, G2PointScalar};
use revm_precompile::{Crypto, PrecompileHalt as Halt};
use sextic_ethereum::kzg::Verifier;
use sextic_ethereum::precompile::unpadded;
use sextic_ethereum::{Cause, DecodeError, Error, Part};

/// The back end. Hashes, ECDSA and `modexp` stay with revm's defaults.
#[derive(Debug)]
pub struct Sextic(Verifier);

impl Default for Sextic {
    fn default() -> Self {
        Self(Verifier::mainnet())
    }
}

impl Crypto for Sextic {
    fn bn254_g1_add(&self, p: &[u8], q: &[u8]) -> Result<[u8; 64], Halt> {
        unpadded::bn254_g1_add(p, q).map_err(bn254_halt)
    }

    fn bn254_g1_mul(&self, point: &[u8], scalar: &[u8]) -> Result<[u8; 64], Halt> {
        unpadded::bn254_g1_mul(point, scalar).map_err(bn254_halt)
    }

    fn bn254_pairing_check(&self, pairs: &[(&[u8], &[u8])]) -> Result<bool, Halt> {
        unpadded::bn254_pairing_check(pairs).map_err(bn254_halt)
    }

    fn verify_kzg_proof(
        &self,
        z: &[u8; 32],
        y: &[u8; 32],
        commitment: &[u8; 48],
        proof: &[u8; 48],
    ) -> Result<(), Halt> {
        let outcome = self.0.verify_kzg_proof(commitment, z, y, proof);
        outcome.map_err(|_| Halt::BlobVerifyKzgProofFailed)
    }

    fn bls12_381_g1_add(&self, p: G1Point, q: G1Point) -> Result<[u8; 96], Halt> {
        unpadded::bls12_381_g1_add(p, q).map_err(g1_halt)
    }

    fn bls12_381_g2_add(&self, p: G2Point, q: G2Point) -> Result<[u8; 192], Halt> {
        unpadded::bls12_381_g2_add(p, q).map_err(g2_halt)
    }

    fn bls12_381_g1_msm(
        &self,
        terms: &mut dyn Iterator<Item = Result<G1PointScalar, Halt>>,
    ) -> Result<[u8; 96], Halt> {
        unpadded::bls12_381_g1_msm(&terms.collect::<Result<Vec<_>, _>>()?).map_err(g1_halt)
    }

    fn bls12_381_g2_msm(
        &self,
        terms: &mut dyn Iterator<Item = Result<G2PointScalar, Halt>>,
    ) -> Result<[u8; 192], Halt> {
        unpadded::bls12_381_g2_msm(&terms.collect::<Result<Vec<_>, _>>()?).map_err(g2_halt)
    }

    fn bls12_381_pairing_check(&self, pairs: &[(G1Point, G2Point)]) -> Result<bool, Halt> {
        unpadded::bls12_381_pairing_check(pairs).map_err(|error| match error.part {
            Part::G1Points => g1_halt(error),
            _ => g2_halt(error),
        })
    }

    fn bls12_381_fp_to_g1(&self, element: &[u8; 48]) -> Result<[u8; 96], Halt> {
        unpadded::bls12_381_fp_to_g1(element).map_err(g1_halt)
    }

    fn bls12_381_fp2_to_g2(&self, element: ([u8; 48], [u8; 48])) -> Result<[u8; 192], Halt> {
        unpadded::bls12_381_fp2_to_g2(element).map_err(g2_halt)
    }
}

fn bn254_halt(error: Error) -> Halt {
    match error.cause {
        Cause::Decode(DecodeError::NotReduced) => Halt::Bn254FieldPointNotAMember,
        _ => Halt::Bn254AffineGFailedToCreate,
    }
}

fn g1_halt(error: Error) -> Halt {
    match error.cause {
        Cause::Decode(DecodeError::NotOnCurve) => Halt::Bls12381G1NotOnCurve,
        Cause::Decode(DecodeError::NotInSubgroup) => Halt::Bls12381G1NotInSubgroup,
        _ => Halt::NonCanonicalFp,
    }
}

fn g2_halt(error: Error) -> Halt {
    match error.cause {
        Cause::Decode(DecodeError::NotOnCurve) => Halt::Bls12381G2NotOnCurve,
        Cause::Decode(DecodeError::NotInSubgroup) => Halt::Bls12381G2NotInSubgroup,
        _ => Halt::NonCanonicalFp,
    }
}
