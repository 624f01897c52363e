//! Many sums over the same points.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::LengthMismatch;
use super::adder::{Adder, adder, push_point, read_point};
use super::buckets::{self, Buckets, Row};
use super::digits::{WIDEST, Window, shortest};
use super::long::horner;
use super::slots::{Labelled, Slots, is_zero};
use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
use crate::field::PrimeField;
use crate::field::backend::prefetch;
use crate::field::integer::{bit_length, window};

/// Public points of [`G1`](crate::G1) or [`G2`](crate::G2), prepared for many multi-scalar
/// multiplications.
///
/// It holds each point times 2^i for every position i at which a digit may begin, so that all the digits
/// share their buckets and need no doubling. That is at most 2^14 points for a short list, and on
/// BLS12-381 20 for each of 4096. Making it costs a doubling for each point and each bit of r, in a time
/// that depends on the points.
///
/// ```
/// use sextic::{Bn254, G1, G1Affine, MsmTable, Scalar};
///
/// let g = G1Affine::<Bn254>::generator();
/// let table: MsmTable<G1<Bn254>> = MsmTable::new(&[g, -g]);
/// let sum = table.msm_vartime(&[Scalar::from(5), Scalar::from(2)])?;
/// assert_eq!(sum, g * Scalar::from(3));
/// # Ok::<(), sextic::LengthMismatch>(())
/// ```
#[derive(Clone)]
pub struct MsmTable<G> {
    table: Table,
    /// Whether some point is the affine form of (0 : 0 : 0), which then is every sum.
    is_undefined: bool,
    group: PhantomData<G>,
}

#[derive(Clone)]
struct Table {
    count: usize,
    /// The words of the points themselves.
    points: Vec<u64>,
    layout: Layout,
    /// For each point, its multiple by 2^(stride·i) for each row i. The identity is all zeros.
    multiples: Vec<u64>,
    /// That of the adder which stored them.
    shift: i32,
}

/// A digit has `width` bits, and begins at the next multiple of `stride` where it is not zero.
#[derive(Clone, Copy)]
struct Layout {
    stride: usize,
    width: usize,
    rows: usize,
}

impl Layout {
    /// How many points a table may hold, by default, for the sake of rows between its digits.
    const SMALL: usize = 1 << 14;

    /// The cheapest for `count` points, and for a [`shortest`] integer of fewer than `bits` bits. It has
    /// rows between its digits only if it then holds at most `room` points.
    ///
    /// With stride s a digit is followed by s/(2^s − 1) zeros on average, and one bucket in 2^s is empty.
    fn new(count: usize, bits: usize, room: usize) -> Self {
        let layouts = (1..=WIDEST).flat_map(|width| {
            let strides = (1..=width).filter(move |stride| width % stride == 0);
            strides.map(move |stride| Self {
                stride,
                width,
                rows: bits.div_ceil(stride),
            })
        });
        let fits =
            |layout: &Self| layout.stride == layout.width || layout.rows <= room / count.max(1);
        let cost = |layout: &Self| {
            let ([count, bits], values) =
                ([count, bits].map(|n| n as u64), (1 << layout.stride) - 1);
            let span = layout.width as u64 * values + layout.stride as u64;
            count * bits * values / span
                + Window::signed(0, layout.width).cost(0) * values / (values + 1)
        };
        let cheapest = layouts.filter(fits).min_by_key(cost);
        cheapest.unwrap_or(Self {
            stride: 1,
            width: 1,
            rows: bits,
        })
    }
}

impl<M: Model> MsmTable<Projective<M>> {
    /// Tabulates `points`.
    pub fn new(points: &[Affine<M>]) -> Self {
        Self::with_room(points, Layout::SMALL)
    }

    /// [`new`](Self::new) in less memory, for a program that keeps many tables of short lists. It holds
    /// one multiple for each digit: on BLS12-381, 29 for each of 64 points, in place of 255.
    pub fn compact(points: &[Affine<M>]) -> Self {
        Self::with_room(points, 0)
    }

    fn with_room(points: &[Affine<M>], room: usize) -> Self {
        let bits = <M::Curve as CurveParams>::ScalarField::BITS;
        let layout = Layout::new(points.len(), bits as usize, room);
        let mut words = Vec::with_capacity(size_of_val(points) / 8);
        points
            .iter()
            .for_each(|point| push_point(&mut words, point));
        Self {
            table: Table::new(&*adder::<M>(), words, layout),
            is_undefined: points.iter().any(Affine::is_undefined_vartime),
            group: PhantomData,
        }
    }

    /// [`Projective::msm_vartime`] on the points of the table.
    ///
    /// # Errors
    ///
    /// If there is not one scalar for each point.
    pub fn msm_vartime(
        &self,
        scalars: &[Scalar<M::Curve>],
    ) -> Result<Projective<M>, LengthMismatch> {
        let (table, adder) = (&self.table, adder::<M>());
        LengthMismatch::check(table.count, scalars.len())?;
        if self.is_undefined {
            return Ok(Projective::UNDEFINED);
        }
        if table.shift != adder.shift() {
            // The limit on the back end has changed since.
            let points = table.points.chunks(adder.point_len());
            let points = Vec::from_iter(points.map(|point| read_point(point, false)));
            return Projective::msm_vartime(&points, scalars);
        }
        let mut integers = Vec::with_capacity(size_of_val(scalars) / 8);
        let mut signs = Vec::with_capacity(scalars.len());
        for scalar in scalars {
            let (integer, negative) = shortest(&scalar.0);
            integers.extend_from_slice(integer.as_ref());
            signs.push(negative);
        }
        let len = <M::Curve as CurveParams>::ScalarField::MODULUS_WORDS.len();
        Ok(horner(
            &mut table.planes(&*adder, &integers, len, &signs).iter(),
        ))
    }
}

impl Table {
    fn new(adder: &dyn Adder, points: Vec<u64>, layout: Layout) -> Self {
        let (len, count) = (adder.point_len(), points.len() / adder.point_len());
        let mut slots = Slots::from_words(adder, points.clone());
        let mut multiples = vec![0; points.len() * layout.rows];
        for row in 0..layout.rows {
            for _ in 0..layout.stride * row.min(1) {
                slots.add_run(0, 0, count);
                slots.flush();
            }
            for (slot, multiples) in multiples.chunks_mut(layout.rows * len).enumerate() {
                // A doubling keeps the sign of its slot.
                if let Some((point, _)) = slots.get(slot) {
                    multiples[row * len..][..len].copy_from_slice(point);
                }
            }
        }
        Self {
            count,
            points,
            layout,
            multiples,
            shift: adder.shift(),
        }
    }

    /// The planes of the sum for these integers of `words` words, and these signs.
    fn planes(
        &self,
        adder: &dyn Adder,
        integers: &[u64],
        words: usize,
        signs: &[bool],
    ) -> Labelled {
        let (
            Layout {
                stride,
                width,
                rows,
            },
            len,
        ) = (self.layout, adder.point_len());
        // For each digit: its size, where its multiple begins, and whether it is negative.
        let mut digits = Vec::with_capacity(self.count * rows.div_ceil(width / stride));
        for (i, (integer, &sign)) in integers.chunks(words).zip(signs).enumerate() {
            let (mut row, end) = (0, rows.min(bit_length(integer) as usize / stride + 1));
            loop {
                // Booth's digits sum to the integer however it is cut, and a run of equal bits makes none.
                let bits = window(integer, (row * stride) as i32 - 1);
                row += ((bits ^ bits >> 1 | 1 << 63).trailing_zeros() / stride as u32) as usize;
                if row >= end {
                    break;
                }
                let (size, negative) = Window::signed(row * stride, width).digit(integer);
                if size != 0 {
                    digits.push((size, (i * rows + row) * len, negative != sign));
                }
                row += width / stride;
            }
        }
        let size = Window::signed(0, width).size();
        let mut buckets = Buckets::new(adder, size + 1, digits.len());
        for (i, &(size, start, negative)) in digits.iter().enumerate() {
            if let Some(&(_, later, _)) = digits.get(i + 12) {
                prefetch(&self.multiples[later..][..len]);
            }
            let multiple = &self.multiples[start..][..len];
            if !is_zero(multiple) {
                buckets.add(size, multiple, negative);
            }
        }
        let row = Row {
            first: 0,
            size,
            position: 0,
        };
        buckets::planes(&mut buckets.finish(), &[row])
    }
}

impl<G> fmt::Debug for MsmTable<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("MsmTable");
        table
            .field("points", &self.table.count)
            .finish_non_exhaustive()
    }
}
