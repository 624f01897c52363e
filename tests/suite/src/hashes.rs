//! The hash suites against `tests/data/hashes.py`, which follows RFC 9380 in Python and PARI/GP.

use ff::Field as _;
use num_bigint::BigUint;
use serde_json::Value;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::field::Field;
use sextic::hash::map_to_curve;
use sextic::{G1, Scalar};
use sha2::{Digest, Sha256, Sha384, Sha512};

use crate::fixtures::{Tested, scalar};
use crate::support::*;

const MESSAGE: &[u8] = b"abc";
const TAG: &[u8] = b"SEXTIC-TEST-V01";

#[inline(never)]
fn coordinates<M: Model>(point: Projective<M>) -> Vec<BigUint> {
    let point = Affine::from(point);
    [to_integers(&point.x()), to_integers(&point.y())].concat()
}

fn suite_matches<M: Model>(row: &Value) {
    assert_eq!(Projective::<M>::HASH_SUITE, row["suite"]);
    let hash = coordinates::<M>(Projective::hash(MESSAGE, TAG));
    assert_eq!(hash, integers(&row["hash"]));
    let nonuniform = coordinates::<M>(Projective::hash_nonuniform(MESSAGE, TAG));
    assert_eq!(nonuniform, integers(&row["nonuniform"]));
    // Zero, and the inputs at which the map would divide by zero.
    for case in row["exceptions"].as_array().unwrap() {
        let u = from_integers(&integers(&case[0]));
        let (x, y) = map_to_curve::<M>(&u);
        assert_eq!(
            [to_integers(&x), to_integers(&y)].concat(),
            integers(&case[1])
        );
        assert_eq!(
            coordinates::<M>(Projective::map_to_group(&u)),
            integers(&case[2])
        );
    }
}

pub fn hashes_never_change<C: Tested>() {
    let row = &data("hashes")[C::FILE];
    assert_eq!(G1::<C>::HASH_SECURITY_BITS, row["k"]);
    assert!(C::SECURITY_BITS.unwrap_or(0) <= G1::<C>::HASH_SECURITY_BITS + 1);
    assert!(Scalar::<C>::hash(MESSAGE, TAG) == scalar(&integer(&row["scalar"])));
    if C::FILE == "bls12_381" {
        // A standard's suites: `outside` compares them with blst and with the RFC's vectors.
        return;
    }
    suite_matches::<OnCurve<C>>(&row["g1"]);
    suite_matches::<OnTwist<C>>(&row["g2"]);
}

/// What stands for a tag of over 255 bytes, at the security level k.
fn shortened(k: u32, tag: &[u8]) -> Vec<u8> {
    let input = [b"H2C-OVERSIZE-DST-", tag].concat();
    match k {
        128 => Sha256::digest(input).to_vec(),
        192 => Sha384::digest(input).to_vec(),
        _ => Sha512::digest(input).to_vec(),
    }
}

/// `sgn0`: the parity of the first coefficient that is not zero.
pub fn sign(coefficients: &[BigUint]) -> bool {
    let first = coefficients.iter().find(|c| c.bits() > 0);
    first.is_some_and(|c| c.bit(0))
}

/// The hash whose two field elements are the constants `halves`.
fn hash_of<M: Model>(halves: [&BigUint; 2]) -> Projective<M> {
    let degree = M::Field::ZERO.coefficients().len();
    let expand = |out: &mut [u8]| {
        out.fill(0);
        for (half, u) in out.chunks_mut(out.len() / 2).zip(halves) {
            let len = half.len() / degree;
            half[..len].copy_from_slice(&big_endian(u, len));
        }
        Ok::<_, ()>(())
    };
    Projective::hash_with(expand).unwrap()
}

fn corners<M: Model>() {
    let long = [7; 256];
    let short = shortened(Projective::<M>::HASH_SECURITY_BITS, &long);
    let [long, short] = [&long, &short[..]].map(|tag| Projective::hash(MESSAGE, tag));
    assert_eq!(coordinates::<M>(long), coordinates::<M>(short));

    // y has the parity of u, until an isogeny moves it.
    let has_isogeny = Projective::<M>::HASH_SUITE.contains("SSWU");
    let p = modulus::<<M::Field as Field>::Prime>();
    let degree = M::Field::ZERO.coefficients().len();
    for (index, c) in [
        (0, 0u8.into()),
        (0, &p - 1u8),
        (0, &p - 2u8),
        (degree - 1, 3u8.into()),
    ] {
        let mut u = vec![BigUint::ZERO; degree];
        u[index] = c;
        let (x, y) = map_to_curve::<M>(&from_integers(&u));
        assert!(y.square() == x.square() * x + M::b());
        assert!(has_isogeny || y == M::Field::ZERO || sign(&to_integers(&y)) == sign(&u));
    }

    // The two points of a hash may be equal, or opposite. Most −u give the opposite of u's point.
    let constant = |u: &BigUint| -> M::Field {
        Field::from_coefficients(|i| from_integer(&(u * u8::from(i == 0))))
    };
    let abscissa = |u: &BigUint| map_to_curve::<M>(&constant(u)).0;
    let mut u = BigUint::from(2u8);
    while abscissa(&u) != abscissa(&(&p - &u)) {
        u += 1u8;
    }
    let (half, g) = (
        Projective::<M>::map_to_group(&constant(&u)),
        Projective::generator(),
    );
    assert_eq!(
        coordinates(hash_of::<M>([&u, &u]) + g),
        coordinates(half.double() + g)
    );
    assert_eq!(
        coordinates(hash_of::<M>([&u, &(&p - &u)]) + g),
        coordinates(g)
    );
}

pub fn hashes_take_corner_inputs<C: Tested>() {
    corners::<OnCurve<C>>();
    corners::<OnTwist<C>>();
    // The longest tag that is used as it stands. Scalars of a toy curve could meet by chance.
    let k = G1::<C>::HASH_SECURITY_BITS;
    for (tag, is_hashed) in [(&[7; 255][..], false), (&[7; 256], true)] {
        let same = |m| Scalar::<C>::hash(m, tag) == Scalar::hash(m, &shortened(k, tag));
        assert_eq!(same(MESSAGE) && same(b""), is_hashed);
    }
}
