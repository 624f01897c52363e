//! Deriving and splitting keys, which is the same on every curve.

use std::convert::Infallible;

use rand_core::{TryCryptoRng, TryRng};
use sextic::Bls12_381;
use sextic::bls::{Basic, Commitments, SecretKey, SecretShare};

use crate::secret::{Tally, check, hide};

/// Gives bytes of 1, through a function that may hide them.
struct Ones(fn(u8) -> u8);

impl TryCryptoRng for Ones {}

impl TryRng for Ones {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0(1).into())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0(1).into())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill(self.0(1));
        Ok(())
    }
}

pub fn derived_and_split(tally: &mut Tally) {
    let scheme = Basic::<Bls12_381>::new();
    // Commitments are public, so the checks of a share take them from a key that is not hidden.
    let known = SecretKey::key_gen(&[2; 32], b"").unwrap();
    let commitments = Commitments::<Bls12_381>::from_bytes(&scheme.public_key(&known).to_bytes());
    let (commitments, key) = (commitments.unwrap(), &hide(known));
    let share = &SecretShare::new(3, key.clone()).unwrap();
    check!(tally:
        key.derive_path("m/12381/0").unwrap(),
        scheme.split(key, 3, 1..=4, &mut Ones(hide)).unwrap().1[3].key().clone(),
        // So many coefficients take a table and FFTs.
        scheme.split(key, 513, 1..=513, &mut Ones(hide)).unwrap().1[512].key().clone(),
        // The weights of a batch are public.
        commitments.verify_share_batch([share], &mut Ones(|one| one)).map(|()| key.clone()).unwrap(),
        SecretShare::<Bls12_381>::from_bytes(&share.to_bytes()).unwrap().key().clone(),
        commitments.verify_share(share).map(|()| key.clone()).unwrap(),
        scheme.sign_share(share, &commitments.public_key(), b"message"),
    );
}
