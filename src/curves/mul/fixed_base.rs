//! Fixed-base scalar multiplication: a table for multiplying one element by many secret scalars.
//!
//! A scalar s is split, as for a single multiplication, into odd parts kⱼ with s = Σ kⱼ·σʲ, where σ is the group's
//! endomorphism (see [`comb::multiple`](super::comb::multiple)). Each part is written in binary with the digits ±1,
//! and cut into windows, so the value of a window is an odd integer.
//!
//! One table serves all the parts. It has a row for each window. With windows of five bits and the base B:
//!
//! ```text
//! row 0        B        3·B        5·B   …       31·B
//! row 1     2⁵·B     3·2⁵·B     5·2⁵·B   …    31·2⁵·B
//! row 2    2¹⁰·B    3·2¹⁰·B    5·2¹⁰·B   …   31·2¹⁰·B
//! ```
//!
//! So kⱼ·B is a sum of one entry, or its opposite, from each row. Powers of σ then join the parts.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::array::from_fn;
use core::fmt;
use core::iter::zip;
use core::ops::Range;
use core::panic::AssertUnwindSafe;

use zeroize::Zeroize;

use super::comb::{odd_digits, odd_parts, sharing};
use super::{Element, FpOf, Point, ResiduesOf};
use crate::curves::params::lattice::{Lattice, Parts};
use crate::curves::{CurveParams, Model, Projective, Scalar};
use crate::field::backend::{Carrier, TimingMode, Values, on_backend};
use crate::field::operators::binary;

/// A precomputed table for multiplying one element of [`G1`](crate::G1), [`G2`](crate::G2) or [`Gt`](crate::Gt) by
/// many scalars. `&table * scalar` needs no doublings, and takes about half the time of `base * scalar`. Building
/// the table and using it both take constant time.
///
/// The table is in the form of the [`Backend`](crate::Backend) that was in use when it was built, and
/// stays on that back end. It is wiped when dropped.
///
/// ```
/// use sextic::{Bn254, FixedBase, G1, Scalar};
///
/// let g = G1::<Bn254>::generator();
/// let table = FixedBase::new(&g);
/// assert_eq!(&table * Scalar::from(3), g + g + g);
/// ```
//
// `AssertUnwindSafe` is justified because a table is plain data that never changes, so no panic can spoil it.
pub struct FixedBase<G>(AssertUnwindSafe<Box<dyn AnyTable<G>>>);

/// A group that has a [`FixedBase`]: [`G1`](crate::G1), [`G2`](crate::G2) or [`Gt`](crate::Gt). Only
/// this crate implements it.
///
/// ```
/// use sextic::{Bn254, FixedBase, G1, Scalar, curves::Tabulated};
///
/// fn multiples<G: Tabulated>(base: &G, scalars: &[Scalar<G::Curve>]) -> Vec<G> {
///     let table = FixedBase::new(base);
///     scalars.iter().map(|scalar| &table * scalar).collect()
/// }
///
/// let g = G1::<Bn254>::generator();
/// assert_eq!(multiples(&g, &[1.into(), 2.into()]), [g, g + g]);
/// ```
pub trait Tabulated: Default + 'static {
    /// The curve whose scalars multiply the group.
    type Curve: CurveParams;

    /// The lattice by which scalars are split.
    #[doc(hidden)]
    const LATTICE: &'static Lattice;

    /// The table of `self`, on the back end in use.
    #[doc(hidden)]
    fn tabulate(&self) -> FixedBase<Self>;
}

impl<G: Tabulated> FixedBase<G> {
    /// Builds the table for `base`, in the time of a few scalar multiplications.
    pub fn new(base: &G) -> Self {
        base.tabulate()
    }

    /// Tabulates a base that is on some carrier. `leave` takes an element from there to words.
    #[inline(never)]
    pub(crate) fn of<E: Element + Send + Sync + 'static>(base: &E, leave: fn(&E) -> G) -> Self {
        // The list never grows, which would leave a copy behind.
        let mut entries = Vec::<E>::with_capacity(windows(E::LATTICE).map(row_room::<E>).sum());
        let mut first = *base;
        for window in windows(E::LATTICE) {
            let (twice, mut entry) = (&first.double(), first);
            entries.push(entry);
            for index in 1..row_len(window) {
                entry.double_and_add(0, twice);
                match entries.last_mut() {
                    Some(last) if is_packed::<E>() && index % 2 == 1 => {
                        <E::Coordinates as Values>::Base::pack(
                            last.coordinates_mut(),
                            entry.coordinates(),
                        )
                    }
                    _ => entries.push(entry),
                }
            }
            first.double_and_add(0, &entry);
        }
        Self(AssertUnwindSafe(Box::new(Table { entries, leave })))
    }
}

binary!([G: Tabulated] Mul mul, |table: FixedBase<G>, s: Scalar<G::Curve>| -> G {
    let _mode = TimingMode::enter();
    table.0.multiple(&odd_parts(G::LATTICE, &s.0))
});

impl<G> Clone for FixedBase<G> {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.boxed_clone()))
    }
}

/// Wipes the table, for a base that is secret, and replaces it by the table of the identity.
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

/// The bits of a part that each row covers: about five, and at most six. A wider window saves
/// additions, and loses as much in reading its longer row.
fn windows(lattice: &Lattice) -> impl Iterator<Item = Range<usize>> {
    let (bits, rows) = (lattice.bits, ((lattice.bits + 2) / 5).max(1));
    (0..rows).map(move |row| row * bits / rows..(row + 1) * bits / rows)
}

/// The number of entries in a window's row: one for each positive odd value that the window can have.
fn row_len(window: Range<usize>) -> usize {
    1 << (window.len() - 1)
}

/// Whether the carrier of `E` stores two entries in one element.
const fn is_packed<E: Element>() -> bool {
    <E::Coordinates as Values>::Base::PACKS
}

/// The number of elements that a window's row takes.
fn row_room<E: Element>(window: Range<usize>) -> usize {
    row_len(window) >> u32::from(is_packed::<E>())
}

/// The table on one carrier. `entries` holds the rows back to back, as elements of type `E`, and `leave` converts
/// such an element to the public group `G`.
struct Table<E: Element, G> {
    entries: Vec<E>,
    leave: fn(&E) -> G,
}

impl<E: Element, G> Table<E, G> {
    /// Multiplies the base by the scalar that has these parts. Each pass over the table looks up the entries for `N`
    /// parts at once, 2 or 4.
    ///
    /// The parts of a pass are evenly spaced, and each half of their sums is joined to the other. So most of the maps
    /// are high powers of σ, which are the cheapest: their constants lie in smaller fields.
    #[inline(always)]
    fn multiple_by<const N: usize>(&self, parts: &Parts) -> E {
        let (lattice, mut total) = (E::LATTICE, self.entries[0]);
        let (sums, terms) = (&mut [total; N], &mut [total; N]);
        let passes = lattice.dimension / N;
        for first in (0..passes).rev() {
            let mut rest = &self.entries[..];
            for window in windows(lattice) {
                let digits =
                    from_fn(|n| odd_digits(lattice, parts, first + n * passes, window.clone()));
                let row;
                (row, rest) = rest.split_at(row_room::<E>(window.clone()));
                let is_first = window.start == 0;
                E::look_up(
                    if is_first { sums } else { terms },
                    row,
                    is_packed::<E>(),
                    digits,
                );
                if !is_first {
                    zip(&mut *sums, &*terms).for_each(|(sum, term)| sum.double_and_add(0, term));
                }
            }
            for n in (1..N).rev() {
                let half = 1 << n.ilog2();
                let image = &sums[n].endomorphism(half * passes);
                sums[n - half].double_and_add(0, image);
            }
            total = match first + 1 == passes {
                true => sums[0],
                false => total.endomorphism(1).add(&sums[0]),
            };
        }
        total
    }
}

impl<E: Element, G> Drop for Table<E, G> {
    fn drop(&mut self) {
        self.entries.iter_mut().for_each(E::wipe);
    }
}

/// A [`Table`] on any carrier.
trait AnyTable<G>: Send + Sync {
    /// The multiple of the base by the scalar that has these [`odd_parts`].
    fn multiple(&self, parts: &Parts) -> G;
    fn boxed_clone(&self) -> Box<dyn AnyTable<G>>;
}

impl<E: Element + Send + Sync + 'static, G: 'static> AnyTable<G> for Table<E, G> {
    fn multiple(&self, parts: &Parts) -> G {
        (self.leave)(&if const { sharing(E::LATTICE) == 4 } {
            self.multiple_by::<4>(parts)
        } else {
            self.multiple_by::<2>(parts)
        })
    }

    fn boxed_clone(&self) -> Box<dyn AnyTable<G>> {
        let (entries, leave) = (self.entries.clone(), self.leave);
        Box::new(Self { entries, leave })
    }
}

impl<M: Model> Tabulated for Projective<M> {
    type Curve = M::Curve;

    const LATTICE: &'static Lattice = &M::GROUP.lattice;

    fn tabulate(&self) -> FixedBase<Self> {
        fn tabulate_on<M: Model, K: Carrier<Native = FpOf<M>>>(
            cpu: K::Cpu,
            base: &Projective<M>,
        ) -> FixedBase<Projective<M>> {
            FixedBase::of(&Point::<M, K>::enter(cpu, base), Point::leave)
        }
        on_backend!(ResiduesOf<M>, tabulate_on::<M>(self))
    }
}
