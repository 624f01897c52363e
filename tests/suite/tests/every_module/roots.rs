//! Powers, Legendre symbols and square roots in the prime fields, against big integers; and roots
//! that lie one level up the tower.

use ff::Field as _;
use num_bigint::BigUint;
use proptest::array::uniform6;
use proptest::prelude::{Just, any, prop_oneof};
use sextic::__internals::pow_each;
use sextic::field::{Fp, Modulus};
use sextic_suite::roots::*;
use sextic_suite::support::*;

/// Every length of exponent, so every width of window, with runs of zeros and ones beyond a word.
#[test]
fn powers_equal_those_of_big_integers() {
    fn test<M: Modulus<N>, const N: usize>(base: Fp<M, N>, words: [u64; 6], bits: u64) {
        let p = modulus::<Fp<M, N>>();
        let exponent = from_words(&words) % (BigUint::from(1u8) << bits);
        let mut digits = exponent.to_u64_digits();
        digits.resize(digits.len() + bits as usize % 2, 0);
        let bases = [base, base + base, Fp::ZERO];
        let expected = bases.map(|x| from_integer(&to_integer(&x).modpow(&exponent, &p)));
        assert_eq!(base.pow_vartime(&digits), expected[0], "{exponent:x}");
        for len in 1..=3 {
            let powers = &mut { bases }[..len];
            pow_each::<M, N, 3>(powers, &digits);
            assert_eq!(powers, &expected[..len], "{exponent:x}");
        }
    }
    let word = || {
        prop_oneof![
            Just(0),
            Just(1),
            Just(1 << 63),
            Just(u64::MAX),
            any::<u64>()
        ]
    };
    let base = sextic::G1Affine::<sextic::Bls12_381>::generator().x();
    check(2, uniform6(word()), |words| {
        (0..=384).for_each(|bits| test(base, words, bits));
    });
    check(40, uniform6(word()), |words| test(base, words, 384));
}

/// The correction of a root has a table up to 2⁴, and halves above that. It keeps its powers in one
/// way up to 2⁶⁴, and in another beyond.
#[test]
fn roots_obey_euler_whatever_power_of_two_divides_p_minus_one() {
    /// The prime T·2^S + 1.
    struct Proth<const T: u128, const S: u32>;
    impl<const T: u128, const S: u32> Modulus<2> for Proth<T, S> {
        const P: [u64; 2] = [(T << S) as u64 + 1, (T << S >> 64) as u64];
    }
    euler::<Fp<Proth<0x10000000000000002f, 2>, 2>>();
    euler::<Fp<Proth<0x20000000000000031, 5>, 2>>();
    euler::<Fp<Proth<0x10000000000000063, 6>, 2>>();
    euler::<Fp<Proth<0xa3, 64>, 2>>();
    euler::<Fp<Proth<0x3f, 65>, 2>>();
}
