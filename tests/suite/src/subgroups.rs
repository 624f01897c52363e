//! Subgroup tests and cofactor clearing, on elements inside and outside the subgroups.

use ff::Field as _;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use serde_json::Value;
use sextic::curves::{Affine, CurveParams, Model, OnCurve, OnTwist, Projective};
use sextic::field::Field;
use sextic::tower::{Fk, SexticExtension};
use sextic::*;

use crate::fixtures::{Tested, double_and_add, group_vectors, point};
use crate::support::*;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The point with its cofactor cleared, which must be a point and not (0 : 0 : 0).
pub fn cleared<M: Model>(point: &Projective<M>) -> Projective<M> {
    let cleared = point.clear_cofactor();
    assert_ne!(cleared, cleared + Projective::generator());
    cleared
}

fn points<M: Model>(outside: &Value, known: &Value) {
    let (g, identity) = (Projective::<M>::generator(), Projective::<M>::identity());
    let r = modulus::<<M::Curve as CurveParams>::ScalarField>();
    let image = cleared(&g);
    assert_ne!(image, identity);
    assert_eq!(cleared(&identity), identity);
    assert!(bool::from(
        identity.is_torsion_free() & image.is_torsion_free()
    ));
    for (index, case) in list(outside).iter().enumerate() {
        let p = point::<M>(&case["point"]);
        let refused = Affine::<M>::from_coordinates(p.x(), p.y()).err();
        assert_eq!(refused, Some(DecodeError::NotInSubgroup), "{case}");
        let p = Projective::from(p);
        // The operands of p + g differ by a point of order 2 for no point of the list.
        let (sum, result) = (p + g, cleared(&p));
        assert!(
            !bool::from(p.is_torsion_free() | sum.is_torsion_free()),
            "{case}"
        );
        assert!(bool::from(result.is_torsion_free()), "{case}");
        assert_eq!(cleared(&sum), result + image, "{case}");
        let kind = case["kind"].as_str().unwrap();
        if kind == "small_order" || kind == "order_divides_cofactor" {
            assert_eq!(result, identity, "{case}");
        }
        if index == 0 {
            assert_eq!(Affine::from(double_and_add(&result, &r) + g), g.into());
        }
        if index == 0 || case["order"] == "0x2" {
            on_each_backend(|backend| {
                assert!(
                    bool::from(g.is_torsion_free() & !p.is_torsion_free()),
                    "{backend}"
                );
                assert_eq!(cleared(&p), result, "{backend}");
            });
        }
    }
    for case in list(&known["points"]) {
        let p = point::<M>(&case["point"]);
        assert_eq!(case["member"], bool::from(p.is_torsion_free()), "{case}");
        assert_eq!(
            cleared(&p.into()),
            point::<M>(&case["cleared"]).into(),
            "{case}"
        );
    }
}

pub fn points_outside_are_refused_and_cleared<C: Tested>() {
    let (vectors, known) = (C::vectors(), group_vectors(C::FILE));
    assert!(!list(&vectors["g2_outside_subgroup"]).is_empty());
    points::<OnCurve<C>>(&vectors["g1_outside_subgroup"], &known["g1"]);
    points::<OnTwist<C>>(&vectors["g2_outside_subgroup"], &known["g2"]);
}

pub fn is_member<C: Curve>(f: &Fk<C>) -> bool {
    Gt::<C>::from_field(*f).is_ok()
}

/// Elements of Fp, other than 1, that pass the second half of the test: f^g(p) = 1 for the family's
/// short multiple g(p) of r. On Fp that exponent acts as g(1), which on a BLS curve is z − 1.
fn fixed_by_the_kernel(vectors: &Value, family: &str) -> Vec<BigUint> {
    let (p, z) = (integer(&vectors["p"]), signed(&vectors["z"]));
    let exponent: BigInt = match family {
        "BN" => z + 1,
        "KSS18" => 3 * z + 7,
        _ => z - 1,
    };
    let cofactor = (&p - 1u8) / (&p - 1u8).gcd(exponent.magnitude());
    let powers = (2..8u8).map(|c| BigUint::from(c).modpow(&cofactor, &p));
    let list: Vec<_> = powers.filter(|f| f.bits() > 1).take(2).collect();
    assert!(!list.is_empty() || !family.starts_with("BLS"));
    list
}

pub fn elements_outside_gt_are_refused<C: Tested>() {
    let g = pairing::<C>(&G1Affine::generator(), &G2Affine::generator()).to_field();
    let one = Fk::<C>::ONE;
    let any = g + one.double();
    let unitary = any.conjugate() * any.invert().unwrap();
    let degree = one.coefficients().len() / 6;
    let cyclotomic = C::frobenius(&unitary, degree) * unitary;
    let mut outside = vec![
        Fk::<C>::ZERO,
        one.double(),
        -one,
        -g,
        any,
        unitary,
        cyclotomic,
    ];
    for c in fixed_by_the_kernel(&C::vectors(), <C::Family as curves::Family>::NAME) {
        let mut flat = vec![BigUint::ZERO; 6 * degree];
        flat[0] = c;
        outside.push(from_integers(&flat));
    }
    for element in list(&group_vectors(C::FILE)["outside_gt"]) {
        let flat = integers(element);
        outside.push(Fk::<C>::from_powers(std::array::from_fn(|j| {
            from_integers(&flat[j * degree..])
        })));
    }
    on_each_backend(|backend| {
        assert!(is_member::<C>(&one) && is_member::<C>(&g), "{backend}");
        for (index, f) in outside.iter().enumerate() {
            assert!(!is_member::<C>(f), "element {index} on {backend}");
        }
    });
}
