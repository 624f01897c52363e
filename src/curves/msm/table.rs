//! Many sums over the same points.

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
use crate::field::backend::element;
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
    count: usize,
    /// The words of the points themselves.
    points: Vec<u64>,
    /// A table for each [`PART`] points.
    tables: Vec<Table>,
    /// That of the adder which stored them.
    shift: i32,
    /// Whether some point is the affine form of (0 : 0 : 0), which then is every sum.
    is_undefined: bool,
    group: PhantomData<G>,
}

/// The most points of one table. It keeps the number of its multiples within 31 bits.
const PART: usize = 1 << 20;

/// Points, and a scalar for each.
type Lists<M> = (Vec<Affine<M>>, Vec<Scalar<<M as Model>::Curve>>);

#[derive(Clone)]
struct Table {
    layout: Layout,
    /// For each point, its multiple by 2^(stride·i) for each row i.
    multiples: Points,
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
    /// Each of the 2^(width − 1) buckets is priced at 11/8 of an addition.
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

    /// How many bits a call's scalars must have in all to repay the buckets: two for each bucket, and at
    /// least two and a half full scalars.
    fn break_even<M: Model>(&self) -> usize {
        let bits = <M::Curve as CurveParams>::ScalarField::BITS as usize;
        (1 << self.width).max(bits * 5 / 2)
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
        // The stored form changes with the limit on the back end.
        let most_bits = match self.tables.first() {
            Some(table) if self.shift == adder.shift() => table.layout.break_even::<M>(),
            _ => usize::MAX,
        };
        if let Some((points, scalars)) = self.terms_within(most_bits, scalars) {
            return Projective::msm_vartime(&points, &scalars);
        }
        let planes = |(table, scalars): (&Table, &[Scalar<M::Curve>])| {
            let mut digits = Vec::new();
            for (i, scalar) in scalars
                .iter()
                .enumerate()
                .filter(|(_, s)| **s != Scalar::ZERO)
            {
                let (integer, is_negative) = shortest(&scalar.0);
                table.push_digits(&mut digits, i, integer.as_ref(), is_negative);
            }
            table.planes(adder, digits)
        };
        let planes = Vec::from_iter(self.tables.iter().zip(scalars.chunks(PART)).map(planes));
        Ok(weighted_sum(&planes))
    }

    /// The terms whose scalars are not zero, unless those scalars have more than `bits` bits in all.
    fn terms_within(&self, mut bits: usize, scalars: &[Scalar<M::Curve>]) -> Option<Lists<M>> {
        let mut terms = Lists::default();
        for (i, scalar) in scalars.iter().enumerate() {
            if *scalar != Scalar::ZERO {
                bits = bits.checked_sub(bit_length(shortest(&scalar.0).0.as_ref()) as usize)?;
                let [x, y] = [2 * i, 2 * i + 1].map(|index| element(&self.points, index));
                terms.0.push(Affine { x, y });
                terms.1.push(*scalar);
            }
        }
        Some(terms)
    }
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

    /// Appends the digits of ±`integer` for point `index`. Each is a bucket, and the multiple that goes there.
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
        let (mut row, end) = (0, rows.min(bit_length(integer) as usize / stride + 1));
        let rows_of_digit = width / stride;
        while row < end {
            // Booth's digits sum to the integer however it is cut, and a run of equal bits makes none.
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

    /// The planes of the sum of these digits.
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
