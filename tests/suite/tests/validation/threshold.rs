//! Threshold signatures. The code is the same on every curve, so it runs on BLS12-381, and on a toy
//! whose r is small enough for indices to wrap and shares to vanish.

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};
use sextic::bls::*;
use sextic::curves::{Affine, Projective};
use sextic::{Bls12_381 as C, DecodeError, G1Affine, Scalar};
use sextic_suite::fixtures::{Fr, outside_g2};
use sextic_suite::support::*;
use sextic_suite::toys::ToyBls12_10PosD as Tiny;

fn rng() -> StdRng {
    StdRng::seed_from_u64(6)
}

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap()).unwrap()
}

fn secret() -> SecretKey<C> {
    SecretKey::key_gen(&[1; 32], b"").unwrap()
}

fn every_quorum_signs<V: Variant, M: Mode>(scheme: Scheme<C, V, M>, threshold: usize) {
    let (secret, indices) = (secret(), [7, 1, u64::MAX, 2]);
    let (commitments, shares) = (scheme.split(&secret, threshold, indices, &mut rng())).unwrap();
    let (key, expected) = (commitments.public_key(), scheme.sign(&secret, b"yes"));
    assert_eq!(key, secret.public_key());
    assert_eq!(commitments.threshold(), threshold);
    assert!(shares.iter().map(SecretShare::index).eq(indices));

    let signed = Vec::from_iter(shares.iter().map(|share| {
        let (index, signed) = (share.index(), scheme.sign_share(share, &key, b"yes"));
        assert_eq!(commitments.verify_share(share), Ok(()));
        assert_eq!(commitments.share_key(index), Ok(share.key().public_key()));
        assert_eq!(scheme.verify_share(&commitments, b"yes", &signed), Ok(()));
        let verdict = scheme.verify_share(&commitments, b"no", &signed);
        assert_eq!(verdict, Err(Error::InvalidShare(index)));
        signed
    }));
    for subset in 0..16u32 {
        let chosen = || (0..4).filter(|i| subset >> i & 1 == 1).map(|i| &signed[i]);
        let (needed, found) = (threshold, chosen().count());
        if found >= needed {
            assert_eq!(Signature::combine(needed, chosen()), Ok(expected));
        } else {
            let error = Error::TooFewShares { needed, found };
            assert_eq!(Signature::combine(needed, chosen()), Err(error));
            // Claiming a lower threshold does not help.
            assert_ne!(Signature::combine(found, chosen()), Ok(expected));
        }
    }
}

#[test]
fn any_quorum_signs_as_the_key_would_and_fewer_do_not() {
    for threshold in 1..=4 {
        every_quorum_signs(Basic::<C, MinPk>::new(), threshold);
    }
    every_quorum_signs(Augmented::<C, MinPk>::new(), 2);
    every_quorum_signs(ProofOfPossession::<C, MinSig>::new(), 3);
}

#[test]
fn a_wrong_share_is_named_and_is_never_left_out() {
    let (scheme, secret, rng) = (Basic::<C>::new(), secret(), &mut rng());
    let (commitments, mut shares) = scheme.split(&secret, 2, 1..=3, rng).unwrap();
    let (other, others) = scheme.split(&secret, 2, 1..=3, rng).unwrap();
    assert_ne!(commitments, other);
    let moved = SecretShare::new(3, shares[1].key().clone()).unwrap();
    let key = commitments.public_key();
    for wrong in [moved, others[2].clone()] {
        let error = Err(Error::InvalidShare(3));
        assert_eq!(commitments.verify_share(&wrong), error);
        shares[2] = wrong;
        let signed = Vec::from_iter(shares.iter().map(|s| scheme.sign_share(s, &key, b"yes")));
        assert_eq!(scheme.verify_share(&commitments, b"yes", &signed[2]), error);
        let spoilt = Signature::combine(2, &signed).unwrap();
        assert_eq!(scheme.verify(&key, b"yes", &spoilt), Err(Error::Invalid));
    }

    // f = 1 − x has no share at 1, and the identity must not pass for its signature.
    let g = G1Affine::generator();
    let line = Commitments::<C>::from_points(vec![g, -g]).unwrap();
    let nothing = SignatureShare::new(1, Signature::from_point(Affine::identity())).unwrap();
    let error = Err(Error::InvalidShare(1));
    assert_eq!(line.share_key(1), Err(Error::IdentityKey));
    assert_eq!(line.verify_share(&shares[0]), error);
    assert_eq!(scheme.verify_share(&line, b"yes", &nothing), error);
}

#[test]
fn bad_indices_and_thresholds_name_the_cause() {
    let (scheme, secret) = (Basic::<C>::new(), secret());
    let signature = scheme.sign(&secret, b"yes");
    let few = |needed, found| Error::TooFewShares { needed, found };
    for (threshold, indices, error, text) in [
        (0, &[1][..], Error::ZeroThreshold, "threshold is zero"),
        (2, &[0, 1, 2], Error::ZeroIndex, "index zero"),
        (2, &[5, 1, 2, 5], Error::RepeatedIndex(5), "index 5"),
        (3, &[4, 4], Error::RepeatedIndex(4), "index 4"),
        (3, &[1, 2], few(3, 2), "2, for a threshold of 3"),
        (1, &[], few(1, 0), "too few"),
        (usize::MAX, &[1], few(usize::MAX, 1), "too few"),
    ] {
        let split = scheme.split(&secret, threshold, indices.to_vec(), &mut rng());
        assert_eq!(split, Err(error));
        let shares = indices.iter().map(|&i| SignatureShare::new(i, signature));
        let shares: Result<Vec<_>, _> = shares.collect();
        let combined = shares.and_then(|shares| Signature::combine(threshold, &shares));
        assert_eq!(combined, Err(error));
        assert!(error.to_string().contains(text), "{error}");
    }
    let (commitments, _) = scheme.split(&secret, 1, [1], &mut rng()).unwrap();
    assert_eq!(commitments.share_key(0), Err(Error::ZeroIndex));
    assert_eq!(SecretShare::new(0, secret), Err(Error::ZeroIndex));
}

#[test]
fn indices_count_modulo_r_and_no_share_is_zero() {
    let r = u64::try_from(modulus::<Fr<Tiny>>()).unwrap();
    let (scheme, rng) = (Basic::<Tiny>::new(), &mut rng());
    let secret = SecretKey::from_scalar(&Scalar::from(5)).unwrap();
    assert_eq!(scheme.split(&secret, 1, [r], rng), Err(Error::ZeroIndex));
    let repeated = Err(Error::RepeatedIndex(r + 1));
    assert_eq!(scheme.split(&secret, 1, [1, r + 1], rng), repeated);
    // Every line has a root, and half of them have it in the lower half.
    assert_eq!(scheme.split(&secret, 2, 1..r, rng), Err(Error::ZeroKey));
    for _ in 0..8 {
        let (_, shares) = scheme.split(&secret, 2, 1..r / 2, rng).unwrap();
        assert!(shares.iter().map(SecretShare::index).eq(1..r / 2));
    }
}

fn frozen<V: Variant>(variant: &str) {
    let (file, scheme) = (data("threshold"), Basic::<C, V>::new());
    let (known, message) = (&file[variant], file["message"].as_str().unwrap().as_bytes());
    let commitments = Commitments::<C, V>::from_bytes(&bytes(&known["commitments"])).unwrap();
    let multiple = |j: usize| {
        let coefficient = file["polynomial"][j].as_u64().unwrap();
        Affine::from(Projective::generator() * Scalar::from(coefficient))
    };
    assert_eq!(commitments.points(), [0, 1, 2].map(multiple));
    assert_eq!(commitments.to_bytes(), bytes(&known["commitments"]));

    let signed = [0, 1, 2].map(|i| {
        let share = SecretShare::from_bytes(&bytes(&file["shares"][i])).unwrap();
        assert_eq!(*share.to_bytes(), bytes(&file["shares"][i]));
        assert_eq!(share.index(), file["indices"][i]);
        assert_eq!(commitments.verify_share(&share), Ok(()));
        let signed = scheme.sign_share(&share, &commitments.public_key(), message);
        assert_eq!(signed.to_bytes(), bytes(&known["signature_shares"][i]));
        assert_eq!(SignatureShare::from_bytes(&signed.to_bytes()), Ok(signed));
        signed
    });
    let signature = Signature::combine(3, &signed).unwrap();
    assert_eq!(*signature.to_bytes(), bytes(&known["signature"]));
}

#[test]
fn the_bytes_never_change() {
    frozen::<MinPk>("min_pk");
    frozen::<MinSig>("min_sig");
}

#[test]
fn shares_made_elsewhere_combine() {
    let known = &data("threshold")["bare_shares"];
    let signature = |value: &Value| value.as_str().unwrap().parse::<Signature<C>>().unwrap();
    let shares = known["shares"].as_object().unwrap().iter();
    let shares = shares.map(|(i, value)| SignatureShare::new(i.parse().unwrap(), signature(value)));
    let shares = Vec::from_iter(shares.map(Result::unwrap));
    let expected = signature(&known["signature"]);
    assert_eq!(Signature::combine(3, &shares), Ok(expected));
}

#[test]
fn bad_bytes_name_the_cause() {
    let length = |expected, found| DecodeError::Length { expected, found };
    let at = |index: u64, value: &[u8]| [&index.to_be_bytes(), value].concat();
    let (key, stray) = (secret().to_bytes(), outside_g2::<C>().to_compressed());
    for (bytes, error) in [
        (vec![], length(40, 0).into()),
        (key.to_vec(), length(40, 32).into()),
        (at(1, &[1; 33]), length(40, 41).into()),
        (at(0, &key), Error::ZeroIndex),
        (at(1, &[0; 32]), Error::ZeroKey),
        (at(1, &[0xff; 32]), DecodeError::NotReduced.into()),
    ] {
        assert_eq!(SecretShare::<C>::from_bytes(&bytes), Err(error));
    }

    let [g, zero] = [Affine::generator(), Affine::identity()].map(|point| {
        let signature = Signature::<C>::from_point(point);
        signature.to_bytes().to_vec()
    });
    for (bytes, error) in [
        (g.clone(), length(104, 96).into()),
        (at(0, &g), Error::ZeroIndex),
        (at(1, &stray), DecodeError::NotInSubgroup.into()),
    ] {
        assert_eq!(SignatureShare::<C>::from_bytes(&bytes), Err(error));
    }

    let bad = |index, cause| Some(Error::Commitment { index, cause });
    for (points, error) in [
        (vec![], Some(Error::Empty)),
        (vec![&zero[..], &g], Some(Error::IdentityKey)),
        (vec![&g, &zero], Some(Error::IdentityCommitment)),
        (vec![&g, &zero, &g], None),
        (vec![&g, &stray, &g], bad(1, DecodeError::NotInSubgroup)),
        (vec![&g, &g, &g[..5]], bad(2, length(96, 5))),
    ] {
        let commitments = Commitments::<C, MinSig>::from_bytes(&points.concat());
        assert_eq!(commitments.err(), error);
    }
}

#[test]
fn public_values_pass_through_serde_and_secrets_are_not_printed() {
    let scheme = Basic::<C>::new();
    let (commitments, shares) = scheme.split(&secret(), 2, [4, 9], &mut rng()).unwrap();
    let shown = "SecretShare { index: 9, key: SecretKey { .. } }";
    assert_eq!(format!("{:?}", shares[1]), shown);

    let signed = scheme.sign_share(&shares[1], &commitments.public_key(), b"yes");
    let signature = hex::encode(signed.signature().to_bytes());
    let points = [0, 1].map(|j| format!("{:x}", commitments.points()[j]));
    let (value, text) = ((commitments, signed), json!([points, [9, signature]]));
    assert_eq!(serde_json::to_value(&value).unwrap(), text);
    let read = |text| serde_json::from_value::<(Commitments<C>, SignatureShare<C>)>(text);
    assert_eq!(read(text).unwrap(), value);
    // (0, 2) has order 3.
    let stray = format!("80{}", "00".repeat(47));
    let bad = |index, cause| Error::Commitment { index, cause };
    let short = DecodeError::Length {
        expected: 48,
        found: 47,
    };
    for (text, error) in [
        (json!([[], [9, signature]]), Error::Empty),
        (json!([points, [0, signature]]), Error::ZeroIndex),
        (
            json!([[points[0], stray], [9, signature]]),
            bad(1, DecodeError::NotInSubgroup),
        ),
        (
            json!([["00".repeat(48), stray], [9, signature]]),
            bad(0, DecodeError::InvalidFlags),
        ),
        // Two entries of the wrong lengths do not make up for each other.
        (
            json!([[points[0][2..], points[1].clone() + "00"], [9, signature]]),
            short.into(),
        ),
    ] {
        assert_eq!(read(text).unwrap_err().to_string(), error.to_string());
    }

    let mut cbor = Vec::new();
    ciborium::into_writer(&value, &mut cbor).unwrap();
    assert_eq!(ciborium::from_reader(&cbor[..]).ok(), Some(value));
}

/// The shares of a polynomial with these coefficients, as multiples of the generator.
fn shares_at<E: sextic::Curve>(
    f: &[Scalar<E>],
    ids: &[Scalar<E>],
) -> Vec<(Scalar<E>, Signature<E, MinSig>)> {
    let value = |id| f.iter().rfold(Scalar::ZERO, |sum, term| sum * id + term);
    let share = |id| Signature::from_point((Projective::generator() * value(id)).into());
    ids.iter().map(|&id| (id, share(id))).collect()
}

#[test]
fn shares_with_any_ids_give_the_value_at_zero() {
    fn test<E: sextic::Curve>(ids: &[Scalar<E>]) {
        let f = Vec::from_iter((0..ids.len()).map(|i| Scalar::from(3 + 2 * i as u64)));
        for threshold in [1, ids.len().div_ceil(2), ids.len()] {
            let shares = shares_at(&f[..threshold], ids);
            let expected = Ok(shares_at(&f, &[Scalar::ZERO])[0].1);
            assert_eq!(Signature::interpolate(&shares), expected);
            assert_eq!(Signature::interpolate(&shares[..threshold]), expected);
            assert_ne!(Signature::interpolate(&shares[..threshold - 1]), expected);
        }
    }
    let hashed = Vec::from_iter((0..33).map(|i| Scalar::<C>::hash(&[i], b"ids")));
    for len in [1, 2, 8, 9, 33] {
        test(&hashed[..len]);
    }
    // A run with a gap; the same low words with one id beyond a word; the ends of the field.
    let run = [4, 1, 2, 5].map(Scalar::<C>::from);
    let word = Scalar::from(u64::MAX) + Scalar::ONE;
    test(&run);
    test(&[run[0], run[1] + word, run[2], run[3]]);
    test(&[
        -Scalar::ONE,
        Scalar::ONE,
        word,
        word - Scalar::ONE,
        word + Scalar::ONE,
    ]);
    test(&[240, 1, 239].map(Scalar::<Tiny>::from));
}

#[test]
fn bad_ids_are_named() {
    let [a, b, zero] = [-1, 7, 0].map(Scalar::<C>::from_i64);
    let refusal = |ids: &[_]| Signature::interpolate(&shares_at(&[b], ids)).unwrap_err();
    assert_eq!(refusal(&[]), Error::Empty);
    assert_eq!(refusal(&[a, zero]), Error::ZeroIndex);
    let repeated = refusal(&[b, a, a + a, a]);
    assert_eq!(
        repeated,
        Error::RepeatedId {
            first: 1,
            second: 3
        }
    );
    assert_eq!(
        repeated.to_string(),
        "shares 1 and 3 of the list have the same id"
    );
}

/// The shares were made by herumi's bls-eth-wasm 1.7.0, with a threshold of 3.
#[test]
fn shares_of_another_library_interpolate_to_its_signature() {
    let case = data("threshold_ids");
    let signature = |text| Signature::<C>::from_bytes(&bytes(text)).unwrap();
    let id = |text| Scalar::from_be_bytes(&bytes(text)).unwrap();
    for kind in ["small", "hashed"] {
        let shares = case[kind].as_array().unwrap().iter();
        let shares =
            Vec::from_iter(shares.map(|share| (id(&share["id"]), signature(&share["signature"]))));
        for quorum in [&shares[..], &shares[..3], &shares[2..]] {
            assert_eq!(
                Signature::interpolate(quorum),
                Ok(signature(&case["signature"]))
            );
        }
    }
}
