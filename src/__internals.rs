//! The parts of the engine that the tests and the benchmarks reach, under the
//! feature `__internals`. They may change in any release.

pub use sextic_bounds::{Base, LimbShape, Multiplier, Overflow, Row, Sums, System, Work};

pub use crate::curves::mul::{Element, Point, comb, evaluate_on, multiple_on, multiple_vartime_on};
use crate::curves::{Model, Projective};
pub use crate::field::backend::Linear;
pub use crate::field::backend::kernels;
pub use crate::field::backend::limbs::Limbs;
pub use crate::field::backend::residues::{ResidueSystems, Residues};
pub use crate::field::backend::{
    AnyCpu, BaseRing, Carrier, Elements, Generator, InWords, Integer, Picks, Raw, Ring, RingLayout,
    Scaled, Secrecy, Term, Value, ValueLayout, Values, evaluate, in_round, isa, run_round,
    words_of,
};
pub use crate::pairing::ate::{miller_loop_on, pairing_on};
pub use crate::pairing::audit::{largest_sums, largest_sums_on_limbs};
pub use crate::pairing::final_exp::seed_power::seed_power;
pub use crate::pairing::final_exp::{final_exponentiation, final_exponentiation_on};
pub use crate::pairing::gt::power::{power_on, power_vartime_on, test_power_on};
pub use crate::pairing::miller::prepared::{miller_loop_prepared_on, prepare_on};
pub use crate::pairing::miller::{
    Accumulator, MillerChain, Step, affine, miller, projective, walk,
};
pub use crate::pairing::variants::beta_weil::beta_weil_on;
#[cfg(feature = "parallel")]
pub use crate::parallel::plan::Plan;
use crate::tower::Extension;
pub use crate::tower::lines::{InFp, Line, LineShape, Monic, Sparse013, Sparse023, Terms};
pub use crate::tower::target::{Frobenius, Target, TargetOver};

/// The homogeneous coordinates (X : Y : Z) of a point.
pub fn to_homogeneous<M: Model>(point: &Projective<M>) -> [M::Field; 3] {
    [point.x, point.y, point.z]
}

/// Makes a point from the homogeneous coordinates (X : Y : Z), with no check at all.
pub fn from_homogeneous_unchecked<M: Model>([x, y, z]: [M::Field; 3]) -> Projective<M> {
    Projective { x, y, z }
}

/// The coefficients of an extension, over any carrier.
#[inline(always)]
pub fn parts<T, const D: usize, R>(value: &Extension<T, D, R>) -> &[T; D] {
    &value.0
}

pub use crate::field::backend::lanes::Lanes;
pub use crate::field::backend::{Bundle, Bundled, TimingMode, dispatch};
pub use crate::field::power::{pow_each, pow_on_lanes};

/// Algorithms on lists, run on a carrier that the caller chooses.
pub mod lists {
    pub use crate::curves::msm::each::{
        kernel_on, multiples_by, multiply_by_short_vartime, short_scalar,
    };
    pub use crate::curves::msm::secret::sum_of_multiples_on as secret_sum_on;
    use crate::curves::msm::{adder::adder_on, long, subgroup};
    use crate::curves::mul::FpOf;
    use crate::curves::threads::Serial;
    use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
    use crate::fft::{Domain, Error, Order, points::OnPoints, scalars::OnLanes};
    use crate::field::backend::Bundle;
    pub use crate::field::backend::{Direction, Entry, Factors, Passes, Slices};

    /// An MSM by Pippenger's bucket method, even if the lists are too short for it to pay.
    pub fn buckets_on<M: Model, K: Bundle<Native = FpOf<M>>>(
        cpu: K::Cpu,
        points: &[Affine<M>],
        scalars: &[Scalar<M::Curve>],
    ) -> Projective<M> {
        long::sum_of_multiples(&*adder_on::<M, K>(cpu), points, scalars, &Serial)
    }

    /// The batch subgroup test, with the given weights in place of random ones.
    pub fn are_torsion_free<M: Model>(points: &[Affine<M>], weights: &[subgroup::Weight]) -> bool {
        subgroup::are_torsion_free(points, &|index| weights[index], &Serial)
    }

    /// The range to which the batch subgroup test narrows its search for a point outside the subgroup. The
    /// points in it remain to be tested one by one.
    pub fn suspects<M: Model>(
        points: &[Affine<M>],
        weight: &(dyn Fn(usize) -> subgroup::Weight + Sync),
    ) -> core::ops::Range<usize> {
        subgroup::suspects(points, weight, &Serial)
    }

    /// An FFT of at least 64 scalars in their natural order, computed with the given implementation of its
    /// passes.
    pub fn fft_on<C: CurveParams>(
        passes: impl Passes<Scalar<C>> + 'static,
        domain: &Domain<C>,
        direction: Direction,
        values: &mut [Scalar<C>],
    ) -> Result<(), Error> {
        let butterflies = &OnLanes(alloc::boxed::Box::new(passes));
        domain.transform_by(butterflies, values, direction, Order::Natural, &Serial)
    }

    /// An FFT of points of G1 in their natural order, on the carrier `K`.
    pub fn point_fft_on<M: Model, K: Bundle<Native = FpOf<M>>>(
        cpu: K::Cpu,
        domain: &Domain<M::Curve>,
        direction: Direction,
        values: &mut [Projective<M>],
    ) -> Result<(), Error> {
        let butterflies = &OnPoints(kernel_on::<M, K>(cpu));
        domain.transform_by(butterflies, values, direction, Order::Natural, &Serial)
    }
}
