//! The optimal ate pairing against known answers, its own laws and the naive Tate pairing.

use std::num::NonZeroU32;

use num_bigint::BigUint;
use num_integer::Integer;
use serde_json::Value;
use sextic::curves::{Affine, Model, Projective};
use sextic::tower::NonResidue;
use sextic::*;
use sextic_reference::naive::{SexticCurve, Twist};

use crate::fixtures::{Pair, Tested, case_pair, coefficients, small_pairs};
use crate::support::*;

fn prepared_product<C: Curve>(pairs: &[Pair<C>]) -> Gt<C> {
    let prepared: Vec<G2Prepared<C>> = pairs.iter().map(|pair| pair.1.into()).collect();
    let terms: Vec<_> = pairs.iter().map(|pair| &pair.0).zip(&prepared).collect();
    miller_loop_prepared(&terms).final_exponentiation()
}

/// (\[a\]g1, \[b\]g2) by doubling and adding, which compiles nothing but the group law.
fn plain_pair<C: Curve>(a: &BigUint, b: &BigUint) -> Pair<C> {
    fn multiple<M: Model>(n: &BigUint) -> Affine<M> {
        let mut sum = Projective::identity();
        for bit in (0..n.bits()).rev() {
            sum = sum.double();
            if n.bit(bit) {
                sum += Projective::generator();
            }
        }
        sum.into()
    }
    (multiple(a), multiple(b))
}

pub fn known_answers<C: Tested>() {
    for case in C::vectors()["cases"].as_array().unwrap() {
        let (p, q) = plain_pair::<C>(&integer(&case["a"]), &integer(&case["b"]));
        let expected = integers(&case["optimal_ate_chain"]);
        on_each_backend(|backend| {
            assert_eq!(coefficients(&pairing(&p, &q)), expected, "{backend}")
        });
    }
}

pub fn every_route_gives_the_known_answers<C: Tested>() {
    let vectors = C::vectors();
    let cases = vectors["cases"].as_array().unwrap();
    let pairs: Vec<Pair<C>> = cases.iter().map(case_pair).collect();
    let expected: Vec<_> = cases
        .iter()
        .map(|case| integers(&case["optimal_ate_chain"]))
        .collect();
    on_each_backend(|backend| {
        assert_eq!(
            coefficients(&prepared_product(&pairs[1..])),
            expected[1],
            "{backend}"
        );
        assert_eq!(
            coefficients(&pairing_exact(&pairs[1].0, &pairs[1].1)),
            integers(&cases[1]["optimal_ate"]),
            "{backend}"
        );
    });
    assert_eq!(
        coefficients(&pairing_exact(&pairs[0].0, &pairs[0].1)),
        integers(&cases[0]["optimal_ate"])
    );
    let batch = pairing_batch(&[0, 1, 1, 0].map(|i| pairs[i]));
    assert_eq!(
        batch.iter().map(coefficients).collect::<Vec<_>>(),
        [0, 1, 1, 0].map(|i| expected[i].clone())
    );
}

pub fn prepared_points_are_right_under_every_limit<C: Tested>() {
    let case = &C::vectors()["cases"][1];
    let ((p, q), mut prepared) = (case_pair::<C>(case), Vec::new());
    on_each_backend(|_| prepared.push(G2Prepared::from(q)));
    let value = pairing(&p, &q);
    assert_eq!(coefficients(&value), integers(&case["optimal_ate_chain"]));
    // Each is there twice, so that the kinds of lines alternate.
    let mixed = Vec::from_iter(prepared.iter().chain(&prepared).map(|q| (&p, q)));
    let product = mixed.iter().fold(Gt::identity(), |sum, _| sum + value);
    on_each_backend(|backend| {
        if crate::kinds::is_redundant::<C>(backend) {
            return;
        }
        let finish = |terms| miller_loop_prepared(terms).final_exponentiation();
        for alone in mixed[..prepared.len()].chunks(1) {
            assert_eq!(finish(alone), value, "{backend}");
        }
        assert_eq!(finish(&mixed), product, "{backend}");
    });
}

pub fn identities_give_one<C: Tested>() {
    let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
    let (no_p, no_q, one) = (
        G1Affine::identity(),
        G2Affine::identity(),
        Gt::<C>::identity(),
    );
    let value = pairing(&p, &q);
    assert_ne!(value, one);
    on_each_backend(|backend| {
        // The portable kernels run the formulas that the assembly does, only slower.
        if backend == Backend::Portable && cfg!(feature = "asm") && !C::is_toy() {
            return;
        }
        for trivial in [(no_p, q), (p, no_q), (no_p, no_q)] {
            assert_eq!(pairing(&trivial.0, &trivial.1), one, "{backend}");
            assert_eq!(prepared_product(&[trivial]), one, "{backend}");
        }
        let mut mixed = [(p, q), (no_p, q), (p, no_q)];
        for turn in 0..6 {
            assert_eq!(multi_pairing(&mixed), value, "{backend}");
            mixed.swap(turn % 2, 2);
        }
        assert_eq!(multi_pairing::<C>(&[]), one);
        assert_eq!(MillerValue::<C>::default().final_exponentiation(), one);
        // Here the easy part already gives 1, so every compressed coefficient is zero.
        assert!(bool::from(pairing_check(&[(p, q), (-p, q)])), "{backend}");
        assert!(!bool::from(pairing_check(&[(p, q), (p, q)])), "{backend}");
        assert!(pairing_check_vartime(&[(p, q), (-p, q)]), "{backend}");
        assert!(!pairing_check_vartime(&[(p, q), (p, q)]), "{backend}");
        let public = miller_loop(&mixed).final_exponentiation_vartime();
        assert_eq!(public, value, "{backend}");
    });
    for lane in 0..4 {
        let mut pairs = [(p, q); 4];
        (pairs[lane].0, pairs[(lane + 1) % 4].1) = (no_p, no_q);
        let expected = [0, 1, 2, 3].map(|i| {
            if i == lane || i == (lane + 1) % 4 {
                one
            } else {
                value
            }
        });
        assert_eq!(pairing_batch(&pairs), expected);
        let twice = [pairs, pairs].concat();
        assert_eq!(multi_pairing(&twice), value + value + value + value);
        assert_eq!(prepared_product(&twice), value + value + value + value);
    }
}

pub fn products_and_batches_of_every_length<C: Tested>() {
    let lengths: Vec<usize> = if C::is_toy() {
        // A loop shares its squarings among 16 pairs, or 32 in affine coordinates.
        (0..=17).chain(31..=33).collect()
    } else {
        vec![0, 1, 3, 5, 9]
    };
    let pairs = small_pairs::<C>(lengths[lengths.len() - 1]);
    let singles: Vec<_> = pairs.iter().map(|(p, q)| pairing(p, q)).collect();
    // e(g1, g2)² = singles[0], and singles[1] is its cube.
    assert_eq!(singles[1], singles[0] + singles[0] + singles[0]);
    let test = |length: usize| {
        let (pairs, product) = (
            &pairs[..length],
            singles[..length].iter().fold(Gt::identity(), |a, b| a + *b),
        );
        assert_eq!(pairing_batch(pairs), singles[..length], "{length}");
        assert_eq!(multi_pairing(pairs), product, "{length}");
        assert_eq!(prepared_product(pairs), product, "{length}");
        let (left, right) = pairs.split_at(length / 2);
        assert_eq!(
            (miller_loop(left) * miller_loop(right)).final_exponentiation(),
            product,
            "{length}"
        );
    };
    if C::is_toy() {
        on_each_backend(|_| lengths.iter().copied().for_each(test));
    } else {
        lengths.into_iter().for_each(test);
    }
}

/// Long products run in affine coordinates. On toy curves they also fill more than one loop.
pub fn long_products_equal_short_ones<C: Tested>() {
    on_each_backend(|backend| {
        let lengths: &[usize] = match (C::is_toy(), backend) {
            (true, _) => &[65, 128, 129, 300],
            (false, Backend::Avx2 | Backend::Avx512 | Backend::Ifma) => &[22],
            (false, Backend::Portable) if cfg!(feature = "asm") => return,
            (false, _) => &[12],
        };
        for &length in lengths {
            let mut pairs = small_pairs::<C>(length);
            (pairs[0].0, pairs[5].1, pairs[length - 1]) = Default::default();
            let short: MillerValue<C> = pairs.chunks(5).map(miller_loop).product();
            assert_eq!(
                multi_pairing(&pairs),
                short.final_exponentiation(),
                "{length} on {backend}"
            );
        }
    });
}

/// The naive Tate pairing, and the exponents that lead from it to the others.
pub struct Oracle {
    curve: SexticCurve,
    pub vectors: Value,
}

impl Oracle {
    pub fn new<C: Tested>() -> Self {
        let vectors = C::vectors();
        let twist = if vectors["twist"] == "D" {
            Twist::D
        } else {
            Twist::M
        };
        let xi = (C::Xi::A.into(), C::Xi::B.into());
        let curve = SexticCurve::new(
            &integer(&vectors["p"]),
            &integer(&vectors["r"]),
            &crate::towers::steps(&vectors),
            xi,
            twist,
        );
        Self {
            curve: curve.unwrap(),
            vectors,
        }
    }

    pub fn tate<C: Curve>(&self, (p, q): &Pair<C>) -> Vec<BigUint> {
        self.curve
            .tate(
                [&to_integer(&p.x()), &to_integer(&p.y())],
                [&to_integers(&q.x()), &to_integers(&q.y())],
            )
            .unwrap()
    }

    /// The pairing called `kind`, to the power `extra`, from the Tate pairing of the same points.
    pub fn predict(
        &self,
        tate: &[BigUint],
        kind: &str,
        extra: &num_bigint::BigInt,
    ) -> Vec<BigUint> {
        self.power(
            tate,
            &(signed(&self.vectors["exponent_over_tate"][kind]) * extra),
        )
    }

    pub fn power(&self, tate: &[BigUint], exponent: &num_bigint::BigInt) -> Vec<BigUint> {
        let exponent = exponent.mod_floor(&signed(&self.vectors["r"]));
        self.curve.pow(tate, exponent.magnitude()).unwrap()
    }
}

/// Compares the optimal ate pairing, and whatever `further` does, with the oracle on random points.
/// The variable `SEXTIC_CASES` says on how many.
fn against_the_oracle<C: Tested>(further: fn(&Oracle, &[BigUint], &Pair<C>)) {
    let oracle = Oracle::new::<C>();
    let multiple = signed(&oracle.vectors["chain_multiple"]);
    let scalars = || extreme::<C::ScalarField>();
    let cases = setting("SEXTIC_CASES").map_or(if C::is_toy() { 8 } else { 3 }, NonZeroU32::get);
    check(cases, (scalars(), scalars()), |(a, b)| {
        let (p, q) = plain_pair::<C>(&a.max(2u8.into()), &b.max(2u8.into()));
        let tate = oracle.tate(&(p, q));
        assert_eq!(
            coefficients(&pairing(&p, &q)),
            oracle.predict(&tate, "optimal_ate", &multiple)
        );
        further(&oracle, &tate, &(p, q));
    });
}

pub fn equals_a_power_of_the_naive_tate_pairing<C: Tested>() {
    against_the_oracle::<C>(|_, _, _| {});
}

pub fn every_kind_is_a_power_of_the_naive_tate_pairing<C: Tested>() {
    against_the_oracle::<C>(|oracle, tate, pair| {
        let exact = coefficients(&pairing_exact(&pair.0, &pair.1));
        assert_eq!(exact, oracle.predict(tate, "optimal_ate", &1.into()));
        crate::kinds::are_powers_of_tate(oracle, tate, pair);
    });
}
