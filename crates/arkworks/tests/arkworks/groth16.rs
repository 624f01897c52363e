//! The prover, the verifier and key generation, against ark-groth16.

use ark_bn254::{Bn254, Fr, G1Affine, G2Affine};
use ark_ff::{AdditiveGroup, Field};
use ark_groth16::r1cs_to_qap::LibsnarkReduction;
use ark_groth16::{Groth16, Proof, ProvingKey};
use ark_relations::gr1cs::instance_outliner::{InstanceOutliner, outline_r1cs};
use ark_relations::gr1cs::predicate::PredicateConstraintSystem;
use ark_relations::gr1cs::{
    ConstraintSynthesizer, ConstraintSystemRef, Matrix, R1CS_PREDICATE_LABEL, SynthesisError,
    Variable,
};
use ark_relations::lc;
use ark_serialize::{CanonicalDeserialize, Compress};
use ark_std::rand::rngs::StdRng;
use ark_std::rand::{Rng, SeedableRng};
use sextic::DecodeError::{InvalidFlags, NotInSubgroup, NotOnCurve};
use sextic_arkworks::Supported;
use sextic_arkworks::groth16::{Count, Error, Prover, Verifier, generate_key};

use crate::circuits::{Closure, OddPoints, Random, matrices};
use crate::{bytes, check, off_the_curve, outsider};

fn rng() -> StdRng {
    StdRng::seed_from_u64(16)
}

fn mismatch(what: Count, expected: usize, found: usize) -> Error {
    Error::Mismatch {
        what,
        expected,
        found,
    }
}

/// A circuit with 2 inputs and 10 constraints, and its key: 14 variables, and a domain of 16.
fn sample() -> (Random, ProvingKey<Bn254>) {
    let circuit = Random::new(1, 2, 10);
    (circuit, generate_key(circuit, &mut rng()).unwrap())
}

/// Both libraries make the same key and the same proof, and take as many random numbers.
fn agree<E: Supported>(circuit: impl ConstraintSynthesizer<E::ScalarField> + Copy, rng: &StdRng) {
    let [ours, theirs] = &mut [rng.clone(), rng.clone()];
    let key = Groth16::<E>::generate_random_parameters_with_reduction(circuit, theirs).unwrap();
    assert!(generate_key::<E>(circuit, ours).as_ref() == Ok(&key));

    let before = ours.clone();
    let proof = Groth16::<E>::create_random_proof_with_reduction(circuit, &key, theirs).unwrap();
    let prover = Prover::new(&key).unwrap();
    assert_eq!(prover.prove_vartime(circuit, ours).as_ref(), Ok(&proof));
    assert_eq!(ours.r#gen::<u64>(), theirs.r#gen::<u64>());

    let (matrices, assignment) = matrices(circuit);
    let inputs = &assignment[1..key.vk.gamma_abc_g1.len()];
    for compress in [Compress::Yes, Compress::No] {
        let prover = Prover::<E>::from_bytes(&bytes(&key, compress), compress).unwrap();
        let again = prover.prove_with_matrices_vartime(&matrices, &assignment, &mut before.clone());
        assert_eq!(again.as_ref(), Ok(&proof));
        let verifier = Verifier::from_bytes(&bytes(&key.vk, compress), compress).unwrap();
        assert_eq!(verifier.verify(&proof, inputs), Ok(()));
    }
}

pub fn keys_and_proofs_equal_arkworks<E: Supported>() {
    check(2, &|rng| {
        let circuit = Random::new(rng.r#gen(), rng.gen_range(0..4), rng.gen_range(20..60));
        agree::<E>(circuit, rng);
    });
}

/// Domains from one point up, full or nearly empty; many inputs; and more than one task of constraints.
#[test]
fn circuits_of_every_shape_equal_arkworks() {
    for (inputs, constraints) in [
        (0, 0),
        (1, 0),
        (0, 1),
        (1, 1),
        (2, 5),
        (2, 6),
        (40, 3),
        (1, 600),
    ] {
        agree::<Bn254>(Random::new(2, inputs, constraints), &rng());
    }
    agree::<Bn254>(Closure(|_| Ok(())), &rng());
}

#[test]
fn an_outlined_instance_equals_arkworks() {
    let circuit = Closure(|system: ConstraintSystemRef<Fr>| {
        system.set_instance_outliner(InstanceOutliner {
            pred_label: R1CS_PREDICATE_LABEL.into(),
            func: std::rc::Rc::new(outline_r1cs),
        });
        Random::new(3, 2, 8).generate_constraints(system)
    });
    agree::<Bn254>(circuit, &rng());
}

#[test]
fn the_curve_may_be_named_by_its_engine() {
    let (circuit, key) = sample();
    let saved = bytes(&key, Compress::Yes);
    let loaded = ProvingKey::<sextic_arkworks::Bn254>::deserialize_compressed(&*saved).unwrap();
    let proof = Prover::new(&loaded)
        .unwrap()
        .prove_vartime(circuit, &mut rng());
    let expected = Groth16::<Bn254>::create_random_proof_with_reduction(circuit, &key, &mut rng());
    assert_eq!(
        bytes(&proof.unwrap(), Compress::Yes),
        bytes(&expected.unwrap(), Compress::Yes)
    );
}

#[test]
fn other_reductions_equal_arkworks() {
    type Theirs = Groth16<Bn254, OddPoints>;
    for circuit in [Random::new(4, 0, 1), Random::new(4, 2, 11)] {
        let key = Theirs::generate_random_parameters_with_reduction(circuit, &mut rng()).unwrap();
        let proof =
            Ok(Theirs::create_random_proof_with_reduction(circuit, &key, &mut rng()).unwrap());
        let (mut matrices, assignment) = matrices(circuit);
        matrices[2].clear();
        let built_in = Prover::new(&key).unwrap();
        for prover in [&built_in, &built_in.clone().with_reduction::<OddPoints>()] {
            assert_eq!(prover.prove_vartime(circuit, &mut rng()), proof);
            for matrices in [&matrices, &matrices[..2]] {
                assert_eq!(
                    prover.prove_with_matrices_vartime(matrices, &assignment, &mut rng()),
                    proof
                );
            }
        }
    }

    let (circuit, key) = sample();
    let prover = Prover::new(&key).unwrap();
    let proof = prover.prove_vartime(circuit, &mut rng()).unwrap();
    let same = prover.clone().with_reduction::<LibsnarkReduction>();
    assert_eq!(same.prove_vartime(circuit, &mut rng()), Ok(proof));
    let other = prover
        .with_reduction::<OddPoints>()
        .prove_vartime(circuit, &mut rng());
    assert_eq!(other, Err(mismatch(Count::Points("h_query"), 16, 15)));
}

#[test]
fn a_cut_key_names_its_first_incomplete_part() {
    let (_, key) = sample();
    for (compress, g1) in [(Compress::Yes, 32), (Compress::No, 64)] {
        let load = |bytes: &[u8]| Prover::<Bn254>::from_bytes(bytes, compress).err();
        let (mut saved, mut start) = (bytes(&key, compress), 0);
        for (part, len) in [
            ("alpha_g1", g1),
            ("beta_g2", 2 * g1),
            ("gamma_g2", 2 * g1),
            ("delta_g2", 2 * g1),
            ("gamma_abc_g1", 8 + 3 * g1),
            ("beta_g1", g1),
            ("delta_g1", g1),
            ("a_query", 8 + 14 * g1),
            ("b_g1_query", 8 + 14 * g1),
            ("b_g2_query", 8 + 28 * g1),
            ("h_query", 8 + 15 * g1),
            ("l_query", 8 + 11 * g1),
        ] {
            for end in start..start + len {
                assert_eq!(load(&saved[..end]), Some(Error::Cut { part }));
            }
            start += len;
            // Both flags, on the part's last point.
            let mut edited = saved.clone();
            edited[start - 1] |= 0xc0;
            let index = len / if part.contains("g2") { 2 * g1 } else { g1 } - 1;
            assert_eq!(
                load(&edited),
                Some(Error::Point {
                    part,
                    index,
                    cause: InvalidFlags
                })
            );
        }
        saved.push(b'\n');
        assert_eq!(load(&saved), Some(Error::TrailingBytes { count: 1 }));
        // A length that no memory could hold.
        saved[7 * g1..][..8].fill(0xff);
        assert_eq!(
            load(&saved),
            Some(Error::Cut {
                part: "gamma_abc_g1"
            })
        );
    }
    assert!(Prover::<Bn254>::from_bytes(&bytes(&key, Compress::Yes), Compress::No).is_err());
    assert!(Prover::<Bn254>::from_bytes(&bytes(&key, Compress::No), Compress::Yes).is_err());
    let whole = Verifier::<Bn254>::from_bytes(&bytes(&key, Compress::Yes), Compress::Yes);
    assert!(matches!(whole, Err(Error::TrailingBytes { .. })));
}

#[test]
fn a_bad_key_is_refused_by_name() {
    let (_, key) = sample();
    let refusal = |edit: &dyn Fn(&mut ProvingKey<Bn254>)| {
        let mut key = key.clone();
        edit(&mut key);
        let error = Prover::new(&key).unwrap_err();
        let loaded = Prover::<Bn254>::from_bytes(&bytes(&key, Compress::No), Compress::No);
        assert_eq!(loaded.unwrap_err(), error);
        error
    };
    let error = refusal(&|key| key.b_g2_query[9] = outsider(&mut rng()));
    assert_eq!(
        error.to_string(),
        format!("point 9 of b_g2_query: {NotInSubgroup}")
    );
    let error = refusal(&|key| key.h_query[14] = off_the_curve(&mut rng()));
    assert_eq!(
        error.to_string(),
        format!("point 14 of h_query: {NotOnCurve}")
    );
    let error = refusal(&|key| key.delta_g1 = G1Affine::identity());
    assert_eq!(error, Error::Identity { part: "delta_g1" });
    let error = refusal(&|key| key.vk.gamma_g2 = G2Affine::identity());
    assert_eq!(error, Error::Identity { part: "gamma_g2" });

    let points = |part, expected, found| mismatch(Count::Points(part), expected, found);
    assert_eq!(
        refusal(&|key| key.vk.gamma_abc_g1.clear()),
        points("gamma_abc_g1", 1, 0)
    );
    assert_eq!(
        refusal(&|key| key.l_query.clear()),
        points("a_query", 3, 14)
    );
    assert_eq!(
        refusal(&|key| key.b_g1_query.truncate(13)),
        points("b_g1_query", 14, 13)
    );
    assert_eq!(
        refusal(&|key| key.b_g2_query.clear()),
        points("b_g2_query", 14, 0)
    );
}

/// arkworks' validation lets this point through, since its subgroup test holds on an isomorphic curve.
#[test]
fn a_point_off_bls12_381_is_refused() {
    type E = ark_bls12_381::Bls12_381;
    let mut key = generate_key::<E>(Random::new(1, 1, 2), &mut rng()).unwrap();
    key.l_query[1] = off_the_curve(&mut rng());
    let error = Prover::<E>::from_bytes(&bytes(&key, Compress::No), Compress::No).unwrap_err();
    assert_eq!(
        error.to_string(),
        format!("point 1 of l_query: {NotOnCurve}")
    );
}

#[test]
fn a_wrong_circuit_gets_no_proof() {
    let (circuit, mut key) = sample();
    let prover = Prover::new(&key).unwrap();
    let refusal = |circuit: Random| prover.prove_vartime(circuit, &mut rng()).unwrap_err();
    let broken = Random {
        broken: Some(7),
        ..circuit
    };
    assert_eq!(refusal(broken), Error::Unsatisfied { constraint: 7 });
    assert_eq!(refusal(Random::new(2, 2, 10)), Error::WrongKey);
    assert_eq!(refusal(Random::new(1, 3, 9)), mismatch(Count::Inputs, 2, 3));
    assert_eq!(
        refusal(Random::new(1, 2, 9)),
        mismatch(Count::Variables, 14, 13)
    );

    let after = |step: fn(&ConstraintSystemRef<Fr>) -> Result<(), SynthesisError>| {
        let extended = Closure(|system: ConstraintSystemRef<Fr>| {
            circuit.generate_constraints(system.clone())?;
            step(&system)
        });
        let error = prover.prove_vartime(extended, &mut rng()).unwrap_err();
        assert_eq!(generate_key::<Bn254>(extended, &mut rng()), Err(error));
        error
    };
    let failure = after(|_| Err(SynthesisError::DivisionByZero));
    assert_eq!(failure, Error::Synthesis(SynthesisError::DivisionByZero));
    let unknown = after(|system| {
        system.enforce_r1cs_constraint(|| lc!(), || lc![Variable::witness(11)], || lc!())
    });
    assert_eq!(unknown, Error::UnknownVariable { constraint: 10 });
    let square = after(|system| {
        system.register_predicate("square", PredicateConstraintSystem::new_sr1cs_predicate()?)?;
        system.enforce_constraint_arity_2("square", || lc!(), || lc!())
    });
    assert_eq!(square, Error::NotR1cs);

    // Valid points in the wrong places.
    key.h_query.swap(0, 1);
    assert_eq!(
        Prover::new(&key)
            .unwrap()
            .prove_vartime(circuit, &mut rng()),
        Err(Error::WrongKey)
    );
    key.h_query.truncate(7);
    let short = Prover::new(&key)
        .unwrap()
        .prove_vartime(circuit, &mut rng());
    assert_eq!(short, Err(mismatch(Count::Points("h_query"), 15, 7)));
}

#[test]
fn wrong_matrices_get_no_proof() {
    let (circuit, key) = sample();
    let prover = Prover::new(&key).unwrap();
    let refusal = |edit: fn(&mut Vec<Matrix<Fr>>, &mut Vec<Fr>)| {
        let (mut matrices, mut assignment) = matrices(circuit);
        edit(&mut matrices, &mut assignment);
        prover
            .prove_with_matrices_vartime(&matrices, &assignment, &mut rng())
            .unwrap_err()
    };
    assert_eq!(refusal(|m, _| m.clear()), mismatch(Count::Matrices, 2, 0));
    assert_eq!(
        refusal(|m, _| m.push(vec![])),
        mismatch(Count::Matrices, 3, 4)
    );
    assert_eq!(refusal(|m, _| m[1].clear()), mismatch(Count::Rows, 10, 0));
    assert_eq!(
        refusal(|m, _| m[2].truncate(9)),
        mismatch(Count::Rows, 10, 9)
    );
    assert_eq!(
        refusal(|m, _| m[2][4].push((Fr::ONE, 14))),
        Error::UnknownVariable { constraint: 4 }
    );
    assert_eq!(refusal(|_, z| z.clear()), mismatch(Count::Variables, 14, 0));
    assert_eq!(refusal(|_, z| z[0] = Fr::ZERO), Error::MissingOne);
    assert_eq!(
        refusal(|_, z| z[13] += Fr::ONE),
        Error::Unsatisfied { constraint: 9 }
    );
    let without_c = refusal(|m, z| {
        m.truncate(2);
        z[13] += Fr::ONE;
    });
    assert_eq!(without_c, Error::WrongKey);
}

#[test]
fn the_verifier_checks_every_point_and_every_input() {
    let circuit = Random::new(5, 32, 4);
    let key = generate_key::<Bn254>(circuit, &mut rng()).unwrap();
    let proof = Prover::new(&key)
        .unwrap()
        .prove_vartime(circuit, &mut rng())
        .unwrap();
    let (verifier, assignment) = (Verifier::new(&key.vk).unwrap(), matrices::<Fr>(circuit).1);
    let inputs = &assignment[1..33];
    assert_eq!(verifier.verify(&proof, inputs), Ok(()));
    for index in 0..32 {
        let mut inputs = inputs.to_vec();
        inputs[index] += Fr::ONE;
        assert_eq!(verifier.verify(&proof, &inputs), Err(Error::InvalidProof));
    }
    for found in [0, 31, 33] {
        let verdict = verifier.verify(&proof, &assignment[1..][..found]);
        assert_eq!(verdict, Err(mismatch(Count::Inputs, 32, found)));
    }

    let Proof { a, b, c } = proof;
    let verdict = |a, b, c| verifier.verify(&Proof { a, b, c }, inputs);
    assert_eq!(verdict(-a, -b, c), Ok(()));
    for (a, b, c) in [
        (-a, b, c),
        (a, -b, c),
        (a, b, -c),
        (c, b, a),
        Default::default(),
    ] {
        assert_eq!(verdict(a, b, c), Err(Error::InvalidProof));
    }
    let bad = |part, cause| {
        Err(Error::Point {
            part,
            index: 0,
            cause,
        })
    };
    assert_eq!(
        verdict(off_the_curve(&mut rng()), b, c),
        bad("a", NotOnCurve)
    );
    assert_eq!(verdict(a, outsider(&mut rng()), c), bad("b", NotInSubgroup));
    assert_eq!(
        verdict(a, b, off_the_curve(&mut rng())),
        bad("c", NotOnCurve)
    );
}

/// The counter sees one thread, so the pool has only that one.
#[test]
fn proving_takes_no_more_memory_than_arkworks() {
    let circuit = Random::new(6, 1, 4094);
    let key = generate_key::<Bn254>(circuit, &mut rng()).unwrap();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    pool.install(|| {
        let (prover, mut proofs) = (Prover::new(&key).unwrap(), (None, None));
        let ours = allocation_counter::measure(|| {
            proofs.0 = prover.prove_vartime(circuit, &mut rng()).ok()
        });
        let theirs = allocation_counter::measure(|| {
            proofs.1 =
                Groth16::<Bn254>::create_random_proof_with_reduction(circuit, &key, &mut rng())
                    .ok();
        });
        assert!(proofs.0.is_some() && proofs.0 == proofs.1);
        assert!(ours.bytes_max <= theirs.bytes_max, "{ours:?}, {theirs:?}");
    });
}

#[test]
fn refusals_fit_caps_on_memory_and_time() {
    caps::assert_pass(&[
        "groth16::a_cut_key_names_its_first_incomplete_part",
        "groth16::wrong_matrices_get_no_proof",
    ]);
}
