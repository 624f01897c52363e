//! Hostile input costs no more than honest input, by counts of bytes allocated and of hashes.

use std::cell::Cell;
use std::iter::repeat;

use allocation_counter::measure;
use sextic::bls::{Basic, Error, MAX_SHARES, MinPk, Mode, Nul, Pop, PublicKey, Scheme, SecretKey};
use sextic::bls::{MAX_MESSAGES, Signature, SignatureShare};
use sextic::fft::Domain;
use sextic::{DecodeError, G1, G1Affine};
use sextic_suite::support::default_backend;
use sha2::Sha256;
use sha2::digest::block_api::BlockSizeUser;
use sha2::digest::{FixedOutput, HashMarker, Output, OutputSizeUser, Update, consts};

use crate::{C, Scalar, ends, points, scalars};

#[test]
fn equal_scalars_take_no_more_memory_than_random_ones() {
    const LEN: usize = 40_000;
    let (points, _turn) = (points(LEN), default_backend());
    let peak = |scalars: &[Scalar]| {
        let mut sum = Ok(G1::<C>::identity());
        let memory = measure(|| sum = G1::msm_vartime(&points, scalars));
        let terms = scalars.iter().zip(1..).map(|(s, i)| s * Scalar::from(i));
        assert_eq!(sum, Ok(G1::generator() * terms.sum::<Scalar>()));
        memory.bytes_max
    };
    // Short scalars keep the windows few.
    let short = |s: &Scalar| Scalar::from_be_bytes_reduced(&s.to_le_bytes()[..4]);
    let random = Vec::from_iter(scalars(LEN).iter().map(short));
    let honest = peak(&random);
    // One large bucket; several; and one among small ones.
    let lists: [&dyn Fn(usize) -> usize; 3] = [&|_| 0, &|i| i % 3, &|i| i % 2 * i];
    for list in lists {
        let hostile = peak(&Vec::from_iter((0..LEN).map(|i| random[list(i)])));
        assert!(2 * hostile <= 3 * honest, "{hostile} against {honest}");
    }
}

#[test]
fn large_buckets_are_summed_rightly_at_each_cut() {
    let points = points(8194);
    for len in [4095, 4096, 4097, 8192, 8193] {
        let mut scalars = vec![Scalar::from(3); len];
        scalars.push(Scalar::ONE);
        let sum = (3 * len * (len + 1) / 2 + len + 1) as u64;
        let expected = G1::<C>::generator() * Scalar::from(sum);
        assert_eq!(G1::msm_vartime(&points[..=len], &scalars), Ok(expected));
    }
}

thread_local!(static DIGESTS: Cell<usize> = const { Cell::new(0) });

/// SHA-256, which counts its digests.
#[derive(Default)]
struct Counted(Sha256);

impl HashMarker for Counted {}

impl OutputSizeUser for Counted {
    type OutputSize = consts::U32;
}

impl BlockSizeUser for Counted {
    type BlockSize = consts::U64;
}

impl Update for Counted {
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }
}

impl FixedOutput for Counted {
    fn finalize_into(self, out: &mut Output<Self>) {
        DIGESTS.set(DIGESTS.get() + 1);
        self.0.finalize_into(out);
    }
}

/// An aggregate whose last entry repeats a message, with the opposite key, is refused with no call of the
/// expander, whether that message is the least or the greatest.
fn refused_before_hashing<M: Mode>(error: fn(usize) -> Error) {
    let (keys, _turn) = (points(8), default_backend());
    let scheme = Scheme::<C, MinPk, M>::new_with_hash::<Counted>("SHA-256").unwrap();
    let key = |point| PublicKey::from_point(point).unwrap();
    let verify = |last: u8| {
        let mut signed = Vec::from_iter(keys.iter().zip(0..).map(|(&point, i)| (key(point), [i])));
        signed.push((key(-keys[usize::from(last % 8)]), [last]));
        let signed = signed.iter().map(|(key, message)| (key, message));
        let verdict = scheme.aggregate_verify(signed, &Signature::from_point(points(1)[0]));
        (verdict, DIGESTS.take())
    };
    assert!(matches!(verify(8), (Err(Error::Invalid), 9..)));
    for repeated in [0, 7] {
        assert_eq!(verify(repeated), (Err(error(repeated.into())), 0));
    }
}

#[test]
fn a_repeated_message_is_refused_before_any_hashing() {
    refused_before_hashing::<Nul>(|first| Error::RepeatedMessage { first, second: 8 });
}

#[test]
fn keys_that_cancel_are_refused_before_any_hashing() {
    refused_before_hashing::<Pop>(|_| Error::IdentityKey);
}

#[test]
fn too_many_shares_are_refused_before_they_are_collected() {
    let (scheme, key) = (
        Basic::<C>::new(),
        SecretKey::from_scalar(&Scalar::ONE).unwrap(),
    );
    let split = |indices: &mut dyn Iterator<Item = u64>| {
        scheme.split(&key, 2, indices, &mut rand::rng()).err()
    };
    let share = SignatureShare::new(1, Signature::<C>::from_point(points(1)[0])).unwrap();
    let (commitments, secrets) = scheme.split(&key, 1, [1], &mut rand::rng()).unwrap();
    let long = vec![(Scalar::ONE, *share.signature()); MAX_SHARES + 1];
    let (most, too_many) = (MAX_SHARES as u64, Some(Error::TooManyShares));
    let memory = measure(|| {
        for last in [u64::MAX, 1 << 32, most + 1] {
            assert_eq!(split(&mut (1..=last)), too_many);
            // A filter hides the length.
            assert_eq!(split(&mut (1..=last).filter(|_| true)), too_many);
        }
        assert_eq!(Signature::combine(2, repeat(&share)).err(), too_many);
        let batch = scheme.verify_share_batch(&commitments, b"", repeat(&share), &mut rand::rng());
        assert_eq!(batch.err(), too_many);
        let batch = commitments.verify_share_batch(repeat(&secrets[0]), &mut rand::rng());
        assert_eq!(batch.err(), too_many);
        assert_eq!(Signature::interpolate(&long).err(), too_many);
        // A list at the limit gets as far as its first index.
        assert_eq!(split(&mut (0..most)), Some(Error::ZeroIndex));
    });
    assert!(memory.bytes_max <= 32 * most, "{}", memory.bytes_max);
    let message = Error::TooManyShares.to_string();
    assert_eq!(message, "there are over 1048576 shares");
}

#[test]
fn too_many_messages_are_refused_before_they_are_collected() {
    let (scheme, key) = (
        Basic::<C>::new(),
        &PublicKey::from_point(points(1)[0]).unwrap(),
    );
    let (signature, rng) = (&Signature::from_point(points(1)[0]), &mut rand::rng());
    let (signed, batch) = (|| repeat((key, b"m")), || repeat((key, b"m", signature)));
    let too_many = Err(Error::TooManyMessages);
    let memory = measure(|| {
        assert_eq!(scheme.aggregate_verify(signed(), signature), too_many);
        assert_eq!(
            scheme.verify_batch(batch().take(MAX_MESSAGES + 1), rng),
            too_many
        );
        #[cfg(feature = "parallel")]
        assert_eq!(
            sextic::parallel::verify_batch(&scheme, batch(), rng),
            too_many
        );
    });
    assert_eq!(memory.bytes_max, 0);
    // A filter hides the length.
    assert_eq!(
        scheme.aggregate_verify(signed().filter(|_| true), signature),
        too_many
    );
    assert_eq!(scheme.verify_batch(batch().filter(|_| true), rng), too_many);
    assert_eq!(
        Error::TooManyMessages.to_string(),
        "there are over 4194304 messages"
    );
}

#[test]
fn the_largest_domain_takes_little_memory() {
    let mut domain = None;
    let memory = measure(|| domain = Domain::<C>::new(1 << 28).ok());
    assert!(memory.bytes_max < 4 << 20, "{}", memory.bytes_max);
    assert!(domain.unwrap().fft(&mut [Scalar::ONE; 2]).is_err());
    assert!(Domain::<C>::new(1 << 29).is_err());
}

#[test]
fn a_batch_takes_no_memory_for_what_follows_its_first_error() {
    let (mut bytes, _turn) = (vec![0; 200 << 20], default_backend());
    for index in [0, 5000] {
        let valid = G1Affine::<C>::generator().to_compressed().repeat(index);
        bytes[..valid.len()].copy_from_slice(&valid);
        let memory = measure(|| {
            let error = G1Affine::<C>::from_compressed_batch_vartime(&bytes).unwrap_err();
            assert_eq!(
                (error.index, error.cause),
                (index, DecodeError::InvalidFlags)
            );
        });
        assert!(memory.bytes_max < 1 << 20, "{}", memory.bytes_max);
    }
}

/// Deriving the keys on the way would take some 10¹⁰ blocks of SHA-256.
#[test]
fn a_bad_path_is_refused_before_any_key_is_derived() {
    ends(|| {
        const LEVELS: usize = 10_000_000;
        let (root, path) = (
            SecretKey::key_gen(&[7; 32], b"").unwrap(),
            "/0".repeat(LEVELS),
        );
        let refusal = Error::PathIndex { level: LEVELS + 1 };
        assert_eq!(root.derive_path(&format!("m{path}/x")), Err(refusal));
    });
}

#[test]
fn refusals_fit_caps_on_memory_and_time() {
    caps::assert_pass(&[
        "costs::a_repeated_message_is_refused_before_any_hashing",
        "costs::keys_that_cancel_are_refused_before_any_hashing",
        "costs::too_many_shares_are_refused_before_they_are_collected",
        "costs::too_many_messages_are_refused_before_they_are_collected",
        "costs::the_largest_domain_takes_little_memory",
        "costs::a_batch_takes_no_memory_for_what_follows_its_first_error",
        "costs::a_bad_path_is_refused_before_any_key_is_derived",
    ]);
}
