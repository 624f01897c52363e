//! The seed −2^77 + 2^50 + 2^33, whose second word is nearly empty, against the naive Tate pairing.

use num_bigint::BigInt;
use num_integer::Integer;
use sextic::curves::{CurveParams, SexticTwist};
use sextic::tower::{NonResidue, Tower};
use sextic::{Gt, Scalar, pairing};
use sextic_reference::naive::{SexticCurve, Twist};
use sextic_suite::fixtures::{coefficients, pair};
use sextic_suite::support::*;

sextic::include_curve!("OwnBls12_461");
type C = OwnBls12_461;

#[test]
fn the_pairing_is_bilinear_and_a_power_of_the_naive_one() {
    let (p, q) = pair::<C>(&5u8.into(), &7u8.into());
    let (g1, g2) = pair::<C>(&1u8.into(), &1u8.into());
    let value = pairing(&p, &q);
    assert_ne!(value, Gt::identity());
    on_each_backend(|_| assert_eq!(pairing(&g1, &g2) * Scalar::from(35), value));

    let r = modulus::<<C as CurveParams>::ScalarField>();
    let xi = (<C as Tower>::Xi::A.into(), <C as Tower>::Xi::B.into());
    let twist = if <C as CurveParams>::Twist::DIVIDES {
        Twist::D
    } else {
        Twist::M
    };
    let naive =
        SexticCurve::new(&modulus::<<C as Tower>::Fp>(), &r, &[(2, -1, 0)], xi, twist).unwrap();
    let (x, y) = (to_integers(&q.x()), to_integers(&q.y()));
    let tate = naive
        .tate([&to_integer(&p.x()), &to_integer(&p.y())], [&x, &y])
        .unwrap();

    // On every BLS12 curve, pairing^(2z³ + z² − 2z + 3) = tate^(z(z² + 1)(1 − z)).
    let z = BigInt::from(-(1i128 << 77) + (1 << 50) + (1 << 33));
    let power = |f: &[_], n: BigInt| {
        naive
            .pow(f, n.mod_floor(&r.clone().into()).magnitude())
            .unwrap()
    };
    assert_eq!(
        power(&coefficients(&value), 2 * z.pow(3) + z.pow(2) - 2 * &z + 3),
        power(&tate, &z * (z.pow(2) + 1) * (1 - &z))
    );
}
