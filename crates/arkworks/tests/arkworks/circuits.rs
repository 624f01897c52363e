//! Circuits and reductions for the tests of Groth16.

use ark_ff::{Field, PrimeField};
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP, evaluate_constraint};
use ark_poly::EvaluationDomain;
use ark_relations::gr1cs::{
    self, ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef, Matrix,
    R1CS_PREDICATE_LABEL, Variable,
};
use ark_relations::lc;
use ark_std::rand::rngs::StdRng;
use ark_std::rand::{Rng, SeedableRng};

/// A circuit given by a function.
#[derive(Clone, Copy)]
pub struct Closure<T>(pub T);

impl<F: Field, T: FnOnce(ConstraintSystemRef<F>) -> gr1cs::Result<()>> ConstraintSynthesizer<F>
    for Closure<T>
{
    fn generate_constraints(self, system: ConstraintSystemRef<F>) -> gr1cs::Result<()> {
        self.0(system)
    }
}

/// A random circuit. Each constraint defines a new variable as the product of two linear combinations, which may be
/// empty, nested or repeat a variable. The values include 0, 1 and −1, and one variable is in no constraint.
#[derive(Clone, Copy)]
pub struct Random {
    pub seed: u64,
    pub inputs: usize,
    pub constraints: usize,
    /// The constraint that gets a wrong value.
    pub broken: Option<usize>,
}

impl Random {
    pub fn new(seed: u64, inputs: usize, constraints: usize) -> Self {
        Self {
            seed,
            inputs,
            constraints,
            broken: None,
        }
    }
}

impl<F: Field> ConstraintSynthesizer<F> for Random {
    fn generate_constraints(self, system: ConstraintSystemRef<F>) -> gr1cs::Result<()> {
        let rng = &mut StdRng::seed_from_u64(self.seed);
        let scalar = |rng: &mut StdRng| {
            [F::ZERO, F::ONE, F::ONE, -F::ONE, F::rand(rng), F::rand(rng)][rng.gen_range(0..6)]
        };
        let mut known = vec![(Variable::One, F::ONE)];
        for _ in 0..self.inputs {
            let value = scalar(rng);
            known.push((system.new_input_variable(|| Ok(value))?, value));
        }
        let unused = F::rand(rng);
        _ = system.new_witness_variable(|| Ok(unused))?;
        for constraint in 0..self.constraints {
            let [(a, left), (b, right)] = [(); 2].map(|()| {
                let (mut terms, mut sum) = (lc!(), F::ZERO);
                for _ in 0..rng.gen_range(0..5) {
                    let (coefficient, (variable, value)) =
                        (scalar(rng), known[rng.gen_range(0..known.len())]);
                    terms.push((coefficient, variable));
                    sum += coefficient * value;
                }
                (terms, sum)
            });
            let a = system.new_lc(|| a)?;
            let product = left * right + F::from(self.broken == Some(constraint));
            let c = system.new_witness_variable(|| Ok(product))?;
            system.enforce_r1cs_constraint(|| lc![a], || b, || lc![c])?;
            known.extend([(a, left), (c, product)]);
        }
        Ok(())
    }
}

/// The matrices of a circuit, and its whole assignment.
pub fn matrices<F: Field>(circuit: impl ConstraintSynthesizer<F>) -> (Vec<Matrix<F>>, Vec<F>) {
    let system = ConstraintSystem::new_ref();
    circuit.generate_constraints(system.clone()).unwrap();
    system.finalize();
    let matrices = system.to_matrices().unwrap().remove(R1CS_PREDICATE_LABEL);
    let parts = [system.instance_assignment(), system.witness_assignment()];
    (matrices.unwrap(), parts.map(Result::unwrap).concat())
}

/// The reduction of snarkjs, from its definition and with no FFT. With n the size of the domain, the key has the
/// Lagrange polynomials of the odd points in the domain of size 2n, and the prover has the values of ab − c there.
pub struct OddPoints;

impl R1CSToQAP for OddPoints {
    fn instance_map_with_evaluation<F: PrimeField, D: EvaluationDomain<F>>(
        system: ConstraintSystemRef<F>,
        t: &F,
    ) -> gr1cs::Result<(Vec<F>, Vec<F>, Vec<F>, F, usize, usize)> {
        LibsnarkReduction::instance_map_with_evaluation::<F, D>(system, t)
    }

    fn witness_map_from_matrices<F: PrimeField, D: EvaluationDomain<F>>(
        matrices: &[Matrix<F>],
        instance_len: usize,
        constraints: usize,
        assignment: &[F],
    ) -> gr1cs::Result<Vec<F>> {
        let domain = D::new(constraints + instance_len).unwrap();
        let side = |i: usize| {
            Vec::from_iter(
                matrices[i]
                    .iter()
                    .map(|row| evaluate_constraint(row, assignment)),
            )
        };
        let (a, b) = ([&side(0), &assignment[..instance_len]].concat(), side(1));
        let c = Vec::from_iter(a.iter().zip(&b).map(|(a, b)| *a * b));
        let value = |x: F| {
            let basis = domain.evaluate_all_lagrange_coefficients(x);
            let at = |values: &[F]| values.iter().zip(&basis).map(|(v, l)| *v * l).sum::<F>();
            at(&a) * at(&b) - at(&c)
        };
        let double = D::new(2 * domain.size()).unwrap();
        Ok(double.elements().skip(1).step_by(2).map(value).collect())
    }

    fn h_query_scalars<F: PrimeField, D: EvaluationDomain<F>>(
        max_power: usize,
        t: F,
        _: F,
        over_delta: F,
    ) -> gr1cs::Result<Vec<F>> {
        let double = D::new(2 * (max_power + 1)).unwrap();
        let odd = double
            .evaluate_all_lagrange_coefficients(t)
            .into_iter()
            .skip(1)
            .step_by(2);
        Ok(odd.map(|value| value * over_delta).collect())
    }
}
