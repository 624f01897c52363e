//! Runs the compile-time checks at run time, and compares their verdicts with the definitions. The doc examples
//! of `Modulus` and of `Extension` show that the checks do fail a build.

use ff::Field as _;

use crate::field::{Field, Fp, Modulus, PrimeField};
use crate::tower::{Cubic, Quadratic, Small};

use super::TowerStep;

/// The modulus 2^BITS + C.
struct Near<const BITS: usize, const C: i64>;

impl<const BITS: usize, const C: i64, const N: usize> Modulus<N> for Near<BITS, C> {
    const P: [u64; N] = {
        let mut minus_c = [if C > 0 { u64::MAX } else { 0 }; N];
        minus_c[0] = -C as u64;
        super::difference(&super::shift_right(&[1], -(BITS as i32)), &minus_c).0
    };
}

type Word<const P: i64> = Fp<Plain<P>, 1>;
struct Plain<const P: i64>;

impl<const P: i64> Modulus<1> for Plain<P> {
    const P: [u64; 1] = [P as u64];
}

#[test]
fn primes_pass_and_pseudoprimes_do_not() {
    macro_rules! verdicts {
        ($($field:ty),*) => { [$(<$field>::modulus_is_probably_prime()),*] };
    }
    let primes = verdicts!(
        Word<3>,
        Word<37>,
        Word<65537>,
        Fp<Near<64, -59>, 1>,
        Fp<Near<127, -1>, 2>,
        Fp<Near<255, -19>, 4>,
        Fp<Near<2048, -1557>, 32>
    );
    assert_eq!(primes, [true; 7]);
    // Two squares, one of them a multiple of a base; a Carmichael number; the least composite that passes the
    // nine least bases; and composite Mersenne and Fermat numbers, which all pass the base 2.
    let composites = verdicts!(
        Word<9>,
        Word<{ 37 * 37 }>,
        Word<1729>,
        Word<3_825_123_056_546_413_051>,
        Fp<Near<67, -1>, 2>,
        Fp<Near<128, 1>, 3>,
        Fp<Near<1277, -1>, 20>
    );
    assert_eq!(composites, [false; 7]);
}

#[test]
fn only_a_root_of_the_full_order_passes() {
    type F = Word<97>;
    for x in (0..97).map(F::from_u64) {
        assert_eq!(F::is_root_of_unity(x.0), x.pow_vartime([16]) == -F::ONE);
    }
    // Words that are not below p represent no element, and must be refused.
    assert!(!Word::<7>::is_root_of_unity([(-Word::<7>::ONE).0[0] + 7]));
}

/// For each small candidate non-residue a + b·g in `T`, compares the verdicts of the checks with the power that
/// defines a square or a cube. `g` is the element that the last step of `T` adjoined.
fn steps_above<M: Modulus<1>, T: Field<Prime = Fp<M, 1>>>(g: T) {
    let order = u128::from(M::P[0]).pow(T::EXTENSION_DEGREE as u32) - 1;
    let sizes = || (-4..=4).chain([i32::MIN, i32::MAX]);
    let small = |n: i32| T::from_prime(Fp::from_i64(n.into()));
    for (a, b) in sizes().flat_map(|a| sizes().map(move |b| (a, b))) {
        let x = small(a) + small(b) * g;
        let is_no_power = |degree: u128| {
            let exponent = [(order / degree) as u64, ((order / degree) >> 64) as u64];
            order % degree == 0 && x != T::ZERO && x.pow_vartime(exponent) != T::ONE
        };
        let step = |degree| TowerStep {
            degree,
            non_residue: [a, b],
            below: T::LAST_STEP,
        };
        let verdicts = [
            Fp::<M, 1>::is_non_square(&step(2)),
            Fp::<M, 1>::is_non_cube(&step(3)),
        ];
        assert_eq!(
            verdicts,
            [2, 3].map(is_no_power),
            "{a} + {b}·g in {}",
            core::any::type_name::<T>()
        );
    }
}

#[test]
fn non_residues_are_told_from_powers() {
    fn test<M: Modulus<1>, T: Field<Prime = Fp<M, 1>>>(place_of_g: usize) {
        steps_above(T::from_coefficients(|i| {
            Fp::from_u64((i == place_of_g).into())
        }));
    }
    type Complex<F> = Quadratic<F, Small<-1, 0>>;
    type Mersenne = Word<{ (1 << 61) - 1 }>;
    // p is 0, 1 and 2 modulo 3, and 1 and 3 modulo 4.
    test::<_, Word<3>>(0);
    test::<_, Complex<Word<3>>>(1);
    test::<_, Word<13>>(0);
    test::<_, Mersenne>(0);
    test::<_, Complex<Mersenne>>(1);
    test::<_, Quadratic<Cubic<Word<13>, Small<1, 1>>, Small<0, 1>>>(3);
    test::<_, Fp<Near<64, -59>, 1>>(0);
    test::<_, Quadratic<Fp<Near<64, -59>, 1>, Small<2, 0>>>(1);
    test::<_, Quadratic<Complex<Word<11>>, Small<1, 1>>>(2);
    test::<_, Cubic<Complex<Word<11>>, Small<1, 2>>>(2);
}

#[test]
fn a_curve_vouches_for_its_own_levels_alone() {
    use crate::tower::{Fk, Tower};
    type Fq = <crate::Bn254 as Tower>::Fq;
    fn is_checked<F: Field>() -> bool {
        F::LAST_STEP
            .unwrap()
            .is_level_of(Fk::<crate::Bn254>::LAST_STEP)
    }
    assert!(is_checked::<Fq>() && is_checked::<Fk<crate::Bn254>>());
    assert!(!is_checked::<Cubic<Fq, Small<9, 1>>>() && !is_checked::<Quadratic<Fq, Small<9, 2>>>());
    assert!(!is_checked::<Quadratic<<Fq as Field>::Prime, Small<9, 1>>>());
}
