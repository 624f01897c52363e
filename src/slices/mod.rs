//! Arithmetic on slices of scalars, several times faster than a loop where the processor has vectors.
//!
//! Every function takes constant time in all the scalars that it is given. Only the lengths are public.
//!
//! ```
//! use sextic::{Bls12_381 as C, Scalar, slices};
//!
//! let mut a = [1, 2, 3].map(Scalar::<C>::from);
//! let b = [4, 5, 6].map(Scalar::from);
//! assert_eq!(slices::inner_product(&a, &b)?, Scalar::from(32));
//! // 1 + 2x + 3x² at 10.
//! assert_eq!(slices::evaluate(&a, Scalar::from(10)), Scalar::from(321));
//! slices::mul(&mut a, &b)?;
//! assert_eq!(a, [4, 10, 18].map(Scalar::from));
//! # Ok::<(), slices::UnequalLengths>(())
//! ```

pub(crate) mod words;

use core::fmt;

use words::OnWords;

use crate::curves::{CurveParams, Scalar};
use crate::field::PrimeField;
use crate::field::backend::{Sealed, Slices, TimingMode};

/// The error of a job on two slices that differ in length. Neither is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct UnequalLengths {
    /// The length of the first slice.
    pub first: usize,
    /// The length of the second.
    pub second: usize,
}

impl UnequalLengths {
    fn check<T>(a: &[T], b: &[T]) -> Result<(), Self> {
        let (first, second) = (a.len(), b.len());
        if first == second {
            Ok(())
        } else {
            Err(Self { first, second })
        }
    }
}

impl fmt::Display for UnequalLengths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second } = self;
        write!(
            f,
            "the first slice has {first} scalars, and the second {second}"
        )
    }
}

impl core::error::Error for UnequalLengths {}

/// The slice lengths from which lanes are faster than words at a job. The three entries are for lanes whose
/// [slowness](Slices::slowness) is 1, 2 and 4.
type Thresholds = [usize; 3];

/// Thresholds for entrywise products. On the slowest lanes a product, with its conversions, always takes longer than
/// on words.
const PRODUCTS: Thresholds = [32, 32, usize::MAX];
/// Thresholds for jobs that begin by tabulating a factor, or end with a sum across the lanes.
const WITH_SETUP: Thresholds = [32, 64, 128];
/// Thresholds for a scaling by powers, which begins with a tile of powers on words.
const WITH_POWERS: Thresholds = [40, 64, 128];
/// Thresholds for jobs that end with a few products on words for each lane.
const WITH_CHAINS: Thresholds = [96, 96, 128];

/// Runs a job on the lanes if the list is long enough to pay for them, and otherwise on words.
#[inline(always)]
fn run<C: CurveParams, T>(
    len: usize,
    thresholds: Thresholds,
    job: impl FnOnce(&dyn Slices<Scalar<C>>) -> T,
) -> T {
    if len >= thresholds[0]
        && let Some(lanes) = <C::ScalarField>::slices_on_lanes()
        && len >= thresholds[lanes.slowness().ilog2() as usize]
    {
        let _mode = TimingMode::enter();
        return job(&*lanes);
    }
    let _mode = TimingMode::enter_for_words();
    job(&OnWords)
}

/// aᵢ ← aᵢ ± bᵢ. Words are faster at this than lanes, which would first have to cut them into limbs.
#[inline]
fn add_or_sub<C: CurveParams, const MINUS: bool>(
    a: &mut [Scalar<C>],
    b: &[Scalar<C>],
) -> Result<(), UnequalLengths> {
    UnequalLengths::check(a, b)?;
    let _mode = TimingMode::enter_for_words();
    PrimeField::add_pairs::<MINUS>(a.iter_mut().zip(b).map(|(a, b)| (&mut a.0, &b.0)));
    Ok(())
}

/// Replaces each aᵢ by aᵢ + bᵢ.
///
/// # Errors
///
/// If the lengths differ.
#[inline]
pub fn add<C: CurveParams>(a: &mut [Scalar<C>], b: &[Scalar<C>]) -> Result<(), UnequalLengths> {
    add_or_sub::<C, false>(a, b)
}

/// Replaces each aᵢ by aᵢ − bᵢ.
///
/// # Errors
///
/// If the lengths differ.
#[inline]
pub fn sub<C: CurveParams>(a: &mut [Scalar<C>], b: &[Scalar<C>]) -> Result<(), UnequalLengths> {
    add_or_sub::<C, true>(a, b)
}

/// Replaces each aᵢ by aᵢ·bᵢ.
///
/// # Errors
///
/// If the lengths differ.
#[inline]
pub fn mul<C: CurveParams>(a: &mut [Scalar<C>], b: &[Scalar<C>]) -> Result<(), UnequalLengths> {
    UnequalLengths::check(a, b)?;
    run(a.len(), PRODUCTS, |on| on.mul(a, b));
    Ok(())
}

/// Replaces each aᵢ by aᵢ·`factor`.
#[inline]
pub fn scale<C: CurveParams>(a: &mut [Scalar<C>], factor: Scalar<C>) {
    run(a.len(), WITH_SETUP, |on| on.scale(a, &factor.0));
}

/// Replaces each aᵢ by aᵢ·xⁱ, counting i from 0. This turns the coefficients of a polynomial f(X) into those of
/// f(x·X), and a list of ones into the powers of x.
pub fn scale_by_powers<C: CurveParams>(a: &mut [Scalar<C>], x: Scalar<C>) {
    run(a.len(), WITH_POWERS, |on| {
        on.scale_by_powers(a, &Scalar::<C>::ONE.0, &x.0)
    });
}

/// Replaces each aᵢ by aᵢ + bᵢ·`factor`.
///
/// # Errors
///
/// If the lengths differ.
#[inline]
pub fn add_scaled<C: CurveParams>(
    a: &mut [Scalar<C>],
    b: &[Scalar<C>],
    factor: Scalar<C>,
) -> Result<(), UnequalLengths> {
    UnequalLengths::check(a, b)?;
    run(a.len(), WITH_SETUP, |on| on.add_scaled(a, b, &factor.0));
    Ok(())
}

/// The inner product Σ aᵢ·bᵢ.
///
/// # Errors
///
/// If the lengths differ.
pub fn inner_product<C: CurveParams>(
    a: &[Scalar<C>],
    b: &[Scalar<C>],
) -> Result<Scalar<C>, UnequalLengths> {
    UnequalLengths::check(a, b)?;
    Ok(Scalar(run(a.len(), WITH_SETUP, |on| {
        on.inner_product(a, b)
    })))
}

/// The value at x of the polynomial that has these coefficients, lowest first.
pub fn evaluate<C: CurveParams>(coefficients: &[Scalar<C>], x: Scalar<C>) -> Scalar<C> {
    Scalar(run(coefficients.len(), WITH_CHAINS, |on| {
        on.evaluate(coefficients, &x.0)
    }))
}

/// Replaces each aᵢ by 1/aᵢ, at a cost of about three multiplications each and one shared inversion. A zero stays
/// zero, and does not affect the others.
pub fn invert<C: CurveParams>(a: &mut [Scalar<C>]) {
    run(a.len(), WITH_CHAINS, |on| on.invert(a));
}
