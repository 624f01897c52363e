//! Lanes against big integers, on every twin and on each real set that the host has.

use std::io::Write;

use ff::Field as _;
use num_bigint::BigUint;
use sextic::__internals::isa::Isa;
use sextic::__internals::isa::twin::{Avx2Twin, Avx512Twin, Ifma256Twin, IfmaTwin};
use sextic::__internals::{
    Bundle, Bundled, Integer, Lanes, Term, Value, Values, evaluate, parts, pow_each, pow_on_lanes,
    words_of,
};
use sextic::Bls12_381;
use sextic::field::{Fp, Modulus, PrimeField};
use sextic::tower::{Quadratic, Tower};

/// 2^BITS − 1, whose limbs are all extreme. Products do not need a prime.
struct Ones<const BITS: usize>;

impl<const BITS: usize, const N: usize> Modulus<N> for Ones<BITS> {
    const P: [u64; N] = {
        let mut p = [u64::MAX; N];
        p[N - 1] >>= 64 * N - BITS;
        p
    };
}

fn integer(words: &[u64]) -> BigUint {
    (words.iter().rev()).fold(BigUint::ZERO, |high, &low| (high << 64) + low)
}

fn value<F: PrimeField>(x: &F) -> BigUint {
    integer(x.to_words().as_ref())
}

/// Ordinary elements, and those whose limbs are extreme at each width.
fn samples<F: PrimeField>() -> Vec<F> {
    let mut samples = vec![F::from_u64(3), F::ZERO, F::ONE, -F::ONE];
    samples.extend((1..8).map(|i| F::from_u64(7).pow_vartime([1000 * i + 1])));
    let top = F::ONE.double().pow_vartime([(F::BITS - 1).into()]);
    for width in [29, 30, 52] {
        let scale = (F::BITS + 2).next_multiple_of(width);
        let unit = F::ONE.half().pow_vartime([scale.into()]);
        samples.extend([unit, -unit, top * unit, (top - F::ONE) * unit]);
    }
    samples
}

/// Lists of every length up to `longest`. `power` returns how many it raised, and leaves the rest.
fn check_powers<F: PrimeField>(longest: usize, power: &dyn Fn(&mut [F], &[u64]) -> usize) {
    let (samples, p) = (samples::<F>(), integer(F::MODULUS_WORDS));
    let check = |bases: &[F], exponent: &[u64]| {
        let mut powers = bases.to_vec();
        let taken = power(&mut powers, exponent);
        assert_eq!(powers[taken..], bases[taken..]);
        for (base, power) in bases.iter().zip(&powers).take(taken) {
            assert_eq!(value(power), value(base).modpow(&integer(exponent), &p));
            assert_eq!(*power, base.pow_vartime(exponent));
        }
    };
    for len in 0..=longest {
        for exponent in [&[][..], &[0], &[1], &[2], &[31, 0], &[0x8421_f0c7]] {
            check(&samples[len % 4..][..len], exponent);
        }
    }
    check(
        &samples[..longest],
        &F::MODULUS_WORDS[..F::MODULUS_WORDS.len().min(4)],
    );
}

fn check_set<M: Modulus<N>, const N: usize, I: Isa>(isa: I) {
    let (samples, p) = (samples::<Fp<M, N>>(), integer(&M::P));
    let leave = |lanes: Lanes<M, N, I>| {
        let mut out = vec![Fp::ONE; I::WIDTH];
        lanes.leave(&mut out);
        out
    };
    for a in samples.windows(I::WIDTH) {
        let mut squares = Lanes::enter(isa, a);
        assert_eq!(leave(squares), a);
        squares.square_assign();
        for (square, a) in leave(squares).iter().zip(a) {
            assert_eq!(value(square), value(a).pow(2) % &p);
        }
        for b in samples.chunks(I::WIDTH) {
            let mut products = Lanes::enter(isa, a);
            products.mul_assign(&Lanes::enter(isa, b));
            let (x, y) = (&Lanes::enter(isa, a), &Lanes::enter(isa, b));
            let (mut sums, mut differences) = (*x, *x);
            // A product may be above p, and so may a sum.
            sums.set_sum::<false>(&products, y);
            differences.add_term::<true>(&sums);
            let multiples: Lanes<M, N, I> =
                evaluate(x, || (Term(x) + Term(&differences).by::<-13>(), ()));
            let complex = Quadratic::<_, Integer<-1>>::new([sums, products]);
            let complex = Value::mul(&complex, &Quadratic::new([differences, *y]));
            let results = [
                products,
                sums,
                differences,
                multiples,
                parts(&complex)[0],
                parts(&complex)[1],
            ];
            let results = results.map(leave);
            for (i, &a) in a.iter().enumerate() {
                let b = b.get(i).copied().unwrap_or(Fp::ZERO);
                let (product, sum, difference) = (a * b, a * b + b, a - a * b - b);
                let multiple = a - difference * Fp::from_u64(13);
                let (real, imaginary) = (
                    sum * difference - product * b,
                    sum * b + product * difference,
                );
                let expected = [product, sum, difference, multiple, real, imaginary];
                assert_eq!(results.each_ref().map(|lanes| lanes[i]), expected);
            }
        }
    }
    check_powers(I::WIDTH + 2, &|bases, exponent| {
        let taken = pow_on_lanes::<M, N, I>(isa, bases, exponent);
        assert_eq!(taken, bases.len().min(I::WIDTH));
        taken
    });
}

/// Whatever the host chooses for each length.
fn check_choice<M: Modulus<N>, const N: usize>() {
    const MOST: usize = 19;
    check_powers(MOST, &|bases, exponent| {
        pow_each::<M, N, MOST>(bases, exponent);
        bases.len()
    });
}

fn check_field<M: Modulus<N>, const N: usize>(_: Fp<M, N>) {
    check_set::<M, N, Avx2Twin>(Avx2Twin);
    check_set::<M, N, Avx512Twin>(Avx512Twin);
    check_set::<M, N, IfmaTwin>(IfmaTwin);
    check_set::<M, N, Ifma256Twin>(Ifma256Twin);
    check_choice::<M, N>();

    let mut absent = vec!["Avx2", "Avx512", "Ifma", "Ifma256"];
    macro_rules! real {
        ($($set:ident),*) => {$(
            #[cfg(all(target_arch = "x86_64", feature = "simd"))]
            if let Some(isa) = sextic::__internals::isa::$set::new() {
                check_set::<M, N, _>(isa);
                absent.retain(|name| *name != stringify!($set));
            }
        )*};
    }
    real!(Avx2, Avx512, Ifma, Ifma256);
    static NOTICE: std::sync::Once = std::sync::Once::new();
    if let [_, ..] = &mut absent[..] {
        // Not `eprintln!`, which the harness captures.
        let notice = format!("lanes: only twins ran for {}\n", absent.join(", "));
        NOTICE.call_once(|| std::io::stderr().write_all(notice.as_bytes()).unwrap());
    }
}

macro_rules! fields {
    ($($name:ident: $field:ty,)*) => {$(
        #[test]
        fn $name() {
            check_field(<$field>::ZERO);
        }
    )*};
}

fields! {
    under_a_byte: Fp<Ones<5>, 1>,
    bls12_381_base: <Bls12_381 as Tower>::Fp,
    // Here 4p all but fills the limbs, and the columns must pass on their carries.
    eight_limbs_of_30_bits: Fp<Ones<238>, 4>,
}

// Each modulus compiles every kernel for every set, which is too slow for a plain `cargo test`.
#[cfg(feature = "every-modulus")]
fields! {
    one_short_word: Fp<Ones<13>, 1>,
    one_full_word: Fp<Ones<64>, 1>,
    four_full_words: Fp<Ones<256>, 4>,
    bn254_base: <sextic::Bn254 as Tower>::Fp,
    bls12_381_scalars: <Bls12_381 as sextic::curves::CurveParams>::ScalarField,
    bls24_509_base: <sextic::Bls24_509 as Tower>::Fp,
    bn638_scalars: <sextic::Bn638 as sextic::curves::CurveParams>::ScalarField,
    // Here 8p or 4p all but fills the limbs. The columns of a square pass on their carries from 6 limbs of 30 bits on.
    six_limbs_of_30_bits: Fp<Ones<177>, 3>,
    eighteen_limbs_of_30_bits: Fp<Ones<537>, 9>,
    most_limbs_of_29_bits: Fp<Ones<867>, 14>,
    full_limbs_of_52_bits: Fp<Ones<414>, 7>,
    eighteen_words: Fp<Ones<1150>, 18>,
}

/// The stored words of every lane of every coefficient. They are below p only if the value is tight.
fn stored<V: Bundled>(value: &V) -> Vec<Vec<u64>> {
    let mut all = Vec::new();
    for coefficient in value.flat() {
        coefficient.scatter(|_, element| all.push(words_of(element).to_vec()));
    }
    all
}

/// Lazy sums and the products that take them, against the plain operations.
fn check_lazy<V: Bundled>(values: &[V]) {
    let odd_lanes = [0, !0, 0, !0, 0, !0, 0, !0];
    for (a, b) in values
        .iter()
        .flat_map(|a| values.iter().map(move |b| (a, b)))
    {
        let [
            sum,
            difference,
            signed,
            lazy_sum,
            lazy_difference,
            lazy_signed,
        ] = &mut [*a; 6];
        sum.set_sum::<false>(a, b);
        difference.set_sum::<true>(a, b);
        *signed = *sum;
        signed.set_where(difference, &odd_lanes);
        lazy_sum.set_lazy_sum::<false>(a, b);
        lazy_difference.set_lazy_sum::<true>(a, b);
        lazy_signed.set_lazy_signed_sum(a, b, &odd_lanes);
        let [x, y, z, w] = &mut [*lazy_sum, *lazy_signed, *lazy_sum, *lazy_difference];
        V::set_products::<true>([x, y], [lazy_difference, lazy_sum], [a, b]);
        V::set_squares::<true>([z, w], [a, b]);
        let [u, v] = &mut [*a; 2];
        V::set_products::<false>([u, v], [lazy_signed, lazy_difference], [b, a]);
        let zero = &V::zero(a.cpu());
        for (result, [f, g], less) in [
            (x, [&*difference, a], &*sum),
            (y, [sum, b], signed),
            (z, [a, a], sum),
            (w, [b, b], difference),
            (u, [signed, b], zero),
            (v, [difference, a], zero),
        ] {
            let mut expected = f.mul(g);
            expected.add_term::<true>(less);
            assert_eq!(stored(result), stored(&expected));
        }
        let [half, twice, thrice] = &mut [*a; 3];
        half.set_three_halves(a);
        twice.set_sum::<false>(half, half);
        (0..2).for_each(|_| thrice.add_term::<false>(a));
        assert_eq!(stored(twice), stored(thrice));
        let mut reduced = *half;
        reduced.add_term::<false>(zero);
        assert_eq!(stored(half), stored(&reduced));
        if V::IS_LAZY_COMPLEX {
            let [conjugate, product] = &mut [*b; 2];
            conjugate.parts_mut()[1].loose_sum::<true>(zero.parts()[1], b.parts()[1]);
            conjugate.settle();
            product.set_product_by_conjugate(lazy_signed, b);
            assert_eq!(stored(product), stored(&signed.mul(conjugate)));
        }
        lazy_signed.settle();
        assert_eq!(stored(lazy_signed), stored(signed));
        let is_zero = difference.zero_lanes();
        assert_eq!(
            is_zero[0] != 0,
            stored(a)
                .iter()
                .zip(stored(b))
                .step_by(V::Base::WIDTH)
                .all(|(a, b)| *a == b)
        );
    }
}

/// The integers 0, p − 1, 2p − 2 and 2p − 1 take each sum and product to its bound. These moduli fill
/// their bits, and have just the headroom that Fp or `Fp[i]` needs, or one bit less.
#[test]
fn lazy_sums_hold_at_their_bounds() {
    fn check<const BITS: usize, const N: usize, I: Isa>(isa: I) {
        let zero = Lanes::<Ones<BITS>, N, I>::zero(isa);
        let (mut below_p, mut one) = (<Ones<BITS> as Modulus<N>>::P, [0; N]);
        (below_p[0], one[0]) = (below_p[0] - 1, 1);
        let [large, twice, unit, largest] = &mut [zero; 4];
        large.broadcast(&below_p);
        unit.broadcast(&one);
        twice.loose_sum::<false>(large, large);
        largest.loose_sum::<false>(twice, unit);
        let ordinary = Lanes::enter(isa, &samples()[3..][..I::WIDTH]);
        check_lazy(&[zero, *large, *twice, *largest, ordinary]);
        let pairs = [
            [zero, *largest],
            [*largest, zero],
            [*largest; 2],
            [ordinary, *large],
        ];
        check_lazy(&pairs.map(Quadratic::<_, Integer<-1>>::new));
    }
    check::<5, 1, _>(IfmaTwin);
    check::<100, 2, _>(IfmaTwin);
    check::<101, 2, _>(IfmaTwin);
    check::<102, 2, _>(Ifma256Twin);
    check::<141, 3, _>(Avx512Twin);
    check::<142, 3, _>(Avx2Twin);
    check::<236, 4, _>(Avx512Twin);
    check::<238, 4, _>(Avx2Twin);
}

#[test]
fn a_modulus_too_long_falls_back() {
    const { assert!(!Lanes::<Ones<1259>, 20, Avx2Twin>::SUITS) };
    check_choice::<Ones<1259>, 20>();
}
