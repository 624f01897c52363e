//! The subgroup test and the clearing of the cofactor for many points, with a point in each lane.
//!
//! Both evaluate a polynomial in the endomorphism and in an integer x that comes from the curve's seed. Since x has
//! few non-zero digits, most of the work is long runs of doublings. Those are done in Jacobian coordinates, where a
//! doubling takes the fewest products. Additions use the same formulas as for a single point.

use alloc::boxed::Box;
use core::marker::PhantomData;

use subtle::ConditionallySelectable;

use super::fits_the_stack;
use super::{for_field, tuning};
use crate::curves::mul::{Element, FpOf, Point, polynomial, wnaf};
use crate::curves::{Lattice, Model, Polynomial, Projective};
use crate::field::backend::{Bundle, BundleTask, Bundled, Sealed, TimingMode, Value, Values};

/// The fewest consecutive doublings that repay the change to Jacobian coordinates and back.
const SHORTEST_RUN: usize = 3;

/// Replaces each point of the curve by its image under `polynomial`, in constant time. A kernel on lanes takes the
/// first points and returns their number, and the rest are done one by one.
fn evaluate_each<M: Model>(points: &mut [Projective<M>], polynomial: &Polynomial) {
    type Kernel<M> = dyn Fn(&mut [Projective<M>], &Polynomial) -> usize;
    struct Build<M>(PhantomData<M>);
    impl<M: Model> BundleTask<FpOf<M>> for Build<M> {
        type Output = Box<Kernel<M>>;
        fn run<K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Self::Output {
            // One by one, each point runs on the best back end for single operations. That beats words, and lanes
            // that have no room for lazy sums, so those carriers take no points.
            if const { K::WIDTH == 1 || !M::Over::<K>::IS_LAZY || !fits_the_stack::<M, K>() } {
                return Box::new(|_, _| 0);
            }
            Box::new(move |points, polynomial| {
                let fewest = for_field::<M>(tuning::<M>().register_threshold);
                let groups = points
                    .chunks_mut(K::WIDTH)
                    .filter(|points| points.len() >= fewest);
                groups
                    .map(|points| evaluate_on_lanes::<M, K>(cpu, points, polynomial))
                    .sum()
            })
        }
    }
    let _mode = TimingMode::enter();
    let taken = FpOf::<M>::on_bundle::<Build<M>>()(points, polynomial);
    points[taken..]
        .iter_mut()
        .for_each(|point| *point = point.evaluate(polynomial));
}

/// Applies [`Projective::clear_cofactor`] to each point.
pub fn clear_cofactors<M: Model>(points: &mut [Projective<M>]) {
    evaluate_each(points, &M::GROUP.clearing);
    // These are points of the curve, so (0 : 0 : 0) stands for the identity: see `point/subgroup.rs`.
    for point in points {
        point.conditional_assign(&Projective::identity(), point.is_zero_triple());
    }
}

/// The index of the first of these points of the curve that is outside the subgroup, if any is. The points are
/// overwritten.
pub fn first_stray<M: Model>(points: &mut [Projective<M>]) -> Option<usize> {
    if const { M::GROUP.kernel.rows.is_empty() } {
        return None;
    }
    evaluate_each(points, &M::GROUP.kernel);
    points
        .iter()
        .position(|image| !bool::from(image.is_identity()))
}

/// Does the work of [`evaluate_each`] for at most one register of points, and returns their number.
#[inline(never)]
fn evaluate_on_lanes<M: Model, K: Bundle<Native = FpOf<M>>>(
    cpu: K::Cpu,
    points: &mut [Projective<M>],
    Polynomial { x, rows }: &Polynomial,
) -> usize {
    let base = &InLanes(Point::<M, K>::gather(cpu, points));
    // This is `wnaf::plain_multiple` with its table on the heap. On lanes the table would fill a small stack.
    let times_x = |point: &InLanes<M, K>| {
        let mut table = alloc::vec![*point; wnaf::entries(x)];
        wnaf::odd_multiples(point, &mut table);
        let multiple = wnaf::straus_vartime(&table, table.len(), x, x.len());
        table.iter_mut().for_each(InLanes::wipe);
        multiple
    };
    polynomial::evaluate(base, rows, &times_x).0.scatter(points);
    points.len()
}

/// A [`Point`] on lanes, whose runs of doublings are Jacobian.
#[derive(Clone, Copy)]
struct InLanes<M: Model, K: Bundle>(Point<M, K>);

impl<M: Model, K: Bundle> Element for InLanes<M, K> {
    const LATTICE: &'static Lattice = Point::<M, K>::LATTICE;

    type Coordinates = [M::Over<K>; 3];

    fn coordinates(&self) -> &Self::Coordinates {
        self.0.coordinates()
    }

    fn coordinates_mut(&mut self) -> &mut Self::Coordinates {
        self.0.coordinates_mut()
    }

    fn is_signed(coefficient: usize) -> bool {
        Point::<M, K>::is_signed(coefficient)
    }

    fn identity(&self) -> Self {
        Self(self.0.identity())
    }

    fn double(&self) -> Self {
        Self(self.0.double())
    }

    /// Doubles `count` times, in Jacobian coordinates if the run is long enough. The conversions are:
    ///
    /// ```text
    /// homogeneous (X : Y : Z)  →  Jacobian (XZ, YZ², Z)
    /// Jacobian (X, Y, Z)       →  homogeneous (XZ : Y : Z³)
    /// ```
    ///
    /// Where Z = 0, the first conversion keeps Y as it is. A doubling then takes Y to −8Y⁴, so the identity and the
    /// undefined value (0 : 0 : 0) both stay themselves.
    #[inline(never)]
    fn double_in_place(&mut self, count: usize) {
        if count < SHORTEST_RUN {
            return (0..count).for_each(|_| *self = self.double());
        }
        let [x, y, z] = self.coordinates_mut();
        let scratch = &mut [*z; 6];
        scratch[0].set_square(z);
        scratch[0].set_where(&Value::one(z.cpu()), &z.zero_lanes());
        x.times(z);
        y.times(&scratch[0]);
        (0..count).for_each(|_| double_jacobian([x, y, z], scratch));
        scratch[0].set_square(z);
        x.times(z);
        z.times(&scratch[0]);
    }

    fn add(&self, other: &Self) -> Self {
        Self(self.0.add(&other.0))
    }

    fn neg(&self) -> Self {
        Self(self.0.neg())
    }

    fn endomorphism(&self, power: usize) -> Self {
        Self(self.0.endomorphism(power))
    }
}

/// Doubles the Jacobian point (X, Y, Z) in place. The second argument is scratch space.
///
/// With m = 3X², b = 2Y² and s = 2X·b, the result is X′ = m² − 2s, Y′ = m·(s − X′) − 2b² and Z′ = 2YZ. That holds
/// for every point of y² = x³ + B, whatever its order and whatever the constant B.
#[inline(always)]
pub fn double_jacobian<V: Bundled>([x, y, z]: [&mut V; 3], [m, b, s, t, u, v]: &mut [V; 6]) {
    V::set_squares::<false>([t, u], [x, y]);
    b.set_sum::<false>(u, u);
    m.set_sum::<false>(t, t);
    m.add_term::<false>(t);
    t.set_lazy_sum::<false>(x, x);
    u.set_lazy_sum::<false>(y, y);
    V::set_products::<false>([s, v], [t, u], [b, z]);
    *z = *v;
    V::set_squares::<false>([t, u], [m, b]);
    v.set_lazy_sum::<false>(s, s);
    x.set_sum::<true>(t, v);
    t.set_lazy_sum::<true>(s, x);
    y.set_lazy_sum::<false>(u, u);
    y.subtract_from_product(t, m);
}
