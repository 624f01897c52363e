//! Fourier transforms, against Horner's rule.

use sextic::__internals::Lanes;
use sextic::__internals::isa::twin::IfmaTwin;
use sextic::__internals::lists::{Direction, point_fft_on};
use sextic::curves::OnCurve;
use sextic::fft::{Domain, Error, reverse_bits};
use sextic::{Bls12_381, Bn254, Scalar};
use sextic_suite::support::{default_backend, on_each_backend};
use sextic_suite::transforms::*;

/// Several passes, and more factors than are tabulated.
#[test]
fn long_lists() {
    let _turn = default_backend();
    for log in [10, 11, 13, 14, 15, 17] {
        scalars::<Bls12_381>(1 << log, Scalar::ONE);
    }
    for log in 0..=5 {
        points::<OnCurve<Bls12_381>>(1 << log, Scalar::from(5));
    }
    // More than one pass.
    points::<OnCurve<Bls12_381>>(512, Scalar::ONE);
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
fn points_on_a_twin_give_the_same_values() {
    let (domain, f) = (
        &Domain::new(16).unwrap(),
        multiples::<OnCurve<Bls12_381>>(16),
    );
    let transform = |direction, values: &mut [_]| {
        point_fft_on::<_, Lanes<_, 6, _>>(IfmaTwin, domain, direction, values).unwrap()
    };
    let mut values = f.clone();
    transform(Direction::Forward, &mut values);
    are_multiples(&values, &scalars(16, Scalar::ONE));
    transform(Direction::Inverse, &mut values);
    assert_eq!(values, f);
}

/// The root of order 8 that snarkjs takes on BLS12-381. The values come from direct evaluation.
#[test]
fn another_root_gives_its_own_order() {
    let scalar = |hex| Scalar::<Bls12_381>::from_be_bytes_reduced(&hex::decode(hex).unwrap());
    let root = scalar("3f96405d25a31660a733b23a98ca5b22a032824078eaa4fe8dd702cb688bc087");
    let f = [
        "2a88f83c0b8ff37e7efdfa4c7c062c0eee4969d6951edc6cd605618a0a35f23d",
        "3d9751b230df8a7dc9c89cbd4bfeb38ce1a8e2c305608431049d73e9b8947e00",
        "54bf4db5b60e776c1cf7d790ce2e9dff58c22d4f8226ccddc205e71ab820c9f3",
        "16dea276d1c7f36faf3fce3c9e38c019d39ba9bded61c634a561dee117700bfe",
        "322a0951c854d08429fc2e808d815c00c7bca67dc0e3e11042901771006c3d04",
        "3e9fa0faea3aa0a08c2e6c3b13541c088ace70f519dc31f12360faf74f02d540",
        "6595e2586806437ee94a6731fb4d07444dfac67da2f6b002de12192ef6bb8de2",
        "67c2b6bb6a176c9e965b6a4bf7a97d4829300d61dad3f2084642ae3186528202",
    ]
    .map(scalar);
    let expected = [
        "4229e02ea27d14f97de748f0a1b0da35770f7eed629938c0cc50753c5ed86852",
        "115759cc2b468da8d59965d49fe5e150f151456b1e7f9aeee6ed179c19654822",
        "2beb7b982f73209baae30947f9a88f169139440c7f3a9c9eb149dd2dc26a31a8",
        "38d290dfefd8ab68005b07f1baaa9729aa8330897941a302fa48693860039e67",
        "1c2fe5bc9afff3c113aa260eddce205bf37ff94993adcbfea50a7d511424a5d6",
        "67e4b593da5de35ba7f440039f87ceedb89217bc9039b2893f02187ac36bd08b",
        "00ab760d8f67ec2401007adc99b2e68c34d43d07e28c9c983fb11432f5217d32",
        "17486a0f6aaa6a0d3c923175d33ea8daed47c7b828edb4f52d9d8f12ea521dd2",
    ];
    let (domain, mut values) = (Domain::with_root(8, root).unwrap(), f);
    assert!(domain.generator() == root && root != Domain::new(8).unwrap().generator());
    domain.fft(&mut values).unwrap();
    assert_eq!(values, expected.map(scalar));
    domain.ifft(&mut values).unwrap();
    assert_eq!(values, f);

    let verdict = |n, root: Scalar<Bls12_381>| Domain::with_root(n, root).map(|d| d.size());
    assert_eq!(verdict(1, Scalar::ONE), Ok(1));
    assert_eq!(verdict(2, -Scalar::ONE), Ok(2));
    assert_eq!(verdict(6, root), Err(Error::NotPowerOfTwo { size: 6 }));
    let (zero, one) = (Scalar::ZERO, Scalar::ONE);
    for (size, root) in [(4, root), (16, root), (1, root), (2, one), (8, zero)] {
        assert_eq!(verdict(size, root), Err(Error::WrongOrder { size }));
    }
}

#[cfg(feature = "parallel")]
#[test]
fn any_pool_gives_the_same_values() {
    use sextic::parallel::{fft, fft_bit_reversed, ifft, ifft_bit_reversed};
    let shift = Scalar::<Bls12_381>::from(7);
    // From 2^16 values on, the threads share the bit reversal too.
    for (threads, longest) in [(2, 1 << 16), (5, 2048), (64, 1 << 14)] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        for (n, shift) in [
            (1, shift),
            (16, shift),
            (8192, shift),
            (longest, Scalar::ONE),
        ] {
            let domain = Domain::new(n).unwrap().coset(shift).unwrap();
            let mut values = coefficients::<Bls12_381>(n);
            pool.install(|| fft(&domain, &mut values)).unwrap();
            assert!(values == scalars(n, shift));
            pool.install(|| ifft(&domain, &mut values)).unwrap();
            assert!(values == coefficients(n));
            let mut serial = values.clone();
            domain.fft_bit_reversed(&mut serial).unwrap();
            pool.install(|| fft_bit_reversed(&domain, &mut values))
                .unwrap();
            assert!(values == serial);
            pool.install(|| ifft_bit_reversed(&domain, &mut values))
                .unwrap();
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
    let message = Domain::<Bn254>::with_root(4, Scalar::ONE)
        .unwrap_err()
        .to_string();
    assert_eq!(message, "the root does not have the order 4");
    assert_eq!(
        reverse_bits(&mut [0; 3]),
        Err(Error::NotPowerOfTwo { size: 3 })
    );
    assert_eq!(
        reverse_bits(&mut [0; 0]),
        Err(Error::NotPowerOfTwo { size: 0 })
    );
    // The largest domain costs little until it is used.
    let domain = Domain::<Bls12_381>::new(1 << 31).unwrap();
    assert_eq!(domain.coset(Scalar::ZERO).err(), Some(Error::ZeroShift));
    let (mut values, expected) = (coefficients::<Bls12_381>(3), 1 << 31);
    for verdict in [domain.fft(&mut values), domain.ifft(&mut values)] {
        assert_eq!(verdict, Err(Error::Length { expected, found: 3 }));
    }
    let verdict = Domain::new(1).unwrap().fft(&mut values);
    let (expected, found) = (1, 3);
    assert_eq!(verdict, Err(Error::Length { expected, found }));
    assert_eq!(values, coefficients(3));
}
