//! Scalar multiplication of points, on the lanes if there are any.

use super::chains::{self, Element};
use super::spread::SpreadPoint;
use super::{Lattice, Model, Polynomial, Projective, Scalar, element};
use crate::field::PrimeField;
use crate::field::carrier::{Carrier, Cpu, Limbs, Mask, Ring, Vector};
use crate::tower::Tower;

/// A point on the lanes of its curve.
pub(super) type Lanes<M> = SpreadPoint<M, <<M as Model>::Curve as Tower>::Lanes>;

/// Proof that the lanes of `C` can run, if they can.
#[inline(always)]
pub fn lanes<C: Tower>() -> Option<<C::Lanes as Limbs>::Cpu> {
    // A computation stacks up to 45 elements of degree k, or 90 without an optimiser. Where those
    // would not fit a 2 MiB thread, the scalar carrier runs, whose elements are a tenth the size.
    const LARGEST: usize = if cfg!(optimised) { 42 << 10 } else { 21 << 10 };
    if const { C::Lanes::LANES == 1 || 6 * size_of::<C::FqOver<C::Lanes>>() > LARGEST } {
        None
    } else {
        Cpu::detect()
    }
}

/// Evaluates `$body`, a point, with `$p` as `$point` on the best back end.
macro_rules! on_best {
    ($point:expr, |$p:ident| $body:expr) => {
        match lanes::<M::Curve>() {
            Some(cpu) => {
                let $p = &Lanes::enter(cpu, $point);
                $body.leave()
            }
            None => {
                let $p = $point;
                $body
            }
        }
    };
}

impl<M: Model> Element for Projective<M> {
    const LATTICE: &'static Lattice = &M::GROUP.lattice;

    fn neutral(&self) -> Self {
        Self::identity()
    }

    #[inline(always)]
    fn doubled(&self) -> Self {
        self.double()
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        self.add_projective(other)
    }

    #[inline(always)]
    fn negated(&self) -> Self {
        -self
    }

    #[inline(never)]
    fn image(&self, power: usize) -> Self {
        let (map, mut image) = (M::endomorphism(power), *self);
        for (c, factor) in [&mut image.x, &mut image.y, &mut image.z]
            .into_iter()
            .zip(map.factors)
        {
            *c = c.frobenius(map.power, map.table);
            if let Some(factor) = factor {
                *c *= element(factor, 0);
            }
        }
        image
    }

    #[inline(never)]
    fn either(a: &Self, b: &Self, mask: Mask) -> Self {
        Self {
            x: M::Field::select(&a.x, &b.x, mask),
            y: M::Field::select(&a.y, &b.y, mask),
            z: M::Field::select(&a.z, &b.z, mask),
        }
    }
}

impl<M: Model> Projective<M> {
    #[inline(never)]
    pub(super) fn multiple(&self, scalar: &Scalar<M::Curve>) -> Self {
        on_best!(self, |p| chains::multiple(p, &scalar.0))
    }

    /// `self * scalar`, in a time that depends on the scalar.
    #[must_use]
    #[inline(never)]
    pub fn mul_vartime(&self, scalar: &Scalar<M::Curve>) -> Self {
        let scalar = scalar.0.to_words();
        on_best!(self, |p| chains::multiple_vartime(p, scalar.as_ref()))
    }

    /// The value of a polynomial at any point of the curve, by additions alone.
    #[inline(never)]
    pub(super) fn evaluate(&self, polynomial: &Polynomial) -> Self {
        let Polynomial { x, rows } = polynomial;
        on_best!(self, |p| chains::evaluate(p, rows, &|p| {
            chains::plain_multiple(p, x)
        }))
    }

    /// See [`chains::plain_multiple`].
    #[inline(never)]
    pub(crate) fn plain_multiple(&self, x: &[i8]) -> Self {
        on_best!(self, |p| chains::plain_multiple(p, x))
    }
}
