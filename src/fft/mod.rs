//! Fast Fourier transforms over scalars and over points, on domains of 2^k elements.
//!
//! ```
//! use sextic::{Bls12_381 as C, Scalar, fft::Domain};
//!
//! // 1 + 2x + 3x² + 4x³ at 1, ω, ω² = −1 and ω³.
//! let domain = Domain::<C>::new(4)?;
//! let mut values = [1, 2, 3, 4].map(Scalar::from);
//! domain.fft(&mut values)?;
//! assert_eq!((values[0], values[2]), (Scalar::from(10), -Scalar::from(2)));
//! domain.ifft(&mut values)?;
//! assert_eq!(values, [1, 2, 3, 4].map(Scalar::from));
//! # Ok::<(), sextic::fft::Error>(())
//! ```

mod error;
#[allow(missing_docs)]
pub(crate) mod levels;
#[allow(missing_docs)]
pub(crate) mod points;
#[allow(missing_docs)]
pub(crate) mod scalars;
mod twiddles;

use alloc::boxed::Box;
use core::fmt;

pub use error::Error;
use ff::Field as _;
use levels::{Butterflies, scale, transform};
use sealed::Transformed;
use twiddles::Twiddles;

use crate::curves::threads::{Serial, Threads};
use crate::curves::{CurveParams, Model, Projective, Scalar};
use crate::field::backend::{TimingMode, power_of_two};
use crate::field::integer::two_adicity;
use crate::field::{PrimeField, invert_or_zero};

/// What a [`Domain`] transforms: [`Scalar`], [`G1`](crate::G1) and [`G2`](crate::G2). Only this crate
/// implements it.
pub trait Element<C: CurveParams>: Transformed<C::ScalarField> {}

mod sealed {
    use super::{Box, Butterflies};

    /// A module over the field `F`.
    pub trait Transformed<F>: Copy + Send + 'static {
        /// Those of the fastest back end.
        fn butterflies() -> Box<dyn Butterflies<Self, F>>;
    }
}

impl<C: CurveParams> Element<C> for Scalar<C> {}
impl<M: Model> Element<M::Curve> for Projective<M> {}

/// The n points g·ω^i for i from 0 to n − 1, where ω has order n, and g is 1 except on a
/// [coset](Self::coset).
///
/// A transform takes constant time in its values. The domain is public, and takes 2^16 scalars of
/// memory at most, whatever its size.
#[derive(Clone)]
pub struct Domain<C: CurveParams> {
    size: usize,
    root: C::ScalarField,
    shift: C::ScalarField,
    twiddles: Twiddles<C::ScalarField>,
}

impl<C: CurveParams> Domain<C> {
    /// The powers of ω = `ROOT_OF_UNITY`^(2^S/n), with the constants of [`ff::PrimeField`].
    ///
    /// # Errors
    ///
    /// If n is not a power of two, or exceeds 2^S.
    pub fn new(n: usize) -> Result<Self, Error> {
        let two_adicity = two_adicity(C::ScalarField::MODULUS_WORDS);
        if !n.is_power_of_two() {
            return Err(Error::NotPowerOfTwo { size: n });
        }
        if n.ilog2() > two_adicity {
            return Err(Error::TooLarge {
                size: n,
                two_adicity,
            });
        }
        let root = (n.ilog2()..two_adicity).fold(C::SCALARS[2], |root, _| root.square());
        Ok(Self {
            size: n,
            root,
            shift: ff::Field::ONE,
            twiddles: Twiddles::new(root, n.ilog2(), Scalar::<C>::butterflies().shift()),
        })
    }

    /// The same points, each times `shift`.
    ///
    /// # Errors
    ///
    /// If `shift` is zero.
    pub fn coset(&self, shift: Scalar<C>) -> Result<Self, Error> {
        if shift == Scalar::ZERO {
            return Err(Error::ZeroShift);
        }
        Ok(Self {
            shift: self.shift * shift.0,
            ..self.clone()
        })
    }

    /// n.
    pub fn size(&self) -> usize {
        self.size
    }

    /// ω.
    pub fn generator(&self) -> Scalar<C> {
        Scalar(self.root)
    }

    /// Replaces the coefficients of a polynomial, lowest first, by its values at the points in turn.
    ///
    /// # Errors
    ///
    /// If there are not n of them. They are then left as they were.
    pub fn fft<T: Element<C>>(&self, values: &mut [T]) -> Result<(), Error> {
        self.forward(values, &*T::butterflies(), &Serial)
    }

    /// Undoes [`fft`](Self::fft).
    ///
    /// # Errors
    ///
    /// As for `fft`.
    pub fn ifft<T: Element<C>>(&self, values: &mut [T]) -> Result<(), Error> {
        self.backward(values, &*T::butterflies(), &Serial)
    }

    fn check(&self, found: usize) -> Result<(), Error> {
        let expected = self.size;
        (found == expected)
            .then_some(())
            .ok_or(Error::Length { expected, found })
    }

    /// f(g·x) has the coefficients gⁱ·fᵢ.
    pub(crate) fn forward<T: Element<C>>(
        &self,
        values: &mut [T],
        butterflies: &dyn Butterflies<T, C::ScalarField>,
        threads: &impl Threads,
    ) -> Result<(), Error> {
        let _mode = TimingMode::enter();
        self.check(values.len())?;
        scale(values, butterflies, ff::Field::ONE, self.shift, threads);
        transform(values, butterflies, &self.twiddles, threads);
        Ok(())
    }

    /// Transforming twice gives n·f₋ᵢ, with indices modulo n.
    pub(crate) fn backward<T: Element<C>>(
        &self,
        values: &mut [T],
        butterflies: &dyn Butterflies<T, C::ScalarField>,
        threads: &impl Threads,
    ) -> Result<(), Error> {
        let _mode = TimingMode::enter();
        self.check(values.len())?;
        transform(values, butterflies, &self.twiddles, threads);
        values[1..].reverse();
        let over_n = power_of_two(-(self.size.ilog2() as i32));
        scale(
            values,
            butterflies,
            over_n,
            invert_or_zero(&self.shift),
            threads,
        );
        Ok(())
    }
}

impl<C: CurveParams> fmt::Debug for Domain<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut domain = f.debug_struct("Domain");
        domain.field("size", &self.size).field("shift", &self.shift);
        domain.finish_non_exhaustive()
    }
}
