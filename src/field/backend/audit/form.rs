//! Exact polynomials in the inputs of a round.
//!
//! Intervals are not enough: they put (a + b)(c + d) − ac − bd at 6 products where the truth is 2, and
//! the error compounds at each level of the tower.

use std::vec::Vec;

use sextic_bounds::Sums;

/// A polynomial of degree 1 or 2, plus multiples of others that were folded.
#[derive(Clone, Default)]
pub struct Form {
    /// Monomials in increasing order, with their coefficients. A monomial is one variable, or two in
    /// the halves of the word.
    terms: Vec<(u64, i64)>,
    /// How many products went into `terms`.
    uncancelled: u64,
    /// How many folded forms were added, and their total size.
    folded: u64,
    folded_size: u64,
}

impl Form {
    pub fn variable(index: usize) -> Self {
        Self {
            terms: [(index as u64, 1)].into(),
            ..Self::default()
        }
    }

    /// The sum of the sizes of the coefficients.
    pub fn size(&self) -> u64 {
        self.terms.iter().map(|term| term.1.unsigned_abs()).sum()
    }

    fn collected(mut self) -> Self {
        self.terms.sort_by_key(|term| term.0);
        self.terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        self.terms.retain(|term| term.1 != 0);
        self
    }

    /// `self + factor·other`.
    pub fn plus(mut self, factor: i64, other: &Self) -> Self {
        let scaled = |&(monomial, c): &(u64, i64)| (monomial, factor * c);
        self.terms.extend(other.terms.iter().map(scaled));
        self.uncancelled += factor.unsigned_abs() * other.uncancelled;
        self.folded += factor.unsigned_abs() * other.folded;
        self.folded_size += factor.unsigned_abs() * other.folded_size;
        self.collected()
    }

    /// The product of two forms of degree 1.
    pub fn times(&self, other: &Self) -> Self {
        let mut terms = Vec::with_capacity(self.terms.len() * other.terms.len());
        for (x, a) in &self.terms {
            terms.extend(
                other
                    .terms
                    .iter()
                    .map(|(y, b)| (x.min(y) << 32 | x.max(y), a * b)),
            );
        }
        let product = Self {
            terms,
            uncancelled: 1,
            ..Self::default()
        };
        product.collected()
    }

    /// Raises `sums` to cover this form, which is about to be reduced or folded.
    pub fn measure(&self, sums: &mut Sums) {
        sums.products = sums.products.max(self.size());
        sums.uncancelled = sums.uncancelled.max(self.uncancelled);
        sums.folded = sums.folded.max(self.folded);
        sums.value = sums.value.max(self.size() + self.folded_size);
    }

    /// The form after a fold that only the 32-bit multiplier takes. The other keeps all its products.
    pub fn left_unfolded(&self, sums: &mut Sums) -> Self {
        Self {
            uncancelled: self.uncancelled,
            ..self.folded(sums)
        }
    }

    /// The form after a fold.
    pub fn folded(&self, sums: &mut Sums) -> Self {
        assert_eq!(self.folded, 0, "the bounds allow for one fold");
        self.measure(sums);
        Self {
            folded: 1,
            folded_size: self.size(),
            ..Self::default()
        }
    }
}
