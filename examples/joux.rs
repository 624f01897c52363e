//! Joux's key agreement: three parties reach one key after a single broadcast each.
//!
//! Like plain Diffie–Hellman it is not authenticated: sign the broadcasts, or send them over a
//! channel that you trust.
//!
//! `cargo run --release --example joux`

use sextic::hash::expand_message_xmd;
use sextic::prelude::*;
use sextic::{G1Affine, G2Affine, Scalar, pairing, pairing_check};
use sha2::Sha256;

type C = sextic::Bls12_381;

/// A party's secret times each generator.
type Broadcast = (G1Affine<C>, G2Affine<C>);

fn broadcast(secret: &Scalar<C>) -> Broadcast {
    let (p, q) = (G1Affine::generator(), G2Affine::generator());
    ((p * secret).into(), (q * secret).into())
}

/// Whether both points hide the same secret, and it is not zero.
fn is_sound(&(p, q): &Broadcast) -> bool {
    let same = pairing_check(&[(p, G2Affine::generator()), (-G1Affine::generator(), q)]);
    (same & !p.is_identity()).into()
}

/// The key of party `me`: a hash of e(g1, g2)^(abc) and of all that was sent.
fn shared_key(me: usize, secret: &Scalar<C>, sent: &[Broadcast; 3]) -> Option<[u8; 32]> {
    let (next, last) = (&sent[(me + 1) % 3], &sent[(me + 2) % 3]);
    if !is_sound(next) || !is_sound(last) {
        return None;
    }
    let mut input = pairing(&(next.0 * secret).into(), &last.1)
        .to_bytes()
        .to_vec();
    for (p, _) in sent {
        input.extend_from_slice(&p.to_compressed());
    }
    let mut key = [0; 32];
    expand_message_xmd::<Sha256>(&input, b"JOUX-EXAMPLE-V01-KEY", &mut key).ok()?;
    Some(key)
}

fn main() {
    let secrets = [(); 3].map(|()| Scalar::random(&mut rand::rng()));
    let sent = secrets.each_ref().map(broadcast);
    let keys = [0, 1, 2].map(|me| shared_key(me, &secrets[me], &sent).expect("honest parties"));
    for (name, key) in ["Alice", "Bob", "Carol"].into_iter().zip(keys) {
        println!("{name:5} {}", hex::encode(key));
    }
    assert!(keys[0] == keys[1] && keys[1] == keys[2]);

    let mismatched = [sent[0], (sent[1].0, sent[2].1), sent[2]];
    assert_eq!(shared_key(0, &secrets[0], &mismatched), None);
    println!("a broadcast of two different secrets is refused");
}

#[test]
fn runs() {
    main();
}
