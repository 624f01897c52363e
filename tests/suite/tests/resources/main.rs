//! Time, memory and threads: hostile input costs little, and no call hangs.

mod costs;
#[cfg(all(target_arch = "x86_64", feature = "parallel"))]
mod modes;
mod moduli;
#[cfg(feature = "parallel")]
mod pools;

use sextic_suite::fixtures::points;
use sextic_suite::support::ends;

type C = sextic::Bn254;
type Scalar = sextic::Scalar<C>;

/// Full-size scalars that look random.
fn scalars(count: usize) -> Vec<Scalar> {
    let first = Scalar::from_be_bytes_reduced(&[0xa7; 64]);
    let powers = std::iter::successors(Some(first), |s| Some(s * first));
    powers.take(count).collect()
}
