//! Shares, commitments, uncompressed keys and paths: what is accepted is canonical and sound, and what
//! is refused breaks a rule.

use num_bigint::BigUint;
use sextic::bls::*;
use sextic::curves::{Affine, ByteArray, Model};
use sextic::{Bls12_381, Curve};
use toy_curves::{ToyBls12_10PosD, ToyBls12_128NegM};

use crate::input::Input;
use crate::oracle;

/// The target. On the first curve r is 241, so indices wrap and collide.
pub fn run(bytes: &[u8]) {
    Input::dispatch(
        bytes,
        &[
            on::<ToyBls12_10PosD, MinPk>,
            on::<ToyBls12_128NegM, MinSig>,
            path,
        ],
    );
}

fn on<C: Curve, V: Variant>(input: &mut Input) {
    let cases = [
        secret_share::<C>,
        signature_share::<C, V>,
        commitments::<C, V>,
        uncompressed::<C, V>,
        combination::<C, V>,
    ];
    input.pick(&cases)(input);
}

fn index(input: &mut Input) -> u64 {
    let small = input.byte().into();
    input.pick(&[small, small + 241, small << 56, !small])
}

/// A small multiple of the generator, or any point of the curve.
fn point<M: Model<Curve: Curve>>(input: &mut Input) -> Affine<M> {
    if input.below(8) == 0 {
        return input.point();
    }
    let [x, y] = oracle::multiple(&Affine::<M>::generator(), &input.byte().into());
    Affine::from_coordinates_unchecked(x, y).unwrap()
}

/// An index and a value, edited; and the two, if the index is there and is not zero modulo r.
fn indexed<C: Curve>(input: &mut Input, value: &[u8]) -> (Vec<u8>, Option<(u64, Vec<u8>)>) {
    let mut bytes = [&index(input).to_be_bytes(), value].concat();
    input.edit(&mut bytes);
    let parts = bytes.split_first_chunk();
    let parts = parts.map(|(index, value)| (u64::from_be_bytes(*index), value.to_vec()));
    let parts = parts.filter(|(index, _)| index % oracle::order::<C>() != BigUint::ZERO);
    (bytes, parts)
}

fn secret_share<C: Curve>(input: &mut Input) {
    let value = input.scalar::<C>().to_be_bytes();
    let (bytes, parts) = indexed::<C>(input, &value);
    let expected = parts.and_then(|(i, key)| Some((i, SecretKey::from_bytes(&key).ok()?)));
    let share = SecretShare::<C>::from_bytes(&bytes).ok();
    assert_eq!(
        share.as_ref().map(|s| (s.index(), s.key().clone())),
        expected
    );
    assert!(share.is_none_or(|share| *share.to_bytes() == bytes));
}

fn signature_share<C: Curve, V: Variant>(input: &mut Input) {
    let value = point::<V::Signatures<C>>(input).to_compressed();
    let (bytes, parts) = indexed::<C>(input, &value);
    let expected = parts.and_then(|(i, point)| Some((i, Signature::from_bytes(&point).ok()?)));
    let share = SignatureShare::<C, V>::from_bytes(&bytes).ok();
    assert_eq!(share.map(|s| (s.index(), *s.signature())), expected);
    if let Some(share) = share {
        assert_eq!(share.to_bytes(), bytes);
        let mut message = rmp_serde::to_vec(&share).unwrap();
        assert_eq!(rmp_serde::from_slice(&message).ok(), Some(share));
        input.edit(&mut message);
        let parts = rmp_serde::from_slice(&message).ok();
        let expected =
            parts.and_then(|(i, signature)| SignatureShare::<C, V>::new(i, signature).ok());
        assert_eq!(rmp_serde::from_slice(&message).ok(), expected);
    }
}

fn commitments<C: Curve, V: Variant>(input: &mut Input) {
    let mut bytes = Vec::new();
    for _ in 0..input.below(12) {
        bytes.extend_from_slice(&point::<V::Keys<C>>(input).to_compressed());
    }
    input.edit(&mut bytes);
    let each = bytes.chunks(<V::Keys<C> as Model>::Compressed::LEN);
    let each = each.enumerate().map(|(index, bytes)| {
        Affine::from_compressed(bytes).map_err(|cause| Error::Commitment { index, cause })
    });
    let identity = Affine::identity();
    let expected = each
        .collect::<Result<Vec<_>, _>>()
        .and_then(|points| match points[..] {
            [] => Err(Error::Empty),
            [first, ..] if first == identity => Err(Error::IdentityKey),
            [.., last] if last == identity => Err(Error::IdentityCommitment),
            _ => Ok(points),
        });
    let decoded = Commitments::<C, V>::from_bytes(&bytes);
    assert_eq!(decoded.clone().map(|c| c.points().to_vec()), expected);
    if let Ok(commitments) = decoded {
        assert_eq!(commitments.to_bytes(), bytes);
        let mut message = rmp_serde::to_vec(&commitments).unwrap();
        assert_eq!(rmp_serde::from_slice(&message).ok(), Some(commitments));
        input.edit(&mut message);
        let points = rmp_serde::from_slice(&message).ok();
        let expected = points.and_then(|points| Commitments::<C, V>::from_points(points).ok());
        assert_eq!(rmp_serde::from_slice(&message).ok(), expected);
    }
}

fn uncompressed<C: Curve, V: Variant>(input: &mut Input) {
    let mut bytes = point::<V::Keys<C>>(input).to_uncompressed().to_vec();
    input.edit(&mut bytes);
    let expected = Affine::from_uncompressed(&bytes).map_err(Error::from);
    let key = PublicKey::<C, V>::from_uncompressed(&bytes);
    assert_eq!(key, expected.and_then(PublicKey::from_point));
    assert!(key.ok().is_none_or(|key| *key.to_uncompressed() == *bytes));

    let mut bytes = point::<V::Signatures<C>>(input).to_uncompressed().to_vec();
    input.edit(&mut bytes);
    let expected = Affine::from_uncompressed(&bytes).map_err(Error::from);
    let signature = Signature::<C, V>::from_uncompressed(&bytes);
    assert_eq!(signature, expected.map(Signature::from_point));
}

/// Multiples of the generator by the values of a polynomial combine to its multiple by f(0).
fn combination<C: Curve, V: Variant>(input: &mut Input) {
    let (r, threshold) = (oracle::order::<C>(), input.below(5));
    let f = input.bytes(threshold);
    let signature = |index: u64| {
        let value = f
            .iter()
            .rev()
            .fold(BigUint::ZERO, |high, &c| high * index + c);
        let [x, y] = oracle::multiple(&Affine::<V::Signatures<C>>::generator(), &(value % &r));
        Signature::<C, V>::from_point(Affine::from_coordinates_unchecked(x, y).unwrap())
    };
    let indices = Vec::from_iter((0..input.below(7)).map(|_| index(input)));
    let shares = indices
        .iter()
        .map(|&i| SignatureShare::new(i, signature(i)));
    let combined = (shares.collect::<Result<Vec<_>, _>>())
        .and_then(|shares| Signature::combine(threshold, &shares));

    let mut residues = Vec::from_iter(indices.iter().chain([&0]).map(|index| index % &r));
    residues.sort();
    let is_valid = (1..=indices.len()).contains(&threshold) && residues.is_sorted_by(|a, b| a < b);
    assert_eq!(combined.ok(), is_valid.then(|| signature(0)));
}

fn path(input: &mut Input) {
    let mut text = String::from("m");
    for _ in 0..input.below(3) {
        let (small, gap) = (u64::from(input.byte()), input.pick(&["/", " / "]));
        let index = input.pick(&[small, (1 << 32) - 128 + small]);
        text += &format!("{gap}{index}");
    }
    let mut bytes = text.into_bytes();
    input.edit(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);

    let root = SecretKey::<Bls12_381>::key_gen(&[0; 32], b"").unwrap();
    let mut parts = text
        .trim_start_matches('\u{feff}')
        .split('/')
        .map(str::trim);
    let start = (parts.next() == Some("m")).then(|| root.clone());
    let expected = parts.fold(start, |key, digits| {
        let is_decimal = digits.bytes().all(|c| c.is_ascii_digit());
        let index = BigUint::parse_bytes(digits.as_bytes(), 10).filter(|_| is_decimal)?;
        Some(key?.derive_child(index.try_into().ok()?))
    });
    assert_eq!(root.derive_path(&text).ok(), expected);
}

#[test]
fn the_corpus_passes() {
    use base64::prelude::*;
    let corpus = include_str!("../corpus/shares.txt");
    assert!(!corpus.is_empty());
    for line in corpus.lines() {
        run(&BASE64_STANDARD.decode(line).unwrap());
    }
}
