//! Exact polynomials in the inputs of a round, from which the audit bounds the size of each sum.
//!
//! Interval arithmetic is too coarse, because it cannot see terms cancel. It bounds Karatsuba's (a + b)(c +
//! d) − ac − bd by 6 products, although the value ad + bc has 2, and the error compounds at each level of the
//! tower.

use std::vec::Vec;

use sextic_bounds::Sums;

/// A value inside a round: a polynomial of degree 1 or 2 in the round's inputs, plus multiples of other
/// polynomials that were folded. Of those, only the number and the size are kept.
#[derive(Clone, Default)]
pub struct Form {
    /// The monomials in increasing order, each with its coefficient. A monomial of degree 1 is the index of its
    /// variable. One of degree 2 packs its two indices into the two halves of the `u64`.
    terms: Vec<(u64, i64)>,
    /// How many products went into `terms`, counting those that have since cancelled.
    uncancelled: u64,
    /// How many folded forms were added.
    folded: u64,
    /// The total size that those forms had before they were folded.
    folded_size: u64,
}

impl Form {
    pub fn variable(index: usize) -> Self {
        Self {
            terms: [(index as u64, 1)].into(),
            ..Self::default()
        }
    }

    /// The sum of the absolute values of the coefficients.
    pub fn size(&self) -> u64 {
        self.terms.iter().map(|term| term.1.unsigned_abs()).sum()
    }

    /// Sorts the terms, merges equal monomials, and drops those that cancel.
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

    /// The form after a light fold, which the 32-bit multiplier performs and the 52-bit one skips. To cover
    /// both, it counts as folded but keeps its count of uncancelled products.
    pub fn left_unfolded(&self, sums: &mut Sums) -> Self {
        Self {
            uncancelled: self.uncancelled,
            ..self.folded(sums)
        }
    }

    /// The form after a fold: a single folded term. It also raises `sums` to cover the form that was folded.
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
