//! The prime field against big integers, at every kind of size, on every back end.

use ff::Field as _;
use num_bigint::BigUint;
use sextic::field::{Field, Fp, PrimeField};
use sextic::tower::{Quadratic, Small};
use sextic_suite::support::*;

use crate::Below;

/// A field's operations on plain integers, so that the checks are compiled only once.
struct Operations {
    p: BigUint,
    all: fn(&BigUint, &BigUint) -> Vec<BigUint>,
    sqrt: fn(&BigUint) -> Option<BigUint>,
}

impl Operations {
    fn of<F: PrimeField>() -> Self {
        Self {
            p: modulus::<F>(),
            all: |a, b| {
                let (a, b) = (from_integer::<F>(a), from_integer::<F>(b));
                // These need not be fields. They reach the fused kernels and large lazy sums.
                let complex = |x, y| Quadratic::<F, Small<-1, 0>>::new([x, y]);
                let heavy = Quadratic::<F, Small<-1000, 0>>::new([a, b]);
                let mut values = vec![a + b, a - b, -a, a * b, a.square(), a.half()];
                values.extend((complex(a, b) * complex(b, -a)).coefficients());
                values.extend(complex(a, b).square().coefficients());
                values.extend((heavy * heavy).coefficients());
                values.extend(heavy.square().coefficients());
                values.iter().map(to_integer).collect()
            },
            sqrt: |a| {
                from_integer::<F>(a)
                    .sqrt()
                    .into_option()
                    .map(|x| to_integer(&x))
            },
        }
    }

    fn check(&self) {
        let p = &self.p;
        let radix_bits = p.bits().next_multiple_of(64);
        let values = || residues(p.clone(), 64, radix_bits);
        check(64, (values(), values()), |(a, b)| {
            let (minus_b, aa, ab, bb) = (p - &b, &a * &a, &a * &b, &b * &b);
            let heavy = &aa + (p - 1000u32) * &bb;
            let expected = [
                &a + &b,
                &a + &minus_b,
                p - &a,
                ab.clone(),
                aa.clone(),
                &a * (p + 1u8) / 2u8,
                &ab * 2u8,
                &bb + (p - &a) * &a,
                &aa + minus_b * &b,
                &ab * 2u8,
                heavy.clone(),
                &ab * 2u8,
                heavy,
                ab * 2u8,
            ]
            .map(|x| x % p);
            on_each_backend(|backend| assert_eq!((self.all)(&a, &b), expected, "{backend}"));
        });
        check(4, values(), |a| {
            let residue = a.modpow(&(p >> 1), p) != p - 1u8;
            assert_eq!(
                (self.sqrt)(&a).map(|root| root.pow(2) % p),
                residue.then_some(a)
            );
        });
    }
}

macro_rules! fields {
    ($($name:ident: $bits:literal, $c:literal;)*) => {$(
        #[test]
        fn $name() {
            type F = Fp<Below<$bits, $c>, { usize::div_ceil($bits, 64) }>;
            Operations::of::<F>().check();
            edges::Edges::check::<F>();
        }
    )*};
}

// Each size with kernels of its own; top words that are full, lack one bit, and are nearly empty.
fields! {
    bits_61: 61, 1;
    bits_64: 64, 59;
    bits_127: 127, 1;
    bits_130: 130, 5;
    bits_255: 255, 19;
    bits_256: 256, 4294968273;
    bits_319: 319, 795;
    bits_321: 321, 9;
    bits_447: 447, 325;
    bits_511: 511, 187;
    bits_575: 575, 1057;
    bits_639: 639, 499;
    bits_640: 640, 305;
    bits_703: 703, 529;
    bits_2048: 2048, 1557;
}

#[test]
fn a_full_word_string_is_reduced_on_bn254() {
    on_each_backend(|_| {
        let x = <sextic::Bn254 as sextic::tower::Tower>::Fp::from_be_bytes_reduced(&[0xff; 32]);
        assert_eq!(
            format!("{x:?}"),
            "0x0e0a77c19a07df2f666ea36f7879462c0a78eb28f5c70b3dd35d438dc58f0d9c"
        );
    });
}
