//! The twiddle factors of the butterflies.
//!
//! The FFT reduces a polynomial modulo ever smaller factors of xⁿ − 1. At each level the list consists of *blocks*,
//! numbered from 0. Block b, of length 2m, holds a remainder modulo x^(2m) − t_b². Its butterflies map each pair
//! (u, v) from its two halves to (u + t_b·v, u − t_b·v), which splits it in two:
//!
//! ```text
//!                   block b: mod x^(2m) − t_b²
//!                   ╱                       ╲
//! block 2b: mod x^m − t_b          block 2b + 1: mod x^m + t_b
//! ```
//!
//! The *twiddle factor* t_b depends on b alone, and not on the level. t₀ is 1, t_(2^j) is a root of unity of order
//! 2^(j + 2), and any other t_b is the product of the t_(2^j) over the set bits j of b. The inverse butterflies use
//! 1/t_b.

use alloc::borrow::Cow;
use alloc::vec;
use alloc::vec::Vec;

use crate::field::PrimeField;
use crate::field::backend::{Factors, power_of_two};

/// The factors of the blocks below 2^15 are tabulated. The factor of a later block costs further products, by the
/// roots for its higher bits.
const LOW_BITS: usize = 15;

/// The twiddle factors t_b, each multiplied by 2^shift. The back end chooses the shift to suit the form in which it
/// multiplies.
#[derive(Clone)]
pub struct Twiddles<F> {
    /// t₁, t₂, t₄, …
    roots: Vec<F>,
    /// t_b·2^shift for the first blocks.
    low: Vec<F>,
    shift: i32,
}

impl<F: PrimeField> Twiddles<F> {
    /// The factors for a transform of 2^log values, where `root` has order 2^log.
    pub fn new(root: F, log: u32, shift: i32) -> Self {
        let squares = core::iter::successors(Some(root), |root| Some(root.square()));
        let mut roots = Vec::from_iter(squares.take(log.saturating_sub(1) as usize));
        roots.reverse();
        Self::tabulate(roots, shift)
    }

    fn tabulate(roots: Vec<F>, shift: i32) -> Self {
        let mut low = vec![power_of_two::<F>(shift); 1 << roots.len().min(LOW_BITS)];
        for b in 1..low.len() {
            low[b] = low[b & (b - 1)] * roots[b.trailing_zeros() as usize];
        }
        Self { roots, low, shift }
    }

    /// The factors 1/t_b of the inverse transform, which take no inversion. If b and c are equally far from the two
    /// ends of the range from 2^j to 2^(j + 1) − 1, then t_b·t_c = −1. So each such range of the table is reversed
    /// and negated.
    pub fn inverse(&self) -> Self {
        let (mut roots, mut low) = (self.roots.clone(), self.low.clone());
        let mut product = -F::ONE;
        for root in &mut roots {
            product *= *root;
            *root = product;
        }
        for j in 0..low.len().ilog2() {
            low[1 << j..2 << j].reverse();
        }
        low[1..].iter_mut().for_each(|factor| *factor = -*factor);
        Self {
            roots,
            low,
            shift: self.shift,
        }
    }

    /// These factors multiplied by 2^shift in place of their present power of two. The table is rebuilt only if the
    /// shift differs.
    pub fn shifted(&self, shift: i32) -> Cow<'_, Self> {
        if shift == self.shift {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(Self::tabulate(self.roots.clone(), shift))
        }
    }

    /// The factors of the `len` blocks from block `first` on. `len` must be a power of two, at most 2^15, that
    /// divides `first`, so that the blocks share all their untabulated high bits.
    #[inline]
    pub fn run(&self, first: usize, len: usize) -> Factors<'_, F> {
        let high = (LOW_BITS..self.roots.len()).filter(|bit| first >> bit & 1 == 1);
        Factors {
            list: &self.low[first % (1 << LOW_BITS)..][..len],
            common: high.map(|bit| self.roots[bit]).reduce(|a, b| a * b),
        }
    }

    /// Iterates over the factors of the `len` blocks from block `first` on, under the same conditions as `run`.
    #[inline]
    pub fn each(&self, first: usize, len: usize) -> impl Iterator<Item = F> {
        let Factors { list, common } = self.run(first, len);
        (list.iter()).map(move |&factor| common.map_or(factor, |common| factor * common))
    }
}
