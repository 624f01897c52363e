//! Powers in GT and its membership test. The Frobenius map plays the part of ψ.

use core::marker::PhantomData;

use subtle::{Choice, ConstantTimeEq};

use super::Curve;
use super::backend::lanes;
use super::power::seed_power;
use super::schedule::{Single, Within};
use crate::curves::chains::{self, Element};
#[cfg(feature = "alloc")]
use crate::curves::fixed_base::{Tabulated, look_up, multiples};
use crate::curves::{Lattice, Scalar};
use crate::field::carrier::{Mask, Portable, Vector, words};
use crate::field::{Field, PrimeField};
use crate::tower::{Fk, Frobenius, Target};

/// An element of the cyclotomic subgroup, written additively.
#[derive(Clone, Copy)]
struct Cyclotomic<C, T: Target>(T, T::Cpu, PhantomData<C>);

impl<C: Curve, T: Target> Cyclotomic<C, T> {
    #[inline(never)]
    fn enter(cpu: T::Cpu, f: &[u64]) -> Self {
        Self(T::enter(cpu, [f; 4]), cpu, PhantomData)
    }

    #[inline(never)]
    fn leave(&self) -> Fk<C> {
        self.0.leave::<C>()[0]
    }

    #[inline(always)]
    fn with(&self, value: T) -> Self {
        Self(value, self.1, PhantomData)
    }

    /// A power that is 1 just if `self` lies in GT.
    #[inline(never)]
    fn residue(&self) -> Fk<C> {
        let times_z = |f: &Self| f.with(seed_power::<C, T>(&f.0));
        chains::evaluate(self, C::CONSTANTS.gt_kernel, &times_z).leave()
    }
}

impl<C: Curve, T: Target> Element for Cyclotomic<C, T> {
    const LATTICE: &'static Lattice = &C::CONSTANTS.on_twist.lattice;

    fn neutral(&self) -> Self {
        self.with(T::identity(self.1))
    }

    #[inline(always)]
    fn doubled(&self) -> Self {
        self.with(self.0.cyclotomic_square())
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        self.with(self.0.times(&other.0))
    }

    #[inline(always)]
    fn negated(&self) -> Self {
        self.with(self.0.conjugated())
    }

    #[inline(always)]
    fn image(&self, power: usize) -> Self {
        self.with(self.0.mapped(Frobenius::new::<C>(power)))
    }

    #[inline(always)]
    fn either(a: &Self, b: &Self, mask: Mask) -> Self {
        a.with(T::either(&a.0, &b.0, mask))
    }
}

/// Evaluates `$body` with `$f` as a [`Cyclotomic`] element on the best back end.
macro_rules! on_best {
    (|$f:ident| $body:expr) => {
        match lanes::<C>() {
            Some(cpu) => {
                let $f = &Cyclotomic::<C, Within<C, C::Lanes>>::enter(cpu, words($f));
                $body
            }
            None => {
                let $f = &Cyclotomic::<C, Single<C>>::enter(Portable, words($f));
                $body
            }
        }
    };
}

/// A secret power of an element of GT.
#[inline(never)]
pub(super) fn power<C: Curve>(f: &Fk<C>, exponent: &Scalar<C>) -> Fk<C> {
    on_best!(|f| chains::multiple(f, &exponent.0).leave())
}

/// A public power of an element of GT.
#[inline(never)]
pub(super) fn power_vartime<C: Curve>(f: &Fk<C>, exponent: &Scalar<C>) -> Fk<C> {
    let exponent = exponent.0.to_words();
    on_best!(|f| chains::multiple_vartime(f, exponent.as_ref()).leave())
}

#[cfg(feature = "alloc")]
impl<C: Curve> Tabulated for super::Gt<C> {
    type Curve = C;

    #[inline(never)]
    fn tabulate(&self) -> alloc::vec::Vec<u64> {
        let (f, mut table) = (&self.0, alloc::vec::Vec::new());
        on_best!(|f| multiples::<_, C::ScalarField>(f, &mut |power| {
            table.extend_from_slice(words(&power.leave()));
        }));
        table.shrink_to_fit();
        table
    }

    #[inline(never)]
    fn look_up(table: &[u64], scalar: &Scalar<C>) -> Self {
        fn on<C: Curve, T: Target>(cpu: T::Cpu, table: &[u64], scalar: &Scalar<C>) -> Fk<C> {
            look_up(table, &scalar.0, &|f| Cyclotomic::<C, T>::enter(cpu, f)).leave()
        }
        Self(match lanes::<C>() {
            Some(cpu) => on::<C, Within<C, C::Lanes>>(cpu, table, scalar),
            None => on::<C, Single<C>>(Portable, table, scalar),
        })
    }
}

/// Whether a field element lies in GT, in constant time.
#[inline(never)]
pub(crate) fn is_member<C: Curve>(f: &Fk<C>) -> Choice {
    // The residue means something only if f^(q² + 1) = f^q, which zero satisfies too.
    let q = Frobenius::new::<C>(C::Fq::DEGREE);
    let image = f.mapped(q);
    let cyclotomic = image.mapped(q).times(f).ct_eq(&image) & !f.is_zero();
    cyclotomic & on_best!(|f| f.residue()).ct_eq(&Fk::<C>::ONE)
}
