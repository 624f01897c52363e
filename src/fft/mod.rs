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
mod multiples;
#[allow(missing_docs)]
pub(crate) mod points;
mod reversal;
#[allow(missing_docs)]
pub(crate) mod scalars;
mod twiddles;

use alloc::boxed::Box;
use core::fmt;

pub use error::Error;
use ff::Field as _;
use levels::{Butterflies, Transform, Way, pieces};
use sealed::Transformed;
use twiddles::Twiddles;

use crate::curves::threads::{Serial, Threads};
use crate::curves::{CurveParams, Model, Projective, Scalar};
use crate::field::backend::{Direction, TimingMode, power_of_two};
use crate::field::integer::two_adicity;
use crate::field::{Field as _, PrimeField};

/// What a [`Domain`] transforms: [`Scalar`], [`G1`](crate::G1) and [`G2`](crate::G2). Only this crate
/// implements it.
pub trait Element<C: CurveParams>: Transformed<C::ScalarField> {}

mod sealed {
    use super::{Box, Butterflies};

    /// A module over the field `F`.
    pub trait Transformed<F>: Copy + Send + 'static {
        /// Those of the fastest back end for a transform of so many values.
        fn butterflies(len: usize) -> Box<dyn Butterflies<Self, F>>;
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
    /// 1/n.
    over_size: C::ScalarField,
    root: C::ScalarField,
    shift: C::ScalarField,
    /// 1/g.
    over_shift: C::ScalarField,
    twiddles: Twiddles<C::ScalarField>,
    inverse_twiddles: Twiddles<C::ScalarField>,
}

/// Where a list has the value at point i.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// At index i.
    Natural,
    /// At the index that has the bits of i in reverse.
    BitReversed,
}

impl<C: CurveParams> Domain<C> {
    /// The powers of ω = `ROOT_OF_UNITY`^(2^S/n), with the constants of [`ff::PrimeField`].
    ///
    /// # Errors
    ///
    /// If n is not a power of two, or exceeds 2^S.
    pub fn new(n: usize) -> Result<Self, Error> {
        let squarings = Self::check_size(n)?;
        let root = (0..squarings).fold(C::SCALARS[2], |root, _| root.square());
        Ok(Self::on_root(n, root))
    }

    /// The powers of a root of unity of the caller's choice. Libraries differ in theirs, and so list the
    /// same points in different orders: on BLS12-381, snarkjs takes a power of 5 where [`new`](Self::new)
    /// takes one of 7.
    ///
    /// # Errors
    ///
    /// As for `new`, and if the order of `root` is not exactly n.
    pub fn with_root(n: usize, root: Scalar<C>) -> Result<Self, Error> {
        Self::check_size(n)?;
        let has_order = match n {
            1 => root == Scalar::ONE,
            _ => root.0.pow_vartime([n as u64 / 2]) == -C::ScalarField::ONE,
        };
        if !has_order {
            return Err(Error::WrongOrder { size: n });
        }
        Ok(Self::on_root(n, root.0))
    }

    /// log₂(2^S/n), if n is the size of a domain.
    fn check_size(size: usize) -> Result<u32, Error> {
        let two_adicity = two_adicity(C::ScalarField::MODULUS_WORDS);
        if !size.is_power_of_two() {
            return Err(Error::NotPowerOfTwo { size });
        }
        (two_adicity.checked_sub(size.ilog2())).ok_or(Error::TooLarge { size, two_adicity })
    }

    fn on_root(size: usize, root: C::ScalarField) -> Self {
        let log = size.ilog2();
        let twiddles = Twiddles::new(root, log, Scalar::<C>::butterflies(size).plan(log, 1).shift);
        Self {
            size,
            over_size: power_of_two(-(log as i32)),
            root,
            shift: ff::Field::ONE,
            over_shift: ff::Field::ONE,
            inverse_twiddles: twiddles.inverse(),
            twiddles,
        }
    }

    /// The same points, each times `shift`.
    ///
    /// # Errors
    ///
    /// If `shift` is zero.
    pub fn coset(&self, shift: Scalar<C>) -> Result<Self, Error> {
        let inverse = shift.0.invert_vartime().ok_or(Error::ZeroShift)?;
        Ok(Self {
            shift: self.shift * shift.0,
            over_shift: self.over_shift * inverse,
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
        self.transform(values, Direction::Forward, Order::Natural, &Serial)
    }

    /// Undoes [`fft`](Self::fft).
    ///
    /// # Errors
    ///
    /// As for `fft`.
    pub fn ifft<T: Element<C>>(&self, values: &mut [T]) -> Result<(), Error> {
        self.transform(values, Direction::Inverse, Order::Natural, &Serial)
    }

    /// [`fft`](Self::fft), but the values come in the order of [`reverse_bits`], which saves sorting them.
    /// The coefficients are still lowest first.
    ///
    /// # Errors
    ///
    /// As for `fft`.
    pub fn fft_bit_reversed<T: Element<C>>(&self, values: &mut [T]) -> Result<(), Error> {
        self.transform(values, Direction::Forward, Order::BitReversed, &Serial)
    }

    /// Undoes [`fft_bit_reversed`](Self::fft_bit_reversed).
    ///
    /// # Errors
    ///
    /// As for [`fft`](Self::fft).
    pub fn ifft_bit_reversed<T: Element<C>>(&self, values: &mut [T]) -> Result<(), Error> {
        self.transform(values, Direction::Inverse, Order::BitReversed, &Serial)
    }

    /// Any of the four transforms, on the fastest back end.
    pub(crate) fn transform<T: Element<C>>(
        &self,
        values: &mut [T],
        direction: Direction,
        order: Order,
        threads: &impl Threads,
    ) -> Result<(), Error> {
        let butterflies = T::butterflies(self.size);
        if butterflies.plan(self.size.ilog2(), 1).is_worth_threads {
            self.transform_by(&*butterflies, values, direction, order, threads)
        } else {
            self.transform_by(&*butterflies, values, direction, order, &Serial)
        }
    }

    /// On a coset it transforms f(g·x), which has the coefficients gⁱ·fᵢ. The inverse levels leave n times
    /// the coefficients.
    pub(crate) fn transform_by<T: Element<C>>(
        &self,
        butterflies: &dyn Butterflies<T, C::ScalarField>,
        values: &mut [T],
        direction: Direction,
        order: Order,
        threads: &impl Threads,
    ) -> Result<(), Error> {
        let (expected, found) = (self.size, values.len());
        if found != expected {
            return Err(Error::Length { expected, found });
        }
        if self.size == 1 {
            return Ok(());
        }
        let _mode = TimingMode::enter();
        let plan = butterflies.plan(self.size.ilog2(), pieces(threads));
        let twiddles = &*match direction {
            Direction::Forward => self.twiddles.shifted(plan.shift),
            Direction::Inverse => self.inverse_twiddles.shifted(plan.shift),
        };
        let transform = Transform {
            butterflies,
            plan,
            way: Way {
                direction,
                twiddles,
            },
        };
        let is_coset = self.shift != ff::Field::ONE;
        if direction == Direction::Forward {
            if is_coset {
                transform.scale(values, ff::Field::ONE, self.shift, threads);
            }
            transform.blocks(values, self.size, 0, None, threads);
        }
        if order == Order::Natural {
            reversal::reverse_bits_on(values, threads);
        }
        if direction == Direction::Inverse {
            let scale = (!is_coset).then_some(&self.over_size);
            transform.blocks(values, self.size, 0, scale, threads);
            if is_coset {
                transform.scale(values, self.over_size, self.over_shift, threads);
            }
        }
        Ok(())
    }
}

/// Swaps each of 2^k values with that whose index has the same k bits in reverse. Twice undoes it.
///
/// ```
/// let mut values = [0, 1, 2, 3, 4, 5, 6, 7];
/// sextic::fft::reverse_bits(&mut values)?;
/// assert_eq!(values, [0, 4, 2, 6, 1, 5, 3, 7]);
/// # Ok::<(), sextic::fft::Error>(())
/// ```
///
/// # Errors
///
/// If the length is not a power of two.
pub fn reverse_bits<T>(values: &mut [T]) -> Result<(), Error> {
    if !values.len().is_power_of_two() {
        return Err(Error::NotPowerOfTwo { size: values.len() });
    }
    reversal::reverse_bits(values);
    Ok(())
}

impl<C: CurveParams> fmt::Debug for Domain<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut domain = f.debug_struct("Domain");
        domain.field("size", &self.size).field("shift", &self.shift);
        domain.finish_non_exhaustive()
    }
}
