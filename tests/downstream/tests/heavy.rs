//! A curve with very large constants falls back to words, and is not refused.
#![forbid(unsafe_code)]

use sextic::__internals::{AnyCpu, InWords, pairing_on};
use sextic::*;
use sextic_suite::bounds::primes;
use sextic_suite::fixtures::pair;
use sextic_suite::support::on_each_backend;

sextic::include_curve!("Heavy");

fn is_bilinear_and_equals_words<C: Curve>() {
    let (g1, g2) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
    let base = pairing_on::<C, InWords<C::Fp>>(AnyCpu, &g1, &g2);
    assert!(bool::from(base.is_torsion_free() & !base.is_identity()));
    let value = (0..35).fold(Gt::identity(), |sum, _| sum + base);
    on_each_backend(|backend| {
        let (p, q) = pair::<C>(&5u8.into(), &7u8.into());
        assert_eq!(pairing(&p, &q), value, "{backend}");
        assert_eq!(base * Scalar::from(35), value, "{backend}");
        let prepared = miller_loop_prepared(&[(&p, &q.into())]);
        assert_eq!(prepared.final_exponentiation(), value, "{backend}");
    });
}

#[test]
fn a_very_heavy_tower_falls_back_to_words() {
    assert_eq!(primes::<Heavy>(), [0, 0]);
    assert!(matches!(
        Backend::of::<Heavy>(),
        Backend::Portable | Backend::Adx | Backend::Aarch64
    ));
    is_bilinear_and_equals_words::<Heavy>();
}
