//! Scalar multiplication of one element. The addition chains are written once, in additive notation, and serve G1,
//! G2 and GT on every back end.

pub mod comb;
mod element;
#[cfg(feature = "alloc")]
pub mod fixed_base;
mod point;
pub mod polynomial;
pub mod wnaf;

pub use element::{Element, TABLE};
pub use point::{FpOf, Point};

use super::{Model, Polynomial, Projective, Scalar};
use crate::field::PrimeField;
use crate::field::backend::{Carrier, on_backend};

/// The residue systems of a model's prime field.
pub type ResiduesOf<M> = <M as Model>::Systems;

/// Multiplies a point by a secret scalar with [`comb::multiple`], on the carrier `K`.
#[inline(never)]
pub fn multiple_on<M: Model, K: Carrier<Native = FpOf<M>>>(
    cpu: K::Cpu,
    point: &Projective<M>,
    scalar: &Scalar<M::Curve>,
) -> Projective<M> {
    comb::multiple(&Point::<M, K>::enter(cpu, point), &scalar.0).leave()
}

/// Multiplies a point by a public scalar with `wnaf::multiple_vartime`, on the carrier `K`.
#[inline(never)]
pub fn multiple_vartime_on<M: Model, K: Carrier<Native = FpOf<M>>>(
    cpu: K::Cpu,
    point: &Projective<M>,
    scalar: &Scalar<M::Curve>,
) -> Projective<M> {
    wnaf::multiple_vartime(
        &Point::<M, K>::enter(cpu, point),
        scalar.0.to_words().as_ref(),
    )
    .leave()
}

/// Applies a polynomial in the endomorphism to a point with `polynomial::evaluate`, on the carrier `K`.
#[inline(never)]
pub fn evaluate_on<M: Model, K: Carrier<Native = FpOf<M>>>(
    cpu: K::Cpu,
    point: &Projective<M>,
    Polynomial { x, rows }: &Polynomial,
) -> Projective<M> {
    let point = &Point::<M, K>::enter(cpu, point);
    polynomial::evaluate(point, rows, &|point| wnaf::plain_multiple(point, x)).leave()
}

impl<M: Model> Projective<M> {
    pub(super) fn multiple(&self, scalar: &Scalar<M::Curve>) -> Self {
        on_backend!(ResiduesOf<M>, multiple_on::<M>(self, scalar))
    }

    /// `self * scalar`, in a time that depends on the scalar.
    #[must_use]
    pub fn mul_vartime(&self, scalar: &Scalar<M::Curve>) -> Self {
        on_backend!(ResiduesOf<M>, multiple_vartime_on::<M>(self, scalar))
    }

    /// The value of a polynomial at any point of the curve, by additions alone.
    pub(crate) fn evaluate(&self, polynomial: &Polynomial) -> Self {
        on_backend!(ResiduesOf<M>, evaluate_on::<M>(self, polynomial))
    }

    /// Multiplies any point of the curve by the public integer x, without the endomorphism. `x` holds its binary
    /// digits, lowest first. Each is zero, or odd and below 2·[`TABLE`] in absolute value.
    pub(crate) fn plain_multiple(&self, x: &'static [i8]) -> Self {
        self.evaluate(&Polynomial {
            x,
            rows: &[&[1], &[]],
        })
    }
}
