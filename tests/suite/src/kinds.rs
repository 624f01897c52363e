//! The β-Weil pairing and the classical pairings.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use serde_json::Value;
use sextic::curves::Family;
use sextic::{Backend, Curve, G1Affine, G2Affine, Gt, beta_weil, classical};

use crate::fixtures::{Pair, Tested, case_pair, coefficients, scalar};
use crate::pairings::Oracle;
use crate::support::*;

type Kind<C> = fn(&G1Affine<C>, &G2Affine<C>) -> Gt<C>;

/// By their names in the vectors, which lack the last.
fn kinds<C: Curve>() -> [(&'static str, Kind<C>); 6] {
    [
        ("beta_weil", beta_weil),
        ("tate", classical::tate),
        ("weil", classical::weil),
        ("ate", classical::ate),
        ("twisted_ate", classical::twisted_ate),
        ("optimal_twisted_ate", classical::optimal_twisted_ate),
    ]
}

/// The n with kind = tate^n. For the documented vector (c₀, c₁) it is Vercauteren's
/// (c₀ + c₁q)/r − c₁·F/(6q⁵).
fn exponent(vectors: &Value, family: &str, degree: usize, kind: &str) -> BigInt {
    let [z, p, r] = ["z", "p", "r"].map(|key| signed(&vectors[key]));
    let e = degree as u32 / 6;
    let (c0, c1): (BigInt, BigInt) = match (kind, family) {
        ("tate", _) => return 1.into(),
        ("optimal_twisted_ate", "BN") => (6 * &z * &z + 4 * &z + 1, -2 * &z - 1),
        ("optimal_twisted_ate", "KSS18") => (-z.pow(3) - 18, (-1).into()),
        ("optimal_twisted_ate", _) => (z.pow(e), (-1).into()),
        _ => return signed(&vectors["exponent_over_tate"][kind]),
    };
    let q = p.pow(e);
    let (multiple, rest) = (&c0 + &c1 * &q).div_rem(&r);
    assert_eq!(rest, BigInt::ZERO);
    assert!(c0.bits().max(c1.bits()) <= r.bits() / 2 + 6);
    let inverse = (q.pow(5) * 6u8).modinv(&r).unwrap();
    let exponent = (multiple - c1 * ((q.pow(6) - 1u8) / &r) * inverse).mod_floor(&r);
    assert_ne!(exponent, BigInt::ZERO, "the pairing is degenerate");
    exponent
}

fn exponent_on<C: Curve>(vectors: &Value, kind: &str) -> BigInt {
    exponent(vectors, C::Family::NAME, C::Family::EMBEDDING_DEGREE, kind)
}

/// The portable kernels run the formulas that the assembly does, only slower.
pub fn is_redundant<C: Tested>(backend: Backend) -> bool {
    backend == Backend::Portable && cfg!(feature = "asm") && !C::is_toy()
}

pub fn every_kind_has_its_known_answer<C: Tested>() {
    let vectors = C::vectors();
    let case = &vectors["cases"][1];
    let (p, q) = case_pair::<C>(case);
    let [known @ .., (name, optimal)] = kinds::<C>();
    let power = scalar::<C>(exponent_on::<C>(&vectors, name).magnitude());
    let expected = coefficients(&(classical::tate(&p, &q) * power));
    on_each_backend(|backend| {
        if is_redundant::<C>(backend) {
            return;
        }
        for (name, kind) in known {
            let value = coefficients(&kind(&p, &q));
            assert_eq!(value, integers(&case[name]), "{name} on {backend}");
        }
        assert_eq!(coefficients(&optimal(&p, &q)), expected, "{backend}");
    });
}

pub fn every_kind_takes_identities_to_one<C: Tested>() {
    let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
    let (no_p, no_q) = (G1Affine::identity(), G2Affine::identity());
    // The classical pairings share their handling of identities, so one stands for all.
    for (name, kind) in &kinds::<C>()[..if C::is_toy() { 6 } else { 2 }] {
        for (p, q) in [(no_p, q), (p, no_q), (no_p, no_q)] {
            assert!(bool::from(kind(&p, &q).is_identity()), "{name}");
        }
    }
}

/// Checks every kind against the naive Tate pairing of the same points.
pub fn are_powers_of_tate<C: Curve>(oracle: &Oracle, tate: &[BigUint], (p, q): &Pair<C>) {
    // Powers by the oracle are slow, and some kinds coincide.
    let mut powers = std::collections::HashMap::new();
    for (name, kind) in kinds::<C>() {
        let expected = powers
            .entry(exponent_on::<C>(&oracle.vectors, name))
            .or_insert_with_key(|exponent| oracle.power(tate, exponent));
        assert_eq!(&coefficients(&kind(p, q)), expected, "{name}");
    }
}
