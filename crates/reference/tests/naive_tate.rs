//! The naive Tate pairing against values computed with PARI/GP.

use serde_json::Value;
use sextic_reference::naive::{SexticCurve, Twist};
use sextic_reference::{BigUint, Error};

fn number(v: &Value) -> BigUint {
    BigUint::parse_bytes(&v.as_str().unwrap().as_bytes()[2..], 16).unwrap()
}

fn list(v: &Value) -> Vec<BigUint> {
    v.as_array().unwrap().iter().map(number).collect()
}

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../../../tests/data/any_degree/naive.json")).unwrap()
}

fn curve(case: &Value) -> SexticCurve {
    let fq: Vec<(usize, i64, i64)> = serde_json::from_value(case["fq"].clone()).unwrap();
    let xi = serde_json::from_value(case["xi"].clone()).unwrap();
    let twist = if case["twist"] == "D" {
        Twist::D
    } else {
        Twist::M
    };
    SexticCurve::new(&number(&case["p"]), &number(&case["r"]), &fq, xi, twist).unwrap()
}

#[test]
fn known_answers() {
    for case in cases() {
        let curve = curve(&case);
        let (p, qx, qy) = (list(&case["P"]), list(&case["Q"][0]), list(&case["Q"][1]));
        let tate = curve.tate([&p[0], &p[1]], [&qx, &qy]).unwrap();
        assert_eq!(tate, list(&case["tate"]), "{}", case["name"]);
        let power = curve.pow(&tate, &number(&case["optimal_ate_over_tate"]));
        assert_eq!(power, Ok(list(&case["optimal_ate"])), "{}", case["name"]);
        let reversed = curve.tate_qp([&p[0], &p[1]], [&qx, &qy]);
        assert_eq!(reversed, Ok(list(&case["tate_qp"])), "{}", case["name"]);
    }
}

#[test]
fn bad_points_are_named() {
    let case = &cases()[0];
    let curve = curve(case);
    let (p, qx, qy) = (list(&case["P"]), list(&case["Q"][0]), list(&case["Q"][1]));
    assert_eq!(
        curve.tate([&p[1], &p[0]], [&qx, &qy]),
        Err(Error::NotOnCurve)
    );
    assert_eq!(
        curve.tate([&p[0], &p[1]], [&qx[1..], &qy]),
        Err(Error::MalformedElement)
    );
    let unreduced = &p[0] + number(&case["p"]);
    assert_eq!(
        curve.tate([&unreduced, &p[1]], [&qx, &qy]),
        Err(Error::MalformedElement)
    );
}

/// The BN curve of the seed 1, over Fp2 = Fp[u]/(u² + 1).
#[test]
fn bad_parameters_are_named() {
    let new = |p: u32, r: u32, xi| {
        SexticCurve::new(&p.into(), &r.into(), &[(2, -1, 0)], xi, Twist::D).err()
    };
    assert_eq!(new(103, 97, (2, 1)), None);
    assert_eq!(new(105, 97, (2, 1)), Some(Error::CompositeP));
    assert_eq!(new(103, 2 * 97, (2, 1)), Some(Error::CompositeR));
    // 1 + u has the norm 2, which is a square.
    assert_eq!(new(103, 97, (1, 1)), Some(Error::ReducibleModulus));
}
