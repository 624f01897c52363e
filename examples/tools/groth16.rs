//! A Groth16 proof at 192 bits of security, with the `groth16` and `bellman` crates as they are.
//!
//! The prover shows that it knows an x with x³ + x + 5 = y, for a public y.

use bellman::{Circuit, ConstraintSystem, SynthesisError};
use groth16::{Proof, create_random_proof, generate_random_parameters};
use groth16::{prepare_verifying_key, verify_proof};
use sextic::{Scalar, prelude::*};

/// Any other curve will do, if its 2-adicity suits the circuit: this one allows 2^12 constraints.
type C = sextic::Bls24_509;

/// The witness, which the setup does not have.
struct Cubic<F>(Option<F>);

impl<F: PrimeField> Circuit<F> for Cubic<F> {
    fn synthesize<S: ConstraintSystem<F>>(self, cs: &mut S) -> Result<(), SynthesisError> {
        let witness = || self.0.ok_or(SynthesisError::AssignmentMissing);
        let five = F::from(5);
        let x = cs.alloc(|| "x", witness)?;
        let square = cs.alloc(|| "x²", || witness().map(|x| x.square()))?;
        let y = cs.alloc_input(|| "y", || witness().map(|x| x.cube() + x + five))?;
        cs.enforce(|| "x·x = x²", |a| a + x, |b| b + x, |c| c + square);
        cs.enforce(
            || "x²·x = y − x − 5",
            |a| a + square,
            |b| b + x,
            |c| c + y - x - (five, S::one()),
        );
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rng = &mut rand::rng();
    // Whoever runs the setup can forge proofs. Real parameters come from a ceremony.
    let parameters = generate_random_parameters::<C, _, _>(Cubic(None), rng)?;

    let mut bytes = Vec::new();
    create_random_proof(Cubic(Some(Scalar::from(3))), &parameters, rng)?.write(&mut bytes)?;

    let key = prepare_verifying_key(&parameters.vk);
    let proof = Proof::<C>::read(&bytes[..])?;
    verify_proof(&key, &proof, &[Scalar::from(35)])?;
    assert!(verify_proof(&key, &proof, &[Scalar::from(36)]).is_err());
    println!(
        "The proof on {} has {} bytes. It holds for y = 35, and not for 36.",
        C::NAME,
        bytes.len()
    );
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
