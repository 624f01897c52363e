//! Precomputed tables for many MSMs over the same points.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::LengthMismatch;
use super::adder::{Adder, adder};
use super::digits::{WIDEST, Window, shortest};
use super::long::weighted_sum;
use super::planes::{self, Buckets};
use super::points::{Labelled, Points, Term, write_point};
use super::runs::{Runs, Summer};
use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
use crate::field::PrimeField;
use crate::field::backend::{element, words_of};
use crate::field::integer::{bit_length, window};

/// Public points of [`G1`](crate::G1) or [`G2`](crate::G2), prepared for many multi-scalar
/// multiplications.
///
/// The table holds each point times 2^i, for every bit position i at which a digit of a scalar may begin. An MSM
/// then needs only one set of Pippenger's buckets, and almost no doublings.
///
/// For a short list the table has at most 2^14 points. For 4096 points on BLS12-381 it has 20 multiples of each.
/// Building it costs about one doubling for each point and each bit of the group order r, in a time that depends on
/// the points.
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
    count: usize,
    /// The words of the original points, for calls whose scalars are too few or too short to repay the tables.
    points: Vec<u64>,
    /// A table for each [`PART`] points.
    tables: Vec<Table>,
    /// The `shift` of the adder that built the tables. An adder with another shift cannot read them.
    shift: i32,
    /// Whether some point is undefined, the affine form of (0 : 0 : 0). Every MSM is then undefined too.
    is_undefined: bool,
    group: PhantomData<G>,
}

/// The most points in one table. The limit keeps the index of every multiple within 31 bits.
const PART: usize = 1 << 20;

/// Points, and a scalar for each.
type Lists<M> = (Vec<Affine<M>>, Vec<Scalar<<M as Model>::Curve>>);

#[derive(Clone)]
struct Table {
    layout: Layout,
    /// For each point, its multiple by 2^(stride·i) for each row i.
    multiples: Points,
}

/// How scalars are cut into digits. A digit has `width` bits, and may begin at any multiple of `stride`, which
/// divides `width`. The table has a row for each such position. A stride below the width costs more rows, but lets
/// the digits skip runs of equal bits, as a sliding window does.
#[derive(Clone, Copy)]
struct Layout {
    stride: usize,
    width: usize,
    rows: usize,
}

impl Layout {
    /// The default limit on the points in a table whose stride is below its width.
    const SMALL: usize = 1 << 14;

    /// The layout with the cheapest MSM for `count` points, whose [`shortest`] integers have fewer than `bits` bits.
    /// Its stride is below its width only if the table then holds at most `room` points.
    ///
    /// The estimate of the cost counts one addition for each digit. With stride s, on average s/(2^s − 1) bits are
    /// skipped after a digit, and one bucket in 2^s stays empty. Each of the other buckets, of 2^(width − 1) in all,
    /// is priced at 11/8 of an addition.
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
            count * bits * values / span + (11 << layout.width) / 16 * values / (values + 1)
        };
        let cheapest = layouts.filter(fits).min_by_key(cost);
        cheapest.unwrap_or(Self {
            stride: 1,
            width: 1,
            rows: bits,
        })
    }

    /// The total length of a call's scalars, in bits, above which the table beats a plain MSM: two bits for each
    /// bucket, and at least two and a half full scalars.
    fn break_even<M: Model>(&self) -> usize {
        let bits = <M::Curve as CurveParams>::ScalarField::BITS as usize;
        (1 << self.width).max(bits * 5 / 2)
    }
}

impl<M: Model> MsmTable<Projective<M>> {
    /// Builds the table for `points`.
    pub fn new(points: &[Affine<M>]) -> Self {
        Self::with_room(points, Layout::SMALL)
    }

    /// Builds a smaller table than [`new`](Self::new) does, for a program that keeps many tables of short lists. It
    /// holds one multiple of a point for each digit of a scalar. For 64 points on BLS12-381 that is 29 multiples of
    /// each, in place of 255.
    pub fn compact(points: &[Affine<M>]) -> Self {
        Self::with_room(points, 0)
    }

    fn with_room(points: &[Affine<M>], room: usize) -> Self {
        let bits = <M::Curve as CurveParams>::ScalarField::BITS;
        let (adder, layout) = (
            &*adder::<M>(),
            Layout::new(points.len().min(PART), bits as usize, room),
        );
        let mut words = vec![0; size_of_val(points) / 8];
        for (words, point) in words.chunks_mut(adder.point_len()).zip(points) {
            write_point(words, point);
        }
        let table = |points| Table::new(adder, &Points::enter(adder, points), layout);
        Self {
            count: points.len(),
            points: words,
            tables: points.chunks(PART).map(table).collect(),
            shift: adder.shift(),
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
        LengthMismatch::check(self.count, scalars.len())?;
        if self.is_undefined {
            return Ok(Projective::UNDEFINED);
        }
        let adder = &*adder::<M>();
        // If the limit on the back end has changed since the tables were built, their stored form may not suit this
        // adder. The plain MSM is then used, whatever the scalars are.
        let most_bits = match self.tables.first() {
            Some(table) if self.shift == adder.shift() => table.layout.break_even::<M>(),
            _ => usize::MAX,
        };
        if let Some((points, scalars)) = self.terms_within(most_bits, scalars) {
            return Projective::msm_vartime(&points, &scalars);
        }
        let planes = |(table, scalars): (&Table, &[Scalar<M::Curve>])| {
            let mut digits = Vec::with_capacity(scalars.len());
            for (i, scalar) in non_zero(scalars) {
                let (integer, is_negative) = shortest(&scalar.0);
                table.push_digits(&mut digits, i, integer.as_ref(), is_negative);
            }
            table.planes(adder, digits)
        };
        let planes = Vec::from_iter(self.tables.iter().zip(scalars.chunks(PART)).map(planes));
        Ok(weighted_sum(&planes))
    }

    /// Collects the points whose scalars are not zero, with those scalars, for a plain MSM. It returns `None` if the
    /// scalars have more than `bits` bits in all.
    fn terms_within(&self, mut bits: usize, scalars: &[Scalar<M::Curve>]) -> Option<Lists<M>> {
        let mut terms = Lists::default();
        for (i, scalar) in non_zero(scalars) {
            bits = bits.checked_sub(bit_length(shortest(&scalar.0).0.as_ref()) as usize)?;
            let [x, y] = [2 * i, 2 * i + 1].map(|index| element(&self.points, index));
            terms.0.push(Affine { x, y });
            terms.1.push(*scalar);
        }
        Some(terms)
    }
}

/// The scalars that are not zero, with their indices.
fn non_zero<C: CurveParams>(scalars: &[Scalar<C>]) -> impl Iterator<Item = (usize, &Scalar<C>)> {
    let indexed = scalars.iter().enumerate();
    indexed.filter(|(_, scalar)| words_of(&scalar.0).iter().any(|&word| word != 0))
}

impl Table {
    fn new(adder: &dyn Adder, points: &Points, layout: Layout) -> Self {
        let mut multiples = Points::new(adder, points.signs.len() * layout.rows);
        let terms = Vec::from_iter((0..points.signs.len()).filter_map(|i| points.term(i, false)));
        let mut accumulators = adder.accumulators();
        for terms in terms.chunks(adder.batch_len()) {
            accumulators.start(&points.words, terms);
            for row in 0..layout.rows {
                for _ in 0..layout.stride * row.min(1) {
                    accumulators.double(terms.len());
                }
                let slot = |term: &Term| (term.index() * layout.rows + row) as u32;
                accumulators.store(
                    0..terms.len(),
                    &Vec::from_iter(terms.iter().map(slot)),
                    &mut multiples,
                );
            }
        }
        Self { layout, multiples }
    }

    /// Appends the non-zero digits of `integer`, negated if `is_negative`, for point `index`. Each is recorded as
    /// the index of a bucket and the tabulated multiple that goes into it.
    fn push_digits(
        &self,
        digits: &mut Vec<(u32, Term)>,
        index: usize,
        integer: &[u64],
        is_negative: bool,
    ) {
        let Layout {
            stride,
            width,
            rows,
        } = self.layout;
        let (mut row, len, rows_of_digit) = (0, bit_length(integer) as usize, width / stride);
        while row < rows && row * stride <= len {
            // Booth's digits add up to the integer wherever the windows are cut, and a run of equal bits gives the
            // digit zero. So rows within such a run are skipped.
            let bits = window(integer, (row * stride) as i32 - 1);
            let equal = (bits ^ bits >> 1 | 1 << 63).trailing_zeros();
            if equal >= stride as u32 {
                row += (equal / stride as u32) as usize;
                continue;
            }
            let (size, is_opposite) = Window::signed(0, width).digit_of(bits);
            if let Some(term) = self
                .multiples
                .term(index * rows + row, is_opposite != is_negative)
            {
                digits.push((size as u32 - 1, term));
            }
            row += rows_of_digit;
        }
    }

    /// Adds up the buckets of these digits, and combines them into one point for each bit position.
    fn planes(&self, adder: &dyn Adder, digits: Vec<(u32, Term)>) -> Labelled {
        let (count, mut runs) = (Window::signed(0, self.layout.width).size(), Runs::default());
        runs.push_sorted(
            count,
            digits.iter().map(|&(bucket, term)| (bucket as usize, term)),
        );
        drop(digits);
        let summer = &mut Summer::new(adder);
        let buckets = summer.sums(&self.multiples.words, &runs);
        planes::planes(
            summer,
            buckets,
            vec![Buckets {
                first: 0,
                count,
                position: 0,
            }],
        )
    }
}

impl<G> fmt::Debug for MsmTable<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("MsmTable");
        table.field("points", &self.count).finish_non_exhaustive()
    }
}
