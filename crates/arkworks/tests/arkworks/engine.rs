//! The pairing, prepared points, conversions and sums.

use ark_ec::pairing::{MillerLoopOutput, Pairing, PairingOutput};
use ark_ec::scalar_mul::{double_and_add, double_and_add_affine};
use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ec::{AffineRepr, CurveConfig, CurveGroup};
use ark_ff::{Field, Zero};
use ark_serialize::{CanonicalDeserialize, Compress, SerializationError};
use ark_std::UniformRand;
use ark_std::rand::Rng;
use ark_std::rand::rngs::StdRng;
use sextic::DecodeError::{NotInSubgroup, NotOnCurve};
use sextic::{Scalar, curves};
use sextic_arkworks::{
    Bn254, Convert, Engine, G2Prepared, Group, MsmError, Supported, msm_vartime,
};

use crate::{bytes, check, member, off_the_curve, outsider};

pub fn products_equal_arkworks<E: Supported>() {
    let rng = &mut ark_std::rand::SeedableRng::seed_from_u64(1);
    for len in [0, 1, 2, 3, 4, 9] {
        let a = Vec::from_iter((0..len).map(|_| member::<E::G1Config>(rng)));
        let b = Vec::from_iter((0..len).map(|_| member::<E::G2Config>(rng)));
        let theirs = E::multi_miller_loop(a.clone(), b.clone()).0;
        let expected = E::final_exponentiation(MillerLoopOutput(theirs)).unwrap().0;
        let value = Engine::<E>::final_exponentiation(MillerLoopOutput(theirs));
        assert_eq!(value.unwrap().0, expected);

        // No point has lines, then every other one, then all.
        let kept = Vec::from_iter(b.iter().map(G2Prepared::<E>::from));
        for fresh in [1, 2, usize::MAX] {
            let prepared = (0..len).map(|i| match (i + 1) % fresh {
                0 => b[i].into(),
                _ => kept[i].clone(),
            });
            let ours = Engine::<E>::multi_miller_loop(a.clone(), Vec::from_iter(prepared));
            let value = E::final_exponentiation(MillerLoopOutput(ours.0));
            assert_eq!(value.unwrap().0, expected);
        }
        assert_eq!(Engine::<E>::multi_pairing(a, kept).0, expected);
    }
    let zero = MillerLoopOutput(E::TargetField::zero());
    assert_eq!(Engine::<E>::final_exponentiation(zero), None);
}

pub fn a_point_off_the_curve_gets_arkworks_value<E: Supported>() {
    check(2, &|rng| {
        let (p, q) = (E::G1Affine::rand(rng), E::G2Affine::rand(rng));
        for (p, q) in [(off_the_curve(rng), q), (p, off_the_curve(rng))] {
            assert_eq!(Engine::<E>::pairing(p, q).0, E::pairing(p, q).0);
        }
    });
}

/// The loop of BLS12-381 passes through 13·Q, and 13 divides the cofactor of G2.
#[test]
fn a_point_of_small_order_gets_arkworks_value() {
    use ark_bls12_381::{Bls12_381 as E, Fr, G1Affine, g2::Config};
    // The cofactor is 13² times the rest.
    let (mut rest, mut remainder) = (Config::COFACTOR.to_vec(), 0);
    for word in rest.iter_mut().rev() {
        let dividend = remainder << 64 | u128::from(*word);
        (*word, remainder) = ((dividend / 169) as u64, dividend % 169);
    }
    check(2, &|rng| {
        let multiples = (0..4).map(|_| {
            let q = double_and_add_affine(&outsider::<Config>(rng), &rest);
            double_and_add(&q, Fr::characteristic())
        });
        let q = multiples.max_by_key(|q| !q.is_zero()).unwrap();
        assert!(!q.is_zero());
        assert!(double_and_add(&q, [13]).is_zero());
        let (p, q) = (G1Affine::generator(), q.into_affine());
        let theirs = E::final_exponentiation(E::miller_loop(p, q)).map(|value| value.0);
        let kept = G2Prepared::<E>::from(q);
        for q in [G2Prepared::from(q), kept.clone()] {
            let ours = Engine::<E>::multi_miller_loop(vec![p], vec![q]);
            let ours = Engine::<E>::final_exponentiation(ours).map(|value| value.0);
            assert_eq!(ours, theirs);
        }
    });
}

#[test]
#[should_panic = "differ in length"]
fn no_pair_is_dropped() {
    let (p, q) = (ark_bn254::G1Affine::zero(), ark_bn254::G2Affine::zero());
    _ = Bn254::multi_pairing([p, p], [q]);
}

pub fn prepared_points_have_arkworks_bytes<E: Supported>() {
    let theirs = |q: E::G2Affine| bytes(&E::G2Prepared::from(q), Compress::Yes);
    let load = |bytes: &[u8]| G2Prepared::<E>::deserialize_compressed(bytes);
    let load_unchecked = |bytes: &[u8]| G2Prepared::<E>::deserialize_compressed_unchecked(bytes);
    let default = bytes(&E::G2Prepared::default(), Compress::No);
    assert_eq!(bytes(&G2Prepared::<E>::default(), Compress::No), default);
    check(16, &|rng| {
        let q = member(rng);
        let written = bytes(&G2Prepared::<E>::from(q), Compress::Yes);
        assert_eq!(written, theirs(q));
        assert_eq!(load(&written).unwrap().point(), q);

        // The count of the lines, the first line, any line, and the identity's flag.
        let len = written.len();
        for place in [0..8, 8..len.min(200), 8..len, len - 1..len] {
            let mut edited = written.clone();
            edited[rng.gen_range(place)] ^= 1 << rng.gen_range(0..8);
            assert!(load_unchecked(&edited).is_err());
        }
        assert!(load_unchecked(&written[..rng.gen_range(0..len)]).is_err());

        let outside = outsider(rng);
        let refused = load(&theirs(outside));
        assert!(matches!(refused, Err(SerializationError::InvalidData)));
        assert_eq!(load_unchecked(&theirs(outside)).unwrap().point(), outside);
    });
}

fn points<G: Group>(rng: &mut StdRng) {
    let generator = curves::Affine::<G::Model>::generator();
    assert_eq!(G::GENERATOR.to_sextic(), Ok(generator));
    let (p, q) = (member::<G>(rng), member::<G>(rng));
    let sum = p.into_group().to_sextic().unwrap() + q.to_sextic().unwrap();
    assert_eq!((p + q).to_sextic(), Ok(sum));
    assert_eq!(Projective::from_sextic(&sum), p + q);
    assert_eq!(Affine::from_sextic(&p.to_sextic().unwrap()), p);

    assert_eq!(off_the_curve::<G>(rng).to_sextic(), Err(NotOnCurve));
    let refused = outsider::<G>(rng).to_sextic().err();
    assert_eq!(refused, (G::COFACTOR != [1]).then_some(NotInSubgroup));
}

pub fn conversions_keep_values_and_refuse_outsiders<E>()
where
    E: Supported<ScalarField: Convert<Sextic = Scalar<E::Curve>>>,
{
    check(12, &points::<E::G1Config>);
    check(12, &points::<E::G2Config>);
    check(4, &|rng| {
        for scalar in [E::ScalarField::rand(rng), -E::ScalarField::ONE] {
            let ours = scalar.to_sextic().unwrap();
            assert_eq!(*ours.to_le_bytes(), bytes(&scalar, Compress::Yes));
            assert_eq!(E::ScalarField::from_sextic(&ours), scalar);
        }
        let (p, q) = (E::G1Affine::rand(rng), E::G2Affine::rand(rng));
        let ours = sextic::pairing(&p.to_sextic().unwrap(), &q.to_sextic().unwrap());
        assert_eq!(Engine::<E>::pairing(p, q).to_sextic(), Ok(ours));
        assert_eq!(PairingOutput::from_sextic(&ours), E::pairing(p, q));
        let outside = PairingOutput::<E>(UniformRand::rand(rng));
        assert_eq!(outside.to_sextic(), Err(NotInSubgroup));
    });
}

fn lists<G: Group>(rng: &mut StdRng) {
    let convert =
        |points: &[Affine<G>]| Affine::to_sextic_batch(points).map_err(|e| (e.index, e.cause));
    assert_eq!(convert(&[]), Ok(vec![]));
    assert_eq!(
        convert(&[G::GENERATOR]),
        Ok(vec![curves::Affine::generator()])
    );
    assert_eq!(convert(&[off_the_curve(rng)]), Err((0, NotOnCurve)));
    // Long enough for the shared subgroup test and for two tasks, with repeated points and the identity.
    let distinct = [Affine::rand(rng), Affine::identity(), Affine::rand(rng)];
    let mut points = distinct.repeat(200);
    let ours = distinct
        .map(|p: Affine<G>| p.to_sextic().unwrap())
        .repeat(200);
    assert_eq!(convert(&points).as_ref(), Ok(&ours));
    assert_eq!(Affine::from_sextic_batch(&ours), points);

    let doubles = distinct.map(|p| p + p);
    let ours = Projective::to_sextic_batch(&doubles).unwrap();
    assert_eq!(ours, doubles.map(|p| p.to_sextic().unwrap()));
    assert_eq!(Projective::from_sextic_batch(&ours), doubles);

    points[550] = off_the_curve(rng);
    assert_eq!(convert(&points), Err((550, NotOnCurve)));
    if G::COFACTOR != [1] {
        points[301] = outsider(rng);
        assert_eq!(convert(&points), Err((301, NotInSubgroup)));
    }
}

pub fn lists_convert_as_their_points_do<E: Supported>() {
    check(1, &lists::<E::G1Config>);
    check(1, &lists::<E::G2Config>);
    let values = [
        PairingOutput::<E>(Field::ONE),
        PairingOutput(-E::TargetField::ONE),
    ];
    let error = PairingOutput::to_sextic_batch(&values).unwrap_err();
    assert_eq!((error.index, error.cause), (1, NotInSubgroup));
}

fn sums<G: Group>(rng: &mut StdRng) {
    for len in [0, 1, 3, 40] {
        let mut points = Vec::from_iter((0..len).map(|_| member::<G>(rng)));
        let mut scalars = Vec::from_iter((0..len).map(|_| G::ScalarField::rand(rng)));
        let terms = points.iter().zip(&scalars).map(|(&p, s)| p * s);
        let expected = terms.sum::<Projective<G>>().into_affine();
        assert_eq!(msm_vartime(&points, &scalars), Ok(expected.into()));

        scalars.push(Field::ONE);
        let message = msm_vartime(&points, &scalars).unwrap_err().to_string();
        assert!(message.ends_with(&format!("{len} of points, {} of scalars", len + 1)));
        points.push(off_the_curve(rng));
        let refused = Err(MsmError::NotOnCurve { index: len });
        assert_eq!(msm_vartime(&points, &scalars), refused);
    }
}

/// One group over each field. The conversions are tested on all six.
#[test]
fn sums_equal_arkworks() {
    check(2, &sums::<ark_bls12_381::g1::Config>);
    check(2, &sums::<ark_bn254::g2::Config>);
}
