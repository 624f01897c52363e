//! Field, group and pairing laws on the small settings.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sextic_supersingular::*;

use crate::vectors::{divisor, load};
use crate::{element, int, order_13, small_points};

fn check_group<G: Group>(p: G, q: G, a: u64) {
    let zero = G::IDENTITY;
    assert_eq!((p + zero, zero + p, -p + p, -zero), (p, p, zero, zero));
    assert_eq!((p + q, p + q - q, p + q + p), (q + p, p, p + p + q));
    assert_eq!(
        (p * &int(0), p * &int(1), p * &int(2), zero * &int(a)),
        (zero, p, p + p, zero)
    );
    assert_eq!(p * &(int(a) + 1u32), p * &int(a) + p);
}

fn check_pairing<E: SymmetricPairing>(p: E::Element, q: E::Element, s: E::Element, a: u64) {
    check_group(p, q, a);
    let (value, zero, one) = (E::pairing(&p, &q), E::Element::IDENTITY, E::Target::ONE);
    assert_eq!(E::pairing(&q, &p), value);
    assert_eq!(E::pairing(&(p * &int(a)), &q), value.pow(&int(a)));
    assert_eq!(E::pairing(&p, &(q + s)), value * E::pairing(&p, &s));
    assert_eq!(E::pairing(&-p, &q), value.invert().unwrap());
    assert_eq!(
        [(p, zero), (zero, q), (zero, zero)].map(|(p, q)| E::pairing(&p, &q)),
        [one; 3]
    );
}

fn check_subgroup<E: SymmetricPairing>([p, q, s, a]: [u64; 4]) {
    let [p, q, s] = [p, q, s].map(element::<E>);
    assert!(E::in_subgroup(&p));
    assert_ne!(E::pairing(&p, &p), E::Target::ONE);
    check_pairing::<E>(p, q, s, a);
}

fn check_split<C: Eta>(seed: u64, cut: prop::sample::Index) {
    let (p, q, cut) = (
        element::<C>(seed),
        element::<C>(!seed),
        cut.index(C::STEPS + 1),
    );
    let [low, high] = [0..cut, cut..C::STEPS].map(|steps| C::miller(&p, &q, steps).unwrap());
    assert_eq!(C::final_power(&(low * high)), Ok(C::pairing(&p, &q)));
    #[cfg(feature = "parallel")]
    {
        assert_eq!(C::pairing_parallel(&p, &q), C::pairing(&p, &q));
        assert_eq!(C::pairing_parallel(&p, &Point::IDENTITY), C::Target::ONE);
    }
}

fn field_element<F: FiniteField>(bytes: &[u8]) -> F {
    let q = F::size().nth_root(F::DEGREE as u32);
    let chunks = bytes.chunks_exact(bytes.len() / F::DEGREE);
    let coefficients: Vec<_> = chunks
        .map(|chunk| BigUint::from_bytes_le(chunk) % &q)
        .collect();
    let a = F::from_coefficients(&coefficients).unwrap();
    assert_eq!(a.coefficients(), coefficients);
    a
}

fn check_field<F: FiniteField>(bytes: &[Vec<u8>; 3]) -> F {
    let [a, b, c] = bytes.each_ref().map(|bytes| field_element::<F>(bytes));
    assert_eq!(
        (a * b, a * b * c, a * (b + c)),
        (b * a, a * (b * c), a * b + a * c)
    );
    assert_eq!((a.square(), a - b + b, a + -a), (a * a, a, F::ZERO));
    assert_eq!((a * a.invert().unwrap(), F::ZERO.invert()), (F::ONE, None));
    a
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(2010),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn fields(bytes in prop::array::uniform3(prop::collection::vec(any::<u8>(), 192))) {
        let a = check_field::<BinaryField<1223, 255, 10>>(&bytes);
        prop_assert_eq!(a.sqrt().square(), a);
        let a = check_field::<BinaryField<439, 49, 4>>(&bytes);
        prop_assert_eq!(a.sqrt().square(), a);
        let a = check_field::<TernaryField<Ternary509, 8>>(&bytes);
        prop_assert_eq!((a.cube(), a.cbrt().cube()), (a * a * a, a));
        check_field::<<Binary47 as SymmetricPairing>::Target>(&bytes);
        check_field::<<Ternary97 as SymmetricPairing>::Target>(&bytes);
        check_field::<<Genus2_23 as SymmetricPairing>::Target>(&bytes);
    }

    #[test]
    fn pairings(seeds: [u64; 4]) {
        check_subgroup::<Binary47>(seeds);
        check_subgroup::<Ternary97>(seeds);
        check_subgroup::<Genus2_23>(seeds);
    }

    #[test]
    fn the_loop_splits_anywhere(seed: u64, cut: prop::sample::Index) {
        check_split::<Binary47>(seed, cut);
        check_split::<Ternary97>(seed, cut);
    }
}

/// Every pair of kinds, with shared, opposite and repeated points, in and out of the subgroup.
#[test]
fn the_whole_jacobian() {
    type C = Genus2_23;
    let v = load("genus2_23");
    let [p, q, a, b] = ["P", "Q", "A", "B"].map(|name| divisor::<C>(&v[name]));
    let mut divisors = vec![p, -p, q, p + p, p + q, p - q, a, b, -b];
    divisors.extend((0..7).map(|n| order_13::<C>() * &int(n)));
    divisors.push(element::<C>(0));
    for &d in &divisors {
        assert_eq!(d.octuple(), (0..3).fold(d, |d, _| d + d));
        assert_eq!(d * &(C::order() * C::cofactor()), Divisor::IDENTITY);
        assert_eq!(C::in_subgroup(&d), d * &C::order() == Divisor::IDENTITY);
        for &e in &divisors {
            let (u, v) = (d + e).mumford();
            assert_eq!(Divisor::new(&u, &v), Ok(d + e));
            check_group(d, e, 5);
            assert_eq!(C::pairing(&d, &e), C::pairing(&e, &d));
            assert_eq!(
                C::pairing(&(d + e), &b),
                C::pairing(&d, &b) * C::pairing(&e, &b)
            );
        }
    }
}

#[test]
fn eta_on_points_of_small_order() {
    fn check<C: Eta>(count: usize) {
        let (points, p) = (small_points::<C>(), element::<C>(0));
        assert_eq!(points.len(), count);
        for t in points {
            assert_eq!(C::pairing(&(p + t), &(t + t)), C::pairing(&t, &t).square());
        }
    }
    check::<Binary1223>(4);
    check::<Ternary97>(6);
}

#[test]
fn the_prime_curve() {
    let p = element::<Prime1536>(0);
    check_pairing::<Prime1536>(p, p + p, p, 5);
    // The point of order 2 makes lines vanish.
    let t = small_points::<Prime1536>()[0];
    assert_eq!((t + t, -t), (Point::IDENTITY, t));
    for (p, q) in [(p, t), (t, t), (p + t, t)] {
        assert_eq!(Prime1536::pairing(&p, &q), FiniteField::ONE);
    }
}

#[cfg(feature = "parallel")]
#[test]
fn a_parallel_pairing_ends_while_every_other_thread_is_held() {
    let (p, q) = (element::<Binary47>(1), element::<Binary47>(2));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build();
    let barrier = std::sync::Barrier::new(3);
    let values = pool.unwrap().broadcast(|thread| {
        barrier.wait();
        let value = (thread.index() == 0).then(|| Binary47::pairing_parallel(&p, &q));
        barrier.wait();
        value
    });
    assert_eq!(values[0], Some(Binary47::pairing(&p, &q)));
}
