//! Challenges, by the method of Fiat and Shamir. Each must hash every input of its claim: a forger could
//! choose any other after seeing the challenge. `n` is the number of elements in a blob.

use sha2::{Digest, Sha256};

use super::CELL;
use crate::Scalar;
use crate::decode::Elements;

/// The z at which a blob is opened: the specification's `compute_challenge`, in which n takes 16 bytes.
pub fn blob(n: usize, blob: Elements, commitment: &[u8]) -> Scalar {
    let mut transcript = Transcript::new(b"FSBLOBVERIFY_V1_");
    transcript.number(0).number(n);
    transcript.bytes(blob.bytes()).bytes(commitment).challenge()
}

/// The challenge of the specification's `verify_kzg_proof_batch`, given each z and y.
pub fn openings(
    n: usize,
    commitments: &[&[u8]],
    claims: &[(Scalar, Scalar)],
    proofs: &[&[u8]],
) -> Scalar {
    let mut transcript = Transcript::new(b"RCKZGBATCH___V1_");
    transcript.number(n).number(claims.len());
    for (i, (z, y)) in claims.iter().enumerate() {
        transcript.bytes(commitments[i]).bytes(&z.to_be_bytes());
        transcript.bytes(&y.to_be_bytes()).bytes(proofs[i]);
    }
    transcript.challenge()
}

/// The specification's `compute_verify_cell_kzg_proof_batch_challenge`. The commitments are distinct, and
/// that of cell i is number `owners[i]`.
pub fn cells(
    n: usize,
    commitments: &[&[u8]],
    owners: &[usize],
    indices: &[usize],
    cells: &[Elements],
    proofs: &[&[u8]],
) -> Scalar {
    let mut transcript = Transcript::new(b"RCKZGCBATCH__V1_");
    transcript.number(n).number(CELL);
    transcript.number(commitments.len()).number(cells.len());
    for commitment in commitments {
        transcript.bytes(commitment);
    }
    for (i, cell) in cells.iter().enumerate() {
        transcript.number(owners[i]).number(indices[i]);
        transcript.bytes(cell.bytes()).bytes(proofs[i]);
    }
    transcript.challenge()
}

/// The ρ with which a setup is checked, from the bytes of its lists.
pub fn setup(lists: [&[u8]; 3]) -> Scalar {
    let mut transcript = Transcript::new(b"sextic-ethereum setup");
    for list in lists {
        transcript.number(list.len()).bytes(list);
    }
    transcript.challenge()
}

struct Transcript(Sha256);

impl Transcript {
    fn new(domain: &[u8]) -> Self {
        Self(Sha256::new_with_prefix(domain))
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update(bytes);
        self
    }

    fn number(&mut self, number: usize) -> &mut Self {
        self.bytes(&(number as u64).to_be_bytes())
    }

    fn challenge(&mut self) -> Scalar {
        Scalar::from_be_bytes_reduced(&self.0.finalize_reset())
    }
}

#[cfg(test)]
mod tests;
