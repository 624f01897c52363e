//! Groth16 on sextic's arithmetic, for the keys, circuits and proofs of `ark-groth16`.
//!
//! With the same random numbers, [`generate_key`] and [`Prover`] return exactly what arkworks returns. The
//! curve may be named by arkworks' type, such as `ark_bn254::Bn254`, or by this crate's.
//!
//! ```
//! use ark_bn254::{Bn254, Fr};
//! use ark_relations::gr1cs::{self, ConstraintSynthesizer, ConstraintSystemRef};
//! use ark_relations::lc;
//! use sextic_arkworks::groth16::{Error, Prover, Verifier, generate_key};
//!
//! /// The prover knows a square root of the public input.
//! struct Root(Fr);
//!
//! impl ConstraintSynthesizer<Fr> for Root {
//!     fn generate_constraints(self, cs: ConstraintSystemRef<Fr>) -> gr1cs::Result<()> {
//!         let root = cs.new_witness_variable(|| Ok(self.0))?;
//!         let square = cs.new_input_variable(|| Ok(self.0 * self.0))?;
//!         cs.enforce_r1cs_constraint(|| lc![root], || lc![root], || lc![square])
//!     }
//! }
//!
//! let rng = &mut ark_std::test_rng(); // A real program needs a secure generator.
//! let key = generate_key::<Bn254>(Root(Fr::from(0)), rng)?;
//! let proof = Prover::new(&key)?.prove_vartime(Root(Fr::from(7)), rng)?;
//!
//! let verifier = Verifier::new(&key.vk)?;
//! verifier.verify(&proof, &[Fr::from(49)])?;
//! assert_eq!(verifier.verify(&proof, &[Fr::from(50)]), Err(Error::InvalidProof));
//! # Ok::<(), Error>(())
//! ```

mod constraints;
mod error;
mod key;
mod prover;
mod quotient;
mod setup;
mod verifier;

pub use error::{Count, Error};
pub use prover::Prover;
pub use setup::generate_key;
pub use verifier::Verifier;
