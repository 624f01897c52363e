//! Time, memory and threads: hostile input costs little, and no call hangs.

mod costs;
#[cfg(all(target_arch = "x86_64", feature = "parallel"))]
mod modes;
mod moduli;
#[cfg(feature = "parallel")]
mod pools;

use std::sync::mpsc;
use std::time::Duration;

use sextic_suite::fixtures::points;

type C = sextic::Bn254;
type Scalar = sextic::Scalar<C>;

/// Full-size scalars that look random.
fn scalars(count: usize) -> Vec<Scalar> {
    let first = Scalar::from_be_bytes_reduced(&[0xa7; 64]);
    let powers = std::iter::successors(Some(first), |s| Some(s * first));
    powers.take(count).collect()
}

/// Turns a test that never returns into one that fails.
fn ends(test: fn()) {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        test();
        sender.send(()).unwrap();
    });
    receiver.recv_timeout(Duration::from_secs(240)).unwrap();
}
