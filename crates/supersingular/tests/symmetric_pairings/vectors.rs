//! Known answers.

use serde_json::Value;
use sextic_supersingular::*;

use crate::int;

pub fn load(name: &str) -> Value {
    let path = format!(
        "{}/../../tests/data/supersingular/{name}.json",
        env!("CARGO_MANIFEST_DIR")
    );
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn number(value: &Value) -> BigUint {
    BigUint::parse_bytes(&value.as_str().unwrap().as_bytes()[2..], 16).unwrap()
}

fn numbers(value: &Value) -> Vec<BigUint> {
    value.as_array().unwrap().iter().map(number).collect()
}

fn point<C: EllipticCurve>(value: &Value) -> Point<C> {
    let coordinates = [number(&value[0]), number(&value[1])];
    let point = Point::new(&coordinates[0], &coordinates[1]).unwrap();
    assert_eq!(point.coordinates(), Some(coordinates));
    point
}

pub fn divisor<C: Genus2>(value: &Value) -> Divisor<C> {
    let (u, v) = (numbers(&value["u"]), numbers(&value["v"]));
    let divisor = Divisor::new(&u, &v).unwrap();
    assert_eq!(divisor.mumford(), (u.clone(), v[..u.len() - 1].to_vec()));
    divisor
}

/// Checks what every file has, with the pairing under the name `key`. Returns P and Q.
fn common<E: SymmetricPairing>(
    v: &Value,
    read: fn(&Value) -> E::Element,
    [key, key_of_multiples]: [&str; 2],
) -> [E::Element; 2] {
    assert_eq!(
        (E::order(), E::cofactor()),
        (number(&v["r"]), number(&v["h"]))
    );
    let [p, q, ap, cq] = ["P", "Q", "aP", "cQ"].map(|name| read(&v[name]));
    assert_eq!((p * &number(&v["a"]), q * &number(&v["c"])), (ap, cq));
    for (p, q, key) in [(p, q, key), (ap, cq, key_of_multiples)] {
        assert_eq!(E::pairing(&p, &q).coefficients(), numbers(&v[key]));
        assert_eq!(E::pairing(&q, &p).coefficients(), numbers(&v[key]));
    }
    [p, q]
}

/// `to_tate` takes q and N, and gives the power of η_T that is the Tate pairing.
fn eta<C: Eta>(name: &str, ell: u64, to_tate: fn(BigUint, BigUint) -> BigUint) {
    let v = load(name);
    let [p, q] = common::<C>(&v, point, ["eta", "eta_aP_cQ"]);
    let miller = C::miller(&p, &q, 0..C::STEPS).unwrap();
    assert_eq!(miller.coefficients(), numbers(&v["miller"]));
    let cut = |i: usize| v["split_at"][i].as_u64().unwrap() as usize;
    for i in 0..4 {
        let part = C::miller(&p, &q, cut(i)..cut(i + 1)).unwrap();
        assert_eq!(part.coefficients(), numbers(&v["split_parts"][i]));
    }
    let value = C::final_power(&miller).unwrap();
    assert_eq!(value.coefficients(), numbers(&v["eta"]));
    let exponent = to_tate(
        int(ell).pow(v["m"].as_u64().unwrap() as u32),
        number(&v["N"]),
    );
    assert_eq!(value.pow(&exponent).coefficients(), numbers(&v["tate"]));

    #[cfg(feature = "parallel")]
    for threads in [1, 2, 3, 8, 30] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        assert_eq!(
            pool.install(|| C::pairing_parallel(&p, &q)),
            value,
            "{threads} threads"
        );
    }
}

#[test]
fn binary() {
    eta::<Binary47>("eta2_47", 2, |q, _| q);
    eta::<Binary1223>("eta2_1223", 2, |q, _| q);
}

#[test]
fn ternary() {
    /// 3T²/L mod r, with T = q − N, L = (T³ + 1)/N and r = N/7.
    fn to_tate(q: BigUint, n: BigUint) -> BigUint {
        use num_bigint::BigInt;
        let (t, r) = (
            BigInt::from(q) - BigInt::from(n.clone()),
            BigInt::from(&n / 7u32),
        );
        let l = (t.pow(3) + 1u32) / BigInt::from(n);
        (t.pow(2) * 3u32 * l.modinv(&r).unwrap() % r)
            .to_biguint()
            .unwrap()
    }
    eta::<Ternary97>("eta3_97", 3, to_tate);
    eta::<Ternary509>("eta3_509", 3, to_tate);
}

fn jacobian<C: Genus2>(name: &str) {
    let v = load(name);
    let [p, q] = common::<C>(&v, divisor, ["eta_P_Q", "eta_aP_cQ"]);
    let [a, b] = ["A", "B"].map(|name| divisor::<C>(&v[name]));
    assert_eq!(
        [Divisor::IDENTITY, p, a, b].map(|d| d.kind()),
        [
            DivisorKind::Identity,
            DivisorKind::Degenerate,
            DivisorKind::TypeA,
            DivisorKind::TypeB
        ]
    );
    assert_eq!(p.octuple(), divisor(&v["P8"]));
    assert_eq!(p * &C::cofactor(), divisor(&v["hP"]));
    assert_eq!(a + b, divisor(&v["A_plus_B"]));
    assert_eq!(C::pairing(&p, &a).coefficients(), numbers(&v["eta_P_A"]));
    assert_eq!(C::pairing(&p, &b).coefficients(), numbers(&v["eta_P_B"]));

    // General divisors of each type come first, against a degenerate first argument.
    let [a, b] = [a, b].map(|d| (d, C::pairing(&p, &d) * C::pairing(&q, &d)));
    for (d, expected) in [a, b] {
        assert_eq!(C::pairing(&d, &(p + q)), expected);
    }

    // η_T^(2T) = Tate^((T² + 1)/N), with T negative.
    let t = (int(1) << (3 * v["m"].as_u64().unwrap()).div_ceil(2)) + 1u32;
    let tate = C::Target::from_coefficients(&numbers(&v["tate_P_Q"])).unwrap();
    let l = (&t * &t + 1u32) / number(&v["N"]);
    assert_eq!(
        C::pairing(&p, &q).pow(&(t * 2u32)).invert(),
        Some(tate.pow(&l))
    );
}

#[test]
fn genus2() {
    jacobian::<Genus2_23>("genus2_23");
    jacobian::<Genus2_103>("genus2_103");
    jacobian::<Genus2_367>("genus2_367");
    jacobian::<Genus2_439>("genus2_439");
}

#[test]
fn prime() {
    let v = load("k2_1536");
    let [p, q] = common::<Prime1536>(&v, point, ["tate", "tate_aP_cQ"]);
    type Target = <Prime1536 as SymmetricPairing>::Target;
    assert_eq!(Target::size(), number(&v["p"]).pow(2));
    assert_eq!(
        Target::from_coefficients(&numbers(&v["tate"])),
        Ok(Prime1536::pairing(&p, &q))
    );
}
