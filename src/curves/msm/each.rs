//! Scalar multiplication of each point of a list by its own scalar, in constant time, with a point in each lane.
//!
//! Every lane runs the [`comb`] of a single scalar multiplication. In a long list the comb's steps use affine
//! coordinates, and all the points share each inversion. In a short list in G1 they use Jacobian coordinates.
//!
//! # Why the steps meet no exceptional case
//!
//! Let P be a point of order r, and σ the endomorphism. On the subgroup, σ is a root of a cyclotomic polynomial
//! whose degree d is the dimension of the lattice. A step doubles the running sum, which gives S, and adds a table
//! entry T. It fails if S ± T is the identity. An affine step that takes two bits computes 2S + T, and also fails
//! if that is the identity.
//!
//! Each of these points is f(σ)·P for an integer polynomial f of degree below d. The coefficients of T are odd and
//! those of S are even, so f is not zero. If its coefficients are below 2^k in absolute value, its norm in the
//! cyclotomic field is a non-zero integer below (d·2^k)^d. But f(σ)·P can be the identity only if r divides that
//! norm. So affine and Jacobian steps are safe while (d·2^k)^d is less than r. The few steps after that use the
//! complete projective formulas.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use ff::Field as _;
use subtle::ConditionallySelectable;
use zeroize::Zeroizing;

use super::affine::AffineLanes;
use super::lane_tables::{Column, Tables, affine_tables, normalised};
use super::{fits_the_stack, for_field, jacobian, tuning};
use crate::curves::mul::{Element, FpOf, Point, TABLE, comb};
use crate::curves::point::formulas::add_affine;
use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
use crate::field::backend::{
    Bundle, Bundled, MOST_LANES, Secrecy, TimingMode, Value, element, on_bundle,
};
use crate::field::reveal::reveal;
use crate::field::{Field, PrimeField};

/// How many points share their inversions. Their tables take about a megabyte.
const BLOCK: usize = 512;

/// The scalars of a list of points, recoded for the comb: `steps` digits for each point.
struct Multipliers<'a, M: Model> {
    steps: usize,
    secrecy: Secrecy,
    /// Given the index of a point, writes one byte for each step, lowest step first. Bit j of the byte is set if
    /// tooth j of the comb is added at that step, and clear if it is subtracted.
    digits: &'a dyn Fn(usize, &mut [u8]),
    /// Given a point and its index, multiplies it without the lanes.
    single: &'a dyn Fn(&Projective<M>, usize) -> Projective<M>,
}

/// [`on_lanes`], on some carrier.
type OnLanes<M> = dyn Fn(bool, &mut [Projective<M>], &Multipliers<M>) + Sync;

/// Multiplies lists of points: on lanes where that is faster, and otherwise one by one.
pub struct Kernel<M: Model> {
    /// It is called only if `width` is above 1. An `Option` would leave a word uninitialised, through which a secret
    /// on the stack could reach the heap.
    on_lanes: Box<OnLanes<M>>,
    /// How many points are multiplied at once.
    pub width: usize,
    /// The fewest points that take affine steps.
    pub affine_threshold: usize,
}

/// The fastest kernel for a group.
pub fn kernel<M: Model>() -> Kernel<M> {
    on_bundle!(M: Model, FpOf<M>, kernel_on -> Kernel<M>)
}

/// The kernel on the carrier `K`. Over a field larger than Fp2, single multiplications are always faster.
pub fn kernel_on<M: Model, K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Kernel<M> {
    let mut kernel = Kernel {
        on_lanes: Box::new(|_, _, _| {}),
        width: 1,
        affine_threshold: for_field::<M>(tuning::<M>().affine_threshold),
    };
    // Requiring 4 safe bits also ensures that no entry of a table is the identity.
    if const {
        K::WIDTH > 1
            && M::Field::EXTENSION_DEGREE <= 2
            && fits_the_stack::<M, K>()
            && safe_bits::<M>() >= 4
    } {
        kernel.width = K::WIDTH;
        kernel.on_lanes = Box::new(move |is_long, points, multipliers| {
            on_lanes::<M, K>(cpu, is_long, points, multipliers)
        });
    }
    kernel
}

impl<M: Model> Kernel<M> {
    /// Multiplies each point in place by its scalar. The points that do not go on lanes are passed to `single`, and
    /// the rest take constant time. The list should be no longer than a [block](block_len).
    pub fn multiply(
        &self,
        points: &mut [Projective<M>],
        scalars: &[Scalar<M::Curve>],
        single: fn(&Projective<M>, &Scalar<M::Curve>) -> Projective<M>,
    ) {
        let lattice = &M::GROUP.lattice;
        let multipliers = Multipliers {
            steps: lattice.bits / comb::step_bits(lattice),
            secrecy: Secrecy::Secret,
            digits: &|i, out| {
                comb::write_signs(lattice, &comb::odd_parts(lattice, &scalars[i].0), out)
            },
            single: &|point, i| single(point, &scalars[i]),
        };
        self.run(points, &multipliers);
    }

    /// Divides a list between the lanes and single multiplications. Those take a last register that is too empty, and
    /// over Fp2 all of a short list.
    fn run(&self, points: &mut [Projective<M>], multipliers: &Multipliers<M>) {
        let (len, fewest) = (
            points.len(),
            for_field::<M>(tuning::<M>().register_threshold),
        );
        let (is_long, rest, mut taken) = (len >= self.affine_threshold, len % self.width, 0);
        if self.width > 1 && (is_long || M::Field::EXTENSION_DEGREE == 1 && len >= fewest) {
            taken = if rest < fewest { len - rest } else { len };
            (self.on_lanes)(is_long, &mut points[..taken], multipliers);
        }
        for (i, point) in points.iter_mut().enumerate().skip(taken) {
            *point = (multipliers.single)(point, i);
        }
    }
}

/// The block length that cuts `len` points into the fewest blocks of about equal size, in whole registers.
pub fn block_len(len: usize) -> usize {
    len.div_ceil(len.div_ceil(BLOCK).max(1))
        .max(1)
        .next_multiple_of(MOST_LANES)
}

/// `points[i] * scalars[i]` for each i, for lists of one length.
pub fn multiples<M: Model>(points: &[Affine<M>], scalars: &[Scalar<M::Curve>]) -> Vec<Affine<M>> {
    multiples_by(&kernel(), points, scalars)
}

/// Computes `multiples` with the given kernel, so that a caller can choose the carrier.
pub fn multiples_by<M: Model>(
    kernel: &Kernel<M>,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) -> Vec<Affine<M>> {
    let (_mode, len) = (TimingMode::enter(), block_len(points.len()));
    let mut multiples = vec![Affine::identity(); points.len()];
    let mut block = Zeroizing::new(Vec::with_capacity(len));
    for ((points, scalars), out) in points
        .chunks(len)
        .zip(scalars.chunks(len))
        .zip(multiples.chunks_mut(len))
    {
        block.clear();
        block.extend(points.iter().map(Projective::from));
        kernel.multiply(&mut block, scalars, |point, scalar| point * scalar);
        Projective::batch_normalize_into(&block, out);
    }
    multiples
}

/// Maps 128 bits to a scalar that is cheap to multiply by in G1: it takes half the doublings of a 128-bit integer.
/// The scalar is a + b·λ, where λ is the eigenvalue of the endomorphism. The low and high halves of `bits` give the
/// 64 binary digits ±1 of the odd integers a and b.
///
/// All 2¹²⁸ scalars are distinct if r has at least 135 bits, by the norm argument at the top of this file.
pub fn short_scalar<M: Model>(bits: u128) -> Scalar<M::Curve> {
    const { assert!(M::GROUP.lattice.dimension == 2) };
    let odd = |half: u64| Scalar::from(half).double() - Scalar::from(u64::MAX);
    let eigenvalue =
        Scalar(element(M::GROUP.lattice.half_eigenvalue_sum, 0)).double() - Scalar::ONE;
    odd(bits as u64) + odd((bits >> 64) as u64) * eigenvalue
}

/// Multiplies each point of G1 by the [`short_scalar`] of its bits, in a time that depends on both.
pub fn multiply_by_short_vartime<M: Model>(points: &mut [Projective<M>], bits: &[u128]) {
    let (kernel, len) = (kernel::<M>(), block_len(points.len()));
    for (points, bits) in points.chunks_mut(len).zip(bits.chunks(len)) {
        let digits = &|i: usize, out: &mut [u8]| {
            for (step, out) in out.iter_mut().enumerate() {
                *out = (bits[i] >> (2 * step) & 3 | bits[i] >> (62 + 2 * step) & 12) as u8;
            }
        };
        let multipliers = Multipliers {
            steps: 32,
            secrecy: Secrecy::Public,
            digits,
            single: &|point: &Projective<M>, i| point.mul_vartime(&short_scalar::<M>(bits[i])),
        };
        kernel.run(points, &multipliers);
    }
}

/// How many leading bits of each part of a scalar may be processed by affine or Jacobian steps. This is the bound k in
/// the module's documentation.
const fn safe_bits<M: Model>() -> usize {
    let (bits, dimension) = (
        <M::Curve as CurveParams>::ScalarField::BITS as usize,
        M::GROUP.lattice.dimension,
    );
    ((bits - 1) / dimension).saturating_sub(dimension.next_power_of_two().ilog2() as usize)
}

/// Multiplies each point in place by the comb, with a point in each lane. As far as is safe, the steps are affine if
/// `is_long`, and otherwise Jacobian. The list must not be empty, and the lattice must need only one table of the comb.
#[inline(never)]
fn on_lanes<M: Model, K: Bundle<Native = FpOf<M>>>(
    cpu: K::Cpu,
    is_long: bool,
    points: &mut [Projective<M>],
    &Multipliers {
        steps,
        secrecy,
        digits,
        single,
    }: &Multipliers<M>,
) {
    let (one, bits) = (M::Over::<K>::one(cpu), comb::step_bits(&M::GROUP.lattice));
    let count = match is_long {
        true => AffineLanes::<M::Over<K>>::groups_for(points.len()),
        false => points.len().div_ceil(K::WIDTH),
    };
    // Affine coordinates cannot hold the identity, so the generator stands in for any point with Z = 0. Such a point
    // is its own multiple, and is put back at the end.
    let base = |group: usize| {
        let bases: [_; MOST_LANES] = core::array::from_fn(|lane| {
            let point = &points[(group * K::WIDTH + lane).min(points.len() - 1)];
            Projective::conditional_select(point, &Projective::generator(), point.z.is_zero())
        });
        Point::<M, K>::gather(cpu, &bases)
    };
    // A point outside the subgroup can make a shared denominator zero, which spoils the same lane of every group. So
    // that no wrong point is returned, `witness` collects the product of all the denominators, and scales the
    // results' coordinates. So does the Z of the Jacobian steps. A spoiled lane then ends as (0 : 0 : 0).
    let (mut witness, mut sums) = (one, AffineLanes::<M::Over<K>>::new(cpu));
    sums.reserve(count);
    // Over Fp2 every list is long. The constant keeps the other branch, and its deep stack, out of the build.
    let entries = if const { M::Field::EXTENSION_DEGREE > 1 } || is_long {
        let bases = normalised(Vec::from_iter((0..count).map(base)), &mut witness);
        affine_tables::<M, K>(&bases, &mut sums, &mut witness, secrecy)
    } else {
        let mut all = vec![base(0); count * TABLE];
        all.chunks_mut(TABLE)
            .enumerate()
            .for_each(|(group, table)| comb::tabulate(&base(group), table));
        let all = normalised(all, &mut witness);
        core::array::from_fn(|k| {
            Column(Vec::from_iter(
                (0..count).map(|group| all.0[group * TABLE + k]),
            ))
        })
    };
    let mut tables = Tables {
        entries,
        digits: Zeroizing::new(vec![0; points.len() * steps]),
        steps,
    };
    tables
        .digits
        .chunks_mut(steps)
        .enumerate()
        .for_each(|(i, out)| digits(i, out));

    let (mut step, entry) = (steps - 1, &mut [one; 2]);
    for group in 0..count {
        tables.look_up_signed(group, step, entry);
        sums.set_point(group, entry);
    }
    let last_safe = steps.saturating_sub(safe_bits::<M>() / bits);
    while is_long && step > last_safe {
        step -= 1;
        witness.times(sums.ascend(count, |_, line| line.tangent()));
        sums.descend(count, secrecy, &mut || {});
        witness.times(sums.ascend(count, |group, line| {
            let is_plus = &tables.look_up(group, step, entry);
            line.chord(entry.each_ref(), is_plus);
            tables.prefetch((group + 1) % count);
        }));
        if const { comb::step_bits(&M::GROUP.lattice) == 2 } {
            witness.times(&sums.descend_twice(count, secrecy));
        } else {
            sums.descend(count, secrecy, &mut || {});
        }
    }
    let scratch = &mut [one; 6];
    for (group, points) in points.chunks_mut(K::WIDTH).enumerate() {
        let ([x, y], z) = (sums.point(group), &mut { one });
        for step in (last_safe..step).rev() {
            jacobian::double([x, y, z], bits, scratch);
            tables.look_up_signed(group, step, entry);
            jacobian::add([x, y, z], entry.each_ref(), scratch);
        }
        jacobian::to_homogeneous([x, y, z], &witness, scratch);
        let mut sum = Point::<M, K>::from_coordinates([*x, *y, *z]);
        for step in (0..last_safe).rev() {
            (0..bits).for_each(|_| sum = sum.double());
            tables.look_up_signed(group, step, entry);
            *sum.coordinates_mut() =
                add_affine::<M, _>(sum.coordinates().each_ref(), entry.each_ref());
        }
        let multiples = &mut [Projective::identity(); MOST_LANES];
        sum.scatter(multiples);
        for (i, (point, multiple)) in (group * K::WIDTH..).zip(points.iter_mut().zip(multiples)) {
            // No lane is spoiled if every point is in the subgroup, so this reveals nothing about valid inputs.
            if reveal(multiple.is_zero_triple()) {
                *multiple = single(point, i);
            }
            *point = Projective::conditional_select(multiple, point, point.z.is_zero());
        }
    }
    sums.wipe();
}
