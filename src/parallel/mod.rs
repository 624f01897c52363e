//! Pairings on the threads of the current [rayon] pool.
//!
//! A function here returns the same result as the serial function of the same name, except that a Miller value may
//! differ by a factor that the final exponentiation removes. On a pool of one thread it runs serially.
//! Choose the pool with [`rayon::ThreadPool::install`]. Outside any pool these functions use
//! rayon's global one, and the first call starts its threads if nothing else has.
//!
//! The calling thread takes part in the work, and does every task that the pool is too busy to begin. It waits
//! only for tasks that a worker has already begun, and runs no unrelated job meanwhile. So calls may come from
//! inside rayon tasks, and from many threads at once. In a function that takes constant time, the division of
//! the work never depends on secrets.
//!
//! ```
//! use sextic::{Bls12_381 as C, G1Affine, G2Affine, pairing, parallel};
//!
//! let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
//! let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build()?;
//! assert_eq!(pool.install(|| parallel::pairing(&p, &q)), pairing(&p, &q));
//! # Ok::<(), rayon::ThreadPoolBuildError>(())
//! ```

mod cuts;
mod decoding;
mod fft;
mod lists;
mod msm;
pub(crate) mod plan;
mod pool;
mod prices;
mod signatures;

pub use decoding::{
    check_subgroup_batch_vartime, from_compressed_batch_in_vartime, from_compressed_batch_vartime,
    from_uncompressed_batch_in_vartime,
};
pub use fft::{fft, fft_bit_reversed, ifft, ifft_bit_reversed};
pub use lists::{miller_loop, multi_pairing, pairing_batch, pairing_check};
pub use msm::msm_vartime;
use plan::Plan;
pub use pool::{for_each, map};
pub use signatures::verify_batch;

use crate::pairing::{Curve, G1Affine, G2Affine, Gt};

/// [`pairing`](crate::pairing()), with its Miller loop cut into a segment for each thread.
///
/// The hard part of the final exponentiation stays on one thread, so little is gained beyond four threads. If
/// the loop is too short to repay the time of waking a thread, the pairing runs serially.
pub fn pairing<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    let threads = rayon::current_num_threads();
    match (threads > 1).then(|| Plan::pairing(threads)) {
        Some(plan) if plan.is_faster() => plan.run(p, q),
        _ => crate::pairing::pairing(p, q),
    }
}

/// [`beta_weil`](crate::beta_weil), with its k/3 Miller loops grouped or cut to fit the threads. Here k is the
/// embedding degree.
///
/// The β-Weil pairing skips the hard part of the final exponentiation, so with enough threads it is the faster
/// of the two pairings. **Its value differs from that of [`pairing()`].**
pub fn beta_weil<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    match rayon::current_num_threads() {
        1 => crate::pairing::beta_weil(p, q),
        threads => Plan::beta_weil(threads).run(p, q),
    }
}
