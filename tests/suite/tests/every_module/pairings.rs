//! The optimal ate pairing against known answers, its own laws and the naive Tate pairing.

use sextic::tower::Tower;
use sextic::*;
use sextic_suite::support::*;

/// (−1, 0) has order 2 on BLS12-377, and only an unchecked function lets it in. Its zero must not
/// wipe the other pairs from a shared inversion and leave 1.
#[test]
fn a_division_by_zero_passes_no_check() {
    let [one, zero] = [1u8, 0].map(|n| from_integer::<<Bls12_377 as Tower>::Fp>(&n.into()));
    let bad = G1Affine::<Bls12_377>::from_coordinates_unchecked(-one, zero).unwrap();
    on_each_backend(|backend| {
        let mut pairs = [(G1Affine::generator(), G2Affine::generator()); 24];
        pairs[4..8].fill((bad, G2Affine::generator()));
        assert!(!bool::from(pairing_check(&pairs)), "{backend}");
    });
}
