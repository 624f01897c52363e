//! What the three signature schemes accept and refuse.

use proptest::collection::vec;
use sextic::bls::*;
use sextic::curves::{Affine, Model, Projective};
use sextic::{Bls12_381, Curve};
use sextic_suite::schemes::*;
use sextic_suite::signatures::{Entry, crowded, offset};
use sextic_suite::support::*;
use sextic_suite::toys::ToyBn64PosD as Toy;

/// \[n\]g for n from −3 to 3, at index n + 3.
fn small_multiples<M: Model>() -> [Affine<M>; 7] {
    let g = Projective::generator();
    let [one, two, three] = [g, g + g, g + g + g].map(Affine::from);
    [-three, -two, -one, Affine::identity(), one, two, three]
}

/// Among so few points a running sum often meets itself, its opposite and the identity.
fn sums_equal_plain_ones<C: Curve, V: Variant>(indices: &[usize]) {
    let plain = |points: &[Affine<_>]| {
        let sum = points.iter().fold(Projective::identity(), |sum, p| sum + p);
        (!points.is_empty()).then(|| Signature::<C, V>::from_point(sum.into()))
    };
    let multiples = small_multiples();
    let points = Vec::from_iter(indices.iter().map(|&i| multiples[i]));
    let signatures = Vec::from_iter(points.iter().copied().map(Signature::from_point));
    let (expected, mut aggregate) = (plain(&points).ok_or(Error::Empty), Aggregate::default());
    for (len, signature) in signatures.iter().enumerate() {
        if len < 12 {
            assert_eq!(aggregate.to_signature().ok(), plain(&points[..len]));
        }
        aggregate.add(signature);
    }
    assert_eq!(aggregate.to_signature(), expected);
    assert_eq!(Signature::aggregate(&signatures), expected);
    assert_eq!(aggregate.is_empty(), signatures.is_empty());
    for cut in 0..=signatures.len().min(12) {
        let [mut head, tail] = [&signatures[..cut], &signatures[cut..]].map(|part| {
            let mut sum = Aggregate::new();
            part.iter().for_each(|signature| sum.add(signature));
            sum
        });
        assert_eq!(head == tail, head.to_signature() == tail.to_signature());
        head.merge(&tail);
        assert_eq!((head.to_signature(), &head), (expected, &aggregate));
    }
    // A sum meets itself, and its opposite, in other coordinates.
    if let Ok(sum) = expected {
        for other in [*sum.point(), -sum.point()] {
            let (mut merged, other) = (aggregate.clone(), Signature::from_point(other));
            assert_eq!(merged == other.into(), sum == other);
            merged.merge(&other.into());
            assert_eq!(
                merged.to_signature().ok(),
                plain(&[*sum.point(), *other.point()])
            );
        }
    }

    let multiples = small_multiples().map(PublicKey::<C, V>::from_point);
    let keys = Vec::from_iter(indices.iter().flat_map(|&i| multiples[i]));
    let sum = (keys.iter()).fold(Projective::identity(), |sum, key| sum + key.point());
    let expected = match keys[..] {
        [] => Err(Error::Empty),
        _ => PublicKey::from_point(sum.into()),
    };
    let (scheme, mut uncounted) = (ProofOfPossession::new(), keys.iter());
    assert_eq!(scheme.aggregate_keys(&keys), expected);
    let uncounted = std::iter::from_fn(|| uncounted.next());
    assert_eq!(scheme.aggregate_keys(uncounted), expected);
}

#[test]
fn sums_of_signatures_and_keys_equal_plain_ones() {
    let _turn = default_backend();
    let test = |indices: Vec<usize>| {
        sums_equal_plain_ones::<Toy, MinPk>(&indices);
        sums_equal_plain_ones::<Toy, MinSig>(&indices);
    };
    test(Vec::new());
    check(100, vec(0..7usize, 1..12), test);
    for len in [24, 56, 64, 160, 256, 512]
        .into_iter()
        .flat_map(|n| n..=n + 1)
    {
        check(1, vec(0..7usize, len), test);
    }
}

#[test]
fn a_full_size_aggregate_equals_the_plain_sum() {
    let _turn = default_backend();
    // The generator thrice, the sum's opposite, the identity, and so on.
    sums_equal_plain_ones::<Bls12_381, MinPk>(&[4, 4, 4, 0, 3, 5, 4, 6, 2, 1]);
}

#[test]
fn batches_fold_equal_messages() {
    fn test<V: Variant>(len: usize, messages: u8) {
        let scheme = Basic::<Toy, V>::new();
        let verdict = |entries: &[Entry<Toy, V>]| {
            scheme.verify_batch(entries.iter().map(|e| (&e.0, &e.1, &e.2)), &mut rng())
        };
        let entries = crowded(&scheme, (0..messages).cycle().take(len));
        assert_eq!(verdict(&entries), Ok(()), "{len} of {messages}");
        for index in [0, len - 1] {
            assert_eq!(verdict(&offset(&entries, index)), Err(Error::Invalid));
        }
    }
    let _turn = default_backend();
    for len in (1..=5).chain([8, 9, 11, 12, 15, 16, 17, 32, 33, 129]) {
        test::<MinPk>(len, 1);
        test::<MinSig>(len, 1);
        test::<MinPk>(len, 17);
    }
}

/// Signing hashes one message at a time, and these verifiers several.
#[test]
fn lists_of_messages_hash_as_each_alone() {
    fn check<M: Mode>(scheme: Scheme<Bls12_381, MinSig, M>) {
        let entries = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|i| {
            let (secret, message) = (SecretKey::key_gen(&[i; 32], b"").unwrap(), [9 - i]);
            (
                scheme.public_key(&secret),
                message,
                scheme.sign(&secret, &message),
            )
        });
        for len in 1..=entries.len() {
            let batch = entries[..len].iter().map(|(k, m, s)| (k, m, s));
            let sum = Signature::aggregate(batch.clone().map(|entry| entry.2)).unwrap();
            let signed = batch.clone().map(|(key, message, _)| (key, message));
            assert_eq!(scheme.aggregate_verify(signed, &sum), Ok(()));
            assert_eq!(scheme.verify_batch(batch, &mut rand::rng()), Ok(()));
        }
    }
    check(Basic::new());
    check(Augmented::new());
}
