//! Other people's bytes: blst's, published vectors, and inputs that other decoders got wrong.

use num_bigint::BigUint;
use sextic::DecodeError::{self, *};
use sextic::curves::{Affine, CurveParams, Model, OnCurve, OnTwist, Projective};
use sextic::*;
use sextic_suite::fixtures::{pair, scalar};
use sextic_suite::support::*;

type C = Bls12_381;

#[test]
fn bytes_equal_those_of_blst() {
    check(24, extreme::<<C as CurveParams>::ScalarField>(), |x| {
        let x = x.max(1u8.into());
        let key = scalar::<C>(&x).to_be_bytes();
        let (p, q) = pair::<C>(&x, &x);
        let theirs_p = blst::min_pk::SecretKey::from_bytes(&key)
            .unwrap()
            .sk_to_pk();
        let theirs_q = blst::min_sig::SecretKey::from_bytes(&key)
            .unwrap()
            .sk_to_pk();
        let theirs = blst::blst_fp12::miller_loop(&theirs_q.into(), &theirs_p.into()).final_exp();
        assert_eq!(p.to_compressed().0, theirs_p.compress());
        assert_eq!(q.to_compressed().0, theirs_q.compress());
        assert_eq!(p.to_uncompressed().0, theirs_p.serialize());
        assert_eq!(q.to_uncompressed().0, theirs_q.serialize());
        assert_eq!(G1Affine::from_compressed(&theirs_p.compress()), Ok(p));
        assert_eq!(G2Affine::from_compressed(&theirs_q.compress()), Ok(q));
        assert_eq!(G1Affine::from_uncompressed(&theirs_p.serialize()), Ok(p));
        assert_eq!(G2Affine::from_uncompressed(&theirs_q.serialize()), Ok(q));
        assert_eq!(Gt::from_bytes(&theirs.to_bendian()), Ok(pairing(&p, &q)));
    });
}

#[test]
fn damaged_points_are_refused_as_blst_refuses_them() {
    use blst::BLST_ERROR::*;

    let agree = |ours: Option<DecodeError>, theirs: Option<blst::BLST_ERROR>| {
        let expected = ours.map(|error| match error {
            NotOnCurve => BLST_POINT_NOT_ON_CURVE,
            NotInSubgroup => BLST_POINT_NOT_IN_GROUP,
            _ => BLST_BAD_ENCODING,
        });
        assert_eq!(expected, theirs, "{ours:?}");
    };
    check(
        96,
        (1..1000u32, 0..3usize, 0..=255u8),
        |(n, place, mask)| {
            let (p, q) = pair::<C>(&n.into(), &n.into());
            let (mut p, mut q) = (p.to_compressed(), q.to_compressed());
            p[[0, 1, 47][place]] ^= mask;
            q[[0, 48, 95][place]] ^= mask;
            let theirs = blst::min_sig::Signature::uncompress(&p).and_then(|p| p.validate(false));
            agree(G1Affine::<C>::from_compressed(&p).err(), theirs.err());
            let theirs = blst::min_pk::Signature::uncompress(&q).and_then(|q| q.validate(false));
            agree(G2Affine::<C>::from_compressed(&q).err(), theirs.err());
        },
    );
}

/// `len` bytes, of which only the first and the last are not zero.
fn sparse(first: u8, len: usize, last: u8) -> Vec<u8> {
    [&[first][..], &vec![0; len - 2], &[last]].concat()
}

#[test]
fn points_that_other_decoders_accepted() {
    let corners = data("corner_cases");
    let g1 = |bytes: &[u8]| G1Affine::<C>::from_compressed(bytes);
    assert_eq!(g1(&sparse(0x80, 48, 4)), Err(NotInSubgroup));
    assert_eq!(
        G2Affine::<C>::from_compressed(&sparse(0x80, 96, 2)),
        Err(NotInSubgroup)
    );
    assert_eq!(
        G2Affine::<Bn254>::from_compressed(&sparse(0x80, 64, 1)),
        Err(NotInSubgroup)
    );
    let twist_point = &corners["BN254"]["twist_point_outside_G2"];
    let [x, y] = ["x", "y"].map(|c| from_integers(&integers(&twist_point[c])));
    assert_eq!(
        G2Affine::<Bn254>::from_coordinates(x, y),
        Err(NotInSubgroup)
    );

    // (4, 16) has order r on y² = x³ + 192.
    let other_curve = [sparse(0, 32, 4), sparse(0, 32, 16)].concat();
    assert_eq!(
        G1Affine::<Bn254>::from_uncompressed(&other_curve),
        Err(NotOnCurve)
    );

    let order_three = sparse(0x80, 48, 0);
    assert_eq!(g1(&order_three), Err(NotInSubgroup));
    let point = G1Affine::<C>::from_compressed_unchecked(&order_three).unwrap();
    assert_eq!(point.to_uncompressed()[..], sparse(0, 96, 2));

    let unreduced = corners["BLS12-381"]["g1_2G_with_x_plus_p"]
        .as_str()
        .unwrap();
    assert_eq!(unreduced.parse::<G1Affine<C>>(), Err(NotReduced));

    assert_eq!(g1(&sparse(0xc0, 48, 0)), Ok(G1Affine::identity()));
    assert_eq!(g1(&sparse(0xc0, 48, 1)), Err(NonCanonicalIdentity));
    assert_eq!(g1(&sparse(0xe0, 48, 0)), Err(InvalidFlags));

    let generator = G1Affine::<C>::generator();
    let padded = [generator.to_compressed().0, [7; 48]].concat();
    assert_eq!(G1Affine::<C>::from_uncompressed(&padded), Err(InvalidFlags));
    let mut signed = generator.to_uncompressed();
    signed[0] |= 0x20;
    assert_eq!(G1Affine::<C>::from_uncompressed(&signed), Err(InvalidFlags));
}

#[test]
fn a_point_of_order_two_has_one_encoding() {
    let mut bytes = big_endian(&(modulus::<<Bls12_377 as tower::Tower>::Fp>() - 1u8), 48);
    bytes[0] |= 0x80;
    let decode = G1Affine::<Bls12_377>::from_compressed_unchecked;
    assert_eq!(decode(&bytes).unwrap().y(), ff::Field::ZERO);
    bytes[0] |= 0x20;
    assert_eq!(decode(&bytes).err(), Some(InvalidFlags));
}

#[test]
fn field_elements_that_pass_half_of_the_gt_test() {
    fn refuse<C: Curve>(name: &str, len: usize) {
        for which in ["w^1", "w^5"] {
            let element = &data("corner_cases")[name]["cyclotomic_zero_coefficient"][which];
            let coefficients = element.as_array().unwrap().iter().flat_map(integers);
            let bytes: Vec<_> = coefficients.flat_map(|c| big_endian(&c, len)).collect();
            assert_eq!(Gt::<C>::from_bytes(&bytes).err(), Some(NotInSubgroup));
            let short = Gt::<C>::from_bytes_unchecked(&bytes)
                .unwrap()
                .to_compressed();
            assert_eq!(Gt::<C>::from_compressed(&short).err(), Some(NotInSubgroup));
            assert_eq!(
                Gt::<C>::from_compressed_unchecked(&short)
                    .unwrap()
                    .to_bytes()[..],
                bytes
            );
        }
    }
    refuse::<C>("BLS12-381", 48);
    refuse::<Bn254>("BN254", 32);
    let constant =
        integer(&data("corner_cases")["BLS12-381"]["fp_element_with_f^p==f^z_outside_GT"]);
    let bytes = [big_endian(&constant, 48), vec![0; 11 * 48]].concat();
    assert_eq!(Gt::<C>::from_bytes(&bytes), Err(NotInSubgroup));
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn zkcrypto_encodings() {
    fn multiples<M: Model>(group: &str) {
        let [short, long] = ["compressed", "uncompressed"].map(|form| {
            let name = format!("zkcrypto-encodings/{group}_{form}_valid_test_vectors.dat");
            std::fs::read(public_path(&name)).unwrap()
        });
        let mut point = Projective::<M>::identity();
        for (short, long) in short
            .chunks(short.len() / 1000)
            .zip(long.chunks(long.len() / 1000))
        {
            assert_eq!(point.to_compressed()[..], *short);
            assert_eq!(point.to_uncompressed()[..], *long);
            assert_eq!(Projective::from_compressed(short), Ok(point));
            assert_eq!(Projective::from_uncompressed(long), Ok(point));
            point += Affine::generator();
        }
        assert_eq!(point, Projective::generator() * Scalar::from(1000));
    }
    multiples::<OnCurve<C>>("g1");
    multiples::<OnTwist<C>>("g2");
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn ietf_compressed_generators() {
    fn generator<M: Model>(name: &str, key: &str) {
        let file = read_json(&public_path(&format!("ietf-pairing-curves/{name}.json")));
        let bytes = hex::decode(file[key].as_str().unwrap()).unwrap();
        assert_eq!(Affine::<M>::generator().to_compressed()[..], bytes);
        assert!(Affine::<M>::from_compressed(&bytes) == Ok(Affine::generator()));
    }
    generator::<OnCurve<C>>("BLS12_381", "g1_compressed");
    generator::<OnTwist<C>>("BLS12_381", "g2_compressed");
    generator::<OnCurve<Bls48_581>>("BLS48_581", "g1_compressed");
    generator::<OnTwist<Bls48_581>>("BLS48_581", "g2_compressed");
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn ethereum_deserialization() {
    let mut count = 0;
    for (group, key) in [("G1", "pubkey"), ("G2", "signature")] {
        let folder = public_path(&format!("eth-bls-signatures/deserialization_{group}"));
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path().display().to_string();
            let case = read_json(&path);
            let text = case["input"][key].as_str().unwrap();
            let error = match group {
                "G1" => text.parse::<G1Affine<C>>().err(),
                _ => text.parse::<G2Affine<C>>().err(),
            };
            assert_eq!(case["output"], error.is_none(), "{path}: {error:?}");
            count += 1;
        }
    }
    assert_eq!(count, 28);
}

#[test]
fn bn254_puts_the_imaginary_part_first_as_eip_197_does() {
    let q = G2Affine::<Bn254>::generator();
    let (x, y) = (to_integers(&q.x()), to_integers(&q.y()));
    let bytes = q.to_uncompressed();
    let written: Vec<_> = bytes.chunks(32).map(BigUint::from_bytes_be).collect();
    assert!(written.iter().eq([&x[1], &x[0], &y[1], &y[0]]));
    assert_eq!(bytes[..4], [0x19, 0x8e, 0x93, 0x93]);
}
