//! Hashing on BLS12-381 against blst and RFC 9380; and the expanders' limits.

use ff::Field as _;
use proptest::prelude::*;
use serde_json::Value;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::field::{Field, PrimeField};
use sextic::hash::*;
use sextic::{Bls12_381, G1, G2};
use sextic_suite::support::*;
use sha2::{Sha256, Sha512};
use shake::{Shake128, Shake256};

type C = Bls12_381;
type Fp = <OnCurve<C> as Model>::Field;

/// blst's hashes to G1 and G2, as its signatures by the key 1.
fn by_blst(message: &[u8], dst: &[u8]) -> [Vec<u8>; 2] {
    let mut one = [0; 32];
    one[31] = 1;
    let short = blst::min_sig::SecretKey::from_bytes(&one).unwrap();
    let long = blst::min_pk::SecretKey::from_bytes(&one).unwrap();
    [
        short.sign(message, dst, &[]).compress().into(),
        long.sign(message, dst, &[]).compress().into(),
    ]
}

#[test]
fn hashes_equal_blst() {
    let bytes = |len| prop::collection::vec(any::<u8>(), len);
    let tags = prop_oneof![bytes(0..2), bytes(2..254), bytes(254..258), bytes(258..600)];
    check(48, (bytes(0..200), tags), |(message, dst)| {
        let expected = by_blst(&message, &dst);
        on_each_backend(|backend| {
            let ours = [
                G1::<C>::hash(&message, &dst).to_compressed().to_vec(),
                G2::<C>::hash(&message, &dst).to_compressed().to_vec(),
            ];
            assert_eq!(ours, expected, "{backend}");
        });
    });
}

#[test]
fn the_isogenys_kernel_maps_to_a_usable_identity() {
    let u = "1006044755431560595281793557931171729984964515682961911911398807521437683216171091013202870577238485832047490326971";
    let u: Fp = from_integer(&u.parse().unwrap());
    assert_eq!(map_to_curve::<OnCurve<C>>(&u), (Fp::ZERO, Fp::ZERO));
    let image = G1::<C>::map_to_group(&u);
    assert!(bool::from(image.is_identity()));
    let generator = Affine::generator();
    assert_eq!(Affine::from(image + generator), generator);

    // As one of the two halves of a hash, it leaves the other.
    let hash = G1::<C>::hash_with(|out| {
        out.fill(0);
        out[16..64].copy_from_slice(&Vec::from_iter(u.to_be_bytes()));
        out[127] = 5;
        Ok::<_, ()>(())
    });
    let expected = G1::<C>::map_to_group(&Fp::from_u64(5));
    assert_eq!(Affine::from(hash.unwrap()), Affine::from(expected));
}

fn lands_on_the_curve<M: Model>(u: M::Field) {
    let (x, y) = map_to_curve::<M>(&u);
    assert_eq!(y.square(), x.square() * x + M::b());
    let y_of_negative = if u == M::Field::ZERO { y } else { -y };
    assert_eq!(map_to_curve::<M>(&-u), (x, y_of_negative));
}

#[test]
fn exceptional_inputs_land_on_the_curve() {
    // The map divides by Z²u⁴ + Zu². On G2 that vanishes at 0 alone.
    lands_on_the_curve::<OnCurve<C>>(Fp::ZERO);
    lands_on_the_curve::<OnCurve<C>>((-Fp::from_u64(11)).sqrt().unwrap().invert().unwrap());
    // The sign of a purely imaginary input is that of its second coefficient.
    for c in [[0, 0], [0, 1], [0, 2], [1, 0], [2, 1]] {
        lands_on_the_curve::<OnTwist<C>>(Field::from_coefficients(|i| Fp::from_u64(c[i])));
    }
}

#[test]
fn expanders_refuse_what_they_cannot_do() {
    let too_long = |requested, limit| Err(ExpandError::OutputTooLong { requested, limit });
    let out = &mut vec![0; 65_536];
    let xmd = |out: &mut [u8]| expand_message_xmd::<Sha256>(b"", b"tag", out);
    assert_eq!(xmd(&mut out[..8161]), too_long(8161, 8160));
    assert_eq!(xmd(&mut out[..8160]), Ok(()));
    assert_ne!(out[8128..8160], [0; 32]);
    assert_eq!(xmd(&mut []), Ok(()));

    let xof = |k, out: &mut [u8]| expand_message_xof::<Shake128>(b"", &[1; 300], k, out);
    assert_eq!(xof(128, out), too_long(65_536, 65_535));
    assert_eq!(xof(1020, &mut out[1..]), Ok(()));
    for k in [0, 1021, u32::MAX] {
        assert_eq!(xof(k, &mut []), Err(ExpandError::SecurityLevel(k)));
    }

    let elements = &mut [Fp::ZERO; 1024];
    assert_eq!(
        hash_to_field(128, xmd, &mut elements[..128]),
        too_long(8192, 8160)
    );
    assert_eq!(hash_to_field(128, xmd, elements), too_long(65_536, 65_535));
    assert_eq!(G1::<C>::hash_with(|_| Err("refused")), Err("refused"));
}

fn text(value: &Value) -> &[u8] {
    value.as_str().unwrap().as_bytes()
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn rfc_9380_expanders() {
    type Expander = fn(&[u8], &[u8], &mut [u8]) -> Result<(), ExpandError>;
    let shake128: Expander = |msg, dst, out| expand_message_xof::<Shake128>(msg, dst, 128, out);
    let shake256: Expander = |msg, dst, out| expand_message_xof::<Shake256>(msg, dst, 256, out);
    for (name, expand) in [
        ("xmd_SHA256_38", expand_message_xmd::<Sha256> as Expander),
        ("xmd_SHA256_256", expand_message_xmd::<Sha256>),
        ("xmd_SHA512_38", expand_message_xmd::<Sha512>),
        ("xof_SHAKE128_36", shake128),
        ("xof_SHAKE128_256", shake128),
        ("xof_SHAKE256_36", shake256),
    ] {
        let file = read_json(&public_path(&format!("rfc9380/expand_message_{name}.json")));
        let tests = file["tests"].as_array().unwrap();
        assert_eq!(tests.len(), 10);
        for test in tests {
            let mut out = vec![0; integer(&test["len_in_bytes"]).try_into().unwrap()];
            expand(text(&test["msg"]), text(&file["DST"]), &mut out).unwrap();
            assert_eq!(hex::encode(out), test["uniform_bytes"], "{name}");
        }
    }
}

/// From "real,imaginary".
fn element<F: Field>(value: &Value) -> F {
    let parts = value.as_str().unwrap().split(',');
    from_integers(&Vec::from_iter(parts.map(|part| integer(&part.into()))))
}

fn point<F: Field>(value: &Value) -> (F, F) {
    (element(&value["x"]), element(&value["y"]))
}

fn coordinates<M: Model>(point: Projective<M>) -> (M::Field, M::Field) {
    let point = Affine::from(point);
    (point.x(), point.y())
}

fn rfc_9380_suites_of<M: Model>() {
    let name = Projective::<M>::HASH_SUITE.replace(':', "_");
    for (kind, images) in [("RO_", &["Q0", "Q1"][..]), ("NU_", &["Q"])] {
        let file = read_json(&public_path(&format!(
            "rfc9380/{}.json",
            name.replace("RO_", kind)
        )));
        let (dst, vectors) = (text(&file["dst"]), file["vectors"].as_array().unwrap());
        assert_eq!(vectors.len(), 5);
        for vector in vectors {
            let message = text(&vector["msg"]);
            let u = &mut vec![M::Field::ZERO; images.len()];
            hash_to_field(
                128,
                |out| expand_message_xmd::<Sha256>(message, dst, out),
                u,
            )
            .unwrap();
            for (i, &image) in images.iter().enumerate() {
                assert_eq!(u[i], element(&vector["u"][i]));
                assert_eq!(map_to_curve::<M>(&u[i]), point(&vector[image]));
            }
            let hash = match kind {
                "RO_" => Projective::<M>::hash(message, dst),
                _ => Projective::hash_nonuniform(message, dst),
            };
            assert_eq!(coordinates(hash), point(&vector["P"]));
        }
    }
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn rfc_9380_suites() {
    rfc_9380_suites_of::<OnCurve<C>>();
    rfc_9380_suites_of::<OnTwist<C>>();
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn ethereum_hash_to_g2() {
    let folder = std::fs::read_dir(public_path("eth-bls-signatures/hash_to_G2")).unwrap();
    let dst = b"QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_";
    let checked = folder.map(|entry| {
        let case = read_json(entry.unwrap().path().to_str().unwrap());
        let hash = G2::<C>::hash(text(&case["input"]["msg"]), dst);
        assert_eq!(coordinates(hash), point(&case["output"]));
    });
    assert_eq!(checked.fold(0, |count, ()| count + 1), 4);
}
