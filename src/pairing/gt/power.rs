//! Exponentiation in GT, and the test of membership in GT.
//!
//! Both reuse the algorithms for G2. On GT the Frobenius map raises to the power p, just as the endomorphism ψ
//! multiplies by p on G2.

use ff::Field as _;
use subtle::{Choice, ConstantTimeEq};

#[cfg(feature = "alloc")]
use crate::curves::mul::fixed_base::{FixedBase, Tabulated};
use crate::curves::mul::{Element, comb, polynomial, wnaf};
use crate::curves::{Lattice, Scalar};
use crate::field::backend::{
    Carrier, Elements, Logic, Secrecy, TimingMode, Value, Values, on_backend,
};
use crate::field::{Field, PrimeField};
use crate::pairing::Curve;
use crate::pairing::final_exp::seed_power::seed_power;
use crate::tower::target::is_odd_power;
use crate::tower::{Fk, Frobenius, Target, TargetOver};

/// An element of the cyclotomic subgroup over the carrier `K`, written additively.
#[derive(Clone, Copy)]
struct Cyclotomic<C: Curve, K: Carrier>(TargetOver<C, K>);

impl<C: Curve, K: Carrier<Native = C::Fp>> Cyclotomic<C, K> {
    fn enter(cpu: K::Cpu, f: &Fk<C>) -> Self {
        Self(Values::enter(cpu, f))
    }
}

impl<C: Curve, K: Carrier> Element for Cyclotomic<C, K> {
    const LATTICE: &'static Lattice = &C::CONSTANTS.on_twist.lattice;

    type Coordinates = TargetOver<C, K>;

    #[inline(always)]
    fn coordinates(&self) -> &Self::Coordinates {
        &self.0
    }

    fn coordinates_mut(&mut self) -> &mut Self::Coordinates {
        &mut self.0
    }

    #[inline(always)]
    fn is_signed(coefficient: usize) -> bool {
        is_odd_power(coefficient / C::Fq::EXTENSION_DEGREE)
    }

    fn identity(&self) -> Self {
        Self(Value::one(self.0.cpu()))
    }

    #[inline(always)]
    fn double(&self) -> Self {
        Self(self.0.cyclotomic_square())
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        Self(self.0.mul(&other.0))
    }

    fn double_in_place(&mut self, count: usize) {
        self.0.square_repeatedly(count);
    }

    #[inline(always)]
    fn double_and_add(&mut self, doublings: usize, term: &Self) {
        self.0.square_repeatedly(doublings);
        self.0.mul_in_place(&term.0);
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        Self(self.0.conjugate())
    }

    #[inline(always)]
    fn endomorphism(&self, power: usize) -> Self {
        Self(self.0.frobenius(Frobenius::new::<C>(power)))
    }
}

/// Raises an element of GT to a secret exponent in constant time, on the carrier `K`.
#[inline(never)]
pub fn power_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    f: &Fk<C>,
    exponent: &Scalar<C>,
) -> Fk<C> {
    comb::multiple(&Cyclotomic::<C, K>::enter(cpu, f), &exponent.0)
        .0
        .leave()
}

/// Raises an element of GT to a public exponent in variable time, on the carrier `K`.
#[inline(never)]
pub fn power_vartime_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    f: &Fk<C>,
    exponent: &Scalar<C>,
) -> Fk<C> {
    let exponent = exponent.0.to_words();
    wnaf::multiple_vartime(&Cyclotomic::<C, K>::enter(cpu, f), exponent.as_ref())
        .0
        .leave()
}

#[cfg(feature = "alloc")]
impl<C: Curve> Tabulated for super::Gt<C> {
    type Curve = C;

    const LATTICE: &'static Lattice = &C::CONSTANTS.on_twist.lattice;

    fn tabulate(&self) -> FixedBase<Self> {
        fn tabulate_on<C: Curve, K: Carrier<Native = C::Fp>>(
            cpu: K::Cpu,
            f: &Fk<C>,
        ) -> FixedBase<super::Gt<C>> {
            FixedBase::of(&Cyclotomic::<C, K>::enter(cpu, f), |f| {
                super::Gt(f.0.leave())
            })
        }
        on_backend!(C::Residues, tabulate_on::<C>(&self.0))
    }
}

/// The power that the membership test examines, on the carrier `K`. For `f` in the cyclotomic subgroup, the
/// result is 1 if and only if `f` lies in GT.
#[inline(never)]
pub fn test_power_on<C: Curve, K: Carrier<Native = C::Fp>>(cpu: K::Cpu, f: &Fk<C>) -> Fk<C> {
    let times_z = |f: &Cyclotomic<C, K>| Cyclotomic(seed_power::<C, _>(&f.0, Secrecy::Secret));
    polynomial::evaluate(&Cyclotomic::enter(cpu, f), C::CONSTANTS.gt_kernel, &times_z)
        .0
        .leave()
}

/// Whether a field element lies in GT, in constant time.
#[inline(never)]
pub(crate) fn is_member<C: Curve>(f: &Fk<C>) -> Choice {
    let _mode = TimingMode::enter();
    // `test_power_on` is valid only in the cyclotomic subgroup, so test for that first. Its elements satisfy
    // f^(q² + 1) = f^q, with q = p^(k/6). Zero satisfies this too, and must be excluded.
    let q = Frobenius::new::<C>(C::Fq::EXTENSION_DEGREE);
    let to_the_q = |f: &Fk<C>| Fk::<C>::of_raw(f.raw().frobenius(q));
    let image = to_the_q(f);
    let cyclotomic = (to_the_q(&image) * f).ct_eq(&image).and_not(f.is_zero());
    cyclotomic.and(on_backend!(C::Residues, test_power_on::<C>(f)).ct_eq(&Fk::<C>::ONE))
}
