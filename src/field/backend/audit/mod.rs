//! A carrier that holds no field value. Running a formula on it counts the operations, and finds the largest
//! sums that any round forms, which the proof against overflow needs.
//!
//! Control flow never depends on data, so one run over this carrier covers every input. Every value
//! between rounds is reduced, so each round is measured by itself, as a [`form`] in its inputs.

mod form;

use core::cell::RefCell;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use std::vec::Vec;

use form::Form;
pub use sextic_bounds::Sums;

use super::{
    AnyCpu, BaseRing, Carrier, Factor, Linear, Ring, RingLayout, Secrecy, Value, ValueLayout,
    Values,
};
use crate::field::PrimeField;

/// The operations that a run performed, and the largest sums that it formed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    /// Products and squares in Fp.
    pub products: u64,
    pub reductions: u64,
    pub inversions: u64,
    /// Elements converted from words, and to them.
    pub conversions: u64,
    pub sums: Sums,
}

#[derive(Default)]
struct Ledger {
    /// The forms of the current round, which an `Operand` refers to by index.
    forms: Vec<Form>,
    report: Report,
}

std::thread_local! {
    static LEDGER: RefCell<Ledger> = RefCell::default();
}

/// Runs `work`, and reports what it did with the audit carrier on this thread.
pub fn report(work: impl FnOnce()) -> Report {
    LEDGER.take();
    work();
    LEDGER.take().report
}

fn count(tally: impl FnOnce(&mut Report)) {
    LEDGER.with_borrow_mut(|ledger| tally(&mut ledger.report));
}

/// A stand-in for an arbitrary element of `F`. The parameters select whose formulas run on it:
///
/// | Back end | `RESIDUES` | `LAZY` | `CHAINS` |
/// |---|---|---|---|
/// | Words | false | false | false |
/// | Limbs | false | true | false |
/// | Residues on the 32-bit multiplier | true | true | false |
/// | Residues on the 52-bit multiplier | true | true | true |
#[derive(Clone, Copy)]
pub struct Audit<F, const RESIDUES: bool, const LAZY: bool = RESIDUES, const CHAINS: bool = false>(
    PhantomData<F>,
    #[allow(dead_code, reason = "arrays are measured by size")] u8,
);

/// A value inside a round of the audit: the index of its form in this thread's ledger.
#[derive(Clone, Copy)]
pub struct Operand<const RESIDUES: bool, const LAZY: bool, const CHAINS: bool>(usize);

impl<const RESIDUES: bool, const LAZY: bool, const CHAINS: bool> Operand<RESIDUES, LAZY, CHAINS> {
    fn record(make: impl FnOnce(&[Form], &mut Report) -> Form) -> Self {
        LEDGER.with_borrow_mut(|Ledger { forms, report }| {
            forms.push(make(forms, report));
            Self(forms.len() - 1)
        })
    }

    /// A reduced value that is independent of all others.
    #[inline(never)]
    fn input() -> Self {
        Self::record(|forms, _| Form::variable(forms.len()))
    }

    #[inline(never)]
    fn combination(base: Option<Self>, factor: i64, term: Self) -> Self {
        Self::record(|forms, _| {
            let base = base.map_or_else(Form::default, |base| forms[base.0].clone());
            base.plus(factor, &forms[term.0])
        })
    }

    #[inline(never)]
    fn product(self, other: Self) -> Self {
        Self::record(|forms, report| {
            let (a, b) = (&forms[self.0], &forms[other.0]);
            report.sums.factor = report.sums.factor.max(a.size()).max(b.size());
            a.times(b)
        })
    }
}

// SAFETY: both operations end by writing `*out`.
unsafe impl<const RESIDUES: bool, const LAZY: bool, const CHAINS: bool> Linear
    for Operand<RESIDUES, LAZY, CHAINS>
{
    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: our caller guarantees that `base` is initialised and `out` writable. The read precedes the
        // write, so they may be equal.
        unsafe { *out = Self::combination(Some(*base), if MINUS { -1 } else { 1 }, *term) }
    }

    #[inline(always)]
    unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        // SAFETY: our caller guarantees that `out` is writable, and that `base` is initialised if `ADD`, which
        // is the only case that reads it.
        unsafe { *out = Self::combination(if ADD { Some(*base) } else { None }, F::A, *term) }
    }
}

// SAFETY: `Self` is its own `Leaf`, and `COEFFICIENTS` is 1.
unsafe impl<const RESIDUES: bool, const LAZY: bool, const CHAINS: bool> RingLayout
    for Operand<RESIDUES, LAZY, CHAINS>
{
    type Leaf = Self;
    type Wide = Self;
    type Reduced = Self;
}

impl<const RESIDUES: bool, const LAZY: bool, const CHAINS: bool> Ring
    for Operand<RESIDUES, LAZY, CHAINS>
{
    #[inline(never)]
    fn mul_wide(&self, other: &Self) -> Self {
        count(|report| report.products += 1);
        self.product(*other)
    }

    fn square_wide(&self) -> Self {
        self.mul_wide(self)
    }
}

// SAFETY: `reduce_into` and `widen_into` write `out`, and so do the default methods that take one.
unsafe impl<const RESIDUES: bool, const LAZY: bool, const CHAINS: bool> BaseRing
    for Operand<RESIDUES, LAZY, CHAINS>
{
    type Place = ();
    const CHEAP_PRODUCTS: bool = RESIDUES;
    const ACCUMULATES: bool = CHAINS;
    const IS_LAZY: bool = LAZY;

    fn call<T>(&self, f: impl FnOnce() -> T) -> T {
        super::in_place::out_of_line(f)
    }

    #[inline(never)]
    fn zero_wide(&self) -> Self {
        Self::record(|_, _| Form::default())
    }

    #[inline(never)]
    fn reduce_into(out: &mut MaybeUninit<Self>, wide: &mut Self) {
        LEDGER.with_borrow_mut(|Ledger { forms, report }| {
            report.reductions += 1;
            forms[wide.0].measure(&mut report.sums);
        });
        out.write(*wide);
    }

    /// Widening multiplies by 1. On words that is only a shift, so it counts as a product only if `LAZY`.
    #[inline(never)]
    fn widen_into((): (), out: &mut MaybeUninit<Self>, value: &Self) {
        count(|report| report.products += u64::from(LAZY));
        out.write(value.product(Self::input()));
    }

    #[inline(never)]
    fn fold((): (), wide: &mut Self) {
        *wide = Self::record(|forms, report| forms[wide.0].folded(&mut report.sums));
    }

    #[inline(never)]
    fn fold_light((): (), wide: &mut Self) {
        if !CHAINS {
            return Self::fold((), wide);
        }
        *wide = Self::record(|forms, report| forms[wide.0].left_unfolded(&mut report.sums));
    }
}

impl<F, const RESIDUES: bool, const LAZY: bool, const CHAINS: bool>
    Audit<F, RESIDUES, LAZY, CHAINS>
{
    const ANY: Self = Self(PhantomData, 0);
}

// SAFETY: `Self` is its own `Base`, and `Operand` has one coefficient, so `DEGREE` is 1.
unsafe impl<F: PrimeField, const RESIDUES: bool, const LAZY: bool, const CHAINS: bool> ValueLayout
    for Audit<F, RESIDUES, LAZY, CHAINS>
{
    type Base = Self;
    type InRound = Operand<RESIDUES, LAZY, CHAINS>;
}

impl<F: PrimeField, const RESIDUES: bool, const LAZY: bool, const CHAINS: bool> Value
    for Audit<F, RESIDUES, LAZY, CHAINS>
{
    fn invert_as(&self, _: Secrecy) -> Self {
        count(|report| report.inversions += 1);
        Self::enter(AnyCpu, &self.to_native())
    }

    fn frobenius_with(&self, _: usize, _: &[u64]) -> Self {
        *self
    }
}

// SAFETY: each method writes `out`.
unsafe impl<F: PrimeField, const RESIDUES: bool, const LAZY: bool, const CHAINS: bool> Carrier
    for Audit<F, RESIDUES, LAZY, CHAINS>
{
    type Cpu = AnyCpu;
    type Native = F;

    fn token(&self) -> AnyCpu {
        AnyCpu
    }

    fn zero_into(_: AnyCpu, out: &mut MaybeUninit<Self>) {
        out.write(Self::ANY);
    }

    fn one_into(_: AnyCpu, out: &mut MaybeUninit<Self>) {
        out.write(Self::ANY);
    }

    fn enter_into(_: AnyCpu, out: &mut [MaybeUninit<Self>], values: &[F]) {
        count(|report| report.conversions += values.len() as u64);
        out.fill(MaybeUninit::new(Self::ANY));
    }

    fn to_native(&self) -> F {
        count(|report| report.conversions += 1);
        F::ZERO
    }

    fn negate_into(out: &mut MaybeUninit<Self>, _: &Self) {
        out.write(Self::ANY);
    }

    fn pick_among<V: Values<Base = Self>, const N: usize>(entries: [&V; N], _: [u64; N]) -> V {
        *entries[0]
    }

    fn part_at(&self, (): ()) -> Operand<RESIDUES, LAZY, CHAINS> {
        Operand::input()
    }

    fn run_round<V: Values<Base = Self>>(_: AnyCpu, formula: impl Fn(()) -> V::Pending) -> V {
        formula(());
        LEDGER.with_borrow_mut(|ledger| ledger.forms.clear());
        V::from_flat(|_| Self::ANY)
    }
}
