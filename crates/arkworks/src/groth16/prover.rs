//! The prover.

use std::fmt;

use ark_ff::{Field, PrimeField, UniformRand};
use ark_groth16::r1cs_to_qap::R1CSToQAP;
use ark_groth16::{Proof, ProvingKey};
use ark_poly::GeneralEvaluationDomain;
use ark_relations::gr1cs::{
    self, ConstraintSynthesizer, ConstraintSystemRef, Matrix, SynthesisError, SynthesisMode,
};
use ark_serialize::Compress;
use ark_std::rand::Rng;
use sextic::curves::{Affine, Model, Projective};
use sextic::{Curve, G1, G1Affine, G2Affine, Scalar};

use super::constraints::{Values, domain_size, row_count, synthesize};
use super::key::ProvingParts;
use super::{Count, Error, Verifier, quotient};
use crate::convert::import_scalar;
use crate::threads::{self, Job};
use crate::{Convert, Supported};

/// A checked proving key, converted once for many proofs. It takes as much memory as arkworks' key, which is
/// not needed afterwards.
///
/// It proves with arkworks' default reduction from R1CS to QAP, or with that of snarkjs and ark-circom. The
/// length of `h_query` tells which the key was made for: 2^k − 1 for the first, and 2^k for the second. Any other
/// needs [`with_reduction`](Self::with_reduction).
///
/// Every proof is verified before it is returned. With the feature `parallel`, loading and proving run on the
/// threads of the current rayon pool.
#[derive(Clone)]
pub struct Prover<E: Supported> {
    verifier: Verifier<E>,
    beta_g1: G1Affine<E::Curve>,
    delta_g1: G1Affine<E::Curve>,
    a_query: Vec<G1Affine<E::Curve>>,
    b_g1_query: Vec<G1Affine<E::Curve>>,
    b_g2_query: Vec<G2Affine<E::Curve>>,
    h_query: Vec<G1Affine<E::Curve>>,
    l_query: Vec<G1Affine<E::Curve>>,
    /// The reduction that the caller chose in place of the built-in ones.
    reduction: Option<Reduction<E::ScalarField>>,
}

/// The two functions of an [`R1CSToQAP`] that compute the scalars of `h_query`.
#[derive(Clone, Copy)]
#[allow(clippy::type_complexity, reason = "the signatures are arkworks'")]
struct Reduction<F: PrimeField> {
    of_system: fn(ConstraintSystemRef<F>) -> gr1cs::Result<Vec<F>>,
    of_matrices: fn(&[Matrix<F>], usize, usize, &[F]) -> gr1cs::Result<Vec<F>>,
}

/// The computation of the scalars of `h_query`.
type HScalars<'a, E> = Job<'a, Vec<Scalar<<E as Supported>::Curve>>>;

impl<E: Supported> Prover<E> {
    /// Checks and converts a key. Each list takes one subgroup test.
    ///
    /// # Errors
    ///
    /// If the key's lists disagree in length, if a point is outside its group, or if α, β, γ or δ is the
    /// identity.
    pub fn new(key: &ProvingKey<E>) -> Result<Self, Error> {
        Self::load(&ProvingParts::new(key))
    }

    /// [`new`](Self::new), from the bytes that arkworks writes for a `ProvingKey`.
    ///
    /// # Errors
    ///
    /// As for `new`, and if the bytes are malformed, too few or too many.
    pub fn from_bytes(bytes: &[u8], compress: Compress) -> Result<Self, Error> {
        Self::load(&ProvingParts::from_bytes(bytes, compress)?)
    }

    fn load(key: &ProvingParts<E>) -> Result<Self, Error> {
        let verifier = Verifier::load(&key.vk)?;
        let variables = key.vk.gamma_abc_g1.len + key.l_query.len;
        Count::Points(key.a_query.name).require(variables, key.a_query.len)?;
        Count::Points(key.b_g1_query.name).require(variables, key.b_g1_query.len)?;
        Count::Points(key.b_g2_query.name).require(variables, key.b_g2_query.len)?;
        Ok(Self {
            verifier,
            beta_g1: key.beta_g1.point()?,
            delta_g1: key.delta_g1.point()?,
            a_query: key.a_query.list()?,
            b_g1_query: key.b_g1_query.list()?,
            b_g2_query: key.b_g2_query.list()?,
            h_query: key.h_query.list()?,
            l_query: key.l_query.list()?,
            reduction: None,
        })
    }

    /// Proves with the reduction `Q`, as `Groth16<E, Q>` does. `Q` runs on arkworks' FFT and gets the matrices
    /// as they were given, and the MSMs remain sextic's.
    #[must_use]
    pub fn with_reduction<Q: R1CSToQAP>(mut self) -> Self {
        self.reduction = Some(Reduction {
            of_system: Q::witness_map::<_, GeneralEvaluationDomain<_>>,
            of_matrices: Q::witness_map_from_matrices::<_, GeneralEvaluationDomain<_>>,
        });
        self
    }

    /// The verifier for this key.
    pub fn verifier(&self) -> &Verifier<E> {
        &self.verifier
    }

    /// A proof that the circuit is satisfied. It equals that of arkworks'
    /// `create_random_proof_with_reduction`, and takes the same numbers from `rng`, which must be
    /// cryptographically secure.
    ///
    /// As in arkworks, the time and the memory accesses depend on the witness, which is not wiped.
    ///
    /// # Errors
    ///
    /// If synthesis fails, if a constraint is not satisfied, or if the key belongs to another circuit.
    pub fn prove_vartime(
        &self,
        circuit: impl ConstraintSynthesizer<E::ScalarField>,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Proof<E>, Error> {
        let blinding = [(); 2].map(|()| E::ScalarField::rand(rng));
        let mode = SynthesisMode::Prove {
            construct_matrices: true,
            generate_lc_assignments: false,
        };
        self.prove_system(synthesize(circuit, mode)?, blinding)
    }

    fn prove_system(
        &self,
        system: ConstraintSystemRef<E::ScalarField>,
        blinding: [E::ScalarField; 2],
    ) -> Result<Proof<E>, Error> {
        let (rows, inner) = (system.num_constraints(), system.borrow());
        let contents = inner.ok_or(SynthesisError::MissingCS)?;
        let (instance, witness) = (
            contents.instance_assignment()?,
            contents.witness_assignment()?,
        );
        Count::Inputs.require(
            self.verifier.input_count(),
            instance.len().saturating_sub(1),
        )?;
        let size = self.fit(rows, instance.len() + witness.len())?;
        let values = Values::of_system(&contents, size)?;
        let assignment = [instance, witness]
            .map(|part| threads::map(part, import_scalar))
            .concat();
        drop(contents);
        let h = match self.reduction {
            Some(reduction) => {
                drop(values);
                system.finalize();
                self.import_h((reduction.of_system)(system)?)?
            }
            None => {
                drop(system);
                self.reduce(values, rows, &assignment)?
            }
        };
        self.prove(&assignment, h, blinding)
    }

    /// [`prove_vartime`](Self::prove_vartime) without synthesis, as arkworks'
    /// `create_proof_with_reduction_and_matrices` with r and then s drawn from `rng`.
    ///
    /// `matrices` are A, B and C, each with a row for each constraint. C may be missing or have no rows, as in a
    /// .zkey file. `assignment` is the constant 1, the public inputs, and then the witness.
    ///
    /// # Errors
    ///
    /// If the matrices, the assignment and the key do not fit each other, or a constraint is not satisfied.
    pub fn prove_with_matrices_vartime(
        &self,
        matrices: &[Matrix<E::ScalarField>],
        assignment: &[E::ScalarField],
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Proof<E>, Error> {
        self.prove_matrices(
            matrices,
            assignment,
            [(); 2].map(|()| E::ScalarField::rand(rng)),
        )
    }

    fn prove_matrices(
        &self,
        matrices: &[Matrix<E::ScalarField>],
        assignment: &[E::ScalarField],
        blinding: [E::ScalarField; 2],
    ) -> Result<Proof<E>, Error> {
        let rows = row_count(matrices)?;
        let size = self.fit(rows, assignment.len())?;
        if assignment[0] != E::ScalarField::ONE {
            return Err(Error::MissingOne);
        }
        let values = Values::of_matrices(matrices, assignment, size)?;
        let converted = threads::map(assignment, import_scalar);
        let h = match self.reduction {
            Some(reduction) => {
                drop(values);
                self.import_h((reduction.of_matrices)(
                    matrices,
                    self.instance_len(),
                    rows,
                    assignment,
                )?)?
            }
            None => self.reduce(values, rows, &converted)?,
        };
        self.prove(&converted, h, blinding)
    }

    /// The number of variables in the instance: the constant 1 and the public inputs.
    fn instance_len(&self) -> usize {
        self.verifier.input_count() + 1
    }

    /// The size of the domain for this many constraints, if the key has this many variables.
    fn fit(&self, rows: usize, variables: usize) -> Result<usize, Error> {
        Count::Variables.require(self.a_query.len(), variables)?;
        domain_size::<E::ScalarField>(rows, self.instance_len())
    }

    /// The scalars of `h_query`, by the built-in reduction that the key was made for.
    fn reduce(
        &self,
        values: Values<E::Curve>,
        rows: usize,
        assignment: &[Scalar<E::Curve>],
    ) -> Result<HScalars<'_, E>, Error> {
        // Both reductions add the constraint x·0 = 0 for each variable x of the instance. That makes the
        // polynomials of those variables linearly independent.
        let (mut sides, instance) = (values.sides, &assignment[..self.instance_len()]);
        sides[0][rows..][..instance.len()].copy_from_slice(instance);
        let size = sides[0].len();
        if self.h_query.len() == size {
            // This reduction needs a domain of twice the size to exist.
            domain_size::<E::ScalarField>(size, size)?;
            return Ok(Box::new(|| quotient::circom(sides)));
        }
        Count::Points("h_query").require(size - 1, self.h_query.len())?;
        Ok(Box::new(|| quotient::libsnark(sides)))
    }

    /// The scalars of `h_query`, from the list that a reduction returned. That may end in zeros.
    fn import_h(&self, h: Vec<E::ScalarField>) -> Result<HScalars<'_, E>, Error> {
        let (mut h, len) = (threads::map(&h, import_scalar), self.h_query.len());
        let needed = h
            .iter()
            .rposition(|&scalar| scalar != Scalar::ZERO)
            .map_or(0, |last| last + 1);
        Count::Points("h_query").require(needed.max(len), len)?;
        h.resize(len, Scalar::ZERO);
        Ok(Box::new(|| h))
    }

    /// With z the assignment, w its witness, and r and s the blinding scalars, the proof is
    ///
    /// ```text
    /// A = α + ⟨z, a_query⟩ + r·δ
    /// B = β + ⟨z, b_g2_query⟩ + s·δ
    /// C = ⟨w, l_query⟩ + ⟨h, h_query⟩ + s·A + r·(β + ⟨z, b_g1_query⟩)
    /// ```
    fn prove(
        &self,
        assignment: &[Scalar<E::Curve>],
        h: HScalars<E>,
        blinding: [E::ScalarField; 2],
    ) -> Result<Proof<E>, Error> {
        let ([r, s], key) = (
            blinding.each_ref().map(import_scalar::<E::Curve>),
            &self.verifier,
        );
        let (instance, witness) = assignment.split_at(self.instance_len());
        let (mut a, mut b) = (G1Affine::identity(), G2Affine::identity());
        let [mut h_term, mut other_terms] = [G1::identity(); 2];
        let jobs: [Job<()>; 2] = [
            Box::new(|| h_term = msm(&self.h_query, &h())),
            Box::new(|| {
                b = (msm(&self.b_g2_query, assignment) + key.beta + key.delta * s).into();
                a = (msm(&self.a_query, assignment) + key.alpha + self.delta_g1 * r).into();
                let b_g1 = msm(&self.b_g1_query, assignment) + self.beta_g1;
                other_terms = msm(&self.l_query, witness) + a * s + b_g1 * r;
            }),
        ];
        // Each MSM has its own copy of its points, so they take turns, and each gets all the threads. But an MSM of
        // bits is too quick to keep threads busy, so those run beside the work on h.
        if is_mostly_bits(assignment) {
            threads::all(jobs);
        } else {
            jobs.into_iter().for_each(|job| job());
        }

        let c = (h_term + other_terms).into();
        if !key.holds(&a, &b, &c, &instance[1..]) {
            return Err(Error::WrongKey);
        }
        Ok(Proof {
            a: Convert::from_sextic(&a),
            b: Convert::from_sextic(&b),
            c: Convert::from_sextic(&c),
        })
    }
}

/// Whether seven in eight of the scalars, or more, are 0 or 1.
fn is_mostly_bits<C: Curve>(scalars: &[Scalar<C>]) -> bool {
    let mut others =
        (scalars.iter()).filter(|scalar| ![Scalar::ZERO, Scalar::ONE].contains(scalar));
    others.nth(scalars.len() / 8).is_none()
}

fn msm<M: Model>(points: &[Affine<M>], scalars: &[Scalar<M::Curve>]) -> Projective<M> {
    threads::msm(points, scalars).expect("the key fits the assignment")
}

impl<E: Supported> fmt::Debug for Prover<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut prover = f.debug_struct("Prover");
        prover.field("inputs", &self.verifier.input_count());
        prover
            .field("variables", &self.a_query.len())
            .finish_non_exhaustive()
    }
}
