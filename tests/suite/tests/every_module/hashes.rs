//! The hash suites against `tests/data/hashes.py`, which follows RFC 9380 in Python and PARI/GP.

use ff::Field as _;
use num_bigint::BigUint;
use sextic::curves::{Model, OnCurve, OnTwist, Projective};
use sextic::field::{Field, PrimeField};
use sextic::hash::map_to_curve;
use sextic_suite::hashes::*;
use sextic_suite::support::*;

/// The map of Shallue and van de Woestijne, as section 6.6.1 of the RFC states it.
fn svdw_by_definition<M: Model>(u: M::Field) -> (M::Field, M::Field) {
    let integer = |n: u8| (0..n).fold(M::Field::ZERO, |sum, _| sum + M::Field::ONE);
    let inverse = |x: M::Field| x.invert().unwrap_or(M::Field::ZERO);
    let g = |x: M::Field| x.square() * x + M::b();
    let root = |x: M::Field, is_odd| {
        let root = x.sqrt().unwrap();
        [root, -root][usize::from(sign(&to_integers(&root)) != is_odd)]
    };
    let mut candidates = (1..).flat_map(|n| [integer(n), -integer(n)]);
    let suits = |&z: &M::Field| bool::from(g(z).is_square() & !g(z).is_zero());
    let z = candidates.find(suits).unwrap();

    let (t, three_zz) = (u.square() * g(z), integer(3) * z.square());
    let (minus, plus) = (M::Field::ONE - t, M::Field::ONE + t);
    let over = inverse(minus * plus);
    let offset = u * minus * over * root(-g(z) * three_zz, false);
    let centre = -z * inverse(integer(2));
    let last = z - integer(4) * g(z) * inverse(three_zz) * (plus.square() * over).square();
    let mut abscissas = [centre - offset, centre + offset, last].into_iter();
    let x = abscissas.find(|&x| g(x).is_square().into()).unwrap();
    (x, root(g(x), sign(&to_integers(&u))))
}

#[test]
fn the_map_without_inversions_equals_its_definition() {
    fn test<M: Model>(u: M::Field) -> (M::Field, M::Field) {
        assert_eq!(map_to_curve::<M>(&u), svdw_by_definition::<M>(u), "{u:?}");
        map_to_curve::<M>(&u)
    }
    // The whole of a tiny field, and of a line in its extension.
    type Tiny = sextic_suite::toys::ToyBls12_10PosD;
    for u in (0..727u32).map(BigUint::from) {
        test::<OnCurve<Tiny>>(from_integer(&u));
        test::<OnTwist<Tiny>>(from_integers(&[&u % 3u8, u]));
    }
    // On y² = x³ + 1, where Z = 1, one of these has the point of order 2 for its first candidate.
    type Even = OnCurve<sextic::Bls12_377>;
    let root = |n: u8| {
        (-from_integer::<<Even as Model>::Field>(&n.into()))
            .sqrt()
            .unwrap()
    };
    let u = (root(6) + root(8)).half();
    let ordinates = [u, -u].map(|u| test::<Even>(u).1);
    assert!(ordinates.contains(&ff::Field::ZERO));
}

/// On the tiny curve many messages map to points of small order, so the clearing meets the identity.
#[test]
fn a_list_of_messages_hashes_as_each_alone() {
    fn test<M: Model>(lengths: impl Iterator<Item = u32>) {
        for len in lengths {
            let messages = Vec::from_iter((0..len).map(|i| i.to_string().repeat(i as usize % 3)));
            let alone = messages
                .iter()
                .map(|message| Projective::<M>::hash(message.as_bytes(), b"tag"));
            assert_eq!(
                Projective::hash_each(&messages, b"tag"),
                Vec::from_iter(alone)
            );
        }
    }
    on_each_backend(|_| {
        test::<OnCurve<sextic::Bls12_381>>(0..18);
        test::<OnTwist<sextic::Bls12_381>>([6, 7, 9].into_iter());
        test::<OnCurve<sextic_suite::toys::ToyBls12_10PosD>>([600].into_iter());
        test::<OnTwist<sextic_suite::toys::ToyBls12_10PosD>>([600].into_iter());
    });
}
