//! Fourier transforms, against Horner's rule.

use sextic::Scalar;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::fft::{Domain, Error, reverse_bits};
use sextic::prelude::*;

use crate::fixtures::Tested;
use crate::kinds::is_redundant;
use crate::support::{default_backend, on_each_backend};

/// Coefficients with no pattern, but for zeros, repeats and opposites at the start.
pub fn coefficients<C: Curve>(n: usize) -> Vec<Scalar<C>> {
    let (one, seven) = (Scalar::ONE, Scalar::from(7));
    let rest = std::iter::successors(Some(seven.pow_vartime([999])), |x| Some(x * x * x + seven));
    [-one, -one, one, Scalar::ZERO]
        .into_iter()
        .chain(rest)
        .take(n)
        .collect()
}

/// The values of [`coefficients`] on a coset. Up to 16 of them are checked, and then the inverse.
pub fn scalars<C: Curve>(n: usize, shift: Scalar<C>) -> Vec<Scalar<C>> {
    let (domain, f) = (
        Domain::new(n).unwrap().coset(shift).unwrap(),
        coefficients::<C>(n),
    );
    let root = Scalar::<C>::ROOT_OF_UNITY;
    let root = (n.ilog2()..Scalar::<C>::S).fold(root, |root, _| root.square());
    assert_eq!((domain.size(), domain.generator()), (n, root));
    let mut values = f.clone();
    domain.fft(&mut values).unwrap();
    for i in (0..n).rev().step_by((n / 16) | 1) {
        let x = shift * root.pow_vartime([i as u64]);
        let horner = f.iter().rev().fold(Scalar::ZERO, |sum, c| sum * x + c);
        assert_eq!(values[i], horner, "value {i} of {n}");
    }
    let mut back = values.clone();
    domain.ifft(&mut back).unwrap();
    assert!(back == f, "{n} values");

    domain.fft_bit_reversed(&mut back).unwrap();
    let reversed = |i: usize| i.reverse_bits().unbounded_shr(usize::BITS - n.ilog2());
    assert!((0..n).all(|i| back[reversed(i)] == values[i]), "{n} values");
    let mut sorted = back.clone();
    reverse_bits(&mut sorted).unwrap();
    domain.ifft_bit_reversed(&mut back).unwrap();
    assert!(sorted == values && back == f, "{n} values");
    values
}

/// Adding the generator tells the identity from (0 : 0 : 0).
#[track_caller]
pub fn are_multiples<M: Model>(points: &[Projective<M>], logarithms: &[Scalar<M::Curve>]) {
    let g = Projective::<M>::generator();
    assert_eq!(points.len(), logarithms.len());
    for (point, logarithm) in points.iter().zip(logarithms) {
        assert_eq!(Affine::from(point + g), Affine::from(g * logarithm + g));
    }
}

pub fn multiples<M: Model<Curve: Curve>>(n: usize) -> Vec<Projective<M>> {
    coefficients(n)
        .iter()
        .map(|c| Projective::generator() * c)
        .collect()
}

pub fn points<M: Model<Curve: Curve>>(n: usize, shift: Scalar<M::Curve>) {
    let (domain, mut values) = (
        Domain::new(n).unwrap().coset(shift).unwrap(),
        multiples::<M>(n),
    );
    domain.fft(&mut values).unwrap();
    are_multiples(&values, &scalars(n, shift));
    domain.ifft(&mut values).unwrap();
    are_multiples(&values, &coefficients(n));
}

pub fn transforms_evaluate_polynomials<C: Tested>() {
    let (s, shift) = (Scalar::<C>::S, Scalar::<C>::MULTIPLICATIVE_GENERATOR);
    on_each_backend(|backend| {
        if !is_redundant::<C>(backend) {
            for log in 0..=s.min(9) {
                scalars::<C>(1 << log, shift);
                scalars::<C>(1 << log, Scalar::ONE);
            }
        }
    });
    let _turn = default_backend();
    points::<OnCurve<C>>(1 << s.min(4), Scalar::ONE);
    points::<OnTwist<C>>(1 << s.min(2), shift);
    // A coset multiplies by the powers of its shift. Small factors make the last additions meet equal and
    // opposite points, and so do their multiples by the cube roots of unity.
    let root = (Scalar::<C>::from_i64(-3).sqrt().unwrap() - Scalar::ONE) * Scalar::TWO_INV;
    for shift in [Scalar::ONE, root, root.square()].map(|unit| unit.double()) {
        points::<OnCurve<C>>(1 << s.min(3), shift);
    }
    if let Some(size) = 2usize.checked_shl(s).filter(|&size| size != 0) {
        let error = Error::TooLarge {
            size,
            two_adicity: s,
        };
        assert_eq!(Domain::<C>::new(size).err(), Some(error));
    }
}
