//! The decoders: what they accept is canonical and in its group, and they refuse nothing that is.
//!
//! Random bytes are never in a large group, so most inputs are edits of a real encoding.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ff::Field as _;
use num_bigint::BigUint;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sextic::Format::{Arkworks, Gnark, Native, Snarkjs, Solana};
use sextic::bls::{self, MinPk, MinSig, Proof, PublicKey, SecretKey, Signature, Variant};
use sextic::curves::{Affine, ByteArray, Model, OnCurve, OnTwist, Projective};
use sextic::field::{Field, PrimeField};
use sextic::tower::{Fk, SexticExtension};
use sextic::{Bls12_381, Curve, DecodeError, Format, G2Affine, Gt, MillerValue, Scalar};
use toy_curves::*;

use crate::input::Input;
use crate::oracle;

/// The target. BN-62 has gnark's flags, BLS12-128 a byte of flags, and the others Zcash's.
pub fn run(bytes: &[u8]) {
    Input::dispatch(
        bytes,
        &[
            binary::<Bls12_381>,
            binary::<ToyBls12_10PosD>,
            binary::<ToyBls12_128NegM>,
            binary::<ToyBls24_60NegD>,
            binary::<ToyBn62NegM>,
            binary::<ToyKss18_125PosM>,
            layered::<Bls12_381>,
            layered::<ToyBls12_128NegM>,
            layered::<ToyBn62NegM>,
            foreign::<Bls12_381>,
            foreign::<ToyBls12_10PosD>,
            foreign::<ToyBls12_128NegM>,
            foreign::<ToyBls24_60NegD>,
            foreign::<ToyBn62NegM>,
        ],
    );
}

fn binary<C: Curve>(input: &mut Input) {
    let cases = [
        points::<OnCurve<C>>,
        points::<OnTwist<C>>,
        scalars::<C>,
        target_group::<C>,
    ];
    input.pick(&cases)(input);
}

/// The decoders that are built on the binary ones.
fn layered<C: Curve>(input: &mut Input) {
    let cases = [signatures::<C, MinPk>, signatures::<C, MinSig>, texts::<C>];
    input.pick(&cases)(input);
}

/// The decoders that take a format.
fn foreign<C: Curve>(input: &mut Input) {
    let cases = [
        foreign_points::<OnCurve<C>>,
        foreign_points::<OnTwist<C>>,
        foreign_target_group::<C>,
        lists::<OnCurve<C>>,
        lists::<OnTwist<C>>,
    ];
    let format = input.pick(&[Arkworks, Gnark, Native, Snarkjs, Solana]);
    input.pick(&cases)(input, format);
}

/// The fuzzer's own bytes, or its edit of what `encode` gives. Also whether they are unedited.
fn candidate(input: &mut Input, encode: &dyn Fn(&mut Input) -> Vec<u8>) -> (Vec<u8>, bool) {
    if input.below(4) == 0 {
        return (input.rest().into(), false);
    }
    let original = encode(input);
    let mut bytes = original.clone();
    input.edit(&mut bytes);
    let unedited = bytes == original;
    (bytes, unedited)
}

/// A point of the group, of the whole curve, or of an order that divides the cofactor.
fn any_point<M: Model<Curve: Curve>>(input: &mut Input) -> Affine<M> {
    let [x, y] = match input.below(3) {
        0 => oracle::multiple(&Affine::<M>::generator(), &input.byte().into()),
        1 => return input.point(),
        _ => oracle::multiple(&input.point::<M>(), &oracle::order::<M::Curve>()),
    };
    Affine::from_coordinates_unchecked(x, y).unwrap()
}

fn points<M: Model<Curve: Curve>>(input: &mut Input) {
    let compressed = input.pick(&[true, false]);
    let encode = |point: &Affine<M>| match compressed {
        true => point.to_compressed().to_vec(),
        false => point.to_uncompressed().to_vec(),
    };
    let (bytes, unedited) = candidate(input, &|input| encode(&any_point(input)));
    let (unchecked, checked, projective) = match compressed {
        true => (
            Affine::<M>::from_compressed_unchecked(&bytes),
            Affine::<M>::from_compressed(&bytes),
            Projective::<M>::from_compressed(&bytes),
        ),
        false => (
            Affine::from_uncompressed_unchecked(&bytes),
            Affine::from_uncompressed(&bytes),
            Projective::from_uncompressed(&bytes),
        ),
    };
    assert!(unchecked.is_ok() || !unedited);
    let expected = unchecked.and_then(|point| {
        assert_eq!(encode(&point), bytes);
        assert!(oracle::is_on_curve(&point));
        let member = oracle::is_in_group(&point).then_some(point);
        member.ok_or(DecodeError::NotInSubgroup)
    });
    assert_eq!(checked, expected);
    assert_eq!(projective.map(Affine::from), expected);
}

fn encode_in<M: Model>(format: Format, compressed: bool, point: &Affine<M>) -> Vec<u8> {
    match compressed {
        true => point.to_compressed_in(format).to_vec(),
        false => point.to_uncompressed_in(format).to_vec(),
    }
}

fn decode_in<M: Model>(
    format: Format,
    compressed: bool,
    bytes: &[u8],
) -> Result<Affine<M>, DecodeError> {
    match compressed {
        true => Affine::from_compressed_in(format, bytes),
        false => Affine::from_uncompressed_in(format, bytes),
    }
}

fn foreign_points<M: Model<Curve: Curve>>(input: &mut Input, format: Format) {
    let compressed = input.pick(&[true, false]);
    let point = any_point::<M>(input);
    let (bytes, unedited) = candidate(input, &|_| encode_in(format, compressed, &point));
    let decoded = decode_in::<M>(format, compressed, &bytes);
    let has_order_three = point.x() == M::Field::ZERO && point != Affine::identity();
    if unedited && has_order_three && format == Solana && compressed {
        // Solana keeps x = 0 for the identity.
        assert_eq!(decoded, Err(DecodeError::InvalidFlags));
    } else if unedited {
        let member = oracle::is_in_group(&point).then_some(point);
        assert_eq!(decoded, member.ok_or(DecodeError::NotInSubgroup));
    }
    if let Ok(point) = decoded {
        assert_eq!(encode_in(format, compressed, &point), bytes);
        assert!(oracle::is_on_curve(&point) && oracle::is_in_group(&point));
    }
}

/// A list decodes as its encodings do one by one. Some lists are long enough for the shared subgroup test.
fn lists<M: Model<Curve: Curve>>(input: &mut Input, format: Format) {
    let compressed = input.pick(&[true, false]);
    let g = Affine::<M>::generator();
    let members = [g, Affine::identity(), -g].into_iter().cycle();
    let mut points = Vec::from_iter(members.take(input.byte().into()));
    for _ in 0..input.below(3) {
        points.insert(input.below(points.len().min(255) + 1), any_point(input));
    }
    let outside = points
        .iter()
        .position(|point| (!point.is_torsion_free()).into());
    let verdict = Affine::check_subgroup_batch_vartime(&points);
    assert_eq!(verdict.err().map(|error| error.index), outside);

    let encode = |point| encode_in(format, compressed, point);
    let (bytes, _) = candidate(input, &|_| points.iter().flat_map(encode).collect());
    let (decoded, len) = match compressed {
        true => (
            Affine::from_compressed_batch_in_vartime(format, &bytes),
            M::Compressed::LEN,
        ),
        false => (
            Affine::from_uncompressed_batch_in_vartime(format, &bytes),
            M::Uncompressed::LEN,
        ),
    };
    let decode =
        |(index, bytes)| decode_in::<M>(format, compressed, bytes).map_err(|cause| (index, cause));
    let expected: Result<Vec<_>, _> = bytes.chunks(len).enumerate().map(decode).collect();
    assert_eq!(
        decoded.map_err(|error| (error.index, error.cause)),
        expected
    );
}

fn scalars<C: Curve>(input: &mut Input) {
    let (mut bytes, _) = candidate(input, &|input| input.scalar::<C>().to_be_bytes().to_vec());
    let (value, r) = (BigUint::from_bytes_be(&bytes), oracle::order::<C>());
    let decoded = Scalar::<C>::from_be_bytes(&bytes);
    let is_valid = bytes.len() == C::ScalarBytes::LEN && value < r;
    let recoded = decoded.map(|scalar| scalar.to_be_bytes().to_vec());
    assert_eq!(recoded.ok(), is_valid.then(|| bytes.clone()));

    let minimal =
        Scalar::<C>::from_minimal_be_bytes(&bytes).map(|s| s.to_minimal_be_bytes().to_vec());
    let is_minimal = bytes.len() == C::ScalarField::BYTES && value < r;
    assert_eq!(minimal.ok(), is_minimal.then(|| bytes.clone()));

    let reduced = Scalar::<C>::from_be_bytes_reduced(&bytes).to_be_bytes();
    assert_eq!(BigUint::from_bytes_be(&reduced), &value % r);

    let key = SecretKey::<C>::from_bytes(&bytes).map(|key| key.to_bytes().to_vec());
    let is_key = is_valid && value != BigUint::ZERO;
    assert_eq!(key.ok(), is_key.then(|| bytes.clone()));

    bytes.reverse();
    assert_eq!(Scalar::from_le_bytes(&bytes), decoded);
}

/// The full format of any element of the field.
pub(crate) fn field_bytes<C: Curve>(f: &Fk<C>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for power in f.to_powers() {
        for coefficient in power.coefficients() {
            bytes.extend(coefficient.to_be_bytes());
        }
    }
    bytes
}

/// An element of the cyclotomic subgroup, of order q² − q + 1, which holds GT.
fn cyclotomic<C: Curve>(input: &mut Input) -> Fk<C> {
    let f: Fk<C> = input.element::<C, _>();
    let Some(inverse) = f.invert().into_option() else {
        return ff::Field::ONE;
    };
    let unitary = f.conjugate() * inverse;
    C::frobenius(&unitary, f.coefficients().len() / 6) * unitary
}

/// An element of GT, of the cyclotomic subgroup, or of its part of order prime to r.
fn any_unit<C: Curve>(input: &mut Input) -> Gt<C> {
    let f = match input.below(3) {
        0 => {
            let generator = <Gt<C> as sextic::prelude::Group>::generator();
            generator.to_field().pow_vartime([input.byte().into()])
        }
        1 => cyclotomic::<C>(input),
        _ => cyclotomic::<C>(input).pow_vartime(C::ScalarField::MODULUS_WORDS),
    };
    Gt::from_bytes_unchecked(&field_bytes::<C>(&f)).unwrap()
}

fn target_group<C: Curve>(input: &mut Input) {
    let compressed = input.pick(&[true, false]);
    let encode = |f: &Gt<C>| match compressed {
        true => f.to_compressed().to_vec(),
        false => f.to_bytes().to_vec(),
    };
    let (bytes, unedited) = candidate(input, &|input| encode(&any_unit(input)));
    let (unchecked, checked) = match compressed {
        true => (
            Gt::from_compressed_unchecked(&bytes),
            Gt::from_compressed(&bytes),
        ),
        false => (Gt::from_bytes_unchecked(&bytes), Gt::from_bytes(&bytes)),
    };
    assert!(unchecked.is_ok() || !unedited);
    let expected = unchecked.and_then(|f| {
        assert_eq!(encode(&f), bytes);
        let is_member = f.to_field().pow_vartime(C::ScalarField::MODULUS_WORDS) == ff::Field::ONE;
        is_member.then_some(f).ok_or(DecodeError::NotInSubgroup)
    });
    assert_eq!(checked, expected);
    if let Ok(value) = MillerValue::<C>::from_bytes(&bytes) {
        assert_eq!(*value.to_bytes(), *bytes);
        assert!(bytes.iter().any(|&byte| byte != 0));
    }
}

fn foreign_target_group<C: Curve>(input: &mut Input, format: Format) {
    let is_member =
        |f: &Gt<C>| f.to_field().pow_vartime(C::ScalarField::MODULUS_WORDS) == ff::Field::ONE;
    let f = any_unit::<C>(input);
    let (bytes, unedited) = candidate(input, &|_| f.to_bytes_in(format).to_vec());
    let decoded = Gt::<C>::from_bytes_in(format, &bytes);
    if unedited {
        let member = is_member(&f).then_some(f);
        assert_eq!(decoded, member.ok_or(DecodeError::NotInSubgroup));
    }
    if let Ok(f) = decoded {
        assert_eq!(*f.to_bytes_in(format), *bytes);
        assert!(is_member(&f));
    }
}

fn compressed_point<M: Model<Curve: Curve>>(input: &mut Input) -> Vec<u8> {
    candidate(input, &|input| {
        any_point::<M>(input).to_compressed().to_vec()
    })
    .0
}

/// Keys, signatures and proofs are the points of their groups, but the identity is no key.
fn signatures<C: Curve, V: Variant>(input: &mut Input) {
    if input.pick(&[true, false]) {
        let bytes = compressed_point::<V::Keys<C>>(input);
        let expected = match Affine::from_compressed(&bytes) {
            Ok(point) if point == Affine::identity() => Err(bls::Error::IdentityKey),
            other => other.map_err(bls::Error::from),
        };
        let key = PublicKey::<C, V>::from_bytes(&bytes);
        assert_eq!(key.map(|key| *key.point()), expected);
        assert!(key.is_err() || *key.unwrap().to_bytes() == *bytes);
        text(input, &bytes, &|b| PublicKey::<C, V>::from_bytes(b).ok());
    } else {
        let bytes = compressed_point::<V::Signatures<C>>(input);
        let expected = Affine::from_compressed(&bytes).map_err(bls::Error::from);
        let signature = Signature::<C, V>::from_bytes(&bytes);
        assert_eq!(signature.map(|signature| *signature.point()), expected);
        assert!(signature.is_err() || *signature.unwrap().to_bytes() == *bytes);
        let proof = Proof::<C, V>::from_bytes(&bytes);
        assert_eq!(proof.map(|proof| *proof.point()), expected);
        text(input, &bytes, &|b| Signature::<C, V>::from_bytes(b).ok());
    }
}

fn texts<C: Curve>(input: &mut Input) {
    match input.below(3) {
        0 => {
            let (bytes, _) = candidate(input, &|input| input.scalar::<C>().to_be_bytes().to_vec());
            text(input, &bytes, &|b| Scalar::<C>::from_be_bytes(b).ok());
            let element = |b: &[u8]| Scalar::<Bls12_381>::from_be_bytes(b).map(|s| s.to_field());
            text(input, &bytes, &|b| element(b).ok());
        }
        1 => {
            let bytes = compressed_point::<OnTwist<C>>(input);
            text(input, &bytes, &|b| G2Affine::<C>::from_compressed(b).ok());
        }
        _ => {
            let (bytes, _) = candidate(input, &|input| any_unit::<C>(input).to_bytes().to_vec());
            text(input, &bytes, &|b| Gt::<C>::from_bytes(b).ok());
        }
    }
}

fn from_hex(text: &str) -> Option<Vec<u8>> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let bare = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    hex::decode(bare.unwrap_or(text)).ok()
}

/// The bytes that a MessagePack value holds. `rmp_serde` takes a string that is not UTF-8 for bytes.
fn from_message(message: &[u8]) -> Option<Vec<u8>> {
    let (&marker, rest) = message.split_first()?;
    let (size, rest) = match marker {
        0xa0..=0xbf => (&[marker & 0x1f][..], rest),
        0xc4..=0xc6 => rest.split_at_checked(1 << (marker - 0xc4))?,
        0xd9..=0xdb => rest.split_at_checked(1 << (marker - 0xd9))?,
        _ => return None,
    };
    let contents = rest.get(..size.iter().fold(0, |high, &b| high << 8 | usize::from(b)))?;
    let is_bytes = matches!(marker, 0xc4..=0xc6) || str::from_utf8(contents).is_err();
    is_bytes.then(|| contents.into())
}

/// Hex, JSON and MessagePack, edited once more, give just what `decode` makes of the bytes in them.
fn text<T>(input: &mut Input, bytes: &[u8], decode: &dyn Fn(&[u8]) -> Option<T>)
where
    T: Debug + Display + FromStr + PartialEq + Serialize + DeserializeOwned,
{
    let digits = input.pick(&[hex::encode, hex::encode_upper])(bytes);
    let digits = format!("{}{digits}", input.pick(&["", "0x", "0X"]));
    let form = input.below(3);
    let mut message = match form {
        0 => digits.into_bytes(),
        1 => format!("\"{digits}\"").into_bytes(),
        _ => [&[0xc5][..], &(bytes.len() as u16).to_be_bytes(), bytes].concat(),
    };
    input.edit(&mut message);
    let (decoded, contents): (Option<T>, _) = match form {
        0 => {
            let text = String::from_utf8_lossy(&message);
            (text.parse().ok(), from_hex(&text))
        }
        1 => {
            let text: Option<String> = serde_json::from_slice(&message).ok();
            let contents = text.as_deref().and_then(from_hex);
            (serde_json::from_slice(&message).ok(), contents)
        }
        _ => (rmp_serde::from_slice(&message).ok(), from_message(&message)),
    };
    assert_eq!(decoded, contents.as_deref().and_then(decode));
    if let (Some(value), Some(contents)) = (decoded, contents) {
        let digits = hex::encode(&contents);
        assert_eq!(value.to_string(), format!("0x{digits}"));
        assert_eq!(serde_json::to_value(&value).unwrap(), digits);
        let message = rmp_serde::to_vec(&value).unwrap();
        assert_eq!(from_message(&message), Some(contents));
    }
}
