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

    /// A type whose values can be added, and multiplied by elements of the field `F`. An FFT needs no more.
    pub trait Transformed<F>: Copy + Send + 'static {
        /// The butterflies of the fastest back end for a transform of `len` values.
        fn butterflies(len: usize) -> Box<dyn Butterflies<Self, F>>;
    }
}

impl<C: CurveParams> Element<C> for Scalar<C> {}
impl<M: Model> Element<M::Curve> for Projective<M> {}

/// An evaluation domain for FFTs: the n points g·ω^i for i from 0 to n − 1. The size n is a power of two, ω is a
/// root of unity of order n in the scalar field, and the shift g is 1 except on a [coset](Self::coset).
///
/// The running time of a transform does not depend on the values that it transforms. The domain itself is treated as
/// public. Its tables take at most about 2^16 scalars of memory, whatever its size.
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

/// The order of a list of evaluations: where it holds the value at the domain's point number i.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// At index i.
    Natural,
    /// At the index that has the bits of i in reverse.
    BitReversed,
}

impl<C: CurveParams> Domain<C> {
    /// The domain of the n powers of ω = `ROOT_OF_UNITY`^(2^S/n). `ROOT_OF_UNITY` and S are the scalar field's
    /// constants in [`ff::PrimeField`]: 2^S is the greatest power of two that divides r − 1.
    ///
    /// # Errors
    ///
    /// If n is not a power of two, or exceeds 2^S.
    pub fn new(n: usize) -> Result<Self, Error> {
        let squarings = Self::check_size(n)?;
        let root = (0..squarings).fold(C::SCALARS[2], |root, _| root.square());
        Ok(Self::on_root(n, root))
    }

    /// The domain of the n powers of `root`, a root of unity of the caller's choice. Libraries differ in their
    /// roots, and so list the same points in different orders. On BLS12-381, for example, snarkjs takes a power of 5
    /// where [`new`](Self::new) takes a power of 7.
    ///
    /// # Errors
    ///
    /// If n is not a power of two or exceeds 2^S, as in `new`, or if the order of `root` is not exactly n.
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

    /// Checks that a domain of this size n exists. It returns log₂(2^S/n), the number of squarings that take a root
    /// of unity of order 2^S to one of order n.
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

    /// The coset that consists of this domain's points, each multiplied by `shift`.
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

    /// The number of points, n.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The root of unity ω, whose order is the size of the domain.
    pub fn generator(&self) -> Scalar<C> {
        Scalar(self.root)
    }

    /// Evaluates a polynomial on the domain, in place. `values` holds its coefficients, lowest degree first, and
    /// receives its values at g, g·ω, g·ω², and so on.
    ///
    /// # Errors
    ///
    /// If the length of `values` is not the size of the domain. The list is then left unchanged.
    pub fn fft<T: Element<C>>(&self, values: &mut [T]) -> Result<(), Error> {
        self.transform(values, Direction::Forward, Order::Natural, || Serial)
    }

    /// Interpolates in place: replaces a polynomial's values on the domain by its coefficients. This is the inverse
    /// of [`fft`](Self::fft).
    ///
    /// # Errors
    ///
    /// If the length of `values` is not the size of the domain.
    pub fn ifft<T: Element<C>>(&self, values: &mut [T]) -> Result<(), Error> {
        self.transform(values, Direction::Inverse, Order::Natural, || Serial)
    }

    /// Evaluates a polynomial as [`fft`](Self::fft) does, but leaves the values in the order of [`reverse_bits`],
    /// which saves a permutation. The coefficients are still given lowest degree first.
    ///
    /// # Errors
    ///
    /// If the length of `values` is not the size of the domain.
    pub fn fft_bit_reversed<T: Element<C>>(&self, values: &mut [T]) -> Result<(), Error> {
        self.transform(values, Direction::Forward, Order::BitReversed, || Serial)
    }

    /// Interpolates from values in bit-reversed order. This is the inverse of
    /// [`fft_bit_reversed`](Self::fft_bit_reversed).
    ///
    /// # Errors
    ///
    /// If the length of `values` is not the size of the domain.
    pub fn ifft_bit_reversed<T: Element<C>>(&self, values: &mut [T]) -> Result<(), Error> {
        self.transform(values, Direction::Inverse, Order::BitReversed, || Serial)
    }

    /// Runs a transform in either direction and either order, on the fastest back end. It asks for `threads` only if
    /// the transform is long enough to gain by them.
    #[inline]
    pub(crate) fn transform<T: Element<C>, P: Threads>(
        &self,
        values: &mut [T],
        direction: Direction,
        order: Order,
        threads: fn() -> P,
    ) -> Result<(), Error> {
        if self.size == 1 && values.len() == 1 {
            return Ok(());
        }
        self.choose_and_transform(values, direction, order, threads)
    }

    /// The work of [`transform`](Self::transform), kept apart so that a transform of one value costs no call.
    #[inline(never)]
    fn choose_and_transform<T: Element<C>, P: Threads>(
        &self,
        values: &mut [T],
        direction: Direction,
        order: Order,
        threads: fn() -> P,
    ) -> Result<(), Error> {
        let butterflies = T::butterflies(self.size);
        if butterflies.plan(self.size.ilog2(), 1).is_worth_threads {
            self.transform_by(&*butterflies, values, direction, order, &threads())
        } else {
            self.transform_by(&*butterflies, values, direction, order, &Serial)
        }
    }

    /// Runs a transform with the given butterflies.
    ///
    /// The values of f on a coset with shift g are those of f(g·x) on the powers of ω, so the forward transform
    /// first multiplies coefficient i by gⁱ. The inverse butterflies leave n times the coefficients, so the inverse
    /// transform ends by dividing coefficient i by n·gⁱ.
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

/// Applies the bit-reversal permutation to a list of 2^k values: it swaps the value at each index with the value at
/// the index that has the same k bits in reverse order. The permutation is its own inverse.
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
