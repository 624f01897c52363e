//! Key generation leaves no secret in freed memory. The allocator makes this a target of its own.

#[path = "../../../tests/inspector/mod.rs"]
mod inspector;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use ark_bn254::{Bn254, Fr, G1Projective, G2Projective};
use ark_ff::{Field, PrimeField, UniformRand};
use ark_groth16::Groth16;
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use ark_relations::gr1cs::{self, ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef};
use ark_relations::lc;
use ark_std::rand::SeedableRng;
use ark_std::rand::rngs::StdRng;
use inspector::Inspector;

/// The lowest word of each secret, as an integer and in Montgomery form, in ascending order.
static SECRETS: OnceLock<Vec<u64>> = OnceLock::new();
/// How many of those words have been freed.
static FOUND: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Inspector = Inspector(|words| {
    if let Some(secrets) = SECRETS.get() {
        let found = words.filter(|word| secrets.binary_search(word).is_ok());
        FOUND.fetch_add(found.count(), SeqCst);
    }
});

/// Repeated squaring, in a domain of 1024 points.
struct Squares;

impl ConstraintSynthesizer<Fr> for Squares {
    fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> gr1cs::Result<()> {
        let mut x = system.new_input_variable(|| Ok(Fr::ONE))?;
        for _ in 0..1000 {
            let y = system.new_witness_variable(|| Ok(Fr::ONE))?;
            system.enforce_r1cs_constraint(|| lc![x], || lc![x], || lc![y])?;
            x = y;
        }
        Ok(())
    }
}

/// The secrets that `rng` gives, and the lists that follow from them, by arkworks' arithmetic.
fn secrets(rng: &mut StdRng) -> Vec<Fr> {
    let [alpha, beta, gamma, delta] = [(); 4].map(|()| Fr::rand(rng));
    _ = (G1Projective::rand(rng), G2Projective::rand(rng));
    let (tau, system) = (Fr::rand(rng), ConstraintSystem::new_ref());
    Squares.generate_constraints(system.clone()).unwrap();
    let columns = LibsnarkReduction::instance_map_with_evaluation::<_, Radix2EvaluationDomain<_>>;
    let (a, b, c, vanishing, ..) = columns(system, &tau).unwrap();
    let mixed = (0..a.len())
        .map(|i| (beta * a[i] + alpha * b[i] + c[i]) / if i < 2 { gamma } else { delta });
    let powers = (1..1024).map(|i| tau.pow([i]));

    let mut secrets = vec![alpha, beta, gamma, delta];
    secrets.extend(mixed.chain(powers.flat_map(|power| [power, power * vanishing / delta])));
    secrets.extend(
        Radix2EvaluationDomain::new(1024)
            .unwrap()
            .evaluate_all_lagrange_coefficients(tau),
    );
    [secrets, a, b, c].concat()
}

#[test]
fn key_generation_wipes_what_arkworks_leaves() {
    let rng = || StdRng::seed_from_u64(16);
    let forms = |x: Fr| [x, x * Fr::from(2).pow([256])].map(|form| form.into_bigint().0[0]);
    // Padding carries old words of a stack to the heap. So this test's own copies of the secrets are made on a
    // stack that neither this thread nor the pool will use.
    rayon::broadcast(|_| ());
    let listing = std::thread::spawn(move || {
        let mut words = Vec::from_iter(
            secrets(&mut rng())
                .into_iter()
                .flat_map(forms)
                .filter(|&word| word != 0),
        );
        words.sort_unstable();
        SECRETS.set(words).unwrap();
    });
    listing.join().unwrap();

    let ours = sextic_arkworks::groth16::generate_key::<Bn254>(Squares, &mut rng()).unwrap();
    assert_eq!(FOUND.load(SeqCst), 0);
    let theirs = Groth16::<Bn254>::generate_random_parameters_with_reduction(Squares, &mut rng());
    assert!(theirs == Ok(ours));
    assert!(FOUND.load(SeqCst) > 4000);
}
