//! Tables for many multiples of one element.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use zeroize::{Zeroize, Zeroizing};

use super::comb::fold_signs;
use super::{Element, FpOf, Point, ResiduesOf};
use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
use crate::field::backend::{
    AnyCpu, Carrier, Elements, InWords, TimingMode, Values, element, mask, on_backend, words_of,
};
use crate::field::operators::binary;
use crate::field::{PrimeField, integer::window};

/// The bits of the scalar that one row of a table covers.
const WIDTH: usize = 5;
/// The entries in a row.
const ROW: usize = 1 << (WIDTH - 1);

/// Multiples of one element of [`G1`](crate::G1), [`G2`](crate::G2) or [`Gt`](crate::Gt), with
/// which `&table * scalar` takes no doubling. It takes constant time.
///
/// The table holds 16 elements for every 5 bits of r: 77 KiB in G1 of BLS12-381. It is wiped when
/// dropped.
///
/// ```
/// use sextic::{Bn254, FixedBase, G1, Scalar};
///
/// let g = G1::<Bn254>::generator();
/// let table = FixedBase::new(&g);
/// assert_eq!(&table * Scalar::from(3), g + g + g);
/// ```
#[derive(Clone)]
pub struct FixedBase<G> {
    pub(crate) words: Zeroizing<Vec<u64>>,
    group: PhantomData<G>,
}

/// A group that has a [`FixedBase`]: [`G1`](crate::G1), [`G2`](crate::G2) or [`Gt`](crate::Gt). Only
/// this crate implements it.
///
/// ```
/// use sextic::{FixedBase, Scalar, curves::Tabulated};
///
/// fn multiples<G: Tabulated>(base: &G, scalars: &[Scalar<G::Curve>]) -> Vec<G> {
///     let table = FixedBase::new(base);
///     scalars.iter().map(|scalar| &table * scalar).collect()
/// }
/// ```
pub trait Tabulated: Default {
    /// The curve whose scalars multiply the group.
    type Curve: CurveParams;

    /// The [`multiples`] of `self`.
    #[doc(hidden)]
    fn tabulate(&self) -> FixedBase<Self>;
    /// See [`look_up`].
    #[doc(hidden)]
    fn look_up(table: &FixedBase<Self>, scalar: &Scalar<Self::Curve>) -> Self;
}

impl<G: Tabulated> FixedBase<G> {
    /// Tabulates `base`, at the cost of one group operation for each entry.
    pub fn new(base: &G) -> Self {
        base.tabulate()
    }

    pub(crate) fn from_words(words: Vec<u64>) -> Self {
        Self {
            words: Zeroizing::new(words),
            group: PhantomData,
        }
    }
}

binary!([G: Tabulated] Mul mul, |table: FixedBase<G>, s: Scalar<G::Curve>| -> G { G::look_up(table, s) });

/// Wipes the table of a secret base, and leaves that of the identity.
impl<G: Tabulated> Zeroize for FixedBase<G> {
    fn zeroize(&mut self) {
        *self = Self::new(&G::default());
    }
}

impl<G> fmt::Debug for FixedBase<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FixedBase").finish_non_exhaustive()
    }
}

fn rows<R: PrimeField>() -> usize {
    (R::BITS as usize).div_ceil(WIDTH)
}

/// How many elements a table has.
pub fn table_len<R: PrimeField>() -> usize {
    rows::<R>() * ROW
}

/// Passes on the base times 32^i·(1, 3, …, 31), row by row.
#[inline(never)]
pub fn multiples<G: Element, R: PrimeField>(base: &G, each: &mut dyn FnMut(&G)) {
    let mut base = *base;
    for _ in 0..rows::<R>() {
        let (twice, mut entry) = (base.double(), base);
        each(&entry);
        for _ in 1..ROW {
            entry = entry.add(&twice);
            each(&entry);
        }
        base = base.add(&entry);
    }
}

/// Copies one entry of a row, and reads them all.
fn scan(row: &[u64], index: u64, out: &mut [u64]) {
    out.fill(0);
    for (i, entry) in (0..).zip(row.chunks(out.len())) {
        let wanted = mask(i == index);
        for (out, word) in out.iter_mut().zip(entry) {
            *out |= word & wanted;
        }
    }
}

/// The sum of one entry from each row. `load` converts the words of an entry.
///
/// With n bits in all, the bits of (s + 2^n − 1)/2 mod r are a binary form of s in the digits ±1.
#[inline(never)]
pub fn look_up<G: Element, R: PrimeField>(
    table: &[u64],
    scalar: &R,
    load: &dyn Fn(&[u64]) -> G,
) -> G {
    let (rows, mut power) = (rows::<R>(), [0; 33]);
    power[rows * WIDTH / 64] = 1 << (rows * WIDTH % 64);
    let power = R::from_words_reduced(&power[..=rows * WIDTH / 64]);
    let signs = (*scalar + power - R::ONE).half().to_words();
    let len = table.len() / rows;
    let mut entry = Zeroizing::new(alloc::vec![0; len / ROW]);
    let mut term = |row: usize| {
        let (index, negative) = fold_signs(window(signs.as_ref(), (row * WIDTH) as i32), ROW);
        scan(&table[row * len..][..len], index, &mut entry);
        let term = &load(&entry);
        G::select(term, &term.neg(), negative)
    };
    let mut sum = term(0);
    for row in 1..rows {
        sum = sum.add(&term(row));
    }
    sum
}

impl<M: Model> Tabulated for Projective<M> {
    type Curve = M::Curve;

    #[inline(never)]
    fn tabulate(&self) -> FixedBase<Self> {
        let _mode = TimingMode::enter();
        let count = table_len::<<M::Curve as CurveParams>::ScalarField>();
        let (mut points, base) = (
            Vec::with_capacity(count),
            &Point::<M, InWords<FpOf<M>>>::enter(AnyCpu, self),
        );
        multiples::<_, <M::Curve as CurveParams>::ScalarField>(base, &mut |point| {
            points.push(point.leave())
        });
        let mut affine = alloc::vec![Affine::identity(); count];
        Self::batch_normalize_into(&points, &mut affine);
        let mut table = Vec::with_capacity(size_of_val(&affine[..]) / 8);
        for (point, affine) in points.iter_mut().zip(&mut affine) {
            table.extend_from_slice(words_of(&affine.x));
            table.extend_from_slice(words_of(&affine.y));
            for secret in [
                &mut point.x,
                &mut point.y,
                &mut point.z,
                &mut affine.x,
                &mut affine.y,
            ] {
                secret.raw_mut().wipe();
            }
        }
        FixedBase::from_words(table)
    }

    fn look_up(table: &FixedBase<Self>, scalar: &Scalar<M::Curve>) -> Self {
        on_backend!(ResiduesOf<M>, look_up_on::<M>(&table.words, scalar))
    }
}

#[inline(never)]
fn look_up_on<M: Model, K: Carrier<Native = FpOf<M>>>(
    cpu: K::Cpu,
    table: &[u64],
    scalar: &Scalar<M::Curve>,
) -> Projective<M> {
    let load = |entry: &[u64]| {
        let (x, y) = (element(entry, 0), element(entry, 1));
        Point::<M, K>::enter(cpu, &Affine { x, y }.into())
    };
    look_up(table, &scalar.0, &load).leave()
}
