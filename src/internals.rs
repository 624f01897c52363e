//! The parts of the engine from which `benches/design_choices` builds its alternatives. None of
//! this is stable.

use crate::curves::{CurveParams, Model, Projective, Scalar, chains};
use crate::tower::Extension;

pub use crate::curves::chains::Element;
pub use crate::engine::exponent::final_exponentiation;
pub use crate::engine::miller::{Source, Step};
pub use crate::engine::schedule::{Across, Pair, Schedule, optimal_loop};
pub use crate::field::carrier::{Generator, Mask, Ring, pass, run_pass};

/// The comb behind `point * scalar`.
pub fn comb<C: CurveParams, G: Element>(base: &G, scalar: &Scalar<C>) -> G {
    chains::multiple(base, &scalar.0)
}

/// (X : Y : Z).
pub fn to_homogeneous<M: Model>(point: &Projective<M>) -> [M::Field; 3] {
    [point.x, point.y, point.z]
}

/// The point (X : Y : Z), whatever it is.
pub fn from_homogeneous_unchecked<M: Model>([x, y, z]: [M::Field; 3]) -> Projective<M> {
    Projective { x, y, z }
}

/// ψ, on affine coordinates.
pub fn psi<C: CurveParams>(point: &[C::Fq; 2]) -> [C::Fq; 2] {
    crate::curves::psi::<C>(point)
}

/// The coefficients of an extension, over any carrier.
#[inline(always)]
pub fn parts<T, const D: usize, R>(value: &Extension<T, D, R>) -> &[T; D] {
    &value.0
}
