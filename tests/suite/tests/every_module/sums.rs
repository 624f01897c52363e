//! Sums over lists of points, against one multiple of the generator.

use ff::{Field as _, PrimeField as _};
use num_bigint::BigUint;
use proptest::prelude::*;
use sextic::__internals::isa::Isa;
use sextic::__internals::isa::twin::{Avx512Twin, IfmaTwin};
use sextic::__internals::{
    Lanes,
    lists::{buckets_on, kernel_on, multiples_by, multiply_by_short_vartime, short_scalar},
};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::*;
use sextic_suite::fixtures::Fr;
use sextic_suite::sums::*;
use sextic_suite::support::{check, default_backend, modulus, on_each_backend};

type Toy = OnCurve<sextic_suite::toys::ToyBn64PosD>;

/// Every length up to 58, which has each change of method and each remainder of a register, and both
/// sides of every power of two: a batch, a list of terms, a block.
fn lengths(log: u32) -> impl Iterator<Item = usize> {
    (0..=58).chain((6..=log).flat_map(|log| [(1 << log) - 1, 1 << log, (1 << log) + 1]))
}

#[test]
fn every_method_at_every_length() {
    for size in lengths(14) {
        let terms = &terms(size, 700);
        serial::<Toy>(terms);
        plain::<Toy>(terms);
        if size <= 4097 {
            multiples::<Toy>(terms);
            compare::<Toy>(terms, by_table);
        }
        if size <= 129 {
            compare::<Toy>(terms, Projective::msm);
        }
    }
    for size in 0..=24 {
        compare::<OnTwist<sextic_suite::toys::ToyBn64PosD>>(&terms(size, 700), Projective::msm);
        serial::<OnTwist<sextic_suite::toys::ToyBn64PosD>>(&terms(size, 700));
    }
}

/// Short, negative, sparse and full scalars in any mixture, on points that repeat and cancel.
#[test]
fn any_mixture_of_scalars() {
    let r = modulus::<Fr<sextic_suite::toys::ToyBn64PosD>>();
    let term = (SMALL, any::<u64>(), 0..1000u32, any::<bool>());
    let mixture = (
        prop::collection::vec(term, 0..1500),
        0..=64u32,
        [0..1000u32, 0..30],
        any::<bool>(),
    );
    check(48, mixture, |(drawn, bits, [zeros, wide], has_signs)| {
        let terms = Vec::from_iter(drawn.into_iter().map(|(point, n, lot, negative)| {
            let n = match lot {
                _ if lot < wide => BigUint::from(n),
                _ if lot < zeros => BigUint::ZERO,
                _ => BigUint::from(n) >> (64 - bits),
            };
            (
                point,
                if negative && has_signs {
                    &r - n % &r
                } else {
                    n
                },
            )
        }));
        serial::<Toy>(&terms);
        compare::<Toy>(&terms, by_table);
        multiples::<Toy>(&terms);
    });
}

/// A window of w bits wins once there are 2^(w+1) scalars of w − 1 bits. On lanes, G1 takes the longer list
/// in two passes, and G2 in one.
#[test]
fn the_widest_windows() {
    fn check<M: Model<Curve: Curve>>(width: u32) {
        let g = Affine::<M>::generator();
        let (count, largest) = (2 << width, (1 << (width - 1)) - 1);
        let scalars = Vec::from_iter((0..count).map(|i| Scalar::from(largest - i % 1000)));
        let sum = Projective::msm_vartime(&vec![g; count as usize], &scalars).unwrap();
        is_multiple(sum, scalars.iter().sum(), scalars.len());
    }
    check::<Toy>(16);
    check::<Toy>(19);
    check::<OnTwist<sextic_suite::toys::ToyBn64PosD>>(19);
}

#[test]
fn repeated_opposite_and_identity_points() {
    let r = modulus::<Fr<sextic_suite::toys::ToyBn64PosD>>();
    for n in [0u8.into(), 1u8.into(), &r / 3u8, r - 1u8] {
        for size in [2, 6, 64, 4100] {
            for pattern in [[1, 1], [3, -3], [0, 0], [0, 5]] {
                let terms = &repeated(&pattern, size, &n);
                serial::<Toy>(terms);
                plain::<Toy>(terms);
                compare::<Toy>(&terms[..size.min(64)], by_table);
                compare::<Toy>(&terms[..size.min(64)], Projective::msm);
            }
        }
    }
    let multiples = Projective::<Toy>::identity().multiples_vartime(&[Scalar::from(5); 20]);
    assert_eq!(multiples, [Affine::identity(); 20]);
}

#[test]
fn a_compact_table_gives_the_same_sums_in_less_memory() {
    for size in lengths(8) {
        compare::<Toy>(&terms(size, 700), |points, scalars| {
            MsmTable::compact(points).msm_vartime(scalars)
        });
    }
    let (_turn, points) = (default_backend(), [G1Affine::<Bls12_381>::generator(); 64]);
    let multiples = |make: fn(&[G1Affine<Bls12_381>]) -> MsmTable<G1<Bls12_381>>| {
        let mut table = None;
        let kept = allocation_counter::measure(|| table = Some(make(&points))).bytes_current;
        // A multiple has a byte for its sign.
        (kept as usize - size_of_val(&points)) / (size_of_val(&points) + points.len())
    };
    assert_eq!([MsmTable::compact, MsmTable::new].map(multiples), [29, 255]);
}

#[test]
fn a_table_outlasts_a_change_of_limit() {
    let (points, scalars, _) = lists::<OnCurve<Bls12_381>>(&terms(13, 700));
    let tables = std::cell::RefCell::new(Vec::new());
    on_each_backend(|_| tables.borrow_mut().push(MsmTable::new(&points)));
    let expected = Projective::msm(&points, &scalars);
    on_each_backend(|_| {
        for table in &*tables.borrow() {
            assert_eq!(table.msm_vartime(&scalars), expected);
        }
    });
}

#[test]
fn the_twins_give_the_same_sums() {
    fn check<M: Model<Curve = Bls12_381>, I: Isa>(isa: I, size: usize) {
        let (points, scalars, logarithms) = lists::<M>(&terms(size, 12));
        let total = scalars.iter().zip(&logarithms).map(|(s, n)| s * n).sum();
        let sum = buckets_on::<M, Lanes<_, 6, I>>(isa, &points, &scalars);
        is_multiple(sum, total, size);
    }
    check::<OnCurve<_>, _>(Avx512Twin, 45);
    check::<OnCurve<_>, _>(IfmaTwin, 45);
    check::<OnTwist<_>, _>(IfmaTwin, 21);
}

/// Both sides of each change of method: words, Jacobian steps, affine steps, and a second block.
#[test]
fn each_point_takes_its_own_scalar() {
    on_each_backend(|_| {
        for size in (0..=18).chain([47, 48, 95, 96, 159, 160, 166, 512, 513]) {
            each::<Toy>(&terms(size, 700));
        }
    });
    for size in [3, 23, 24, 39, 40, 141] {
        each::<OnTwist<sextic_suite::toys::ToyBn64PosD>>(&terms(size, 700));
    }
    let (g, one) = ([Affine::<Toy>::generator(); 2], [Scalar::ONE; 2]);
    let error = Projective::mul_each(&g, &one[..1]).unwrap_err();
    assert_eq!((error.points, error.scalars), (2, 1));
}

/// The last steps of the comb meet S = ±T for scalars a + b·λ with small a and b.
#[test]
fn each_multiple_is_right_where_an_incomplete_step_would_fail() {
    fn check<M: Model<Curve: Curve>>(eigenvalue: BigUint) {
        let r = modulus::<Fr<M::Curve>>();
        let small =
            |n: i32| (&r * 8u8 + n.unsigned_abs()) * if n < 0 { &r - 1u8 } else { 1u8.into() };
        let pairs = (-8..=8).flat_map(|a| (-8..=8).map(move |b| (a, b)));
        let terms = Vec::from_iter(pairs.map(|(a, b)| (1, small(a) + small(b) * &eigenvalue)));
        each::<M>(&terms);
        terms.chunks(16).for_each(each::<M>);
    }
    let (_turn, z) = (default_backend(), BigUint::from(0xd201_0000_0001_0000u64));
    check::<OnCurve<Bls12_381>>(z.pow(2) - 1u8);
    check::<OnTwist<Bls12_381>>(z);
}

/// A point of order 3 makes a denominator zero that it shares with its neighbours in the list.
#[test]
fn a_stray_point_makes_no_other_multiple_wrong() {
    let two = <Bls12_381 as tower::Tower>::Fp::from(2);
    let stray = G1Affine::<Bls12_381>::from_coordinates_unchecked(two - two, two).unwrap();
    for size in [16, 192] {
        let (mut points, scalars, _) = lists::<OnCurve<Bls12_381>>(&terms(size, 700));
        points[0] = stray;
        let multiples = G1::mul_each(&points, &scalars).unwrap();
        for i in 0..size {
            assert_eq!(multiples[i], (points[i] * scalars[i]).into());
        }
        let mut weighted = Vec::from_iter(points.iter().map(Projective::from));
        multiply_by_short_vartime(&mut weighted, &vec![77; size]);
        let weight = short_scalar::<OnCurve<Bls12_381>>(77);
        (1..size).for_each(|i| assert_eq!(weighted[i], points[i] * weight));
    }
}

#[test]
fn short_scalars_multiply_as_any_others() {
    type G = OnCurve<Bls12_381>;
    let _turn = default_backend();
    let bits = Vec::from_iter(
        (0..170).map(|i| [0, 1, u128::MAX, 1 << 64, 7u128.wrapping_pow(i + 99)][i as usize % 5]),
    );
    let (points, ..) = lists::<G>(&terms(bits.len(), 1));
    for size in [3, 8, 170] {
        let mut multiples = Vec::from_iter(points[..size].iter().map(Projective::from));
        multiply_by_short_vartime(&mut multiples, &bits[..size]);
        (0..size).for_each(|i| assert_eq!(multiples[i], points[i] * short_scalar::<G>(bits[i])));
    }
    // Every bit counts: it adds twice its power of two to a or to b.
    let (least, eigenvalue) = (
        short_scalar::<G>(0),
        (short_scalar::<G>(1 << 64) - short_scalar::<G>(0)) * Scalar::TWO_INV,
    );
    assert_eq!(eigenvalue.square() + eigenvalue, -Scalar::ONE);
    for bit in 0..64 {
        let step = Scalar::from(1 << bit).double();
        assert_eq!(short_scalar::<G>(1 << bit) - least, step);
        assert_eq!(short_scalar::<G>(1 << 64 << bit) - least, step * eigenvalue);
    }
}

#[test]
fn the_twins_give_the_same_multiples() {
    let (points, scalars, _) = lists::<Toy>(&terms(86, 700));
    let expected = Vec::from_iter(
        points
            .iter()
            .zip(&scalars)
            .map(|(p, s)| Affine::from(p * s)),
    );
    let mut kernel = kernel_on::<Toy, Lanes<_, _, _>>(IfmaTwin);
    kernel.affine_threshold = 86;
    for size in [7, 86] {
        assert_eq!(
            multiples_by(&kernel, &points[..size], &scalars[..size]),
            expected[..size]
        );
    }
}

#[cfg(feature = "parallel")]
#[test]
fn any_pool_gives_the_same_sum() {
    refuses_unequal_lengths::<Toy>(parallel::msm_vartime);
    for threads in [1, 2, 5, 64] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        for (size, bits) in [
            (0, 64),
            (1, 64),
            (9, 64),
            (100, 64),
            (511, 64),
            (512, 64),
            (5001, 64),
            (5001, 2),
        ] {
            pool.install(|| compare::<Toy>(&terms(size, bits), parallel::msm_vartime));
        }
    }
}
