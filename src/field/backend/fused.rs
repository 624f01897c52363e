//! The interface to the kernels on lanes that work on whole lists in one prime field: passes of an FFT, and
//! arithmetic on slices.
//!
//! Each kernel splits its elements into limbs once, works on them with lazy sums, and converts them back once.
//! All take constant time in the elements, and wipe their scratch memory.

use crate::field::PrimeField;

/// An entry of a list, which wraps one field element.
pub trait Entry: Copy + Send + Sync + 'static {
    type Field: PrimeField;

    fn from_field(field: Self::Field) -> Self;
    fn field(&self) -> &Self::Field;
    fn field_mut(&mut self) -> &mut Self::Field;
}

/// Which way the levels of an FFT run, and with which butterfly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the longest blocks to the shortest, by (a, b) ↦ (a + t·b, a − t·b).
    Forward,
    /// From the shortest blocks to the longest, by (a, b) ↦ (a + b, t·(a − b)).
    Inverse,
}

impl Direction {
    /// The indices of `count` levels, in the order in which they run. Level l has 2^l blocks.
    pub fn levels(self, count: u32) -> impl Iterator<Item = u32> {
        (0..count).map(move |step| match self {
            Self::Forward => step,
            Self::Inverse => count - 1 - step,
        })
    }
}

/// The twiddle factors t of consecutive blocks: each entry of `list`, times `common` if there is one.
pub struct Factors<'a, F> {
    pub list: &'a [F],
    pub common: Option<F>,
}

/// A function that returns the [`Factors`] of a run of consecutive blocks, given its first block and its
/// length.
pub type FactorsOf<'a, 'b, F> = &'a dyn Fn(usize, usize) -> Factors<'b, F>;

/// The passes of an FFT. Each level splits every block in two: block b becomes the blocks 2b and 2b + 1 of the
/// next level. All butterflies in a block use one twiddle factor, which is 1 for block 0.
///
/// ```text
/// level 0   |               0               |
/// level 1   |       0       |       1       |
/// level 2   |   0   |   1   |   2   |   3   |
/// ```
pub trait Passes<T: Entry>: Sync {
    /// How many lanes there are.
    fn width(&self) -> usize;
    /// The scaling that these kernels expect: a list of twiddle factors must hold t·2^shift for each factor t.
    fn shift(&self) -> i32;

    /// Runs k levels on one block, which is viewed as 2^k `rows`, by transforming each column. It then
    /// multiplies the results by the public factor `scale`, if there is one.
    ///
    /// The length of a row must be a multiple of the width. Entry 2^l + i of `factors` is the twiddle factor of
    /// block i of level l, where both are counted within these rows. `is_first` says that the rows are block 0.
    fn columns(
        &self,
        direction: Direction,
        rows: &mut [&mut [T]],
        factors: &[T::Field],
        is_first: bool,
        scale: Option<&T::Field>,
    );

    /// Runs all the levels of consecutive blocks of `len` values, from block `first` on. The number of blocks
    /// is a multiple of the width.
    fn blocks(
        &self,
        direction: Direction,
        values: &mut [T],
        len: usize,
        first: usize,
        factors: FactorsOf<T::Field>,
    );

    /// Multiplies value i by first·ratioⁱ, like [`Slices::scale_by_powers`].
    fn scale(&self, values: &mut [T], first: &T::Field, ratio: &T::Field);
}

/// Arithmetic on slices. Where a method takes two slices, they must have the same length.
pub trait Slices<T: Entry> {
    /// About how many times longer a product takes here than on the fastest lanes: 1, 2 or 4.
    fn slowness(&self) -> usize {
        4
    }

    /// aᵢ ← aᵢ·bᵢ.
    fn mul(&self, a: &mut [T], b: &[T]);
    /// aᵢ ← aᵢ·factor.
    fn scale(&self, a: &mut [T], factor: &T::Field);
    /// aᵢ ← aᵢ·first·ratioⁱ.
    fn scale_by_powers(&self, a: &mut [T], first: &T::Field, ratio: &T::Field);
    /// aᵢ ← aᵢ + bᵢ·factor.
    fn add_scaled(&self, a: &mut [T], b: &[T], factor: &T::Field);
    /// Σ aᵢ·bᵢ.
    fn inner_product(&self, a: &[T], b: &[T]) -> T::Field;
    /// Σ aᵢ·xⁱ.
    fn evaluate(&self, a: &[T], x: &T::Field) -> T::Field;
    /// aᵢ ← 1/aᵢ, where zero stays zero.
    fn invert(&self, a: &mut [T]);
}
