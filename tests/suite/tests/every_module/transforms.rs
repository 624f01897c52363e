//! Fourier transforms, against Horner's rule.

use sextic::__internals::Lanes;
use sextic::__internals::isa::Isa;
use sextic::__internals::isa::twin::{Avx512Twin, IfmaTwin};
use sextic::__internals::lists::{fft_on, point_fft_on};
use sextic::curves::OnCurve;
use sextic::fft::{Domain, Error};
use sextic::{Bls12_381, Bn254, Scalar};
use sextic_suite::support::{default_backend, on_each_backend};
use sextic_suite::transforms::*;

/// Several passes, and more factors than are tabulated.
#[test]
fn long_lists() {
    let _turn = default_backend();
    for log in [10, 11, 12, 18] {
        scalars::<Bls12_381>(1 << log, Scalar::ONE);
    }
    for log in 0..=5 {
        points::<OnCurve<Bls12_381>>(1 << log, Scalar::from(5));
    }
}

#[test]
fn a_domain_outlasts_a_change_of_limit() {
    let domains = std::cell::RefCell::new(Vec::new());
    on_each_backend(|_| {
        domains
            .borrow_mut()
            .push(Domain::<Bls12_381>::new(64).unwrap())
    });
    on_each_backend(|_| {
        for domain in &*domains.borrow() {
            let mut values = coefficients::<Bls12_381>(64);
            domain.fft(&mut values).unwrap();
            assert_eq!(values, scalars(64, Scalar::ONE));
        }
    });
}

#[test]
fn the_twins_give_the_same_values() {
    fn check<I: Isa>(isa: I) {
        for n in [1, 2, 4, 8, 16, 64, 2048] {
            let mut values = coefficients::<Bls12_381>(n);
            fft_on::<_, Lanes<_, 4, I>>(isa, &Domain::new(n).unwrap(), &mut values).unwrap();
            assert!(values == scalars(n, Scalar::ONE), "{n} values");
        }
    }
    check(Avx512Twin);
    check(IfmaTwin);
    let mut values = multiples::<OnCurve<Bls12_381>>(32);
    point_fft_on::<_, Lanes<_, 6, _>>(IfmaTwin, &Domain::new(32).unwrap(), &mut values).unwrap();
    are_multiples(&values, &scalars(32, Scalar::ONE));
}

#[cfg(feature = "parallel")]
#[test]
fn any_pool_gives_the_same_values() {
    use sextic::parallel::{fft, ifft};
    let shift = Scalar::<Bls12_381>::from(7);
    for threads in [2, 5, 64] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        for n in [1, 2, 16, 4096] {
            let domain = Domain::new(n).unwrap().coset(shift).unwrap();
            let mut values = coefficients::<Bls12_381>(n);
            pool.install(|| fft(&domain, &mut values)).unwrap();
            assert!(values == scalars(n, shift));
            pool.install(|| ifft(&domain, &mut values)).unwrap();
            assert!(values == coefficients(n));
        }
        let mut values = multiples::<OnCurve<Bls12_381>>(16);
        pool.install(|| fft(&Domain::new(16).unwrap(), &mut values))
            .unwrap();
        are_multiples(&values, &scalars(16, Scalar::ONE));
    }
}

#[test]
fn errors_name_their_cause() {
    let message = |n| Domain::<Bn254>::new(n).unwrap_err().to_string();
    assert_eq!(message(0), "the size 0 is not a power of two");
    assert_eq!(message(24), "the size 24 is not a power of two");
    assert_eq!(
        message(1 << 29),
        "the size 536870912 exceeds 2^28, the most that this curve's 2-adicity allows"
    );
    // The largest domain costs little until it is used.
    let domain = Domain::<Bls12_381>::new(1 << 31).unwrap();
    assert_eq!(domain.coset(Scalar::ZERO).err(), Some(Error::ZeroShift));
    let (mut values, expected) = (coefficients::<Bls12_381>(3), 1 << 31);
    for verdict in [domain.fft(&mut values), domain.ifft(&mut values)] {
        assert_eq!(verdict, Err(Error::Length { expected, found: 3 }));
    }
    assert_eq!(values, coefficients(3));
}
