//! A carrier that holds no field value. It counts operations and bounds every lazy sum.
//!
//! Intervals are not enough: they put (a+b)(c+d) − ac − bd at 6 products where the truth is 2, and
//! the error compounds at each level of the tower. So each lane holds an exact polynomial in the
//! *atoms* (inputs, and outputs of reductions), whose size is the sum of its coefficients' sizes.

use core::cell::RefCell;
use core::mem::MaybeUninit;
use std::vec::Vec;

use super::{Carrier, Linear, Mask, Portable, Ring, Vector, single_limb};
use crate::field::{Field, PrimeField};

/// What a run did. An operation counts once for all its lanes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub products: u64,
    pub squares: u64,
    pub reductions: u64,
    pub inversions: u64,
    /// The largest factor of a product, in atoms.
    pub factor: u64,
    /// The largest input of `settle`, in atoms.
    pub settled: u64,
    /// The largest input of a reduction, in products of two atoms.
    pub reduced: u64,
    /// The most products summed before a reduction. This bounds the scalar carrier, where sums of
    /// factors are reduced and so nothing cancels.
    pub summed: u64,
}

/// Monomials in increasing order with their coefficients. A monomial is one atom or a pair.
#[derive(Clone, Default)]
struct Form {
    terms: Vec<(u64, i64)>,
    summed: u64,
}

impl Form {
    fn size(&self) -> u64 {
        self.terms.iter().map(|term| term.1.unsigned_abs()).sum()
    }

    fn new(mut terms: Vec<(u64, i64)>, summed: u64) -> Self {
        terms.sort_by_key(|term| term.0);
        terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        terms.retain(|term| term.1 != 0);
        Self { terms, summed }
    }
}

/// What a lane holds.
#[derive(Clone, Copy, PartialEq)]
enum Value {
    /// An atom and its coefficient. Whatever lives long is of this kind.
    Atom(u32, i32),
    /// The serial number of a form.
    Form(usize),
}

/// How many forms the ledger remembers.
const MEMORY: usize = 1 << 17;

#[derive(Default)]
struct Ledger {
    forms: Vec<Form>,
    recorded: usize,
    atoms: u32,
    /// Whether the run moves data between lanes. If not, one lane stands for all.
    within: bool,
    report: Report,
}

impl Ledger {
    fn atoms(&mut self, sizes: [u64; 4]) -> Audit {
        self.atoms += 4;
        let atom = |lane| self.atoms - if self.within { lane as u32 } else { 0 };
        Audit(core::array::from_fn(|lane| {
            Value::Atom(atom(lane), sizes[lane] as i32)
        }))
    }

    fn form(&self, value: Value) -> Form {
        match value {
            Value::Atom(atom, coefficient) => {
                Form::new([(atom.into(), coefficient.into())].into(), 0)
            }
            Value::Form(serial) => {
                assert!(
                    self.recorded - serial <= MEMORY,
                    "a sum lived too long without being settled"
                );
                self.forms[serial % MEMORY].clone()
            }
        }
    }

    fn record(&mut self, form: Form) -> Value {
        match form.terms[..] {
            [] => return Value::Atom(0, 0),
            [(atom, coefficient)] if atom >> 32 == 0 => {
                return Value::Atom(atom as u32, coefficient as i32);
            }
            _ if self.forms.len() < MEMORY => self.forms.push(form),
            _ => self.forms[self.recorded % MEMORY] = form,
        }
        self.recorded += 1;
        Value::Form(self.recorded - 1)
    }

    fn zip(&mut self, a: Audit, b: Audit, f: impl Fn(Form, Form) -> Form) -> Audit {
        let mut out = a;
        for lane in 0..4 {
            out.0[lane] = match (0..lane).find(|&i| (a.0[i], b.0[i]) == (a.0[lane], b.0[lane])) {
                Some(twin) => out.0[twin],
                None => self.record(f(self.form(a.0[lane]), self.form(b.0[lane]))),
            };
        }
        out
    }

    fn largest(&self, value: &Audit, measure: impl Fn(&Form) -> u64) -> u64 {
        let lanes = if self.within {
            &value.0[..]
        } else {
            &value.0[..1]
        };
        lanes
            .iter()
            .map(|&lane| measure(&self.form(lane)))
            .fold(0, u64::max)
    }

    fn multiply(&mut self, a: &Audit, b: &Audit) -> Audit {
        self.report.factor = self
            .report
            .factor
            .max(self.largest(a, Form::size))
            .max(self.largest(b, Form::size));
        self.zip(*a, *b, |a, b| {
            let pairs = a
                .terms
                .iter()
                .flat_map(|x| b.terms.iter().map(move |y| (x, y)));
            Form::new(
                pairs
                    .map(|(x, y)| (x.0.min(y.0) << 32 | x.0.max(y.0), x.1 * y.1))
                    .collect(),
                1,
            )
        })
    }

    fn reduce(&mut self, wide: &Audit) -> Audit {
        self.report.reduced = self.report.reduced.max(self.largest(wide, Form::size));
        self.report.summed = self
            .report
            .summed
            .max(self.largest(wide, |form| form.summed));
        self.atoms([1; 4])
    }
}

std::thread_local! {
    static LEDGER: RefCell<Ledger> = RefCell::default();
}

/// Four lanes of this thread's ledger.
#[derive(Clone, Copy)]
pub struct Audit([Value; 4]);

single_limb!([] Audit);

impl Audit {
    /// Runs `work` on an empty ledger; `within` if it moves data between lanes. Values from other
    /// runs must not enter it.
    pub fn run(within: bool, work: impl FnOnce()) -> Report {
        LEDGER.set(Ledger {
            within,
            ..Ledger::default()
        });
        work();
        LEDGER.take().report
    }

    #[inline(never)]
    fn shuffle(a: &Self, b: &Self, order: i32, mask: i32) -> Self {
        Self([0, 2, 4, 6].map(|shift| {
            (if mask >> shift & 1 == 1 { b } else { a }).0[order as usize >> shift & 3]
        }))
    }

    fn input() -> Self {
        LEDGER.with_borrow_mut(|ledger| ledger.atoms([1; 4]))
    }

    /// Lanes are converted to scalars by way of a product with a constant.
    fn convert(&self) {
        LEDGER.with_borrow_mut(|ledger| {
            let constant = ledger.atoms([1; 4]);
            let product = ledger.multiply(self, &constant);
            ledger.reduce(&product);
        });
    }
}

// SAFETY: both operations end by writing `*out`.
unsafe impl Linear for Audit {
    #[inline(always)]
    unsafe fn sum<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: the caller's promises carry over.
        unsafe { Self::scaled::<true>(out, base, term, if MINUS { -1 } else { 1 }) }
    }

    #[inline(never)]
    unsafe fn scaled<const ADD: bool>(out: *mut Self, base: *const Self, term: &Self, factor: i32) {
        let base = if ADD {
            // SAFETY: the caller promises that `base` is readable.
            unsafe { *base }
        } else {
            Self([Value::Atom(0, 0); 4])
        };
        let factor = i64::from(factor);
        let sum = LEDGER.with_borrow_mut(|ledger| {
            ledger.zip(base, *term, |mut base, term| {
                base.terms.extend(
                    term.terms
                        .iter()
                        .map(|&(monomial, c)| (monomial, factor * c)),
                );
                Form::new(
                    base.terms,
                    base.summed + factor.unsigned_abs() * term.summed,
                )
            })
        });
        // SAFETY: the caller promises that `out` is writable.
        unsafe { out.write(sum) }
    }

    #[inline(always)]
    fn permute<const ORDER: i32>(self) -> Self {
        Self::shuffle(&self, &self, ORDER, 0)
    }

    #[inline(always)]
    fn blend<const MASK: i32>(self, other: Self) -> Self {
        Self::shuffle(&self, &other, super::order(0, 1, 2, 3), MASK)
    }
}

// SAFETY: a vector of one.
unsafe impl Vector for Audit {
    type Base = Self;
    type Wide = Self;
    const DEGREE: usize = 1;
}

impl Ring for Audit {
    fn mul_wide(&self, other: &Self) -> Self {
        LEDGER.with_borrow_mut(|ledger| {
            ledger.report.products += 1;
            ledger.multiply(self, other)
        })
    }

    fn square_wide(&self) -> Self {
        LEDGER.with_borrow_mut(|ledger| {
            ledger.report.squares += 1;
            ledger.multiply(self, self)
        })
    }

    fn inverse(&self) -> Self {
        self.convert();
        LEDGER.with_borrow_mut(|ledger| ledger.report.inversions += 1);
        Self::input()
    }

    fn frobenius(&self, _: usize, _: &[u64]) -> Self {
        *self
    }
}

// SAFETY: each method writes `out`.
unsafe impl Carrier for Audit {
    const LANES: usize = 4;
    const LAZY: bool = true;

    fn small(_: Portable, one: bool) -> Self {
        LEDGER.with_borrow_mut(|ledger| ledger.atoms([one.into(); 4]))
    }

    fn load(_: Portable, _: [&[u64]; 4]) -> Self {
        Self::input()
    }

    fn load_scaled(_: Portable, out: &mut MaybeUninit<Self>, _: [&[u64]; 4]) {
        out.write(Self::input());
    }

    fn store<F: PrimeField>(&self) -> [F; 4] {
        self.convert();
        [<F as Field>::ZERO; 4]
    }

    fn product_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self) {
        Self::reduce_into(out, &mut a.mul_wide(b));
    }

    fn reduce_into(out: &mut MaybeUninit<Self>, wide: &mut Self) {
        out.write(LEDGER.with_borrow_mut(|ledger| {
            ledger.report.reductions += 1;
            ledger.reduce(wide)
        }));
    }

    fn settle_into(out: &mut MaybeUninit<Self>, value: &Self) {
        out.write(LEDGER.with_borrow_mut(|ledger| {
            ledger.report.settled = ledger.report.settled.max(ledger.largest(value, Form::size));
            ledger.atoms([1; 4])
        }));
    }

    /// Either value, so a new one as large as both.
    fn select_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self, _: Mask) {
        out.write(LEDGER.with_borrow_mut(|ledger| {
            let size = |lane: usize| {
                ledger
                    .form(a.0[lane])
                    .size()
                    .max(ledger.form(b.0[lane]).size())
            };
            let sizes = [0, 1, 2, 3].map(size);
            ledger.atoms(sizes)
        }));
    }

    fn zero_lanes(&self) -> Mask {
        self.settle();
        Mask(0)
    }
}
