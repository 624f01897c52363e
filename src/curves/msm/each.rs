//! The multiple of each point by its own scalar, in constant time, with a point in each lane.
//!
//! Every lane runs the [`comb`] of a single multiplication. In a long list its steps are affine, and share
//! their inversions. Such a step fails if the sum S and the table's entry T satisfy S = ±T. Write S ∓ T as
//! f(σ)·P, where σ is the endomorphism and f has degree below the lattice's dimension d. The polynomial f is not
//! zero, since T's coefficients are odd where those of S are even. If they are below 2^k, its norm in the
//! cyclotomic field is below (d·2^k)^d. While that is less than r, f(σ) cannot vanish on the subgroup. The few
//! later steps take the complete formulas.

use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;

use ff::Field as _;
use subtle::ConditionallySelectable;
use zeroize::Zeroizing;

use super::affine::AffineLanes;
use crate::curves::mul::{Element, FpOf, Point, TABLE, comb};
use crate::curves::params::lattice::Parts;
use crate::curves::point::formulas::add_affine;
use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
use crate::field::backend::{
    Bundle, BundleTask, Bundled, LaneMask, MOST_LANES, Sealed, Secrecy, TimingMode, Value, Values,
    mask,
};
use crate::field::{Field, PrimeField, invert_all};

/// How many points share their inversions. Their tables take a few megabytes.
const BLOCK: usize = 1024;
/// From so many registers of points on, an affine step repays its inversions.
const AFFINE_GROUPS: usize = 16;

/// Writes the multiples of a block of points.
type Kernel<M> = dyn Fn(&[Affine<M>], &[Scalar<<M as Model>::Curve>], &mut [Projective<M>]);

/// `points[i] * scalars[i]` for each i, for lists of one length.
pub fn multiples<M: Model>(points: &[Affine<M>], scalars: &[Scalar<M::Curve>]) -> Vec<Affine<M>> {
    struct Build<M>(PhantomData<M>);
    impl<M: Model> BundleTask<FpOf<M>> for Build<M> {
        type Output = alloc::boxed::Box<Kernel<M>>;
        fn run<K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Self::Output {
            alloc::boxed::Box::new(move |points, scalars, out| {
                block_on::<M, K>(cpu, points, scalars, out)
            })
        }
    }
    let (_mode, kernel) = (TimingMode::enter(), FpOf::<M>::on_bundle::<Build<M>>());
    let mut multiples = vec![Affine::identity(); points.len()];
    let len = points
        .len()
        .div_ceil(points.len().div_ceil(BLOCK).max(1))
        .max(1);
    let mut block = Zeroizing::new(vec![Projective::identity(); len]);
    for ((points, scalars), out) in points
        .chunks(len)
        .zip(scalars.chunks(len))
        .zip(multiples.chunks_mut(len))
    {
        kernel(points, scalars, &mut block[..points.len()]);
        Projective::batch_normalize_into(&block[..points.len()], out);
    }
    multiples
}

/// The k of the module's documentation: how many bits of the parts may go by affine steps.
const fn safe_bits<M: Model>() -> usize {
    let (bits, dimension) = (
        <M::Curve as CurveParams>::ScalarField::BITS as usize,
        M::GROUP.lattice.dimension,
    );
    ((bits - 1) / dimension).saturating_sub(dimension.next_power_of_two().ilog2() as usize)
}

/// One block on the carrier `K`. A single multiplication is faster on its own back end than in words, in a
/// register that is mostly empty, or over a field beyond Fp2. Over Fp2 lanes gain only by affine steps.
pub fn block_on<M: Model, K: Bundle<Native = FpOf<M>>>(
    cpu: K::Cpu,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
    out: &mut [Projective<M>],
) {
    let mut taken = 0;
    // The bound on k also keeps every entry of a table from being the identity.
    if const { K::WIDTH > 1 && M::Field::EXTENSION_DEGREE <= 2 && safe_bits::<M>() >= 4 } {
        let (is_long, rest) = (
            points.len() >= AFFINE_GROUPS * K::WIDTH,
            points.len() % K::WIDTH,
        );
        if is_long || M::Field::EXTENSION_DEGREE == 1 {
            taken = points.len() - if rest <= K::WIDTH / 2 { rest } else { 0 };
            on_lanes::<M, K>(cpu, is_long, &points[..taken], &scalars[..taken], out);
        }
    }
    for i in taken..points.len() {
        out[i] = points[i] * scalars[i];
    }
}

/// A table for each group of lanes, and the scalars that pick from them.
struct Tables<M: Model, K: Bundle> {
    /// [`TABLE`] entries for each group. Once they are normalised, only x and y count.
    entries: Vec<Point<M, K>>,
    parts: Vec<Parts>,
}

impl<M: Model, K: Bundle<Native = FpOf<M>>> Tables<M, K> {
    /// Makes every entry affine. It returns a value that is zero in the lanes where that failed.
    fn normalise(&mut self) -> M::Over<K> {
        let mut inverses =
            Vec::from_iter(self.entries.iter().map(|entry| [entry.coordinates()[2]; 2]));
        invert_all(&mut inverses, |[z, inverse]| (z, inverse));
        for (entry, [_, inverse]) in self.entries.iter_mut().zip(&inverses) {
            entry.coordinates_mut()[..2]
                .iter_mut()
                .for_each(|coordinate| coordinate.times(inverse));
        }
        let first = inverses[0][1];
        inverses.iter_mut().for_each(Values::wipe);
        first
    }

    /// Writes the entry that each lane of a group adds or subtracts at a step, and returns the lanes that add.
    #[inline(never)]
    fn look_up(&self, group: usize, step: usize, [x, y]: &mut [M::Over<K>; 2]) -> LaneMask {
        let (mut is_plus, mut picks) = ([0; MOST_LANES], [[0; MOST_LANES]; TABLE]);
        for lane in 0..K::WIDTH {
            let parts = &self.parts[(group * K::WIDTH + lane).min(self.parts.len() - 1)];
            let signs = comb::signs(
                &M::GROUP.lattice,
                parts,
                0,
                step * comb::step_bits(&M::GROUP.lattice),
            );
            // The table has the entries whose last tooth is added. The others are their opposites.
            is_plus[lane] = mask(signs >> 3 & 1 == 1);
            let bits = [0, 1, 2].map(|j| mask(signs >> j & 1 == 1) ^ !is_plus[lane]);
            for (i, pick) in picks.iter_mut().enumerate() {
                pick[lane] = (0..3).fold(!0, |all, j| {
                    all & if i >> j & 1 == 1 { bits[j] } else { !bits[j] }
                });
            }
        }
        let entries = &self.entries[group * TABLE..][..TABLE];
        for (coordinate, out) in [x, y].into_iter().enumerate() {
            for (i, out) in out.flat_mut().iter_mut().enumerate() {
                out.pick_lanes(
                    core::array::from_fn(|k| &entries[k].coordinates()[coordinate].flat()[i]),
                    &picks,
                );
            }
        }
        is_plus
    }

    /// The same entry with its sign.
    fn look_up_signed(&self, group: usize, step: usize, out: &mut [M::Over<K>; 2]) {
        let is_minus = self.look_up(group, step, out).map(|is_plus| !is_plus);
        out[1].set_where(&out[1].neg(), &is_minus);
    }
}

/// The comb on lanes, for a lattice with one table.
#[inline(never)]
fn on_lanes<M: Model, K: Bundle<Native = FpOf<M>>>(
    cpu: K::Cpu,
    is_long: bool,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
    out: &mut [Projective<M>],
) {
    let Some(last) = points.len().checked_sub(1) else {
        return;
    };
    let (lattice, one) = (&M::GROUP.lattice, M::Over::<K>::one(cpu));
    let count = if is_long {
        AffineLanes::<M::Over<K>>::groups_for(points.len())
    } else {
        points.len().div_ceil(K::WIDTH)
    };
    // No list grows, so the heap keeps no copy of a secret.
    let mut tables = Tables {
        entries: vec![Point::<M, K>::from_coordinates([one; 3]); count * TABLE],
        parts: Vec::from_iter(
            scalars
                .iter()
                .map(|scalar| comb::odd_parts(lattice, &scalar.0)),
        ),
    };
    // The generator stands in for a point without a finite abscissa, which is its own multiple.
    let is_infinite = |i: usize| Projective::from(&points[i]).z.is_zero();
    for (group, entries) in tables.entries.chunks_mut(TABLE).enumerate() {
        let bases: [_; MOST_LANES] = core::array::from_fn(|lane| {
            let i = last.min(group * K::WIDTH + lane);
            Projective::conditional_select(
                &points[i].into(),
                &Projective::generator(),
                is_infinite(i),
            )
        });
        comb::tabulate(&Point::gather(cpu, &bases), entries);
    }
    // A point outside the subgroup can make a shared denominator zero. That spoils its lane of every group, so
    // those results are multiplied by the denominators, and end as (0 : 0 : 0).
    let mut witness = tables.normalise();

    let (bits, entry) = (comb::step_bits(lattice), &mut [one; 2]);
    let mut step = lattice.bits / bits - 1;
    let mut sums = AffineLanes::<M::Over<K>>::new(cpu);
    sums.reserve(count);
    for group in 0..count {
        tables.look_up_signed(group, step, entry);
        let [x, y] = sums.point(group);
        [*x, *y] = *entry;
    }
    while is_long && step > 0 && lattice.bits - (step - 1) * bits <= safe_bits::<M>() {
        step -= 1;
        for _ in 0..bits {
            witness.times(sums.ascend(count, |_, line| line.tangent()));
            sums.descend(count, Secrecy::Secret, &mut || {});
        }
        witness.times(sums.ascend(count, |group, line| {
            let is_plus = &tables.look_up(group, step, entry);
            line.chord(entry.each_ref(), is_plus);
        }));
        sums.descend(count, Secrecy::Secret, &mut || {});
    }
    for (group, out) in out[..points.len()].chunks_mut(K::WIDTH).enumerate() {
        let [x, y] = sums.point(group);
        let mut sum = Point::<M, K>::from_coordinates([x.mul(&witness), y.mul(&witness), witness]);
        for step in (0..step).rev() {
            (0..bits).for_each(|_| sum = sum.double());
            tables.look_up_signed(group, step, entry);
            *sum.coordinates_mut() =
                add_affine::<M, _>(sum.coordinates().each_ref(), entry.each_ref());
        }
        sum.scatter(out);
    }
    for (i, out) in out[..points.len()].iter_mut().enumerate() {
        out.conditional_assign(&points[i].into(), is_infinite(i));
    }
    tables.entries.iter_mut().for_each(Point::wipe);
    sums.wipe();
}
