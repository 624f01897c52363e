//! Multi-scalar multiplication (MSM), Σ sᵢ·Pᵢ for scalars sᵢ and points Pᵢ, and other jobs on lists of points.
//!
//! A long MSM uses Pippenger's method, and passes through these stages:
//!
//! ```text
//! points and scalars
//!   │  long, terms      drop zeros, shorten the scalars, sort them by length
//! terms n·P
//!   │  pippenger        in each window of bits, sort the points into buckets by their digit
//! one run of points for each bucket
//!   │  runs             add up each run in a vector lane, by affine additions
//! bucket sums
//!   │  planes           combine the buckets into one point for each bit position
//! planes
//!   │  long             Horner's rule over the bit positions
//! Σ sᵢ·Pᵢ
//! ```
//!
//! | Files | Job |
//! |---|---|
//! | `affine`, `accumulators`, `adder` | Affine additions on lanes that share an inversion, compiled for each field |
//! | `points`, `runs` | Points as plain words, and many sums of them at once |
//! | `digits`, `terms`, `pippenger`, `planes` | Pippenger's method, compiled once for every group |
//! | `long`, `short`, `secret`, `table` | Σ sᵢ·Pᵢ: by buckets, by Straus, in constant time, for fixed Pᵢ |
//! | `each`, `lane_tables`, `jacobian`, `polynomials` | A point in each lane: sᵢ·Pᵢ; subgroup tests and the clearing of cofactors |
//! | `plain`, `multiples`, `subgroup` | Σ Pᵢ; s·P for many s; a subgroup test for many points |

mod accumulators;
pub mod adder;
mod affine;
mod digits;
pub mod each;
mod jacobian;
mod lane_tables;
pub mod long;
mod multiples;
mod pippenger;
mod plain;
mod planes;
mod points;
pub mod polynomials;
mod runs;
pub mod secret;
mod short;
pub mod subgroup;
mod table;
mod terms;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

pub use plain::sum;
pub use table::MsmTable;

use super::mul::ResiduesOf;
use super::threads::{Serial, Threads};
use super::{Affine, Model, Projective, Scalar};
use crate::field::Field;
use crate::field::backend::isa::Tuning;
use crate::field::backend::{Backend, Carrier, on_backend, words_of};

/// The list lengths at which one method overtakes another, for the back end on which the group `M` runs its
/// operations on single points.
fn tuning<M: Model>() -> Tuning {
    Backend::select::<ResiduesOf<M>>().tuning()
}

/// Picks the threshold for the group `M`: the first of the pair if its coordinates are in Fp, and the second if they
/// are in an extension.
fn for_field<M: Model>(thresholds: [usize; 2]) -> usize {
    thresholds[usize::from(M::Field::EXTENSION_DEGREE > 1)]
}

/// Whether the projective formulas on the carrier `K` stay within the documented stack size. Over an extension field
/// they hold some sixty coordinates at once, so the size of one coordinate must be limited.
const fn fits_the_stack<M: Model, K: Carrier>() -> bool {
    M::Field::EXTENSION_DEGREE == 1 || size_of::<M::Over<K>>() <= 1536
}

/// The error of a multi-scalar multiplication whose lists differ in length.
///
/// ```
/// use sextic::{Bn254, G1, G1Affine, LengthMismatch, Scalar};
///
/// let g = G1Affine::<Bn254>::generator();
/// let error: LengthMismatch = G1::msm_vartime(&[g, g], &[Scalar::ONE]).unwrap_err();
/// assert_eq!((error.points, error.scalars), (2, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LengthMismatch {
    /// How many points there were.
    pub points: usize,
    /// How many scalars there were.
    pub scalars: usize,
}

impl LengthMismatch {
    pub(crate) fn check(points: usize, scalars: usize) -> Result<(), Self> {
        if points == scalars {
            Ok(())
        } else {
            Err(Self { points, scalars })
        }
    }
}

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { points, scalars } = self;
        write!(
            f,
            "the lists differ in length: {points} of points, {scalars} of scalars"
        )
    }
}

impl core::error::Error for LengthMismatch {}

impl<M: Model> Projective<M> {
    /// The multi-scalar multiplication (MSM) Σ `points[i] * scalars[i]`, for secret scalars or points. Its running
    /// time depends only on the length of the lists.
    ///
    /// # Errors
    ///
    /// If the lists differ in length.
    pub fn msm(points: &[Affine<M>], scalars: &[Scalar<M::Curve>]) -> Result<Self, LengthMismatch> {
        LengthMismatch::check(points.len(), scalars.len())?;
        Ok(on_backend!(
            ResiduesOf<M>,
            secret::sum_of_multiples_on::<M>(points, scalars)
        ))
    }

    /// The multi-scalar multiplication (MSM) Σ `points[i] * scalars[i]`, for public inputs. Its running time depends
    /// on the points and on the scalars. Empty lists give the identity.
    ///
    /// # Errors
    ///
    /// If the lists differ in length.
    ///
    /// ```
    /// use sextic::{Bn254, G1, G1Affine, Scalar};
    ///
    /// let g = G1Affine::<Bn254>::generator();
    /// let sum = G1::msm_vartime(&[g, -g], &[Scalar::from(5), Scalar::from(2)])?;
    /// assert_eq!(sum, g * Scalar::from(3));
    /// # Ok::<(), sextic::LengthMismatch>(())
    /// ```
    pub fn msm_vartime(
        points: &[Affine<M>],
        scalars: &[Scalar<M::Curve>],
    ) -> Result<Self, LengthMismatch> {
        msm_vartime(points, scalars, &Serial)
    }

    /// The sum of `points`, in a time that depends on them. The empty sum is the identity. Unlike `+`,
    /// it is right for any points of the curve, in or out of the subgroup.
    ///
    /// ```
    /// use sextic::{Bn254, G1, G1Affine, Scalar};
    ///
    /// let g = G1Affine::<Bn254>::generator();
    /// assert_eq!(G1::sum_vartime(&[g; 100]), g * Scalar::from(100));
    /// ```
    #[inline]
    pub fn sum_vartime(points: &[Affine<M>]) -> Self {
        match points {
            // One word of y nearly always shows that a point is neither the identity nor undefined.
            &[Affine { x, y }] if words_of(&y)[0] != 0 => {
                Self::from_homogeneous([x, y, ff::Field::ONE])
            }
            [only] => only.into(),
            _ => sum(&mut points.iter()).total(),
        }
    }

    /// Multiplies each point by its own scalar: entry i of the result is `points[i] * scalars[i]`. The running time
    /// depends only on the length of the lists.
    ///
    /// On a vector back end, a long list is multiplied several points at a time. That gains most in G1, and with
    /// AVX-512 IFMA.
    ///
    /// # Errors
    ///
    /// If the lists differ in length.
    ///
    /// ```
    /// use sextic::{Bn254, G1, G1Affine, Scalar};
    ///
    /// let g = G1Affine::<Bn254>::generator();
    /// let products = G1::mul_each(&[g, -g], &[Scalar::from(5), Scalar::from(2)])?;
    /// assert_eq!(products, [(g * Scalar::from(5)).into(), (-g * Scalar::from(2)).into()]);
    /// # Ok::<(), sextic::LengthMismatch>(())
    /// ```
    pub fn mul_each(
        points: &[Affine<M>],
        scalars: &[Scalar<M::Curve>],
    ) -> Result<Vec<Affine<M>>, LengthMismatch> {
        LengthMismatch::check(points.len(), scalars.len())?;
        Ok(each::multiples(points, scalars))
    }

    /// Multiplies one point by many public scalars: entry i of the result is `self * scalars[i]`. The running time
    /// depends on the point and on the scalars. For secret scalars, use [`FixedBase`](crate::FixedBase).
    ///
    /// ```
    /// use sextic::{Bn254, G1, Scalar};
    ///
    /// let g = G1::<Bn254>::generator();
    /// let multiples = g.multiples_vartime(&[Scalar::from(2), -Scalar::ONE]);
    /// assert_eq!(multiples, [(g + g).into(), (-g).into()]);
    /// ```
    pub fn multiples_vartime(&self, scalars: &[Scalar<M::Curve>]) -> Vec<Affine<M>> {
        multiples::multiples(self, scalars)
    }
}

/// Computes [`Projective::msm_vartime`] on the given threads. They divide the windows of Pippenger's method if the
/// list is long and enough scalars are non-zero. Otherwise each thread takes one slice of the list.
#[inline(never)]
pub fn msm_vartime<M: Model>(
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
    threads: &impl Threads,
) -> Result<Projective<M>, LengthMismatch> {
    LengthMismatch::check(points.len(), scalars.len())?;
    if points.iter().any(Affine::is_undefined_vartime) {
        return Ok(Projective::UNDEFINED);
    }
    if threads.count() == 1 {
        return Ok(on_one_thread(points, scalars));
    }
    // Straus's method divides among threads with no waiting, so it stays ahead for longer on more threads. The
    // factor is capped at 4 to limit the loss when all the non-zero scalars fall to one thread.
    if points.len() >= FEWEST_BY_WINDOWS && repays_buckets::<M>(scalars, threads.count().min(4)) {
        let adder = adder::adder::<M>();
        return Ok(long::sum_of_multiples(&*adder, points, scalars, threads));
    }
    let len = points.len().div_ceil(threads.count()).max(1);
    let mut sums = vec![Projective::identity(); points.len().div_ceil(len)];
    threads.each(&mut sums, &|index, sum| {
        let part = index * len..points.len().min((index + 1) * len);
        *sum = on_one_thread(&points[part.clone()], &scalars[part]);
    });
    Ok(sums.iter().sum())
}

/// The shortest MSM whose windows the threads divide. In a shorter one a few windows have too few additions to repay
/// their inversions, so each thread takes a slice of the list.
const FEWEST_BY_WINDOWS: usize = 512;

/// Whether the non-zero scalars are at least `factor` times as many as buckets need to beat Straus's method.
fn repays_buckets<M: Model>(scalars: &[Scalar<M::Curve>], factor: usize) -> bool {
    let threshold = for_field::<M>(tuning::<M>().bucket_threshold) * factor;
    let terms = scalars.iter().filter(|&&scalar| scalar != Scalar::ZERO);
    terms.take(threshold).count() == threshold
}

/// Σ `points[i] * scalars[i]` by the faster method, for lists of one length.
fn on_one_thread<M: Model>(points: &[Affine<M>], scalars: &[Scalar<M::Curve>]) -> Projective<M> {
    if repays_buckets::<M>(scalars, 1) {
        long::sum_of_multiples(&*adder::adder::<M>(), points, scalars, &Serial)
    } else {
        short::sum_of_multiples(points, scalars)
    }
}
