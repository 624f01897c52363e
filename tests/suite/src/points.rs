//! Parameters, points and scalar multiplication.

use ff::Field as _;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective, SexticTwist};
use sextic::{G1Affine, G2Affine, Scalar};

use crate::fixtures::{Tested, case_pair, scalar};
use crate::support::*;

pub fn parameters_match<C: Tested>() {
    let vectors = C::vectors();
    assert_eq!(modulus::<C::Fp>(), integer(&vectors["p"]));
    assert_eq!(modulus::<crate::fixtures::Fr<C>>(), integer(&vectors["r"]));
    assert_eq!(vectors["b"], C::B);
    assert_eq!(C::Twist::DIVIDES, vectors["twist"] == "D");
    let unrated = C::is_toy() || vectors["security"] == "unstated";
    assert_eq!(C::SECURITY_BITS.is_none(), unrated);
    let cases = vectors["cases"].as_array().unwrap();
    assert_eq!(
        case_pair::<C>(&cases[0]),
        (G1Affine::generator(), G2Affine::generator())
    );
    for case in cases {
        let (p, q) = case_pair::<C>(case);
        assert_eq!(
            [to_integers(&p.x()), to_integers(&p.y())],
            ["x", "y"].map(|c| integers(&case["P"][c]))
        );
        assert_eq!(
            [to_integers(&q.x()), to_integers(&q.y())],
            ["x", "y"].map(|c| integers(&case["Q"][c]))
        );
    }
}

fn laws<M: Model<Curve: Tested>>() {
    let (g, identity) = (Projective::<M>::generator(), Projective::<M>::identity());
    assert_eq!(g * -Scalar::from(1), -g);
    assert_eq!(g * Scalar::from(0), identity);
    assert_eq!(identity.double() + identity, identity);
    assert_eq!(Affine::from(identity), Affine::identity());
    assert_eq!(Projective::from(Affine::<M>::identity()), identity);
    assert_ne!(g, identity);
    let scalars = || extreme::<<M::Curve as sextic::curves::CurveParams>::ScalarField>();
    check(2, (scalars(), scalars()), |(a, b)| {
        let (p, q) = (g * scalar(&a), g * scalar(&b));
        assert_eq!(p + q, g * scalar(&(&a + &b)));
        assert_eq!(p + p, p.double());
        assert_eq!(p + identity, p);
        assert!(bool::from((p + -p).is_identity()));
        let affine = Affine::from(p);
        assert_eq!(Projective::from(affine), p);
        assert!(
            bool::from(affine.is_identity())
                || affine.y().square() == affine.x().square() * affine.x() + M::b()
        );
    });
}

pub fn group_laws_have_no_exceptions<C: Tested>() {
    laws::<OnCurve<C>>();
    laws::<OnTwist<C>>();
}
