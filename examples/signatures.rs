//! BLS signatures at 192-bit security: a committee signs a block, and one check covers them all.
//!
//! `cargo run --release --example signatures`

use sextic::bls::{Error, MinSig, ProofOfPossession, PublicKey, SecretKey, Signature};

// For 128 bits, and the keys of other libraries, write `Bls12_381`.
type C = sextic::Bls24_509;

fn main() -> Result<(), Error> {
    let (scheme, rng) = (ProofOfPossession::<C, MinSig>::new(), &mut rand::rng());
    println!("ciphersuite: {}", scheme.dst().escape_ascii());

    // A key joins the committee only with a proof that its owner knows the secret.
    let secrets: Vec<_> = (0..5).map(|_| SecretKey::random(rng)).collect();
    let mut committee = Vec::new();
    for secret in &secrets {
        let bytes = scheme.public_key(secret).to_bytes();
        let proof = scheme.prove_possession(secret);

        let key = PublicKey::from_bytes(&bytes)?;
        scheme.verify_possession(&key, &proof)?;
        committee.push(key);
    }

    // Anyone can join the votes into one signature, which is as short as each of them.
    let block = b"block 1729";
    let votes: Vec<_> = secrets.iter().map(|s| scheme.sign(s, block)).collect();
    scheme.verify(&committee[0], block, &votes[0])?;
    let bytes = Signature::aggregate(&votes)?.to_bytes();
    println!("{} votes in {} bytes: {bytes}", votes.len(), bytes.len());

    let aggregate = Signature::from_bytes(&bytes)?;
    scheme.fast_aggregate_verify(&committee, block, &aggregate)?;
    let forged = scheme.fast_aggregate_verify(&committee, b"block 1730", &aggregate);
    assert_eq!(forged, Err(Error::Invalid));
    println!("the aggregate verifies for its block, and not for another");

    // Signatures that must each be valid are cheaper to check as a batch.
    let notes = ["one", "two", "three", "four", "five"];
    let signed = [0, 1, 2, 3, 4].map(|i| scheme.sign(&secrets[i], notes[i].as_bytes()));
    scheme.verify_batch((0..5).map(|i| (&committee[i], notes[i], &signed[i])), rng)?;
    println!("a batch of {} messages verifies", notes.len());
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
