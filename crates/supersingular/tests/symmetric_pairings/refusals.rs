//! Bad input gets an error that names the cause.

use sextic_supersingular::*;

use crate::{element, int, order_13, small_points};

fn check_points<C: EllipticCurve>(q: BigUint) {
    let p = element::<C>(0);
    let [x, y] = p.coordinates().unwrap();
    assert_eq!(Point::<C>::new(&(&x + &q), &y), Err(Error::NotCanonical));
    assert_eq!(Point::<C>::new(&x, &q), Err(Error::NotCanonical));
    assert_eq!(Point::<C>::new(&y, &x), Err(Error::NotOnCurve));
    assert_eq!(Point::<C>::new_unchecked(&y, &x), Err(Error::NotOnCurve));
    let small = small_points::<C>()[0];
    for outside in [small, small + p] {
        let [x, y] = outside.coordinates().unwrap();
        assert_eq!(Point::<C>::new(&x, &y), Err(Error::NotInSubgroup));
    }
    assert_eq!(Point::<C>::IDENTITY.coordinates(), None);
}

#[test]
fn points() {
    check_points::<Binary1223>(int(1) << 1223);
    check_points::<Ternary97>(int(3).pow(97));
    check_points::<Prime1536>(Prime1536::order() * Prime1536::cofactor() - 1u32);
}

#[test]
fn divisors() {
    let new = |u: &[u64], v: &[u64]| {
        let [u, v] = [u, v].map(|c| c.iter().copied().map(int).collect::<Vec<_>>());
        Divisor::<Genus2_23>::new(&u, &v)
    };
    assert_eq!(new(&[1], &[]), Ok(Divisor::IDENTITY));
    assert_eq!(new(&[0, 1, 0], &[0, 0]), Ok(order_13()));
    assert_eq!(new(&[1 << 23, 1], &[0]), Err(Error::NotCanonical));
    assert_eq!(new(&[0, 1], &[1 << 23]), Err(Error::NotCanonical));
    assert_eq!(new(&[], &[]), Err(Error::NotMonic));
    assert_eq!(new(&[0, 2], &[0]), Err(Error::NotMonic));
    assert_eq!(new(&[0, 0, 0, 1], &[0]), Err(Error::NotReduced));
    assert_eq!(new(&[0, 1], &[0, 1]), Err(Error::NotReduced));
    assert_eq!(new(&[1], &[1]), Err(Error::NotReduced));
    assert_eq!(new(&[0, 1], &[2]), Err(Error::NotInJacobian));
    assert_eq!(new(&[0, 0, 1], &[0, 1]), Err(Error::NotInJacobian));
    assert_eq!(
        Divisor::<Genus2_23>::degenerate(&int(0), &int(2)),
        Err(Error::NotOnCurve)
    );
    assert_eq!(
        Divisor::<Genus2_23>::degenerate(&int(1 << 23), &int(0)),
        Err(Error::NotCanonical)
    );
}

#[test]
fn field_elements() {
    type Fp2 = <Prime1536 as SymmetricPairing>::Target;
    assert_eq!(Fp2::from_coefficients(&[int(1)]), Err(Error::BadLength));
    type F = <Binary47 as SymmetricPairing>::Target;
    assert_eq!(
        F::from_coefficients(&[0; 3].map(int)),
        Err(Error::BadLength)
    );
    assert_eq!(
        F::from_coefficients(&[0; 5].map(int)),
        Err(Error::BadLength)
    );
    assert_eq!(
        F::from_coefficients(&[0, 0, 0, 1 << 47].map(int)),
        Err(Error::NotCanonical)
    );
    assert_eq!(
        BinaryField::<47, 5, 1>::from_coefficients(&[]),
        Err(Error::BadLength)
    );
}

#[test]
fn parts_of_the_loop() {
    let p = element::<Binary47>(0);
    for (start, end) in [(0, Binary47::STEPS + 1), (2, 1)] {
        assert_eq!(Binary47::miller(&p, &p, start..end), Err(Error::BadSteps));
    }
    assert_eq!(
        Binary47::final_power(&FiniteField::ZERO),
        Err(Error::ZeroMillerValue)
    );
    assert_eq!(
        Ternary97::final_power(&FiniteField::ZERO),
        Err(Error::ZeroMillerValue)
    );
}

/// x^23 + x^3 + 1 is reducible, and x^23 + x^5 + 1 is not.
#[test]
fn a_reducible_trinomial_gives_no_wrong_inverse() {
    assert_eq!(
        BinaryField::<23, 3, 1>::from_coefficients(&[int(2)])
            .unwrap()
            .invert(),
        None
    );
    let x = BinaryField::<23, 5, 1>::from_coefficients(&[int(2)]).unwrap();
    assert_eq!(x.invert().unwrap().coefficients(), [int(1 << 22 | 1 << 4)]);
}
