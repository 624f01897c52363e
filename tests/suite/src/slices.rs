//! Arithmetic on slices of scalars, against plain loops.

use sextic::prelude::*;
use sextic::{BatchError, Scalar, slices};

use crate::fixtures::Tested;
use crate::kinds::is_redundant;
use crate::support::on_each_backend;
use crate::transforms::coefficients;

/// Every public job on `len` scalars, among which are zeros and opposites.
pub fn jobs<C: Curve>(len: usize) {
    let mut a = coefficients::<C>(2 * len + 5);
    let (x, b) = (a[2 * len + 4], &a.split_off(len)[..len]);
    if len > 4 {
        a[len - 1] = Scalar::ZERO;
    }
    let check = |name: &str, job: &dyn Fn(&mut [Scalar<C>]), entry: &dyn Fn(usize) -> Scalar<C>| {
        let mut found = a.clone();
        job(&mut found);
        assert!(found.into_iter().eq((0..len).map(entry)), "{name} of {len}");
    };
    let powers = std::iter::successors(Some(Scalar::ONE), |power| Some(power * x));
    let powers = Vec::from_iter(powers.take(len));
    check("add", &|a| slices::add(a, b).unwrap(), &|i| a[i] + b[i]);
    check("sub", &|a| slices::sub(a, b).unwrap(), &|i| a[i] - b[i]);
    check("mul", &|a| slices::mul(a, b).unwrap(), &|i| a[i] * b[i]);
    check("scale", &|a| slices::scale(a, x), &|i| a[i] * x);
    let job = |a: &mut [_]| slices::scale_by_powers(a, x);
    check("scale_by_powers", &job, &|i| a[i] * powers[i]);
    let job = |a: &mut [_]| slices::add_scaled(a, b, x).unwrap();
    check("add_scaled", &job, &|i| a[i] + b[i] * x);
    let inverse = |i: usize| a[i].invert().unwrap_or(Scalar::ZERO);
    check("invert", &slices::invert, &inverse);
    let dot = |b: &[Scalar<C>]| a.iter().zip(b).map(|(a, b)| a * b).sum::<Scalar<C>>();
    assert_eq!(slices::inner_product(&a, b), Ok(dot(b)), "{len}");
    assert_eq!(slices::evaluate(&a, x), dot(&powers), "{len}");
}

/// The lengths are on both sides of each change from words to lanes.
pub fn slices_equal_plain_loops<C: Tested>() {
    on_each_backend(|backend| {
        if !is_redundant::<C>(backend) {
            for len in [0, 1, 2, 31, 32, 39, 40, 63, 64, 95, 96, 127, 128, 141] {
                jobs::<C>(len);
            }
        }
    });
}

/// The verdict on a list is that on its first bad entry, here at each end of the range and one byte beyond.
pub fn lists_of_scalars_decode_as_each_does<C: Tested>() {
    let encode = Scalar::<C>::to_be_bytes_batch_vartime;
    let decode = Scalar::<C>::from_be_bytes_batch_vartime;
    for len in [0, 1, 5, 513] {
        let scalars = coefficients::<C>(len);
        let bytes = Vec::from_iter(scalars.iter().flat_map(|x| x.to_be_bytes().to_vec()));
        assert!(
            encode(&scalars) == bytes && decode(&bytes) == Ok(scalars),
            "{len}"
        );
    }
    let (good, most) = (encode(&coefficients(2)), (-Scalar::<C>::ONE).to_be_bytes());
    let mut entries = vec![most[1..].to_vec(), vec![0xff; most.len()]];
    for (i, change) in (0..most.len()).flat_map(|i| [(i, 1), (i, 0xff)]) {
        let mut entry = most.to_vec();
        entry[i] = entry[i].wrapping_add(change);
        entries.push(entry);
    }
    for entry in entries {
        let found = decode(&[&good[..], &entry].concat());
        let expected = Scalar::from_be_bytes(&entry).map_err(|cause| BatchError::new(2, cause));
        assert_eq!(found.map(|scalars| scalars[2]), expected);
    }
}
