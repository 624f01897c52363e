//! Butterflies on points. Each takes a multiple by a public factor, in constant time for the point.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::Transformed;
use super::levels::{Butterflies, Plan, Way};
use crate::curves::mul::{Element, FpOf, Point, TABLE, wnaf};
use crate::curves::{CurveParams, Model, Projective, Scalar};
use crate::field::backend::{
    AnyCpu, Bundle, BundleTask, Direction, Elements, InWords, Sealed, Value, Values, words_of,
};
use crate::field::{Field, PrimeField};

type Fr<M> = <<M as Model>::Curve as CurveParams>::ScalarField;
type Boxed<M> = Box<dyn Butterflies<Projective<M>, Fr<M>>>;

impl<M: Model> Transformed<Fr<M>> for Projective<M> {
    fn butterflies(_: usize) -> Boxed<M> {
        struct Build<M>(PhantomData<M>);
        impl<M: Model> BundleTask<FpOf<M>> for Build<M> {
            type Output = Boxed<M>;
            fn run<K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Boxed<M> {
                Box::new(OnPoints::<K>(cpu))
            }
        }
        // In an extension residues beat lanes, and a single multiple finds them by itself.
        if const { M::Field::EXTENSION_DEGREE == 1 } {
            <FpOf<M>>::on_bundle::<Build<M>>()
        } else {
            Build::<M>::run::<InWords<FpOf<M>>>(AnyCpu)
        }
    }
}

/// The butterflies on the carrier `K`.
pub struct OnPoints<K: Bundle>(pub K::Cpu);

/// The butterflies between the halves of a block, one by one. Its factor is 1 if there is none.
#[inline(never)]
fn halves<M: Model>(
    direction: Direction,
    low: &mut [Projective<M>],
    high: &mut [Projective<M>],
    factor: Option<&Fr<M>>,
) {
    let times = |point: Projective<M>| factor.map_or(point, |t| point.mul_vartime(&Scalar(*t)));
    for (a, b) in low.iter_mut().zip(high) {
        (*a, *b) = match direction {
            Direction::Forward => {
                let product = times(*b);
                (*a + product, *a - product)
            }
            Direction::Inverse => (*a + *b, times(*a - *b)),
        };
    }
}

/// The coordinates are homogeneous, so their words pass for stored elements.
fn load<M: Model, K: Bundle>(cpu: K::Cpu, points: &[Projective<M>]) -> Point<M, K> {
    let (mut coordinates, degree) = ([M::Over::<K>::zero(cpu); 3], M::Field::EXTENSION_DEGREE);
    for (i, coefficient) in coordinates.flat_mut().iter_mut().enumerate() {
        coefficient
            .gather(|lane| words_of(&points[lane].homogeneous()[i / degree].primes()[i % degree]));
    }
    Point::from_coordinates(coordinates)
}

fn store<M: Model, K: Bundle<Native = FpOf<M>>>(value: &Point<M, K>, points: &mut [Projective<M>]) {
    let degree = M::Field::EXTENSION_DEGREE;
    for (i, coefficient) in value.coordinates().flat().iter().enumerate() {
        coefficient.scatter(|lane, stored| {
            let Projective { x, y, z } = &mut points[lane];
            [x, y, z][i / degree].primes_mut()[i % degree] = *stored;
        });
    }
}

impl<M: Model, K: Bundle<Native = FpOf<M>>> Butterflies<Projective<M>, Fr<M>> for OnPoints<K> {
    /// Loading costs next to nothing here, so a pass has one level.
    fn plan(&self, log: u32) -> Plan {
        Plan {
            width: K::WIDTH,
            levels: 1,
            last_levels: log.min(K::WIDTH.ilog2()),
            shift: 0,
            is_worth_threads: true,
        }
    }

    fn columns(
        &self,
        rows: &mut [&mut [Projective<M>]],
        block: usize,
        way: Way<Fr<M>>,
        scale: Option<&Fr<M>>,
    ) {
        let ((low, high), factor) = (rows.split_at_mut(1), way.factor(block));
        if const { K::WIDTH == 1 } {
            halves(way.direction, low[0], high[0], factor.as_ref());
            if let Some(&scale) = scale {
                (rows.iter_mut()).for_each(|row| self.scale(row, scale, ff::Field::ONE));
            }
            return;
        }
        // On wide lanes these would fill a small stack. Lanes take G1 alone, whose scalars have two parts.
        let mut tables = Vec::new();
        let mut multiply = |point: &mut Point<M, K>, factor: Option<&Fr<M>>| {
            if let Some(factor) = factor {
                tables.resize(2 * TABLE, *point);
                *point = wnaf::multiple_in(&mut tables, point, factor.to_words().as_ref());
            }
        };
        let (before, after) = match way.direction {
            Direction::Forward => (factor, None),
            Direction::Inverse => (None, factor),
        };
        for (low, high) in (low[0].chunks_mut(K::WIDTH)).zip(high[0].chunks_mut(K::WIDTH)) {
            let (a, mut b) = (load::<M, K>(self.0, low), load::<M, K>(self.0, high));
            multiply(&mut b, before.as_ref());
            let (mut sum, mut difference) = (a.add(&b), a.add(&b.neg()));
            multiply(&mut difference, after.as_ref());
            multiply(&mut sum, scale);
            multiply(&mut difference, scale);
            store(&sum, low);
            store(&difference, high);
        }
        // The points may be secret. The list grew once, from nothing, so this is its only copy.
        tables.iter_mut().for_each(Point::wipe);
    }

    /// The factors differ from block to block, so these go one by one.
    fn blocks(&self, values: &mut [Projective<M>], len: usize, first: usize, way: Way<Fr<M>>) {
        for (block, values) in (first..).zip(values.chunks_mut(len)) {
            way.each_block(values, len, block, |low, high, factor| {
                halves(way.direction, low, high, factor)
            });
        }
    }

    fn scale(&self, values: &mut [Projective<M>], mut first: Fr<M>, ratio: Fr<M>) {
        for value in values {
            *value = value.mul_vartime(&Scalar(first));
            first *= ratio;
        }
    }
}
