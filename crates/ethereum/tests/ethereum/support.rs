//! What several tests share.

use std::fmt::Debug;
use std::sync::LazyLock;

use ethereum_support::trapdoor::{Trapdoor, noise};
pub use ethereum_support::verdict;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sextic_ethereum::Error;
use sextic_ethereum::kzg::Settings;

/// A setup for blobs of 256 elements, which have 8 cells when extended.
pub static TRAPDOOR: LazyLock<Trapdoor> = LazyLock::new(|| Trapdoor::new(noise(0, 1)[0], 256));
pub static SMALL: LazyLock<Settings> = LazyLock::new(|| TRAPDOOR.settings());

pub static MAINNET: LazyLock<Settings> =
    LazyLock::new(|| Settings::from_text(&ethereum_support::mainnet::text()).unwrap());

/// No entries.
pub const NONE: &[&[u8]] = &[];

/// A compressed point with these flags, and this small x.
pub const fn compressed<const N: usize>(flags: u8, x: u8) -> [u8; N] {
    let mut bytes = [0; N];
    (bytes[0], bytes[N - 1]) = (flags, x);
    bytes
}

pub const INFINITY: [u8; 48] = compressed(0xc0, 0);

/// Runs `test` on the same random cases every time.
pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(4844),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

/// Checks that a verifier found its input well formed, and the claim true or false.
#[track_caller]
pub fn finds(outcome: Result<(), Error>, holds: bool) {
    assert_eq!(verdict(outcome), Some(holds), "{outcome:?}");
}

#[track_caller]
pub fn refuses<T: Debug>(outcome: Result<T, Error>, message: &str) {
    assert_eq!(outcome.unwrap_err().to_string(), message);
}
