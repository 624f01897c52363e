//! Laws of the pairings of any embedding degree on toy curves, and the inputs that are refused.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sextic_reference::{
    BigInt, BigUint, Curve, Digits, Error, Family, Field, FinalExponentiation, G1, G2, Kind,
    Miller, Pairing, Parameters,
};

/// (p, r, t, a, b, k), found with PARI/GP.
type Toy = [i64; 6];

const BN: Toy = [103, 97, 7, 0, 5, 12];
const CUBIC: Toy = [3331, 181, -107, 0, 10, 9];
const UNTWISTED: Toy = [5051, 2551, -50, 20, 4, 3];

/// Each with the degree of its twist, and the number of terms in its modulus.
const TOYS: [(Toy, usize, usize); 16] = [
    ([5737, 151, 151, 0, 11, 2], 2, 2),
    (UNTWISTED, 1, 3),
    ([1597, 43, 50, 0, 1, 3], 3, 2),
    ([3307, 673, -57, 2, 5, 4], 2, 3),
    ([4969, 97, -74, 2, 0, 4], 4, 2),
    ([5441, 601, 33, 8, 5, 5], 1, 2),
    ([5101, 139, 98, 0, 1, 6], 6, 2),
    ([5021, 379, 95, 6, 14, 7], 1, 3),
    ([4409, 433, 80, 3, 0, 8], 4, 2),
    (CUBIC, 3, 2),
    ([4679, 397, -84, 20, 3, 9], 1, 3),
    ([5939, 431, -94, 4, 17, 10], 2, 3),
    ([821, 193, 50, 1, 0, 12], 4, 3),
    ([4957, 409, 50, 0, 1, 12], 6, 2),
    (BN, 6, 3),
    ([5623, 811, -53, 0, 5, 18], 6, 2),
];

const KINDS: [Kind; 7] = [
    Kind::Weil,
    Kind::Tate,
    Kind::ReversedTate,
    Kind::Ate,
    Kind::OptimalAte,
    Kind::TwistedAte,
    Kind::OptimalTwistedAte,
];

fn parameters([p, r, t, a, b, k]: Toy) -> Parameters {
    let (p, r) = (p.unsigned_abs().into(), r.unsigned_abs().into());
    Parameters {
        p,
        r,
        t: t.into(),
        a: a.into(),
        b: b.into(),
        k: k as usize,
    }
}

fn curve(toy: Toy) -> Curve {
    Curve::new(&parameters(toy)).unwrap()
}

fn ints(list: &[i64]) -> Vec<BigInt> {
    list.iter().map(|&n| n.into()).collect()
}

fn constant(c: u64, k: usize) -> Vec<BigUint> {
    (0..k)
        .map(|i| if i == 0 { c.into() } else { BigUint::ZERO })
        .collect()
}

fn bn_family(x: i64) -> Family {
    Family {
        x: x.into(),
        p: ints(&[1, 6, 24, 36, 36]),
        p_denominator: 1.into(),
        r: ints(&[1, 6, 18, 36, 36]),
    }
}

fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap();
}

/// Every loop gives `tate` to the pairing's exponent, and the exact loops agree before the power.
fn check_loops(curve: &Curve, pairing: &Pairing, weil: bool, (p, q): (&G1, &G2), tate: &[BigUint]) {
    let expected = curve
        .field()
        .pow(tate, pairing.exponent_over_tate())
        .unwrap();
    assert_eq!(
        pairing.evaluate(p, q).unwrap(),
        expected,
        "{:?}",
        curve.parameters()
    );
    let exact = pairing.unreduced(p, q, Miller::Classic(Digits::Binary));
    assert_eq!(
        pairing.unreduced(p, q, Miller::Classic(Digits::Signed)),
        exact
    );
    for digits in [Digits::Binary, Digits::Signed] {
        assert_eq!(pairing.unreduced(p, q, Miller::Boxall(digits)), exact);
        let short = pairing.unreduced(p, q, Miller::NoDenominators(digits));
        if weil || curve.parameters().k % 2 == 1 {
            assert_eq!(short, Err(Error::DenominatorsNeeded));
        } else {
            assert_eq!(
                FinalExponentiation::easy_then_plain(curve)
                    .apply(&short.unwrap())
                    .unwrap(),
                expected
            );
        }
    }
}

fn tate_of_generators(curve: &Curve) -> Vec<BigUint> {
    let Parameters { r, k, .. } = curve.parameters();
    let pairing = Pairing::new(curve, Kind::Tate).unwrap();
    let tate = pairing
        .evaluate(&curve.g1_generator(), &curve.g2_generator())
        .unwrap();
    assert_ne!(tate, constant(1, *k));
    assert_eq!(curve.field().pow(&tate, r).unwrap(), constant(1, *k));
    tate
}

/// Bilinearity and the closed-form exponents at once.
fn check_pairings(curve: &Curve, kinds: &[Kind], cases: u32) {
    let tate = tate_of_generators(curve);
    let pairings: Vec<_> = kinds
        .iter()
        .map(|&kind| (kind, Pairing::new(curve, kind).unwrap()))
        .collect();
    let scalar = || prop_oneof![1 => 0..2u32, 9 => any::<u32>()].prop_map(BigUint::from);
    for_all(cases, (scalar(), scalar()), |(m, n)| {
        let (p, q) = (
            curve.g1_generator().multiple(&m),
            curve.g2_generator().multiple(&n),
        );
        let tate = curve.field().pow(&tate, &(m * n)).unwrap();
        for (kind, pairing) in &pairings {
            check_loops(curve, pairing, *kind == Kind::Weil, (&p, &q), &tate);
        }
    });
}

#[test]
fn each_pairing_is_its_power_of_tate() {
    for (toy, d, terms) in TOYS {
        let curve = curve(toy);
        assert_eq!(curve.twist().map_or(1, |twist| twist.degree()), d);
        assert_eq!(
            curve
                .field()
                .modulus()
                .iter()
                .filter(|c| c.bits() > 0)
                .count(),
            terms
        );
        let [x, y] = curve.g2_generator().coordinates().unwrap();
        curve.g2(&x, &y).unwrap();
        check_pairings(&curve, &KINDS[..if d == 1 { 5 } else { 7 }], 3);
    }
}

#[test]
#[ignore = "slow"]
fn the_largest_degree_works() {
    check_pairings(&curve([5393, 2689, 16, 3, 0, 64]), &KINDS, 1);
}

/// Long entries make the loops pass through the point at infinity.
#[test]
fn any_relation_is_a_pairing_or_is_refused() {
    for (toy, kind, q) in [
        ([1597, 43, 50, 0, 1, 3], Kind::OptimalTwistedAte, 1597),
        ([4969, 97, -74, 2, 0, 4], Kind::OptimalAte, 4969),
        (BN, Kind::OptimalTwistedAte, 103 * 103),
    ] {
        let (curve, r) = (curve(toy), toy[1]);
        let tate = tate_of_generators(&curve);
        let entry = || {
            prop_oneof![
                -3..3i64,
                -9000..9000i64,
                (-9..9i64).prop_map(move |n| n * r)
            ]
        };
        for_all(40, (entry(), entry(), entry()), |(n, c1, c2)| {
            let vector = ints(&[n * r - (c1 * q + c2 * q * q) % r, c1, c2]);
            match Pairing::with_vector(&curve, kind, &vector) {
                Ok(pairing) => check_loops(
                    &curve,
                    &pairing,
                    false,
                    (&curve.g1_generator(), &curve.g2_generator()),
                    &tate,
                ),
                Err(error) => assert_eq!(error, Error::DegeneratePairing),
            }
        });
    }
}

#[test]
fn a_dense_modulus_keeps_the_twisted_pairings() {
    let dense = |n| {
        Curve::with_modulus(
            &parameters(CUBIC),
            &ints(&[n, 1234, -999, 7, 3000, 1, 55, -1600, 808, 1]),
        )
    };
    let curve = (1..).find_map(|n| dense(n).ok()).unwrap();
    assert!(curve.twist().is_none());
    check_pairings(&curve, &KINDS, 2);
}

#[test]
fn a_supersingular_curve_has_no_ate_pairing() {
    let curve = curve([3253, 1627, 0, 6, 17, 2]);
    check_pairings(&curve, &[Kind::Weil, Kind::Tate, Kind::OptimalAte], 3);
    assert_eq!(
        Pairing::new(&curve, Kind::Ate).err(),
        Some(Error::DegeneratePairing)
    );
}

#[test]
fn field_maps_and_final_exponentiations_are_plain_powers() {
    for (toy, ..) in TOYS {
        let curve = curve(toy);
        let (field, Parameters { p, r, k, .. }) = (curve.field(), curve.parameters());
        let mut methods = vec![
            FinalExponentiation::plain(&curve),
            FinalExponentiation::easy_then_plain(&curve),
            FinalExponentiation::avanzi_mihailescu(&curve),
            FinalExponentiation::nogami(&curve),
        ];
        if toy == BN {
            methods.push(FinalExponentiation::scott(&curve, &bn_family(1)).unwrap());
        }
        let coefficient =
            prop_oneof![Just(0), Just(toy[0] - 1), 0..toy[0]].prop_map(|c| BigUint::from(c as u64));
        let unit = prop::collection::vec(coefficient, *k)
            .prop_filter("zero", |a| a.iter().any(|c| c.bits() > 0));
        for_all(6, (unit, 0..2 * k), |(a, n)| {
            assert_eq!(
                field.mul(&a, &field.inverse(&a).unwrap()).unwrap(),
                constant(1, *k)
            );
            assert_eq!(field.frobenius(&a, n), field.pow(&a, &p.pow(n as u32)));
            for method in &methods {
                assert_eq!(
                    method.apply(&a),
                    field.pow(&a, &((p.pow(*k as u32) - 1u8) / r))
                );
            }
        });
    }
}

#[test]
fn bad_parameters_are_named() {
    for (toy, error) in [
        ([3331, 181, -107, 0, 10, 65], Error::DegreeOutOfRange),
        ([3331, 181, -107, 0, 10, 1], Error::DegreeOutOfRange),
        ([3, 7, -3, 2, 1, 6], Error::PrimeOutOfRange),
        ([3333, 181, -107, 0, 10, 9], Error::CompositeP),
        ([3331, 19 * 181, -107, 0, 10, 9], Error::CompositeR),
        ([3331, 0, -107, 0, 10, 9], Error::CompositeR),
        ([3331, 181, -107, 0, 3331, 9], Error::SingularCurve),
        ([3331, 181, -107, -3, 2, 9], Error::SingularCurve),
        ([3331, 181, -107 - 181, 0, 10, 9], Error::WrongTrace),
        // Within Hasse's bound, and r still divides p + 1 − t.
        ([3331, 181, -107 + 181, 0, 10, 9], Error::WrongTrace),
        ([3331, 181, 107, 0, 10, 9], Error::WrongTrace),
        ([103, 97, 7, 0, 1, 12], Error::WrongTrace),
        ([3331, 179, -107, 0, 10, 9], Error::WrongSubgroupOrder),
        ([3331, 181, -107, 0, 10, 3], Error::WrongEmbeddingDegree),
        ([3331, 181, -107, 0, 10, 18], Error::WrongEmbeddingDegree),
        ([17, 3, 0, 0, 1, 2], Error::DegenerateCurve),
    ] {
        assert_eq!(Curve::new(&parameters(toy)).err(), Some(error), "{toy:?}");
    }
    let huge = Parameters {
        p: (BigUint::from(1u8) << 4096) + 1u8,
        ..parameters(BN)
    };
    assert_eq!(Curve::new(&huge).err(), Some(Error::PrimeOutOfRange));
}

#[test]
fn bad_moduli_are_named() {
    let refusal = |modulus| Curve::with_modulus(&parameters(UNTWISTED), &ints(modulus)).err();
    assert_eq!(refusal(&[2, 0, 0, 1]), Some(Error::ReducibleModulus));
    assert_eq!(refusal(&[0, 0, 0, 1]), Some(Error::ReducibleModulus));
    assert_eq!(refusal(&[1, 1, 0, 2]), Some(Error::MalformedModulus));
    assert_eq!(refusal(&[1, 0, 1]), Some(Error::MalformedModulus));
    assert_eq!(refusal(&[]), Some(Error::MalformedModulus));

    // Gauss: (5⁴ − 5²)/4 monic quartics are irreducible over F_5.
    let quartic = |n: i64| Field::with_modulus(&5u8.into(), &ints(&[n, n / 5, n / 25, n / 125, 1]));
    assert_eq!((0..625).filter(|&n| quartic(n).is_ok()).count(), 150);
}

#[test]
fn bad_points_are_named() {
    let (curve, other) = (curve(CUBIC), curve(BN));
    let on_curve = (0..3331u64)
        .flat_map(|x| (0..3331).map(move |y| (x, y)))
        .filter(|(x, y)| y * y % 3331 == (x.pow(3) + 10) % 3331);
    let refused = on_curve
        .take(4)
        .find_map(|(x, y)| curve.g1(&x.into(), &y.into()).err());
    assert_eq!(refused, Some(Error::NotInG1));
    let [x, y] = curve.g1_generator().coordinates().unwrap();
    assert_eq!(curve.g1(&x, &(&y + 1u8)).err(), Some(Error::NotOnCurve));
    assert_eq!(
        curve.g1(&x, &(&y + 3331u32)).err(),
        Some(Error::MalformedElement)
    );

    // A point of G1 has order r, but the wrong eigenvalue.
    let [x, y] = [x, y].map(|c| constant(c.try_into().unwrap(), 9));
    assert_eq!(curve.g2(&x, &y).err(), Some(Error::NotInG2));
    assert_eq!(curve.g2(&y, &x).err(), Some(Error::NotOnCurve));
    assert_eq!(curve.g2(&x[..8], &y).err(), Some(Error::MalformedElement));
    let twist = curve.twist().unwrap();
    assert_eq!(
        twist.untwist(&x[..3], &y[..3]).err(),
        Some(Error::NotOnCurve)
    );
    assert_eq!(twist.untwist(&x, &y).err(), Some(Error::MalformedElement));

    let pairing = Pairing::new(&curve, Kind::Tate).unwrap();
    assert_eq!(
        pairing.evaluate(&other.g1_generator(), &curve.g2_generator()),
        Err(Error::ForeignPoint)
    );
    assert_eq!(
        pairing.evaluate(&curve.g1_generator(), &other.g2_generator()),
        Err(Error::ForeignPoint)
    );
}

#[test]
fn bad_vectors_families_and_elements_are_named() {
    let bn = curve(BN);
    let refusal = |kind, vector| Pairing::with_vector(&bn, kind, &ints(vector)).err();
    assert_eq!(refusal(Kind::OptimalAte, &[8, 1, -1, 1]), None);
    assert_eq!(
        refusal(Kind::OptimalAte, &[7, 1, -1, 1]),
        Some(Error::NotARelation)
    );
    // Φ12(p) is a multiple of r, but gives the trivial pairing.
    assert_eq!(
        refusal(Kind::OptimalAte, &[1, 0, -1, 0, 1]),
        Some(Error::DegeneratePairing)
    );
    assert_eq!(
        refusal(Kind::OptimalAte, &[]),
        Some(Error::DegeneratePairing)
    );
    assert_eq!(refusal(Kind::Tate, &[97]), Some(Error::VectorNotUsed));
    assert_eq!(
        Pairing::new(&curve(UNTWISTED), Kind::TwistedAte).err(),
        Some(Error::NoTwist)
    );

    for family in [
        bn_family(2),
        Family {
            p_denominator: 0.into(),
            ..bn_family(1)
        },
        Family {
            p: ints(&[103]),
            ..bn_family(1)
        },
        Family {
            r: ints(&[96, 1]),
            ..bn_family(1)
        },
        Family {
            r: ints(&[]),
            ..bn_family(1)
        },
    ] {
        assert_eq!(
            FinalExponentiation::scott(&bn, &family).err(),
            Some(Error::NotInFamily)
        );
    }
    assert_eq!(
        FinalExponentiation::nogami(&bn).apply(&constant(0, 12)),
        Err(Error::ZeroElement)
    );
    assert_eq!(
        bn.field().inverse(&constant(0, 12)),
        Err(Error::ZeroElement)
    );
    assert_eq!(
        bn.field().inverse(&constant(103, 12)),
        Err(Error::MalformedElement)
    );
}

#[test]
fn refusals_fit_caps_on_memory_and_time() {
    caps::assert_pass(&["bad_parameters_are_named", "bad_moduli_are_named"]);
}
