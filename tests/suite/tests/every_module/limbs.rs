//! The limb carrier: the proof of its bounds, and its kernels at those bounds.
//!
//! `carriers` runs the engine on it, and `.ci/machines` every curve in WebAssembly.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;
use proptest::prelude::*;
use sextic::__internals::{
    AnyCpu, BaseRing, Carrier, LimbShape, Limbs, Linear, Overflow, Ring, Sums, Term, Values, Work,
    evaluate, multiple_on, pairing_on,
};
use sextic::field::{Fp, Modulus, PrimeField};
use sextic::*;
use sextic_suite::limbs::*;
use sextic_suite::support::*;
use sextic_suite::toys::{ToyBls12_10PosD, ToyBn64PosD};

/// A looser bound would cost limbs, and change no value.
#[test]
fn the_closed_form_gives_few_limbs() {
    fn limbs<C: Curve>() -> [usize; 2] {
        [
            size_of::<LimbsOf<C>>() / 4,
            size_of::<PointLimbsOf<C>>() / 4,
        ]
    }
    assert_eq!(limbs::<Bn254>(), [10, 9]);
    assert_eq!(limbs::<Bls12_377>(), [15, 14]);
    assert_eq!(limbs::<Bls12_381>(), [14, 14]);
    assert_eq!(limbs::<Kss18_508>(), [20, 19]);
    assert_eq!(limbs::<Bls24_509>(), [20, 19]);
    assert_eq!(limbs::<Bls48_581>(), [24, 21]);
}

#[test]
fn each_bound_can_fail() {
    let sums = closed_form::<Bls12_381>(Work::Tower);
    let check = |limbs, sums| LimbShape { limbs, width: 28 }.check(381, Work::Tower, &sums);
    assert_eq!(check(14, sums), Ok(()));
    assert_eq!(
        check(14, Sums { factor: 16, ..sums }),
        Err(Overflow::Factor)
    );
    assert_eq!(
        check(
            14,
            Sums {
                products: 35,
                ..sums
            }
        ),
        Err(Overflow::Sum)
    );
    assert_eq!(
        check(
            14,
            Sums {
                folded: 1 << 28,
                ..sums
            }
        ),
        Err(Overflow::Sum)
    );
    assert_eq!(check(14, Sums { value: 129, ..sums }), Err(Overflow::Value));
    assert_eq!(check(16, sums), Err(Overflow::Quotient));
    assert_eq!(
        LimbShape::cheapest(
            381,
            Work::Tower,
            &Sums {
                factor: 1 << 16,
                ..sums
            }
        ),
        None
    );
}

fn times<T: Linear>(count: u64, term: &T) -> T {
    (1..count).fold(*term, |sum, _| {
        evaluate(term, || (Term(&sum) + Term(term), ()))
    })
}

/// Forms the largest sums of reduced values that reach their bounds, and compares with big integers.
fn at_the_bounds<M: Modulus<N>, const N: usize, const L: usize, const W: u32>(
    _: Option<Limbs<M, N, L, W>>,
    (work, sums): (Work, Sums),
) {
    // In 64ths of p, the largest input before its low limbs change; and in hundredths, a reduction.
    let (input, output) = match work {
        Work::Tower => (143, 108),
        Work::Points => (63, 96),
    };
    let (p, half) = (&BigInt::from(modulus::<Fp<M, N>>()), 1i32 << (W - 1));
    let s = &(BigInt::from(1) << (L * W as usize));
    let integer = |x: &Limbs<M, N, L, W>| {
        let limbs = x.limbs().iter().rev();
        limbs.fold(BigInt::ZERO, |high, &limb| (high << W) + limb)
    };
    // That many 64ths of p, in whose low limbs the given ones replace as many as leave it reduced.
    let reduced = |(sixty_fourths, low): (i32, Vec<i32>)| {
        let mut rest: BigInt = p * sixty_fourths / 64;
        let mut x = [0; L].map(|_| {
            let (high, limb) = (&rest + half).div_mod_floor(&BigInt::from(2 * half));
            rest = high;
            i32::try_from(limb - half).unwrap()
        });
        let free = (p.bits().saturating_sub(8) / u64::from(W)) as usize;
        x[..free].copy_from_slice(&low[..free]);
        Limbs::<M, N, L, W>::from_limbs(x)
    };
    let is_reduction = |x: &Limbs<M, N, L, W>, wide: BigInt, hundredths: u32| {
        (integer(x) * s - wide).is_multiple_of(p)
            && integer(x).abs() * 100 <= p * hundredths
            && x.limbs().iter().all(|limb| limb.abs() <= half)
    };
    let value = || {
        let size = prop_oneof![Just(-input), Just(input), -input..=input];
        let same = |limb| Just(vec![limb; L]);
        let low = prop_oneof![
            same(half),
            same(-half),
            prop::collection::vec(-half..=half, L)
        ];
        (size, low)
    };
    check(96, (value(), value(), value()), |(a, b, c)| {
        let [a, b, c] = &[a, b, c].map(reduced);
        let [x, y, z] = &[a, b, c].map(integer);
        let product = &a.mul_wide(b);
        let most = &mut times(sums.products, product);
        assert!(is_reduction(
            &Limbs::reduce(most),
            x * y * sums.products,
            output
        ));

        let factor = sums.factor.min(sums.products);
        assert!(is_reduction(
            &times(factor, a).mul_reduced(b),
            x * y * factor,
            output
        ));
        assert!(is_reduction(&a.square_reduced(), x * x, output));
        assert!(is_reduction(
            &Limbs::reduce(&mut a.widen(())),
            x * s,
            output
        ));

        Limbs::<M, N, L, W>::fold((), most);
        let count = sums.value / sums.products;
        let folded = Limbs::reduce(&mut times(count, most));
        assert!(is_reduction(&folded, x * y * sums.products * count, output));

        if work == Work::Tower {
            let count = (sums.products - 2) / 3;
            let (wide, thrice) = (times(count, product), x * y * count * 3);
            let plus = Limbs::reduce_cyclotomic::<false>((), &mut { wide }, c);
            let minus = Limbs::reduce_cyclotomic::<true>((), &mut { wide }, c);
            assert!(is_reduction(&plus, &thrice + z * s * 2, 225));
            assert!(is_reduction(&minus, &thrice - z * s * 2, 225));
        }

        let left = a.to_native();
        assert!(
            left == from_integer(&to_integer(&left)),
            "words are below p"
        );
        assert!((BigInt::from(to_integer(&left)) * s - x).is_multiple_of(p));
    });
    check(32, extreme::<Fp<M, N>>(), |x| {
        let words = from_integer::<Fp<M, N>>(&x);
        let entered = &Limbs::<M, N, L, W>::enter(AnyCpu, &words);
        assert!(is_reduction(entered, BigInt::from(x) * s * s, output));
        assert!(entered.to_native() == words);
    });

    // A sum that the proof rejects does go wrong.
    if L > 2 {
        let (a, products) = (&reduced((0, vec![half; L])), 1 << (66 - 2 * W));
        let shape = LimbShape { limbs: L, width: W };
        let verdict = shape.check(Fp::<M, N>::BITS, work, &Sums { products, ..sums });
        assert_eq!(verdict, Err(Overflow::Sum));
        let wrong = Limbs::reduce(&mut times(products, &a.mul_wide(a)));
        assert!(!is_reduction(
            &wrong,
            integer(a).pow(2) * products,
            u32::MAX
        ));
    }
}

#[test]
fn kernels_are_exact_at_the_bounds() {
    macro_rules! test {
        ($($limbs:ident<$curve:ty> for $work:ident),*) => {$(
            at_the_bounds(None::<$limbs<$curve>>, (Work::$work, closed_form::<$curve>(Work::$work)));
        )*};
    }
    // The tightest shapes; one too long to be unrolled; and the shortest.
    test!(LimbsOf<Bls12_381> for Tower, LimbsOf<Bn254> for Tower, PointLimbsOf<Bn254> for Points);
    test!(LimbsOf<Kss18_638> for Tower, LimbsOf<ToyBls12_10PosD> for Tower);
}

#[test]
fn limbs_give_the_values_of_words() {
    type C = ToyBn64PosD;
    let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
    assert_eq!(pairing_on::<C, LimbsOf<C>>(AnyCpu, &p, &q), pairing(&p, &q));
    let (g, n) = (
        &G1::<Bn254>::generator(),
        &Scalar::from_be_bytes_reduced(&[0x6b; 40]),
    );
    assert_eq!(multiple_on::<_, PointLimbsOf<Bn254>>(AnyCpu, g, n), g * n);
}
