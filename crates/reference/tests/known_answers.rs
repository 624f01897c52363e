//! The pairings of any embedding degree against values computed with PARI/GP.

use serde_json::Value;
use sextic_reference::samples::{CARDS, Card};
use sextic_reference::{
    BigInt, BigUint, Curve, Digits, FinalExponentiation, G1, G2, Kind, Miller, Pairing, Parameters,
};

fn int(v: &Value) -> BigInt {
    BigInt::parse_bytes(v.as_str().unwrap().replace("0x", "").as_bytes(), 16).unwrap()
}

fn uint(v: &Value) -> BigUint {
    int(v).try_into().unwrap()
}

fn list<T>(v: &Value, item: impl Fn(&Value) -> T) -> Vec<T> {
    v.as_array().unwrap().iter().map(item).collect()
}

fn element(v: &Value) -> Vec<BigUint> {
    list(v, uint)
}

/// A curve, built with the modulus that the search finds, and its known answers.
struct Known {
    card: &'static Card,
    curve: Curve,
    v: Value,
}

impl Known {
    fn load(k: usize) -> Self {
        let path = format!(
            "{}/../../tests/data/any_degree/k{k}.json",
            env!("CARGO_MANIFEST_DIR")
        );
        let v: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        let card = CARDS.iter().find(|card| v["k"] == card.k).unwrap();
        let [t, a, b] = ["t", "a", "b"].map(|key| int(&v[key]));
        let parameters = Parameters {
            p: uint(&v["p"]),
            r: uint(&v["r"]),
            t,
            a,
            b,
            k,
        };
        assert_eq!(
            (card.parameters(), card.family().x),
            (parameters.clone(), int(&v["x"]))
        );
        let curve = Curve::new(&parameters).unwrap();
        assert_eq!(curve.field().modulus(), list(&v["modulus"], int));
        Self { card, curve, v }
    }

    fn points(&self) -> (G1<'_>, G2<'_>) {
        let (p, q) = (element(&self.v["P"]), list(&self.v["Q"], element));
        (
            self.curve.g1(&p[0], &p[1]).unwrap(),
            self.curve.g2(&q[0], &q[1]).unwrap(),
        )
    }

    fn scott(&self) -> FinalExponentiation<'_> {
        FinalExponentiation::scott(&self.curve, &self.card.family()).unwrap()
    }

    fn pow(&self, value: &Value, n: &BigUint) -> Vec<BigUint> {
        self.curve.field().pow(&element(value), n).unwrap()
    }

    fn optimal_ate(&self) -> Pairing<'_> {
        Pairing::with_vector(
            &self.curve,
            Kind::OptimalAte,
            &list(&self.v["optimal_vector"], int),
        )
        .unwrap()
    }

    /// The optimal ate pairing in every way, with Scott et al.'s exponentiation.
    fn check_optimal_ate(&self) {
        let ((p, q), v, scott, pairing) =
            (self.points(), &self.v, self.scott(), self.optimal_ate());
        assert_eq!(*scott.power(), uint(&v["scott_s"]));
        assert_eq!(
            scott.scott_coefficients().unwrap(),
            list(&v["scott_lambda"], |row| list(row, int))
        );
        let (unreduced, reduced) = (
            element(&v["optimal_unreduced"]),
            self.pow(&v["optimal_ate"], scott.power()),
        );
        for miller in exact_loops() {
            assert_eq!(
                pairing.unreduced(&p, &q, miller).unwrap(),
                unreduced,
                "{miller:?}"
            );
        }
        assert_eq!(scott.apply(&unreduced).unwrap(), reduced);

        let reversed = Pairing::new(&self.curve, Kind::ReversedTate).unwrap();
        let exponent = reversed.exponent_over_tate() * uint(&v["optimal_over_tate_exponent"]);
        assert_eq!(*pairing.exponent_over_tate(), exponent % uint(&v["r"]));

        if let Some(twist) = self.curve.twist() {
            let t = &v["twist"];
            assert_eq!(
                (&t["degree"], &t["j"]),
                (&twist.degree().into(), &twist.sign().into())
            );
            assert_eq!(twist.coefficients(), [element(&t["a"]), element(&t["b"])]);
            assert_eq!(*twist.cofactor(), uint(&t["h2"]));
            let image = twist
                .untwist(&element(&t["Q"][0]), &element(&t["Q"][1]))
                .unwrap();
            assert_eq!(image.coordinates(), q.coordinates());
        } else {
            assert!(v["twist"].is_null() && v["twisted"].is_null());
        }
    }

    /// Every other pairing, loop and final exponentiation.
    fn check_the_rest(&self) {
        let ((p, q), v, curve) = (self.points(), &self.v, &self.curve);
        let new = |kind| Pairing::new(curve, kind).unwrap();
        let (unreduced, tate) = (element(&v["miller_r_P_at_Q"]), element(&v["tate_P_Q"]));
        for miller in exact_loops() {
            assert_eq!(
                new(Kind::Tate).unreduced(&p, &q, miller).unwrap(),
                unreduced,
                "{miller:?}"
            );
        }
        for method in [
            FinalExponentiation::plain(curve),
            FinalExponentiation::easy_then_plain(curve),
            FinalExponentiation::avanzi_mihailescu(curve),
            FinalExponentiation::nogami(curve),
        ] {
            assert_eq!(method.apply(&unreduced).unwrap(), tate);
        }

        let mut pairings = vec![
            (new(Kind::Weil), &v["weil"]),
            (new(Kind::Tate), &v["tate_P_Q"]),
            (new(Kind::ReversedTate), &v["tate_Q_P"]),
            (new(Kind::Ate), &v["ate"]),
            (self.optimal_ate(), &v["optimal_ate"]),
        ];
        let mut optimal = vec![(Kind::OptimalAte, list(&v["optimal_vector"], int))];
        if let twisted @ Value::Object(_) = &v["twisted"] {
            let (kind, vector) = (Kind::OptimalTwistedAte, list(&twisted["vector"], int));
            assert_eq!(new(Kind::TwistedAte).vector()[0], int(&twisted["T_e"]));
            pairings.push((new(Kind::TwistedAte), &twisted["twisted_ate"]));
            pairings.push((
                Pairing::with_vector(curve, kind, &vector).unwrap(),
                &twisted["optimal_twisted_ate"],
            ));
            optimal.push((kind, vector));
        }
        for (pairing, expected) in pairings {
            assert_eq!(
                pairing.evaluate(&p, &q).unwrap(),
                element(expected),
                "{:?}",
                pairing.vector()
            );
            assert_eq!(
                self.pow(&v["tate_P_Q"], pairing.exponent_over_tate()),
                element(expected)
            );
        }
        for (kind, known_vector) in optimal {
            let found = new(kind);
            let bits = |vector: &[BigInt]| vector.iter().map(BigInt::bits).sum::<u64>();
            assert!(
                bits(found.vector()) <= bits(&known_vector) + 2,
                "{:?}",
                found.vector()
            );
            assert_eq!(
                found.evaluate(&p, &q).unwrap(),
                self.pow(&v["tate_P_Q"], found.exponent_over_tate())
            );
        }

        let (mp, lq) = (p.multiple(&uint(&v["m"])), q.multiple(&uint(&v["l"])));
        assert_eq!(mp.coordinates().unwrap().to_vec(), element(&v["mP"]));
        assert_eq!(lq.coordinates().unwrap().to_vec(), list(&v["lQ"], element));
        assert_eq!(
            self.optimal_ate().evaluate(&mp, &lq).unwrap(),
            element(&v["optimal_ate_lQ_mP"])
        );
    }

    fn check_generators(&self) {
        let [x, y] = self.curve.g1_generator().coordinates().unwrap();
        self.curve.g1(&x, &y).unwrap();
        let [x, y] = self.curve.g2_generator().coordinates().unwrap();
        self.curve.g2(&x, &y).unwrap();
    }
}

fn exact_loops() -> impl Iterator<Item = Miller> {
    [Digits::Binary, Digits::Signed]
        .into_iter()
        .flat_map(|digits| [Miller::Classic(digits), Miller::Boxall(digits)])
}

macro_rules! known_answers {
    ($name:ident, $k:literal, optimal_ate: $(#[$first:meta])? _, the_rest: $(#[$second:meta])? _) => {
        mod $name {
            #[test]
            $(#[$first])?
            fn optimal_ate() {
                super::Known::load($k).check_optimal_ate();
            }

            #[test]
            $(#[$second])?
            fn the_rest() {
                super::Known::load($k).check_the_rest();
            }

            #[test]
            #[ignore = "slow"]
            fn generators() {
                super::Known::load($k).check_generators();
            }
        }
    };
}

known_answers!(k9, 9, optimal_ate: _, the_rest: _);
known_answers!(k11, 11, optimal_ate: _, the_rest: #[ignore = "slow"] _);
known_answers!(k13, 13, optimal_ate: _, the_rest: #[ignore = "slow"] _);
known_answers!(k14, 14, optimal_ate: _, the_rest: #[ignore = "slow"] _);
known_answers!(k15, 15, optimal_ate: _, the_rest: #[ignore = "slow"] _);
known_answers!(k16, 16, optimal_ate: _, the_rest: _);
known_answers!(k27, 27, optimal_ate: #[ignore = "slow"] _, the_rest: #[ignore = "slow"] _);
known_answers!(k28, 28, optimal_ate: #[ignore = "slow"] _, the_rest: #[ignore = "slow"] _);

/// The field of BN254 has no binomial, and its best relation is not the shortest.
#[test]
fn bn254_gets_a_sextic_twist_and_a_single_miller_loop() {
    let z = BigInt::from(4965661367192848881u64);
    let at = |c: [u8; 5]| c.iter().fold(BigInt::ZERO, |sum, c| sum * &z + c);
    let [p, r] = [[36, 36, 24, 6, 1], [36, 36, 18, 6, 1]].map(|c| at(c).into_parts().1);
    let parameters = Parameters {
        p,
        r,
        t: at([0, 0, 6, 0, 1]),
        a: 0.into(),
        b: 3.into(),
        k: 12,
    };
    let curve = Curve::new(&parameters).unwrap();
    assert_eq!(curve.twist().unwrap().degree(), 6);
    let pairing = Pairing::new(&curve, Kind::OptimalAte).unwrap();
    let long: Vec<_> = pairing
        .vector()
        .iter()
        .map(BigInt::magnitude)
        .filter(|c| c.bits() > 1)
        .collect();
    assert_eq!(long, [at([0, 0, 0, 6, 2]).magnitude()]);
}
