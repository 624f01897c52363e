//! Threshold signatures with many shares: each fast method against the plain formula, and the batch
//! checks. BLS12-381 has long FFTs and the toys have none. On the tiny one, indices wrap modulo r.

use std::collections::BTreeSet;
use std::iter::{repeat, repeat_with, zip};

use ff::Field as _;
use proptest::prelude::any;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use sextic::bls::*;
use sextic::curves::{Affine, Projective};
use sextic::{Bls12_381 as C, Curve, G1, G1Affine, G2, Scalar};
use sextic_suite::fixtures::Fr;
use sextic_suite::support::*;
use sextic_suite::toys::{ToyBls12_10PosD as Tiny, ToyBls12_128NegM, ToyBn64PosD as Toy};

fn seeded(cases: u32, test: &dyn Fn(&mut StdRng)) {
    check(cases, any::<u64>(), |seed| {
        test(&mut StdRng::seed_from_u64(seed))
    });
}

/// `n` of the `span` indices from `first` on, the two ends among them, in any order.
fn within(first: u64, span: usize, n: usize, rng: &mut StdRng) -> Vec<u64> {
    let mut indices = Vec::from_iter(first..=first + (span as u64 - 1));
    while indices.len() > n {
        indices.remove(rng.random_range(1..indices.len() - 1));
    }
    indices.shuffle(rng);
    indices
}

/// Lists of `n` indices: consecutive, with a few gaps up to the greatest index, on either side of half
/// full, and scattered.
fn layouts(n: usize, rng: &mut StdRng) -> Vec<Vec<u64>> {
    let mut lists = vec![Vec::from_iter(1..=n as u64)];
    if n > 1 {
        lists.push(within(u64::MAX - n as u64 - 2, n + 3, n, rng));
        lists.push(within(rng.random_range(1..1 << 40), 2 * n, n, rng));
        lists.push(within(7, 2 * n + 1, n, rng));
    }
    lists.push(repeat_with(|| rng.random()).take(n).collect());
    lists
}

/// Holds `split` to Horner's rule and to one multiplication for each coefficient.
fn splits_plainly<C: Curve, V: Variant>(threshold: usize, lists: &[Vec<u64>], rng: &mut StdRng) {
    let (key, seed) = (SecretKey::<C>::random(rng), rng.random());
    for indices in lists {
        let dealer = &mut StdRng::seed_from_u64(seed);
        let mut draws = repeat_with(|| {
            let mut f = vec![key.clone()];
            f.resize_with(threshold, || SecretKey::random(dealer));
            let share = |&index: &u64| {
                let x = Scalar::from(index);
                let value = f
                    .iter()
                    .rfold(Scalar::ZERO, |sum, c| sum * x + c.as_scalar());
                SecretShare::new(index, SecretKey::from_scalar(&value)?)
            };
            let shares = indices
                .iter()
                .map(share)
                .collect::<Result<Vec<_>, _>>()
                .ok()?;
            Some((
                Vec::from_iter(f.iter().map(|c| *c.public_key::<V>().point())),
                shares,
            ))
        });
        let (points, shares) = draws.find_map(|dealt| dealt).unwrap();
        on_each_backend(|backend| {
            let dealer = &mut StdRng::seed_from_u64(seed);
            let dealt = Basic::<C, V>::new()
                .split(&key, threshold, indices.clone(), dealer)
                .unwrap();
            let case = format!("{threshold} of {indices:?} on {backend}");
            assert!(dealt.0.points() == points && dealt.1 == shares, "{case}");
        });
    }
}

/// Holds `combine` to Lagrange's formula, on shares that lie on no polynomial of a lower degree.
fn combines_plainly<C: Curve>(lists: &[Vec<u64>], rng: &mut StdRng) {
    for indices in lists {
        let xs = Vec::from_iter(indices.iter().map(|&index| Scalar::<C>::from(index)));
        let values = Vec::from_iter(xs.iter().map(|_| Scalar::random(rng)));
        let terms = zip(&xs, &values).map(|(x, value)| {
            let others = || xs.iter().filter(|&y| y != x);
            let below: Scalar<C> = others().map(|y| y - x).product();
            value * others().product::<Scalar<C>>() * below.invert().unwrap()
        });
        let expected = Signature::from_point((G2::generator() * terms.sum::<Scalar<C>>()).into());
        let shares = zip(indices, G2::generator().multiples_vartime(&values));
        let shares = shares.map(|(&i, point)| SignatureShare::new(i, Signature::from_point(point)));
        let shares = Vec::from_iter(shares.map(Result::unwrap));
        on_each_backend(|backend| {
            let combined = Signature::<C>::combine(1, &shares);
            assert_eq!(combined, Ok(expected), "{indices:?} on {backend}");
        });
    }
}

#[test]
fn short_lists_follow_the_plain_formulas() {
    // Around the widths of the lanes, and around a block of 16 bundles on each.
    seeded(2, &|rng| {
        for n in [1, 2, 3, 4, 5, 8, 9, 16, 17, 64, 65, 128, 129, 259] {
            let lists = layouts(n, rng);
            splits_plainly::<C, MinPk>(n.min(5), &lists, rng);
            splits_plainly::<Toy, MinPk>(rng.random_range(1..=n), &lists, rng);
            combines_plainly::<Toy>(&lists, rng);
            if n % 2 == 1 && n < 200 {
                combines_plainly::<C>(&lists, rng);
            }
        }
    });
}

#[test]
fn long_polynomials_follow_the_plain_formulas() {
    seeded(1, &|rng| {
        // Around the first table of multiples, in G1 and in G2.
        for t in [4, 5] {
            splits_plainly::<C, MinPk>(t, &[within(1, t, t, rng)], rng);
            splits_plainly::<Toy, MinSig>(t, &[within(1, t, t, rng)], rng);
        }
        // Around the first FFT and the first multiples on lanes, and where the run or the polynomial outgrows a power of two.
        let lists = layouts(513, rng);
        splits_plainly::<C, MinPk>(513, &lists, rng);
        splits_plainly::<Toy, MinPk>(513, &lists[..1], rng);
        splits_plainly::<Toy, MinSig>(513, &lists[..1], rng);
        for (t, span) in [
            (512, 512),
            (640, 1024),
            (1024, 1025),
            (1025, 1025),
            (520, 2049),
        ] {
            splits_plainly::<C, MinPk>(t, &[within(3, span, span, rng)], rng);
        }
    });
}

#[test]
fn runs_may_wrap_modulo_r() {
    let r = u64::try_from(modulus::<Fr<Tiny>>()).unwrap();
    seeded(4, &|rng| {
        // A run of more than r integers has a factorial of zero.
        let lists = [20, r - 1, r, r + 2, r + 30].map(|span| {
            let first = rng.random_range(1..1 << 50) * r - 9;
            let mut indices = within(first, span as usize, span as usize * 3 / 4, rng);
            // The ends come first, so that both stay.
            indices.sort_by_key(|&i| i != first && i != first + span - 1);
            let mut seen = BTreeSet::from([0]);
            indices.retain(|i| seen.insert(i % r));
            indices
        });
        combines_plainly::<Tiny>(&lists, rng);
        splits_plainly::<Tiny, MinPk>(5, &lists, rng);
    });
}

/// The verdict of both batch checks, which must agree, on some shares and their signatures.
fn verdict<C: Curve, V: Variant>(
    commitments: &Commitments<C, V>,
    shares: &[SecretShare<C>],
    rng: &mut StdRng,
) -> Result<(), Error> {
    let (scheme, key) = (Augmented::<C, V>::new(), commitments.public_key());
    // The key 1 signs with the hash itself, so one hash serves every share.
    let one = SecretShare::new(1, SecretKey::from_scalar(&Scalar::ONE).unwrap()).unwrap();
    let hash = Projective::from(*scheme.sign_share(&one, &key, b"yes").signature().point());
    let keys = Vec::from_iter(shares.iter().map(|share| *share.key().as_scalar()));
    let signatures = hash
        .multiples_vartime(&keys)
        .into_iter()
        .map(Signature::from_point);
    let signed = zip(shares, signatures).map(|(share, s)| SignatureShare::new(share.index(), s));
    let signed = Vec::from_iter(signed.map(Result::unwrap));
    let verdict = commitments.verify_share_batch(shares, rng);
    assert_eq!(
        scheme.verify_share_batch(commitments, b"yes", &signed, rng),
        verdict
    );
    verdict
}

fn batches_name_the_first_bad_share<C: Curve, V: Variant>(
    t: usize,
    n: usize,
    places: &[usize],
    rng: &mut StdRng,
) {
    let indices = Vec::from_iter(repeat_with(|| rng.random()).take(n));
    let dealt = Basic::<C, V>::new().split(&SecretKey::random(rng), t, indices.clone(), rng);
    let (commitments, shares) = dealt.unwrap();
    let spoilt = |errors: &[(usize, i64)]| {
        let mut shares = shares.clone();
        for &(i, error) in errors {
            let key =
                SecretKey::from_scalar(&(shares[i].key().as_scalar() + Scalar::from_i64(error)));
            shares[i] = SecretShare::new(indices[i], key.unwrap()).unwrap();
        }
        shares
    };
    on_each_backend(|_| {
        let mut verdict = |shares: &[_]| verdict(&commitments, shares, rng);
        assert_eq!(verdict(&shares), Ok(()));
        assert_eq!(verdict(&shares[..1]), Ok(()));
        assert_eq!(verdict(&[&shares[..], &shares[..1]].concat()), Ok(()));
        for &i in places {
            let error = Err(Error::InvalidShare(indices[i]));
            assert_eq!(verdict(&spoilt(&[(i, 1)])), error);
            // These errors cancel in a sum without weights.
            for j in [i + 1, n - 1].into_iter().filter(|&j| i < j && j < n) {
                assert_eq!(verdict(&spoilt(&[(i, 1), (j, -1)])), error);
            }
        }
    });
}

#[test]
fn a_batch_names_its_first_bad_share() {
    seeded(1, &|rng| {
        batches_name_the_first_bad_share::<Toy, MinPk>(4, 11, &Vec::from_iter(0..11), rng);
        batches_name_the_first_bad_share::<Toy, MinSig>(40, 140, &[0, 127, 128, 139], rng);
        batches_name_the_first_bad_share::<C, MinPk>(3, 5, &[0, 1, 2, 3, 4], rng);
    });
}

#[test]
fn a_batch_refuses_what_a_single_check_does() {
    let (scheme, rng) = (Basic::<C>::new(), &mut StdRng::seed_from_u64(6));
    // f = 2 − x has the share 1 at 1, and none at 2.
    let g = G1::generator();
    let line = Commitments::<C>::from_points(vec![(g + g).into(), (-g).into()]).unwrap();
    let share = SecretShare::new(1, SecretKey::from_scalar(&Scalar::ONE).unwrap()).unwrap();
    let good = scheme.sign_share(&share, &line.public_key(), b"yes");
    let nothing = SignatureShare::new(2, Signature::from_point(Affine::identity())).unwrap();
    let mut check = |message, shares: &[_]| scheme.verify_share_batch(&line, message, shares, rng);
    assert_eq!(check(b"yes", &[good]), Ok(()));
    assert_eq!(check(b"no", &[good]), Err(Error::InvalidShare(1)));
    assert_eq!(
        check(b"yes", &[good, nothing, good]),
        Err(Error::InvalidShare(2))
    );

    assert_eq!(verdict(&line, &[], rng), Err(Error::Empty));
    let too_many = Err(Error::TooManyShares);
    assert_eq!(line.verify_share_batch(repeat(&share), rng), too_many);
    assert_eq!(
        scheme.verify_share_batch(&line, b"yes", repeat(&good), rng),
        too_many
    );
}

#[test]
fn an_undefined_commitment_passes_no_batch() {
    type C = ToyBls12_128NegM;
    let rng = &mut StdRng::seed_from_u64(6);
    // The addition law has no answer for the identity and (−1, 0), which has order 2.
    let one = <C as sextic::tower::Tower>::Fp::ONE;
    let stray = G1Affine::<C>::from_coordinates_unchecked(-one, one - one).unwrap();
    let (g, undefined) = (Affine::generator(), (Projective::identity() + stray).into());
    let commitments = Commitments::<C>::from_points(vec![g, undefined, g]).unwrap();
    // This would be the share at 1, if the identity stood in the middle.
    let share = SecretShare::new(1, SecretKey::from_scalar(&Scalar::from(2)).unwrap()).unwrap();
    assert_eq!(
        verdict(&commitments, &[share], rng),
        Err(Error::InvalidShare(1))
    );
}
