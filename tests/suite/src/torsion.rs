//! Points of small order, which only the `_unchecked` decoders let in.

use ff::Field as _;
use sextic::DecodeError::{NotInSubgroup, NotOnCurve, Zero};
use sextic::bls::{
    Aggregate, Basic, Error, MinPk, MinSig, PublicKey, SecretKey, Signature, Variant,
};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::{
    Curve, FixedBase, Gt, MsmTable, Scalar, beta_weil, classical, pairing, pairing_check,
};
use sextic::{G1Affine, G2Affine, G2Prepared, MillerValue, miller_loop, miller_loop_prepared};

use crate::batches::{Form, first_outside};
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

/// A point of order 2 among the known answers, if the curve has one.
fn order_two<M: Model>(outside: &serde_json::Value) -> Option<Affine<M>> {
    let mut cases = outside.as_array()?.iter();
    Some(point(&cases.find(|case| case["order"] == "0x2")?["point"]))
}

/// The chord and tangent rule, case by case.
fn textbook_sum<M: Model>(p: Affine<M>, q: &Affine<M>) -> Affine<M> {
    let (rise, run) = match (p.is_identity().into(), q.is_identity().into()) {
        (true, _) => return *q,
        (_, true) => return p,
        _ if p == -q => return Affine::identity(),
        _ if p == *q => (p.x().square().double() + p.x().square(), p.y().double()),
        _ => (q.y() - p.y(), q.x() - p.x()),
    };
    let slope = rise * run.invert().unwrap();
    let x = slope.square() - p.x() - q.x();
    Affine::from_coordinates_unchecked(x, slope * (p.x() - x) - p.y()).unwrap()
}

/// Lists on both sides of each change of method, in which terms and partial sums differ by a point of order 2.
fn sums<C: Curve, V: Variant>(outside: &serde_json::Value) {
    let Some(t) = order_two::<V::Signatures<C>>(outside) else {
        return;
    };
    let (g, identity) = (Affine::generator(), Affine::identity());
    let shifted = textbook_sum(g, &t);
    let mut lists = vec![vec![g, shifted], vec![g, -g, t, identity, t, shifted, -g]];
    for len in [1, 2, 39, 40, 41, 42, 81, 161, 4097] {
        lists.push(Vec::from_iter((0..len).map(|i| if i == 0 { t } else { g })));
        lists.push(Vec::from_iter(
            (0..len).map(|i| if i == len - 1 { t } else { identity }),
        ));
        lists.push(Vec::from_iter(
            (0..len).map(|i| [shifted, g, t, -g, -shifted][i % 5]),
        ));
    }
    let expected = Vec::from_iter(
        lists
            .iter()
            .map(|list| list.iter().fold(identity, textbook_sum)),
    );
    on_each_backend(|backend| {
        for (list, expected) in lists.iter().zip(&expected) {
            let case = format!("{} points on {backend}", list.len());
            assert_eq!(
                Affine::from(Projective::sum_vartime(list)),
                *expected,
                "{case}"
            );
            let signatures =
                Vec::from_iter(list.iter().copied().map(Signature::<C, V>::from_point));
            let aggregate = Signature::aggregate(&signatures).unwrap();
            assert_eq!(aggregate.point(), expected, "{case}");
        }
    });
}

pub fn sums_are_right_on_the_whole_curve<C: Tested>() {
    let vectors = C::vectors();
    sums::<C, MinSig>(&vectors["g1_outside_subgroup"]);
    sums::<C, MinPk>(&vectors["g2_outside_subgroup"]);
}

/// No test and no decoder takes this value for a point, in either form.
#[track_caller]
fn is_no_point<M: Model>(value: impl Into<Projective<M>>) {
    let value: Projective<M> = value.into();
    let (g, affine) = (Projective::generator(), Affine::from(value));
    for other in [value, g, Projective::identity()] {
        assert_ne!(value, other);
        assert_ne!(other, value);
        assert_ne!(affine, other.into());
    }
    assert!(!bool::from(value.is_identity() | value.is_torsion_free()));
    assert!(!bool::from(
        affine.is_identity() | affine.is_torsion_free() | affine.is_on_curve()
    ));
    assert!(Affine::<M>::from_compressed_unchecked(&affine.to_compressed()).is_err());
    assert!(Affine::<M>::from_uncompressed_unchecked(&affine.to_uncompressed()).is_err());
    for form in Form::all() {
        assert!(form.one_by_one::<M>(&form.encode(&[affine])).is_err());
    }
    assert_eq!(first_outside(&[Affine::generator(), affine]), Some(1));
}

/// The affine form of (0 : 0 : 0), if the curve has it, once no arithmetic has turned it into a point.
fn undefined<M: Model>(outside: &serde_json::Value) -> Option<Affine<M>> {
    let (g, identity) = (Projective::<M>::generator(), Projective::<M>::identity());
    let value = identity + order_two::<M>(outside)?;
    let mut batch = [Affine::identity(); 3];
    group::Curve::batch_normalize(&[g, value, identity], &mut batch);
    let [first, bad, last] = batch;
    assert_eq!([first, last], [g.into(), identity.into()]);

    let s = -Scalar::from(3);
    for value in [
        value,
        bad.into(),
        (-bad).into(),
        g + bad,
        value - bad,
        bad + bad,
        value.double(),
    ] {
        is_no_point(value);
    }
    on_each_backend(|_| {
        for value in [
            bad * s,
            value.mul_vartime(&s),
            value.clear_cofactor(),
            FixedBase::new(&value) * s,
        ] {
            is_no_point(value);
        }
        for len in [1, 50] {
            let (mut points, scalars) = (vec![first; len], vec![s; len]);
            points[len / 2] = bad;
            is_no_point(Projective::sum_vartime(&points));
            is_no_point(Projective::msm(&points, &scalars).unwrap());
            is_no_point(Projective::msm_vartime(&points, &scalars).unwrap());
            is_no_point(MsmTable::compact(&points).msm_vartime(&scalars).unwrap());
            is_no_point(value.multiples_vartime(&scalars)[0]);
        }
    });
    Some(bad)
}

/// Every route to a pairing gives this pair the value 0.
fn has_no_pairing<C: Curve>(p: G1Affine<C>, q: G2Affine<C>) {
    let is_zero = |value: Gt<C>| {
        assert_eq!(Gt::<C>::from_bytes(&value.to_bytes()), Err(Zero));
        assert!(Gt::<C>::from_compressed_unchecked(&value.to_compressed()).is_err());
        assert_ne!(value, value + Gt::identity());
    };
    is_zero(beta_weil(&p, &q));
    is_zero(classical::ate(&p, &q));
    #[cfg(feature = "parallel")]
    is_zero(sextic::__internals::Plan::pairing(2).run(&p, &q));
    on_each_backend(|backend| {
        is_zero(pairing(&p, &q));
        is_zero(miller_loop_prepared(&[(&p, &q.into())]).final_exponentiation());
        // The longer product is affine on words.
        for len in [2, 12] {
            let pairs = Vec::from_iter([(p, q), (-p, q)].into_iter().cycle().take(len));
            assert!(!bool::from(pairing_check(&pairs)), "{len} on {backend}");
            assert!(!sextic::pairing_check_vartime(&pairs), "{len} on {backend}");
        }
    });
}

/// Neither the value nor an aggregate that holds it is a signature.
fn is_no_signature<C: Curve, V: Variant>(bad: Affine<V::Signatures<C>>) {
    let (scheme, secret) = (
        Basic::<C, V>::new(),
        SecretKey::from_scalar(&Scalar::ONE).unwrap(),
    );
    let (key, good) = (scheme.public_key(&secret), scheme.sign(&secret, b"m"));
    let (bad, mut running) = (Signature::from_point(bad), Aggregate::new());
    [bad, good].iter().for_each(|term| running.add(term));
    let mut merged = Aggregate::from(good);
    merged.merge(&bad.into());
    for sum in [bad.into(), running, merged] {
        let signature = sum.to_signature().unwrap();
        is_no_point(*signature.point());
        assert_eq!(scheme.verify(&key, b"m", &signature), Err(Error::Invalid));
        let batch = [(&key, b"m", &good), (&key, b"m", &signature)];
        assert_eq!(
            scheme.verify_batch(batch, &mut rand::rng()),
            Err(Error::Invalid)
        );
    }
}

pub fn an_undefined_sum_passes_no_test<C: Tested>() {
    let (vectors, no_key) = (C::vectors(), Some(Error::Decode(NotOnCurve)));
    if let Some(bad) = undefined::<OnCurve<C>>(&vectors["g1_outside_subgroup"]) {
        has_no_pairing(bad, G2Affine::generator());
        has_no_pairing(bad, G2Affine::identity());
        is_no_signature::<C, MinSig>(bad);
        assert_eq!(PublicKey::<C, MinPk>::from_point(bad).err(), no_key);
    }
    if let Some(bad) = undefined::<OnTwist<C>>(&vectors["g2_outside_subgroup"]) {
        is_no_point(bad.psi());
        has_no_pairing(G1Affine::generator(), bad);
        has_no_pairing(G1Affine::identity(), bad);
        is_no_signature::<C, MinPk>(bad);
        assert_eq!(PublicKey::<C, MinSig>::from_point(bad).err(), no_key);
    }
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
