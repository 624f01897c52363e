//! The towers against schoolbook arithmetic on big integers.

use ff::Field as _;
use num_bigint::BigUint;
use proptest::prelude::*;
use serde_json::Value;
use sextic::field::{Field, PrimeField};
use sextic::tower::{Fk, NonResidue, SexticExtension};

use crate::fixtures::Tested;
use crate::support::schoolbook::{Step, product};
use crate::support::*;

/// The steps of Fq, as the vectors state them.
pub fn steps(vectors: &Value) -> Vec<Step> {
    let mut below = 1;
    let step = |step: &Value| {
        let (degree, list) = (
            step["degree"].as_u64().unwrap() as usize,
            step["nonresidue"].as_array().unwrap(),
        );
        let b = if list.len() == 1 {
            0
        } else {
            list[list.len() / below].as_i64().unwrap()
        };
        below = degree;
        (degree, list[0].as_i64().unwrap(), b)
    };
    vectors["tower"]["fq"]
        .as_array()
        .unwrap()
        .iter()
        .map(step)
        .collect()
}

/// The steps of the top field, in the order in which it stores its coefficients.
pub fn all_steps<C: Tested>() -> Vec<Step> {
    let top = [(2, C::Xi::A.into(), C::Xi::B.into()), (3, 0, 1)];
    [&steps(&C::vectors())[..], &top].concat()
}

/// The coefficients of an element of the top field, by powers of w.
pub fn elements<C: Tested>() -> BoxedStrategy<Vec<BigUint>> {
    lists(extreme::<C::Fp>(), Fk::<C>::ZERO.coefficients().len())
}

fn element<C: Tested>(coefficients: &[BigUint]) -> Fk<C> {
    Fk::<C>::from_powers(std::array::from_fn(|j| {
        from_integers(&coefficients[j * coefficients.len() / 6..])
    }))
}

pub fn products_match_big_integers<C: Tested>() {
    let (p, fq) = (modulus::<C::Fp>(), steps(&C::vectors()));
    let top = [&fq[..], &[(6, C::Xi::A.into(), C::Xi::B.into())]].concat();
    check(8, (elements::<C>(), elements::<C>()), |(x, y)| {
        let (a, b, e) = (element::<C>(&x), element::<C>(&y), x.len() / 6);
        let expected = [&y, &x].map(|other| element::<C>(&product(&top, &p, &x, other)));
        let expected_in_fq =
            [&y, &x].map(|other| from_integers::<C::Fq>(&product(&fq, &p, &x[..e], &other[..e])));
        let sum: Vec<_> = x.iter().zip(&y).map(|(x, y)| x + y).collect();
        let (a0, b0) = (a.to_powers()[0], b.to_powers()[0]);
        on_each_backend(|backend| {
            assert_eq!([a * b, a.square()], expected, "{backend}");
            assert_eq!([a0 * b0, a0.square()], expected_in_fq, "{backend}");
            assert_eq!(
                [a + b, a + b - b, -a + a],
                [element::<C>(&sum), a, Fk::<C>::ZERO],
                "{backend}"
            );
        });
    });
}

pub fn inverses_roots_and_frobenius<C: Tested>() {
    assert!(bool::from(Fk::<C>::ZERO.invert().is_none()));
    assert_eq!(Fk::<C>::ZERO.invert_vartime(), None);
    assert_eq!(C::Fq::ZERO.sqrt().unwrap(), C::Fq::ZERO);
    let w = Fk::<C>::from_powers(
        [0, 1, 0, 0, 0, 0].map(|c| if c == 1 { C::Fq::ONE } else { C::Fq::ZERO }),
    );
    let xi = w.pow_vartime([6]).to_powers()[0];
    let (e, root) = (xi.coefficients().len(), |x: C::Fq| {
        Option::<C::Fq>::from(x.sqrt())
    });
    // In a field of even degree the whole subfield below is made of squares, its non-residues too.
    for i in (0..e / 2).filter(|_| e % 2 == 0) {
        for c in [-C::Fp::ONE, C::Fp::from_u64(5), C::Fp::from_u64(13)] {
            let x = C::Fq::from_coefficients(|j| if j == i { c } else { C::Fp::ZERO });
            assert_eq!(root(x).map(|root| root.square()), Some(x));
        }
    }
    check(2, elements::<C>(), |x| {
        let f = element::<C>(&x) + w;
        assert_eq!(f * f.invert().unwrap(), Fk::<C>::ONE);
        assert_eq!(f.invert_vartime(), f.invert().into_option());
        let a = f.to_powers()[1];
        assert!([Some(a), Some(-a)].contains(&root(a.square())));
        assert!(bool::from(a.is_zero()) || root(a.square() * xi).is_none());
        assert_eq!(bool::from((a.square() * xi).is_square()), a == C::Fq::ZERO);

        assert_eq!(C::frobenius(&f, 1), f.pow_vartime(C::Fp::MODULUS_WORDS));
        let mut image = f;
        for power in 1..=6 * e {
            image = C::frobenius(&image, 1);
            assert_eq!(C::frobenius(&f, power), image, "{power}");
        }
        assert_eq!(C::frobenius(&f, 3 * e), f.conjugate());
    });
}
