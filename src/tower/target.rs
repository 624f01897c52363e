//! What the pairing asks of F_{p^k}. [`Sextic`](super::Sextic) runs one element in each lane of its
//! carrier; [`Spread`](super::Spread) runs a single element over all four.

use super::{LineShape, Tower};
use crate::field::PrimeField;
use crate::field::carrier::{Cpu, Mask, Vector};

/// The most elements that are decompressed together.
pub const MAX_STOPS: usize = 4;

/// The constants of x ↦ x^(p^power).
#[derive(Clone, Copy)]
pub struct Frobenius {
    pub power: usize,
    /// Those of Fq.
    pub below: &'static [u64],
    /// ξ^(j(p^power − 1)/6) for j from 1 to 5.
    gammas: &'static [u64],
}

impl Frobenius {
    /// The map for a power from 1 to k/6.
    pub fn new<T: Tower>(power: usize) -> Self {
        let (words, e) = (T::Fp::MODULUS.len(), T::Fq::DEGREE);
        let len = (6 * e - 1) * words;
        let (below, gammas) = T::FROBENIUS[(power - 1) * len..][..len].split_at((e - 1) * words);
        Self {
            power,
            below,
            gammas,
        }
    }

    /// The factor that w^j picks up, for j from 1 to 5.
    pub fn gamma(&self, j: usize) -> &'static [u64] {
        let len = self.gammas.len() / 5;
        &self.gammas[(j - 1) * len..][..len]
    }
}

/// Elements of `Fq[w]/(w⁶ − ξ)`, however they lie in the lanes.
#[doc(hidden)]
pub trait Target: Copy + Send + Sync {
    type Cpu: Cpu;
    /// The value of a line: see `LineShape`.
    type Line: Copy;
    /// Karabina's four coefficients of an element of the cyclotomic subgroup.
    type Compressed: Copy;

    /// How many independent elements a value holds.
    const ELEMENTS: usize;
    /// What decompressing costs, and what each element adds to that, in units of the time that a
    /// compressed squaring saves.
    const DECOMPRESSION_COST: [usize; 2];

    fn identity(cpu: Self::Cpu) -> Self;
    /// Converts [`ELEMENTS`](Self::ELEMENTS) elements from the words of a [`Sextic`](super::Sextic).
    fn enter(cpu: Self::Cpu, elements: [&[u64]; 4]) -> Self;
    /// Converts to scalars, of which the first [`ELEMENTS`](Self::ELEMENTS) count.
    fn leave<T: Tower>(&self) -> [super::Fk<T>; 4];

    /// `b` if `mask` has all its lanes, and `a` if it has none.
    fn either(a: &Self, b: &Self, mask: Mask) -> Self;

    fn times(&self, other: &Self) -> Self;
    fn times_self(&self) -> Self;
    /// x^(p^(k/2)), which is the inverse in the cyclotomic subgroup.
    fn conjugated(&self) -> Self;
    fn mapped(&self, frobenius: Frobenius) -> Self;
    /// The inverse, or zero for zero. `q` is the Frobenius map of Fq.
    fn inverted(&self, q: Frobenius) -> Self;

    /// *Twice* the product with a line.
    fn times_line<S: LineShape>(&self, line: &Self::Line) -> Self;
    /// The product of two lines, up to a factor in Fp.
    fn from_lines<S: LineShape>(a: &Self::Line, b: &Self::Line) -> Self;

    /// The square of an element of the cyclotomic subgroup, of order q² − q + 1.
    fn cyclotomic_square(&self) -> Self;
    fn compress(&self) -> Self::Compressed;
    fn square_compressed(compressed: &Self::Compressed) -> Self::Compressed;
    /// Decompresses 1 to `MAX_STOPS` elements with one inversion, and passes each with its index.
    fn decompress(compressed: &[Self::Compressed], each: impl FnMut(usize, &Self));

    /// x^(p^power), for any power.
    fn frobenius_power<T: Tower>(&self, power: usize) -> Self {
        let e = T::Fq::DEGREE;
        let (halves, mut left) = (power / (3 * e), power % (3 * e));
        let mut image = if halves % 2 == 1 {
            self.conjugated()
        } else {
            *self
        };
        while left > 0 {
            image = image.mapped(Frobenius::new::<T>(left.min(e)));
            left = left.saturating_sub(e);
        }
        image
    }
}
