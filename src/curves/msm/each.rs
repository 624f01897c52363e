//! The multiple of each point by its own scalar, in constant time, with a point in each lane.
//!
//! Every lane runs the [`comb`] of a single multiplication. In a long list its steps are affine, and share
//! their inversions. Such a step fails if the sum S and the table's entry T satisfy S = ±T. Write S ∓ T as
//! f(σ)·P, where σ is the endomorphism and f has degree below the lattice's dimension d. The polynomial f is not
//! zero, since T's coefficients are odd where those of S are even. The same holds of 2S + T. If they are below 2^k, its norm in the
//! cyclotomic field is below (d·2^k)^d. While that is less than r, f(σ) cannot vanish on the subgroup. The few
//! later steps take the complete formulas.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;

use ff::Field as _;
use subtle::ConditionallySelectable;
use zeroize::Zeroizing;

use super::affine::AffineLanes;
use super::lane_tables::{Column, Tables, affine_tables, normalised};
use crate::curves::mul::{Element, FpOf, Point, TABLE, comb};
use crate::curves::point::formulas::add_affine;
use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
use crate::field::backend::{
    Bundle, BundleTask, Bundled, MOST_LANES, Sealed, Secrecy, TimingMode, Value, element,
};
use crate::field::{Field, PrimeField};

/// How many points share their inversions. Their tables take a few megabytes.
const BLOCK: usize = 1024;
/// From so many registers of points on, an affine step repays its inversions.
const AFFINE_GROUPS: usize = 6;

/// The multipliers of a list of points, as the comb takes them.
pub struct Multipliers<'a> {
    steps: usize,
    secrecy: Secrecy,
    /// Writes the signs of the four teeth at each step, lowest step first, for the point with this index.
    digits: &'a dyn Fn(usize, &mut [u8]),
}

/// Multiplies the first points of a block in place, and returns how many those were.
type Kernel<M> = dyn Fn(&mut [Projective<M>], &Multipliers) -> usize;

/// The fastest kernel for a list of `len` points. It may leave all of them to single multiplications.
fn kernel<M: Model>(len: usize) -> Box<Kernel<M>> {
    struct Build<M>(PhantomData<M>);
    impl<M: Model> BundleTask<FpOf<M>> for Build<M> {
        type Output = Box<Kernel<M>>;
        fn run<K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Self::Output {
            kernel_on::<M, K>(cpu)
        }
    }
    if len < super::tuning::<M>().each_threshold {
        return Box::new(|_, _| 0);
    }
    FpOf::<M>::on_bundle::<Build<M>>()
}

/// The kernel on the carrier `K`. It leaves to single multiplications what those do faster: any list in
/// words or over a field beyond Fp2, a register that is a quarter empty, and over Fp2 a list without affine steps.
pub fn kernel_on<M: Model, K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Box<Kernel<M>> {
    // The bound on k also keeps every entry of a table from being the identity.
    if const {
        K::WIDTH == 1
            || M::Field::EXTENSION_DEGREE > 2
            || !super::fits_the_stack::<M, K>()
            || safe_bits::<M>() < 4
    } {
        return Box::new(|_, _| 0);
    }
    Box::new(move |points, multipliers| {
        let (is_long, rest) = (
            points.len() >= AFFINE_GROUPS * K::WIDTH,
            points.len() % K::WIDTH,
        );
        let taken = points.len() - if rest <= K::WIDTH * 3 / 4 { rest } else { 0 };
        if taken == 0 || !is_long && M::Field::EXTENSION_DEGREE > 1 {
            return 0;
        }
        on_lanes::<M, K>(cpu, is_long, &mut points[..taken], multipliers);
        taken
    })
}

/// The length of the fewest equal blocks that hold a list.
fn block_len(len: usize) -> usize {
    len.div_ceil(len.div_ceil(BLOCK).max(1))
        .max(1)
        .next_multiple_of(MOST_LANES)
}

/// `points[i] * scalars[i]` for each i, for lists of one length.
pub fn multiples<M: Model>(points: &[Affine<M>], scalars: &[Scalar<M::Curve>]) -> Vec<Affine<M>> {
    multiples_by(&kernel(points.len()), points, scalars)
}

/// `multiples` with this kernel.
pub fn multiples_by<M: Model>(
    kernel: &Kernel<M>,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) -> Vec<Affine<M>> {
    let (_mode, lattice, len) = (
        TimingMode::enter(),
        &M::GROUP.lattice,
        block_len(points.len()),
    );
    let mut multiples = vec![Affine::identity(); points.len()];
    let mut block = Zeroizing::new(Vec::with_capacity(len));
    for ((points, scalars), out) in points
        .chunks(len)
        .zip(scalars.chunks(len))
        .zip(multiples.chunks_mut(len))
    {
        block.clear();
        block.extend(points.iter().map(Projective::from));
        let multipliers = Multipliers {
            steps: lattice.bits / comb::step_bits(lattice),
            secrecy: Secrecy::Secret,
            digits: &|i, out| {
                comb::write_signs(lattice, &comb::odd_parts(lattice, &scalars[i].0), out)
            },
        };
        for i in kernel(&mut block, &multipliers)..points.len() {
            block[i] *= scalars[i];
        }
        Projective::batch_normalize_into(&block, out);
        for (out, multiple) in out.iter_mut().zip(&*block) {
            out.conditional_assign(&Affine::undefined(), multiple.is_zero_triple());
        }
    }
    multiples
}

/// One of 2¹²⁸ scalars whose multiples in G1 take half the doublings of a 128-bit integer's: a + b·λ, where λ
/// is the endomorphism's eigenvalue. The halves of `bits` are the digits ±1 of the odd integers a and b.
///
/// They are all different if r has 135 bits or more, by the argument at the top of this file.
pub fn short_scalar<M: Model>(bits: u128) -> Scalar<M::Curve> {
    const { assert!(M::GROUP.lattice.dimension == 2) };
    let odd = |half: u64| Scalar::from(half).double() - Scalar::from(u64::MAX);
    let eigenvalue =
        Scalar(element(M::GROUP.lattice.half_eigenvalue_sum, 0)).double() - Scalar::ONE;
    odd(bits as u64) + odd((bits >> 64) as u64) * eigenvalue
}

/// Multiplies each point of G1 by the [`short_scalar`] of its bits, in a time that depends on both.
pub fn multiply_by_short_vartime<M: Model>(points: &mut [Projective<M>], bits: &[u128]) {
    let (kernel, len) = (kernel::<M>(points.len()), block_len(points.len()));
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
        };
        let (bases, taken) = (points.to_vec(), kernel(points, &multipliers));
        for (i, point) in points.iter_mut().enumerate() {
            if i >= taken || point.is_zero_triple().into() {
                *point = bases[i].mul_vartime(&short_scalar::<M>(bits[i]));
            }
        }
    }
}

/// The k of the module's documentation: how many bits of the parts may go by affine steps.
const fn safe_bits<M: Model>() -> usize {
    let (bits, dimension) = (
        <M::Curve as CurveParams>::ScalarField::BITS as usize,
        M::GROUP.lattice.dimension,
    );
    ((bits - 1) / dimension).saturating_sub(dimension.next_power_of_two().ilog2() as usize)
}

/// The comb on lanes, for a list that is not empty and a lattice with one table.
#[inline(never)]
fn on_lanes<M: Model, K: Bundle<Native = FpOf<M>>>(
    cpu: K::Cpu,
    is_long: bool,
    points: &mut [Projective<M>],
    &Multipliers {
        steps,
        secrecy,
        digits,
    }: &Multipliers,
) {
    let (one, bits) = (M::Over::<K>::one(cpu), comb::step_bits(&M::GROUP.lattice));
    let count = match is_long {
        true => AffineLanes::<M::Over<K>>::groups_for(points.len()),
        false => points.len().div_ceil(K::WIDTH),
    };
    // The generator stands in for a point at infinity, which is its own multiple.
    let base = |group: usize| {
        let bases: [_; MOST_LANES] = core::array::from_fn(|lane| {
            let point = &points[(group * K::WIDTH + lane).min(points.len() - 1)];
            Projective::conditional_select(point, &Projective::generator(), point.z.is_zero())
        });
        Point::<M, K>::gather(cpu, &bases)
    };
    // A point outside the subgroup can make a shared denominator zero. That spoils its lane of every group, so
    // the results are multiplied by the product of all denominators, the witness, and end as (0 : 0 : 0).
    let (mut witness, mut sums) = (one, AffineLanes::<M::Over<K>>::new(cpu));
    sums.reserve(count);
    let entries = if is_long {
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
    while is_long && step > 0 && (steps - step + 1) * bits <= safe_bits::<M>() {
        step -= 1;
        witness.times(sums.ascend(count, |_, line| line.tangent()));
        sums.descend(count, secrecy, &mut || {});
        witness.times(sums.ascend(count, |group, line| {
            let is_plus = &tables.look_up(group, step, entry);
            line.chord(entry.each_ref(), is_plus);
        }));
        if const { comb::step_bits(&M::GROUP.lattice) == 2 } {
            witness.times(&sums.descend_twice(count, secrecy));
        } else {
            sums.descend(count, secrecy, &mut || {});
        }
    }
    for (group, points) in points.chunks_mut(K::WIDTH).enumerate() {
        let [x, y] = sums.point(group);
        let mut sum = Point::<M, K>::from_coordinates([x.mul(&witness), y.mul(&witness), witness]);
        for step in (0..step).rev() {
            (0..bits).for_each(|_| sum = sum.double());
            tables.look_up_signed(group, step, entry);
            *sum.coordinates_mut() =
                add_affine::<M, _>(sum.coordinates().each_ref(), entry.each_ref());
        }
        let multiples = &mut [Projective::identity(); MOST_LANES];
        sum.scatter(multiples);
        for (point, multiple) in points.iter_mut().zip(multiples) {
            *point = Projective::conditional_select(multiple, point, point.z.is_zero());
        }
    }
    sums.wipe();
}
