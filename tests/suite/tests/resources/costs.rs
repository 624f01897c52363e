//! Hostile input costs no more than honest input. Allocations stand for the work done.

use allocation_counter::measure;
use sextic::G1;
use sextic::bls::{Basic, Error, ProofOfPossession, PublicKey, Signature};

use crate::{C, Scalar, points, scalars};
use sextic_suite::support::default_backend;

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

/// A key and its message.
type Signed = (PublicKey<C>, [u8; 1]);

/// An aggregate is refused at the same cost whether the message that it repeats is the least or the
/// greatest. Each hash would lengthen a list.
fn refused_before_hashing(verify: &dyn Fn(&[Signed]) -> bool) {
    let (keys, _turn) = (points(64), default_backend());
    let key = |point| PublicKey::from_point(point).unwrap();
    let cost = |repeated: u8| {
        let mut signed = Vec::from_iter((0..64).map(|i| (key(keys[usize::from(i)]), [i])));
        signed.push((key(-keys[usize::from(repeated)]), [repeated]));
        measure(|| assert!(verify(&signed))).bytes_total
    };
    // The first call in a process may read the environment.
    cost(63);
    assert_eq!(cost(63), cost(0));
}

#[test]
fn a_repeated_message_is_refused_before_any_hashing() {
    let signature = Signature::from_point(points(1)[0]);
    refused_before_hashing(&|signed| {
        let first = signed[64].1[0].into();
        let signed = signed.iter().map(|(key, message)| (key, message));
        let verdict = Basic::<C>::new().aggregate_verify(signed, &signature);
        verdict == Err(Error::RepeatedMessage { first, second: 64 })
    });
}

#[test]
fn keys_that_cancel_are_refused_before_any_hashing() {
    let signature = Signature::from_point(points(1)[0]);
    refused_before_hashing(&|signed| {
        let signed = signed.iter().map(|(key, message)| (key, message));
        let verdict = ProofOfPossession::<C>::new().aggregate_verify(signed, &signature);
        verdict == Err(Error::IdentityKey)
    });
}
