//! Butterflies on points. Each takes a multiple by a public factor, in constant time for the point.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::Transformed;
use super::levels::{Butterflies, descend};
use super::twiddles::Twiddles;
use crate::curves::mul::{Element, FpOf, Point, TABLE, wnaf};
use crate::curves::{CurveParams, Model, Projective, Scalar};
use crate::field::backend::{
    AnyCpu, Bundle, BundleTask, Elements, InWords, Sealed, Value, Values, words_of,
};
use crate::field::{Field, PrimeField};

type Fr<M> = <<M as Model>::Curve as CurveParams>::ScalarField;
type Boxed<M> = Box<dyn Butterflies<Projective<M>, Fr<M>>>;

impl<M: Model> Transformed<Fr<M>> for Projective<M> {
    fn butterflies() -> Boxed<M> {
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

#[inline(never)]
fn butterfly<M: Model>(a: &mut Projective<M>, b: &mut Projective<M>, factor: Option<&Fr<M>>) {
    let product = factor.map_or(*b, |factor| b.mul_vartime(&Scalar(*factor)));
    (*a, *b) = (*a + product, *a - product);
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
    fn width(&self) -> usize {
        K::WIDTH
    }

    /// Loading costs next to nothing here, and short lists too get a task for every thread.
    fn levels(&self) -> u32 {
        1
    }

    fn shift(&self) -> i32 {
        0
    }

    fn columns(&self, rows: &mut [&mut [Projective<M>]], block: usize, twiddles: &Twiddles<Fr<M>>) {
        let (low, high) = rows.split_at_mut(1);
        let factor = (block != 0).then(|| twiddles.run(block, 1)[0]);
        // On wide lanes these would fill a small stack. Lanes take G1 alone, whose scalars have two parts.
        let mut tables = Vec::new();
        for (low, high) in low[0]
            .chunks_mut(K::WIDTH)
            .zip(high[0].chunks_mut(K::WIDTH))
        {
            if const { K::WIDTH == 1 } {
                butterfly(&mut low[0], &mut high[0], factor.as_ref());
            } else {
                let (a, mut b) = (load::<M, K>(self.0, low), load::<M, K>(self.0, high));
                if let Some(factor) = factor {
                    tables.resize(2 * TABLE, b);
                    b = wnaf::multiple_in(&mut tables, &b, factor.to_words().as_ref());
                }
                store(&a.add(&b), low);
                store(&a.add(&b.neg()), high);
            }
        }
        // The points may be secret. The list grew once, from nothing, so this is its only copy.
        tables.iter_mut().for_each(Point::wipe);
    }

    /// The factors differ from block to block, so these go one by one.
    fn blocks(
        &self,
        values: &mut [Projective<M>],
        len: usize,
        first: usize,
        twiddles: &Twiddles<Fr<M>>,
    ) {
        for (block, values) in (first..).zip(values.chunks_mut(len)) {
            descend(values, |a, b, level, i| {
                let factor = (block + i != 0).then(|| twiddles.run((block << level) + i, 1)[0]);
                butterfly(a, b, factor.as_ref());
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
