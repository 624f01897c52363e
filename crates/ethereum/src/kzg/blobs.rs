//! EIP-4844: commitments to blobs, and proofs of one value.
//!
//! The commitment to f is C = f(τ)·G. The proof of f(z) = y is π = q(τ)·G, where f − y = q·(X − z). So it
//! holds if C − y·G + z·π = τ·π.

use alloc::vec::Vec;

use super::polynomial::powers;
use super::{Settings, transcript};
use crate::decode::{self, Elements};
use crate::{Cause, Error, G1Affine, Part, Scalar, threads};

impl Settings {
    /// The commitment to a blob.
    pub fn blob_to_kzg_commitment(&self, blob: &[u8]) -> Result<[u8; 48], Error> {
        let values = self.blob(blob)?.values();
        Ok(self.lagrange().sum(&values).to_compressed().0)
    }

    /// The proof of the value y of a blob's polynomial at `z`, and y. Any field element may be `z`.
    pub fn compute_kzg_proof(&self, blob: &[u8], z: &[u8]) -> Result<([u8; 48], [u8; 32]), Error> {
        let (blob, z) = (self.blob(blob)?, decode::scalar(Part::Z, z)?);
        let (proof, y) = self.open(&blob.values(), z);
        Ok((proof.to_compressed().0, y.to_be_bytes().0))
    }

    /// The proof that a commitment is that of a blob.
    ///
    /// # Errors
    ///
    /// For another blob's commitment the specification returns a false proof, and this gives
    /// [`Cause::WrongCommitment`].
    pub fn compute_blob_kzg_proof(
        &self,
        blob: &[u8],
        commitment: &[u8],
    ) -> Result<[u8; 48], Error> {
        let blob = self.blob(blob)?;
        let point = decode::point(Part::Commitment, commitment)?;
        let z = self.challenge(blob, commitment);
        let (proof, y) = self.open(&blob.values(), z);
        // To verify the proof costs far less than to commit again.
        self.check_opening(point, (z, y), proof)
            .map_err(|_| Error::new(Part::Commitment, Cause::WrongCommitment))?;
        Ok(proof.to_compressed().0)
    }

    /// Checks the proof that the commitment is that of the blob.
    pub fn verify_blob_kzg_proof(
        &self,
        blob: &[u8],
        commitment: &[u8],
        proof: &[u8],
    ) -> Result<(), Error> {
        let blob = self.blob(blob)?;
        let point = decode::point(Part::Commitment, commitment)?;
        let proof = decode::point(Part::Proof, proof)?;
        self.check_opening(point, self.claim(blob, commitment), proof)
    }

    /// Checks that [`verify_blob_kzg_proof`](Self::verify_blob_kzg_proof) succeeds at every index of
    /// three lists of one length, which may be zero.
    pub fn verify_blob_kzg_proof_batch(
        &self,
        blobs: &[impl AsRef<[u8]>],
        commitments: &[impl AsRef<[u8]>],
        proofs: &[impl AsRef<[u8]>],
    ) -> Result<(), Error> {
        decode::count(Part::Commitments, commitments.len(), blobs.len())?;
        decode::count(Part::Proofs, proofs.len(), blobs.len())?;
        self.verify_blobs(
            &decode::entries(Part::Blobs, blobs, 32 * self.field_elements_per_blob())?,
            &decode::entries(Part::Commitments, commitments, 48)?,
            &decode::entries(Part::Proofs, proofs, 48)?,
        )
    }

    /// The sum of the equations, with the powers of a challenge for weights.
    fn verify_blobs(
        &self,
        blobs: &[&[u8]],
        commitments: &[&[u8]],
        proofs: &[&[u8]],
    ) -> Result<(), Error> {
        let (n, count) = (self.field_elements_per_blob(), blobs.len());
        let blobs = Elements::list(Part::Blobs, blobs, n)?;
        let mut points: Vec<G1Affine> = decode::points(Part::Commitments, commitments)?;
        points.extend(decode::points(Part::Proofs, proofs)?);

        let claims = threads::map(count, |i| self.claim(blobs[i], commitments[i]));
        let weights = powers(transcript::openings(n, commitments, &claims, proofs), count);
        let quotient = threads::msm(&points[count..], &weights);

        let (weighted, mut scalars) = (claims.iter().zip(&weights), weights.clone());
        scalars.extend(weighted.clone().map(|((z, _), weight)| z * weight));
        scalars.push(weighted.map(|((_, y), weight)| -y * weight).sum());
        points.push(G1Affine::generator());
        let product = threads::msm(&points, &scalars);
        self.check_times_tau(Part::Proofs, product.into(), quotient.into())
    }

    /// Checks a blob.
    pub(super) fn blob<'a>(&self, blob: &'a [u8]) -> Result<Elements<'a>, Error> {
        Elements::new(Part::Blob, blob, self.field_elements_per_blob())
    }

    /// π and y.
    fn open(&self, values: &[Scalar], z: Scalar) -> (G1Affine, Scalar) {
        let y = self.domains.evaluate(values.to_vec(), z);
        let quotient = self.domains.quotient(values, z, y);
        (self.lagrange().sum(&quotient).into(), y)
    }

    /// The z of a blob's proof.
    fn challenge(&self, blob: Elements, commitment: &[u8]) -> Scalar {
        transcript::blob(self.field_elements_per_blob(), blob, commitment)
    }

    /// The z and the y of a blob's proof.
    fn claim(&self, blob: Elements, commitment: &[u8]) -> (Scalar, Scalar) {
        let z = self.challenge(blob, commitment);
        (z, self.domains.evaluate(blob.values(), z))
    }
}
