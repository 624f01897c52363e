//! What the errors of KZG say, and what a call allocates.

use ethereum_support::peers::R;
use ethereum_support::trapdoor::times_g;
use sextic_ethereum::{Cause, DecodeError};

use crate::support::*;

const NOT_REDUCED: &str = "an integer is not below its modulus";
const STRAY: &str = "the element is not in the subgroup of prime order";

/// Zeros, but for r at one element.
fn with_r(len: usize, element: usize) -> Vec<u8> {
    let mut bytes = vec![0; 32 * len];
    hex::decode_to_slice(R, &mut bytes[32 * element..][..32]).unwrap();
    bytes
}

fn bad_points() -> [(Vec<u8>, &'static str); 7] {
    let point = |flags, x| compressed::<48>(flags, x).to_vec();
    [
        (vec![0xc0; 47], "expected 48 bytes, found 47"),
        (vec![], "expected 48 bytes, found 0"),
        (point(0, 0), "the flag bits are not valid in this format"),
        (
            point(0xc0, 1),
            "the encoding of the identity has stray bits",
        ),
        (point(0x9f, 0), NOT_REDUCED),
        (point(0x80, 1), "the point is not on the curve"),
        (point(0x80, 0), STRAY),
    ]
}

/// The zero polynomial has the proof infinity, and no other.
#[test]
fn a_false_proof_is_an_error() {
    let (blob, zero, o, g) = (&[0; 8192], &[0; 32], &INFINITY, &times_g(1.into()));
    let cell = &blob[..2048];
    for (outcome, argument) in [
        (SMALL.verify_kzg_proof(o, zero, zero, g), "proof"),
        (SMALL.verify_blob_kzg_proof(blob, o, g), "proof"),
        (
            SMALL.verify_blob_kzg_proof_batch(&[blob; 2], &[o; 2], &[o, g]),
            "proofs",
        ),
        (
            SMALL.verify_cell_kzg_proof_batch(&[o; 2], &[0, 1], &[cell; 2], &[o, g]),
            "proofs",
        ),
    ] {
        assert_eq!(outcome.unwrap_err().cause, Cause::InvalidProof);
        refuses(
            outcome,
            &format!("{argument}: a proof is well formed, but false"),
        );
    }
}

#[test]
fn no_proof_is_made_for_another_blobs_commitment() {
    let outcome = SMALL.compute_blob_kzg_proof(&[0; 8192], &times_g(1.into()));
    refuses(outcome, "commitment: it is not the commitment to the blob");
}

#[test]
fn bad_blobs() {
    let (good, zero, o) = (vec![0; 8192], [0; 32], &INFINITY);
    for (blob, cause) in [
        (
            vec![0; 8191],
            ": expected 8192 bytes, found 8191".to_owned(),
        ),
        (
            vec![0; 8224],
            ": expected 8192 bytes, found 8224".to_owned(),
        ),
        (with_r(256, 255), format!(", element 255: {NOT_REDUCED}")),
    ] {
        let message = &format!("blob{cause}");
        refuses(SMALL.blob_to_kzg_commitment(&blob), message);
        refuses(SMALL.compute_kzg_proof(&blob, &zero), message);
        refuses(SMALL.compute_blob_kzg_proof(&blob, o), message);
        refuses(SMALL.verify_blob_kzg_proof(&blob, o, o), message);
        refuses(SMALL.compute_cells(&blob), message);
        refuses(SMALL.compute_cells_and_kzg_proofs(&blob), message);
        let outcome = SMALL.verify_blob_kzg_proof_batch(&[&good, &blob, &blob], &[o; 3], &[o; 3]);
        refuses(outcome, &format!("blobs[1]{cause}"));
    }
}

#[test]
fn bad_field_elements() {
    let (zero, o) = (&[0; 32], &INFINITY);
    for (bad, cause) in [
        (with_r(1, 0), NOT_REDUCED),
        (vec![0; 33], "expected 32 bytes, found 33"),
    ] {
        refuses(
            SMALL.compute_kzg_proof(&[0; 8192], &bad),
            &format!("z: {cause}"),
        );
        refuses(
            SMALL.verify_kzg_proof(o, &bad, zero, o),
            &format!("z: {cause}"),
        );
        refuses(
            SMALL.verify_kzg_proof(o, zero, &bad, o),
            &format!("y: {cause}"),
        );
    }
}

#[test]
fn bad_commitments_and_proofs() {
    let (blob, zero, o) = (&[0; 8192], &[0; 32], &INFINITY[..]);
    for (bad, cause) in bad_points() {
        let message = |argument| format!("{argument}: {cause}");
        refuses(
            SMALL.compute_blob_kzg_proof(blob, &bad),
            &message("commitment"),
        );
        refuses(
            SMALL.verify_kzg_proof(&bad, zero, zero, o),
            &message("commitment"),
        );
        refuses(
            SMALL.verify_kzg_proof(o, zero, zero, &bad),
            &message("proof"),
        );
        refuses(
            SMALL.verify_blob_kzg_proof(blob, &bad, o),
            &message("commitment"),
        );
        refuses(
            SMALL.verify_blob_kzg_proof(blob, o, &bad),
            &message("proof"),
        );
        // The first bad entry is named, however often the others repeat.
        let (good, list) = ([o; 4], [o, o, &bad, &[0; 48]]);
        for (commitments, proofs, name) in
            [(list, good, "commitments[2]"), (good, list, "proofs[2]")]
        {
            let outcome = SMALL.verify_blob_kzg_proof_batch(&[blob; 4], &commitments, &proofs);
            refuses(outcome, &message(name));
            let cells = [[0; 2048]; 4];
            let outcome = SMALL.verify_cell_kzg_proof_batch(&commitments, &[0; 4], &cells, &proofs);
            refuses(outcome, &message(name));
        }
    }
}

#[test]
fn lists_of_unequal_length() {
    let (o, blob, cell) = (&[INFINITY], &[[0; 8192]], &[[0; 2048]]);
    let message = |argument| format!("{argument}: expected 1 entries, found 0");
    refuses(
        SMALL.verify_blob_kzg_proof_batch(blob, NONE, o),
        &message("commitments"),
    );
    refuses(
        SMALL.verify_blob_kzg_proof_batch(blob, o, NONE),
        &message("proofs"),
    );
    refuses(
        SMALL.verify_cell_kzg_proof_batch(o, &[], cell, o),
        &message("cell_indices"),
    );
    refuses(
        SMALL.verify_cell_kzg_proof_batch(o, &[0], NONE, o),
        &message("cells"),
    );
    refuses(
        SMALL.verify_cell_kzg_proof_batch(o, &[0], cell, NONE),
        &message("proofs"),
    );
    refuses(
        SMALL.recover_cells_and_kzg_proofs(&[0], NONE),
        &message("cells"),
    );
}

#[test]
fn bad_cells_and_indices() {
    let (o, good) = (&[INFINITY; 4], &[0; 2048][..]);
    let both = |indices: [u64; 4], last: &[u8], message: &str| {
        let cells = [good, good, good, last];
        refuses(
            SMALL.verify_cell_kzg_proof_batch(o, &indices, &cells, o),
            message,
        );
        refuses(
            SMALL.recover_cells_and_kzg_proofs(&indices, &cells),
            message,
        );
    };
    both(
        [0, 1, 2, 8],
        good,
        "cell_indices[3]: expected from 0 to 7, found 8",
    );
    both(
        [0, 1, 2, 1 << 32],
        good,
        "cell_indices[3]: expected from 0 to 7, found 4294967296",
    );
    both(
        [0, 1, 2, 7],
        &good[1..],
        "cells[3]: expected 2048 bytes, found 2047",
    );
    both(
        [0, 1, 2, 7],
        &with_r(64, 9),
        &format!("cells[3], element 9: {NOT_REDUCED}"),
    );

    let recover =
        |indices: &[u64]| SMALL.recover_cells_and_kzg_proofs(indices, &vec![good; indices.len()]);
    refuses(recover(&[0, 1, 2]), "cells: expected from 4 to 8, found 3");
    refuses(recover(&[0; 9]), "cells: expected from 4 to 8, found 9");
    for indices in [[0, 2, 1, 3], [0, 1, 1, 3]] {
        refuses(
            recover(&indices),
            "cell_indices[2]: the index does not exceed the one before",
        );
    }
}

#[test]
fn an_error_has_its_parts_as_fields() {
    let outcome = SMALL.verify_blob_kzg_proof_batch(&[with_r(256, 17)], &[INFINITY], &[INFINITY]);
    let error = outcome.unwrap_err();
    assert_eq!(
        (error.argument, error.index, error.element),
        ("blobs", Some(0), Some(17))
    );
    assert_eq!(error.cause, Cause::Decode(DecodeError::NotReduced));
}

/// The counter sees one thread, so the pool has no other.
#[test]
fn memory_follows_the_input() {
    #[cfg(feature = "parallel")]
    (rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap())
    .install(check_memory);
    #[cfg(not(feature = "parallel"))]
    check_memory();
}

fn check_memory() {
    use allocation_counter::measure;
    use ethereum_support::trapdoor::{G1, bytes, noise};
    use sextic_ethereum::kzg::{Settings, Tables};
    use sextic_ethereum::precompile::bls12_g1_msm;

    let within = |input: usize, work: &dyn Fn()| {
        let most = measure(work).bytes_max as usize;
        assert!(most < 4 * input + 1_000_000, "{most} bytes for {input}");
    };
    let (settings, blob, g) = (&*MAINNET, bytes(&noise(1, 4096)), times_g(1.into()));
    within(0, &|| assert!(Settings::from_text("4096 65").is_err()));
    within(8 * blob.len(), &|| {
        let verdict = settings.verify_blob_kzg_proof_batch(&[&blob; 8], &[g; 8], &[g; 8]);
        finds(verdict, false);
    });
    within(1000 * 2048, &|| {
        let (points, cells) = ([g; 1000], [&blob[..2048]; 1000]);
        let indices = Vec::from_iter((0..128).cycle().take(1000));
        let verdict = settings.verify_cell_kzg_proof_batch(&points, &indices, &cells, &points);
        finds(verdict, false);
    });
    let terms = [
        &ethereum_support::peers::g1::samples().inside[0][..],
        &blob[..32],
    ]
    .concat()
    .repeat(2000);
    // The scratch space of the subgroup test and of the sum depends on the back end. The precompile adds
    // less than its input.
    let (points, scalars) = (vec![G1::generator().into(); 2000], noise(1, 1).repeat(2000));
    let scratch = measure(|| {
        assert!(sextic::G1Affine::check_subgroup_batch_vartime(&points).is_ok());
        assert!(G1::msm_vartime(&points, &scalars).is_ok());
    })
    .bytes_max;
    let most = measure(|| assert!(bls12_g1_msm(&terms).is_ok())).bytes_max;
    assert!(most < scratch + terms.len() as u64, "{most} and {scratch}");

    // The sizes that the documentation states.
    let mut settings = Settings::from_text(&ethereum_support::mainnet::text()).unwrap();
    for (tables, megabytes) in [(Tables::Small, 1), (Tables::Fast, 32)] {
        settings = settings.with_tables(tables);
        let verify = || finds(settings.verify_blob_kzg_proof(&blob, &g, &g), false);
        assert_eq!(measure(verify).bytes_current, 0);
        assert_eq!(
            measure(|| settings.build_tables()).bytes_current / 1_000_000,
            megabytes
        );
    }
}
