//! Points of small order, which only the `_unchecked` decoders let in.

use ff::Field as _;
use sextic::DecodeError::{NotInSubgroup, Zero};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::{G1Affine, G2Affine, G2Prepared, MillerValue, miller_loop, miller_loop_prepared};

use crate::fixtures::{Tested, point};
use crate::support::*;

/// (x, y) is a point of its own, and neither it nor its sum with the generator is in the group.
fn is_refused_and_cleared<M: Model>(x: M::Field, y: M::Field) {
    let t = Affine::<M>::from_coordinates_unchecked(x, y).unwrap();
    assert!(!bool::from(t.is_identity()));
    let bytes = t.to_compressed();
    assert!(Affine::from_compressed_unchecked(&bytes) == Ok(t));
    assert_eq!(
        Affine::<M>::from_compressed(&bytes).err(),
        Some(NotInSubgroup)
    );

    let (t, g) = (Projective::from(t), Projective::<M>::generator());
    let sum = Affine::from(t + g);
    assert_eq!(
        Affine::<M>::from_coordinates(sum.x(), sum.y()).err(),
        Some(NotInSubgroup)
    );
    // In affine form (0 : 0 : 0) would be the identity, and it absorbs g.
    assert!(Affine::from(t.clear_cofactor() + g) == Affine::generator());
    assert!(Affine::from((t + g).clear_cofactor()) == g.clear_cofactor().into());
}

fn orders_two_and_three<M: Model>(vectors: &serde_json::Value, cofactor: &str, outside: &str) {
    let (zero, one) = (M::Field::ZERO, M::Field::ONE);
    let cofactor = integer(&vectors[cofactor]);
    if let Some(y) = M::b().sqrt().into_option() {
        assert_eq!(&cofactor % 3u8, 0u8.into());
        is_refused_and_cleared::<M>(zero, y);
        is_refused_and_cleared::<M>(zero, -y);
    }

    // The three points of order 2 differ by a cube root of unity. If b = 1, one of them is (−1, 0).
    let cases = vectors[outside].as_array().unwrap();
    let case = cases.iter().find(|case| case["order"] == "0x2");
    assert_eq!(case.is_some(), !cofactor.bit(0));
    if let Some(case) = case {
        let root = (-one.double() - one).sqrt().unwrap();
        let omega = (root - one) * one.double().invert().unwrap();
        let x = point::<M>(&case["point"]).x();
        let abscissas = [x, x * omega, x * omega.square()];
        assert_eq!(abscissas.contains(&-one), M::b() == one);
        for x in abscissas {
            is_refused_and_cleared::<M>(x, zero);
        }
    }
}

pub fn points_of_order_two_and_three_are_refused_and_cleared<C: Tested>() {
    let vectors = C::vectors();
    orders_two_and_three::<OnCurve<C>>(&vectors, "h1", "g1_outside_subgroup");
    orders_two_and_three::<OnTwist<C>>(&vectors, "h2", "g2_outside_subgroup");
}

/// A pairing of such points means nothing, but must not panic. Where the walk meets the identity,
/// as it does on several of the curves, the lines vanish, and that zero must not pass for 1.
pub fn a_vanishing_miller_value_never_gives_one<C: Tested>() {
    let vectors = C::vectors();
    let small = |group: &str| {
        let cases = vectors[group].as_array().unwrap();
        let case = cases.iter().find(|case| case["kind"] == "small_order");
        case.map_or(&serde_json::Value::Null, |case| &case["point"])
    };
    let (p, q) = (
        point(small("g1_outside_subgroup")),
        point(small("g2_outside_subgroup")),
    );
    for pair in [
        (p, G2Affine::generator()),
        (G1Affine::generator(), q),
        (p, q),
    ] {
        let f = miller_loop::<C>(&[pair]);
        let value = f.final_exponentiation();
        if MillerValue::<C>::from_bytes(&f.to_bytes()).err() == Some(Zero) {
            assert!(!bool::from(value.is_identity() | value.is_torsion_free()));
        }
    }
}

/// Stored lines are divided by their terms in y, of which one may be zero for such a point.
pub fn a_prepared_point_of_small_order_passes_no_check<C: Tested>() {
    let (vectors, g) = (C::vectors(), G1Affine::<C>::generator());
    let cases = vectors["g2_outside_subgroup"].as_array().unwrap();
    let small = cases.iter().filter(|case| case["kind"] == "small_order");
    for case in small {
        let q = point(&case["point"]);
        let walked = miller_loop::<C>(&[(g, q)]).to_bytes();
        let vanishes = MillerValue::<C>::from_bytes(&walked).err() == Some(Zero);
        on_each_backend(|backend| {
            if crate::kinds::is_redundant::<C>(backend) {
                return;
            }
            let passes = |terms: &[_]| {
                bool::from(
                    miller_loop_prepared(terms)
                        .final_exponentiation()
                        .is_identity(),
                )
            };
            let ([bad, good], minus_g) = (&[q, G2Affine::generator()].map(G2Prepared::from), &-g);
            assert!(!passes(&[(&g, bad)]), "{backend}: {case}");
            assert!(
                !passes(&[(&g, good), (&g, bad), (minus_g, good)]),
                "{backend}: {case}"
            );
            assert!(
                !(vanishes && passes(&[(&g, bad), (minus_g, bad)])),
                "{backend}: {case}"
            );
        });
    }
}
