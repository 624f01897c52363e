//! What the benchmarks time: each job beside c-kzg, blst or arkworks, on the same bytes.

pub mod client;

use bench_support::{Work, work};
use c_kzg::{Blob, Bytes48, KzgSettings};
use sextic::Bls12_381;
use sextic_ethereum::kzg::{Settings, Tables, kzg_to_versioned_hash};
use sextic_ethereum::precompile::point_evaluation;
use sha2::{Digest, Sha256};

use crate::mainnet;
use crate::peers::PRECOMPILES;

/// Times a job, given its name, our work and the peer's.
pub type Row<'a> = &'a mut dyn FnMut(&str, [Work; 2]);

/// A random field element.
fn element(seed: usize) -> [u8; 32] {
    let hash = Sha256::digest(seed.to_be_bytes());
    sextic::Scalar::<Bls12_381>::from_be_bytes_reduced(&hash)
        .to_be_bytes()
        .0
}

/// The jobs on blobs and cells, beside c-kzg.
pub fn kzg(row: Row, tables: Tables) {
    let text = mainnet::text();
    let ours = Settings::from_text(&text).unwrap().with_tables(tables);
    // Its table of 96 MiB.
    let theirs = KzgSettings::parse_kzg_trusted_setup(&text, 8).unwrap();
    macro_rules! both {
        ($name:literal, $job:ident($($our:expr),*), ($($their:expr),*)) => {
            row(
                concat!("`", stringify!($job), "`", $name),
                [work(|| ours.$job($($our),*).unwrap()),
                work(|| theirs.$job($($their),*).unwrap())])
        };
    }
    let blob = &Vec::from_iter((0..4096).flat_map(element));
    let commitment = &ours.blob_to_kzg_commitment(blob).unwrap();
    let proof = &ours.compute_blob_kzg_proof(blob, commitment).unwrap();
    let (b, c, p) = (
        &Blob::from_bytes(blob).unwrap(),
        &(*commitment).into(),
        &(*proof).into(),
    );
    both!("", blob_to_kzg_commitment(blob), (b));
    both!("", compute_blob_kzg_proof(blob, commitment), (b, c));
    both!(
        "",
        verify_blob_kzg_proof(blob, commitment, proof),
        (b, c, p)
    );
    let six = &vec![b.clone(); 6];
    both!(
        ", 6",
        verify_blob_kzg_proof_batch(&[blob; 6], &[commitment; 6], &[proof; 6]),
        (six, &[*c; 6], &[*p; 6])
    );

    let (cells, proofs) = &ours.compute_cells_and_kzg_proofs(blob).unwrap();
    let their_cells = &Vec::from_iter(cells.iter().copied().map(c_kzg::Cell::new));
    let their_proofs = &Vec::from_iter(proofs.iter().copied().map(Bytes48::new));
    let indices = &Vec::from_iter(0..128);
    both!("", compute_cells(blob), (b));
    both!("", compute_cells_and_kzg_proofs(blob), (b));
    both!(
        ", 64",
        recover_cells_and_kzg_proofs(&indices[64..], &cells[64..]),
        (&indices[64..], &their_cells[64..])
    );
    let (odd, odd_cells): (Vec<u64>, Vec<&[u8; 2048]>) =
        (0..).zip(cells).skip(1).step_by(2).unzip();
    let their_odd = Vec::from_iter(their_cells.iter().skip(1).step_by(2).copied());
    row(
        "`recover_cells`, 64, beside recovery with proofs",
        [
            work(|| ours.recover_cells(&odd, &odd_cells).unwrap()),
            work(|| {
                theirs
                    .recover_cells_and_kzg_proofs(&odd, &their_odd)
                    .unwrap()
            }),
        ],
    );
    both!(
        ", 128",
        verify_cell_kzg_proof_batch(&[commitment; 128], indices, cells, proofs),
        (&[*c; 128], indices, their_cells, their_proofs)
    );

    let (z, hash) = (element(0), kzg_to_versioned_hash(commitment).unwrap());
    let (proof, y) = ours.compute_kzg_proof(blob, &z).unwrap();
    let input = [&hash[..], &z, &y, commitment, &proof].concat();
    row(
        "`point_evaluation`",
        [
            work(|| point_evaluation(&ours, &input).unwrap()),
            work(|| {
                theirs
                    .verify_kzg_proof(c, &z.into(), &y.into(), &proof.into())
                    .unwrap()
            }),
        ],
    );
}

/// c-kzg loads with no table, but always transforms the points for the cells' proofs.
pub fn setup(row: Row, tables: Tables) {
    let text = &mainnet::text();
    let ours = || Settings::from_text(text).unwrap().with_tables(tables);
    let theirs = || KzgSettings::parse_kzg_trusted_setup(text, 0).unwrap();
    row("`from_text`", [work(ours), work(theirs)]);
    row(
        "`from_text` and `build_tables`",
        [work(|| ours().build_tables()), work(theirs)],
    );
}

/// Each precompile, beside blst or arkworks.
pub fn precompiles(row: Row) {
    for precompile in &PRECOMPILES {
        for (name, input) in precompile.timed_inputs() {
            row(
                &name,
                [
                    work(|| (precompile.ours)(&input).unwrap()),
                    work(|| (precompile.peer)(&input).unwrap()),
                ],
            );
        }
    }
}
