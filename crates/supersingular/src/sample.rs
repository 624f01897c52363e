//! Integers and field elements drawn from a message, for hashing by trial.

use num_bigint::BigUint;
use sha2::{Digest, Sha256};

use super::FiniteField;

/// Bytes enough that their remainder by `bound` is within 2⁻¹²⁸ of uniform.
pub fn bytes_for(bound: &BigUint) -> usize {
    bound.bits().div_ceil(8) as usize + 16
}

/// SHA-256 in counter mode over `len(dst) ‖ dst ‖ len(msg) ‖ msg`.
pub struct Sampler {
    prefix: Sha256,
    counter: u64,
}

impl Sampler {
    pub fn new(msg: &[u8], dst: &[u8]) -> Self {
        let mut prefix = Sha256::new();
        for part in [dst, msg] {
            prefix.update((part.len() as u64).to_be_bytes());
            prefix.update(part);
        }
        Self { prefix, counter: 0 }
    }

    /// An element of a curve's own field, and a bit to choose between y and its opposite.
    pub fn draw<F: FiniteField>(&mut self) -> (F, bool) {
        let size = F::size();
        let mut bytes = Vec::new();
        while bytes.len() <= bytes_for(&size) {
            let block = self.prefix.clone().chain_update(self.counter.to_be_bytes());
            bytes.extend_from_slice(&block.finalize());
            self.counter += 1;
        }
        let x = F::from_coefficients(&[BigUint::from_bytes_be(&bytes[1..]) % size]);
        (x.expect("a remainder is canonical"), bytes[0] & 1 == 1)
    }
}
