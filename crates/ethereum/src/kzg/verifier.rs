//! The check of a single KZG proof, which needs one point of the setup.

use core::fmt;

use sextic::{Bls12_381, Bytes, G2Prepared, miller_loop_prepared};

use super::MOST_ELEMENTS;
use crate::error::require;
use crate::{Cause, Error, G1, G1Affine, G2Affine, Part, Scalar, decode};

/// τ·H of Ethereum's ceremony: the second point of G2 in c-kzg-4844's `trusted_setup.txt`.
/// It is uncompressed here, which spares the first call a square root.
const MAINNET_TAU_G2: &str = "\
    15bfd7dd8cdeb128843bc287230af38926187075cbfbefa81009a2ce615ac53d2914e5870cb452d2afaaab24f3499f72\
    185cbfee53492714734429b7b38608e23926c911cceceac9a36851477ba4c60b087041de621000edc98edada20c1def2\
    1666c54b0a32529503432fcae0181b4bef79de09fc63671fda5ed1ba9bfa07899495346f3d7ac9cd23048ef30d0a154f\
    014353bdb96b626dd7d5ee8599d1fca2131569490e28de18e82451a496a9c9794ce26d105941f383ee689bfbbb832a99";

/// Verifies proofs of one value, as the [point evaluation](crate::precompile::point_evaluation) does.
///
/// It holds τ·H, where τ is the secret of a setup and H the generator of G2. Make one and keep it.
///
/// ```
/// use sextic_ethereum::kzg::Verifier;
///
/// // Infinity commits to the zero polynomial, and proves that each of its values is zero.
/// let mut infinity = [0; 48];
/// infinity[0] = 0xc0;
/// let verifier = Verifier::mainnet();
/// verifier.verify_kzg_proof(&infinity, &[7; 32], &[0; 32], &infinity)?;
/// assert!(verifier.verify_kzg_proof(&infinity, &[7; 32], &[1; 32], &infinity).is_err());
/// # Ok::<(), sextic_ethereum::Error>(())
/// ```
#[derive(Clone)]
pub struct Verifier {
    /// −H.
    minus_one: G2Prepared<Bls12_381>,
    /// τ·H.
    tau: G2Prepared<Bls12_381>,
    /// The field elements of a blob.
    elements: usize,
}

impl Verifier {
    /// The verifier for Ethereum's setup, whose τ·H is built in.
    pub fn mainnet() -> Self {
        let bytes: Bytes<192> = MAINNET_TAU_G2.parse().expect("the constant is hex");
        let tau = G2Affine::from_uncompressed_unchecked(&bytes).expect("the constant is a point");
        Self::from_point(tau, MOST_ELEMENTS)
    }

    /// The verifier for another setup with blobs of 4096 elements. `tau_g2` is the 96 bytes of that setup's
    /// second point of G2. Whoever knows τ can prove anything, so **take it from a source that you trust.**
    ///
    /// # Errors
    ///
    /// If the bytes are not a compressed point of G2, or are the point at infinity.
    pub fn new(tau_g2: &[u8]) -> Result<Self, Error> {
        let tau: G2Affine = decode::point(Part::TauG2, tau_g2)?;
        require((!tau.is_identity()).into(), Part::TauG2, Cause::Infinity)?;
        Ok(Self::from_point(tau, MOST_ELEMENTS))
    }

    pub(super) fn from_point(tau: G2Affine, elements: usize) -> Self {
        Self {
            minus_one: (-G2Affine::generator()).into(),
            tau: tau.into(),
            elements,
        }
    }

    /// 4096, with Ethereum's setup.
    pub fn field_elements_per_blob(&self) -> usize {
        self.elements
    }

    /// Checks the proof that the committed polynomial has the value `y` at `z`.
    pub fn verify_kzg_proof(
        &self,
        commitment: &[u8],
        z: &[u8],
        y: &[u8],
        proof: &[u8],
    ) -> Result<(), Error> {
        let commitment = decode::point(Part::Commitment, commitment)?;
        let claim = (decode::scalar(Part::Z, z)?, decode::scalar(Part::Y, y)?);
        self.check_opening(commitment, claim, decode::point(Part::Proof, proof)?)
    }

    /// Checks that C − y·G + z·π = τ·π, for the commitment C, the proof π and the generator G of G1.
    pub(super) fn check_opening(
        &self,
        commitment: G1Affine,
        (z, y): (Scalar, Scalar),
        proof: G1Affine,
    ) -> Result<(), Error> {
        let sum = G1::msm_vartime(&[G1Affine::generator(), proof], &[-y, z]);
        let product = sum.expect("each point has a scalar") + commitment;
        self.check_times_tau(Part::Proof, product.into(), proof)
    }

    /// Checks that `product` is τ·`quotient`. If not, the proofs in `part` are false.
    pub(super) fn check_times_tau(
        &self,
        part: Part,
        product: G1Affine,
        quotient: G1Affine,
    ) -> Result<(), Error> {
        self.check_multiple(part, product, quotient, &self.tau)
    }

    /// Likewise for s·`quotient`, given s·H.
    pub(super) fn check_multiple(
        &self,
        part: Part,
        product: G1Affine,
        quotient: G1Affine,
        s: &G2Prepared<Bls12_381>,
    ) -> Result<(), Error> {
        let value = miller_loop_prepared(&[(&product, &self.minus_one), (&quotient, s)]);
        let holds = value.final_exponentiation_vartime().is_identity();
        require(holds.into(), part, Cause::InvalidProof)
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier")
            .field("tau_g2", self.tau.point())
            .field("field_elements_per_blob", &self.elements)
            .finish()
    }
}
