//! The verifier.

use std::fmt;

use ark_groth16::{Proof, VerifyingKey};
use ark_serialize::Compress;
use sextic::{G1Affine, G2Affine, G2Prepared, Gt, Scalar};

use super::key::VerifyingParts;
use super::{Count, Error};
use crate::convert::import_scalar;
use crate::{Convert, Supported, threads};

/// A checked verifying key, prepared for many proofs.
///
/// The public inputs take one MSM, where arkworks multiplies them one by one.
#[derive(Clone)]
pub struct Verifier<E: Supported> {
    pub(super) alpha: G1Affine<E::Curve>,
    pub(super) beta: G2Affine<E::Curve>,
    pub(super) delta: G2Affine<E::Curve>,
    /// e(α, β).
    target: Gt<E::Curve>,
    minus_gamma: G2Prepared<E::Curve>,
    minus_delta: G2Prepared<E::Curve>,
    /// The point of the constant 1, and then one for each public input.
    instance_points: Vec<G1Affine<E::Curve>>,
}

impl<E: Supported> Verifier<E> {
    /// Checks and prepares a key.
    ///
    /// # Errors
    ///
    /// If a point is outside its group, if α, β, γ or δ is the identity, or if `gamma_abc_g1` is empty.
    pub fn new(key: &VerifyingKey<E>) -> Result<Self, Error> {
        Self::load(&VerifyingParts::new(key))
    }

    /// [`new`](Self::new), from the bytes that arkworks writes for a `VerifyingKey`.
    ///
    /// # Errors
    ///
    /// As for `new`, and if the bytes are malformed, too few or too many.
    pub fn from_bytes(bytes: &[u8], compress: Compress) -> Result<Self, Error> {
        Self::load(&VerifyingParts::from_bytes(bytes, compress)?)
    }

    pub(super) fn load(key: &VerifyingParts<E>) -> Result<Self, Error> {
        let instance = &key.gamma_abc_g1;
        Count::Points(instance.name).require(instance.len.max(1), instance.len)?;
        let (alpha, beta) = (key.alpha_g1.point()?, key.beta_g2.point()?);
        let (gamma, delta) = (key.gamma_g2.point()?, key.delta_g2.point()?);
        Ok(Self {
            alpha,
            beta,
            delta,
            instance_points: instance.list()?,
            target: sextic::pairing(&alpha, &beta),
            minus_gamma: (-gamma).into(),
            minus_delta: (-delta).into(),
        })
    }

    /// How many public inputs a proof has, without the constant 1.
    pub fn input_count(&self) -> usize {
        self.instance_points.len() - 1
    }

    /// Checks a proof for these public inputs, which leave out the constant 1. All of that is public, and the
    /// time depends on it.
    ///
    /// Unlike arkworks' verifier, this one tests the proof's points for their groups, and refuses too few or
    /// too many inputs.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidProof`] if the proof is well formed and does not hold. Otherwise the error names the
    /// bad point, or the number of inputs.
    pub fn verify(&self, proof: &Proof<E>, inputs: &[E::ScalarField]) -> Result<(), Error> {
        Count::Inputs.require(self.input_count(), inputs.len())?;
        let bad = |part| {
            move |cause| Error::Point {
                part,
                index: 0,
                cause,
            }
        };
        let a = proof.a.to_sextic().map_err(bad("a"))?;
        let b = proof.b.to_sextic().map_err(bad("b"))?;
        let c = proof.c.to_sextic().map_err(bad("c"))?;
        let inputs = Vec::from_iter(inputs.iter().map(import_scalar));
        self.holds(&a, &b, &c, &inputs)
            .then_some(())
            .ok_or(Error::InvalidProof)
    }

    /// Whether e(A, B) = e(α, β)·e(I, γ)·e(C, δ), where I is the sum of the instance's points with the inputs as
    /// coefficients.
    pub(super) fn holds(
        &self,
        a: &G1Affine<E::Curve>,
        b: &G2Affine<E::Curve>,
        c: &G1Affine<E::Curve>,
        inputs: &[Scalar<E::Curve>],
    ) -> bool {
        let (constant, points) = (self.instance_points[0], &self.instance_points[1..]);
        let Ok(sum) = threads::msm(points, inputs) else {
            return false;
        };
        let instance = G1Affine::from(sum + constant);
        let fixed = [(&instance, &self.minus_gamma), (c, &self.minus_delta)];
        let product = sextic::miller_loop_prepared(&fixed) * sextic::miller_loop(&[(*a, *b)]);
        product.final_exponentiation_vartime() == self.target
    }
}

impl<E: Supported> fmt::Debug for Verifier<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut verifier = f.debug_struct("Verifier");
        verifier
            .field("inputs", &self.input_count())
            .finish_non_exhaustive()
    }
}
