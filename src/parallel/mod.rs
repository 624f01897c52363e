//! Pairings on the threads of the current [rayon] pool.
//!
//! A function with a serial namesake returns what that does, and on a pool of one thread it is that
//! function. Choose the pool with [`rayon::ThreadPool::install`]. Outside any pool they use rayon's
//! global one, and the first call starts its threads if nothing else has.
//!
//! The calling thread takes part, and does whatever the pool is too busy to begin. It waits only for
//! tasks that a worker has begun, and runs no other job meanwhile. So calls may come from inside
//! rayon tasks, and from many threads at once. Where a function takes constant time, how its work
//! is divided never depends on its secrets.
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
/// The hard part of the final exponentiation stays on one thread, so little is gained past four.
/// Where the loop is too short to repay waking a thread, this is the serial call.
pub fn pairing<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    let threads = rayon::current_num_threads();
    match (threads > 1).then(|| Plan::pairing(threads)) {
        Some(plan) if plan.is_faster() => plan.run(p, q),
        _ => crate::pairing::pairing(p, q),
    }
}

/// [`beta_weil`](crate::beta_weil), with its 2e Miller functions grouped or cut to fit the threads.
///
/// It has no hard part, so with enough threads it is the quicker of the two pairings. **Its value
/// differs from that of [`pairing()`].**
pub fn beta_weil<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    match rayon::current_num_threads() {
        1 => crate::pairing::beta_weil(p, q),
        threads => Plan::beta_weil(threads).run(p, q),
    }
}
