//! The twiddle factors of the butterflies.
//!
//! Block b of any level holds a polynomial modulo x^2m − t_b². Its butterflies split that modulo x^m − t_b
//! and x^m + t_b, which are the blocks 2b and 2b + 1 of the next level. So t₀ = 1, t_(2^j) has order
//! 2^(j + 2), and t_b is the product of those for the bits of b. The inverse butterflies take 1/t_b.

use alloc::borrow::Cow;
use alloc::vec;
use alloc::vec::Vec;

use crate::field::PrimeField;
use crate::field::backend::{Factors, power_of_two};

/// So many low bits of b are tabulated. Blocks with a higher bit cost one more product each.
const LOW_BITS: usize = 15;

/// The factors t_b, each times the power of two that a back end wants.
#[derive(Clone)]
pub struct Twiddles<F> {
    /// t₁, t₂, t₄, …
    roots: Vec<F>,
    /// t_b·2^shift for the first blocks.
    low: Vec<F>,
    shift: i32,
}

impl<F: PrimeField> Twiddles<F> {
    /// For a root of order 2^log.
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

    /// The factors 1/t_b. If b and c are as far from either end of the range from 2^j to 2^(j + 1) − 1, then
    /// t_b·t_c = −1.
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

    /// The same factors, with this shift.
    pub fn shifted(&self, shift: i32) -> Cow<'_, Self> {
        if shift == self.shift {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(Self::tabulate(self.roots.clone(), shift))
        }
    }

    /// The factors of a run of blocks. Its length is a power of two, up to 2^15, that divides `first`.
    #[inline]
    pub fn run(&self, first: usize, len: usize) -> Factors<'_, F> {
        let high = (LOW_BITS..self.roots.len()).filter(|bit| first >> bit & 1 == 1);
        Factors {
            list: &self.low[first % (1 << LOW_BITS)..][..len],
            common: high.map(|bit| self.roots[bit]).reduce(|a, b| a * b),
        }
    }

    /// The same factors, one by one.
    #[inline]
    pub fn each(&self, first: usize, len: usize) -> impl Iterator<Item = F> {
        let Factors { list, common } = self.run(first, len);
        (list.iter()).map(move |&factor| common.map_or(factor, |common| factor * common))
    }
}
