//! Walks through the seeds of low weight, and keeps those that pass tests on small residues.

use std::iter::successors;
use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_traits::One;

use super::family::Family;
use super::integer::{primes_below, residue};
use super::seed::MAX_BITS;

/// Beyond this, a prime saves fewer primality tests than its table costs.
const SIEVE_BOUND: u32 = 4096;

/// ±2^exponent. A seed is a list of these in non-adjacent form, the highest first.
#[derive(Clone, Copy)]
pub(super) struct Term {
    exponent: usize,
    negative: bool,
}

/// The terms whose exponent is under `bound`.
fn terms_below(bound: usize) -> impl Iterator<Item = Term> {
    (0..bound).flat_map(|exponent| [false, true].map(|negative| Term { exponent, negative }))
}

fn value(terms: &[Term]) -> BigInt {
    let sign = |term: &Term| BigInt::from(if term.negative { -1 } else { 1 });
    terms.iter().map(|term| sign(term) << term.exponent).sum()
}

/// A test of the seed's residue.
pub(super) struct Filter {
    powers_of_two: Vec<u32>,
    /// One entry for each residue.
    allowed: Vec<bool>,
}

impl Filter {
    /// Allows the given residues only.
    pub fn class(residues: &[u32], modulus: u32) -> Self {
        let mut allowed = vec![false; modulus as usize];
        for residue in residues {
            allowed[(residue % modulus) as usize] = true;
        }
        Self::new(allowed)
    }

    /// For each small prime below `least_r`, a filter against the seeds at which it divides p·r.
    pub fn small_factors(family: Family, least_r: &BigInt) -> Vec<Self> {
        let (class, modulus) = family.class();
        let seeds = (0..SIEVE_BOUND).map(|i| class + modulus * i);
        let products: Vec<_> = seeds
            .map(|z| (z, family.p(&z.into()) * family.r(&z.into())))
            .collect();
        let usable = |&prime: &u32| modulus % prime != 0 && BigInt::from(prime) < *least_r;
        let filter = |prime: u32| {
            let mut allowed = vec![true; prime as usize];
            // These seeds run through every residue once.
            for (z, product) in &products[..prime as usize] {
                allowed[(z % prime) as usize] = residue(product, prime) != 0;
            }
            Self::new(allowed)
        };
        let filters = primes_below(SIEVE_BOUND)
            .into_iter()
            .filter(usable)
            .map(filter);
        filters
            .filter(|filter| filter.allowed.contains(&false))
            .collect()
    }

    fn new(allowed: Vec<bool>) -> Self {
        let modulus = allowed.len() as u32;
        let powers = successors(Some(1 % modulus), |power| Some(2 * power % modulus));
        Self {
            powers_of_two: powers.take(MAX_BITS as usize + 2).collect(),
            allowed,
        }
    }

    fn allows(&self, terms: &[Term]) -> bool {
        let modulus = self.allowed.len() as u32;
        let residue = |term: &Term| {
            let power = self.powers_of_two[term.exponent];
            if term.negative {
                modulus - power
            } else {
                power
            }
        };
        self.allowed[(terms.iter().map(residue).sum::<u32>() % modulus) as usize]
    }
}

/// The tree of seeds: each node is a seed, and its children have one more, lower, term.
pub(super) struct Sieve {
    /// The negative seeds that are wanted, and the positive ones.
    ranges: [RangeInclusive<BigInt>; 2],
    max_weight: usize,
    filters: Vec<Filter>,
    /// `tails[w][n]` counts the non-adjacent forms of at most w terms with exponents under n.
    tails: Vec<Vec<u64>>,
}

impl Sieve {
    pub fn new(
        ranges: [RangeInclusive<BigInt>; 2],
        max_weight: usize,
        filters: Vec<Filter>,
    ) -> Self {
        // No seed has more terms than this.
        let max_weight = max_weight.min(MAX_BITS as usize / 2 + 1);
        let mut tails = vec![vec![1u64; MAX_BITS as usize + 2]; max_weight];
        for w in 1..max_weight {
            for n in 1..tails[w].len() {
                let with_top = tails[w - 1][n.saturating_sub(2)].saturating_mul(2);
                tails[w][n] = tails[w][n - 1].saturating_add(with_top);
            }
        }
        Self {
            ranges,
            max_weight,
            filters,
            tails,
        }
    }

    /// The highest one or two terms of every wanted seed: one unit of work each.
    pub fn branches(&self) -> Vec<Vec<Term>> {
        let mut branches = Vec::new();
        for top in terms_below(MAX_BITS as usize + 2).filter(|&top| self.may_reach(&[top])) {
            branches.push(vec![top]);
            let pairs = self.next_terms(&[top]).map(|second| vec![top, second]);
            branches.extend(pairs.filter(|pair| self.may_reach(pair)));
        }
        branches
    }

    /// The number of seeds in a branch. A lone term stands for itself only.
    pub fn size(&self, terms: &[Term]) -> u64 {
        match terms {
            [_, .., last] => {
                self.tails[self.max_weight - terms.len()][last.exponent.saturating_sub(1)]
            }
            _ => 1,
        }
    }

    /// Calls `survivor` on each seed of a branch that is in range and passes the filters, and
    /// `advance` with counts that add up to the branch's size.
    pub fn walk(
        &self,
        terms: &mut Vec<Term>,
        survivor: &mut impl FnMut(BigInt),
        advance: &mut impl FnMut(u64),
    ) {
        advance(1);
        if self.filters.iter().all(|filter| filter.allows(terms)) {
            let seed = value(terms);
            if self.ranges.iter().any(|range| range.contains(&seed)) {
                survivor(seed);
            }
        }
        if terms.len() == 1 {
            return;
        }
        for term in self.next_terms(terms) {
            terms.push(term);
            if terms.len() == self.max_weight || self.may_reach(terms) {
                self.walk(terms, survivor, advance);
            } else {
                advance(self.size(terms));
            }
            terms.pop();
        }
    }

    fn next_terms(&self, terms: &[Term]) -> impl Iterator<Item = Term> + use<> {
        let last = terms.last().filter(|_| terms.len() < self.max_weight);
        terms_below(last.map_or(0, |last| last.exponent.saturating_sub(1)))
    }

    /// Whether further terms could bring the seed into range. They sum to under half the last.
    fn may_reach(&self, terms: &[Term]) -> bool {
        let slack = BigInt::one()
            << terms
                .last()
                .map_or(0, |last| last.exponent.saturating_sub(1));
        let (low, high) = (value(terms) - &slack, value(terms) + slack);
        self.ranges
            .iter()
            .any(|range| low <= *range.end() && high >= *range.start())
    }
}
