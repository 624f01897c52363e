//! Other libraries' bytes and hashes. `crates/arkworks` also tests against arkworks itself.
//!
//! `tests/data/libraries` freezes them for 5G, −5G, the identity, e(5G₁, G₂), and the hashes of "0" to
//! "3". gnark-crypto 0.22.0 printed the hashes and its own bytes. Those of arkworks are the same
//! integers, rearranged in Python. The timelock ciphertext is from drand's kyber 1.3.3.
//!
//! `snarkjs.json` is the output of ffjavascript 0.3.1, and `solana.json` that of solana-bn254 3.2.1. They have
//! the same points, and the SHA-256 of G, 2G, …, 200G at each length.

use num_bigint::BigUint;
use serde_json::Value;
use sextic::DecodeError::{self, *};
use sextic::Format::{Arkworks, Gnark, Native, Snarkjs, Solana};
use sextic::curves::{Affine, ByteArray, Model, OnCurve, OnTwist, Projective};
use sextic::field::{Field, PrimeField};
use sextic::*;
use sextic_suite::batches::Form;
use sextic_suite::support::{
    big_endian, data, integer, modulus, public_path, read_json, to_integers,
};
use sextic_suite::toys;
use sha2::{Digest, Sha256};

const TAG: &[u8] = b"SEXTIC-TEST-V01";

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap()).unwrap()
}

fn multiple<M: Model>(n: u64) -> Affine<M> {
    (Projective::generator() * Scalar::from(n)).into()
}

fn point_has<M: Model>(format: Format, point: Affine<M>, [short, long]: [Vec<u8>; 2]) {
    assert_eq!(*point.to_compressed_in(format), short, "{format:?}");
    assert_eq!(*point.to_uncompressed_in(format), long, "{format:?}");
    assert_eq!(Affine::from_compressed_in(format, &short), Ok(point));
    assert_eq!(Affine::from_uncompressed_in(format, &long), Ok(point));
    // The first half of arkworks' long form is the short form of the point or of its opposite.
    let length = |expected, found| Err(Length { expected, found });
    let cut = Affine::<M>::from_uncompressed_in(format, &long[..short.len()]);
    assert_eq!(cut, length(long.len(), short.len()));
    let whole = Affine::<M>::from_compressed_in(format, &long);
    assert_eq!(whole, length(short.len(), long.len()));
}

fn gt_has<C: Curve>(format: Format, value: Gt<C>, bytes: &[u8]) {
    assert_eq!(*value.to_bytes_in(format), *bytes, "{format:?}");
    assert_eq!(Gt::from_bytes_in(format, bytes), Ok(value));
}

/// `rows` has both encodings of 5G, −5G and the identity.
fn points<M: Model>(format: Format, rows: &Value) {
    let points = [multiple::<M>(5), -multiple(5), Affine::identity()];
    for (index, point) in points.into_iter().enumerate() {
        point_has(format, point, [0, 1].map(|i| bytes(&rows[index][i])));
    }
}

#[test]
fn formats_never_change() {
    fn curve<C: Curve>(name: &str, formats: &[Format]) {
        let file = data(&format!("libraries/{name}"));
        for &format in formats {
            let known = &file[format!("{format:?}").to_lowercase()];
            points::<OnCurve<C>>(format, &known["g1"]);
            points::<OnTwist<C>>(format, &known["g2"]);
            let value = pairing::<C>(&multiple(5), &multiple(1));
            gt_has(format, value, &bytes(&known["gt"]));
        }
    }
    curve::<Bn254>("bn254", &[Arkworks, Gnark]);
    curve::<Bls12_377>("bls12_377", &[Arkworks, Gnark]);
    curve::<Bls12_381>("bls12_381", &[Arkworks, Gnark]);
    curve::<Bls24_315>("bls24_315", &[Gnark]);
    curve::<Bls24_317>("bls24_317", &[Gnark]);
}

#[test]
fn snarkjs_and_solana_never_change() {
    fn group<M: Model>(format: Format, known: &Value) {
        points::<M>(format, &known["points"]);
        let multiples = Vec::from_iter((1..=200).map(multiple::<M>));
        for (i, is_compressed) in [true, false].into_iter().enumerate() {
            let form = Form(format, is_compressed);
            let list = form.encode(&multiples);
            assert_eq!(*Sha256::digest(&list), bytes(&known["multiples_sha256"][i]));
            assert_eq!(form.decode(&list).as_ref(), Ok(&multiples));
        }
    }
    fn curve<C: Curve>(format: Format, known: &Value) {
        group::<OnCurve<C>>(format, &known["g1"]);
        group::<OnTwist<C>>(format, &known["g2"]);
        let value = pairing::<C>(&multiple(5), &multiple(1));
        match format {
            Solana => gt_has(Solana, value, &value.to_bytes_in(Arkworks)),
            _ => gt_has(format, value, &bytes(&known["gt"])),
        }
    }
    curve::<Bn254>(Snarkjs, &data("libraries/snarkjs")["bn254"]);
    curve::<Bls12_381>(Snarkjs, &data("libraries/snarkjs")["bls12_381"]);
    curve::<Bn254>(Solana, &data("libraries/solana")["bn254"]);
}

#[test]
fn the_native_format_is_our_own() {
    type C = toys::ToyBn64PosD;
    for point in (0..4).map(multiple::<OnTwist<C>>) {
        let own = [&*point.to_compressed(), &*point.to_uncompressed()];
        point_has(Native, point, own.map(<[u8]>::to_vec));
    }
    let value = pairing::<C>(&multiple(5), &multiple(1));
    gt_has(Native, value, &value.to_bytes());
}

/// arkworks' general form of a point: the integers in turn, and two flags on the last.
fn by_arkworks_rules<M: Model>(point: &Affine<M>) -> [Vec<u8>; 2] {
    let p = modulus::<<M::Field as Field>::Prime>();
    let highest_first = |y| Vec::from_iter(to_integers::<M::Field>(&y).into_iter().rev());
    let is_larger = highest_first(point.y()) > highest_first(-point.y());
    let flags = u8::from(is_larger) << 7 | point.is_identity().unwrap_u8() << 6;
    [&[point.x()][..], &[point.x(), point.y()]].map(|coordinates| {
        let integers = Vec::from_iter(coordinates.iter().flat_map(to_integers));
        let mut bytes = Vec::new();
        for (i, integer) in (1..).zip(&integers) {
            let bits = p.bits() + if i == integers.len() { 2 } else { 0 };
            let end = bytes.len() + bits.div_ceil(8) as usize;
            bytes.extend(integer.to_bytes_le());
            bytes.resize(end, 0);
        }
        *bytes.last_mut().unwrap() |= flags;
        bytes
    })
}

/// Both compressed forms are arkworks' bytes reversed, but Solana's identity is all zeros. The uncompressed
/// forms have no flags.
fn follows_snarkjs_and_solana<M: Model>(point: Affine<M>) {
    let p = modulus::<<M::Field as Field>::Prime>();
    let len = p.bits().div_ceil(8) as usize;
    let padding = vec![0; M::Uncompressed::LEN - 2 * M::Field::EXTENSION_DEGREE * len];
    let [mut short, _] = by_arkworks_rules(&point);
    short.reverse();
    let coordinates = [point.x(), point.y()].map(|c| to_integers(&c));

    let montgomery = |c: &BigUint| (c << p.bits().next_multiple_of(64)) % &p;
    let little = |c| big_endian(&montgomery(c), len).into_iter().rev();
    let long = coordinates.iter().flatten().flat_map(little);
    point_has(
        Snarkjs,
        point,
        [short.clone(), long.chain(padding.clone()).collect()],
    );

    let highest_first = coordinates.iter().flat_map(|c| c.iter().rev());
    let long = padding
        .into_iter()
        .chain(highest_first.flat_map(|c| big_endian(c, len)));
    short[0] &= !0x40;
    point_has(Solana, point, [short, long.collect()]);
}

/// A p with no spare bit, and coordinates of degree 3.
#[test]
fn curves_that_a_library_lacks_follow_its_rules() {
    fn group<M: Model>() {
        for point in (0..12).map(multiple::<M>) {
            point_has(Arkworks, point, by_arkworks_rules(&point));
            follows_snarkjs_and_solana(point);
        }
    }
    group::<OnCurve<toys::ToyBn64PosD>>();
    group::<OnTwist<toys::ToyBn64PosD>>();
    group::<OnTwist<toys::ToyKss18_125PosM>>();

    // The rest of the flags' own byte is zero.
    let mut stray = multiple::<OnCurve<toys::ToyBn64PosD>>(1).to_compressed_in(Arkworks);
    stray[8] |= 1;
    let refused = G1Affine::<toys::ToyBn64PosD>::from_compressed_in(Arkworks, &stray);
    assert_eq!(refused, Err(InvalidFlags));
}

#[test]
fn bad_points_get_their_cause() {
    type C = Bls12_377;
    let p = modulus::<<OnCurve<C> as Model>::Field>();
    let [zero, one, four] = [0u8, 1, 4].map(BigUint::from);
    let decode = |integers: &[&BigUint], flags: u8| {
        let mut bytes = Vec::new();
        for (i, integer) in (1..).zip(integers) {
            bytes.extend(integer.to_bytes_le());
            bytes.resize(48 * i, 0);
        }
        *bytes.last_mut().unwrap() |= flags;
        match integers.len() {
            1 => G1Affine::<C>::from_compressed_in(Arkworks, &bytes).err(),
            _ => G1Affine::<C>::from_uncompressed_in(Arkworks, &bytes).err(),
        }
    };
    let g = G1Affine::<C>::generator();
    let [x, y] = [g.x(), g.y()].map(|c| to_integers(&c).remove(0));
    assert_eq!(decode(&[&x, &y], 0x80), None);
    for (integers, flags, cause) in [
        (&[&x][..], 0xc0, InvalidFlags),
        (&[&zero], 0xc0, InvalidFlags),
        (&[&x, &y], 0x00, InvalidFlags),
        (&[&x, &(&p - &y)], 0x80, InvalidFlags),
        // (−1, 0) has no larger y.
        (&[&(&p - 1u8)], 0x80, InvalidFlags),
        (&[&one], 0x40, NonCanonicalIdentity),
        (&[&zero], 0x60, NonCanonicalIdentity),
        (&[&zero, &one], 0x40, NonCanonicalIdentity),
        (&[&one, &zero], 0x40, NonCanonicalIdentity),
        (&[&p], 0x00, NotReduced),
        (&[&x], 0x20, NotReduced),
        (&[&(&x + &p), &y], 0x80, NotReduced),
        (&[&x, &(&y + &p)], 0x80, NotReduced),
        (&[&four], 0x00, NotOnCurve),
        (&[&x, &one], 0x00, NotOnCurve),
        (&[&zero, &zero], 0x00, NotOnCurve),
        (&[&(&p - 1u8)], 0x00, NotInSubgroup),
        (&[&zero, &one], 0x00, NotInSubgroup),
    ] {
        assert_eq!(decode(integers, flags), Some(cause), "{integers:?} {flags}");
    }

    let mut order_three = [0; 48];
    order_three[0] = 0x80;
    let decode = G1Affine::<C>::from_compressed_in;
    assert_eq!(decode(Gnark, &order_three), Err(NotInSubgroup));
    assert_eq!(decode(Gnark, &g.to_uncompressed()[..48]), Err(InvalidFlags));
    for format in [Arkworks, Gnark, Snarkjs, Solana] {
        for found in [0, 47, 49, 95, 192] {
            let (bytes, length) = (vec![0; found], |expected| Err(Length { expected, found }));
            assert_eq!(decode(format, &bytes), length(48));
            assert_eq!(G1Affine::from_uncompressed_in(format, &bytes), length(96));
        }
    }
}

#[test]
fn bad_points_of_snarkjs_and_solana_get_their_cause() {
    type C = Bls12_377;
    let g = G1Affine::<C>::generator();
    let cause = |form: Form, point: G1Affine<C>, index: usize, bits: u8| {
        let mut bytes = form.encode(&[point]);
        bytes[index] |= bits;
        form.one_by_one::<OnCurve<C>>(&bytes)
            .err()
            .map(|error| error.1)
    };
    let (identity, one) = (
        G1Affine::<C>::identity(),
        sextic::curves::fields::Fp::<C>::from_u64(1),
    );
    let order_two = G1Affine::from_coordinates_unchecked(-one, identity.y()).unwrap();
    let order_three = G1Affine::from_coordinates_unchecked(identity.x(), one).unwrap();
    for (form, point, index, bits, expected) in [
        (Form(Snarkjs, true), g, 0, 0xc0, InvalidFlags),
        (Form(Snarkjs, true), identity, 47, 1, NonCanonicalIdentity),
        (Form(Snarkjs, true), g, 0, 0x20, NotReduced),
        (Form(Snarkjs, true), order_three, 0, 0, NotInSubgroup),
        (Form(Snarkjs, false), identity, 95, 0x40, InvalidFlags),
        (Form(Snarkjs, false), g, 95, 0x80, InvalidFlags),
        (Form(Snarkjs, false), g, 47, 0x80, NotReduced),
        (Form(Snarkjs, false), identity, 0, 1, NotOnCurve),
        (Form(Snarkjs, false), order_two, 0, 0, NotInSubgroup),
        (Form(Solana, true), identity, 0, 0x40, InvalidFlags),
        (Form(Solana, true), identity, 0, 0x80, InvalidFlags),
        (Form(Solana, true), identity, 47, 4, NotOnCurve),
        (Form(Solana, true), order_two, 0, 0, NotInSubgroup),
        // With x = 0 it would have the bytes of the identity.
        (Form(Solana, true), order_three, 0, 0, InvalidFlags),
        (Form(Solana, false), identity, 0, 0x40, InvalidFlags),
        (Form(Solana, false), g, 0, 0x80, InvalidFlags),
        (Form(Solana, false), g, 48, 0x80, NotReduced),
        (Form(Solana, false), order_three, 0, 0, NotInSubgroup),
    ] {
        assert_eq!(
            cause(form, point, index, bits),
            Some(expected),
            "{form:?}, {point:?}"
        );
    }
}

#[test]
fn bad_elements_of_gt_get_their_cause() {
    let value = pairing::<Bn254>(&multiple(1), &multiple(1));
    for format in [Arkworks, Gnark, Snarkjs, Solana] {
        let decode = |bytes: &[u8]| Gt::<Bn254>::from_bytes_in(format, bytes);
        let (expected, found) = (384, 383);
        assert_eq!(decode(&[1; 383]), Err(Length { expected, found }));
        assert_eq!(decode(&[0xff; 384]), Err(NotReduced));
        assert_eq!(decode(&[0; 384]), Err(DecodeError::Zero));
        assert_eq!(decode(&[1; 384]), Err(NotInSubgroup));
        assert!(decode(&value.to_bytes()).is_err());
    }
}

/// A ciphertext for round 1000, under the secret key 5, in the scheme of drand's quicknet.
#[test]
fn drands_timelock_hashes_gt_in_gnarks_order() {
    type C = Bls12_381;
    let round = Sha256::digest(1000u64.to_be_bytes());
    let dst = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
    let signature = G1::<C>::hash(&round, dst) * Scalar::from(5);

    let ciphertext = data("libraries/timelock");
    let unmask = |name: &str, tag: &[u8], secret: &[u8]| {
        let mask = Sha256::digest([tag, secret].concat());
        Vec::from_iter(
            bytes(&ciphertext[name])
                .iter()
                .zip(mask)
                .map(|(a, b)| a ^ b),
        )
    };
    let u = G2Affine::from_compressed(&bytes(&ciphertext["u"])).unwrap();
    let secret = pairing(&signature.into(), &u).to_bytes_in(Gnark);
    let sigma = unmask("v", b"IBE-H2", &secret);
    assert_eq!(unmask("w", b"IBE-H4", &sigma), b"sixteen byte key");
}

/// The recipe of `docs/guide/other-libraries.md`.
fn from_halo2curves<M: Model>(bytes: M::Compressed) -> Result<Affine<M>, DecodeError> {
    let point = Affine::<M>::from_compressed_in(Format::Arkworks, &bytes)?;
    let is_odd = point.y().coefficients()[0].to_words().as_ref()[0] & 1 == 1;
    let wants_odd = bytes.last().is_some_and(|last| last >> 7 == 1);
    Ok(if is_odd == wants_odd { point } else { -point })
}

#[test]
fn halo2curves_flags_an_odd_y_where_arkworks_flags_the_larger() {
    fn group<M: Model>() {
        let mut misread = 0;
        for point in (0..16).map(multiple::<M>) {
            let mut theirs = point.to_compressed_in(Arkworks);
            let last = &mut theirs[M::Compressed::LEN - 1];
            *last = *last & 0x7f | u8::from(to_integers(&point.y())[0].bit(0)) << 7;
            assert_eq!(from_halo2curves::<M>(theirs), Ok(point));
            misread += u8::from(Affine::from_compressed_in(Arkworks, &theirs) != Ok(point));
        }
        assert!((4..12).contains(&misread), "{misread}");
    }
    group::<OnCurve<Bn254>>();
    group::<OnTwist<Bn254>>();
}

/// Calls `$test::<M>(curve, group)` for each group that has an SSWU suite.
macro_rules! each_sswu_group {
    ($test:ident) => {
        $test::<OnCurve<Bls12_381>>("bls12_381", "g1");
        $test::<OnTwist<Bls12_381>>("bls12_381", "g2");
        $test::<OnCurve<Bls12_377>>("bls12_377", "g1");
        $test::<OnTwist<Bls12_377>>("bls12_377", "g2");
        $test::<OnCurve<Bls24_315>>("bls24_315", "g1");
        $test::<OnCurve<Bls24_317>>("bls24_317", "g1");
    };
}

#[test]
fn sswu_hashes_never_change() {
    fn group<M: Model>(curve: &str, group: &str) {
        let known = &data(&format!("libraries/{curve}"))["hash_sswu"][group];
        for (index, message) in [b"0", b"1", b"2", b"3"].into_iter().enumerate() {
            let hash = Projective::<M>::hash_sswu(message, TAG);
            assert_eq!(
                *hash.to_compressed(),
                bytes(&known[index]),
                "{curve} {group}"
            );
            assert_eq!(hash == Projective::hash(message, TAG), curve == "bls12_381");
        }
    }
    each_sswu_group!(group);
}

fn gnark(curve: &str, list: &str) -> Vec<Value> {
    let cases = read_json(&public_path("gnark/values.json"))[curve][list].clone();
    let cases = cases.as_array().unwrap();
    assert!(!cases.is_empty());
    cases.clone()
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn gnarks_values() {
    fn curve<C: Curve>(name: &str) {
        for case in gnark(name, "multiples") {
            let k: BigUint = case["k"].as_str().unwrap().parse().unwrap();
            let k = Scalar::from_be_bytes_reduced(&k.to_bytes_be());
            let (p, q) = (G1::<C>::generator() * k, G2::<C>::generator() * k);
            let both = |names: [&str; 2]| names.map(|name| bytes(&case[name]));
            point_has(Gnark, p.into(), both(["g1_compressed", "g1"]));
            point_has(Gnark, q.into(), both(["g2_compressed", "g2"]));
            let theirs = bytes(&case["pairing_of_g1_with_generator"]);
            gt_has(Gnark, pairing::<C>(&p.into(), &multiple(1)), &theirs);
        }
    }
    curve::<Bn254>("bn254");
    curve::<Bls12_377>("bls12_377");
    curve::<Bls12_381>("bls12_381");
    curve::<Bls24_315>("bls24_315");
    curve::<Bls24_317>("bls24_317");

    fn group<M: Model>(curve: &str, group: &str) {
        for case in gnark(curve, "hashes") {
            let hash = Projective::<M>::hash_sswu(&bytes(&case["msg"]), &bytes(&case["dst"]));
            assert_eq!(
                *hash.to_uncompressed(),
                bytes(&case[format!("hash_{group}")])
            );
        }
    }
    each_sswu_group!(group);
}

/// In G1, arkworks has another Z, and clears the cofactor by z − 1.
#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn arkworks_hashes_to_bls12_377_as_we_do_in_g2_alone() {
    fn agreements<M: Model>(group: &str) -> usize {
        let name = format!("arkworks-bls12-377-hash/BLS12377{group}_XMD-SHA-256_SSWU_RO_.json");
        let suite = read_json(&public_path(&name));
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let agrees = |case: &&Value| {
            let hash = Projective::<M>::hash_sswu(
                text(&case["msg"]).as_bytes(),
                text(&suite["dst"]).as_bytes(),
            );
            let theirs = |name| {
                Vec::from_iter(
                    text(&case["P"][name])
                        .split(',')
                        .map(|c| integer(&c.into())),
                )
            };
            let hash = Affine::from(hash);
            [hash.x(), hash.y()].map(|c| to_integers(&c)) == ["x", "y"].map(theirs)
        };
        let cases = suite["vectors"].as_array().unwrap();
        assert_eq!(cases.len(), 5);
        cases.iter().filter(agrees).count()
    }
    assert_eq!(agreements::<OnCurve<Bls12_377>>("G1"), 0);
    assert_eq!(agreements::<OnTwist<Bls12_377>>("G2"), 5);
}
