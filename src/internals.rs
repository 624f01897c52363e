//! The parts of the engine that the tests, the benchmarks and the example `scaling` reach. They may
//! change in any release.

use crate::curves::{CurveParams, Model, Projective, Scalar, chains};
use crate::tower::Extension;

pub use crate::curves::chains::Element;
pub use crate::engine::affine::product as affine_product;
pub use crate::engine::ate::product as projective_product;
#[cfg(feature = "std")]
pub use crate::engine::audit::{Bounds, Overflow};
pub use crate::engine::exponent::final_exponentiation;
pub use crate::engine::miller::{Source, Step};
pub use crate::engine::power::seed_power;
pub use crate::engine::schedule::{Across, Pair, Schedule, Within, optimal_loop};
pub use crate::field::carrier::{
    Carrier, Cpu, Generator, Limbs, Mask, Ring, Vector, pass, run_pass, words,
};
#[cfg(feature = "parallel")]
pub use crate::parallel::plan::Plan;
pub use crate::tower::lines::{High, LineShape, Low, Monic};
pub use crate::tower::target::{Frobenius, Target};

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

/// The coefficients of an extension, over any carrier.
#[inline(always)]
pub fn parts<T, const D: usize, R>(value: &Extension<T, D, R>) -> &[T; D] {
    &value.0
}
