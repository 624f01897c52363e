//! Small setups, against what their secret gives.

use ethereum_support::trapdoor::{Scalar, Trapdoor, bytes, noise, times_g};
use sextic_ethereum::kzg::{Settings, Tables};
use sha2::{Digest, Sha256};

use crate::support::*;

/// Random, zero, constant, with one element, and of degree 1, so that its cells' proofs are at infinity.
fn blobs(trapdoor: &Trapdoor) -> [Vec<Scalar>; 5] {
    let n = trapdoor.n();
    let lone = (0..n).map(|i| u64::from(i == 5).into()).collect();
    let [zero, constant] = [Scalar::ZERO, -Scalar::ONE].map(|value| vec![value; n]);
    [
        noise(1, n),
        zero,
        constant,
        lone,
        trapdoor.points[..n].to_vec(),
    ]
}

fn proves_everything(trapdoor: &Trapdoor, settings: &Settings, values: &[Scalar]) {
    let (blob, commitment, n) = (bytes(values), trapdoor.commitment(values), trapdoor.n());
    assert_eq!(settings.blob_to_kzg_commitment(&blob), Ok(commitment));
    let proof = trapdoor.blob_proof(&commitment, values);
    assert_eq!(
        settings.compute_blob_kzg_proof(&blob, &commitment),
        Ok(proof)
    );
    finds(
        settings.verify_blob_kzg_proof(&blob, &commitment, &proof),
        true,
    );

    let inside = [0, 1, 5, n - 1, n].map(|i| trapdoor.points[i]);
    for z in inside.into_iter().chain([Scalar::ZERO, noise(2, 1)[0]]) {
        let y = trapdoor.value(values, z);
        let proof = trapdoor.proof(&commitment, z, y);
        let [z, y, wrong] = [z, y, y + Scalar::ONE].map(|s| s.to_be_bytes().0);
        assert_eq!(settings.compute_kzg_proof(&blob, &z), Ok((proof, y)));
        finds(settings.verify_kzg_proof(&commitment, &z, &y, &proof), true);
        finds(
            settings.verify_kzg_proof(&commitment, &z, &wrong, &proof),
            false,
        );
    }

    let (cells, proofs) = settings.compute_cells_and_kzg_proofs(&blob).unwrap();
    assert_eq!((cells.len(), proofs.len()), (n / 32, n / 32));
    assert_eq!(settings.compute_cells(&blob).unwrap(), cells);
    for index in 0..n / 32 {
        let cell = trapdoor.cell(values, index);
        assert_eq!(cells[index], *bytes(&cell));
        assert_eq!(
            proofs[index],
            trapdoor.cell_proof(&commitment, index, &cell)
        );
    }
    let (commitments, indices) = (vec![commitment; n / 32], Vec::from_iter(0..n as u64 / 32));
    let verdict = settings.verify_cell_kzg_proof_batch(&commitments, &indices, &cells, &proofs);
    finds(verdict, true);
}

#[test]
fn every_kind_of_blob() {
    for values in blobs(&TRAPDOOR) {
        proves_everything(&TRAPDOOR, &SMALL, &values);
    }
}

#[test]
fn every_size_of_table_and_the_least_setups() {
    for (n, tables) in [(64, Tables::Fast), (128, Tables::Small)] {
        let trapdoor = Trapdoor::new(Scalar::from(1337), n);
        let settings = trapdoor.settings().with_tables(tables);
        assert_eq!(settings.field_elements_per_blob(), n);
        proves_everything(&trapdoor, &settings, &noise(3, n));
    }
}

#[test]
fn infinity_proves_a_constant_and_no_more() {
    let [zero, seven] = [0, 7].map(|s| Scalar::from(s).to_be_bytes());
    let constant = times_g(7.into());
    for (commitment, y, proof, holds) in [
        (INFINITY, zero, INFINITY, true),
        (constant, seven, INFINITY, true),
        (INFINITY, seven, INFINITY, false),
        (constant, zero, INFINITY, false),
        (INFINITY, zero, constant, false),
    ] {
        finds(
            SMALL.verify_kzg_proof(&commitment, &seven, &y, &proof),
            holds,
        );
        let (blob, cell) = (y.repeat(256), y.repeat(64));
        finds(
            SMALL.verify_blob_kzg_proof(&blob, &commitment, &proof),
            holds,
        );
        let verdict = SMALL.verify_blob_kzg_proof_batch(&[blob], &[commitment], &[proof]);
        finds(verdict, holds);
        let verdict = SMALL.verify_cell_kzg_proof_batch(&[commitment], &[6], &[cell], &[proof]);
        finds(verdict, holds);
    }
}

#[test]
fn empty_batches_hold() {
    finds(SMALL.verify_blob_kzg_proof_batch(NONE, NONE, NONE), true);
    finds(
        SMALL.verify_cell_kzg_proof_batch(NONE, &[], NONE, NONE),
        true,
    );
}

/// Two copies of one claim, with the proofs π + G and π − G: their plain sum would pass.
#[test]
fn errors_do_not_cancel_in_a_batch() {
    use ethereum_support::trapdoor::G1;
    let apart = |proof: [u8; 48]| {
        let (proof, g) = (G1::from_compressed(&proof).unwrap(), G1::generator());
        [proof + g, proof - g].map(|point| point.to_compressed().0)
    };
    let values = noise(4, 256);
    let (blob, commitment) = (bytes(&values), TRAPDOOR.commitment(&values));
    let verify =
        |proofs: [_; 2]| SMALL.verify_blob_kzg_proof_batch(&[&blob; 2], &[commitment; 2], &proofs);
    let proof = TRAPDOOR.blob_proof(&commitment, &values);
    finds(verify([proof; 2]), true);
    finds(verify(apart(proof)), false);

    let (cell, proof) = (
        &blob[..2048],
        TRAPDOOR.cell_proof(&commitment, 0, &values[..64]),
    );
    let verify = |proofs: [_; 2]| {
        SMALL.verify_cell_kzg_proof_batch(&[commitment; 2], &[0; 2], &[cell; 2], &proofs)
    };
    finds(verify([proof; 2]), true);
    finds(verify(apart(proof)), false);
}

#[test]
fn every_half_of_the_cells_or_more_recovers_all() {
    let all = SMALL
        .compute_cells_and_kzg_proofs(&bytes(&noise(5, 256)))
        .unwrap();
    for kept in (0..=u8::MAX).filter(|kept| kept.count_ones() >= 4) {
        let indices = Vec::from_iter((0..8).filter(|index| kept >> index & 1 == 1));
        let mut cells = Vec::from_iter(indices.iter().map(|&index| all.0[index as usize]));
        let recovered = SMALL.recover_cells_and_kzg_proofs(&indices, &cells);
        assert!(recovered.unwrap() == all, "{indices:?}");
        assert!(SMALL.recover_cells(&indices, &cells).unwrap() == all.0);
        if cells.len() > 4 {
            cells[usize::from(kept) % 5][32 * usize::from(kept % 64) + 31] ^= 1;
            let outcome = SMALL.recover_cells_and_kzg_proofs(&indices, &cells);
            refuses(outcome, "cells: no blob has all these cells");
            refuses(
                SMALL.recover_cells(&indices, &cells),
                "cells: no blob has all these cells",
            );
        }
    }
}

/// The digest comes from ckzg 2.1.8.
#[test]
fn the_odd_cells_of_a_full_blob_recover_all() {
    let element = |i| Scalar::from_be_bytes_reduced(&Sha256::digest(format!("hand {i}")));
    let blob = bytes(&Vec::from_iter((0..4096).map(element)));
    let cells = MAINNET.compute_cells(&blob).unwrap();
    let (indices, odd): (Vec<u64>, Vec<_>) = (0..).zip(cells).skip(1).step_by(2).unzip();
    let all = MAINNET.recover_cells(&indices, &odd).unwrap();
    assert_eq!(
        hex::encode(Sha256::digest(all.as_flattened())),
        "c216ccb6f678a8731751a8a33bb2f2ad0fc34c974a9a507458fb7b991b3c0f6e"
    );
}

#[test]
fn recovery_without_proofs_checks_its_input() {
    let (zero, high) = (&[0; 2048][..], &[0xff; 2048][..]);
    let cases: [(&[u64], &[_], _); 7] = [
        (&[], &[], "cells: expected from 4 to 8, found 0"),
        (
            &[0, 1, 2],
            &[zero; 3],
            "cells: expected from 4 to 8, found 3",
        ),
        (
            &[0, 1, 2, 3],
            &[zero; 5],
            "cells: expected 4 entries, found 5",
        ),
        (
            &[0, 1, 1, 3],
            &[zero; 4],
            "cell_indices[2]: the index does not exceed the one before",
        ),
        (
            &[0, 1, 2, 8],
            &[zero; 4],
            "cell_indices[3]: expected from 0 to 7, found 8",
        ),
        (
            &[0, 1, 2, 3],
            &[zero, zero, zero, &[]],
            "cells[3]: expected 2048 bytes, found 0",
        ),
        (
            &[0, 1, 2, 3],
            &[zero, high, zero, zero],
            "cells[1], element 0: an integer is not below its modulus",
        ),
    ];
    for (indices, cells, message) in cases {
        refuses(SMALL.recover_cells(indices, cells), message);
    }
}

#[test]
fn threads_may_share_settings_that_have_no_tables_yet() {
    let (settings, blob) = (TRAPDOOR.settings(), bytes(&noise(6, 256)));
    let results = |settings: &Settings| {
        let commitment = settings.blob_to_kzg_commitment(&blob);
        (commitment, settings.compute_cells_and_kzg_proofs(&blob))
    };
    let expected = results(&SMALL);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert!(results(&settings) == expected));
        }
    });
}

/// The first calls come from the pool's own tasks, while the tables are being built.
#[cfg(feature = "parallel")]
#[test]
fn any_pool_gives_the_same() {
    use rayon::prelude::*;
    for threads in [1, 3, 20] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| {
            let settings = TRAPDOOR.settings();
            let prove = |seed| proves_everything(&TRAPDOOR, &settings, &noise(seed, 256));
            (0..4).into_par_iter().for_each(prove);
        });
    }
}
