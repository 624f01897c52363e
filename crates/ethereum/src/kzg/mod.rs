//! KZG commitments to blobs (EIP-4844), and their cells (EIP-7594).
//!
//! The methods of [`Settings`] have the names and the order of arguments of the consensus specifications.
//! A list is a slice of anything that gives bytes. A verifier fails with [`Cause::InvalidProof`] on a false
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
mod setup;
mod tables;
mod transcript;

use alloc::vec::Vec;
use core::fmt;

use fk20::Fk20;
use polynomial::Domains;
use setup::Setup;
use sextic::{Bls12_381, G2Prepared, miller_loop_prepared};
use sha2::{Digest, Sha256};
pub use tables::Tables;
use tables::{Bases, Lazy};

use crate::error::require;
use crate::{Cause, Error, G1Affine, decode, threads};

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
/// has atomic compare-and-swap.
pub struct Settings {
    setup: Setup,
    domains: Domains,
    /// −H, for the generator H of G2.
    minus_one: G2Prepared<Bls12_381>,
    /// τ·H, for the setup's secret τ.
    tau: G2Prepared<Bls12_381>,
    /// τ⁶⁴·H.
    tau_to_cell: G2Prepared<Bls12_381>,
    tables: Tables,
    lagrange: Lazy<Bases>,
    fk20: Lazy<Fk20>,
}

impl Settings {
    /// Reads a setup in the format of c-kzg's `trusted_setup.txt`: the numbers 4096 and 65, then in hex
    /// the Lagrange points of G1, the powers in G2 and the powers in G1. Any white space may part them.
    ///
    /// Every point must be in its group, and all must come from one secret. Nothing in a setup shows
    /// whether someone knows that secret, so **take the file from a source that you trust.**
    ///
    /// For tests, 4096 may be a smaller power of two, down to 64. Blobs then have that many elements.
    ///
    /// # Errors
    ///
    /// The `argument` is `text`, `g1_lagrange`, `g2_monomial` or `g1_monomial`.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let setup = Setup::read(text)?;
        Ok(Self {
            domains: Domains::new(setup.g1_lagrange.len()),
            minus_one: (-setup.g2_monomial[0]).into(),
            tau: setup.g2_monomial[1].into(),
            tau_to_cell: setup.g2_monomial[CELL].into(),
            setup,
            tables: Tables::default(),
            lagrange: Lazy::new(),
            fk20: Lazy::new(),
        })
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

    /// 4096, with Ethereum's setup.
    pub fn field_elements_per_blob(&self) -> usize {
        self.setup.g1_lagrange.len()
    }

    fn lagrange(&self) -> &Bases {
        let points = &self.setup.g1_lagrange;
        (self.lagrange).get(|| Bases::new(points.clone(), self.tables, threads::count()))
    }

    fn fk20(&self) -> &Fk20 {
        (self.fk20).get(|| Fk20::new(&self.setup.g1_monomial, self.tables))
    }

    /// Checks that `product` is s·`quotient`, given s·H. If not, the proofs in `argument` are false.
    fn check_multiple(
        &self,
        argument: &'static str,
        product: G1Affine,
        quotient: G1Affine,
        s: &G2Prepared<Bls12_381>,
    ) -> Result<(), Error> {
        let value = miller_loop_prepared(&[(&product, &self.minus_one), (&quotient, s)]);
        let holds = value.final_exponentiation().is_identity();
        require(holds.into(), argument, Cause::InvalidProof)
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
    decode::length("commitment", commitment, 48)?;
    let mut hash: [u8; 32] = Sha256::digest(commitment).into();
    hash[0] = 1;
    Ok(hash)
}
