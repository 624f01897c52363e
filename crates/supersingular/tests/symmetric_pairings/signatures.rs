//! BLS, BLS-2 and BLS-3.

use rand::{SeedableRng, rngs::StdRng};
use sextic_supersingular::*;

use crate::{int, order_13, small_points};

/// `small` is an element of small order, if the setting has one.
fn check<E: SymmetricPairing>(bls: &Bls<E>, small: Option<E::Element>) {
    let secret = bls.secret_key(&mut StdRng::seed_from_u64(1));
    let (public, signature) = (
        bls.public_key(&secret).unwrap(),
        bls.sign(&secret, b"yes").unwrap(),
    );
    assert_eq!(bls.verify(&public, b"yes", &signature), Ok(()));
    assert_eq!(
        bls.verify(&public, b"no", &signature),
        Err(Error::BadSignature)
    );
    assert_eq!(
        bls.verify(&-public, b"yes", &signature),
        Err(Error::BadSignature)
    );

    // Each of these satisfies the pairing equation.
    let zero = E::Element::IDENTITY;
    assert_eq!(bls.verify(&zero, b"yes", &zero), Err(Error::Identity));
    if let Some(small) = small {
        assert_eq!(
            bls.verify(&(public + small), b"yes", &signature),
            Err(Error::NotInSubgroup)
        );
        assert_eq!(
            bls.verify(&public, b"yes", &(signature + small)),
            Err(Error::NotInSubgroup)
        );
    }

    for bad in [int(0), E::order()] {
        assert_eq!(bls.public_key(&bad), Err(Error::BadSecretKey));
        assert_eq!(bls.sign(&bad, b"yes"), Err(Error::BadSecretKey));
    }
}

#[test]
fn plain() {
    check(&Bls::<Prime1536>::new(b"test"), Some(small_points()[0]));
    check(&Bls::<Binary47>::new(b"test"), None);
    check(&Bls::<Ternary97>::new(b"test"), Some(small_points()[0]));
    check(&Bls::<Genus2_103>::new(b"test"), Some(order_13()));
}

#[test]
fn degenerate_variants() {
    fn both<C: Genus2>() {
        for (bls, degenerate_hash) in [(Bls::<C>::bls2(b"test"), true), (Bls::bls3(b"test"), false)]
        {
            let bls = bls.unwrap();
            assert_eq!(bls.generator().kind(), DivisorKind::Degenerate);
            assert_eq!(
                bls.hash(b"yes").kind() == DivisorKind::Degenerate,
                degenerate_hash
            );
            check(&bls, Some(order_13()));
        }
    }
    both::<Genus2_23>();
    both::<Genus2_439>();
    assert_eq!(
        Bls::<Genus2_367>::bls2(b"test").err(),
        Some(Error::CofactorTooLarge)
    );
    assert_eq!(
        Bls::<Genus2_367>::bls3(b"test").err(),
        Some(Error::CofactorTooLarge)
    );
}

#[test]
fn domains_are_separate() {
    let [empty, a, ab] = [&b""[..], b"a", b"ab"].map(Bls::<Binary47>::new);
    assert_eq!(a.generator(), ab.generator());
    assert_ne!(empty.hash(b""), empty.generator());
    assert_ne!(a.hash(b"c"), ab.hash(b"c"));
    assert_ne!(a.hash(b"bc"), ab.hash(b"c"));
}
