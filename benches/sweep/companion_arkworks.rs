//! `sextic-arkworks` against arkworks, on arkworks' types and with every conversion.

use std::hint::black_box as opaque;

use ark_bn254::Bn254;
use ark_ec::VariableBaseMSM;
use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ff::{Field, PrimeField};
use ark_groth16::{Groth16, ProvingKey, prepare_verifying_key};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize, Compress, Valid};
use ark_std::test_rng;
use bench_support::circuit::{Circuit, Witness, matrices};
use sextic_arkworks::groth16::{Prover, generate_key};
use sextic_arkworks::{Convert, Engine, G2Prepared, Group, Supported, msm_vartime};

use crate::beside_arkworks::{random, their_points};
use crate::table::{Sweep, each};

pub fn rows<E: Supported>(sweep: &mut Sweep) {
    let (a, b) = (their_points::<E::G1>(16), their_points::<E::G2>(16));
    row!(sweep, "G2Prepared::from" => G2Prepared::<E>::from(b[0]), "arkworks" => E::G2Prepared::from(b[0]));
    for n in [1, 2, 4, 16] {
        let (a, b) = (|| a[..n].iter().copied(), || b[..n].iter().copied());
        row!(sweep, "multi_pairing, {n}" => Engine::<E>::multi_pairing(a(), b()), "arkworks" => E::multi_pairing(a(), b()));
    }
    group::<E::G1Config>(sweep, "G1");
    group::<E::G2Config>(sweep, "G2");
}

fn group<G: Group>(sweep: &mut Sweep, group: &str) {
    let (points, scalars) = (their_points::<Projective<G>>(256), random(256));
    // A conversion both checks a point and reads it, and arkworks gives coordinates out as integers.
    let point = &points[0];
    row!(sweep, "{group} to_sextic" => opaque(point).to_sextic().unwrap(), "arkworks' check and integers" => {
        opaque(point).check().unwrap();
        for coordinate in [&point.x, &point.y] {
            coordinate.to_base_prime_field_elements().for_each(|c| _ = opaque(c.into_bigint()));
        }
    });
    for n in [1, 2, 4, 16, 256] {
        let (points, scalars) = (&points[..n], &scalars[..n]);
        row!(sweep, "{group} msm_vartime, {n}" => msm_vartime(points, scalars), "arkworks" => Projective::<G>::msm(points, scalars));
        row!(sweep, "{group} to_sextic_batch, {n}" => Affine::to_sextic_batch(points), "a loop" => each(points, Affine::to_sextic));
    }
}

/// Small circuits, where fixed costs show. The benchmark `groth16` of the crate has the large ones.
pub fn groth16(sweep: &mut Sweep) {
    for (size, inputs) in [(4, 1), (16, 2), (64, 32), (256, 1)] {
        let circuit = Circuit {
            witness: Witness::Full,
            size,
            inputs,
        };
        let ours = || generate_key::<Bn254>(circuit, &mut test_rng()).unwrap();
        row!(sweep, "generate_key, {size}" => ours(),
            "arkworks" => Groth16::<Bn254>::generate_random_parameters_with_reduction(circuit, &mut test_rng()));
        let (key, mut bytes) = (&ours(), Vec::new());
        key.serialize_compressed(&mut bytes).unwrap();
        row!(sweep, "Prover::from_bytes, {size}" => Prover::<Bn254>::from_bytes(&bytes, Compress::Yes).unwrap(),
            "arkworks" => ProvingKey::<Bn254>::deserialize_compressed(&*bytes).unwrap());
        let prover = Prover::new(key).unwrap();
        let prove = || prover.prove_vartime(circuit, &mut test_rng()).unwrap();
        row!(sweep, "prove_vartime, {size}" => prove(),
            "arkworks" => Groth16::<Bn254>::create_random_proof_with_reduction(circuit, key, &mut test_rng()));
        let (proof, prepared, values) = (
            &prove(),
            &prepare_verifying_key(&key.vk),
            &matrices(circuit).1[1..=inputs],
        );
        row!(sweep, "verify, {size} with {inputs} inputs" => prover.verifier().verify(proof, values).unwrap(),
            "arkworks" => Groth16::<Bn254>::verify_proof(prepared, proof, values));
    }
}
