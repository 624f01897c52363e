//! Circuits of any size on BN254, for timing Groth16.

use ark_bn254::Fr;
use ark_ff::{AdditiveGroup, Field};
use ark_relations::gr1cs::{
    self, ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef, R1CS_PREDICATE_LABEL,
    Variable,
};
use ark_relations::lc;
use ark_std::rand::Rng;
use ark_std::{UniformRand, test_rng};

/// What the variables of a circuit hold.
#[derive(Clone, Copy, Debug)]
pub enum Witness {
    /// Each variable is a product of two sums of earlier ones, as in an algebraic hash.
    Full,
    /// Each variable is the XOR of two earlier bits, and every 33rd packs 32 of them, as in SHA-256.
    Bits,
}

/// A circuit whose constraints and inputs fill a domain of `size` points. It has about as many variables.
#[derive(Clone, Copy)]
pub struct Circuit {
    /// What its variables hold.
    pub witness: Witness,
    /// A power of two.
    pub size: usize,
    /// How many public inputs it has: at least one.
    pub inputs: usize,
}

impl ConstraintSynthesizer<Fr> for Circuit {
    fn generate_constraints(self, cs: ConstraintSystemRef<Fr>) -> gr1cs::Result<()> {
        let rng = &mut test_rng();
        let mut known = Vec::new();
        for value in (0..self.inputs).map(|_| Fr::rand(rng)) {
            known.push((cs.new_input_variable(|| Ok(value))?, value));
        }
        let new = |value: Fr| Ok((cs.new_witness_variable(|| Ok(value))?, value));
        let two = Fr::ONE.double();
        for i in 0..self.size - self.inputs - 1 {
            let [(x, u), (y, v)] = [
                known[known.len() - 1],
                known[known.len().saturating_sub(2 + (i % 29).pow(2) % 29)],
            ];
            let (z, w) = match self.witness {
                Witness::Full => {
                    let (z, w) = new((u + two) * (u + v))?;
                    cs.enforce_r1cs_constraint(
                        || lc![(Fr::ONE, x), (two, Variable::One)],
                        || lc![x, y],
                        || lc![z],
                    )?;
                    (z, w)
                }
                Witness::Bits if i < 32 => {
                    let (z, w) = new(rng.r#gen::<bool>().into())?;
                    cs.enforce_r1cs_constraint(|| lc![z], || lc![z], || lc![z])?;
                    (z, w)
                }
                Witness::Bits if i % 33 == 32 => {
                    let (mut terms, mut sum, mut weight) = (lc!(), Fr::ZERO, Fr::ONE);
                    for &(bit, value) in &known[known.len() - 32..] {
                        terms.push((weight, bit));
                        sum += weight * value;
                        weight.double_in_place();
                    }
                    let (word, _) = new(sum)?;
                    cs.enforce_r1cs_constraint(|| terms, || lc![Variable::One], || lc![word])?;
                    continue;
                }
                Witness::Bits => {
                    let (z, w) = new(if u == v { Fr::ZERO } else { Fr::ONE })?;
                    cs.enforce_r1cs_constraint(
                        || lc![(two, x)],
                        || lc![y],
                        || lc![(Fr::ONE, x), (Fr::ONE, y), (-Fr::ONE, z)],
                    )?;
                    (z, w)
                }
            };
            known.push((z, w));
        }
        Ok(())
    }
}

/// The matrices of a circuit, and its whole assignment.
pub fn matrices(circuit: Circuit) -> (Vec<gr1cs::Matrix<Fr>>, Vec<Fr>) {
    let cs = ConstraintSystem::new_ref();
    circuit.generate_constraints(cs.clone()).unwrap();
    let matrices = cs.to_matrices().unwrap().remove(R1CS_PREDICATE_LABEL);
    let parts = [cs.instance_assignment(), cs.witness_assignment()];
    (matrices.unwrap(), parts.map(Result::unwrap).concat())
}
