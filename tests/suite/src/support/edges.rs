//! A prime field at the values where carries, reductions and inversions go wrong.

use num_bigint::BigUint;
use sextic::field::PrimeField;

use super::{from_integer, from_words, modulus, on_each_backend, to_integer};

/// A field's operations on plain integers, so that the checks are compiled only once.
pub struct Edges {
    p: BigUint,
    /// a + b, a − b, a·b, a² and a/2.
    ring: fn(&BigUint, &BigUint) -> [BigUint; 5],
    invert: fn(&BigUint) -> Option<BigUint>,
    /// With reduction, and without.
    read: fn(&[u8]) -> (BigUint, Option<BigUint>),
}

impl Edges {
    pub fn check<F: PrimeField>() {
        let field = Self {
            p: modulus::<F>(),
            ring: |a, b| {
                let (a, b) = (from_integer::<F>(a), from_integer::<F>(b));
                [a + b, a - b, a * b, a.square(), a.half()].map(|x| to_integer(&x))
            },
            invert: |a| Some(to_integer(&from_integer::<F>(a).invert().into_option()?)),
            read: |bytes| {
                let exact = F::from_be_bytes(bytes).into_option();
                let reduced = F::from_be_bytes_reduced(bytes);
                (to_integer(&reduced), exact.as_ref().map(to_integer))
            },
        };
        field.carries();
        field.inverses();
        field.long_strings();
    }

    fn words(&self) -> usize {
        self.p.iter_u64_digits().len()
    }

    /// The factor that takes an integer to the value whose Montgomery form it is.
    fn unscale(&self) -> BigUint {
        let radix = BigUint::from(1u8) << (64 * self.words());
        radix.modinv(&self.p).unwrap()
    }

    fn carries(&self) {
        let (p, unscale) = (&self.p, self.unscale());
        let (zero, one, half) = (BigUint::ZERO, BigUint::from(1u8), (p + 1u8) / 2u8);
        let mut values = vec![zero, one, &half - 1u8, half.clone(), p - 2u8, p - 1u8];
        values.extend(values.clone().iter().map(|x| x * &unscale % p));
        let mut pairs = Vec::new();
        for a in &values {
            pairs.extend(values.iter().map(|b| (a.clone(), b.clone())));
        }
        // Every pattern of extreme internal words that repeats after four.
        for pattern in 0..1 << (2 * self.words().min(4)) {
            let word = |i: usize| [0, 1, 1 << 63, u64::MAX][pattern >> (i % 4 * 2) & 3];
            let mut words: Vec<_> = (0..self.words()).map(word).collect();
            let top = words.last_mut().unwrap();
            *top = (*top).min(p.iter_u64_digits().next_back().unwrap() - 1);
            let a = from_words(&words) * &unscale % p;
            pairs.push((a.clone(), a));
        }
        let results = |(a, b): &(BigUint, BigUint)| {
            [a + b, a + p - b, a * b, a * a, a * &half].map(|x| x % p)
        };
        let expected: Vec<_> = pairs.iter().map(results).collect();
        on_each_backend(|backend| {
            for ((a, b), expected) in pairs.iter().zip(&expected) {
                assert_eq!(&(self.ring)(a, b), expected, "{a:x}, {b:x} on {backend}");
            }
        });
    }

    /// Every ±2^k from a half up, as a value and as internal words.
    fn inverses(&self) {
        let (p, unscale) = (&self.p, self.unscale());
        assert_eq!((self.invert)(&BigUint::ZERO), None);
        let powers = (0..p.bits()).map(|k| BigUint::from(1u8) << k);
        for power in powers.chain([(p + 1u8) / 2u8]) {
            let internal = &power * &unscale % p;
            for a in [p - &power, p - &internal, power, internal] {
                assert_eq!((self.invert)(&a).unwrap() * &a % p, 1u8.into(), "{a:x}");
            }
        }
    }

    fn long_strings(&self) {
        let (p, size) = (&self.p, self.p.bits().div_ceil(8) as usize);
        on_each_backend(|backend| {
            for length in [0, 32, 64, size, 8 * self.words(), 2 * size + 1, 600] {
                let bytes = vec![0xff; length];
                let expected = (BigUint::from_bytes_be(&bytes) % p, None);
                assert_eq!((self.read)(&bytes), expected, "{backend}");
            }
            let (last, short) = (p - 1u8, vec![0; size - 1]);
            assert_eq!((self.read)(&short), (BigUint::ZERO, None));
            assert_eq!((self.read)(&p.to_bytes_be()), (BigUint::ZERO, None));
            assert_eq!((self.read)(&last.to_bytes_be()), (last.clone(), Some(last)));
        });
    }
}
