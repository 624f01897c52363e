//! Ethereum's setup, against c-kzg.

use std::sync::LazyLock;

use c_kzg::{Blob, Bytes32, Bytes48, Cell, KzgSettings};
use ethereum_support::trapdoor::{Scalar, Trapdoor, bytes, noise};
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use sextic_ethereum::kzg::*;

use crate::support::*;

static THEIRS: LazyLock<KzgSettings> = LazyLock::new(|| {
    KzgSettings::parse_kzg_trusted_setup(&ethereum_support::mainnet::text(), 0).unwrap()
});

/// Random; zero; constant; sparse; and text, with 31 bytes to an element and zeros after it.
fn blob(kind: u8, seed: u64) -> Vec<u8> {
    let mut blob = bytes(&noise(seed, 4096));
    match kind % 5 {
        0 => {}
        1 => blob.fill(0),
        2 => blob = blob[..32].repeat(4096),
        3 => blob
            .chunks_mut(32)
            .filter(|s| s[31] != 0)
            .for_each(|s| s.fill(0)),
        _ => {
            blob.chunks_mut(32).for_each(|element| element[0] = 0);
            blob[seed as usize % BYTES_PER_BLOB..].fill(0);
        }
    }
    blob
}

fn their_blob(blob: &[u8]) -> Blob {
    Blob::from_bytes(blob).unwrap()
}

fn their_points(list: &[[u8; 48]]) -> Vec<Bytes48> {
    list.iter().copied().map(Bytes48::new).collect()
}

fn their_cells(list: &[[u8; BYTES_PER_CELL]]) -> Vec<Cell> {
    list.iter().copied().map(Cell::new).collect()
}

/// A change to one entry of a list, if any: a bit is flipped, or the entry is another's.
type Fault = Option<(Index, Index, bool)>;

fn spoil<T: AsMut<[u8]> + Clone>(list: &mut [T], fault: Fault) {
    match fault {
        Some((entry, bit, true)) => {
            let bytes = entry.get_mut(list).as_mut();
            let bit = bit.index(8 * bytes.len());
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
        Some((entry, other, false)) => *entry.get_mut(list) = other.get(list).clone(),
        None => {}
    }
}

fn faults() -> impl Strategy<Value = [Fault; 3]> {
    prop::array::uniform3(prop::option::weighted(0.3, any::<(Index, Index, bool)>()))
}

/// Checks that the two agree on every case, and that all three verdicts occur.
fn same_verdicts<S: Strategy>(
    cases: u32,
    strategy: S,
    both: impl Fn(S::Value) -> [Option<bool>; 2],
) {
    let seen = std::cell::RefCell::new(std::collections::HashSet::new());
    check(cases, strategy, |case| {
        let [ours, theirs] = both(case);
        assert_eq!(ours, theirs);
        seen.borrow_mut().insert(ours);
    });
    assert_eq!(seen.borrow().len(), 3);
}

#[test]
fn the_constants_are_the_same() {
    let theirs = [
        c_kzg::BYTES_PER_BLOB,
        c_kzg::BYTES_PER_CELL,
        c_kzg::CELLS_PER_EXT_BLOB,
    ];
    assert_eq!([BYTES_PER_BLOB, BYTES_PER_CELL, CELLS_PER_EXT_BLOB], theirs);
}

#[test]
fn commitments_and_proofs() {
    let (domain, kind) = (
        Trapdoor::new(Scalar::ZERO, 4096).points,
        std::cell::Cell::new(0),
    );
    check(5, (any::<u64>(), 0..4096usize), |(seed, inside)| {
        let blob = blob(kind.replace(kind.get() + 1), seed);
        let (theirs, commitment) = (
            their_blob(&blob),
            MAINNET.blob_to_kzg_commitment(&blob).unwrap(),
        );
        assert_eq!(commitment, *THEIRS.blob_to_kzg_commitment(&theirs).unwrap());
        let proof = THEIRS.compute_blob_kzg_proof(&theirs, &commitment.into());
        assert_eq!(
            MAINNET.compute_blob_kzg_proof(&blob, &commitment),
            Ok(*proof.unwrap())
        );
        for z in [domain[inside], noise(!seed, 1)[0]].map(|z| z.to_be_bytes().0) {
            let (proof, y) = THEIRS.compute_kzg_proof(&theirs, &z.into()).unwrap();
            assert_eq!(MAINNET.compute_kzg_proof(&blob, &z), Ok((*proof, *y)));
        }
    });
}

#[test]
fn verdicts_on_blobs() {
    let z = noise(1, 1)[0].to_be_bytes().0;
    let claims = [0, 1, 2, 3, 4].map(|kind| {
        let blob = blob(kind, 99_999);
        let commitment = MAINNET.blob_to_kzg_commitment(&blob).unwrap();
        let proof = MAINNET.compute_blob_kzg_proof(&blob, &commitment).unwrap();
        (
            MAINNET.compute_kzg_proof(&blob, &z).unwrap(),
            (blob, commitment, proof),
        )
    });
    let cases = || (prop::collection::vec(0..5usize, 1..5), faults());
    same_verdicts(32, cases(), |(picks, faults)| {
        let (mut blobs, mut commitments, mut proofs): (Vec<_>, Vec<_>, Vec<_>) =
            picks.iter().map(|&pick| claims[pick].1.clone()).collect();
        spoil(&mut blobs, faults[0]);
        spoil(&mut commitments, faults[1]);
        spoil(&mut proofs, faults[2]);
        let b = Vec::from_iter(blobs.iter().map(|blob| their_blob(blob)));
        let (c, p) = (their_points(&commitments), their_points(&proofs));
        assert_eq!(
            verdict(MAINNET.verify_blob_kzg_proof(&blobs[0], &commitments[0], &proofs[0])),
            THEIRS.verify_blob_kzg_proof(&b[0], &c[0], &p[0]).ok(),
        );
        let ours = MAINNET.verify_blob_kzg_proof_batch(&blobs, &commitments, &proofs);
        [
            verdict(ours),
            THEIRS.verify_blob_kzg_proof_batch(&b, &c, &p).ok(),
        ]
    });
    same_verdicts(64, cases(), |(picks, faults)| {
        let ((proof, y), (_, commitment, _)) = claims[picks[0]];
        let (mut points, mut scalars) = ([commitment, proof], [z, y]);
        spoil(&mut points, faults[0]);
        spoil(&mut scalars, faults[1]);
        let ours = MAINNET.verify_kzg_proof(&points[0], &scalars[0], &scalars[1], &points[1]);
        let ([commitment, proof], [z, y]) = (points.map(Bytes48::new), scalars.map(Bytes32::new));
        [
            verdict(ours),
            THEIRS.verify_kzg_proof(&commitment, &z, &y, &proof).ok(),
        ]
    });
}

#[test]
fn cells_proofs_and_recovery() {
    let kind = std::cell::Cell::new(0);
    let kept = prop_oneof![Just(64), 65..=128usize];
    let kept = kept.prop_flat_map(|count| subsequence(Vec::from_iter(0..128u64), count));
    check(5, (any::<u64>(), kept), |(seed, indices)| {
        let blob = blob(kind.replace(kind.get() + 1), seed);
        let ours = MAINNET.compute_cells_and_kzg_proofs(&blob).unwrap();
        let kept = Vec::from_iter(indices.iter().map(|&index| ours.0[index as usize]));
        let (cells, proofs) = if seed % 2 == 0 {
            THEIRS
                .compute_cells_and_kzg_proofs(&their_blob(&blob))
                .unwrap()
        } else {
            THEIRS
                .recover_cells_and_kzg_proofs(&indices, &their_cells(&kept))
                .unwrap()
        };
        assert!(cells.iter().map(Cell::to_bytes).eq(ours.0.iter().copied()));
        assert_eq!(proofs.map(|proof| *proof), *ours.1);
        assert!(
            MAINNET
                .recover_cells_and_kzg_proofs(&indices, &kept)
                .unwrap()
                == ours
        );
    });
}

/// The cells come in any order, and repeat. A long list takes one subgroup test for all its proofs.
#[test]
fn verdicts_on_cells() {
    let claims = [0, 1, 4].map(|kind| {
        let blob = blob(kind, 99_999);
        let commitment = MAINNET.blob_to_kzg_commitment(&blob).unwrap();
        (
            commitment,
            MAINNET.compute_cells_and_kzg_proofs(&blob).unwrap(),
        )
    });
    let picks =
        |indices: std::ops::Range<usize>, len| prop::collection::vec((0..3usize, indices), len);
    let picks = prop_oneof![3 => picks(0..128, 1..9), 3 => picks(70..73, 1..20), 1 => picks(0..128, 200..201)];
    same_verdicts(32, (picks, faults()), |(picks, faults)| {
        let entry = |&(pick, index): &(usize, usize)| {
            let (commitment, (cells, proofs)) = &claims[pick];
            (*commitment, index as u64, cells[index], proofs[index])
        };
        let (mut commitments, indices, mut cells, mut proofs): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
            picks.iter().map(entry).collect();
        spoil(&mut commitments, faults[0]);
        spoil(&mut cells, faults[1]);
        spoil(&mut proofs, faults[2]);
        let ours = MAINNET.verify_cell_kzg_proof_batch(&commitments, &indices, &cells, &proofs);
        let (c, p) = (their_points(&commitments), their_points(&proofs));
        let theirs = THEIRS.verify_cell_kzg_proof_batch(&c, &indices, &their_cells(&cells), &p);
        [verdict(ours), theirs.ok()]
    });
}
