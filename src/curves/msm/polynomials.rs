//! The subgroup test and the clearing of the cofactor for many points, with a point in each lane.
//!
//! Both evaluate a polynomial in the endomorphism and in an integer x that comes from the curve's seed. Nearly all the
//! work is in the multiplications by x, which use Jacobian coordinates.
//!
//! Those coordinates fail on a point Q only if m·Q is the identity for some m from 1 to |x| + 2, which is less than r.
//! Then Q has no component of order r. A failure gives (0 : 0 : 0), and `point/subgroup.rs` shows why both jobs still
//! have the right result.

use alloc::boxed::Box;
use alloc::vec::Vec;

use subtle::ConditionallySelectable;

use super::jacobian;
use super::{fits_the_stack, for_field, tuning};
use crate::curves::mul::{Element, FpOf, Point, polynomial};
use crate::curves::{Model, Polynomial, Projective};
use crate::field::backend::{Bundle, Bundled, TimingMode, Value, Values, on_bundle};

/// A function that evaluates a polynomial at the first points of a list, and returns how many it took.
type Kernel<M> = Box<dyn Fn(&mut [Projective<M>], &Polynomial) -> usize>;

/// The kernel on the carrier `K`.
fn kernel_on<M: Model, K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Kernel<M> {
    // One by one, each point runs on the best back end for single operations. That beats words, and lanes that have
    // no room for lazy sums, so those carriers take no points.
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

/// Replaces each point of the curve by its image under `polynomial`, in constant time. The points that the kernel
/// leaves are done one by one.
fn evaluate_each<M: Model>(points: &mut [Projective<M>], polynomial: &Polynomial) {
    let _mode = TimingMode::enter();
    let taken = on_bundle!(M: Model, FpOf<M>, kernel_on -> Kernel<M>)(points, polynomial);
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
    let (base, x) = (&Point::<M, K>::gather(cpu, points), &non_adjacent(x));
    polynomial::evaluate(base, rows, &|point| multiple(point, x)).scatter(points);
    points.len()
}

/// Rewrites the binary digits of an integer, lowest first, in its non-adjacent form. There each digit is 0 or ±1, so
/// a multiplication needs no table. The last digit is not zero.
fn non_adjacent(digits: &[i8]) -> Vec<i8> {
    let (mut digits, mut form) = (digits.iter(), Vec::new());
    let mut read = || digits.next().map(|&digit| i32::from(digit));
    // The value of the digits that have been read and not yet written. Reading runs one digit ahead.
    let mut left = read().unwrap_or(0);
    while let Some(next) = read().or((left != 0).then_some(0)) {
        left += 2 * next;
        let digit = (left & 1) * (2 - (left & 3));
        form.push(digit as i8);
        left = (left - digit) / 2;
    }
    form.truncate(
        form.iter()
            .rposition(|&digit| digit != 0)
            .map_or(0, |top| top + 1),
    );
    form
}

/// Multiplies any point of the curve by the integer whose [`non_adjacent`] form is `digits`.
///
/// The point (X : Y : Z) has the Jacobian coordinates (XZ, YZ², Z). The formulas never use the curve's constant, so
/// (XZ, YZ²) can serve as an affine point of an isomorphic curve. Multiplying the last coordinate of the result by Z
/// then returns to this curve.
#[inline(never)]
fn multiple<M: Model, K: Bundle>(point: &Point<M, K>, digits: &[i8]) -> Point<M, K> {
    let [px, py, pz] = point.coordinates();
    let (one, ex, plus) = (Value::one(pz.cpu()), &px.mul(pz), &py.mul(&pz.square()));
    let (minus, scratch) = (&plus.neg(), &mut [one; 6]);
    let ey = |digit: i8| if digit > 0 { plus } else { minus };
    let (&top, digits) = digits.split_last().expect("x is not zero");
    let mut sum = Point::<M, K>::from_coordinates([*ex, *ey(top), one]);
    let [x, y, z] = sum.coordinates_mut();
    // From the top down, each run is some zeros and then one other digit. The last may be zeros alone.
    for run in digits.chunk_by(|_, &higher| higher == 0).rev() {
        jacobian::double([x, y, z], run.len(), scratch);
        if run[0] != 0 {
            jacobian::add([x, y, z], [ex, ey(run[0])], scratch);
        }
    }
    z.times(pz);
    jacobian::to_homogeneous([x, y, z], &one, scratch);
    // The identity, like the undefined value, is its own multiple.
    y.set_where(py, &pz.zero_lanes());
    sum
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_non_adjacent_form_has_the_same_value() {
        let value = |digits: &[i8]| {
            digits
                .iter()
                .rev()
                .fold(0, |sum, &d| 2 * sum + i32::from(d))
        };
        for low in -15..=15 {
            for high in [-15, -3, -1, 1, 7] {
                let digits = [low, 0, 0, 0, 0, high];
                let form = super::non_adjacent(&digits);
                assert_eq!(value(&form), value(&digits));
                assert!(form.iter().all(|digit| digit.abs() <= 1) && form.last() != Some(&0));
                assert!(form.windows(2).all(|pair| pair[0] * pair[1] == 0));
            }
        }
    }
}
