//! Sums over lists of points.
//!
//! | Files | Job |
//! |---|---|
//! | `affine`, `accumulators`, `adder` | Affine additions on lanes that share an inversion, compiled for each field |
//! | `points`, `runs` | Points as plain words, and many sums of them at once |
//! | `digits`, `terms`, `pippenger`, `planes` | Pippenger's method, compiled once for every group |
//! | `long`, `short`, `secret`, `table` | Σ sᵢ·Pᵢ: by buckets, by Straus, in constant time, for fixed Pᵢ |
//! | `each`, `lane_tables`, `polynomials` | A point in each lane: sᵢ·Pᵢ; subgroup tests and the clearing of cofactors |
//! | `plain`, `multiples`, `subgroup` | Σ Pᵢ; s·P for many s; a subgroup test for many points |

mod accumulators;
pub mod adder;
mod affine;
mod digits;
pub mod each;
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
use crate::field::backend::{Backend, Carrier, on_backend};

/// The thresholds of the back end on which a group's single operations run.
fn tuning<M: Model>() -> Tuning {
    Backend::select::<ResiduesOf<M>>().tuning()
}

/// The threshold for a group, given those over Fp and over an extension.
fn for_field<M: Model>(thresholds: [usize; 2]) -> usize {
    thresholds[usize::from(M::Field::EXTENSION_DEGREE > 1)]
}

/// Whether the projective formulas on `K` keep to the documented stack. Over an extension they hold some sixty
/// coordinates at once.
const fn fits_the_stack<M: Model, K: Carrier>() -> bool {
    M::Field::EXTENSION_DEGREE == 1 || size_of::<M::Over<K>>() <= 1536
}

/// The error of a multi-scalar multiplication whose lists differ in length.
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
    /// Σ `points[i] * scalars[i]`, in a time that depends on the length of the lists alone.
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

    /// Σ `points[i] * scalars[i]`, in a time that depends on both. The empty sum is the identity.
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
    pub fn sum_vartime(points: &[Affine<M>]) -> Self {
        match points {
            [only] => only.into(),
            _ => sum(&mut points.iter()).total(),
        }
    }

    /// `points[i] * scalars[i]` for each i, in a time that depends on the length of the lists alone.
    ///
    /// On a vector back end a long list puts a point in each lane, which gains most in G1 and on IFMA.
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

    /// `self * scalars[i]` for each i, in a time that depends on both. For secret scalars there is
    /// [`FixedBase`](crate::FixedBase).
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

/// [`Projective::msm_vartime`] on some threads.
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
    // Threads share out a short list with nothing to wait for, so it may be longer. The bound holds the
    // loss down where all the scalars that are not zero fall to one thread.
    let threshold = for_field::<M>(tuning::<M>().bucket_threshold) * threads.count().min(4);
    let terms = scalars.iter().filter(|&&scalar| scalar != Scalar::ZERO);
    if terms.take(threshold).count() == threshold {
        let adder = adder::adder::<M>();
        return Ok(long::sum_of_multiples(&*adder, points, scalars, threads));
    }
    let len = points.len().div_ceil(threads.count()).max(1);
    let mut sums = vec![Projective::identity(); points.len().div_ceil(len)];
    threads.each(&mut sums, &|index, sum| {
        let part = index * len..points.len().min((index + 1) * len);
        *sum = short::sum_of_multiples(&points[part.clone()], &scalars[part]);
    });
    Ok(sums.iter().sum())
}
