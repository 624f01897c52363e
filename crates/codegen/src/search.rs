//! The search for seeds of low weight.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::{mem, panic, thread};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::card::Card;
use super::error::Error;
use super::family::{Family, MAX_P_BITS, MIN_P_BITS, MIN_R_BITS};
use super::integer::{is_prime, passes_miller_rabin, two_adicity};
use super::outline::Outline;
use super::seed::MAX_BITS;
use super::sieve::{Filter, Sieve, Term};
use super::summary::{Summary, spare_bits};

const MAX_MODULUS: u32 = 1 << 20;
/// A search of this many seeds would take years.
const MAX_SEEDS: u64 = 1 << 48;
/// Progress is reported after about this many seeds.
const REPORT_EVERY: u64 = 1 << 12;

/// An exhaustive search of one family for seeds that are sums of few signed powers of two.
///
/// ```
/// use sextic_codegen::{Family, Search};
///
/// let found = Search::new(Family::Bls24, 469..=469, 3).class(&[16], 72).run(|_, _| {})?;
/// assert_eq!(found[0].seed, "2^47+2^16-2^5");
/// # Ok::<(), sextic_codegen::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a search does nothing until it is run"]
pub struct Search {
    family: Family,
    p_bits: RangeInclusive<u64>,
    max_weight: usize,
    class: (Vec<u32>, u32),
    min_spare_bits: u64,
    min_two_adicity: u64,
    g2_secure: bool,
    gt_secure: bool,
    allow_toy: bool,
}

impl Search {
    /// Looks for the seeds of at most `max_weight` terms whose p has a size in `p_bits`.
    pub fn new(family: Family, p_bits: RangeInclusive<u64>, max_weight: usize) -> Self {
        Self {
            family,
            p_bits,
            max_weight,
            class: (vec![0], 1),
            min_spare_bits: 0,
            min_two_adicity: 0,
            g2_secure: false,
            gt_secure: false,
            allow_toy: false,
        }
    }

    /// Keeps the seeds that are congruent to one of `residues`.
    pub fn class(mut self, residues: &[u32], modulus: u32) -> Self {
        self.class = (residues.into(), modulus);
        self
    }

    /// Keeps the curves whose p leaves this many bits free in its last 64-bit word.
    pub fn min_spare_bits(mut self, bits: u64) -> Self {
        self.min_spare_bits = bits;
        self
    }

    /// Keeps the curves for which 2^`s` divides r − 1.
    pub fn min_two_adicity(mut self, s: u64) -> Self {
        self.min_two_adicity = s;
        self
    }

    /// Keeps the curves whose G2 cofactor is a prime above r, times at most a divisor of 12: 3 is
    /// forced on every KSS18 curve, and 4 on BLS24 curves with an even seed.
    pub fn subgroup_secure_g2(mut self) -> Self {
        self.g2_secure = true;
        self
    }

    /// Keeps the curves for which Φk(p)/r, the cofactor of GT, is a prime above r.
    pub fn subgroup_secure_gt(mut self) -> Self {
        self.gt_secure = true;
        self
    }

    /// Accepts sizes at which r has under 200 bits. Such curves are insecure.
    pub fn allow_toy(mut self) -> Self {
        self.allow_toy = true;
        self
    }

    /// Runs on every core, and returns all that it finds, the lowest estimated cost first and then
    /// the lightest tower. `progress` is told now and then how many seeds are done, out of how many.
    ///
    /// # Errors
    ///
    /// If the sizes are out of range or those of toy curves, if the filters contradict the family
    /// or the sizes, or if there are too many seeds ever to finish.
    pub fn run(&self, progress: impl Fn(u64, u64) + Sync) -> Result<Vec<Summary>, Error> {
        let sieve = self.sieve()?;
        let branches = sieve.branches();
        let total = branches
            .iter()
            .map(|terms| sieve.size(terms))
            .fold(0, u64::saturating_add);
        if total > MAX_SEEDS {
            return Err(Error::Search(
                "there are over 2^48 such seeds; lower the weight".into(),
            ));
        }

        let (next, done) = (AtomicUsize::new(0), AtomicU64::new(0));
        let report = |count| progress(done.fetch_add(count, Relaxed) + count, total);
        let work = || {
            let queue = std::iter::from_fn(|| branches.get(next.fetch_add(1, Relaxed)));
            self.work(&sieve, queue, report)
        };
        let mut found: Vec<_> = thread::scope(|scope| {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            let results = workers.into_iter().map(|worker| worker.join());
            results
                .flat_map(|result| result.unwrap_or_else(|e| panic::resume_unwind(e)))
                .collect()
        });
        progress(total, total);

        found.sort_by_cached_key(|curve| {
            let non_residues = curve.tower.iter().chain([&curve.xi]);
            let tower: Vec<_> = non_residues.map(|(a, b)| a.abs() + b.abs()).collect();
            (
                curve.estimated_cost,
                tower,
                curve.b.abs(),
                curve.p_bits,
                curve.seed.clone(),
            )
        });
        Ok(found)
    }

    fn work<'a>(
        &self,
        sieve: &Sieve,
        branches: impl Iterator<Item = &'a Vec<Term>>,
        report: impl Fn(u64),
    ) -> Vec<Summary> {
        let (mut found, mut unreported) = (Vec::new(), 0);
        let mut advance = |count| {
            unreported += count;
            if unreported >= REPORT_EVERY {
                report(mem::take(&mut unreported));
            }
        };
        for branch in branches {
            sieve.walk(
                &mut branch.clone(),
                &mut |z| found.extend(self.examine(z)),
                &mut advance,
            );
        }
        found
    }

    /// The curve at a seed that the sieve let through, if it is one and is wanted.
    fn examine(&self, z: BigInt) -> Option<Summary> {
        let (p, r) = (self.family.p(&z), self.family.r(&z));
        let promising = self.p_bits.contains(&p.bits())
            && spare_bits(p.bits()) >= self.min_spare_bits
            && two_adicity(&r) >= self.min_two_adicity
            && passes_miller_rabin(&r)
            && passes_miller_rabin(&p);
        if !promising {
            return None;
        }
        let card = Card::of("Found", self.family, z).ok()?.allow_toy();
        let outline = Outline::new(&card).ok()?;
        let is_large_prime = |n: BigInt| n > r && is_prime(&n);
        let q = p.pow(self.family.e());
        let secure = (!self.g2_secure || is_large_prime(&outline.h2 / outline.h2.gcd(&12.into())))
            && (!self.gt_secure || is_large_prime((&q * &q - &q + 1u32) / &r));
        secure.then(|| Summary::new(&card, &outline))
    }

    fn sieve(&self) -> Result<Sieve, Error> {
        self.check()?;
        let (low, high) = (*self.p_bits.start(), *self.p_bits.end());
        let [negative, positive] = [-1, 1].map(|sign| {
            (
                self.first_seed(sign, low),
                self.first_seed(sign, high + 1) - sign,
            )
        });
        let least_r = self
            .family
            .r(&negative.0)
            .min(self.family.r(&positive.0))
            .abs();
        if least_r.bits() < MIN_R_BITS && !self.allow_toy {
            return Err(Error::Toy {
                r_bits: least_r.bits(),
            });
        }
        let (class, modulus) = self.family.class();
        let mut filters = vec![
            Filter::class(&[class], modulus),
            Filter::class(&self.class.0, self.class.1),
        ];
        filters.extend(Filter::small_factors(self.family, &least_r));
        Ok(Sieve::new(
            [negative.1..=negative.0, positive.0..=positive.1],
            self.max_weight,
            filters,
        ))
    }

    /// The seed of this sign, nearest to zero, at which p has at least `bits` bits.
    fn first_seed(&self, sign: i32, bits: u64) -> BigInt {
        let (mut short, mut long) = (BigInt::one(), BigInt::one() << MAX_BITS);
        while &short + 1u32 < long {
            let middle: BigInt = (&short + &long) >> 1;
            if self.family.p(&(&middle * sign)).bits() < bits {
                short = middle;
            } else {
                long = middle;
            }
        }
        long * sign
    }

    fn check(&self) -> Result<(), Error> {
        let (family, (residues, modulus)) = (self.family, &self.class);
        let (class, family_modulus) = family.class();
        let common = modulus.gcd(&family_modulus);
        let (low, high) = (*self.p_bits.start(), *self.p_bits.end());
        Err(Error::Search(if low > high {
            format!("the range of sizes {low}..{high} is empty")
        } else if low < MIN_P_BITS || high > MAX_P_BITS {
            format!("p must have from {MIN_P_BITS} to {MAX_P_BITS} bits")
        } else if self.max_weight == 0 {
            "the weight must be at least 1".into()
        } else if !(1..=MAX_MODULUS).contains(modulus) {
            format!("the modulus must be from 1 to {MAX_MODULUS}")
        } else if residues
            .iter()
            .all(|residue| residue % common != class % common)
        {
            format!(
                "a {family} seed is {class} mod {family_modulus}, so never in {residues:?} mod {modulus}"
            )
        } else if (low..=high).all(|bits| spare_bits(bits) < self.min_spare_bits) {
            format!(
                "no p of {low} to {high} bits has {} spare bits",
                self.min_spare_bits
            )
        } else {
            return Ok(());
        }))
    }
}
