//! Curves that others have fixed, against PARI/GP. It computed Pluto's values in the standard's own
//! tower, with ξ = 57/(3 + u), and so knew nothing of the isomorphic curve.
#![forbid(unsafe_code)]

use num_bigint::BigUint;
use serde_json::Value;
use sextic::__internals::{AnyCpu, affine, beta_weil_on, miller_loop_on};
use sextic::curves::{Model, OnTwist};
use sextic::tower::Tower;
use sextic::*;
use sextic_suite::bounds::{primes, residues_cannot_overflow};
use sextic_suite::fixtures::{Pair, case_pair, coefficients, outside_g2, point, scalar};
use sextic_suite::limbs::limbs_cannot_overflow;
use sextic_suite::support::*;

sextic::include_curve!("Bn446");
sextic::include_curve!("BnP638");
sextic::include_curve!("Pluto");
sextic::include_curve!("Sm9");

fn answers<C: Curve>() -> Value {
    data("standard")[C::NAME].take()
}

/// The coefficients in the standard's tower, whose generator is w/c.
fn in_standard_tower<C: Curve>(value: &Gt<C>) -> Vec<BigUint> {
    let (c, p) = (integer(&answers::<C>()["c"]), modulus::<C::Fp>());
    let scaled = |(index, x): (u32, BigUint)| x * c.pow(index / 2) % &p;
    (0..).zip(coefficients(value)).map(scaled).collect()
}

/// Checks the parameters, the groups and the pairing. Returns two points and their pairing.
fn has_its_known_answers<C: Curve>() -> (Pair<C>, Gt<C>) {
    let known = answers::<C>();
    assert_eq!(modulus::<C::Fp>(), integer(&known["p"]));
    assert_eq!(modulus::<C::ScalarField>(), integer(&known["r"]));
    assert_eq!(to_integers(&OnTwist::<C>::b()), integers(&known["b_twist"]));
    assert_eq!(
        to_integer(&OnTwist::<C>::curve_scale()),
        integer(&known["c"])
    );
    assert_eq!(G1Affine::<C>::generator(), point(&known["g1"]));
    assert_eq!(G2Affine::<C>::generator(), point(&known["g2"]));
    assert_ne!(primes::<C>()[0], 0, "it would run on words");

    let (p, q): Pair<C> = (point(&known["P"]), point(&known["Q"]));
    on_each_backend(|backend| {
        assert_eq!(case_pair::<C>(&known), (p, q), "{backend}");
        let value = in_standard_tower(&pairing_exact(&p, &q));
        assert_eq!(value, integers(&known["optimal_ate"]), "{backend}");
    });
    assert_eq!(G2Affine::from_compressed(&q.to_compressed()), Ok(q));
    let stray = G2Affine::<C>::from_compressed(&outside_g2::<C>().to_compressed());
    assert_eq!(stray, Err(DecodeError::NotInSubgroup));
    ((p, q), pairing(&p, &q))
}

#[test]
fn bn446() {
    has_its_known_answers::<Bn446>();
    residues_cannot_overflow::<Bn446>();
}

#[test]
fn the_bn_p638_of_tpms() {
    has_its_known_answers::<BnP638>();
}

/// Every kind of Miller loop has to cross to the isomorphic curve.
#[test]
fn pluto() {
    type Fp = <Pluto as Tower>::Fp;
    let (known, ((p, q), value)) = (answers::<Pluto>(), has_its_known_answers::<Pluto>());
    residues_cannot_overflow::<Pluto>();
    limbs_cannot_overflow::<Pluto>();

    let prepared = miller_loop_prepared(&[(&p, &q.into())]);
    assert_eq!(prepared.final_exponentiation(), value);
    let mut pairs = vec![(G1Affine::identity(), q); affine::least_pairs::<Pluto>()];
    pairs[..2].copy_from_slice(&[(p, q), (p, G2Affine::identity())]);
    let long = miller_loop_on::<Pluto, Fp>(AnyCpu, &pairs);
    assert_eq!(long.final_exponentiation(), value);
    for (kind, value) in [
        ("beta_weil", beta_weil_on::<Pluto, Fp>(AnyCpu, &p, &q)),
        ("weil", classical::weil(&p, &q)),
    ] {
        assert_eq!(in_standard_tower(&value), integers(&known[kind]), "{kind}");
    }

    let hash = G2Affine::<Pluto>::from(G2::hash(b"abc", b"SEXTIC-TEST-V01"));
    assert_eq!(G2Affine::from_coordinates(hash.x(), hash.y()), Ok(hash));
}

/// The master key of the standard's signature example. It is `b` among the known answers.
fn sm9_master_key() -> Scalar<Sm9> {
    let text = "000130e78459d78545cb54c587e02cf480ce0b66340f319f348a1d5b1f2dc5f4";
    Scalar::from_minimal_be_bytes(&hex::decode(text).unwrap()).unwrap()
}

#[test]
fn sm9() {
    has_its_known_answers::<Sm9>();
    assert_eq!(sm9_master_key(), scalar(&integer(&answers::<Sm9>()["b"])));
    // r has 256 bits, so a key may have its top bit set.
    let largest = modulus::<<Sm9 as curves::CurveParams>::ScalarField>() - 1u8;
    let bytes = largest.to_bytes_be();
    assert_eq!(
        Scalar::<Sm9>::from_minimal_be_bytes(&bytes),
        Ok(-Scalar::ONE)
    );
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn the_signature_example_of_sm9() {
    let example = read_json(&public_path("sm9/pairing.json"));
    let (p, key) = (
        G1Affine::<Sm9>::generator(),
        G2::generator() * sm9_master_key(),
    );
    let given = ["x", "y"].map(|name| integer(&example["P1"][name]));
    assert_eq!([p.x(), p.y()].each_ref().map(to_integer), given);
    assert_eq!(G2Affine::from(key), point(&example["Ppub"]));
    // Its tower adjoins w³ and then w, and it writes the highest coefficient first.
    let value = coefficients(&pairing_exact(&p, &key.into()));
    let ordered = [5, 2, 4, 1, 3, 0].map(|j| [1, 0].map(|i| value[2 * j + i].clone()));
    assert_eq!(ordered.concat(), integers(&example["e"]));
}
