//! KZG commitments to blobs (EIP-4844), and their cells (EIP-7594).
//!
//! [`Settings`] holds a whole trusted setup and does every job. A [`Verifier`] checks single proofs, and
//! needs no file. Their methods have the names and the order of arguments of the consensus specifications.
//! A list is a slice of anything that gives bytes. A verifier fails with [`InvalidProof`](crate::Cause::InvalidProof) on a false
//! proof, and with another cause on malformed input. All inputs are taken to be public, and the time
//! depends on them.
//!
//! | Value | Bytes | Is well formed if |
//! |---|--:|---|
//! | Field element | 32 | it is a big-endian integer below r |
//! | Blob | 131072 | it is 4096 field elements |
//! | Cell | 2048 | it is 64 field elements. Its index is below 128 |
//! | Commitment, proof | 48 | it is a compressed point of G1, or infinity |

mod blobs;
mod cells;
mod fk20;
mod polynomial;
mod recovery;
mod setup;
mod tables;
mod transcript;
mod verifier;

use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use fk20::Fk20;
use polynomial::Domains;
use setup::Setup;
use sextic::{Bls12_381, G2Prepared};
use sha2::{Digest, Sha256};
pub use tables::Tables;
use tables::{Bases, Lazy};
pub use verifier::Verifier;

use crate::{Error, Part, decode, threads};

/// The bytes of a blob, with Ethereum's setup.
pub const BYTES_PER_BLOB: usize = 32 * MOST_ELEMENTS;
/// The bytes of a cell.
pub const BYTES_PER_CELL: usize = 32 * CELL;
/// The cells of an extended blob, with Ethereum's setup. The first half are the blob itself.
pub const CELLS_PER_EXT_BLOB: usize = 2 * MOST_ELEMENTS / CELL;

/// The field elements of Ethereum's blobs.
const MOST_ELEMENTS: usize = 4096;
/// The field elements of a cell.
const CELL: usize = 64;

/// All the cells of an extended blob, and the proof of each.
pub type CellsAndProofs = (Vec<[u8; BYTES_PER_CELL]>, Vec<[u8; 48]>);

/// A trusted setup that has been checked, and its [`Tables`]. Threads may share one, on any target that
/// has atomic compare-and-swap. It dereferences to its [`Verifier`], which has `verify_kzg_proof`.
///
/// Each reader checks that every point is in its group, and that all come from one secret τ. Nothing in a
/// setup shows whether someone knows that secret, so **take the file from a source that you trust.**
///
/// Setups from before EIP-7594 lack the powers of τ in G1. The readers then compute them, by an FFT of
/// the Lagrange points, which takes several times as long as the rest of the loading.
///
/// For tests, a setup may have a smaller power of two than 4096, down to 64. Blobs then have that many
/// elements.
pub struct Settings {
    setup: Setup,
    domains: Domains,
    verifier: Verifier,
    /// τ⁶⁴·H.
    tau_to_cell: G2Prepared<Bls12_381>,
    tables: Tables,
    lagrange: Lazy<Bases>,
    fk20: Lazy<Fk20>,
}

impl Settings {
    /// Reads a setup in the format of c-kzg's `trusted_setup.txt`: the numbers 4096 and 65, then in hex
    /// the Lagrange points of G1, the powers in G2 and the powers in G1. Any white space may part them.
    /// The older file, which ends after the powers in G2, is read too.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Setup::from_text(text).map(Self::new)
    }

    /// Reads a setup in the JSON of the specifications' `trusted_setup_4096.json`: an object with the lists
    /// of hex strings `g1_monomial`, `g1_lagrange` and `g2_monomial`. The older file, which has no
    /// `g1_monomial`, is read too. Other members of the object are ignored.
    #[cfg(feature = "serde")]
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Setup::from_json(text).map(Self::new)
    }

    /// Reads a setup from three lists of compressed points, each back to back, as c-kzg's
    /// `load_trusted_setup` takes them. For an older setup, `g1_monomial` is empty.
    pub fn from_bytes(
        g1_monomial: &[u8],
        g1_lagrange: &[u8],
        g2_monomial: &[u8],
    ) -> Result<Self, Error> {
        Setup::from_bytes(g1_monomial, g1_lagrange, g2_monomial).map(Self::new)
    }

    fn new(setup: Setup) -> Self {
        let elements = setup.g1_lagrange.len();
        Self {
            domains: Domains::new(elements),
            verifier: Verifier::from_point(setup.g2_monomial[1], elements),
            tau_to_cell: setup.g2_monomial[CELL].into(),
            setup,
            tables: Tables::default(),
            lagrange: Lazy::new(),
            fk20: Lazy::new(),
        }
    }

    /// The same settings, with tables of another size. Any that were built are dropped.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        Self {
            tables,
            lagrange: Lazy::new(),
            fk20: Lazy::new(),
            ..self
        }
    }

    /// Builds the tables now, so that no later call has to.
    pub fn build_tables(&self) {
        self.lagrange().build_tables();
        self.fk20().build_tables();
    }

    fn lagrange(&self) -> &Bases {
        let points = &self.setup.g1_lagrange;
        (self.lagrange).get(|| Bases::new(points.clone(), self.tables, threads::count()))
    }

    fn fk20(&self) -> &Fk20 {
        (self.fk20).get(|| Fk20::new(&self.setup.g1_monomial, self.tables))
    }
}

impl Deref for Settings {
    type Target = Verifier;

    fn deref(&self) -> &Verifier {
        &self.verifier
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("field_elements_per_blob", &self.field_elements_per_blob())
            .field("tables", &self.tables)
            .finish_non_exhaustive()
    }
}

/// The name by which a transaction refers to a commitment: its SHA-256, with 1 for the first byte.
///
/// # Errors
///
/// If there are not 48 bytes. They are not decoded.
pub fn kzg_to_versioned_hash(commitment: &[u8]) -> Result<[u8; 32], Error> {
    decode::length(Part::Commitment, commitment, 48)?;
    let mut hash: [u8; 32] = Sha256::digest(commitment).into();
    hash[0] = 1;
    Ok(hash)
}
