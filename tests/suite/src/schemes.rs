//! What the three signature schemes accept and refuse.

use std::convert::Infallible;

use rand::rngs::StdRng;
use rand::{SeedableRng, TryCryptoRng, TryRng};
use sextic::bls::*;
use sextic::{Curve, DecodeError, G1Affine, G2, G2Affine, Scalar};

use crate::fixtures::outside_g2;
use crate::signatures::Entry;
use crate::support::*;

pub fn rng() -> StdRng {
    StdRng::seed_from_u64(6)
}

fn secret<C: Curve>(index: u8) -> SecretKey<C> {
    SecretKey::key_gen(&[index; 32], b"").unwrap()
}

/// A signature of each message, each by another key.
fn signed<C: Curve, V: Variant, M: Mode>(
    scheme: &Scheme<C, V, M>,
    messages: &[u8],
) -> Vec<Entry<C, V>> {
    let entry = |(index, &message): (u8, &u8)| {
        let secret = secret::<C>(index);
        (
            secret.public_key(),
            [message],
            scheme.sign(&secret, &[message]),
        )
    };
    (0..).zip(messages).map(entry).collect()
}

/// The verdicts on the entries' aggregate, and on them as a batch.
fn verdicts<C: Curve, V: Variant, M: Mode>(
    scheme: &Scheme<C, V, M>,
    entries: &[Entry<C, V>],
) -> [Result<(), Error>; 2] {
    let aggregate = Signature::aggregate(entries.iter().map(|entry| &entry.2));
    let aggregate = aggregate.unwrap_or(Signature::from_point(Default::default()));
    [
        scheme.aggregate_verify(entries.iter().map(|e| (&e.0, &e.1)), &aggregate),
        scheme.verify_batch(entries.iter().map(|e| (&e.0, &e.1, &e.2)), &mut rng()),
    ]
}

fn every_entry_counts<C: Curve, V: Variant, M: Mode>(scheme: Scheme<C, V, M>, messages: &[u8]) {
    let entries = signed(&scheme, messages);
    for len in 0..=entries.len() {
        let expected = if len == 0 { Err(Error::Empty) } else { Ok(()) };
        assert_eq!(verdicts(&scheme, &entries[..len]), [expected; 2]);
    }
    on_each_backend(|_| assert_eq!(verdicts(&scheme, &entries), [Ok(()); 2]));
    for index in 0..entries.len() {
        let (mut wrong, next) = (entries.clone(), (index + 1) % entries.len());
        match index % 3 {
            0 => wrong[index].0 = secret::<C>(99).public_key(),
            1 => wrong[index].1 = [99],
            _ => wrong[index].2 = entries[next].2,
        }
        assert_eq!(verdicts(&scheme, &wrong), [Err(Error::Invalid); 2]);

        // Two swapped signatures have the right sum. Only the weights tell.
        wrong.clone_from(&entries);
        (wrong[index].2, wrong[next].2) = (entries[next].2, entries[index].2);
        assert_eq!(verdicts(&scheme, &wrong), [Ok(()), Err(Error::Invalid)]);
    }
}

pub fn aggregates_and_batches_check_every_entry<C: Curve>() {
    // Nine pairs fill the lanes. A toy curve runs once for each mutant, so it gets fewer.
    let count = if C::SECURITY_BITS.is_some() { 9 } else { 3 };
    every_entry_counts(Basic::<C>::new(), &Vec::from_iter((1..=count).rev()));
    every_entry_counts(Augmented::<C, MinSig>::new(), &[1, 2, 1]);
    every_entry_counts(ProofOfPossession::<C>::new(), &[1, 2, 1, 3, 2]);
}

/// A generator whose every 16 bytes are this integer.
struct Stuck(u128);

impl TryRng for Stuck {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0 as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0 as u64)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        out.as_chunks_mut().0.fill(self.0.to_be_bytes());
        Ok(())
    }
}

impl TryCryptoRng for Stuck {}

pub fn no_weight_of_a_batch_is_zero<C: Curve>() {
    let basic = Basic::<C>::new();
    let (key, message, signature) = signed(&basic, &[1])[0];
    for draw in [0, 1, u128::MAX] {
        let verdict = |message| basic.verify_batch([(&key, message, &signature)], &mut Stuck(draw));
        assert_eq!(
            [verdict(&message), verdict(&[2])],
            [Ok(()), Err(Error::Invalid)]
        );
    }
}

pub fn each_scheme_stops_a_rogue_key<C: Curve>() {
    // With the key g·x − victim, one signature by x looks like an aggregate with the victim's.
    let (victim, x) = (secret::<C>(0).public_key::<MinPk>(), secret::<C>(1));
    let rogue = G1Affine::generator() * x.as_scalar() - victim.point();
    let rogue = PublicKey::from_point(rogue.into()).unwrap();
    let both = [(&victim, b"m"), (&rogue, b"m")];

    let (basic, augmented) = (Basic::new(), Augmented::new());
    let repeated = Error::RepeatedMessage {
        first: 0,
        second: 1,
    };
    assert_eq!(
        basic.aggregate_verify(both, &basic.sign(&x, b"m")),
        Err(repeated)
    );
    assert_eq!(
        augmented.aggregate_verify(both, &augmented.sign(&x, b"m")),
        Err(Error::Invalid)
    );
    let pop = ProofOfPossession::new();
    assert_eq!(pop.aggregate_verify(both, &pop.sign(&x, b"m")), Ok(()));
    assert_eq!(
        pop.verify_possession(&rogue, &pop.prove_possession(&x)),
        Err(Error::Invalid)
    );

    // Nor is a signature of the key's bytes a proof.
    let key = x.public_key::<MinPk>();
    let proof = Proof::from_point(*pop.sign(&x, &key.to_bytes()).point());
    assert_eq!(pop.verify_possession(&key, &proof), Err(Error::Invalid));
}

pub fn repeated_messages_are_found_anywhere_and_only_matter_in_aggregates<C: Curve>() {
    let basic = Basic::<C>::new();
    let repeated = Error::RepeatedMessage {
        first: 1,
        second: 3,
    };
    assert_eq!(
        verdicts(&basic, &signed(&basic, &[5, 3, 4, 3])),
        [Err(repeated), Ok(())]
    );
}

pub fn keys_that_cancel_are_refused<C: Curve>() {
    let (pop, key) = (
        ProofOfPossession::<C>::new(),
        secret::<C>(0).public_key::<MinPk>(),
    );
    let opposite = PublicKey::from_point(-key.point()).unwrap();
    let nothing = Signature::from_point(G2Affine::identity());
    let refused = Err(Error::IdentityKey);
    assert_eq!(
        pop.fast_aggregate_verify([&key, &opposite], b"m", &nothing),
        refused
    );
    assert_eq!(
        pop.aggregate_verify([(&key, b"m"), (&opposite, b"m")], &nothing),
        refused
    );
    assert_eq!(
        pop.fast_aggregate_verify([], b"m", &nothing),
        Err(Error::Empty)
    );
    assert_eq!(pop.verify(&key, b"m", &nothing), Err(Error::Invalid));
    assert_eq!(Signature::<C>::aggregate([]), Err(Error::Empty));
}

pub fn keys_and_signatures_come_back_from_bytes<C: Curve>() {
    let (pop, secret) = (ProofOfPossession::<C>::new(), secret::<C>(0));
    let (key, signature) = (pop.public_key(&secret), pop.sign(&secret, b"m"));
    let proof = pop.prove_possession(&secret);
    assert_eq!(SecretKey::from_bytes(&secret.to_bytes()), Ok(secret));
    assert_eq!(PublicKey::from_bytes(&key.to_bytes()), Ok(key));
    assert_eq!(Signature::from_bytes(&signature.to_bytes()), Ok(signature));
    assert_eq!(Proof::from_bytes(&proof.to_bytes()), Ok(proof));
    assert_eq!(pop.verify_possession(&key, &proof), Ok(()));
    assert_eq!(pop.fast_aggregate_verify([&key], b"m", &signature), Ok(()));
}

pub fn bad_keys_and_tags_name_the_cause<C: Curve>() {
    let secret_error = |bytes: &[u8]| SecretKey::<C>::from_bytes(bytes).unwrap_err();
    let len = Scalar::<C>::ONE.to_be_bytes().len();
    assert_eq!(secret_error(&vec![0; len]), Error::ZeroKey);
    assert_eq!(
        secret_error(&vec![0xff; len]),
        DecodeError::NotReduced.into()
    );
    assert!(matches!(
        secret_error(&vec![1; len - 1]),
        Error::Decode(DecodeError::Length { .. })
    ));
    let short = Err(Error::ShortKeyMaterial(31));
    assert_eq!(SecretKey::<C>::key_gen(&[1; 31], b""), short);
    assert_eq!(SecretKey::<C>::key_gen_with_salt(&[1; 31], b"", b""), short);

    let identity = G1Affine::<C>::identity();
    assert_eq!(
        PublicKey::<C>::from_bytes(&identity.to_compressed()),
        Err(Error::IdentityKey)
    );
    assert_eq!(
        identity.to_string().parse::<PublicKey<C>>(),
        Err(Error::IdentityKey)
    );
    let stray = outside_g2::<C>().to_compressed();
    let outside = Error::Decode(DecodeError::NotInSubgroup);
    assert_eq!(PublicKey::<C, MinSig>::from_bytes(&stray), Err(outside));
    assert_eq!(Signature::<C>::from_bytes(&stray), Err(outside));
    assert_eq!(Proof::<C>::from_bytes(&stray), Err(outside));

    let pop = ProofOfPossession::<C>::new();
    assert_eq!(pop.with_dst(b"").unwrap_err(), Error::TagLength(0));
    assert_eq!(
        pop.with_proof_dst(&[1; 256]).unwrap_err(),
        Error::TagLength(256)
    );
    assert_eq!(pop.with_dst(&[1; 255]).unwrap().dst(), [1; 255]);
    assert_eq!(pop.with_proof_dst(pop.dst()).unwrap_err(), Error::EqualTags);
    let (secret, custom) = (secret::<C>(0), pop.with_proof_dst(b"proofs").unwrap());
    let expected =
        G2::<C>::hash(&pop.public_key(&secret).to_bytes(), b"proofs") * secret.as_scalar();
    assert_eq!(*custom.prove_possession(&secret).point(), expected.into());
}

pub fn secrets_are_not_printed_and_public_values_are<C: Curve>() {
    let secret = SecretKey::from_scalar(&Scalar::<C>::from(0xabcdef)).unwrap();
    assert_eq!(format!("{secret:?}"), "SecretKey { .. }");
    assert!(!format!("{:?}", secret.to_bytes()).contains("abcdef"));
    assert_ne!(
        SecretKey::<C>::random(&mut rng()),
        SecretKey::random(&mut StdRng::seed_from_u64(7))
    );

    let key = secret.public_key::<MinPk>();
    assert_eq!(
        key.to_string(),
        format!("0x{}", hex::encode(key.to_bytes()))
    );
    assert_eq!(key.to_string().parse(), Ok(key));
    {
        let read = serde_json::from_value::<PublicKey<C>>;
        assert_eq!(read(serde_json::json!(key)).unwrap(), key);
        let error = read(serde_json::json!(G1Affine::<C>::identity())).unwrap_err();
        assert_eq!(error.to_string(), Error::IdentityKey.to_string());
    }
}
